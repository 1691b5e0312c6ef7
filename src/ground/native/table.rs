//! The possible atoms of one predicate, with indexes that are built when a join first needs them.

use crate::asp::Symbol;
use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

/// A place inside an atom: up to four argument positions from 1, a byte each, outermost lowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(u32);

impl Path {
    pub const ATOM: Self = Self(0);

    /// `None` if the place is too deep or too far along to be indexed.
    pub fn child(self, position: usize) -> Option<Self> {
        let depth = (u32::BITS - self.0.leading_zeros()).div_ceil(8);
        Some(Self(self.0 | u32::from(u8::try_from(position + 1).ok()?).checked_shl(8 * depth)?))
    }

    fn follow(self, mut args: &[Symbol]) -> Option<Symbol> {
        let mut rest = self.0;
        loop {
            let value = *args.get((rest & 0xff) as usize - 1)?;
            rest >>= 8;
            if rest == 0 {
                return Some(value);
            }
            args = value.args();
        }
    }
}

#[inline]
pub fn hash(values: &[Symbol]) -> u64 {
    let mut hasher = FxHasher::default();
    values.iter().for_each(|value| value.hash(&mut hasher));
    hasher.finish()
}

/// The hash of what `args` has at `paths`; `None` if it lacks one of the places.
pub fn key(paths: &[Path], args: &[Symbol]) -> Option<u64> {
    let mut hasher = FxHasher::default();
    for path in paths {
        path.follow(args)?.hash(&mut hasher);
    }
    Some(hasher.finish())
}

struct Index {
    paths: Box<[Path]>,
    rows: FxHashMap<u64, SmallVec<[u32; 4]>>,
    next: OnceLock<Box<Index>>,
}

impl Index {
    fn add(&mut self, row: u32, args: &[Symbol]) {
        if let Some(key) = key(&self.paths, args) {
            self.rows.entry(key).or_default().push(row);
        }
    }
}

/// Rows keep the order in which they were added.
#[derive(Default)]
pub struct Table {
    arity: usize,
    args: Vec<Symbol>,
    /// For each row, whether the atom is in every answer set under every hypothesis.
    certain: Vec<bool>,
    by_args: HashTable<u32>,
    indexes: OnceLock<Box<Index>>,
}

impl Table {
    #[inline]
    pub fn len(&self) -> u32 {
        self.certain.len() as u32
    }

    #[inline]
    pub fn row(&self, row: u32) -> &[Symbol] {
        &self.args[row as usize * self.arity..][..self.arity]
    }

    #[inline]
    pub fn is_certain(&self, row: u32) -> bool {
        self.certain[row as usize]
    }

    #[inline(always)]
    pub fn find(&self, args: &[Symbol]) -> Option<u32> {
        self.by_args.find(hash(args), |&row| self.row(row).iter().zip(args).all(|(a, b)| a == b)).copied()
    }

    /// Returns the row if the atom is new, or newly certain.
    pub fn insert(&mut self, args: &[Symbol], certain: bool) -> Option<u32> {
        if let Some(row) = self.find(args) {
            return (certain && !std::mem::replace(&mut self.certain[row as usize], true)).then_some(row);
        }
        let (row, arity) = (self.len(), args.len());
        self.arity = arity;
        self.args.extend_from_slice(args);
        self.certain.push(certain);
        self.by_args.insert_unique(hash(args), row, |&row| hash(&self.args[row as usize * arity..][..arity]));
        let mut next = self.indexes.get_mut();
        while let Some(index) = next {
            index.add(row, args);
            next = index.next.get_mut();
        }
        Some(row)
    }

    pub fn clear(&mut self) {
        self.args.clear();
        self.certain.clear();
        // Clearing a hash table costs its whole capacity, which one large join can leave behind.
        if self.by_args.capacity() > 64 {
            self.by_args = HashTable::new()
        } else {
            self.by_args.clear()
        }
        self.indexes.take();
    }

    /// The rows whose [`key`] at `paths` is `key`.
    #[inline]
    pub fn lookup(&self, paths: &[Path], key: u64) -> &[u32] {
        let mut link = &self.indexes;
        loop {
            let index = link.get_or_init(|| {
                let mut index = Index { paths: paths.into(), rows: FxHashMap::default(), next: OnceLock::new() };
                (0..self.len()).for_each(|row| index.add(row, self.row(row)));
                Box::new(index)
            });
            if *index.paths == *paths {
                return index.rows.get(&key).map_or(&[], |rows| rows);
            }
            link = &index.next;
        }
    }
}
