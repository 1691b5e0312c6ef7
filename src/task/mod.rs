//! A learning task: background knowledge, examples, and what defines the hypothesis space.

mod bias;
mod constants;
mod diagnostic;
mod example;
mod flags;
mod metarule;
mod outline;
mod print;
mod read;
mod read_bias;
mod read_context;
mod read_directive;
mod read_example;
mod source;

pub use bias::{Bias, MetaMode, Mode, ModeKind, ModeOptions};
pub use constants::Constants;
pub use diagnostic::{Diagnostic, Severity, nearest};
pub use example::{Context, ContextId, Example, ExampleId, ExampleKind, Ordering, Partial};
pub use flags::Flags;
pub use metarule::MAX_METARULE_INSTANCES;
pub use outline::{Part, Statement, statements};
pub use read::{MAX_INCLUDE_DEPTH, Reading, Settings, read, read_with};
pub use read_bias::read_bias;
pub use read_directive::DIRECTIVES;
pub use source::{FileId, Located, MAX_FILE_BYTES, Source, Sources, Span};

use crate::asp::{Rule, Signature};

/// Everything that a task's files say, with `#const` values already in place.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub sources: Sources,
    pub background: Vec<Located<Rule>>,
    /// In the order written, orderings included.
    pub examples: Vec<Example>,
    /// Each distinct context once.
    pub contexts: Vec<Context>,
    /// The `N ~ rule` statements.
    pub candidates: Vec<Located<ExplicitRule>>,
    pub bias: Bias,
    pub flags: Flags,
    /// `#max_penalty`: the highest score allowed.
    pub max_penalty: Option<Located<u64>>,
    pub constants: Constants,
    /// The predicates named by `#show p/n`. They steer display only.
    pub shown: Vec<Signature>,
    /// What follows `%@` on each board line, but for `%@ flags`.
    pub board_lines: Vec<Located<String>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExplicitRule {
    pub length: u32,
    pub rule: Rule,
}

impl Task {
    /// Reads a task from one text, or gives its errors.
    pub fn parse(text: &str) -> Result<Self, Vec<Diagnostic>> {
        let Reading { task, diagnostics } = read(vec![Source::new("task.las", text)], &Settings::default());
        if diagnostics.iter().any(Diagnostic::is_error) { Err(diagnostics) } else { Ok(task) }
    }

    pub fn example(&self, id: ExampleId) -> &Example {
        &self.examples[id.index()]
    }

    pub fn example_ids(&self) -> impl Iterator<Item = ExampleId> + use<> {
        (0..self.examples.len() as u32).map(ExampleId)
    }

    pub fn context(&self, id: ContextId) -> &Context {
        &self.contexts[id.index()]
    }

    /// The two `#pos` examples that an ordering compares.
    pub fn sides(&self, ordering: &Ordering) -> [&Partial; 2] {
        [ordering.left, ordering.right].map(|id| self.example(id).partial().expect("an ordering names examples"))
    }

    /// Reads rules that are not part of the task, such as a hypothesis to check, under the task's
    /// constants. `source` joins the task's sources, so that the spans can be shown.
    pub fn read_rules(&mut self, source: Source) -> (Vec<Located<Rule>>, Vec<Diagnostic>) {
        read::read_rules(self, source)
    }
}
