//! Another instance of a task's puzzle: other values for its constants, another context, or both.

use crate::Error;
use crate::asp::{Name, Rule, Symbol};
use crate::task::{self, Diagnostic, Settings, Source, Task};
use std::path::Path;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instance {
    /// Values that replace the task's `#const` definitions.
    pub constants: Vec<(Name, Symbol)>,
    pub context: Vec<Rule>,
}

fn first_error(diagnostics: Vec<Diagnostic>) -> Result<(), Error> {
    // The spans belong to a reading that ends here.
    let error = diagnostics.into_iter().find(Diagnostic::is_error);
    error.map_or(Ok(()), |error| Err(Error::input(Diagnostic { span: None, ..error })))
}

impl Instance {
    /// Reads `n=8`, rules and `#const` lines, or the name of a file of those. A relative name is
    /// looked for beside the task, and then in the working folder.
    pub fn read(task: &Task, text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let beside = task.sources.iter().next().map(|(_, source)| source.path.with_file_name("").join(text));
        let file = beside.into_iter().chain([text.into()]).find(|path| path.is_file());
        let source = match file {
            Some(path) => Source::load(&path).map_err(|error| refuse(format!("cannot read {text}: {error}")))?,
            None if Path::new(text).extension().is_some_and(|end| ["lp", "las", "asp"].iter().any(|e| end == *e)) => {
                return Err(refuse(format!("there is no file {text}")));
            }
            None => Source::new("instance", &spelt_out(text)),
        };
        let defined = task::read(vec![source.clone()], &Settings::default()).task.constants;
        let mut instance = Self { constants: defined.iter().collect(), context: Vec::new() };
        let (rules, diagnostics) = instance.task(task)?.read_rules(source);
        first_error(diagnostics)?;
        instance.context = rules.into_iter().map(|rule| rule.value).collect();
        Ok(instance)
    }

    /// `task`, read again with this instance's constants.
    pub fn task(&self, task: &Task) -> Result<Task, Error> {
        if self.constants.is_empty() {
            return Ok(task.clone());
        }
        // The included files are among the sources, and no file is read twice.
        let sources = task.sources.iter().map(|(_, source)| source.clone()).collect();
        let reading = task::read(sources, &Settings { flags: task.flags.clone(), constants: self.constants.clone() });
        first_error(reading.diagnostics)?;
        Ok(reading.task)
    }

    /// `rules` of the task `from`, as they read in `to`, which [`Instance::task`] made of it.
    /// An explicit candidate that names a constant takes the new value.
    pub fn carry(rules: &[Rule], from: &Task, to: &Task) -> Vec<Rule> {
        let carry = |rule: &Rule| {
            let span = from.candidates.iter().find(|candidate| candidate.value.rule == *rule).map(|found| found.span);
            let again = to.candidates.iter().find(|candidate| Some(candidate.span) == span);
            let mut rule = again.map_or(rule, |candidate| &candidate.value.rule).clone();
            to.constants.apply(&mut rule);
            rule
        };
        rules.iter().map(carry).collect()
    }
}

fn refuse(message: String) -> Error {
    Error::input(Diagnostic::error(None, message))
}

/// Turns `n=8 m=3` into `#const` lines, and adds a missing full stop.
fn spelt_out(text: &str) -> String {
    let tight = text.split('=').map(str::trim).collect::<Vec<_>>().join("=");
    let words = || tight.trim_end_matches('.').split([' ', ',']).filter(|word| !word.is_empty());
    let is_name =
        |name: &str| name.starts_with(char::is_lowercase) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if words().all(|word| word.split_once('=').is_some_and(|(name, _)| is_name(name))) {
        words().map(|word| format!("#const {word}.\n")).collect()
    } else if text.ends_with(['.', ']']) {
        text.into()
    } else {
        format!("{text}\n.")
    }
}
