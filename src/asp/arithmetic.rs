//! Operators and comparisons, with clingo's meaning: integers wrap at 32 bits, and an undefined
//! operation has no value.

use super::{Signature, Symbol};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum UnaryOp {
    Minus,
    Complement,
    Absolute,
}

impl UnaryOp {
    pub fn apply(self, operand: Symbol) -> Option<Symbol> {
        if let (Self::Minus, Some((signature, args))) = (self, operand.as_function()) {
            return Some(Symbol::atom(Signature { negated: !signature.negated, ..signature }, args));
        }
        let number = operand.as_number()?;
        Some(Symbol::number(match self {
            Self::Minus => number.wrapping_neg(),
            Self::Complement => !number,
            Self::Absolute => number.wrapping_abs(),
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BinaryOp {
    Xor,
    Or,
    And,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
}

impl BinaryOp {
    #[inline]
    pub fn apply(self, left: Symbol, right: Symbol) -> Option<Symbol> {
        let (a, b) = (left.as_number()?, right.as_number()?);
        Some(Symbol::number(match self {
            Self::Xor => a ^ b,
            Self::Or => a | b,
            Self::And => a & b,
            Self::Add => a.wrapping_add(b),
            Self::Subtract => a.wrapping_sub(b),
            Self::Multiply => a.wrapping_mul(b),
            Self::Divide => a.checked_div(b)?,
            Self::Modulo => a.checked_rem(b)?,
            Self::Power if b >= 0 => a.wrapping_pow(b as u32),
            Self::Power => (a != 0).then_some(0)?,
        }))
    }

    /// Whether this is the one division that overflows, which kills a process inside clingo.
    pub fn overflows(self, left: Symbol, right: Symbol) -> bool {
        matches!(self, Self::Divide | Self::Modulo)
            && (left.as_number(), right.as_number()) == (Some(i32::MIN), Some(-1))
    }

    /// Higher binds tighter; an interval has 0.
    pub(super) fn precedence(self) -> u8 {
        match self {
            Self::Xor => 1,
            Self::Or => 2,
            Self::And => 3,
            Self::Add | Self::Subtract => 4,
            Self::Multiply | Self::Divide | Self::Modulo => 5,
            Self::Power => 6,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Xor => "^",
            Self::Or => "?",
            Self::And => "&",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Modulo => "\\",
            Self::Power => "**",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Relation {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

impl Relation {
    /// Whether the relation holds between two things that compare as `ordering`.
    #[inline]
    pub fn holds(self, ordering: Ordering) -> bool {
        match self {
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
        }
    }

    /// The relation that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Greater => Self::AtMost,
            Self::AtLeast => Self::Less,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
        }
    }

    /// The same relation, read from right to left.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            symmetric => symmetric,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
            Self::Equal => "=",
            Self::Unequal => "!=",
        }
    }
}
