//! What is wrong with a task, where, and a way out.

use super::{FileId, Span};
use crate::asp::SyntaxError;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something was skipped on purpose.
    Notice,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    /// `None` when it concerns the task as a whole.
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span: span.into(), message: message.into(), help: None }
    }

    pub fn warning(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(span, message) }
    }

    pub fn notice(span: impl Into<Option<Span>>, message: impl Into<String>) -> Self {
        Self { severity: Severity::Notice, ..Self::error(span, message) }
    }

    pub fn syntax(file: FileId, error: SyntaxError) -> Self {
        Self { help: error.help, ..Self::error(Span::new(file, error.range), error.message) }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// The known word that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let tolerance = (word.len() / 3).clamp(1, 3);
    let near = known.into_iter().filter(|other| other.len().abs_diff(word.len()) <= tolerance);
    let scored = near.map(|other| (strsim::osa_distance(word, other), other));
    scored.min().filter(|&(distance, _)| distance <= tolerance).map(|(_, other)| other)
}
