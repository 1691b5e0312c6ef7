//! Keeping only the part of a program that a question depends on.
//!
//! The part is closed under dependency, and holds every constraint, disjunction and cycle with an
//! odd number of negations. So each of its answer sets extends to one of the whole program.

use super::{GroundRule, Head, Occurrences, Program};
use crate::clingo::Lit;
use std::borrow::Cow;

/// For each atom's number, its strongly connected component, where `rules` lead from each head to
/// the body literals that pass `follows`.
///
/// This is Pearce's variant of Tarjan's algorithm, with a stack of its own: chains of ground rules
/// are too long for petgraph's recursion, and building its graph would cost more than the search.
pub fn components<'a>(
    atoms: u32,
    rules: impl Iterator<Item = &'a GroundRule> + Clone,
    follows: impl Fn(Lit) -> bool,
) -> Vec<u32> {
    let edges = Occurrences::new(atoms, |add| {
        for rule in rules.clone() {
            for term in rule.body.terms().filter(|term| follows(term.lit)) {
                rule.head.atoms().iter().for_each(|head| add(head.atom(), term.lit.atom()));
            }
        }
    });
    // An atom's mark is 0, then the lowest visit number that it reaches, then its component's number.
    let mut marks = vec![0; atoms as usize + 1];
    let (mut visits, mut component) = (0, u32::MAX);
    let (mut path, mut unplaced) = (Vec::new(), Vec::new());
    for start in 0..=atoms {
        let mut entering = Some(start).filter(|&atom| marks[atom as usize] == 0);
        loop {
            if let Some(atom) = entering.take() {
                visits += 1;
                marks[atom as usize] = visits;
                path.push((atom as usize, visits, edges.of(atom)));
            }
            let Some((atom, visit, rest)) = path.last_mut() else { break };
            match rest.split_first() {
                Some((&next, _)) if marks[next as usize] == 0 => entering = Some(next),
                Some((&next, later)) => (marks[*atom], *rest) = (marks[*atom].min(marks[next as usize]), later),
                None => {
                    unplaced.push(*atom);
                    if marks[*atom] == *visit {
                        while let Some(member) = unplaced.pop_if(|member| marks[*member] >= *visit) {
                            marks[member] = component;
                        }
                        component -= 1;
                    }
                    path.pop();
                }
            }
        }
    }
    marks
}

impl Program {
    /// The part that `goal` depends on; with `costs`, the weak constraints' tuples too.
    pub fn sliced(&self, goal: impl IntoIterator<Item = Lit>, costs: bool) -> Cow<'_, Program> {
        let kept = self.relevant(goal, costs);
        if kept.iter().all(|&kept| kept) && (costs || self.tuples.is_empty()) {
            return Cow::Borrowed(self);
        }
        let rules = self.rules.iter().zip(kept).filter(|(_, kept)| *kept).map(|(rule, _)| rule.clone()).collect();
        Cow::Owned(self.with_rules(rules, if costs { self.tuples.clone() } else { Vec::new() }))
    }

    /// [`Program::sliced`], in place.
    pub fn slice(&mut self, goal: impl IntoIterator<Item = Lit>, costs: bool) {
        let mut kept = self.relevant(goal, costs).into_iter();
        self.rules.retain(|_| kept.next() == Some(true));
        self.tuples.retain(|_| costs);
    }

    fn relevant(&self, goal: impl IntoIterator<Item = Lit>, costs: bool) -> Vec<bool> {
        let tuples = if costs { &self.tuples[..] } else { &[] };
        let definitions = self.definitions();
        let mut wanted: Vec<_> =
            goal.into_iter().chain(tuples.iter().filter_map(|tuple| tuple.atom)).map(Lit::atom).collect();
        let mut kept = vec![false; self.rules.len()];
        for (rule, kept) in self.rules.iter().zip(&mut kept) {
            if matches!(rule.head, Head::Constraint | Head::Either(_)) {
                *kept = true;
                wanted.extend(
                    rule.body
                        .terms()
                        .map(|term| term.lit.atom())
                        .chain(rule.head.atoms().iter().map(|atom| atom.atom())),
                );
            }
        }
        let mut reached = self.per_atom(false);
        let mut close = |mut wanted: Vec<u32>, kept: &mut [bool]| {
            while let Some(atom) = wanted.pop() {
                if !std::mem::replace(&mut reached[atom as usize], true) {
                    for &rule in definitions.of(atom) {
                        kept[rule as usize] = true;
                        wanted.extend(self.rules[rule as usize].body.terms().map(|term| term.lit.atom()));
                    }
                }
            }
        };
        close(wanted, &mut kept);
        // A choice can always be declined, so only normal rules can close an odd cycle.
        let rest = self.rules.iter().zip(&kept).filter(|(rule, kept)| !**kept && matches!(rule.head, Head::Derive(_)));
        let rest: Vec<_> = rest.map(|(rule, _)| rule).collect();
        close(on_odd_cycles(self.atoms, &rest), &mut kept);
        kept
    }
}

/// An atom from each component that has a cycle with an odd number of negations.
fn on_odd_cycles(atoms: u32, rules: &[&GroundRule]) -> Vec<u32> {
    if rules.iter().all(|rule| rule.body.terms().all(|term| term.lit.is_positive())) {
        return Vec::new();
    }
    let component = components(atoms, rules.iter().copied(), |_| true);
    let edges = Occurrences::new(atoms, |add| {
        for rule in rules {
            let head = rule.head.atoms()[0].atom();
            let inner =
                rule.body.terms().filter(|term| component[term.lit.atom() as usize] == component[head as usize]);
            inner.for_each(|term| add(head, (term.lit.atom(), !term.lit.is_positive())));
        }
    });
    // A component has no odd cycle exactly when negation can always lead to the other of two colours.
    let mut colours = vec![None; atoms as usize + 1];
    let mut odd = Vec::new();
    for start in 1..=atoms {
        let mut stack = if colours[start as usize].is_none() && !edges.of(start).is_empty() {
            vec![(start, false)]
        } else {
            continue;
        };
        while let Some((atom, colour)) = stack.pop() {
            match colours[atom as usize] {
                Some(earlier) if earlier != colour => odd.push(start),
                Some(_) => {}
                None => {
                    colours[atom as usize] = Some(colour);
                    stack.extend(edges.of(atom).iter().map(|&(next, negated)| (next, colour != negated)));
                }
            }
        }
    }
    odd
}
