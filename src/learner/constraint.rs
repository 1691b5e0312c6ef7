//! Coverage constraints (Definition 3.10 of the paper): what every hypothesis that covers an example satisfies.

use super::Fragment;
use crate::asp::Symbol;
use crate::space::{RuleId, RuleSet};
use crate::task::ExampleId;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constraint {
    pub example: ExampleId,
    pub formula: Formula,
    /// For a negative example, atoms of the wrongly accepted answer set: those that the verdict
    /// depends on, without the facts. Empty otherwise.
    pub witness: Arc<[Symbol]>,
    /// If set, the formula speaks of rules up to this length only: the constraint also accepts any
    /// hypothesis with a longer rule.
    pub horizon: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Clause(Clause),
    Program(ProgramConstraint),
}

/// `any(wanted) ∨ ¬any(unwanted₁) ∨ ¬any(unwanted₂) ∨ …`: hold a rule of `wanted`, or else no rule
/// of one of the `unwanted` sets. With nothing on either side, no hypothesis covers the example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clause {
    pub wanted: RuleSet,
    pub unwanted: Vec<RuleSet>,
    pub reason: Reason,
}

impl Constraint {
    pub(super) fn clause(example: ExampleId, wanted: RuleSet, unwanted: Vec<RuleSet>, reason: Reason) -> Self {
        Self {
            example,
            formula: Formula::Clause(Clause { wanted, unwanted, reason }),
            witness: Arc::default(),
            horizon: None,
        }
    }

    pub(super) fn program(example: ExampleId, kind: ProgramKind, fragment: Fragment) -> Self {
        let size = fragment.parts.iter().map(|part| part.rules.len()).sum();
        let program = ProgramConstraint { kind, rules: fragment.rules(), size, fragment: Arc::new(fragment) };
        Self { example, formula: Formula::Program(program), witness: Arc::default(), horizon: None }
    }

    /// The examples that must count for it to hold: its own, and any whose program it looks at.
    pub(super) fn premises(&self) -> impl Iterator<Item = ExampleId> {
        let positive = match &self.formula {
            Formula::Program(ProgramConstraint { kind: ProgramKind::Apart(positive), .. }) => Some(*positive),
            _ => None,
        };
        std::iter::once(self.example).chain(positive)
    }

    /// Whether a search has to heed it, given for each example whether that `counts`.
    pub(super) fn binds(&self, counts: &[bool]) -> bool {
        self.premises().all(|id| counts[id.index()])
    }

    /// Whether it is a clause that `hypothesis` breaks.
    pub(super) fn is_clause_against(&self, hypothesis: &[RuleId]) -> bool {
        matches!(&self.formula, Formula::Clause(clause) if !clause.accepts(hypothesis))
    }
}

impl Formula {
    pub fn as_program(&self) -> Option<&ProgramConstraint> {
        if let Self::Program(program) = self { Some(program) } else { None }
    }
}

impl Clause {
    pub fn accepts(&self, hypothesis: &[RuleId]) -> bool {
        self.wanted.meets(hypothesis) || self.unwanted.iter().any(|set| !set.meets(hypothesis))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The positive example includes this atom, and `wanted` are all the rules that can derive it.
    Derive(Symbol),
    /// The positive example excludes this atom, and each rule of the one unwanted set derives it.
    Avoid(Symbol),
    /// Whatever else it holds, a hypothesis that breaks the clause leaves the positive example (or
    /// a side of the brave ordering) without an accepting answer set.
    Core,
    /// The negative example's witness stays an accepting answer set unless a wanted rule is violated
    /// in it, or an atom of it loses its supports: each unwanted set supports one.
    Witness,
}

/// A constraint that is held as a ground program inside the hypothesis search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramConstraint {
    pub kind: ProgramKind,
    /// The candidates that the program mentions. No other rule can change whether it holds.
    pub rules: RuleSet,
    /// How many ground rules it has.
    pub size: usize,
    pub fragment: Arc<Fragment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramKind {
    /// The positive example has an accepting answer set. This is exact.
    Accepted,
    /// The answer set that the search finds for this positive example, of the same context, is not
    /// accepting for the negative example.
    Apart(ExampleId),
    /// Making the witness's choices again must not lead to an accepting answer set of the negative
    /// example. It is exact when there was no choice to make.
    Refuted { exact: bool },
    /// The brave ordering has a pair of accepting answer sets that is rightly ordered. This is exact.
    Ordered,
    /// One pair of answer sets that the cautious ordering got wrong is rightly ordered, or one of the
    /// two is no longer an accepting answer set.
    PairOrdered,
}
