//! What keeps a rule out whatever its predicates are: its form, its size and its safety.

use super::{Obstacle, ObstacleKind};
use crate::asp::*;
use crate::space::Limits;
use crate::space::bias::BiasProgram;
use crate::space::fit::{body_literals, head_literals};
use crate::space::length::bounds;
use crate::space::safety::loose_variables;
use crate::task::{Located, Task};
use itertools::Itertools;

/// `counted` is `rule` without its free type atoms. `listing` is the advice to list it by hand.
pub(super) fn obstacles(task: &Task, bias: &BiasProgram, rule: &Rule, counted: &Rule, listing: &str) -> Vec<Obstacle> {
    let mut found = switched_off(task, bias, rule).into_iter().collect_vec();
    found.extend(never_generated(counted).map(|message| Obstacle::new(ObstacleKind::Form, None, message, listing)));
    found.extend(limits(task, counted));
    if let Some(&name) = loose_variables(rule).first() {
        let (message, help) = match name.as_str() {
            "_" => ("modes give no `_` there".into(), "use a named variable".into()),
            _ => (format!("no positive body atom binds `{name}`"), format!("add a body atom that has `{name}`")),
        };
        found.push(Obstacle::new(ObstacleKind::Unsafe, None, message, help));
    }
    found
}

fn switched_off(task: &Task, bias: &BiasProgram, rule: &Rule) -> Option<Obstacle> {
    let (message, help) = match &rule.head {
        Head::None if task.flags.no_constraints => ("`-nc` turns constraints off".into(), "leave out `-nc`".into()),
        Head::None if bias.no_constraints => {
            ("`#bias` turns constraints off".into(), "take `no_constraints` out of it".into())
        }
        Head::Aggregate(_) if task.flags.no_choice_rules => {
            ("`-na` turns choice rules off".into(), "leave out `-na`".into())
        }
        Head::Disjunction(_) if !bias.allows_disjunction => {
            ("disjunctions are off".into(), "add `#bias(\"allow_disjunction.\").`".into())
        }
        Head::Weak(cost) => match &cost.weight {
            Term::Value(weight) if task.bias.weights.iter().all(|declared| declared.value != *weight) => {
                (format!("{weight} is not a declared weight"), format!("add `#weight({weight}).`"))
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(Obstacle::new(ObstacleKind::Form, None, message as String, help as String))
}

fn never_generated(rule: &Rule) -> Option<String> {
    let plain = rule.body.iter().filter_map(|part| if let BodyLiteral::Plain(one) = part { one.atom() } else { None });
    let mut literals = rule.body.iter().flat_map(|part| body_literals(part, false)).chain(head_literals(&rule.head));
    let unusual =
        |literal: &Literal| !matches!(literal, Literal::Atom(Sign::Positive | Sign::Not, _) | Literal::Comparison(..));
    let counts = |choice: &Aggregate| {
        choice.function == AggregateFunction::Set && choice.guards().all(|(_, bound)| bound.as_value().is_some())
    };
    Some(match &rule.head {
        _ if rule.body.iter().any(|part| matches!(part, BodyLiteral::Aggregate(..))) => {
            "modes give no aggregate in a body".into()
        }
        Head::Aggregate(choice) if !counts(choice) => "modes give only choices whose bounds are numbers".into(),
        Head::Disjunction(all) if all.iter().any(|one| !one.condition.is_empty()) => {
            "modes give no condition in a disjunction".into()
        }
        Head::Weak(_) if rule.body.iter().any(|part| matches!(part, BodyLiteral::Conditional(_))) => {
            "modes give no condition in a weak constraint".into()
        }
        head => match literals.find(|(_, literal)| unusual(literal)) {
            Some((_, literal)) => format!("modes give no literal of the form `{literal}`"),
            None => format!("modes give no rule that has `{}` twice", head.derived().chain(plain).duplicates().next()?),
        },
    })
}

fn limits(task: &Task, rule: &Rule) -> Vec<Obstacle> {
    let (limits, bias, mut found) = (Limits::of(task), &task.bias, Vec::new());
    let mut check = |count: usize, what: &str, limit: usize, name: &str, declared: &Option<Located<u32>>| {
        let write = |n| if name.starts_with('#') { format!("{name}({n})") } else { format!("{name}={n}") };
        if if name == "#minhl" { count < limit } else { count > limit } {
            let message =
                format!("it has {}, and `{}` does not allow that", what.replace('N', &count.to_string()), write(limit));
            let span = declared.as_ref().map(|declared| declared.span);
            found.push(Obstacle::new(ObstacleKind::Limit, span, message, format!("use `{}`", write(count))));
        }
    };
    let body = rule.body.iter().map(|part| body_literals(part, false).len()).sum();
    check(rule.variables().len(), "N variables", limits.variables, "#maxv", &bias.max_variables);
    if !rule.is_weak() {
        check(body, "N body literals", limits.body, "-ml", &None);
        check(body + head_literals(&rule.head).len(), "N literals", limits.rule, "--max-rule-length", &None);
    }
    match &rule.head {
        Head::Weak(cost) => {
            check(body, "N body literals", limits.weak_body, "--max-wc-length", &None);
            let level = cost.level.as_value().and_then(Symbol::as_number).unwrap_or(0).max(0) as usize;
            check(level, "level N", limits.levels, "#maxp", &bias.max_levels);
        }
        Head::Disjunction(all) => check(all.len(), "a head of size N", limits.max_head, "#maxhl", &bias.max_head_atoms),
        Head::Aggregate(choice) => {
            let (size, (lower, upper)) = (choice.elements.len(), bounds(choice));
            let open = choice.elements.iter().any(|element| !element.condition.is_empty());
            let bound = if open { upper } else { lower } as usize;
            let (most, what) = if bound > size { (bound, "the bound N") } else { (size, "a head of size N") };
            check(most, what, limits.max_head, "#maxhl", &bias.max_head_atoms);
            check(size, "a head of size N", limits.min_head, "#minhl", &bias.min_head_atoms);
        }
        Head::None | Head::Atom(_) => {}
    }
    let atoms = rule.head.derived().map(|atom| Rule { head: Head::Atom(atom.clone()), body: Vec::new() });
    let several = !atoms.flat_map(|atom| atom.variables()).all_equal() && !matches!(rule.head, Head::Atom(_));
    if let Some(span) = bias.single_head_variable.filter(|_| several) {
        let help = "remove `#disallow_multiple_head_variables`";
        found.push(Obstacle::new(ObstacleKind::Limit, span, "its head has several variables", help));
    }
    found
}

/// What is left to say when the modes allow each part of a rule.
pub(super) fn last_resort(task: &Task, rule: &Rule) -> &'static str {
    match &rule.head {
        Head::Weak(_) => {
            "a generated weak constraint has a declared `#weight`, a level from 1, and all its variables in its tuple, \
             in the order that `laslab space` shows"
        }
        _ if task.flags.strict_types => "with `--strict-types`, a generated rule has one type atom for each variable",
        Head::Aggregate(_) => "a generated choice has both bounds, and the upper one is from 1 to `#maxhl`",
        _ => "no mode gives it in this form",
    }
}
