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

#[test]
fn an_atom_of_a_useless_rule_is_not_taken_for_one_of_the_solvers_own() {
    let text = "d(1..2). b; p(Y); a :- d(Y), not p(3-Y). b; q(1); q(Y) :- d(Y), not a, a. { p(2) }.
        #pos({q(1), p(1)}, {}). #pos({q(2)}, {}). #pos({p(1)}, {q(1), q(2)}).";
    let task = laslab::task::Task::parse(text).unwrap();
    assert_eq!(laslab::plain::verdicts(&task, &[], &Cancel::new()).unwrap(), [false, false, true]);
}
