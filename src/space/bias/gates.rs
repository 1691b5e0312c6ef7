//! A ground program rewritten so that choices are its only guesses: no disjunction, and no loop through `not`.

use crate::clingo::{Lit, ObservedBody, ObservedRule, Weighted};
use itertools::Itertools;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

/// A disjunction takes gates in proportion to its length squared.
const MAX_DISJUNCTS: usize = 8;

/// A rule with one head atom, or with 0 for a constraint.
#[derive(Clone)]
pub(super) struct Gate {
    pub head: u32,
    pub choice: bool,
    /// The weight of the body literals that must hold.
    pub needed: i64,
    pub body: Box<[Weighted]>,
}

impl Gate {
    fn of_all(head: u32, body: impl IntoIterator<Item = Lit>) -> Self {
        let body: Box<[_]> = body.into_iter().map(|lit| Weighted { lit, weight: 1 }).collect();
        Self { head, choice: false, needed: body.len() as i64, body }
    }

    /// The rule's body, as a constraint.
    fn of_body(rule: &ObservedRule) -> Self {
        match &rule.body {
            ObservedBody::All(body) => Self::of_all(0, body.iter().copied()),
            ObservedBody::AtLeast(bound, body) => {
                Self { head: 0, choice: false, needed: (*bound).into(), body: body[..].into() }
            }
        }
    }

    pub fn literals(&self) -> impl Iterator<Item = Lit> + Clone {
        self.body.iter().map(|part| part.lit)
    }

    pub fn is_conjunction(&self) -> bool {
        let total: i64 = self.body.iter().map(|part| i64::from(part.weight)).sum();
        total == self.needed && self.body.iter().all(|part| part.weight > 0)
    }

    /// Whether, once it fires, it goes on firing as more atoms become true.
    pub fn is_monotone(&self) -> bool {
        !self.choice && self.body.iter().all(|part| part.lit.is_positive() && part.weight >= 0)
    }
}

pub(super) fn is_monotone(rule: &ObservedRule) -> bool {
    !rule.choice && rule.head.len() < 2 && Gate::of_body(rule).is_monotone()
}

pub(super) struct Gates {
    pub all: Vec<Gate>,
    /// One more than the last atom.
    pub atoms: usize,
}

impl Gates {
    /// One answer set for each of the rules', under any `inputs`, which are sorted. `None` if a disjunction is
    /// long or its atoms support each other, or if a loop passes through `not` inside an aggregate.
    pub fn new<'a>(rules: impl IntoIterator<Item = &'a ObservedRule>, inputs: &[Lit]) -> Option<Self> {
        let (mut all, mut disjunctions) = (Vec::new(), Vec::new());
        for rule in rules {
            let gate = Gate { choice: rule.choice, ..Gate::of_body(rule) };
            gate.body.iter().all(|part| part.weight >= 0).then_some(())?;
            match rule.head[..] {
                [] if !rule.choice => all.push(gate),
                [_, _, ..] if !rule.choice => {
                    (gate.is_conjunction() && rule.head.len() <= MAX_DISJUNCTS).then_some(())?;
                    let rivals = |head| rule.head.iter().filter(move |&&other| other != head).map(|&other| !other);
                    let shifted = |&head: &Lit| Gate::of_all(head.atom(), gate.literals().chain(rivals(head)));
                    all.extend(rule.head.iter().map(shifted));
                    disjunctions.push(&rule.head);
                }
                _ => all.extend(rule.head.iter().map(|head| Gate { head: head.atom(), ..gate.clone() })),
            }
        }
        let read = all.iter().flat_map(Gate::literals).chain(inputs.last().copied()).map(Lit::atom);
        let atoms = read.chain(all.iter().map(|gate| gate.head)).max().unwrap_or(0) as usize + 1;
        let mut gates = Self { all, atoms };
        if !disjunctions.is_empty() {
            let loops = gates.components(Lit::is_positive);
            let is_apart = |head: &&Vec<Lit>| head.iter().map(|atom| loops[atom.atom() as usize]).all_unique();
            disjunctions.iter().all(is_apart).then_some(())?;
        }
        gates.add_upper_bounds(inputs);
        gates.guess_loops()?;
        Some(gates)
    }

    /// For each atom, the number of its loop along the body literals that `count`. A loop comes after those it reads.
    pub fn components(&self, count: impl Fn(Lit) -> bool) -> Vec<usize> {
        let mut graph = DiGraph::<(), ()>::with_capacity(self.atoms, self.all.len());
        (0..self.atoms).for_each(|_| _ = graph.add_node(()));
        for gate in &self.all {
            graph.extend_with_edges(gate.literals().filter(|&lit| count(lit)).map(|lit| (gate.head, lit.atom())));
        }
        let mut numbers = vec![0; self.atoms];
        for (number, component) in kosaraju_scc(&graph).into_iter().enumerate() {
            component.into_iter().for_each(|atom| numbers[atom.index()] = number);
        }
        numbers
    }

    /// clingo writes an upper bound as `ok :- not many. :- not ok.` That implies `:- many`, which is seen at once.
    fn add_upper_bounds(&mut self, inputs: &[Lit]) {
        let rules = self.all.iter().into_group_map_by(|gate| gate.head);
        let mut implied = Vec::new();
        for constraint in rules.get(&0).into_iter().flatten().filter(|gate| gate.is_conjunction()) {
            if let Ok(not_ok) = constraint.literals().filter(|lit| !lit.is_positive()).exactly_one()
                && let Some([only]) = rules.get(&not_ok.atom()).map(Vec::as_slice)
                && only.is_conjunction()
                && inputs.binary_search(&!not_ok).is_err()
            {
                let with = |many| constraint.literals().map(move |lit| if lit == not_ok { many } else { lit });
                implied.extend(only.literals().filter(|lit| !lit.is_positive()).map(|lit| Gate::of_all(0, with(!lit))));
            }
        }
        self.all.extend(implied);
    }

    /// A gate that denies atoms of its own loop fires on a guess, which constraints check.
    fn guess_loops(&mut self) -> Option<()> {
        let (loops, mut added) = (self.components(|_| true), Vec::new());
        for gate in &mut self.all {
            let is_guessed = |lit: &Lit| !lit.is_positive() && loops[lit.atom() as usize] == loops[gate.head as usize];
            if gate.literals().any(|lit| is_guessed(&lit)) {
                gate.is_conjunction().then_some(())?;
                let (guessed, known): (Vec<_>, Vec<_>) = gate.literals().partition(is_guessed);
                let fires = Lit::of_atom(self.atoms as u32);
                self.atoms += 1;
                added.push(Gate { choice: true, ..Gate::of_all(fires.atom(), known) });
                added.push(Gate::of_all(0, gate.literals().chain([!fires])));
                added.extend(guessed.into_iter().map(|lit| Gate::of_all(0, [fires, !lit])));
                *gate = Gate { choice: gate.choice, ..Gate::of_all(gate.head, [fires]) };
            }
        }
        self.all.extend(added);
        Some(())
    }
}
