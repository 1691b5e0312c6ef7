//! Smallest sets of examples that cannot be covered together.
//!
//! Deleting examples for as long as the rest has no solution gives a minimal set. To prove it smallest
//! we use hitting sets: a conflict must hold an example that each solvable subset's solution fails.
//! If no smaller set meets all those failures, there is no smaller conflict.

use super::inquiry::{Activity, Inquiry, in_time};
use crate::learner::Query;
use crate::task::ExampleId;
use crate::{Cancel, Error};
use itertools::Itertools;

/// How much is proved of a conflict, beyond its having no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Proof {
    Unsolvable,
    /// Without any one of its examples it has a solution.
    Minimal,
    /// No set of fewer examples is a conflict.
    Smallest,
}

/// Examples that have no solution, even with all others left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// In rising order.
    pub examples: Vec<ExampleId>,
    pub proof: Proof,
}

/// A conflict on its way to being smallest. It is sound whenever the work stops.
pub(super) struct Narrowing {
    pub conflict: Conflict,
    query: Query,
    /// Every conflict holds an example of each of these sets.
    corrections: Vec<Vec<ExampleId>>,
}

impl Narrowing {
    /// `query` must have no solution.
    pub fn new(inquiry: &Inquiry<'_>, query: Query) -> Self {
        let conflict = Conflict { examples: inquiry.task.example_ids().collect(), proof: Proof::Unsolvable };
        Self { conflict, query, corrections: Vec::new() }
    }

    /// Does both stages, as far as the time allows.
    pub fn finish(mut self, inquiry: &mut Inquiry<'_>) -> Result<Conflict, Error> {
        in_time(self.make_minimal(inquiry).and_then(|()| self.make_smallest(inquiry)))?;
        Ok(self.conflict)
    }

    /// `None` if `examples` are a conflict. Otherwise the other examples that their solution fails.
    fn correction(&self, inquiry: &mut Inquiry<'_>, examples: &[ExampleId]) -> Result<Option<Vec<ExampleId>>, Error> {
        // Under a bound, only the cheapest solution tells whether there is one.
        let any = inquiry.task.max_penalty.is_none() && self.query.max_score.is_none();
        let query = Query { any, ..inquiry.only(examples, &self.query) };
        let Some(solution) = inquiry.best(&query, Activity::Narrowing)? else { return Ok(None) };
        let mut failed = inquiry.uncovered(&solution.rules)?;
        failed.retain(|id| query.ignored.binary_search(id).is_ok());
        Ok(Some(failed))
    }

    /// Makes `examples` the conflict, if they are one.
    fn try_set(&mut self, inquiry: &mut Inquiry<'_>, examples: Vec<ExampleId>) -> Result<bool, Error> {
        if self.corrections.iter().any(|correction| !meets(&examples, correction)) {
            return Ok(false);
        }
        let correction = self.correction(inquiry, &examples)?;
        let is_conflict = correction.is_none();
        self.corrections.extend(correction);
        if is_conflict {
            self.conflict = Conflict { examples, proof: Proof::Unsolvable };
        }
        Ok(is_conflict)
    }

    pub fn make_minimal(&mut self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        if self.conflict.proof >= Proof::Minimal {
            return Ok(());
        }
        if inquiry.learner.examples_in_play().is_empty() {
            inquiry.best(&self.query, Activity::Learning)?;
        }
        let mut in_play = inquiry.learner.examples_in_play();
        in_play.retain(|id| self.conflict.examples.binary_search(id).is_ok());
        if in_play.len() < self.conflict.examples.len() {
            self.try_set(inquiry, in_play)?;
        }
        // Long stretches first, and from the end, so that of two equal examples the earlier stays.
        let mut stretch = self.conflict.examples.len();
        loop {
            stretch = stretch.div_ceil(2).max(1);
            for dropped in self.conflict.examples.clone().rchunks(stretch) {
                let rest = self.conflict.examples.iter().copied().filter(|id| dropped.binary_search(id).is_err());
                self.try_set(inquiry, rest.collect())?;
            }
            if stretch == 1 {
                self.conflict.proof = if self.conflict.examples.len() <= 1 { Proof::Smallest } else { Proof::Minimal };
                return Ok(());
            }
        }
    }

    pub fn make_smallest(&mut self, inquiry: &mut Inquiry<'_>) -> Result<(), Error> {
        while self.conflict.proof == Proof::Minimal {
            let mut smaller = Vec::new();
            let sets = self.corrections.iter().map(Vec::as_slice).collect_vec();
            if !hit(&sets, self.conflict.examples.len() - 1, &mut smaller, &mut Vec::new(), &inquiry.cancel)? {
                self.conflict.proof = Proof::Smallest;
            } else if self.try_set(inquiry, smaller.iter().copied().sorted().collect())? {
                self.make_minimal(inquiry)?;
            } else {
                self.tighten(inquiry, smaller)?;
            }
        }
        Ok(())
    }

    /// Grows a solvable set, whose correction is the newest: the more it covers, the more sets that rules out.
    fn tighten(&mut self, inquiry: &mut Inquiry<'_>, mut solvable: Vec<ExampleId>) -> Result<(), Error> {
        while let Some(&[next, _, ..]) = self.corrections.last().map(Vec::as_slice) {
            solvable.push(next);
            let Some(correction) = self.correction(inquiry, &solvable)? else { break };
            self.corrections.push(correction);
        }
        Ok(())
    }
}

fn meets(examples: &[ExampleId], sorted: &[ExampleId]) -> bool {
    examples.iter().any(|id| sorted.binary_search(id).is_ok())
}

/// Whether at most `room` more examples, none of them `barred`, meet all `sets`. If so, they join `chosen`.
fn hit(
    sets: &[&[ExampleId]],
    room: usize,
    chosen: &mut Vec<ExampleId>,
    barred: &mut Vec<ExampleId>,
    cancel: &Cancel,
) -> Result<bool, Error> {
    let Some(shortest) = sets.iter().min_by_key(|set| set.len()) else { return Ok(true) };
    if cancel.is_cancelled() {
        return Err(Error::Cancelled);
    }
    let barred_before = barred.len();
    for &id in shortest.iter().filter(|_| room > 0) {
        if barred[..barred_before].contains(&id) {
            continue;
        }
        let rest = sets.iter().copied().filter(|set| !meets(&[id], set)).collect_vec();
        if hit(&rest, room - 1, chosen, barred, cancel)? {
            chosen.push(id);
            return Ok(true);
        }
        barred.push(id);
    }
    barred.truncate(barred_before);
    Ok(false)
}
