//! What is worked out unasked when a run ends, within a budget, and told under the hypothesis.

use super::asking::Matter;
use super::{no_verdict, verdict};
use crate::explain::wording::{Line, NOTHING_TO_LEARN, Wording, reading};
use crate::explain::{Budget, Cause, Generator, NoSolution, Purpose};
use crate::learner::{Hypothesis, Optima, Verdict};
use crate::report::answer_text;
use crate::task::Part;
use crate::workbench::jobs::{Job, Lane};
use crate::workbench::run::Run;
use crate::workbench::{App, Pane};
use crate::{Cancel, Error};
use std::time::Duration;

const GLANCING: Lane = Lane("explaining the verdict");
/// Listing the ties takes a few times as long as learning did, and can spare the next run its proof.
const TIMES_THE_RUN: u32 = 4;
const LEAST: Duration = Duration::from_secs(3);
const MOST: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Glance {
    pub unsolvable: Option<NoSolution>,
    purposes: Vec<Purpose>,
    optima: Option<Optima>,
}

/// Called when the run in `app.run` has ended.
pub fn run_ended(app: &mut App) {
    app.ask.glance = Glance::default();
    app.jobs.cancel(GLANCING);
    let then = app.ask.then.take();
    let Some(run) = &app.run else { return };
    let result = match verdict(run) {
        Some(Verdict::Optimal(result)) => Some(result.clone()),
        Some(Verdict::NoSolution) => None,
        _ => return,
    };
    let (matter, then) = (Matter::of(app, run), then.filter(|_| result.is_some() && app.overlays.is_empty()));
    let time = (app.learning.kept.lock().effort * TIMES_THE_RUN).clamp(LEAST, MOST);
    app.jobs.start(GLANCING, move |job| {
        // Nobody asked, so a failure is not worth a warning: `y` would meet it again, and report it.
        _ = look(&matter, result.as_ref(), job, &Budget::new(time, job.cancel.child()).cancel);
    });
    then.into_iter().for_each(|then| then(app));
}

fn look(matter: &Matter, result: Option<&Hypothesis>, job: &Job, cancel: &Cancel) -> Result<(), Error> {
    let mut inquiry = matter.inquiry(cancel)?;
    if let Some(result) = result {
        let purposes = inquiry.purposes(result)?;
        job.send(|app| app.ask.glance.purposes = purposes);
        let optima = inquiry.optima(result)?;
        inquiry.learner().share_ties(&matter.memory);
        job.send(|app| app.ask.glance.optima = Some(optima));
    } else {
        let answer = inquiry.why_no_solution(None)?;
        job.send(|app| app.ask.glance.unsolvable = Some(answer));
    }
    Ok(())
}

pub fn follow(app: &mut App) {
    if app.run.as_ref().is_none_or(Run::is_live) {
        app.ask.glance = Glance::default();
        app.jobs.cancel(GLANCING);
    }
}

/// The lines under the result, or in its place.
pub fn remarks(app: &App, run: &Run) -> Vec<String> {
    let (glance, wording) = (&app.ask.glance, Wording { task: run.task(), space: &run.space });
    let mut lines = Vec::new();
    match verdict(run).filter(|_| run.moment().is_none()) {
        Some(Verdict::NoSolution) => {
            let all = glance.unsolvable.iter().flat_map(|answer| wording.no_solution(answer));
            let brief: Vec<_> = all.filter(|line| matches!(line, Line::Text(_))).collect();
            lines = answer_text(&brief);
            lines.extend(generator(app).map(|generator| format!("{generator}\nA adds it.")));
        }
        Some(Verdict::Optimal(result)) => {
            if result.rules.is_empty() && result.uncovered.is_empty() {
                lines.push(format!("{NOTHING_TO_LEARN} Press s for suggestions."));
            }
            if let Some(purpose) = glance.purposes.get(run.rule_cursor()).filter(|_| app.focus == Pane::Hypothesis) {
                lines.extend([reading(&run.space.rule(purpose.rule)), wording.need(&purpose.needed_by)]);
            }
            if let Some(Optima { hypotheses, complete }) = glance.optima.as_ref().filter(|all| all.hypotheses.len() > 1)
            {
                lines.push(format!(
                    "{}{} hypotheses tie: y lists them.",
                    hypotheses.len(),
                    if *complete { "" } else { "+" }
                ));
            }
        }
        _ => {}
    }
    lines
}

pub fn generator(app: &App) -> Option<&Generator> {
    app.ask.glance.unsolvable.as_ref()?.causes.iter().find_map(|cause| match cause {
        Cause::Underivable { generator, .. } => generator.as_ref(),
        _ => None,
    })
}

pub fn no_generator(app: &App) -> Option<&'static str> {
    no_verdict(app).or(generator(app).is_none().then_some("No choice rule is on offer"))
}

pub fn add_generator(app: &mut App) {
    if let Some(statement) = generator(app).map(ToString::to_string) {
        app.append_and_learn(Part::Space, &statement);
    }
}
