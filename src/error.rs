//! The ways in which work on a task can fail. None of them means "no solution".

use crate::clingo::ClingoError;
use crate::task::{Diagnostic, Span};

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    /// The task is at fault, as with an unsafe rule.
    #[error("{}", .0.message)]
    Input(Box<Diagnostic>),
    /// The task needs more than a limit allows.
    #[error("{}", .0.message)]
    Limit(Box<Diagnostic>),
    /// clingo failed, or disagreed with the learner.
    #[error("the solver failed: {0}")]
    Solver(String),
}

impl Error {
    pub fn input(diagnostic: Diagnostic) -> Self {
        Self::Input(Box::new(diagnostic))
    }

    pub fn limit(diagnostic: Diagnostic) -> Self {
        Self::Limit(Box::new(diagnostic))
    }

    /// A grounding passed `limit`, at the rule in `span` if that is known.
    pub fn too_large(span: Option<Span>, limit: usize) -> Self {
        let place = if span.is_some() { "grounding this rule" } else { "grounding" };
        Self::limit(
            Diagnostic::error(span, format!("{place} passes the limit of {limit} atoms or rules"))
                .help("bound any rule that counts upwards for ever or sums to any value, or raise the limit with `--max-ground=N`"),
        )
    }

    /// The error in the form that is shown to users.
    pub fn diagnostic(&self) -> Diagnostic {
        match self {
            Self::Input(diagnostic) | Self::Limit(diagnostic) => (**diagnostic).clone(),
            other => Diagnostic::error(None, other.to_string()),
        }
    }
}

impl From<ClingoError> for Error {
    fn from(error: ClingoError) -> Self {
        match error {
            ClingoError::Cancelled => Self::Cancelled,
            ClingoError::TooLarge(limit, _) => Self::too_large(None, limit),
            other => Self::Solver(other.to_string()),
        }
    }
}
