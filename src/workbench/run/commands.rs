//! The commands that run the learner, and step through its trace.

use super::learning::{Start, allow, halt, request};
use super::{Moment, Run};
use crate::workbench::command::Command;
use crate::workbench::command::Scope::{self, Anywhere, Global};
use crate::workbench::overlay::Prompt;
use crate::workbench::selection::Lead;
use crate::workbench::{App, Pane};

const TRACE: Scope = Scope::Pane(Pane::Trace);
const HYPOTHESIS: Scope = Scope::Pane(Pane::Hypothesis);
const PAGE: isize = 20;

pub const COMMANDS: &[Command] = &[
    Command::new(Global, &["space"], "Pause: hold the learner at the end of this phase", pause)
        .when(is_racing)
        .hint("pause", 0),
    Command::new(Global, &["space"], "Run on to the end", run_on).when(is_paused).hint("run", 2),
    Command::new(Anywhere, &["r", "space", "ctrl-r"], "Learn from the text as it stands, saved or not", App::learn)
        .unless(App::no_task)
        .hint("learn", 1)
        .hint_when(|app| app.run.is_none() || app.is_stale()),
    Command::new(Anywhere, &["x", "ctrl-c"], "Cancel the run, and keep its best so far", halt)
        .when(|app| app.run.as_ref().is_some_and(Run::is_live))
        .hint("cancel", 4)
        .hint_when(is_racing),
    Command::new(Global, &["n"], "Step one phase; after a result, start stepping", |app| step(app, false))
        .unless(App::no_task)
        .hint("step", 1),
    Command::new(Global, &["p"], "Step back one phase", back)
        .unless(no_trace)
        .hint("back", 1)
        .hint_when(|app| app.focus == Pane::Trace),
    Command::new(Global, &["N"], "Step one iteration", |app| step(app, true)).unless(App::no_task),
    Command::new(Global, &["P"], "Step back one iteration", |app| move_iterations(app, -1)).unless(no_trace),
    Command::new(Global, &["J"], "Jump to an iteration", ask_iteration).unless(no_trace),
    Command::new(Global, &["R"], "Restart from nothing, held at the first phase", restart).unless(App::no_task),
    Command::new(Global, &["t"], "Teaching mode: one counterexample at a time, each phase explained", teach)
        .unless(App::no_task)
        .hint("teach", 4),
    Command::new(Global, &["L"], "Learn at every pause in typing, or only when asked", toggle_live),
    Command::new(TRACE, &["up", "k"], "Select the iteration before", |app| move_iterations(app, -1)),
    Command::new(TRACE, &["down", "j"], "Select the iteration after", |app| move_iterations(app, 1)),
    Command::new(TRACE, &["pgup"], "Go up a page of iterations", |app| move_iterations(app, -PAGE)),
    Command::new(TRACE, &["pgdn"], "Go down a page of iterations", |app| move_iterations(app, PAGE)),
    Command::new(TRACE, &["home", "g"], "Select the first iteration", |app| select(app, Some(Moment::closing(0)))),
    Command::new(TRACE, &["end", "G"], "Follow the newest iteration, or show the result", |app| select(app, None)),
    Command::new(TRACE, &["right", "l"], "Show the iteration's next counterexample", |app| turn(app, 1))
        .when(has_several)
        .hint("next counterexample", 7),
    Command::new(TRACE, &["left", "h"], "Show its previous counterexample", |app| turn(app, -1)).when(has_several),
    Command::new(HYPOTHESIS, &["up", "k"], "Select the rule above", |app| move_rule(app, -1)),
    Command::new(HYPOTHESIS, &["down", "j"], "Select the rule below", |app| move_rule(app, 1)),
];

fn is_paused(app: &App) -> bool {
    app.run.as_ref().is_some_and(Run::is_paused)
}

fn is_racing(app: &App) -> bool {
    app.run.as_ref().is_some_and(|run| run.is_live() && !run.is_paused())
}

fn no_trace(app: &App) -> Option<&'static str> {
    app.run.as_ref().and_then(|run| run.trace.last()).is_none().then_some("There is no trace yet: r learns, n steps")
}

fn has_several(app: &App) -> bool {
    app.run.as_ref().and_then(Run::iteration).is_some_and(|iteration| iteration.counterexamples.len() > 1)
}

fn pause(app: &mut App) {
    allow(app, app.run.as_ref().map_or(0, |run| run.trace.phases()) + 1);
}

fn run_on(app: &mut App) {
    select(app, None);
    allow(app, usize::MAX);
}

fn restart(app: &mut App) {
    app.focus_for_stepping();
    request(app, Start::Afresh(1));
}

/// Moves on through the record, and past its end lets the learner add to it.
fn step(app: &mut App, whole_iteration: bool) {
    app.focus_for_stepping();
    let after = |seen: usize| if whole_iteration { Moment::closing(seen / Moment::PHASES) } else { Moment(seen) };
    let Some(run) = app.run.as_ref().filter(|run| run.is_live() || !run.is_following()) else {
        return request(app, Start::Afresh(after(0).0 + 1));
    };
    // Steps that are asked for faster than the learner takes them add up.
    let promised = Some(run.allowance.load(std::sync::atomic::Ordering::SeqCst)).filter(|_| run.is_paused());
    let next = after(run.picked.map_or(run.trace.phases().max(promised.unwrap_or(0)), |picked| picked.0 + 1));
    // The last iteration of a finished run has no third phase to stop at.
    let last = run.trace.last().filter(|&last| !run.is_live() && run.picked < Some(last));
    let next = last.map_or(next, |last| next.min(last));
    if next.0 >= run.trace.phases() {
        allow(app, next.0 + 1);
        select(app, None);
    } else {
        select(app, Some(next));
    }
}

fn back(app: &mut App) {
    app.focus_for_stepping();
    let Some(run) = &app.run else { return };
    select(app, run.moment().map(|moment| Moment(moment.0.saturating_sub(1))).or(run.trace.last()));
}

/// Shows a moment, or with `None` the newest.
pub fn select(app: &mut App, moment: Option<Moment>) {
    let Some(run) = &mut app.run else { return };
    let before = run.moment().map(Moment::iteration);
    run.picked = moment.and_then(|moment| run.trace.clamp(moment));
    if run.moment().map(Moment::iteration) != before {
        run.counterexample = 0;
    }
    app.lead = Lead::Trace;
}

/// The result counts as one more row after the last iteration.
pub fn move_iterations(app: &mut App, rows: isize) {
    let Some(run) = &app.run else { return };
    let end = run.trace.kept().end;
    let target = run.moment().map_or(end, Moment::iteration).saturating_add_signed(rows);
    select(app, (target < end).then(|| Moment::closing(target)));
}

pub fn move_rule(app: &mut App, rows: isize) {
    app.run.iter_mut().for_each(|run| run.rule = run.rule_cursor().saturating_add_signed(rows));
}

fn turn(app: &mut App, by: isize) {
    let Some(run) = &mut app.run else { return };
    let count = run.iteration().map_or(0, |iteration| iteration.counterexamples.len()).max(1);
    run.counterexample = (run.counterexample % count + count).saturating_add_signed(by) % count;
    app.lead = Lead::Trace;
}

fn ask_iteration(app: &mut App) {
    let Some(kept) = app.run.as_ref().map(|run| run.trace.kept()) else { return };
    let help = format!("From {} to {}.", kept.start + 1, kept.end);
    app.show(Prompt::new("Jump to iteration", help, "", |app, text| match text.trim().parse::<usize>() {
        Ok(number) => {
            app.focus_for_stepping();
            select(app, Some(Moment::closing(number.saturating_sub(1))));
        }
        Err(_) => app.warn(format!("`{text}` is not an iteration's number")),
    }));
}

fn teach(app: &mut App) {
    app.learning.teaching ^= true;
    if app.learning.teaching {
        restart(app);
    } else {
        app.learn();
        app.notify("Teaching mode is off");
    }
}

fn toggle_live(app: &mut App) {
    app.learning.live ^= true;
    app.notify(if app.learning.live { "Learning at every pause in typing" } else { "Learning when you save or ask" });
}

impl App {
    /// The trace needs room to explain itself; but a board or candidate that has the focus keeps it.
    fn focus_for_stepping(&mut self) {
        self.lead = Lead::Trace;
        if matches!(self.focus, Pane::Source(_)) && !self.zoomed {
            self.focus = Pane::Trace;
        }
    }
}
