//! What can happen to the workbench, how it answers, and what it may ask the outer loop to do.

use super::jobs::{Ticket, Update};
use super::{App, ask, board, command, editor, files, mouse, overlay, run, selection};
use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyEventKind};
use ratatui::layout::Rect;
use std::path::PathBuf;

pub enum Event {
    /// All the input that was waiting, so that a burst of keys costs one frame.
    Input(Vec<Input>),
    Job(Ticket, Update),
    /// With the message of its panic, if it had one.
    JobEnded(Ticket, Option<String>),
    /// Something happened to a file of the task.
    DiskChanged,
    Suspend,
    /// The workbench must end at once, for this reason.
    Terminate(String),
}

pub(super) enum Effect {
    Disk(Box<dyn FnOnce(&mut App)>),
    Watch(Vec<PathBuf>),
    Terminal(TerminalEffect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TerminalEffect {
    Quit,
    Terminate(String),
    Suspend,
    Redraw,
    Mouse(bool),
    /// Lends the terminal to `$EDITOR`, at a line counted from 1.
    Edit(PathBuf, usize),
}

pub(super) fn update(app: &mut App, event: Event) {
    match event {
        Event::Input(inputs) => inputs.into_iter().for_each(|one| input(app, one)),
        Event::Job(ticket, update) if app.jobs.is_current(ticket) => update(app),
        Event::Job(..) => {}
        Event::JobEnded(ticket, failure) => {
            if let Some(failure) = failure.filter(|_| app.jobs.is_current(ticket)) {
                app.warn(format!("Internal error while {}: {failure}", ticket.lane.0));
                run::abandon(app, ticket.lane, failure);
            }
            app.jobs.ended(ticket);
        }
        Event::DiskChanged => files::check_disk(app),
        Event::Suspend => app.on_terminal(TerminalEffect::Suspend),
        Event::Terminate(reason) => app.on_terminal(TerminalEffect::Terminate(reason)),
    }
}

fn input(app: &mut App, input: Input) {
    if let Input::Paste(_) = input {
        overlay::put_off(app);
    }
    match input {
        Input::Key(pressed) if pressed.kind != KeyEventKind::Release => key(app, pressed),
        Input::Mouse(event) if app.launch.mouse => mouse::handle(app, event),
        Input::Paste(text) if app.overlays.is_empty() => editor::paste(app, &text),
        Input::Paste(text) => overlay::paste(app, &text),
        Input::Resize(width, height) => app.screen = Rect::new(0, 0, width, height),
        _ => {}
    }
}

fn key(app: &mut App, key: KeyEvent) {
    app.notice = None;
    if matches!(key.code, KeyCode::Char(_) | KeyCode::Backspace | KeyCode::Delete) {
        overlay::put_off(app);
    }
    if !app.overlays.is_empty() {
        return overlay::key(app, key);
    }
    if app.focus == super::Pane::Board && board::key(app, key) {
        return;
    }
    match command::bound(app, &command::key_name(key)) {
        Some(command) => command.invoke(app),
        None => editor::key(app, key),
    }
}

/// Brings whatever depends on the selection up to date. It is called once for a batch of events.
pub(super) fn follow(app: &mut App) {
    run::follow(app);
    super::rules::follow(app);
    let selection = selection::current(app);
    if selection != app.selection {
        app.selection = selection;
        board::follow(app);
    }
    ask::follow(app);
}
