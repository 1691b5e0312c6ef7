//! A run's steps, gathered into iterations.

use crate::learner::{Constraint, Hypothesis, Step};
use crate::space::RuleId;
use crate::task::ExampleId;

#[derive(Clone, Debug, Default)]
pub struct Iteration {
    /// From 1.
    pub number: usize,
    pub candidate: Hypothesis,
    /// How the candidate differs from the one before.
    pub added: Vec<RuleId>,
    pub dropped: Vec<RuleId>,
    pub counterexamples: Vec<ExampleId>,
    pub constraints: Vec<Constraint>,
    /// Whether the counterexample search has ended.
    pub checked: bool,
    /// The bounds on the optimum at its end.
    pub lower_bound: u64,
    pub best: Option<Hypothesis>,
}

/// Follows a run, holding only its latest iteration.
#[derive(Clone, Debug, Default)]
pub struct Recorder {
    pub latest: Iteration,
}

impl Recorder {
    /// Returns whether `step` ends the latest iteration.
    pub fn record(&mut self, step: Step) -> bool {
        let latest = &mut self.latest;
        match step {
            Step::Searched(candidate) => {
                let only_in = |these: &Hypothesis, those: &Hypothesis| {
                    these.rules.iter().copied().filter(|rule| !those.rules.contains(rule)).collect()
                };
                *latest = Iteration {
                    number: latest.number + 1,
                    added: only_in(&candidate, &latest.candidate),
                    dropped: only_in(&latest.candidate, &candidate),
                    lower_bound: latest.lower_bound.max(candidate.score),
                    best: latest.best.take(),
                    candidate,
                    ..Iteration::default()
                };
                false
            }
            Step::Checked { counterexamples, improved } => {
                (latest.counterexamples, latest.checked) = (counterexamples, true);
                latest.best = improved.or(latest.best.take());
                latest.counterexamples.is_empty()
            }
            Step::Analysed(constraints) => {
                latest.constraints = constraints;
                !latest.counterexamples.is_empty()
            }
        }
    }
}

/// The last one may be unfinished.
pub fn iterations(steps: &[Step]) -> Vec<Iteration> {
    let (mut recorder, mut all) = (Recorder::default(), Vec::new());
    for (at, step) in steps.iter().enumerate() {
        if recorder.record(step.clone()) || at + 1 == steps.len() && all.len() < recorder.latest.number {
            all.push(recorder.latest.clone());
        }
    }
    all
}
