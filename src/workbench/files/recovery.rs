//! Keeping unsaved edits against a crash, and offering them back at the next start.

use super::journal::{Draft, Entry, Journal, Remains, Risk, fingerprint};
use super::{check_disk, disk, watch};
use crate::workbench::App;
use crate::workbench::document::{Contents, File, Home, Membership};
use crate::workbench::jobs::Lane;
use crate::workbench::overlay::{Item, Picker};
use itertools::Itertools;
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

const KEEPING: Lane = Lane("keeping unsaved edits");

fn key(file: &File) -> String {
    if file.home == Home::Nowhere { file.name() } else { disk::resolve(&file.path).to_string_lossy().into() }
}

fn given(app: &App) -> impl Iterator<Item = &File> {
    app.document.files.iter().filter(|file| file.membership == Membership::Given)
}

fn texts(app: &App) -> Vec<Arc<str>> {
    given(app).map(|file| file.text().clone()).collect()
}

fn entry(app: &App) -> Entry {
    let draft = |file: &File| Draft { key: key(file), text: file.text().clone(), base: file.saved.text.clone() };
    let drafts = app.document.files.iter().filter(|file| file.is_unsaved()).map(draft);
    app.files.journal.entry(given(app).map(key).collect(), drafts.collect())
}

pub fn keep_drafts(app: &mut App) {
    let entry = entry(app);
    app.jobs.risk = Some(Arc::new(Risk::new(entry.clone(), texts(app))));
    app.jobs.start(KEEPING, move |job| {
        if let Err(error) = entry.write() {
            job.send(move |app| app.warn(format!("Unsaved edits would not survive a crash: {error}")));
        }
    });
}

pub fn close_journal(app: &mut App, keep_edits: bool) {
    let last = if keep_edits { entry(app) } else { app.files.journal.entry(Vec::new(), Vec::new()) };
    _ = last.write();
    app.files.journal.close();
}

/// What the file at `path` held when the edits to it that are kept under `root` began.
pub(super) fn last_saved(root: &Path, path: &Path) -> Option<Contents> {
    let mut drafts = Remains::all(root).into_iter().flat_map(|remains| remains.drafts);
    drafts.find(|draft| Path::new(&draft.key) == disk::resolve(path)).map(|it| Contents::decode(it.base.as_bytes()))
}

/// The keys of each task that has edits under `root`.
pub(super) fn unsaved_tasks(root: &Path) -> Vec<Vec<String>> {
    Remains::all(root).into_iter().filter(|it| !it.drafts.is_empty()).map(|it| it.task).unique().collect()
}

/// Starts work on a task that has just been opened, unless that is what killed the last workbench.
pub(super) fn start(app: &mut App) {
    let root = app.launch.recovery.clone();
    let look = move || root.map(|root| (Remains::all(&root), Journal::create(&root)));
    app.on_disk(look, |app, found| {
        let (remains, journal) = found.unwrap_or_else(|| (Vec::new(), Ok(Journal::default())));
        match journal {
            Ok(journal) => app.files.journal = journal,
            Err(error) => app.warn(format!("Unsaved edits would not survive a crash: {error}")),
        }
        let (task, text) = (given(app).map(key).collect_vec(), fingerprint(&texts(app)));
        let mut offered = None;
        for remains in remains {
            let crashed_on_this = remains.working.as_ref() == Some(&text);
            app.analyses.held |= crashed_on_this;
            if crashed_on_this && remains.drafts.is_empty() {
                remains.remove();
            } else if offered.is_none() && remains.task.iter().any(|key| task.contains(key)) {
                offered = Some(remains);
            }
        }
        app.text_changed(Duration::ZERO);
        if app.analyses.held {
            app.warn("laslab died while it worked on this text. Change it, or press r to try again");
        } else {
            app.learn();
        }
        offered.into_iter().for_each(|remains| offer(app, remains));
    });
}

fn offer(app: &mut App, remains: Remains) {
    let names = remains.drafts.iter().map(|draft| Path::new(&draft.key).file_name().unwrap_or_default().display());
    let text = format!("The last workbench on this task ended with unsaved edits to {}.", { names }.join(", "));
    let remains = Rc::new(Cell::new(Some(remains)));
    let discarded = remains.clone();
    let answers = vec![
        Item::new("Restore them", move |app| remains.take().into_iter().for_each(|it| restore(app, it))).key("r"),
        Item::new("Discard them", move |app| app.on_disk(move || discarded.take().map(Remains::remove), |_, _| {}))
            .key("d"),
        Item::new("Ask again at the next start", |_| {}).key("l"),
    ];
    app.show(Picker::question("Recover unsaved edits", text, answers));
}

fn restore(app: &mut App, remains: Remains) {
    for draft in &remains.drafts {
        let known = app.document.files.iter().position(|file| key(file) == draft.key);
        let index = known.unwrap_or_else(|| {
            let contents = Contents::decode(draft.base.as_bytes());
            app.document.add(draft.key.clone().into(), contents, Home::Disk, Membership::Dropped);
            app.document.files.len() - 1
        });
        app.document.set_text(index, &draft.text);
        // If the file has changed since, it then counts as changed underneath, and is not overwritten unasked.
        let file = &mut app.document.files[index];
        file.saved = file.saved.with_text(draft.base.clone());
    }
    app.analyses.held = true;
    app.text_changed(Duration::ZERO);
    watch(app, Vec::new());
    check_disk(app);
    app.notify("Restored, and not run in case they caused a crash: r learns, ^S saves, u undoes");
    let entry = entry(app);
    app.on_disk(move || entry.write().map(|()| remains.remove()), |_, _| {});
}
