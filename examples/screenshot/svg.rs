//! A terminal screen as SVG. Blocks are drawn as shapes, so that they tile in any font.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use std::fmt::Write;

/// A cell, in pixels, and the font size whose box-drawing glyphs fill it.
const WIDE: f32 = 9.0;
const HIGH: f32 = 18.0;
const FONT: f32 = 14.95;
const MARGIN: f32 = 10.0;

/// By the quarters that they fill: top left is 1, top right 2, bottom left 4, bottom right 8.
const QUADRANTS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

/// The 16 colours of a common terminal.
const ANSI: [u32; 16] = [
    0x1e1e1e, 0xe06c75, 0x98c379, 0xe5c07b, 0x61afef, 0xc678dd, 0x56b6c2, 0xd0d0d0, 0x7f848e, 0xff7b86, 0xb1e18b,
    0xffd68a, 0x79c0ff, 0xe48bff, 0x63d4e0, 0xffffff,
];

const NAMED: [Color; 8] =
    [Color::Black, Color::Red, Color::Green, Color::Yellow, Color::Blue, Color::Magenta, Color::Cyan, Color::Gray];

fn rgb(colour: Color, default: u32) -> u32 {
    let join = |red: u32, green: u32, blue: u32| red << 16 | green << 8 | blue;
    match colour {
        Color::Rgb(red, green, blue) => join(red.into(), green.into(), blue.into()),
        Color::Indexed(index @ 0..16) => ANSI[usize::from(index)],
        Color::Indexed(index @ 232..) => (8 + 10 * u32::from(index - 232)) * 0x010101,
        Color::Indexed(index) => {
            let level = |digit: u8| if digit == 0 { 0 } else { 55 + 40 * u32::from(digit) };
            join(level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6))
        }
        named => NAMED.iter().position(|&known| known == named).map_or(default, |index| ANSI[index]),
    }
}

/// The colours of a cell's glyph and of its ground.
fn colours(cell: &Cell) -> (u32, u32) {
    let (ink, ground) = (rgb(cell.fg, ANSI[7]), rgb(cell.bg, ANSI[0]));
    if cell.modifier.contains(Modifier::REVERSED) { (ground, ink) } else { (ink, ground) }
}

pub fn render(screen: &Buffer) -> Result<String, std::fmt::Error> {
    let (rows, cols) = (screen.area.height, screen.area.width);
    let (width, height) = (f32::from(cols) * WIDE + 2.0 * MARGIN, f32::from(rows) * HIGH + 2.0 * MARGIN);
    let page = screen.cell((0, rows / 2)).map_or(ANSI[0], |cell| colours(cell).1);
    let (mut shapes, mut texts) = (String::new(), String::new());
    let mut rect = |x: f32, y: f32, wide: f32, high: f32, fill: u32| {
        writeln!(shapes, r##"<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="#{fill:06x}"/>"##)
    };
    for row in 0..rows {
        let y = MARGIN + f32::from(row) * HIGH;
        let cells: Vec<_> =
            (0..cols).filter_map(|col| Some((MARGIN + f32::from(col) * WIDE, screen.cell((col, row))?))).collect();
        for run in cells.chunk_by(|a, b| colours(a.1).1 == colours(b.1).1).filter(|run| colours(run[0].1).1 != page) {
            rect(run[0].0, y, run.len() as f32 * WIDE, HIGH, colours(run[0].1).1)?;
        }
        let mut glyphs = Vec::new();
        for &(x, cell) in cells.iter().filter(|(_, cell)| !cell.symbol().trim().is_empty()) {
            let Some(quarters) = QUADRANTS.chars().position(|block| cell.symbol().starts_with(block)) else {
                glyphs.push((x, cell));
                continue;
            };
            for quarter in (0..4_u8).filter(|quarter| quarters >> quarter & 1 == 1) {
                let (right, down) = (f32::from(quarter % 2) * WIDE / 2.0, f32::from(quarter / 2) * HIGH / 2.0);
                rect(x + right, y + down, WIDE / 2.0, HIGH / 2.0, colours(cell).0)?;
            }
        }
        let style = |cell: &Cell| (colours(cell).0, cell.modifier);
        // Another glyph may come from a font of another width, so it is placed by itself.
        let regular = |cell: &Cell| cell.symbol().is_ascii() || "─━".contains(cell.symbol());
        for run in glyphs.chunk_by(|a, b| style(a.1) == style(b.1) && b.0 - a.0 == WIDE && regular(a.1) && regular(b.1))
        {
            let (fill, modifier) = style(run[0].1);
            let text: String = run.iter().map(|(_, cell)| cell.symbol()).collect();
            let traits = [
                (Modifier::BOLD, r#" font-weight="bold""#),
                (Modifier::ITALIC, r#" font-style="italic""#),
                (Modifier::DIM, r#" opacity=".6""#),
            ];
            writeln!(
                texts,
                r##"<text x="{}" y="{}" textLength="{}" fill="#{fill:06x}"{}>{}</text>"##,
                run[0].0,
                y + 14.0,
                run.len() as f32 * WIDE,
                traits.iter().filter(|(flag, _)| modifier.contains(*flag)).map(|(_, text)| *text).collect::<String>(),
                text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            )?;
        }
    }
    Ok(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" rx="8" fill="#{page:06x}"/>
<g shape-rendering="crispEdges">
{shapes}</g>
<g font-family="'DejaVu Sans Mono', Menlo, Consolas, monospace" font-size="{FONT}">
{texts}</g>
</svg>
"##
    ))
}
