//! Plans arranged as a tree of shared prefixes, so that one join serves many rules.
//!
//! A node's children are planned when a join first gets there. Most bodies of a large space hold in
//! no context, and are never planned at all.

use super::catalog::{OutputId, Source, TestId};
use super::expr::{Mask, Slot, bit};
use super::step::{Planner, Probe, Step};
use super::table::{self, Path};
use crate::asp::Symbol;
use crate::space::RuleId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::{Arc, OnceLock};

/// A plan on its way down the tree.
#[derive(Clone, Copy)]
pub struct Item {
    pub plan: u32,
    /// The positions of the tests that the path so far has run.
    pub done: u64,
}

pub struct Tree {
    items: Box<[Item]>,
    bound: Mask,
    /// Whether candidates hang on switches, or are simply there.
    pub switched: bool,
    expansion: OnceLock<Expansion>,
}

#[derive(Default)]
pub struct Expansion {
    pub leaves: Vec<Leaf>,
    pub branches: Vec<Branch>,
}

/// The plans that end at one node with one output.
pub struct Leaf {
    pub number: u32,
    pub output: OutputId,
    /// `None` if the output needs no switch.
    pub rules: Option<SmallVec<[RuleId; 2]>>,
    /// The first of the plans, to blame when a limit is passed.
    pub source: Source,
}

pub struct Branch {
    pub number: u32,
    pub step: Arc<Step>,
    /// No output below uses a variable that this step binds: once they all hold, it can stop.
    pub existential: bool,
    /// If nothing below uses some variable that it binds, those that are used. After a certain match,
    /// another that gives them the same values adds nothing.
    pub projection: Option<SmallVec<[Slot; 4]>>,
    pub tree: Tree,
}

impl Tree {
    pub fn new(items: Vec<Item>, bound: Mask, switched: bool) -> Self {
        Self { items: items.into(), bound, switched, expansion: OnceLock::new() }
    }

    #[inline]
    pub fn expand(&self, planner: &Planner) -> &Expansion {
        self.expansion.get_or_init(|| self.plan(planner))
    }

    /// One of the rules that pass through this node.
    #[cold]
    pub fn source(&self, planner: &Planner) -> Source {
        planner.catalog.plans[self.items[0].plan as usize].source
    }

    #[cold]
    fn plan(&self, planner: &Planner) -> Expansion {
        let catalog = &planner.catalog;
        let (mut ended, mut going) = (Vec::new(), Vec::with_capacity(self.items.len()));
        for &Item { plan, done } in &self.items {
            let found = &catalog.plans[plan as usize];
            let body = catalog.body(found);
            match planner.next(body, done, self.bound) {
                Some(position) => going.push((body[position], Item { plan, done: done | 1 << position })),
                None => ended.push((found.output, found.source)),
            }
        }
        ended.sort_by_key(|&(output, _)| output);
        going.sort_by_key(|&(test, _)| test);
        let leaf = |plans: &[(OutputId, Source)]| {
            let rules = plans.iter().map(|&(_, source)| match source {
                Source::Candidate(rule) if self.switched => Some(rule),
                _ => None,
            });
            Leaf { number: planner.node_number(), output: plans[0].0, rules: rules.collect(), source: plans[0].1 }
        };
        Expansion {
            leaves: ended.chunk_by(|a, b| a.0 == b.0).map(leaf).collect(),
            branches: going.chunk_by(|a, b| a.0 == b.0).map(|items| self.branch(planner, items)).collect(),
        }
    }

    fn branch(&self, planner: &Planner, items: &[(TestId, Item)]) -> Branch {
        let (catalog, test) = (&planner.catalog, items[0].0);
        let binds = catalog.summary(test).variables & !self.bound;
        let (mut in_outputs, mut in_tests) = (0, 0);
        for (_, Item { plan, done }) in items.iter().take_while(|_| binds != 0) {
            let plan = &catalog.plans[*plan as usize];
            in_outputs |= catalog.output_variables(plan.output);
            for (_, &later) in catalog.body(plan).iter().enumerate().filter(|(position, _)| done >> position & 1 == 0) {
                in_tests |= catalog.summary(later).variables;
            }
        }
        let used = binds & (in_outputs | in_tests);
        Branch {
            number: planner.node_number(),
            step: planner.step(test, self.bound),
            existential: binds & in_outputs == 0,
            projection: (used != binds && used.count_ones() <= 4)
                .then(|| (0..Mask::BITS as Slot).filter(|&slot| used & bit(slot) != 0).collect()),
            tree: Tree::new(items.iter().map(|&(_, item)| item).collect(), self.bound | binds, self.switched),
        }
    }
}

/// Trees that start from one given atom of a predicate, found by the constants that they expect in it.
#[derive(Default)]
pub struct Seeds(Vec<(Vec<Path>, SeedsByKey)>);

type SeedsByKey = FxHashMap<u64, Vec<Seed>>;

pub struct Seed {
    pub probe: Probe,
    pub tree: Tree,
}

impl Seeds {
    /// `atom` is a positive test.
    pub fn add(&mut self, planner: &Planner, atom: TestId, items: Vec<Item>, switched: bool) {
        let probe = planner.probe(planner.catalog.atom(atom), 0);
        let Some(constants) = super::expr::Bindings::new().row(&probe.key) else { return };
        let group = self.0.iter().position(|(paths, _)| *paths == probe.paths).unwrap_or_else(|| {
            self.0.push((probe.paths.clone(), FxHashMap::default()));
            self.0.len() - 1
        });
        let tree = Tree::new(items, planner.catalog.summary(atom).variables, switched);
        self.0[group].1.entry(table::hash(&constants)).or_default().push(Seed { probe, tree });
    }

    /// The seeds that may match an atom with these arguments.
    pub fn find(&self, args: &[Symbol]) -> impl Iterator<Item = &Seed> {
        self.0.iter().filter_map(|(paths, seeds)| seeds.get(&table::key(paths, args)?)).flatten()
    }
}
