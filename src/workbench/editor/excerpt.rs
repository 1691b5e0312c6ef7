//! Motion by characters and words, which a text area works out on the text around the cursor.
//!
//! A text area measures all of its text at each edit, and counts in 16 bits. On an excerpt, a key
//! costs the same in a task of any size.

use crate::task::Part;
use crate::workbench::document::{Document, Position};
use ratatui_textarea::{CursorMove, DataCursor, TextArea};

/// The bytes on either side of the cursor that a motion can see.
const REACH: usize = 400;

/// Where `motion` leads from `at`.
pub fn reach(document: &Document, part: Part, at: Position, motion: CursorMove) -> Position {
    let excerpt = |row| {
        let text = document.text(part, row);
        let middle = match row.cmp(&at.row) {
            std::cmp::Ordering::Less => text.len(),
            std::cmp::Ordering::Equal => at.column,
            std::cmp::Ordering::Greater => 0,
        };
        let start = text.floor_char_boundary(middle.saturating_sub(REACH));
        (start, &text[start..text.floor_char_boundary(middle + REACH)])
    };
    let first = at.row.saturating_sub(1);
    // Each character as one of its own kind and of width 1, so that no motion skips or sticks on any.
    let simple = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_ascii_graphic() && c != '_' => c,
        _ => 'x',
    };
    let rows = first..=(at.row + 1).min(document.last_row(part));
    let mut area = TextArea::new(rows.map(|row| excerpt(row).1.chars().map(simple).collect()).collect());
    let (start, text) = excerpt(at.row);
    area.move_cursor(CursorMove::Jump((at.row - first) as u16, text[..at.column - start].chars().count() as u16));
    area.move_cursor(motion);
    let DataCursor(row, characters) = area.cursor();
    let (start, text) = excerpt(first + row);
    let offset = text.char_indices().nth(characters).map_or(text.len(), |(offset, _)| offset);
    Position { row: first + row, column: start + offset }
}
