//! `#const`: names for terms. They apply everywhere in a task, whatever the order of statements.

use super::{Diagnostic, Located};
use crate::asp::{MAX_NESTING, Name, Rule, Symbol, Term};
use indexmap::IndexMap;

/// A constant without a value takes with it all those that use it.
const MAX_ERRORS: usize = 20;
const MAX_PARTS: usize = 100_000;

/// Each constant's value, in the order of definition.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Constants(IndexMap<Name, Symbol>);

impl Constants {
    /// Evaluates `definitions`, which may use each other. `overrides` win over them.
    pub(super) fn resolve(
        definitions: &IndexMap<Name, Located<Term>>,
        overrides: &[(Name, Symbol)],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut known = Self(overrides.iter().copied().collect());
        let mut waiting: Vec<_> = definitions.iter().filter(|(name, _)| !known.0.contains_key(*name)).collect();
        loop {
            let before = waiting.len();
            waiting.retain(|&(name, definition)| {
                let mut ready = true;
                let term = definition.value.rewrite(&mut |term| {
                    let used = term.as_value()?.as_constant()?;
                    ready &= known.0.contains_key(&used) || !definitions.contains_key(&used);
                    known.replacement(term)
                });
                let value = term.evaluate().filter(|value| ready && is_small(*value));
                value.map(|value| known.0.insert(*name, value)).is_none()
            });
            if waiting.len() == before {
                break;
            }
        }
        diagnostics.extend(waiting.iter().take(MAX_ERRORS).map(|(name, definition)| {
            Diagnostic::error(definition.span, format!("the constant `{name}` has no value")).help(format!(
                "its definition must be one ground term of at most {MAX_PARTS} parts, {MAX_NESTING} deep, \
                 with defined arithmetic, that does not depend on itself"
            ))
        }));
        known
    }

    pub fn iter(&self) -> impl Iterator<Item = (Name, Symbol)> {
        self.0.iter().map(|(&name, &value)| (name, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The value of `term` if it is a constant's name; made for [`Term::rewrite`].
    pub fn replacement(&self, term: &Term) -> Option<Term> {
        self.0.get(&term.as_value()?.as_constant()?).copied().map(Term::Value)
    }

    pub fn apply(&self, rule: &mut Rule) {
        if !self.is_empty() {
            *rule = rule.rewrite(&mut |term| self.replacement(term));
        }
    }
}

/// Definitions that use each other can double a term's size at each step.
fn is_small(value: Symbol) -> bool {
    let mut waiting = vec![value];
    let parts = std::iter::from_fn(|| waiting.pop().inspect(|part| waiting.extend(part.args())));
    value.depth() <= MAX_NESTING && parts.take(MAX_PARTS + 1).count() <= MAX_PARTS
}
