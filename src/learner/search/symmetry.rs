//! Constants that a task treats alike, such as the inner states of an automaton.
//!
//! Swapping two of them turns each solution into another of the same score. So the search need only
//! look at hypotheses that no swap makes lexicographically greater.

use super::sorts::{labelled, sort_of};
use crate::Cancel;
use crate::asp::{Atom, BodyLiteral, Head, Literal, Relation, Rule, Symbol, Term};
use crate::clingo::{Backend, Lit};
use crate::space::{RuleId, Space};
use crate::task::Task;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

/// Past these sizes, looking for swaps and encoding them costs more than it is likely to save.
const MAX_RULES: usize = 5_000;
const MAX_CONSTANTS: usize = 40;
const MAX_WRITTEN_OUT: usize = 2_000;

/// The pairs of rules that one swap exchanges, lower id first, in rising order.
pub type Swap = Vec<(RuleId, RuleId)>;

fn labels(rule: &Rule) -> Vec<Symbol> {
    let mut found = Vec::new();
    rule.rewrite(&mut |term| {
        found.extend(term.as_value().filter(|&value| sort_of(value).is_some()));
        None
    });
    found
}

/// A form of the rule that ignores the body's order.
fn sorted(mut rule: Rule) -> Rule {
    rule.body.sort();
    rule
}

fn swapped(rule: &Rule, pair: &[Term; 2]) -> Rule {
    sorted(rule.rewrite(&mut |term| pair.iter().position(|one| one == term).map(|at| pair[1 - at].clone())))
}

/// `X < Y` is often written for `X != Y`, where the rest of a rule treats the two alike.
fn without_needless_order(mut rule: Rule) -> Rule {
    for at in 0..rule.body.len() {
        if let BodyLiteral::Plain(Literal::Comparison(left, Relation::Less | Relation::Greater, right)) = &rule.body[at]
            && let pair @ [Term::Variable(_), Term::Variable(_)] = [left.clone(), right.clone()]
        {
            let mut rest = rule.clone();
            rest.body.remove(at);
            if swapped(&rest, &pair) == sorted(rest) {
                let [left, right] = pair;
                rule.body[at] = BodyLiteral::Plain(Literal::Comparison(left, Relation::Unequal, right));
            }
        }
    }
    rule
}

/// The rules that pools stand for, and the facts that intervals do.
fn written_out(rule: &Rule) -> Vec<Rule> {
    let all = match &rule.head {
        Head::Atom(atom) if rule.body.is_empty() => atom.term().instances().and_then(|terms| {
            terms
                .into_iter()
                .map(|term| Some(Rule { head: Head::Atom(Atom::new(term).ok()?), body: Vec::new() }))
                .collect()
        }),
        _ => rule.unpool().map(Cow::into_owned),
    };
    all.filter(|all| all.len() <= MAX_WRITTEN_OUT).unwrap_or_else(|| vec![rule.clone()])
}

/// The contexts' rules, and the examples' atoms as facts.
fn in_examples(task: &Task) -> impl Iterator<Item = Rule> {
    let partials = || task.examples.iter().filter_map(|example| example.partial());
    let atoms = partials().flat_map(|partial| partial.inclusions.iter().chain(&partial.exclusions));
    let patterns = partials().flat_map(|partial| &partial.excluded_patterns);
    let rules = task.contexts.iter().flat_map(|context| &context.rules).map(|rule| &rule.value);
    (rules.unique().cloned())
        .chain(atoms.unique().map(|&atom| Rule::fact(atom)))
        .chain(patterns.unique().map(|atom| Rule { head: Head::Atom(atom.clone()), body: Vec::new() }))
}

/// Swaps that generate every permutation of each group of interchangeable constants.
pub fn swaps(task: &Task, space: &Space, rules: usize, cancel: &Cancel) -> Vec<Swap> {
    if space.len() > MAX_RULES {
        return Vec::new();
    }
    let background = task.background.iter().flat_map(|rule| written_out(&rule.value)).collect_vec();
    let written = space.len() + background.len();
    let all = space.ids().map(|id| space.rule(id)).chain(background).chain(in_examples(task));
    let mut all = labelled(&all.map(without_needless_order).collect_vec()).into_iter().map(sorted).collect_vec();
    let named: FxHashSet<_> = all.split_off(written).iter().flat_map(labels).collect();
    let (candidates, background) = all.split_at(space.len());
    let free = candidates.iter().flat_map(labels).unique().filter(|label| !named.contains(label));
    let free = free.take(MAX_CONSTANTS).collect_vec();
    let ids: FxHashMap<_, _> = candidates.iter().zip(space.ids()).collect();
    if free.is_empty() || ids.len() < candidates.len() {
        return Vec::new();
    }

    let uses = all.iter().enumerate().flat_map(|(at, rule)| labels(rule).into_iter().map(move |label| (label, at)));
    let (uses, background) = (uses.into_group_map(), FxHashSet::from_iter(background));
    let swap = |pair: [Symbol; 2]| -> Option<Swap> {
        (sort_of(pair[0]) == sort_of(pair[1]) && !cancel.is_cancelled()).then_some(())?;
        let mut swap = Swap::new();
        for &at in uses[&pair[0]].iter().merge(&uses[&pair[1]]).dedup() {
            let image = swapped(&all[at], &pair.map(Term::Value));
            if at < space.len() {
                let (id, other) = (RuleId(at as u32), *ids.get(&image)?);
                (space.length(id) == space.length(other)).then_some(())?;
                swap.extend((id < other && other.index() < rules).then_some((id, other)));
            } else {
                background.get(&image)?;
            }
        }
        Some(swap)
    };
    let partner = |(at, &first): (usize, &Symbol)| free[at + 1..].iter().find_map(|&second| swap([first, second]));
    free.iter().enumerate().filter_map(partner).collect()
}

/// `rules`, which are in rising order, after a swap.
pub fn mirrored(rules: &[RuleId], swap: &Swap) -> Vec<RuleId> {
    let both_ways = || swap.iter().flat_map(|&(first, second)| [(first, second), (second, first)]);
    let image = |&rule| both_ways().find(|&(from, _)| from == rule).map_or(rule, |(_, to)| to);
    rules.iter().map(image).sorted().collect()
}

/// Demands that where `pairs` first differ, the first of the two is true.
pub fn prefer_first(backend: &mut Backend<'_>, pairs: impl Iterator<Item = (Lit, Lit)>) {
    let mut tied = Vec::new();
    for (first, second) in pairs {
        backend.rule(&[], &[&tied[..], &[!first, second]].concat());
        let still = backend.atom();
        backend.rule(&[still], &[&tied[..], &[!first]].concat());
        backend.rule(&[still], &[&tied[..], &[second]].concat());
        tied = vec![still];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_interchangeable_until_something_tells_them_apart() {
        for (rest, expected) in [
            ("", 2),
            ("state(1..3). at(T+1,S) :- at(T,_), on(S), state(S), T < 2. #pos({at(1,0)}, {}).", 2),
            (":- on(S), on(R), S < R.", 2),
            ("state(1..2). a :- on(S), state(S).", 1),
            ("seen(S) :- on(S). #pos({seen(1)}, {}).", 1),
            ("first(S) :- on(S), on(R), S < R.", 0),
            ("next(S+1) :- on(S).", 0),
            ("a :- #sum { S : on(S) } > 2.", 0),
            ("a :- #count { b; c } = S, on(S).", 0),
            (":~ on(S). [S@1]", 0),
        ] {
            let task = Task::parse(&format!("1 ~ on(1). 1 ~ on(2). 1 ~ on(3). {rest}")).unwrap();
            let space = Space::of(&task, &Cancel::new()).unwrap();
            assert_eq!(swaps(&task, &space, space.len(), &Cancel::new()).len(), expected, "{rest}");
        }
    }
}
