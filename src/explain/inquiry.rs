//! What all questions about one task share: a learner that keeps its constraints between them.

use crate::learner::{Hypothesis, Learner, Memory, Options, Query, Verdict};
use crate::space::{RuleId, Space};
use crate::task::{ExampleId, Task};
use crate::{Cancel, Error};
use itertools::Itertools;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Learning,
    Narrowing,
    RaisingLimits,
    DroppingRules,
    ListingTies,
    ComparingRivals,
    KeepingPositives,
    DroppingImplied,
    FindingBoards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub activity: Activity,
    /// How many steps all activities have taken. The total is not known beforehand.
    pub steps: usize,
}

pub struct Inquiry<'a> {
    pub(super) task: Arc<Task>,
    pub(super) space: Arc<Space>,
    /// The user's pins and bans, under which every question is asked.
    pub(super) query: Query,
    pub(super) learner: Learner,
    pub(super) cancel: Cancel,
    on_progress: &'a dyn Fn(Progress),
    steps: usize,
}

impl<'a> Inquiry<'a> {
    /// `memory` spares it the work of the run that is asked about; the default one will do.
    pub fn new(task: Arc<Task>, space: Arc<Space>, memory: &Memory, cancel: &Cancel) -> Result<Self, Error> {
        let mut learner = Learner::new(task, space, Options::default(), cancel)?;
        learner.recall(memory);
        Ok(Self::after(learner))
    }

    /// Goes on with the learner of the run that is asked about, under that learner's flag.
    pub fn after(learner: Learner) -> Self {
        let (task, space, cancel) = (learner.task().clone(), learner.space().clone(), learner.cancel().clone());
        Self { task, space, query: Query::default(), learner, cancel, on_progress: &drop, steps: 0 }
    }

    pub fn under(self, query: Query) -> Self {
        Self { query, ..self }
    }

    pub fn reporting(self, on_progress: &'a dyn Fn(Progress)) -> Self {
        Self { on_progress, ..self }
    }

    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// The optimum; `None` if there is no solution.
    pub fn result(&mut self) -> Result<Option<Hypothesis>, Error> {
        self.best(&self.query.clone(), Activity::Learning)
    }

    pub(super) fn step(&mut self, activity: Activity) -> Result<(), Error> {
        self.steps += 1;
        (self.on_progress)(Progress { activity, steps: self.steps });
        if self.cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(super) fn best(&mut self, query: &Query, activity: Activity) -> Result<Option<Hypothesis>, Error> {
        self.step(activity)?;
        let Self { learner, on_progress, steps, .. } = self;
        let mut on_step = |_| {
            *steps += 1;
            on_progress(Progress { activity, steps: *steps });
        };
        match learner.run(query, &mut on_step)?.verdict {
            Verdict::Optimal(hypothesis) => Ok(Some(hypothesis)),
            Verdict::NoSolution => Ok(None),
            Verdict::Stopped(Some(found)) if query.any && !self.cancel.is_cancelled() => Ok(Some(found)),
            Verdict::Stopped(_) => Err(Error::Cancelled),
        }
    }

    /// `query`, with no examples but these.
    pub(super) fn only(&self, examples: &[ExampleId], query: &Query) -> Query {
        let mut kept = vec![false; self.task.examples.len()];
        examples.iter().for_each(|id| kept[id.index()] = true);
        Query { ignored: self.task.example_ids().filter(|id| !kept[id.index()]).collect(), ..query.clone() }
    }

    pub(super) fn uncovered(&mut self, rules: &[RuleId]) -> Result<Vec<ExampleId>, Error> {
        let covered = self.learner.verdicts(&rules.iter().copied().sorted().dedup().collect_vec())?;
        Ok(self.task.example_ids().filter(|id| !covered[id.index()]).collect())
    }

    /// The examples that `result` covers and `rules` do not.
    pub(super) fn lost(&mut self, result: &Hypothesis, rules: &[RuleId]) -> Result<Vec<ExampleId>, Error> {
        let mut lost = self.uncovered(rules)?;
        lost.retain(|id| result.uncovered.binary_search(id).is_err());
        Ok(lost)
    }

    /// An inquiry into a changed copy of the task. Without a `space`, it is generated afresh.
    pub(super) fn variant(&self, task: Task, space: Option<Arc<Space>>) -> Result<Inquiry<'a>, Error> {
        let memory = if space.is_some() { self.learner.memory() } else { Memory::default() };
        let space = space.map_or_else(|| Space::of(&task, &self.cancel).map(Arc::new), Ok)?;
        let moved = |ids| space.find_all(&self.space.rules(ids)).into_iter().flatten().collect();
        let query = Query { pinned: moved(&self.query.pinned), banned: moved(&self.query.banned), ..Query::default() };
        let variant = Inquiry::new(Arc::new(task), space, &memory, &self.cancel)?;
        Ok(Inquiry { query, on_progress: self.on_progress, steps: self.steps, ..variant })
    }

    /// The same task without `#max_penalty`; `None` if it has none.
    pub(super) fn unbounded(&self) -> Result<Option<Inquiry<'a>>, Error> {
        let lift = |_| self.variant(Task { max_penalty: None, ..(*self.task).clone() }, Some(self.space.clone()));
        self.task.max_penalty.as_ref().map(lift).transpose()
    }
}

/// `None` if the time ran out.
pub(super) fn in_time<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    match result {
        Err(Error::Cancelled) => Ok(None),
        other => other.map(Some),
    }
}
