//! What is worked out about the moment on view: every example's verdict, and how many hypotheses remain.

use super::{Moment, Phase, Run};
use crate::learner::{Learner, MAX_COUNTED_RULES, Options, count_accepted};
use crate::task::ExampleId;
use crate::workbench::App;
use crate::workbench::jobs::Lane;

const CHECKING: Lane = Lane("checking the candidate");
const COUNTING: Lane = Lane("counting hypotheses");

/// Counting copies all constraints so far, on the interface's thread.
const MAX_COUNTED_ITERATIONS: usize = 5_000;

#[derive(Default)]
pub(super) struct Review {
    moment: Option<Moment>,
    /// For the candidate of an iteration, whether it covers each example.
    verdicts: Option<(usize, Vec<bool>)>,
    remaining: Option<u64>,
}

impl Run {
    /// Whether the hypothesis on view covers an example, if that is known.
    pub fn covers(&self, example: ExampleId) -> Option<bool> {
        let Some(moment) = self.moment() else {
            let result = self.result().filter(|_| self.task().example(example).penalty != Some(0));
            return result.map(|result| result.uncovered.binary_search(&example).is_err());
        };
        let iteration = self.iteration_after(Phase::Check)?;
        match &self.review.verdicts {
            Some((index, verdicts)) if *index == moment.iteration() => Some(verdicts[example.index()]),
            _ => iteration.counterexamples.contains(&example).then_some(false),
        }
    }

    /// How many hypotheses the constraints up to the moment on view allow. Only small spaces are counted.
    pub fn remaining(&self) -> Option<u64> {
        self.review.remaining
    }
}

pub fn follow(app: &mut App) {
    super::progress::follow(app);
    let Some(run) = &mut app.run else { return };
    let moment = run.moment().filter(|_| run.is_inspected());
    if moment == std::mem::replace(&mut run.review.moment, moment) {
        return;
    }
    run.review.remaining = None;
    [CHECKING, COUNTING].into_iter().for_each(|lane| app.jobs.cancel(lane));
    moment.into_iter().for_each(|moment| review(app, moment));
}

fn review(app: &mut App, moment: Moment) {
    let Some(run) = &app.run else { return };
    let (task, space, index) = (run.task().clone(), run.space.clone(), moment.iteration());
    let is_current = move |run: &&mut Run| run.review.moment == Some(moment);
    let unchecked = run.review.verdicts.as_ref().is_none_or(|(checked, _)| *checked != index);
    let rules = run.iteration_after(Phase::Check).filter(|_| unchecked).map(|one| one.candidate.rules.clone());
    if space.len() <= MAX_COUNTED_RULES && run.recalled == 0 && index < MAX_COUNTED_ITERATIONS {
        let analysed = run.trace.iter().take((moment.0 + 1) / Moment::PHASES);
        let constraints: Vec<_> = analysed.flat_map(|iteration| iteration.constraints.clone()).collect();
        let (task, space) = (task.clone(), space.clone());
        app.spawn(
            COUNTING,
            move |cancel| count_accepted(&task, &space, &constraints, cancel),
            move |app, count| app.run.iter_mut().filter(is_current).for_each(|run| run.review.remaining = count),
        );
    }
    if let Some(rules) = rules {
        app.spawn(
            CHECKING,
            move |cancel| Learner::new(task, space, Options::default(), cancel)?.verdicts(&rules),
            move |app, verdicts| {
                if let Some(run) = app.run.as_mut().filter(is_current) {
                    run.review.verdicts = Some((index, verdicts));
                }
            },
        );
    }
}
