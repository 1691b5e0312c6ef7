//! Questions about a result: why, why not, and what else.

mod asking;
mod glance;
mod sheets;
mod steer;

pub use glance::{remarks, run_ended};

use super::App;
use super::command::Command;
use super::command::Scope::Global;
use super::run::Run;
use crate::learner::Verdict;

#[derive(Default)]
pub struct State {
    glance: glance::Glance,
    /// The title of the sheet that an answer is being worked out for.
    awaited: Option<&'static str>,
    /// Whether the next result is to be followed by the next question, as after an answer.
    then: Option<fn(&mut App)>,
}

pub const COMMANDS: &[Command] = &[
    Command::new(Global, &["y"], "Explain the result, or why there is none", sheets::why)
        .unless(no_verdict)
        .hint("explain", 5),
    Command::new(Global, &["Y"], "Ask why a rule of yours was not learned", sheets::ask_for_rule).unless(no_verdict),
    Command::new(Global, &["m"], "Judge a board on which the result and a rival disagree", sheets::question)
        .unless(no_optimum)
        .hint("ask me", 7),
    Command::new(Global, &["s"], "Suggest constraints that the positive examples allow", sheets::suggest)
        .unless(no_optimum)
        .hint("suggest", 7),
    Command::new(Global, &["A"], "Add the choice rule that the explanation offers", glance::add_generator)
        .unless(glance::no_generator)
        .hint("add the choice rule", 0),
    Command::new(Global, &["="], "Pin the rule under the cursor, or unpin it, and learn", steer::pin)
        .unless(steer::no_rule)
        .hint("pin", 3),
    Command::new(Global, &["-"], "Ban the rule under the cursor, or let it back, and learn", steer::ban)
        .unless(steer::no_rule)
        .hint("ban", 3),
    Command::new(Global, &["M"], "Lift all pins and bans, and learn", steer::lift_all).unless(steer::unsteered),
];

fn verdict(run: &Run) -> Option<&Verdict> {
    run.outcome().map(|outcome| &outcome.verdict)
}

fn no_verdict(app: &App) -> Option<&'static str> {
    match app.run.as_ref().and_then(verdict) {
        None | Some(Verdict::Stopped(_)) => Some("Let a run finish first"),
        _ if app.is_stale() => Some("The text has changed: learn again first"),
        _ => None,
    }
}

fn no_optimum(app: &App) -> Option<&'static str> {
    let unsolved = app.run.as_ref().is_some_and(|run| run.result().is_none());
    no_verdict(app).or(unsolved.then_some("There is no solution: y tells why"))
}

/// Stops work whose sheet was closed, or whose run is gone.
pub fn follow(app: &mut App) {
    asking::follow(app);
    glance::follow(app);
}
