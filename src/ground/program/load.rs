//! Putting a ground program into a solver, under fresh atoms.

use super::{Body, GroundRule, Head, Lits, Program, Switch};
use crate::clingo::{Backend, Lit, Sum, Weighted};
use std::collections::BTreeMap;

/// One loaded copy of a program: where its atoms went.
pub struct Loader {
    atoms: Vec<Option<Lit>>,
}

impl Loader {
    /// A copy with no rule yet.
    pub fn new(program: &Program) -> Self {
        Self { atoms: program.per_atom(None) }
    }

    /// Loads `program`. `switch` gives each switch's atom.
    pub fn load(
        backend: &mut Backend<'_>,
        program: &Program,
        mut switch: impl FnMut(&mut Backend<'_>, Switch) -> Lit,
    ) -> Self {
        let mut this = Self::new(program);
        for rule in &program.rules {
            let on = rule.switch.map(|on| switch(backend, on));
            this.add(backend, rule, on);
        }
        this
    }

    /// Loads one rule, with the solver's literals `extra` in its body in place of its switch.
    pub fn add(&mut self, backend: &mut Backend<'_>, rule: &GroundRule, extra: impl IntoIterator<Item = Lit>) {
        let head: Lits = rule.head.atoms().iter().map(|&atom| self.lit(backend, atom)).collect();
        let mut body = match &rule.body {
            Body::All(literals) => literals.iter().map(|&lit| self.lit(backend, lit)).collect(),
            Body::AtLeast(bound, terms) => {
                let terms: Vec<_> =
                    terms.iter().map(|term| Weighted { lit: self.lit(backend, term.lit), ..*term }).collect();
                let reached = backend.atom();
                backend.at_least(&[reached], *bound, &terms);
                Lits::from_slice(&[reached])
            }
        };
        body.extend(extra);
        if let Head::Choose(_) = rule.head { backend.choice(&head, &body) } else { backend.rule(&head, &body) }
    }

    /// Lets the solver's literal `same` stand for `atom`, whose rules are then not to be added.
    pub fn bind(&mut self, atom: Lit, same: Lit) {
        self.atoms[atom.atom() as usize] = Some(same);
    }

    /// The solver's literal for one of the program's.
    pub fn lit(&mut self, backend: &mut Backend<'_>, lit: Lit) -> Lit {
        let atom = *self.atoms[lit.atom() as usize].get_or_insert_with(|| backend.atom());
        if lit.is_positive() { atom } else { !atom }
    }

    /// Like [`Loader::lit`]. `None` if no loaded rule mentions the atom, which is then false.
    pub fn loaded(&self, lit: Lit) -> Option<Lit> {
        self.atoms[lit.atom() as usize].map(|atom| if lit.is_positive() { atom } else { !atom })
    }

    /// The solver's assumptions for a conjunction. `None` if it needs an atom that nothing derives.
    pub fn assumptions(&self, literals: &[Lit]) -> Option<Vec<Lit>> {
        literals
            .iter()
            .filter(|&&lit| lit.is_positive() || self.loaded(lit).is_some())
            .map(|&lit| self.loaded(lit))
            .collect()
    }

    /// Adds `sign` times the program's cost at each level to `sums`.
    pub fn add_costs(&self, program: &Program, sign: i64, sums: &mut BTreeMap<i32, Sum>) {
        for tuple in &program.tuples {
            let (sum, weight) = (sums.entry(tuple.level).or_default(), sign * i64::from(tuple.weight));
            match tuple.atom {
                None => sum.constant += weight,
                Some(atom) => self.loaded(atom).into_iter().for_each(|lit| sum.add(lit, weight)),
            }
        }
    }
}
