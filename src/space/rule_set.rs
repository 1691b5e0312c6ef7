//! Sets of candidate rules.

use super::RuleId;
use itertools::Itertools;
use std::sync::Arc;

/// Sorted ids, without repeats. Cloning shares them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RuleSet(Arc<[RuleId]>);

impl RuleSet {
    pub fn contains(&self, rule: RuleId) -> bool {
        self.0.binary_search(&rule).is_ok()
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a RuleSet>) -> Self {
        let sets: smallvec::SmallVec<[_; 8]> = sets.into_iter().collect();
        match sets[..] {
            [only] => only.clone(),
            _ => Self::of(sets.iter().map(|set| &set[..])),
        }
    }

    /// The rules of lists that may be in any order.
    fn of<'a>(lists: impl Iterator<Item = &'a [RuleId]> + Clone) -> Self {
        let rules = || lists.clone().flatten().copied();
        let (count, end) = rules().fold((0, 0), |(count, end), rule| (count + 1, end.max(rule.index() + 1)));
        // Marking beats sorting unless the rules are few for the range that they span.
        if count * 256 < end {
            return Self(rules().sorted_unstable().dedup().collect());
        }
        let mut members = fixedbitset::FixedBitSet::with_capacity(end);
        rules().for_each(|rule| members.insert(rule.index()));
        Self(members.ones().map(|rule| RuleId(rule as u32)).collect())
    }

    /// The paper's `any`: whether `hypothesis` holds a rule of this set.
    pub fn meets(&self, hypothesis: &[RuleId]) -> bool {
        hypothesis.iter().any(|&rule| self.contains(rule))
    }
}

impl std::ops::Deref for RuleSet {
    type Target = [RuleId];

    fn deref(&self) -> &[RuleId] {
        &self.0
    }
}

impl FromIterator<RuleId> for RuleSet {
    fn from_iter<I: IntoIterator<Item = RuleId>>(rules: I) -> Self {
        let mut all = smallvec::SmallVec::<[_; 8]>::new();
        rules.into_iter().for_each(|rule| all.push(rule));
        if all.is_sorted_by(|a, b| a < b) { Self(all[..].into()) } else { Self::of(std::iter::once(&all[..])) }
    }
}
