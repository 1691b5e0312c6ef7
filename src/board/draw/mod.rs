//! Drawing a scene on a [`Canvas`], as large as the room allows.
//!
//! Without colour every distinction is made by glyphs, so the canvas's text is a whole picture too.

mod canvas;
mod cells;
mod geometry;
mod links;
mod marks;
mod rulings;
mod sprites;
mod table;

pub use canvas::{Canvas, Dot, HUES, Hue, Ink, Paper, printable};
pub use geometry::Geometry;
pub use marks::{legend, swatch};

use super::{Cell, Scene};
use cells::Cells;
use itertools::Itertools;

/// The width of [`text`], and the most frames that it shows.
const TEXT_WIDTH: usize = 78;
const TEXT_FRAMES: usize = 8;

/// What the display can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub ascii: bool,
    pub colour: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub look: Look,
    /// The columns and lines to fit into. A board that cannot fit is drawn at the smallest scale.
    pub room: (usize, usize),
    /// An index into the scene's steps.
    pub frame: usize,
    pub cursor: Option<Cell>,
}

#[derive(Clone, Debug)]
pub struct Drawing {
    pub canvas: Canvas,
    /// `None` for tables.
    pub geometry: Option<Geometry>,
}

pub fn scene(scene: &Scene, view: &View) -> Drawing {
    if !scene.layout.is_grid() || scene.grid.is_empty() {
        return Drawing { canvas: table::draw(scene, view), geometry: None };
    }
    let cells = Cells::new(scene, view.frame);
    let geometry = Geometry::fit(&cells, view);
    Drawing { canvas: board(&cells, &geometry, view), geometry: Some(geometry) }
}

fn board(cells: &Cells<'_>, geometry: &Geometry, view: &View) -> Canvas {
    let (width, height) = geometry.size();
    let mut painter = Painter { canvas: Canvas::new(width, height), cells, geometry, look: view.look };
    painter.coordinates(view.cursor);
    painter.papers();
    painter.rulings();
    painter.links();
    painter.marks();
    view.cursor.into_iter().for_each(|cursor| painter.cursor(cursor));
    painter.canvas
}

/// The scene as plain text, with its first frames side by side, and a legend.
pub fn text(shown: &Scene, look: Look) -> String {
    let view = View { look, room: (TEXT_WIDTH, 0), frame: 0, cursor: None };
    let frame = |frame| {
        let cells = Cells::new(shown, frame);
        board(&cells, &Geometry::for_text(&cells), &view)
    };
    let canvas = match shown.steps.len() {
        _ if !shown.layout.is_grid() || shown.grid.is_empty() => table::draw(shown, &view),
        0 => frame(0),
        _ => {
            let steps = shown.steps.iter().enumerate().skip(shown.opening_frame()).take(TEXT_FRAMES);
            let frames = steps.map(|(index, step)| frame(index).captioned(&format!("step {step}")));
            Canvas::flow(&frames.collect_vec(), TEXT_WIDTH, 3)
        }
    };
    let legend = legend(shown, look).into_iter().map(|(sample, _, meaning)| format!("{sample} {meaning}")).join("   ");
    let notes = [Some(legend).filter(|legend| !legend.is_empty()), shown.off_grid()];
    canvas.to_text() + &notes.into_iter().flatten().map(|note| printable(&note) + "\n").join("")
}

/// One board in the making. Each file of this module paints one of its coats.
struct Painter<'a> {
    canvas: Canvas,
    cells: &'a Cells<'a>,
    geometry: &'a Geometry,
    look: Look,
}

impl Look {
    fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }
}
