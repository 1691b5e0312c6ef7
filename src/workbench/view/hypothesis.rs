//! The pane of the hypothesis on view, and how it differs from the one before.

use super::text::{draw_lines, paragraph, plain, wrap};
use super::{chart, code};
use crate::learner::{Hypothesis, Verdict};
use crate::workbench::run::{Run, State};
use crate::workbench::theme::Role;
use crate::workbench::{App, Pane, ask};
use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

const MAX_NAMED_EXAMPLES: usize = 12;

/// A row of the pane, and the index in the hypothesis of the rule that it shows.
type Row = (Line<'static>, Option<usize>);

pub fn title(app: &App) -> (&'static str, Option<String>) {
    let Some(run) = &app.run else { return (Pane::Hypothesis.name(), None) };
    let score = run.hypothesis().map(|hypothesis| match (run.moment(), &run.earlier) {
        _ if app.is_stale() => "stale".into(),
        (None, Some(earlier)) if earlier.1 != hypothesis.score => format!("score {} → {}", earlier.1, hypothesis.score),
        _ => format!("score {}", hypothesis.score),
    });
    match run.outcome().map(|outcome| &outcome.verdict) {
        _ if run.moment().is_some() => ("Candidate", score),
        Some(Verdict::Stopped(_)) => ("Best so far", score),
        _ => (Pane::Hypothesis.name(), score),
    }
}

pub fn draw(app: &App, inside: Rect, buffer: &mut Buffer) {
    let (rows, top) = rows(app, inside);
    super::draw_scrollbar(app, Pane::Hypothesis, top, rows.len(), inside, buffer);
    let spare = usize::from(inside.height).saturating_sub(rows.len() + 1).min(chart::MOST_HEIGHT.into()) as u16;
    if let Some(run) = app.run.as_ref().filter(|_| spare >= chart::LEAST_HEIGHT) {
        let below = Rect { y: inside.bottom() - spare, height: spare, width: inside.width - 1, ..inside };
        chart::draw(app, run, below, buffer);
    }
    let mut lines = rows.into_iter().skip(top).map(|(line, _)| line).collect_vec();
    let height = usize::from(inside.height);
    if app.focus != Pane::Hypothesis && lines.len() > height && height > 1 {
        let more = format!(" … {} more lines: press 5", lines.len() - height + 1);
        lines[height - 1] = plain(more, app.theme.style(Role::Faint)).into();
    }
    draw_lines(lines, inside, buffer);
}

pub fn rule_at(app: &App, inside: Rect, row: usize) -> Option<usize> {
    let (rows, top) = rows(app, inside);
    rows.get(top + row)?.1
}

/// All rows, and the first on view.
fn rows(app: &App, inside: Rect) -> (Vec<Row>, usize) {
    let (width, height) = (usize::from(inside.width), usize::from(inside.height));
    let prose = |text: &str, role| {
        let lines = text.lines().map(|line| format!(" {line}")).join("\n");
        paragraph(&lines, app.theme.style(role), width).into_iter().map(|line| (line, None)).collect_vec()
    };
    let Some(run) = &app.run else {
        return match app.analyses.latest.as_ref().and_then(|latest| latest.errors().next()) {
            Some(error) => (prose(&format!("Nothing is learned yet: {}.", super::problem_text(error)), Role::Bad), 0),
            None => (prose("The learned rules appear here.", Role::Faint), 0),
        };
    };
    let remarks = ask::remarks(app, run).iter().flat_map(|remark| prose(remark, Role::Info)).collect_vec();
    let Some(hypothesis) = run.hypothesis() else {
        return (if remarks.is_empty() { prose(&absence(run), Role::Warning) } else { remarks }, 0);
    };

    let texts = |hypothesis: &Hypothesis| run.space.rules(&hypothesis.rules).iter().map(ToString::to_string).collect();
    let now: Vec<String> = texts(hypothesis);
    let before: Option<Vec<String>> = match run.moment() {
        Some(moment) => moment.iteration().checked_sub(1).and_then(|i| run.trace.get(i)).map(|it| texts(&it.candidate)),
        None => run.earlier.as_ref().map(|earlier| earlier.0.clone()),
    };
    let mut rows = if now.is_empty() { prose("No rules: the empty hypothesis.", Role::Faint) } else { Vec::new() };
    for (index, text) in now.iter().enumerate() {
        let is_new = before.as_ref().is_some_and(|before| !before.contains(text));
        let is_current = app.focus == Pane::Hypothesis && index == run.rule_cursor();
        let mut line = Line::from(plain(
            if is_new { "+ " } else { "• " },
            app.theme.style(if is_new { Role::Good } else { Role::Faint }),
        ));
        line.extend(code(app, text));
        let style = if is_current { app.theme.style(Role::Selection) } else { app.theme.ink(Role::Text) };
        if is_current {
            line.spans.iter_mut().for_each(|span| span.style = style);
        }
        rows.extend(wrap(&line, width, 4).into_iter().map(|line| (line.style(style), Some(index))));
    }
    for gone in before.iter().flatten().filter(|text| !now.contains(text)) {
        let line = plain(format!("− {gone}"), app.theme.style(Role::Bad)).into();
        rows.extend(wrap(&line, width, 4).into_iter().map(|line| (line, None)));
    }
    rows.extend(notes(run, hypothesis).iter().flat_map(|note| prose(note, Role::Faint)));
    rows.extend(remarks);
    let cursor =
        rows.iter().rposition(|row| row.1 == Some(run.rule_cursor())).filter(|_| app.focus == Pane::Hypothesis);
    let top = cursor.map_or(0, |cursor| (cursor + 1 + height / 2).min(rows.len()).saturating_sub(height));
    (rows, top)
}

fn absence(run: &Run) -> String {
    match &run.state {
        State::Live => "Searching for the first candidate…".into(),
        State::Failed(error) => super::failure_text(run.task(), error),
        State::Ended(outcome) if outcome.verdict == Verdict::NoSolution => {
            "No set of rules from the space covers the examples.".into()
        }
        State::Ended(_) => "Stopped before any solution was found.".into(),
    }
}

fn notes(run: &Run, hypothesis: &Hypothesis) -> Vec<String> {
    let mut notes = Vec::new();
    if !hypothesis.uncovered.is_empty() {
        let length = run.space.total_length(&hypothesis.rules);
        let mut names = hypothesis.uncovered.iter().take(MAX_NAMED_EXAMPLES).map(|&id| &run.task().example(id).name);
        let more = if hypothesis.uncovered.len() > MAX_NAMED_EXAMPLES { ", …" } else { "" };
        notes.push(format!(
            "Length {length}, and {} for leaving out {}{more}",
            hypothesis.score - length,
            names.join(", ")
        ));
    }
    if let Some(best) = run.trace.best.as_ref().filter(|best| run.is_live() && *best != hypothesis) {
        notes.push(format!("\nBest so far, with score {}:", best.score));
        notes.extend(run.space.rules(&best.rules).iter().map(|rule| format!("  {rule}")));
    }
    notes
}
