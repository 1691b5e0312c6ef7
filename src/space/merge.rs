//! Finding a rule in a space up to renaming, and merging the candidates that are one rule.

use super::likeness::{Fingerprints, Likeness};
use super::{Origin, RuleId, Space, SpaceBuilder};
use crate::asp::Rule;
use crate::task::Task;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Pairs of a rule that can go and a like one, no dearer, that it gives way to.
/// The rules from `distinct` on are known to differ from each other.
pub(super) fn repeats(space: &Space, distinct: usize) -> Vec<(RuleId, RuleId)> {
    if distinct == 0 {
        return Vec::new();
    }
    let prints = Fingerprints::new(space, Likeness::Written);
    let mut kept = FxHashMap::<u64, SmallVec<[RuleId; 2]>>::default();
    kept.reserve(distinct);
    let (mut coarse, mut repeats) = (FxHashSet::default(), Vec::new());
    for id in space.ids() {
        let candidate = space.candidate(id);
        if id.index() < distinct {
            coarse.insert(prints.coarse(space, candidate));
        } else if !coarse.contains(&prints.coarse(space, candidate)) {
            continue;
        }
        let alike = kept.entry(prints.fine(space, candidate)).or_default();
        match alike.iter_mut().find(|other| prints.same(space, **other, id)) {
            Some(other) if space.length(*other) <= candidate.length => repeats.push((id, *other)),
            Some(other) => repeats.push((std::mem::replace(other, id), id)),
            None => alike.push(id),
        }
    }
    repeats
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
    repeats.into_iter().map(|(repeat, other)| (repeat.index(), other.index())).collect()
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
