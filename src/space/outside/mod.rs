//! Why a rule is not in a task's space.

mod form;
mod literals;
mod stand_in;

use super::bias::{BiasProgram, objection};
use super::budget::Budget;
use super::fit::Fit;
use super::{Limits, Placeholder, RuleId, Space, length_of};
use crate::asp::{BodyLiteral, Literal, Name, Rule, Sign, Symbol, Term};
use crate::task::{Span, Task};
use crate::{Cancel, Error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// The task has no modes, and does not list the rule.
    NotListed,
    /// Modes give no rule of this form, or a flag turns the form off.
    Form,
    /// `#maxv`, `-ml` or the like.
    Limit,
    /// No declaration has the form of one of the literals.
    Mode,
    Constant,
    Option,
    Recall,
    Type,
    Unsafe,
    Bias,
    /// This rule of the space means the same, and is no dearer.
    StandIn(RuleId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// The declaration at fault, if the task has one.
    pub span: Option<Span>,
    pub message: String,
    /// What would let the rule in.
    pub help: String,
}

impl Obstacle {
    fn new(
        kind: ObstacleKind,
        span: impl Into<Option<Span>>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { kind, span: span.into(), message: message.into(), help: help.into() }
    }
}

impl Space {
    /// Everything that keeps `rule` out of this space, which is `task`'s. Empty just when [`Space::find`] finds it.
    pub fn obstacles(&self, task: &Task, rule: &Rule, cancel: &Cancel) -> Result<Vec<Obstacle>, Error> {
        if self.find(rule).is_some() {
            return Ok(Vec::new());
        }
        let named = with_names(task, rule);
        if named != *rule {
            return match self.find(&named) {
                Some(id) => Ok(vec![self.standing_in(id)]),
                None => self.obstacles(task, &named, cancel),
            };
        }
        let listing = format!("list it as `{} ~ {rule}`", length_of(rule));
        if task.flags.bias_stands_alone {
            let span = task.bias.programs.first().map(|program| program.span);
            return Ok(vec![Obstacle::new(ObstacleKind::Bias, span, "no answer set of `#bias` denotes it", listing)]);
        }
        if task.bias.modes.is_empty() {
            return Ok(vec![Obstacle::new(ObstacleKind::NotListed, None, "it is not among the candidates", listing)]);
        }
        let (bias, budget) = (BiasProgram::of(task, cancel)?, Budget::new(task, cancel));
        let counted = without_type_atoms(task, rule);
        let mut found = form::obstacles(task, &bias, rule, &counted, &listing);
        found.extend(literals::obstacles(&bias, &counted, &budget)?);
        // `#bias` is asked about every naming, and knows no variable beyond `#maxv`.
        if rule.variables().len() <= Limits::of(task).variables
            && let Some(span) = objection(&bias, &counted, &budget)?
        {
            let message = format!("`#bias` rejects it: {}", task.sources.text(span).trim_matches('"').trim());
            found.push(Obstacle::new(ObstacleKind::Bias, span, message, "loosen or remove this part of `#bias`"));
        }
        if found.is_empty() {
            found.push(match stand_in::find(self, rule) {
                Some(id) => self.standing_in(id),
                None => Obstacle::new(ObstacleKind::Form, None, form::last_resort(task, rule), listing),
            });
        }
        Ok(found)
    }

    fn standing_in(&self, id: RuleId) -> Obstacle {
        let message = format!("it means the same as `{}`, which is no dearer", self.rule(id));
        Obstacle::new(ObstacleKind::StandIn(id), None, message, "use that rule")
    }
}

/// `rule` with a variable of its own for each `_` of a positive atom, unless a mode gives that atom as it is.
fn with_names(task: &Task, rule: &Rule) -> Rule {
    let used = rule.variables();
    let mut fresh = (1..).map(|number| Name::new(&format!("V{number}"))).filter(|name| !used.contains(name));
    let mut name = |term: &Term| (*term == Term::Anonymous).then(|| fresh.next().map(Term::Variable)).flatten();
    let is_given = |literal| task.bias.modes.iter().any(|mode| Fit::of(mode, literal).is_some());
    let body = rule.body.iter().map(|part| match part {
        BodyLiteral::Plain(literal @ Literal::Atom(Sign::Positive, _)) if !is_given(literal) => part.rewrite(&mut name),
        other => other.clone(),
    });
    Rule { head: rule.head.clone(), body: body.collect() }
}

/// `rule` without the atoms that `--strict-types` adds.
fn without_type_atoms(task: &Task, rule: &Rule) -> Rule {
    let placeholders: Vec<_> = task.bias.modes.iter().flat_map(|mode| Placeholder::all(&mode.schema)).collect();
    let is_type_atom = |part: &BodyLiteral| {
        let BodyLiteral::Plain(Literal::Atom(Sign::Positive, atom)) = part else { return false };
        let kind = Symbol::function(atom.signature().name, &[]);
        matches!(atom.args()[..], [Term::Variable(_)]) && placeholders.contains(&Placeholder::Variable(kind))
    };
    let body = rule.body.iter().filter(|part| !(task.flags.strict_types && is_type_atom(part)));
    Rule { head: rule.head.clone(), body: body.cloned().collect() }
}
