//! The whole state of the workbench, and what every feature may ask of it.

use super::analysis::Analyses;
use super::document::Document;
use super::editor::Editor;
use super::event::{Effect, Event, TerminalEffect};
use super::files::Files;
use super::jobs::{Jobs, Lane};
use super::overlay::Overlay;
use super::rules::Browser;
use super::run::{Learning, Run};
use super::selection::{Lead, Selection};
use super::theme::{Role, Theme};
use super::{Launch, ask, board, view};
use crate::board::draw::Look;
use crate::task::Part;
use crate::{Cancel, Error};
use ratatui::layout::Rect;
use std::sync::mpsc::Sender;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Source(Part),
    Board,
    Hypothesis,
    Trace,
}

impl Pane {
    /// In the order of their numbers.
    pub const ALL: [Self; 6] = [
        Self::Source(Part::Background),
        Self::Source(Part::Examples),
        Self::Source(Part::Space),
        Self::Board,
        Self::Hypothesis,
        Self::Trace,
    ];

    pub fn index(self) -> usize {
        Self::ALL.iter().position(|&pane| pane == self).expect("every pane is listed")
    }

    pub fn name(self) -> &'static str {
        ["Background", "Examples", "Space", "Board", "Hypothesis", "Trace"][self.index()]
    }
}

/// A line of news. The next key clears it.
pub(super) struct Notice {
    pub role: Role,
    pub text: String,
}

pub struct App {
    pub(super) launch: Launch,
    pub(super) theme: Theme,
    pub(super) screen: Rect,
    pub(super) focus: Pane,
    pub(super) zoomed: bool,
    /// The last is on top, and takes all keys.
    pub(super) overlays: Vec<Overlay>,
    pub(super) notice: Option<Notice>,

    pub(super) document: Document,
    pub(super) files: Files,
    pub(super) editor: Editor,
    pub(super) analyses: Analyses,
    pub(super) browser: Browser,
    pub(super) learning: Learning,
    pub(super) run: Option<Run>,
    pub(super) lead: Lead,
    pub(super) selection: Selection,
    pub(super) board: board::State,
    pub(super) ask: ask::State,

    pub(super) jobs: Jobs,
    pub(super) effects: Vec<Effect>,
    pub(super) highlighter: view::Highlighter,
}

impl App {
    pub(super) fn new(launch: Launch, theme: Theme, events: Sender<Event>) -> Self {
        Self {
            launch,
            theme,
            screen: Rect::default(),
            focus: Pane::ALL[0],
            zoomed: false,
            overlays: Vec::new(),
            notice: None,
            document: Document::default(),
            files: Files::default(),
            editor: Editor::default(),
            analyses: Analyses::default(),
            browser: Browser::default(),
            learning: Learning::default(),
            run: None,
            lead: Lead::default(),
            selection: Selection::default(),
            board: Default::default(),
            ask: Default::default(),
            jobs: Jobs::new(events),
            effects: Vec::new(),
            highlighter: view::Highlighter::new(),
        }
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn focus(&self) -> Pane {
        self.focus
    }

    /// The title of the overlay that takes the keys, if one is open.
    pub fn overlay_title(&self) -> Option<&str> {
        self.overlays.last().map(Overlay::title)
    }

    /// How many background threads are alive.
    pub fn threads(&self) -> usize {
        self.jobs.threads()
    }

    pub(super) fn look(&self) -> Look {
        Look { ascii: self.launch.ascii, colour: self.theme.has_colour() }
    }

    pub(super) fn notify(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { role: Role::Info, text: text.into() });
    }

    /// Tells of something that went wrong, or cannot be done.
    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { role: Role::Warning, text: text.into() });
    }

    pub(super) fn show(&mut self, overlay: impl Into<Overlay>) {
        self.overlays.push(overlay.into());
    }

    /// Runs `work` as the newest job of `lane`, then `done` with its value. A failure becomes a notice.
    /// A job that reports more than once, or handles its own failure, starts with [`Jobs::start`].
    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        lane: Lane,
        work: impl FnOnce(&Cancel) -> Result<T, Error> + Send + 'static,
        done: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.jobs.start(lane, |job| match work(&job.cancel) {
            Ok(value) => job.send(|app| done(app, value)),
            Err(error) => job.send(move |app| app.warn(error.to_string())),
        });
    }

    /// Has the loop do `io` before the next event, and then `done`. Unlike a job, it cannot be overtaken.
    pub(super) fn on_disk<T>(&mut self, io: impl FnOnce() -> T + 'static, done: impl FnOnce(&mut Self, T) + 'static) {
        self.effects.push(Effect::Disk(Box::new(|app| done(app, io()))));
    }

    pub(super) fn on_terminal(&mut self, effect: TerminalEffect) {
        self.effects.push(Effect::Terminal(effect));
    }
}
