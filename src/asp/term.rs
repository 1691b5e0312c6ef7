//! Terms and atoms, which may hold variables.

use super::{BinaryOp, Name, Signature, Symbol, UnaryOp};
use smallvec::SmallVec;
use std::borrow::Cow;

/// A term in normal form: a function of values, and the minus of a value, is itself a
/// [`Term::Value`]. Build them with [`Term::function`] and [`Term::unary`] to keep it so.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Term {
    Value(Symbol),
    Variable(Name),
    /// `_`
    Anonymous,
    /// A tuple has the empty name. In a metarule the name may be a variable's.
    Function(Name, Box<[Term]>),
    Unary(UnaryOp, Box<Term>),
    Binary(BinaryOp, Box<[Term; 2]>),
    Interval(Box<[Term; 2]>),
    /// `p(1;2)` is the pool of `p(1)` and `p(2)`.
    Pool(Box<[Term]>),
}

impl Term {
    pub fn number(number: i32) -> Self {
        Self::Value(Symbol::number(number))
    }

    pub fn variable(name: &str) -> Self {
        Self::Variable(Name::new(name))
    }

    pub fn function(name: Name, args: impl AsRef<[Term]> + IntoIterator<Item = Term>) -> Self {
        let values: Option<SmallVec<[Symbol; 8]>> = args.as_ref().iter().map(Term::as_value).collect();
        match values {
            Some(values) => Self::Value(Symbol::function(name, &values)),
            None => Self::Function(name, args.into_iter().collect()),
        }
    }

    pub fn unary(op: UnaryOp, operand: Term) -> Self {
        let folded = operand.as_value().filter(|_| op == UnaryOp::Minus).and_then(|value| op.apply(value));
        folded.map_or_else(|| Self::Unary(op, Box::new(operand)), Self::Value)
    }

    pub fn binary(op: BinaryOp, left: Term, right: Term) -> Self {
        Self::Binary(op, Box::new([left, right]))
    }

    pub fn as_value(&self) -> Option<Symbol> {
        match self {
            Self::Value(value) => Some(*value),
            _ => None,
        }
    }

    /// The name and arguments of a function, constant or tuple without a minus, ground or not.
    pub fn as_function(&self) -> Option<(Name, Cow<'_, [Term]>)> {
        match self {
            Self::Function(name, args) => Some((*name, Cow::Borrowed(args))),
            Self::Value(value) => {
                let (signature, args) = value.as_function().filter(|(s, _)| !s.negated)?;
                Some((signature.name, args.iter().copied().map(Term::Value).collect()))
            }
            _ => None,
        }
    }

    /// The terms directly inside this one. A value has none.
    pub fn children(&self) -> &[Term] {
        match self {
            Self::Value(_) | Self::Variable(_) | Self::Anonymous => &[],
            Self::Function(_, terms) | Self::Pool(terms) => terms,
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, pair) | Self::Interval(pair) => &pair[..],
        }
    }

    /// This term with other children, as many as it has.
    pub fn with_children(&self, children: impl IntoIterator<Item = Term>) -> Term {
        let mut children = children.into_iter();
        let mut next = || children.next().expect("as many children as before");
        match self {
            Self::Value(_) | Self::Variable(_) | Self::Anonymous => self.clone(),
            Self::Unary(op, _) => Self::unary(*op, next()),
            Self::Binary(op, _) => Self::binary(*op, next(), next()),
            Self::Interval(_) => Self::Interval(Box::new([next(), next()])),
            Self::Function(name, _) => Self::function(*name, children.collect::<Vec<_>>()),
            Self::Pool(_) => Self::Pool(children.collect()),
        }
    }

    /// Calls `visit` on this term and on every term inside it, outermost first. Values are leaves.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        visit(self);
        self.children().iter().for_each(|child| child.walk(visit));
    }

    /// Whether this term or one inside it passes `test`. Values are leaves.
    pub fn any(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Replaces each outermost term for which `replace` gives another, also inside values.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Term) -> Option<Term>) -> Term {
        replace(self).unwrap_or_else(|| self.rewrite_inside(replace))
    }

    fn rewrite_inside(&self, replace: &mut impl FnMut(&Term) -> Option<Term>) -> Term {
        let Some((signature, args)) = self.as_value().and_then(Symbol::as_function) else {
            return self.with_children(self.children().iter().map(|child| child.rewrite(replace)));
        };
        if signature.negated {
            let positive = Term::Value(Symbol::function(signature.name, args));
            return Term::unary(UnaryOp::Minus, positive.rewrite(replace));
        }
        let args: SmallVec<[Term; 4]> = args.iter().map(|&arg| Term::Value(arg).rewrite(replace)).collect();
        Term::function(signature.name, args)
    }

    /// The value of a ground term, unless it has a pool, an interval or an undefined operation.
    pub fn evaluate(&self) -> Option<Symbol> {
        match self {
            Self::Value(value) => Some(*value),
            Self::Function(name, args) => {
                let args: Option<Vec<_>> = args.iter().map(Term::evaluate).collect();
                Some(Symbol::function(*name, &args?))
            }
            Self::Unary(op, operand) => op.apply(operand.evaluate()?),
            Self::Binary(op, pair) => op.apply(pair[0].evaluate()?, pair[1].evaluate()?),
            Self::Variable(_) | Self::Anonymous | Self::Interval(_) | Self::Pool(_) => None,
        }
    }

    /// Whether `symbol` is this term with something in place of each `_` and variable.
    /// Variables are looked up in `bindings`, and added to it.
    pub fn matches(&self, symbol: Symbol, bindings: &mut Vec<(Name, Symbol)>) -> bool {
        match self {
            Self::Anonymous => true,
            Self::Variable(name) => match bindings.iter().find(|(bound, _)| bound == name) {
                Some(&(_, value)) => value == symbol,
                None => {
                    bindings.push((*name, symbol));
                    true
                }
            },
            Self::Function(name, args) => symbol.as_function().is_some_and(|(found, values)| {
                (found.negated, found.name, values.len()) == (false, *name, args.len())
                    && args.iter().zip(values).all(|(arg, &value)| arg.matches(value, bindings))
            }),
            Self::Unary(UnaryOp::Minus, operand) => {
                UnaryOp::Minus.apply(symbol).is_some_and(|flipped| operand.matches(flipped, bindings))
            }
            _ => self.evaluate() == Some(symbol),
        }
    }
}

/// A term that can be true or false: a named function, perhaps negated classically or pooled.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Atom(Term);

impl Atom {
    /// The term back if it has not the shape of an atom.
    pub fn new(term: Term) -> Result<Self, Term> {
        if signature_of(&term).is_some() { Ok(Self(term)) } else { Err(term) }
    }

    pub fn term(&self) -> &Term {
        &self.0
    }

    /// The predicate; for a pool, that of its first alternative.
    pub fn signature(&self) -> Signature {
        signature_of(&self.0).expect("an atom has a predicate")
    }

    /// The predicate of each alternative: `p(1;2,3)` has two.
    pub fn signatures(&self) -> SmallVec<[Signature; 1]> {
        let (first, mut pool) = (self.signature(), &self.0);
        if let Term::Unary(_, inner) = pool {
            pool = inner;
        }
        let Term::Pool(alternatives) = pool else { return [first].into() };
        let inner = alternatives.iter().flat_map(|term| Self(term.clone()).signatures());
        inner.map(|signature| Signature { negated: first.negated, ..signature }).collect()
    }

    /// The arguments; for a pool, those of its first alternative.
    pub fn args(&self) -> Cow<'_, [Term]> {
        let mut term = &self.0;
        loop {
            match term {
                Term::Value(value) => return value.args().iter().copied().map(Term::Value).collect(),
                Term::Function(_, args) => return Cow::Borrowed(args),
                wrapper => term = &wrapper.children()[0],
            }
        }
    }

    /// [`Term::rewrite`] on the arguments. The predicate stays.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Term) -> Option<Term>) -> Atom {
        fn inside(term: &Term, replace: &mut impl FnMut(&Term) -> Option<Term>) -> Term {
            match term {
                Term::Unary(..) | Term::Pool(_) => {
                    term.with_children(term.children().iter().map(|child| inside(child, replace)))
                }
                Term::Value(value) if signature_of(term).is_some_and(|s| s.negated) => {
                    let positive = Term::unary(UnaryOp::Minus, Term::Value(*value));
                    Term::unary(UnaryOp::Minus, positive.rewrite_inside(replace))
                }
                _ => term.rewrite_inside(replace),
            }
        }
        Self(inside(&self.0, replace))
    }
}

fn signature_of(term: &Term) -> Option<Signature> {
    let signature = match term {
        Term::Value(value) => value.as_function()?.0,
        Term::Function(name, args) => Signature { negated: false, arity: args.len() as u32, name: *name },
        Term::Unary(UnaryOp::Minus, operand) => {
            Signature { negated: true, ..signature_of(operand).filter(|inner| !inner.negated)? }
        }
        Term::Pool(alternatives) => {
            let first = signature_of(alternatives.first()?).filter(|first| !first.negated)?;
            let alike = |other: &Term| signature_of(other).is_some_and(|s| !s.negated && s.name == first.name);
            alternatives.iter().all(alike).then_some(first)?
        }
        _ => return None,
    };
    (!signature.name.as_str().is_empty()).then_some(signature)
}
