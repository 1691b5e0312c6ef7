//! All calls into clingo, behind a small safe interface. This is the only module with `unsafe`.
//!
//! Nothing here hands out a pointer, and every callback's data outlives its control.

mod atoms;
mod backend;
mod cancel;
mod control;
mod observer;
mod solve;
mod sums;
mod symbol_table;

pub use backend::Backend;
pub use cancel::Cancel;
pub use control::Control;
pub use observer::{CHECKPOINT, Observed, ObservedBody, ObservedRule};
pub use solve::{Model, Solved};
pub use sums::Sum;

use std::ffi::{CStr, c_char};

/// A program literal: an atom's number, or its negative for `not`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Lit(i32);

impl Lit {
    /// The positive literal of the atom with this number, which counts from 1.
    pub fn of_atom(atom: u32) -> Self {
        Self(atom as i32)
    }

    pub fn atom(self) -> u32 {
        self.0.unsigned_abs()
    }

    pub fn is_positive(self) -> bool {
        self.0 > 0
    }
}

impl std::ops::Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// A literal and its weight in a sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub struct Weighted {
    pub lit: Lit,
    pub weight: i32,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ClingoError {
    #[error("cancelled")]
    Cancelled,
    /// The program text is at fault. Each message begins `<block>:line:column`.
    #[error("{}", .0.join("\n"))]
    Program(Vec<String>),
    /// With the line of the last [`CHECKPOINT`] that was passed.
    #[error("the ground program has more than {0} rules")]
    TooLarge(usize, Option<usize>),
    #[error("{0}")]
    Failed(String),
}

type Result<T> = std::result::Result<T, ClingoError>;

/// Ends the process without running C++ destructors. They would free clingo's symbol table under any
/// thread that is still grounding.
pub fn exit(code: i32) -> ! {
    signal_hook::low_level::exit(code)
}

/// Turns the outcome of a C call into a `Result`.
fn check(success: bool) -> Result<()> {
    if success {
        return Ok(());
    }
    // SAFETY: the message is null or this thread's last error, valid until the next call.
    Err(ClingoError::Failed(unsafe { text(clingo_sys::clingo_error_message()) }))
}

/// Runs a C call that writes its result through its last argument.
fn get<T>(initial: T, call: impl FnOnce(*mut T) -> bool) -> Result<T> {
    let mut value = initial;
    check(call(&raw mut value))?;
    Ok(value)
}

/// # Safety
/// `pointer` is null or a C string.
unsafe fn text(pointer: *const c_char) -> String {
    // SAFETY: by the contract above.
    if pointer.is_null() { String::new() } else { unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned() }
}

/// # Safety
/// `pointer` is valid for `length` items during `'a`. An empty array may be null.
unsafe fn slice<'a, T>(pointer: *const T, length: usize) -> &'a [T] {
    // SAFETY: by the contract above.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(pointer, length) } }
}

fn c_string(text: &str) -> Result<std::ffi::CString> {
    std::ffi::CString::new(text).map_err(|_| ClingoError::Failed("the text holds a NUL character".into()))
}
