//! Pane 4: the selection drawn on a board, and the checks of rules against boards.
//!
//! [`State`] says what to ask. Each question is a job that replaces the one before, and its answers
//! come back one by one, so a verdict need not wait for its explanation.

mod act;
mod answers;
mod attempt;
mod commands;
mod inquiry;
mod state;
mod teach;
mod view;
mod words;

pub use commands::COMMANDS;
pub use state::State;

use super::App;
use super::jobs::Lane;
use act::Acted;
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use state::Mode;
use std::time::Duration;

const CHECKING: Lane = Lane("checking the board");
const PLAYING: Lane = Lane("playing the frames");
const TIMING: Lane = Lane("timing the check");
/// After this long, the pane offers to stop a check.
const SLOW: Duration = Duration::from_millis(400);
const FRAME_TIME: Duration = Duration::from_millis(450);

/// Called when `app.selection` has changed.
pub fn follow(app: &mut App) {
    app.board.follow(&app.selection, app.focus);
    dispatch(app);
}

/// Starts the job for the pane's question, if that has changed.
fn dispatch(app: &mut App) {
    if let Some(inquiry) = app.board.take_inquiry() {
        app.jobs.start(CHECKING, move |job| {
            inquiry.run(&job.cancel, &mut |answer| job.send(|app| answered(app, answer)));
        });
        app.jobs.start(TIMING, |job| {
            job.wait(SLOW);
            job.send(|app| app.board.slow = true);
        });
    } else if !app.board.is_busy() {
        [CHECKING, TIMING].into_iter().for_each(|lane| app.jobs.cancel(lane));
    }
}

fn answered(app: &mut App, answer: inquiry::Answer) {
    act(app, |board| board.receive(answer));
    app.board.lesson.take().into_iter().for_each(|lesson| teach::teach(app, lesson));
}

/// Applies `action` to the pane, and tells of its refusal.
fn attempt(app: &mut App, action: impl FnOnce(&mut State) -> Acted) {
    if let Err(reason) = action(&mut app.board) {
        app.warn(reason);
    }
    dispatch(app);
}

fn act(app: &mut App, action: impl FnOnce(&mut State)) {
    action(&mut app.board);
    dispatch(app);
}

/// Shows the next frame after a while, for as long as they are playing.
fn keep_playing(app: &mut App) {
    if !app.board.playing {
        return app.jobs.cancel(PLAYING);
    }
    app.jobs.start(PLAYING, |job| {
        job.wait(FRAME_TIME);
        job.send(|app| {
            app.board.tick();
            keep_playing(app);
        });
    });
}

/// A key while the pane has the focus, before the command table sees it. `true` if it is taken.
///
/// On a board that takes numbers, a digit is one, and no pane's.
pub fn key(app: &mut App, key: KeyEvent) -> bool {
    let (KeyCode::Char(digit @ '0'..='9'), KeyModifiers::NONE) = (key.code, key.modifiers) else { return false };
    let (Mode::Try(tried), Some(panel)) = (&app.board.mode, app.board.panel()) else { return false };
    let Some(brush) = tried.digit_brush(&panel.stage, digit as u8 - b'0') else { return false };
    attempt(app, |board| {
        board.edit(|tried, stage, step| {
            tried.choose(brush);
            tried.place(stage, step)
        })
    });
    true
}

/// A mouse event on the pane. A click places the brush, a drag draws, and the right button rules out.
pub fn mouse(app: &mut App, event: MouseEvent, _area: Rect) {
    let at = Position::new(event.column, event.row);
    let (cell, brush) = (app.board.drawn.borrow().cell_at(at), app.board.drawn.borrow().brush_at(at));
    let trying = matches!(app.board.mode, Mode::Try(_));
    let mut scroll = |down, right| app.board.drawn.get_mut().scroll_by(down, right);
    match (event.kind, cell, brush) {
        (MouseEventKind::ScrollDown, ..) => scroll(1, 0),
        (MouseEventKind::ScrollUp, ..) => scroll(-1, 0),
        (MouseEventKind::ScrollRight, ..) => scroll(0, 1),
        (MouseEventKind::ScrollLeft, ..) => scroll(0, -1),
        (MouseEventKind::Down(_), _, Some(brush)) => act(app, |board| board.handle(|tried, _| tried.choose(brush))),
        // The first click only takes up the board, so that focusing the pane changes nothing on it.
        (MouseEventKind::Down(_), Some(cell), _) if !trying => attempt(app, |board| {
            board.try_board()?;
            board.handle(|tried, _| tried.cursor = cell);
            Ok(())
        }),
        (MouseEventKind::Down(button), Some(cell), _) => attempt(app, |board| {
            board.edit(|tried, stage, step| {
                (tried.cursor, tried.drawing) = (cell, false);
                match button {
                    MouseButton::Left if tried.draws_links(stage) => Ok(()),
                    MouseButton::Left => tried.place(stage, step),
                    MouseButton::Right => tried.cross(stage, step),
                    MouseButton::Middle => tried.erase(stage, step),
                }
            })
        }),
        (MouseEventKind::Drag(MouseButton::Left), Some(cell), _) => attempt(app, |board| board.drag(cell)),
        _ => {}
    }
}

/// What follows the pane's name on its border.
pub fn title(app: &App) -> Option<String> {
    app.board.headline()
}

pub fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    app.board.render(area.inner(Margin::new(u16::from(area.width > 2), 0)), buffer, app);
}
