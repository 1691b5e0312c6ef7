//! Ground terms, interned: a [`Symbol`] is four bytes, and equal symbols are equal numbers.

use super::intern::Interner;
use rustc_hash::FxBuildHasher;
use std::cmp::Ordering;
use std::hash::BuildHasher;

static NAMES: Interner<Box<str>> = Interner::new();
static NODES: Interner<Node> = Interner::new();

/// The name of a predicate, function or variable, or the content of a string. Orders as its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name(u32);

impl Name {
    pub fn new(text: &str) -> Self {
        Self(NAMES.intern(FxBuildHasher.hash_one(text), |known| **known == *text, || text.into()))
    }

    /// The empty name, which tuples have.
    pub fn tuple() -> Self {
        Self::new("")
    }

    pub fn as_str(self) -> &'static str {
        NAMES.get(self.0)
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A predicate, such as `queen/2`. The field order is clingo's order of functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Signature {
    /// Classical negation: `-p` is a predicate of its own.
    pub negated: bool,
    pub arity: u32,
    pub name: Name,
}

/// A ground term or atom. Orders as in clingo.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(u32);

/// What a [`Symbol`] stands for. A constant is a function without arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value<'a> {
    Infimum,
    Number(i32),
    String(Name),
    Function { negated: bool, name: Name, args: &'a [Symbol] },
    Supremum,
}

struct Node {
    value: Value<'static>,
    depth: u32,
}

impl Symbol {
    #[inline]
    pub fn number(number: i32) -> Self {
        // An odd symbol holds its number; the few that need all 32 bits go to the table.
        match number.checked_mul(2) {
            Some(doubled) => Self(doubled as u32 | 1),
            None => Self::intern(Value::Number(number)),
        }
    }

    pub fn constant(name: &str) -> Self {
        Self::function(Name::new(name), &[])
    }

    pub fn function(name: Name, args: &[Symbol]) -> Self {
        Self::intern(Value::Function { negated: false, name, args })
    }

    pub fn atom(signature: Signature, args: &[Symbol]) -> Self {
        let Signature { negated, name, .. } = signature;
        Self::intern(Value::Function { negated, name, args })
    }

    pub fn new(value: Value<'_>) -> Self {
        match value {
            Value::Number(number) => Self::number(number),
            other => Self::intern(other),
        }
    }

    fn intern(value: Value<'_>) -> Self {
        let leaf = |value| Node { value, depth: 0 };
        let make = || match value {
            Value::Infimum => leaf(Value::Infimum),
            Value::Supremum => leaf(Value::Supremum),
            Value::Number(number) => leaf(Value::Number(number)),
            Value::String(text) => leaf(Value::String(text)),
            Value::Function { negated, name, args } => Node {
                value: Value::Function { negated, name, args: Box::leak(args.into()) },
                depth: args.iter().map(|arg| arg.depth() + 1).max().unwrap_or(0),
            },
        };
        Self(NODES.intern(FxBuildHasher.hash_one(value), |known| known.value == value, make) << 1)
    }

    #[inline]
    fn node(self) -> Option<&'static Node> {
        (self.0 & 1 == 0).then(|| NODES.get(self.0 >> 1))
    }

    #[inline]
    pub fn value(self) -> Value<'static> {
        self.node().map_or(Value::Number(self.0 as i32 >> 1), |node| node.value)
    }

    /// How deeply its arguments nest.
    #[inline]
    pub fn depth(self) -> u32 {
        self.node().map_or(0, |node| node.depth)
    }

    #[inline]
    pub fn as_number(self) -> Option<i32> {
        match self.value() {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The name of a plain constant such as `red`.
    pub fn as_constant(self) -> Option<Name> {
        match self.value() {
            Value::Function { negated: false, name, args: [] } => Some(name),
            _ => None,
        }
    }

    /// The predicate and arguments of a function, constant or tuple.
    #[inline]
    pub fn as_function(self) -> Option<(Signature, &'static [Symbol])> {
        match self.value() {
            Value::Function { negated, name, args } => {
                Some((Signature { negated, arity: args.len() as u32, name }, args))
            }
            _ => None,
        }
    }

    /// A function's arguments; empty for anything else.
    #[inline]
    pub fn args(self) -> &'static [Symbol] {
        self.as_function().map_or(&[], |(_, args)| args)
    }

    fn rank(self) -> u8 {
        match self.value() {
            Value::Infimum => 0,
            Value::Number(_) => 1,
            Value::Function { args: [], .. } => 2,
            Value::String(_) => 3,
            Value::Function { .. } => 4,
            Value::Supremum => 5,
        }
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        match (self.value(), other.value()) {
            (Value::Number(a), Value::Number(b)) => a.cmp(&b),
            (Value::String(a), Value::String(b)) => a.cmp(&b),
            _ => (self.rank(), self.as_function()).cmp(&(other.rank(), other.as_function())),
        }
    }
}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
