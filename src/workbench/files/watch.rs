//! Noticing that a file of the task has changed on disk.

use super::{conflict, disk, recovery};
use crate::workbench::document::{Contents, Home};
use crate::workbench::event::Effect;
use crate::workbench::jobs::Lane;
use crate::workbench::{App, Event};
use itertools::Itertools;
use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;
use std::time::Duration;

const CHECKING: Lane = Lane("looking at the disk");
/// One save makes several events.
const SETTLE: Duration = Duration::from_millis(20);
/// An editor may take this long between removing or emptying a file and writing it.
const REWRITE: Duration = Duration::from_millis(250);

/// Watches folders, not files, because editors often save by renaming.
pub struct Watcher {
    events: Sender<Event>,
    watching: Option<(Vec<PathBuf>, RecommendedWatcher)>,
}

impl Watcher {
    pub fn new(events: Sender<Event>) -> Self {
        Self { events, watching: None }
    }

    pub fn watch(&mut self, paths: &[PathBuf]) -> notify::Result<()> {
        if self.watching.as_ref().map_or(&[][..], |(watched, _)| watched) == paths {
            return Ok(());
        }
        let link =
            |path: &PathBuf| Some(disk::resolve(std::path::absolute(path).ok()?.parent()?).join(path.file_name()?));
        let files = paths.iter().flat_map(|path| [link(path), Some(disk::resolve(path))]).flatten().collect_vec();
        let folders = files.iter().filter_map(|file| file.parent()).filter(|folder| folder.is_dir());
        let (folders, events) = (folders.unique().map(Path::to_path_buf).collect_vec(), self.events.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let is_ours = |event: &notify::Event| event.paths.iter().any(|path| files.contains(path));
            if event.is_ok_and(|event| event.need_rescan() || (!event.kind.is_access() && is_ours(&event))) {
                _ = events.send(Event::DiskChanged);
            }
        })?;
        let (_, watcher) = self.watching.insert((paths.into(), watcher));
        folders.iter().try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
        // A change may have come between reading a file and watching it.
        _ = self.events.send(Event::DiskChanged);
        Ok(())
    }
}

fn stored(app: &App) -> impl Iterator<Item = (usize, PathBuf)> {
    let files = app.document.files.iter().enumerate();
    files.filter(|(_, file)| file.home != Home::Nowhere).map(|(index, file)| (index, file.path.clone()))
}

/// Watches the document's files, and the included files that are `missing`.
pub fn watch(app: &mut App, missing: Vec<PathBuf>) {
    let paths = stored(app).map(|(_, path)| path).chain(missing.iter().cloned()).collect();
    app.files.missing = missing;
    app.effects.push(Effect::Watch(paths));
}

pub fn check_disk(app: &mut App) {
    let (files, missing) = (stored(app).collect_vec(), app.files.missing.clone());
    app.jobs.start(CHECKING, move |job| {
        let look = || files.iter().map(|(index, path)| (*index, disk::load_if_there(path))).collect_vec();
        if !job.wait(SETTLE) {
            return;
        }
        let mut found = look();
        let is_whole =
            |(_, now): &(_, io::Result<Option<Contents>>)| matches!(now, Ok(Some(now)) if !now.text.is_empty());
        if !found.iter().all(is_whole) && job.wait(REWRITE) {
            found = look();
        }
        let appeared = missing.iter().any(|path| disk::load(path).is_ok());
        job.send(move |app| {
            found.into_iter().for_each(|(index, now)| compare(app, index, now));
            if appeared {
                app.document.changed();
                relearn(app);
            }
        });
    });
}

fn compare(app: &mut App, index: usize, now: io::Result<Option<Contents>>) {
    let file = &mut app.document.files[index];
    let name = file.name();
    match now {
        Err(error) => app.warn(format!("Cannot read {name} any more: {error}. Its text is still here")),
        Ok(None) if file.home == Home::Deleted => {}
        Ok(None) => {
            file.home = Home::Deleted;
            app.warn(format!("{name} was deleted on disk. Its text is still here: ^S writes it again"));
            recovery::keep_drafts(app);
        }
        Ok(Some(now)) if now == file.saved || now.text == *file.text() => {
            (file.saved, file.home) = (now, Home::Disk);
            recovery::keep_drafts(app);
        }
        Ok(Some(now)) if *file.text() == file.saved.text => {
            reload(app, index, now);
            app.notify(format!("{name} changed on disk, and is reloaded"));
        }
        Ok(Some(now)) if app.files.asked.get(&index) == Some(&now) => {}
        Ok(Some(now)) => conflict::interrupt(app, index, now),
    }
}

/// Takes the text on disk, as a step that can be undone.
pub(super) fn reload(app: &mut App, index: usize, contents: Contents) {
    app.document.set_text(index, &contents.text);
    let file = &mut app.document.files[index];
    (file.saved, file.home) = (contents, Home::Disk);
    relearn(app);
}

fn relearn(app: &mut App) {
    app.text_changed(Duration::ZERO);
    app.learn();
}
