//! Watching the grounder: the only way to stop it, and the way to copy what it makes.

use super::{Cancel, Lit, Weighted, slice};
use clingo_sys::*;
use std::ffi::{c_char, c_void};

/// The one function that a program may call, as `@checkpoint(Line, _)`. It gives 0, or ends a cancelled grounding.
pub const CHECKPOINT: &str = "@checkpoint";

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
    /// The argument of the last checkpoint.
    pub line: Option<usize>,
}

impl Callbacks {
    pub fn new(cancel: &Cancel) -> Self {
        Self { errors: Vec::new(), rules_left: usize::MAX, observed: None, cancel: cancel.clone(), line: None }
    }

    /// Counts `size` literals as a rule or more; `false` ends the grounding.
    fn admit(&mut self, size: usize, rule: impl FnOnce() -> Option<ObservedRule>) -> bool {
        self.rules_left = self.rules_left.saturating_sub(1 + size / 8);
        if self.rules_left == 0 || self.cancel.is_cancelled() {
            return stop();
        }
        if let Some(observed) = &mut self.observed {
            observed.rules.extend(rule());
        }
        true
    }
}

/// What a callback returns to end the grounding.
fn stop() -> bool {
    // SAFETY: a callback that returns false must set the error; the message is static.
    unsafe { clingo_set_error(clingo_error_e_clingo_error_runtime as clingo_error_t, c"stopped".as_ptr()) };
    false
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

pub(super) unsafe extern "C" fn checkpoint(
    _: *const clingo_location_t,
    _: *const c_char,
    arguments: *const clingo_symbol_t,
    arguments_size: usize,
    data: *mut c_void,
    give: clingo_symbol_callback_t,
    give_data: *mut c_void,
) -> bool {
    let (callbacks, arguments) = unsafe { (&mut *data.cast::<Callbacks>(), slice(arguments, arguments_size)) };
    let Some((give, &first)) = give.zip(arguments.first()).filter(|_| !callbacks.cancel.is_cancelled()) else {
        return stop();
    };
    let (mut line, mut zero) = (0, 0);
    callbacks.line = unsafe { clingo_symbol_number(first, &mut line) }.then_some(line as usize);
    unsafe { clingo_symbol_create_number(0, &mut zero) };
    unsafe { give(&zero, 1, give_data) }
}

pub(super) static OBSERVER: clingo_ground_program_observer_t = clingo_ground_program_observer_t {
    rule: Some(rule),
    weight_rule: Some(weight_rule),
    external: Some(external),
    // SAFETY: every field is an optional function, for which zero is `None`.
    ..unsafe { std::mem::zeroed() }
};
