//! Watching the grounder: the only way to stop it, and the way to copy what it makes.

use super::{Cancel, Lit, Weighted, slice};
use clingo_sys::*;
use std::ffi::c_void;

/// A ground program as clingo's grounder emits it.
#[derive(Debug, Default)]
pub struct Observed {
    pub rules: Vec<ObservedRule>,
}

#[derive(Debug)]
pub struct ObservedRule {
    pub choice: bool,
    pub head: Vec<Lit>,
    pub body: ObservedBody,
}

#[derive(Debug)]
pub enum ObservedBody {
    All(Vec<Lit>),
    AtLeast(i32, Vec<Weighted>),
}

/// What clingo's callbacks read and write.
pub(super) struct Callbacks {
    pub errors: Vec<String>,
    pub rules_left: usize,
    pub observed: Option<Observed>,
    pub cancel: Cancel,
}

impl Callbacks {
    pub fn new(cancel: &Cancel) -> Self {
        Self { errors: Vec::new(), rules_left: usize::MAX, observed: None, cancel: cancel.clone() }
    }

    /// Counts `size` literals as a rule or more; `false` ends the grounding.
    fn admit(&mut self, size: usize, rule: impl FnOnce() -> Option<ObservedRule>) -> bool {
        self.rules_left = self.rules_left.saturating_sub(1 + size / 8);
        if self.rules_left == 0 || self.cancel.is_cancelled() {
            // SAFETY: a callback that returns false must set the error; the message is static.
            unsafe { clingo_set_error(clingo_error_e_clingo_error_runtime as clingo_error_t, c"stopped".as_ptr()) };
            return false;
        }
        if let Some(observed) = &mut self.observed {
            observed.rules.extend(rule());
        }
        true
    }
}

// SAFETY, for the callbacks below: `data` is the control's `Callbacks`, which nothing else borrows
// during a C call; each array has the stated size; `Lit` and `Weighted` have the C types' layout.

unsafe extern "C" fn rule(
    choice: bool,
    head: *const clingo_atom_t,
    head_size: usize,
    body: *const clingo_literal_t,
    body_size: usize,
    data: *mut c_void,
) -> bool {
    let (callbacks, head, body) =
        unsafe { (&mut *data.cast::<Callbacks>(), slice(head.cast(), head_size), slice(body.cast(), body_size)) };
    callbacks.admit(head_size + body_size, || {
        Some(ObservedRule { choice, head: head.to_vec(), body: ObservedBody::All(body.to_vec()) })
    })
}

unsafe extern "C" fn weight_rule(
    choice: bool,
    head: *const clingo_atom_t,
    head_size: usize,
    bound: clingo_weight_t,
    body: *const clingo_weighted_literal_t,
    body_size: usize,
    data: *mut c_void,
) -> bool {
    let (callbacks, head, body) =
        unsafe { (&mut *data.cast::<Callbacks>(), slice(head.cast(), head_size), slice(body.cast(), body_size)) };
    callbacks.admit(head_size + body_size, || {
        Some(ObservedRule { choice, head: head.to_vec(), body: ObservedBody::AtLeast(bound, body.to_vec()) })
    })
}

unsafe extern "C" fn external(_: clingo_atom_t, _: clingo_external_type_t, data: *mut c_void) -> bool {
    unsafe { &mut *data.cast::<Callbacks>() }.admit(0, || None)
}

pub(super) static OBSERVER: clingo_ground_program_observer_t = clingo_ground_program_observer_t {
    rule: Some(rule),
    weight_rule: Some(weight_rule),
    external: Some(external),
    // SAFETY: every field is an optional function, for which zero is `None`.
    ..unsafe { std::mem::zeroed() }
};
