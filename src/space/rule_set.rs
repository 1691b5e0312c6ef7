//! Sets of candidate rules.

use super::RuleId;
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
        let end = sets.iter().filter_map(|set| set.last()).max().map_or(0, |last| last.index() + 1);
        match sets[..] {
            [only] => only.clone(),
            // Marking beats sorting unless the rules are few for the range that they span.
            _ if sets.iter().map(|set| set.len()).sum::<usize>() * 256 < end => {
                sets.iter().flat_map(|set| set.iter().copied()).collect()
            }
            _ => {
                let mut members = fixedbitset::FixedBitSet::with_capacity(end);
                sets.iter().for_each(|set| set.iter().for_each(|rule| members.insert(rule.index())));
                Self(members.ones().map(|rule| RuleId(rule as u32)).collect())
            }
        }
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
        let mut rules: Vec<_> = rules.into_iter().collect();
        rules.sort_unstable();
        rules.dedup();
        Self(rules.into())
    }
}
