//! Links: pipes between neighbours, and dotted lines between cells that are further apart.

use super::cells::Link;
use super::rulings::{Weight, junction};
use super::{Ink, Painter};
use crate::asp::Symbol;
use crate::board::{Cell, Kind, Standing};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

const UP: usize = 0;
const RIGHT: usize = 1;
const DOWN: usize = 2;
const LEFT: usize = 3;

impl Painter<'_> {
    pub(super) fn links(&mut self) {
        let values = self.link_values();
        let mut pipes = IndexMap::<(usize, usize), ([Weight; 4], Ink)>::new();
        // The firmest come first, and so give a shared point its ink.
        for link in self.cells.links.iter().filter(|link| link.placed.holds()) {
            let faint = link.placed.standing == Standing::Filled;
            let value = link.placed.mark.spot.value.or_else(|| values.get(&link.ends[0]).copied());
            let ink = self.ink(link.placed.standing, value);
            let [a, b] = link.ends.map(|end| self.geometry.centre(end));
            if link.ends[0].row.abs_diff(link.ends[1].row) + link.ends[0].col.abs_diff(link.ends[1].col) != 1 {
                self.dotted(a, b, ink);
                continue;
            }
            let (from, to) = (a.min(b), a.max(b));
            let (onward, back) = if from.1 == to.1 { (RIGHT, LEFT) } else { (DOWN, UP) };
            for point in (from.0..=to.0).flat_map(|x| (from.1..=to.1).map(move |y| (x, y))) {
                let (arms, _) = pipes.entry(point).or_insert(([Weight::None; 4], ink));
                for (arm, _) in [(onward, to), (back, from)].into_iter().filter(|&(_, end)| end != point) {
                    arms[arm] = arms[arm].max(if faint { Weight::Light } else { Weight::Heavy });
                }
            }
        }
        for ((x, y), (arms, ink)) in pipes {
            self.pipe(x, y, arms, ink);
        }
        for Link { ends: [from, to], .. } in self.cells.links.iter().filter(|link| !link.placed.holds()) {
            let (a, b) = (self.geometry.centre(*from), self.geometry.centre(*to));
            // Without rulings, two rows have no line between them to put the cross on.
            if self.geometry.ruled || from.row == to.row {
                self.canvas.put((a.0 + b.0) / 2, (a.1 + b.1) / 2, self.look.pick('×', 'x'), Ink::Excluded);
            }
        }
    }

    fn pipe(&mut self, x: usize, y: usize, arms: [Weight; 4], ink: Ink) {
        if self.look.ascii {
            let glyph = if arms.contains(&Weight::Heavy) { '#' } else { '~' };
            return self.canvas.put(x, y, glyph, ink);
        }
        if !self.geometry.is_large() || !self.look.colour {
            return self.canvas.put(x, y, junction(arms, false), ink);
        }
        // A line is twice as high as a column is wide, so an upright pipe takes half a column more on each side.
        self.canvas.put(x, y, '█', ink);
        if arms[UP] != Weight::None || arms[DOWN] != Weight::None {
            for (arm, x, half) in [(LEFT, x - 1, '▐'), (RIGHT, x + 1, '▌')] {
                if arms[arm] == Weight::None {
                    self.canvas.put(x, y, half, ink);
                }
            }
        }
    }

    fn dotted(&mut self, from: (usize, usize), to: (usize, usize), ink: Ink) {
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        let between = |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
        for step in 0..=steps {
            let glyph = if step == 0 || step == steps { self.look.pick('•', 'o') } else { self.look.pick('·', '.') };
            self.canvas.put(between(from.0, to.0, step), between(from.1, to.1, step), glyph, ink);
        }
    }

    /// The value that colours the links at each cell: the cell's own, or the nearest along its pipe.
    fn link_values(&self) -> FxHashMap<Cell, Symbol> {
        let mut neighbours = IndexMap::<Cell, Vec<Cell>>::new();
        for &Link { ends: [a, b], .. } in self.cells.links.iter().filter(|link| link.placed.holds()) {
            neighbours.entry(a).or_default().push(b);
            neighbours.entry(b).or_default().push(a);
        }
        let own = |cell: Cell| {
            let colouring = self.cells.held(cell, |kind| *kind != Kind::Box);
            colouring.filter_map(|placed| placed.mark.spot.value).next().map(|value| (cell, value))
        };
        let mut waiting: std::collections::VecDeque<_> = neighbours.keys().copied().filter_map(own).collect();
        let mut values: FxHashMap<_, _> = waiting.iter().copied().collect();
        while let Some((cell, value)) = waiting.pop_front() {
            for &next in &neighbours[&cell] {
                values.entry(next).or_insert_with(|| {
                    waiting.push_back((next, value));
                    value
                });
            }
        }
        values
    }
}
