//! Reading the text as it is typed: the task, its problems and its space, all off the interface's thread.

mod places;

pub use places::{Places, Problem};

use super::document::{Contents, File, Home, Membership};
use super::jobs::{Job, Lane};
use super::{App, editor, files, run};
use crate::lint;
use crate::space::Space;
use crate::task::{self, Diagnostic, Flags, Part, Settings, Source, Task};
use itertools::Itertools;
use places::Locator;
use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const READING: Lane = Lane("reading the task");
/// Keys that follow each other this closely are read once.
const TYPING_GAP: Duration = Duration::from_millis(40);

/// What is known of one revision of the text.
pub struct Analysis {
    pub revision: u64,
    pub task: Arc<Task>,
    /// `None` while it is being generated, and after an error.
    pub space: Option<Arc<Space>>,
    pub problems: Vec<Problem>,
    pub places: Places,
    /// `false` while only the reader has seen the text.
    pub complete: bool,
    /// All that the space depends on.
    recipe: Arc<(String, Flags)>,
}

impl Analysis {
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.diagnostic.is_error())
    }
}

#[derive(Default)]
pub struct Analyses {
    /// The newest, errors or not.
    pub latest: Option<Arc<Analysis>>,
    /// The newest that is complete and has no error.
    pub sound: Option<Arc<Analysis>>,
    /// Whether the text is kept from clingo until the user asks to learn, because it may crash it.
    pub held: bool,
}

impl App {
    /// The complete analysis of the text as it stands, once there is one.
    pub(super) fn current_analysis(&self) -> Option<&Arc<Analysis>> {
        self.analyses.latest.as_ref().filter(|latest| latest.complete && latest.revision == self.document.revision())
    }

    /// Follows up a change that the user made to the text.
    pub(super) fn edited(&mut self) {
        self.text_changed(TYPING_GAP);
        run::learn_after_pause(self);
    }

    /// Reads the text again after `delay`.
    pub(super) fn text_changed(&mut self, delay: Duration) {
        editor::clamp_cursors(self);
        files::keep_drafts(self);
        let request = Request {
            revision: self.document.revision(),
            files: self.document.files.iter().map(places::Snapshot::of).collect(),
            settings: self.launch.settings.clone(),
            earlier: [self.analyses.sound.clone(), self.analyses.latest.clone()],
            held: self.analyses.held,
        };
        self.jobs.start(READING, move |job| {
            if job.wait(delay) {
                request.analyse(job);
            }
        });
    }
}

struct Request {
    revision: u64,
    files: Vec<places::Snapshot>,
    settings: Settings,
    /// For their space; and holding them frees them on the job's thread, not the interface's.
    earlier: [Option<Arc<Analysis>>; 2],
    held: bool,
}

/// A file that `#include` asked for.
struct Include {
    path: PathBuf,
    /// If the document does not have it yet, and it could be read.
    loaded: Option<Contents>,
}

impl Request {
    fn analyse(&self, job: &Job) {
        let (reading, includes) = self.read();
        let shown = |file: &places::Snapshot| includes.iter().any(|include| include.path == file.source.path);
        let regrouped = includes.iter().any(|include| include.loaded.is_some())
            || self.files.iter().any(|file| file.membership != membership(file.membership, shown(file)));
        job.send(move |app| include(app, includes, regrouped));
        if regrouped {
            return;
        }

        let (task, locator) = (Arc::new(reading.task.clone()), Locator::new(&reading.task, &self.files));
        let recipe = Arc::new(recipe(&task));
        let analysis = |space: Option<Arc<Space>>, diagnostics: &[Diagnostic], complete| Analysis {
            revision: self.revision,
            places: locator.places(space.as_deref()),
            problems: diagnostics.iter().map(|diagnostic| locator.problem(diagnostic)).collect(),
            task: task.clone(),
            space,
            complete,
            recipe: recipe.clone(),
        };
        let readable = !reading.diagnostics.iter().any(Diagnostic::is_error);
        let known = self.earlier.iter().flatten().filter(|earlier| earlier.recipe == recipe);
        let known = known.filter_map(|earlier| earlier.space.clone()).next();
        if self.held || known.is_none() {
            let first = analysis(known.clone(), &reading.diagnostics, false);
            job.send(|app| arrived(app, first));
        }
        if self.held {
            return;
        }
        let space = known.map(Ok).or_else(|| readable.then(|| Space::of(&task, &job.cancel).map(Arc::new)));
        let diagnostics = lint::check(&reading, space.as_ref().map(Result::as_deref), &job.cancel)
            .unwrap_or_else(|error| vec![error.diagnostic()]);
        let whole = analysis(space.and_then(Result::ok), &diagnostics, true);

        job.send(|app| arrived(app, whole));
    }

    fn read(&self) -> (task::Reading, Vec<Include>) {
        let includes = RefCell::new(Vec::new());
        let load = |path: &Path| {
            let mut includes = includes.borrow_mut();
            let include = includes.push_mut(Include { path: path.into(), loaded: None });
            match self.files.iter().find(|file| file.source.path == path) {
                Some(file) => Ok(file.source.clone()),
                None => Ok(Source::new(path, &include.loaded.insert(files::load(path)?).text)),
            }
        };
        let given = self.files.iter().filter(|file| file.membership == Membership::Given);
        let reading = task::read_with(given.map(|file| file.source.clone()).collect(), &self.settings, &load);
        (reading, includes.into_inner())
    }
}

fn membership(now: Membership, included: bool) -> Membership {
    match now {
        Membership::Given => Membership::Given,
        _ if included => Membership::Included,
        _ => Membership::Dropped,
    }
}

/// Brings the document's included files in line with what the text includes.
fn include(app: &mut App, includes: Vec<Include>, regrouped: bool) {
    for File { path, membership: held, .. } in &mut app.document.files {
        *held = membership(*held, includes.iter().any(|include| include.path == *path));
    }
    let mut missing = Vec::new();
    for Include { path, loaded } in includes {
        match loaded {
            _ if app.document.files.iter().any(|file| file.path == path) => {}
            Some(contents) => app.document.add(path, contents, Home::Disk, Membership::Included),
            None => missing.push(path),
        }
    }
    files::watch(app, missing);
    if regrouped {
        app.document.changed();
        app.text_changed(Duration::ZERO);
    }
}

fn recipe(task: &Task) -> (String, Flags) {
    let statements = task.sources.iter().flat_map(|(_, source)| {
        let others = task::statements(&source.text, 0).filter(|statement| statement.part != Part::Examples);
        others.map(|statement| &source.text[statement.range])
    });
    ({ statements }.join("\n"), task.flags.clone())
}

fn arrived(app: &mut App, analysis: Analysis) {
    let analysis = Arc::new(analysis);
    if analysis.complete && analysis.errors().next().is_none() {
        app.analyses.sound = Some(analysis.clone());
    }
    app.analyses.latest = Some(analysis);
    run::start_if_wanted(app);
}
