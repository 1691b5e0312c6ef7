//! Reading the task that a command names.

use super::args::Input;
use super::output::{Exit, Failure, Output, refuse, warn};
use crate::task::{self, Diagnostic, Reading, Source};
use std::path::Path;

pub fn load(path: &Path) -> Output<Source> {
    Source::load(path).map_err(|error| {
        let diagnostic = Diagnostic::error(None, format!("cannot read {}: {error}", path.display()));
        let sample = path.to_str().and_then(crate::samples::find);
        refuse(Diagnostic {
            help: sample.map(|sample| format!("`laslab sample {}` prints the sample of that name", sample.name)),
            ..diagnostic
        })
    })
}

impl Input {
    pub fn read(&self) -> Output<Reading> {
        Ok(task::read(self.files.iter().map(|path| load(path)).collect::<Output<_>>()?, &self.bias.settings()))
    }

    /// Prints what the reader has to say, and fails if there is an error among it.
    pub fn read_sound(&self) -> Output<Reading> {
        let reading = self.read()?;
        warn(&reading.task.sources, &reading.diagnostics);
        if reading.diagnostics.iter().any(Diagnostic::is_error) {
            Err(Failure::Reported(Exit::BadInput))
        } else {
            Ok(reading)
        }
    }
}
