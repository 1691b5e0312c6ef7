//! Generated rules as a few numbers each. Syntax trees are built only once the space is known to fit.

use super::pattern::{Instance, MAX_VARIABLES, variable};
use super::schema::Schemas;
use crate::asp::{Aggregate, Conditional, Cost, Head, Term, UnaryOp};
use crate::space::{Candidate, Origin, SpaceBuilder};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::hash::Hash;

/// Until an element has its place in a rule, its local variables are numbered from here.
pub(super) const LOCAL: u8 = MAX_VARIABLES as u8;

/// A literal of a head or body, with its condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Element {
    pub literal: Instance,
    /// Sorted.
    pub condition: Vec<Instance>,
}

impl Element {
    pub fn plain(literal: Instance) -> Self {
        Self { literal, condition: Vec::new() }
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        std::iter::once(&self.literal).chain(&self.condition)
    }

    pub fn size(&self) -> usize {
        1 + self.condition.len()
    }

    pub fn locals(&self) -> usize {
        let last = self.instances().flat_map(|instance| &instance.args).max();
        last.map_or(0, |&last| usize::from(last + 1).saturating_sub(LOCAL.into()))
    }

    pub fn variables(&self) -> u64 {
        self.instances().fold(0, |set, instance| set | instance.variables())
    }

    pub fn renamed(&self, schemas: &Schemas, rename: impl Fn(u8) -> u8) -> Self {
        let renamed = |instance: &Instance| instance.renamed(schemas.pattern(instance.pattern), &rename);
        let mut condition: Vec<_> = self.condition.iter().map(renamed).collect();
        condition.sort_unstable();
        Self { literal: renamed(&self.literal), condition }
    }

    /// Its syntax tree, with `variables` for the numbers.
    pub fn conditional(&self, schemas: &Schemas, variables: &[Term]) -> Conditional {
        let literal = |instance: &Instance| instance.literal(schemas.pattern(instance.pattern), variables);
        let mut condition: Vec<_> = self.condition.iter().collect();
        condition.sort_by_key(|instance| instance.negated);
        Conditional { literal: literal(&self.literal), condition: condition.into_iter().map(literal).collect() }
    }
}

/// Elements by id.
pub(super) type Set = SmallVec<[u32; 4]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Weight {
    Number(i32),
    Variable { variable: u8, negated: bool },
}

impl Weight {
    pub fn term(self, variables: &[Term]) -> Term {
        match self {
            Self::Number(number) => Term::number(number),
            Self::Variable { variable, negated: false } => variables[usize::from(variable)].clone(),
            Self::Variable { variable, .. } => Term::unary(UnaryOp::Minus, variables[usize::from(variable)].clone()),
        }
    }
}

/// A head. Its atoms are a set's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum HeadDraft {
    None,
    /// One atom, or a disjunction of several.
    Atoms(u32),
    Choice {
        atoms: u32,
        lower: u32,
        upper: u32,
    },
    Weak {
        weight: Weight,
        level: u32,
        variables: u8,
    },
}

/// Gives equal values one id, in the order of their arrival.
pub(super) struct Table<T>(IndexSet<T, FxBuildHasher>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<T: Hash + Eq> Table<T> {
    #[inline]
    pub fn id(&mut self, value: T) -> u32 {
        self.0.insert_full(value).0 as u32
    }
}

impl<T> std::ops::Index<u32> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: u32) -> &T {
        &self.0[id as usize]
    }
}

#[derive(Default)]
pub(super) struct Drafts {
    pub elements: Table<Element>,
    pub sets: Table<Set>,
    pub heads: Table<HeadDraft>,
    /// The elements of all bodies, one after another.
    body_elements: Vec<u32>,
    /// The head and length of each rule, body by body.
    rules: Vec<(u32, u32)>,
    /// Where each body's elements and rules end.
    body_ends: Vec<(usize, usize)>,
}

impl Drafts {
    pub fn len(&self) -> usize {
        self.rules.len()
    }

    /// Adds a rule whose body the next [`Drafts::end_body`] gives.
    #[inline]
    pub fn add_rule(&mut self, head: u32, length: u32) {
        self.rules.push((head, length));
    }

    pub fn end_body(&mut self, body: &[u32]) {
        if self.rules.len() > self.body_ends.last().map_or(0, |&(_, rules)| rules) {
            self.body_elements.extend(body);
            self.body_ends.push((self.body_elements.len(), self.rules.len()));
        }
    }

    /// The elements of `set`, with their local variables numbered on from `next`.
    pub fn placed(&mut self, set: &[u32], schemas: &Schemas, next: &mut usize) -> Set {
        let place = |&id: &u32| {
            let (element, start) = (&self.elements[id], *next as u8);
            if element.condition.is_empty() {
                return id;
            }
            *next += element.locals();
            let placed = element.renamed(schemas, |arg| arg.checked_sub(LOCAL).map_or(arg, |local| start + local));
            self.elements.id(placed)
        };
        set.iter().map(place).collect()
    }

    pub fn store(&self, schemas: &Schemas, most_variables: usize, builder: &mut SpaceBuilder) {
        let variables: Vec<_> = (0..most_variables).map(variable).collect();
        let mut literal_ids = vec![None; self.elements.0.len()];
        let mut head_ids = vec![None; self.heads.0.len()];
        let (mut start, mut literals) = ((0, 0), Vec::new());
        builder.reserve(self.rules.len());
        for &end in &self.body_ends {
            literals.clear();
            for &id in &self.body_elements[start.0..end.0] {
                let new = || builder.literal(&self.elements[id].conditional(schemas, &variables).into());
                let literal = *literal_ids[id as usize].get_or_insert_with(new);
                // A mode may give the very atom that `--strict-types` adds.
                if !literals.contains(&literal) {
                    literals.push(literal);
                }
            }
            let body = builder.body(&literals);
            for &(id, length) in &self.rules[start.1..end.1] {
                let new = || builder.head(&self.head(id, schemas, &variables));
                let head = *head_ids[id as usize].get_or_insert_with(new);
                builder.add(Candidate { head, body, length, origin: Origin::Generated });
            }
            start = end;
        }
    }

    pub fn head_elements(&self, head: u32) -> &[u32] {
        match self.heads[head] {
            HeadDraft::Atoms(atoms) | HeadDraft::Choice { atoms, .. } => &self.sets[atoms],
            HeadDraft::None | HeadDraft::Weak { .. } => &[],
        }
    }

    pub fn head(&self, id: u32, schemas: &Schemas, variables: &[Term]) -> Head {
        let atoms = |set: u32| self.sets[set].iter().map(|&id| self.elements[id].conditional(schemas, variables));
        match self.heads[id] {
            HeadDraft::None => Head::None,
            HeadDraft::Atoms(set) => {
                let atoms: Vec<_> = atoms(set).collect();
                match &atoms[..] {
                    [only] => Head::Atom(only.literal.atom().expect("a head mode is an atom").clone()),
                    _ => Head::Disjunction(atoms),
                }
            }
            HeadDraft::Choice { atoms: set, lower, upper } => {
                Head::Aggregate(Box::new(Aggregate::choice(lower as i32, atoms(set), upper as i32)))
            }
            HeadDraft::Weak { weight, level, variables: count } => Head::Weak(Box::new(Cost {
                weight: weight.term(variables),
                level: Term::number(level as i32),
                terms: variables[..count.into()].to_vec(),
            })),
        }
    }
}
