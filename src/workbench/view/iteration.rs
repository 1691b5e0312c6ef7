//! One iteration in words: its row in the trace, and what each of its phases found.

use super::code;
use super::text::{count, grouped, plain, wrap};
use super::trace::phase_name;

use crate::report::{Iteration, rule_name};
use crate::task::{ExampleId, ExampleKind};
use crate::workbench::run::{Moment, Phase, Run};
use crate::workbench::theme::Role;
use crate::workbench::{App, Pane};
use itertools::Itertools;
use ratatui::text::Line;

/// The most constraints on one counterexample that are spelt out.
const MAX_CONSTRAINTS: usize = 3;
const INDENT: &str = "   ";

/// `selected` is the phase on view, if the iteration is the selected one.
pub fn summary(app: &App, run: &Run, index: usize, selected: Option<Phase>) -> Line<'static> {
    let Some(iteration) = run.trace.get(index) else { return Line::default() };
    let (style, digits) = (|role| app.theme.ink(role), run.trace.kept().end.to_string().len());
    let mut line = Line::from(vec![
        plain(if selected.is_some() { "▸" } else { " " }, style(Role::Key)),
        plain(format!("{:>digits$} ", index + 1), style(Role::Faint)),
        plain(format!("score {} ", iteration.candidate.score), style(Role::Text)),
    ]);
    let reached = run.trace.clamp(Moment::closing(index)).map(Moment::phase);
    if selected.or(reached) > Some(Phase::Search) {
        let shown = run.failed_example().filter(|_| selected.is_some());
        line.push_span(match (shown.or(iteration.counterexamples.first().copied()), iteration.counterexamples.len()) {
            (None, _) => plain("✓ no counterexample ", style(Role::Good)),
            (Some(id), 1) => plain(format!("✗ {} ", run.task().example(id).name), style(Role::Bad)),
            (Some(id), all) => plain(format!("✗ {} +{} ", run.task().example(id).name, all - 1), style(Role::Bad)),
        });
    }
    line.extend(match selected {
        Some(phase) => Some(plain(format!("· {}", phase_name(phase).to_lowercase()), style(Role::Info))),
        None => iteration
            .constraints
            .first()
            .map(|first| plain(run.words().sentence(first).replace(".`", "").replace('`', ""), style(Role::Faint))),
    });
    line
}

/// What the selected iteration has found by the phase on view. If not all fits, the earlier phases give way.
pub fn details(app: &App, run: &Run, width: usize, height: usize) -> Vec<Line<'static>> {
    let (Some(moment), Some(iteration)) = (run.moment(), run.iteration()) else { return Vec::new() };
    let lines = |role, text: &str| {
        let pieces = text.split('`').zip([false, true].into_iter().cycle());
        let spans = pieces.flat_map(|(piece, is_code)| {
            if is_code {
                code(app, piece.strip_suffix('.').unwrap_or(piece))
            } else {
                vec![plain(piece, app.theme.ink(role))]
            }
        });
        wrap(&Line::from_iter([INDENT.into()].into_iter().chain(spans)), width, 0)
    };
    let phases = [Phase::Search, Phase::Check, Phase::Analysis].into_iter().filter(|&phase| phase <= moment.phase());
    let mut blocks: Vec<Vec<_>> = phases
        .map(|phase| findings(app, run, iteration, phase).iter().flat_map(|(role, text)| lines(*role, text)).collect())
        .collect();
    if let Some((last, left)) = blocks.last_mut().zip(run.remaining()) {
        let (left, all) = (grouped(left as usize), grouped(1 << run.space.len()));
        last.extend(lines(Role::Info, &format!("{left} of {all} hypotheses remain possible.")));
    }
    while blocks.len() > 1 && blocks.iter().map(Vec::len).sum::<usize>() > height {
        blocks.remove(0);
    }
    let mut lines = blocks.concat();
    if lines.len() > height && height > 1 {
        lines.truncate(height - 1);
        let keys = if app.focus == Pane::Trace { "+" } else { "6 and +" };
        lines.push(plain(format!("{INDENT}… {keys} shows the rest"), app.theme.style(Role::Faint)).into());
    }
    lines
}

fn findings(app: &App, run: &Run, iteration: &Iteration, phase: Phase) -> Vec<(Role, String)> {
    match phase {
        Phase::Search => {
            let rules = iteration.candidate.rules.iter().map(|&rule| rule_name(rule)).join(", ");
            vec![(
                Role::Text,
                format!("The cheapest candidate is H = {{{rules}}}, with score {}.", iteration.candidate.score),
            )]
        }
        Phase::Check => match run.failed_example() {
            Some(example) => vec![(Role::Text, failure(run, example))],
            None => vec![(Role::Good, "It covers every example that it does not pay for.".into())],
        },
        Phase::Analysis => {
            let worded = run.constraints().take(MAX_CONSTRAINTS).flat_map(|constraint| {
                let formula = format!("F = {}", run.words().formula(constraint, app.launch.ascii));
                [(Role::Heading, run.words().sentence(constraint)), (Role::Named, formula)]
            });
            let more = run.constraints().count().checked_sub(MAX_CONSTRAINTS).filter(|&more| more > 0);
            worded.chain(more.map(|more| (Role::Faint, format!("and {}", count(more, "more constraint"))))).collect()
        }
    }
}

fn failure(run: &Run, example: ExampleId) -> String {
    let example = run.task().example(example);
    let how = match &example.kind {
        ExampleKind::Positive(_) => "no answer set extends this positive example",
        ExampleKind::Negative(_) => "an answer set extends this negative example",
        ExampleKind::Ordering(ordering) if ordering.cautious => "a pair of answer sets is in the wrong order",
        ExampleKind::Ordering(_) => "no pair of answer sets is in the right order",
    };
    format!("It fails {}: {how}.", example.name)
}

/// The phase in the paper's terms, in a line that fits 80 columns.
pub fn lesson(iteration: &Iteration, phase: Phase) -> &'static str {
    match phase {
        Phase::Search => "Search: H is a shortest hypothesis that every formula F accepts (Def. 3.9).",
        Phase::Check if iteration.counterexamples.is_empty() => {
            "No counterexample: H is a solution, and the constraints allow none shorter."
        }
        Phase::Check => "Counterexample: an example e that the background with H does not cover.",
        Phase::Analysis => "Constraint (e, F): F accepts every H that covers e (Def. 3.10), but not this H.",
    }
}
