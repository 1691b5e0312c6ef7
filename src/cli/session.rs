//! One learning run as a process: its progress, its time limit and Ctrl-C.
//!
//! The run has the main thread, and a watcher has another. clingo's grounder cannot always be
//! interrupted, so if the run does not stop when told, the watcher reports for it and exits.

use super::args::{Effort, Input};
use super::output::{self, Exit, Output, fail};
use crate::learner::{Hypothesis, Learner, Options, Outcome, PhaseTimes, Query, Step, Verdict};
use crate::report::{Iteration, Recorder, Words};
use crate::space::Space;
use crate::task::Task;
use crate::{Cancel, Error};
use parking_lot::Mutex;
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(50);
/// How long a cancelled run has to end by itself.
const GRACE: Duration = Duration::from_millis(400);
/// How long a run goes before it shows progress, and a search before any solution is looked for beside it.
pub const QUIET: Duration = Duration::from_millis(300);
const LONG_SEARCH: Duration = Duration::from_millis(500);

/// A run that has ended, or has been given up on.
pub struct Ended {
    pub task: Arc<Task>,
    pub space: Arc<Space>,
    pub outcome: Outcome,
    /// The time to read the files, and to generate the space.
    pub reading: Duration,
    pub generation: Duration,
    pub started: Instant,
    /// `None` if the run could not be stopped or never began, and once a question has taken it.
    pub learner: Cell<Option<Learner>>,
    pub cancel: Cancel,
}

impl Ended {
    pub fn words(&self) -> Words<'_> {
        Words { task: &self.task, space: &self.space }
    }
}

/// What a command does with a run.
pub trait Audience: Send + 'static {
    /// Without this, the run ends as soon as the space is generated.
    const NEEDS_RESULT: bool = true;

    fn iteration(&mut self, _: Words<'_>, _: &Step, _finished: Option<&Iteration>) {}
    fn finish(&mut self, ended: Ended) -> Output<Exit>;
}

struct State<A> {
    /// Whoever takes it reports the end.
    audience: Option<A>,
    task: Arc<Task>,
    space: Arc<Space>,
    reading: Duration,
    generation: Duration,
    recorder: Recorder,
    phase: (&'static str, Instant),
    /// Those of the phases that have ended, for when the learner cannot report its own.
    times: PhaseTimes,
    /// A solution that was found beside the run.
    scouted: Option<Hypothesis>,
    /// The lower bound of a search that has not ended.
    raised_bound: Arc<AtomicU64>,
    progress_shown: bool,
}

struct Session<A> {
    state: Mutex<State<A>>,
    cancel: Cancel,
    started: Instant,
}

const PREPARING: &str = "preparing";
const SEARCH: &str = "hypothesis search";
const CHECK: &str = "counterexample search";
const ANALYSIS: &str = "conflict analysis";
const FINAL_CHECK: &str = "final check";

pub fn run<A: Audience>(input: &Input, effort: &Effort, options: Options, audience: A) -> Output<Exit> {
    let started = Instant::now();
    if let Some(threads) = effort.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global().map_err(io::Error::other)?;
    }
    let (task, space, recorder, reading, generation) = Default::default();
    let phase = ("reading", started);
    let state = State {
        audience: Some(audience),
        task,
        space,
        reading,
        generation,
        recorder,
        phase,
        times: PhaseTimes::default(),
        scouted: None,
        raised_bound: Arc::default(),
        progress_shown: false,
    };
    let session = Arc::new(Session { state: Mutex::new(state), cancel: Cancel::new(), started });
    let interrupted = Arc::new(AtomicBool::new(false));
    // A second Ctrl-C ends the process whatever it is doing.
    signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGINT,
        Exit::Stopped as i32,
        interrupted.clone(),
    )?;
    signal_hook::flag::register(signal_hook::consts::SIGINT, interrupted.clone())?;
    let (watched, limit, scouts) =
        (session.clone(), effort.time_limit, effort.threads.is_none_or(|threads| threads > 1));
    std::thread::Builder::new().spawn(move || watched.watch(&interrupted, limit, scouts))?;

    let task = Arc::new(input.read_sound()?.task);
    session.enter("generating the space", |state| (state.task, state.reading) = (task.clone(), started.elapsed()));
    match session.learn(&task, options) {
        Ok(Some((learner, outcome))) => session.finish(Some(learner), Some(outcome)),
        Ok(None) | Err(Error::Cancelled) => session.finish(None, None),
        Err(error) => {
            session.conclude();
            Err(fail(&task.sources, &error))
        }
    }
}

impl<A: Audience> Session<A> {
    fn enter(&self, phase: &'static str, note: impl FnOnce(&mut State<A>)) {
        let mut state = self.state.lock();
        note(&mut state);
        (state.times, state.phase) = (state.times_so_far(), (phase, Instant::now()));
    }

    fn learn(&self, task: &Arc<Task>, options: Options) -> Result<Option<(Learner, Outcome)>, Error> {
        let space = Arc::new(Space::of(task, &self.cancel)?);
        self.enter(PREPARING, |state| (state.space, state.generation) = (space.clone(), state.phase.1.elapsed()));
        if !A::NEEDS_RESULT {
            return Ok(None);
        }
        let mut learner = Learner::new(task.clone(), space.clone(), options, &self.cancel)?;
        learner.report_to(self.state.lock().raised_bound.clone());
        let outcome = learner.run(&Query::default(), &mut |step| {
            let next = match &step {
                Step::Searched(_) => CHECK,
                Step::Checked { counterexamples, .. } if counterexamples.is_empty() => FINAL_CHECK,
                Step::Checked { .. } => ANALYSIS,
                Step::Analysed(_) => SEARCH,
            };
            self.enter(next, |State { audience, recorder, .. }| {
                let finished = recorder.record(step.clone()).then_some(&recorder.latest);
                audience
                    .iter_mut()
                    .for_each(|audience| audience.iteration(Words { task, space: &space }, &step, finished));
            });
        })?;
        Ok(Some((learner, outcome)))
    }

    /// Ends the progress line, and gives the audience to the first thread that asks.
    fn conclude(&self) -> Option<A> {
        let mut state = self.state.lock();
        if std::mem::take(&mut state.progress_shown) {
            _ = write!(io::stderr(), "\r\x1b[K");
        }
        state.audience.take()
    }

    fn finish(&self, learner: Option<Learner>, outcome: Option<Outcome>) -> Output<Exit> {
        let Some(mut audience) = self.conclude() else {
            // The other thread is reporting, and will end the process.
            loop {
                std::thread::park();
            }
        };
        let state = self.state.lock();
        let (number, lower_bound) = (state.recorder.latest.number, state.lower_bound());
        let mut outcome = outcome.unwrap_or(Outcome {
            verdict: Verdict::Stopped(None),
            lower_bound,
            iterations: number,
            times: state.times_so_far(),
        });
        if let Verdict::Stopped(best) = &mut outcome.verdict {
            *best = state.best().cloned();
        }
        let State { reading, generation, .. } = *state;
        let (task, space, cancel) = (state.task.clone(), state.space.clone(), self.cancel.clone());
        drop(state);
        let learner = Cell::new(learner);
        audience.finish(Ended { task, space, outcome, reading, generation, started: self.started, learner, cancel })
    }

    fn watch(self: Arc<Self>, interrupted: &AtomicBool, limit: Option<Duration>, mut scouts: bool) {
        loop {
            std::thread::sleep(limit.map_or(TICK, |limit| limit.saturating_sub(self.started.elapsed()).min(TICK)));
            if interrupted.load(Ordering::SeqCst) || limit.is_some_and(|limit| self.started.elapsed() >= limit) {
                self.cancel.cancel();
                std::thread::sleep(GRACE);
                output::exit(self.finish(None, None));
            }
            let mut state = self.state.lock();
            if state.audience.is_some() && self.started.elapsed() > QUIET && io::stderr().is_terminal() {
                state.show_progress(self.started.elapsed());
            }
            if scouts && state.audience.is_some() && state.phase.0 == SEARCH && state.phase.1.elapsed() > LONG_SEARCH {
                scouts = false;
                let (session, task, space) = (self.clone(), state.task.clone(), state.space.clone());
                std::thread::spawn(move || {
                    let found = crate::learner::any_solution(task, space, &session.cancel);
                    session.state.lock().scouted = found.ok().flatten();
                });
            }
        }
    }
}

impl<A> State<A> {
    fn best(&self) -> Option<&Hypothesis> {
        self.recorder.latest.best.iter().chain(&self.scouted).min_by_key(|best| best.score)
    }

    fn times_so_far(&self) -> PhaseTimes {
        let mut times = self.times;
        *match self.phase.0 {
            PREPARING => &mut times.preprocessing,
            SEARCH => &mut times.hypothesis_search,
            CHECK => &mut times.counterexample_search,
            ANALYSIS => &mut times.conflict_analysis,
            FINAL_CHECK => &mut times.verification,
            _ => return times,
        } += self.phase.1.elapsed();
        times
    }

    fn lower_bound(&self) -> u64 {
        self.recorder.latest.lower_bound.max(self.raised_bound.load(Ordering::Relaxed))
    }

    fn show_progress(&mut self, elapsed: Duration) {
        let (number, lower_bound) = (self.recorder.latest.number, self.lower_bound());
        let best = self.best().map_or("none".into(), |best| best.score.to_string());
        let line = format!(
            "{:.1} s, iteration {number}, best possible {lower_bound}, found {best}: {}",
            elapsed.as_secs_f64(),
            self.phase.0
        );
        _ = write!(io::stderr(), "\r\x1b[K{line}");
        self.progress_shown = true;
    }
}
