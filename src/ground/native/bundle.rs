//! The join trees of one set of rules: the background, a context, a hypothesis or the whole space.

use super::catalog::{Output, Predicate, Source, TestId};
use super::step::Planner;
use super::strata::{Layer, each_edge};
use super::tree::{Item, Seeds, Tree};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::BTreeMap;

/// How many of a head's shortest bodies each later one is compared with.
const GENERAL_BODIES: usize = 256;

pub struct Bundle {
    /// For each component, the rules that make its atoms possible.
    pub forward: BTreeMap<(Layer, u32), Tree>,
    /// The recursive ones among them again, to run from each new atom of a predicate.
    pub triggered: FxHashMap<Predicate, Seeds>,
    /// The rules that derive a given atom of a predicate.
    pub backward: FxHashMap<Predicate, Seeds>,
    pub constraints: Tree,
    pub disjunctions: Tree,
    pub weak: Tree,
    /// The written plans that neither read nor derive anything that a hypothesis can change.
    pub fixed: Vec<u32>,
}

impl Bundle {
    pub fn new(planner: &Planner, plans: impl Iterator<Item = u32>, switched: bool) -> Self {
        let catalog = &planner.catalog;
        let mut forward = BTreeMap::<_, Vec<Item>>::new();
        let mut triggered = IndexMap::<TestId, Vec<Item>, FxBuildHasher>::default();
        let mut backward = triggered.clone();
        let (mut constraints, mut disjunctions, mut weak) = (Vec::new(), Vec::new(), Vec::new());
        let mut fixed = Vec::new();
        let mut general = FxHashMap::<TestId, Vec<(u64, &[TestId])>>::default();
        for index in plans {
            let (plan, item) = (&catalog.plans[index as usize], Item { plan: index, done: 0 });
            let output = catalog.output(plan.output);
            if let Source::Written(_) = plan.source {
                let mut layer = Layer::Background;
                let heads =
                    if let Output::Either(atoms) = output { atoms.clone() } else { Vec::from_iter(output.head()) };
                for &test in catalog.body(plan).iter().chain(&heads) {
                    each_edge(catalog, test, &mut |predicate, _| {
                        layer = layer.max(planner.strata.place(predicate).layer)
                    });
                }
                fixed.extend((layer < Layer::Hypothesis).then_some(index));
            }
            let Some(head) = output.head() else {
                match output {
                    Output::Constraint => constraints.push(item),
                    Output::Weak(_) => weak.push(item),
                    _ => disjunctions.push(item),
                }
                continue;
            };
            let (place, body) = (planner.strata.place(catalog.atom(head).predicate), catalog.body(plan));
            if !place.needed {
                continue;
            }
            if !matches!(output, Output::Disjunct(_)) {
                backward.entry(head).or_default().push(item);
            }
            // A candidate makes nothing certain, so one with more tests than another adds no possible atom.
            // Nor is there any need to find out what is possible of atoms that only examples name.
            if switched && (place.named_only || is_subsumed(general.entry(head).or_default(), body)) {
                continue;
            }
            forward.entry((place.layer, place.component)).or_default().push(item);
            for (position, &test) in body.iter().enumerate() {
                if catalog
                    .summary(test)
                    .binder
                    .is_some_and(|read| planner.strata.place(read).component == place.component)
                {
                    triggered.entry(test).or_default().push(Item { plan: index, done: 1 << position });
                }
            }
        }
        let tree = |items| Tree::new(items, 0, switched);
        let seeds = |groups: IndexMap<TestId, Vec<Item>, _>| {
            let mut seeds = FxHashMap::<Predicate, Seeds>::default();
            for (atom, items) in groups {
                seeds.entry(catalog.atom(atom).predicate).or_default().add(planner, atom, items, switched);
            }
            seeds
        };
        Self {
            forward: forward.into_iter().map(|(component, items)| (component, tree(items))).collect(),
            triggered: seeds(triggered),
            backward: seeds(backward),
            constraints: tree(constraints),
            disjunctions: tree(disjunctions),
            weak: tree(weak),
            fixed,
        }
    }
}

/// Whether `body` has all the tests of one of `general`. If not, it joins them while there is room.
fn is_subsumed<'a>(general: &mut Vec<(u64, &'a [TestId])>, body: &'a [TestId]) -> bool {
    let sketch = body.iter().fold(0_u64, |sketch, test| sketch | 1 << (test.0 % 64));
    let subsumed =
        general.iter().any(|(other, tests)| other & !sketch == 0 && tests.iter().all(|test| body.contains(test)));
    if !subsumed && general.len() < GENERAL_BODIES {
        general.push((sketch, body));
    }
    subsumed
}
