//! Browsing and filtering the rules of the space, of which there may be millions.

use super::command::Command;
use super::command::Scope::{Global, Rules};
use super::jobs::Lane;
use super::overlay::Prompt;
use super::run::naming;
use super::{App, Pane};
use crate::asp::Rule;
use crate::learner::Constraint;
use crate::space::{RuleId, Space};
use crate::task::Part;
use crate::{Cancel, Error};
use itertools::Itertools;
use std::cell::Cell;
use std::sync::Arc;

const FILTERING: Lane = Lane("filtering the rules");
const PAGE: isize = 20;

pub const COMMANDS: &[Command] = &[
    Command::new(Rules, &["b", "esc", "enter"], "Go back to the space's text", |app| app.browser.open = false)
        .hint("text", 1),
    Command::new(Global, &["b"], "Browse the rules of the space", open)
        .unless(App::no_task)
        .hint("browse rules", 3)
        .hint_when(|app| app.focus == Pane::Source(Part::Space)),
    Command::new(Rules, &["/"], "Filter the rules", ask_filter).hint("filter", 0),
    Command::new(Rules, &["f"], "List only the rules that the selection holds or names, or all", |app| {
        app.browser.only_marked ^= true;
    })
    .hint("marked only", 4),
    Command::new(Rules, &["up", "k"], "Select the rule above", |app| app.browser.move_by(-1)),
    Command::new(Rules, &["down", "j"], "Select the rule below", |app| app.browser.move_by(1)),
    Command::new(Rules, &["pgup"], "Go up a page of rules", |app| app.browser.move_by(-PAGE)),
    Command::new(Rules, &["pgdn"], "Go down a page of rules", |app| app.browser.move_by(PAGE)),
    Command::new(Rules, &["home", "g"], "Select the first rule", |app| app.browser.move_by(isize::MIN)),
    Command::new(Rules, &["end", "G"], "Select the last rule", |app| app.browser.move_by(isize::MAX)),
];

#[derive(Default)]
pub struct Browser {
    /// Whether the space pane lists rules instead of its text.
    pub open: bool,
    pub filter: String,
    pub only_marked: bool,
    pub cursor: usize,
    pub top: Cell<usize>,
    /// What the list is made, or being made, for.
    request: Option<Request>,
    listed: Option<(Arc<Space>, Option<Vec<RuleId>>)>,
}

#[derive(Clone)]
struct Request {
    space: Arc<Space>,
    filter: String,
    /// The hypothesis on view and its constraints, if only their rules are wanted.
    marked: Option<(Vec<RuleId>, Vec<Constraint>)>,
}

impl Browser {
    pub fn space(&self) -> Option<&Arc<Space>> {
        self.listed.as_ref().map(|(space, _)| space)
    }

    pub fn len(&self) -> usize {
        self.listed.as_ref().map_or(0, |(space, some)| some.as_ref().map_or(space.len(), Vec::len))
    }

    pub fn get(&self, row: usize) -> Option<RuleId> {
        let (_, some) = self.listed.as_ref().filter(|_| row < self.len())?;
        Some(some.as_ref().map_or(RuleId(row as u32), |rules| rules[row]))
    }

    pub fn rule(&self) -> Option<(&Arc<Space>, RuleId)> {
        self.space().zip(self.get(self.cursor))
    }

    pub fn move_by(&mut self, rows: isize) {
        self.cursor = self.cursor.saturating_add_signed(rows).min(self.len().saturating_sub(1));
    }
}

fn open(app: &mut App) {
    app.browser.open = true;
    app.focus = Pane::Source(Part::Space);
}

fn ask_filter(app: &mut App) {
    let help = "Words that a rule must hold. -word: one that it must not hold. Empty: all rules.";
    app.show(Prompt::new("Filter the rules", help, &app.browser.filter, |app, text| app.browser.filter = text));
}

/// While an iteration is looked at from another pane, generated rules have no line of text to be
/// marked on, so the pane lists the marked ones.
pub fn lists_marked(app: &App) -> bool {
    let stepping = |run: &super::run::Run| run.moment().is_some() && run.is_inspected();
    let generated = |run: &&super::run::Run| run.space.len() > run.task().candidates.len();
    app.focus != Pane::Source(Part::Space) && app.run.as_ref().filter(generated).is_some_and(stepping)
}

/// Makes the list again if what it shows has changed.
pub fn follow(app: &mut App) {
    let for_trace = lists_marked(app);
    let run = app.run.as_ref().filter(|_| for_trace || app.browser.only_marked);
    let space = run.map(|run| &run.space).or(app.analyses.sound.as_ref().and_then(|sound| sound.space.as_ref()));
    let Some(space) = space.filter(|_| app.browser.open || for_trace).cloned() else {
        (app.browser.request, app.browser.listed) = (None, None);
        return app.jobs.cancel(FILTERING);
    };
    let held = run.map(|run| run.hypothesis().map(|shown| shown.rules.clone()).unwrap_or_default());
    let request = Request {
        space,
        filter: if for_trace { String::new() } else { app.browser.filter.clone() },
        marked: held.zip(run.map(|run| run.constraints().cloned().collect())),
    };
    let same = |old: &Request| {
        Arc::ptr_eq(&old.space, &request.space) && (&old.filter, &old.marked) == (&request.filter, &request.marked)
    };
    if app.browser.request.as_ref().is_some_and(same) {
        return;
    }
    app.browser.request = Some(request.clone());
    let work = move |cancel: &Cancel| Ok((request.space.clone(), request.list(cancel)?));
    app.spawn(FILTERING, work, |app, listed| (app.browser.listed, app.browser.cursor) = (Some(listed), 0));
}

impl Request {
    /// `None` for all rules.
    fn list(&self, cancel: &Cancel) -> Result<Option<Vec<RuleId>>, Error> {
        let space = &self.space;
        let mut rules = match &self.marked {
            None if self.filter.trim().is_empty() => return Ok(None),
            None => space.ids().collect_vec(),
            Some((held, constraints)) => {
                let named = |rule: &RuleId| constraints.iter().any(|constraint| naming(constraint, *rule).is_some());
                held.iter().copied().chain(space.ids().filter(|rule| !held.contains(rule)).filter(named)).collect()
            }
        };
        // Rules share their heads and literals, so each of those is printed once, and no rule is.
        let heads = space.heads().map(|head| Rule { head: head.clone(), body: Vec::new() }.to_string()).collect_vec();
        let literals = space.literals().map(|literal| literal.to_string()).collect_vec();
        for word in self.filter.split_whitespace() {
            if cancel.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let (word, wanted) = word.strip_prefix('-').map_or((word, true), |word| (word, false));
            let word = word.trim_end_matches([',', '.']);
            let [in_head, in_literal] =
                [&heads, &literals].map(|all| all.iter().map(|s| s.contains(word)).collect_vec());
            rules.retain(|&id| {
                let (candidate, body) = (space.candidate(id), space.body(space.candidate(id).body));
                let holds = in_head[candidate.head.index()] || body.iter().any(|literal| in_literal[literal.index()]);
                (holds || (word == ":-" && !body.is_empty())) == wanted
            });
        }
        Ok(Some(rules))
    }
}
