//! Adding ground rules without text.

use super::{ClingoError, Control, Lit, Result, Weighted, check, get, symbol_table};
use clingo_sys::*;
use std::marker::PhantomData;
use std::ptr::null_mut;

/// Heads must be positive literals that this control made.
pub struct Backend<'a> {
    raw: *mut clingo_backend_t,
    /// The first failure. It is reported when the backend closes, so that callers need no `?`.
    outcome: Result<()>,
    control: PhantomData<&'a mut Control>,
}

impl Control {
    /// Adds ground rules, also between solves. An atom's rules must all come before the next solve.
    pub fn extend<T>(&mut self, add: impl FnOnce(&mut Backend<'_>) -> T) -> Result<T> {
        // SAFETY: the backend belongs to the control, which stays borrowed until it is closed.
        let raw = get(null_mut(), |out| unsafe { clingo_control_backend(self.raw, out) })?;
        symbol_table::lock(&self.cancel).and_then(|_table| check(unsafe { clingo_backend_begin(raw) }))?;
        let mut backend = Backend { raw, outcome: Ok(()), control: PhantomData };
        let value = add(&mut backend);
        // The solver numbers its own atoms from the highest in a rule that it has kept, so an atom that
        // is in no rule, or only in useless ones, could be taken for one of those. A last fact rules that out.
        self.unsealed = false;
        let last = backend.atom();
        backend.rule(&[last], &[]);
        let closed = symbol_table::lock(&self.cancel).and_then(|_table| check(unsafe { clingo_backend_end(raw) }));
        // The observer of a grounded control sees these rules too, and fails them once it is cancelled.
        let cause = |failure| if self.cancel.is_cancelled() { ClingoError::Cancelled } else { failure };
        backend.outcome.and(closed).map(|()| value).map_err(cause)
    }
}

// SAFETY, for the calls below: the backend is open, each array is passed with its length, and `Lit`
// and `Weighted` have the C types' layout.
impl Backend<'_> {
    fn note(&mut self, success: bool) {
        if !success && self.outcome.is_ok() {
            self.outcome = check(false);
        }
    }

    pub(super) fn fail(&mut self, error: ClingoError) {
        self.outcome = Err(error);
    }

    /// A fresh atom, false until a rule derives it.
    pub fn atom(&mut self) -> Lit {
        let mut atom = 1;
        self.note(unsafe { clingo_backend_add_atom(self.raw, null_mut(), &mut atom) });
        Lit::of_atom(atom)
    }

    /// A fresh atom that may be true or false.
    pub fn free_atom(&mut self) -> Lit {
        let atom = self.atom();
        self.choice(&[atom], &[]);
        atom
    }

    fn add(&mut self, choice: bool, head: &[Lit], body: &[Lit]) {
        self.note(unsafe {
            clingo_backend_rule(self.raw, choice, head.as_ptr().cast(), head.len(), body.as_ptr().cast(), body.len())
        });
    }

    /// `head :- body`. An empty head makes a constraint, a longer one a disjunction.
    pub fn rule(&mut self, head: &[Lit], body: &[Lit]) {
        self.add(false, head, body);
    }

    /// `{ head } :- body`
    pub fn choice(&mut self, head: &[Lit], body: &[Lit]) {
        self.add(true, head, body);
    }

    /// `head :- bound <= #sum { body }`, with positive weights.
    pub fn at_least(&mut self, head: &[Lit], bound: i32, body: &[Weighted]) {
        self.note(unsafe {
            clingo_backend_weight_rule(
                self.raw,
                false,
                head.as_ptr().cast(),
                head.len(),
                bound,
                body.as_ptr().cast(),
                body.len(),
            )
        });
    }

    /// Adds `terms` to the cost that is minimised. A higher `priority` counts first.
    pub fn minimize(&mut self, priority: i32, terms: &[Weighted]) {
        self.note(unsafe { clingo_backend_minimize(self.raw, priority, terms.as_ptr().cast(), terms.len()) });
    }

    /// With `solve.project` set to `project`, models that agree on these atoms count as one.
    pub fn project(&mut self, atoms: &[Lit]) {
        self.note(unsafe { clingo_backend_project(self.raw, atoms.as_ptr().cast(), atoms.len()) });
    }
}
