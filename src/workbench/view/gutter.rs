//! The marks beside lines and rules: problems, verdicts, and what the selection holds or names.

use super::status::severity_role;
use super::text::plain;
use crate::space::RuleId;
use crate::workbench::App;
use crate::workbench::analysis::Problem;
use crate::workbench::document::LineId;
use crate::workbench::run::{Named, Run};
use crate::workbench::theme::Role;
use itertools::Itertools;
use ratatui::text::Span;

pub const WIDTH: usize = 2;

pub type Mark = (char, Role);
const NONE: Mark = (' ', Role::Text);

/// The gravest problem that starts on a line.
pub fn problem_on(app: &App, line: LineId) -> Option<&Problem> {
    let problems = app.analyses.latest.iter().flat_map(|latest| &latest.problems);
    let here = problems.filter(|problem| problem.place.as_ref().is_some_and(|(id, _)| *id == line));
    here.rev().max_by_key(|problem| problem.diagnostic.severity)
}

pub fn of_line(app: &App, line: LineId) -> [Span<'static>; WIDTH] {
    let mut marks = app.run.as_ref().map_or([NONE; WIDTH], |run| {
        let places = &run.analysis.places;
        match (places.example_starts.get(&line), places.candidates.get(&line)) {
            (Some(examples), _) => {
                let shown = run.failed_example().is_some_and(|example| examples.contains(&example));
                let verdicts = || examples.iter().map(|&id| run.covers(id));
                let verdict = match verdicts().contains(&Some(false)) {
                    true => ('✗', Role::Bad),
                    false if verdicts().contains(&None) => NONE,
                    false => ('✓', Role::Good),
                };
                [if shown { ('▸', Role::Named) } else { NONE }, verdict]
            }
            (_, Some(&rule)) => of_rule(run, rule),
            _ => [NONE; WIDTH],
        }
    });
    if app.is_stale() {
        marks.iter_mut().for_each(|mark| mark.1 = Role::Faint);
    }
    if let Some(problem) = problem_on(app, line) {
        marks[0] = (if problem.diagnostic.is_error() { 'E' } else { '!' }, severity_role(problem));
    }
    spans(app, marks)
}

pub fn of_rule(run: &Run, rule: RuleId) -> [Mark; WIDTH] {
    let named = match run.naming(rule) {
        Some(Named::Wanted) => ('+', Role::Named),
        Some(Named::Unwanted) => ('−', Role::Named),
        Some(Named::Mentioned) => ('◆', Role::Named),
        None if run.query.pinned.contains(&rule) => ('=', Role::Info),
        None if run.query.banned.contains(&rule) => ('×', Role::Bad),
        None => NONE,
    };
    let held = run.hypothesis().is_some_and(|hypothesis| hypothesis.rules.contains(&rule));
    [named, if held { ('●', Role::Good) } else { NONE }]
}

pub fn spans(app: &App, marks: [Mark; WIDTH]) -> [Span<'static>; WIDTH] {
    marks.map(|(glyph, role)| plain(glyph.to_string(), app.theme.ink(role)))
}
