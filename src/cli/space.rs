//! `laslab space`

use super::args::Input;
use super::output::{Exit, Lines, Output, fail};
use crate::Cancel;
use crate::asp::Rule;
use crate::space::Space;

pub fn run(input: &Input, count: bool, print: fn(&Rule) -> String) -> Output<Exit> {
    let task = input.read_sound()?.task;
    let space = Space::of(&task, &Cancel::new()).map_err(|error| fail(&task.sources, &error))?;
    let mut out = Lines::new();
    if count {
        out.line(space.len().to_string())?;
    } else {
        space.ids().try_for_each(|rule| out.line(format!("{} ~ {}", space.length(rule), print(&space.rule(rule)))))?;
    }
    // The process is about to end, and a large space is slow to free.
    std::mem::forget(space);
    out.flush()?;
    Ok(Exit::Success)
}
