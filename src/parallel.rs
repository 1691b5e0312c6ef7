//! Work on all cores, with results in the order of the input.

use rayon::prelude::*;

/// Maps `work` over `items`. A lone item stays on this thread, so small tasks start no others.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    if items.len() < 2 { items.iter().map(work).collect() } else { items.par_iter().map(work).collect() }
}

/// Like [`map`]. The first failure in input order wins, whichever thread meets it.
pub fn try_map<T: Sync, R: Send, E: Send>(
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync + Send,
) -> Result<Vec<R>, E> {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let first_failure = AtomicUsize::new(usize::MAX);
    let numbered: Vec<_> = items.iter().enumerate().collect();
    let results = map(&numbered, |&(index, item)| {
        (index < first_failure.load(Relaxed))
            .then(|| work(item).inspect_err(|_| _ = first_failure.fetch_min(index, Relaxed)))
    });
    results.into_iter().flatten().collect()
}
