//! The ASCII-only mode: a last pass over the frame, so that no glyph can slip through.

use ratatui::buffer::Buffer;

const STAND_INS: &[(&str, char)] = &[
    ("─╌−–—·▁", '-'),
    ("━═", '='),
    ("│", '|'),
    ("┃║▐█▀▄", '#'),
    ("●•◆", '*'),
    ("○◦", 'o'),
    ("✓", '+'),
    ("✗×", 'x'),
    ("▸›→", '>'),
    ("‹←", '<'),
    ("↑", '^'),
    ("↓∨", 'v'),
    ("∧", '&'),
    ("¬…", '~'),
    ("‖", '"'),
];

pub fn convert(buffer: &mut Buffer) {
    for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
        let glyph = cell.symbol().chars().next().unwrap_or_default();
        let stand_in = STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|(_, ascii)| *ascii);
        cell.set_char(stand_in.unwrap_or(match glyph {
            '\u{2500}'..='\u{257f}' => '+',
            _ if glyph.is_ascii() => glyph,
            _ => '?',
        }));
    }
}
