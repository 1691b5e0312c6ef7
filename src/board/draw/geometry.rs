//! The scale of a board, and where its cells lie on the canvas.

use super::canvas::width;
use super::{Cells, View};
use crate::asp::Symbol;
use crate::board::{Cell, Kind};

/// The inside of a cell, in columns and lines, largest first.
const SCALES: [(usize, usize); 4] = [(11, 5), (7, 3), (5, 2), (3, 1)];

/// A longer label or coordinate is cut.
const MAX_LABEL: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// The inside of a cell.
    pub inner: (usize, usize),
    /// Whether lines run between the cells.
    pub ruled: bool,
    /// The room that the coordinates take, to the left and above.
    pub margin: (usize, usize),
    rows: usize,
    cols: usize,
}

fn widest(terms: impl Iterator<Item = Symbol>) -> usize {
    terms.map(|term| width(&super::marks::text_of(term))).max().unwrap_or(0).min(MAX_LABEL)
}

impl Geometry {
    /// The largest that fits.
    pub(super) fn fit(cells: &Cells<'_>, view: &View) -> Self {
        // Colour tells the cells of a board of pieces apart, as on a chessboard.
        let ruled = !view.look.colour || cells.has(|kind| !matches!(kind, Kind::Piece { .. }));
        let smallest = Self::for_text(cells);
        // Pipes and labels need a middle line.
        let scales = SCALES.iter().skip(usize::from(view.look.ascii)).filter(|(_, high)| high % 2 == 1 || !ruled);
        let scaled = scales.map(|&(wide, high)| Self { inner: (wide.max(smallest.inner.0), high), ruled, ..smallest });
        let compact = Self { ruled: false, ..smallest };
        // A board that just misses a scale gives up its coordinates first.
        let mut options = scaled.chain([compact]).flat_map(|scale| [scale, Self { margin: (0, 0), ..scale }]);
        options.find(|option| option.size().0 <= view.room.0 && option.size().1 <= view.room.1).unwrap_or(compact)
    }

    pub(super) fn for_text(cells: &Cells<'_>) -> Self {
        let scene = cells.scene;
        let labels =
            scene.marks.iter().filter(|(mark, _)| matches!(scene.layout.layers[mark.layer].kind, Kind::Label { .. }));
        let wide = widest(labels.filter_map(|(mark, _)| mark.spot.value).chain(scene.grid.cols.iter().copied()));
        Self {
            inner: (wide.max(3) | 1, 1),
            ruled: true,
            margin: (widest(scene.grid.rows.iter().copied()) + 1, 1),
            rows: scene.grid.rows.len(),
            cols: scene.grid.cols.len(),
        }
    }

    /// From one cell to the next.
    pub fn pitch(&self) -> (usize, usize) {
        (self.inner.0 + usize::from(self.ruled), self.inner.1 + usize::from(self.ruled))
    }

    pub fn size(&self) -> (usize, usize) {
        self.corner(Cell { row: self.rows, col: self.cols })
    }

    /// The top left of the inside of `cell`.
    pub fn corner(&self, cell: Cell) -> (usize, usize) {
        let (pitch, line) = (self.pitch(), usize::from(self.ruled));
        (self.margin.0 + line + cell.col * pitch.0, self.margin.1 + line + cell.row * pitch.1)
    }

    pub fn centre(&self, cell: Cell) -> (usize, usize) {
        let (x, y) = self.corner(cell);
        (x + self.inner.0 / 2, y + self.inner.1 / 2)
    }

    /// The cell at a point of the canvas. A line counts for the cell before it.
    pub fn cell_at(&self, x: usize, y: usize) -> Option<Cell> {
        let (origin, pitch) = (self.corner(Cell::default()), self.pitch());
        let cell = Cell { row: y.checked_sub(origin.1)? / pitch.1, col: x.checked_sub(origin.0)? / pitch.0 };
        (cell.row < self.rows && cell.col < self.cols).then_some(cell)
    }

    pub(super) fn is_large(&self) -> bool {
        self.inner.1 > 1
    }
}
