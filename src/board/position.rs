//! A board as data: atoms that must hold, atoms that must not, and a context. An example is one.

use crate::asp::{Atom, Head, Rule, Symbol, Term};
use crate::task::{ContextId, Partial, Task};
use itertools::{Either, Itertools};
use std::fmt::Write;

/// Written examples wrap at this column.
const WIDTH: usize = 72;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub inclusions: Vec<Symbol>,
    pub exclusions: Vec<Symbol>,
    /// The exclusions that have a `_`.
    pub excluded_patterns: Vec<Atom>,
    pub context: Vec<Rule>,
}

/// The atoms of a fact, with its pools and intervals spelt out. None for any other rule.
pub(super) fn stated(rule: &Rule) -> impl Iterator<Item = Symbol> + use<> {
    match (&rule.head, rule.as_fact()) {
        (Head::Atom(atom), None) if rule.body.is_empty() => {
            Either::Left(atom.term().instances().into_iter().flatten().filter_map(|term: Term| term.evaluate()))
        }
        (_, fact) => Either::Right(fact.into_iter()),
    }
}

impl Position {
    pub fn of(task: &Task, partial: &Partial) -> Self {
        Self {
            inclusions: partial.inclusions.clone(),
            exclusions: partial.exclusions.clone(),
            excluded_patterns: partial.excluded_patterns.clone(),
            context: task.context(partial.context).rules.iter().map(|rule| rule.value.clone()).collect(),
        }
    }

    /// Nothing placed.
    pub fn empty(context: Vec<Rule>) -> Self {
        Self { context, ..Self::default() }
    }

    /// The atoms that the context states as facts.
    pub fn givens(&self) -> impl Iterator<Item = Symbol> {
        self.context.iter().flat_map(stated)
    }

    /// For a program that already holds the context, so its `context` field means nothing.
    pub(super) fn partial(&self) -> Partial {
        Partial {
            inclusions: self.inclusions.clone(),
            exclusions: self.exclusions.clone(),
            excluded_patterns: self.excluded_patterns.clone(),
            context: ContextId(0),
        }
    }

    /// This position as a `#pos` or `#neg` statement with an id that `task` does not use, and no line end.
    pub fn to_example(&self, task: &Task, positive: bool) -> String {
        let (directive, stem) = if positive { ("#pos", "p") } else { ("#neg", "n") };
        let taken = task.examples.iter().filter_map(|example| example.name.strip_prefix(stem)?.parse::<u32>().ok());
        let id = format!("{stem}{}", u64::from(taken.max().unwrap_or(0)) + 1);
        let words = |atoms: &[Symbol]| atoms.iter().sorted().map(Symbol::to_string).collect_vec();
        let mut exclusions = words(&self.exclusions);
        exclusions.extend(self.excluded_patterns.iter().map(Atom::to_string));
        let mut sets = vec![(words(&self.inclusions), ","), (exclusions, ",")];
        if !self.context.is_empty() {
            sets.push((self.context.iter().map(Rule::to_string).collect(), ""));
        }
        let inline = sets.iter().map(|(words, comma)| format!("{{{}}}", words.join(&format!("{comma} ")))).join(", ");
        let line = format!("{directive}({id}, {inline}).");
        if line.len() <= WIDTH {
            return line;
        }
        format!("{directive}({id}, {}).", sets.iter().map(|(words, comma)| block(words, comma)).join(", "))
    }
}

/// `words` in braces, on indented lines of their own.
fn block(words: &[String], comma: &str) -> String {
    let (mut text, mut column) = (String::from("{"), WIDTH);
    for (index, word) in words.iter().enumerate() {
        if column + word.len() + 2 > WIDTH {
            text.push_str("\n ");
            column = 1;
        }
        let comma = if index + 1 < words.len() { comma } else { "" };
        write!(text, " {word}{comma}").expect("a string takes any text");
        column += 1 + word.len() + comma.len();
    }
    text + if words.is_empty() { "}" } else { "\n}" }
}
