//! Tests compiled for the variables that are bound when they run, and the order to run them in.

use super::catalog::{AtomExpr, Catalog, Nested, Predicate, Test, TestId};
use super::expr::{Expr, Mask, Pattern, Slot, bit};
use super::strata::{Place, Strata};
use super::table::Path;
use crate::asp::{AggregateFunction, Relation, Signature};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

pub type Chain = Vec<Arc<Step>>;

pub enum Step {
    Positive(Probe),
    Negative(Probe),
    Compare(Expr, Relation, Expr),
    Assign(Pattern, Expr),
    /// The pattern is a variable, bound or not.
    Range(Pattern, Expr, Expr),
    Conditional {
        literal: Arc<Step>,
        condition: Chain,
    },
    Aggregate(AggregateStep),
}

pub struct AggregateStep {
    pub negated: bool,
    pub function: AggregateFunction,
    pub guards: Vec<(Relation, Expr)>,
    pub assigns: Option<Slot>,
    pub elements: Vec<(Vec<Expr>, Chain)>,
}

/// A look-up in a table.
pub struct Probe {
    pub predicate: Predicate,
    pub place: Place,
    pub patterns: Box<[Pattern]>,
    /// The places whose values are known beforehand, and those values.
    pub paths: Vec<Path>,
    pub key: Vec<Expr>,
    /// The key is the whole row.
    pub exact: bool,
}

/// Everything about a task's rules that joins read, from any thread.
pub struct Planner {
    pub catalog: Catalog,
    pub strata: Strata,
    /// For each predicate, the logarithm of how many atoms it is expected to have. It never depends
    /// on which context came first, so that join orders, and with them traces, are repeatable.
    pub log_sizes: Vec<f32>,
    steps: Mutex<FxHashMap<(TestId, Mask), Arc<Step>>>,
    nodes: AtomicU32,
}

impl Planner {
    pub fn new(catalog: Catalog, strata: Strata, log_sizes: Vec<f32>) -> Self {
        Self { catalog, strata, log_sizes, steps: Mutex::default(), nodes: AtomicU32::new(0) }
    }

    /// `None` if no rule or fact has the predicate.
    pub fn place_of(&self, signature: Signature) -> Option<(Predicate, Place)> {
        let predicate = Predicate(self.catalog.predicates.get_index_of(&signature)? as u32);
        Some((predicate, self.strata.place(predicate)))
    }

    /// A number that no other node of a join tree has.
    pub fn node_number(&self) -> u32 {
        self.nodes.fetch_add(1, Ordering::Relaxed)
    }

    /// The position of the test to run next, among those not `done`: filters first, then the atom
    /// that is expected to match fewest rows.
    pub fn next(&self, tests: &[TestId], done: u64, bound: Mask) -> Option<usize> {
        let mut best = None;
        for (position, &test) in
            tests.iter().enumerate().filter(|(position, _)| *position >= 64 || done >> position & 1 == 0)
        {
            let summary = self.catalog.summary(test);
            let open = summary.variables & !bound;
            let cost = match summary.binder {
                Some(_) if open == 0 => 1.0,
                Some(predicate) => {
                    let apart = if open == summary.variables && bound != 0 { 0.5 } else { 0.0 };
                    4.0 + apart
                        + self.log_sizes[predicate.0 as usize] * open.count_ones() as f32 / summary.leaves as f32
                }
                None if !self.catalog.is_ready(test, bound) => continue,
                None => match self.catalog.test(test) {
                    Test::Nested(..) => f32::MAX,
                    Test::Range(..) if open != 0 => 7.0,
                    Test::Negative(_) => 2.0,
                    _ if open != 0 => 3.0,
                    _ => 0.0,
                },
            };
            if best.is_none_or(|(least, earlier, _)| (cost, test) < (least, earlier)) {
                best = Some((cost, test, position));
            }
        }
        best.map(|(_, _, position)| position)
    }

    fn chain(&self, tests: &[TestId], bound: &mut Mask) -> Chain {
        let (mut left, mut chain) = (tests.to_vec(), Chain::new());
        while let Some(position) = self.next(&left, 0, *bound) {
            let test = left.remove(position);
            chain.push(self.step(test, *bound));
            *bound |= self.catalog.summary(test).variables;
        }
        chain
    }

    pub fn step(&self, test: TestId, bound: Mask) -> Arc<Step> {
        let key = (test, bound & self.catalog.summary(test).variables);
        if let Some(step) = self.steps.lock().get(&key) {
            return step.clone();
        }
        let step = Arc::new(self.compile(test, key.1));
        self.steps.lock().insert(key, step.clone());
        step
    }

    fn compile(&self, test: TestId, mut bound: Mask) -> Step {
        let known = |expr: &Expr| expr.variables() & !bound == 0;
        match self.catalog.test(test) {
            Test::Positive(atom) => Step::Positive(self.probe(atom, bound)),
            Test::Negative(atom) => Step::Negative(self.probe(atom, bound)),
            Test::Compare(left, relation, right) => match (known(left), known(right)) {
                (true, true) => Step::Compare(left.clone(), *relation, right.clone()),
                (true, false) => Step::Assign(Pattern::new(right, &mut bound), left.clone()),
                (false, _) => Step::Assign(Pattern::new(left, &mut bound), right.clone()),
            },
            Test::Range(slot, low, high) => {
                Step::Range(Pattern::new(&Expr::Variable(*slot), &mut bound), low.clone(), high.clone())
            }
            Test::Nested(nested, shared) => match &**nested {
                Nested::Conditional { literal, condition } => {
                    let condition = self.chain(condition, &mut bound);
                    Step::Conditional { literal: self.step(*literal, bound), condition }
                }
                Nested::Aggregate { negated, function, guards, elements } => Step::Aggregate(AggregateStep {
                    negated: *negated,
                    function: *function,
                    guards: guards.clone(),
                    assigns: self.catalog.assigned(nested, shared & !bound).filter(|&slot| bound & bit(slot) == 0),
                    elements: elements
                        .iter()
                        .map(|(tuple, tests)| (tuple.clone(), self.chain(tests, &mut { bound })))
                        .collect(),
                }),
            },
        }
    }

    pub fn probe(&self, atom: &AtomExpr, bound: Mask) -> Probe {
        fn keys(args: &[Expr], parent: Path, bound: Mask, found: &mut (Vec<Path>, Vec<Expr>)) {
            for (path, arg) in (0..).map_while(|position| parent.child(position)).zip(args) {
                match arg {
                    Expr::Function(_, inner) => keys(inner, path, bound, found),
                    _ if arg.variables() & !bound == 0 && !arg.has_any() => found.extend([(path, arg.clone())]),
                    _ => {}
                }
            }
        }
        let mut found = Default::default();
        keys(&atom.args, Path::ATOM, bound, &mut found);
        let (paths, key) = found;
        let mut after = bound;
        let patterns = atom.args.iter().map(|arg| Pattern::new(arg, &mut after)).collect();
        Probe {
            predicate: atom.predicate,
            place: self.strata.place(atom.predicate),
            patterns,
            paths,
            exact: *key == *atom.args,
            key,
        }
    }
}
