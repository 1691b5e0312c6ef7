//! The commands of the text panes.

use super::{complete, directives, edits, move_to, search};
use crate::workbench::App;
use crate::workbench::command::Command;
use crate::workbench::command::Scope::{Anywhere, Global, Text, Typing};

pub const COMMANDS: &[Command] = &[
    Command::new(Text, &["enter", "i", "e"], "Type in this pane", |app| app.editor.typing = true)
        .when(|app| !app.editor.typing)
        .unless(App::no_task)
        .hint("edit", 0),
    Command::new(Text, &["O"], "Type on a new line under the cursor", edits::open_line).unless(App::no_task),
    Command::new(Typing, &["esc"], "Stop typing", stop_typing).hint("done", 0),
    Command::new(Typing, &["tab"], "Complete a directive or a name", complete::complete).hint("complete", 3),
    Command::new(Text, &["c", "%", "ctrl-t"], "Switch the statement or selection off or on, as a comment", |app| {
        edits::toggle_comment(app);
    })
    .hint("off/on", 6),
    // A key for text must not suspend the program under the hands of someone who expects undo.
    Command::new(Typing, &["ctrl-z"], "Undo", edits::undo).unless(nothing_to_undo).hint("undo", 4),
    Command::new(Global, &["u"], "Undo", edits::undo)
        .unless(nothing_to_undo)
        .hint("undo", 5)
        .hint_when(|app| app.document.is_unsaved()),
    Command::new(Anywhere, &["U", "ctrl-y"], "Redo", edits::redo)
        .unless(|app| (!app.document.can_redo()).then_some("Nothing to redo")),
    Command::new(Text, &["ctrl-a"], "Select the whole pane; shift with a motion selects a part", edits::select_all),
    Command::new(Text, &["ctrl-c"], "Copy the selection", edits::copy).when(has_selection).hint("copy", 2),
    Command::new(Text, &["ctrl-x"], "Cut the selection, or the line", edits::cut),
    Command::new(Text, &["ctrl-v"], "Paste what was cut or copied here", edits::paste_clipboard),
    Command::new(Text, &["/", "ctrl-f"], "Search", search::ask_text).hint("search", 9),
    Command::new(Text, &["f", "ctrl-n"], "Go to the next match", |app| search::next_match(app, true))
        .unless(nothing_sought)
        .hint("next match", 3),
    Command::new(Text, &["F"], "Go to the previous match", |app| search::next_match(app, false)).unless(nothing_sought),
    Command::new(Anywhere, &["ctrl-g"], "Go to a line", search::ask_line).unless(App::no_task),
    Command::new(Text, &["K", "ctrl-k"], "Explain the problem or the directive under the cursor", directives::show)
        .hint("explain", 9),
    Command::new(Anywhere, &["!", "ctrl-o"], "List the errors and warnings", search::list_problems)
        .unless(no_problems)
        .hint("problems", 2),
];

fn stop_typing(app: &mut App) {
    app.editor.typing = false;
    app.focused_text().into_iter().for_each(|part| move_to(app, part, app.cursor(part).at, false));
}

fn has_selection(app: &App) -> bool {
    app.focused_text().is_some_and(|part| app.cursor(part).selection().is_some())
}

fn nothing_to_undo(app: &App) -> Option<&'static str> {
    (!app.document.can_undo()).then_some("Nothing to undo")
}

fn nothing_sought(app: &App) -> Option<&'static str> {
    app.editor.sought.is_empty().then_some("Search first, with /")
}

fn no_problems(app: &App) -> Option<&'static str> {
    app.analyses.latest.as_ref().is_none_or(|latest| latest.problems.is_empty()).then_some("No errors or warnings")
}
