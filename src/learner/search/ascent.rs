//! The search that raises a bound on the score one step at a time, and that outlives edits.
//!
//! Its solver only assumes the bound, and that each example is covered. So nothing that it learns is
//! lost when the bound rises, and only what rests on an example when that is removed.

use super::loaded::Loaded;
use super::methods::Answer;
use super::symmetry::Swap;
use super::{Method, Search};
use crate::Error;
use crate::learner::Constraint;
use crate::space::RuleId;
use crate::task::ExampleId;
use itertools::Itertools;

/// An ascent's solver between two runs, and all that its frame was built from.
pub struct Ascent {
    loaded: Loaded,
    rules: Vec<RuleId>,
    swaps: Vec<Swap>,
    disjunctive: bool,
    scale: u64,
}

impl Ascent {
    /// Follows an edit that changes no penalty. `constraints` are those that its search had, and any later
    /// ones; `moved` gives each example's new id, if it is still there.
    pub fn edit<'a>(
        &mut self,
        constraints: impl Iterator<Item = &'a Constraint>,
        moved: impl Fn(ExampleId) -> Option<ExampleId>,
    ) {
        let survives = |constraint: &&Constraint| constraint.premises().all(|id| moved(id).is_some());
        self.loaded.constraints = constraints.take(self.loaded.constraints).filter(survives).count();
        self.loaded.encoding.renumber(moved);
    }
}

impl Search<'_> {
    /// Asks for a hypothesis at `floor`, and raises that while there is none, until it passes `ceiling`.
    pub(super) fn by_ascent(&mut self, floor: &mut u64, ceiling: u64, mut budget: u64) -> Result<Answer, Error> {
        let kept = self.climber.take();
        let mut loaded = self.load(kept, Method::Ascent)?;
        let answer = loop {
            let Some(within) = loaded.control.extend(|backend| loaded.encoding.within(backend, *floor))? else {
                break None;
            };
            let covered = loaded.encoding.required().collect_vec();
            match self.solve(&mut loaded, &[&covered[..], &[within]].concat(), Some(budget), |_| true)? {
                Some(None) => *floor = loaded.encoding.after(*floor),
                answer => break answer,
            }
            let conflicts = loaded.control.conflicts()?;
            // A proof that takes no search may not need the bound at all.
            if conflicts <= 1 && self.solve(&mut loaded, &covered, Some(1), |_| true)? == Some(None) {
                break Some(None);
            }
            budget = budget.saturating_sub(conflicts + 1);
            if *floor > ceiling || budget == 0 {
                break None;
            }
        };
        self.climber = Some(loaded);
        Ok(answer)
    }

    /// The ascent so far. The query must have been plain.
    pub fn into_ascent(self) -> Option<Ascent> {
        let Self { climber, mut shortlist, swaps, disjunctive, scale, .. } = self;
        let loaded = climber?;
        shortlist.rules.truncate(loaded.encoding.rules.len());
        Some(Ascent { loaded, rules: shortlist.rules, swaps: swaps?, disjunctive, scale })
    }

    /// Goes on with an earlier ascent, for a plain query. Its constraints must be the first to be added.
    pub fn resume(&mut self, Ascent { mut loaded, rules, swaps, disjunctive, scale }: Ascent) {
        self.shortlist.start_with(rules);
        self.break_symmetries();
        loaded.encoding.forget_sets();
        loaded.control.obey(self.cancel);
        // An example can tell apart the constants that the solver has put in order.
        self.climber = (self.swaps == Some(swaps)).then_some(loaded);
        (self.hard, self.disjunctive, self.scale) = (true, disjunctive, scale);
    }
}
