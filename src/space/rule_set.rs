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
