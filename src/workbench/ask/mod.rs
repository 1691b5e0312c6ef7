//! Questions about a result: why, why not, and what else.
//!
//! The keys `a A w W s S y Y m M = -` are free for them in every pane.

use super::App;
use super::command::Command;

#[derive(Default)]
pub struct State {}

pub const COMMANDS: &[Command] = &[];

/// Called when `app.selection` has changed.
pub fn follow(_app: &mut App) {}

/// Called when the run in `app.run` has ended.
pub fn run_ended(_app: &mut App) {}
