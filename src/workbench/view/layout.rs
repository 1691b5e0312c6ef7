//! Where each pane is. Neighbours share their borders, and on a small screen the focus gets the room.

use crate::task::Part;
use crate::workbench::{App, Pane};
use ratatui::layout::{Margin, Position, Rect};

/// Under this size only the focused pane is shown.
const ALL_PANES: (u16, u16) = (60, 18);
/// From this width on, the board and the hypothesis stand side by side.
const WIDE: u16 = 140;

#[derive(Default)]
pub struct Layout {
    pub top: Rect,
    pub body: Rect,
    pub message: Rect,
    pub hints: Rect,
    /// With their borders. Empty for a pane that is hidden.
    panes: [Rect; 6],
}

impl Layout {
    pub fn outside(&self, pane: Pane) -> Rect {
        self.panes[pane.index()]
    }

    pub fn inside(&self, pane: Pane) -> Rect {
        self.outside(pane).inner(Margin::new(1, 1))
    }

    /// A shared border belongs to the pane whose title is on it.
    pub fn pane_at(&self, point: Position) -> Option<Pane> {
        Pane::ALL.into_iter().rfind(|&pane| self.outside(pane).contains(point))
    }
}

pub fn layout(app: &App) -> Layout {
    let screen = app.screen;
    if screen.height < 4 {
        return Layout::default();
    }
    let row = |y| Rect { y, height: 1, ..screen };
    let body = Rect { y: 1, height: screen.height - 3, ..screen };
    let mut panes = [Rect::default(); 6];
    if app.zoomed || screen.width < ALL_PANES.0 || screen.height < ALL_PANES.1 {
        panes[app.focus.index()] = body;
    } else {
        panes = all_panes(app, body);
    }
    Layout { top: row(0), body, message: row(screen.height - 2), hints: row(screen.height - 1), panes }
}

fn all_panes(app: &App, body: Rect) -> [Rect; 6] {
    let (in_text, roomy) = (matches!(app.focus, Pane::Source(_)), body.height >= 30);
    let shares = match (body.width >= WIDE, in_text) {
        (true, _) => [43, 57],
        (false, true) => [55, 45],
        (false, false) => [40, 60],
    };
    let [left, right] = columns(body, shares);
    let weight = |part| match app.focus == Pane::Source(part) {
        true if !roomy => 7,
        _ if roomy => app.document.rows(part).len().clamp(8, 16).next_multiple_of(4) as u32,
        _ if !in_text && part == Part::Background => 1,
        _ => 3,
    };
    let [background, examples, space] = rows(left, [Part::Background, Part::Examples, Part::Space].map(weight));
    let [board, hypothesis, trace] = if body.width >= WIDE {
        let [above, trace] = rows(right, if app.focus == Pane::Board { [2, 1] } else { [3, 2] });
        let [board, hypothesis] = columns(above, [11, 9]);
        [board, hypothesis, trace]
    } else {
        let weights = match app.focus {
            Pane::Board => [12, 3, 2],
            Pane::Hypothesis => [6, 9, 2],
            Pane::Trace => [7, 3, 7],
            Pane::Source(_) => [8, 5, 4],
        };
        rows(right, weights)
    };
    [background, examples, space, board, hypothesis, trace]
}

/// The start and size of each piece, whose insides share `length` by their weights.
fn split<const N: usize>(start: u16, length: u16, weights: [u32; N]) -> [(u16, u16); N] {
    let (inside, total) = (u32::from(length).saturating_sub(N as u32 + 1), weights.iter().sum::<u32>());
    let border = |index: usize| {
        start + index as u16 + ((inside * weights[..index].iter().sum::<u32>() + total / 2) / total) as u16
    };
    std::array::from_fn(|index| (border(index), border(index + 1) - border(index) + 1))
}

fn rows<const N: usize>(area: Rect, weights: [u32; N]) -> [Rect; N] {
    split(area.y, area.height, weights).map(|(y, height)| Rect { y, height, ..area })
}

fn columns<const N: usize>(area: Rect, weights: [u32; N]) -> [Rect; N] {
    split(area.x, area.width, weights).map(|(x, width)| Rect { x, width, ..area })
}
