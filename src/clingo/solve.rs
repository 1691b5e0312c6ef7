//! Solving under assumptions, one model at a time.

use super::atoms::from_clingo;
use super::{ClingoError, Control, Lit, Result, check, get, slice};
use crate::asp::Symbol;
use clingo_sys::*;
use std::ffi::CStr;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::ptr::{null, null_mut};

/// How a solve ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solved {
    /// There was a model. The search is exhausted if it has shown that there is no further one.
    Satisfiable { exhausted: bool },
    /// The literals are a core: assumptions that cannot all hold. It need not be minimal.
    Unsatisfiable(Vec<Lit>),
    /// The budget ran out before any model.
    Undecided,
}

pub struct Model<'a> {
    raw: *const clingo_model_t,
    handle: PhantomData<&'a Handle>,
}

// SAFETY, for the calls below: a model is valid until its handle resumes, which the lifetime bars.
impl Model<'_> {
    /// `literal` must come from this model's control.
    pub fn holds(&self, literal: Lit) -> bool {
        get(false, |out| unsafe { clingo_model_is_true(self.raw, literal.0, out) })
            .expect("reading a model cannot fail")
    }

    /// Every true atom, whatever `#show` says, in clingo's order of symbols.
    pub fn atoms(&self) -> Result<Vec<Symbol>> {
        let all = clingo_show_type_e_clingo_show_type_atoms;
        let mut raw = vec![0; get(0, |out| unsafe { clingo_model_symbols_size(self.raw, all, out) })?];
        check(unsafe { clingo_model_symbols(self.raw, all, raw.as_mut_ptr(), raw.len()) })?;
        let mut atoms: Vec<_> = raw.into_iter().map(from_clingo).collect::<Result<_>>()?;
        atoms.sort_unstable();
        Ok(atoms)
    }
}

struct Handle(*mut clingo_solve_handle_t);

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is owned, and closed once.
        unsafe { clingo_solve_handle_close(self.0) };
    }
}

impl Control {
    /// Makes each solve give up after `conflicts`, which, unlike time, is the same on every run.
    pub fn set_budget(&mut self, conflicts: Option<u64>) -> Result<()> {
        let limit =
            conflicts.and_then(|count| u32::try_from(count).ok()).map_or("umax".into(), |count| count.to_string());
        self.configure("solve.solve_limit", &limit)
    }

    /// How many conflicts the last solve met.
    pub fn conflicts(&self) -> Result<u64> {
        self.statistic(&[c"solving", c"solvers", c"conflicts"])
    }

    /// The least cost that the last solve has not ruled out, at the highest priority.
    pub fn lower_bound(&self) -> Result<u64> {
        self.statistic(&[c"summary", c"lower"])
    }

    /// The number at `path`, or the first of the array there; 0 if that is empty.
    fn statistic(&self, path: &[&CStr]) -> Result<u64> {
        // SAFETY: the statistics belong to the live control, and each name outlives its call.
        unsafe {
            let statistics = get(null(), |out| clingo_control_statistics(self.raw, out))?;
            let mut key = get(0, |out| clingo_statistics_root(statistics, out))?;
            for name in path {
                key = get(0, |out| clingo_statistics_map_at(statistics, key, name.as_ptr(), out))?;
            }
            let array = clingo_statistics_type_e_clingo_statistics_type_array as clingo_statistics_type_t;
            if get(0, |out| clingo_statistics_type(statistics, key, out))? == array {
                if get(0, |out| clingo_statistics_array_size(statistics, key, out))? == 0 {
                    return Ok(0);
                }
                key = get(0, |out| clingo_statistics_array_at(statistics, key, 0, out))?;
            }
            get(0.0, |out| clingo_statistics_value_get(statistics, key, out)).map(|count| count as u64)
        }
    }

    /// Gives each model to `on_model` until it breaks. The configuration says how many there may be.
    pub fn solve(
        &mut self,
        assumptions: &[Lit],
        mut on_model: impl FnMut(&Model<'_>) -> ControlFlow<()>,
    ) -> Result<Solved> {
        if self.unsealed {
            self.extend(|_| ())?;
        }
        // An interrupt that lands just before the solve starts still stops it.
        let _watch = self.cancel.watch(self.raw);
        if self.cancel.is_cancelled() {
            return Err(ClingoError::Cancelled);
        }
        let mode = clingo_solve_mode_e_clingo_solve_mode_yield;
        // SAFETY: the control stays borrowed, and the assumptions alive, until the handle is closed.
        let handle = Handle(get(null_mut(), |out| unsafe {
            clingo_control_solve(self.raw, mode, assumptions.as_ptr().cast(), assumptions.len(), None, null_mut(), out)
        })?);
        loop {
            check(unsafe { clingo_solve_handle_resume(handle.0) })?;
            let raw = get(null(), |out| unsafe { clingo_solve_handle_model(handle.0, out) })?;
            if raw.is_null() {
                break;
            }
            if on_model(&Model { raw, handle: PhantomData }).is_break() {
                return Ok(Solved::Satisfiable { exhausted: false });
            }
        }
        let result = get(0, |out| unsafe { clingo_solve_handle_get(handle.0, out) })?;
        let is = |bit| result & bit != 0;
        if self.cancel.is_cancelled() {
            Err(ClingoError::Cancelled)
        } else if is(clingo_solve_result_e_clingo_solve_result_satisfiable) {
            Ok(Solved::Satisfiable { exhausted: is(clingo_solve_result_e_clingo_solve_result_exhausted) })
        } else if is(clingo_solve_result_e_clingo_solve_result_unsatisfiable) {
            let mut size = 0;
            let core = get(null(), |out| unsafe { clingo_solve_handle_core(handle.0, out, &mut size) })?;
            Ok(Solved::Unsatisfiable(unsafe { slice(core.cast(), size) }.to_vec()))
        } else {
            Ok(Solved::Undecided)
        }
    }

    /// What `read` makes of the first model; `None` if there is none. Not for use with a budget.
    pub fn first_model<T>(&mut self, assumptions: &[Lit], mut read: impl FnMut(&Model<'_>) -> T) -> Result<Option<T>> {
        let mut found = None;
        let solved = self.solve(assumptions, |model| {
            found = Some(read(model));
            ControlFlow::Break(())
        })?;
        if solved == Solved::Undecided {
            return Err(ClingoError::Failed("the search ended without an answer".into()));
        }
        Ok(found)
    }
}
