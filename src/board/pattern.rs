//! Patterns such as `queen(Row,Col)`, which turn atoms into spots on the board and spots into atoms.

use crate::asp::{Atom, Name, Signature, Symbol, Term, UnaryOp};
use std::fmt;

/// A cell, by the terms that name its row and its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub row: Symbol,
    pub col: Symbol,
}

/// What a pattern reads from an atom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Spot {
    pub step: Option<Symbol>,
    pub at: Place,
    /// The far end of a link.
    pub to: Option<Place>,
    pub value: Option<Symbol>,
}

impl Spot {
    pub fn places(&self) -> impl Iterator<Item = Place> + use<> {
        std::iter::once(self.at).chain(self.to)
    }

    /// The same link from its other end; anything else as it is.
    pub fn reversed(self) -> Self {
        self.to.map_or(self, |to| Self { at: to, to: Some(self.at), ..self })
    }

    /// The same for a link in either direction, since both look alike.
    pub fn undirected(self) -> Self {
        self.min(self.reversed())
    }

    fn get(&self, slot: Slot) -> Option<Symbol> {
        match slot {
            Slot::Row => Some(self.at.row),
            Slot::Col => Some(self.at.col),
            Slot::Row2 => self.to.map(|to| to.row),
            Slot::Col2 => self.to.map(|to| to.col),
            Slot::Value => self.value,
            Slot::Step => self.step,
        }
    }
}

/// A reserved variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Row,
    Col,
    Row2,
    Col2,
    Value,
    Step,
}

impl Slot {
    pub const ALL: [Self; 6] = [Self::Row, Self::Col, Self::Row2, Self::Col2, Self::Value, Self::Step];

    pub fn name(self) -> &'static str {
        ["Row", "Col", "Row2", "Col2", "Value", "Step"][self as usize]
    }

    pub fn of(variable: Name) -> Option<Self> {
        Self::ALL.into_iter().find(|slot| slot.name() == variable.as_str())
    }

    pub fn term(self) -> Term {
        Term::variable(self.name())
    }
}

/// An atom whose only variables are [`Slot`]s, with `Row` and `Col` among them, and no arithmetic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub(super) Atom);

impl Pattern {
    pub fn signature(&self) -> Signature {
        self.0.signature()
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.0.term().any(&|term| matches!(term, Term::Variable(name) if name.as_str() == slot.name()))
    }

    pub fn read(&self, atom: Symbol) -> Option<Spot> {
        let mut bindings = Vec::new();
        self.0.term().matches(atom, &mut bindings).then_some(())?;
        let get = |slot: Slot| bindings.iter().find(|(name, _)| name.as_str() == slot.name()).map(|&(_, value)| value);
        let place = |row, col| Some(Place { row: get(row)?, col: get(col)? });
        let (at, to) = (place(Slot::Row, Slot::Col)?, place(Slot::Row2, Slot::Col2));
        Some(Spot { at, to, value: get(Slot::Value), step: get(Slot::Step) })
    }

    /// The atom for `spot`. Each `_` is copied from `like`, another atom that this pattern reads.
    pub fn write(&self, spot: &Spot, like: Option<Symbol>) -> Option<Symbol> {
        fill(self.0.term(), spot, like).filter(|&atom| self.read(atom).is_some())
    }
}

fn fill(term: &Term, spot: &Spot, like: Option<Symbol>) -> Option<Symbol> {
    match term {
        Term::Anonymous => like,
        Term::Variable(name) => spot.get(Slot::of(*name)?),
        Term::Function(name, args) => {
            let inner = |(index, arg)| fill(arg, spot, like.and_then(|like| like.args().get(index).copied()));
            Some(Symbol::function(*name, &args.iter().enumerate().map(inner).collect::<Option<Vec<_>>>()?))
        }
        Term::Unary(UnaryOp::Minus, operand) => {
            UnaryOp::Minus.apply(fill(operand, spot, like.and_then(|like| UnaryOp::Minus.apply(like)))?)
        }
        _ => term.evaluate(),
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
