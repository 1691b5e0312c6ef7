//! The mouse: a click focuses and selects, a drag selects text, and the wheel scrolls the pane under it.

use super::{App, Pane, board, editor, overlay, rules, run, view};
use crate::task::Part;
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

const WHEEL_ROWS: isize = 3;

pub fn handle(app: &mut App, event: MouseEvent) {
    if !app.overlays.is_empty() {
        return overlay::mouse(app, event);
    }
    let (layout, point) = (view::layout(app), Position::new(event.column, event.row));
    let dragging = matches!(event.kind, MouseEventKind::Drag(_) | MouseEventKind::Up(_));
    let Some(pane) = (if dragging { Some(app.focus) } else { layout.pane_at(point) }) else { return };
    let inside = layout.inside(pane);
    let listing = pane == Pane::Source(Part::Space) && (app.browser.open || rules::lists_marked(app));
    let row = usize::from(point.y.saturating_sub(inside.y));
    if matches!(event.kind, MouseEventKind::Down(_)) {
        app.notice = None;
        // A new focus resizes the panes, and moves the text under the pointer.
        app.editor.drag_selects = app.focus == pane;
        app.set_focus(pane);
        if !inside.contains(point) {
            return;
        }
    }
    let wheel = match event.kind {
        MouseEventKind::ScrollUp => -1,
        MouseEventKind::ScrollDown => 1,
        _ => 0,
    };
    let clicked = event.kind == MouseEventKind::Down(MouseButton::Left);
    match pane {
        Pane::Board => board::mouse(app, event, inside),
        Pane::Source(_) if listing && clicked => {
            app.browser.cursor = app.browser.top.get();
            app.browser.move_by(row as isize);
        }
        Pane::Source(_) if listing => app.browser.move_by(wheel * WHEEL_ROWS),
        Pane::Source(part) if wheel != 0 => {
            let top = &app.cursor(part).top;
            top.set(top.get().saturating_add_signed(wheel * WHEEL_ROWS));
            editor::move_rows(app, part, wheel * WHEEL_ROWS, false);
        }
        Pane::Source(part)
            if clicked || (event.kind == MouseEventKind::Drag(MouseButton::Left) && app.editor.drag_selects) =>
        {
            editor::move_to(app, part, view::position_at(app, part, inside, point), !clicked);
        }
        Pane::Trace if clicked => view::iteration_at(app, inside, row).into_iter().for_each(|at| run::select(app, at)),
        Pane::Trace if wheel != 0 => run::move_iterations(app, wheel),
        Pane::Hypothesis if clicked => {
            if let Some(index) = view::rule_at(app, inside, row) {
                run::move_rule(app, isize::MIN);
                run::move_rule(app, index as isize);
            }
        }
        Pane::Hypothesis => run::move_rule(app, wheel),
        _ => {}
    }
}
