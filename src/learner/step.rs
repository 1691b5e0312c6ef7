//! The record of a run: each phase of each iteration as data, for others to word and draw.

use super::Constraint;
use crate::space::{RuleId, Space};
use crate::task::{ExampleId, Task};
use std::time::Duration;

/// One finished phase. An iteration is `Searched`, then `Checked`, then, unless the check found no
/// counterexample, `Analysed`. A search that finds no hypothesis has no step: the run ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The cheapest hypothesis that the constraints allow. Its score is a lower bound, and its
    /// `uncovered` are the examples that the search chose to pay for.
    Searched(Hypothesis),
    Checked {
        /// Uncovered, and not paid for. Without penalties the check stops at the first few.
        counterexamples: Vec<ExampleId>,
        /// A solution that beats all earlier ones, if the check showed one. It is not yet
        /// re-checked by the plain route.
        improved: Option<Hypothesis>,
    },
    /// The new constraints. The candidate breaks at least one for each counterexample.
    Analysed(Vec<Constraint>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hypothesis {
    /// In rising order.
    pub rules: Vec<RuleId>,
    /// The examples whose penalties are part of the score, in rising order.
    pub uncovered: Vec<ExampleId>,
    pub score: u64,
}

impl Hypothesis {
    pub fn scored(task: &Task, space: &Space, rules: Vec<RuleId>, uncovered: Vec<ExampleId>) -> Self {
        let penalties: u64 = uncovered.iter().filter_map(|&id| task.example(id).penalty).map(u64::from).sum();
        Self { score: space.total_length(&rules) + penalties, rules, uncovered }
    }

    /// Like [`Hypothesis::scored`]; `None` if an example without a penalty is uncovered.
    pub(super) fn solution(task: &Task, space: &Space, rules: Vec<RuleId>, uncovered: Vec<ExampleId>) -> Option<Self> {
        let affordable = uncovered.iter().all(|&id| task.example(id).penalty.is_some());
        affordable.then(|| Self::scored(task, space, rules, uncovered))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Proved optimal, and re-checked by the plain route.
    Optimal(Hypothesis),
    NoSolution,
    /// Cancelled. The best so far, if any, is not proved optimal.
    Stopped(Option<Hypothesis>),
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// No solution scores less. It is `u64::MAX` if an earlier run has shown that there is none at all.
    pub lower_bound: u64,
    pub iterations: usize,
    pub times: PhaseTimes,
}

/// Wall time in each phase, without the time spent in the caller's `on_step`.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhaseTimes {
    pub preprocessing: Duration,
    pub hypothesis_search: Duration,
    pub counterexample_search: Duration,
    pub conflict_analysis: Duration,
    /// The final check by the plain route.
    pub verification: Duration,
}
