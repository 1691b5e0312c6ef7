//! A listing that clingo has grounded, and the questions that examples ask of it.

use super::Listing;
use crate::asp::{Rule, Signature, Symbol};
use crate::clingo::{Control, Lit, Model, Observed};
use crate::task::{ContextId, Partial, Task};
use crate::{Cancel, Error};
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

/// An answer set's cost at each level. Lower is better, and the highest level counts first.
#[derive(Clone, Debug, Default)]
pub struct Costs(pub BTreeMap<i32, i64>);

impl Costs {
    pub fn compare(&self, other: &Self) -> Ordering {
        let at = |costs: &Self, level| costs.0.get(level).copied().unwrap_or(0);
        let deciding = self.0.keys().chain(other.0.keys()).filter(|&level| at(self, level) != at(other, level)).max();
        deciding.map_or(Ordering::Equal, |level| at(self, level).cmp(&at(other, level)))
    }
}

/// One distinct tuple of the weak constraints.
#[derive(Clone, Copy, Debug)]
pub struct Tuple {
    pub lit: Lit,
    pub weight: i32,
    pub level: i32,
}

pub(super) fn costs(tuples: &[Tuple], model: &Model<'_>) -> Costs {
    let mut costs = Costs::default();
    for tuple in tuples {
        *costs.0.entry(tuple.level).or_default() += if model.holds(tuple.lit) { tuple.weight.into() } else { 0 };
    }
    costs
}

pub struct Program {
    pub control: Control,
    cost_predicate: Signature,
    tuples: OnceCell<Arc<[Tuple]>>,
}

impl Listing {
    /// The background, a context and a hypothesis, whole.
    pub fn of(task: &Task, context: ContextId, hypothesis: &[Rule]) -> Self {
        let mut listing = Self::new(task);
        listing.extend(task.background.iter().chain(&task.context(context).rules));
        hypothesis.iter().for_each(|rule| listing.push(rule, None));
        listing
    }
}

impl Program {
    pub fn ground(task: &Task, listing: &Listing, cancel: &Cancel) -> Result<Self, Error> {
        Self::ground_within(task, listing, task.flags.ground_limit(), cancel)
    }

    pub(super) fn ground_within(
        task: &Task,
        listing: &Listing,
        max_rules: usize,
        cancel: &Cancel,
    ) -> Result<Self, Error> {
        let mut program = Self::new(listing, cancel)?;
        let grounded = program.control.ground(listing.text(), max_rules);
        grounded.map(|()| program).map_err(|error| listing.explain(&task.sources, error))
    }

    /// Like [`Program::ground`], with a copy of the ground rules.
    pub fn ground_observed(task: &Task, listing: &Listing, cancel: &Cancel) -> Result<(Self, Observed), Error> {
        let mut program = Self::new(listing, cancel)?;
        let observed = program.control.ground_observed(listing.text(), task.flags.ground_limit());
        observed.map(|observed| (program, observed)).map_err(|error| listing.explain(&task.sources, error))
    }

    fn new(listing: &Listing, cancel: &Cancel) -> Result<Self, Error> {
        // With equivalence preprocessing, a disjunctive program can yield a model that is not stable.
        Ok(Self {
            control: Control::new(&["--eq=0", "--models=0"], cancel)?,
            cost_predicate: listing.cost_predicate(),
            tuples: OnceCell::new(),
        })
    }

    /// The assumptions under which answer sets are accepting. `None`: an inclusion cannot be derived.
    pub fn assumptions(&self, partial: &Partial) -> Result<Option<Vec<Lit>>, Error> {
        let mut assumptions = Vec::new();
        for &atom in &partial.inclusions {
            let Some(lit) = self.control.literal(atom)? else { return Ok(None) };
            assumptions.push(lit);
        }
        for &atom in &partial.exclusions {
            assumptions.extend(self.control.literal(atom)?.map(|lit| !lit));
        }
        for pattern in &partial.excluded_patterns {
            let atoms = self.control.atoms(Some(pattern.signature()))?.into_iter();
            assumptions
                .extend(atoms.filter(|&(atom, _)| pattern.term().matches(atom, &mut Vec::new())).map(|(_, lit)| !lit));
        }
        Ok(Some(assumptions))
    }

    pub fn accepts(&mut self, partial: &Partial) -> Result<bool, Error> {
        let Some(assumptions) = self.assumptions(partial)? else { return Ok(false) };
        Ok(self.control.first_model(&assumptions, |_| ())?.is_some())
    }

    /// One accepting answer set, in clingo's order of symbols.
    pub fn answer_set(&mut self, partial: &Partial) -> Result<Option<Vec<Symbol>>, Error> {
        let Some(assumptions) = self.assumptions(partial)? else { return Ok(None) };
        let mut atoms = self.control.first_model(&assumptions, |model| model.atoms())?.transpose()?;
        atoms.iter_mut().for_each(|atoms| atoms.retain(|&atom| !self.is_own(atom)));
        Ok(atoms)
    }

    /// Whether `atom` was added by the listing, and so is not for the user's eyes.
    pub fn is_own(&self, atom: Symbol) -> bool {
        atom.as_function().is_some_and(|(predicate, _)| predicate == self.cost_predicate)
    }

    /// As in clingo, a tuple whose weight or level is no number is ignored.
    pub fn tuples(&self) -> Result<Arc<[Tuple]>, Error> {
        if let Some(tuples) = self.tuples.get() {
            return Ok(tuples.clone());
        }
        let tuple = |(atom, lit): (Symbol, Lit)| {
            Some(Tuple { lit, weight: atom.args()[0].as_number()?, level: atom.args()[1].as_number()? })
        };
        let atoms = self.control.atoms(Some(self.cost_predicate))?;
        Ok(self.tuples.get_or_init(|| atoms.into_iter().filter_map(tuple).collect()).clone())
    }
}
