//! The answer sets of a stratified ground program under a few true inputs, in time that follows what they touch.
//!
//! Choices are tried both ways, with no propagation, so it gives up where they are many.

use crate::clingo::{Lit, ObservedBody, ObservedRule, Weighted};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// So many choices take about as long as one call of the solver.
const MAX_CHOICES: u32 = 300;

struct Gate {
    /// 0 for a constraint.
    head: u32,
    choice: bool,
    /// The weight of the body literals that must hold.
    needed: i64,
    body: Box<[Weighted]>,
    stratum: usize,
}

pub(super) struct Circuit {
    gates: Vec<Gate>,
    /// For each atom, the gates to look at when it becomes true.
    watchers: Vec<Vec<u32>>,
    /// The gates that may fire with no true atom.
    unprompted: Vec<u32>,
    /// The gates to look at, by stratum.
    waiting: Vec<Vec<u32>>,
    truth: Vec<bool>,
    true_atoms: Vec<u32>,
    /// The atoms that choice rules have offered, and whether each atom has been turned down.
    offered: Vec<u32>,
    declined: Vec<bool>,
    choices_left: u32,
}

/// How far the lists of work have been read.
#[derive(Clone, Copy, Default)]
struct Place {
    stratum: usize,
    waiting: usize,
    offered: usize,
}

/// Takes the true atoms of an answer set.
pub(super) trait Visit: FnMut(&[u32]) -> ControlFlow<()> {}
impl<F: FnMut(&[u32]) -> ControlFlow<()>> Visit for F {}

fn weighted(rule: &ObservedRule) -> (i64, Box<[Weighted]>) {
    match &rule.body {
        ObservedBody::All(body) => (body.len() as i64, body.iter().map(|&lit| Weighted { lit, weight: 1 }).collect()),
        ObservedBody::AtLeast(bound, body) => ((*bound).into(), body[..].into()),
    }
}

/// Whether a rule that fires goes on firing as more atoms become true.
pub(super) fn is_monotone(rule: &ObservedRule) -> bool {
    let positive = |part: &Weighted| part.lit.is_positive() && part.weight >= 0;
    !rule.choice && rule.head.len() < 2 && weighted(rule).1.iter().all(positive)
}

impl Circuit {
    /// `None` if the rules have a disjunction, or a loop through `not`. No input is above `last_input`.
    /// An atom that no rule reads may be left out of answers, unless it is `wanted`.
    pub fn new<'a>(
        rules: impl IntoIterator<Item = &'a ObservedRule>,
        last_input: u32,
        wanted: impl Fn(u32) -> bool,
    ) -> Option<Self> {
        let mut gates = Vec::new();
        for rule in rules {
            let (needed, body) = weighted(rule);
            ((rule.choice || rule.head.len() < 2) && body.iter().all(|part| part.weight >= 0)).then_some(())?;
            let heads =
                rule.head.iter().map(|head| head.atom()).chain((rule.head.is_empty() && !rule.choice).then_some(0));
            gates.extend(heads.map(|head| Gate { head, choice: rule.choice, needed, body: body.clone(), stratum: 0 }));
        }
        let atoms = gates.iter().flat_map(|gate| gate.body.iter().map(|part| part.lit.atom()).chain([gate.head]));
        let atoms = atoms.fold(last_input, u32::max) as usize + 1;
        let strata = strata(&gates, atoms)?;
        let mut uses = vec![0; atoms];
        gates.iter().flat_map(|gate| &gate.body).for_each(|part| uses[part.lit.atom() as usize] += 1);

        let (mut watchers, mut unprompted) = (vec![Vec::new(); atoms], Vec::new());
        for (gate, id) in gates.iter_mut().zip(0..) {
            if gate.head != 0 && uses[gate.head as usize] == 0 && !wanted(gate.head) {
                continue;
            }
            // A constraint is looked at as soon as it can be, so that no choice is made in vain.
            let ready = gate.body.iter().map(|part| strata[part.lit.atom() as usize] + 1).max().unwrap_or(0);
            gate.stratum = if gate.head == 0 { ready } else { strata[gate.head as usize] };
            let weight = |sign| -> i64 {
                gate.body.iter().filter(|part| part.lit.is_positive() == sign).map(|part| i64::from(part.weight)).sum()
            };
            let positive = gate.body.iter().filter(|part| part.lit.is_positive()).map(|part| part.lit.atom() as usize);
            let needs_all = gate.body.iter().all(|part| part.weight > 0) && weight(true) + weight(false) <= gate.needed;
            // An atom of a lower stratum is settled in time, so one of those is enough to watch.
            let watched: Vec<_> = match needs_all && positive.clone().all(|atom| strata[atom] < gate.stratum) {
                true => positive.min_by_key(|&atom| uses[atom]).into_iter().collect(),
                false => positive.collect(),
            };
            watched.into_iter().for_each(|atom| watchers[atom].push(id));
            if weight(false) >= gate.needed {
                unprompted.push(id);
            }
        }
        let waiting = vec![Vec::new(); strata.iter().max().map_or(0, |last| last + 1)];
        let (truth, declined) = (vec![false; atoms], vec![false; atoms]);
        let (true_atoms, offered) = (Vec::new(), Vec::new());
        Some(Self { gates, watchers, unprompted, waiting, truth, true_atoms, offered, declined, choices_left: 0 })
    }

    pub fn has_constraints(&self) -> bool {
        self.gates.iter().any(|gate| gate.head == 0)
    }

    /// Visits the answer sets in which just `inputs` are given. `false` if it gave up.
    pub fn each_model(&mut self, inputs: &[Lit], visit: &mut impl Visit) -> bool {
        self.undo(0, 0);
        self.waiting.iter_mut().for_each(Vec::clear);
        self.unprompted.iter().for_each(|&id| self.waiting[self.gates[id as usize].stratum].push(id));
        inputs.iter().for_each(|input| self.derive(input.atom()));
        self.choices_left = MAX_CHOICES;
        _ = self.search(Place::default(), visit);
        self.choices_left > 0
    }

    fn search(&mut self, mut at: Place, visit: &mut impl Visit) -> ControlFlow<()> {
        while let Some(waiting) = self.waiting.get(at.stratum) {
            if let Some(&id) = waiting.get(at.waiting) {
                at.waiting += 1;
                let Gate { head, choice, needed, ref body, .. } = self.gates[id as usize];
                let holding = body.iter().filter(|part| self.truth[part.lit.atom() as usize] == part.lit.is_positive());
                match holding.map(|part| i64::from(part.weight)).sum::<i64>() >= needed {
                    false => {}
                    true if choice => self.offered.push(head),
                    // An answer set with a declined atom is found where that is chosen.
                    true if head == 0 || self.declined[head as usize] => return ControlFlow::Continue(()),
                    true => self.derive(head),
                }
            } else if let Some(&atom) = self.offered.get(at.offered) {
                at.offered += 1;
                if !self.truth[atom as usize] && !self.declined[atom as usize] {
                    self.search_without(atom, at, visit)?;
                    self.derive(atom);
                }
            } else {
                (at.stratum, at.waiting) = (at.stratum + 1, 0);
            }
        }
        visit(&self.true_atoms)
    }

    /// Searches on with `atom` declined, and comes back.
    fn search_without(&mut self, atom: u32, at: Place, visit: &mut impl Visit) -> ControlFlow<()> {
        self.choices_left -= 1;
        if self.choices_left == 0 {
            return ControlFlow::Break(());
        }
        let (true_atoms, offered) = (self.true_atoms.len(), self.offered.len());
        let waiting: SmallVec<[usize; 16]> = self.waiting.iter().map(Vec::len).collect();
        self.declined[atom as usize] = true;
        let flow = self.search(at, visit);
        self.declined[atom as usize] = false;
        self.undo(true_atoms, offered);
        self.waiting.iter_mut().zip(waiting).for_each(|(gates, length)| gates.truncate(length));
        flow
    }

    fn undo(&mut self, true_atoms: usize, offered: usize) {
        self.true_atoms.drain(true_atoms..).for_each(|atom| self.truth[atom as usize] = false);
        self.offered.truncate(offered);
    }

    fn derive(&mut self, atom: u32) {
        if !std::mem::replace(&mut self.truth[atom as usize], true) {
            self.true_atoms.push(atom);
            for &id in &self.watchers[atom as usize] {
                self.waiting[self.gates[id as usize].stratum].push(id);
            }
        }
    }
}

/// For each atom, a level above that of every atom outside its own loop that it depends on.
fn strata(gates: &[Gate], atoms: usize) -> Option<Vec<usize>> {
    let mut graph = DiGraph::<(), bool>::with_capacity(atoms, gates.len());
    (0..atoms).for_each(|_| _ = graph.add_node(()));
    for gate in gates {
        for part in &gate.body {
            graph.add_edge(gate.head.into(), part.lit.atom().into(), part.lit.is_positive());
        }
    }
    let mut strata = vec![usize::MAX; atoms];
    // Each component comes after those that it depends on, so an atom with no level yet is in it.
    for component in kosaraju_scc(&graph) {
        let mut level = 0;
        for edge in component.iter().flat_map(|&atom: &NodeIndex| graph.edges(atom)) {
            match strata[petgraph::visit::EdgeRef::target(&edge).index()] {
                usize::MAX => edge.weight().then_some(())?,
                lower => level = level.max(lower + 1),
            }
        }
        component.iter().for_each(|atom| strata[atom.index()] = level);
    }
    Some(strata)
}
