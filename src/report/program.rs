//! Hypotheses as programs.

use super::printable;
use crate::asp::{AggregateFunction, Conditional, Head, Relation, Rule};
use crate::task::Task;
use itertools::Itertools;

/// A file that clingo runs: the background, the rules, and the first example's context, without
/// which many backgrounds have nothing to work on.
pub fn hypothesis_program(task: &Task, rules: &[Rule]) -> String {
    let files =
        task.sources.iter().map(|(_, source)| source.path.file_name().unwrap_or_default().to_string_lossy()).join(", ");
    let mut text = format!("% Learned by laslab from {}.\n", printable(&files));
    let mut section = |title: String, lines: Vec<String>| {
        if !lines.is_empty() {
            text += &format!("\n% {title}\n{}\n", lines.iter().map(|line| spelt_out(line)).join("\n"));
        }
    };
    let shows = task.shown.iter().map(|predicate| format!("#show {predicate}."));
    section("Background".into(), task.background.iter().map(|rule| rule.value.to_string()).chain(shows).collect());
    section("Hypothesis".into(), rules.iter().map(Rule::to_string).collect());
    if let Some((example, partial)) = task.examples.iter().find_map(|example| Some((example, example.partial()?))) {
        let title = format!("The context of {}: replace it to solve another instance", printable(&example.name));
        section(title, task.context(partial.context).rules.iter().map(|rule| rule.value.to_string()).collect());
    }
    text
}

/// A control character can only be in a string, where clingo has no escape for it: the string gets its spelling.
fn spelt_out(rule: &str) -> String {
    let spell = |it: char| if it.is_control() { format!("\\{}", it.escape_default()) } else { it.into() };
    rule.chars().map(spell).collect()
}

/// A rule as ILASP lays it out, for scripts that read its output.
pub fn ilasp_rule(rule: &Rule) -> String {
    let body = rule.body.iter().join("; ");
    let head = match &rule.head {
        Head::None => return format!(" :- {body}."),
        Head::Weak(cost) => return rule.to_string().replace(&format!(". {cost}"), &format!(".{cost}")),
        Head::Aggregate(choice) if choice.function == AggregateFunction::Set => match (&choice.left, &choice.right) {
            (Some(lower), Some(upper)) if [lower.relation, upper.relation] == [Relation::AtMost; 2] => {
                let elements = choice.elements.iter().filter_map(|element| {
                    Some(Conditional { literal: element.literal.clone()?, condition: element.condition.clone() })
                });
                format!("{} {{{} }} {}", lower.term, elements.format(";"), upper.term)
            }
            _ => choice.to_string(),
        },
        Head::Aggregate(aggregate) => aggregate.to_string(),
        Head::Atom(atom) => atom.to_string(),
        Head::Disjunction(disjuncts) => disjuncts.iter().join("; "),
    };
    if body.is_empty() { format!("{head}.") } else { format!("{head} :- {body}.") }
}
