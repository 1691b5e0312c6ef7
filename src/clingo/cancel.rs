//! Stopping work from another thread.

use clingo_sys::{clingo_control_interrupt, clingo_control_t};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};

/// A flag that long work looks at, and that interrupts any solve in progress. It stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<State>);

#[derive(Debug, Default)]
struct State {
    cancelled: AtomicBool,
    /// The addresses of the controls that are solving now.
    solving: Mutex<Vec<usize>>,
    children: Mutex<Vec<Weak<State>>>,
}

impl Cancel {
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that is set with this one, and can also be set alone.
    pub fn child(&self) -> Self {
        let child = Self::new();
        let mut children = self.0.children.lock();
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child.0));
        child.0.cancelled.store(self.is_cancelled(), Ordering::SeqCst);
        child
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Ordering::SeqCst);
        for &control in self.0.solving.lock().iter() {
            // SAFETY: a control leaves the list, under this lock, before it can be freed; and
            // clingo allows this one call from any thread.
            unsafe { clingo_control_interrupt(std::ptr::with_exposed_provenance_mut(control)) };
        }
        for child in self.0.children.lock().iter().filter_map(Weak::upgrade) {
            Self(child).cancel();
        }
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Ordering::SeqCst)
    }

    /// Lets [`Cancel::cancel`] interrupt `control` until the guard is dropped.
    pub(super) fn watch(&self, control: *mut clingo_control_t) -> Watch {
        self.0.solving.lock().push(control.expose_provenance());
        Watch(self.clone(), control.addr())
    }
}

pub(super) struct Watch(Cancel, usize);

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.0.solving.lock().retain(|&control| control != self.1);
    }
}
