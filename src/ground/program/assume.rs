//! Narrowing a program to the answer sets that hold some literals.
//!
//! An example often fixes most atoms, through its own and through the constraints. With those taken
//! out, thousands of instances become a few, and many that were recursive have no body left.

use super::occurrences::Use;
use super::{Body, GroundRule, Head, Occurrences, Program, Switch, Values, components};
use crate::clingo::Lit;
use crate::space::RuleSet;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::sync::Arc;

/// The answer sets of `program` that hold `required` are, once `values` is added to them, the answer
/// sets of the original program that hold the assumptions.
pub struct Narrowed {
    pub values: Values,
    pub program: Program,
    /// Atoms that are true by `values`, and have yet to be derived.
    pub required: Vec<Lit>,
}

impl Program {
    /// `None` if propagation alone shows that no answer set holds `assumptions`.
    pub fn assuming(&self, assumptions: &[Lit]) -> Option<Narrowed> {
        let forced = Forcing::run(self, assumptions)?;
        let live = |rule: &&GroundRule| rule.body.holds(|lit| forced.of(lit) != Some(false));
        let looped = self
            .rules
            .iter()
            .filter(live)
            .filter(|rule| rule.head.atoms().iter().any(|&atom| forced.of(atom) != Some(false)));
        let component = components(self.atoms, looped, |lit| lit.is_positive());
        let narrow = |rule: &GroundRule| {
            let head = match rule.head {
                Head::Choose(atom) if forced.of(atom) != Some(true) => {
                    forced.of(atom).is_none().then_some(Head::Choose(atom))?
                }
                Head::Derive(atom) | Head::Choose(atom) if forced.of(atom) != Some(false) => Head::Derive(atom),
                _ => Head::one_of(rule.head.atoms().iter().copied().filter(|&atom| forced.of(atom) != Some(false))),
            };
            // An atom on a loop with the head is true, but may not be used before it is derived.
            let on_loop = |lit: Lit| {
                head.atoms().iter().any(|atom| component[atom.atom() as usize] == component[lit.atom() as usize])
            };
            let body =
                rule.body.given(|lit| forced.of(lit).filter(|&holds| !(holds && lit.is_positive() && on_loop(lit))))?;
            Some(GroundRule { head, body, switch: rule.switch })
        };
        let tuples = self.tuples.iter().filter_map(|tuple| tuple.given(&forced)).collect();
        let (derived, program) =
            self.with_rules(self.rules.iter().filter_map(narrow).collect(), tuples).simplified_as_is();
        let true_atoms: Vec<_> = (1..=self.atoms).map(Lit::of_atom).filter(|&atom| forced.holds(atom)).collect();
        let required = derived.open(&true_atoms).filter(|_| !program.is_refuted())?;
        Some(Narrowed { values: forced.or(&derived), program: program.merged(), required })
    }

    /// Makes one rule of those that differ only in their switches.
    fn merged(mut self) -> Self {
        let mut rules = IndexMap::<(Head, Body), Option<SmallVec<[Switch; 2]>>, FxBuildHasher>::default();
        let before = self.rules.len();
        rules.reserve(before);
        for GroundRule { head, body, switch } in std::mem::take(&mut self.rules) {
            let switches = rules.entry((head, body)).or_insert_with(|| Some(SmallVec::new()));
            match (switches.as_mut(), switch) {
                (Some(switches), Some(switch)) => switches.push(switch),
                _ => *switches = None,
            }
        }
        let mut groups = IndexSet::<_, FxBuildHasher>::default();
        let renumbered = rules.len() < before;
        for ((head, body), switches) in rules {
            let switch = switches.map(|mut switches| {
                switches.sort_unstable_by_key(|switch| switch.0);
                switches.dedup();
                if renumbered { Switch(groups.insert_full(switches).0 as u32) } else { switches[0] }
            });
            self.rules.push(GroundRule { head, body, switch });
        }
        if renumbered {
            self.switches = Arc::new(
                groups.iter().map(|group| RuleSet::union(group.iter().map(|&switch| self.rules_of(switch)))).collect(),
            );
        }
        self
    }
}

/// Unit propagation on the program's completion, forwards and backwards.
struct Forcing<'a> {
    program: &'a Program,
    definitions: Occurrences<u32>,
    values: Vec<Option<bool>>,
    /// For each rule, the weight that its body still needs, and the weight that it can still lose.
    missing: Vec<i64>,
    slack: Vec<i64>,
    /// For each atom, how many of its rules are not yet false.
    supports: Vec<u32>,
    queue: Vec<u32>,
}

impl<'a> Forcing<'a> {
    fn run(program: &'a Program, assumptions: &[Lit]) -> Option<Values> {
        let (uses, (missing, slack, supports)) = (program.uses(), program.counters());
        let mut this = Self {
            program,
            definitions: program.definitions(),
            values: program.per_atom(None),
            missing,
            slack,
            supports,
            queue: Vec::new(),
        };
        assumptions.iter().try_for_each(|&lit| this.force(lit))?;
        (0..program.rules.len()).try_for_each(|rule| this.satisfy(rule))?;
        (1..=program.atoms).try_for_each(|atom| this.support(atom))?;
        while let Some(atom) = this.queue.pop() {
            let value = this.values[atom as usize] == Some(true);
            for &Use { rule, weight, positive } in uses.of(atom) {
                let (rule, weight) = (rule as usize, i64::from(weight));
                if positive == value {
                    this.missing[rule] -= weight;
                    this.satisfy(rule)?;
                } else if this.slack[rule] >= 0 {
                    this.slack[rule] -= weight;
                    for head in program.rules[rule].head.atoms() {
                        this.supports[head.atom() as usize] -= u32::from(this.slack[rule] < 0);
                        this.support(head.atom())?;
                    }
                }
            }
            if value {
                this.support(atom)?;
            } else {
                (0..this.definitions.of(atom).len())
                    .try_for_each(|at| this.satisfy(this.definitions.of(atom)[at] as usize))?;
            }
        }
        Some(Values(this.values))
    }

    fn force(&mut self, lit: Lit) -> Option<()> {
        let known = &mut self.values[lit.atom() as usize];
        if known.is_none() {
            self.queue.push(lit.atom());
        }
        (*known.get_or_insert(lit.is_positive()) == lit.is_positive()).then_some(())
    }

    /// Gives `value` to each open literal of a rule's body that weighs at least `weight`.
    fn force_heavy(&mut self, rule: usize, weight: i64, value: bool) -> Option<()> {
        let body = &self.program.rules[rule].body;
        for term in body.terms().take_while(|_| weight <= 1 || matches!(body, Body::AtLeast(..))) {
            if i64::from(term.weight) >= weight && self.values[term.lit.atom() as usize].is_none() {
                self.force(if value { term.lit } else { !term.lit })?;
            }
        }
        Some(())
    }

    /// A rule that is always on has a true head or a false body.
    fn satisfy(&mut self, index: usize) -> Option<()> {
        let (rule, missing) = (&self.program.rules[index], self.missing[index]);
        match rule.head {
            _ if rule.switch.is_some() || self.slack[index] < 0 => Some(()),
            Head::Derive(atom) if missing <= 0 => self.force(atom),
            Head::Derive(atom) if self.values[atom.atom() as usize] != Some(false) => Some(()),
            Head::Derive(_) | Head::Constraint => {
                self.force_heavy(index, Some(missing).filter(|&missing| missing > 0)?, false)
            }
            Head::Choose(_) | Head::Either(_) => Some(()),
        }
    }

    /// An atom is true only if the body of one of its rules is.
    fn support(&mut self, atom: u32) -> Option<()> {
        match self.supports[atom as usize] {
            0 => self.force(!Lit::of_atom(atom)),
            1 if self.values[atom as usize] == Some(true) => {
                let last = *self.definitions.of(atom).iter().find(|&&rule| self.slack[rule as usize] >= 0)? as usize;
                self.force_heavy(last, self.slack[last] + 1, true)
            }
            _ => Some(()),
        }
    }
}
