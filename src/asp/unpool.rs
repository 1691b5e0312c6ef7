//! Spelling out pools and intervals.

use super::{Symbol, Term};
use itertools::Itertools;

/// The most terms that the pools and intervals of one term may stand for.
pub const MAX_INSTANCES: usize = 1_000_000;

impl Term {
    pub fn has_pool(&self) -> bool {
        self.any(&|term| matches!(term, Term::Pool(_)))
    }

    /// The pool-free terms that this one stands for; `None` past [`MAX_INSTANCES`].
    pub fn unpool(&self) -> Option<Vec<Term>> {
        self.expand(false)
    }

    /// Like [`Term::unpool`], and spells out each ground interval too.
    pub fn instances(&self) -> Option<Vec<Term>> {
        self.expand(true)
    }

    fn expand(&self, intervals: bool) -> Option<Vec<Term>> {
        if self.children().is_empty() {
            return Some(vec![self.clone()]);
        }
        let mut all = Vec::new();
        if let Term::Pool(alternatives) = self {
            for alternative in alternatives {
                all.extend(alternative.expand(intervals)?);
                (all.len() <= MAX_INSTANCES).then_some(())?;
            }
            return Some(all);
        }
        let mut options = Vec::new();
        let mut count = 1_usize;
        for child in self.children() {
            let terms = child.expand(intervals)?;
            count = count.checked_mul(terms.len()).filter(|&count| count <= MAX_INSTANCES)?;
            options.push(terms);
        }
        for children in options.into_iter().multi_cartesian_product() {
            let number = |term: &Term| term.evaluate().and_then(Symbol::as_number);
            if let (true, Term::Interval(_)) = (intervals, self)
                && let (Some(low), Some(high)) = (number(&children[0]), number(&children[1]))
            {
                (i64::from(high) - i64::from(low) < (MAX_INSTANCES - all.len()) as i64).then_some(())?;
                all.extend((low..=high).map(Term::number));
            } else {
                all.push(self.with_children(children));
            }
        }
        Some(all)
    }
}
