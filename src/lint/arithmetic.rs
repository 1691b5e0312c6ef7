//! Names that stand where a number is needed. clingo drops such a rule without a word.

use super::{MAX_ALIKE, narrow, written_rules};
use crate::asp::*;
use crate::task::{Diagnostic, Span, Task, nearest};
use indexmap::IndexMap;

/// Each name's first doubtful use, and whether that is arithmetic and not just a bound.
#[derive(Default)]
struct Suspects(IndexMap<Name, (Span, bool)>);

impl Suspects {
    fn add(&mut self, term: &Term, span: Span, computed: bool) {
        if let Some(name) = term.as_value().and_then(Symbol::as_constant).filter(|name| !name.as_str().is_empty()) {
            let known = self.0.entry(name).or_insert((span, computed));
            if computed && !known.1 {
                *known = (span, true);
            }
        }
    }

    fn add_operands(&mut self, term: &Term, span: Span) {
        term.walk(&mut |inner| {
            if matches!(inner, Term::Binary(..) | Term::Interval(_) | Term::Unary(UnaryOp::Absolute, _)) {
                inner.children().iter().for_each(|operand| self.add(operand, span, true));
            }
        });
    }

    fn add_bounds(&mut self, rule: &Rule, span: Span) {
        let head = if let Head::Aggregate(aggregate) = &rule.head { Some(aggregate) } else { None };
        let body =
            rule.body.iter().filter_map(|part| if let BodyLiteral::Aggregate(_, a) = part { Some(a) } else { None });
        head.into_iter().chain(body).flat_map(|a| a.guards()).for_each(|(_, bound)| self.add(bound, span, false));
        for part in &rule.body {
            if let BodyLiteral::Plain(Literal::Comparison(left, relation, right)) = part
                && !matches!(relation, Relation::Equal | Relation::Unequal)
            {
                [left, right].into_iter().for_each(|side| self.add(side, span, false));
            }
        }
    }
}

pub(super) fn check(task: &Task) -> Vec<Diagnostic> {
    let mut suspects = Suspects::default();
    for (rule, span) in written_rules(task) {
        rule.each_term(&mut |term| suspects.add_operands(term, span));
        suspects.add_bounds(rule, span);
    }
    for mode in &task.bias.modes {
        mode.schema.each_term(&mut |term| suspects.add_operands(term, mode.span));
    }
    // Names have an order too, so a bound is fine if the name is also one of the task's objects.
    if suspects.0.values().any(|&(_, computed)| !computed) {
        for atom in written_rules(task).flat_map(|(rule, _)| rule.head.derived()) {
            atom.rewrite(&mut |term| {
                let name = term.as_value()?.as_constant()?;
                suspects.0.get(&name).is_some_and(|&(_, computed)| !computed).then(|| suspects.0.swap_remove(&name));
                None
            });
        }
    }
    let warnings = suspects.0.into_iter().take(MAX_ALIKE).map(|(name, (span, _))| {
        let near = nearest(name.as_str(), task.constants.iter().map(|(name, _)| name.as_str()));
        let help = near.filter(|_| name.as_str().len() > 1).map_or_else(
            || format!("add a line such as `#const {name} = 3.`"),
            |near| format!("did you mean `{near}`?"),
        );
        let message = format!("`{name}` is used as a number, but no `#const` defines it");
        Diagnostic::warning(narrow(task, span, name), message).help(help)
    });
    warnings.collect()
}
