//! Working out an answer behind a sheet that shows the progress. Closing the sheet cancels the work.

use crate::explain::wording::{Line, Wording};
use crate::explain::{Inquiry, Progress};
use crate::learner::{Memory, Query};
use crate::space::Space;
use crate::task::Task;
use crate::workbench::App;
use crate::workbench::jobs::{Job, Lane};
use crate::workbench::overlay::Sheet;
use crate::workbench::run::Run;
use crate::{Cancel, Error};
use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

const ANSWERING: Lane = Lane("answering a question");
const REDRAW: Duration = Duration::from_millis(100);

/// What a job needs in order to ask about a run.
#[derive(Clone)]
pub struct Matter {
    pub task: Arc<Task>,
    pub space: Arc<Space>,
    query: Query,
    pub memory: Memory,
}

impl Matter {
    pub fn of(app: &App, run: &Run) -> Self {
        let (task, space, query) = (run.task().clone(), run.space.clone(), run.query.clone());
        Self { task, space, query, memory: app.learning.kept.lock().memory.lent() }
    }

    pub fn inquiry<'a>(&self, cancel: &Cancel) -> Result<Inquiry<'a>, Error> {
        Ok(Inquiry::new(self.task.clone(), self.space.clone(), &self.memory, cancel)?.under(self.query.clone()))
    }

    pub fn wording(&self) -> Wording<'_> {
        Wording { task: &self.task, space: &self.space }
    }
}

/// What running work can do.
pub struct Asking<'a> {
    pub inquiry: Inquiry<'a>,
    pub wording: Wording<'a>,
    /// Shows this much of the answer while the work goes on.
    pub show: &'a dyn Fn(Vec<Line>),
}

/// Opens a sheet called `title`, and closes it for `done` once `work` has its answer.
pub fn ask<T: Send + 'static>(
    app: &mut App,
    title: &'static str,
    work: impl FnOnce(&mut Asking<'_>) -> Result<T, Error> + Send + 'static,
    done: impl FnOnce(&mut App, Matter, T) + Send + 'static,
) {
    let Some(matter) = app.run.as_ref().map(|run| Matter::of(app, run)) else { return };
    app.show(Sheet::new(title, super::sheets::laid_out(app, &[Line::Text("Working. Esc cancels.".into())])));
    app.ask.awaited = Some(title);
    app.jobs.start(ANSWERING, move |job| {
        let answer = answer(&matter, job, work);
        job.send(move |app| {
            if take_sheet(app).is_some() {
                app.ask.awaited = None;
                match answer {
                    Ok(answer) => done(app, matter, answer),
                    Err(error) => app.warn(error.to_string()),
                }
            }
        });
    });
}

fn answer<T>(matter: &Matter, job: &Job, work: impl FnOnce(&mut Asking<'_>) -> Result<T, Error>) -> Result<T, Error> {
    let due = Cell::new(Instant::now() + REDRAW);
    let report = |progress: Progress| {
        if Instant::now() >= due.get() {
            due.set(Instant::now() + REDRAW);
            job.send(move |app| app.notify(format!("Still {progress}. Esc cancels.")));
        }
    };
    let show = |mut lines: Vec<Line>| {
        lines.extend([Line::Blank, Line::Text("Working on the rest.".into())]);
        job.send(move |app| {
            if let Some(title) = take_sheet(app) {
                app.show(Sheet::new(title, super::sheets::laid_out(app, &lines)));
            }
        });
    };
    work(&mut Asking {
        inquiry: matter.inquiry(&job.cancel)?.reporting(&report),
        wording: matter.wording(),
        show: &show,
    })
}

/// Closes the sheet that waits for an answer, and gives its title.
fn take_sheet(app: &mut App) -> Option<&'static str> {
    let title = app.ask.awaited?;
    app.overlays.remove(app.overlays.iter().rposition(|overlay| overlay.title() == title)?);
    app.notice = None;
    Some(title)
}

pub fn follow(app: &mut App) {
    let Some(title) = app.ask.awaited else { return };
    if super::no_verdict(app).is_some() || !app.overlays.iter().any(|overlay| overlay.title() == title) {
        take_sheet(app);
        app.ask.awaited = None;
        app.jobs.cancel(ANSWERING);
    }
}
