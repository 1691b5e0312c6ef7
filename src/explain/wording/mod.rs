//! The answers in words, as lines for the command line and the workbench to lay out.

mod reading;
mod result;
mod unsolvable;

pub use reading::reading;
pub use result::NOTHING_TO_LEARN;

use super::{Activity, Progress, WholeBoard};
use crate::learner::Hypothesis;
use crate::space::Space;
use crate::task::{ExampleId, Task};
use itertools::Itertools;
use std::fmt;

/// The most examples that one sentence names.
const NAMED: usize = 12;

#[derive(Clone, Debug)]
pub enum Line {
    Heading(String),
    Text(String),
    /// A rule or a statement, to be set off from the prose.
    Code(String),
    /// A remark on the code above it.
    Note(String),
    Board(WholeBoard),
    Blank,
}

/// Words answers about one task.
#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub task: &'a Task,
    pub space: &'a Space,
}

impl Wording<'_> {
    fn name(&self, id: ExampleId) -> &str {
        &self.task.example(id).name
    }

    /// Such as `p1, p2 and n1`.
    fn names(&self, examples: &[ExampleId]) -> String {
        let more = (examples.len() > NAMED).then(|| format!("{} more", examples.len() - NAMED));
        listed(examples.iter().take(NAMED).map(|&id| self.name(id).to_owned()).chain(more), "and")
    }

    fn rules(&self, hypothesis: &Hypothesis) -> Vec<Line> {
        let mut lines = hypothesis.rules.iter().map(|&id| Line::Code(self.space.rule(id).to_string())).collect_vec();
        if lines.is_empty() {
            lines.push(Line::Note("no rules".into()));
        }
        if !hypothesis.uncovered.is_empty() {
            lines.push(Line::Note(format!("leaving {} uncovered", self.names(&hypothesis.uncovered))));
        }
        lines
    }
}

/// Such as `a, b and c`.
fn listed(items: impl IntoIterator<Item = String>, word: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {word} {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// `one` for a single item, and otherwise `several`.
fn by_number<'a, T>(items: &[T], one: &'a str, several: &'a str) -> &'a str {
    if items.len() == 1 { one } else { several }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doing = match self.activity {
            Activity::Learning => "learning",
            Activity::Narrowing => "narrowing down the examples",
            Activity::RaisingLimits => "trying a larger space",
            Activity::DroppingRules => "leaving out each rule",
            Activity::ListingTies => "listing ties",
            Activity::ComparingRivals => "comparing rivals",
            Activity::KeepingPositives => "trying constraints on the positive examples",
            Activity::DroppingImplied => "dropping implied constraints",
            Activity::FindingBoards => "finding boards",
        };
        write!(f, "{doing}, step {}", self.steps)
    }
}
