//! The three panes of text.

use super::status::severity_role;
use super::text::{byte_at_column, clip, column_of, count, grouped, plain, scroll_to};
use super::{draw_hint, gutter};
use crate::report::rule_name;
use crate::task::Part;
use crate::workbench::document::{LineId, Position};
use crate::workbench::theme::Role;
use crate::workbench::{App, Pane, editor};
use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::{self, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};
use std::ops::Range;

/// The columns kept on view beside the cursor.
const SIDE_MARGIN: usize = 4;
/// How many bytes to the left of the view the highlighter starts.
const LOOK_BACK: usize = 300;

pub fn title(app: &App, part: Part) -> Option<String> {
    let latest = app.analyses.latest.as_ref();
    let detail = match part {
        Part::Background => None,
        Part::Examples => coverage(app).or_else(|| Some(count(latest?.task.examples.len(), "example"))),
        Part::Space => latest.and_then(|latest| match &latest.space {
            Some(space) => Some(count(space.len(), "rule")),
            None => (!latest.complete && !app.analyses.held).then(|| "counting…".into()),
        }),
    };
    let place = app.document.rows(part).get(app.cursor(part).at.row).filter(|_| app.document.files.len() > 1);
    let file = place.map(|place| app.document.files[place.file].name());
    detail.into_iter().chain(file).reduce(|detail, file| format!("{detail} · {file}"))
}

fn coverage(app: &App) -> Option<String> {
    let run = app.run.as_ref().filter(|_| !app.is_stale())?;
    let covered = run.task().example_ids().map(|id| run.covers(id).map(usize::from)).sum::<Option<usize>>()?;
    Some(format!("{} of {} covered", grouped(covered), grouped(run.task().examples.len())))
}

/// The columns of a line number, with a space before it where there is room.
fn digits(app: &App) -> usize {
    let lines = app.document.files.iter().map(|file| file.lines().len()).max().unwrap_or(0);
    lines.max(10).ilog10() as usize + 1 + usize::from(app.screen.width >= 100)
}

/// The part of a pane's inside that is not gutter.
fn text_area(app: &App, inside: Rect) -> Rect {
    let gutter = ((gutter::WIDTH + digits(app) + 1) as u16).min(inside.width);
    Rect { x: inside.x + gutter, width: inside.width - gutter, ..inside }
}

/// The place in the text under a point, which may lie beyond the pane.
pub fn position_at(app: &App, part: Part, inside: Rect, point: layout::Position) -> Position {
    let (cursor, area) = (app.cursor(part), text_area(app, inside));
    let row = (cursor.top.get() + usize::from(point.y)).saturating_sub(area.y.into()).min(app.document.last_row(part));
    let column = cursor.left.get() + usize::from(point.x.saturating_sub(area.x));
    Position { row, column: byte_at_column(app.document.text(part, row), column) }
}

pub fn draw(app: &App, part: Part, inside: Rect, frame: &mut Frame) {
    let (cursor, rows, area) = (app.cursor(part), app.document.rows(part), text_area(app, inside));
    let (focused, width) = (app.focused_text() == Some(part), usize::from(area.width));
    let column = column_of(app.document.text(part, cursor.at.row), cursor.at.column);
    let margin = SIDE_MARGIN.min(width / 3);
    let left = cursor.left.get().min(column.saturating_sub(margin)).max((column + margin + 1).saturating_sub(width));
    let left = if focused && column + margin >= width { left } else { 0 };
    cursor.left.set(left);
    let marked = (!focused).then(|| marked_row(app, part)).flatten();
    if let Some(first) = marked.filter(|_| part == Part::Space) {
        cursor.top.set(first);
    }
    let top = scroll_to(&cursor.top, marked.unwrap_or(cursor.at.row), rows.len(), inside.height.into());

    if rows.is_empty() && !(focused && app.editor.typing) {
        let hint = match part {
            Part::Background => "Press 1, then enter, and type what is known: facts and rules.",
            Part::Examples => "Press 2, then enter, and type an example: #pos({p}, {q}).",
            Part::Space => "Press 3, then enter, and type a candidate, 2 ~ p :- q., or modes, #modeh(p).",
        };
        return draw_hint(app, hint, inside, frame);
    }
    for (screen_row, row) in inside.rows().zip(top..rows.len()) {
        let line = app.document.line(part, row).expect("a row of the pane");
        let is_current = focused && row == cursor.at.row;
        let number_style = app.theme.style(if is_current { Role::Key } else { Role::Faint });
        let number = plain(format!("{:>1$} ", rows[row].line + 1, digits(app)), number_style);
        if is_current {
            frame.buffer_mut().set_style(screen_row, app.theme.style(Role::CursorLine));
        }
        frame.render_widget(Line::from_iter(gutter::of_line(app, line.id).into_iter().chain([number])), screen_row);
        frame.render_widget(text_line(app, part, row, left, width), screen_row.intersection(area));
    }
    super::draw_scrollbar(app, Pane::Source(part), top, rows.len(), inside, frame.buffer_mut());
    if focused && app.overlays.is_empty() && column - left.min(column) < width {
        frame.set_cursor_position((area.x + column.saturating_sub(left) as u16, area.y + (cursor.at.row - top) as u16));
    }
}

/// The row that the selected iteration is about, or else a candidate of the hypothesis on view.
fn marked_row(app: &App, part: Part) -> Option<usize> {
    let run = app.run.as_ref()?;
    let (places, failed) = (&run.analysis.places, run.counterexample().and(run.failed_example()));
    let first = |wanted: &dyn Fn(_) -> bool| {
        (0..app.document.rows(part).len()).find(|&row| app.document.line(part, row).is_some_and(|line| wanted(line.id)))
    };
    match part {
        Part::Examples if failed.is_some() => first(&|id| places.examples.get(&id).copied() == failed),
        Part::Space if failed.is_some() => {
            first(&|id| places.candidates.get(&id).is_some_and(|&rule| run.naming(rule).is_some()))
        }
        _ => None,
    }
}

/// What shows of a row from the screen column `left` on, with its notes.
fn text_line(app: &App, part: Part, row: usize, left: usize, width: usize) -> Line<'static> {
    let (line, theme) = (app.document.line(part, row).expect("a row of the pane"), &app.theme);
    let (text, places) = (&*line.text, app.analyses.latest.as_ref().map(|latest| &latest.places));
    let start = byte_at_column(text, left);
    let shown = start..text.ceil_char_boundary(start + byte_at_column(&text[start..], width) + 1);
    let read = text.floor_char_boundary(start.saturating_sub(LOOK_BACK));
    let in_comment = places.is_some_and(|places| places.commented.contains(&line.id));
    let shifted = |bytes: Range<usize>| bytes.start + read..bytes.end + read;
    let roles = app.highlighter.roles(&text[read..shown.end], in_comment);
    let mut coats = roles.iter().map(|(bytes, role)| (shifted(bytes.clone()), theme.ink(*role))).collect_vec();

    let problem = gutter::problem_on(app, line.id);
    let underline = |role| theme.style(role).add_modifier(Modifier::UNDERLINED);
    coats.extend(problem.and_then(|it| Some((it.place.as_ref()?.1.clone(), underline(severity_role(it))))));
    let matches = editor::find_in(&text[read..shown.end], &app.editor.sought);
    coats.extend(matches.into_iter().map(|bytes| (shifted(bytes), theme.style(Role::Match))));
    let selection = app.cursor(part).selection().filter(|(from, to)| (from.row..=to.row).contains(&row));
    coats.extend(selection.map(|(from, to)| {
        let bytes = if from.row == row { from.column } else { 0 }..if to.row == row { to.column } else { usize::MAX };
        (bytes, theme.style(Role::Selection))
    }));

    let style_at = |byte| {
        coats.iter().filter(|(bytes, _)| bytes.contains(&byte)).fold(Style::new(), |style, coat| style.patch(coat.1))
    };
    let edges = coats.iter().flat_map(|(bytes, _)| [bytes.start, bytes.end]).filter(|edge| shown.contains(edge));
    let edges = edges.chain([shown.start, shown.end]).map(|edge| text.floor_char_boundary(edge)).sorted().dedup();
    let mut spans = edges.tuple_windows().map(|(from, to)| plain(&text[from..to], style_at(from))).collect_vec();
    spans.extend(selection.filter(|(_, to)| to.row > row).map(|_| plain(" ", theme.style(Role::Selection))));
    let is_current = app.focused_text() == Some(part) && app.cursor(part).at.row == row;
    spans
        .extend(editor::suggestion(app, part).filter(|_| is_current).map(|rest| plain(rest, theme.style(Role::Faint))));

    let used: usize = spans.iter().map(Span::width).sum();
    let note = note(app, line.id);
    match (problem, note) {
        (Some(problem), _) if used + 12 < width => {
            spans.push(plain(format!("  {}", problem.diagnostic.message), theme.style(severity_role(problem))));
        }
        (_, Some(note)) if used + note.len() <= width || !is_current => {
            let room = width.saturating_sub(note.len());
            spans = clip(spans.into(), room).spans;
            spans.push(plain(format!("{note:>0$}", width - used.min(room)), theme.style(Role::Info)));
        }
        _ => {}
    }
    clip(spans.into(), width)
}

/// What stands at the right of a line: a mode's share, or the name by which the trace calls a candidate.
fn note(app: &App, line: LineId) -> Option<String> {
    let stepping = app.run.as_ref().filter(|run| run.is_inspected());
    let name = stepping.and_then(|run| run.analysis.places.candidates.get(&line)).map(|&rule| rule_name(rule));
    let share = || Some(count(*app.analyses.latest.as_ref()?.places.shares.get(&line)?, "rule"));
    name.or_else(share).map(|note| format!(" {note}"))
}
