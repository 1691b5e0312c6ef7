//! Atoms that differ only in their innermost terms, and the sets in which they were seen.

use crate::asp::{Signature, Symbol, Term, UnaryOp};
use indexmap::IndexMap;

/// Where a set of atoms was seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Witnessed {
    /// The inclusions and the context of one example.
    Example,
    Exclusion,
    Background,
    /// What the background derives.
    Derived,
}

/// The innermost terms of an atom, from left to right.
pub type Leaves = Vec<Symbol>;

#[derive(Clone, Debug)]
pub struct Form {
    pub predicate: Signature,
    /// The atom with `_` for each leaf.
    skeleton: Term,
    /// For each leaf, the number of the function that holds it, 0 for the atom itself, and its arity.
    pub parents: Vec<(usize, usize)>,
    pub sets: Vec<(Witnessed, Vec<Leaves>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Forms(IndexMap<Term, Form>);

#[derive(Default)]
struct Dissection {
    leaves: Leaves,
    parents: Vec<(usize, usize)>,
    functions: usize,
}

impl Dissection {
    fn skeleton(&mut self, term: Symbol, parent: (usize, usize)) -> Term {
        let Some((signature, args)) = term.as_function().filter(|(_, args)| !args.is_empty()) else {
            self.leaves.push(term);
            self.parents.push(parent);
            return Term::Anonymous;
        };
        let own = (self.functions, args.len());
        self.functions += 1;
        let function = Term::Function(signature.name, args.iter().map(|&arg| self.skeleton(arg, own)).collect());
        if signature.negated { Term::unary(UnaryOp::Minus, function) } else { function }
    }
}

impl Forms {
    pub fn add(&mut self, witnessed: Witnessed, atoms: impl Iterator<Item = Symbol>) {
        let mut sets = IndexMap::<usize, indexmap::IndexSet<Leaves>>::new();
        for atom in atoms {
            let Some((predicate, [_, ..])) = atom.as_function() else { continue };
            let mut parts = Dissection::default();
            let skeleton = parts.skeleton(atom, (0, 0));
            let entry = self.0.entry(skeleton.clone());
            sets.entry(entry.index()).or_default().insert(parts.leaves);
            entry.or_insert(Form { predicate, skeleton, parents: parts.parents, sets: Vec::new() });
        }
        sets.into_iter().for_each(|(index, set)| self.0[index].sets.push((witnessed, set.into_iter().collect())));
    }

    pub fn iter(&self) -> impl Iterator<Item = &Form> {
        self.0.values()
    }
}

impl Form {
    pub fn atoms(&self) -> impl Iterator<Item = &Leaves> {
        self.sets.iter().flat_map(|(_, set)| set)
    }

    /// The sets whose atoms hold together.
    pub fn held(&self) -> impl Iterator<Item = &Vec<Leaves>> {
        self.sets.iter().filter(|(witnessed, _)| *witnessed != Witnessed::Exclusion).map(|(_, set)| set)
    }

    pub fn seen_in(&self, place: Witnessed) -> bool {
        self.sets.iter().any(|(witnessed, _)| *witnessed == place)
    }

    pub fn is_exemplified(&self) -> bool {
        self.seen_in(Witnessed::Example) || self.seen_in(Witnessed::Exclusion)
    }

    /// Whether its leaves are the atom's own arguments.
    pub fn is_flat(&self) -> bool {
        self.parents.iter().all(|&(function, _)| function == 0)
    }

    /// The atom with `leaves` in the stead of its own.
    pub fn with(&self, leaves: Vec<Term>) -> Term {
        let mut leaves = leaves.into_iter();
        self.skeleton.rewrite(&mut |term: &Term| if *term == Term::Anonymous { leaves.next() } else { None })
    }
}
