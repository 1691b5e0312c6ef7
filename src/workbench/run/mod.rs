//! A run of the learner: its record, its state, and the moment of it that is on view.

mod commands;
mod learning;
mod progress;
mod review;
mod trace;

pub use commands::{COMMANDS, move_iterations, move_rule, select};
pub use learning::{Learning, abandon, learn_after_pause, start_if_wanted};
pub use review::follow;
pub use trace::{MAX_TRACE, Moment, Phase, Trace};

use super::analysis::Analysis;
use super::selection::{OnView, Subject};
use crate::Error;
use crate::learner::{Constraint, Formula, Hypothesis, Outcome, Query, Verdict};
use crate::report::{Iteration, Words};
use crate::space::{RuleId, Space};
use crate::task::{ExampleId, Task};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

pub enum State {
    /// Working, or held between two phases.
    Live,
    Ended(Outcome),
    Failed(Error),
}

pub struct Run {
    pub analysis: Arc<Analysis>,
    pub space: Arc<Space>,
    pub query: Query,
    pub teaching: bool,
    pub trace: Trace,
    pub state: State,
    /// How many constraints it took over from the run before.
    pub recalled: usize,
    /// The rules and score of the result before this one.
    pub earlier: Option<Arc<(Vec<String>, u64)>>,
    /// The moment that the user picked. `None` follows the newest, and then the result.
    picked: Option<Moment>,
    /// Which of the iteration's counterexamples is on view.
    counterexample: usize,
    rule: usize,
    /// How many phases the learner may finish before it is held.
    allowance: Arc<AtomicUsize>,
    /// The time worked before the last pause, and when work went on.
    clock: (Duration, Option<Instant>),
    /// Whether a second learner has been sent for any solution at all.
    scouted: bool,
    review: review::Review,
}

/// How the constraint on view names a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Named {
    Wanted,
    Unwanted,
    Mentioned,
}

impl Run {
    pub fn task(&self) -> &Arc<Task> {
        &self.analysis.task
    }

    pub fn words(&self) -> Words<'_> {
        Words { task: self.task(), space: &self.space }
    }

    pub fn is_live(&self) -> bool {
        matches!(self.state, State::Live)
    }

    /// Whether the learner is told to stop at the end of some phase.
    pub fn is_paused(&self) -> bool {
        self.is_live() && self.allowance.load(SeqCst) != usize::MAX
    }

    pub fn is_working(&self) -> bool {
        self.is_live() && (self.trace.phases() < self.allowance.load(SeqCst) || self.is_verifying())
    }

    /// Whether the newest candidate has no counterexample.
    pub fn is_verifying(&self) -> bool {
        self.trace.last().is_some_and(|last| last.phase() == Phase::Check)
            && self.trace.iter().next_back().is_some_and(|last| last.counterexamples.is_empty())
    }

    pub fn elapsed(&self) -> Duration {
        self.clock.0 + self.clock.1.map_or(Duration::ZERO, |since| since.elapsed())
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        match &self.state {
            State::Ended(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The optimum, or the best solution of a stopped run.
    pub fn result(&self) -> Option<&Hypothesis> {
        match &self.outcome()?.verdict {
            Verdict::Optimal(hypothesis) => Some(hypothesis),
            Verdict::Stopped(best) => best.as_ref(),
            Verdict::NoSolution => None,
        }
    }

    /// Whether the newest moment is on view, or the result.
    pub fn is_following(&self) -> bool {
        self.picked.is_none()
    }

    /// Whether one moment stands still on view, as opposed to the result or a learner that races on.
    pub fn is_inspected(&self) -> bool {
        self.is_paused() || !self.is_following()
    }

    /// The moment on view. `None`: the end of the run, or its start.
    pub fn moment(&self) -> Option<Moment> {
        self.trace.clamp(self.picked.or(self.trace.last().filter(|_| self.is_live()))?)
    }

    pub fn iteration(&self) -> Option<&Iteration> {
        self.trace.get(self.moment()?.iteration())
    }

    /// The iteration on view, if its `phase` has ended by the moment on view.
    pub fn iteration_after(&self, phase: Phase) -> Option<&Iteration> {
        self.iteration().filter(|_| self.moment().is_some_and(|moment| moment.phase() >= phase))
    }

    /// The candidate on view, or the result.
    pub fn hypothesis(&self) -> Option<&Hypothesis> {
        self.iteration().map(|iteration| &iteration.candidate).or(self.result())
    }

    pub fn on_view(&self) -> Option<OnView> {
        let iteration = self.moment().map(|moment| moment.iteration() + 1);
        Some(OnView { space: self.space.clone(), hypothesis: self.hypothesis()?.clone(), iteration })
    }

    pub fn rule_cursor(&self) -> usize {
        self.rule.min(self.hypothesis().map_or(0, |hypothesis| hypothesis.rules.len().saturating_sub(1)))
    }

    pub fn failed_example(&self) -> Option<ExampleId> {
        let all = &self.iteration_after(Phase::Check)?.counterexamples;
        Some(all[self.counterexample.checked_rem(all.len())?])
    }

    /// The counterexample on view. While the learner races on there is none, since no eye could follow.
    pub fn counterexample(&self) -> Option<Subject> {
        let example = self.failed_example().filter(|_| self.is_inspected())?;
        let constraint = self.iteration()?.constraints.iter().find(|constraint| constraint.example == example);
        Some(Subject::Counterexample { example, witness: constraint.map(|c| c.witness.clone()).unwrap_or_default() })
    }

    /// The new constraints for the counterexample on view.
    pub fn constraints(&self) -> impl Iterator<Item = &Constraint> {
        let (iteration, example) = (self.iteration_after(Phase::Analysis), self.failed_example());
        iteration.into_iter().flat_map(|one| &one.constraints).filter(move |one| Some(one.example) == example)
    }

    pub fn naming(&self, rule: RuleId) -> Option<Named> {
        self.constraints().find_map(|constraint| naming(constraint, rule))
    }
}

pub fn naming(constraint: &Constraint, rule: RuleId) -> Option<Named> {
    match &constraint.formula {
        Formula::Clause(clause) if clause.wanted.contains(rule) => Some(Named::Wanted),
        Formula::Clause(clause) => clause.unwanted.iter().any(|set| set.contains(rule)).then_some(Named::Unwanted),
        Formula::Program(program) => program.rules.contains(rule).then_some(Named::Mentioned),
    }
}
