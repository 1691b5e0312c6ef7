//! Leaving long rules out for as long as they cannot matter.
//!
//! A hypothesis with a rule of length L scores at least L. So until the lower bound passes the
//! length of the shortest rule that is left out, the cheapest hypothesis among the short rules is
//! the cheapest of all. Constraints do not outlive the horizon that they were derived under, so it
//! widens in large steps, which keeps the wasted work small.

use crate::space::{RuleId, Space};

/// The least factor between one stage and the next.
const GROWTH: usize = 3;

/// How many of the space's rules, from the shortest, are considered. It never splits one length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon(pub usize);

impl Horizon {
    pub fn whole(space: &Space) -> Self {
        Self(space.len())
    }

    /// The next stage: one that has every rule up to `length`.
    pub fn widened(self, space: &Space, length: u64) -> Self {
        Self::holding(space, self.0 * GROWTH, length)
    }

    /// A stage that has `least` rules or more, and every rule up to `length`.
    pub fn holding(space: &Space, least: usize, length: u64) -> Self {
        let last = space.ids().nth(least - 1).map_or(u64::MAX, |rule| u64::from(space.length(rule)));
        let rules = space.ids().take_while(|&rule| u64::from(space.length(rule)) <= last.max(length)).count();
        if rules * 3 > space.len() * 2 { Self::whole(space) } else { Self(rules) }
    }

    /// The length of the shortest rule that is left out.
    pub fn beyond(self, space: &Space) -> Option<u64> {
        (self.0 < space.len()).then(|| space.length(RuleId(self.0 as u32)).into())
    }
}
