//! Boards: their lines, their drawing, the checks, and the samples that show them.

mod checks;
mod drawing;
mod editing;
mod layout;
mod pane;
mod samples;
mod tutorial;
mod verdicts;

use laslab::Cancel;
use laslab::asp::{Rule, Symbol, parse_rule, parse_term};
use laslab::board::{Check, Layout, Position};
use laslab::learner::{Learner, Options, Query, Verdict};
use laslab::space::Space;
use laslab::task::Task;
use std::sync::Arc;

/// A task with its layout, and rules to check.
struct Puzzle {
    task: Arc<Task>,
    layout: Arc<Layout>,
    rules: Vec<Rule>,
    cancel: Cancel,
}

impl Puzzle {
    fn new(text: &str, rules: &[&str]) -> Self {
        let (task, cancel) = (Arc::new(Task::parse(text).expect("the task reads")), Cancel::new());
        let layout = Arc::new(Layout::of(&task, &cancel).unwrap());
        Self { task, layout, rules: rules.iter().map(|rule| parse_rule(rule).unwrap()).collect(), cancel }
    }

    /// With the optimal hypothesis, whose score is returned too.
    fn learn(text: &str) -> (Self, u64) {
        let puzzle = Self::new(text, &[]);
        let space = Arc::new(Space::of(&puzzle.task, &puzzle.cancel).unwrap());
        let mut learner = Learner::new(puzzle.task.clone(), space.clone(), Options::default(), &puzzle.cancel).unwrap();
        let Verdict::Optimal(best) = learner.run(&Query::default(), &mut |_| ()).unwrap().verdict else {
            panic!("the task has no solution");
        };
        (Self { rules: space.rules(&best.rules), ..puzzle }, best.score)
    }

    fn sample(name: &str) -> Self {
        Self::learn(sample(name)).0
    }

    fn check(&self) -> Check<'_> {
        Check { task: &self.task, layout: &self.layout, rules: &self.rules, cancel: &self.cancel }
    }

    /// `placed` in the context of the first example.
    fn position(&self, placed: &str) -> Position {
        let first = self.task.examples.first().and_then(|example| example.partial());
        let context = first.map(|partial| Position::of(&self.task, partial).context).unwrap_or_default();
        Position { inclusions: atoms(placed), ..Position::empty(context) }
    }
}

fn sample(name: &str) -> &'static str {
    laslab::samples::find(name).expect("the sample exists").text
}

/// Atoms with spaces between them.
fn atoms(text: &str) -> Vec<Symbol> {
    text.split_whitespace().map(|atom| parse_term(atom).unwrap().evaluate().unwrap()).collect()
}

/// The text of one of the shared real tasks, where they are at hand.
fn real_task(name: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../shared/tasks/real/{name}.las", env!("CARGO_MANIFEST_DIR"))).ok()
}
