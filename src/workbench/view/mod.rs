//! Drawing the app. Nothing here changes it, but for the scroll offsets.

mod ascii;
mod chart;
mod gutter;
mod highlight;
mod hypothesis;
mod iteration;
mod layout;
mod rule_list;
mod source;
mod status;
pub mod text;
mod trace;

pub use gutter::problem_on;
pub use highlight::{Highlighter, code};
pub use hypothesis::rule_at;
pub use layout::layout;
pub use source::position_at;
pub use status::{failure_text, problem_text};
pub use trace::iteration_at;

use super::theme::Role;
use super::{App, Pane, board, overlay, rules};
use crate::task::Part;
use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType};
use text::{clip, draw_lines, paragraph, plain};

const SMALLEST: (u16, u16) = (20, 7);

pub fn draw(app: &App, frame: &mut Frame) {
    let screen = frame.area();
    frame.buffer_mut().set_style(screen, app.theme.style(Role::Text));
    if screen.width < SMALLEST.0 || screen.height < SMALLEST.1 {
        return frame.render_widget(Line::raw("Too small"), screen);
    }
    let layout = layout(app);
    status::draw_top(app, layout.top, frame.buffer_mut());
    if app.document.files.is_empty() {
        let welcome = "Learn answer set programs from examples. Press o to open a sample, a file or a new task.";
        draw_hint(app, welcome, layout.body, frame);
    } else {
        let shown = || Pane::ALL.into_iter().filter(|&pane| !layout.outside(pane).is_empty());
        let focus_last = shown().filter(|&pane| pane != app.focus).chain([app.focus]);
        focus_last.for_each(|pane| draw_border(app, pane, layout.outside(pane), frame));
        shown().for_each(|pane| draw_pane(app, pane, &layout, frame));
    }
    status::draw_message(app, layout.message, frame.buffer_mut());
    status::draw_hints(app, layout.hints, frame.buffer_mut());
    if let Some(top) = app.overlays.last() {
        frame.buffer_mut().set_style(layout.body, alone(app.theme.style(Role::Border)));
        overlay::draw(app, top, layout.body, frame);
    }
    if app.launch.ascii {
        ascii::convert(frame.buffer_mut());
    }
}

/// `style`, and no emphasis that it is painted over.
fn alone(style: Style) -> Style {
    style.remove_modifier(style.add_modifier.complement())
}

fn draw_border(app: &App, pane: Pane, area: Rect, frame: &mut Frame) {
    let (kind, role) =
        if pane == app.focus { (BorderType::Thick, Role::FocusBorder) } else { (BorderType::Plain, Role::Border) };
    let style = alone(app.theme.style(role));
    frame.render_widget(
        Block::bordered().border_type(kind).border_style(style).merge_borders(MergeStrategy::Fuzzy),
        area,
    );
}

fn draw_pane(app: &App, pane: Pane, layout: &layout::Layout, frame: &mut Frame) {
    let (outside, inside) = (layout.outside(pane), layout.inside(pane));
    let listing = pane == Pane::Source(Part::Space) && (app.browser.open || rules::lists_marked(app));
    let (name, detail) = match pane {
        Pane::Source(_) if listing => (pane.name(), rule_list::title(app)),
        Pane::Source(part) => (pane.name(), source::title(app, part)),
        Pane::Board => (pane.name(), board::title(app)),
        Pane::Hypothesis => hypothesis::title(app),
        Pane::Trace => (pane.name(), trace::title(app)),
    };
    let style = app.theme.style(if pane == app.focus { Role::FocusTitle } else { Role::Title });
    let detail = detail.map(|detail| format!(" · {detail}")).unwrap_or_default();
    let title = Line::from(plain(format!(" {} {name}{detail} ", pane.index() + 1), style));
    let (room, title) = (Rect { y: outside.y, height: 1, ..inside }, clip(title, inside.width.into()));
    let plain_text = Style::reset().patch(app.theme.style(Role::Text));
    frame.buffer_mut().set_style(Rect { width: room.width.min(title.width() as u16), ..room }, plain_text);
    frame.render_widget(title, room);
    match pane {
        _ if inside.is_empty() => {}
        Pane::Source(_) if listing => rule_list::draw(app, inside, frame),
        Pane::Source(part) => source::draw(app, part, inside, frame),
        Pane::Board => board::draw(app, inside, frame.buffer_mut()),
        Pane::Hypothesis => hypothesis::draw(app, inside, frame.buffer_mut()),
        Pane::Trace => trace::draw(app, inside, frame),
    }
}

/// Panes share their borders, so only the one with the focus shows how far it is scrolled.
fn draw_scrollbar(app: &App, pane: Pane, top: usize, length: usize, inside: Rect, buffer: &mut Buffer) {
    if app.focus == pane {
        text::draw_scrollbar(top, length, inside, app.theme.style(Role::FocusBorder), buffer);
    }
}

/// What an empty pane says about how to fill it.
fn draw_hint(app: &App, hint: &str, area: Rect, frame: &mut Frame) {
    let area = area.inner(Margin::new(1, 0));
    draw_lines(paragraph(hint, app.theme.style(Role::Faint), area.width.into()), area, frame.buffer_mut());
}
