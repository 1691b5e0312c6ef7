//! Opening a task: files, a sample, or the template.

use super::{Files, disk, recovery, save, watch};
use crate::samples::{self, Sample};
use crate::workbench::document::{Contents, Document, Home, Membership};
use crate::workbench::overlay::{Item, Picker, Prompt};
use crate::workbench::{App, Failure, Pane};
use itertools::Itertools;
use std::path::PathBuf;

const TEMPLATE: &str = include_str!("template.las");

pub fn open_at_launch(app: &mut App) -> Result<(), Failure> {
    match (app.launch.files.clone(), app.launch.sample) {
        (files, _) if !files.is_empty() => open(app, read(files)?),
        (_, Some(sample)) => open(app, of_sample(sample)),
        (_, None) => choose(app),
    }
    Ok(())
}

fn read(paths: Vec<PathBuf>) -> Result<Document, Failure> {
    let mut document = Document::default();
    for path in paths.into_iter().unique_by(|path| disk::resolve(path)) {
        let contents = disk::load(&path).map_err(|error| Failure::Unreadable(path.clone(), error))?;
        document.add(path, contents, Home::Disk, Membership::Given);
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
    switch_to(app, homeless("untitled.las".into(), TEMPLATE));
}

fn open_path(app: &mut App, path: PathBuf) {
    // The file is read only once the edits are settled, since settling them may write to it.
    let load = |app: &mut App| {
        app.on_disk(
            || read(vec![path]),
            |app, read| match read {
                Ok(document) => open(app, document),
                Err(failure) => app.warn(failure.to_string()),
            },
        );
    };
    save::settle_edits(app, Box::new(load));
}

pub(super) fn choose(app: &mut App) {
    let nearby = || {
        let paths =
            std::fs::read_dir(".").into_iter().flatten().flatten().map(|entry| PathBuf::from(entry.file_name()));
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "las")).sorted().collect_vec()
    };
    app.on_disk(nearby, |app, nearby| {
        let samples = samples::ALL
            .iter()
            .map(|sample| Item::new(sample.title, |app| switch_to(app, of_sample(sample))).detail(sample.description));
        let ask_path = |app: &mut App| {
            let accept = |app: &mut App, text: String| open_path(app, disk::typed_path(&text));
            app.show(Prompt::new("Open a file", "The path of a task.", "", accept));
        };
        let others = [
            Item::new("New task", new_task).detail("Start from a small template"),
            Item::new("Open a file", ask_path).detail("Type its path"),
        ];
        let files = nearby
            .into_iter()
            .map(|path| Item::new(path.display().to_string(), |app| open_path(app, path)).detail("In this folder"));
        app.show(Picker::searchable("Open a task", samples.chain(others).chain(files).collect()));
    });
}
