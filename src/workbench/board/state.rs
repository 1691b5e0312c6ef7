//! What the board pane is showing, and what it must ask for that.

use super::attempt::Attempt;
use super::inquiry::{Inquiry, Question, Version};
use super::teach::Lesson;
use super::view::Drawn;
use crate::asp::{Rule, Symbol};
use crate::board::{Gallery, Instance, Panel, Picture, Scene, Verdict};
use crate::task::{ContextId, Example, ExampleId, ExampleKind, Part, Task};
use crate::workbench::Pane;
use crate::workbench::selection::{Selection, Subject};
use std::cell::RefCell;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub enum Mode {
    /// The selected example or, without one, a board that the rules allow.
    #[default]
    Follow,
    /// The boards that the rules allow or, with a rule, those that it alone removes.
    Browse {
        without: Option<Rule>,
        page: usize,
    },
    Try(Attempt),
}

/// The context that boards are browsed in.
#[derive(Clone, Debug)]
pub enum Setting {
    Task(ContextId),
    /// Typed or painted, with its name.
    Own(String, Vec<Rule>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Done,
    /// What is on view answers an earlier question.
    Asked,
    /// It answers this one, and more is to come.
    Refining,
    Stopped,
    Failed(String),
}

#[derive(Default)]
pub struct State {
    pub(super) version: Option<Version>,
    /// The selected candidate.
    followed: Option<Arc<[Rule]>>,
    /// The rest of the selection, as it last was.
    pub(super) seen: (Subject, Option<Rule>),
    pub(super) example: Option<(ExampleId, Arc<[Symbol]>)>,
    pub(super) mode: Mode,
    pub(super) setting: Option<Setting>,
    /// Rules that the user typed, in the stead of the candidate.
    pub(super) typed: Option<Arc<[Rule]>>,
    /// As typed, and as read.
    pub(super) instance: Option<(String, Instance)>,
    pub(super) tables: bool,

    pub(super) progress: Progress,
    /// Whether the question has changed since a job was last taken.
    pub(super) outdated: bool,
    /// Whether the check has run for so long that the user is waiting for it.
    pub(super) slow: bool,
    /// A lesson about the board that is being tried, which waits for its verdict.
    pub(super) lesson: Option<Lesson>,
    pub(super) gallery: Option<Gallery>,
    pub(super) verdict: Option<Verdict>,
    pub(super) picture: Option<Picture>,
    /// One for each of the picture's panels.
    pub(super) scenes: Vec<Scene>,

    /// The one fault to mark, of those that the picture has.
    pub(super) fault: Option<usize>,
    pub(super) frame: usize,
    pub(super) playing: bool,
    pub(super) drawn: RefCell<Drawn>,
}

impl State {
    /// Keeps up with the rest of the workbench.
    pub fn follow(&mut self, selection: &Selection, focus: Pane) {
        let path = |task: &Arc<Task>| task.sources.iter().next().map(|(_, source)| source.path.clone());
        if self.task().and_then(path) != selection.task.as_ref().and_then(path) {
            *self = Self::default();
        }
        let Some(task) = &selection.task else { return };
        let before = (self.question(), self.rules().cloned());
        let reread = self.task().is_none_or(|known| !Arc::ptr_eq(known, task));
        if reread {
            self.version = Some(Version { task: task.clone(), layout: Arc::default() });
        }
        self.followed = selection.hypothesis.as_ref().map(|shown| shown.rules().into());
        self.example = match &selection.subject {
            Subject::Example(id) => Some((*id, Arc::default())),
            Subject::Counterexample { example, witness } => Some((*example, witness.clone())),
            // On its way from one example to the next, the cursor passes blank lines and comments.
            Subject::Hypothesis if focus == Pane::Source(Part::Examples) && self.example.is_some() && !reread => {
                self.example.take()
            }
            Subject::Hypothesis => {
                task.example_ids().next().filter(|_| self.rules().is_none()).map(|id| (id, Arc::default()))
            }
        };
        self.heed(selection, focus == Pane::Board);
        let other_rules = before.1.as_ref() != self.rules();
        if let (Mode::Browse { page, .. }, true) = (&mut self.mode, other_rules) {
            *page = 0;
        }
        if reread || other_rules || before.0 != self.question() {
            self.ask();
        }
    }

    /// Changes the mode as the user points elsewhere. Stepping through candidates changes only the rules.
    fn heed(&mut self, selection: &Selection, focused: bool) {
        let (subject, rule) = std::mem::replace(&mut self.seen, (selection.subject.clone(), selection.rule.clone()));
        let (moved, other_rule) = (subject != selection.subject, rule != selection.rule);
        let biting = matches!(self.mode, Mode::Browse { without: Some(_), .. });
        match (&selection.subject, &selection.rule) {
            _ if focused => {}
            (_, Some(rule)) if other_rule && matches!(self.mode, Mode::Try(_)) => self.mark_rule(rule),
            (Subject::Counterexample { .. }, _) if moved && biting => self.mode = Mode::Follow,
            (Subject::Counterexample { .. }, _) if moved => {}
            (_, Some(rule)) if other_rule => self.bite(rule.clone()),
            (Subject::Example(_), _) if moved => self.return_to_selection(),
            (_, None) if other_rule && biting => self.mode = Mode::Follow,
            _ => {}
        }
    }

    pub fn rules(&self) -> Option<&Arc<[Rule]>> {
        self.typed.as_ref().or(self.followed.as_ref())
    }

    /// An example is always shown as it is written.
    pub(super) fn instance(&self) -> Option<&(String, Instance)> {
        self.instance.as_ref().filter(|_| !matches!(self.mode, Mode::Follow))
    }

    pub(super) fn is_unfinished(&self) -> bool {
        matches!((&self.mode, &self.verdict), (Mode::Try(_), Some(Verdict::Completable(_))))
    }

    pub(super) fn task(&self) -> Option<&Arc<Task>> {
        self.version.as_ref().map(|version| &version.task)
    }

    /// The context of the selected example, or of an ordering's left side; or else the first that is not empty.
    pub(super) fn example_context(&self) -> Option<ContextId> {
        let task = self.task()?;
        let has_context =
            |example: &Example| example.partial().is_some_and(|own| !task.context(own.context).rules.is_empty());
        let first = || task.examples.iter().position(has_context).unwrap_or(0);
        match &task.examples.get(self.example.as_ref().map_or_else(first, |(id, _)| id.index()))?.kind {
            ExampleKind::Ordering(ordering) => Some(task.sides(ordering)[0].context),
            ExampleKind::Positive(partial) | ExampleKind::Negative(partial) => Some(partial.context),
        }
    }

    pub(super) fn setting(&self) -> Option<Setting> {
        let chosen = self.setting.clone().filter(|_| !matches!(self.mode, Mode::Follow));
        chosen.or(self.example_context().map(Setting::Task))
    }

    pub(super) fn is_browsing(&self) -> bool {
        matches!((&self.mode, &self.example), (Mode::Browse { .. }, _) | (Mode::Follow, None))
    }

    pub(super) fn context(&self) -> Vec<Rule> {
        let written = |id: ContextId| self.task().and_then(|task| task.contexts.get(id.index()));
        match self.setting() {
            Some(Setting::Own(_, rules)) => rules,
            Some(Setting::Task(id)) => {
                written(id).iter().flat_map(|c| &c.rules).map(|rule| rule.value.clone()).collect()
            }
            None => Vec::new(),
        }
    }

    fn question(&self) -> Question {
        match (&self.mode, &self.example) {
            (Mode::Follow, Some((id, witness))) => Question::Example(*id, witness.clone()),
            (Mode::Follow | Mode::Browse { without: None, .. }, _) => Question::Browse(self.context()),
            (Mode::Browse { without: Some(rule), .. }, _) => Question::Bites(rule.clone(), self.context()),
            (Mode::Try(attempt), _) => Question::Judge(attempt.position.clone()),
        }
    }

    pub(super) fn ask(&mut self) {
        (self.outdated, self.progress, self.slow, self.lesson) = (true, Progress::Asked, false, None);
        // A mark appears at once, and the verdict follows.
        if let (Mode::Try(attempt), Some(picture)) = (&self.mode, &mut self.picture) {
            picture.panels.truncate(1);
            picture
                .panels
                .iter_mut()
                .for_each(|panel| (panel.position, panel.caption) = (attempt.position.clone(), None));
            self.compose();
        }
    }

    /// The job to start, in the stead of any that is running.
    pub fn take_inquiry(&mut self) -> Option<Inquiry> {
        let version = self.version.clone().filter(|_| std::mem::take(&mut self.outdated))?;
        let instance = self.instance().map(|(_, instance)| instance.clone());
        Some(Inquiry {
            version,
            tables: self.tables,
            rules: self.rules().cloned(),
            instance,
            question: self.question(),
        })
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.progress, Progress::Asked | Progress::Refining)
    }

    pub fn is_slow(&self) -> bool {
        self.is_busy() && self.slow
    }

    pub(super) fn frames(&self) -> usize {
        self.scenes.iter().map(|scene| scene.steps.len()).max().unwrap_or(0)
    }

    pub(super) fn panel(&self) -> Option<&Panel> {
        self.picture.as_ref()?.panels.first()
    }
}
