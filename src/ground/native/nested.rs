//! Conditional literals and aggregates, as auxiliary atoms over the atoms that are still open.
//!
//! Their conditions are never recursive here, so negating a negative literal is harmless.

use super::join::{Join, Open, Sink, Stop};
use super::range::{Range, Total, Truth, Tuples};
use super::step::{AggregateStep, Step};
use crate::asp::{Relation, Symbol};
use crate::clingo::Weighted;
use smallvec::SmallVec;
use std::sync::Arc;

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
        let range = Range::of(aggregate.function, self.tuples(aggregate));
        let mut attempt = |join: &mut Self| {
            let mut within = Truth::Known(true);
            for (relation, guard) in &aggregate.guards {
                let Some(guard) = guard.evaluate(&join.scratch.bindings) else { return false };
                let holds = join.compare(&range, *relation, guard);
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
        let Some(values) = range.values() else { return self.scratch.stop = Some(Stop::TooLarge(None)) };
        values.into_iter().any(|value| {
            self.scratch.bindings.set(slot, value);
            attempt(self)
        });
    }

    fn tuples(&mut self, aggregate: &AggregateStep) -> Tuples {
        let (outer, depth) = (self.scratch.bindings.values, self.scratch.body.len());
        let mut tuples = Tuples::default();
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
        tuples
    }

    fn reaches(&mut self, total: &Total, bound: i64) -> Truth {
        let needed = bound - total.least;
        if needed <= 0 || needed > total.terms.iter().map(|term| i64::from(term.weight)).sum() {
            return Truth::Known(needed <= 0);
        }
        Truth::Open(self.sink.at_least(needed.min(i32::MAX.into()) as i32, &total.terms))
    }

    /// Whether the value passes `guard`, or reaches it if that is `enough`. A `#min` goes downwards.
    fn passes(&mut self, range: &Range, guard: Symbol, enough: bool) -> Truth {
        let (max, values) = match (range, guard.as_number()) {
            (Range::Total(total), Some(bound)) => return self.reaches(total, i64::from(bound) + i64::from(!enough)),
            (Range::Total(_), None) => return Truth::Known(Symbol::number(0) > guard),
            (Range::Extreme { max, values }, _) => (*max, values),
        };
        let mut open = SmallVec::<[Weighted; 8]>::new();
        let beyond = |&&(value, _): &&(Symbol, Truth)| if value == guard { enough } else { (value > guard) == max };
        for &(_, truth) in values.iter().rev().take_while(beyond) {
            match truth {
                Truth::Open(lit) => open.push(Weighted { lit, weight: 1 }),
                Truth::Known(true) => return truth,
                Truth::Known(false) => {}
            }
        }
        self.reaches(&Total { least: 0, terms: open }, 1)
    }

    fn compare(&mut self, range: &Range, relation: Relation, guard: Symbol) -> Truth {
        let upwards = if let Range::Extreme { max: false, .. } = range { relation.flipped() } else { relation };
        match upwards {
            Relation::AtLeast | Relation::Greater => self.passes(range, guard, upwards == Relation::AtLeast),
            Relation::Equal => {
                let (reaches, passes) = (self.passes(range, guard, true), self.passes(range, guard, false));
                self.both(reaches, !passes)
            }
            Relation::Less | Relation::AtMost | Relation::Unequal => !self.compare(range, relation.negated(), guard),
        }
    }
}
