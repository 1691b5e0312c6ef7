//! Whether two rules are the same but for the names of their variables and the order of their literals.

use super::length::bounds;
use super::{Candidate, LiteralId, RuleId, Space};
use crate::asp::*;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Label {
    Value(Symbol),
    Function(Name),
    Unary(UnaryOp),
    Binary(BinaryOp),
    Relation(Relation),
    Sign(Sign),
    Aggregate(AggregateFunction),
    Bounds(u32, u32),
    Other(&'static str),
}

/// Syntax, reduced to what a comparison needs.
#[derive(Debug)]
enum Tree {
    Variable(Name),
    Ordered(Label, Vec<Tree>),
    Unordered(Label, Vec<Tree>),
}

impl Tree {
    fn size(&self) -> usize {
        match self {
            Self::Variable(_) => 1,
            Self::Ordered(_, children) | Self::Unordered(_, children) => {
                1 + children.iter().map(Self::size).sum::<usize>()
            }
        }
    }
}

/// Matching takes stack for each node. A larger rule is only the same as its exact copy.
const MAX_NODES: usize = 600;

/// Which differences in writing are overlooked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    /// Names and order.
    Written,
    /// Also the direction of a comparison, and bounds of a choice that go without saying.
    Meant,
}

impl Likeness {
    pub fn same(self, a: &Rule, b: &Rule) -> bool {
        let trees = |rule: &Rule| -> Vec<Tree> {
            std::iter::once(self.head(&rule.head)).chain(rule.body.iter().map(|part| self.part(part))).collect()
        };
        same(&trees(a).iter().collect::<Trees<'_>>(), &trees(b).iter().collect::<Trees<'_>>()).unwrap_or_else(|| a == b)
    }

    fn literal(self, literal: &Literal) -> Tree {
        match literal {
            Literal::Atom(sign, atom) => Tree::Ordered(Label::Sign(*sign), vec![term(atom.term())]),
            Literal::Comparison(left, relation, right) => match (self, relation) {
                (Self::Meant, Relation::Equal | Relation::Unequal) => {
                    Tree::Unordered(Label::Relation(*relation), vec![term(left), term(right)])
                }
                (Self::Meant, Relation::Greater | Relation::AtLeast) => {
                    Tree::Ordered(Label::Relation(relation.flipped()), vec![term(right), term(left)])
                }
                _ => Tree::Ordered(Label::Relation(*relation), vec![term(left), term(right)]),
            },
            Literal::Chain(sign, first, rest) => {
                let links = rest.iter().map(|(relation, next)| guard(*relation, next));
                Tree::Ordered(Label::Sign(*sign), std::iter::once(term(first)).chain(links).collect())
            }
            Literal::Constant(value) => Tree::Ordered(Label::Other(if *value { "#true" } else { "#false" }), vec![]),
        }
    }

    fn element(self, terms: &[Term], literal: Option<&Literal>, condition: &[Literal]) -> Tree {
        let condition = Tree::Unordered(Label::Other(":"), condition.iter().map(|c| self.literal(c)).collect());
        let parts = terms.iter().map(term).chain(literal.map(|literal| self.literal(literal)));
        Tree::Ordered(Label::Other("element"), parts.chain([condition]).collect())
    }

    fn conditional(self, conditional: &Conditional) -> Tree {
        self.element(&[], Some(&conditional.literal), &conditional.condition)
    }

    fn aggregate(self, aggregate: &Aggregate) -> Tree {
        let elements = aggregate.elements.iter().map(|e| self.element(&e.terms, e.literal.as_ref(), &e.condition));
        let elements = Tree::Unordered(Label::Aggregate(aggregate.function), elements.collect());
        let counts = |(relation, bound): (Relation, &Term)| {
            relation != Relation::Unequal && bound.as_value().and_then(Symbol::as_number).is_some_and(|n| n > 0)
                || (relation, bound) == (Relation::AtLeast, &Term::number(0))
        };
        if self == Self::Meant && aggregate.function == AggregateFunction::Set && aggregate.guards().all(counts) {
            let (lower, upper) = bounds(aggregate);
            let capped = aggregate.guards().any(|(relation, _)| !relation.holds(std::cmp::Ordering::Greater));
            let upper = match aggregate.elements.iter().all(|element| element.condition.is_empty()) {
                true => upper.min(aggregate.elements.len() as u32),
                false if capped => upper,
                false => u32::MAX,
            };
            return Tree::Ordered(Label::Bounds(lower, upper), vec![elements]);
        }
        let guards = aggregate.guards().map(|(relation, bound)| guard(relation, bound));
        Tree::Unordered(Label::Other("{}"), guards.chain([elements]).collect())
    }

    fn part(self, part: &BodyLiteral) -> Tree {
        match part {
            BodyLiteral::Plain(literal) => self.literal(literal),
            BodyLiteral::Conditional(conditional) => self.conditional(conditional),
            BodyLiteral::Aggregate(sign, aggregate) => {
                Tree::Ordered(Label::Sign(*sign), vec![self.aggregate(aggregate)])
            }
        }
    }

    fn head(self, head: &Head) -> Tree {
        match head {
            Head::None => Tree::Ordered(Label::Other("#false"), Vec::new()),
            Head::Atom(atom) => Tree::Ordered(Label::Other("atom"), vec![term(atom.term())]),
            Head::Disjunction(all) => {
                Tree::Unordered(Label::Other(";"), all.iter().map(|disjunct| self.conditional(disjunct)).collect())
            }
            Head::Aggregate(aggregate) => self.aggregate(aggregate),
            Head::Weak(cost) => {
                let terms = [&cost.weight, &cost.level].into_iter().chain(&cost.terms);
                Tree::Ordered(Label::Other(":~"), terms.map(term).collect())
            }
        }
    }
}

fn guard(relation: Relation, bound: &Term) -> Tree {
    Tree::Ordered(Label::Relation(relation), vec![term(bound)])
}

fn term(whole: &Term) -> Tree {
    let label = match whole {
        Term::Variable(name) => return Tree::Variable(*name),
        Term::Value(value) => Label::Value(*value),
        Term::Anonymous => Label::Other("_"),
        Term::Function(name, _) => Label::Function(*name),
        Term::Unary(op, _) => Label::Unary(*op),
        Term::Binary(op, _) => Label::Binary(*op),
        Term::Interval(_) => Label::Other(".."),
        Term::Pool(_) => Label::Other("pool"),
    };
    Tree::Ordered(label, whole.children().iter().map(term).collect())
}

/// Whether two rules, each a head and then its body, are alike. `None` if they are too large to tell.
fn same(a: &[&Tree], b: &[&Tree]) -> Option<bool> {
    let bodies = &mut |renaming: &mut Renaming| unify_all(&a[1..], &b[1..], usize::MAX, renaming, &mut |_| true);
    let is_small = a.iter().map(|tree| tree.size()).sum::<usize>() <= MAX_NODES;
    is_small.then(|| a.len() == b.len() && unify(a[0], b[0], &mut Renaming::new(), bodies))
}

type Trees<'a> = SmallVec<[&'a Tree; 8]>;
type Renaming = SmallVec<[(Name, Name); 8]>;
type Then<'a> = &'a mut dyn FnMut(&mut Renaming) -> bool;

/// Whether some extension of `renaming` turns `a` into `b` and satisfies `then`.
fn unify(a: &Tree, b: &Tree, renaming: &mut Renaming, then: Then<'_>) -> bool {
    match (a, b) {
        (Tree::Variable(a), Tree::Variable(b)) => match renaming.iter().find(|(from, to)| from == a || to == b) {
            Some(&known) => known == (*a, *b) && then(renaming),
            None => {
                renaming.push((*a, *b));
                let found = then(renaming);
                renaming.pop();
                found
            }
        },
        (Tree::Ordered(label, a), Tree::Ordered(other, b)) | (Tree::Unordered(label, a), Tree::Unordered(other, b))
            if label != other || a.len() != b.len() =>
        {
            false
        }
        (Tree::Ordered(_, a), Tree::Ordered(_, b)) => unify_all(a, &b.iter().collect::<Trees<'_>>(), 1, renaming, then),
        (Tree::Unordered(_, a), Tree::Unordered(_, b)) => {
            unify_all(a, &b.iter().collect::<Trees<'_>>(), usize::MAX, renaming, then)
        }
        _ => false,
    }
}

/// Pairs each of `a` with one of the first `choices` trees that are left of `b`.
fn unify_all(a: &[impl Borrow<Tree>], b: &[&Tree], choices: usize, renaming: &mut Renaming, then: Then<'_>) -> bool {
    let Some((first, rest)) = a.split_first() else { return then(renaming) };
    (0..b.len().min(choices)).any(|at| {
        unify(first.borrow(), b[at], renaming, &mut |renaming| {
            if at == 0 {
                return unify_all(rest, &b[1..], choices, renaming, then);
            }
            let others: Trees<'_> = b[..at].iter().chain(&b[at + 1..]).copied().collect();
            unify_all(rest, &others, choices, renaming, then)
        })
    })
}

fn mix(value: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ hash >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// A head or a body literal as hashes that no renaming changes.
#[derive(Default)]
struct Outline {
    shape: u64,
    /// Kept once a rule with it has had to be compared.
    tree: OnceLock<Box<Tree>>,
    /// Each use of a variable, with a hash of its place.
    uses: SmallVec<[(Name, u64); 4]>,
}

impl Outline {
    fn of(tree: &Tree) -> Self {
        let mut outline = Self::default();
        outline.add(tree, 0);
        outline
    }

    fn add(&mut self, tree: &Tree, place: u64) {
        match tree {
            Tree::Variable(name) => self.uses.push((*name, place)),
            Tree::Ordered(label, children) | Tree::Unordered(label, children) => {
                let here = mix((place, label));
                self.shape = self.shape.wrapping_add(here);
                let step = usize::from(matches!(tree, Tree::Ordered(..)));
                children.iter().enumerate().for_each(|(at, child)| self.add(child, mix((here, at * step))));
            }
        }
    }
}

/// Hashes of the rules of one space. Like rules have equal hashes, and others hardly ever.
pub(super) struct Fingerprints {
    heads: Vec<Outline>,
    literals: Vec<Outline>,
    likeness: Likeness,
}

impl Fingerprints {
    pub fn new(space: &Space, likeness: Likeness) -> Self {
        Self {
            heads: space.heads().map(|head| Outline::of(&likeness.head(head))).collect(),
            literals: space.literals().map(|part| Outline::of(&likeness.part(part))).collect(),
            likeness,
        }
    }

    /// [`Likeness::same`], for two rules of the space.
    pub fn same(&self, space: &Space, a: RuleId, b: RuleId) -> bool {
        let trees = |id| -> Trees<'_> {
            let Candidate { head, body, .. } = *space.candidate(id);
            let part = |&id: &LiteralId| {
                self.literals[id.index()].tree.get_or_init(|| self.likeness.part(space.literal(id)).into())
            };
            let head = self.heads[head.index()].tree.get_or_init(|| self.likeness.head(space.head(head)).into());
            std::iter::once(head).chain(space.body(body).iter().map(part)).map(|tree| &**tree).collect()
        };
        same(&trees(a), &trees(b)).unwrap_or_else(|| space.rule(a) == space.rule(b))
    }

    fn outlines(&self, space: &Space, rule: &Candidate) -> impl Iterator<Item = &Outline> + Clone {
        let body = space.body(rule.body).iter().map(|id| &self.literals[id.index()]);
        std::iter::once(&self.heads[rule.head.index()]).chain(body)
    }

    /// A quick hash, blind to which variables are the same.
    pub fn coarse(&self, space: &Space, rule: &Candidate) -> u64 {
        self.outlines(space, rule).fold(0, |sum, outline| sum.wrapping_add(outline.shape))
    }

    /// Colours each variable by the places where it is used, and each literal by its variables, twice over.
    pub fn fine(&self, space: &Space, rule: &Candidate) -> u64 {
        let outlines = self.outlines(space, rule);
        let mut hashes: SmallVec<[u64; 8]> = outlines.clone().map(|outline| outline.shape).collect();
        for _ in 0..2 {
            let mut colours = SmallVec::<[(Name, u64); 8]>::new();
            for (outline, hash) in outlines.clone().zip(&hashes) {
                for &(name, place) in &outline.uses {
                    match colours.iter_mut().find(|(known, _)| *known == name) {
                        Some((_, colour)) => *colour = colour.wrapping_add(mix((hash, place))),
                        None => colours.push((name, mix((hash, place)))),
                    }
                }
            }
            let colour = |name| colours.iter().find(|(known, _)| *known == name).map(|&(_, colour)| colour);
            for (outline, hash) in outlines.clone().zip(&mut hashes) {
                let uses = outline.uses.iter().map(|&(name, place)| mix((place, colour(name))));
                *hash = mix(uses.fold(outline.shape, u64::wrapping_add));
            }
        }
        hashes.into_iter().fold(0, u64::wrapping_add)
    }
}
