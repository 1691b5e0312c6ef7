//! The trace pane: one row for each iteration, and the selected one in full.

use super::text::{clip, count, draw_lines, grouped, plain};
use super::{chart, draw_hint, iteration};
use crate::learner::Verdict;
use crate::workbench::run::{Moment, Phase, Run, State};
use crate::workbench::theme::Role;
use crate::workbench::{App, Pane};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;

/// The width from which the zoomed pane has the chart, and the chart's own.
const CHART: (u16, u16) = (76, 24);

/// A row of the pane, and the moment that a click on it selects.
type Row = (Line<'static>, Option<Moment>);

pub fn title(app: &App) -> Option<String> {
    let run = app.run.as_ref()?;
    let kept = run.trace.kept();
    let place = match run.moment() {
        Some(moment) => format!("iteration {} of {}", grouped(moment.iteration() + 1), grouped(kept.end)),
        None => count(kept.end, "iteration"),
    };
    let forgotten = (kept.start > 0).then(|| format!("the last {} are kept", grouped(kept.len())));
    let recalled = (run.recalled > 0).then(|| format!("{} recalled", count(run.recalled, "constraint")));
    Some(itertools::join([Some(place), forgotten, recalled].into_iter().flatten(), " · "))
}

fn list_area(app: &App, inside: Rect) -> Rect {
    let has_chart = app.zoomed && inside.width >= CHART.0 && inside.height >= chart::LEAST_HEIGHT;
    Rect { width: inside.width - if has_chart { CHART.1 } else { 0 }, ..inside }
}

pub fn draw(app: &App, inside: Rect, frame: &mut Frame) {
    let Some(run) = &app.run else {
        return draw_hint(app, "Each iteration of the learner appears here: r learns, n steps.", inside, frame);
    };
    let (list, buffer) = (list_area(app, inside), frame.buffer_mut());
    let rows = rows(app, run, list);
    let first = rows.first().and_then(|row| row.1).map_or(0, Moment::iteration);
    super::draw_scrollbar(app, Pane::Trace, first, run.trace.kept().end + 1, inside, buffer);
    draw_lines(rows.into_iter().map(|(line, _)| line), list, buffer);
    chart::draw(app, run, Rect { x: list.right(), width: inside.width - list.width, ..inside }, buffer);
}

pub fn iteration_at(app: &App, inside: Rect, row: usize) -> Option<Option<Moment>> {
    rows(app, app.run.as_ref()?, list_area(app, inside)).get(row).map(|row| row.1)
}

/// The selected iteration, with as many neighbours as fit.
fn rows(app: &App, run: &Run, area: Rect) -> Vec<Row> {
    let (kept, width, height) = (run.trace.kept(), usize::from(area.width), usize::from(area.height));
    let summary = |index: usize| {
        let line = if index < kept.end { iteration::summary(app, run, index, None) } else { ending(app, run) };
        (clip(line, width), (index < kept.end).then(|| Moment::closing(index)))
    };

    let (index, mut rows) = match run.moment().filter(|_| run.is_inspected()) {
        None => (kept.end, vec![summary(kept.end)]),
        Some(moment) => {
            let head = clip(iteration::summary(app, run, moment.iteration(), Some(moment.phase())), width);
            let head = head.style(app.theme.style(Role::CursorLine));
            let lines = [head].into_iter().chain(iteration::details(app, run, width, height.saturating_sub(1)));
            (moment.iteration(), lines.map(|line| (line, Some(moment))).collect())
        }
    };
    let room = height.saturating_sub(rows.len());
    let last = if run.is_live() { kept.end } else { kept.end + 1 };
    let after = last.saturating_sub(index + 1).min((room / 2).max(room.saturating_sub(index - kept.start)));
    let before = (room - after).min(index - kept.start);
    rows.splice(0..0, (index - before..index).map(summary));
    rows.extend((index + 1..index + 1 + after).map(summary));
    rows
}

fn ending(app: &App, run: &Run) -> Line<'static> {
    let (role, text) = match &run.state {
        State::Live => {
            let phase = Moment(run.trace.phases()).phase();
            (Role::Info, format!("{}…", if run.is_verifying() { "Verifying" } else { phase_name(phase) }))
        }
        State::Failed(error) => (Role::Bad, format!("Failed: {error}")),
        State::Ended(outcome) => match &outcome.verdict {
            Verdict::Optimal(best) => (Role::Good, format!("Proved: nothing scores under {}.", best.score)),
            Verdict::NoSolution => (Role::Bad, "No hypothesis meets the constraints.".into()),
            Verdict::Stopped(_) => (Role::Warning, format!("Stopped: nothing scores under {}.", outcome.lower_bound)),
        },
    };
    plain(format!(" {text}"), app.theme.style(role)).into()
}

pub fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Search => "Hypothesis search",
        Phase::Check => "Counterexample search",
        Phase::Analysis => "Conflict analysis",
    }
}
