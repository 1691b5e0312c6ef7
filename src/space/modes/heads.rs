//! The heads that suit the variables of a body. Bodies with the same types share one list.

use super::Plan;
use super::draft::{Drafts, HeadDraft, Set};
use super::elements::{Elements, Room, Sets, image};
use super::pattern::{Args, Instance, Types};
use super::schema::Schemas;
use super::symmetry::orbit;
use crate::Error;
use crate::space::budget::Budget;
use crate::space::length::choice_length;
use crate::task::ModeKind;
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

/// How a head's meaning compares with that of the heads before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    New,
    /// It differs from the head before only in a bound that cannot be reached.
    AsBefore,
    /// It can never be satisfied, so the rule is a constraint.
    Forbids,
}

pub(super) struct Variant {
    pub head: u32,
    pub length: u32,
    pub meaning: Meaning,
}

/// Heads with the same atoms.
pub(super) struct Family {
    pub atoms: u32,
    /// The body's variables that it has.
    pub variables: u64,
    /// The union of [`mark`] over its atoms.
    pub marks: u64,
    pub is_empty: bool,
    pub variants: Range<usize>,
}

#[derive(Default)]
pub(super) struct HeadList {
    pub families: Vec<Family>,
    pub variants: Vec<Variant>,
}

/// One bit for an atom, so that most heads are seen at a glance to share no atom with a body.
pub(super) fn mark(atom: &Instance) -> u64 {
    1 << (FxBuildHasher.hash_one((atom.pattern, &atom.args[..])) % 64)
}

/// What a body leaves to its head.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Opening {
    /// Each way to type the body's variables, sorted.
    pub typings: SmallVec<[Types; 1]>,
    pub room: Room,
    /// The number of the first variable that the body does not use.
    pub next_variable: usize,
}

pub(super) struct Heads<'a> {
    schemas: &'a Schemas,
    plan: &'a Plan,
    budget: &'a Budget<'a>,
    lists: FxHashMap<Opening, Rc<HeadList>>,
    groups: IndexSet<Vec<Args>, FxBuildHasher>,
    /// For a group of symmetries and a set of atoms, whether the group maps it to a lesser set.
    duplicates: FxHashMap<(usize, u32), bool>,
}

impl<'a> Heads<'a> {
    pub fn new(schemas: &'a Schemas, plan: &'a Plan, budget: &'a Budget<'a>) -> Self {
        Self {
            schemas,
            plan,
            budget,
            lists: FxHashMap::default(),
            groups: IndexSet::default(),
            duplicates: FxHashMap::default(),
        }
    }

    /// The id of the group that `symmetries` compose; `None` if there are none.
    pub fn group(&mut self, symmetries: &[Args]) -> Option<usize> {
        let known = self.groups.get_index_of(Some(symmetries).filter(|all| !all.is_empty())?);
        Some(known.unwrap_or_else(|| self.groups.insert_full(symmetries.to_vec()).0))
    }

    /// Whether a symmetry in `group` turns the set `atoms` into one that stands for both.
    pub fn is_duplicate(&mut self, atoms: u32, group: Option<usize>, drafts: &mut Drafts) -> Result<bool, Error> {
        let Some(group) = group else { return Ok(false) };
        if let Some(&known) = self.duplicates.get(&(group, atoms)) {
            return Ok(known);
        }
        let (start, symmetries) = (drafts.sets[atoms].clone(), &self.groups[group]);
        let sets = orbit(start, symmetries, self.budget, |set, symmetry| image(set, symmetry, self.schemas, drafts))?;
        for (set, rank) in sets.into_iter().sorted().zip(0..) {
            self.duplicates.insert((group, drafts.sets.id(set)), rank > 0);
        }
        Ok(self.duplicates[&(group, atoms)])
    }

    pub fn list(
        &mut self,
        opening: Opening,
        elements: &mut Elements<'a>,
        drafts: &mut Drafts,
    ) -> Result<Rc<HeadList>, Error> {
        if let Some(known) = self.lists.get(&opening) {
            return Ok(known.clone());
        }
        let (plan, mut list) = (self.plan, HeadList::default());
        if plan.constraints {
            list.variants.push(Variant {
                head: drafts.heads.id(HeadDraft::None),
                length: 0,
                meaning: Meaning::Forbids,
            });
            list.end_family(&Set::new(), drafts);
        }
        for set in self.sets(ModeKind::Head, &opening, elements, drafts)? {
            let head = drafts.heads.id(HeadDraft::Atoms(drafts.sets.id(set.clone())));
            list.variants.push(Variant { head, length: set.len() as u32, meaning: Meaning::New });
            list.end_family(&set, drafts);
        }
        if plan.choices {
            for set in self.sets(ModeKind::ChoiceHead, &opening, elements, drafts)? {
                self.add_choices(&set, opening.next_variable, &mut list, drafts)?;
                list.end_family(&set, drafts);
            }
        }
        Ok(self.lists.entry(opening).or_insert(Rc::new(list)).clone())
    }

    /// The sets of atoms for one kind of head, smallest first.
    fn sets(
        &self,
        kind: ModeKind,
        opening: &Opening,
        elements: &mut Elements<'a>,
        drafts: &mut Drafts,
    ) -> Result<Vec<Set>, Error> {
        let (plan, limits, choice) = (self.plan, self.plan.limits, kind == ModeKind::ChoiceHead);
        let sizes = match kind {
            ModeKind::ChoiceHead => limits.min_head..=limits.max_head,
            _ if plan.disjunctions => 1..=limits.max_head.max(1),
            _ => 1..=1,
        };
        let mut found = IndexSet::<Set, FxBuildHasher>::default();
        let mut heads = 0;
        for types in &opening.typings {
            let offers = elements.offers(kind, types, opening.room, drafts)?;
            let sets =
                Sets { offers: &offers, sizes: sizes.clone(), repeats: limits.min_head > 1, budget: self.budget };
            sets.each(opening.room, &[], &mut |set| {
                let restricted = plan.single_head_variable && (choice || set.len() > 1);
                if !(restricted && has_several_variables(set, drafts)) && found.insert(set.clone()) {
                    heads += if choice { set.len() * (set.len() + 3) / 2 } else { 1 };
                }
                // Up to the body's symmetries, each of these heads makes a rule unless `#bias` objects.
                self.budget.hold(if plan.filtered { found.len() } else { heads / types.len().max(1) })
            })?;
        }
        Ok(found.into_iter().sorted_by_key(Set::len).collect())
    }

    fn add_choices(&self, set: &Set, mut next: usize, list: &mut HeadList, drafts: &mut Drafts) -> Result<(), Error> {
        let elements = || set.iter().map(|&id| &drafts.elements[id]);
        let conditions = elements().map(|element| element.condition.len() as u32).sum();
        let open =
            elements().any(|element| element.locals() > 0 || self.schemas.pattern(element.literal.pattern).ranges);
        let (size, limit) = (set.len() as u32, self.plan.limits.max_head as u32);
        let reach = if open { u32::MAX } else { size };
        let placed = drafts.placed(set, self.schemas, &mut next);
        let atoms = drafts.sets.id(placed);
        // Only `#bias` can make a higher bound the cheapest way to say something.
        let top = if open || self.plan.filtered { limit } else { limit.min(size + 1) };
        self.budget.hold((top as usize).saturating_pow(2) / 2)?;
        for lower in u32::from(size == 0)..=top {
            for upper in lower.max(1)..=top {
                let meaning = match (lower > reach, upper > reach) {
                    (true, _) => Meaning::Forbids,
                    (false, true) if !self.plan.filtered => continue,
                    (false, true) => Meaning::AsBefore,
                    (false, false) => Meaning::New,
                };
                self.budget.step()?;
                let head = drafts.heads.id(HeadDraft::Choice { atoms, lower, upper });
                let length = choice_length(size, lower, upper).saturating_add(conditions);
                list.variants.push(Variant { head, length, meaning });
            }
        }
        Ok(())
    }
}

impl HeadList {
    /// Makes a family of the variants added since the last one.
    fn end_family(&mut self, set: &Set, drafts: &mut Drafts) {
        let elements = || set.iter().map(|&id| &drafts.elements[id]);
        self.families.push(Family {
            variables: elements().fold(0, |all, element| all | element.variables()),
            marks: elements().fold(0, |all, element| all | mark(&element.literal)),
            is_empty: set.is_empty(),
            variants: self.families.last().map_or(0, |last| last.variants.end)..self.variants.len(),
            atoms: drafts.sets.id(set.clone()),
        });
    }
}

fn has_several_variables(set: &Set, drafts: &Drafts) -> bool {
    !set.iter().flat_map(|&id| &drafts.elements[id].literal.args).all_equal()
}
