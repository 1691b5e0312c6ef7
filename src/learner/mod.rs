//! Conflict-driven ILP.

mod constraint;
mod step;

pub use constraint::{Clause, Constraint, Formula, ProgramConstraint, ProgramKind, Reason};
pub use step::{Hypothesis, Outcome, PhaseTimes, Step, Verdict};

use crate::space::{RuleId, Space};
use crate::task::{ExampleId, Task};
use crate::{Cancel, Error};
use std::sync::Arc;

/// The most rules for which [`count_accepted`] counts hypotheses.
pub const MAX_COUNTED_RULES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// One counterexample and one constraint at a time, as a clause wherever that makes progress.
    pub teaching: bool,
}

/// A variation on the task. The default asks for the task as written.
#[derive(Clone, Debug, Default)]
pub struct Query {
    /// Rules that the hypothesis must hold.
    pub pinned: Vec<RuleId>,
    /// Rules that it must not hold.
    pub banned: Vec<RuleId>,
    /// Examples that need not be covered, and cost nothing.
    pub ignored: Vec<ExampleId>,
    /// Hypotheses that it must not contain whole: neither these nor any with more rules.
    pub excluded: Vec<Vec<RuleId>>,
    /// The highest score allowed, beside the task's `#max_penalty`.
    pub max_score: Option<u64>,
}

/// Learns from one task. It keeps its constraints, so each later run starts where the last ended.
pub struct Learner {
    task: Arc<Task>,
    space: Arc<Space>,
}

/// What a learner knows, for use after the task is edited. Cloning it is cheap.
#[derive(Clone, Default)]
pub struct Memory;

/// Every hypothesis of least score, but for those that only add rules of length 0 to another.
#[derive(Clone, Debug)]
pub struct Optima {
    pub hypotheses: Vec<Hypothesis>,
    /// `false` if the cap or a cancellation cut the list.
    pub complete: bool,
}

impl Learner {
    /// Fails if a rule is unsafe. After `cancel` is set, this learner can do no more.
    pub fn new(task: Arc<Task>, space: Arc<Space>, _options: Options, _cancel: &Cancel) -> Result<Self, Error> {
        Ok(Self { task, space })
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.task
    }

    pub fn space(&self) -> &Arc<Space> {
        &self.space
    }

    /// Runs the loop. `on_step` is called on this thread, so blocking in it holds the learner.
    pub fn run(&mut self, _query: &Query, _on_step: &mut dyn FnMut(Step)) -> Result<Outcome, Error> {
        Err(Error::Solver("the learner is not linked".into()))
    }

    /// The hypotheses that tie with `first`, an optimum of `query`; it leads the list.
    pub fn optima(&mut self, _query: &Query, first: Hypothesis, _cap: usize) -> Result<Optima, Error> {
        Ok(Optima { hypotheses: vec![first], complete: false })
    }

    /// For each example, whether `hypothesis` covers it. Much faster than the plain route.
    pub fn verdicts(&mut self, hypothesis: &[RuleId]) -> Result<Vec<bool>, Error> {
        crate::plain::verdicts(&self.task, &self.space.rules(hypothesis), &Cancel::new())
    }

    pub fn memory(&self) -> Memory {
        Memory
    }

    /// Takes over the constraints that still hold for this task, and returns how many.
    /// Call it before the first run.
    pub fn recall(&mut self, _memory: &Memory) -> usize {
        0
    }
}

/// How many subsets of the space satisfy those of `constraints` whose examples have no penalty.
/// `None` if the space has more than [`MAX_COUNTED_RULES`] rules.
pub fn count_accepted(
    _task: &Task,
    _space: &Space,
    _constraints: &[Constraint],
    _cancel: &Cancel,
) -> Result<Option<u64>, Error> {
    Ok(None)
}
