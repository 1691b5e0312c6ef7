//! The sheet of each question, and the keys that it offers.

use super::asking::{Asking, Matter, ask};
use super::{glance, no_optimum, steer};
use crate::asp::Rule;
use crate::board::draw::{self, View};
use crate::explain::wording::{Line, Wording};
use crate::explain::{NoSolution, Rivalry, Standing, Suggestion, WholeBoard, read_rule};
use crate::learner::Hypothesis;
use crate::task::Part;
use crate::workbench::App;
use crate::workbench::overlay::{Prompt, Sheet};
use crate::workbench::theme::Role;
use crate::workbench::view::code;
use crate::workbench::view::text::plain;
use itertools::Itertools;
use ratatui::text::{Line as Row, Span};
use std::rc::Rc;

const WHY: &str = "The result";
const WHY_NONE: &str = "Why is there no solution?";
const WHY_NOT: &str = "Why not this rule?";
const QUESTION: &str = "Are the examples enough?";
const SUGGESTIONS: &str = "Suggestions";

/// The columns and rows that a board in a sheet leaves to the frame and the words.
const AROUND_BOARD: (u16, u16) = (12, 14);
const MOST_BOARD: (u16, u16) = (80, 24);

pub fn laid_out(app: &App, lines: &[Line]) -> Vec<Row<'static>> {
    let styled = |text: &str, role| vec![Row::from(plain(text, app.theme.ink(role)))];
    let rows = |line: &Line| match line {
        Line::Heading(text) => styled(text, Role::Heading),
        Line::Text(text) => styled(text, Role::Text),
        Line::Code(text) => vec![[vec![Span::raw("  ")], code(app, text)].concat().into()],
        Line::Note(text) => styled(&format!("    {text}"), Role::Text),
        Line::Board(board) => drawn(app, board),
        Line::Blank => vec![Row::default()],
    };
    lines.iter().flat_map(rows).collect()
}

fn drawn(app: &App, board: &WholeBoard) -> Vec<Row<'static>> {
    let (scene, look, indent) = (board.scene(), app.look(), || Span::raw("    "));
    if !scene.layout.is_grid() || scene.steps.len() > 1 {
        let row = |text: &str| Row::from(vec![indent(), plain(text, app.theme.ink(Role::Text))]);
        return draw::text(&scene, draw::Look { colour: false, ..look }).lines().map(row).collect();
    }
    let side = |screen: u16, around, most| usize::from(screen.saturating_sub(around).min(most));
    let room =
        (side(app.screen.width, AROUND_BOARD.0, MOST_BOARD.0), side(app.screen.height, AROUND_BOARD.1, MOST_BOARD.1));
    let canvas = draw::scene(&scene, &View { look, room, frame: 0, cursor: None }).canvas;
    let row = |y| {
        let dots = (0..canvas.width()).filter_map(|x| canvas.get(x, y));
        let spans =
            dots.filter_map(|dot| Some(Span::styled(dot.glyph?.to_string(), app.theme.dot(dot.ink, dot.paper))));
        std::iter::once(indent()).chain(spans).collect::<Row<'_>>()
    };
    let off_grid = scene.off_grid().map(|note| plain(format!("    {note}"), app.theme.ink(Role::Text)).into());
    (0..canvas.height()).map(row).chain(off_grid).collect()
}

fn result(app: &App) -> Option<Hypothesis> {
    app.run.as_ref()?.result().cloned()
}

pub fn why(app: &mut App) {
    let Some(result) = result(app) else {
        return match app.ask.glance.unsolvable.clone() {
            Some(answer) if answer.complete => show_unsolvable(app, answer),
            so_far => {
                let work = move |asking: &mut Asking<'_>| {
                    so_far.iter().for_each(|answer| (asking.show)(asking.wording.no_solution(answer)));
                    asking.inquiry.why_no_solution(None)
                };
                ask(app, WHY_NONE, work, |app, _, answer| show_unsolvable(app, answer));
            }
        };
    };
    let work = move |Asking { inquiry, wording, show }: &mut Asking<'_>| {
        let review = inquiry.review(&result, &mut |so_far| show(wording.review(&result, so_far)))?;
        Ok((wording.review(&result, &review), review.rivalry))
    };
    ask(app, WHY, work, |app, matter, (lines, rivalry)| {
        app.show(with_answers(Sheet::new(WHY, laid_out(app, &lines)), &matter, rivalry.as_ref()));
    });
}

fn show_unsolvable(app: &mut App, answer: NoSolution) {
    let Some(run) = &app.run else { return };
    let lines = Wording { task: run.task(), space: &run.space }.no_solution(&answer);
    app.ask.glance.unsolvable = Some(answer);
    let mut sheet = Sheet::new(WHY_NONE, laid_out(app, &lines));
    if glance::generator(app).is_some() {
        sheet = sheet.offer("A", "add the choice rule", glance::add_generator);
    }
    if steer::unsteered(app).is_none() {
        sheet = sheet.offer("M", "lift pins and bans", steer::lift_all);
    }
    app.show(sheet);
}

pub fn question(app: &mut App) {
    let Some(result) = result(app).filter(|_| no_optimum(app).is_none()) else { return };
    let work = move |Asking { inquiry, wording, .. }: &mut Asking<'_>| {
        let optima = inquiry.optima(&result)?;
        let rivalry = inquiry.rivalry(&optima)?;
        Ok((wording.rivalry(&result, &rivalry), rivalry))
    };
    ask(app, QUESTION, work, |app, matter, (lines, rivalry)| {
        app.show(with_answers(Sheet::new(QUESTION, laid_out(app, &lines)), &matter, Some(&rivalry)));
    });
}

fn with_answers(sheet: Sheet, matter: &Matter, rivalry: Option<&Rivalry>) -> Sheet {
    let Some(Rivalry::Open(open)) = rivalry else { return sheet };
    let answer = |allowed| add_example(open.board.position.to_example(&matter.task, allowed), question);
    sheet.offer("a", "allowed", answer(true)).offer("n", "not allowed", answer(false))
}

/// Adds an example, learns, and goes on with `then`.
fn add_example(example: String, then: fn(&mut App)) -> impl FnOnce(&mut App) {
    move |app| {
        // The file may have changed on disk under the sheet, and the example's id be taken.
        if let Some(reason) = no_optimum(app) {
            return app.warn(reason);
        }
        app.append_and_learn(Part::Examples, &example);
        app.ask.then = Some(then);
    }
}

pub fn ask_for_rule(app: &mut App) {
    prompt(app, "A rule that you expected in the result.", &app.selection.rule.iter().join(""));
}

fn prompt(app: &mut App, help: &str, text: &str) {
    app.show(Prompt::new(WHY_NOT, help, text, |app, text| {
        match app.run.as_ref().map(|run| read_rule(run.task(), "rule", &text)) {
            Some(Ok(rule)) => why_not(app, rule),
            Some(Err((_, fault))) => prompt(app, &fault.message, &text),
            None => {}
        }
    }));
}

fn why_not(app: &mut App, rule: Rule) {
    let work = move |asking: &mut Asking<'_>| asking.inquiry.why_not(&rule);
    ask(app, WHY_NOT, work, |app, matter, answer| {
        let mut sheet = Sheet::new(WHY_NOT, laid_out(app, &matter.wording().why_not(&answer)));
        if let (Standing::Tied(_) | Standing::Dearer(_), Some(id)) = (&answer.standing, answer.id) {
            sheet = sheet.offer("=", "pin it", move |app| steer::pin_rule(app, matter.space.rule(id)));
        }
        app.show(sheet);
    });
}

pub fn suggest(app: &mut App) {
    let Some(result) = result(app).filter(|_| no_optimum(app).is_none()) else { return };
    let work = move |asking: &mut Asking<'_>| asking.inquiry.suggest(&result);
    ask(app, SUGGESTIONS, work, |app, matter, all| show_suggestion(app, Rc::new((matter, all)), 0));
}

fn show_suggestion(app: &mut App, found: Rc<(Matter, Vec<Suggestion>)>, index: usize) {
    let (matter, all) = &*found;
    let Some(suggestion) = all.get(index) else {
        let none = Line::Text(matter.wording().no_suggestion().into());
        return app.show(Sheet::new(SUGGESTIONS, laid_out(app, &[none])));
    };
    let mut lines = vec![Line::Code(matter.space.rule(suggestion.rule).to_string())];
    lines.extend(matter.wording().suggestion(suggestion));
    let accept = add_example(suggestion.board.position.to_example(&matter.task, false), suggest);
    let turn = |by: usize| {
        let (found, index) = (found.clone(), (index + by) % all.len());
        move |app: &mut App| show_suggestion(app, found, index)
    };
    let mut sheet = Sheet::new(format!("Suggestion {} of {}", index + 1, all.len()), laid_out(app, &lines));
    sheet = sheet.offer("a", "accept: add the board as #neg", accept);
    if all.len() > 1 {
        sheet = sheet.offer("n", "next", turn(1)).offer("p", "previous", turn(all.len() - 1));
    }
    app.show(sheet);
}
