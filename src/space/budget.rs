//! What keeps generation finite: the limit on rules, a limit on work, and the cancel flag.

use crate::task::{Diagnostic, Span, Task};
use crate::{Cancel, Error};
use std::cell::Cell;

/// Duplicates and rules that `#bias` rejects take time too: so many steps for each rule allowed.
const STEPS_PER_RULE: usize = 10;
const FREE_STEPS: usize = 5_000_000;
const FREE_PARTS: usize = 100_000;
const TOO_MUCH_WORK: &str = "has too many candidates for a limit of";

pub(super) struct Budget<'a> {
    pub task: &'a Task,
    pub cancel: &'a Cancel,
    /// The declaration that a refusal points at.
    pub culprit: Cell<Option<Span>>,
    steps_left: Cell<usize>,
}

impl<'a> Budget<'a> {
    pub fn new(task: &'a Task, cancel: &'a Cancel) -> Self {
        let steps = FREE_STEPS + STEPS_PER_RULE * task.flags.space_limit();
        Self { task, cancel, culprit: Cell::new(None), steps_left: Cell::new(steps) }
    }

    #[inline]
    pub fn step(&self) -> Result<(), Error> {
        self.spend(1)
    }

    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Error> {
        let left = self.steps_left.get();
        self.steps_left.set(left.saturating_sub(steps));
        match left {
            0 => Err(self.refusal(TOO_MUCH_WORK)),
            _ if self.cancel.is_cancelled() => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }

    /// Refuses a space of so many `rules`, if they are too many.
    #[inline]
    pub fn allow(&self, rules: usize) -> Result<(), Error> {
        if rules > self.task.flags.space_limit() { Err(self.refusal("passes the limit of")) } else { self.step() }
    }

    /// Refuses to keep so many `parts` of rules at once. Not each makes a rule, so a low limit leaves some slack.
    #[inline]
    pub fn hold(&self, parts: usize) -> Result<(), Error> {
        if parts > self.task.flags.space_limit().max(FREE_PARTS) {
            Err(self.refusal(TOO_MUCH_WORK))
        } else {
            self.step()
        }
    }

    #[cold]
    fn refusal(&self, verb: &str) -> Error {
        let (limit, culprit) = (self.task.flags.space_limit(), self.culprit.get());
        let blame = if culprit.is_some() { "; this declaration adds the most" } else { "" };
        Error::limit(Diagnostic::error(culprit, format!("the hypothesis space {verb} {limit} rules{blame}")).help(
            "give modes a recall or fewer constants, lower `#maxv`, `#maxhl`, `#maxp` or `-ml`, \
             or raise the limit with `--max-space=N`",
        ))
    }
}
