//! Running a join tree over the tables, depth first, and keeping what is left of each body.

use super::catalog::{Predicate, Source};
use super::expr::{Bindings, Hazard, Pattern, matches_all};
use super::step::{Planner, Probe, Step};
use super::strata::Place;
use super::table::{self, Table};
use super::tree::{Leaf, Seeds, Tree};
use crate::Cancel;
use crate::asp::Symbol;
use crate::clingo::{Lit, Weighted};
use rustc_hash::FxHashSet;
use std::cell::Cell;
use std::sync::Arc;

/// Below this size a table is scanned, not indexed.
const SMALL_TABLE: u32 = 6;

/// The tables of each layer.
#[derive(Clone, Copy)]
pub struct Tables<'t>(pub [&'t [Table]; 3]);

impl<'t> Tables<'t> {
    #[inline]
    pub fn at(&self, place: Place) -> &'t Table {
        &self.0[place.layer as usize][place.table as usize]
    }
}

/// A body literal that is neither certainly true nor certainly false.
#[derive(Clone, Copy)]
pub enum Open {
    Atom {
        predicate: Predicate,
        row: u32,
        positive: bool,
    },
    Lit(Lit),
    /// It reads a predicate that is still being computed.
    Unknown,
}

/// Why a grounding was given up.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Cancelled,
    TooLarge(Option<Source>),
    Hazard(Hazard, Option<Source>),
}

impl Stop {
    /// Blames `source`, unless another is blamed already.
    fn blaming(self, source: impl FnOnce() -> Source) -> Self {
        match self {
            Self::TooLarge(None) => Self::TooLarge(Some(source())),
            Self::Hazard(hazard, None) => Self::Hazard(hazard, Some(source())),
            other => other,
        }
    }
}

/// Where a join's results go.
pub trait Sink<'a> {
    /// Takes one instance. `Ok(true)`: no other with the same output can add to it.
    fn emit(&mut self, tables: Tables<'_>, leaf: &'a Leaf, bindings: &Bindings, body: &[Open]) -> Result<bool, Stop>;

    /// A literal that holds when all of `body` does.
    fn all(&mut self, body: &[Open]) -> Lit;

    /// A literal that holds when the true `terms` weigh `bound` or more.
    fn at_least(&mut self, bound: i32, terms: &[Weighted]) -> Lit;
}

/// What the joins of one grounding share.
pub struct Scratch {
    pub bindings: Bindings,
    pub body: Vec<Open>,
    /// For each node, the round in which everything below it was settled. A round is a stretch of
    /// the join in which the outputs' variables keep their values.
    settled: Vec<u64>,
    rounds: u64,
    pub stop: Option<Stop>,
}

thread_local! {
    /// The last grounding's `settled` and `rounds`. Nodes are numbered across the whole space, so
    /// clearing the table would make each small check cost as much as the space is large.
    static SPARE: Cell<(Vec<u64>, u64)> = Cell::default();
}

impl Scratch {
    pub fn new() -> Self {
        let (settled, rounds) = SPARE.take();
        Self { bindings: Bindings::new(), body: Vec::new(), settled, rounds, stop: None }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SPARE.set((std::mem::take(&mut self.settled), self.rounds));
    }
}

pub struct Join<'a, 't, S> {
    pub planner: &'a Planner,
    pub tables: Tables<'t>,
    /// The component whose tables are still growing.
    pub growing: Option<u32>,
    pub scratch: &'t mut Scratch,
    pub sink: &'t mut S,
    pub cancel: &'t Cancel,
}

impl<'a, 't, S: Sink<'a>> Join<'a, 't, S> {
    pub fn run(&mut self, tree: &'a Tree) -> Result<(), Stop> {
        let round = self.new_round();
        self.descend(tree, round);
        let planner = self.planner;
        self.blame(|| tree.source(planner));
        self.scratch.stop.map_or(Ok(()), Err)
    }

    /// Puts down to `source` whatever has just gone wrong.
    #[inline]
    fn blame(&mut self, source: impl FnOnce() -> Source) {
        let Scratch { stop, bindings, .. } = &mut *self.scratch;
        if let Some(found) = stop.or(bindings.hazard.get().map(|hazard| Stop::Hazard(hazard, None))) {
            *stop = Some(found.blaming(source));
        }
    }

    /// Runs the trees that start from an atom with these arguments.
    pub fn run_from(&mut self, seeds: &'a Seeds, args: &[Symbol]) -> Result<(), Stop> {
        for seed in seeds.find(args) {
            if matches_all(&seed.probe.patterns, args, &mut self.scratch.bindings) {
                self.run(&seed.tree)?;
            }
        }
        Ok(())
    }

    fn new_round(&mut self) -> u64 {
        self.scratch.rounds += 1;
        self.scratch.rounds
    }

    #[inline]
    fn is_settled(&self, node: u32, round: u64) -> bool {
        self.scratch.settled.get(node as usize) == Some(&round)
    }

    fn settle(&mut self, node: u32, round: u64) {
        let settled = &mut self.scratch.settled;
        if settled.len() <= node as usize {
            settled.resize(node as usize + 64, 0);
        }
        settled[node as usize] = round;
    }

    /// Returns whether every output below is settled for this round.
    fn descend(&mut self, tree: &'a Tree, round: u64) -> bool {
        let expansion = tree.expand(self.planner);
        let mut all_settled = true;
        for leaf in &expansion.leaves {
            if !self.is_settled(leaf.number, round) {
                match self.sink.emit(self.tables, leaf, &self.scratch.bindings, &self.scratch.body) {
                    Ok(true) => self.settle(leaf.number, round),
                    Ok(false) => all_settled = false,
                    Err(stop) => self.scratch.stop = Some(stop),
                }
                self.blame(|| leaf.source);
            }
        }
        for branch in &expansion.branches {
            if self.is_settled(branch.number, round) {
                continue;
            }
            let (depth, mut settled) = (self.scratch.body.len(), false);
            let mut seen = FxHashSet::<[Symbol; 4]>::default();
            self.step(&branch.step, &mut |join| {
                // What a candidate makes possible does not depend on whether its body is certain.
                let last_word = join.scratch.body.len() == depth || tree.switched && join.growing.is_some();
                let projection = branch.projection.as_deref();
                if let Some(slots @ [_, ..]) = projection {
                    let values = std::array::from_fn(|at| join.scratch.bindings.get(slots[at % slots.len()]));
                    if if last_word { !seen.insert(values) } else { seen.contains(&values) } {
                        return false;
                    }
                }
                let below = if branch.existential { round } else { join.new_round() };
                settled = join.descend(&branch.tree, below) && branch.existential;
                settled || last_word && projection == Some(&[])
            });
            let planner = self.planner;
            self.blame(|| branch.tree.source(planner));
            if settled { self.settle(branch.number, round) } else { all_settled = false }
        }
        all_settled
    }

    /// Calls `then` for each way through `chain`, until it returns true.
    pub fn chain(&mut self, chain: &[Arc<Step>], then: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        let Some((first, rest)) = chain.split_first() else { return then(self) };
        let mut ended = false;
        self.step(first, &mut |join| {
            ended = join.chain(rest, then);
            ended
        });
        ended
    }

    /// Calls `then` for each way in which `step` may hold, with its variables bound and what is open
    /// of it added to the body, until `then` returns true.
    #[inline]
    pub fn step(&mut self, step: &Step, then: &mut impl FnMut(&mut Self) -> bool) {
        let depth = self.scratch.body.len();
        let bindings = &mut self.scratch.bindings;
        let holds = match step {
            Step::Positive(probe) => {
                self.rows(probe, |join, table, row| {
                    if !table.is_certain(row) {
                        join.scratch.body.push(Open::Atom { predicate: probe.predicate, row, positive: true });
                    }
                    let ended = then(join);
                    join.scratch.body.truncate(depth);
                    ended
                });
                false
            }
            Step::Negative(probe) => self.negative(probe),
            Step::Compare(left, relation, right) => left
                .evaluate(bindings)
                .zip(right.evaluate(bindings))
                .is_some_and(|(left, right)| relation.holds(left.cmp(&right))),
            Step::Assign(pattern, value) => {
                value.evaluate(bindings).is_some_and(|value| pattern.matches(value, bindings))
            }
            Step::Range(pattern, low, high) => {
                let number = |expr: &super::expr::Expr| expr.evaluate(bindings)?.as_number();
                let Some(range) = number(low).zip(number(high)).map(|(low, high)| low..=high) else { return };
                match pattern {
                    Pattern::Equal(value) => number(value).is_some_and(|value| range.contains(&value)),
                    _ => {
                        let mut values = range.map(Symbol::number);
                        values.any(|value| {
                            self.is_stopped() || pattern.matches(value, &mut self.scratch.bindings) && then(self)
                        });
                        false
                    }
                }
            }
            Step::Conditional { literal, condition } => self.conditional(literal, condition),
            Step::Aggregate(aggregate) => return self.aggregate(aggregate, then),
        };
        if holds {
            then(self);
        }
        self.scratch.body.truncate(depth);
    }

    #[inline]
    fn is_stopped(&mut self) -> bool {
        if self.cancel.is_cancelled() {
            self.scratch.stop = Some(Stop::Cancelled);
        }
        self.scratch.stop.is_some()
    }

    /// Calls `found` for each matching row until it returns true. `None` if the key is undefined.
    #[inline]
    fn rows(&mut self, probe: &Probe, mut found: impl FnMut(&mut Self, &'t Table, u32) -> bool) -> Option<()> {
        let table = self.tables.at(probe.place);
        let key = self.scratch.bindings.row(&probe.key)?;
        let (listed, scanned): (&[u32], u32) = if probe.exact {
            table.find(&key).map(|row| found(self, table, row));
            return Some(());
        } else if key.is_empty() || table.len() <= SMALL_TABLE {
            (&[], table.len())
        } else {
            (table.lookup(&probe.paths, table::hash(&key)), 0)
        };
        for row in listed.iter().copied().chain(0..scanned) {
            if matches_all(&probe.patterns, table.row(row), &mut self.scratch.bindings)
                && (self.is_stopped() || found(self, table, row))
            {
                break;
            }
        }
        Some(())
    }

    /// With a `_` in it, `not` denies every matching atom.
    fn negative(&mut self, probe: &Probe) -> bool {
        let mut refuted = false;
        let defined = self.rows(probe, |join, table, row| {
            refuted = table.is_certain(row);
            join.scratch.body.push(Open::Atom { predicate: probe.predicate, row, positive: false });
            refuted
        });
        if self.growing == Some(probe.place.component) {
            self.scratch.body.push(Open::Unknown);
        }
        defined.is_some() && !refuted
    }
}
