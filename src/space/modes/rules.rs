//! Joins each body with its heads, and leaves out a rule when another that is no dearer means the same.

use super::Plan;
use super::bodies::Body;
use super::draft::{Drafts, Element, HeadDraft, Set, Weight};
use super::elements::{Elements, Room, Sets, image};
use super::heads::{Family, Heads, Meaning, Opening, mark};
use super::pattern::{Args, Instance, Types};
use super::redundancy::Redundancy;
use super::schema::Schemas;
use super::sieve::Sieve;
use super::symmetry::orbit;
use crate::Error;
use crate::space::budget::Budget;
use crate::task::ModeKind;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::{SmallVec, smallvec};

type Typings = SmallVec<[Types; 1]>;
type ElementIds = SmallVec<[u32; 8]>;

pub(super) struct Assembler<'a> {
    schemas: &'a Schemas,
    plan: &'a Plan,
    budget: &'a Budget<'a>,
    sieve: Option<Sieve<'a>>,
    elements: Elements<'a>,
    heads: Heads<'a>,
    redundancy: Redundancy,
    pub drafts: Drafts,
}

impl<'a> Assembler<'a> {
    pub fn new(schemas: &'a Schemas, plan: &'a Plan, sieve: Option<Sieve<'a>>, budget: &'a Budget<'a>) -> Self {
        Self {
            schemas,
            plan,
            budget,
            sieve,
            elements: Elements::new(schemas, budget),
            heads: Heads::new(schemas, plan, budget),
            redundancy: Redundancy::default(),
            drafts: Drafts::default(),
        }
    }

    /// Adds the rules whose plain literals are `body`. `false`: `#bias` rejects every longer body too.
    pub fn add_rules(&mut self, body: &Body<'_>) -> Result<bool, Error> {
        let ids = self.ids(&body.literals[..body.size]);
        if self.sieve.as_mut().is_some_and(|sieve| sieve.is_hopeless(&ids, false, &self.drafts)) {
            return Ok(false);
        }
        if body.safe {
            let studied = if self.plan.exhaustive { &[] } else { &body.literals[..body.size] };
            self.redundancy.study(studied, self.schemas);
            let mut typings: Typings = body.readings.iter().map(|reading| reading.types.clone()).collect();
            typings.dedup();
            self.add_heads(body, &ids, &[], typings, body.symmetries)?;
            if !self.schemas.shapes(ModeKind::Condition).is_empty() {
                self.add_conditionals(body, &ids)?;
            }
        }
        Ok(true)
    }

    fn ids(&mut self, literals: &[Instance]) -> ElementIds {
        literals.iter().map(|literal| self.drafts.elements.id(Element::plain(literal.clone()))).collect()
    }

    /// Appends what `--strict-types` asks for the set of `variables`.
    fn add_type_atoms(&mut self, ids: &mut ElementIds, types: &Types, variables: u64) {
        let Some(patterns) = &self.plan.type_atoms else { return };
        for (&kind, variable) in types.iter().zip(0..).filter(|&(_, variable)| variables >> variable & 1 == 1) {
            let atom = Instance { pattern: patterns[usize::from(kind)], negated: false, args: smallvec![variable] };
            ids.push(self.drafts.elements.id(Element::plain(atom)));
        }
    }

    fn add_conditionals(&mut self, body: &Body<'_>, ids: &[u32]) -> Result<(), Error> {
        let room = Room {
            literals: self.plan.limits.body - body.size,
            variables: self.plan.limits.variables - body.variables(),
        };
        if room.literals < 2 {
            return Ok(());
        }
        let mut found = IndexMap::<Set, Typings, FxBuildHasher>::default();
        for reading in body.readings {
            let offers = self.elements.offers(ModeKind::Body, &reading.types, room, &mut self.drafts)?;
            let sets = Sets { offers: &offers, sizes: 1..=room.literals, repeats: false, budget: self.budget };
            sets.each(room, &reading.recalled, &mut |set| {
                let typings = found.entry(set.clone()).or_default();
                if typings.last() != Some(&reading.types) {
                    typings.push(reading.types.clone());
                }
                self.budget.hold(found.len())
            })?;
        }
        let may_shorten = !self.plan.filtered && self.plan.type_atoms.is_none() && body.size > 0;
        let compose = |one: &Args, other: &Args| one.iter().map(|&variable| other[usize::from(variable)]).collect();
        let group = orbit((0..body.variables() as u8).collect(), body.symmetries, self.budget, compose)?;
        for (set, typings) in found {
            if may_shorten && set.iter().any(|&id| always_holds(&self.drafts.elements[id])) {
                continue;
            }
            let images = group.iter().skip(1).map(|symmetry| image(&set, symmetry, self.schemas, &mut self.drafts));
            let images: Vec<_> = images.zip(group.iter().skip(1)).collect();
            if images.iter().all(|(image, _)| *image >= set) {
                let kept = images.into_iter().filter(|(image, _)| *image == set);
                let symmetries: Vec<_> = kept.map(|(_, symmetry)| symmetry.clone()).collect();
                self.add_heads(body, ids, &set, typings, &symmetries)?;
            }
        }
        Ok(())
    }

    fn add_heads(
        &mut self,
        body: &Body<'_>,
        plain: &[u32],
        conditionals: &[u32],
        typings: Typings,
        symmetries: &[Args],
    ) -> Result<(), Error> {
        let (limits, types) = (self.plan.limits, &body.readings[0].types);
        let (mut size, mut conditioned) = (body.size, 0);
        for &id in conditionals {
            size += self.drafts.elements[id].size();
            conditioned |= self.drafts.elements[id].variables();
        }
        let mut next_variable = body.variables();
        let conditionals = self.drafts.placed(conditionals, self.schemas, &mut next_variable);
        let mut ids: ElementIds = plain.iter().chain(&conditionals).copied().collect();
        self.add_type_atoms(&mut ids, types, u64::MAX);
        let room = Room { literals: limits.rule - size, variables: limits.variables - next_variable };
        let list = self.heads.list(Opening { typings, room, next_variable }, &mut self.elements, &mut self.drafts)?;

        let (literals, spare) = body.literals.split_at(body.size);
        let left_to_head = spare.iter().fold(0, |set, atom| set | atom.variables()) & !conditioned;
        let marks = literals.iter().fold(0, |marks, literal| marks | mark(literal));
        let group = self.heads.group(symmetries);
        // The length of the cheapest rule so far that only forbids this body.
        let mut forbidding = u64::MAX;
        for family in &list.families {
            self.budget.allow(self.drafts.len())?;
            if family.variables & left_to_head != left_to_head
                || (family.is_empty && size == 0)
                || (family.marks & marks != 0 && self.is_tautology(family, literals))
                || self.heads.is_duplicate(family.atoms, group, &mut self.drafts)?
            {
                continue;
            }
            let fixed = family.variables | conditioned;
            let shorter = match self.redundancy.enough(fixed) {
                None => None,
                Some(_) if self.sieve.is_none() => {
                    forbidding = if family.is_empty { 0 } else { forbidding };
                    continue;
                }
                Some(part) => {
                    let (dropped, part) = ((body.size - part.len()) as u32, part.clone());
                    let variables = part.iter().fold(fixed, |set, &at| set | literals[at].variables());
                    let mut ids = part.iter().map(|&at| plain[at]).chain(conditionals.iter().copied()).collect();
                    self.add_type_atoms(&mut ids, types, variables);
                    Some((ids, dropped))
                }
            };
            let mut alike = u64::MAX;
            for variant in &list.variants[family.variants.clone()] {
                let cheapest = match variant.meaning {
                    Meaning::Forbids if left_to_head == 0 => &mut forbidding,
                    Meaning::AsBefore => &mut alike,
                    _ => {
                        alike = u64::MAX;
                        &mut alike
                    }
                };
                let usual = variant.length.saturating_add(size as u32);
                let length = self.length(variant.head, &ids, usual)?;
                let Some(length) = length.filter(|&length| u64::from(length) < *cheapest) else { continue };
                *cheapest = length.into();
                if let Some((ids, dropped)) = &shorter
                    && self.length(variant.head, ids, usual - dropped)?.is_some_and(|other| other <= length)
                {
                    continue;
                }
                self.drafts.add_rule(variant.head, length);
            }
        }
        self.drafts.end_body(&ids);
        Ok(())
    }

    fn is_tautology(&self, family: &Family, body: &[Instance]) -> bool {
        let mut atoms = self.drafts.sets[family.atoms].iter().map(|&id| &self.drafts.elements[id].literal);
        atoms.any(|atom| body.iter().any(|literal| literal.same_atom(atom)))
    }

    /// The rule's length under `#bias`; `None` if that rejects or rewrites it.
    #[inline]
    fn length(&mut self, head: u32, body: &[u32], usual: u32) -> Result<Option<u32>, Error> {
        self.sieve.as_mut().map_or(Ok(Some(usual)), |sieve| sieve.length(head, body, usual, &self.drafts))
    }

    /// Like [`Assembler::add_rules`], for weak constraints. No literal is redundant there: each
    /// variable is in the tuple, and so changes what is counted.
    pub fn add_weak_constraints(&mut self, body: &Body<'_>) -> Result<bool, Error> {
        let mut ids = self.ids(body.literals);
        if self.sieve.as_mut().is_some_and(|sieve| sieve.is_hopeless(&ids, true, &self.drafts)) {
            return Ok(false);
        }
        if !body.safe || body.size == 0 {
            return Ok(true);
        }
        self.add_type_atoms(&mut ids, &body.readings[0].types, u64::MAX);
        let (plan, schemas, variables) = (self.plan, self.schemas, body.variables() as u8);
        let weighs = |&variable: &u8| {
            let mut types = body.readings.iter().map(|reading| reading.types[usize::from(variable)]);
            types.any(|kind| plan.weights.contains(&schemas.types[usize::from(kind)]))
        };
        let signed = |variable| [false, true].map(|negated| Weight::Variable { variable, negated });
        let numbers = plan.weights.iter().filter_map(|weight| weight.as_number()).map(Weight::Number);
        for weight in numbers.chain((0..variables).filter(weighs).flat_map(signed)) {
            for level in 1..=plan.limits.levels as u32 {
                self.budget.allow(self.drafts.len())?;
                let head = self.drafts.heads.id(HeadDraft::Weak { weight, level, variables });
                if let Some(length) = self.length(head, &ids, body.size as u32)? {
                    self.drafts.add_rule(head, length);
                }
            }
        }
        self.drafts.end_body(&ids);
        Ok(true)
    }
}

/// Whether a conditional body literal is true by its form, as `a : b, not b` is.
fn always_holds(element: &Element) -> bool {
    let condition = &element.condition;
    let contradicts = |a: &Instance| a.negated && condition.iter().any(|b| !b.negated && a.same_atom(b));
    condition.iter().any(contradicts)
}
