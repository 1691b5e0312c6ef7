//! The safe interface to clingo.

use laslab::Cancel;
use laslab::clingo::{ClingoError, Control};

#[test]
fn rules_that_a_cancel_cuts_short_are_no_failure_of_the_solver() {
    let cancel = Cancel::new();
    let mut control = Control::new(&[], &cancel).unwrap();
    control.ground("{ a }.", 100).unwrap();
    let outcome = control.extend(|backend| {
        cancel.cancel();
        backend.free_atom()
    });
    assert!(matches!(outcome, Err(ClingoError::Cancelled)), "{outcome:?}");
}
