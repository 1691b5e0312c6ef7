//! Whether a body is the least of its spellings, and which renamings leave it as it is.

use super::pattern::{Args, Instance};
use super::schema::Schemas;
use crate::Error;
use crate::space::budget::Budget;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::hash::Hash;

/// `None` if another order of the literals, with the variables numbered afresh, spells `body` less.
/// Otherwise enough of its symmetries to compose all others: each gives the new number of every variable.
pub(super) fn symmetries_if_least(
    body: &[Instance],
    schemas: &Schemas,
    budget: &Budget<'_>,
) -> Result<Option<Vec<Args>>, Error> {
    let commutes = |literal: &Instance| schemas.pattern(literal.pattern).commutes;
    if !body.windows(2).any(|pair| alike(&pair[0], &pair[1])) && !body.iter().any(commutes) {
        return Ok(Some(Vec::new()));
    }
    let mut search = Respelling { body, schemas, budget, placed: SmallVec::new(), order: Args::new(), found: vec![] };
    Ok((search.explore()? != Outcome::Less).then_some(search.found))
}

fn alike(a: &Instance, b: &Instance) -> bool {
    (a.pattern, a.negated) == (b.pattern, b.negated)
}

struct Respelling<'a> {
    body: &'a [Instance],
    schemas: &'a Schemas,
    budget: &'a Budget<'a>,
    /// The literals that spell the same as the start of the body.
    placed: SmallVec<[usize; 8]>,
    /// Their variables, as they first occur.
    order: Args,
    found: Vec<Args>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Less,
    /// A symmetry was found. All else in its branch mirrors the branch of the identity, which came first.
    Mirrored,
    Exhausted,
}

impl Respelling<'_> {
    fn explore(&mut self) -> Result<Outcome, Error> {
        let is_identity = self.placed.is_sorted() && self.order.iter().copied().eq(0..self.order.len() as u8);
        let is_identity = is_identity && self.placed.last().is_none_or(|&last| last + 1 == self.placed.len());
        let Some(target) = self.body.get(self.placed.len()) else {
            self.found.extend((!is_identity).then(|| self.order.clone()));
            return Ok(if is_identity { Outcome::Exhausted } else { Outcome::Mirrored });
        };
        let known = self.order.len();
        let turns = 1 + usize::from(self.schemas.pattern(target.pattern).commutes);
        for (index, literal) in self.body.iter().enumerate().filter(|(_, literal)| alike(literal, target)) {
            if self.placed.contains(&index) {
                continue;
            }
            for turn in 0..turns {
                let renamed = (0..literal.args.len()).map(|slot| self.number(literal.args[slot ^ turn]));
                match renamed.cmp(target.args.iter().copied()) {
                    Ordering::Less => return Ok(Outcome::Less),
                    Ordering::Greater => {}
                    Ordering::Equal => {
                        self.placed.push(index);
                        let outcome = self.explore()?;
                        self.placed.pop();
                        if outcome == Outcome::Less || (outcome == Outcome::Mirrored && !is_identity) {
                            return Ok(outcome);
                        }
                    }
                }
                self.order.truncate(known);
            }
        }
        if !is_identity {
            self.budget.step()?;
        }
        Ok(Outcome::Exhausted)
    }

    fn number(&mut self, variable: u8) -> u8 {
        let known = self.order.iter().position(|&seen| seen == variable);
        known.unwrap_or_else(|| {
            self.order.push(variable);
            self.order.len() - 1
        }) as u8
    }
}

/// Everything that repeated use of `symmetries` makes of `start`, which comes first.
pub(super) fn orbit<T: Hash + Eq + Clone>(
    start: T,
    symmetries: &[Args],
    budget: &Budget<'_>,
    mut image: impl FnMut(&T, &Args) -> T,
) -> Result<IndexSet<T, FxBuildHasher>, Error> {
    let (mut orbit, mut at) = (IndexSet::from_iter([start]), 0);
    while let Some(member) = orbit.get_index(at).cloned() {
        budget.hold(orbit.len())?;
        orbit.extend(symmetries.iter().map(|symmetry| image(&member, symmetry)));
        at += 1;
    }
    Ok(orbit)
}
