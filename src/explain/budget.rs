//! A time limit of its own for an explanation.

use crate::Cancel;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// Sets its flag when its time is up. Dropping the budget stops its clock.
pub struct Budget {
    pub cancel: Cancel,
    _running: Sender<()>,
}

impl Budget {
    pub fn new(time: Duration, cancel: Cancel) -> Self {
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
