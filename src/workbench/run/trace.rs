//! The record of a run, iteration by iteration. Stepping back reads it, and solves nothing again.

use crate::learner::{Constraint, Hypothesis, Step};
use crate::task::ExampleId;
use std::collections::VecDeque;

/// The most iterations kept. Past it the oldest are forgotten, and learning goes on.
pub const MAX_TRACE: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Search,
    Check,
    Analysis,
}

/// The end of one phase: the number of phases before it in the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub usize);

impl Moment {
    pub const PHASES: usize = 3;

    /// The end of the iteration with this index.
    pub fn closing(iteration: usize) -> Self {
        Self(iteration.saturating_mul(Self::PHASES).saturating_add(Self::PHASES - 1))
    }

    /// Counted from 0.
    pub fn iteration(self) -> usize {
        self.0 / Self::PHASES
    }

    pub fn phase(self) -> Phase {
        [Phase::Search, Phase::Check, Phase::Analysis][self.0 % Self::PHASES]
    }
}

#[derive(Clone)]
pub struct Iteration {
    pub candidate: Hypothesis,
    pub counterexamples: Vec<ExampleId>,
    pub improved: Option<Hypothesis>,
    pub constraints: Vec<Constraint>,
    /// No solution scores less. A candidate may, just after the learner lets in longer rules.
    pub lower_bound: u64,
    /// The score of the best solution known at its end.
    pub upper_bound: Option<u64>,
}

#[derive(Default)]
pub struct Trace {
    iterations: VecDeque<Iteration>,
    forgotten: usize,
    phases: usize,
    pub best: Option<Hypothesis>,
}

impl Trace {
    pub fn record(&mut self, step: Step) {
        self.phases += 1;
        match step {
            Step::Searched(candidate) => self.iterations.push_back(Iteration {
                lower_bound: self.lower_bound().max(candidate.score),
                upper_bound: self.best.as_ref().map(|best| best.score),
                candidate,
                counterexamples: Vec::new(),
                improved: None,
                constraints: Vec::new(),
            }),
            Step::Checked { counterexamples, improved } => {
                improved.iter().for_each(|solution| self.offer(solution.clone()));
                let Some(last) = self.iterations.back_mut() else { return };
                (last.counterexamples, last.improved) = (counterexamples, improved);
            }
            Step::Analysed(constraints) => {
                let Some(last) = self.iterations.back_mut() else { return };
                last.constraints = constraints;
            }
        }
        if self.iterations.len() > MAX_TRACE {
            self.iterations.pop_front();
            self.forgotten += 1;
        }
    }

    /// Takes note of a solution, if it is the best so far.
    pub fn offer(&mut self, solution: Hypothesis) {
        if self.best.as_ref().is_none_or(|best| solution.score < best.score) {
            self.iterations.back_mut().into_iter().for_each(|last| last.upper_bound = Some(solution.score));
            self.best = Some(solution);
        }
    }

    pub fn lower_bound(&self) -> u64 {
        self.iterations.back().map_or(0, |last| last.lower_bound)
    }

    /// How many phases have ended.
    pub fn phases(&self) -> usize {
        self.phases
    }

    pub fn last(&self) -> Option<Moment> {
        self.phases.checked_sub(1).map(Moment)
    }

    /// The indices of the iterations that are kept.
    pub fn kept(&self) -> std::ops::Range<usize> {
        self.forgotten..self.forgotten + self.iterations.len()
    }

    /// The nearest moment that is kept.
    pub fn clamp(&self, moment: Moment) -> Option<Moment> {
        Some(moment.clamp(Moment(self.forgotten * Moment::PHASES), self.last()?))
    }

    pub fn get(&self, iteration: usize) -> Option<&Iteration> {
        self.iterations.get(iteration.checked_sub(self.forgotten)?)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Iteration> {
        self.iterations.iter()
    }

    /// The steps as the learner gave them.
    pub fn steps(&self) -> Vec<Step> {
        let steps =
            self.iter().cloned().flat_map(|Iteration { candidate, counterexamples, improved, constraints, .. }| {
                [Step::Searched(candidate), Step::Checked { counterexamples, improved }, Step::Analysed(constraints)]
            });
        steps.take(self.phases - self.forgotten * Moment::PHASES).collect()
    }
}
