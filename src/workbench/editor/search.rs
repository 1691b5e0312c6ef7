//! Going to a text, a line or a problem.

use super::move_to;
use crate::report;
use crate::task::{Part, Severity};
use crate::workbench::document::{Place, Position};
use crate::workbench::overlay::{Item, Picker, Prompt, Sheet};
use crate::workbench::theme::Role;
use crate::workbench::view::{self, text::plain};
use crate::workbench::{App, Pane};
use std::ops::Range;

/// The matches of `sought` in `line`. Case counts only if `sought` has a capital.
pub fn find_in(line: &str, sought: &str) -> Vec<Range<usize>> {
    if sought.is_empty() {
        return Vec::new();
    }
    let line = if sought.contains(char::is_uppercase) { line.into() } else { line.to_ascii_lowercase() };
    line.match_indices(sought).map(|(start, found)| start..start + found.len()).collect()
}

/// Focuses the pane that shows `place`, with the cursor there.
pub fn jump_to(app: &mut App, place: Place, column: usize) {
    let Some((part, row)) = app.document.row_of(place) else { return };
    app.focus = Pane::Source(part);
    app.browser.open &= part != Part::Space;
    move_to(app, part, Position { row, column }, false);
}

pub(super) fn ask_text(app: &mut App) {
    let help = "It is sought in all three panes. Empty: the last search again.";
    app.show(Prompt::new("Search", help, "", |app, text| {
        if !text.is_empty() {
            app.editor.sought = text;
        }
        next_match(app, true);
    }));
}

/// Goes to the next or the previous match, through all three panes and round again.
pub(super) fn next_match(app: &mut App, forward: bool) {
    let Some(part) = app.focused_text() else { return };
    let (document, here) = (&app.document, (part, app.cursor(part).at));
    let mut matches = Vec::new();
    for part in [Part::Background, Part::Examples, Part::Space] {
        for row in 0..document.rows(part).len() {
            let found = find_in(document.text(part, row), &app.editor.sought);
            matches.extend(found.into_iter().map(|bytes| (part, Position { row, column: bytes.start })));
        }
    }
    if matches.is_empty() {
        return app.warn(format!("`{}` is not in the task", app.editor.sought));
    }
    let index = match forward {
        true => matches.partition_point(|&found| found <= here),
        false => matches.partition_point(|&found| found < here) + matches.len() - 1,
    } % matches.len();
    let (part, Position { row, column }) = matches[index];
    jump_to(app, app.document.rows(part)[row], column);
    app.notify(format!("Match {} of {} for `{}`", index + 1, matches.len(), app.editor.sought));
}

pub(super) fn ask_line(app: &mut App) {
    let row = |part| app.document.rows(part).get(app.cursor(part).at.row);
    let file = app.focused_text().and_then(row).map_or(0, |place| place.file);
    let help = format!("A line of {}, in whichever pane it is.", app.document.files[file].name());
    app.show(Prompt::new("Go to line", help, "", move |app, text| match text.trim().parse::<usize>() {
        Ok(number) => {
            let lines = app.document.files.get(file).map_or(0, |file| file.lines().len());
            jump_to(app, Place { file, line: number.min(lines).saturating_sub(1) }, 0);
        }
        Err(_) => app.warn(format!("`{text}` is not a line number")),
    }));
}

pub(super) fn list_problems(app: &mut App) {
    let Some(analysis) = app.analyses.latest.clone() else { return };
    let mut problems: Vec<_> = analysis.problems.iter().collect();
    problems.sort_by_key(|problem| std::cmp::Reverse(problem.diagnostic.severity));
    let items = problems.into_iter().map(|problem| {
        let place = problem.place.clone();
        let line = place.as_ref().and_then(|(id, _)| app.document.find(*id));
        let sign = if problem.diagnostic.severity == Severity::Error { "error" } else { "warning" };
        let whole = view::problem_text(problem);
        let go = move |app: &mut App| match place.and_then(|(id, bytes)| Some((app.document.find(id)?, bytes))) {
            Some((place, bytes)) => jump_to(app, place, bytes.start),
            None => app.warn(whole),
        };
        let number = line.map_or(String::new(), |place| format!("line {}", place.line + 1));
        Item::new(format!("{sign}: {}", problem.diagnostic.message), go).key(number)
    });
    let picker = Picker::searchable("Errors and warnings", items.collect());
    app.show(picker);
}

/// The problem on the cursor's line in full, as the command line prints it.
pub(super) fn problem_sheet(app: &App) -> Option<Sheet> {
    let problem = view::problem_on(app, super::cursor_line(app, app.focused_text()?)?.id)?;
    let text = report::diagnostic(&app.analyses.latest.as_ref()?.task.sources, &problem.diagnostic, false);
    Some(Sheet::new("Problem", text.lines().map(|line| plain(line, app.theme.style(Role::Text)).into()).collect()))
}
