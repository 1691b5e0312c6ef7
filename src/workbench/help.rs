//! The list of keys and the palette, both made from the table of commands.

use super::App;
use super::command::Scope::Anywhere;
use super::command::{self, Command, Scope, TABLES};
use super::overlay::{Item, Picker, Sheet};
use super::theme::Role;
use super::view::text::plain;
use itertools::Itertools;
use ratatui::text::Line;

/// The hint bar always keeps the hints of this rank, at its right end.
pub const FIXED_HINT: u8 = u8::MAX;

pub const COMMANDS: &[Command] = &[
    Command::new(Anywhere, &[":", "ctrl-p"], "Search all commands", palette).hint("commands", 5),
    Command::new(Anywhere, &["?", "f1"], "List the keys", keys).hint("help", FIXED_HINT),
];

const INTRODUCTION: [&str; 3] = [
    "Panes 1 to 3 are your task. laslab finds the shortest set of rules from the space that, with the background, \
     covers the examples.",
    "Arrows, h j k l, g, G and the page keys move. With shift, the arrows select.",
    "Marks: ✓ covered, ✗ not covered, ● in the hypothesis; the selected constraint asks to add (+) or drop (−) a \
     rule, or depends on it (◆).",
];

fn keys(app: &mut App) {
    let style = |role| app.theme.style(role);
    let mut lines = INTRODUCTION.map(|text| Line::from(plain(text, style(Role::Text)))).to_vec();
    for (heading, commands) in TABLES.iter().filter(|(_, commands)| !commands.is_empty()) {
        lines.extend([Line::default(), plain(*heading, style(Role::Heading)).into()]);
        lines.extend(commands.iter().map(|command| {
            let keys = command.keys.iter().map(|key| command::key_label(key)).join(" ");
            let place = match command.scope {
                Scope::Global | Scope::Anywhere => String::new(),
                scope => format!(" ({})", scope.name()),
            };
            Line::from(vec![
                plain(format!("{:13} ", if keys.is_empty() { "in :" } else { &keys }), style(Role::Key)),
                plain(command.about, style(Role::Text)),
                plain(place, style(Role::Faint)),
            ])
        }));
    }
    app.show(Sheet::new("Keys", lines));
}

/// Lists what applies here first, then the commands of other panes, which move the focus there.
fn palette(app: &mut App) {
    app.editor.typing = false;
    let elsewhere = |command: &Command| matches!(command.scope, Scope::Pane(pane) if pane != app.focus);
    let listed = command::all().filter(|command| command.applies(app) || elsewhere(command));
    let items = listed.sorted_by_key(|command| elsewhere(command)).map(|command| {
        let choose = move |app: &mut App| {
            if let Scope::Pane(pane) = command.scope {
                app.set_focus(pane);
            }
            if command.applies(app) { command.invoke(app) } else { app.warn("That does not apply just now") }
        };
        let note = if elsewhere(command) { Some(command.scope.name()) } else { command.why_disabled(app) };
        let key = command.keys.first().map(|key| command::key_label(key));
        Item::new(command.about, choose).key(key.unwrap_or_default()).detail(note.unwrap_or_default())
    });
    let picker = Picker::searchable("Commands", items.collect());
    app.show(picker);
}
