//! One line of text input.

use crate::workbench::App;
use crate::workbench::theme::Role;
use crate::workbench::view::text::plain;
use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui_textarea::TextArea;

/// The text area counts columns in 16 bits.
const MAX_CHARACTERS: usize = 8000;

pub struct Field(Box<TextArea<'static>>);

impl Field {
    pub fn new(text: &str) -> Self {
        let mut field = Self(Box::default());
        field.0.set_cursor_line_style(Style::new());
        field.paste(text);
        field
    }

    pub fn text(&self) -> String {
        self.0.lines().join(" ")
    }

    pub fn key(&mut self, name: &str, key: KeyEvent) {
        match name {
            "ctrl-u" => _ = self.0.delete_line_by_head(),
            "ctrl-m" | "ctrl-j" | "tab" => {}
            _ => _ = self.0.input(key),
        }
    }

    pub fn paste(&mut self, text: &str) {
        let room = MAX_CHARACTERS.saturating_sub(self.text().len());
        self.0.insert_str(text.chars().take(room).map(|c| if c.is_control() { ' ' } else { c }).collect::<String>());
    }

    pub fn draw(&self, app: &App, area: Rect, frame: &mut Frame) {
        let [sign, text] = area.layout(&Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]));
        frame.render_widget(plain("›", app.theme.style(Role::Key)), sign);
        if !text.is_empty() {
            frame.render_widget(&*self.0, text);
        }
    }
}
