//! What is to be drawn: each atom with its standing, as a mark on the grid or as a row of a table.

use super::stage::predicate;
use super::{Grid, Layout, Mark, Position, Source, Spot, Stage};
use crate::asp::{Atom, Signature, Symbol};
use indexmap::IndexMap;
use itertools::Itertools;
use std::sync::Arc;

/// Why an atom is on view. Of two reasons for one atom, the earlier counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Standing {
    Included,
    /// By the context or the background.
    Given,
    /// By the answer set that completes the position.
    Filled,
    Excluded,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub layout: Arc<Layout>,
    pub grid: Grid,
    /// The value of `Step` in each frame. A board without frames has none.
    pub steps: Vec<Symbol>,
    pub marks: Vec<(Mark, Standing)>,
    /// The atoms that are not on the grid, by predicate. With a grid, only those that the position names.
    pub tables: Vec<(Signature, Vec<(Symbol, Standing)>)>,
    pub excluded_patterns: Vec<Atom>,
    /// The atoms at fault.
    pub blamed: Vec<Symbol>,
}

impl Scene {
    /// `filled` is an answer set that extends `position`, or any part of one.
    pub fn new(stage: &Stage, position: &Position, filled: &[Symbol]) -> Self {
        let layout = &stage.layout;
        let mut standings = IndexMap::new();
        let held = (position.inclusions.iter().map(|&atom| (atom, Standing::Included)))
            .chain(position.givens().chain(stage.fixed.iter().copied()).map(|atom| (atom, Standing::Given)))
            .chain(filled.iter().map(|&atom| (atom, Standing::Filled)));
        for (atom, standing) in held {
            standings.entry(atom).or_insert(standing);
        }
        let unwanted =
            |atom: &Symbol| position.excluded_patterns.iter().any(|p| p.term().matches(*atom, &mut Vec::new()));
        let excluded = position.exclusions.iter().copied().chain(stage.open.iter().copied().filter(unwanted));
        let atoms = standings.into_iter().chain(excluded.unique().map(|atom| (atom, Standing::Excluded))).collect_vec();

        let spots = || atoms.iter().flat_map(|&(atom, _)| layout.marks(atom)).map(|mark| mark.spot);
        let mut grid = stage.grid.clone();
        if spots().flat_map(|spot| spot.places()).any(|place| grid.cell(place).is_none()) {
            grid = Grid::around(grid.places().chain(spots().flat_map(|spot| spot.places())), None);
        }
        let steps = spots().filter_map(|spot| spot.step).chain(stage.steps.iter().copied()).unique().sorted().collect();
        let (mut marks, mut tables) = (Vec::new(), IndexMap::<_, Vec<_>>::new());
        for &(atom, standing) in &atoms {
            let before = marks.len();
            let fits = |mark: &Mark| mark.spot.places().all(|place| grid.cell(place).is_some());
            marks.extend(layout.marks(atom).filter(fits).map(|mark| (mark, standing)));
            let named = matches!(standing, Standing::Included | Standing::Excluded);
            if let Some(predicate) = predicate(atom).filter(|_| marks.len() == before && (named || !layout.is_grid())) {
                tables.entry(predicate).or_default().push((atom, standing));
            }
        }
        let rank = |(predicate, rows): &(Signature, Vec<(Symbol, Standing)>)| {
            let named = rows.iter().any(|(_, standing)| matches!(standing, Standing::Included | Standing::Excluded));
            (!named, stage.source(*predicate) != Source::Played)
        };
        let mut tables = tables.into_iter().sorted_by_cached_key(rank).collect_vec();
        tables.iter_mut().for_each(|(_, rows)| rows.sort());
        let excluded_patterns = position.excluded_patterns.clone();
        Self { layout: layout.clone(), grid, steps, marks, tables, excluded_patterns, blamed: Vec::new() }
    }

    /// An answer set by itself, with every atom of `atoms` drawn in full.
    pub fn of_answer_set(stage: &Stage, context: &Position, atoms: &[Symbol]) -> Self {
        Self::new(stage, &Position { inclusions: atoms.to_vec(), ..Position::empty(context.context.clone()) }, &[])
    }

    pub fn blaming(self, atoms: impl IntoIterator<Item = Symbol>) -> Self {
        Self { blamed: atoms.into_iter().collect(), ..self }
    }

    pub fn blamed_spots(&self) -> impl Iterator<Item = Spot> {
        self.blamed.iter().flat_map(|&atom| self.layout.marks(atom)).map(|mark| mark.spot)
    }

    /// The frame to show first: where a fault is, or else the first that the position speaks of.
    pub fn opening_frame(&self) -> usize {
        let included = self.marks.iter().filter(|(_, standing)| *standing == Standing::Included);
        let step = self.blamed_spots().find_map(|spot| spot.step).or(included.filter_map(|(m, _)| m.spot.step).min());
        step.and_then(|step| self.steps.binary_search(&step).ok()).unwrap_or(0)
    }

    pub fn has(&self, standing: Standing) -> bool {
        let listed = self.tables.iter().flat_map(|(_, rows)| rows).map(|row| row.1);
        self.marks.iter().map(|mark| mark.1).chain(listed).contains(&standing)
    }

    /// A note of what the position says that the grid cannot show, such as `move(4,1), not move(5,1)`.
    pub fn off_grid(&self) -> Option<String> {
        let rows = self.tables.iter().flat_map(|(_, rows)| rows).filter(|_| self.layout.is_grid());
        let rows = rows.sorted_by_key(|(_, standing)| *standing).map(|(atom, standing)| match standing {
            Standing::Excluded => format!("not {atom}"),
            _ => atom.to_string(),
        });
        let text = rows.chain(self.excluded_patterns.iter().map(|pattern| format!("not {pattern}"))).join(", ");
        (!text.is_empty()).then(|| format!("Off the board: {text}"))
    }
}
