//! Work on all cores, with results in the order of the input.

use rayon::prelude::*;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

/// Starting threads costs more than many whole tasks, so a process works alone for this long first.
const SOLO_MICROSECONDS: u64 = 3_000;
static WORKED_ALONE: AtomicU64 = AtomicU64::new(0);

/// Maps `work` over `items`.
pub fn map<T: Sync, R: Send>(mut items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    let mut results = Vec::with_capacity(items.len());
    while let Some((first, rest)) =
        items.split_first().filter(|(_, rest)| rest.is_empty() || WORKED_ALONE.load(Relaxed) < SOLO_MICROSECONDS)
    {
        let start = Instant::now();
        results.push(work(first));
        WORKED_ALONE.fetch_add(start.elapsed().as_micros() as u64, Relaxed);
        items = rest;
    }
    if !items.is_empty() {
        results.par_extend(items.par_iter().map(work));
    }
    results
}

/// Like [`map`]. The first failure in input order wins, whichever thread meets it.
pub fn try_map<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync + Send,
) -> Result<Vec<R>, E> {
    let first_failure = AtomicUsize::new(usize::MAX);
    let numbered: Vec<_> = items.iter().enumerate().collect();
    let results = map(&numbered, |&(index, item)| {
        (index < first_failure.load(Relaxed))
            .then(|| work(item).inspect_err(|_| _ = first_failure.fetch_min(index, Relaxed)))
    });
    results.into_iter().flatten().collect()
}
