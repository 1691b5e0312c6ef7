//! Conditional literals and aggregates, as auxiliary atoms over the atoms that are still open.
//!
//! Their conditions are never recursive here, so negating a negative literal is harmless.

use super::expr::Row;
use super::join::{Join, Open, Sink, Stop};
use super::step::{AggregateStep, Step};
use crate::asp::{AggregateFunction, Relation, Symbol};
use crate::clingo::{Lit, Weighted};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::ops::Not;
use std::sync::Arc;

/// The most values that an aggregate may be found to assign.
const MAX_VALUES: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
enum Truth {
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

/// An aggregate's value: `least` plus the weights of the true terms.
struct Total {
    least: i64,
    terms: SmallVec<[Weighted; 8]>,
}

impl<'a, S: Sink<'a>> Join<'a, '_, S> {
    /// The conjunction of the body from `depth` on.
    fn since(&mut self, depth: usize) -> Truth {
        match &self.scratch.body[depth..] {
            [] => Truth::Known(true),
            open => Truth::Open(self.sink.all(open)),
        }
    }

    fn both(&mut self, left: Truth, right: Truth) -> Truth {
        match (left, right) {
            (Truth::Known(true), other) | (other, Truth::Known(true)) => other,
            (Truth::Open(left), Truth::Open(right)) => Truth::Open(self.sink.all(&[Open::Lit(left), Open::Lit(right)])),
            _ => Truth::Known(false),
        }
    }

    /// Unlike `!both(!left, !right)`, this keeps a positive literal's place in a positive loop.
    fn either(&mut self, left: Truth, right: Truth) -> Truth {
        match (left, right) {
            (Truth::Known(false), other) | (other, Truth::Known(false)) => other,
            (Truth::Open(left), Truth::Open(right)) => {
                Truth::Open(self.sink.at_least(1, &[left, right].map(|lit| Weighted { lit, weight: 1 })))
            }
            _ => Truth::Known(true),
        }
    }

    /// Adds `truth` to the body, and returns whether it may hold.
    fn require(&mut self, truth: Truth) -> bool {
        if let Truth::Open(lit) = truth {
            self.scratch.body.push(Open::Lit(lit));
        }
        truth != Truth::Known(false)
    }

    pub(super) fn conditional(&mut self, literal: &Step, condition: &[Arc<Step>]) -> bool {
        if matches!(literal, Step::Positive(probe) if self.growing == Some(probe.place.component)) {
            self.scratch.body.push(Open::Unknown);
            return true;
        }
        // Its own variables may have the slots of a choice element's.
        let (outer, depth) = (self.scratch.bindings.values, self.scratch.body.len());
        let mut implications = SmallVec::<[Truth; 8]>::new();
        self.chain(condition, &mut |join| {
            let (applies, inner) = (join.since(depth), join.scratch.body.len());
            let mut holds = Truth::Known(false);
            join.step(literal, &mut |join| {
                holds = join.since(inner);
                true
            });
            implications.push(join.either(holds, !applies));
            implications.last() == Some(&Truth::Known(false))
        });
        self.scratch.bindings.values = outer;
        implications.into_iter().all(|implication| self.require(implication))
    }

    pub(super) fn aggregate(&mut self, aggregate: &AggregateStep, then: &mut dyn FnMut(&mut Self) -> bool) {
        let total = self.total(aggregate);
        let mut attempt = |join: &mut Self| {
            let mut within = Truth::Known(true);
            for (relation, guard) in &aggregate.guards {
                let Some(guard) = guard.evaluate(&join.scratch.bindings) else { return false };
                let holds = join.compare(&total, *relation, guard);
                within = join.both(within, holds);
            }
            let depth = join.scratch.body.len();
            let ended = join.require(if aggregate.negated { !within } else { within }) && then(join);
            join.scratch.body.truncate(depth);
            ended
        };
        let Some(slot) = aggregate.assigns else {
            attempt(self);
            return;
        };
        let mut values = BTreeSet::from([total.least]);
        for term in &total.terms {
            values.extend(values.iter().map(|value| value + i64::from(term.weight)).collect::<Vec<_>>());
            if values.len() > MAX_VALUES {
                return self.scratch.stop = Some(Stop::TooLarge(None));
            }
        }
        values.into_iter().any(|value| {
            self.scratch.bindings.set(slot, Symbol::number(value as i32));
            attempt(self)
        });
    }

    fn total(&mut self, aggregate: &AggregateStep) -> Total {
        let (outer, depth) = (self.scratch.bindings.values, self.scratch.body.len());
        let mut tuples = IndexMap::<Row, Truth, FxBuildHasher>::default();
        for (tuple, condition) in &aggregate.elements {
            self.chain(condition, &mut |join| {
                if let Some(tuple) = join.scratch.bindings.row(tuple) {
                    let (holds, earlier) = (join.since(depth), tuples.entry(tuple).or_insert(Truth::Known(false)));
                    *earlier = join.either(*earlier, holds);
                }
                false
            });
        }
        self.scratch.bindings.values = outer;
        let mut total = Total { least: 0, terms: SmallVec::new() };
        for (tuple, truth) in tuples {
            let first = tuple.first().and_then(|weight| weight.as_number()).unwrap_or(0);
            let weight = match aggregate.function {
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

    fn reaches(&mut self, total: &Total, bound: i64) -> Truth {
        let needed = bound - total.least;
        if needed <= 0 || needed > total.terms.iter().map(|term| i64::from(term.weight)).sum() {
            return Truth::Known(needed <= 0);
        }
        Truth::Open(self.sink.at_least(needed.min(i32::MAX.into()) as i32, &total.terms))
    }

    fn compare(&mut self, total: &Total, relation: Relation, guard: Symbol) -> Truth {
        let Some(bound) = guard.as_number().map(i64::from) else {
            return Truth::Known(relation.holds(Symbol::number(0).cmp(&guard)));
        };
        match relation {
            Relation::AtLeast => self.reaches(total, bound),
            Relation::Greater => self.reaches(total, bound + 1),
            Relation::Equal => {
                let (reaches, passes) = (self.reaches(total, bound), self.reaches(total, bound + 1));
                self.both(reaches, !passes)
            }
            Relation::Less | Relation::AtMost | Relation::Unequal => !self.compare(total, relation.negated(), guard),
        }
    }
}
