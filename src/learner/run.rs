//! The CDILP loop, as in section 3.3 of the paper.

use super::analysis::Conflict;
use super::check::{Check, Findings};
use super::horizon::Horizon;
use super::progress::UNSOLVABLE;
use super::search::{Search, Searched};
use super::{Constraint, Hypothesis, Learner, Outcome, PhaseTimes, Query, Step, Verdict};
use crate::task::ExampleId;
use crate::{Error, plain};
use itertools::Itertools;
use std::sync::atomic::Ordering::Relaxed;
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
    /// Optima from before an edit, until they have been tried.
    earlier: Vec<Hypothesis>,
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
        let mut run = Run {
            search: Search::new(&task, &space, query, self.horizon, self.tuning, &cancel),
            lower_bound: if query.ignored.is_empty() { self.progress.bound.floor } else { 0 },
            times: PhaseTimes { preprocessing: std::mem::take(&mut self.preprocessing), ..PhaseTimes::default() },
            earlier: Vec::new(),
            learner: self,
            query,
            counts: query.counts(&task),
            best: None,
            iterations: 0,
        };
        if let Some(ascent) = run.learner.ascent.take_if(|_| query.is_plain()) {
            run.search.resume(ascent);
        }
        run.constrain(&run.learner.constraints.clone());
        let verdict = match run.cdilp(on_step) {
            Err(Error::Cancelled) => Verdict::Stopped(run.best.take()),
            ended => ended?,
        };
        let beyond_reach = if verdict == Verdict::NoSolution { run.limit().saturating_add(1) } else { 0 };
        let Run { lower_bound, iterations, times, search, .. } = run;
        if query.is_plain() {
            self.ascent = search.into_ascent();
            self.note_floor(lower_bound.max(beyond_reach));
        }
        Ok(Outcome { verdict, lower_bound, iterations, times })
    }
}

impl Run<'_> {
    fn cdilp(&mut self, on_step: &mut dyn FnMut(Step)) -> Result<Verdict, Error> {
        if self.query.is_plain() {
            self.earlier = timed(&mut self.times.counterexample_search, || self.learner.earlier_optima())?;
            self.lower_bound = self.learner.progress.bound.floor;
        }
        if self.lower_bound == UNSOLVABLE {
            return Ok(Verdict::NoSolution);
        }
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

    fn limit(&self) -> u64 {
        let written = self.learner.task.max_penalty.as_ref().map(|limit| limit.value);
        written.into_iter().chain(self.query.max_score).min().unwrap_or(u64::MAX)
    }

    fn propose(&mut self) -> Result<Option<Hypothesis>, Error> {
        if self.learner.cancel.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if self.query.any {
            return self.search(u64::MAX);
        }
        // A hypothesis that is at hand need not be searched for: it is enough that none is cheaper.
        self.earlier.retain(|optimum| optimum.score >= self.lower_bound);
        let at_hand = self.best.iter().chain(&self.earlier).min_by_key(|known| known.score).cloned();
        let at_hand = at_hand.filter(|known| known.score <= self.limit());
        let found = match at_hand.as_ref().map_or(Some(self.limit()), |known| known.score.checked_sub(1)) {
            Some(ceiling) if self.lower_bound <= ceiling => self.search(ceiling)?.filter(|it| it.score <= ceiling),
            _ => None,
        };
        let Some(candidate) = found.or(at_hand) else { return Ok(None) };
        self.earlier.retain(|optimum| optimum.rules != candidate.rules);
        self.lower_bound = self.lower_bound.max(candidate.score);
        Ok(Some(candidate))
    }

    /// The cheapest hypothesis that the constraints allow, once the horizon is wide enough to tell.
    /// One that scores above `ceiling` may count as none.
    fn search(&mut self, ceiling: u64) -> Result<Option<Hypothesis>, Error> {
        loop {
            let Learner { space, horizon, .. } = &*self.learner;
            let beyond = horizon.beyond(space).filter(|&length| length <= ceiling.min(self.limit()));
            let mut wanted = self.lower_bound;
            if self.query.pinned.iter().all(|rule| rule.index() < horizon.0)
                && beyond.is_none_or(|length| self.lower_bound <= length)
            {
                let mut floor = wanted;
                let search = || self.search.cheapest(&mut floor, ceiling);
                let searched = timed(&mut self.times.hypothesis_search, search);
                self.lower_bound = self.lower_bound.max(floor.min(horizon.beyond(space).unwrap_or(u64::MAX)));
                match (searched?, beyond) {
                    (Searched::Cheapest(found), None) => return Ok(found),
                    (Searched::Beyond, None) => return Ok(None),
                    (Searched::Cheapest(Some(found)), Some(length)) if found.score <= length || self.query.any => {
                        return Ok(Some(found));
                    }
                    (Searched::Cheapest(found), Some(length)) => {
                        self.lower_bound = length;
                        // Any rule that is shorter than this hypothesis may be needed to beat it.
                        wanted = found.map_or(length, |found| found.score - 1);
                    }
                    (Searched::Hard, None) => {
                        self.learner.raised_bound.store(self.lower_bound, Relaxed);
                        self.search.persist();
                        continue;
                    }
                    // Hypotheses that cost no more than one rule are quickly searched, so a search that turns
                    // out hard is past the horizon. Widening is sound in any case.
                    (Searched::Hard | Searched::Beyond, Some(_)) => {}
                }
            }
            self.widen(horizon.widened(space, wanted));
        }
    }

    fn widen(&mut self, horizon: Horizon) {
        self.learner.look_to(horizon);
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
        let uncovered = candidate.uncovered.iter().merge(&findings.uncovered).copied().collect();
        let solution =
            Hypothesis::solution(task, space, candidate.rules.clone(), uncovered).filter(|_| findings.complete)?;
        let better =
            solution.score <= self.limit() && self.best.as_ref().is_none_or(|best| solution.score < best.score);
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
        let binding = constraints.iter().filter(|constraint| constraint.binds(&self.counts));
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
        let confirmed = Hypothesis::solution(task, space, candidate.rules, uncovered)
            .filter(|confirmed| confirmed.score == candidate.score)
            .ok_or_else(|| Error::Solver("plain clingo does not confirm the hypothesis that was found".into()))?;
        if self.query.is_plain() {
            progress.verified = Some((confirmed.clone(), verdicts));
        }
        Ok(confirmed)
    }
}
