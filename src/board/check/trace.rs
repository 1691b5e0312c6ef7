//! Reading the faults out of an answer set of a probe, and following each back to the board.

use super::probe::{Entry, Probe};
use super::{Cause, Check, Fault, Grounding};
use crate::Error;
use crate::asp::*;
use crate::board::stage::predicate;
use crate::board::{Position, Source, Stage};
use crate::clingo::{Lit, Model};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::sync::Arc;

/// The most faults reported for one board, and the most derived atoms followed for one fault.
const MAX_FAULTS: usize = 24;
const MAX_FOLLOWED: usize = 200;

/// An entry, and the tuple of its variables' values.
type Key = (usize, Symbol);

pub(super) struct Tracer {
    entries: Vec<Entry>,
    stage: Arc<Stage>,
    /// In the order of the rules.
    broken: Vec<(Key, Lit)>,
    derivations: FxHashMap<Symbol, Vec<(Key, Lit)>>,
    /// Each part's atom, the literal that makes it a part, and the atom's own literal.
    parts: FxHashMap<Key, Vec<(Symbol, Lit, Option<Lit>)>>,
    /// Facts such as `cell((1,2))`, which only give a variable its range and so explain nothing on a board.
    ranges: FxHashSet<Symbol>,
}

impl Tracer {
    pub fn ground(check: &Check<'_>, mut probe: Probe<'_>, position: &Position) -> Result<(Grounding, Self), Error> {
        probe.trace();
        let own = [probe.broken, probe.derives, probe.part].map(Some);
        let grounding = check.ground_listing(&probe.listing, position, |atom| !own.contains(&predicate(atom)))?;
        let control = &grounding.program.control;
        let key = |atom: Symbol| (atom.args()[0].as_number().unwrap_or_default() as usize, atom.args()[1]);
        let broken = control.atoms(own[0])?.into_iter().map(|(atom, lit)| (key(atom), lit)).sorted().collect();
        let (mut derivations, mut parts) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for (atom, lit) in control.atoms(own[1])? {
            derivations.entry(atom.args()[2]).or_default().push((key(atom), lit));
        }
        for (atom, lit) in control.atoms(own[2])? {
            parts.entry(key(atom)).or_default().push((atom.args()[2], lit, control.literal(atom.args()[2])?));
        }
        let (mut read, mut ranges) = (FxHashSet::default(), FxHashSet::default());
        probe.entries.iter().for_each(|entry| entry.rule.each_read(&mut |atom| read.extend([atom.signature()])));
        for unary in
            read.into_iter().filter(|&read| read.arity == 1 && check.layout.is_grid() && !check.layout.draws(read))
        {
            for (atom, _) in control.atoms(Some(unary))? {
                ranges.extend(control.is_fact(atom)?.then_some(atom));
            }
        }
        let stage = grounding.stage.clone();
        Ok((grounding, Self { entries: probe.entries, stage, broken, derivations, parts, ranges }))
    }

    /// For each instance that can be violated, its literal, and whether it is a choice rule's.
    pub fn violations(&self) -> impl Iterator<Item = (Lit, bool)> {
        self.broken.iter().map(|&((entry, _), lit)| (lit, self.entries[entry].rule.head != Head::None))
    }

    /// The violations in `model` whose literals are `wanted`.
    pub fn faults(&self, model: &Model<'_>, wanted: impl Fn(Lit) -> bool) -> Vec<Fault> {
        let violated = self.broken.iter().filter(|&&(_, lit)| wanted(lit) && model.holds(lit));
        let faults = violated.map(|&(key, _)| self.fault(key, model));
        // A symmetric rule is violated twice by one pair.
        let distinct = faults.unique_by(|fault| {
            let blamed = fault.blamed.iter().copied().sorted().collect_vec();
            (fault.rule.clone(), blamed, if fault.blamed.is_empty() { fault.instance.clone() } else { Vec::new() })
        });
        distinct.take(MAX_FAULTS).collect()
    }

    fn instance(&self, (entry, values): Key) -> Rule {
        let Entry { rule, variables, .. } = &self.entries[entry];
        rule.rewrite(&mut |term: &Term| {
            let Term::Variable(name) = term else { return None };
            Some(Term::Value(values.args()[variables.iter().position(|known| known == name)?]))
        })
    }

    /// The atoms that an instance ranges over in `model`, each with whether it holds.
    fn parts(&self, key: Key, model: &Model<'_>) -> Vec<(Symbol, bool)> {
        let parts = self.parts.get(&key).into_iter().flatten().filter(|&&(_, lit, _)| model.holds(lit));
        parts.map(|&(atom, _, lit)| (atom, lit.is_some_and(|lit| model.holds(lit)))).collect()
    }

    fn fault(&self, key: Key, model: &Model<'_>) -> Fault {
        let (entry, instance) = (&self.entries[key.0], self.instance(key));
        let mut parts = self.parts(key, model);
        let cause = cause(&instance, &parts);
        if matches!(cause, Cause::TooMany { .. }) {
            parts.retain(|&(_, holds)| holds);
        }
        let premises = plain_atoms(&instance);
        let mut fault = Fault {
            cause,
            rule: Some((entry.origin, entry.written.clone())),
            instance: premises.clone(),
            chain: Vec::new(),
            blamed: Vec::new(),
        };
        let missing = if let Head::Atom(head) = &instance.head { head.term().evaluate() } else { None };
        let start = premises.into_iter().chain(parts).chain(missing.map(|atom| (atom, false)));
        self.follow(start.collect(), model, &mut fault);
        fault
    }

    fn follow(&self, mut waiting: VecDeque<(Symbol, bool)>, model: &Model<'_>, fault: &mut Fault) {
        let layout = &self.stage.layout;
        let drawn = |atom| layout.marks(atom).next().is_some();
        let mut seen = FxHashSet::default();
        while let Some((atom, holds)) = waiting.pop_front() {
            if !seen.insert(atom) || self.ranges.contains(&atom) {
                continue;
            }
            if drawn(atom) || !layout.is_grid() {
                fault.blamed.push(atom);
            }
            let derivations = self.derivations.get(&atom).into_iter().flatten();
            if !holds {
                // What could have derived it, such as the pieces that a row lacks.
                let options = derivations.flat_map(|&(key, _)| plain_atoms(&self.instance(key)));
                let played = |atom| drawn(atom) && predicate(atom).map(|p| self.stage.source(p)) != Some(Source::Given);
                fault.blamed.extend(options.filter(|&(atom, sign)| sign && played(atom)).map(|(atom, _)| atom));
            } else if fault.chain.len() < MAX_FOLLOWED {
                let used = derivations.filter(|&&(_, lit)| model.holds(lit)).map(|&(key, _)| {
                    let parts = self.parts(key, model).into_iter().filter(|&(_, holds)| holds);
                    let premises = plain_atoms(&self.instance(key)).into_iter().chain(parts);
                    premises.filter(|(premise, _)| !self.ranges.contains(premise)).collect_vec()
                });
                // A symmetric or recursive rule also derives the atom from one that was derived from it.
                let circular =
                    |premises: &Vec<_>| premises.iter().any(|(p, _)| fault.chain.iter().any(|(a, _)| a == p));
                if let Some(premises) = used.min_by_key(circular) {
                    waiting.extend(&premises);
                    fault.chain.push((atom, premises));
                }
            }
        }
        fault.blamed = fault.blamed.iter().copied().unique().collect();
    }
}

/// The ground atoms of a body, outside aggregates and conditions, each with whether it is to hold.
fn plain_atoms(instance: &Rule) -> Vec<(Symbol, bool)> {
    let atom = |part: &BodyLiteral| match part {
        BodyLiteral::Plain(Literal::Atom(sign, atom)) => Some((atom.term().evaluate()?, *sign != Sign::Not)),
        _ => None,
    };
    instance.body.iter().filter_map(atom).collect()
}

fn cause(instance: &Rule, parts: &[(Symbol, bool)]) -> Cause {
    let found = parts.iter().filter(|&&(_, holds)| holds).count() as i64;
    let missed = |(relation, bound): (Relation, &Term)| {
        let bound = i64::from(bound.evaluate()?.as_number()?);
        match relation {
            _ if relation.holds(found.cmp(&bound)) => None,
            Relation::Greater => Some(Cause::TooFew { found, least: bound + 1 }),
            Relation::Less => Some(Cause::TooMany { found, most: bound - 1 }),
            Relation::Unequal => None,
            _ if found < bound => Some(Cause::TooFew { found, least: bound }),
            _ => Some(Cause::TooMany { found, most: bound }),
        }
    };
    // The parts are the head's alone only if the body has none.
    let simple = instance.body.iter().all(|part| matches!(part, BodyLiteral::Plain(_)));
    match &instance.head {
        Head::Aggregate(head) if simple && head.function == AggregateFunction::Set => {
            head.guards().find_map(missed).unwrap_or(Cause::Violated)
        }
        Head::Weak(_) => Cause::Charged,
        _ => Cause::Violated,
    }
}
