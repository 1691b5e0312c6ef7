//! Starting, holding and ending the learner's job.

use super::{Run, State, Trace};
use crate::Error;
use crate::asp::Rule;
use crate::learner::{Learner, Memory, Options, Outcome, PhaseTimes, Query, Step, Verdict};
use crate::space::Space;
use crate::workbench::jobs::{Job, Lane};
use crate::workbench::selection::Lead;
use crate::workbench::{App, ask};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

const LEARNING: Lane = Lane("learning");
const PAUSE: Lane = Lane("waiting for a pause in typing");
const PAUSE_IN_TYPING: Duration = Duration::from_millis(400);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    /// With the constraints of the last run, if that was slow.
    Again,
    /// From nothing, held after so many phases.
    Afresh(usize),
}

/// What lasts from one run to the next.
#[derive(Default)]
pub struct Learning {
    pub teaching: bool,
    /// Whether each pause in typing starts a run.
    pub live: bool,
    /// The rules that every hypothesis must hold, and those that none may. They are rules and not
    /// ids so that they outlive edits; one that is not in the space has no effect.
    pub pinned: Vec<Rule>,
    pub banned: Vec<Rule>,
    /// The run to start as soon as the text is read.
    wanted: Option<Start>,
    pub kept: Arc<Mutex<Kept>>,
}

/// What the last slow run knew.
#[derive(Clone, Default)]
pub struct Kept {
    pub memory: Memory,
    /// The longest of the runs that have built it up.
    pub effort: Duration,
}

impl Learning {
    pub fn is_waiting(&self) -> bool {
        self.wanted.is_some()
    }

    /// Keeps the user's switches, and forgets the task.
    pub fn reset(&mut self) {
        *self = Self { teaching: self.teaching, live: self.live, ..Self::default() };
    }
}

impl App {
    /// Learns from the text as it stands, saved or not.
    pub(in crate::workbench) fn learn(&mut self) {
        request(self, Start::Again);
    }

    /// Whether the text has changed since the run read it.
    pub(in crate::workbench) fn is_stale(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.analysis.revision != self.document.revision())
    }

    /// Whether no job is at work. A learner that is held does not count.
    pub fn is_idle(&self) -> bool {
        let held = self.run.as_ref().is_some_and(|run| run.is_live() && !run.is_working());
        self.jobs.threads() == usize::from(held)
    }
}

pub(super) fn request(app: &mut App, start: Start) {
    app.jobs.cancel(PAUSE);
    app.learning.wanted = Some(start);
    if std::mem::take(&mut app.analyses.held) {
        app.text_changed(Duration::ZERO);
    }
    start_if_wanted(app);
}

pub fn learn_after_pause(app: &mut App) {
    if app.learning.live && !app.analyses.held {
        app.jobs.start(PAUSE, |job| {
            job.wait(PAUSE_IN_TYPING);
            job.send(App::learn);
        });
    }
}

pub fn start_if_wanted(app: &mut App) {
    let Some(analysis) = app.current_analysis().cloned() else { return };
    let Some(start) = app.learning.wanted.take() else { return };
    let Some(space) = analysis.space.clone().filter(|_| analysis.errors().next().is_none()) else {
        return halt(app);
    };
    let (learning, old) = (&app.learning, app.run.take());
    let ids = |rules: &[Rule]| match rules {
        [] => Vec::new(),
        _ => space.find_all(rules).into_iter().flatten().collect(),
    };
    let run = Run {
        query: Query { pinned: ids(&learning.pinned), banned: ids(&learning.banned), ..Query::default() },
        teaching: learning.teaching,
        trace: Trace::default(),
        state: State::Live,
        recalled: 0,
        earlier: old.as_ref().and_then(summary),
        picked: None,
        counterexample: 0,
        rule: 0,
        allowance: Arc::new(AtomicUsize::new(if let Start::Afresh(phases) = start { phases } else { usize::MAX })),
        clock: (Duration::ZERO, Some(Instant::now())),
        scouted: false,
        review: Default::default(),
        analysis,
        space,
    };
    let work = Work {
        task: run.task().clone(),
        space: run.space.clone(),
        query: run.query.clone(),
        options: Options { teaching: run.teaching },
        allowance: run.allowance.clone(),
        raised_bound: run.trace.raised_bound.clone(),
        recalls: start == Start::Again && !run.teaching,
        kept: learning.kept.clone(),
        recall_after: app.launch.recall_after,
    };
    if start != Start::Again {
        app.lead = Lead::Trace;
    }
    app.run = Some(run);
    app.jobs.cancel(super::progress::SCOUTING);
    // Freeing a long trace takes longer than a frame.
    let old_trace = old.map(|old| old.trace);
    app.jobs.start(LEARNING, move |job| {
        drop(old_trace);
        work.learn(job);
    });
}

fn summary(run: &Run) -> Option<Arc<(Vec<String>, u64)>> {
    let texts = |rules: &[_]| run.space.rules(rules).iter().map(Rule::to_string).collect();
    run.result().map(|result| Arc::new((texts(&result.rules), result.score))).or(run.earlier.clone())
}

struct Work {
    task: Arc<crate::task::Task>,
    space: Arc<Space>,
    query: Query,
    options: Options,
    allowance: Arc<AtomicUsize>,
    raised_bound: Arc<AtomicU64>,
    recalls: bool,
    kept: Arc<Mutex<Kept>>,
    recall_after: Duration,
}

impl Work {
    fn learn(self, job: &Job) {
        let mut phases = 0;
        let mut on_step = |step: Step| {
            let is_last = matches!(&step, Step::Checked { counterexamples, .. } if counterexamples.is_empty());
            job.send(|app| app.run.iter_mut().zip([step]).for_each(|(run, step)| run.trace.record(step)));
            phases += 1;
            job.hold_while(|| !is_last && phases >= self.allowance.load(SeqCst));
        };
        let mut learner = Learner::new(self.task.clone(), self.space.clone(), self.options, &job.cancel);
        let outcome = learner.as_mut().map_err(|error| error.clone()).and_then(|learner| {
            learner.report_to(self.raised_bound.clone());
            let Kept { memory, effort } = self.kept.lock().clone();
            let recalled = if self.recalls { learner.recall(&memory) } else { 0 };
            job.send(move |app| app.run.iter_mut().for_each(|run| run.recalled = recalled));
            let outcome = learner.run(&self.query, &mut on_step)?;
            if recalled > 0 || total(&outcome.times) >= self.recall_after {
                let effort = total(&outcome.times).max(if recalled > 0 { effort } else { Duration::ZERO });
                *self.kept.lock() = Kept { memory: learner.hand_over(), effort };
            } else if !job.cancel.is_cancelled() {
                *self.kept.lock() = Kept::default();
            }
            Ok(outcome)
        });

        job.send(|app| end(app, outcome.map_or_else(State::Failed, State::Ended)));
    }
}

fn total(times: &PhaseTimes) -> Duration {
    let PhaseTimes { preprocessing, hypothesis_search, counterexample_search, conflict_analysis, verification } =
        *times;
    preprocessing + hypothesis_search + counterexample_search + conflict_analysis + verification
}

fn end(app: &mut App, state: State) {
    let Some(run) = app.run.as_mut().filter(|run| run.is_live()) else { return };
    run.clock = (run.elapsed(), None);
    run.state = state;
    ask::run_ended(app);
}

/// Lets the learner finish so many phases in all.
pub(super) fn allow(app: &mut App, phases: usize) {
    app.run.iter().for_each(|run| run.allowance.store(phases, SeqCst));
    app.jobs.wake(LEARNING);
}

/// Ends the run at once, with its best solution so far. The learner's thread is left to notice.
pub(super) fn halt(app: &mut App) {
    app.learning.wanted = None;
    let Some(run) = app.run.as_ref().filter(|run| run.is_live()) else { return };
    let outcome = Outcome {
        verdict: Verdict::Stopped(run.trace.best.clone()),
        lower_bound: run.trace.lower_bound(),
        iterations: run.trace.kept().end,
        times: PhaseTimes::default(),
    };
    app.jobs.cancel(LEARNING);
    end(app, State::Ended(outcome));
}

/// A job of `lane` has died.
pub fn abandon(app: &mut App, lane: Lane, failure: String) {
    if lane == LEARNING {
        end(app, State::Failed(Error::Solver(failure)));
    }
}
