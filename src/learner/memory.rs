//! Carrying what was learned across an edit.
//!
//! A constraint survives if the background, the space and the examples that it rests on are the
//! same. So does the solver of a hard search, and some of the progress.

use super::edit::Edit;
use super::horizon::Horizon;
use super::progress::Progress;
use super::search::Ascent;
use super::{Constraint, Formula, Learner, ProgramKind, Query};
use crate::space::Space;
use crate::task::Task;
use parking_lot::Mutex;
use std::sync::Arc;

/// What a learner knows, for use after the task is edited. Cloning it is cheap.
#[derive(Clone, Default)]
pub struct Memory {
    kept: Option<Arc<Kept>>,
    /// A solver cannot be copied, so the first learner that recalls it takes it.
    ascent: Arc<Mutex<Option<Ascent>>>,
}

impl Memory {
    /// A copy for side questions, which leaves the solver to the next run.
    pub fn lent(&self) -> Self {
        Self { kept: self.kept.clone(), ascent: Arc::default() }
    }
}

struct Kept {
    task: Arc<Task>,
    space: Arc<Space>,
    horizon: Horizon,
    constraints: Vec<Constraint>,
    exact: Vec<bool>,
    /// The ties are added after the run.
    progress: Mutex<Progress>,
}

impl Learner {
    /// What it knows, without its solver.
    pub fn memory(&self) -> Memory {
        let kept = Kept {
            task: self.task.clone(),
            space: self.space.clone(),
            horizon: self.horizon,
            constraints: self.constraints.clone(),
            exact: self.analyst.exact.clone(),
            progress: Mutex::new(self.progress.clone()),
        };
        Memory { kept: Some(Arc::new(kept)), ascent: Arc::default() }
    }

    /// What it knows, with the solver of a hard search, which it gives up.
    pub fn hand_over(&mut self) -> Memory {
        Memory { ascent: Arc::new(Mutex::new(self.ascent.take())), ..self.memory() }
    }

    /// Adds the optima that it has listed to `memory`, if that is of the very same task.
    pub fn share_ties(&self, memory: &Memory) {
        let is_own = |kept: &&Arc<Kept>| Arc::ptr_eq(&kept.task, &self.task) && Arc::ptr_eq(&kept.space, &self.space);
        let floor = |progress: &Progress| progress.ties.as_ref().map(|ties| ties.others.floor);
        if let Some(mut theirs) = memory.kept.as_ref().filter(is_own).map(|kept| kept.progress.lock())
            && floor(&self.progress) >= floor(&theirs)
        {
            theirs.ties.clone_from(&self.progress.ties);
        }
    }

    /// Takes over the constraints that still hold for this task, and returns how many.
    /// Call it before the first run.
    pub fn recall(&mut self, memory: &Memory) -> usize {
        let same_space = |old: &Space| {
            old == &*self.space && old.heads().eq(self.space.heads()) && old.literals().eq(self.space.literals())
        };
        let task = self.task.clone();
        let kept = memory.kept.as_ref().filter(|kept| same_space(&kept.space));
        let Some((kept, edit)) = kept.and_then(|kept| Some((kept, Edit::between(&kept.task, &task)?))) else {
            return 0;
        };
        self.look_to(kept.horizon);
        for constraint in &kept.constraints {
            let Some(premises) = constraint.premises().map(|id| edit.moved(id)).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mut constraint = Constraint { example: premises[0], ..constraint.clone() };
            if let (Formula::Program(program), Some(&positive)) = (&mut constraint.formula, premises.get(1)) {
                program.kind = ProgramKind::Apart(positive);
            }
            self.constraints.push(constraint);
        }
        self.ascent = memory.ascent.lock().take().filter(|_| !edit.changes_a_penalty());
        if let Some(ascent) = &mut self.ascent {
            let counts = Query::default().counts(&kept.task);
            let binding = kept.constraints.iter().filter(|constraint| constraint.binds(&counts));
            ascent.edit(binding, |id| edit.moved(id));
        }
        self.analyst.exact = edit.carried(&kept.exact, false);
        self.progress = kept.progress.lock().after(&edit, &self.space);
        self.constraints.len()
    }
}
