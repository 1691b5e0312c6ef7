//! Finding two answer sets whose costs are ordered in a given way, by solving both sides at once.

use super::program::{Tuple, costs};
use super::{Costs, Listing, Program};
use crate::asp::{Relation, Rule, Symbol};
use crate::clingo::{Backend, Control, Lit, Observed, ObservedBody, Sum, Weighted};
use crate::task::{Partial, Task};
use crate::{Cancel, Error};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct CostedAnswerSet {
    /// In clingo's order of symbols.
    pub atoms: Vec<Symbol>,
    pub costs: Costs,
}

/// An accepting answer set of each side. With a `relation`, it holds between their costs.
pub fn ordered_pair(
    task: &Task,
    hypothesis: &[Rule],
    sides: [&Partial; 2],
    relation: Option<Relation>,
    cancel: &Cancel,
) -> Result<Option<[CostedAnswerSet; 2]>, Error> {
    let mut joint = Control::new(&["--eq=0"], cancel)?;
    let mut differences = BTreeMap::<i32, Sum>::new();
    let (mut assumptions, mut copies) = (Vec::new(), Vec::new());
    for (side, sign) in sides.into_iter().zip([1, -1]) {
        let (program, observed) = Program::ground_observed(task, &Listing::of(task, side.context, hypothesis), cancel)?;
        let Some(accepting) = program.assumptions(side)? else { return Ok(None) };
        let (mut atoms, mut tuples) = (program.control.atoms(None)?, program.tuples()?.to_vec());
        atoms.retain(|&(atom, _)| !program.is_own(atom));
        joint.extend(|backend| {
            let mut copy = Copy { backend, atoms: FxHashMap::default() };
            copy.rules(&observed);
            assumptions.extend(accepting.iter().map(|&lit| copy.lit(lit)));
            atoms.iter_mut().for_each(|(_, lit)| *lit = copy.lit(*lit));
            tuples.iter_mut().for_each(|tuple| tuple.lit = copy.lit(tuple.lit));
        })?;
        for &Tuple { lit, weight, level } in &tuples {
            differences.entry(level).or_default().add(lit, sign * i64::from(weight));
        }
        copies.push((atoms, tuples));
    }
    if let Some(relation) = relation {
        assumptions.push(joint.extend(|backend| backend.compare(&differences, relation))?);
    }
    Ok(joint.first_model(&assumptions, |model| {
        [&copies[0], &copies[1]].map(|(atoms, tuples)| CostedAnswerSet {
            atoms: atoms.iter().filter(|&&(_, lit)| model.holds(lit)).map(|&(atom, _)| atom).sorted().collect(),
            costs: costs(tuples, model),
        })
    })?)
}

/// Moves a ground program into another control, with fresh atoms.
struct Copy<'a, 'b> {
    backend: &'a mut Backend<'b>,
    atoms: FxHashMap<u32, Lit>,
}

impl Copy<'_, '_> {
    fn lit(&mut self, lit: Lit) -> Lit {
        let atom = *self.atoms.entry(lit.atom()).or_insert_with(|| self.backend.atom());
        if lit.is_positive() { atom } else { !atom }
    }

    fn rules(&mut self, observed: &Observed) {
        for rule in &observed.rules {
            let head = rule.head.iter().map(|&atom| self.lit(atom)).collect_vec();
            let body = match &rule.body {
                ObservedBody::All(body) => body.iter().map(|&lit| self.lit(lit)).collect_vec(),
                ObservedBody::AtLeast(bound, terms) => {
                    let terms = terms.iter().map(|term| Weighted { lit: self.lit(term.lit), ..*term }).collect_vec();
                    let reached = self.backend.atom();
                    self.backend.at_least(&[reached], *bound, &terms);
                    vec![reached]
                }
            };
            if rule.choice { self.backend.choice(&head, &body) } else { self.backend.rule(&head, &body) }
        }
    }
}
