//! Pane 4: the selection, drawn on a board.

use super::App;
use super::command::Command;
use super::jobs::Lane;
use super::selection::Subject;
use super::theme::Role;
use crate::board::{Check, Layout, Picture};
use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Paragraph, Widget};
use std::sync::Arc;

const DRAWING: Lane = Lane("drawing the board");

#[derive(Default)]
pub struct State {
    picture: Option<Picture>,
}

pub const COMMANDS: &[Command] = &[];

/// Called when `app.selection` has changed.
pub fn follow(app: &mut App) {
    let selection = app.selection.clone();
    let (task, example, witness) = match (selection.task, selection.subject) {
        (Some(task), Subject::Example(example)) => (task, example, Arc::default()),
        (Some(task), Subject::Counterexample { example, witness }) => (task, example, witness),
        _ => {
            app.board.picture = None;
            return app.jobs.cancel(DRAWING);
        }
    };
    let rules = selection.hypothesis.map(|shown| shown.rules()).unwrap_or_default();
    let work = move |cancel: &_| {
        let layout = Arc::new(Layout::of(&task, cancel)?);
        Check { task: &task, layout: &layout, rules: &rules, cancel }.picture(example, &witness)
    };
    app.spawn(DRAWING, work, |app, picture| app.board.picture = Some(picture));
}

/// A key while the pane has the focus, before the command table sees it. `true` if it is taken.
pub fn key(_app: &mut App, _key: KeyEvent) -> bool {
    false
}

/// A mouse event on the pane, whose inside is `area`.
pub fn mouse(_app: &mut App, _event: MouseEvent, _area: Rect) {}

/// What follows the pane's name on its border.
pub fn title(app: &App) -> Option<String> {
    app.board.picture.as_ref().map(|picture| picture.headline.clone())
}

pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    let text = app.board.picture.as_ref().map(|picture| picture.to_text(app.look().ascii));
    Paragraph::new(text.unwrap_or_default()).style(app.theme.style(Role::Text)).render(area, buffer);
}
