//! The order in which predicates are computed, and which of them can be computed once for all.

use super::catalog::{Catalog, Nested, Output, Predicate, Test, TestId};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashSet;

/// What a predicate's atoms depend on. Each layer's tables are kept for as long as that stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Background,
    Context,
    Hypothesis,
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub layer: Layer,
    /// Its table among those of the layer.
    pub table: u32,
    /// Predicates that depend on each other have one component; it follows those that they read.
    pub component: u32,
    /// Whether an example or a constraint can depend on it.
    pub needed: bool,
    /// Whether only examples look at it, and only at atoms that they name.
    pub named_only: bool,
}

pub struct Strata {
    places: Vec<Place>,
    /// How many tables each layer has.
    pub tables: [usize; 3],
    /// Predicates on a cycle through negation, which can remove answer sets as a constraint does.
    pub unstratified: Vec<Predicate>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Positive,
    Negative,
    /// Through an aggregate or a condition.
    Complete,
}

/// Calls `visit` for each predicate that a test reads.
pub fn each_edge(catalog: &Catalog, test: TestId, visit: &mut impl FnMut(Predicate, Edge)) {
    match catalog.test(test) {
        Test::Positive(atom) => visit(atom.predicate, Edge::Positive),
        Test::Negative(atom) => visit(atom.predicate, Edge::Negative),
        Test::Nested(nested, _) => {
            if let Nested::Conditional { literal, .. } = **nested {
                each_edge(catalog, literal, visit);
            }
            for inner in nested.conditions() {
                if let Test::Positive(atom) | Test::Negative(atom) = catalog.test(inner) {
                    visit(atom.predicate, Edge::Complete);
                }
            }
        }
        Test::Compare(..) | Test::Range(..) => {}
    }
}

impl Strata {
    /// `own_layers` has, for each predicate, the highest layer that defines it; `asked` are those
    /// that examples name, and `scanned` those that they match with `_`. `None` if an aggregate or a condition is recursive.
    pub fn new(catalog: &Catalog, own_layers: &[Layer], asked: &[Predicate], scanned: &[Predicate]) -> Option<Self> {
        let mut graph = DiGraph::<(), Edge>::new();
        own_layers.iter().for_each(|_| _ = graph.add_node(()));
        let mut wanted = scanned.to_vec();
        let mut seen = FxHashSet::default();
        let mut last_reader = vec![None; catalog.test_count()];
        for plan in &catalog.plans {
            let output = catalog.output(plan.output);
            let head = output.head().map(|atom| catalog.atom(atom).predicate);
            wanted.extend(head.filter(|_| matches!(output, Output::Disjunct(_))));
            for &test in catalog.body(plan) {
                if last_reader[test.0 as usize].replace(head) != Some(head) && seen.insert((head, test)) {
                    each_edge(catalog, test, &mut |read, edge| match head {
                        Some(head) => _ = graph.add_edge(head.0.into(), read.0.into(), edge),
                        None => wanted.push(read),
                    });
                }
            }
        }
        let mut read = vec![false; own_layers.len()];
        wanted
            .iter()
            .map(|predicate| predicate.0 as usize)
            .chain(graph.edge_references().map(|edge| edge.target().index()))
            .for_each(|at| read[at] = true);
        wanted.extend(asked);
        let blank = Place { layer: Layer::Background, table: 0, component: u32::MAX, needed: false, named_only: false };
        let mut this = Self { places: vec![blank; own_layers.len()], tables: [0; 3], unstratified: Vec::new() };
        for (members, component) in petgraph::algo::kosaraju_scc(&graph).iter().zip(0..) {
            members.iter().for_each(|member| this.places[member.index()].component = component);
            let mut layer = members.iter().map(|member| own_layers[member.index()]).max()?;
            let mut stratified = true;
            for edge in members.iter().flat_map(|&member| graph.edges(member)) {
                let read = this.places[edge.target().index()];
                layer = layer.max(read.layer);
                match edge.weight() {
                    Edge::Complete if read.component == component => return None,
                    Edge::Negative if read.component == component => stratified = false,
                    _ => {}
                }
            }
            for member in members {
                let tables = &mut this.tables[layer as usize];
                this.places[member.index()] =
                    Place { layer, table: *tables as u32, component, needed: false, named_only: !read[member.index()] };
                *tables += 1;
                this.unstratified.extend((!stratified).then_some(Predicate(member.index() as u32)));
            }
        }
        wanted.extend(&this.unstratified);
        while let Some(predicate) = wanted.pop() {
            if !std::mem::replace(&mut this.places[predicate.0 as usize].needed, true) {
                wanted.extend(
                    graph.neighbors(NodeIndex::new(predicate.0 as usize)).map(|read| Predicate(read.index() as u32)),
                );
            }
        }
        Some(this)
    }

    #[inline]
    pub fn place(&self, predicate: Predicate) -> Place {
        self.places[predicate.0 as usize]
    }
}
