//! What is proved of the task as written, and how much of that an edit leaves standing.

use super::check::{Check, Checker};
use super::edit::Edit;
use super::{Hypothesis, Learner, Optima};
use crate::Error;
use crate::space::Space;
use crate::task::ExampleId;
use itertools::Itertools;
use std::collections::BTreeSet;

/// The floor of a task that has no solution at any score.
pub(super) const UNSOLVABLE: u64 = u64::MAX;

/// A lower bound on scores, and the examples that its proof may have used.
#[derive(Clone, Default)]
pub(super) struct Bound {
    pub floor: u64,
    pub premises: BTreeSet<ExampleId>,
}

impl Bound {
    fn after(&self, edit: &Edit<'_>) -> Self {
        let saved = self.premises.iter().map(|&id| edit.saving(id)).fold(0, u64::saturating_add);
        match self.floor.saturating_sub(saved) {
            0 => Self::default(),
            lower => Self {
                floor: if self.floor == UNSOLVABLE { UNSOLVABLE } else { lower },
                premises: self.premises.iter().filter_map(|&id| edit.moved(id)).collect(),
            },
        }
    }
}

/// Hypotheses that once tied for the optimum. When all were listed, every other is known to score more,
/// which is just the margin that a changed example can use up.
#[derive(Clone)]
pub(super) struct Ties {
    hypotheses: Vec<Hypothesis>,
    /// For each example, whether their scores have yet to take it in.
    unchecked: Vec<bool>,
    /// A tie that stops being a solution joins them, so what the ties leave uncovered is among its premises.
    pub others: Bound,
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    pub bound: Bound,
    /// The last optimum, and the plain route's verdict on it for each example that has had one.
    pub verified: Option<(Hypothesis, Vec<Option<bool>>)>,
    pub ties: Option<Ties>,
}

impl Progress {
    pub fn after(&self, edit: &Edit<'_>, space: &Space) -> Self {
        let rescored = |old: &Hypothesis| {
            Hypothesis::solution(edit.new, space, old.rules.clone(), edit.survivors(old.uncovered.iter().copied()))
        };
        let verified = self.verified.as_ref();
        Self {
            bound: self.bound.after(edit),
            verified: verified.and_then(|(optimum, verdicts)| Some((rescored(optimum)?, edit.carried(verdicts, None)))),
            ties: self.ties.as_ref().map(|ties| Ties {
                hypotheses: ties.hypotheses.iter().filter_map(rescored).collect(),
                unchecked: edit.carried(&ties.unchecked, true),
                others: ties.others.after(edit),
            }),
        }
    }
}

impl Learner {
    /// A bound that its searches have proved.
    fn proved(&self, floor: u64) -> Bound {
        let used = self.progress.bound.premises.iter().chain(&self.retired).copied();
        Bound { floor, premises: used.chain(self.examples_in_play()).collect() }
    }

    /// Takes note of a plain query's lower bound.
    pub(super) fn note_floor(&mut self, floor: u64) {
        if floor > self.progress.bound.floor {
            self.progress.bound = self.proved(floor);
        }
    }

    /// Takes note of the plain query's optima.
    pub(super) fn note_ties(&mut self, Optima { hypotheses, complete }: &Optima) {
        // A list leaves out what only adds rules of length 0.
        let is_whole = *complete && self.space.is_priced();
        let mut others = if is_whole { self.proved(hypotheses[0].score + 1) } else { self.progress.bound.clone() };
        let unchecked = vec![false; self.task.examples.len()];
        others.premises.extend(hypotheses.iter().flat_map(|tie| &tie.uncovered));
        self.progress.ties = Some(Ties { hypotheses: hypotheses.clone(), unchecked, others });
    }

    /// Optima from before an edit that are worth a try before any search for their like.
    pub(super) fn earlier_optima(&mut self) -> Result<Vec<Hypothesis>, Error> {
        let last = self.progress.verified.as_ref().map(|(optimum, _)| optimum.clone());
        // Should it fail, conflict analysis has to see its rules.
        let last = last.filter(|optimum| optimum.rules.iter().all(|rule| rule.index() < self.horizon.0));
        Ok(self.best_tie()?.into_iter().chain(last).collect())
    }

    /// The best of the ties on the task as it is now. They may raise the lower bound.
    fn best_tie(&mut self) -> Result<Option<Hypothesis>, Error> {
        let Self { task, space, grounder, cancel, progress: Progress { bound, ties: Some(ties), .. }, .. } = self
        else {
            return Ok(None);
        };
        let (mut checker, mut standing) = (Checker::new(task), Vec::new());
        for Hypothesis { rules, uncovered, .. } in &ties.hypotheses {
            let check = Check { task, grounder, cancel, hypothesis: rules, enough: usize::MAX, persistent: true };
            let failed = checker.check(&check, |id| ties.unchecked[id.index()])?.uncovered;
            let uncovered = uncovered.iter().copied().chain(failed).sorted().collect_vec();
            ties.others.premises.extend(&uncovered);
            standing.extend(Hypothesis::solution(task, space, rules.clone(), uncovered));
        }
        ties.hypotheses = standing;
        ties.unchecked.fill(false);
        let best = ties.hypotheses.iter().min_by_key(|tie| tie.score);
        let floor = best.map_or(UNSOLVABLE, |best| best.score).min(ties.others.floor);
        if floor > bound.floor {
            *bound = Bound { floor, ..ties.others.clone() };
        }
        Ok(best.cloned())
    }
}
