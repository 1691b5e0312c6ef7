//! Comparing weighted sums inside a program.

use super::{Backend, ClingoError, Lit, Weighted};
use crate::asp::Relation;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A sum of weighted literals and a constant. Weights may be negative.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub constant: i64,
    /// Keyed by positive literals.
    terms: BTreeMap<Lit, i64>,
}

impl Sum {
    pub fn add(&mut self, lit: Lit, weight: i64) {
        if lit.is_positive() {
            *self.terms.entry(lit).or_default() += weight;
        } else {
            self.constant += weight;
            *self.terms.entry(!lit).or_default() -= weight;
        }
    }

    pub fn negated(&self) -> Self {
        Self { constant: -self.constant, terms: self.terms.iter().map(|(&lit, &weight)| (lit, -weight)).collect() }
    }
}

impl Backend<'_> {
    /// An atom that is true when `sum` is above zero.
    pub fn positive(&mut self, sum: &Sum) -> Lit {
        let holds = self.atom();
        let terms = || sum.terms.iter().filter(|&(_, &weight)| weight != 0);
        let bound = 1 - sum.constant - terms().map(|(_, &weight)| weight.min(0)).sum::<i64>();
        let total: i64 = terms().map(|(_, weight)| weight.abs()).sum();
        if bound <= 0 {
            self.rule(&[holds], &[]);
        } else if total > i64::from(i32::MAX) {
            self.fail(ClingoError::Failed("weights add up to more than 32 bits can hold; scale them down".into()));
        } else if bound <= total {
            let term = |(&lit, &weight): (&Lit, &i64)| Weighted {
                lit: if weight > 0 { lit } else { !lit },
                weight: weight.abs() as i32,
            };
            self.at_least(&[holds], bound as i32, &terms().map(term).collect::<Vec<_>>());
        }
        holds
    }

    /// An atom that is true when one cost stands in `relation` to another. `differences` has the
    /// first minus the second at each level; the highest level that differs decides.
    pub fn compare(&mut self, differences: &BTreeMap<i32, Sum>, relation: Relation) -> Lit {
        let mut holds = self.atom();
        if relation.holds(Ordering::Equal) {
            self.rule(&[holds], &[]);
        }
        for difference in differences.values() {
            let (below, above) = (self.positive(&difference.negated()), self.positive(difference));
            let lower_levels = std::mem::replace(&mut holds, self.atom());
            let mut tie = vec![lower_levels];
            for (ordering, lit) in [(Ordering::Less, below), (Ordering::Greater, above)] {
                if relation.holds(ordering) { self.rule(&[holds], &[lit]) } else { tie.push(!lit) }
            }
            self.rule(&[holds], &tie);
        }
        holds
    }
}
