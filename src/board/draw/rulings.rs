//! The board under the marks: coordinates, the colour of each cell, and the lines between cells.

use super::marks::{cut, text_of};
use super::{Ink, Painter, Paper, canvas};
use crate::board::{Cell, Kind, Standing};
use itertools::Itertools;

/// The colour of a shade without a value.
const GLOW: &str = "yellow";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Weight {
    #[default]
    None,
    Light,
    Heavy,
}

/// The glyph in which lines meet that go up, right, down and left.
pub(super) fn junction(arms: [Weight; 4], ascii: bool) -> char {
    const GLYPHS: &str = " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
    if !ascii {
        return GLYPHS.chars().nth(arms.iter().fold(0, |index, &arm| index * 3 + arm as usize)).unwrap_or(' ');
    }
    let heaviest = arms.into_iter().max().unwrap_or_default();
    match arms.map(|arm| arm == heaviest) {
        _ if heaviest == Weight::None => ' ',
        [false, _, false, _] => '-',
        [_, false, _, false] => '|',
        _ => '+',
    }
}

impl Painter<'_> {
    pub(super) fn coordinates(&mut self, cursor: Option<Cell>) {
        let (grid, geometry) = (&self.cells.scene.grid, self.geometry);
        let ink = |current| if current { Ink::Heading } else { Ink::Faint };
        if geometry.margin == (0, 0) {
            return;
        }
        for (row, &name) in grid.rows.iter().enumerate() {
            let (text, y) = (cut(&text_of(name), geometry.margin.0 - 1), geometry.centre(Cell { row, col: 0 }).1);
            let current = cursor.is_some_and(|cursor| cursor.row == row);
            self.canvas.write(geometry.margin.0 - 1 - canvas::width(&text), y, &text, ink(current));
        }
        for (col, &name) in grid.cols.iter().enumerate() {
            let (text, x) = (cut(&text_of(name), geometry.inner.0), geometry.centre(Cell { row: 0, col }).0);
            let current = cursor.is_some_and(|cursor| cursor.col == col);
            self.canvas.write(x - canvas::width(&text) / 2, 0, &text, ink(current));
        }
    }

    pub(super) fn paper(&self, cell: Cell) -> Paper {
        let cells = self.cells;
        let coloured = |wanted: Kind| {
            let value = cells.held(cell, |kind| *kind == wanted).next()?.mark.spot.value;
            Some(cells.hue(value.unwrap_or_else(|| crate::asp::Symbol::constant(GLOW))))
        };
        let tile =
            cells.held(cell, |kind| matches!(kind, Kind::Label { blank: Some(_) })).find(|tile| !tile.is_blank());
        if cells.is_blamed(cell) || cells.clash(cell).is_some() {
            Paper::Fault
        } else if cells.held(cell, |_| true).any(|placed| placed.is_solid() && placed.standing != Standing::Filled) {
            Paper::Solid
        } else if let Some(tile) = tile {
            if cells.has_moved(tile) { Paper::MovedTile } else { Paper::Tile }
        } else if let Some(hue) = coloured(Kind::Region) {
            Paper::Region(hue)
        } else if let Some(hue) = coloured(Kind::Shade) {
            Paper::Shade(hue)
        } else if self.geometry.ruled {
            Paper::None
        } else if let Some(hue) = coloured(Kind::Box) {
            // There is no room for the box's border.
            Paper::Shade(hue)
        } else if cells.has(|kind| !matches!(kind, Kind::Piece { .. })) {
            Paper::None
        } else if (cell.row + cell.col).is_multiple_of(2) {
            Paper::Light
        } else {
            Paper::Dark
        }
    }

    pub(super) fn papers(&mut self) {
        for cell in self.cells.all() {
            let ((left, top), (wide, high), paper) =
                (self.geometry.corner(cell), self.geometry.inner, self.paper(cell));
            (left..left + wide).cartesian_product(top..top + high).for_each(|(x, y)| self.canvas.tint(x, y, paper));
        }
    }

    /// The line between two cells; `None` is outside the board.
    fn weight(&self, a: Option<Cell>, b: Option<Cell>) -> Weight {
        match (a, b) {
            (None, None) => Weight::None,
            (Some(a), Some(b)) if self.cells.enclosure(a).eq(self.cells.enclosure(b)) => Weight::Light,
            _ => Weight::Heavy,
        }
    }

    pub(super) fn rulings(&mut self) {
        if !self.geometry.ruled {
            return;
        }
        let grid = &self.cells.scene.grid;
        for (row, col) in (0..=grid.rows.len()).cartesian_product(0..=grid.cols.len()) {
            let here = Cell { row, col };
            let [nw, ne, sw, se] =
                [(-1, -1), (-1, 0), (0, -1), (0, 0)].map(|(down, right)| grid.beside(here, down, right));
            let arms = [self.weight(nw, ne), self.weight(ne, se), self.weight(sw, se), self.weight(nw, sw)];
            let ((left, top), (wide, high), none) = (self.geometry.corner(here), self.geometry.inner, Weight::None);
            self.rule([(left - 1, top - 1)].into_iter(), arms, &[nw, ne, sw, se]);
            self.rule((left..left + wide).map(|x| (x, top - 1)), [none, arms[1], none, arms[1]], &[ne, se]);
            self.rule((top..top + high).map(|y| (left - 1, y)), [arms[2], none, arms[2], none], &[sw, se]);
        }
    }

    /// Draws a stretch of line among the cells `around`. Inside a patch of one colour it has that colour.
    fn rule(&mut self, points: impl Iterator<Item = (usize, usize)>, arms: [Weight; 4], around: &[Option<Cell>]) {
        let heavy = arms.contains(&Weight::Heavy);
        let shared = around.iter().map(|cell| cell.map(|cell| self.paper(cell))).all_equal_value().ok().flatten();
        let paper = shared.filter(|paper| !heavy && !matches!(paper, Paper::Tile | Paper::MovedTile));
        let (ascii, bordered) = (self.look.ascii, self.cells.has(|kind| matches!(kind, Kind::Region | Kind::Box)));
        // Borders need ASCII's one weight of line, and without colour a pipe looks like a ruling.
        let dotted = !heavy && (ascii && bordered || !self.look.colour && self.cells.has(|kind| *kind == Kind::Link));
        let glyph = match arms {
            _ if dotted && arms.contains(&Weight::None) => ' ',
            _ if dotted => self.look.pick('·', '.'),
            _ if ascii && !bordered => junction(arms.map(|arm| arm.min(Weight::Light)), true),
            // A junction has one ink, in which a ruling would stand out as much as the border.
            _ if heavy && (self.look.colour || self.cells.has(|kind| *kind == Kind::Link)) => {
                junction(arms.map(|arm| if arm == Weight::Heavy { arm } else { Weight::None }), ascii)
            }
            _ => junction(arms, ascii),
        };
        for (x, y) in points {
            self.canvas.put(x, y, glyph, if heavy { Ink::Border } else { Ink::Ruling });
            self.canvas.tint(x, y, paper.unwrap_or_default());
        }
    }
}
