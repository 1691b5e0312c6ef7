//! Why a task has no solution: a smallest conflict among its examples, and the cause where there is one.

mod generator;
mod limits;
mod obvious;

pub use generator::Generator;
pub use limits::Limit;

use super::Budget;
use super::conflict::{Conflict, Narrowing};
use super::inquiry::{Activity, Inquiry, in_time};
use crate::Error;
use crate::asp::{Signature, Symbol};
use crate::learner::Query;
use crate::task::ExampleId;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NoSolution {
    pub conflict: Conflict,
    pub causes: Vec<Cause>,
    /// `false` if the time ran out, so that there may be a smaller conflict or a further cause.
    pub complete: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The positive example includes an atom that no hypothesis makes true.
    Underivable {
        example: ExampleId,
        atom: Symbol,
        /// A predicate that the atom rests on, or its own, and that is in no rule's head.
        headless: Option<Signature>,
        /// A choice rule for that predicate, which is checked to help.
        generator: Option<Generator>,
    },
    /// The positive example both includes and excludes the atom.
    SelfContradiction { example: ExampleId, atom: Symbol },
    /// Whatever extends the positive example also extends the negative one.
    Contradiction { positive: ExampleId, negative: ExampleId },
    /// Two positive examples of one context differ on the atom, and no hypothesis has an answer set for each.
    Opposed { including: ExampleId, excluding: ExampleId, atom: Symbol },
    /// The background and the example's context have no answer set, under any hypothesis.
    NoAnswerSet { example: ExampleId },
    /// Raising these limits together, to these values, helps.
    Limits { raised: Vec<(Limit, u64)>, relief: Relief },
    /// Without the user's pins and bans, the optimum has this score.
    PinsAndBans { score: u64 },
}

/// What a change to the task is checked to achieve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relief {
    /// The task then has an optimum of this score.
    Solved(u64),
    /// The conflict's examples can then be covered, but the task still has no solution.
    Partly,
}

impl Inquiry<'_> {
    /// The task must have no solution. Cancelling gives what is proved by then.
    /// The search for a limit to raise is open-ended, so it can be given a shorter time of its own.
    pub fn why_no_solution(&mut self, for_limits: Option<Duration>) -> Result<NoSolution, Error> {
        let (mut narrowing, mut causes) = (Narrowing::new(self, self.query.clone()), Vec::new());
        let complete = in_time(self.diagnose(&mut narrowing, &mut causes, for_limits))?.is_some();
        Ok(NoSolution { conflict: narrowing.conflict, causes, complete })
    }

    /// Cheap findings come first, so that a short budget is well spent.
    fn diagnose(
        &mut self,
        narrowing: &mut Narrowing,
        causes: &mut Vec<Cause>,
        for_limits: Option<Duration>,
    ) -> Result<(), Error> {
        narrowing.make_minimal(self)?;
        let minimal = narrowing.conflict.examples.clone();
        self.inherent_causes(&minimal, causes)?;
        let smallest = narrowing.make_smallest(self);
        let examples = &narrowing.conflict.examples;
        if *examples != minimal {
            causes.clear();
            self.inherent_causes(examples, causes)?;
        }
        smallest?;

        if !(self.query.pinned.is_empty() && self.query.banned.is_empty())
            && let Some(free) = self.best(&Query::default(), Activity::Learning)?
        {
            *causes = vec![Cause::PinsAndBans { score: free.score }];
            return Ok(());
        }
        let is_beyond_limits = |cause: &Cause| {
            matches!(cause, Cause::SelfContradiction { .. } | Cause::Contradiction { .. })
                || matches!(cause, Cause::Underivable { generator: Some(_), .. })
        };
        if causes.iter().any(is_beyond_limits) {
            return Ok(());
        }
        // Only variants of the task are made under this flag, so the task's own learner outlives it.
        let budget = for_limits.map(|time| Budget::new(time, self.cancel.child()));
        let own = budget.as_ref().map_or(&self.cancel, |budget| &budget.cancel).clone();
        let outer = std::mem::replace(&mut self.cancel, own);
        let searched = self.biting_limits(examples, causes);
        self.cancel = outer;
        searched
    }

    /// Whether this variant of a task gets past the task's `conflict`.
    fn relief(&mut self, conflict: &[ExampleId]) -> Result<Option<Relief>, Error> {
        let query = self.query.clone();
        if self.best(&self.only(conflict, &query), Activity::RaisingLimits)?.is_none() {
            return Ok(None);
        }
        let whole = self.best(&query, Activity::RaisingLimits)?;
        Ok(Some(whole.map_or(Relief::Partly, |optimum| Relief::Solved(optimum.score))))
    }
}
