//! Constants that a task treats alike, such as the inner states of an automaton.
//!
//! Swapping two of them turns each solution into another of the same score. So the search need only
//! look at hypotheses that no swap makes lexicographically greater.

use crate::asp::{AggregateFunction, BodyLiteral, Head, Literal, Relation, Rule, Symbol, Term, UnaryOp};
use crate::clingo::{Backend, Lit};
use crate::space::{RuleId, Space};
use crate::task::Task;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// Past these sizes, looking for swaps and encoding them costs more than it is likely to save.
const MAX_RULES: usize = 5_000;
const MAX_CONSTANTS: usize = 40;

/// The pairs of rules that one swap exchanges, lower id first, in rising order.
pub type Swap = Vec<(RuleId, RuleId)>;

fn constants(rule: &Rule, found: &mut impl Extend<Symbol>) {
    rule.rewrite(&mut |term| {
        found.extend(term.as_value().filter(|value| value.as_constant().is_some()));
        None
    });
}

/// Whether the rule could tell two constants apart by their alphabetical order.
fn orders_names(rule: &Rule) -> bool {
    let numeric = |term: &Term| {
        matches!(term, Term::Binary(..) | Term::Unary(UnaryOp::Absolute, _))
            || term.as_value().is_some_and(|value| value.as_number().is_some())
    };
    let mut orders = false;
    let mut visit = |literal: &Literal| match literal {
        Literal::Comparison(left, relation, right) => {
            orders |= !matches!(relation, Relation::Equal | Relation::Unequal) && !numeric(left) && !numeric(right);
        }
        other => orders |= matches!(other, Literal::Chain(..)),
    };
    rule.body.iter().for_each(|part| part.each_literal(&mut visit));
    let head = match &rule.head {
        Head::Disjunction(disjuncts) => {
            disjuncts.iter().flat_map(|disjunct| disjunct.literals()).for_each(&mut visit);
            None
        }
        Head::Aggregate(aggregate) => Some(aggregate),
        _ => None,
    };
    head.iter().flat_map(|aggregate| &aggregate.elements).flat_map(|element| element.literals()).for_each(&mut visit);
    let in_body = rule
        .body
        .iter()
        .filter_map(|part| if let BodyLiteral::Aggregate(_, aggregate) = part { Some(aggregate) } else { None });
    orders
        || in_body
            .chain(head)
            .any(|aggregate| matches!(aggregate.function, AggregateFunction::Min | AggregateFunction::Max))
}

/// The rules that `rule` stands for with `pair` exchanged, in a form that ignores the body's order.
fn swapped(rule: &Rule, pair: [Symbol; 2]) -> Rule {
    let mut rule = rule.rewrite(&mut |term| {
        pair.iter().position(|&value| term.as_value() == Some(value)).map(|at| Term::Value(pair[1 - at]))
    });
    rule.body.sort();
    rule
}

/// Swaps that generate every permutation of each group of interchangeable constants.
pub fn swaps(task: &Task, space: &Space, rules: usize) -> Vec<Swap> {
    if space.len() > MAX_RULES {
        return Vec::new();
    }
    let candidates = space.ids().map(|id| space.rule(id)).collect_vec();
    let background = task
        .background
        .iter()
        .flat_map(|rule| rule.value.unpool().unwrap_or(vec![rule.value.clone()].into()).into_owned())
        .collect_vec();
    let contexts = || task.contexts.iter().flat_map(|context| &context.rules).map(|rule| &rule.value);
    if candidates.iter().chain(&background).chain(contexts()).any(orders_names) {
        return Vec::new();
    }
    let mut named = FxHashSet::default();
    contexts().for_each(|rule| constants(rule, &mut named));
    for partial in task.examples.iter().filter_map(|example| example.partial()) {
        partial.inclusions.iter().chain(&partial.exclusions).for_each(|&atom| constants(&Rule::fact(atom), &mut named));
        partial
            .excluded_patterns
            .iter()
            .for_each(|atom| constants(&Rule { head: Head::Atom(atom.clone()), body: Vec::new() }, &mut named));
    }
    let mut free = Vec::new();
    candidates.iter().for_each(|rule| constants(rule, &mut free));
    let free = free.into_iter().unique().filter(|constant| !named.contains(constant)).take(MAX_CONSTANTS).collect_vec();

    let as_is = |rule| swapped(rule, [Symbol::number(0); 2]);
    let written: FxHashSet<_> = background.iter().map(as_is).collect();
    let ids: FxHashMap<_, _> = candidates.iter().map(as_is).zip(space.ids()).collect();
    let swap = |pair: [Symbol; 2]| -> Option<Swap> {
        (ids.len() == candidates.len() && background.iter().all(|rule| written.contains(&swapped(rule, pair))))
            .then_some(())?;
        let image = |(rule, id)| {
            ids.get(&swapped(rule, pair))
                .filter(|&&other| space.length(other) == space.length(id))
                .map(|&other| (id, other))
        };
        let pairs: Vec<_> = candidates.iter().zip(space.ids()).map(image).collect::<Option<_>>()?;
        Some(pairs.into_iter().filter(|(id, other)| id < other && other.index() < rules).collect())
    };
    let partner = |(at, &first): (usize, &Symbol)| free[at + 1..].iter().find_map(|&second| swap([first, second]));
    free.iter().enumerate().filter_map(partner).collect()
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
