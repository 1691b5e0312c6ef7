//! What each rule could save in penalties, and what it would lose in them for good, by counting bits.
//!
//! Gains add up at best, and a set of rules does at least the harm of its worst. That bounds any extension
//! of a hypothesis, and so tells which rules are worth adding to it.

use super::tally::{Tally, Test};
use fixedbitset::FixedBitSet;
use itertools::{Itertools, izip};
use std::cmp::Ordering;

/// The rows may take 64 MB.
const MAX_WORDS: usize = 1 << 23;

/// A rule as an addition to a hypothesis.
#[derive(Clone, Copy)]
pub struct Offer {
    pub rule: usize,
    pub length: u64,
    /// The penalties of the broken demands that it may mend.
    pub gain: u64,
    /// Those of the other demands that it breaks beyond mending.
    harm: u64,
}

impl Offer {
    /// To pay is as good as a rule that gains its length.
    const PAYING: Self = Self { rule: usize::MAX, length: 1, gain: 1, harm: 0 };

    /// By gain for each unit of length, best first.
    fn by_rate(&self, other: &Self) -> Ordering {
        (u128::from(other.gain) * u128::from(self.length)).cmp(&(u128::from(self.gain) * u128::from(other.length)))
    }

    /// Whether it, and further rules at the rate of `best`, could be rid of `owed` for `room` or less.
    pub fn suffices(&self, best: &Self, owed: u64, room: u64) -> bool {
        let needed = u128::from(owed - self.gain) * u128::from(best.length);
        let left = room.checked_sub(self.length + self.harm);
        left.is_some_and(|left| needed <= u128::from(left) * u128::from(best.gain))
    }
}

/// Drops the offers that can be no part of a way to be rid of `owed` for `room`, and sorts the others by rate.
pub fn sift(offers: &mut Vec<Offer>, owed: u64, room: u64) {
    loop {
        let best = offers.iter().copied().fold(Offer::PAYING, |a, b| std::cmp::min_by(a, b, Offer::by_rate));
        let before = offers.len();
        offers.retain(|offer| offer.suffices(&best, owed, room));
        // With the best gone, the rest may not suffice either.
        if 8 * offers.len() >= 7 * before {
            return offers.sort_by(Offer::by_rate);
        }
    }
}

/// Some tests: for each word of a row that has any, its index, their bits and their penalty.
type Words = Vec<(usize, u64, u64)>;

pub struct Gains {
    /// For each rule, a row of words: the tests that it mends, or that it breaks beyond mending.
    rows: Vec<u64>,
    /// For each test, its bit in a row.
    bits: Vec<usize>,
    /// For each word of a row, the penalty of its tests.
    penalties: Vec<u64>,
    /// Demands, each with one of its tests that a single rule can break beyond mending.
    fragile: Vec<(usize, usize)>,
}

impl Gains {
    /// `None` if a test is not a clause, or if the penalties differ so much that the rows are too long.
    pub fn new<'t>(tally: &'t Tally) -> Option<Self> {
        let column = |(demand, test): &'t (usize, Test)| {
            let Test::Clause { menders, breakers, .. } = test else { return None };
            let penalty = tally.penalties[*demand].unwrap_or(u32::MAX.into());
            Some(((breakers.is_some(), penalty), breakers.as_ref().unwrap_or(menders)))
        };
        let columns: Vec<_> = tally.tests.iter().map(column).collect::<Option<_>>()?;
        let sorted = (0..columns.len()).sorted_by_key(|&index| columns[index].0).collect_vec();
        let (mut bits, mut penalties) = (vec![0; sorted.len()], Vec::new());
        for word in sorted.chunk_by(|&a, &b| columns[a].0 == columns[b].0).flat_map(|alike| alike.chunks(64)) {
            word.iter().zip(64 * penalties.len()..).for_each(|(&index, bit)| bits[index] = bit);
            penalties.push(columns[word[0]].0.1);
        }
        let mut rows = vec![0; Some(penalties.len() * tally.lengths.len()).filter(|&words| words <= MAX_WORDS)?];
        for ((_, rules), bit) in columns.iter().zip(&bits) {
            rules.ones().for_each(|rule| rows[rule * penalties.len() + bit / 64] |= 1 << (bit % 64));
        }
        let fragile = columns.iter().positions(|&((breaks, _), _)| breaks).map(|index| (tally.tests[index].0, index));
        Some(Self { rows, bits, penalties, fragile: fragile.dedup_by(|a, b| a.0 == b.0).collect() })
    }

    fn words(&self, tests: impl Iterator<Item = usize>) -> Words {
        let mut masks = vec![0; self.penalties.len()];
        tests.for_each(|index| masks[self.bits[index] / 64] |= 1 << (self.bits[index] % 64));
        izip!(0.., masks, self.penalties.iter().copied()).filter(|&(_, mask, _)| mask != 0).collect()
    }

    /// The offers of `rules`. `broken` has one test of each demand that is owed for.
    pub fn offers(
        &self,
        tally: &mut Tally,
        rules: &FixedBitSet,
        broken: impl Iterator<Item = usize>,
        is_met: impl Fn(usize) -> bool,
    ) -> Vec<Offer> {
        let met = self.fragile.iter().filter(|&&(demand, _)| is_met(demand)).map(|&(_, index)| index);
        let (broken, met) = (self.words(broken), self.words(met));
        tally.work_left -= (rules.count_ones(..) * (broken.len() + met.len() + 8)) as i64;
        let offer = |rule: usize| {
            let row = &self.rows[rule * self.penalties.len()..];
            let weigh = |words: &Words| -> u64 {
                words.iter().map(|&(at, mask, penalty)| u64::from((row[at] & mask).count_ones()) * penalty).sum()
            };
            Offer { rule, length: tally.lengths[rule], gain: weigh(&broken), harm: weigh(&met) }
        };
        rules.ones().map(offer).collect()
    }
}
