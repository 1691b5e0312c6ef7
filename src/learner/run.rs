//! The CDILP loop, as in section 3.3 of the paper.

use super::analysis::Conflict;
use super::check::{Check, Findings};
use super::horizon::Horizon;
use super::search::{Search, Searched};
use super::{Constraint, Hypothesis, Learner, Outcome, PhaseTimes, Query, Step, Verdict};
use crate::task::ExampleId;
use crate::{Error, plain};
use itertools::Itertools;
use std::time::{Duration, Instant};

/// Without penalties, the most counterexamples that one iteration analyses.
const COUNTEREXAMPLES: usize = 2;
/// The same once searches are hard, when an iteration saved is worth a larger program.
const HARD_COUNTEREXAMPLES: usize = 3;

struct Run<'a> {
    learner: &'a mut Learner,
    search: Search<'a>,
    query: &'a Query,
    /// For each example, whether it can change the score.
    counts: Vec<bool>,
    best: Option<Hypothesis>,
    lower_bound: u64,
    iterations: usize,
    times: PhaseTimes,
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let value = work();
    *total += start.elapsed();
    value
}

impl Learner {
    /// Runs the loop. `on_step` is called on this thread, so blocking in it holds the learner.
    pub fn run(&mut self, query: &Query, on_step: &mut dyn FnMut(Step)) -> Result<Outcome, Error> {
        let (task, space, cancel) = (self.task.clone(), self.space.clone(), self.cancel.clone());
        let mut counts = task.examples.iter().map(|example| example.penalty != Some(0)).collect_vec();
        query.ignored.iter().for_each(|id| counts[id.index()] = false);
        let mut run = Run {
            search: Search::new(&task, &space, query, self.horizon, self.tuning, &cancel),
            lower_bound: if query.ignored.is_empty() { self.progress.floor } else { 0 },
            times: PhaseTimes { preprocessing: std::mem::take(&mut self.preprocessing), ..PhaseTimes::default() },
            learner: self,
            query,
            counts,
            best: None,
            iterations: 0,
        };
        run.constrain(&run.learner.constraints.clone());
        let verdict = match run.cdilp(on_step) {
            Err(Error::Cancelled) => Verdict::Stopped(run.best.take()),
            ended => ended?,
        };
        let Run { lower_bound, iterations, times, .. } = run;
        if query.is_plain() {
            self.progress.floor = lower_bound;
        }
        Ok(Outcome { verdict, lower_bound, iterations, times })
    }
}

impl Run<'_> {
    fn cdilp(&mut self, on_step: &mut dyn FnMut(Step)) -> Result<Verdict, Error> {
        loop {
            let Some(candidate) = self.propose()? else { return Ok(Verdict::NoSolution) };
            self.iterations += 1;
            on_step(Step::Searched(candidate.clone()));

            let findings = self.check(&candidate)?;
            let improved = self.improve(&candidate, &findings);
            let counterexamples = findings.uncovered;
            on_step(Step::Checked { counterexamples: counterexamples.clone(), improved });
            if counterexamples.is_empty() {
                if self.query.any {
                    return Ok(Verdict::Stopped(Some(candidate)));
                }
                return self.verify(candidate).map(Verdict::Optimal);
            }

            let constraints = self.analyse(&candidate, &counterexamples)?;
            self.constrain(&constraints);
            on_step(Step::Analysed(constraints));
        }
    }

    fn propose(&mut self) -> Result<Option<Hypothesis>, Error> {
        if self.learner.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        // An optimum from before an edit is worth trying first, if the bound that proved it still holds.
        let earlier = self.learner.progress.verified.as_ref().filter(|_| self.iterations == 0 && self.query.is_plain());
        let found = match earlier.map(|(optimum, _)| optimum).filter(|optimum| optimum.score == self.lower_bound) {
            Some(optimum) => Some(optimum.clone()),
            None => self.search()?,
        };
        let Some(candidate) = found else { return Ok(None) };
        if self.query.any {
            return Ok(Some(candidate));
        }
        self.lower_bound = self.lower_bound.max(candidate.score);
        let settled = self.best.clone().filter(|best| best.score <= candidate.score);
        Ok((candidate.score <= self.search.ceiling).then(|| settled.unwrap_or(candidate)))
    }

    /// The cheapest hypothesis that the constraints allow, once the horizon is wide enough to tell.
    fn search(&mut self) -> Result<Option<Hypothesis>, Error> {
        loop {
            let Learner { space, horizon, .. } = &*self.learner;
            let beyond = horizon.beyond(space).filter(|&length| length <= self.search.ceiling);
            let mut wanted = self.lower_bound;
            if self.query.pinned.iter().all(|rule| rule.index() < horizon.0)
                && beyond.is_none_or(|length| self.lower_bound <= length)
            {
                // Hypotheses that cost no more than one rule are quickly searched, so a search that turns
                // out hard is past the horizon. Widening is sound in any case.
                let patient = beyond.is_none();
                let (mut floor, longer) = (wanted, horizon.beyond(space).unwrap_or(u64::MAX));
                let searched = timed(&mut self.times.hypothesis_search, || self.search.cheapest(&mut floor, patient));
                self.lower_bound = self.lower_bound.max(floor.min(longer));
                match (searched?, beyond) {
                    (Searched::Cheapest(found), None) => return Ok(found),
                    (Searched::Cheapest(Some(found)), Some(length)) if found.score <= length || self.query.any => {
                        return Ok(Some(found));
                    }
                    (Searched::Cheapest(found), Some(length)) => {
                        self.lower_bound = length;
                        // Any rule that is shorter than this hypothesis may be needed to beat it.
                        wanted = found.map_or(length, |found| found.score - 1);
                    }
                    (Searched::Hard, _) => {}
                }
            }
            self.widen(horizon.widened(space, wanted));
        }
    }

    fn widen(&mut self, horizon: Horizon) {
        self.learner.look_to(horizon);
        self.learner.progress.widened = true;
        self.search.forget(self.query, horizon);
    }

    fn check(&mut self, candidate: &Hypothesis) -> Result<Findings, Error> {
        let Learner { task, grounder, cancel, checker, analyst, options, progress, horizon, tuning, .. } =
            &mut *self.learner;
        let known = progress
            .verified
            .as_ref()
            .filter(|(optimum, _)| optimum.rules == candidate.rules)
            .map(|(_, verdicts)| verdicts);
        let open = |id: ExampleId| {
            let covered = known.map_or(analyst.exact[id.index()], |verdicts| verdicts[id.index()] == Some(true));
            self.counts[id.index()] && !covered && candidate.uncovered.binary_search(&id).is_err()
        };
        // A part of a noisy task is far harder to search than all of it.
        let noisy = task.example_ids().any(|id| task.example(id).penalty.is_some() && open(id));
        let enough = if options.teaching {
            1
        } else if noisy {
            usize::MAX
        } else if self.search.is_hard() {
            HARD_COUNTEREXAMPLES
        } else {
            COUNTEREXAMPLES
        };
        let persistent = self.search.is_hard() || horizon.0 >= tuning.large_space;
        let check = Check { task, grounder, cancel, hypothesis: &candidate.rules, enough, persistent };
        let mut findings = timed(&mut self.times.counterexample_search, || checker.check(&check, open))?;
        findings.uncovered.sort_unstable();
        Ok(findings)
    }

    /// The candidate as a solution, if the check shows it to be the best one yet.
    fn improve(&mut self, candidate: &Hypothesis, findings: &Findings) -> Option<Hypothesis> {
        let Learner { task, space, .. } = &*self.learner;
        let affordable = findings.complete && findings.uncovered.iter().all(|&id| task.example(id).penalty.is_some());
        let uncovered = candidate.uncovered.iter().merge(&findings.uncovered).copied().collect();
        let solution = affordable.then(|| Hypothesis::scored(task, space, candidate.rules.clone(), uncovered))?;
        let better =
            solution.score <= self.search.ceiling && self.best.as_ref().is_none_or(|best| solution.score < best.score);
        better.then(|| self.best.insert(solution).clone())
    }

    fn analyse(&mut self, candidate: &Hypothesis, counterexamples: &[ExampleId]) -> Result<Vec<Constraint>, Error> {
        let Learner { task, space, grounder, cancel, analyst, options, tuning, horizon, constraints, .. } =
            &mut *self.learner;
        let conflict = Conflict {
            task,
            grounder,
            cancel,
            teaching: options.teaching,
            tuning: *tuning,
            hypothesis: &candidate.rules,
            counterexamples,
        };
        let mut new = timed(&mut self.times.conflict_analysis, || analyst.analyse(&conflict))?;
        let longest = horizon.beyond(space).map(|length| length as u32 - 1);
        new.iter_mut().for_each(|constraint| constraint.horizon = longest);
        constraints.extend_from_slice(&new);
        Ok(new)
    }

    fn constrain(&mut self, constraints: &[Constraint]) {
        let binding = constraints.iter().filter(|constraint| constraint.premises().all(|id| self.counts[id.index()]));
        timed(&mut self.times.hypothesis_search, || binding.for_each(|constraint| self.search.add(constraint)));
    }

    /// Has plain clingo confirm the candidate's score, from its printed text.
    fn verify(&mut self, candidate: Hypothesis) -> Result<Hypothesis, Error> {
        let Learner { task, space, cancel, progress, .. } = &mut *self.learner;
        let earlier = progress.verified.as_ref().filter(|(optimum, _)| optimum.rules == candidate.rules);
        let mut verdicts = earlier.map_or_else(|| vec![None; task.examples.len()], |(_, verdicts)| verdicts.clone());
        let ignored: rustc_hash::FxHashSet<_> = self.query.ignored.iter().collect();
        let counted = task.example_ids().filter(|id| !ignored.contains(id)).collect_vec();
        let asked = counted.iter().copied().filter(|id| verdicts[id.index()].is_none()).collect_vec();
        let answers = timed(&mut self.times.verification, || {
            plain::verdicts_of(task, &space.rules(&candidate.rules), &asked, cancel)
        })?;
        asked.iter().zip(answers).for_each(|(id, covered)| verdicts[id.index()] = Some(covered));
        let uncovered = counted.into_iter().filter(|id| verdicts[id.index()] == Some(false)).collect();
        let confirmed = Hypothesis::scored(task, space, candidate.rules, uncovered);
        if confirmed.score != candidate.score
            || confirmed.uncovered.iter().any(|&id| task.example(id).penalty.is_none())
        {
            return Err(Error::Solver("plain clingo does not confirm the hypothesis that was found".into()));
        }
        if self.query.is_plain() {
            progress.verified = Some((confirmed.clone(), verdicts));
        }
        Ok(confirmed)
    }
}
