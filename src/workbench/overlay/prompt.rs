//! A question that is answered with a line of text.

use super::field::Field;
use super::{Action, Overlay, inner_width, open_box};
use crate::workbench::App;
use crate::workbench::theme::Role;
use crate::workbench::view::text::{draw_lines, paragraph};
use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};

type Accept = Box<dyn FnOnce(&mut App, String)>;

pub struct Prompt {
    pub(super) title: String,
    help: String,
    pub(super) field: Field,
    accept: Option<Accept>,
}

impl Prompt {
    /// `help` stands under the field, which starts with `text`.
    pub fn new(
        title: impl Into<String>,
        help: impl Into<String>,
        text: &str,
        accept: impl FnOnce(&mut App, String) + 'static,
    ) -> Self {
        Self { title: title.into(), help: help.into(), field: Field::new(text), accept: Some(Box::new(accept)) }
    }

    pub(super) fn key(&mut self, name: &str, key: KeyEvent) -> Option<Action> {
        if !name.ends_with("enter") {
            self.field.key(name, key);
            return None;
        }
        let (accept, text) = (self.accept.take()?, self.field.text());
        Some(Box::new(|app| accept(app, text)))
    }

    pub(super) fn draw(&self, app: &App, room: Rect, frame: &mut Frame) {
        let help = paragraph(&self.help, app.theme.style(Role::Faint), inner_width(room));
        let inside = open_box(app, &self.title, 1 + help.len(), room, frame);
        let [field, below] = inside.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        self.field.draw(app, field, frame);
        draw_lines(help, below, frame.buffer_mut());
    }
}

impl From<Prompt> for Overlay {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(prompt)
    }
}
