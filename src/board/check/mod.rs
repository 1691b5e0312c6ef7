//! Questions about boards, put to plain clingo. Each grounds afresh, and can be cancelled.

mod browse;
mod fault;
mod instance;
mod probe;
mod trace;
mod why;

pub use browse::{Board, Count, Gallery};
pub use fault::{Cause, Fault, Origin, Premise};
pub use instance::Instance;
pub use why::Why;

use super::{Layout, Position, Stage};
use crate::asp::{Rule, Symbol};
use crate::clingo::{Lit, Model};
use crate::plain::{Listing, Program};
use crate::task::Task;
use crate::{Cancel, Error};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The program that boards are checked against: a task's background, and some rules.
#[derive(Clone, Copy)]
pub struct Check<'a> {
    pub task: &'a Task,
    pub layout: &'a Arc<Layout>,
    /// The learned hypothesis, an earlier candidate, or any others.
    pub rules: &'a [Rule],
    pub cancel: &'a Cancel,
}

/// What the program makes of a position. The atoms are the open ones of an answer set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// An answer set plays the marks of the position, and no others.
    Solution(Vec<Symbol>),
    /// Every answer set that extends the position plays more.
    Completable(Vec<Symbol>),
    Impossible,
}

impl Verdict {
    pub fn atoms(&self) -> &[Symbol] {
        match self {
            Self::Solution(atoms) | Self::Completable(atoms) => atoms,
            Self::Impossible => &[],
        }
    }
}

/// A grounding in one context.
pub struct Grounding {
    program: Program,
    pub stage: Arc<Stage>,
    /// The literal of each of the stage's open atoms.
    lits: Vec<Lit>,
}

impl Check<'_> {
    /// Grounds the program in the position's context.
    pub fn ground(&self, position: &Position) -> Result<Grounding, Error> {
        let mut listing = Listing::new(self.task);
        listing.extend(&self.task.background);
        position.context.iter().chain(self.rules).for_each(|rule| listing.push(rule, None));
        self.ground_listing(&listing, position, |_| true)
    }

    /// `shown` tells the user's atoms from those that the listing adds.
    fn ground_listing(
        &self,
        listing: &Listing,
        position: &Position,
        shown: impl Fn(Symbol) -> bool,
    ) -> Result<Grounding, Error> {
        let program = Program::ground(self.task, listing, self.cancel)?;
        let mut predicates = self.layout.layers.iter().map(|layer| Some(layer.pattern.signature())).collect_vec();
        if predicates.is_empty() {
            predicates.extend(self.task.shown.iter().copied().map(Some));
        }
        if predicates.is_empty() {
            predicates.push(None);
        }
        let (mut lits, mut atoms) = (FxHashMap::default(), Vec::new());
        for predicate in predicates.into_iter().unique() {
            for (atom, lit) in program.control.atoms(predicate)? {
                let drawn = !self.layout.is_grid() || self.layout.marks(atom).next().is_some();
                if drawn && shown(atom) && !program.is_own(atom) {
                    lits.insert(atom, lit);
                    atoms.push((atom, program.control.is_fact(atom)?));
                }
            }
        }
        let stage = Stage::new(self.task, self.layout, self.rules, position, &atoms);
        Ok(Grounding { program, lits: stage.open.iter().map(|atom| lits[atom]).collect(), stage: Arc::new(stage) })
    }
}

impl Grounding {
    /// The open atoms of an answer set that extends `position`, if there is one.
    pub fn complete(&mut self, position: &Position) -> Result<Option<Vec<Symbol>>, Error> {
        let Some(assumptions) = self.program.assumptions(&position.partial())? else { return Ok(None) };
        Ok(self.program.control.first_model(&assumptions, |model| held(&self.stage, &self.lits, model))?)
    }

    pub fn judge(&mut self, position: &Position) -> Result<Verdict, Error> {
        if let Some(atoms) = self.complete(&self.stage.close(position))? {
            return Ok(Verdict::Solution(atoms));
        }
        Ok(self.complete(position)?.map_or(Verdict::Impossible, Verdict::Completable))
    }
}

/// The open atoms that hold in `model`.
fn held(stage: &Stage, lits: &[Lit], model: &Model<'_>) -> Vec<Symbol> {
    stage.open.iter().zip(lits).filter(|&(_, &lit)| model.holds(lit)).map(|(&atom, _)| atom).collect()
}
