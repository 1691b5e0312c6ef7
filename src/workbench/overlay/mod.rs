//! Boxes that float over the panes and take all keys: a list, a prompt and a text.

mod field;
mod picker;
mod prompt;
mod sheet;

pub use picker::{Item, Picker};
pub use prompt::Prompt;
pub use sheet::Sheet;

use super::App;
use super::command::key_name;
use super::theme::Role;
use super::view::text::plain;
use crossterm::event::{KeyCode, KeyEvent, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

const MAX_WIDTH: u16 = 96;

/// What a choice does. The overlay has closed by then.
pub type Action = Box<dyn FnOnce(&mut App)>;

pub enum Overlay {
    Picker(Picker),
    Prompt(Prompt),
    Sheet(Sheet),
}

impl Overlay {
    pub fn title(&self) -> &str {
        match self {
            Self::Picker(picker) => &picker.title,
            Self::Prompt(prompt) => &prompt.title,
            Self::Sheet(sheet) => &sheet.title,
        }
    }

    /// The keys and words for the hint bar.
    pub fn hints(&self) -> Vec<(String, &'static str)> {
        let hints = match self {
            Self::Picker(_) => vec![("enter", "choose"), ("↑↓", "move"), ("esc", "close")],
            Self::Prompt(_) => vec![("enter", "accept"), ("esc", "cancel")],
            Self::Sheet(sheet) => sheet.hints().chain([("↑↓", "scroll"), ("esc", "close")]).collect(),
        };
        hints.into_iter().map(|(key, word)| (key.into(), word)).collect()
    }
}

/// Closes a question that came up while the user typed, since they type on.
pub fn put_off(app: &mut App) {
    if let Some(&Overlay::Picker(Picker { put_off: Some(notice), .. })) = app.overlays.last() {
        app.overlays.pop();
        app.warn(notice);
    }
}

pub fn key(app: &mut App, key: KeyEvent) {
    let name = key_name(key);
    let action = match app.overlays.last_mut() {
        _ if matches!(name.as_str(), "esc" | "ctrl-c") => Some(Box::new(|_: &mut App| {}) as Action),
        _ if name == "ctrl-q" => Some(Box::new(super::files::quit) as Action),
        Some(Overlay::Picker(picker)) => picker.key(&name, key),
        Some(Overlay::Prompt(prompt)) => prompt.key(&name, key),
        Some(Overlay::Sheet(sheet)) => sheet.key(&name),
        None => None,
    };
    if let Some(action) = action {
        app.overlays.pop();
        action(app);
    }
}

pub fn paste(app: &mut App, text: &str) {
    match app.overlays.last_mut() {
        Some(Overlay::Picker(picker)) => picker.paste(text),
        Some(Overlay::Prompt(prompt)) => prompt.field.paste(text),
        _ => {}
    }
}

pub fn mouse(app: &mut App, event: MouseEvent) {
    let code = match (event.kind, app.overlays.last_mut()) {
        (_, Some(Overlay::Prompt(_))) => return,
        (MouseEventKind::ScrollUp, _) => KeyCode::Up,
        (MouseEventKind::ScrollDown, _) => KeyCode::Down,
        (MouseEventKind::Down(MouseButton::Left), Some(Overlay::Picker(picker))) => {
            if !picker.point_at(Position::new(event.column, event.row)) {
                return;
            }
            KeyCode::Enter
        }
        _ => return,
    };
    key(app, code.into());
}

pub fn draw(app: &App, overlay: &Overlay, room: Rect, frame: &mut Frame) {
    match overlay {
        Overlay::Picker(picker) => picker.draw(app, room, frame),
        Overlay::Prompt(prompt) => prompt.draw(app, room, frame),
        Overlay::Sheet(sheet) => sheet.draw(app, room, frame),
    }
}

/// The columns inside an overlay in `room`.
fn inner_width(room: Rect) -> usize {
    usize::from(room.width.min(MAX_WIDTH).saturating_sub(4))
}

/// Clears and frames a box for so many lines in the middle of `room`, and returns its inside.
fn open_box(app: &App, title: &str, lines: usize, room: Rect, frame: &mut Frame) -> Rect {
    let height = lines.saturating_add(2).min(room.height.into()) as u16;
    let area = room.centered(Constraint::Length(inner_width(room) as u16 + 4), Constraint::Length(height));
    let block = Block::bordered()
        .border_type(BorderType::Double)
        .border_style(app.theme.style(Role::FocusBorder))
        .title(plain(format!(" {title} "), app.theme.style(Role::FocusTitle)))
        .padding(Padding::horizontal(1))
        .style(app.theme.style(Role::Text));
    let inside = block.inner(area).intersection(area);
    Clear.render(area, frame.buffer_mut());
    block.render(area, frame.buffer_mut());
    inside
}
