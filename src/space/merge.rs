//! Finding a rule in a space up to renaming, and merging the candidates that are one rule.

use super::likeness::{Fingerprints, Likeness};
use super::{Origin, RuleId, Space, SpaceBuilder};
use crate::asp::Rule;
use crate::parallel;
use crate::task::Task;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Pairs of a rule that can go and a like one, no dearer, that it gives way to.
/// The rules from `distinct` on are known to differ from each other.
pub(super) fn repeats(space: &Space, distinct: usize) -> Vec<(RuleId, RuleId)> {
    if distinct == 0 {
        return Vec::new();
    }
    let prints = Fingerprints::new(space, Likeness::Written);
    let coarse = |id| prints.coarse(space, space.candidate(id));
    let doubtful: FxHashSet<_> = space.ids().take(distinct).filter(|_| distinct < space.len()).map(coarse).collect();
    let ids = space.ids().filter(|&id| id.index() < distinct || doubtful.contains(&coarse(id))).collect_vec();
    let mut printed = in_batches(&ids, |&id| [(prints.fine(space, space.candidate(id)), id)]);
    printed.sort_unstable();
    let groups = printed.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1).collect_vec();
    in_batches(&groups, |group| {
        let (mut kept, mut repeats) = (SmallVec::<[RuleId; 2]>::new(), Vec::new());
        for &(_, id) in *group {
            match kept.iter_mut().find(|other| prints.same(space, **other, id)) {
                Some(other) if space.length(*other) <= space.length(id) => repeats.push((id, *other)),
                Some(other) => repeats.push((std::mem::replace(other, id), id)),
                None => kept.push(id),
            }
        }
        repeats
    })
}

/// `flat_map` on all cores, for items that each take under a microsecond.
fn in_batches<T: Sync, R: IntoIterator<Item: Send>>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R::Item> {
    parallel::map(&items.chunks(4096).collect_vec(), |batch| batch.iter().flat_map(&work).collect_vec())
        .into_iter()
        .concat()
}

pub(super) fn explicit_rules(task: &Task) -> SpaceBuilder {
    let mut builder = SpaceBuilder::default();
    builder.reserve(task.candidates.len());
    for (candidate, index) in task.candidates.iter().zip(0..) {
        builder.add_rule(&candidate.value.rule, candidate.value.length, Origin::Explicit(index));
    }
    builder
}

/// Indices into the task's `candidates`: each one that adds nothing, with the one that it repeats.
pub fn repeated_candidates(task: &Task) -> Vec<(usize, usize)> {
    let builder = explicit_rules(task);
    let repeats = repeats(builder.space(), task.candidates.len());
    repeats.into_iter().map(|(repeat, other)| (repeat.index(), other.index())).sorted().collect()
}

impl Space {
    /// The cheapest candidate that is `rule`, whatever its variables are called, its literals' order,
    /// the direction of its comparisons, and whether needless bounds of a choice are written.
    pub fn find(&self, rule: &Rule) -> Option<RuleId> {
        self.find_all(std::slice::from_ref(rule))[0]
    }

    /// [`Space::find`] for each of `rules`, in one pass over the space.
    pub fn find_all(&self, rules: &[Rule]) -> Vec<Option<RuleId>> {
        let mut builder = SpaceBuilder::default();
        rules.iter().for_each(|rule| builder.add_rule(rule, 0, Origin::Generated));
        let wanted = builder.space();
        let [theirs, ours] = [wanted, self].map(|space| Fingerprints::new(space, Likeness::Meant));
        let coarse: FxHashSet<_> = wanted.ids().map(|id| theirs.coarse(wanted, wanted.candidate(id))).collect();
        let mut by_print = FxHashMap::<u64, Vec<usize>>::default();
        for id in wanted.ids() {
            by_print.entry(theirs.fine(wanted, wanted.candidate(id))).or_default().push(id.index());
        }
        let mut found = vec![None; rules.len()];
        for id in self.ids().filter(|&id| coarse.contains(&ours.coarse(self, self.candidate(id)))) {
            for &index in by_print.get(&ours.fine(self, self.candidate(id))).into_iter().flatten() {
                if found[index].is_none() && Likeness::Meant.same(&rules[index], &self.rule(id)) {
                    found[index] = Some(id);
                }
            }
        }
        found
    }
}
