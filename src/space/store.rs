//! How a space is held: rules share their heads, bodies and literals, and none is text.

use crate::asp::{BodyLiteral, Head, Rule};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids!(
    /// A rule's place in the space. Lengths never fall as ids rise.
    RuleId,
    HeadId,
    BodyId,
    LiteralId
);

/// Where a candidate comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// An index into the task's `candidates`.
    Explicit(u32),
    Generated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub head: HeadId,
    pub body: BodyId,
    pub length: u32,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Space {
    heads: IndexSet<Head, FxBuildHasher>,
    literals: IndexSet<BodyLiteral, FxBuildHasher>,
    /// All bodies, one after another.
    body_literals: Vec<LiteralId>,
    body_ends: Vec<u32>,
    candidates: Vec<Candidate>,
}

impl Space {
    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    pub fn is_empty(&self) -> bool {
        self.candidates.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = RuleId> + use<> {
        (0..self.len() as u32).map(RuleId)
    }

    #[inline]
    pub fn candidate(&self, id: RuleId) -> &Candidate {
        &self.candidates[id.index()]
    }

    #[inline]
    pub fn length(&self, id: RuleId) -> u32 {
        self.candidate(id).length
    }

    /// Whether every rule adds to a score.
    pub fn is_priced(&self) -> bool {
        self.candidates.first().is_some_and(|shortest| shortest.length > 0)
    }

    /// The length of a hypothesis.
    pub fn total_length(&self, rules: &[RuleId]) -> u64 {
        rules.iter().map(|&id| u64::from(self.length(id))).sum()
    }

    /// Builds the rule's syntax tree.
    pub fn rule(&self, id: RuleId) -> Rule {
        let Candidate { head, body, .. } = *self.candidate(id);
        Rule {
            head: self.head(head).clone(),
            body: self.body(body).iter().map(|&id| self.literal(id).clone()).collect(),
        }
    }

    pub fn rules(&self, ids: &[RuleId]) -> Vec<Rule> {
        ids.iter().map(|&id| self.rule(id)).collect()
    }

    pub fn head(&self, id: HeadId) -> &Head {
        &self.heads[id.index()]
    }

    #[inline]
    pub fn body(&self, id: BodyId) -> &[LiteralId] {
        let start = id.index().checked_sub(1).map_or(0, |before| self.body_ends[before]);
        &self.body_literals[start as usize..self.body_ends[id.index()] as usize]
    }

    pub fn literal(&self, id: LiteralId) -> &BodyLiteral {
        &self.literals[id.index()]
    }

    /// In the order of their ids. Some may be in no rule.
    pub fn heads(&self) -> impl ExactSizeIterator<Item = &Head> {
        self.heads.iter()
    }

    /// In the order of their ids. Some may be in no rule.
    pub fn literals(&self) -> impl ExactSizeIterator<Item = &BodyLiteral> {
        self.literals.iter()
    }
}

#[derive(Debug, Default)]
pub struct SpaceBuilder(Space);

impl SpaceBuilder {
    /// The space so far, not yet in order of length.
    pub fn space(&self) -> &Space {
        &self.0
    }

    pub fn head(&mut self, head: &Head) -> HeadId {
        let known = self.0.heads.get_index_of(head);
        HeadId(known.unwrap_or_else(|| self.0.heads.insert_full(head.clone()).0) as u32)
    }

    pub fn literal(&mut self, literal: &BodyLiteral) -> LiteralId {
        let known = self.0.literals.get_index_of(literal);
        LiteralId(known.unwrap_or_else(|| self.0.literals.insert_full(literal.clone()).0) as u32)
    }

    /// Stores a body. Give rules with the same body the same id.
    pub fn body(&mut self, literals: &[LiteralId]) -> BodyId {
        self.0.body_literals.extend(literals);
        self.0.body_ends.push(self.0.body_literals.len() as u32);
        BodyId(self.0.body_ends.len() as u32 - 1)
    }

    /// Makes room for so many more rules.
    pub fn reserve(&mut self, rules: usize) {
        self.0.candidates.reserve(rules);
    }

    /// Takes out rules, named by the order in which they were added.
    pub(super) fn remove(&mut self, rules: super::RuleSet) {
        if !rules.is_empty() {
            let mut ids = self.0.ids();
            self.0.candidates.retain(|_| ids.next().is_some_and(|id| !rules.contains(id)));
        }
    }

    pub fn add(&mut self, candidate: Candidate) {
        self.0.candidates.push(candidate);
    }

    pub fn add_rule(&mut self, rule: &Rule, length: u32, origin: Origin) {
        let literals: Vec<_> = rule.body.iter().map(|literal| self.literal(literal)).collect();
        let (head, body) = (self.head(&rule.head), self.body(&literals));
        self.add(Candidate { head, body, length, origin });
    }

    pub fn finish(mut self) -> Space {
        self.0.candidates.sort_by_key(|candidate| candidate.length);
        self.0
    }
}
