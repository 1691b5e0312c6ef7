//! Branch and bound for clauses and tabulated orderings.
//!
//! A clause learner reasons poorly about sums, and a few weak constraints among thousands take it
//! minutes. Here the sums are kept up to date as rules are added. Each node picks the broken
//! constraint with the fewest rules that could mend it, and tries each in turn; so like the solver's
//! search, it only ever looks at hypotheses that the conflicts call for.
//!
//! Among clauses that can all be paid for, it goes by what rules could save instead. A clause learner
//! needs a proof for each wrong example, and this needs none.

use super::gains::{Gains, sift};
use super::tally::Tally;
use crate::Cancel;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

pub enum Branched {
    /// The shortlist positions of the rules, and the demands that are paid for.
    Cheapest(Vec<usize>, Vec<usize>),
    Impossible,
    /// The budget ran out. Nothing scores less than this.
    AtLeast(u64),
}

/// A test that fails, its demand, and the rules of which one must be added to pass it.
struct Broken<'a> {
    demand: usize,
    test: usize,
    menders: &'a FixedBitSet,
}

pub struct Branching<'a> {
    tally: Tally,
    gains: Option<Gains>,
    cancel: &'a Cancel,

    chosen: Vec<usize>,
    /// The demands that are paid for, in order and as a table.
    payments: Vec<usize>,
    paid: Vec<bool>,
    /// For each length, the rules that are no longer.
    affordable: Vec<(u64, FixedBitSet)>,
    /// The highest score that is looked for, and the least that was turned down for being higher.
    bound: u64,
    least_over: u64,
    best: Option<(u64, Branched)>,
    floor: u64,
}

impl<'a> Branching<'a> {
    pub fn new(tally: Tally, cancel: &'a Cancel) -> Self {
        let up_to = |&most: &u64| {
            let mut rules = FixedBitSet::with_capacity(tally.lengths.len());
            rules.extend(tally.lengths.iter().positions(|&length| length <= most));
            (most, rules)
        };
        Self {
            affordable: tally.lengths.iter().sorted().dedup().map(up_to).collect(),
            paid: vec![false; tally.penalties.len()],
            gains: Gains::new(&tally),
            chosen: Vec::new(),
            payments: Vec::new(),
            tally,
            cancel,
            bound: 0,
            least_over: 0,
            best: None,
            floor: 0,
        }
    }

    /// Deepens from `floor`, a known lower bound, for as long as the tally has work left.
    pub fn cheapest(&mut self, floor: u64) -> Branched {
        (self.floor, self.bound) = (floor, floor);
        let mut all = FixedBitSet::with_capacity(self.tally.lengths.len());
        all.insert_range(..);
        loop {
            self.least_over = u64::MAX;
            self.visit(0, &all);
            match self.best.take() {
                _ if self.tally.work_left < 0 => return Branched::AtLeast(self.floor),
                Some((_, found)) => return found,
                None if self.least_over == u64::MAX => return Branched::Impossible,
                None => (self.floor, self.bound) = (self.least_over, self.least_over.max(self.bound + self.bound / 16)),
            }
        }
    }

    fn is_done(&self) -> bool {
        self.tally.work_left < 0 || self.best.as_ref().is_some_and(|&(score, _)| score <= self.floor)
    }

    /// Whether a score of `least` or more is out of bounds.
    fn is_over(&mut self, least: u64) -> bool {
        if least > self.bound {
            self.least_over = self.least_over.min(least);
        }
        least > self.bound
    }

    /// Those of `rules` that are no longer than `room`, or that are among `exempt`.
    fn fitting(&mut self, rules: &FixedBitSet, room: Option<u64>, exempt: Option<FixedBitSet>) -> FixedBitSet {
        let mut fitting = exempt.unwrap_or_else(|| FixedBitSet::with_capacity(rules.len()));
        if let Some((_, short)) = self.affordable.iter().rfind(|&&(length, _)| Some(length) <= room) {
            fitting.union_with(short);
        }
        fitting.intersect_with(rules);
        if !rules.is_subset(&fitting) {
            self.least_over = self.least_over.min(self.bound + 1);
        }
        fitting
    }

    fn visit(&mut self, score: u64, allowed: &FixedBitSet) {
        self.tally.charge(self.cancel);
        let tests = self.tally.tests.clone();
        let mut allowed = self.fitting(allowed, Some(self.bound - score), None);
        // Demands that no allowed rule can mend are paid for at once.
        let (mut score, mut broken, paid_before) = (score, Vec::new(), self.payments.len());
        let mut is_over = false;
        for (index, (demand, test)) in tests.iter().enumerate() {
            match (!self.paid[*demand]).then(|| self.tally.menders(test)).flatten() {
                Some(menders) if menders.is_disjoint(&allowed) => {
                    score = score.saturating_add(self.tally.penalties[*demand].unwrap_or(u64::MAX));
                    self.pay(*demand);
                    is_over = self.is_over(score);
                }
                menders => broken.extend(menders.map(|menders| Broken { demand: *demand, test: index, menders })),
            }
            if is_over {
                break;
            }
        }
        self.tally.work_left -= (broken.len() * (2 + allowed.len() / 64)) as i64;
        broken.retain(|one| !self.paid[one.demand]);
        let is_payable = |one: &Broken<'_>| self.tally.penalties[one.demand].is_some();
        match broken[..] {
            _ if is_over => {}
            [] => self.record(score, []),
            _ if self.gains.is_some() && broken.iter().all(is_payable) => {
                self.branch_by_gain(score, &broken, &mut allowed)
            }
            _ => self.branch(score, &broken, &mut allowed),
        }
        self.payments.drain(paid_before..).for_each(|demand| self.paid[demand] = false);
    }

    fn pay(&mut self, demand: usize) {
        self.paid[demand] = true;
        self.payments.push(demand);
    }

    /// Pays for all that is broken, and then tries each rule as the best of those that are added instead.
    fn branch_by_gain(&mut self, score: u64, broken: &[Broken<'_>], allowed: &mut FixedBitSet) {
        let mut is_settled = self.paid.clone();
        let owing = broken.iter().filter(|one| !std::mem::replace(&mut is_settled[one.demand], true)).collect_vec();
        let owed: u64 = owing.iter().filter_map(|one| self.tally.penalties[one.demand]).sum();
        if !self.is_over(score + owed) {
            self.record(score + owed, owing.iter().map(|one| one.demand));
        }
        self.least_over = self.least_over.min(self.bound + 1);
        let (Some(room), Some(gains)) = (self.bound.checked_sub(score), &self.gains) else { return };
        let tests = owing.iter().map(|one| one.test);
        let mut offers = gains.offers(&mut self.tally, allowed, tests, |demand| !is_settled[demand]);
        sift(&mut offers, owed, room);
        for (at, offer) in offers.iter().enumerate().take_while(|(_, offer)| offer.gain > offer.length) {
            let Some(room) = self.bound.checked_sub(score).filter(|_| !self.is_done()) else { return };
            if offer.suffices(offer, owed, room) {
                let rest = offers[at + 1..].iter().filter(|other| other.suffices(offer, owed, room));
                allowed.clear();
                allowed.extend(rest.map(|other| other.rule));
                self.add(offer.rule, score, allowed);
            }
        }
    }

    fn record(&mut self, score: u64, also_paid: impl IntoIterator<Item = usize>) {
        let paid = self.payments.iter().copied().chain(also_paid).collect();
        self.best = Some((score, Branched::Cheapest(self.chosen.clone(), paid)));
        self.bound = score.saturating_sub(1);
    }

    fn add(&mut self, rule: usize, score: u64, allowed: &FixedBitSet) {
        self.chosen.push(rule);
        self.tally.switch(rule, true);
        self.visit(score + self.tally.lengths[rule], allowed);
        self.tally.switch(rule, false);
        self.chosen.pop();
    }

    /// Mends the broken demand with the fewest menders in each way, and then pays for it instead.
    fn branch(&mut self, score: u64, broken: &[Broken<'_>], allowed: &mut FixedBitSet) {
        let urgency =
            |one: &&Broken<'_>| (self.tally.penalties[one.demand].is_some(), one.menders.intersection_count(allowed));
        let Some(&Broken { demand, menders, .. }) = broken.iter().min_by_key(urgency) else { return };
        let is_payable = self.tally.penalties[demand].is_some();
        // Once a level has all its rules, what it gets wrong must be paid for. So the highest is filled first.
        let (mut menders, mut may_do_without) = (menders & allowed, is_payable);
        if let Some(top) = self.tally.levels.values().rfind(|level| !level.is_disjoint(allowed))
            && !menders.is_subset(top)
            && (is_payable || top.intersection_count(allowed) <= menders.count_ones(..))
        {
            (menders, may_do_without) = (top & allowed, true);
        }
        // A rule that leaves no room for another, or for a penalty, has to mend everything at once.
        let shortest = self.affordable.first().map_or(u64::MAX, |&(length, _)| length);
        let next = broken.iter().filter_map(|one| self.tally.penalties[one.demand]).fold(shortest, u64::min);
        let mut cures = menders.clone();
        broken.iter().for_each(|one| cures.intersect_with(one.menders));
        let options = self.fitting(&menders, (self.bound - score).checked_sub(next), Some(cures));
        for rule in options.ones() {
            if self.is_done() {
                return;
            }
            allowed.remove(rule);
            if !self.is_over(score + self.tally.lengths[rule]) {
                self.add(rule, score, allowed);
            }
        }
        if may_do_without && !self.is_done() && !self.is_over(score) {
            allowed.difference_with(&menders);
            self.visit(score, allowed);
        }
    }
}
