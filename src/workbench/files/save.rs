//! Saving, and what must be saved first: quitting, and lending the file to an editor.

use super::{conflict, disk, recovery, watch};
use crate::workbench::App;
use crate::workbench::document::{Contents, File, Home};
use crate::workbench::event::TerminalEffect;
use crate::workbench::overlay::{Action, Item, Picker, Prompt};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

pub(super) fn save_and_learn(app: &mut App) {
    app.learn();
    match app.document.files.iter().position(|file| file.home == Home::Nowhere) {
        Some(file) => ask_name(app, file, Box::new(|_| {})),
        None => save_all(app, Box::new(|_| {})),
    }
}

/// Saves every file with edits, and does `then` only if all were saved.
pub(super) fn save_all(app: &mut App, then: Action) {
    let Some(index) = app.document.files.iter().position(File::is_unsaved) else { return then(app) };
    let file = &app.document.files[index];
    if file.home == Home::Nowhere {
        return ask_name(app, index, then);
    }
    let (path, expected, contents) = (file.path.clone(), file.saved.clone(), file.contents());
    app.on_disk(
        move || write_unless_changed(&path, &expected, &contents),
        move |app, written| match written {
            Ok(None) => saved(app, index, then),
            Ok(Some(theirs)) => conflict::ask(app, index, theirs),
            Err(error) => failed(app, index, &app.document.files[index].path.clone(), &error, then),
        },
    );
}

/// Returns what the file holds instead, if someone else has written to it.
fn write_unless_changed(path: &Path, expected: &Contents, contents: &Contents) -> io::Result<Option<Contents>> {
    // Two workbenches that save at once take turns. The folder is locked, as the file is replaced.
    let folder = disk::resolve(path).parent().and_then(|folder| fs::File::open(folder).ok());
    let _turn = folder.inspect(|folder| {
        _ = (0..50).find(|_| folder.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(5))).is_ok());
    });
    match disk::load_if_there(path)? {
        Some(theirs) if theirs != *expected && theirs != *contents => Ok(Some(theirs)),
        _ => disk::write(path, &contents.encode()).map(|()| None),
    }
}

fn saved(app: &mut App, index: usize, then: Action) {
    let file = &mut app.document.files[index];
    (file.saved, file.home) = (file.contents(), Home::Disk);
    let news = format!("Saved {}", file.path.display());
    app.notify(news);
    recovery::keep_drafts(app);
    // A look at the disk that began before this save would bring back the old text.
    watch::check_disk(app);
    save_all(app, then);
}

fn failed(app: &mut App, index: usize, path: &Path, error: &io::Error, then: Action) {
    let text = format!("Cannot save {}: {error}. Your text is still here.", path.display());
    let answers = vec![
        Item::new("Go back to the text", |_| {}).key("c"),
        Item::new("Save under another name", move |app| ask_name(app, index, then)).key("n"),
    ];
    app.show(Picker::question("Not saved", text, answers));
}

pub(super) fn ask_name(app: &mut App, index: usize, then: Action) {
    let suggestion = app.document.files[index].path.display().to_string();
    let help = "The path of your own copy. Esc goes on without saving.";
    app.show(Prompt::new("Save as", help, &suggestion, move |app, text| {
        let path = disk::typed_path(&text);
        confirm_replacing(app, path.clone(), Box::new(move |app| save_as(app, index, path, then)));
    }));
}

/// Does `write`, asking first if a file is in the way.
pub(super) fn confirm_replacing(app: &mut App, path: PathBuf, write: Action) {
    if path.as_os_str().is_empty() {
        return app.warn("Nothing was written: give a file name");
    }
    let text = format!("{} exists already.", path.display());
    app.on_disk(
        move || path.exists(),
        |app, exists| {
            if !exists {
                return write(app);
            }
            let answers = vec![Item::new("Leave it alone", |_| {}).key("c"), Item::new("Replace it", write).key("r")];
            app.show(Picker::question("Replace the file?", text, answers));
        },
    );
}

fn save_as(app: &mut App, index: usize, path: PathBuf, then: Action) {
    let (target, bytes) = (path.clone(), app.document.files[index].contents().encode());
    app.on_disk(
        move || disk::write(&target, &bytes),
        move |app, written| {
            if let Err(error) = written {
                return failed(app, index, &path, &error, then);
            }
            app.document.files[index].path = path;
            app.document.changed();
            watch(app, Vec::new());
            saved(
                app,
                index,
                Box::new(|app| {
                    // Includes are found from the new folder.
                    app.text_changed(Duration::ZERO);
                    app.learn();
                    then(app);
                }),
            );
        },
    );
}

/// Does `then` once no edit would be lost by leaving the task, or the user lets them go.
pub(super) fn settle_edits(app: &mut App, then: Action) {
    let unsaved = app.document.files.iter().filter(|file| file.is_unsaved()).map(File::name).join(", ");
    if unsaved.is_empty() {
        return then(app);
    }
    let then = std::rc::Rc::new(std::cell::Cell::new(Some(then)));
    let once = || {
        let then = then.clone();
        Box::new(move |app: &mut App| then.take().into_iter().for_each(|then| then(app)))
    };
    let after_saving = once();
    let answers = vec![
        Item::new("Save them", |app| save_all(app, after_saving)).key("s"),
        Item::new("Discard them", once()).key("d"),
        Item::new("Go back", |_| {}).key("c"),
    ];
    app.show(Picker::question("Unsaved edits", format!("The edits to {unsaved} are not saved."), answers));
}

pub fn quit(app: &mut App) {
    settle_edits(app, Box::new(|app| app.on_terminal(TerminalEffect::Quit)));
}

pub(super) fn edit_outside(app: &mut App) {
    let row = |part| app.document.rows(part).get(app.cursor(part).at.row).copied();
    let (file, line) = app.focused_text().and_then(row).map_or((0, 0), |place| (place.file, place.line));
    let edit = Box::new(move |app: &mut App| {
        app.on_terminal(TerminalEffect::Edit(app.document.files[file].path.clone(), line + 1));
    });
    if app.document.files[file].home == Home::Nowhere { ask_name(app, file, edit) } else { save_all(app, edit) }
}
