//! A file that changed on disk while it has unsaved edits here. Whatever is chosen, both versions survive.

use super::{disk, save, watch};
use crate::workbench::App;
use crate::workbench::document::{Contents, Home};
use crate::workbench::overlay::{Item, Overlay, Picker, Sheet};
use crate::workbench::theme::Role;
use crate::workbench::view::text::plain;
use std::time::Duration;

const TITLE: &str = "Changed on disk";
const DIFF_PATIENCE: Duration = Duration::from_millis(200);
const MAX_DIFF_LINES: usize = 500;

pub(super) fn ask(app: &mut App, index: usize, theirs: Contents) {
    app.files.asked.insert(index, theirs.clone());
    app.overlays.retain(|overlay| overlay.title() != TITLE);
    let text = format!(
        "{} was changed on disk, and you have unsaved edits. The version that you do not choose is kept beside it, \
         as a copy. Esc decides at the next save.",
        app.document.files[index].name()
    );
    let (compared, replaced) = (theirs.clone(), theirs.clone());
    let answers = vec![
        Item::new("Show the difference", move |app| compare(app, index, compared)).key("1"),
        Item::new("Keep my text, and save it", move |app| keep_mine(app, index, replaced)).key("2"),
        Item::new("Take the text on disk", move |app| take_theirs(app, index, theirs)).key("3"),
    ];
    app.show(Picker::question(TITLE, text, answers));
}

/// Asks unprompted. If the user is typing, no digit answers, and typing on puts the question off.
pub(super) fn interrupt(app: &mut App, index: usize, theirs: Contents) {
    ask(app, index, theirs);
    if let Some(Overlay::Picker(question)) = app.overlays.last_mut().filter(|_| app.editor.typing) {
        question.yield_to_typing("The file changed on disk: saving will ask which version to keep");
    }
}

fn compare(app: &mut App, index: usize, theirs: Contents) {
    let (on_disk, mine) = (theirs.text.clone(), app.document.files[index].text().clone());
    let diff = similar::TextDiff::configure().timeout(DIFF_PATIENCE).diff_lines(&*on_disk, &*mine);
    let diff = diff.unified_diff().context_radius(1).header("on disk", "my text").to_string();
    let lines = diff.lines().take(MAX_DIFF_LINES).map(|line| {
        let role = [('+', Role::Good), ('-', Role::Bad)].into_iter().find(|(sign, _)| line.starts_with(*sign));
        plain(line, app.theme.style(role.map_or(Role::Faint, |(_, role)| role))).into()
    });
    let sheet = Sheet::new("The difference", lines.collect());
    ask(app, index, theirs);
    app.show(sheet);
}

fn keep_mine(app: &mut App, index: usize, theirs: Contents) {
    keep_copy(app, index, "theirs", theirs.encode(), move |app, news| {
        let file = &mut app.document.files[index];
        (file.saved, file.home) = (theirs, Home::Disk);
        app.learn();
        save::save_all(app, Box::new(|app| app.notify(news)));
    });
}

fn take_theirs(app: &mut App, index: usize, theirs: Contents) {
    keep_copy(app, index, "mine", app.document.files[index].contents().encode(), move |app, news| {
        watch::reload(app, index, theirs);
        watch::check_disk(app);
        app.notify(news);
    });
}

fn keep_copy(
    app: &mut App,
    index: usize,
    whose: &'static str,
    bytes: Vec<u8>,
    then: impl FnOnce(&mut App, String) + 'static,
) {
    let path = app.document.files[index].path.clone();
    app.on_disk(
        move || disk::write_copy(&path, whose, &bytes),
        |app, copy| match copy {
            Ok(copy) => {
                then(app, format!("The other version is in {}", copy.file_name().unwrap_or_default().display()))
            }
            Err(error) => app.warn(format!("Nothing was changed, since no copy could be written: {error}")),
        },
    );
}
