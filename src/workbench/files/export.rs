//! Writing a run to a file: a handout, JSON lines, or the hypothesis as a program.

use super::{disk, save};
use crate::report::{self, Words};
use crate::workbench::App;
use crate::workbench::jobs::Lane;
use crate::workbench::overlay::{Item, Picker, Prompt};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Handout,
    Lines,
    Program,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::Handout => "md",
            Self::Lines => "jsonl",
            Self::Program => "lp",
        }
    }
}

pub(super) fn choose(app: &mut App) {
    let item = |key, label, format| Item::new(label, move |app| ask_path(app, format)).key(key);
    let items = vec![
        item("m", "The run as a Markdown handout, with its boards", Format::Handout),
        item("j", "The run as JSON lines, one for each iteration", Format::Lines),
        item("l", "The hypothesis on view as a program for clingo", Format::Program),
    ];
    app.show(Picker::question("Export", "", items));
}

fn ask_path(app: &mut App, format: Format) {
    let suggestion = app.document.files[0].path.with_extension(format.extension());
    app.show(Prompt::new("Export to", "The path of the new file.", &suggestion.to_string_lossy(), move |app, text| {
        let path = disk::typed_path(&text);
        if app.document.files.iter().any(|file| disk::resolve(&file.path) == disk::resolve(&path)) {
            return app.warn(format!("Nothing was written: {} is part of the task", path.display()));
        }
        save::confirm_replacing(app, path.clone(), Box::new(move |app| write(app, format, path)));
    }));
}

fn write(app: &mut App, format: Format, path: PathBuf) {
    let Some(run) = &app.run else { return };
    let rules = run.on_view().map(|shown| shown.rules());
    if format == Format::Program && rules.is_none() {
        return app.warn("Nothing was written: no hypothesis is on view");
    }
    let (task, space, steps) = (run.task().clone(), run.space.clone(), run.trace.steps());
    let verdict = run.outcome().map(|outcome| outcome.verdict.clone());
    app.notify(format!("Writing {}…", path.display()));
    let work = move |cancel: &_| {
        let words = Words { task: &task, space: &space };
        let text = match format {
            Format::Handout => report::handout(words, &steps, verdict.as_ref(), cancel)?,
            Format::Lines => report::trace_lines(words, &steps),
            Format::Program => report::hypothesis_program(&task, &rules.unwrap_or_default()),
        };
        Ok((disk::write(&path, text.as_bytes()), path))
    };
    // A lane for each format, so that one export does not cancel another.
    app.spawn(Lane(format.extension()), work, |app, (written, path)| match written {
        Ok(()) => app.notify(format!("Wrote {}", path.display())),
        Err(error) => app.warn(format!("Cannot write {}: {error}", path.display())),
    });
}
