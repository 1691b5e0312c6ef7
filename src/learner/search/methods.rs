//! The ways to search for a hypothesis, and how long a turn each gets.

use super::Search;
use super::branching::{Branched, Branching};
use super::descent::descend;
use super::tally::{Demand, Tally};
use crate::Error;
use crate::learner::{Constraint, Formula, Hypothesis, Tuning};
use crate::task::ExampleId;
use indexmap::IndexMap;
use itertools::Itertools;

/// How many times the conflicts of a search by cores the ascent gets.
const ASCENT_SHARE: u64 = 12;
/// For each ground rule in the solver, a conflict takes about as long as so many updates in branch and bound.
const UPDATES_PER_RULE: u64 = 4;
/// Among clauses alone it takes so many, and as many for each shortlisted rule.
const UPDATES_PER_CONFLICT: u64 = 4_000;
/// Branch and bound keeps a bit for each clause and rule.
const MAX_CLAUSE_BITS: usize = 1 << 28;
/// The conflicts that go into making a hypothesis cheaper, when any will do.
const IMPROVING_CONFLICTS: u64 = 5_000;
/// The same for a local search, in first turns of branch and bound.
const DESCENT_TURNS: u64 = 2;

/// A hypothesis, or that there is none. `None` if the budget ran out.
pub type Answer = Option<Option<Hypothesis>>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Branching,
    Ascent,
    Cores,
}

impl Search<'_> {
    fn is_noisy(&self) -> bool {
        self.constraints.iter().any(|constraint| self.task.example(constraint.example).penalty.is_some())
    }

    /// Whether branch and bound can read all constraints, and is worth its turns.
    pub(super) fn suits_branching(&mut self) -> Result<bool, Error> {
        let is_small = self.constraints.len().saturating_mul(self.shortlist.rules.len()) <= MAX_CLAUSE_BITS;
        let suits = self.tabulate()?.is_some_and(|tables| tables > 0 || self.hard && is_small && self.is_noisy());
        // Only the search by cores goes out of its way to leave out a rule that costs nothing.
        Ok(suits && self.space.is_priced())
    }

    /// A method that does not suit the constraints passes.
    pub(super) fn take_turn(
        &mut self,
        method: Method,
        floor: &mut u64,
        ceiling: u64,
        branches: bool,
    ) -> Result<Answer, Error> {
        let Tuning { first_conflicts, first_updates, .. } = self.tuning;
        let updates = first_updates.saturating_mul(self.scale);
        let conflicts = first_conflicts.max(self.hard.into()).saturating_mul(self.scale);
        let programs = self.constraints.iter().filter_map(|constraint| constraint.formula.as_program());
        let size: u64 = programs.map(|program| program.size as u64).sum();
        // Beside branch and bound, clingo's turns must not take longer, nor be too short to repay the loading.
        let most = if branches { updates / (UPDATES_PER_RULE * size + 1) } else { u64::MAX };
        match method {
            Method::Branching if branches && size > 0 => Ok(self.branch(floor, updates)),
            // Among clauses either method can be far the quicker, so they get about the same time.
            Method::Branching if branches => {
                let each = UPDATES_PER_CONFLICT + UPDATES_PER_RULE * self.shortlist.rules.len() as u64;
                Ok(self.branch(floor, conflicts.saturating_mul(each).min(updates)))
            }
            _ if most < first_conflicts || conflicts == 0 => Ok(None),
            // Clauses alone have many small cores. Programs have few, and each takes a long proof.
            Method::Ascent if self.hard && size > 0 && self.space.is_priced() => {
                self.by_ascent(floor, ceiling, conflicts.saturating_mul(ASCENT_SHARE).min(most))
            }
            Method::Cores => self.by_cores(floor, conflicts.min(most)),
            _ => Ok(None),
        }
    }

    /// The constraints as a tally, and the example of each of its demands. They must be tabulated.
    fn tally(&self, work: u64) -> (Tally, Vec<Option<ExampleId>>) {
        let Self { task, space, shortlist, .. } = self;
        let asked = Demand { penalty: None, clauses: self.demands.iter().collect(), tables: Vec::new() };
        let (mut demands, mut tables) = (IndexMap::from([(None, asked)]), self.tables.iter().flatten());
        for Constraint { example, formula, .. } in &self.constraints {
            let penalty = task.example(*example).penalty.map(u64::from);
            let demand =
                demands.entry(Some(*example)).or_insert(Demand { penalty, clauses: Vec::new(), tables: Vec::new() });
            match formula {
                Formula::Clause(clause) => demand.clauses.push(clause),
                Formula::Program(_) => demand.tables.extend(tables.next()),
            }
        }
        let (examples, demands): (Vec<_>, Vec<_>) = demands.into_iter().unzip();
        let lengths = shortlist.rules.iter().map(|&rule| space.length(rule).into()).collect();
        (Tally::new(shortlist, lengths, &demands, work), examples)
    }

    /// The hypothesis with the rules at these positions, which pays for these of a tally's demands.
    fn tallied(&self, positions: Vec<usize>, paid: Vec<usize>, examples: &[Option<ExampleId>]) -> Hypothesis {
        let rules = positions.into_iter().map(|position| self.shortlist.rules[position]).sorted().collect();
        let uncovered = paid.into_iter().filter_map(|demand| examples[demand]).sorted().collect();
        Hypothesis::scored(self.task, self.space, rules, uncovered)
    }

    fn branch(&self, floor: &mut u64, work: u64) -> Answer {
        let (tally, examples) = self.tally(work);
        match Branching::new(tally, self.cancel).cheapest(*floor) {
            Branched::AtLeast(raised) => {
                *floor = raised;
                None
            }
            Branched::Impossible => Some(None),
            Branched::Cheapest(rules, paid) => Some(Some(self.tallied(rules, paid, &examples))),
        }
    }

    /// Proves its bound from 0, by unsatisfiable cores. That is quick if the costs fall into many small parts.
    fn by_cores(&mut self, floor: &mut u64, budget: u64) -> Result<Answer, Error> {
        let kept = self.optimiser.take();
        let mut loaded = self.load(kept, Method::Cores)?;
        let meets_floor =
            |found: &Hypothesis| found.score <= *floor && found.rules.iter().all(|&rule| self.space.length(rule) > 0);
        let answer = self.solve(&mut loaded, &[], Some(budget), meets_floor)?;
        if answer.is_none() && self.space.is_priced() {
            *floor = loaded.control.lower_bound()?.max(*floor);
        }
        self.optimiser = Some(loaded);
        Ok(answer)
    }

    /// Some hypothesis. Paying for every example is one too, but a poor one, so it is improved on for a while.
    pub(super) fn settle(&mut self) -> Result<Option<Hypothesis>, Error> {
        let noisy = self.is_noisy();
        if noisy && self.tabulate()?.is_some() {
            let (tally, examples) = self.tally(self.tuning.first_updates.saturating_mul(DESCENT_TURNS));
            if let Some((rules, paid)) = descend(tally, self.cancel) {
                return Ok(Some(self.tallied(rules, paid, &examples)));
            }
        }
        let kept = self.optimiser.take();
        let mut loaded = self.load(kept, Method::Cores)?;
        let mut best = None;
        if noisy {
            loaded.control.configure("solver.opt_strategy", "bb")?;
            loaded.control.configure("solve.opt_mode", "opt")?;
            self.solve(&mut loaded, &[], Some(IMPROVING_CONFLICTS), |found| {
                best = Some(found.clone());
                false
            })?;
        }
        if best.is_none() {
            loaded.control.configure("solve.opt_mode", "ignore")?;
            best = self.solve(&mut loaded, &[], None, |_| true)?.flatten();
        }
        self.optimiser = Some(loaded);
        Ok(best)
    }
}
