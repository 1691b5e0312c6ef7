//! The answer sets of a ground program under a few true inputs, in time that follows what they touch.
//!
//! Choices are tried both ways, and only rules without `not` cut that short, so it gives up where many are in vain.

use super::gates::{Gate, Gates};
use crate::clingo::{Lit, ObservedRule};
use itertools::Itertools;
use std::ops::ControlFlow;

/// Each choice that is taken needs stack.
const MAX_DEPTH: usize = 500;

/// Rewards add up to no more steps than take about half a second.
const MAX_STEPS: i64 = 200_000_000;

/// How many steps, each about a look at one literal, may pass before a further choice is not tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Allowance {
    pub steps: i64,
    /// What each answer set adds to them.
    pub reward: i64,
}

/// What follows when an atom becomes true.
#[derive(Clone, Default)]
struct Wires {
    /// The gates to look at, each with its stratum.
    watchers: Vec<(u32, u32)>,
    /// The counters that it lowers, each by a weight.
    counters: Vec<(u32, i32)>,
}

/// A monotone gate that depends on a choice. It fires at once, whatever its stratum.
struct Counter {
    head: u32,
    missing: i64,
}

#[derive(Default)]
pub(super) struct Circuit {
    gates: Vec<Gate>,
    counters: Vec<Counter>,
    /// For each atom.
    wires: Vec<Wires>,
    /// The gates that may fire with no true atom, each with its stratum.
    unprompted: Vec<(u32, u32)>,
    /// The gates to look at, by stratum.
    waiting: Vec<Vec<u32>>,
    truth: Vec<bool>,
    true_atoms: Vec<u32>,
    /// The heads of counters that have fired, until they are true.
    fired: Vec<u32>,
    /// The atoms that choice rules have offered.
    offered: Vec<u32>,
    /// The atoms that must stay false: 0, and those that were turned down.
    barred: Vec<bool>,
    declined: Vec<u32>,
    allowance: Allowance,
    gave_up: bool,
}

/// How far the lists of work have been read.
#[derive(Clone, Copy, Default)]
struct Place {
    stratum: usize,
    waiting: usize,
    offered: usize,
    /// The choices taken on the way here.
    depth: usize,
}

/// Takes the true atoms of an answer set.
pub(super) trait Visit: FnMut(&[u32]) -> ControlFlow<()> {}
impl<F: FnMut(&[u32]) -> ControlFlow<()>> Visit for F {}

/// For each atom, a stratum above that of every atom outside its own loop that it depends on, and whether
/// it depends on a choice.
fn strata(gates: &Gates) -> Vec<(u32, bool)> {
    let loops = gates.components(|_| true);
    let mut of_loop = vec![(0, false); gates.atoms];
    for gate in gates.all.iter().sorted_by_key(|gate| loops[gate.head as usize]) {
        let own = loops[gate.head as usize];
        of_loop[own].1 |= gate.choice;
        for lower in gate.literals().map(|lit| loops[lit.atom() as usize]).filter(|&other| other != own) {
            of_loop[own] = (of_loop[own].0.max(of_loop[lower].0 + 1), of_loop[own].1 || of_loop[lower].1);
        }
    }
    loops.into_iter().map(|number| of_loop[number]).collect()
}

impl Circuit {
    /// `None` where [`Gates::new`] is. An atom that no rule reads may be left out of answers, unless it is `wanted`.
    pub fn new<'a>(
        rules: impl IntoIterator<Item = &'a ObservedRule>,
        inputs: &[Lit],
        wanted: impl Fn(u32) -> bool,
    ) -> Option<Self> {
        let gates = Gates::new(rules, inputs)?;
        let (strata, atoms) = (strata(&gates), gates.atoms);
        let stratum_of = |lit: Lit| strata[lit.atom() as usize].0;
        let mut uses = vec![0; atoms];
        gates.all.iter().flat_map(Gate::literals).for_each(|lit| uses[lit.atom() as usize] += 1);
        let mut circuit = Self {
            wires: vec![Wires::default(); atoms],
            truth: vec![false; atoms],
            barred: (0..atoms).map(|atom| atom == 0).collect(),
            ..Self::default()
        };
        let matters = |gate: &Gate| gate.head == 0 || uses[gate.head as usize] > 0 || wanted(gate.head);
        for (gate, id) in gates.all.into_iter().filter(matters).zip(0..) {
            if gate.is_monotone() && gate.needed > 0 && gate.literals().any(|lit| strata[lit.atom() as usize].1) {
                for part in &gate.body {
                    circuit.wires[part.lit.atom() as usize].counters.push((circuit.counters.len() as u32, part.weight));
                }
                circuit.counters.push(Counter { head: gate.head, missing: gate.needed });
            } else {
                // A constraint is looked at as soon as it can be, so that no choice is made in vain.
                let ready = gate.literals().map(|lit| stratum_of(lit) + 1).max().unwrap_or(0);
                let stratum = if gate.head == 0 { ready } else { strata[gate.head as usize].0 };
                let positive = gate.literals().filter(|lit| lit.is_positive());
                // An atom of a lower stratum is settled in time, so one of those is enough to watch.
                let watched = match gate.is_conjunction() && positive.clone().all(|lit| stratum_of(lit) < stratum) {
                    true => positive.min_by_key(|lit| uses[lit.atom() as usize]).into_iter().collect(),
                    false => positive.collect_vec(),
                };
                watched.into_iter().for_each(|lit| circuit.wires[lit.atom() as usize].watchers.push((id, stratum)));
                if circuit.fires(&gate) {
                    circuit.unprompted.push((id, stratum));
                }
            }
            circuit.gates.push(gate);
        }
        // Counters leave most strata without a gate to look at.
        let watchers = circuit.wires.iter_mut().flat_map(|wires| &mut wires.watchers);
        let mut places = watchers.chain(&mut circuit.unprompted).map(|(_, stratum)| stratum).collect_vec();
        let used = places.iter().map(|stratum| **stratum).sorted_unstable().dedup().collect_vec();
        places.iter_mut().for_each(|stratum| **stratum = used.partition_point(|lower| lower < stratum) as u32);
        circuit.waiting = vec![Vec::new(); used.len()];
        Some(circuit)
    }

    pub fn has_constraints(&self) -> bool {
        self.gates.iter().any(|gate| gate.head == 0)
    }

    /// Visits the answer sets in which just `inputs` are given. `false` if it gave up.
    pub fn each_model(&mut self, inputs: &[Lit], allowance: Allowance, visit: &mut impl Visit) -> bool {
        self.unprompted.iter().for_each(|&(id, stratum)| self.waiting[stratum as usize].push(id));
        (self.allowance, self.gave_up) = (allowance, false);
        if inputs.iter().all(|input| self.derive(input.atom())) {
            _ = self.search(Place::default(), visit);
        }
        self.undo(0, 0, 0);
        self.waiting.iter_mut().for_each(Vec::clear);
        !self.gave_up
    }

    fn search(&mut self, mut at: Place, visit: &mut impl Visit) -> ControlFlow<()> {
        while let Some(waiting) = self.waiting.get(at.stratum) {
            if let Some(&id) = waiting.get(at.waiting) {
                at.waiting += 1;
                let gate = &self.gates[id as usize];
                self.allowance.steps -= gate.body.len() as i64;
                match self.fires(gate) {
                    false => {}
                    true if gate.choice => self.offered.push(gate.head),
                    true if self.derive(gate.head) => {}
                    true => return ControlFlow::Continue(()),
                }
            } else if let Some(&atom) = self.offered.get(at.offered) {
                at.offered += 1;
                self.allowance.steps -= 1 + self.wires[atom as usize].counters.len() as i64;
                if !self.truth[atom as usize] && !self.is_ruled_out(atom, 2) {
                    self.search_with(atom, Place { depth: at.depth + 1, ..at }, visit)?;
                    // Every answer set that holds it has been seen.
                    self.barred[atom as usize] = true;
                    self.declined.push(atom);
                }
            } else {
                (at.stratum, at.waiting) = (at.stratum + 1, 0);
            }
        }
        self.allowance.steps = MAX_STEPS.min(self.allowance.steps + self.allowance.reward);
        visit(&self.true_atoms)
    }

    /// Searches on with `atom` chosen, and comes back.
    fn search_with(&mut self, atom: u32, at: Place, visit: &mut impl Visit) -> ControlFlow<()> {
        self.gave_up = self.allowance.steps < 0 || at.depth > MAX_DEPTH;
        if self.gave_up {
            return ControlFlow::Break(());
        }
        let (true_atoms, offered, declined) = (self.true_atoms.len(), self.offered.len(), self.declined.len());
        let flow = if self.derive(atom) { self.search(at, visit) } else { ControlFlow::Continue(()) };
        self.undo(true_atoms, offered, declined);
        flow
    }

    /// Whether a false atom would reach a barred one within so many counters. That is far quicker seen than tried.
    fn is_ruled_out(&self, atom: u32, steps: u8) -> bool {
        let leads_on = |&(id, weight): &(u32, i32)| {
            let Counter { head, missing } = self.counters[id as usize];
            missing <= weight.into() && !self.truth[head as usize] && self.is_ruled_out(head, steps - 1)
        };
        self.barred[atom as usize] || steps > 0 && self.wires[atom as usize].counters.iter().any(leads_on)
    }

    fn fires(&self, gate: &Gate) -> bool {
        let holding = gate.body.iter().filter(|part| self.truth[part.lit.atom() as usize] == part.lit.is_positive());
        holding.map(|part| i64::from(part.weight)).sum::<i64>() >= gate.needed
    }

    /// Makes `atom` true, with what counters then give. `false` if that reaches a barred atom.
    fn derive(&mut self, atom: u32) -> bool {
        let mut next = Some(atom);
        while let Some(atom) = next {
            if self.barred[atom as usize] {
                self.fired.clear();
                return false;
            }
            if !std::mem::replace(&mut self.truth[atom as usize], true) {
                self.true_atoms.push(atom);
                let Wires { watchers, counters } = &self.wires[atom as usize];
                self.allowance.steps -= (2 + watchers.len() + counters.len()) as i64;
                watchers.iter().for_each(|&(id, stratum)| self.waiting[stratum as usize].push(id));
                for &(id, weight) in counters {
                    let counter = &mut self.counters[id as usize];
                    counter.missing -= i64::from(weight);
                    if counter.missing <= 0 {
                        self.fired.push(counter.head);
                    }
                }
            }
            next = self.fired.pop();
        }
        true
    }

    /// Goes back to when the lists had these lengths.
    fn undo(&mut self, true_atoms: usize, offered: usize, declined: usize) {
        for &atom in &self.true_atoms[true_atoms..] {
            self.truth[atom as usize] = false;
            let Wires { watchers, counters } = &self.wires[atom as usize];
            watchers.iter().for_each(|&(_, stratum)| _ = self.waiting[stratum as usize].pop());
            counters.iter().for_each(|&(id, weight)| self.counters[id as usize].missing += i64::from(weight));
        }
        self.declined[declined..].iter().for_each(|&atom| self.barred[atom as usize] = false);
        self.true_atoms.truncate(true_atoms);
        self.offered.truncate(offered);
        self.declined.truncate(declined);
    }
}
