//! The edits that keys make.

use super::{excerpt, move_to};
use crate::task::{Part, statements};
use crate::workbench::document::{LineIndex, Position};
use crate::workbench::{App, Pane};
use crossterm::event::{KeyCode, KeyEvent};
use itertools::Itertools;
use ratatui_textarea::CursorMove;
use std::ops::RangeInclusive;

pub(super) fn replace(app: &mut App, part: Part, (from, to): (Position, Position), text: &str) {
    if from != to || !text.is_empty() {
        let end = app.document.replace(part, from, to, text);
        move_to(app, part, end, false);
        app.edited();
    }
}

/// Puts `text` in the place of the selection, or at the cursor.
pub(super) fn insert(app: &mut App, text: &str) {
    app.focused_text().into_iter().for_each(|part| replace(app, part, app.cursor(part).range(), text));
}

pub fn paste(app: &mut App, text: &str) {
    match app.focused_text() {
        Some(_) => insert(app, text),
        None => app.warn("To paste, first go to a text: press 1, 2 or 3"),
    }
}

/// `false` if the key is no edit.
pub(super) fn type_key(app: &mut App, part: Part, key: KeyEvent, name: &str) -> bool {
    let at = app.cursor(part).at;
    let deleted = match (name.trim_start_matches("shift-"), key.code) {
        ("backspace" | "ctrl-h", _) => CursorMove::Back,
        ("delete", _) => CursorMove::Forward,
        ("ctrl-w" | "alt-backspace" | "ctrl-backspace", _) => CursorMove::WordBack,
        ("enter", _) => {
            let head = &app.document.text(part, at.row)[..at.column];
            let text = format!("\n{}", &head[..head.len() - head.trim_start().len()]);
            insert(app, &text);
            return true;
        }
        // What a terminal without bracketed paste sends for a line end.
        ("ctrl-j", _) => {
            insert(app, "\n");
            return true;
        }
        (_, KeyCode::Char(character)) if name == "space" || name.chars().count() == 1 => {
            let joins = app.editor.open_word == Some((app.document.revision(), part, at));
            insert(app, character.encode_utf8(&mut [0; 4]));
            if joins {
                app.document.merge_steps();
            }
            app.editor.open_word = (character != ' ').then(|| (app.document.revision(), part, app.cursor(part).at));
            return true;
        }
        _ => return false,
    };
    let other = excerpt::reach(&app.document, part, at, deleted);
    replace(app, part, app.cursor(part).selection().unwrap_or((at.min(other), at.max(other))), "");
    true
}

/// The selection, or else the cursor's line with its line end.
fn selection_or_line(app: &App, part: Part) -> (Position, Position) {
    let row = app.cursor(part).at.row;
    let end = Position { row: row + 1, column: if row < app.document.last_row(part) { 0 } else { usize::MAX } };
    app.cursor(part).selection().unwrap_or((Position { row, column: 0 }, app.document.clamp(part, end)))
}

pub(super) fn copy(app: &mut App) {
    let Some(part) = app.focused_text() else { return };
    let (from, to) = selection_or_line(app, part);
    app.editor.clipboard = app.document.slice(part, from, to);
    app.notify("Copied; ^V pastes");
}

pub(super) fn cut(app: &mut App) {
    let Some(part) = app.focused_text() else { return };
    copy(app);
    replace(app, part, selection_or_line(app, part), "");
    app.notify("Cut; ^V pastes");
}

pub(super) fn paste_clipboard(app: &mut App) {
    insert(app, &app.editor.clipboard.clone());
}

pub(super) fn select_all(app: &mut App) {
    let Some(part) = app.focused_text() else { return };
    move_to(app, part, Position::default(), false);
    move_to(app, part, Position { row: usize::MAX, column: usize::MAX }, true);
}

/// Starts to type on a new line under the cursor.
pub(super) fn open_line(app: &mut App) {
    let Some(part) = app.focused_text() else { return };
    move_to(app, part, Position { column: usize::MAX, ..app.cursor(part).at }, false);
    app.editor.typing = true;
    if !app.document.rows(part).is_empty() {
        insert(app, "\n");
    }
}

pub(super) fn undo(app: &mut App) {
    let place = app.document.undo();
    show_change(app, place);
}

pub(super) fn redo(app: &mut App) {
    let place = app.document.redo();
    show_change(app, place);
}

fn show_change(app: &mut App, place: Option<(Part, Position)>) {
    if let Some((part, position)) = place {
        if app.focused_text().is_some() {
            app.focus = Pane::Source(part);
            app.browser.open &= part != Part::Space;
        }
        move_to(app, part, position, false);
    }
    app.edited();
}

/// Turns the selected lines, or the whole statement under the cursor, into a comment or back.
pub(super) fn toggle_comment(app: &mut App) {
    let Some(part) = app.focused_text() else { return };
    let at = app.cursor(part).at;
    let rows = match app.cursor(part).selection() {
        Some((from, to)) => from.row..=to.row - usize::from(to.column == 0),
        None => statement_rows(app, part, at.row),
    };
    let lines = rows.map(|row| (row, app.document.text(part, row))).filter(|(_, text)| !text.trim().is_empty());
    let lines = lines.collect_vec();
    let is_off = lines.iter().all(|(_, text)| uncommented(text).is_some());
    let toggled = |text| if is_off { uncommented(text).unwrap_or_default() } else { format!("% {text}") };
    let lines = lines.into_iter().map(|(row, text)| (row, toggled(text))).collect_vec();
    if !lines.is_empty() {
        app.document.rewrite(part, lines, at);
        app.edited();
    }
}

fn uncommented(line: &str) -> Option<String> {
    let code = line.trim_start().strip_prefix('%').filter(|code| !code.starts_with(['@', '*']))?;
    Some(format!("{}{}", &line[..line.len() - line.trim_start().len()], code.strip_prefix(' ').unwrap_or(code)))
}

/// The rows of the statements that touch `row`, be they live or inside a comment.
fn statement_rows(app: &App, part: Part, row: usize) -> RangeInclusive<usize> {
    let (text, last) = (|row| app.document.text(part, row), app.document.last_row(part));
    let is_off = |row: &usize| uncommented(text(*row)).is_some();
    let (first, code) = if is_off(&row) {
        // Prose above a statement that is switched off is no part of it.
        let goes_on = |row: &usize| is_off(row) && text(*row).trim_end().ends_with([',', '{', '(', '-', ';']);
        let opens = |row: &usize| uncommented(text(*row)).is_some_and(|code| code.starts_with('#'));
        let above = (0..=row).rev().take_while(is_off).find(opens).filter(|_| part == Part::Examples);
        let first = above.or((0..row).rev().take_while(goes_on).last()).unwrap_or(row);
        (first, (first..=last).map_while(|row| uncommented(text(row))).join("\n"))
    } else {
        (0, (0..=last).map(text).join("\n"))
    };
    let index = LineIndex::new(&code);
    let mut rows: Option<(usize, usize)> = None;
    for lines in statements(&code, 0).map(|statement| index.lines(statement.range)) {
        let (start, end) = (first + lines.start, first + lines.end - 1);
        match &mut rows {
            Some((_, reached)) if start <= *reached => *reached = end,
            _ if start > row => break,
            _ => rows = Some((start, end)),
        }
    }
    rows.filter(|&(_, end)| end >= row).map_or(row..=row, |(start, end)| start..=end)
}
