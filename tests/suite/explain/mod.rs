//! The answers to questions about a task.

mod commands;
mod keys;
mod questions;
mod random;
mod readings;
mod suggestions;
mod unsolvable;

use laslab::Cancel;
use laslab::asp::{Rule, Symbol};
use laslab::explain::Inquiry;
use laslab::learner::Memory;
use laslab::plain::{Listing, Program};
use laslab::space::Space;
use laslab::task::{ContextId, Task};
use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

struct Case {
    task: Arc<Task>,
    space: Arc<Space>,
    inquiry: Inquiry<'static>,
}

fn case(text: &str) -> Case {
    let task = Arc::new(Task::parse(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}")));
    let space = Arc::new(Space::of(&task, &Cancel::new()).unwrap());
    let inquiry = Inquiry::new(task.clone(), space.clone(), &Memory::default(), &Cancel::new()).unwrap();
    Case { task, space, inquiry }
}

fn sample(name: &str) -> &'static str {
    laslab::samples::find(name).unwrap().text
}

fn file(name: &str) -> String {
    std::fs::read_to_string(crate::cli::checkout().join("tests/cases").join(name).with_extension("las")).unwrap()
}

/// By plain clingo, the atoms of `predicate` in each answer set of the first context; at most 1,000 sets.
fn boards(task: &Task, rules: &[Rule], predicate: &str) -> BTreeSet<Vec<Symbol>> {
    let mut program = Program::ground(task, &Listing::of(task, ContextId(0), rules), &Cancel::new()).unwrap();
    let (mut boards, wanted) =
        (BTreeSet::new(), |atom: &Symbol| atom.as_function().unwrap().0.name.as_str() == predicate);
    let list = |model: &laslab::clingo::Model<'_>| {
        boards.insert(model.atoms().unwrap().into_iter().filter(wanted).collect());
        if boards.len() < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    program.control.solve(&[], list).unwrap();
    boards
}
