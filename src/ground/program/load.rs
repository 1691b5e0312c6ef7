//! Putting a ground program into a solver, under fresh atoms.

use super::{Body, GroundRule, Head, Lits, Program, Switch};
use crate::clingo::{Backend, Lit, Sum, Weighted};
use std::collections::BTreeMap;

/// One loaded copy of a program: where its atoms went.
pub struct Loader {
    atoms: Vec<Option<Lit>>,
}

impl Loader {
    /// Loads `program`. `switch` gives each switch's atom. Where there is a `guard` and it is false,
    /// the copy has one answer set and forbids nothing.
    pub fn load(
        backend: &mut Backend<'_>,
        program: &Program,
        guard: Option<Lit>,
        mut switch: impl FnMut(&mut Backend<'_>, Switch) -> Lit,
    ) -> Self {
        let mut this = Self { atoms: program.per_atom(None) };
        let mut definitions = program.per_atom(0_u32);
        program.rules.iter().flat_map(|rule| rule.head.atoms()).for_each(|atom| definitions[atom.atom() as usize] += 1);
        // An atom that only repeats a switch is that switch, which lets equal terms of a sum merge.
        let alias = |rule: &GroundRule| match (&rule.head, rule.switch) {
            (Head::Derive(atom), Some(switch)) if rule.body.is_empty() && definitions[atom.atom() as usize] == 1 => {
                Some((*atom, switch))
            }
            _ => None,
        };
        for (atom, same) in program.rules.iter().filter_map(alias) {
            this.atoms[atom.atom() as usize] = Some(switch(backend, same));
        }
        for rule in program.rules.iter().filter(|rule| alias(rule).is_none()) {
            let head: Lits = rule.head.atoms().iter().map(|&atom| this.lit(backend, atom)).collect();
            let mut body = match &rule.body {
                Body::All(literals) => literals.iter().map(|&lit| this.lit(backend, lit)).collect(),
                Body::AtLeast(bound, terms) => {
                    let terms: Vec<_> =
                        terms.iter().map(|term| Weighted { lit: this.lit(backend, term.lit), ..*term }).collect();
                    let reached = backend.atom();
                    backend.at_least(&[reached], *bound, &terms);
                    Lits::from_slice(&[reached])
                }
            };
            body.extend(rule.switch.map(|on| switch(backend, on)).into_iter().chain(guard));
            if let Head::Choose(_) = rule.head { backend.choice(&head, &body) } else { backend.rule(&head, &body) }
        }
        this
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
