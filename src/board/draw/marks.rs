//! What stands in a cell: pieces, labels, clashes and crosses; and the cursor round it.

use super::canvas::{printable, width};
use super::cells::{Cells, Placed};
use super::{Ink, Look, Painter, Paper, sprites};
use crate::asp::{Symbol, Value};
use crate::board::{Cell, Kind, Layer, Scene, Standing, glyph};
use itertools::Itertools;

/// A term as a label shows it: a string without its quotes.
pub(super) fn text_of(term: Symbol) -> String {
    if let Value::String(text) = term.value() { text.to_string() } else { term.to_string() }
}

/// As much of `text` as fits in `columns`.
pub(super) fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        used += unicode_width::UnicodeWidthChar::width(*c).unwrap_or(0);
        used <= columns
    };
    printable(text).chars().take_while(fits).collect()
}

fn ink(cells: &Cells<'_>, standing: Standing, value: Option<Symbol>) -> Ink {
    match (standing, value.map(|value| cells.hue(value))) {
        (Standing::Filled, Some(hue)) => Ink::FaintHue(hue),
        (Standing::Included | Standing::Given, Some(hue)) => Ink::Hue(hue),
        _ => standing.into(),
    }
}

impl From<Standing> for Ink {
    fn from(standing: Standing) -> Self {
        match standing {
            Standing::Included => Self::Included,
            Standing::Given => Self::Given,
            Standing::Filled => Self::Filled,
            Standing::Excluded => Self::Excluded,
        }
    }
}

fn unhued(layer: &Layer, standing: Standing) -> Ink {
    if (&layer.kind, standing) == (&Kind::Label { blank: None }, Standing::Included) {
        Ink::Entry
    } else {
        standing.into()
    }
}

/// A mark in a few columns. Without colour, a piece's value follows it.
fn token(layer: &Layer, value: Option<Symbol>, standing: Standing, look: Look) -> String {
    let (value, hollow) = (value.map(text_of).unwrap_or_default(), standing == Standing::Filled);
    match &layer.kind {
        Kind::Piece { glyph } if look.colour || value.is_empty() => {
            glyph::form(glyph, &layer.pattern, hollow, look.ascii)
        }
        Kind::Piece { glyph } => {
            let short = if width(&value) > 2 { cut(&value, 1) } else { value };
            glyph::form(glyph, &layer.pattern, hollow && !look.ascii, look.ascii) + &short
        }
        Kind::Label { blank: None } if hollow && !look.colour && width(&value) == 1 => format!("({value})"),
        Kind::Link if look.ascii => if hollow { "~~" } else { "##" }.into(),
        Kind::Link => if hollow { "──" } else { "━━" }.into(),
        Kind::Shade if value.is_empty() => look.pick("░", ":").into(),
        _ => value,
    }
}

/// How a layer's mark with `value` looks in `scene`, for a toolbar.
pub fn swatch(scene: &Scene, layer: usize, value: Option<Symbol>, look: Look) -> (String, Ink, Paper) {
    let (cells, layer) = (Cells::new(scene, 0), &scene.layout.layers[layer]);
    let text = printable(&token(layer, value, Standing::Included, look));
    match (&layer.kind, value) {
        (Kind::Region | Kind::Shade, Some(value)) => (cut(&text, 3), Ink::Included, Paper::Region(cells.hue(value))),
        (Kind::Label { .. } | Kind::Box, _) => (text, Ink::Included, Paper::None),
        _ => (text, ink(&cells, Standing::Included, value), Paper::None),
    }
}

/// A sample, its ink and its meaning, for each standing on view that could be taken for another.
pub fn legend(scene: &Scene, look: Look) -> Vec<(String, Ink, &'static str)> {
    let entry = |(standing, meaning)| {
        let mut ink = Ink::from(standing);
        let shown = |layer: &Layer| matches!(layer.kind, Kind::Piece { .. } | Kind::Label { blank: None } | Kind::Link);
        let mut marks = scene.marks.iter().filter(|&&(_, other)| other == standing).map(|(mark, _)| mark);
        let sample = match standing {
            _ if !scene.layout.is_grid() => scene.has(standing).then(|| super::table::sign(standing, look).into())?,
            Standing::Excluded => marks.next().map(|_| look.pick("×", "x").into())?,
            Standing::Given => return None,
            _ => {
                let mark = marks.find(|mark| shown(&scene.layout.layers[mark.layer]))?;
                ink = unhued(&scene.layout.layers[mark.layer], standing);
                token(&scene.layout.layers[mark.layer], mark.spot.value, standing, look)
            }
        };
        Some((printable(&sample), ink, meaning))
    };
    let meanings = [
        (Standing::Included, "included"),
        (Standing::Excluded, "excluded"),
        (Standing::Given, "given"),
        (Standing::Filled, "filled in"),
    ];
    let entries = meanings.into_iter().filter_map(entry).collect_vec();
    if entries.iter().all(|&(.., meaning)| matches!(meaning, "included" | "given")) { Vec::new() } else { entries }
}

impl Painter<'_> {
    pub(super) fn ink(&self, standing: Standing, value: Option<Symbol>) -> Ink {
        ink(self.cells, standing, value)
    }

    pub(super) fn marks(&mut self) {
        for cell in self.cells.all() {
            self.ground(cell);
            self.contents(cell);
            // Red alone would be lost on a red region, and on some eyes.
            if self.cells.is_blamed(cell) && self.geometry.is_large() && self.look.colour {
                let (left, top) = self.geometry.corner(cell);
                self.canvas.put(left + self.geometry.inner.0 - 1, top, '!', Ink::Excluded);
            } else if self.cells.is_blamed(cell) && !self.is_piped(cell) {
                self.flank(cell, ['!', '!'], Ink::Excluded);
            }
        }
    }

    fn token(&self, placed: &Placed<'_>) -> (String, Ink) {
        let value = placed.mark.spot.value;
        let ink = match placed.layer.kind {
            Kind::Piece { .. } => self.ink(placed.standing, value),
            _ => unhued(placed.layer, placed.standing),
        };
        (token(placed.layer, value, placed.standing, self.look), ink)
    }

    /// Says with glyphs what the cell's colour says, where there is no colour or no ruling.
    fn ground(&mut self, cell: Cell) {
        let ((left, top), (wide, high)) = (self.geometry.corner(cell), self.geometry.inner);
        let solid = self.cells.held(cell, |_| true).find(|placed| placed.is_solid());
        if let Some(solid) = solid.filter(|solid| !self.look.colour || solid.standing == Standing::Filled) {
            let (text, ink) = self.token(solid);
            let glyph = text.chars().find(|&c| c != '(').unwrap_or('#');
            (left..left + wide).cartesian_product(top..top + high).for_each(|(x, y)| self.canvas.put(x, y, glyph, ink));
        }
        let (x, y) = self.geometry.centre(cell);
        if self.canvas.get(x, y).is_none_or(|dot| dot.glyph != Some(' ')) {
            return;
        }
        let unseen = |kind: &Kind| *kind == Kind::Shade || *kind == Kind::Region && !self.geometry.ruled;
        if let Some(patch) = self.cells.held(cell, unseen).next().filter(|_| !self.look.colour) {
            self.centred(cell, &[(self.token(patch).0, Ink::Faint)]);
        } else if !self.geometry.ruled && (!self.look.colour || self.paper(cell) == Paper::None) {
            self.canvas.put(x, y, self.look.pick('·', '.'), Ink::Faint);
        }
    }

    /// Whether a pipe is drawn in the cell, in colour.
    fn is_piped(&self, cell: Cell) -> bool {
        let ((left, top), (wide, high)) = (self.geometry.corner(cell), self.geometry.inner);
        let dots = (left..left + wide).cartesian_product(top..top + high).filter_map(|(x, y)| self.canvas.get(x, y));
        let is_pipe = |glyph: char| ('─'..='╿').contains(&glyph);
        self.look.colour && dots.filter_map(|dot| dot.glyph).any(is_pipe)
    }

    fn contents(&mut self, cell: Cell) {
        let cells = self.cells;
        // Where pipes of two colours meet, the pipes are what there is to see, and the cell's colour says the rest.
        let is_hidden = |placed: &Placed<'_>| self.is_piped(cell) && placed.layer.kind == Kind::Shade;
        if let Some((first, second)) = cells.clash(cell).filter(|(first, _)| !is_hidden(first)) {
            let initial = |placed: &Placed<'_>| match &placed.layer.kind {
                _ if !placed.holds() => self.look.pick("×", "x").into(),
                Kind::Piece { glyph } => glyph::form(glyph, &placed.layer.pattern, false, self.look.ascii),
                _ => placed.mark.spot.value.map(text_of).unwrap_or_default(),
            };
            let half = self.geometry.inner.0 / 2;
            let text = format!("{}!{}", cut(&initial(first), half), cut(&initial(second), half));
            return self.centred(cell, &[(text, Ink::Included)]);
        }
        let piece = cells.held(cell, |kind| matches!(kind, Kind::Piece { .. })).next();
        let label = cells.held(cell, |kind| matches!(kind, Kind::Label { .. })).next();
        let shown = piece.filter(|piece| !piece.is_solid()).into_iter().chain(label.filter(|label| !label.is_blank()));
        match shown.collect_vec()[..] {
            [] if piece.is_none() && label.is_none() => self.crosses(cell),
            [only] if self.enlarged(cell, only) => {}
            ref several => self.centred(cell, &several.iter().map(|placed| self.token(placed)).collect_vec()),
        }
    }

    fn crosses(&mut self, cell: Cell) {
        let excluded = self.cells.at(cell).iter().filter(|placed| !placed.holds()).collect_vec();
        let (cross, values) = (self.look.pick("×", "x"), excluded.iter().filter_map(|placed| placed.mark.spot.value));
        let text = format!("{cross}{}", values.map(text_of).unique().join(","));
        if !excluded.is_empty() && text == "×" && self.geometry.inner.1 >= 3 {
            let (x, y) = self.geometry.centre(cell);
            (y - 1..).zip(["╲ ╱", " ╳ ", "╱ ╲"]).for_each(|(y, line)| self.canvas.write(x - 1, y, line, Ink::Excluded));
        } else if !excluded.is_empty() {
            let fits = width(&text) <= self.geometry.inner.0;
            self.centred(cell, &[(if fits { text } else { cross.into() }, Ink::Excluded)]);
        }
    }

    /// Draws the mark as large as its cell, if there is a large form of it.
    fn enlarged(&mut self, cell: Cell, placed: &Placed<'_>) -> bool {
        // The large forms tell a filled-in mark by colour alone.
        if self.look.ascii || !self.look.colour || !self.geometry.is_large() {
            return false;
        }
        let (text, ink) = self.token(placed);
        let lines = match &placed.layer.kind {
            Kind::Piece { glyph } => sprites::piece(glyph, self.geometry.inner.1),
            _ => sprites::number(&text, self.geometry.inner.0),
        };
        let Some(lines) = lines else { return false };
        let (x, y) = self.geometry.centre(cell);
        for (line, glyphs) in lines.iter().enumerate() {
            for (column, &glyph) in glyphs.iter().enumerate().filter(|&(_, &glyph)| glyph != ' ') {
                let at = (x + column - glyphs.len() / 2, y + line - lines.len() / 2);
                // A pipe runs on under the rim of a piece.
                let piped = self.canvas.get(at.0, at.1).is_some_and(|dot| dot.glyph != Some(' '));
                self.canvas.put(at.0, at.1, if piped { '█' } else { glyph }, ink);
            }
        }
        // The value too, for those who cannot tell the colours apart.
        if let (Ink::Hue(hue), Some(value)) = (ink, placed.mark.spot.value) {
            self.canvas.write(x, y, &cut(&text_of(value), 1), Ink::Included);
            self.canvas.tint(x, y, Paper::Hue(hue));
        } else if let Kind::Piece { .. } = placed.layer.kind {
            // The glyph itself, as an emblem, so that the screen's text still says what stands here.
            self.canvas.write(x, y, &text, ink);
            self.canvas.get_mut(x, y).into_iter().for_each(|dot| dot.inverse = true);
        }
        true
    }

    fn centred(&mut self, cell: Cell, tokens: &[(String, Ink)]) {
        let ((left, _), wide) = (self.geometry.corner(cell), self.geometry.inner.0);
        let total = tokens.iter().map(|(text, _)| width(text)).sum::<usize>().min(wide);
        let (mut x, y) = (left + (wide - total).div_ceil(2), self.geometry.centre(cell).1);
        for (text, ink) in tokens {
            let text = cut(text, left + wide - x);
            let text = if self.look.ascii { text.replace(|c: char| !c.is_ascii(), "?") } else { text };
            self.canvas.write(x, y, &text, *ink);
            x += width(&text);
        }
    }

    /// Puts a glyph at each end of the cell's middle line, unless that would hide part of a label.
    fn flank(&mut self, cell: Cell, glyphs: [char; 2], ink: Ink) {
        let ((left, _), (_, y)) = (self.geometry.corner(cell), self.geometry.centre(cell));
        for (x, glyph) in [left, left + self.geometry.inner.0 - 1].into_iter().zip(glyphs) {
            if self.canvas.get(x, y).and_then(|dot| dot.glyph).is_some_and(|old| !old.is_alphanumeric()) {
                self.canvas.put(x, y, glyph, ink);
            }
        }
    }

    pub(super) fn cursor(&mut self, cell: Cell) {
        if self.cells.scene.grid.place(cell).is_none() {
            return;
        }
        if !self.geometry.is_large() {
            self.flank(cell, ['[', ']'], Ink::Cursor);
            // Beside a wide label there is no room for brackets.
            let ((left, y), wide) = (self.geometry.corner(cell), self.geometry.inner.0);
            let ends = [left, left + wide - 1].into_iter();
            return ends.for_each(|x| self.canvas.get_mut(x, y).into_iter().for_each(|dot| dot.ink = Ink::Cursor));
        }
        let ((left, top), (wide, high)) = (self.geometry.corner(cell), self.geometry.inner);
        let corners = [top, top + high - 1].into_iter().cartesian_product([left, left + wide - 1]);
        for ((y, x), glyph) in corners.zip(self.look.pick("▛▜▙▟", "/\\\\/").chars()) {
            self.canvas.put(x, y, glyph, Ink::Cursor);
        }
    }
}
