//! The rows and columns of a board.

use super::{MAX_SIDE, Place};
use crate::asp::Symbol;
use itertools::Itertools;

/// A cell by its position, from the top left and from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    /// The terms that name the rows, in rising order.
    pub rows: Vec<Symbol>,
    pub cols: Vec<Symbol>,
}

impl Grid {
    /// A grid of at least `size` that holds `places`, as far as [`MAX_SIDE`] allows.
    pub fn around(places: impl IntoIterator<Item = Place>, size: Option<(usize, usize)>) -> Self {
        let (rows, cols) = places.into_iter().map(|place| (place.row, place.col)).unzip();
        let (height, width) = size.unwrap_or_default();
        Self { rows: axis(rows, height), cols: axis(cols, width) }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    pub fn cell(&self, place: Place) -> Option<Cell> {
        Some(Cell { row: self.rows.binary_search(&place.row).ok()?, col: self.cols.binary_search(&place.col).ok()? })
    }

    pub fn place(&self, cell: Cell) -> Option<Place> {
        Some(Place { row: *self.rows.get(cell.row)?, col: *self.cols.get(cell.col)? })
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.rows.iter().cartesian_product(&self.cols).map(|(&row, &col)| Place { row, col })
    }

    /// The cell that lies `down` and `right` of `cell`, if it is on the grid.
    pub fn beside(&self, cell: Cell, down: isize, right: isize) -> Option<Cell> {
        let moved = Cell { row: cell.row.checked_add_signed(down)?, col: cell.col.checked_add_signed(right)? };
        self.place(moved).map(|_| moved)
    }
}

/// Numbers count from 1, or from lower down if the atoms do, and leave no gaps. Other terms, and
/// numbers too far apart for that, get a line each.
fn axis(seen: Vec<Symbol>, least: usize) -> Vec<Symbol> {
    let mut seen = seen.into_iter().unique().sorted().collect_vec();
    let numbers: Option<Vec<i64>> = seen.iter().map(|name| name.as_number().map(i64::from)).collect();
    if let Some(numbers) = numbers {
        let first = numbers.first().map_or(1, |&first| first.min(1));
        let last = numbers.last().copied().unwrap_or(0).max(first + least as i64 - 1);
        if last - first < MAX_SIDE as i64 {
            return (first..=last).map(|number| Symbol::number(number as i32)).collect();
        }
    }
    seen.truncate(MAX_SIDE);
    seen
}
