//! The record of a run, iteration by iteration. Stepping back reads it, and solves nothing again.

use crate::learner::{Hypothesis, Step};
use crate::report::{Iteration, Recorder};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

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

#[derive(Default)]
pub struct Trace {
    recorder: Recorder,
    iterations: VecDeque<Iteration>,
    forgotten: usize,
    phases: usize,
    /// The lower bound of a search that has not ended. The learner's thread sets it.
    pub(super) raised_bound: Arc<AtomicU64>,
    pub best: Option<Hypothesis>,
}

impl Trace {
    pub fn record(&mut self, step: Step) {
        self.phases += 1;
        match &step {
            Step::Searched(_) => {}
            Step::Checked { improved: Some(solution), .. } => {
                self.iterations.pop_back();
                self.offer(solution.clone());
            }
            _ => _ = self.iterations.pop_back(),
        }
        self.recorder.record(step);
        self.iterations.push_back(Iteration { best: self.best.clone(), ..self.recorder.latest.clone() });
        if self.iterations.len() > MAX_TRACE {
            self.iterations.pop_front();
            self.forgotten += 1;
        }
    }

    /// Takes note of a solution, if it is the best so far.
    pub fn offer(&mut self, solution: Hypothesis) {
        if self.best.as_ref().is_none_or(|best| solution.score < best.score) {
            self.best = Some(solution);
        }
    }

    pub fn lower_bound(&self) -> u64 {
        self.iterations.back().map_or(0, |last| last.lower_bound).max(self.raised_bound.load(Relaxed))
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
        let steps = self.iter().cloned().flat_map(
            |Iteration { candidate, counterexamples, best: improved, constraints, .. }| {
                [Step::Searched(candidate), Step::Checked { counterexamples, improved }, Step::Analysed(constraints)]
            },
        );
        steps.take(self.phases - self.forgotten * Moment::PHASES).collect()
    }
}
