//! Pinning and banning rules.

use crate::asp::Rule;
use crate::workbench::App;

pub fn no_rule(app: &App) -> Option<&'static str> {
    app.rule_under_cursor().is_none().then_some("Put the cursor on a rule of the space or the hypothesis first")
}

pub fn unsteered(app: &App) -> Option<&'static str> {
    (app.learning.pinned.is_empty() && app.learning.banned.is_empty()).then_some("No rule is pinned or banned")
}

pub fn pin(app: &mut App) {
    if let Some(rule) = app.selection.rule.clone() {
        pin_rule(app, rule);
    }
}

pub fn pin_rule(app: &mut App, rule: Rule) {
    toggle(rule, &mut app.learning.pinned, &mut app.learning.banned);
    app.learn();
}

pub fn ban(app: &mut App) {
    if let Some(rule) = app.selection.rule.clone() {
        toggle(rule, &mut app.learning.banned, &mut app.learning.pinned);
        app.learn();
    }
}

pub fn lift_all(app: &mut App) {
    app.learning.pinned.clear();
    app.learning.banned.clear();
    app.learn();
}

fn toggle(rule: Rule, list: &mut Vec<Rule>, opposite: &mut Vec<Rule>) {
    opposite.retain(|other| *other != rule);
    match list.iter().position(|other| *other == rule) {
        Some(index) => drop(list.remove(index)),
        None => list.push(rule),
    }
}
