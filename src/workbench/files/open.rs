//! Opening a task: files, a sample, or the template.

use super::{Files, disk, recovery, save, watch};
use crate::samples::{self, Sample};
use crate::workbench::document::{Contents, Document, Home, Membership};
use crate::workbench::overlay::{Item, Picker, Prompt};
use crate::workbench::{App, Failure, Pane};
use itertools::Itertools;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

const UNTITLED: &str = "untitled.las";
const TEMPLATE: &str = include_str!("template.las");

pub fn open_at_launch(app: &mut App) -> Result<(), Failure> {
    match (app.launch.files.clone(), app.launch.sample) {
        (files, _) if !files.is_empty() => open(app, read(files, app.launch.recovery.clone())?),
        (_, Some(sample)) => open(app, of_sample(sample)),
        (_, None) => choose(app),
    }
    Ok(())
}

/// A file that is gone still opens if there are edits to it under `recovery`.
fn read(paths: Vec<PathBuf>, recovery: Option<PathBuf>) -> Result<Document, Failure> {
    let mut document = Document::default();
    for path in paths.into_iter().unique_by(|path| disk::resolve(path)) {
        let (contents, home) = disk::load(&path).map(|contents| (contents, Home::Disk)).or_else(|error| {
            let root = recovery.as_deref().filter(|_| error.kind() == ErrorKind::NotFound);
            let last = root.and_then(|root| recovery::last_saved(root, &path));
            last.map(|contents| (contents, Home::Deleted)).ok_or(Failure::Unreadable(path.clone(), error))
        })?;
        document.add(path, contents, home, Membership::Given);
    }
    Ok(document)
}

fn homeless(name: String, text: &str) -> Document {
    let mut document = Document::default();
    document.add(name.into(), Contents::decode(text.as_bytes()), Home::Nowhere, Membership::Given);
    document
}

fn of_sample(sample: &Sample) -> Document {
    homeless(sample.file_name(), sample.text)
}

fn open(app: &mut App, document: Document) {
    app.jobs.cancel_all();
    app.overlays.clear();
    recovery::close_journal(app, false);
    app.learning.reset();
    (app.document, app.files, app.run) = (document, Files::default(), None);
    (app.editor, app.analyses, app.browser, app.lead, app.board, app.ask) = Default::default();
    (app.focus, app.zoomed) = (Pane::ALL[0], false);
    watch(app, Vec::new());
    recovery::start(app);
}

fn switch_to(app: &mut App, document: Document) {
    save::settle_edits(app, Box::new(|app| open(app, document)));
}

pub(super) fn new_task(app: &mut App) {
    switch_to(app, homeless(UNTITLED.into(), TEMPLATE));
}

fn open_paths(app: &mut App, paths: Vec<PathBuf>) {
    // The file is read only once the edits are settled, since settling them may write to it.
    let load = |app: &mut App| {
        let recovery = app.launch.recovery.clone();
        app.on_disk(
            || read(paths, recovery),
            |app, read| match read {
                Ok(document) => open(app, document),
                Err(failure) => app.warn(failure.to_string()),
            },
        );
    };
    save::settle_edits(app, Box::new(load));
}

/// Opens the task that a workbench which died knew by these keys.
fn reopening(keys: Vec<String>) -> Item {
    let names = keys.iter().map(|key| Path::new(key).file_name().unwrap_or_default().display()).join(", ");
    let reopen = move |app: &mut App| match samples::ALL.iter().find(|sample| keys == [sample.file_name()]) {
        Some(sample) => switch_to(app, of_sample(sample)),
        None if keys == [UNTITLED] => new_task(app),
        None => open_paths(app, keys.into_iter().map(PathBuf::from).collect()),
    };
    Item::new(format!("Recover {names}"), reopen).detail("It has unsaved edits")
}

pub(super) fn choose(app: &mut App) {
    let nearby = || {
        let paths =
            std::fs::read_dir(".").into_iter().flatten().flatten().map(|entry| PathBuf::from(entry.file_name()));
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "las")).sorted().collect_vec()
    };
    let root = app.launch.recovery.clone();
    let look = move || (nearby(), root.as_deref().map(recovery::unsaved_tasks).unwrap_or_default());
    app.on_disk(look, |app, (nearby, unsaved)| {
        let samples = samples::ALL
            .iter()
            .map(|sample| Item::new(sample.title, |app| switch_to(app, of_sample(sample))).detail(sample.description));
        let ask_path = |app: &mut App| {
            let accept = |app: &mut App, text: String| open_paths(app, vec![disk::typed_path(&text)]);
            app.show(Prompt::new("Open a file", "The path of a task.", "", accept));
        };
        let others = [
            Item::new("New task", new_task).detail("Start from a small template"),
            Item::new("Open a file", ask_path).detail("Type its path"),
        ];
        let files = nearby.into_iter().map(|path| {
            Item::new(path.display().to_string(), |app| open_paths(app, vec![path])).detail("In this folder")
        });
        let items = unsaved.into_iter().map(reopening).chain(samples).chain(others).chain(files);
        app.show(Picker::searchable("Open a task", items.collect()));
    });
}
