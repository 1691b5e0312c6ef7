//! laslab's own grounder.

use crate::task::{Diagnostic, Task};
use crate::{Cancel, Error};

/// Everything that clingo would object to in the task's rules, unsafe variables above all.
pub fn faults(task: &Task, cancel: &Cancel) -> Result<Vec<Diagnostic>, Error> {
    let written = task.background.iter().chain(task.contexts.iter().flat_map(|context| &context.rules));
    let candidates = task.candidates.iter().map(|candidate| (&candidate.value.rule, Some(candidate.span)));
    let rules = written.map(|rule| (&rule.value, Some(rule.span))).chain(candidates);
    crate::plain::faults(task, rules.filter(|(rule, _)| rule.as_fact().is_none()), cancel)
}
