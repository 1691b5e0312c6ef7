//! The one selection that all panes follow.

use super::{App, Pane, editor};
use crate::asp::{Rule, Symbol};
use crate::learner::Hypothesis;
use crate::space::{RuleId, Space};
use crate::task::{ExampleId, Part, Task};
use std::sync::Arc;

/// Which of the two cursors the user moved last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lead {
    #[default]
    Trace,
    Text,
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// The task that the subject's ids belong to: as it is typed, or as the run read it.
    pub task: Option<Arc<Task>>,
    pub subject: Subject,
    pub hypothesis: Option<OnView>,
    /// The rule under the cursor, in the space or the hypothesis pane.
    pub rule: Option<Rule>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The hypothesis itself: the result, or a candidate that has no counterexample yet.
    #[default]
    Hypothesis,
    /// The example under the cursor.
    Example(ExampleId),
    /// The example that the selected iteration's candidate fails. The witness may be empty.
    Counterexample { example: ExampleId, witness: Arc<[Symbol]> },
}

/// The result of the run, or the selected iteration's candidate.
#[derive(Clone, Debug)]
pub struct OnView {
    pub space: Arc<Space>,
    pub hypothesis: Hypothesis,
    /// Counted from 1. `None` for the result.
    pub iteration: Option<usize>,
}

impl OnView {
    pub fn rules(&self) -> Vec<Rule> {
        self.space.rules(&self.hypothesis.rules)
    }
}

impl PartialEq for OnView {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.space, &other.space)
            && (&self.hypothesis, self.iteration) == (&other.hypothesis, other.iteration)
    }
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.task.as_ref().map(Arc::as_ptr) == other.task.as_ref().map(Arc::as_ptr)
            && (&self.subject, &self.hypothesis, &self.rule) == (&other.subject, &other.hypothesis, &other.rule)
    }
}

pub fn current(app: &App) -> Selection {
    let sound = app.analyses.sound.as_ref();
    let example = sound.filter(|_| app.lead == Lead::Text).and_then(|analysis| {
        let line = editor::cursor_line(app, Part::Examples)?;
        analysis.places.examples.get(&line.id).copied()
    });
    let counterexample = app.run.as_ref().and_then(|run| Some((run.task().clone(), run.counterexample()?)));
    let (task, subject) = match (example, counterexample) {
        (None, Some((task, subject))) => (Some(task), subject),
        _ => (sound.map(|analysis| analysis.task.clone()), example.map_or(Subject::Hypothesis, Subject::Example)),
    };
    let hypothesis = app.run.as_ref().and_then(|run| run.on_view());
    Selection { task, subject, hypothesis, rule: app.rule_under_cursor().map(|(space, id)| space.rule(id)) }
}

impl App {
    /// The candidate rule under the cursor of the focused pane, with the space that its id belongs to.
    pub(super) fn rule_under_cursor(&self) -> Option<(&Arc<Space>, RuleId)> {
        match self.focus {
            Pane::Source(Part::Space) if self.browser.open => self.browser.rule(),
            Pane::Source(part) => {
                let analysis = self.analyses.latest.as_ref()?;
                let id = analysis.places.candidates.get(&editor::cursor_line(self, part)?.id)?;
                Some((analysis.space.as_ref()?, *id))
            }
            Pane::Hypothesis => {
                let run = self.run.as_ref()?;
                Some((&run.space, *run.hypothesis()?.rules.get(run.rule_cursor())?))
            }
            Pane::Board | Pane::Trace => None,
        }
    }
}
