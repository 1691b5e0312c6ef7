//! One frame of a scene, sorted into its cells.

use super::{HUES, Hue};
use crate::asp::Symbol;
use crate::board::{Cell, Kind, Layer, Mark, Scene, Spot, Standing, glyph};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub mark: Mark,
    pub layer: &'a Layer,
    pub standing: Standing,
}

pub(super) struct Link<'a> {
    pub ends: [Cell; 2],
    pub placed: Placed<'a>,
}

pub(super) struct Cells<'a> {
    pub scene: &'a Scene,
    pub links: Vec<Link<'a>>,
    /// Every other mark, the firmest first.
    marks: FxHashMap<Cell, Vec<Placed<'a>>>,
    blamed: FxHashSet<Cell>,
    /// The marks of the frame before, without their steps.
    earlier: Option<FxHashSet<Mark>>,
    /// The values that are neither numbers nor colours, in rising order.
    others: Vec<Symbol>,
}

fn timeless(mut mark: Mark) -> Mark {
    mark.spot.step = None;
    mark
}

/// The hue of a number or a colour's name, which is the same on every board. Counting from 1 passes
/// over red, which also marks a fault.
fn own_hue(value: Symbol) -> Option<usize> {
    let named = || HUES.iter().position(|&name| value.as_constant().is_some_and(|word| word.as_str() == name));
    value.as_number().map(|number| number.rem_euclid(HUES.len() as i32) as usize).or_else(named)
}

impl Placed<'_> {
    pub fn holds(&self) -> bool {
        self.standing != Standing::Excluded
    }

    pub fn is_solid(&self) -> bool {
        matches!(&self.layer.kind, Kind::Piece { glyph } if glyph == glyph::SOLID)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self.layer.kind, Kind::Label { blank: Some(blank) } if Some(blank) == self.mark.spot.value)
    }

    /// Whether the two cannot share a cell.
    fn clashes(&self, other: &Self) -> bool {
        let same_value = self.mark.spot.value == other.mark.spot.value;
        match (&self.layer.kind, &other.layer.kind) {
            _ if !self.holds() => false,
            _ if !other.holds() => self.mark == other.mark,
            (Kind::Piece { .. }, Kind::Piece { .. }) => self.mark != other.mark,
            (Kind::Label { .. }, Kind::Label { .. }) => !same_value,
            _ => self.mark.layer == other.mark.layer && !same_value,
        }
    }
}

impl<'a> Cells<'a> {
    pub fn new(scene: &'a Scene, frame: usize) -> Self {
        let step = scene.steps.get(frame).copied();
        let now = |spot: &Spot| spot.step.is_none() || spot.step == step;
        let (mut links, mut marks) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for &(mark, standing) in scene.marks.iter().filter(|(mark, _)| now(&mark.spot)).sorted_by_key(|&(m, s)| (s, m))
        {
            let placed = Placed { mark, layer: &scene.layout.layers[mark.layer], standing };
            match mark.spot.places().filter_map(|place| scene.grid.cell(place)).collect_vec()[..] {
                [cell] => marks.entry(cell).or_default().push(placed),
                [from, to] => links.push(Link { ends: [from, to], placed }),
                _ => {}
            }
        }
        let blamed = scene.blamed_spots().filter(now).flat_map(|spot| spot.places());
        let earlier = frame.checked_sub(1).and_then(|before| scene.steps.get(before)).map(|&before| {
            let then =
                scene.marks.iter().filter(|&&(mark, s)| mark.spot.step == Some(before) && s != Standing::Excluded);
            then.map(|&(mark, _)| timeless(mark)).collect()
        });
        let values = scene.marks.iter().filter_map(|(mark, _)| mark.spot.value);
        let others = values.filter(|&value| own_hue(value).is_none()).unique().sorted().collect();
        Self {
            scene,
            links,
            marks,
            blamed: blamed.filter_map(|place| scene.grid.cell(place)).collect(),
            earlier,
            others,
        }
    }

    pub fn all(&self) -> impl Iterator<Item = Cell> + use<> {
        let grid = &self.scene.grid;
        (0..grid.rows.len()).cartesian_product(0..grid.cols.len()).map(|(row, col)| Cell { row, col })
    }

    pub fn at(&self, cell: Cell) -> &[Placed<'a>] {
        self.marks.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The marks in `cell` that hold and are of a kind that passes `test`.
    pub fn held(&self, cell: Cell, test: impl Fn(&Kind) -> bool) -> impl Iterator<Item = &Placed<'a>> {
        self.at(cell).iter().filter(move |placed| placed.holds() && test(&placed.layer.kind))
    }

    pub fn has(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.scene.layout.layers.iter().any(|layer| test(&layer.kind))
    }

    /// The first two marks in `cell` that cannot share it.
    pub fn clash(&self, cell: Cell) -> Option<(&Placed<'a>, &Placed<'a>)> {
        let marks = self.at(cell);
        let holding = marks.iter().enumerate().filter(|(_, placed)| placed.holds());
        holding.flat_map(|(index, a)| marks[index + 1..].iter().map(move |b| (a, b))).find(|(a, b)| a.clashes(b))
    }

    pub fn is_blamed(&self, cell: Cell) -> bool {
        self.blamed.contains(&cell)
    }

    pub fn has_moved(&self, placed: &Placed<'_>) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| !earlier.is_empty() && !earlier.contains(&timeless(placed.mark)))
    }

    pub fn hue(&self, value: Symbol) -> Hue {
        let by_rank = || (self.others.binary_search(&value).unwrap_or_else(|rank| rank) + 1) % HUES.len();
        own_hue(value).unwrap_or_else(by_rank) as Hue
    }

    /// What a border runs round: the cell's value in each layer that has borders.
    pub fn enclosure(&self, cell: Cell) -> impl Iterator<Item = (usize, Option<Symbol>)> {
        let bordered = self.held(cell, |kind| matches!(kind, Kind::Region | Kind::Box));
        bordered.map(|placed| (placed.mark.layer, placed.mark.spot.value)).sorted()
    }
}
