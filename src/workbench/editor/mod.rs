//! The cursors of the three text panes, and the keys that move and type.

mod commands;
mod complete;
pub mod directives;
mod edits;
mod excerpt;
mod search;

pub use commands::COMMANDS;
pub use complete::suggestion;
pub use edits::paste;
pub use search::find_in;

use super::command::key_name;
use super::document::{Line, Position};
use super::selection::Lead;
use super::view::text::{byte_at_column, column_of};
use super::{App, Pane};
use crate::task::Part;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::CursorMove;
use std::cell::Cell;

#[derive(Default)]
pub struct Editor {
    /// Whether keys are text.
    pub typing: bool,
    pub cursors: [Cursor; 3],
    /// What was last searched for. Its matches are highlighted.
    pub sought: String,
    /// Whether dragging from the last click selects text.
    pub drag_selects: bool,
    clipboard: String,
    /// The revision and place at which a typed letter joins the last step of undo.
    open_word: Option<(u64, Part, Position)>,
}

#[derive(Default)]
pub struct Cursor {
    pub at: Position,
    /// The other end of the selection.
    anchor: Option<Position>,
    /// The screen column to return to after shorter lines.
    goal: Option<usize>,
    /// The first row and screen column on view.
    pub top: Cell<usize>,
    pub left: Cell<usize>,
}

impl Cursor {
    pub fn selection(&self) -> Option<(Position, Position)> {
        self.anchor.filter(|&anchor| anchor != self.at).map(|anchor| (anchor.min(self.at), anchor.max(self.at)))
    }

    /// The selection, or else nothing at the cursor.
    fn range(&self) -> (Position, Position) {
        self.selection().unwrap_or((self.at, self.at))
    }
}

impl App {
    pub(super) fn cursor(&self, part: Part) -> &Cursor {
        &self.editor.cursors[part as usize]
    }

    /// The part whose text has the focus.
    pub(super) fn focused_text(&self) -> Option<Part> {
        match self.focus {
            Pane::Source(Part::Space) if self.browser.open => None,
            Pane::Source(part) => Some(part).filter(|_| !self.document.files.is_empty()),
            _ => None,
        }
    }

    /// Adds statements after the last text of a pane, as one step of undo, and learns again.
    pub(super) fn append_and_learn(&mut self, part: Part, statements: &str) {
        let row = self.document.append(part, statements);
        self.editor.cursors[part as usize] = Cursor { at: Position { row, column: 0 }, ..Cursor::default() };
        self.edited();
        self.learn();
    }
}

pub fn cursor_line(app: &App, part: Part) -> Option<&Line> {
    app.document.line(part, app.cursor(part).at.row)
}

pub fn clamp_cursors(app: &mut App) {
    for (cursor, part) in app.editor.cursors.iter_mut().zip([Part::Background, Part::Examples, Part::Space]) {
        cursor.at = app.document.clamp(part, cursor.at);
        cursor.anchor = cursor.anchor.map(|anchor| app.document.clamp(part, anchor));
    }
}

/// Moves a pane's cursor, and with `select` stretches the selection to it.
pub fn move_to(app: &mut App, part: Part, position: Position, select: bool) {
    let cursor = &mut app.editor.cursors[part as usize];
    cursor.anchor = select.then(|| cursor.anchor.unwrap_or(cursor.at));
    cursor.at = app.document.clamp(part, position);
    cursor.goal = None;
    if app.focus == Pane::Source(Part::Examples) {
        app.lead = Lead::Text;
    }
}

pub fn move_rows(app: &mut App, part: Part, rows: isize, select: bool) {
    let Cursor { at, goal, .. } = *app.cursor(part);
    let goal = goal.unwrap_or_else(|| column_of(app.document.text(part, at.row), at.column));
    let row = at.row.saturating_add_signed(rows).min(app.document.last_row(part));
    move_to(app, part, Position { row, column: byte_at_column(app.document.text(part, row), goal) }, select);
    app.editor.cursors[part as usize].goal = Some(goal);
}

/// A key that no command took.
pub fn key(app: &mut App, key: KeyEvent) {
    let Some(part) = app.focused_text() else { return };
    let name = key_name(key);
    if app.editor.typing && edits::type_key(app, part, key, &name) {
        return;
    }
    let select = key.modifiers.contains(KeyModifiers::SHIFT) && !matches!(key.code, KeyCode::Char(_));
    let (row, page) = (app.cursor(part).at.row, super::view::layout(app).inside(app.focus).height.max(1) as isize);
    let reach = |motion| excerpt::reach(&app.document, part, app.cursor(part).at, motion);
    let target = match name.replace("shift-", "").as_str() {
        "up" | "k" => return move_rows(app, part, -1, select),
        "down" | "j" => return move_rows(app, part, 1, select),
        "pgup" => return move_rows(app, part, -page, select),
        "pgdn" => return move_rows(app, part, page, select),
        "left" | "h" => reach(CursorMove::Back),
        "right" | "l" => reach(CursorMove::Forward),
        "ctrl-left" | "alt-left" | "alt-b" => reach(CursorMove::WordBack),
        "ctrl-right" | "alt-right" | "alt-f" => reach(CursorMove::WordForward),
        "home" => Position { row, column: 0 },
        "end" | "ctrl-e" => Position { row, column: usize::MAX },
        "ctrl-home" | "g" => Position::default(),
        "ctrl-end" | "G" => Position { row: usize::MAX, column: usize::MAX },
        _ => return,
    };
    move_to(app, part, target, select);
}
