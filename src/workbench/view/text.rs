//! Text for the screen: made safe, measured, wrapped and clipped.

use crate::workbench::document::stray_byte;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use std::cell::Cell;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const TAB: &str = "    ";
/// The rows kept on view beyond a cursor, where there is room.
const MARGIN: usize = 1;

/// What stands for a character that a terminal would obey, or could not show.
pub fn spelt_out(character: char) -> Option<String> {
    let reorders = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}');
    match (character, stray_byte(character)) {
        ('\t', _) => Some(TAB.into()),
        (_, Some(byte)) => Some(format!("\\x{byte:02x}")),
        _ => (character.is_control() || reorders).then(|| character.escape_default().to_string()),
    }
}

pub fn character_width(character: char) -> usize {
    spelt_out(character).map_or(character.width().unwrap_or(0), |spelt| spelt.len())
}

/// A span that shows any text as text.
pub fn plain(text: impl AsRef<str>, style: Style) -> Span<'static> {
    let mut safe = String::with_capacity(text.as_ref().len());
    for character in text.as_ref().chars() {
        match spelt_out(character) {
            Some(spelt) => safe += &spelt,
            None => safe.push(character),
        }
    }
    Span::styled(safe, style)
}

/// The screen column of a byte of `line`.
pub fn column_of(line: &str, byte: usize) -> usize {
    line[..byte].chars().map(character_width).sum()
}

/// The byte of the character that covers a screen column, or else the line's length.
pub fn byte_at_column(line: &str, column: usize) -> usize {
    let mut reached = 0;
    let passes = |&(_, character): &(usize, char)| {
        reached += character_width(character);
        reached > column
    };
    line.char_indices().find(passes).map_or(line.len(), |(byte, _)| byte)
}

/// Breaks a line at spaces, or inside a word that fits on no row. Later rows keep the line's own
/// indent, and `hang` more.
pub fn wrap(line: &Line<'static>, width: usize, hang: usize) -> Vec<Line<'static>> {
    let own = line.spans.iter().flat_map(|span| span.content.chars()).take_while(|&c| c == ' ').count();
    let indent = (own + hang).min(width / 2);
    let mut cells = line.spans.iter().flat_map(|span| span.content.chars().map(|c| (c, span.style))).peekable();
    let (mut rows, mut row) = (Vec::new(), Vec::<(char, Style)>::new());
    loop {
        let start = if rows.is_empty() { own } else { indent };
        let mut used: usize = row.iter().map(|(c, _)| character_width(*c)).sum();
        let mut fits = |(c, _): &(char, Style), first: bool| {
            used += character_width(*c);
            first || used <= width
        };
        while let Some(cell) = cells.next_if(|cell| fits(cell, row.len() <= start)) {
            row.push(cell);
        }
        let gap = row.iter().rposition(|(c, _)| *c == ' ').filter(|&gap| gap > start);
        let carried = match cells.peek() {
            Some((next, _)) if *next != ' ' => row.split_off(gap.map_or(row.len(), |gap| gap + 1)),
            _ => Vec::new(),
        };
        let runs = row.chunk_by(|a, b| a.1 == b.1);
        rows.push(Line::from_iter(runs.map(|run| Span::styled(String::from_iter(run.iter().map(|c| c.0)), run[0].1))));
        while carried.is_empty() && cells.next_if(|(c, _)| *c == ' ').is_some() {}
        if cells.peek().is_none() {
            return rows;
        }
        row = std::iter::repeat_n((' ', Style::new()), indent).chain(carried).collect();
    }
}

pub fn paragraph(text: &str, style: Style, width: usize) -> Vec<Line<'static>> {
    text.lines().flat_map(|line| wrap(&plain(line, style).into(), width, 0)).collect()
}

/// Cuts a line to `width`, with an ellipsis if anything is lost.
pub fn clip(mut line: Line<'static>, width: usize) -> Line<'static> {
    if line.width() <= width {
        return line;
    }
    let mut room = width.saturating_sub(1);
    let mut spans = Vec::new();
    for span in line.spans {
        if span.content.width() > room {
            let kept = &span.content[..byte_at_column(&span.content, room)];
            spans.push(Span::styled(format!("{kept}…"), span.style));
            break;
        }
        room -= span.content.width();
        spans.push(span);
    }
    line.spans = spans;
    line
}

pub fn draw_lines(lines: impl IntoIterator<Item = Line<'static>>, area: Rect, buffer: &mut Buffer) {
    area.rows().zip(lines).for_each(|(row, line)| line.render(row, buffer));
}

/// Moves `top` as little as brings `cursor` on view, and returns it.
pub fn scroll_to(top: &Cell<usize>, cursor: usize, length: usize, height: usize) -> usize {
    let margin = MARGIN.min(height.saturating_sub(1) / 2);
    let moved = top.get().min(cursor.saturating_sub(margin)).max((cursor + margin + 1).saturating_sub(height));
    top.set(moved.min(length.saturating_sub(height)));
    top.get()
}

/// Marks, on the border to the right of `area`, which stretch of `length` rows is on view.
pub fn draw_scrollbar(top: usize, length: usize, area: Rect, style: Style, buffer: &mut Buffer) {
    let height = usize::from(area.height);
    if length > height && height > 1 {
        let size = (height * height / length).max(1);
        let start = (top * (height - size)).div_ceil(length - height).min(height - size);
        for row in start..start + size {
            let cell = buffer.cell_mut((area.right(), area.y + row as u16));
            cell.into_iter().for_each(|cell| _ = cell.set_symbol("█").set_style(style));
        }
    }
}

/// Such as `1 rule` and `12,000 rules`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

pub fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}
