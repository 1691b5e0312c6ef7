//! The space pane as a list of rules. Only those on view are printed.

use super::text::{clip, count, draw_lines, grouped, plain, scroll_to};
use super::{code, draw_hint, gutter};
use crate::report::rule_name;
use crate::task::Part;
use crate::workbench::theme::Role;
use crate::workbench::{App, Pane, rules};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::sync::Arc;

pub fn title(app: &App) -> Option<String> {
    let (browser, all) = (&app.browser, count(app.browser.space()?.len(), "rule"));
    Some(match (grouped(browser.len()), browser.filter.trim()) {
        (some, _) if browser.only_marked || rules::lists_marked(app) => format!("{some} marked of {all}"),
        (_, "") => all,
        (some, filter) => format!("{some} of {all} · /{filter}"),
    })
}

pub fn draw(app: &App, inside: Rect, frame: &mut Frame) {
    let browser = &app.browser;
    let Some(space) = browser.space().filter(|_| browser.len() > 0) else {
        let hint = if browser.open { "No rule to list. / changes the filter, and b shows the text." } else { "" };
        return draw_hint(app, hint, inside, frame);
    };
    let run = app.run.as_ref().filter(|run| Arc::ptr_eq(&run.space, space));
    let top = scroll_to(&browser.top, browser.cursor, browser.len(), inside.height.into());
    let line = |row| {
        let rule = browser.get(row)?;
        let is_current = row == browser.cursor && app.focus == Pane::Source(Part::Space);
        let marks = run.map_or([(' ', Role::Text); _], |run| gutter::of_rule(run, rule));
        let mut line = Line::from_iter(gutter::spans(app, marks));
        line.push_span(plain(if is_current { "▸" } else { " " }, app.theme.style(Role::Key)));
        line.push_span(plain(
            format!("{:1$} ", rule_name(rule), space.len().to_string().len() + 1),
            app.theme.style(Role::Faint),
        ));
        line.extend(code(app, &format!("{} ~ {}", space.length(rule), space.rule(rule))));
        Some(clip(line, inside.width.into()).style(app.theme.ink(if is_current {
            Role::CursorLine
        } else {
            Role::Text
        })))
    };
    draw_lines((top..).map_while(line), inside, frame.buffer_mut());
    super::draw_scrollbar(app, Pane::Source(Part::Space), top, browser.len(), inside, frame.buffer_mut());
}
