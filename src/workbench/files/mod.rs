//! The task's files on disk: opening, saving, changes underneath, recovery and exports.

mod conflict;
mod disk;
mod export;
mod journal;
mod open;
mod recovery;
mod save;
mod watch;

pub use disk::load;
pub use journal::{Risk, Taken};
pub use open::open_at_launch;
pub use recovery::{close_journal, keep_drafts};
pub use save::quit;
pub use watch::{Watcher, check_disk, watch};

use super::App;
use super::command::Command;
use super::command::Scope::{Anywhere, Global};
use super::document::Contents;
use rustc_hash::FxHashMap;
use std::path::PathBuf;

pub const COMMANDS: &[Command] = &[
    Command::new(Anywhere, &["ctrl-s"], "Save, and learn again; a sample is saved as your own", save::save_and_learn)
        .unless(App::no_task)
        .hint("save and learn", 0)
        .hint_when(|app| app.editor.typing || app.document.is_unsaved()),
    Command::new(Global, &[], "Save as another file", |app| save::ask_name(app, 0, Box::new(|_| {})))
        .unless(App::no_task),
    Command::new(Global, &["o"], "Open a sample, a file or a new task", open::choose).hint("open", 7),
    Command::new(Global, &[], "Start a new task from a template", open::new_task),
    Command::new(Global, &["E"], "Save, and open the file in $EDITOR", save::edit_outside).unless(App::no_task),
    Command::new(Global, &["X"], "Export the hypothesis, the trace or a handout", export::choose)
        .unless(|app| app.run.is_none().then_some("There is no run to export yet"))
        .hint("export", 11),
    Command::new(Anywhere, &["q", "ctrl-q", "ctrl-c"], "Quit", quit).hint("quit", super::help::FIXED_HINT),
];

#[derive(Default)]
pub struct Files {
    journal: journal::Journal,
    /// Included files that could not be read. One may appear.
    missing: Vec<PathBuf>,
    /// For each file, the version on disk that the user has been asked about.
    asked: FxHashMap<usize, Contents>,
}

impl App {
    /// A reason for [`Command::unless`].
    pub(super) fn no_task(&self) -> Option<&'static str> {
        self.document.files.is_empty().then_some("No task is open: press o")
    }
}
