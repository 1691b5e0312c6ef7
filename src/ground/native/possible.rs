//! The first pass: which atoms are possible, and which certain, one layer at a time.
//!
//! With the whole space as its rules, both bounds hold for every hypothesis at once.

use super::bundle::Bundle;
use super::catalog::{Output, Predicate};
use super::expr::Bindings;
use super::join::{Join, Open, Scratch, Sink, Stop, Tables};
use super::step::Planner;
use super::strata::Layer;
use super::table::Table;
use super::tree::Leaf;
use crate::Cancel;
use crate::asp::Symbol;
use crate::clingo::{Lit, Weighted};
use itertools::Itertools;
use std::collections::VecDeque;

pub type Fact = (Predicate, &'static [Symbol]);

/// Atoms wait here until their join ends, because a table cannot grow while it is read.
struct Derived<'a> {
    planner: &'a Planner,
    /// Its tables tell repeats from news.
    fresh: Vec<Table>,
    waiting: Vec<(Predicate, u32)>,
    declined: &'a [Table],
    room: usize,
}

impl<'a> Sink<'a> for Derived<'a> {
    fn emit(&mut self, tables: Tables<'_>, leaf: &'a Leaf, bindings: &Bindings, body: &[Open]) -> Result<bool, Stop> {
        let output = self.planner.catalog.output(leaf.output);
        let atom = self.planner.catalog.atom(output.head().expect("a forward plan has a head"));
        let Some(args) = bindings.row(&atom.args) else { return Ok(true) };
        let definite = matches!(output, Output::Derive(_)) && leaf.rules.is_none();
        let certain = definite && body.is_empty();
        let place = self.planner.strata.place(atom.predicate);
        let table = tables.at(place);
        if matches!(output, Output::Choose(_))
            && self.declined.get(place.table as usize).is_some_and(|declined| declined.find(&args).is_some())
        {
            return Ok(true);
        }
        if table.find(&args).is_none_or(|row| certain && !table.is_certain(row))
            && let Some(row) = self.fresh[place.table as usize].insert(&args, certain)
        {
            self.room = self.room.checked_sub(1).ok_or(Stop::TooLarge(Some(leaf.source)))?;
            self.waiting.push((atom.predicate, row));
        }
        Ok(certain || !definite)
    }

    // This pass only asks whether a literal is open, so any literal will do.
    fn all(&mut self, _: &[Open]) -> Lit {
        Lit::of_atom(1)
    }

    fn at_least(&mut self, _: i32, _: &[Weighted]) -> Lit {
        Lit::of_atom(1)
    }
}

pub struct Pass<'a> {
    pub planner: &'a Planner,
    pub bundles: &'a [&'a Bundle],
    pub limit: usize,
    pub cancel: &'a Cancel,
}

impl Pass<'_> {
    /// The tables of `layer`, given those of the layers `below` it and the facts of all layers.
    /// `declined` has, by table, the atoms that no choice may make possible.
    pub fn possible<'f>(
        &self,
        layer: Layer,
        below: [&[Table]; 2],
        facts: impl Iterator<Item = &'f Fact>,
        declined: &[Table],
    ) -> Result<Vec<Table>, Stop> {
        let Self { planner, bundles, cancel, .. } = *self;
        let blank = || (0..planner.strata.tables[layer as usize]).map(|_| Table::default()).collect_vec();
        let mut own = blank();
        for &(predicate, args) in facts {
            let place = planner.strata.place(predicate);
            if place.layer == layer && place.needed {
                own[place.table as usize].insert(args, true);
            }
        }
        let trees = bundles
            .iter()
            .map(|bundle| bundle.forward.range((layer, 0)..=(layer, u32::MAX)))
            .kmerge_by(|a, b| a.0 < b.0);
        let mut trees = trees.peekable();
        if trees.peek().is_none() {
            return Ok(own);
        }
        let mut derived = Derived { planner, fresh: blank(), waiting: Vec::new(), declined, room: self.limit };
        let (mut scratch, mut agenda) = (Scratch::new(), VecDeque::new());
        for (&(_, component), tree) in trees {
            let mut trigger: Option<(Predicate, u32)> = None;
            loop {
                let mut layers = [below[0], below[1], &[]];
                layers[layer as usize] = &own;
                let tables = Tables(layers);
                let mut join = Join {
                    planner,
                    tables,
                    growing: Some(component),
                    scratch: &mut scratch,
                    sink: &mut derived,
                    cancel,
                };
                match trigger {
                    None => join.run(tree)?,
                    Some((predicate, row)) => {
                        let table = tables.at(planner.strata.place(predicate));
                        join.scratch.body.extend((!table.is_certain(row)).then_some(Open::Unknown));
                        for seeds in bundles.iter().filter_map(|bundle| bundle.triggered.get(&predicate)) {
                            join.run_from(seeds, table.row(row))?;
                        }
                        join.scratch.body.clear();
                    }
                }
                for &(predicate, row) in &derived.waiting {
                    let at = planner.strata.place(predicate).table as usize;
                    let news = own[at].insert(derived.fresh[at].row(row), derived.fresh[at].is_certain(row));
                    let recursive = bundles.iter().any(|bundle| bundle.triggered.contains_key(&predicate));
                    agenda.extend(news.filter(|_| recursive).map(|row| (predicate, row)));
                }
                for (predicate, _) in derived.waiting.drain(..).dedup_by(|a, b| a.0 == b.0) {
                    derived.fresh[planner.strata.place(predicate).table as usize].clear();
                }
                trigger = agenda.pop_front();
                if trigger.is_none() {
                    break;
                }
            }
        }
        Ok(own)
    }
}
