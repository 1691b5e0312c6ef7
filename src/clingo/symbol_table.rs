//! One thread at a time in clingo's symbol table.
//!
//! clingo 5.6 reads an entry of that process-wide table after unlocking it, so a thread that adds a
//! symbol can move the entry from under another, and crash it. Every call that makes or looks up a
//! symbol therefore takes this lock. Solving does neither, and runs on all cores.

use super::{Cancel, ClingoError, Result};
use parking_lot::{Mutex, MutexGuard};
use std::time::Duration;

static TABLE: Mutex<()> = Mutex::new(());

/// Waits its turn, unless cancelled: a grounding can hold the lock for long.
pub(super) fn lock(cancel: &Cancel) -> Result<MutexGuard<'static, ()>> {
    loop {
        match TABLE.try_lock_for(Duration::from_millis(20)) {
            Some(guard) => return Ok(guard),
            None if cancel.is_cancelled() => return Err(ClingoError::Cancelled),
            None => {}
        }
    }
}
