//! A list to choose from: either searched by typing, or a question whose answers have keys.

use super::field::Field;
use super::{Action, Overlay, inner_width, open_box};
use crate::workbench::App;
use crate::workbench::theme::Role;
use crate::workbench::view::text::{clip, draw_lines, paragraph, plain, scroll_to};
use crossterm::event::KeyEvent;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;
use std::cell::Cell;
use unicode_width::UnicodeWidthStr;

const PAGE: usize = 10;

pub struct Item {
    /// Shown before the label. In a question it chooses the item.
    key: String,
    label: String,
    detail: String,
    action: Action,
}

impl Item {
    pub fn new(label: impl Into<String>, action: impl FnOnce(&mut App) + 'static) -> Self {
        Self { key: String::new(), label: label.into(), detail: String::new(), action: Box::new(action) }
    }

    pub fn key(self, key: impl Into<String>) -> Self {
        Self { key: key.into(), ..self }
    }

    /// Faint text after the label.
    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    fn matches(&self, filter: &str) -> bool {
        let text = format!("{} {}", self.label, self.detail).to_lowercase();
        filter.split_whitespace().all(|word| text.contains(word))
    }
}

pub struct Picker {
    pub(super) title: String,
    preamble: String,
    /// `None` in a question.
    filter: Option<Field>,
    items: Vec<Item>,
    /// The indices of the items that pass the filter.
    shown: Vec<usize>,
    cursor: usize,
    top: Cell<usize>,
    list_area: Cell<Rect>,
    /// If text closes it and goes to the pane behind, what is said then.
    pub(super) put_off: Option<&'static str>,
}

impl Picker {
    pub fn searchable(title: impl Into<String>, items: Vec<Item>) -> Self {
        Self { filter: Some(Field::new("")), ..Self::question(title, "", items) }
    }

    pub fn question(title: impl Into<String>, preamble: impl Into<String>, items: Vec<Item>) -> Self {
        let (title, preamble, shown) = (title.into(), preamble.into(), (0..items.len()).collect());
        let (top, list_area) = Default::default();
        Self { title, preamble, filter: None, items, shown, cursor: 0, top, list_area, put_off: None }
    }

    pub fn yield_to_typing(&mut self, notice: &'static str) {
        self.items.iter_mut().for_each(|item| item.key.clear());
        self.put_off = Some(notice);
    }

    pub(super) fn key(&mut self, name: &str, key: KeyEvent) -> Option<Action> {
        if let Some(index) = self.items.iter().position(|item| self.filter.is_none() && item.key == name) {
            return Some(self.items.remove(index).action);
        }
        match (name, &mut self.filter) {
            ("enter", _) => return self.shown.get(self.cursor).map(|&index| self.items.remove(index).action),
            ("up" | "ctrl-p" | "shift-tab", _) | ("k", None) => self.cursor = self.cursor.saturating_sub(1),
            ("down" | "ctrl-n" | "tab", _) | ("j", None) => self.cursor += 1,
            ("pgup", _) => self.cursor = self.cursor.saturating_sub(PAGE),
            ("pgdn", _) => self.cursor += PAGE,
            (_, Some(filter)) => {
                filter.key(name, key);
                self.refilter();
            }
            (_, None) => {}
        }
        self.cursor = self.cursor.min(self.shown.len().saturating_sub(1));
        None
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.filter.iter_mut().for_each(|filter| filter.paste(text));
        self.refilter();
    }

    /// Moves the cursor to the item at `position`, if there is one.
    pub(super) fn point_at(&mut self, position: Position) -> bool {
        let area = self.list_area.get();
        let row = area.contains(position).then(|| self.top.get() + usize::from(position.y - area.y));
        row.filter(|&row| row < self.shown.len()).inspect(|&row| self.cursor = row).is_some()
    }

    fn refilter(&mut self) {
        let filter = self.filter.as_ref().map(Field::text).unwrap_or_default().to_lowercase();
        self.shown = (0..self.items.len()).filter(|&index| self.items[index].matches(&filter)).collect();
        self.shown.sort_by_key(|&index| self.items[index].label.to_lowercase().find(&filter).unwrap_or(usize::MAX));
        self.cursor = 0;
    }

    pub(super) fn draw(&self, app: &App, room: Rect, frame: &mut Frame) {
        let (theme, width) = (&app.theme, inner_width(room));
        let mut preamble = paragraph(&self.preamble, theme.style(Role::Text), width);
        preamble.extend((!preamble.is_empty()).then(Line::default));
        let head = preamble.len() + usize::from(self.filter.is_some());
        let inside = open_box(app, &self.title, head + self.items.len().clamp(1, 24), room, frame);
        let [above, list] = inside.layout(&Layout::vertical([Constraint::Length(head as u16), Constraint::Fill(1)]));
        draw_lines(preamble, above, frame.buffer_mut());
        self.filter.iter().for_each(|filter| filter.draw(app, above, frame));
        self.list_area.set(list);

        let key_width = self.items.iter().map(|item| item.key.width()).max().unwrap_or(0);
        let detailed = self.items.iter().filter(|item| !item.detail.is_empty());
        let label_width = detailed.map(|item| item.label.width()).max().unwrap_or(0).min(width / 2);
        let top = scroll_to(&self.top, self.cursor, self.shown.len(), list.height.into());
        let lines = self.shown.iter().enumerate().skip(top).map(|(row, &index)| {
            let Item { key, label, detail, .. } = &self.items[index];
            let chosen = row == self.cursor;
            let style = |role| theme.style(if chosen { Role::Selection } else { role });
            let line = Line::from(vec![
                plain(format!("{} {key:key_width$} ", if chosen { '▸' } else { ' ' }), style(Role::Key)),
                plain(format!("{label:label_width$}  "), style(Role::Text)),
                plain(detail, style(Role::Faint)),
            ]);
            clip(line, width).style(style(Role::Text))
        });
        draw_lines(lines, list, frame.buffer_mut());
        if self.shown.is_empty() {
            frame.render_widget(plain("Nothing matches.", theme.style(Role::Faint)), list);
        }
    }
}

impl From<Picker> for Overlay {
    fn from(picker: Picker) -> Self {
        Self::Picker(picker)
    }
}
