//! Terms with numbered variables: evaluating them, and matching them against values.

use crate::asp::{BinaryOp, MAX_NESTING, Name, Symbol, UnaryOp, Value};
use smallvec::SmallVec;
use std::cell::Cell;

pub type Slot = u8;
/// A set of slots.
pub type Mask = u128;
pub type Row = SmallVec<[Symbol; 8]>;

pub fn bit(slot: Slot) -> Mask {
    1 << slot
}

/// Something that grounding met and clingo could not survive.
#[derive(Clone, Copy, Debug)]
pub enum Hazard {
    Overflow,
    Nesting,
}

pub struct Bindings {
    pub values: [Symbol; Mask::BITS as usize],
    pub hazard: Cell<Option<Hazard>>,
}

impl Bindings {
    pub fn new() -> Self {
        Self { values: [Symbol::number(0); Mask::BITS as usize], hazard: Cell::new(None) }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Symbol {
        self.values[usize::from(slot) % Mask::BITS as usize]
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: Symbol) {
        self.values[usize::from(slot) % Mask::BITS as usize] = value;
    }

    #[inline(always)]
    pub fn row(&self, exprs: &[Expr]) -> Option<Row> {
        let mut short = [Symbol::number(0); 8];
        if exprs.len() > short.len() {
            return exprs.iter().map(|expr| expr.evaluate(self)).collect();
        }
        for (value, expr) in short.iter_mut().zip(exprs) {
            *value = expr.evaluate(self)?;
        }
        Some(Row::from_buf_and_len(short, exprs.len()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Value(Symbol),
    Variable(Slot),
    /// `_` in a body atom.
    Any,
    Function(Name, Box<[Expr]>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
}

impl Expr {
    fn children(&self) -> &[Expr] {
        match self {
            Self::Function(_, args) => args,
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, pair) => &pair[..],
            _ => &[],
        }
    }

    pub fn variables(&self) -> Mask {
        if let Self::Variable(slot) = self { bit(*slot) } else { variables(self.children()) }
    }

    pub fn has_any(&self) -> bool {
        *self == Self::Any || self.children().iter().any(Self::has_any)
    }

    /// How many separate values a match against it compares or binds.
    pub fn leaves(&self) -> u32 {
        if let Self::Function(_, args) = self { args.iter().map(Self::leaves).sum() } else { 1 }
    }

    /// `None` if an operation is undefined.
    #[inline]
    pub fn evaluate(&self, bindings: &Bindings) -> Option<Symbol> {
        match self {
            Self::Value(value) => Some(*value),
            Self::Variable(slot) => Some(bindings.get(*slot)),
            _ => self.compute(bindings),
        }
    }

    fn compute(&self, bindings: &Bindings) -> Option<Symbol> {
        let (value, hazard) = match self {
            Self::Function(name, args) => {
                let args = bindings.row(args)?;
                let shallow = args.iter().all(|arg| arg.depth() < MAX_NESTING);
                (shallow.then(|| Symbol::function(*name, &args)), (!shallow).then_some(Hazard::Nesting))
            }
            Self::Unary(op, operand) => (op.apply(operand.evaluate(bindings)?), None),
            Self::Binary(op, pair) => {
                let (left, right) = (pair[0].evaluate(bindings)?, pair[1].evaluate(bindings)?);
                let value = op.apply(left, right);
                (value, (value.is_none() && op.overflows(left, right)).then_some(Hazard::Overflow))
            }
            _ => (None, None),
        };
        if hazard.is_some() {
            bindings.hazard.set(hazard);
        }
        value
    }

    /// `(factor, slot, offset)` if this is `factor * variable + offset`: the one kind of arithmetic
    /// that binds a variable in clingo.
    fn linear(&self) -> Option<(i32, Slot, i32)> {
        let number = |expr: &Expr| if let Self::Value(value) = expr { value.as_number() } else { None };
        let (inner, scale, shift) = match self {
            Self::Variable(slot) => return Some((1, *slot, 0)),
            Self::Unary(UnaryOp::Minus, inner) => (&**inner, -1, 0),
            Self::Binary(op, pair) => match (op, number(&pair[0]), number(&pair[1])) {
                (BinaryOp::Add, Some(constant), _) => (&pair[1], 1, constant),
                (BinaryOp::Add, _, Some(constant)) => (&pair[0], 1, constant),
                (BinaryOp::Subtract, Some(constant), _) => (&pair[1], -1, constant),
                (BinaryOp::Subtract, _, Some(constant)) => (&pair[0], 1, constant.checked_neg()?),
                (BinaryOp::Multiply, Some(constant), _) => (&pair[1], constant, 0),
                (BinaryOp::Multiply, _, Some(constant)) => (&pair[0], constant, 0),
                _ => return None,
            },
            _ => return None,
        };
        let (factor, slot, offset) = inner.linear().filter(|_| scale != 0)?;
        Some((factor.checked_mul(scale)?, slot, offset.checked_mul(scale)?.checked_add(shift)?))
    }

    /// Whether it can be matched against a value when only `bound` is known.
    pub fn is_matchable(&self, bound: Mask) -> bool {
        match self {
            Self::Value(_) | Self::Variable(_) | Self::Any => true,
            Self::Function(..) | Self::Unary(UnaryOp::Minus, _) => {
                self.children().iter().all(|child| child.is_matchable(bound))
            }
            _ => self.linear().is_some() || self.variables() & !bound == 0,
        }
    }
}

pub fn variables(exprs: &[Expr]) -> Mask {
    exprs.iter().fold(0, |mask, expr| mask | expr.variables())
}

/// An expression prepared for matching, given which variables are bound.
#[derive(Debug)]
pub enum Pattern {
    Equal(Expr),
    Bind(Slot),
    Any,
    Function(Name, Box<[Pattern]>),
    Negated(Box<Pattern>),
    Linear { factor: i32, slot: Slot, offset: i32 },
}

impl Pattern {
    /// `expr` must be matchable. Its variables are added to `bound`.
    pub fn new(expr: &Expr, bound: &mut Mask) -> Self {
        let known = expr.variables() & !*bound == 0;
        let pattern = match (expr, expr.linear()) {
            (Expr::Any, _) => Self::Any,
            // Taking a value apart is cheaper than building one to compare with.
            (Expr::Function(name, args), _) => {
                Self::Function(*name, args.iter().map(|arg| Self::new(arg, bound)).collect())
            }
            _ if known && !expr.has_any() => Self::Equal(expr.clone()),
            (Expr::Variable(slot), _) => Self::Bind(*slot),
            (Expr::Unary(_, operand), _) => Self::Negated(Box::new(Self::new(operand, bound))),
            (_, Some((factor, slot, offset))) => Self::Linear { factor, slot, offset },
            _ => unreachable!("only matchable expressions become patterns"),
        };
        *bound |= expr.variables();
        pattern
    }

    #[inline]
    pub fn matches(&self, value: Symbol, bindings: &mut Bindings) -> bool {
        match self {
            Self::Equal(expr) => expr.evaluate(bindings) == Some(value),
            Self::Bind(slot) => {
                bindings.set(*slot, value);
                true
            }
            _ => self.matches_inside(value, bindings),
        }
    }

    fn matches_inside(&self, value: Symbol, bindings: &mut Bindings) -> bool {
        match self {
            Self::Function(wanted, patterns) => match value.value() {
                Value::Function { negated: false, name, args } => {
                    name == *wanted && args.len() == patterns.len() && matches_all(patterns, args, bindings)
                }
                _ => false,
            },
            Self::Negated(inner) => UnaryOp::Minus.apply(value).is_some_and(|flipped| inner.matches(flipped, bindings)),
            Self::Linear { factor, slot, offset } => {
                let product = value.as_number().map(|number| number.wrapping_sub(*offset));
                let solution = product.filter(|product| product.wrapping_rem(*factor) == 0);
                solution.map(|product| bindings.set(*slot, Symbol::number(product.wrapping_div(*factor)))).is_some()
            }
            _ => true,
        }
    }
}

#[inline]
pub fn matches_all(patterns: &[Pattern], values: &[Symbol], bindings: &mut Bindings) -> bool {
    patterns.iter().zip(values).all(|(pattern, &value)| pattern.matches(value, bindings))
}
