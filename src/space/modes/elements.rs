//! What can be built on the variables of a body: head atoms and conditional literals, and sets of them.

use super::bodies::fill;
use super::draft::{Drafts, Element, LOCAL, Set};
use super::pattern::{Args, Instance, Types, first};
use super::schema::{Schemas, Source};
use crate::Error;
use crate::space::budget::Budget;
use crate::task::ModeKind;
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};
use std::hash::BuildHasher;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// A literal with a condition takes about so many times the work and memory of a rule.
const CONDITIONAL_WEIGHT: usize = 20;

/// What a rule has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Room {
    pub literals: usize,
    pub variables: usize,
}

/// An element, and a declaration that gives its literal.
pub(super) struct Offer<'a> {
    pub element: u32,
    source: &'a Source,
    needs: Room,
}

pub(super) struct Elements<'a> {
    schemas: &'a Schemas,
    budget: &'a Budget<'a>,
    offers: FxHashMap<(ModeKind, Types, Room), Rc<[Offer<'a>]>>,
}

impl<'a> Elements<'a> {
    pub fn new(schemas: &'a Schemas, budget: &'a Budget<'a>) -> Self {
        Self { schemas, budget, offers: FxHashMap::default() }
    }

    /// The elements that modes of `kind` give over variables of `types`. Those of a body have a
    /// condition, those of a choice may, and those of a normal head have none.
    pub fn offers(
        &mut self,
        kind: ModeKind,
        types: &Types,
        mut room: Room,
        drafts: &mut Drafts,
    ) -> Result<Rc<[Offer<'a>]>, Error> {
        let schemas = self.schemas;
        if kind == ModeKind::Head || schemas.shapes(ModeKind::Condition).is_empty() {
            room = Room { literals: 1, variables: 0 };
        }
        let key = (kind, types.clone(), room);
        if let Some(known) = self.offers.get(&key) {
            return Ok(known.clone());
        }
        let mut found = IndexMap::<_, _, FxBuildHasher>::default();
        let growth = Growth { schemas, budget: self.budget, globals: types.len(), room };
        for shape in schemas.shapes(kind).iter().filter(|shape| !schemas.pattern(shape.pattern).anonymous) {
            for source in &shape.sources {
                fill(source, types, types.len() + room.variables, &mut |args, types| {
                    let literal = Instance { pattern: shape.pattern, negated: shape.negated, args: args.clone() };
                    growth.grow(&mut Element::plain(literal), types, 0, &mut |element| {
                        let weight = if element.condition.is_empty() { 1 } else { CONDITIONAL_WEIGHT };
                        self.budget.spend(weight)?;
                        if kind != ModeKind::Body || !element.condition.is_empty() {
                            let needs = Room { literals: element.size(), variables: element.locals() };
                            let element = drafts.elements.id(element);
                            found.insert((element, source.mode), Offer { element, source, needs });
                        }
                        self.budget.hold(found.len() * weight)
                    })
                })?;
            }
        }
        // Sets are built in this order, so that they come out sorted.
        found.sort_unstable_keys();
        Ok(self.offers.entry(key).or_insert(found.into_values().collect()).clone())
    }
}

/// Adds conditions to a literal.
struct Growth<'a> {
    schemas: &'a Schemas,
    budget: &'a Budget<'a>,
    globals: usize,
    room: Room,
}

impl Growth<'_> {
    /// The recall of `#modec` is not applied, since ILASP's spaces exceed it.
    fn grow(
        &self,
        element: &mut Element,
        types: &Types,
        from: usize,
        visit: &mut dyn FnMut(Element) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.budget.step()?;
        let bind = |set, instance: &Instance| set | instance.bound(self.schemas.pattern(instance.pattern));
        if element.condition.iter().fold(first(self.globals), bind) == first(types.len()) {
            let globals = self.globals as u8;
            let local = element.renamed(self.schemas, |arg| arg.checked_sub(globals).map_or(arg, |n| LOCAL + n));
            visit(standard_spelling(local, self.schemas))?;
        }
        if element.size() >= self.room.literals {
            return Ok(());
        }
        for (index, shape) in self.schemas.shapes(ModeKind::Condition).iter().enumerate().skip(from) {
            let pattern = self.schemas.pattern(shape.pattern);
            for source in &shape.sources {
                fill(source, types, self.globals + self.room.variables, &mut |args, types| {
                    let literal = Instance { pattern: shape.pattern, negated: shape.negated, args: args.clone() };
                    let repeats = index == from && element.condition.last().is_some_and(|last| last.args >= *args);
                    if repeats || (pattern.commutes && args[0] > args[1]) {
                        return Ok(());
                    }
                    element.condition.push(literal);
                    self.grow(element, types, index, visit)?;
                    element.condition.pop();
                    Ok(())
                })?;
            }
        }
        Ok(())
    }
}

/// The one way to number the local variables of `element` that all its renamings share.
fn standard_spelling(element: Element, schemas: &Schemas) -> Element {
    let locals = element.locals();
    if locals < 2 {
        return element;
    }
    // Variables are ordered by where they stand. Only those that this leaves tied are tried in every order.
    let mut places: SmallVec<[(usize, u64); 8]> = smallvec![(usize::MAX, 0); locals];
    for (position, instance) in element.instances().enumerate() {
        let commutes = schemas.pattern(instance.pattern).commutes;
        let masked: Args = instance.args.iter().map(|&arg| arg.min(LOCAL)).collect();
        for (slot, &arg) in instance.args.iter().enumerate().filter(|&(_, &arg)| arg >= LOCAL) {
            let (slot, (first_slot, colour)) = (if commutes { 0 } else { slot }, &mut places[usize::from(arg - LOCAL)]);
            *first_slot = if position == 0 { slot.min(*first_slot) } else { *first_slot };
            *colour =
                colour.wrapping_add(FxBuildHasher.hash_one((instance.pattern, instance.negated, slot, &masked[..])));
        }
    }
    let ranked: Args = (0..locals as u8).sorted_by_key(|&local| places[usize::from(local)]).collect();
    let spell = |order: &[u8]| {
        let rank = |local| order.iter().position(|&other| other == local).expect("every local has a rank") as u8;
        element.renamed(schemas, |arg| arg.checked_sub(LOCAL).map_or(arg, |local| LOCAL + rank(local)))
    };
    let ties = ranked.chunk_by(|&a, &b| places[usize::from(a)] == places[usize::from(b)]);
    if ties.clone().count() == locals {
        return spell(&ranked);
    }
    let orders = ties.map(|tied| tied.iter().copied().permutations(tied.len())).multi_cartesian_product();
    orders.map(|order| spell(&order.concat())).min().expect("there is an order")
}

/// The sorted set that `symmetry` makes of `set`.
pub(super) fn image(set: &[u32], symmetry: &Args, schemas: &Schemas, drafts: &mut Drafts) -> Set {
    let rename = |arg: u8| symmetry.get(usize::from(arg)).copied().unwrap_or(arg);
    let renamed =
        |&id: &u32| drafts.elements.id(standard_spelling(drafts.elements[id].renamed(schemas, rename), schemas));
    let mut image: Set = set.iter().map(renamed).collect();
    image.sort_unstable();
    image
}

/// Chooses sets of elements, within their recalls.
pub(super) struct Sets<'a> {
    pub offers: &'a [Offer<'a>],
    pub sizes: RangeInclusive<usize>,
    /// An element may come twice, with other local variables.
    pub repeats: bool,
    pub budget: &'a Budget<'a>,
}

impl Sets<'_> {
    /// Visits each set that fits in `room`, after literals from the modes `recalled`. One may come twice.
    pub fn each(
        &self,
        room: Room,
        recalled: &[u32],
        visit: &mut impl FnMut(&Set) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if *self.sizes.start() > room.literals || self.sizes.is_empty() {
            return Ok(());
        }
        let longest = self.offers.iter().map(|offer| offer.needs.literals).max().unwrap_or(0);
        let within = |literals| self.offers.iter().positions(|offer| offer.needs.literals <= literals).collect();
        self.extend(&mut Set::new(), &(0..=longest).map(within).collect_vec(), 0, room, &mut recalled.to_vec(), visit)
    }

    /// `fitting` has, for each number of literals, the offers that need no more.
    fn extend(
        &self,
        set: &mut Set,
        fitting: &[Vec<usize>],
        from: usize,
        room: Room,
        recalled: &mut Vec<u32>,
        visit: &mut impl FnMut(&Set) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.sizes.contains(&set.len()) {
            visit(set)?;
        }
        if set.len() == *self.sizes.end() || room.literals == 0 {
            return Ok(());
        }
        let indices = &fitting[room.literals.min(fitting.len() - 1)];
        for &index in &indices[indices.partition_point(|&index| index < from)..] {
            let offer = &self.offers[index];
            let repeated = set.last() == Some(&offer.element) && !(self.repeats && offer.needs.variables > 0);
            let Some(variables) = room.variables.checked_sub(offer.needs.variables) else { continue };
            let literals = room.literals - offer.needs.literals;
            if !repeated && offer.source.has_room(recalled) {
                self.budget.step()?;
                set.push(offer.element);
                recalled.push(offer.source.mode);
                self.extend(set, fitting, index, Room { literals, variables }, recalled, visit)?;
                recalled.pop();
                set.pop();
            }
        }
        Ok(())
    }
}
