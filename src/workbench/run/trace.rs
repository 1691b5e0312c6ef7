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
        match (step, self.iterations.back_mut()) {
            (Step::Searched(candidate), _) => {
                let (counterexamples, constraints) = Default::default();
                let upper_bound = self.best.as_ref().map(|best| best.score);
                self.iterations.push_back(Iteration {
                    candidate,
                    counterexamples,
                    improved: None,
                    constraints,
                    upper_bound,
                });
            }
            (Step::Checked { counterexamples, improved }, Some(last)) => {
                self.best = improved.clone().or(self.best.take());
                last.upper_bound = self.best.as_ref().map(|best| best.score);
                (last.counterexamples, last.improved) = (counterexamples, improved);
            }
            (Step::Analysed(constraints), Some(last)) => last.constraints = constraints,
            (_, None) => {}
        }
        if self.iterations.len() > MAX_TRACE {
            self.iterations.pop_front();
            self.forgotten += 1;
        }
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
