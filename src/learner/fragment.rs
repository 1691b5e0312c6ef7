//! A coverage constraint in the form of ground programs, and how each switch can sway it.

use super::Clause;
use crate::asp::Relation;
use crate::clingo::Lit;
use crate::ground::{Head, Program};
use crate::space::RuleSet;
use itertools::Itertools;
use std::sync::Arc;

/// It holds when each part has an answer set, such that `order` holds between the two parts' costs
/// or one of `unless` is true.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fragment {
    pub(super) parts: Vec<Arc<Program>>,
    pub(super) order: Option<Relation>,
    pub(super) unless: Vec<Clause>,
    /// For [`super::ProgramKind::Apart`]: the one part is already in the search, and its answer set
    /// must not hold all of these.
    pub(super) forbidden: Vec<Lit>,
}

/// Whether a switch, or an atom, can help a constraint by being true, and whether it can harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sway {
    pub helps: bool,
    pub harms: bool,
}

impl Sway {
    pub const HELPS: Self = Self { helps: true, harms: false };
    pub const HARMS: Self = Self { helps: false, harms: true };
    pub const BOTH: Self = Self { helps: true, harms: true };

    pub fn with(self, other: Self) -> Self {
        Self { helps: self.helps || other.helps, harms: self.harms || other.harms }
    }

    /// The sway of `lit`'s atom, if `lit` has this one.
    fn through(self, lit: Lit) -> (u32, Self) {
        (lit.atom(), if lit.is_positive() { self } else { Self { helps: self.harms, harms: self.helps } })
    }
}

impl Fragment {
    pub(super) fn of(program: impl Into<Arc<Program>>) -> Self {
        Self { parts: vec![program.into()], ..Self::default() }
    }

    pub(super) fn rules(&self) -> RuleSet {
        let switched = self.parts.iter().flat_map(|part| {
            part.rules.iter().filter_map(|rule| rule.switch).unique().map(|switch| part.rules_of(switch))
        });
        RuleSet::union(
            switched.chain(self.unless.iter().flat_map(|clause| clause.unwanted.iter().chain([&clause.wanted]))),
        )
    }

    /// The sway of each switch of `part`. Where every atom only helps or only harms, turning on a
    /// helpful switch moves some answer set the helpful way, so the constraint stays true.
    pub(super) fn sways(&self, part: &Program) -> Vec<Sway> {
        let mut switches = vec![Sway::default(); part.switches.len()];
        let (mut atoms, definitions) = (part.per_atom(Sway::default()), part.definitions());
        let mut agenda: Vec<_> = self.forbidden.iter().map(|&lit| Sway::HARMS.through(lit)).collect();
        agenda.extend(part.tuples.iter().filter_map(|tuple| Some((tuple.atom?.atom(), Sway::BOTH))));
        let mut pass_on = |index: usize, sway: Sway, agenda: &mut Vec<_>| {
            let rule = &part.rules[index];
            if let Some(switch) = rule.switch {
                let own = if let Head::Choose(_) = rule.head { Sway::HELPS } else { sway };
                switches[switch.0 as usize] = switches[switch.0 as usize].with(own);
            }
            agenda.extend(rule.body.terms().map(|term| sway.through(term.lit)));
        };
        for (index, rule) in part.rules.iter().enumerate() {
            match &rule.head {
                Head::Constraint => pass_on(index, Sway::HARMS, &mut agenda),
                Head::Either(disjuncts) => agenda.extend(disjuncts.iter().map(|atom| (atom.atom(), Sway::BOTH))),
                _ => {}
            }
        }
        let mut heads = part.rules.iter().flat_map(|rule| rule.head.atoms()).map(|atom| atom.atom());
        // An atom that nothing reaches may still lie on an odd cycle.
        while let Some((atom, sway)) =
            agenda.pop().or_else(|| Some((heads.find(|&atom| atoms[atom as usize] == Sway::default())?, Sway::BOTH)))
        {
            let known = &mut atoms[atom as usize];
            if known.with(sway) != *known {
                *known = known.with(sway);
                definitions.of(atom).iter().for_each(|&rule| pass_on(rule as usize, *known, &mut agenda));
            }
        }
        switches
    }
}
