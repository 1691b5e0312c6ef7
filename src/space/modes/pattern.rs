//! Literals with open slots, and their instances over numbered variables.

use crate::asp::{BinaryOp, Literal, Name, Relation, Sign, Signature, Symbol, Term, UnaryOp};
use smallvec::SmallVec;

/// The most variables in one generated rule, so that a set of them is one word.
pub const MAX_VARIABLES: usize = 64;

pub(super) type TypeId = u16;
/// The type of each slot, or of each variable.
pub(super) type Types = SmallVec<[TypeId; 8]>;
/// Variables by number, from 0.
pub(super) type Args = SmallVec<[u8; 16]>;

/// The variable `V1` for 0, and so on.
pub(in crate::space) fn variable(index: usize) -> Term {
    Term::variable(&format!("V{}", index + 1))
}

/// The number of a variable made by [`variable`].
pub(super) fn number_of(name: Name) -> usize {
    name.as_str()[1..].parse::<usize>().expect("a numbered variable") - 1
}

/// The set of the first `count` variables.
pub(super) fn first(count: usize) -> u64 {
    u64::MAX.checked_shr(64 - count as u32).unwrap_or(0)
}

/// What a mode leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placeholder {
    /// `var(type)`
    Variable(Symbol),
    /// `const(type)`
    Constant(Symbol),
}

impl Placeholder {
    pub fn of(term: &Term) -> Option<Self> {
        let (signature, &[kind]) = term.as_value()?.as_function()? else { return None };
        match signature.name.as_str() {
            "var" if !signature.negated => Some(Self::Variable(kind)),
            "const" if !signature.negated => Some(Self::Constant(kind)),
            _ => None,
        }
    }

    /// Those of a mode's schema, from left to right.
    pub fn all(schema: &Literal) -> Vec<Self> {
        let mut all = Vec::new();
        schema.rewrite(&mut |term| {
            all.push(Self::of(term)?);
            Some(term.clone())
        });
        all
    }
}

/// A positive atom or a comparison. Its slots are the variables `V1`, `V2`, ..., each used once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub literal: Literal,
    /// `None` for a comparison.
    pub predicate: Option<Signature>,
    pub slots: usize,
    /// Empty unless literals are told apart by their types.
    pub types: Types,
    /// The slots whose variables clingo can bind by matching this atom.
    pub binding: SmallVec<[usize; 4]>,
    /// It is `V1 = V2` or `V1 != V2`.
    pub commutes: bool,
    /// It holds a `_`.
    pub anonymous: bool,
    /// It holds arithmetic.
    pub computes: bool,
    /// It holds a range that only grounding can spell out.
    pub ranges: bool,
    /// `--strict-types` adds it.
    pub type_atom: bool,
}

impl Pattern {
    pub fn new(literal: Literal, slots: usize) -> Self {
        let holds = |test: &dyn Fn(&Term) -> bool| {
            let mut found = false;
            literal.each_term(&mut |term| found |= term.any(&test));
            found
        };
        let mut binding = SmallVec::new();
        if let Some(atom) = literal.atom() {
            each_bound(atom.term(), &mut |name| binding.push(number_of(name)));
        }
        Self {
            predicate: literal.atom().map(|atom| atom.signature()),
            slots,
            types: Types::new(),
            binding,
            commutes: matches!(
                literal,
                Literal::Comparison(Term::Variable(_), Relation::Equal | Relation::Unequal, Term::Variable(_))
            ),
            anonymous: holds(&|term| *term == Term::Anonymous),
            computes: holds(&|term| matches!(term, Term::Binary(..) | Term::Unary(..) | Term::Interval(_))),
            ranges: holds(&|term| matches!(term, Term::Interval(_))),
            type_atom: false,
            literal,
        }
    }
}

/// Visits the variables that matching `term` binds: those in plain positions, and the one variable
/// of a linear expression.
pub(in crate::space) fn each_bound(term: &Term, visit: &mut impl FnMut(Name)) {
    match term {
        Term::Function(_, args) => args.iter().for_each(|arg| each_bound(arg, visit)),
        Term::Unary(UnaryOp::Minus, inner) => each_bound(inner, visit),
        _ => linear_variable(term).into_iter().for_each(visit),
    }
}

fn linear_variable(term: &Term) -> Option<Name> {
    match term {
        Term::Variable(name) => Some(*name),
        Term::Unary(UnaryOp::Minus, inner) => linear_variable(inner),
        Term::Binary(op @ (BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply), pair) => {
            let is_factor = |term: &Term| {
                term.evaluate().and_then(Symbol::as_number).is_some_and(|n| n != 0 || *op != BinaryOp::Multiply)
            };
            (0..2).find(|&side| is_factor(&pair[side])).and_then(|side| linear_variable(&pair[1 - side]))
        }
        _ => None,
    }
}

/// A pattern with a sign, and a variable in each slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Instance {
    pub pattern: u32,
    pub negated: bool,
    pub args: Args,
}

impl Instance {
    /// The set of its variables, but for those that are local to a condition.
    pub fn variables(&self) -> u64 {
        self.args.iter().fold(0, |set, &arg| set | 1_u64.checked_shl(arg.into()).unwrap_or(0))
    }

    /// The set of the variables that it makes safe.
    pub fn bound(&self, pattern: &Pattern) -> u64 {
        if self.negated { 0 } else { pattern.binding.iter().fold(0, |set, &slot| set | 1 << self.args[slot]) }
    }

    pub fn same_atom(&self, other: &Self) -> bool {
        self.pattern == other.pattern && self.args == other.args
    }

    pub fn renamed(&self, pattern: &Pattern, rename: impl Fn(u8) -> u8) -> Self {
        let mut args: Args = self.args.iter().map(|&arg| rename(arg)).collect();
        if pattern.commutes {
            args.sort_unstable();
        }
        Self { args, ..*self }
    }

    /// Its syntax tree, with `variables` for the numbers.
    pub fn literal(&self, pattern: &Pattern, variables: &[Term]) -> Literal {
        let mut args = self.args.iter();
        let literal = pattern.literal.rewrite(&mut |term| match term {
            Term::Variable(_) => args.next().map(|&arg| variables[usize::from(arg)].clone()),
            Term::Value(_) => Some(term.clone()),
            _ => None,
        });
        match literal {
            Literal::Atom(_, atom) if self.negated => Literal::Atom(Sign::Not, atom),
            other => other,
        }
    }
}
