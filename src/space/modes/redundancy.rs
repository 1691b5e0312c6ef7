//! Bodies that say no more than a part of themselves.
//!
//! If a substitution maps a body into a proper part of itself, and moves no variable that the rest of
//! the rule has, then the rule with only that part means the same, and the modes give it too. ILASP
//! lets the head's variables move, and so loses rules such as `same(X,Y) :- kind(X,Z), kind(Y,Z).`

use super::pattern::Instance;
use super::schema::Schemas;
use crate::asp::{Literal, Symbol, Term};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// What takes the place of a slot or a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Image {
    Variable(u8),
    Value(Symbol),
}

type Images = SmallVec<[Image; 4]>;

/// A literal that another can be mapped to, and the images of that one's slots.
struct Target {
    from: usize,
    to: usize,
    images: Images,
}

/// Positions in a body.
pub(super) type Part = SmallVec<[usize; 6]>;

#[derive(Default)]
pub(super) struct Redundancy {
    /// For two patterns, the slot or value of the second that stands in each slot of the first.
    specialisations: FxHashMap<(u32, u32), Option<Images>>,
    body: Vec<Instance>,
    /// The set of each literal's variables.
    variables: SmallVec<[u64; 8]>,
    /// Sorted by `from`.
    targets: Vec<Target>,
    /// Parts that are enough, each with the variables that must be free to move.
    parts: Vec<(u64, Part)>,
    /// Sets of variables that leave no such part when they are fixed.
    anchors: Vec<u64>,
}

impl Redundancy {
    /// Turns to another body.
    pub fn study(&mut self, body: &[Instance], schemas: &Schemas) {
        self.targets.clear();
        self.parts.clear();
        self.anchors.clear();
        self.body.clear();
        for (from, general) in body.iter().enumerate().filter(|(_, literal)| !literal.args.is_empty()) {
            for (to, special) in body.iter().enumerate().filter(|&(to, _)| to != from) {
                if let Some(images) = self.images(general, special, schemas) {
                    if schemas.pattern(general.pattern).commutes {
                        self.targets.push(Target { from, to, images: images.iter().rev().copied().collect() });
                    }
                    self.targets.push(Target { from, to, images });
                }
            }
        }
        if !self.targets.is_empty() {
            self.body.extend_from_slice(body);
            self.variables = body.iter().map(Instance::variables).collect();
            if self.enough(0).is_none() {
                self.targets.clear();
            }
        }
    }

    fn images(&mut self, general: &Instance, special: &Instance, schemas: &Schemas) -> Option<Images> {
        if general.negated != special.negated {
            return None;
        }
        if general.pattern == special.pattern {
            return Some(special.args.iter().copied().map(Image::Variable).collect());
        }
        let (from, to) = (schemas.pattern(general.pattern), schemas.pattern(special.pattern));
        // A value need not have the type of the variable that it would replace.
        if from.slots <= to.slots || !from.types.is_empty() || from.predicate != to.predicate {
            return None;
        }
        let known = self.specialisations.entry((general.pattern, special.pattern));
        let slots = known.or_insert_with(|| specialisation(&from.literal, &to.literal)).as_ref()?;
        let fill = |&image| match image {
            Image::Variable(slot) => Image::Variable(special.args[usize::from(slot)]),
            value => value,
        };
        Some(slots.iter().map(fill).collect())
    }

    /// A proper part of the body that means the same, in a rule whose rest has the variables `fixed`.
    pub fn enough(&mut self, fixed: u64) -> Option<&Part> {
        if self.targets.is_empty() || self.anchors.iter().any(|anchor| anchor & !fixed == 0) {
            return None;
        }
        if let Some(known) = self.parts.iter().position(|(moved, _)| moved & fixed == 0) {
            return Some(&self.parts[known].1);
        }
        let part = (0..self.body.len()).collect();
        let mut search = Mapping { of: self, fixed, moved: 0, substitution: SmallVec::new(), part };
        if !self.targets.iter().map(|target| target.from).dedup().any(|dropped| search.moves(dropped, dropped)) {
            self.anchors.push(fixed);
            return None;
        }
        let Mapping { moved, mut part, .. } = search;
        part.sort_unstable();
        part.dedup();
        Some(&self.parts.push_mut((moved, part)).1)
    }
}

struct Mapping<'a> {
    of: &'a Redundancy,
    fixed: u64,
    /// The variables that the substitution changes.
    moved: u64,
    substitution: SmallVec<[(u8, Image); 8]>,
    /// The image of each literal. One stays where it is until a variable of it moves.
    part: Part,
}

impl Mapping<'_> {
    /// Whether the literal `from` can move, and then all that this drags along, with none going to `dropped`.
    fn moves(&mut self, from: usize, dropped: usize) -> bool {
        let (of, known, moved) = (self.of, self.substitution.len(), self.moved);
        for target in of.targets.iter().filter(|target| target.from == from && target.to != dropped) {
            self.part[from] = target.to;
            if of.body[from].args.iter().zip(&target.images).all(|(&arg, &image)| self.map(arg, image))
                && self.dragged().is_none_or(|next| self.moves(next, dropped))
            {
                return true;
            }
            self.substitution.truncate(known);
            self.moved = moved;
        }
        self.part[from] = from;
        false
    }

    /// A literal that has not moved, though a variable of it has.
    fn dragged(&self) -> Option<usize> {
        (0..self.part.len()).find(|&at| self.part[at] == at && self.of.variables[at] & self.moved != 0)
    }

    fn map(&mut self, variable: u8, image: Image) -> bool {
        if self.fixed >> variable & 1 == 1 {
            return image == Image::Variable(variable);
        }
        let known = self.substitution.iter().find(|(mapped, _)| *mapped == variable).map(|&(_, known)| known);
        if known.is_none() {
            self.substitution.push((variable, image));
            self.moved |= u64::from(image != Image::Variable(variable)) << variable;
        }
        known.is_none_or(|known| known == image)
    }
}

/// What `special` has in each slot of `general`, if it differs in nothing else.
fn specialisation(general: &Literal, special: &Literal) -> Option<Images> {
    fn descend(general: &Term, special: &Term, images: &mut Images) -> bool {
        match (general, special) {
            (Term::Variable(_), Term::Variable(slot)) => {
                images.push(Image::Variable(super::pattern::number_of(*slot) as u8));
                true
            }
            (Term::Variable(_), Term::Value(value)) => {
                images.push(Image::Value(*value));
                true
            }
            (Term::Function(name, args), _) => special.as_function().is_some_and(|(other, others)| {
                (*name, args.len()) == (other, others.len())
                    && args.iter().zip(others.iter()).all(|(arg, other)| descend(arg, other, images))
            }),
            (Term::Binary(op, pair), Term::Binary(other, others)) => {
                op == other && (0..2).all(|side| descend(&pair[side], &others[side], images))
            }
            _ => general == special && !general.any(&|term| matches!(term, Term::Variable(_))),
        }
    }
    let mut images = Images::new();
    let fits = match (general, special) {
        (Literal::Atom(_, general), Literal::Atom(_, special)) => descend(general.term(), special.term(), &mut images),
        (Literal::Comparison(a, relation, b), Literal::Comparison(c, other, d)) => {
            relation == other && descend(a, c, &mut images) && descend(b, d, &mut images)
        }
        _ => false,
    };
    fits.then_some(images)
}
