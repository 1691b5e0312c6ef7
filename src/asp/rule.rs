//! Rules and their parts, in all of clingo's forms but theory atoms.

use super::{Atom, Name, Relation, Symbol, Term};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rule {
    pub head: Head,
    pub body: Vec<BodyLiteral>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Head {
    /// A hard constraint.
    None,
    Atom(Atom),
    /// Also a lone head literal that is not a plain atom, such as `not a` or `a : b`.
    Disjunction(Vec<Conditional>),
    /// With [`AggregateFunction::Set`], a choice.
    Aggregate(Box<Aggregate>),
    /// A weak constraint.
    Weak(Box<Cost>),
}

/// The `[weight@level, terms]` of a weak constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cost {
    pub weight: Term,
    pub level: Term,
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sign {
    Positive,
    Not,
    NotNot,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Literal {
    Atom(Sign, Atom),
    /// `not` is folded into the relation.
    Comparison(Term, Relation, Term),
    /// Two or more comparisons in a row, `1 < X < 5`.
    Chain(Sign, Term, Box<[(Relation, Term)]>),
    Constant(bool),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BodyLiteral {
    Plain(Literal),
    /// Its condition is never empty.
    Conditional(Box<Conditional>),
    Aggregate(Sign, Box<Aggregate>),
}

/// `literal : condition`
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Conditional {
    pub literal: Literal,
    pub condition: Vec<Literal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum AggregateFunction {
    /// Plain braces, which count literals.
    Set,
    Count,
    Sum,
    SumPositive,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Aggregate {
    /// Reads `term relation aggregate`.
    pub left: Option<Guard>,
    pub function: AggregateFunction,
    pub elements: Vec<Element>,
    /// Reads `aggregate relation term`.
    pub right: Option<Guard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Guard {
    pub relation: Relation,
    pub term: Term,
}

/// `terms : literal : condition`. Plain braces have no terms; `#sum` and its kin have a literal
/// only in a head.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Element {
    pub terms: Vec<Term>,
    pub literal: Option<Literal>,
    pub condition: Vec<Literal>,
}

/// A function that may replace a term; see [`Term::rewrite`].
pub trait Replace: FnMut(&Term) -> Option<Term> {}
impl<F: FnMut(&Term) -> Option<Term>> Replace for F {}

fn rewrite_literals(literals: &[Literal], replace: &mut impl Replace) -> Vec<Literal> {
    literals.iter().map(|literal| literal.rewrite(replace)).collect()
}

fn rewrite_terms(terms: &[Term], replace: &mut impl Replace) -> Vec<Term> {
    terms.iter().map(|term| term.rewrite(replace)).collect()
}

impl From<Conditional> for BodyLiteral {
    fn from(one: Conditional) -> Self {
        if one.condition.is_empty() { Self::Plain(one.literal) } else { Self::Conditional(Box::new(one)) }
    }
}

impl Literal {
    pub fn positive(atom: Atom) -> Self {
        Self::Atom(Sign::Positive, atom)
    }

    pub fn atom(&self) -> Option<&Atom> {
        match self {
            Self::Atom(_, atom) => Some(atom),
            _ => None,
        }
    }

    /// Its outermost terms; an atom is one.
    pub fn each_term<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        match self {
            Self::Atom(_, atom) => visit(atom.term()),
            Self::Comparison(left, _, right) => [left, right].into_iter().for_each(visit),
            Self::Chain(_, first, rest) => {
                visit(first);
                rest.iter().for_each(|(_, term)| visit(term));
            }
            Self::Constant(_) => {}
        }
    }

    pub fn rewrite(&self, replace: &mut impl Replace) -> Self {
        match self {
            Self::Atom(sign, atom) => Self::Atom(*sign, atom.rewrite(replace)),
            Self::Comparison(left, relation, right) => {
                Self::Comparison(left.rewrite(replace), *relation, right.rewrite(replace))
            }
            Self::Chain(sign, first, rest) => Self::Chain(
                *sign,
                first.rewrite(replace),
                rest.iter().map(|(relation, term)| (*relation, term.rewrite(replace))).collect(),
            ),
            Self::Constant(value) => Self::Constant(*value),
        }
    }
}

impl Conditional {
    pub fn literals(&self) -> impl Iterator<Item = &Literal> {
        std::iter::once(&self.literal).chain(&self.condition)
    }

    pub fn rewrite(&self, replace: &mut impl Replace) -> Self {
        Self { literal: self.literal.rewrite(replace), condition: rewrite_literals(&self.condition, replace) }
    }
}

impl Element {
    pub fn literals(&self) -> impl Iterator<Item = &Literal> {
        self.literal.iter().chain(&self.condition)
    }
}

impl Aggregate {
    /// `lower { elements } upper`
    pub fn choice(lower: i32, elements: impl IntoIterator<Item = Conditional>, upper: i32) -> Self {
        let bound = |number| Some(Guard { relation: Relation::AtMost, term: Term::number(number) });
        let element =
            |Conditional { literal, condition }| Element { terms: Vec::new(), literal: Some(literal), condition };
        Self {
            left: bound(lower),
            function: AggregateFunction::Set,
            elements: elements.into_iter().map(element).collect(),
            right: bound(upper),
        }
    }

    /// Both guards, each read as `aggregate relation term`.
    pub fn guards(&self) -> impl Iterator<Item = (Relation, &Term)> {
        let left = self.left.iter().map(|guard| (guard.relation.flipped(), &guard.term));
        left.chain(self.right.iter().map(|guard| (guard.relation, &guard.term)))
    }

    fn each_term<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        self.guards().for_each(|(_, term)| visit(term));
        for element in &self.elements {
            element.terms.iter().for_each(&mut *visit);
            element.literals().for_each(|literal| literal.each_term(visit));
        }
    }

    pub fn rewrite(&self, replace: &mut impl Replace) -> Self {
        let mut guard = |guard: &Guard| Guard { relation: guard.relation, term: guard.term.rewrite(replace) };
        let (left, right) = (self.left.as_ref().map(&mut guard), self.right.as_ref().map(&mut guard));
        let element = |element: &Element| Element {
            terms: rewrite_terms(&element.terms, replace),
            literal: element.literal.as_ref().map(|literal| literal.rewrite(replace)),
            condition: rewrite_literals(&element.condition, replace),
        };
        Self { left, function: self.function, elements: self.elements.iter().map(element).collect(), right }
    }
}

impl BodyLiteral {
    /// Every literal in it, conditions included.
    pub fn each_literal<'a>(&'a self, visit: &mut impl FnMut(&'a Literal)) {
        match self {
            Self::Plain(literal) => visit(literal),
            Self::Conditional(conditional) => conditional.literals().for_each(visit),
            Self::Aggregate(_, aggregate) => aggregate.elements.iter().flat_map(Element::literals).for_each(visit),
        }
    }

    /// Its outermost terms; an atom is one.
    pub fn each_term<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        match self {
            Self::Aggregate(_, aggregate) => aggregate.each_term(visit),
            _ => self.each_literal(&mut |literal| literal.each_term(visit)),
        }
    }

    pub fn rewrite(&self, replace: &mut impl Replace) -> Self {
        match self {
            Self::Plain(literal) => Self::Plain(literal.rewrite(replace)),
            Self::Conditional(conditional) => Self::Conditional(Box::new(conditional.rewrite(replace))),
            Self::Aggregate(sign, aggregate) => Self::Aggregate(*sign, Box::new(aggregate.rewrite(replace))),
        }
    }
}

impl Head {
    /// Each literal of a disjunction or aggregate with its condition.
    fn elements(&self) -> impl Iterator<Item = (&Literal, &[Literal])> {
        let (disjuncts, elements): (&[Conditional], &[Element]) = match self {
            Self::Disjunction(disjuncts) => (disjuncts, &[]),
            Self::Aggregate(aggregate) => (&[], &aggregate.elements),
            _ => (&[], &[]),
        };
        let elements = elements.iter().filter_map(|e| Some((e.literal.as_ref()?, &e.condition[..])));
        disjuncts.iter().map(|d| (&d.literal, &d.condition[..])).chain(elements)
    }

    /// The atoms that this head can derive.
    pub fn derived(&self) -> impl Iterator<Item = &Atom> {
        let lone = if let Self::Atom(atom) = self { Some(atom) } else { None };
        lone.into_iter().chain(self.elements().filter_map(|(literal, _)| match literal {
            Literal::Atom(Sign::Positive, atom) => Some(atom),
            _ => None,
        }))
    }

    /// The atoms that this head only reads: conditions and negated literals.
    pub fn read(&self) -> impl Iterator<Item = &Atom> {
        self.elements().flat_map(|(literal, condition)| {
            let negated = Some(literal).filter(|l| !matches!(l, Literal::Atom(Sign::Positive, _)));
            negated.into_iter().chain(condition).filter_map(Literal::atom)
        })
    }

    /// Its outermost terms; an atom is one.
    pub fn each_term<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        match self {
            Self::None => {}
            Self::Atom(atom) => visit(atom.term()),
            Self::Disjunction(disjuncts) => {
                disjuncts.iter().flat_map(Conditional::literals).for_each(|literal| literal.each_term(visit));
            }
            Self::Aggregate(aggregate) => aggregate.each_term(visit),
            Self::Weak(cost) => [&cost.weight, &cost.level].into_iter().chain(&cost.terms).for_each(visit),
        }
    }

    pub fn rewrite(&self, replace: &mut impl Replace) -> Self {
        match self {
            Self::None => Self::None,
            Self::Atom(atom) => Self::Atom(atom.rewrite(replace)),
            Self::Disjunction(disjuncts) => Self::Disjunction(disjuncts.iter().map(|d| d.rewrite(replace)).collect()),
            Self::Aggregate(aggregate) => Self::Aggregate(Box::new(aggregate.rewrite(replace))),
            Self::Weak(cost) => Self::Weak(Box::new(Cost {
                weight: cost.weight.rewrite(replace),
                level: cost.level.rewrite(replace),
                terms: rewrite_terms(&cost.terms, replace),
            })),
        }
    }
}

impl Rule {
    /// # Panics
    /// If `atom` is a number, string or tuple.
    pub fn fact(atom: Symbol) -> Self {
        let atom = Atom::new(Term::Value(atom)).expect("a fact is an atom");
        Self { head: Head::Atom(atom), body: Vec::new() }
    }

    /// The atom of a fact that needs no grounding.
    pub fn as_fact(&self) -> Option<Symbol> {
        match &self.head {
            Head::Atom(atom) if self.body.is_empty() => atom.term().as_value(),
            _ => None,
        }
    }

    pub fn is_weak(&self) -> bool {
        matches!(self.head, Head::Weak(_))
    }

    /// The atoms whose truth the rule reads: those of its body and of its head's conditions.
    pub fn each_read<'a>(&'a self, visit: &mut impl FnMut(&'a Atom)) {
        self.head.read().for_each(&mut *visit);
        for part in &self.body {
            part.each_literal(&mut |literal| literal.atom().into_iter().for_each(&mut *visit));
        }
    }

    /// Its outermost terms; an atom is one.
    pub fn each_term<'a>(&'a self, visit: &mut impl FnMut(&'a Term)) {
        self.head.each_term(visit);
        self.body.iter().for_each(|part| part.each_term(visit));
    }

    /// Its variables, each once, the head's first.
    pub fn variables(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.each_term(&mut |term| {
            term.walk(&mut |inner| match inner {
                Term::Variable(name) if !names.contains(name) => names.push(*name),
                _ => {}
            });
        });
        names
    }

    /// [`Term::rewrite`] on every term. Predicates stay.
    pub fn rewrite(&self, replace: &mut impl Replace) -> Self {
        Self { head: self.head.rewrite(replace), body: self.body.iter().map(|part| part.rewrite(replace)).collect() }
    }
}
