//! A board that the user is trying: its position, the cursor on it, and what a key press places.

use crate::asp::Symbol;
use crate::board::{Cell, Kind, Mark, Position, Refusal, Slot, Source, Spot, Stage};

/// How many changes can be undone.
const HISTORY: usize = 200;

/// A layer, and the value to place on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Brush {
    pub layer: usize,
    pub value: Option<Symbol>,
}

#[derive(Clone, Debug, Default)]
pub struct Attempt {
    pub position: Position,
    pub cursor: Cell,
    brush: Option<Brush>,
    /// Whether moving the cursor draws, as it must for a link.
    pub drawing: bool,
    history: Vec<Position>,
}

/// What can be placed: the played layers first, each once for each of its values.
pub fn brushes(stage: &Stage) -> Vec<Brush> {
    let mut layers: Vec<_> = (0..stage.layout.layers.len()).collect();
    layers.sort_by_key(|&layer| stage.source_of(layer));
    let of_layer = |layer: usize| {
        let mut values: Vec<_> = stage.values[layer].iter().copied().map(Some).collect();
        let line = &stage.layout.layers[layer];
        if !line.pattern.has(Slot::Value) {
            values = vec![None];
        } else if values.is_empty() || stage.source_of(layer) == Source::Given {
            // A new layout may need one region more.
            let highest = values.last().map_or(Some(0), |value| value.and_then(Symbol::as_number));
            values.extend(highest.map(|highest| Some(Symbol::number(highest.saturating_add(1)))));
        }
        values.into_iter().map(move |value| Brush { layer, value })
    };
    layers.into_iter().flat_map(of_layer).collect()
}

impl Attempt {
    pub fn new(position: Position) -> Self {
        Self { position, ..Self::default() }
    }

    /// The chosen brush, if the stage still has its layer, or else the first.
    pub fn brush(&self, stage: &Stage) -> Option<Brush> {
        let fits = |brush: &Brush| {
            let line = stage.layout.layers.get(brush.layer);
            line.is_some_and(|line| line.pattern.has(Slot::Value) == brush.value.is_some())
        };
        self.brush.filter(fits).or_else(|| brushes(stage).first().copied())
    }

    pub fn choose(&mut self, brush: Brush) {
        (self.brush, self.drawing) = (Some(brush), false);
    }

    pub fn cycle_brush(&mut self, stage: &Stage, by: isize) {
        let all = brushes(stage);
        let at = all.iter().position(|&brush| Some(brush) == self.brush(stage)).unwrap_or(0);
        all.get((at as isize + by).rem_euclid(all.len().max(1) as isize) as usize)
            .into_iter()
            .for_each(|&b| self.choose(b));
    }

    /// The brush for a typed digit: on the chosen layer if that takes values, or else on the first that does.
    pub fn digit_brush(&self, stage: &Stage, digit: u8) -> Option<Brush> {
        let numbered = |brush: &Brush| brush.value.is_some_and(|value| value.as_number().is_some());
        let brush = self.brush(stage).into_iter().chain(brushes(stage)).find(numbered)?;
        Some(Brush { value: Some(Symbol::number(digit.into())), ..brush })
    }

    pub fn draws_links(&self, stage: &Stage) -> bool {
        self.brush(stage).is_some_and(|brush| stage.layout.layers[brush.layer].kind == Kind::Link)
    }

    /// The brush's mark at the cursor; for a link, from there to `to`.
    fn mark(&self, stage: &Stage, step: Option<Symbol>, to: Option<Cell>) -> Option<Mark> {
        let Brush { layer, value } = self.brush(stage)?;
        let step = stage.layout.layers[layer].pattern.has(Slot::Step).then(|| step.unwrap_or(Symbol::number(1)));
        let to = if self.draws_links(stage) { Some(stage.grid.place(to?)?) } else { None };
        Some(Mark { layer, spot: Spot { at: stage.grid.place(self.cursor)?, to, value, step } })
    }

    /// Applies `change` so that it can be undone.
    fn change(&mut self, change: impl FnOnce(&mut Position) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let before = self.position.clone();
        let outcome = change(&mut self.position);
        if self.position != before {
            self.history.drain(..self.history.len().saturating_sub(HISTORY));
            self.history.push(before);
        }
        outcome
    }

    pub fn replace(&mut self, position: Position) {
        _ = self.change(|old| {
            *old = position;
            Ok(())
        });
    }

    pub fn undo(&mut self) {
        self.history.pop().into_iter().for_each(|earlier| self.position = earlier);
    }

    /// Places or removes the brush's mark. With a link, lowers or lifts the pen.
    pub fn place(&mut self, stage: &Stage, step: Option<Symbol>) -> Result<(), Refusal> {
        self.drawing = self.draws_links(stage) && !self.drawing;
        self.mark(stage, step, None).map_or(Ok(()), |mark| self.change(|position| position.toggle(stage, mark)))
    }

    pub fn cross(&mut self, stage: &Stage, step: Option<Symbol>) -> Result<(), Refusal> {
        self.mark(stage, step, None).map_or(Ok(()), |mark| self.change(|position| position.cross(stage, mark)))
    }

    pub fn erase(&mut self, stage: &Stage, step: Option<Symbol>) -> Result<(), Refusal> {
        let Some((place, brush)) = stage.grid.place(self.cursor).zip(self.brush(stage)) else { return Ok(()) };
        self.change(|position| {
            position.erase(stage, place, step, brush.layer);
            Ok(())
        })
    }

    /// Moves the cursor to `to`. If `drawing`, draws or rubs out a link on the way, or paints both cells.
    pub fn go(&mut self, stage: &Stage, step: Option<Symbol>, to: Cell, drawing: bool) -> Result<(), Refusal> {
        let first = self.mark(stage, step, Some(to)).filter(|_| drawing && to != self.cursor);
        self.cursor = to;
        let Some(first) = first else { return Ok(()) };
        let second = self.mark(stage, step, None);
        self.change(|position| match second {
            Some(second) => position.put(stage, first).and_then(|()| position.put(stage, second)),
            None => position.toggle(stage, first),
        })
    }
}
