//! The score as a tree of partial sums (a generalised totalizer), built only as far as it is asked about.
//!
//! Unlike a solver's own bound on a cost, its literals say how much a part of the space uses up, and
//! what is learned about them holds for every later bound.

use super::gates::Gates;
use crate::clingo::{Backend, Lit};
use crate::ground::Lits;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// A bound takes gates in proportion to its steps times the terms, and near the root, to its steps squared.
const MAX_STEPS: u64 = 128;
const MAX_GATES: u64 = 500_000;

enum Part {
    Term(Lit),
    Pair(usize, usize),
}

struct Node {
    part: Part,
    total: u64,
    /// Every sum of its terms is a multiple of this.
    unit: u64,
}

#[derive(Default)]
pub struct Counter {
    /// The last is the root.
    nodes: Vec<Node>,
    /// Terms that are not in the tree yet.
    new: Vec<(Lit, u64)>,
    reached: FxHashMap<(usize, u64), Lit>,
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Counter {
    pub fn add(&mut self, lit: Lit, weight: u32) {
        self.new.extend((weight > 0).then_some((lit, weight.into())));
    }

    /// Takes in the new terms, and returns the root. Terms of one weight have few sums, so they stay together.
    fn grow(&mut self) -> Option<usize> {
        let (root, mut terms) = (self.nodes.len().checked_sub(1), std::mem::take(&mut self.new));
        terms.sort_by_key(|&(_, weight)| weight);
        let groups = terms.chunk_by(|a, b| a.1 == b.1).map(|alike| self.tree(alike)).collect_vec();
        let new = groups.into_iter().tree_reduce(|left, right| self.pair(left, right));
        root.into_iter().chain(new).reduce(|root, new| self.pair(root, new))
    }

    fn tree(&mut self, terms: &[(Lit, u64)]) -> usize {
        if let [(lit, weight)] = *terms {
            self.nodes.push(Node { part: Part::Term(lit), total: weight, unit: weight });
            return self.nodes.len() - 1;
        }
        let (left, right) = terms.split_at(terms.len() / 2);
        let (left, right) = (self.tree(left), self.tree(right));
        self.pair(left, right)
    }

    fn pair(&mut self, left: usize, right: usize) -> usize {
        let (a, b) = (&self.nodes[left], &self.nodes[right]);
        self.nodes.push(Node { part: Part::Pair(left, right), total: a.total + b.total, unit: gcd(a.unit, b.unit) });
        self.nodes.len() - 1
    }

    /// The least score above `score` that its terms may add up to.
    pub fn after(&self, score: u64) -> u64 {
        (score + 1).next_multiple_of(self.nodes.last().map_or(1, |root| root.unit))
    }

    /// A gate for whether the sum is above `score`. `None` if it cannot be, or if that would take too many gates.
    pub fn exceeds(&mut self, backend: &mut Backend<'_>, gates: &mut Gates, score: u64) -> Option<Lit> {
        let root = self.grow()?;
        let Node { total, unit, .. } = self.nodes[root];
        let (steps, terms) = (score / unit, self.nodes.len() as u64 / 2);
        (score < total && steps <= MAX_STEPS && steps * terms <= MAX_GATES)
            .then(|| self.reaches(backend, gates, root, score + 1))
    }

    /// `sum` is positive, and within the node's total.
    fn reaches(&mut self, backend: &mut Backend<'_>, gates: &mut Gates, node: usize, sum: u64) -> Lit {
        let sum = sum.next_multiple_of(self.nodes[node].unit);
        let (left, right) = match self.nodes[node].part {
            Part::Term(lit) => return lit,
            Part::Pair(left, right) => (left, right),
        };
        if let Some(&known) = self.reached.get(&(node, sum)) {
            return known;
        }
        let Node { total, unit, .. } = self.nodes[left];
        let least = sum.saturating_sub(self.nodes[right].total).div_ceil(unit);
        let split = |units: u64| -> Lits {
            let shares = [(left, units * unit), (right, sum.saturating_sub(units * unit))];
            let shares = shares.into_iter().filter(|&(_, share)| share > 0);
            shares.map(|(child, share)| self.reaches(backend, gates, child, share)).collect()
        };
        let bodies = (least..=sum.min(total).div_ceil(unit)).map(split).collect_vec();
        let reached = gates.any(backend, bodies);
        self.reached.insert((node, sum), reached);
        reached
    }
}
