//! A process-wide table that gives equal values one small number.
//!
//! Numbers depend on thread timing, so nothing may be ordered by them.

use hashbrown::HashTable;
use parking_lot::Mutex;

const SHARDS: usize = 32;

pub(super) struct Interner<T> {
    values: boxcar::Vec<T>,
    /// Each entry keeps half of its hash, so that growing a shard reads no values.
    shards: [Mutex<HashTable<(u32, u32)>>; SHARDS],
}

impl<T> Interner<T> {
    pub(super) const fn new() -> Self {
        Self { values: boxcar::Vec::new(), shards: [const { Mutex::new(HashTable::new()) }; SHARDS] }
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> &T {
        &self.values[id as usize]
    }

    #[inline]
    pub(super) fn intern(&self, hash: u64, is: impl Fn(&T) -> bool, make: impl FnOnce() -> T) -> u32 {
        let half = (hash ^ (hash >> 32)) as u32;
        let spread = |half: u32| u64::from(half).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
        let mut shard = self.shards[(spread(half) >> 40) as usize % SHARDS].lock();
        let same = |&(id, other): &(u32, u32)| other == half && is(self.get(id));
        if let Some(&(id, _)) = shard.find(spread(half), same) {
            return id;
        }
        let id = self.values.push(make()) as u32;
        shard.insert_unique(spread(half), (id, half), |&(_, half)| spread(half));
        id
    }
}
