//! A time limit of its own for an explanation.

use crate::Cancel;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// A flag that is set when its time is up, or with its parent. Dropping the budget stops its clock.
pub struct Budget {
    pub cancel: Cancel,
    _running: Sender<()>,
}

impl Budget {
    pub fn new(time: Duration, parent: &Cancel) -> Self {
        Self::on(parent.child(), time)
    }

    /// Sets `cancel` itself when the time is up.
    pub fn on(cancel: Cancel, time: Duration) -> Self {
        let (expiring, (running, dropped)) = (cancel.clone(), mpsc::channel());
        if time.is_zero() {
            cancel.cancel();
        }
        std::thread::spawn(move || {
            if dropped.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                expiring.cancel();
            }
        });
        Self { cancel, _running: running }
    }
}
