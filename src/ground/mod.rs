//! Ground programs for the learner: of one hypothesis, or of the whole space under switches.

mod by_clingo;
mod native;
mod program;

pub use program::{
    Body, Goal, GroundRule, Head, Lits, Loader, Narrowed, Occurrences, Program, Switch, Tuple, Values, components,
};

use crate::asp::Symbol;
use crate::clingo::Lit;
use crate::space::{RuleId, Space};
use crate::task::{ContextId, Diagnostic, Partial, Task};
use crate::{Cancel, Error};
use native::Native;
use std::sync::Arc;

/// What a grounding is for. It holds at least what these examples depend on.
pub struct Request<'a> {
    pub context: ContextId,
    pub partials: Vec<&'a Partial>,
    /// Whether weak constraints matter.
    pub costs: bool,
    /// Whether answer sets that accept none of the examples may be left out.
    pub narrow: bool,
}

pub struct Grounding {
    pub program: Program,
    /// One for each of the request's partial interpretations.
    pub goals: Vec<Goal>,
    /// In a switched program, the user's atoms, by rising number.
    pub names: Vec<(Lit, Symbol)>,
}

pub struct Grounder {
    task: Arc<Task>,
    space: Arc<Space>,
    native: Option<Native>,
    /// How many candidates, from the shortest, the switched programs stand for.
    reach: usize,
    cancel: Cancel,
}

/// A hypothesis, ready to be grounded in any context.
pub struct Prepared<'a> {
    rules: &'a [RuleId],
    native: Option<native::Prepared>,
}

impl Grounder {
    /// Fails if a rule is unsafe.
    pub fn new(task: Arc<Task>, space: Arc<Space>, cancel: &Cancel) -> Result<Self, Error> {
        let native = Native::new(&task, &space, cancel)?;
        if native.is_none()
            && let Some(fault) = faults(&task, cancel)?.into_iter().next()
        {
            return Err(Error::input(fault));
        }
        Ok(Self { reach: space.len(), task, space, native, cancel: cancel.clone() })
    }

    /// Makes switched programs stand for the first `rules` candidates only.
    pub fn restrict(&mut self, rules: usize) {
        self.reach = rules;
        self.native.iter_mut().for_each(|native| native.restrict(rules));
    }

    pub fn prepare<'a>(&self, rules: &'a [RuleId]) -> Prepared<'a> {
        Prepared { rules, native: self.native.as_ref().map(|native| native.prepare(rules)) }
    }

    /// The program of `hypothesis`; with none, the switched program, which stands for them all.
    pub fn ground(&self, request: &Request<'_>, hypothesis: Option<&Prepared<'_>>) -> Result<Grounding, Error> {
        let Self { task, space, cancel, .. } = self;
        match &self.native {
            Some(native) => {
                native.ground(task, space, request, hypothesis.and_then(|prepared| prepared.native.as_ref()), cancel)
            }
            None => {
                by_clingo::ground(task, space, self.reach, request, hypothesis.map(|prepared| prepared.rules), cancel)
            }
        }
    }
}

/// Everything that clingo would object to in the task's rules, unsafe variables above all.
pub fn faults(task: &Task, cancel: &Cancel) -> Result<Vec<Diagnostic>, Error> {
    let written = task.background.iter().chain(task.contexts.iter().flat_map(|context| &context.rules));
    let candidates = task.candidates.iter().map(|candidate| (&candidate.value.rule, Some(candidate.span)));
    let rules = written.map(|rule| (&rule.value, Some(rule.span))).chain(candidates);
    crate::plain::faults(task, rules.filter(|(rule, _)| !native::accepts(rule)), cancel)
}
