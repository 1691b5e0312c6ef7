//! Carrying what was learned across an edit.
//!
//! A constraint survives if the background, the space and the examples that it rests on are the
//! same. So does the lower bound, less what the edit can save; and the solver of a hard search.

use super::horizon::Horizon;
use super::search::Ascent;
use super::{Constraint, Formula, Hypothesis, Learner, ProgramKind, Query};
use crate::asp::Rule;
use crate::space::Space;
use crate::task::{ContextId, ExampleId, ExampleKind, Located, Partial, Task};
use itertools::Itertools;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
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
    progress: Progress,
}

/// What is known of the task as written, whatever is asked of it.
#[derive(Clone, Default)]
pub(super) struct Progress {
    /// The constraints allow no lower score.
    pub floor: u64,
    /// Whether the horizon has moved since the first constraint.
    pub widened: bool,
    /// The last optimum, and the plain route's verdict on it for each example that has had one.
    pub verified: Option<(Hypothesis, Vec<Option<bool>>)>,
}

fn plain(rules: &[Located<Rule>]) -> Vec<&Rule> {
    rules.iter().map(|rule| &rule.value).collect()
}

/// For each example of `old`, the same example in `new`, whatever its penalty.
fn counterparts(old: &Task, new: &Task) -> Vec<Option<ExampleId>> {
    let contexts: FxHashMap<_, _> =
        new.contexts.iter().map(|context| plain(&context.rules)).zip((0..).map(ContextId)).collect();
    let contexts = old.contexts.iter().map(|context| contexts.get(&plain(&context.rules)).copied()).collect_vec();
    let mut unclaimed = new.example_ids().into_group_map_by(|&id| new.example(id).kind.clone());
    unclaimed.values_mut().for_each(|ids| ids.reverse());
    let moved = |partial: &Partial| Some(Partial { context: contexts[partial.context.index()]?, ..partial.clone() });
    let mut found = vec![None; old.examples.len()];
    // Orderings come last, as they name other examples.
    for id in old.example_ids().sorted_by_key(|&id| old.example(id).partial().is_none()) {
        let kind = match &old.example(id).kind {
            ExampleKind::Positive(partial) => moved(partial).map(ExampleKind::Positive),
            ExampleKind::Negative(partial) => moved(partial).map(ExampleKind::Negative),
            ExampleKind::Ordering(ordering) => Option::zip(found[ordering.left.index()], found[ordering.right.index()])
                .map(|(left, right)| ExampleKind::Ordering(crate::task::Ordering { left, right, ..*ordering })),
        };
        found[id.index()] = kind.and_then(|kind| unclaimed.get_mut(&kind)?.pop());
    }
    found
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
            progress: self.progress.clone(),
        };
        Memory { kept: Some(Arc::new(kept)), ascent: Arc::default() }
    }

    /// What it knows, with the solver of a hard search, which it gives up.
    pub fn hand_over(&mut self) -> Memory {
        Memory { ascent: Arc::new(Mutex::new(self.ascent.take())), ..self.memory() }
    }

    /// Takes over the constraints that still hold for this task, and returns how many.
    /// Call it before the first run.
    pub fn recall(&mut self, memory: &Memory) -> usize {
        let same_space = |old: &Space| {
            old == &*self.space && old.heads().eq(self.space.heads()) && old.literals().eq(self.space.literals())
        };
        let Some(kept) = memory
            .kept
            .as_ref()
            .filter(|kept| plain(&kept.task.background) == plain(&self.task.background) && same_space(&kept.space))
        else {
            return 0;
        };
        self.look_to(kept.horizon);
        let moved = counterparts(&kept.task, &self.task);
        // What an example can add to a score, before the edit and after.
        let price = |task: &Task, id| task.example(id).penalty.map_or(u64::MAX, u64::from);
        let prices = |id: ExampleId| (price(&kept.task, id), moved[id.index()].map(|id| price(&self.task, id)));
        for constraint in &kept.constraints {
            let Some(premises) = constraint.premises().map(|id| moved[id.index()]).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mut constraint = Constraint { example: premises[0], ..constraint.clone() };
            if let (Formula::Program(program), Some(&positive)) = (&mut constraint.formula, premises.get(1)) {
                program.kind = ProgramKind::Apart(positive);
            }
            self.constraints.push(constraint);
        }
        // After a widening the bound may rest on an earlier horizon's constraints, and so on any example.
        let in_play = kept.constraints.iter().flat_map(Constraint::premises);
        let in_play = in_play.chain(kept.task.example_ids().filter(|_| kept.progress.widened)).unique();
        let saved = in_play.map(prices).map(|(old, new)| old.saturating_sub(new.unwrap_or(0)));
        self.progress.floor = saved.fold(kept.progress.floor, u64::saturating_sub);
        let is_repriced = kept.task.example_ids().map(prices).any(|(old, new)| new.is_some_and(|new| new != old));
        self.ascent = memory.ascent.lock().take().filter(|_| !is_repriced);
        if let Some(ascent) = &mut self.ascent {
            let counts = Query::default().counts(&kept.task);
            let binding = kept.constraints.iter().filter(|constraint| constraint.binds(&counts));
            ascent.edit(binding, |id| moved[id.index()]);
        }
        self.progress.widened = kept.progress.widened;
        let pairs = || moved.iter().enumerate().filter_map(|(old, new)| Some((old, (*new)?.index())));
        pairs().for_each(|(old, new)| self.analyst.exact[new] = kept.exact[old]);
        self.progress.verified = kept.progress.verified.as_ref().and_then(|(optimum, verdicts)| {
            let mut known = vec![None; self.task.examples.len()];
            pairs().for_each(|(old, new)| known[new] = verdicts[old]);
            let uncovered = optimum.uncovered.iter().filter_map(|id| moved[id.index()]).sorted().collect();
            Some((Hypothesis::solution(&self.task, &self.space, optimum.rules.clone(), uncovered)?, known))
        });
        self.constraints.len()
    }
}
