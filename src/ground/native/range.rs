//! The values that an aggregate can take, given its tuples.

use super::expr::Row;
use crate::asp::{AggregateFunction, Symbol, Value};
use crate::clingo::{Lit, Weighted};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::ops::Not;

/// The most values that an aggregate may be found to assign.
const MAX_VALUES: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Truth {
    Known(bool),
    Open(Lit),
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Open(lit) => Self::Open(!lit),
        }
    }
}

/// What an aggregate's value depends on.
pub enum Range {
    Total(Total),
    /// The values that a `#min` or `#max` may have, the least extreme first. That one is certain.
    Extreme {
        max: bool,
        values: Vec<(Symbol, Truth)>,
    },
}

impl Range {
    pub fn of(function: AggregateFunction, tuples: Tuples) -> Self {
        let max = function == AggregateFunction::Max;
        if !max && function != AggregateFunction::Min {
            return Self::Total(Total::of(function, tuples));
        }
        let mut values = vec![(Symbol::new(if max { Value::Infimum } else { Value::Supremum }), Truth::Known(true))];
        values.extend(tuples.into_iter().filter_map(|(tuple, truth)| Some((*tuple.first()?, truth))));
        values.sort_by(|a, b| if max { a.0.cmp(&b.0) } else { b.0.cmp(&a.0) });
        values.drain(..values.iter().rposition(|&(_, truth)| truth == Truth::Known(true)).unwrap_or(0));
        Self::Extreme { max, values }
    }

    /// `None` if they are too many.
    pub fn values(&self) -> Option<Vec<Symbol>> {
        let total = match self {
            Self::Total(total) => total,
            Self::Extreme { values, .. } => return Some(values.iter().map(|&(value, _)| value).dedup().collect()),
        };
        let mut sums = BTreeSet::from([total.least]);
        for term in &total.terms {
            sums.extend(sums.iter().map(|sum| sum + i64::from(term.weight)).collect::<Vec<_>>());
            (sums.len() <= MAX_VALUES).then_some(())?;
        }
        Some(sums.into_iter().map(|sum| Symbol::number(sum as i32)).collect())
    }
}

/// An aggregate's distinct tuples, and whether each holds.
pub type Tuples = IndexMap<Row, Truth, FxBuildHasher>;

/// A count or a sum: `least` plus the weights of the true terms.
pub struct Total {
    pub least: i64,
    pub terms: SmallVec<[Weighted; 8]>,
}

impl Total {
    fn of(function: AggregateFunction, tuples: Tuples) -> Self {
        let mut total = Self { least: 0, terms: SmallVec::new() };
        for (tuple, truth) in tuples {
            let first = tuple.first().and_then(|weight| weight.as_number()).unwrap_or(0);
            let weight = match function {
                AggregateFunction::Sum => first,
                AggregateFunction::SumPositive => first.max(0),
                _ => 1,
            };
            match truth {
                Truth::Open(lit) if weight > 0 => total.terms.push(Weighted { lit, weight }),
                Truth::Open(lit) if weight < 0 => {
                    total.least += i64::from(weight);
                    total.terms.push(Weighted { lit: !lit, weight: weight.saturating_neg() });
                }
                _ => total.least += i64::from(weight),
            }
        }
        total.terms.sort_unstable();
        total
    }
}
