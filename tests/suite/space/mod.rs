//! The hypothesis space: what modes, `#bias` and metarules give, and what can be asked about it.

mod bias;
mod limits;
mod listings;
mod naive;
mod questions;
mod reference;
mod written;

use laslab::space::Space;
use laslab::task::Task;
use laslab::{Cancel, Error};

fn task(text: &str) -> Task {
    Task::parse(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"))
}

fn try_space(text: &str) -> Result<Space, Error> {
    Space::of(&task(text), &Cancel::new())
}

fn space(text: &str) -> Space {
    try_space(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

pub fn lines(space: &Space) -> Vec<String> {
    space.ids().map(|id| format!("{} ~ {}", space.length(id), space.rule(id))).collect()
}

#[track_caller]
fn check_listing(text: &str, expected: &[&str]) {
    assert_eq!(lines(&space(text)), expected);
}
