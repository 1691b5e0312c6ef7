//! What keeps one answer set, the witness, an answer set when the hypothesis changes.

use super::weakest;
use crate::clingo::Lit;
use crate::ground::{Body, GroundRule, Head, Program, Values, components};
use crate::learner::{Clause, Reason};
use crate::space::{RuleId, RuleSet};
use itertools::Itertools;
use std::collections::VecDeque;

/// The one atom that `rule` can derive in `witness`, should its body hold.
fn supported(rule: &GroundRule, witness: &Values) -> Option<Lit> {
    rule.head.atoms().iter().copied().filter(|&atom| witness.holds(atom)).exactly_one().ok()
}

/// The clause that holds unless `witness`, an answer set under `hypothesis`, is certain to stay one:
/// it does while it violates no rule, and each of its atoms keeps a support.
///
/// The atoms are derived in turn, with candidates used as late as can be. A support is then any rule
/// whose body needs only earlier atoms, which rules out loops.
pub fn downfall(program: &Program, witness: &Values, hypothesis: &[RuleId]) -> Clause {
    let set = |rule: &GroundRule| rule.switch.map(|switch| program.rules_of(switch));
    let is_on = |rule: &GroundRule| set(rule).is_none_or(|set| set.meets(hypothesis));
    let applies = |rule: &&GroundRule| rule.body.holds(|lit| witness.holds(lit));
    let satisfied = |rule: &GroundRule| {
        matches!(rule.head, Head::Choose(_)) || rule.head.atoms().iter().any(|&atom| witness.holds(atom))
    };
    let violated = program.rules.iter().filter(applies).filter(|rule| !satisfied(rule)).filter_map(|rule| rule.switch);
    let wanted = RuleSet::union(violated.unique().map(|switch| program.rules_of(switch)));

    let (uses, definitions) = (program.uses(), program.definitions());
    let granted = |rule: &GroundRule| {
        rule.body
            .terms()
            .filter(|term| !term.lit.is_positive() && witness.holds(term.lit))
            .map(|term| i64::from(term.weight))
            .sum::<i64>()
    };
    let mut missing = program.rules.iter().map(|rule| rule.body.bound() - granted(rule)).collect_vec();
    let mut derived = program.per_atom(false);
    let mut ready = VecDeque::new();
    let enqueue = |index: usize, ready: &mut VecDeque<_>| {
        let rule = &program.rules[index];
        match supported(rule, witness).filter(|_| is_on(rule)) {
            Some(atom) if rule.switch.is_none() => ready.push_front((atom, false)),
            Some(atom) => ready.push_back((atom, true)),
            None => {}
        }
    };
    (0..missing.len()).filter(|&index| missing[index] <= 0).for_each(|index| enqueue(index, &mut ready));
    let mut unwanted = Vec::new();
    while let Some((atom, switched)) = ready.pop_front() {
        if std::mem::replace(&mut derived[atom.atom() as usize], true) {
            continue;
        }
        if switched {
            let usable = definitions
                .of(atom.atom())
                .iter()
                .filter(|&&index| missing[index as usize] <= 0)
                .map(|&index| &program.rules[index as usize]);
            unwanted.push(RuleSet::union(usable.filter(|rule| supported(rule, witness).is_some()).filter_map(set)));
        }
        for found in uses.of(atom.atom()).iter().filter(|found| found.positive) {
            let (missing, weight) = (&mut missing[found.rule as usize], i64::from(found.weight));
            if (1..=weight).contains(missing) {
                enqueue(found.rule as usize, &mut ready);
            }
            *missing -= weight;
        }
    }
    // Atoms on a cycle through a disjunction have no such order: all that is on must then stay on.
    if program
        .rules
        .iter()
        .flat_map(|rule| rule.head.atoms())
        .any(|&atom| witness.holds(atom) && !derived[atom.atom() as usize])
    {
        unwanted = program.rules.iter().filter(applies).filter(|rule| is_on(rule)).filter_map(set).cloned().collect();
    }
    Clause { wanted, unwanted: weakest(&unwanted), reason: Reason::Witness }
}

/// A program that makes `witness`'s choices again and derives the rest, and forbids the result to be
/// an answer set that holds `goal`. It follows the witness's twins, which a clause cannot: a rule that
/// only adds an atom changes the answer set without removing it.
///
/// Negations on a cycle keep their value in `witness`, and are checked afterwards, so there is exactly
/// one result under every hypothesis. Also returns whether nothing had to be fixed. `None` if there is
/// a disjunction.
pub fn replay(program: &Program, witness: &Values, goal: &[Lit]) -> Option<(Program, bool)> {
    let mut copy = program.with_rules(Vec::new(), Vec::new());
    let (bad, mut exact) = (copy.atom(), true);
    let declined = |rule: &&GroundRule| matches!(rule.head, Head::Choose(atom) if !witness.holds(atom));
    let component = components(program.atoms, program.rules.iter().filter(|rule| !declined(rule)), |_| true);
    let mut fixed = Vec::new();
    for rule in &program.rules {
        exact &= !matches!(rule.head, Head::Choose(_));
        let (head, body) = match rule.head {
            Head::Either(_) => return None,
            _ if declined(&rule) => continue,
            Head::Constraint => (bad, Some(rule.body.clone())),
            Head::Derive(atom) | Head::Choose(atom) => {
                let cyclic =
                    |lit: Lit| !lit.is_positive() && component[lit.atom() as usize] == component[atom.atom() as usize];
                fixed.extend(rule.body.terms().map(|term| term.lit).filter(|&lit| cyclic(lit)));
                (atom, rule.body.given(|lit| cyclic(lit).then(|| witness.holds(lit))))
            }
        };
        copy.rules.extend(body.map(|body| GroundRule { head: Head::Derive(head), body, switch: rule.switch }));
    }
    exact &= fixed.is_empty();
    for lit in fixed.into_iter().unique() {
        copy.push(Head::Derive(bad), Body::of(&[if witness.holds(lit) { !lit } else { lit }]));
    }
    copy.push(Head::Constraint, Body::All(goal.iter().copied().chain([!bad]).collect()));
    let (_, mut copy) = copy.simplified_as_is();
    copy.slice([], false);
    Some((copy, exact))
}
