//! Errors in `#bias` programs, and predicates that mean nothing there.

use super::{MAX_ALIKE, narrow};
use crate::asp::{Atom, Rule, Signature};
use crate::space::vocabulary::{
    COST_PREDICATE, NOTE_PREDICATES, RULE_PREDICATES, SETTING_PREDICATES, derives, is_among,
};
use crate::task::{Diagnostic, Located, Task, nearest, read_bias};
use crate::{Cancel, Error};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The reader warns of these rules as a whole.
const FASTLAS_SCORE: (&str, u32) = ("penalty", 2);

pub(super) fn check(task: &Task, cancel: &Cancel) -> Result<Vec<Diagnostic>, Error> {
    let (rules, mut found) = read_bias(task);
    if found.is_empty() {
        found.extend(unknown_predicates(task, &rules));
    }
    found.extend(crate::plain::faults(task, rules.iter().map(|rule| (&rule.value, Some(rule.span))), cancel)?);
    Ok(found)
}

pub(super) fn writes_rules(task: &Task) -> bool {
    read_bias(task).0.iter().any(|rule| derives(&rule.value, &RULE_PREDICATES))
}

pub(super) fn derives_constants(task: &Task) -> bool {
    read_bias(task).0.iter().any(|rule| derives(&rule.value, &[("const", 2)]))
}

fn unknown_predicates(task: &Task, rules: &[Located<Rule>]) -> Vec<Diagnostic> {
    let vocabulary = [&RULE_PREDICATES[..], &NOTE_PREDICATES, &SETTING_PREDICATES, &[COST_PREDICATE]].concat();
    let defined: FxHashSet<_> =
        rules.iter().flat_map(|rule| rule.value.head.derived()).flat_map(Atom::signatures).collect();
    let mut uses = Vec::new();
    for rule in rules.iter().filter(|rule| !derives(&rule.value, &[FASTLAS_SCORE])) {
        rule.value.each_read(&mut |atom| uses.push((atom.signature(), rule.span)));
    }
    let is_known = |predicate: Signature| defined.contains(&predicate) || is_among(predicate, &vocabulary);
    let unknown =
        uses.into_iter().filter(|&(predicate, _)| !is_known(predicate)).unique_by(|&(predicate, _)| predicate);
    let warnings = unknown.take(MAX_ALIKE).map(|(predicate, span)| {
        let names = vocabulary.iter().map(|&(name, _)| name).chain(defined.iter().map(|known| known.name.as_str()));
        let help = match (predicate.name.as_str(), nearest(predicate.name.as_str(), names)) {
            ("constraint", _) => "to generate no constraints, write `#bias(\"no_constraints.\").`".into(),
            ("in_body", _) => "that is FastLAS's name: write `body`".into(),
            (name, Some(near)) if name != near => format!("did you mean `{near}`?"),
            _ => "it sees `head(A)`, `body(L)` and their kin, and not the background".into(),
        };
        let message = format!("nothing defines `{predicate}` in `#bias`, so it is never true");
        Diagnostic::warning(narrow(task, span, predicate.name), message).help(help)
    });
    warnings.collect()
}
