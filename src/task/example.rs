//! Examples: partial interpretations in a context, and orderings between them.

use super::{Located, Span};
use crate::asp::{Atom, Relation, Rule, Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExampleId(pub u32);

impl ExampleId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ContextId(pub u32);

impl ContextId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The program that an example adds to the background. Spans are those of its first use.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub rules: Vec<Located<Rule>>,
}

#[derive(Clone, Debug)]
pub struct Example {
    /// Its id. One without an id is called `pos#1`, `neg#2` or `ordering#3`, which no id can be.
    pub name: String,
    /// What leaving it uncovered costs. `None`: it must be covered.
    pub penalty: Option<u32>,
    pub kind: ExampleKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ExampleKind {
    Positive(Partial),
    Negative(Partial),
    Ordering(Ordering),
}

/// A partial interpretation. An answer set in its context is *accepting* if it holds every
/// inclusion and no exclusion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Partial {
    pub inclusions: Vec<Symbol>,
    pub exclusions: Vec<Symbol>,
    /// The exclusions that have a `_`.
    pub excluded_patterns: Vec<Atom>,
    pub context: ContextId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ordering {
    /// Every pair of accepting answer sets must be so ordered, not just one.
    pub cautious: bool,
    pub left: ExampleId,
    /// Between the two costs, so `<` prefers the left side.
    pub relation: Relation,
    pub right: ExampleId,
}

impl Example {
    pub fn has_id(&self) -> bool {
        !["pos#", "neg#", "ordering#"].iter().any(|prefix| self.name.starts_with(prefix))
    }

    /// `None` for an ordering.
    pub fn partial(&self) -> Option<&Partial> {
        match &self.kind {
            ExampleKind::Positive(partial) | ExampleKind::Negative(partial) => Some(partial),
            ExampleKind::Ordering(_) => None,
        }
    }
}

impl Partial {
    /// Accepts every answer set in `context`.
    pub fn open(context: ContextId) -> Self {
        Self { inclusions: Vec::new(), exclusions: Vec::new(), excluded_patterns: Vec::new(), context }
    }
}
