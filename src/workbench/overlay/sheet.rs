//! A text to read and scroll, which may offer keys of its own.

use super::{Action, Overlay, inner_width, open_box};
use crate::workbench::App;
use crate::workbench::theme::Role;
use crate::workbench::view::text::{draw_lines, draw_scrollbar, wrap};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::cell::Cell;

const PAGE: usize = 10;

pub struct Sheet {
    pub(super) title: String,
    lines: Vec<Line<'static>>,
    offers: Vec<(&'static str, &'static str, Action)>,
    top: Cell<usize>,
}

impl Sheet {
    /// Lines that are too wide are wrapped. Build their spans with `view::text::plain`.
    pub fn new(title: impl Into<String>, lines: Vec<Line<'static>>) -> Self {
        Self { title: title.into(), lines, offers: Vec::new(), top: Cell::new(0) }
    }

    /// Lets `key`, shown in the hint bar with `word`, close the sheet and do `action`.
    pub fn offer(mut self, key: &'static str, word: &'static str, action: impl FnOnce(&mut App) + 'static) -> Self {
        self.offers.push((key, word, Box::new(action)));
        self
    }

    pub(super) fn hints(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.offers.iter().map(|(key, word, _)| (*key, *word))
    }

    pub(super) fn key(&mut self, name: &str) -> Option<Action> {
        if let Some(index) = self.offers.iter().position(|(key, ..)| *key == name) {
            return Some(self.offers.remove(index).2);
        }
        let top = self.top.get_mut();
        *top = match name {
            "q" | "enter" | "?" => return Some(Box::new(|_| {})),
            "up" | "k" => top.saturating_sub(1),
            "down" | "j" => top.saturating_add(1),
            "pgup" => top.saturating_sub(PAGE),
            "pgdn" | "space" => top.saturating_add(PAGE),
            "home" | "g" => 0,
            "end" | "G" => usize::MAX,
            _ => *top,
        };
        None
    }

    pub(super) fn draw(&self, app: &App, room: Rect, frame: &mut Frame) {
        let lines: Vec<_> = self.lines.iter().flat_map(|line| wrap(line, inner_width(room), 2)).collect();
        let inside = open_box(app, &self.title, lines.len(), room, frame);
        let top = self.top.get().min(lines.len().saturating_sub(inside.height.into()));
        self.top.set(top);
        let padded = Rect { width: inside.width + 1, ..inside };
        draw_scrollbar(top, lines.len(), padded, app.theme.style(Role::FocusBorder), frame.buffer_mut());
        draw_lines(lines.into_iter().skip(top), inside, frame.buffer_mut());
    }
}

impl From<Sheet> for Overlay {
    fn from(sheet: Sheet) -> Self {
        Self::Sheet(sheet)
    }
}
