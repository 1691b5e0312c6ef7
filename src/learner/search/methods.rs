//! The ways in which clingo is asked for a hypothesis.
//!
//! A search by cores proves its bound from 0 each time. Once that is hard, a second solver asks on
//! another core for a hypothesis at the known bound, and then just above it. Its word counts whenever
//! it has one within its budget, whichever thread ends first, so the result does not depend on timing.

use super::loaded::Loaded;
use super::{Search, Solvers};
use crate::learner::Hypothesis;
use crate::{Error, parallel};

/// The most scores that are tried one by one.
const PROBES: u64 = 4;
/// The conflicts that go into making a hypothesis cheaper, when any will do.
const IMPROVING_CONFLICTS: u64 = 5_000;

/// A hypothesis, or that there is none. `None` if the budget ran out.
type Answer = Option<Option<Hypothesis>>;

impl Search<'_> {
    pub(super) fn by_cores(&mut self, floor: u64, budget: Option<u64>) -> Result<Answer, Error> {
        let Solvers { main, prober } = std::mem::take(self.kept.get_mut());
        let mut loaded = self.load(main)?;
        let (this, stop) = (&*self, loaded.cancel.clone());
        let meets_floor =
            |found: &Hypothesis| found.score <= floor && found.rules.iter().all(|&rule| this.space.length(rule) > 0);
        let mut search = || this.solve(&mut loaded, budget, meets_floor);
        let answer = if budget.is_none() && self.effort > 0 && self.is_priced() {
            let probe = || this.probe(prober, floor).inspect(|(_, found)| found.iter().for_each(|_| stop.cancel()));
            let (probed, searched) = parallel::join(probe, search);
            let (prober, found) = probed?;
            self.kept.get_mut().prober = Some(prober);
            if found.is_some() {
                // What the other solver has learned depends on when it was stopped, so it is dropped.
                return Ok(Some(found));
            }
            searched?
        } else {
            search()?
        };
        if self.hard {
            self.effort = loaded.control.conflicts()? + 1;
        }
        self.kept.get_mut().main = Some(loaded);
        Ok(answer)
    }

    /// The cheapest hypothesis, if it is near `floor` and no score takes more conflicts than the last search did.
    fn probe(&self, kept: Option<Loaded>, floor: u64) -> Result<(Loaded, Option<Hypothesis>), Error> {
        let mut prober = self.load(kept)?;
        for score in floor..floor + PROBES {
            prober.control.configure("solve.opt_mode", &format!("enum,{score}"))?;
            match self.solve(&mut prober, Some(self.effort), |_| true)? {
                Some(None) => {}
                answer => return Ok((prober, answer.flatten())),
            }
        }
        Ok((prober, None))
    }

    /// Some hypothesis. Paying for every example is one too, but a poor one, so it is improved on for a while.
    pub(super) fn settle(&mut self) -> Result<Option<Hypothesis>, Error> {
        let kept = self.kept.get_mut().main.take();
        let mut loaded = self.load(kept)?;
        let mut best = None;
        if self.constraints.iter().any(|constraint| self.task.example(constraint.example).penalty.is_some()) {
            loaded.control.configure("solver.opt_strategy", "bb")?;
            loaded.control.configure("solve.opt_mode", "opt")?;
            self.solve(&mut loaded, Some(IMPROVING_CONFLICTS), |found| {
                best = Some(found.clone());
                false
            })?;
        }
        if best.is_none() {
            loaded.control.configure("solve.opt_mode", "ignore")?;
            best = self.solve(&mut loaded, None, |_| true)?.flatten();
        }
        self.kept.get_mut().main = Some(loaded);
        Ok(best)
    }
}
