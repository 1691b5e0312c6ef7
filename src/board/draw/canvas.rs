//! A rectangle of glyphs, each with the roles from which a theme picks its colours.

use itertools::Itertools;
use unicode_width::UnicodeWidthChar;

/// The colours that values are drawn in. A value that is one of these names gets that colour.
pub const HUES: [&str; 10] = ["red", "blue", "green", "yellow", "purple", "orange", "cyan", "pink", "brown", "grey"];

/// An index into [`HUES`].
pub type Hue = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ink {
    #[default]
    Text,
    Faint,
    /// The lines between cells.
    Ruling,
    Border,
    Heading,
    Included,
    /// An included label among given ones.
    Entry,
    Given,
    Filled,
    Excluded,
    Cursor,
    Hue(Hue),
    /// A hue on a mark that is filled in.
    FaintHue(Hue),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Paper {
    #[default]
    None,
    Light,
    Dark,
    Region(Hue),
    /// Paler than a region.
    Shade(Hue),
    /// A piece that fills its cell.
    Solid,
    /// The inside of a coloured piece.
    Hue(Hue),
    Tile,
    /// A tile that was elsewhere in the frame before.
    MovedTile,
    Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dot {
    /// `None` where a wide glyph runs on.
    pub glyph: Option<char>,
    pub ink: Ink,
    pub paper: Paper,
    /// Whether ink and paper change places.
    pub inverse: bool,
}

impl Dot {
    const BLANK: Self = Self { glyph: Some(' '), ink: Ink::Text, paper: Paper::None, inverse: false };
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Canvas {
    width: usize,
    dots: Vec<Dot>,
}

/// `text` with each control character spelt out, so that no terminal obeys it.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}

/// The columns that [`Canvas::write`] takes for `text`.
pub fn width(text: &str) -> usize {
    printable(text).chars().filter_map(char::width).sum()
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, dots: vec![Dot::BLANK; width * height] }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.dots.len().checked_div(self.width).unwrap_or(0)
    }

    pub fn get(&self, x: usize, y: usize) -> Option<&Dot> {
        self.dots.get(y * self.width + x).filter(|_| x < self.width)
    }

    pub(super) fn get_mut(&mut self, x: usize, y: usize) -> Option<&mut Dot> {
        self.dots.get_mut(y * self.width + x).filter(|_| x < self.width)
    }

    /// Keeps the paper. What falls outside is dropped.
    pub(super) fn put(&mut self, x: usize, y: usize, glyph: char, ink: Ink) {
        self.get_mut(x, y).into_iter().for_each(|dot| (dot.glyph, dot.ink, dot.inverse) = (Some(glyph), ink, false));
    }

    pub(super) fn tint(&mut self, x: usize, y: usize, paper: Paper) {
        self.get_mut(x, y).into_iter().for_each(|dot| dot.paper = paper);
    }

    pub(super) fn write(&mut self, mut x: usize, y: usize, text: &str, ink: Ink) {
        for (glyph, width) in printable(text).chars().filter_map(|c| Some((c, c.width().filter(|&w| w > 0)?))) {
            self.put(x, y, glyph, ink);
            (1..width).for_each(|more| self.get_mut(x + more, y).into_iter().for_each(|dot| dot.glyph = None));
            x += width;
        }
    }

    /// Lays `parts` out in rows of at most `width` columns, `gap` apart and with a line between rows.
    pub fn flow(parts: &[Self], width: usize, gap: usize) -> Self {
        let (mut x, mut y, mut bottom, mut right) = (0, 0, 0, 0);
        let mut origins = Vec::new();
        for part in parts {
            if x > 0 && x + part.width > width {
                (x, y) = (0, bottom + 1);
            }
            origins.push((x, y));
            (bottom, right) = (bottom.max(y + part.height()), right.max(x + part.width));
            x += part.width + gap;
        }
        let mut whole = Self::new(right, bottom);
        parts.iter().zip(origins).for_each(|(part, (x, y))| whole.paste(x, y, part));
        whole
    }

    /// This canvas under a line of text.
    pub fn captioned(&self, caption: &str) -> Self {
        let mut whole = Self::new(self.width.max(width(caption)), self.height() + 1);
        whole.write(0, 0, caption, Ink::Heading);
        whole.paste(0, 1, self);
        whole
    }

    fn paste(&mut self, x: usize, y: usize, part: &Self) {
        for (line, dots) in part.dots.chunks(part.width.max(1)).enumerate() {
            self.dots[(y + line) * self.width + x..][..dots.len()].copy_from_slice(dots);
        }
    }

    /// The glyphs alone, each line with its line end.
    pub fn to_text(&self) -> String {
        let line =
            |dots: &[Dot]| dots.iter().filter_map(|dot| dot.glyph).collect::<String>().trim_end().to_owned() + "\n";
        self.dots.chunks(self.width.max(1)).map(line).join("")
    }
}
