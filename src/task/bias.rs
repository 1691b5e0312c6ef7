//! The declarations from which candidate rules are generated, as written.

use super::{Located, Span};
use crate::asp::{Literal, Name, Rule, Symbol, Term};

#[derive(Clone, Debug, Default)]
pub struct Bias {
    pub modes: Vec<Mode>,
    /// `#constant(type, value)`, with ranges and pools spelt out.
    pub constants: Vec<Located<(Symbol, Symbol)>>,
    /// `#maxv`
    pub max_variables: Option<Located<u32>>,
    /// `#minhl`
    pub min_head_atoms: Option<Located<u32>>,
    /// `#maxhl`
    pub max_head_atoms: Option<Located<u32>>,
    /// `#maxp`
    pub max_levels: Option<Located<u32>>,
    /// `#weight`: an integer or a variable type.
    pub weights: Vec<Located<Symbol>>,
    /// `#disallow_multiple_head_variables`
    pub single_head_variable: Option<Span>,
    /// The content of each `#bias` string. The span is the string's, with its quotes.
    pub programs: Vec<Located<String>>,
    /// Rules in which a variable stands for a predicate.
    pub metarules: Vec<Located<Rule>>,
    /// `#predicate(type, name/arity)`
    pub predicates: Vec<Located<(Symbol, Name, u32)>>,
    pub meta_modes: Vec<MetaMode>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ModeKind {
    /// `#modeh`
    Head,
    /// `#modeha`
    ChoiceHead,
    /// `#modeb`
    Body,
    /// `#modeo`
    WeakBody,
    /// `#modec`
    Condition,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mode {
    pub kind: ModeKind,
    /// The most literals that it gives to one rule. `None` is unlimited.
    pub recall: Option<u32>,
    /// A positive atom or a comparison, with `var(t)` and `const(t)` still in it.
    pub schema: Literal,
    pub options: ModeOptions,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ModeOptions {
    pub positive: bool,
    pub negative: bool,
    pub anti_reflexive: bool,
    pub symmetric: bool,
    pub non_recursive: bool,
}

/// `#modem(length, guard(type/arity, ...), (options))`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MetaMode {
    pub length: u32,
    pub schema: Term,
    pub options: ModeOptions,
    pub span: Span,
}
