//! Conflict-driven ILP: search for the cheapest hypothesis that the coverage constraints allow, look
//! for an example that it fails, turn that failure into a new constraint, and go round again.
//!
//! Every constraint holds for all hypotheses that cover its example. So each candidate's score is a
//! lower bound, and the first candidate without a counterexample is optimal.

mod analysis;
mod check;
mod constraint;
mod edit;
mod fragment;
mod horizon;
mod memory;
mod optima;
mod progress;
mod run;
mod scout;
mod search;
mod solver;
mod step;
mod tuning;
mod world;

pub use constraint::{Clause, Constraint, Formula, ProgramConstraint, ProgramKind, Reason};
pub use fragment::Fragment;
pub use memory::Memory;
pub use optima::Optima;
pub use scout::any_solution;
pub use step::{Hypothesis, Outcome, PhaseTimes, Step, Verdict};
#[doc(hidden)]
pub use tuning::Tuning;

use crate::ground::Grounder;
use crate::space::{RuleId, Space};
use crate::task::{ExampleId, Task};
use crate::{Cancel, Error};
use analysis::Analyst;
use check::{Check, Checker};
use horizon::Horizon;
use progress::Progress;
use search::{Ascent, Search};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::{Duration, Instant};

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
    /// Optima that it must differ from by more than added rules of length 0.
    pub listed: Vec<Hypothesis>,
    /// Settle for any solution once the cheapest is hard to find. It comes as [`Verdict::Stopped`], and
    /// is neither held to a highest score nor confirmed by plain clingo.
    pub any: bool,
    /// The highest score allowed, beside the task's `#max_penalty`.
    pub max_score: Option<u64>,
}

impl Query {
    /// For each example, whether it can change the score.
    fn counts(&self, task: &Task) -> Vec<bool> {
        let mut counts: Vec<_> = task.examples.iter().map(|example| example.penalty != Some(0)).collect();
        self.ignored.iter().for_each(|id| counts[id.index()] = false);
        counts
    }

    /// Whether its optimum, if it has one, is the task's own.
    fn is_plain(&self) -> bool {
        self.pinned.is_empty()
            && self.banned.is_empty()
            && self.ignored.is_empty()
            && self.excluded.is_empty()
            && self.listed.is_empty()
            && !self.any
    }
}

/// Learns from one task. It keeps its constraints, so each later run starts where the last ended.
pub struct Learner {
    task: Arc<Task>,
    space: Arc<Space>,
    options: Options,
    tuning: Tuning,
    cancel: Cancel,
    grounder: Grounder,
    checker: Checker,
    analyst: Analyst,
    horizon: Horizon,
    constraints: Vec<Constraint>,
    /// The examples of the constraints that earlier horizons had.
    retired: Vec<ExampleId>,
    progress: Progress,
    /// What the last plain run left. It holds the first of the constraints.
    ascent: Option<Ascent>,
    raised_bound: Arc<AtomicU64>,
    preprocessing: Duration,
}

impl Learner {
    /// Fails if a rule is unsafe. After `cancel` is set, this learner can do no more.
    pub fn new(task: Arc<Task>, space: Arc<Space>, options: Options, cancel: &Cancel) -> Result<Self, Error> {
        Self::tuned(task, space, options, Tuning::MEASURED, cancel)
    }

    #[doc(hidden)]
    pub fn tuned(
        task: Arc<Task>,
        space: Arc<Space>,
        options: Options,
        tuning: Tuning,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let horizon =
            if options.teaching { Horizon::whole(&space) } else { Horizon::holding(&space, tuning.first_stage, 0) };
        let mut learner = Self {
            horizon,
            grounder: Grounder::new(task.clone(), space.clone(), cancel)?,
            checker: Checker::new(&task),
            analyst: Analyst::new(&task),
            constraints: Vec::new(),
            retired: Vec::new(),
            progress: Progress::default(),
            ascent: None,
            raised_bound: Arc::default(),
            cancel: cancel.clone(),
            task,
            space,
            options,
            tuning,
            preprocessing: start.elapsed(),
        };
        learner.grounder.restrict(horizon.0);
        Ok(learner)
    }

    /// Starts afresh under another horizon.
    fn look_to(&mut self, horizon: Horizon) {
        self.retired.extend(self.examples_in_play());
        self.horizon = horizon;
        self.grounder.restrict(horizon.0);
        self.analyst = Analyst::new(&self.task);
        self.constraints.clear();
        self.ascent = None;
    }

    /// Has a long hypothesis search keep its lower bound in `bound`, for another thread to show.
    pub fn report_to(&mut self, bound: Arc<AtomicU64>) {
        self.raised_bound = bound;
    }

    pub fn task(&self) -> &Arc<Task> {
        &self.task
    }

    pub fn space(&self) -> &Arc<Space> {
        &self.space
    }

    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// The examples that its constraints rest on, in rising order.
    pub fn examples_in_play(&self) -> Vec<ExampleId> {
        BTreeSet::from_iter(self.constraints.iter().flat_map(Constraint::premises)).into_iter().collect()
    }

    /// For each example, whether `hypothesis` covers it. Much faster than the plain route.
    pub fn verdicts(&mut self, hypothesis: &[RuleId]) -> Result<Vec<bool>, Error> {
        let Self { task, grounder, cancel, .. } = self;
        // A checker of its own, so that asking leaves no mark on a later trace.
        let findings = Checker::new(task)
            .check(&Check { task, grounder, cancel, hypothesis, enough: usize::MAX, persistent: true }, |_| true)?;
        let mut covered = vec![true; task.examples.len()];
        findings.uncovered.iter().for_each(|id| covered[id.index()] = false);
        Ok(covered)
    }
}

/// The subsets of the space that satisfy those of `constraints` whose examples have no penalty.
/// `None` if the space has more than [`MAX_COUNTED_RULES`] rules.
pub fn accepted(
    task: &Task,
    space: &Space,
    constraints: &[Constraint],
    cancel: &Cancel,
) -> Result<Option<Vec<Vec<RuleId>>>, Error> {
    if space.len() > MAX_COUNTED_RULES {
        return Ok(None);
    }
    let mut search = Search::new(task, space, &Query::default(), Horizon::whole(space), Tuning::MEASURED, cancel);
    let hard =
        constraints.iter().filter(|constraint| constraint.premises().all(|id| task.example(id).penalty.is_none()));
    hard.for_each(|constraint| search.add(constraint));
    search.all().map(Some)
}

/// How many hypotheses [`accepted`] lists.
pub fn count_accepted(
    task: &Task,
    space: &Space,
    constraints: &[Constraint],
    cancel: &Cancel,
) -> Result<Option<u64>, Error> {
    Ok(accepted(task, space, constraints, cancel)?.map(|all| all.len() as u64))
}
