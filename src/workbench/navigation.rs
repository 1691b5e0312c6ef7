//! The commands that move the focus, and change how the workbench looks.

use super::command::Command;
use super::command::Scope::{Anywhere, Global};
use super::event::TerminalEffect;
use super::overlay::{Item, Picker};
use super::selection::Lead;
use super::theme::{self, Theme};
use super::{App, Pane, editor};
use crate::task::Part;

pub const COMMANDS: &[Command] = &[
    Command::new(Global, &["tab"], "Focus the next pane", |app| cycle(app, 1)).hint("pane", 3),
    Command::new(Anywhere, &["shift-tab"], "Focus the pane before", |app| cycle(app, Pane::ALL.len() - 1)),
    Command::new(Global, &["1"], "Focus the background", |app| app.set_focus(Pane::ALL[0])),
    Command::new(Global, &["2"], "Focus the examples", |app| app.set_focus(Pane::ALL[1])),
    Command::new(Global, &["3"], "Focus the hypothesis space", |app| app.set_focus(Pane::ALL[2])),
    Command::new(Global, &["4"], "Focus the board", |app| app.set_focus(Pane::ALL[3])),
    Command::new(Global, &["5"], "Focus the hypothesis", |app| app.set_focus(Pane::ALL[4])),
    Command::new(Global, &["6"], "Focus the trace", |app| app.set_focus(Pane::ALL[5])),
    Command::new(Global, &["+", "z"], "Zoom the pane, or show all again", |app| app.zoomed ^= true).hint("zoom", 6),
    Command::new(Global, &["esc"], "Back out: of a selection or search, a zoom, then an iteration", back_out),
    Command::new(Global, &["T"], "Choose a theme", choose_theme),
    Command::new(Global, &[], "Draw in ASCII only, or in Unicode", |app| app.launch.ascii ^= true),
    Command::new(Global, &[], "Release the mouse to the terminal, or take it", toggle_mouse),
    Command::new(Anywhere, &["ctrl-l"], "Redraw the screen", |app| app.on_terminal(TerminalEffect::Redraw)),
    Command::new(Global, &["ctrl-z"], "Suspend", |app| app.on_terminal(TerminalEffect::Suspend)),
];

impl App {
    pub(super) fn set_focus(&mut self, pane: Pane) {
        self.editor.typing &= self.focus == pane;
        self.focus = pane;
        match pane {
            Pane::Source(Part::Examples) => self.lead = Lead::Text,
            Pane::Hypothesis | Pane::Trace => self.lead = Lead::Trace,
            _ => {}
        }
    }
}

fn cycle(app: &mut App, by: usize) {
    app.set_focus(Pane::ALL[(app.focus.index() + by) % Pane::ALL.len()]);
}

fn back_out(app: &mut App) {
    if let Some(part) = app.focused_text().filter(|&part| app.cursor(part).selection().is_some()) {
        editor::move_to(app, part, app.cursor(part).at, false);
    } else if std::mem::take(&mut app.editor.sought).is_empty() && !std::mem::take(&mut app.zoomed) {
        super::run::select(app, None);
    }
}

fn choose_theme(app: &mut App) {
    let item = |name: String| {
        Item::new(name.clone(), move |app| {
            app.on_disk(
                move || Theme::load(&name),
                |app, loaded| match loaded {
                    Ok(theme) => app.theme = theme,
                    Err(error) => app.warn(error.to_string()),
                },
            );
        })
    };
    app.on_disk(theme::names, move |app, names| {
        app.show(Picker::searchable("Theme", names.into_iter().map(item).collect()));
    });
}

fn toggle_mouse(app: &mut App) {
    app.launch.mouse ^= true;
    app.on_terminal(TerminalEffect::Mouse(app.launch.mouse));
    app.notify(if app.launch.mouse { "The mouse works in the panes" } else { "The terminal has the mouse" });
}
