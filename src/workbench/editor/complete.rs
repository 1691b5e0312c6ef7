//! Completing directives and the task's own names.

use super::edits;
use crate::task::{DIRECTIVES, Part};
use crate::workbench::App;
use crate::workbench::document::Position;
use crate::workbench::overlay::{Item, Picker};
use itertools::Itertools;

const MAX_COMPLETIONS: usize = 200;
const INDENT: &str = "    ";

/// The word that ends at the cursor.
fn stem(app: &App, part: Part) -> &str {
    let at = app.cursor(part).at;
    let head = &app.document.text(part, at.row)[..at.column];
    &head[head.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '#')).len()..]
}

fn completions(app: &App, part: Part) -> impl Iterator<Item = &str> {
    let stem = stem(app, part);
    let directives = DIRECTIVES.iter().sorted_by_key(|(_, own)| *own != part).map(|(name, _)| *name);
    let names = app.analyses.latest.iter().flat_map(|analysis| &analysis.places.names).map(String::as_str);
    // The reader has seen the word while it was half typed, and that is shorter than the stem.
    directives.chain(names).filter(move |word| !stem.is_empty() && word.len() > stem.len() && word.starts_with(stem))
}

/// What the first completion would add, if the cursor is at the end of its line.
pub fn suggestion(app: &App, part: Part) -> Option<&str> {
    let at = app.cursor(part).at;
    let at_end = app.editor.typing && at.column == app.document.text(part, at.row).len();
    completions(app, part).next().filter(|_| at_end).map(|word| &word[stem(app, part).len()..])
}

pub(super) fn complete(app: &mut App) {
    let Some(part) = app.focused_text() else { return };
    let (at, stem) = (app.cursor(part).at, stem(app, part).to_owned());
    let words = completions(app, part).take(MAX_COMPLETIONS).map(String::from).collect_vec();
    let revision = app.document.revision();
    let range = (Position { column: at.column - stem.len(), ..at }, at);
    match words.as_slice() {
        [] if stem.is_empty() => edits::insert(app, INDENT),
        [] => app.warn(format!("No directive or name starts with `{stem}`")),
        [only] => edits::replace(app, part, range, only),
        _ => {
            let item = |word: String| {
                let about = super::directives::find(&word).map_or("", |help| help.about);
                let choose = Item::new(word.clone(), move |app| {
                    // The file may have been reloaded while the list was open.
                    if app.document.revision() == revision {
                        edits::replace(app, part, range, &word);
                    }
                });
                choose.detail(about)
            };
            app.show(Picker::searchable(format!("Complete {stem}"), words.into_iter().map(item).collect()));
        }
    }
}
