//! The outer loop, less the terminal: it feeds events to the app, and carries out effects.

use super::event::{self, Effect, TerminalEffect};
use super::files::{self, Watcher};
use super::theme::{BUILT_IN, Theme};
use super::{App, Event, Failure, Launch, view};
use crate::learner::Step;
use ratatui::Frame;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// The longest that waiting events may put off a frame.
const BATCH: Duration = Duration::from_millis(4);

pub struct Workbench {
    app: App,
    sender: Sender<Event>,
    events: Receiver<Event>,
    watcher: Watcher,
    /// What only a terminal can do.
    requests: Vec<TerminalEffect>,
    has_quit: bool,
}

/// What a batch of events held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Batch {
    Empty,
    Background,
    Input,
}

impl Workbench {
    /// Opens the task, and starts to learn from it.
    pub fn new(mut launch: Launch) -> Result<Self, Failure> {
        launch.settings.flags.stoppable = true;
        let (default, colourless) = (BUILT_IN[0].0, BUILT_IN[BUILT_IN.len() - 1].0);
        let theme = Theme::load(launch.theme.as_deref().unwrap_or(default))?;
        let theme = if launch.colour { theme } else { Theme::load(colourless)? };
        let (sender, events) = channel();
        let mut app = App::new(launch, theme, sender.clone());
        files::open_at_launch(&mut app)?;
        let watcher = Watcher::new(sender.clone());
        let mut workbench = Self { app, sender, events, watcher, requests: Vec::new(), has_quit: false };
        workbench.carry_out();
        Ok(workbench)
    }

    pub fn app(&self) -> &App {
        &self.app
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn sender(&self) -> Sender<Event> {
        self.sender.clone()
    }

    pub fn handle(&mut self, event: Event) {
        self.update(event);
        self.follow();
    }

    /// Waits for an event, for ever if `patience` is `None`, and handles it with those right behind it.
    pub fn pump(&mut self, patience: Option<Duration>) -> Batch {
        let Ok(mut event) = self.events.recv_timeout(patience.unwrap_or(Duration::MAX)) else { return Batch::Empty };
        let start = Instant::now();
        let batch = loop {
            let is_input = matches!(event, Event::Input(_));
            self.update(event);
            if is_input {
                break Batch::Input;
            }
            match (start.elapsed() < BATCH).then(|| self.events.try_recv()) {
                Some(Ok(next)) => event = next,
                _ => break Batch::Background,
            }
        };
        self.follow();
        batch
    }

    /// Adds `steps` to the run's trace, as if the learner had taken them.
    pub fn replay(&mut self, steps: impl IntoIterator<Item = Step>) {
        if let Some(run) = &mut self.app.run {
            steps.into_iter().for_each(|step| run.trace.record(step));
        }
        self.follow();
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        self.app.screen = frame.area();
        view::draw(&self.app, frame);
    }

    pub(super) fn take_requests(&mut self) -> Vec<TerminalEffect> {
        std::mem::take(&mut self.requests)
    }

    pub(super) fn warn(&mut self, text: String) {
        self.app.warn(text);
    }

    fn update(&mut self, event: Event) {
        event::update(&mut self.app, event);
        self.carry_out();
    }

    fn follow(&mut self) {
        event::follow(&mut self.app);
        self.carry_out();
    }

    fn carry_out(&mut self) {
        while !self.app.effects.is_empty() {
            match self.app.effects.remove(0) {
                Effect::Disk(work) => work(&mut self.app),
                Effect::Watch(paths) => {
                    if let Err(error) = self.watcher.watch(&paths) {
                        self.app.warn(format!("Changes on disk will go unnoticed until you save: {error}"));
                    }
                }
                Effect::Terminal(request) => {
                    self.has_quit |= request == TerminalEffect::Quit;
                    self.requests.push(request);
                }
            }
        }
    }
}

impl Drop for Workbench {
    /// Any end but quitting, a panic included, leaves the unsaved edits to the next start.
    fn drop(&mut self) {
        self.app.jobs.cancel_all();
        files::close_journal(&mut self.app, !self.has_quit);
    }
}
