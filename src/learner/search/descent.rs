//! A cheap hypothesis by local search, with no proof. Under much noise, that is all that can be had soon.

use super::tally::Tally;
use crate::Cancel;
use itertools::Itertools;

/// How many restarts in a row may find nothing better.
const PATIENCE: usize = 50;

/// The broken demands that have no penalty, and then the score.
type Cost = (usize, u64);

struct Descent<'a> {
    tally: Tally,
    held: Vec<usize>,
    cancel: &'a Cancel,
}

/// The rules, and the demands that they break. `None` if one of those has no penalty.
pub fn descend(tally: Tally, cancel: &Cancel) -> Option<(Vec<usize>, Vec<usize>)> {
    let (mut descent, mut rng) = (Descent { tally, held: Vec::new(), cancel }, fastrand::Rng::with_seed(0));
    let mut best = (descent.settle(), descent.held.clone(), descent.broken());
    let mut failures = 0;
    while descent.tally.work_left > 0 && failures < PATIENCE && !descent.tally.lengths.is_empty() {
        // Start again from about half of the best rules, and one at random.
        descent.held.clone().into_iter().for_each(|rule| descent.toggle(rule));
        best.1.iter().filter(|_| rng.bool()).for_each(|&rule| descent.toggle(rule));
        descent.toggle(rng.usize(..descent.tally.lengths.len()));
        let cost = descent.settle();
        failures += 1;
        if cost < best.0 {
            (best, failures) = ((cost, descent.held.clone(), descent.broken()), 0);
        }
    }
    let ((unpaid, _), rules, broken) = best;
    (unpaid == 0).then_some((rules, broken))
}

impl Descent<'_> {
    fn toggle(&mut self, rule: usize) {
        let place = self.held.binary_search(&rule);
        self.tally.switch(rule, place.is_err());
        match place {
            Ok(at) => _ = self.held.remove(at),
            Err(at) => self.held.insert(at, rule),
        }
    }

    fn broken(&self) -> Vec<usize> {
        let failing = self.tally.tests.iter().filter(|(_, test)| self.tally.menders(test).is_some());
        failing.map(|&(demand, _)| demand).dedup().collect()
    }

    fn cost(&mut self) -> Cost {
        self.tally.charge(self.cancel);
        let length = self.held.iter().map(|&rule| self.tally.lengths[rule]).sum();
        let penalties = self.broken().into_iter().map(|demand| self.tally.penalties[demand]);
        penalties.fold((0, length), |(unpaid, score), penalty| {
            (unpaid + usize::from(penalty.is_none()), score + penalty.unwrap_or(0))
        })
    }

    /// Adds or drops the rule that helps most, until none does.
    fn settle(&mut self) -> Cost {
        loop {
            let now = self.cost();
            let cancel = self.cancel;
            let tried = (0..self.tally.lengths.len()).take_while(|_| !cancel.is_cancelled()).map(|rule| {
                self.toggle(rule);
                let cost = self.cost();
                self.toggle(rule);
                (cost, rule)
            });
            match tried.min() {
                Some((cost, rule)) if cost < now && self.tally.work_left > 0 => self.toggle(rule),
                _ => return now,
            }
        }
    }
}
