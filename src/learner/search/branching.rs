//! Branch and bound for clauses and tabulated orderings.
//!
//! A clause learner reasons poorly about sums, and a few weak constraints among thousands take it
//! minutes. Here the sums are kept up to date as rules are added. Each node picks the broken
//! constraint with the fewest rules that could mend it, and tries each in turn; so like the solver's
//! search, it only ever looks at hypotheses that the conflicts call for.

use super::shortlist::{SetId, Shortlist};
use super::table::Table;
use crate::Cancel;
use crate::asp::Relation;
use crate::learner::Clause;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

/// What one example, or the query, demands of a hypothesis.
pub struct Demand<'a> {
    pub penalty: Option<u64>,
    pub clauses: Vec<&'a Clause>,
    pub tables: Vec<&'a Table>,
}

enum Test {
    Clause {
        wanted: SetId,
        unwanted: Vec<SetId>,
        menders: FixedBitSet,
    },
    /// Each side is a range of `sums`, with one entry for each answer set and level, highest first.
    /// For each level, the rules that could lower the difference there or above, and those that could raise it.
    Order {
        sides: [Range<usize>; 2],
        relation: Relation,
        menders: Vec<[FixedBitSet; 3]>,
    },
}

pub enum Branched {
    /// The shortlist positions of the rules, and the demands that are paid for.
    Cheapest(Vec<usize>, Vec<usize>),
    Impossible,
    /// The budget ran out. Nothing scores less than this.
    AtLeast(u64),
}

pub struct Branching<'a> {
    lengths: Vec<u64>,
    /// For each rule, the sets that it lies in; for each set, what it adds to which sums.
    sets_of: Vec<Vec<u32>>,
    effects: Vec<Vec<(u32, i64)>>,
    tests: Rc<[(usize, Test)]>,
    penalties: Vec<Option<u64>>,
    cancel: &'a Cancel,

    chosen: Vec<usize>,
    /// The demands that are paid for, in order and as a table.
    payments: Vec<usize>,
    paid: Vec<bool>,
    /// For each set, how many chosen rules lie in it.
    counts: Vec<u32>,
    sums: Vec<i64>,
    /// For each length, the rules that are no longer.
    affordable: Vec<(u64, FixedBitSet)>,
    /// The highest score that is looked for, and the least that was turned down for being higher.
    bound: u64,
    least_over: u64,
    best: Option<(u64, Branched)>,
    floor: u64,
    work_left: i64,
}

impl<'a> Branching<'a> {
    /// `lengths` are those of the shortlisted rules.
    pub fn new(shortlist: &Shortlist, lengths: Vec<u64>, demands: &[Demand<'_>], cancel: &'a Cancel) -> Self {
        let rules = |members: &mut dyn Iterator<Item = usize>| {
            let mut set = FixedBitSet::with_capacity(lengths.len());
            set.extend(members);
            set
        };
        let (mut effects, mut sums, mut tests) = (vec![Vec::new(); shortlist.set_count()], Vec::new(), Vec::new());
        let mut used = vec![false; shortlist.set_count()];
        for (index, demand) in demands.iter().enumerate() {
            for clause in &demand.clauses {
                let (wanted, unwanted) =
                    (shortlist.id(&clause.wanted), clause.unwanted.iter().map(|set| shortlist.id(set)).collect_vec());
                unwanted.iter().chain([&wanted]).for_each(|set| used[set.0 as usize] = true);
                tests.push((index, Test::Clause { wanted, unwanted, menders: rules(&mut shortlist.members(wanted)) }));
            }
            for Table { sides, relation } in demand.tables.iter().copied() {
                let keys =
                    sides.iter().flatten().flat_map(|price| price.keys().copied()).sorted().dedup().collect_vec();
                let levels = keys.iter().map(|&(level, _)| level).dedup().collect_vec();
                let width = levels.len().max(1);
                let starts =
                    [0, sides[0].len(), sides[0].len() + sides[1].len()].map(|prices| sums.len() + prices * width);
                sums.resize(starts[2], 0);
                let mut menders = vec![[(); 3].map(|()| rules(&mut std::iter::empty())); width];
                for key @ (level, set) in keys {
                    let depth = levels.iter().filter(|&&other| other > level).count();
                    let weights =
                        sides.iter().flatten().map(|price| price.get(&key).copied().unwrap_or(0)).collect_vec();
                    let cells = (starts[0] + depth..).step_by(width);
                    let Some(set) = set else {
                        cells.zip(weights).for_each(|(cell, weight)| sums[cell] += weight);
                        continue;
                    };
                    // What all answer sets pay alike makes no difference.
                    let common = weights.first().copied().unwrap_or(0);
                    effects[set.0 as usize].extend(
                        cells
                            .zip(&weights)
                            .filter(|&(_, &weight)| weight != common)
                            .map(|(cell, weight)| (cell as u32, weight - common)),
                    );
                    let (left, right) = weights.split_at(sides[0].len());
                    let (lowers, raises) =
                        (left.iter().min() < right.iter().max(), left.iter().max() > right.iter().min());
                    for [down, up, either] in &mut menders[depth..] {
                        for (menders, _) in [(down, lowers), (up, raises), (either, lowers || raises)]
                            .into_iter()
                            .filter(|(_, moves)| *moves)
                        {
                            menders.extend(shortlist.members(set));
                        }
                    }
                }
                tests.push((
                    index,
                    Test::Order { sides: [starts[0]..starts[1], starts[1]..starts[2]], relation: *relation, menders },
                ));
            }
        }
        let mut sets_of = vec![Vec::new(); lengths.len()];
        for set in (0..used.len()).filter(|&set| used[set] || !effects[set].is_empty()) {
            shortlist.members(SetId(set as u32)).for_each(|rule| sets_of[rule].push(set as u32));
        }
        let up_to = |&most: &u64| (most, rules(&mut lengths.iter().positions(|&length| length <= most)));
        Self {
            affordable: lengths.iter().sorted().dedup().map(up_to).collect(),
            penalties: demands.iter().map(|demand| demand.penalty).collect(),
            paid: vec![false; demands.len()],
            counts: vec![0; used.len()],
            chosen: Vec::new(),
            payments: Vec::new(),
            lengths,
            sets_of,
            effects,
            tests: tests.into(),
            cancel,
            sums,
            bound: 0,
            least_over: 0,
            best: None,
            floor: 0,
            work_left: 0,
        }
    }

    /// Deepens from `floor`, a known lower bound, for about `work` updates of a sum.
    pub fn cheapest(&mut self, floor: u64, work: u64) -> Branched {
        (self.floor, self.bound, self.work_left) = (floor, floor, work.min(i64::MAX as u64) as i64);
        let mut all = FixedBitSet::with_capacity(self.lengths.len());
        all.insert_range(..);
        loop {
            self.least_over = u64::MAX;
            self.visit(0, &all);
            match self.best.take() {
                _ if self.work_left < 0 => return Branched::AtLeast(self.floor),
                Some((_, found)) => return found,
                None if self.least_over == u64::MAX => return Branched::Impossible,
                None => (self.floor, self.bound) = (self.least_over, self.least_over.max(self.bound + self.bound / 16)),
            }
        }
    }

    fn is_done(&self) -> bool {
        self.work_left < 0 || self.best.as_ref().is_some_and(|&(score, _)| score <= self.floor)
    }

    /// `None` if the test passes; otherwise the rules of which one must be added to pass it.
    fn menders<'t>(&self, test: &'t Test) -> Option<&'t FixedBitSet> {
        let on = |set: &SetId| self.counts[set.0 as usize] > 0;
        let (sides, relation, menders) = match test {
            Test::Clause { wanted, unwanted, menders } => {
                return (!on(wanted) && unwanted.iter().all(on)).then_some(menders);
            }
            Test::Order { sides, relation, menders } => (sides, *relation, menders),
        };
        let [left, right] = sides.clone().map(|cells| self.sums[cells].chunks_exact(menders.len()));
        let direction = match relation {
            Relation::Less | Relation::AtMost => 0,
            Relation::Greater | Relation::AtLeast => 1,
            Relation::Equal | Relation::Unequal => 2,
        };
        // Some pair has to change at its deciding level or above; a tie can be broken at any level.
        let mut deepest = 0;
        let mut fails = |a: &[i64], b: &[i64]| {
            let deciding = a.iter().zip(b).position(|(a, b)| a != b);
            deepest = deepest.max(deciding.unwrap_or(menders.len() - 1));
            !relation.holds(deciding.map_or(Ordering::Equal, |level| a[level].cmp(&b[level])))
        };
        let broken = left.cartesian_product(right).all(|(a, b)| fails(a, b));
        broken.then(|| &menders[deepest][direction])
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
        self.work_left = if self.cancel.is_cancelled() { -1 } else { self.work_left - self.sums.len() as i64 - 50 };
        let tests = self.tests.clone();
        let mut allowed = self.fitting(allowed, Some(self.bound - score), None);
        // Demands that no allowed rule can mend are paid for at once.
        let (mut score, mut broken, paid_before) = (score, Vec::new(), self.payments.len());
        let mut is_over = false;
        for (demand, test) in tests.iter() {
            match (!self.paid[*demand]).then(|| self.menders(test)).flatten() {
                Some(menders) if menders.is_disjoint(&allowed) => {
                    score = score.saturating_add(self.penalties[*demand].unwrap_or(u64::MAX));
                    self.pay(*demand);
                    is_over = self.is_over(score);
                }
                menders => broken.extend(menders.map(|menders| (*demand, menders))),
            }
            if is_over {
                break;
            }
        }
        broken.retain(|&(demand, _)| !self.paid[demand]);
        if !is_over {
            self.branch(score, &broken, &mut allowed);
        }
        self.payments.drain(paid_before..).for_each(|demand| self.paid[demand] = false);
    }

    fn pay(&mut self, demand: usize) {
        self.paid[demand] = true;
        self.payments.push(demand);
    }

    /// Mends the broken demand with the fewest menders in each way, and then pays for it instead.
    fn branch(&mut self, score: u64, broken: &[(usize, &FixedBitSet)], allowed: &mut FixedBitSet) {
        let urgency = |(demand, menders): &&(usize, &FixedBitSet)| {
            (self.penalties[*demand].is_some(), menders.intersection_count(allowed))
        };
        let Some(&(demand, menders)) = broken.iter().min_by_key(urgency) else {
            self.best = Some((score, Branched::Cheapest(self.chosen.clone(), self.payments.clone())));
            self.bound = score.saturating_sub(1);
            return;
        };
        // A rule that leaves no room for another, or for a penalty, has to mend everything at once.
        let shortest = self.affordable.first().map_or(u64::MAX, |&(length, _)| length);
        let next = broken.iter().filter_map(|&(demand, _)| self.penalties[demand]).fold(shortest, u64::min);
        let mut cures = menders.clone();
        broken.iter().for_each(|(_, menders)| cures.intersect_with(menders));
        let options = self.fitting(&(menders & allowed), (self.bound - score).checked_sub(next), Some(cures));
        for rule in options.ones() {
            if self.is_done() {
                return;
            }
            allowed.remove(rule);
            if !self.is_over(score + self.lengths[rule]) {
                self.switch(rule, true);
                self.visit(score + self.lengths[rule], allowed);
                self.switch(rule, false);
            }
        }
        if self.penalties[demand].is_some() && !self.is_done() && !self.is_over(score) {
            allowed.difference_with(menders);
            self.visit(score, allowed);
        }
    }

    fn switch(&mut self, rule: usize, on: bool) {
        if on {
            self.chosen.push(rule)
        } else {
            self.chosen.truncate(self.chosen.len() - 1)
        }
        for &set in &self.sets_of[rule] {
            let count = &mut self.counts[set as usize];
            *count = if on { *count + 1 } else { *count - 1 };
            if *count == u32::from(on) {
                let effects = &self.effects[set as usize];
                self.work_left -= effects.len() as i64;
                effects
                    .iter()
                    .for_each(|&(cell, weight)| self.sums[cell as usize] += if on { weight } else { -weight });
            }
        }
    }
}
