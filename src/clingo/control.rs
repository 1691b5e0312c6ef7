//! One clingo program: its options, its text and its grounding.

use super::observer::{Callbacks, OBSERVER, checkpoint};
use super::{Cancel, ClingoError, Observed, Result, c_string, check, get, symbol_table, text};
use clingo_sys::*;
use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut};

const MESSAGE_LIMIT: u32 = 200;

pub struct Control {
    pub(super) raw: *mut clingo_control_t,
    /// Owned. It is a raw pointer because clingo holds one too.
    callbacks: *mut Callbacks,
    pub(super) cancel: Cancel,
    ground_rules: usize,
    /// Whether text has been grounded, and [`Control::extend`] has yet to add its last fact.
    pub(super) unsealed: bool,
}

// SAFETY: a control has no tie to a thread, and every method that changes it takes `&mut self`.
unsafe impl Send for Control {}

unsafe extern "C" fn log(code: clingo_warning_t, message: *const c_char, data: *mut c_void) {
    if code == clingo_warning_e_clingo_warning_runtime_error as clingo_warning_t {
        // SAFETY: `data` is the control's `Callbacks`, which nothing else borrows during a C call.
        unsafe { (*data.cast::<Callbacks>()).errors.push(text(message)) };
    }
}

impl Control {
    /// `options` are spelt as on clingo's command line.
    pub fn new(options: &[&str], cancel: &Cancel) -> Result<Self> {
        // Warnings would use up the message limit, and end a grounding that has no error.
        let options: Vec<_> =
            options.iter().chain(&["-Wnone"]).map(|option| c_string(option)).collect::<Result<_>>()?;
        let pointers: Vec<_> = options.iter().map(|option| option.as_ptr()).collect();
        let callbacks = Box::into_raw(Box::new(Callbacks::new(cancel)));
        let mut control = Self { raw: null_mut(), callbacks, cancel: cancel.clone(), ground_rules: 0, unsealed: false };
        let _table = symbol_table::lock(cancel)?;
        // SAFETY: the arguments live through the call, and `callbacks` until after the control.
        control.raw = get(null_mut(), |out| unsafe {
            clingo_control_new(pointers.as_ptr(), pointers.len(), Some(log), callbacks.cast(), MESSAGE_LIMIT, out)
        })?;
        Ok(control)
    }

    /// Answers to `cancel` from now on.
    pub fn obey(&mut self, cancel: &Cancel) {
        (self.cancel, self.callbacks().cancel) = (cancel.clone(), cancel.clone());
    }

    fn callbacks(&mut self) -> &mut Callbacks {
        // SAFETY: clingo uses its pointer only during calls that borrow `self` mutably.
        unsafe { &mut *self.callbacks }
    }

    /// Parses and grounds `program`, and gives up past `max_rules` ground rules.
    /// Call it once, before the first solve; after an error the control is of no more use.
    pub fn ground(&mut self, program: &str, max_rules: usize) -> Result<()> {
        // Showing no atom saves clingo from printing them all for its own output table.
        let (program, base) = (c_string(&format!("#show. {program}"))?, c"base".as_ptr());
        self.callbacks().rules_left = max_rules;
        let part = clingo_part_t { name: base, params: null(), size: 0 };
        let _table = symbol_table::lock(&self.cancel)?;
        // SAFETY: every pointer is valid through its call; the observer is static.
        let outcome = check(unsafe {
            clingo_control_register_observer(self.raw, &OBSERVER, false, self.callbacks.cast())
                && clingo_control_add(self.raw, base, null(), 0, program.as_ptr())
                && clingo_control_ground(self.raw, &part, 1, Some(checkpoint), self.callbacks.cast())
        });
        let left = std::mem::replace(&mut self.callbacks().rules_left, usize::MAX);
        (self.ground_rules, self.unsealed) = (max_rules - left, true);
        let callbacks = self.callbacks();
        outcome.map_err(|failure| match std::mem::take(&mut callbacks.errors) {
            _ if callbacks.cancel.is_cancelled() => ClingoError::Cancelled,
            _ if left == 0 => ClingoError::TooLarge(max_rules, callbacks.line),
            errors if errors.is_empty() => failure,
            errors => ClingoError::Program(errors),
        })
    }

    /// Like [`Control::ground`], and returns a copy of the ground program.
    pub fn ground_observed(&mut self, program: &str, max_rules: usize) -> Result<Observed> {
        self.callbacks().observed = Some(Observed::default());
        self.ground(program, max_rules)?;
        Ok(self.callbacks().observed.take().unwrap_or_default())
    }

    /// How many rules [`Control::ground`] made.
    pub fn ground_rules(&self) -> usize {
        self.ground_rules
    }

    /// Sets an entry of clingo's configuration, such as `solve.models`.
    pub fn configure(&mut self, key: &str, value: &str) -> Result<()> {
        let (key, value) = (c_string(key)?, c_string(value)?);
        // SAFETY: the configuration belongs to the live control; the strings outlive the calls.
        unsafe {
            let configuration = get(null_mut(), |out| clingo_control_configuration(self.raw, out))?;
            let root = get(0, |out| clingo_configuration_root(configuration, out))?;
            let entry = get(0, |out| clingo_configuration_map_at(configuration, root, key.as_ptr(), out))?;
            check(clingo_configuration_value_set(configuration, entry, value.as_ptr()))
        }
    }
}

impl Drop for Control {
    fn drop(&mut self) {
        // SAFETY: both are owned, and freed once; the control goes first, as it points at the other.
        unsafe {
            if !self.raw.is_null() {
                clingo_control_free(self.raw);
            }
            drop(Box::from_raw(self.callbacks));
        }
    }
}
