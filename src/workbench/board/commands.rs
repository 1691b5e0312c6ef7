//! The board's rows of the command table.

use super::state::Mode;
use super::teach::{Lesson, teach};
use super::{State, act, attempt, keep_playing};
use crate::task::Part;
use crate::workbench::command::{Command, Scope};
use crate::workbench::overlay::Prompt;
use crate::workbench::{App, Pane};
use itertools::Itertools;

const BOARD: Scope = Scope::Pane(Pane::Board);
/// The cells that one key scrolls by, where the arrows turn pages.
const SIDEWAYS: isize = 5;

fn trying(app: &App) -> bool {
    matches!(app.board.mode, Mode::Try(_))
}

fn looking(app: &App) -> bool {
    !trying(app)
}

fn browsing(app: &App) -> bool {
    app.board.is_browsing()
}

fn biting(app: &App) -> bool {
    matches!(app.board.mode, Mode::Browse { without: Some(_), .. })
}

fn framed(app: &App) -> bool {
    app.board.frames() > 1
}

fn has_fault(app: &App) -> bool {
    app.board.picture.as_ref().is_some_and(|picture| !picture.why.faults.is_empty())
}

/// While the learner races, the board on view changes faster than anyone can judge it.
fn is_steady(app: &App) -> bool {
    trying(app) || app.board.typed.is_some() || app.run.as_ref().is_none_or(|run| !run.is_live() || run.is_paused())
}

fn is_away(app: &App) -> bool {
    !app.board.is_slow() && (app.board.typed.is_some() || !matches!(app.board.mode, Mode::Follow))
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    Command::new(BOARD, &["b"], "Browse the boards that the rules allow", |app| act(app, State::browse))
        .hint("browse", 0).when(|app| looking(app) && (!browsing(app) || biting(app))),
    Command::new(BOARD, &["b"], "Browse the boards of the layout that you are trying", |app| act(app, State::browse))
        .hint("browse", 3).when(trying),
    Command::new(BOARD, &["b"], "Go on to the next board", |app| act(app, |board| board.page(1)))
        .when(|app| browsing(app) && !biting(app)),
    Command::new(BOARD, &["enter"], "Try a board of your own, starting from the one on view", |app| {
        attempt(app, State::try_board);
    }).hint("try", 0).when(looking),
    Command::new(BOARD, &["right", "l"], "Next board", |app| act(app, |board| board.page(1))).hint("next", 0).when(browsing),
    Command::new(BOARD, &["left", "h"], "Previous board", |app| act(app, |board| board.page(-1))).when(browsing),
    Command::new(BOARD, &["x"], "Reject the board on view: add it as a #neg example", |app| teach(app, Lesson::Reject))
        .hint("reject", 0).when(is_steady),
    Command::new(BOARD, &["a"], "Allow the board on view: add it as a #pos example", |app| teach(app, Lesson::Allow))
        .hint("allow", 1).when(is_steady),
    Command::new(BOARD, &["X"], "Reject the placed marks, however they are completed", |app| teach(app, Lesson::RejectMarks))
        .when(trying),
    Command::new(BOARD, &["w"], "Why? Mark each fault in turn", |app| attempt(app, State::next_fault))
        .hint("why", 1).when(has_fault),
    Command::new(BOARD, &["o"], "Show where each rule bites: the boards that only it rules out", |app| {
        attempt(app, State::bite_next);
    }).hint("rule bites", 2),
    Command::new(BOARD, &["i"], "Try another instance: a constant, facts or a file", ask_for_instance).hint("instance", 1),
    Command::new(BOARD, &["c"], "Go on to the next example's context", |app| attempt(app, State::next_context))
        .hint("context", 3).when(|app| app.board.task().is_some_and(|task| task.contexts.len() > 1)),
    Command::new(BOARD, &["e"], "Check boards against rules that you type", |app| ask_for_rules(app, None)),
    Command::new(BOARD, &["v"], "Switch between the grid and tables of atoms", |app| act(app, State::toggle_tables)),
    Command::new(BOARD, &["W"], "Write the guessed board lines into the file", write_guess)
        .hint("write board lines", 4).when(|app| guessed_lines(app).is_some()),
    Command::new(BOARD, &["esc"], "Stop a check that takes long", |app| act(app, State::stop))
        .hint("stop", 0).when(|app| app.board.is_slow()),
    Command::new(BOARD, &["esc"], "Return to the selection", |app| act(app, State::back)).hint("leave", 1).when(is_away),

    Command::new(BOARD, &["."], "Next frame", |app| act(app, |board| board.step_frame(1))).hint("frame", 0).when(framed),
    Command::new(BOARD, &[","], "Previous frame", |app| act(app, |board| board.step_frame(-1))).when(framed),
    Command::new(BOARD, &[">"], "Play or pause the frames", |app| {
        app.board.play();
        keep_playing(app);
    }).hint("play", 1).when(framed),

    Command::new(BOARD, &["up", "k"], "Move the cursor, or scroll, up", |app| go(app, -1, 0)),
    Command::new(BOARD, &["down", "j"], "Move the cursor, or scroll, down", |app| go(app, 1, 0)),
    Command::new(BOARD, &["left", "h"], "Move the cursor, or scroll, left", |app| go(app, 0, -1)).when(|app| !browsing(app)),
    Command::new(BOARD, &["right", "l"], "Move the cursor, or scroll, right", |app| go(app, 0, 1)).when(|app| !browsing(app)),
    Command::new(BOARD, &["K", "shift-up"], "Draw upwards", |app| draw(app, -1, 0)).when(trying),
    Command::new(BOARD, &["J", "shift-down"], "Draw downwards", |app| draw(app, 1, 0)).when(trying),
    Command::new(BOARD, &["H", "shift-left"], "Draw to the left", |app| draw(app, 0, -1)).when(trying),
    Command::new(BOARD, &["L", "shift-right"], "Draw to the right", |app| draw(app, 0, 1)).when(trying),
    Command::new(BOARD, &["home"], "Scroll left", |app| go(app, 0, -SIDEWAYS)).when(looking),
    Command::new(BOARD, &["end"], "Scroll right", |app| go(app, 0, SIDEWAYS)).when(looking),

    Command::new(BOARD, &["space", "enter"], "Place or remove the brush's mark; for a link, lower or lift the pen", |app| {
        attempt(app, |board| board.edit(|tried, stage, step| tried.place(stage, step)));
    }).hint("place", 0).when(trying),
    Command::new(BOARD, &["]"], "Next brush", |app| act(app, |board| board.handle(|tried, stage| tried.cycle_brush(stage, 1))))
        .hint("brush", 0).when(|app| trying(app) && app.board.has_several_brushes()),
    Command::new(BOARD, &["["], "Previous brush", |app| act(app, |board| board.handle(|tried, stage| tried.cycle_brush(stage, -1))))
        .when(|app| trying(app) && app.board.has_several_brushes()),
    Command::new(BOARD, &["-"], "Rule the brush's mark out of this cell", |app| {
        attempt(app, |board| board.edit(|tried, stage, step| tried.cross(stage, step)));
    }).hint("rule out", 3).when(trying),
    Command::new(BOARD, &["backspace", "delete"], "Empty this cell", |app| {
        attempt(app, |board| board.edit(|tried, stage, step| tried.erase(stage, step)));
    }).when(trying),
    Command::new(BOARD, &["C"], "Clear the board", |app| act(app, State::clear)).hint("clear", 1).when(trying),
    Command::new(BOARD, &["f"], "Place what the solver filled in", |app| attempt(app, State::fill_in))
        .hint("fill in", 2).when(trying),
    Command::new(BOARD, &["u"], "Undo the last change to the board", |app| {
        act(app, |board| board.handle(|tried, _| tried.undo()));
    }).when(trying),
];

fn go(app: &mut App, down: isize, right: isize) {
    if trying(app) {
        attempt(app, |board| board.go(down, right, false))
    } else {
        app.board.drawn.get_mut().scroll_by(down, right)
    }
}

fn draw(app: &mut App, down: isize, right: isize) {
    attempt(app, |board| board.go(down, right, true));
}

fn guessed_lines(app: &App) -> Option<String> {
    let layout = &app.board.panel()?.stage.layout;
    (layout.guessed && layout.is_grid()).then(|| layout.to_string())
}

fn write_guess(app: &mut App) {
    if let Some(lines) = guessed_lines(app) {
        app.append_and_learn(Part::Background, lines.trim_end());
        app.notify("Added the board lines to the background");
    }
}

fn ask_for_instance(app: &mut App) {
    let text = app.board.instance().map(|(text, _)| text.clone()).unwrap_or_default();
    ask_again(app, &text, None);
}

/// A refused text comes back with the reason, so that it is not lost.
fn ask_again(app: &mut App, text: &str, refusal: Option<String>) {
    let help = "A constant, as in `n=8`; facts that replace the context, as in `coord(1..8).`; or a file of either.";
    app.show(Prompt::new("Another instance", refusal.unwrap_or(help.into()), text, |app, text| {
        match app.board.set_instance(&text) {
            Ok(()) => super::dispatch(app),
            Err(refusal) => ask_again(app, &text, Some(refusal)),
        }
    }));
}

/// `refused` is a text that could not be read, and the reason.
fn ask_for_rules(app: &mut App, refused: Option<(String, String)>) {
    let help =
        "Boards are checked against these rules and the background. The task stays as it is. Ctrl-u clears the line.";
    let current = || (app.board.rules().iter().flat_map(|rules| rules.iter()).join(" "), help.into());
    let (text, help) = refused.unwrap_or_else(current);
    app.show(Prompt::new("Your own rules", help, &text, |app, text| match app.board.set_rules(&text) {
        Ok(()) => super::dispatch(app),
        Err(refusal) => ask_for_rules(app, Some((text, refusal))),
    }));
}
