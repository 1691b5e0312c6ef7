//! The three single lines: the state of the run on top, and the message and the hints below.

use super::text::{clip, count, grouped, plain};
use crate::Error;
use crate::learner::Verdict;
use crate::task::{Diagnostic, Severity, Task};
use crate::workbench::App;
use crate::workbench::analysis::Problem;
use crate::workbench::command;
use crate::workbench::editor::{self, directives};
use crate::workbench::run::{Moment, Phase, Run, State};
use crate::workbench::theme::Role;
use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use std::time::Duration;
use unicode_width::UnicodeWidthStr;

pub fn draw_top(app: &App, area: Rect, buffer: &mut Buffer) {
    let (theme, width) = (&app.theme, usize::from(area.width));
    buffer.set_style(area, theme.style(Role::Bar));
    let mut left = vec![plain(" laslab ", theme.style(Role::Key))];
    if let Some(first) = app.document.files.first() {
        let more = Some(app.document.files.len() - 1).filter(|&more| more > 0).map(|more| format!(" +{more}"));
        let name = Line::from(plain(format!(" {}{}", first.name(), more.unwrap_or_default()), theme.ink(Role::Text)));
        left.extend(clip(name, width / 4).spans);
    }
    let switches = [
        (app.document.is_unsaved(), " [unsaved]", Role::Warning),
        (app.learning.teaching, " [teaching]", Role::Info),
        (app.learning.live, " [live]", Role::Info),
    ];
    left.extend(switches.iter().filter(|switch| switch.0).map(|(_, word, role)| plain(word, theme.style(*role))));

    let (role, headline, details) = state(app);
    let mut right = Line::from(plain(headline, theme.style(role)).bold());
    let left = clip(left.into(), width.saturating_sub(right.width() + 2));
    for detail in details {
        if left.width() + right.width() + detail.width() + 5 <= width {
            right.push_span(plain(format!(" · {detail}"), theme.ink(Role::Text)));
        }
    }
    right.push_span(" ");
    left.render(area, buffer);
    clip(right, width).right_aligned().render(area, buffer);
}

/// A headline that is always shown, and details for as far as there is room.
fn state(app: &App) -> (Role, String, Vec<String>) {
    let errors = app.analyses.latest.as_ref().map_or(0, |latest| latest.errors().count());
    let Some(run) = &app.run else {
        return match errors {
            1.. => (Role::Bad, count(errors, "error"), Vec::new()),
            0 if app.learning.is_waiting() => (Role::Info, "● reading the task".into(), Vec::new()),
            0 if app.no_task().is_none() => (Role::Warning, "not run".into(), vec!["r learns".into()]),
            0 => (Role::Text, String::new(), Vec::new()),
        };
    };
    let (role, headline, details) = run_state(run);
    match errors {
        1.. => (Role::Bad, format!("{} · stale: {headline}", count(errors, "error")), Vec::new()),
        0 if app.learning.is_waiting() => (Role::Info, "● reading the task".into(), Vec::new()),
        0 if app.is_stale() => (Role::Warning, format!("stale: {headline}"), Vec::new()),
        0 => (role, headline, details),
    }
}

fn run_state(run: &Run) -> (Role, String, Vec<String>) {
    let iterations = run.trace.kept().end;
    let best = run.trace.best.as_ref().map_or("none".into(), |best| best.score.to_string());
    let [lower, upper] = [format!("best possible {}", run.trace.lower_bound()), format!("best found {best}")];
    let steered = [(run.query.pinned.len(), "pinned"), (run.query.banned.len(), "banned")];
    let steered = steered.iter().filter(|(rules, _)| *rules > 0).map(|(rules, how)| format!(" · {rules} {how}"));
    let steered: String = steered.collect();
    let effort = vec![count(iterations, "iteration"), duration(run.elapsed())];
    match &run.state {
        State::Live if run.is_working() => {
            let phase = match Moment(run.trace.phases()).phase() {
                _ if run.is_verifying() => "verifying",
                Phase::Search => "searching",
                Phase::Check => "checking",
                Phase::Analysis => "analysing",
            };
            let details = vec![lower, upper, duration(run.elapsed()), format!("iteration {}", grouped(iterations))];
            (Role::Info, format!("● {phase:9}"), details)
        }
        State::Live => {
            (Role::Warning, "paused".into(), vec![format!("iteration {}", grouped(iterations)), lower, upper])
        }
        State::Failed(_) => (Role::Bad, "failed".into(), Vec::new()),
        State::Ended(outcome) => match &outcome.verdict {
            Verdict::Optimal(best) => (Role::Good, format!("optimal · score {}{steered}", best.score), effort),
            Verdict::NoSolution => (Role::Bad, format!("no solution{steered}"), effort),
            Verdict::Stopped(_) => (Role::Warning, "stopped, not proved".into(), vec![upper, lower]),
        },
    }
}

fn duration(time: Duration) -> String {
    match time.as_secs() {
        0 => format!("{} ms", time.as_millis().max(1)),
        1..60 => format!("{:.1} s", time.as_secs_f64()),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}

pub fn problem_text(problem: &Problem) -> String {
    [Some(&problem.diagnostic.message), problem.diagnostic.help.as_ref()].into_iter().flatten().join("; ")
}

/// Why work on `task` failed: where, what, and the way out.
pub fn failure_text(task: &Task, error: &Error) -> String {
    let Diagnostic { span, message, help, .. } = error.diagnostic();
    let place = span.map(|span| format!("Line {}: ", task.sources.position(span).0));
    format!("{}{}", place.unwrap_or_default(), [Some(message), help].into_iter().flatten().join("; "))
}

pub fn severity_role(problem: &Problem) -> Role {
    match problem.diagnostic.severity {
        Severity::Error => Role::Bad,
        Severity::Warning => Role::Warning,
        Severity::Notice => Role::Info,
    }
}

/// The most pressing of: a notice, the problem under the cursor, the first error, and help.
pub fn draw_message(app: &App, area: Rect, buffer: &mut Buffer) {
    let styled = |role, text: String| vec![plain(text, app.theme.style(role))];
    let problem = || {
        let latest = app.analyses.latest.as_ref()?;
        let line = app.focused_text().and_then(|part| editor::cursor_line(app, part));
        let here = line.and_then(|line| super::gutter::problem_on(app, line.id));
        let problem = here.or(latest.errors().next())?;
        let place = problem.place.as_ref().and_then(|(id, _)| app.document.find(*id));
        let place = place.map(|place| format!("{}:{}: ", app.document.files[place.file].name(), place.line + 1));
        Some(styled(
            severity_role(problem),
            place.filter(|_| here.is_none()).unwrap_or_default() + &problem_text(problem),
        ))
    };
    let help = || {
        let help = directives::under_cursor(app)?;
        Some(if app.editor.typing {
            styled(Role::Faint, help.form.into())
        } else {
            styled(Role::Faint, help.about.into())
        })
    };
    let lesson = || {
        let run = app.run.as_ref().filter(|run| run.teaching && run.is_inspected())?;
        Some(styled(Role::Info, super::iteration::lesson(run.iteration()?, run.moment()?.phase()).into()))
    };
    let notice = app.notice.as_ref().map(|notice| styled(notice.role, notice.text.clone()));
    let spans = notice.or_else(problem).or_else(help).or_else(lesson).unwrap_or_default();
    clip(Line::from_iter([Span::raw(" ")].into_iter().chain(spans)), area.width.into()).render(area, buffer);
}

pub fn draw_hints(app: &App, area: Rect, buffer: &mut Buffer) {
    let hint = |(key, word): &(String, &str)| {
        [plain(format!(" {key} "), app.theme.style(Role::Key)), plain(format!("{word} "), app.theme.ink(Role::Text))]
    };
    let (mut hints, fixed) = app.overlays.last().map_or_else(|| command::hints(app), |top| (top.hints(), Vec::new()));
    let right = Line::from_iter(fixed.iter().rev().flat_map(hint));
    let mut left = Line::default();
    if app.editor.typing && app.overlays.is_empty() {
        left.push_span(plain(" TYPING ", app.theme.style(Role::Selection)));
    }
    hints.dedup();
    for spans in hints.iter().map(hint) {
        if left.width() + spans.iter().map(Span::width).sum::<usize>() + right.width() <= area.width.into() {
            left.extend(spans);
        }
    }
    left.render(area, buffer);
    right.right_aligned().render(area, buffer);
}
