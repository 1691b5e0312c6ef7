//! Rules as clingo's input, one on each line, so that its complaints lead back to the user's text.

use super::checkpoints::with_checkpoints;
use crate::asp::{Atom, Head, Name, Rule, Signature, Term, Token, Tokens};
use crate::clingo::{ClingoError, Control};
use crate::task::{Diagnostic, Located, Sources, Span, Task};
use crate::{Cancel, Error};
use itertools::Itertools;
use std::fmt::{Display, Write};

/// A predicate name that the task cannot be using: it occurs nowhere in the task's text.
pub fn fresh_name(task: &Task, stem: &str) -> Name {
    let mut name = format!("_{stem}'");
    while task.sources.iter().any(|(_, source)| source.text.contains(&name)) {
        name.push('\'');
    }
    Name::new(&name)
}

#[derive(Clone, Debug)]
pub struct Listing {
    text: String,
    /// For each line, where its rule was written.
    origins: Vec<Option<Span>>,
    cost: Name,
    checkpoints: bool,
}

impl Listing {
    pub fn new(task: &Task) -> Self {
        let (cost, checkpoints) = (fresh_name(task, "cost"), task.flags.stoppable);
        Self { text: String::new(), origins: Vec::new(), cost, checkpoints }
    }

    /// The predicate `cost(Weight, Level, Terms)`. A weak constraint is listed as a rule for it, so
    /// that clingo looks for all answer sets, not the best.
    pub fn cost_predicate(&self) -> Signature {
        Signature { negated: false, arity: 3, name: self.cost }
    }

    pub(super) fn len(&self) -> usize {
        self.origins.len()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Adds one line of clingo's input.
    pub fn push_line(&mut self, line: impl Display, origin: Option<Span>) {
        writeln!(self.text, "{line}").expect("a string takes any text");
        self.origins.push(origin);
    }

    pub fn push(&mut self, rule: &Rule, origin: Option<Span>) {
        let guarded = (self.checkpoints && rule.as_fact().is_none()).then(|| with_checkpoints(rule, self.len()));
        let rule = guarded.as_ref().unwrap_or(rule);
        let Head::Weak(cost) = &rule.head else { return self.push_line(rule, origin) };
        let args = [cost.weight.clone(), cost.level.clone(), Term::function(Name::tuple(), cost.terms.clone())];
        let head = Atom::new(Term::function(self.cost, args)).expect("a named function is an atom");
        self.push_line(Rule { head: Head::Atom(head), body: rule.body.clone() }, origin);
    }

    pub fn extend<'a>(&mut self, rules: impl IntoIterator<Item = &'a Located<Rule>>) {
        rules.into_iter().for_each(|rule| self.push(&rule.value, Some(rule.span)));
    }

    /// `error`, from grounding this listing, in the user's terms.
    pub fn explain(&self, sources: &Sources, error: ClingoError) -> Error {
        match &error {
            ClingoError::Program(messages) => Error::input(self.diagnose(sources, &messages[0])),
            &ClingoError::TooLarge(limit, Some(line)) => Error::too_large(self.origins[line], limit),
            _ => error.into(),
        }
    }

    fn diagnose(&self, sources: &Sources, message: &str) -> Diagnostic {
        let line = message.split(':').nth(1).and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let origin = line.and_then(|line| *self.origins.get(line)?);
        let place = match (origin, line.and_then(|line| self.text.lines().nth(line))) {
            (None, Some(rule)) => format!(" in `{rule}`"),
            _ => String::new(),
        };
        if !message.contains("unsafe variables") {
            let cause = message.split_once("error: ").map_or(message, |(_, cause)| cause);
            return Diagnostic::error(origin, format!("{}{place}", cause.split_whitespace().join(" ")));
        }
        let noted = message.lines().filter_map(|note| note.split_once("note: '")?.1.strip_suffix("' is unsafe"));
        let mut names = noted.filter(|name| !name.starts_with('#')).unique().collect_vec();
        if names.is_empty() {
            names.push("_");
        }
        let first_use = origin.and_then(|span| {
            let text = &sources.get(span.file).text[..span.end as usize];
            let mut variables = Tokens::new(text, span.start as usize)
                .filter(|lexeme| matches!(lexeme.token, Token::Variable | Token::Anonymous));
            Some(Span::new(span.file, variables.find(|lexeme| names.contains(&&text[lexeme.range.clone()]))?.range))
        });
        let subject = names.iter().map(|name| format!("`{name}`")).join(", ");
        let (noun, verb, pronoun) =
            if names.len() == 1 { ("variable", "is", "it") } else { ("variables", "are", "them") };
        Diagnostic::error(
            first_use.or(origin),
            format!("the {noun} {subject} {verb} unsafe{place}: nothing binds {pronoun}"),
        )
        .help(format!("add a positive body atom that has {pronoun}, such as `thing({})`", names[0]))
    }
}

/// Everything that clingo objects to in `rules`, found without grounding them.
pub fn faults<'a>(
    task: &Task,
    rules: impl IntoIterator<Item = (&'a Rule, Option<Span>)>,
    cancel: &Cancel,
) -> Result<Vec<Diagnostic>, Error> {
    let mut rules = rules.into_iter().peekable();
    if rules.peek().is_none() {
        return Ok(Vec::new());
    }
    let mut listing = Listing { checkpoints: false, ..Listing::new(task) };
    listing.push_line("#program unused.", None);
    rules.for_each(|(rule, origin)| listing.push(rule, origin));
    match Control::new(&[], cancel)?.ground(listing.text(), usize::MAX) {
        Ok(()) => Ok(Vec::new()),
        Err(ClingoError::Program(messages)) => {
            Ok(messages.iter().map(|message| listing.diagnose(&task.sources, message)).dedup().collect())
        }
        Err(other) => Err(other.into()),
    }
}
