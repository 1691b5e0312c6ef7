//! What an edit has done to a task's examples.

use crate::asp::Rule;
use crate::task::{ContextId, ExampleId, ExampleKind, Located, Partial, Task};
use itertools::Itertools;
use rustc_hash::FxHashMap;

pub(super) struct Edit<'a> {
    old: &'a Task,
    pub new: &'a Task,
    /// For each old example, the same one among the new, whatever its penalty.
    counterparts: Vec<Option<ExampleId>>,
}

fn plain(rules: &[Located<Rule>]) -> Vec<&Rule> {
    rules.iter().map(|rule| &rule.value).collect()
}

/// The most that an example can add to a score.
fn price(task: &Task, id: ExampleId) -> u64 {
    task.example(id).penalty.map_or(u64::MAX, u64::from)
}

impl<'a> Edit<'a> {
    /// `None` if the background has changed too.
    pub fn between(old: &'a Task, new: &'a Task) -> Option<Self> {
        (plain(&old.background) == plain(&new.background)).then_some(())?;
        let contexts: FxHashMap<_, _> =
            new.contexts.iter().map(|context| plain(&context.rules)).zip((0..).map(ContextId)).collect();
        let contexts = old.contexts.iter().map(|context| contexts.get(&plain(&context.rules)).copied()).collect_vec();
        let mut unclaimed = new.example_ids().into_group_map_by(|&id| new.example(id).kind.clone());
        unclaimed.values_mut().for_each(|ids| ids.reverse());
        let moved =
            |partial: &Partial| Some(Partial { context: contexts[partial.context.index()]?, ..partial.clone() });
        let mut found = vec![None; old.examples.len()];
        // Orderings come last, as they name other examples.
        for id in old.example_ids().sorted_by_key(|&id| old.example(id).partial().is_none()) {
            let kind = match &old.example(id).kind {
                ExampleKind::Positive(partial) => moved(partial).map(ExampleKind::Positive),
                ExampleKind::Negative(partial) => moved(partial).map(ExampleKind::Negative),
                ExampleKind::Ordering(ordering) => {
                    Option::zip(found[ordering.left.index()], found[ordering.right.index()])
                        .map(|(left, right)| ExampleKind::Ordering(crate::task::Ordering { left, right, ..*ordering }))
                }
            };
            found[id.index()] = kind.and_then(|kind| unclaimed.get_mut(&kind)?.pop());
        }
        Some(Self { old, new, counterparts: found })
    }

    /// An old example's new id, if it is still there.
    pub fn moved(&self, id: ExampleId) -> Option<ExampleId> {
        self.counterparts[id.index()]
    }

    /// The new ids of those that are still there, in rising order.
    pub fn survivors(&self, ids: impl IntoIterator<Item = ExampleId>) -> Vec<ExampleId> {
        ids.into_iter().filter_map(|id| self.moved(id)).sorted_unstable().dedup().collect()
    }

    /// A value for each new example: that of the old one, or `fresh`.
    pub fn carried<T: Copy>(&self, values: &[T], fresh: T) -> Vec<T> {
        let mut carried = vec![fresh; self.new.examples.len()];
        for (counterpart, &value) in self.counterparts.iter().zip(values) {
            counterpart.iter().for_each(|id| carried[id.index()] = value);
        }
        carried
    }

    /// How much less an old example can now add to a score. `u64::MAX`: it had to be covered, and need not be.
    pub fn saving(&self, id: ExampleId) -> u64 {
        match (price(self.old, id), self.moved(id).map_or(0, |id| price(self.new, id))) {
            (u64::MAX, new) if new < u64::MAX => u64::MAX,
            (old, new) => old.saturating_sub(new),
        }
    }

    pub fn changes_a_penalty(&self) -> bool {
        self.old.example_ids().any(|id| self.moved(id).is_some_and(|new| price(self.new, new) != price(self.old, id)))
    }
}
