//! The one table of commands. It drives the keys, the hint bar, the help, the palette and the manual.

mod keys;

pub use keys::{key_label, key_name, parse_key};

use super::{App, Pane, ask, board, editor, files, help, navigation, rules, run};
use crate::task::Part;
use itertools::{Either, Itertools};

/// Where a command applies. Of two commands with one key, the one whose scope comes first here wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// While typing in a pane.
    Typing,
    /// In the list of the space's rules.
    Rules,
    /// In one pane, while not typing.
    Pane(Pane),
    /// In the text of the first three panes, typing or not.
    Text,
    /// In any pane, while not typing.
    Global,
    /// In any pane, typing or not.
    Anywhere,
}

impl Scope {
    fn rank(self) -> u8 {
        match self {
            Self::Typing | Self::Rules => 0,
            Self::Pane(_) => 1,
            Self::Text => 2,
            Self::Global => 3,
            Self::Anywhere => 4,
        }
    }

    fn holds(self, app: &App) -> bool {
        let browsing = app.focus == Pane::Source(Part::Space) && app.browser.open;
        match self {
            Self::Typing => app.editor.typing,
            Self::Rules => browsing,
            Self::Pane(pane) => app.focus == pane && !app.editor.typing,
            Self::Text => matches!(app.focus, Pane::Source(_)) && !browsing,
            Self::Global => !app.editor.typing,
            Self::Anywhere => true,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Typing => "while typing",
            Self::Rules => "list of rules",
            Self::Pane(pane) => pane.name(),
            Self::Text => "panes 1 to 3",
            Self::Global | Self::Anywhere => "any pane",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Command {
    pub scope: Scope,
    /// As [`key_name`] spells them. With none, it is reached from the palette. While typing, a key
    /// that is text is not bound.
    pub keys: &'static [&'static str],
    pub about: &'static str,
    /// Its word in the hint bar, and its rank there: when room is short the lowest ranks stay.
    hint: Option<(&'static str, u8)>,
    hint_when: fn(&App) -> bool,
    when: Option<fn(&App) -> bool>,
    unless: fn(&App) -> Option<&'static str>,
    run: fn(&mut App),
}

impl Command {
    pub(super) const fn new(
        scope: Scope,
        keys: &'static [&'static str],
        about: &'static str,
        run: fn(&mut App),
    ) -> Self {
        Self { scope, keys, about, hint: None, hint_when: |_| true, when: None, unless: |_| None, run }
    }

    pub(super) const fn hint(self, word: &'static str, rank: u8) -> Self {
        Self { hint: Some((word, rank)), ..self }
    }

    /// Shows its hint only in the states where it is likely to be wanted.
    pub(super) const fn hint_when(self, hint_when: fn(&App) -> bool) -> Self {
        Self { hint_when, ..self }
    }

    /// Binds it only in some states. In the others its keys fall through to the next command.
    pub(super) const fn when(self, when: fn(&App) -> bool) -> Self {
        Self { when: Some(when), ..self }
    }

    /// Disables it whenever `unless` gives a reason, which its key then shows.
    pub(super) const fn unless(self, unless: fn(&App) -> Option<&'static str>) -> Self {
        Self { unless, ..self }
    }

    /// Whether it leaves its keys to other commands in some states.
    pub fn is_conditional(&self) -> bool {
        self.when.is_some()
    }

    pub(super) fn applies(&self, app: &App) -> bool {
        self.scope.holds(app) && self.when.is_none_or(|when| when(app))
    }

    pub(super) fn why_disabled(&self, app: &App) -> Option<&'static str> {
        (self.unless)(app)
    }

    pub(super) fn invoke(&self, app: &mut App) {
        // Earlier keys of the same burst may have moved the selection that the command reads.
        if !app.editor.typing {
            super::event::follow(app);
        }
        match self.why_disabled(app) {
            Some(reason) => app.warn(reason),
            None => (self.run)(app),
        }
    }

    /// The first of its keys that would run it in this state.
    pub(super) fn live_key(&self, app: &App) -> Option<&'static str> {
        self.keys.iter().copied().find(|key| bound(app, key).is_some_and(|command| std::ptr::eq(command, self)))
    }
}

/// One table for each feature, under its heading.
pub static TABLES: &[(&str, &[Command])] = &[
    ("Learning and stepping", run::COMMANDS),
    ("Editing", editor::COMMANDS),
    ("The space's rules", rules::COMMANDS),
    ("The board", board::COMMANDS),
    ("Questions", ask::COMMANDS),
    ("Files", files::COMMANDS),
    ("Panes and looks", navigation::COMMANDS),
    ("Help", help::COMMANDS),
];

pub fn all() -> impl Iterator<Item = &'static Command> {
    TABLES.iter().flat_map(|(_, commands)| *commands)
}

/// The command that `key` runs in this state.
pub fn bound(app: &App, key: &str) -> Option<&'static Command> {
    if app.editor.typing && keys::is_text(key) {
        return None;
    }
    all().filter(|command| command.keys.contains(&key) && command.applies(app)).min_by_key(|c| c.scope.rank())
}

/// A key's label, and a word for what it does.
pub(super) type Hint = (String, &'static str);

/// The hints for this state, the most wanted first; and those that always stay.
pub(super) fn hints(app: &App) -> (Vec<Hint>, Vec<Hint>) {
    let enabled = all().filter(|command| (command.hint_when)(app) && command.why_disabled(app).is_none());
    let hinted = enabled.filter_map(|command| Some((command.hint?, command.live_key(app)?)));
    hinted.sorted_by_key(|((_, rank), _)| *rank).partition_map(|((word, rank), key)| match rank {
        help::FIXED_HINT => Either::Right((key_label(key), word)),
        _ => Either::Left((key_label(key), word)),
    })
}

/// The manual's list of keys.
pub fn markdown() -> String {
    let row = |command: &Command| {
        let keys = command.keys.iter().map(|key| format!("`{}`", key.replace('|', "\\|"))).join(" ");
        let keys = if keys.is_empty() { "palette".into() } else { keys };
        format!("| {keys} | {} | {} |\n", command.scope.name(), command.about)
    };
    let table = |(heading, commands): &(&str, &[Command])| {
        format!(
            "### {heading}\n\n| Keys | Where | What it does |\n|---|---|---|\n{}",
            commands.iter().map(row).join("")
        )
    };
    TABLES.iter().filter(|(_, commands)| !commands.is_empty()).map(table).join("\n")
}
