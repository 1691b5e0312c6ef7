//! The well-founded model: what is true or false in every answer set, found without search.
//!
//! For a stratified program it is the answer set, so most checks never need a solver.

use super::occurrences::Use;
use super::{Body, GroundRule, Head, Occurrences, Program, Switch};
use crate::clingo::Lit;

/// A truth value for some of a program's atoms.
#[derive(Clone, Debug)]
pub struct Values(pub(super) Vec<Option<bool>>);

impl Values {
    #[inline]
    pub fn of(&self, lit: Lit) -> Option<bool> {
        self.0[lit.atom() as usize].map(|value| value == lit.is_positive())
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.of(lit) == Some(true)
    }

    /// These values, and `other`'s where there are none.
    pub(super) fn or(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(own, other)| own.or(*other)).collect())
    }

    /// Gives each open atom a value.
    pub fn completed(&self, mut value: impl FnMut(Lit) -> bool) -> Self {
        Self(
            self.0
                .iter()
                .zip(0..)
                .map(|(known, atom)| Some(known.unwrap_or_else(|| value(Lit::of_atom(atom)))))
                .collect(),
        )
    }

    /// The open literals of a conjunction; `None` if one is false.
    pub fn open(&self, literals: &[Lit]) -> Option<Vec<Lit>> {
        let open = literals.iter().copied().filter(|&lit| self.of(lit).is_none());
        literals.iter().all(|&lit| self.of(lit) != Some(false)).then(|| open.collect())
    }
}

impl Program {
    /// Sets the switches that `setting` decides, and takes out every atom whose value then follows.
    /// The remaining program has the same answer sets, less those atoms.
    pub fn simplified(&self, mut setting: impl FnMut(Switch) -> Option<bool>) -> (Values, Program) {
        let settings: Vec<_> = (0..self.switches.len() as u32).map(|switch| setting(Switch(switch))).collect();
        let state = |rule: &GroundRule| rule.switch.map_or(Some(true), |switch| settings[switch.0 as usize]);
        let set =
            |rule: &GroundRule| GroundRule { switch: rule.switch.filter(|_| state(rule).is_none()), ..rule.clone() };
        let rules = self.rules.iter().filter(|rule| state(rule) != Some(false)).map(set).collect();
        self.with_rules(rules, self.tuples.clone()).simplified_as_is()
    }

    /// [`Program::simplified`] with every switch left open.
    pub fn simplified_as_is(mut self) -> (Values, Program) {
        let values = Propagation::run(&self);
        let is_open = |lit| values.of(lit).is_none();
        let disjunctions =
            |program: &Self| program.rules.iter().filter(|rule| matches!(rule.head, Head::Either(_))).count();
        let before = disjunctions(&self);
        self.rules.retain_mut(|rule| {
            rule.head.atoms().iter().all(|&atom| is_open(atom))
                && (rule.body.terms().all(|term| is_open(term.lit))
                    || rule.body.given(|lit| values.of(lit)).map(|body| rule.body = body).is_some())
        });
        self.tuples = self.tuples.iter().filter_map(|tuple| tuple.given(&values)).collect();
        if disjunctions(&self) == before {
            return (values, self);
        }
        // A disjunction that one atom satisfies has stopped supporting the others.
        let (more, program) = self.simplified_as_is();
        (values.or(&more), program)
    }

    /// Whether a constraint that is always on has an empty body.
    pub fn is_refuted(&self) -> bool {
        self.rules.iter().any(|rule| rule.head == Head::Constraint && rule.switch.is_none() && rule.body.is_empty())
    }
}

struct Propagation<'a> {
    program: &'a Program,
    uses: Occurrences<Use>,
    values: Vec<Option<bool>>,
    /// For each rule, the weight that its body still needs, and the weight that it can still lose.
    missing: Vec<i64>,
    slack: Vec<i64>,
    /// For each atom, how many of its rules are not yet false.
    supports: Vec<u32>,
    queue: Vec<u32>,
}

impl Program {
    /// For each rule, the weight that its body needs and the weight that it can lose; and for each
    /// atom, how many of its rules can hold.
    pub(super) fn counters(&self) -> (Vec<i64>, Vec<i64>, Vec<u32>) {
        let slack = |body: &Body| match body {
            Body::All(_) => 0,
            Body::AtLeast(..) => body.terms().map(|term| i64::from(term.weight)).sum::<i64>() - body.bound(),
        };
        let (missing, slack): (_, Vec<_>) =
            self.rules.iter().map(|rule| (rule.body.bound(), slack(&rule.body))).unzip();
        let mut supports = self.per_atom(0);
        let possible = self.rules.iter().zip(&slack).filter(|&(_, &slack)| slack >= 0);
        possible.flat_map(|(rule, _)| rule.head.atoms()).for_each(|atom| supports[atom.atom() as usize] += 1);
        (missing, slack, supports)
    }
}

impl<'a> Propagation<'a> {
    fn run(program: &'a Program) -> Values {
        let (uses, (missing, slack, supports)) = (program.uses(), program.counters());
        let mut this =
            Self { program, uses, values: program.per_atom(None), missing, slack, supports, queue: Vec::new() };
        program.rules.iter().filter(|rule| rule.body.bound() <= 0).for_each(|rule| this.fire(rule));
        for atom in 0..=program.atoms {
            if this.supports[atom as usize] == 0 {
                this.assign(atom, false);
            }
        }
        loop {
            this.propagate();
            if this.values.iter().all(Option::is_some) {
                return Values(this.values);
            }
            this.falsify_unfounded();
            if this.queue.is_empty() {
                return Values(this.values);
            }
        }
    }

    fn assign(&mut self, atom: u32, value: bool) {
        if self.values[atom as usize].is_none() {
            self.values[atom as usize] = Some(value);
            self.queue.push(atom);
        }
    }

    fn fire(&mut self, rule: &GroundRule) {
        if let (Head::Derive(atom), None) = (&rule.head, rule.switch) {
            self.assign(atom.atom(), true);
        }
    }

    fn propagate(&mut self) {
        while let Some(atom) = self.queue.pop() {
            let value = self.values[atom as usize] == Some(true);
            for at in 0..self.uses.of(atom).len() {
                let Use { rule, weight, positive } = self.uses.of(atom)[at];
                let (index, weight) = (rule as usize, i64::from(weight));
                let rule = &self.program.rules[index];
                if positive == value {
                    self.missing[index] -= weight;
                    if self.missing[index] <= 0 {
                        self.fire(rule);
                    }
                    continue;
                }
                self.slack[index] -= weight;
                if (-weight..0).contains(&self.slack[index]) {
                    for head in rule.head.atoms() {
                        self.supports[head.atom() as usize] -= 1;
                        if self.supports[head.atom() as usize] == 0 {
                            self.assign(head.atom(), false);
                        }
                    }
                }
            }
        }
    }

    /// Makes false each open atom that cannot be derived even if every open negation succeeds.
    fn falsify_unfounded(&mut self) {
        let mut needed = self.missing.clone();
        for atom in (1..=self.program.atoms).filter(|&atom| self.values[atom as usize].is_none()) {
            for found in self.uses.of(atom).iter().filter(|found| !found.positive) {
                needed[found.rule as usize] -= i64::from(found.weight);
            }
        }
        let mut ready: Vec<_> = (0..needed.len()).filter(|&rule| needed[rule] <= 0).collect();
        let mut founded: Vec<_> = self.values.iter().map(Option::is_some).collect();
        while let Some(rule) = ready.pop() {
            for atom in self.program.rules[rule].head.atoms() {
                if std::mem::replace(&mut founded[atom.atom() as usize], true) {
                    continue;
                }
                for found in self.uses.of(atom.atom()).iter().filter(|found| found.positive) {
                    let (needed, weight) = (&mut needed[found.rule as usize], i64::from(found.weight));
                    if (1..=weight).contains(needed) {
                        ready.push(found.rule as usize);
                    }
                    *needed -= weight;
                }
            }
        }
        (0..).zip(founded).filter(|&(_, founded)| !founded).for_each(|(atom, _)| self.assign(atom, false));
    }
}
