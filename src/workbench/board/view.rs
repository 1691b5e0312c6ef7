//! Laying out the board pane: the board as large as fits, and its notes beside or under it.

use super::attempt::Brush;
use super::state::{Mode, State};
use super::words::{Note, Phrase, Tone};
use crate::board::Cell;
use crate::board::draw::{self, Canvas, Drawing, Geometry, View};
use crate::workbench::App;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use std::rc::Rc;
use unicode_width::UnicodeWidthStr;

/// The least room for notes beside the board, and the gap before them.
const NOTES_WIDTH: u16 = 18;
const GAP: u16 = 2;
/// The columns beside the board, or the lines under it, that most notes fit in.
const AMPLE_NOTES: (u16, usize) = (48, 5);

/// Where things were last drawn, for the mouse and for scrolling.
#[derive(Clone, Debug, Default)]
pub struct Drawn {
    /// The part of the screen that shows the board, and the point of the canvas at its top left.
    window: Rect,
    scroll: (usize, usize),
    geometry: Option<Geometry>,
    brushes: Vec<(Rect, Brush)>,
    /// The last drawings, which hold until the scenes change.
    pub drawings: Vec<(View, Rc<Drawing>)>,
}

impl Drawn {
    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let geometry = self.geometry.filter(|_| self.window.contains(at))?;
        let (x, y) = self.source((at.x - self.window.x).into(), (at.y - self.window.y).into());
        geometry.cell_at(x, y)
    }

    pub fn brush_at(&self, at: Position) -> Option<Brush> {
        self.brushes.iter().find(|(area, _)| area.contains(at)).map(|&(_, brush)| brush)
    }

    /// Scrolls by whole cells of a board, or by lines and a few columns of a table.
    pub fn scroll_by(&mut self, down: isize, right: isize) {
        let (wide, high) = self.geometry.map_or((4, 1), |geometry| geometry.pitch());
        self.scroll.0 = self.scroll.0.saturating_add_signed(right * wide as isize);
        self.scroll.1 = self.scroll.1.saturating_add_signed(down * high as isize);
    }

    /// The point of the canvas for one of the window. The coordinates stay put while the cells scroll.
    fn source(&self, x: usize, y: usize) -> (usize, usize) {
        let margin = self.geometry.map_or((0, 0), |geometry| geometry.margin);
        (if x < margin.0 { x } else { x + self.scroll.0 }, if y < margin.1 { y } else { y + self.scroll.1 })
    }

    /// Scrolls no further than the canvas reaches, and far enough to show `cell`.
    fn settle(&mut self, canvas: &Canvas, cell: Option<Cell>) {
        let (wide, high) = (usize::from(self.window.width), usize::from(self.window.height));
        if let Some((geometry, cell)) = self.geometry.zip(cell) {
            let ((x, y), pitch) = (geometry.corner(cell), geometry.pitch());
            let origin = geometry.corner(Cell::default());
            self.scroll.0 = self.scroll.0.min(x - origin.0).max((x + pitch.0).saturating_sub(wide));
            self.scroll.1 = self.scroll.1.min(y - origin.1).max((y + pitch.1).saturating_sub(high));
        }
        // By whole cells, so that no column's number is cut.
        let pitch = self.geometry.map_or(1, |geometry| geometry.pitch().0);
        self.scroll.0 = self.scroll.0.min(canvas.width().saturating_sub(wide)).next_multiple_of(pitch);
        self.scroll.1 = self.scroll.1.min(canvas.height().saturating_sub(high));
    }
}

impl State {
    /// The picture's boards, drawn to fit `room`.
    fn drawing(&self, room: (u16, u16), app: &App) -> Option<Rc<Drawing>> {
        let cursor = if let Mode::Try(attempt) = &self.mode { Some(attempt.cursor) } else { None };
        let view = View { look: app.look(), room: (room.0.into(), room.1.into()), frame: self.frame, cursor };
        let drawings = &mut self.drawn.borrow_mut().drawings;
        if let Some((_, drawing)) = drawings.iter().find(|(known, _)| *known == view) {
            return Some(drawing.clone());
        }
        let drawing = Rc::new(self.draw_panels(view)?);
        // A frame asks for two: one for each place of the notes.
        drawings.drain(..drawings.len().saturating_sub(1));
        drawings.push((view, drawing.clone()));
        Some(drawing)
    }

    fn draw_panels(&self, view: View) -> Option<Drawing> {
        let (panels, (wide, high)) = (&self.picture.as_ref()?.panels, view.room);
        if let [scene] = &self.scenes[..] {
            return Some(draw::scene(scene, &view));
        }
        let half = View { room: (wide.saturating_sub(GAP.into()) / 2, high.saturating_sub(1)), ..view };
        let sides = self.scenes.iter().zip(panels).map(|(scene, panel)| {
            // A caption that is too wide takes two lines, or the sides would not stand side by side.
            let (canvas, caption) = (draw::scene(scene, &half).canvas, panel.caption.as_deref().unwrap_or_default());
            match caption.split_once(" costs ").filter(|_| caption.width() > half.room.0) {
                Some((name, costs)) => canvas.captioned(&format!("costs {costs}")).captioned(name),
                None => canvas.captioned(caption),
            }
        });
        Some(Drawing { canvas: Canvas::flow(&sides.collect::<Vec<_>>(), wide, GAP.into()), geometry: None })
    }

    /// The drawing, its window, and the room for notes: under the board, unless it is larger with them beside it.
    /// None of it depends on the notes, or the board would jump at each key.
    fn arrange(&self, area: Rect, app: &App) -> Option<(Rc<Drawing>, Rect, Rect)> {
        let kept = (area.height / 8).clamp(2, 6).min(area.height / 3);
        let rooms = [(area.width, area.height - kept), (area.width.saturating_sub(NOTES_WIDTH + GAP), area.height)];
        let [above, beside] = [self.drawing(rooms[0], app)?, self.drawing(rooms[1], app)?];
        let scale = |drawing: &Drawing, (wide, high): (u16, u16)| {
            let whole = drawing.canvas.width() <= wide.into() && drawing.canvas.height() <= high.into();
            drawing.geometry.filter(|_| whole).map(|geometry| geometry.pitch())
        };
        let (under, side) = (scale(&above, rooms[0]), scale(&beside, rooms[1]));
        let spare = usize::from(area.height).saturating_sub(above.canvas.height());
        let size = |length: usize, most: u16| length.min(most.into()) as u16;
        if side > under || side.is_some() && side == under && spare < AMPLE_NOTES.1 {
            let wide = size(beside.canvas.width(), area.width);
            let x = area.x + (area.width - wide - GAP).saturating_sub(AMPLE_NOTES.0) / 2;
            let notes = Rect { x: x + wide + GAP, width: area.right() - x - wide - GAP, ..area };
            return Some((beside, Rect { x, width: wide, ..area }, notes));
        }
        let wide = if above.geometry.is_some() { size(above.canvas.width(), area.width) } else { area.width };
        let (x, high) = (area.x + (area.width - wide) / 2, size(above.canvas.height(), rooms[0].1));
        let y = area.y + high + u16::from(spare > AMPLE_NOTES.1);
        Some((above, Rect::new(x, area.y, wide, high), Rect { y, height: area.bottom() - y, ..area }))
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, app: &App) {
        let (toolbar, notes) = (self.toolbar(app.look()), self.notes(app.look()));
        let Some((drawing, window, mut rest)) = self.arrange(area, app) else {
            return write(&notes, area, buffer, app);
        };
        let mut drawn = self.drawn.borrow_mut();
        (drawn.window, drawn.geometry) = (window, drawing.geometry);
        let target = match &self.mode {
            Mode::Try(attempt) => Some(attempt.cursor),
            _ => self.fault.and(self.scenes.first()).and_then(|scene| scene.grid.cell(scene.blamed_spots().next()?.at)),
        };
        drawn.settle(&drawing.canvas, target);
        blit(&drawing.canvas, &drawn, buffer, app);
        drawn.brushes.clear();
        if !toolbar.is_empty() && rest.height > 0 {
            drawn.brushes = bar(&toolbar, &mut rest, buffer, app);
        }
        write(&notes, rest, buffer, app);
    }
}

fn blit(canvas: &Canvas, drawn: &Drawn, buffer: &mut Buffer, app: &App) {
    let window = drawn.window;
    for at in window.positions() {
        let (x, y) = drawn.source((at.x - window.x).into(), (at.y - window.y).into());
        let Some((dot, cell)) = canvas.get(x, y).zip(buffer.cell_mut(at)) else { continue };
        let cut_in_half = at.x + 1 == window.right() && canvas.get(x + 1, y).is_some_and(|next| next.glyph.is_none());
        let style = app.theme.dot(dot.ink, dot.paper);
        let style = if dot.inverse { style.reversed() } else { style };
        cell.set_char(dot.glyph.filter(|_| !cut_in_half).unwrap_or(' ')).set_style(style);
    }
    // Arrows on the edges behind which there is more; in the corner, if an edge holds coordinates.
    let numbered = drawn.geometry.is_some_and(|geometry| geometry.margin.0 > 1 && geometry.margin.1 > 0);
    let (scroll, middle) = (drawn.scroll, Position::new(window.x + window.width / 2, window.y + window.height / 2));
    let edges = [
        (scroll.1 > 0, (if numbered { window.x + 1 } else { middle.x }, window.y), ['▲', '^']),
        (
            scroll.1 + usize::from(window.height) < canvas.height(),
            (middle.x, window.bottom().saturating_sub(1)),
            ['▼', 'v'],
        ),
        (scroll.0 > 0, (window.x, if numbered { window.y } else { middle.y }), ['◀', '<']),
        (
            scroll.0 + usize::from(window.width) < canvas.width(),
            (window.right().saturating_sub(1), middle.y),
            ['▶', '>'],
        ),
    ];
    for (_, at, glyphs) in edges.into_iter().filter(|(more, ..)| *more && !window.is_empty()) {
        let style = app.theme.dot(draw::Ink::Heading, draw::Paper::None);
        buffer.cell_mut(at).map(|cell| cell.set_char(glyphs[usize::from(app.look().ascii)]).set_style(style));
    }
}

/// Writes the toolbar at the top of `rest`, which shrinks by its lines, and gives the place of each brush.
fn bar(toolbar: &Note, rest: &mut Rect, buffer: &mut Buffer, app: &App) -> Vec<(Rect, Brush)> {
    let (mut x, mut brushes) = (rest.x, Vec::new());
    for item in toolbar.chunk_by(|a, b| a.brush.is_some() && a.brush == b.brush) {
        let wide = item.iter().map(|phrase| phrase.text.width()).sum::<usize>().min(rest.width.into()) as u16;
        if x + wide > rest.right() && rest.height > 1 {
            (x, rest.y, rest.height) = (rest.x, rest.y + 1, rest.height - 1);
        }
        let area = Rect::new(x, rest.y, wide, 1).intersection(*rest);
        line(item, app).render(area, buffer);
        brushes.extend(item[0].brush.map(|brush| (area, brush)));
        x += area.width;
    }
    (rest.y, rest.height) = (rest.y + 1, rest.height - 1);
    brushes
}

fn line<'a>(note: &'a [Phrase], app: &App) -> Line<'a> {
    let style = |tone| match tone {
        Tone::Role(role) => app.theme.style(role),
        Tone::Board(ink, paper) => app.theme.dot(ink, paper),
    };
    note.iter().map(|phrase| Span::styled(&phrase.text, style(phrase.tone))).collect()
}

fn write(notes: &[Note], area: Rect, buffer: &mut Buffer, app: &App) {
    let lines: Vec<_> = notes.iter().map(|note| line(note, app)).collect();
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(area, buffer);
}
