//! Clauses and tabulated orderings, judged for a hypothesis that changes one rule at a time.

use super::shortlist::{SetId, Shortlist};
use super::table::Table;
use crate::Cancel;
use crate::asp::Relation;
use crate::learner::Clause;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

/// What one example, or the query, demands of a hypothesis.
pub struct Demand<'a> {
    pub penalty: Option<u64>,
    pub clauses: Vec<&'a Clause>,
    pub tables: Vec<&'a Table>,
}

pub enum Test {
    Clause {
        wanted: SetId,
        unwanted: Vec<SetId>,
        menders: FixedBitSet,
        /// If it only forbids some rules, those.
        breakers: Option<FixedBitSet>,
    },
    /// Each side is a range of `sums`, with one entry for each answer set and level, highest first.
    /// For each level, the rules that could lower the difference there or above, and those that could raise it.
    Order { sides: [Range<usize>; 2], relation: Relation, menders: Vec<[FixedBitSet; 3]> },
}

/// Rules are known by their positions in the shortlist, and demands by theirs in the list.
pub struct Tally {
    pub lengths: Vec<u64>,
    pub penalties: Vec<Option<u64>>,
    /// Each with its demand, in the order of those.
    pub tests: Rc<[(usize, Test)]>,
    /// For each priority level, the rules that add a cost there.
    pub levels: BTreeMap<i32, FixedBitSet>,
    /// For each rule, the sets that it lies in; for each set, what it adds to which sums.
    sets_of: Vec<Vec<u32>>,
    effects: Vec<Vec<(u32, i64)>>,
    /// For each set, how many held rules lie in it.
    counts: Vec<u32>,
    sums: Vec<i64>,
    /// The updates of a sum that may still be made.
    pub work_left: i64,
}

impl Tally {
    /// It starts with no rule.
    pub fn new(shortlist: &Shortlist, lengths: Vec<u64>, demands: &[Demand<'_>], work: u64) -> Self {
        let rules = |members: &mut dyn Iterator<Item = usize>| {
            let mut set = FixedBitSet::with_capacity(shortlist.rules.len());
            set.extend(members);
            set
        };
        let (mut effects, mut sums, mut tests) = (vec![Vec::new(); shortlist.set_count()], Vec::new(), Vec::new());
        let (mut used, mut by_level) = (vec![false; shortlist.set_count()], BTreeMap::new());
        for (index, demand) in demands.iter().enumerate() {
            for clause in &demand.clauses {
                let (wanted, unwanted) =
                    (shortlist.id(&clause.wanted), clause.unwanted.iter().map(|set| shortlist.id(set)).collect_vec());
                unwanted.iter().chain([&wanted]).for_each(|set| used[set.0 as usize] = true);
                let forbidden = unwanted.iter().exactly_one().ok().filter(|_| clause.wanted.is_empty());
                let breakers = forbidden.map(|&set| rules(&mut shortlist.members(set)));
                tests.push((
                    index,
                    Test::Clause { wanted, unwanted, breakers, menders: rules(&mut shortlist.members(wanted)) },
                ));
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
                    by_level
                        .entry(level)
                        .or_insert_with(|| rules(&mut std::iter::empty()))
                        .extend(shortlist.members(set));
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
        let mut sets_of = vec![Vec::new(); shortlist.rules.len()];
        for set in (0..used.len()).filter(|&set| used[set] || !effects[set].is_empty()) {
            shortlist.members(SetId(set as u32)).for_each(|rule| sets_of[rule].push(set as u32));
        }
        Self {
            penalties: demands.iter().map(|demand| demand.penalty).collect(),
            tests: tests.into(),
            counts: vec![0; used.len()],
            work_left: work.min(i64::MAX as u64) as i64,
            lengths,
            levels: by_level,
            sets_of,
            effects,
            sums,
        }
    }

    /// Charges the work of going through all tests.
    pub fn charge(&mut self, cancel: &Cancel) {
        let work = (self.sums.len() + self.tests.len()) as i64 + 50;
        self.work_left = if cancel.is_cancelled() { -1 } else { self.work_left - work };
    }

    /// `None` if the test passes; otherwise the rules of which one must be added to pass it.
    pub fn menders<'t>(&self, test: &'t Test) -> Option<&'t FixedBitSet> {
        let on = |set: &SetId| self.counts[set.0 as usize] > 0;
        let (sides, relation, menders) = match test {
            Test::Clause { wanted, unwanted, menders, .. } => {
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

    pub fn switch(&mut self, rule: usize, on: bool) {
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
