//! Spelling out pools and intervals.

use super::{Aggregate, AggregateFunction, Atom, BodyLiteral, Element, Head, Literal, Rule, Symbol, Term};
use itertools::Itertools;
use std::borrow::Cow;

/// The most terms that the pools and intervals of one term may stand for.
pub const MAX_INSTANCES: usize = 1_000_000;

impl Term {
    pub fn has_pool(&self) -> bool {
        self.any(&|term| matches!(term, Term::Pool(_)))
    }

    /// How many pool-free terms this one stands for.
    fn pool_size(&self) -> usize {
        let sizes = self.children().iter().map(Self::pool_size);
        match self {
            Self::Pool(_) => sizes.fold(0, usize::saturating_add),
            _ => sizes.fold(1, usize::saturating_mul),
        }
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
        for children in product(self.children().iter().map(|child| child.expand(intervals)).collect::<Option<_>>()?)? {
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

impl Atom {
    fn unpool(&self) -> Option<Vec<Atom>> {
        self.term().unpool()?.into_iter().map(|term| Atom::new(term).ok()).collect()
    }
}

impl Literal {
    fn unpool(&self) -> Option<Vec<Literal>> {
        Some(match self {
            Self::Atom(sign, atom) => atom.unpool()?.into_iter().map(|atom| Self::Atom(*sign, atom)).collect(),
            Self::Comparison(left, relation, right) => {
                let pairs = product(vec![left.unpool()?, right.unpool()?])?
                    .into_iter()
                    .flat_map(|pair| pair.into_iter().collect_tuple());
                pairs.map(|(left, right)| Self::Comparison(left, *relation, right)).collect()
            }
            other => vec![other.clone()],
        })
    }
}

impl Rule {
    /// How many rules its pools stand for, or how many terms one of them does, whichever is more.
    pub(super) fn pool_size(&self) -> usize {
        let (mut rules, mut largest) = (1_usize, 1);
        self.each_term(&mut |term| largest = term.pool_size().max(largest));
        if largest > 1 {
            let mut multiply = |term: &Term| rules = rules.saturating_mul(term.pool_size());
            if let Head::Atom(atom) = &self.head {
                multiply(atom.term());
            }
            let plain = self.body.iter().filter(|part| matches!(part, BodyLiteral::Plain(_)));
            plain.for_each(|part| part.each_term(&mut multiply));
        }
        rules.max(largest)
    }

    /// The rules that the pools in its head atom, its choice elements and its plain body literals
    /// stand for. Pools elsewhere stay. `None` past [`MAX_INSTANCES`].
    pub fn unpool(&self) -> Option<Cow<'_, [Rule]>> {
        let mut pooled = false;
        self.each_term(&mut |term| pooled |= term.has_pool());
        if !pooled {
            return Some(Cow::Borrowed(std::slice::from_ref(self)));
        }
        let heads = match &self.head {
            Head::Atom(atom) => atom.unpool()?.into_iter().map(Head::Atom).collect(),
            Head::Aggregate(choice) if choice.function == AggregateFunction::Set => {
                let mut elements = Vec::new();
                for element in &choice.elements {
                    for mut condition in product(element.literals().map(Literal::unpool).collect::<Option<_>>()?)? {
                        elements.push(Element { terms: Vec::new(), literal: Some(condition.remove(0)), condition });
                    }
                }
                vec![Head::Aggregate(Box::new(Aggregate { elements, ..(**choice).clone() }))]
            }
            other => vec![other.clone()],
        };
        let parts = self.body.iter().map(|part| match part {
            BodyLiteral::Plain(literal) => Some(literal.unpool()?.into_iter().map(BodyLiteral::Plain).collect()),
            other => Some(vec![other.clone()]),
        });
        let bodies = product(parts.collect::<Option<_>>()?)
            .filter(|bodies| bodies.len().saturating_mul(heads.len()) <= MAX_INSTANCES)?;
        Some(heads.into_iter().cartesian_product(bodies).map(|(head, body)| Rule { head, body }).collect())
    }
}

/// Every way to take one from each list; `None` past [`MAX_INSTANCES`].
fn product<T: Clone>(options: Vec<Vec<T>>) -> Option<Vec<Vec<T>>> {
    let count = options.iter().fold(1_usize, |count, list| count.saturating_mul(list.len()));
    (count <= MAX_INSTANCES).then(|| options.into_iter().multi_cartesian_product().collect())
}
