//! Help for each directive.

use crate::asp::{Token, Tokens};
use crate::workbench::App;
use crate::workbench::overlay::Sheet;
use crate::workbench::theme::Role;
use crate::workbench::view::text::plain;
use ratatui::text::Line;

pub struct Help {
    pub form: &'static str,
    pub about: &'static str,
}

const fn help(form: &'static str, about: &'static str) -> Help {
    Help { form, about }
}

const DIRECTIVES: &[Help] = &[
    help(
        "#pos(id@penalty, {inclusions}, {exclusions}, {context}).",
        "Some answer set holds every inclusion and no exclusion. The id, penalty and context are optional.",
    ),
    help(
        "#neg(id@penalty, {inclusions}, {exclusions}, {context}).",
        "No answer set holds every inclusion and no exclusion. The id, penalty and context are optional.",
    ),
    help("#brave_ordering(id@penalty, e1, e2, <).", "Some answer set of e1 is preferred to some answer set of e2."),
    help("#cautious_ordering(id@penalty, e1, e2, <).", "Every answer set of e1 is preferred to every one of e2."),
    help("#modeh(p(var(type), const(type))).", "An atom that may be the head of a normal rule."),
    help("#modeha(recall, p(var(type))).", "An atom that may stand in the head of a choice rule."),
    help(
        "#modeb(recall, p(var(type)), (positive)).",
        "An atom that may stand in a body, at most `recall` times. Options: positive, symmetric, anti_reflexive.",
    ),
    help("#modeo(recall, p(var(type)), (positive)).", "An atom that may stand in the body of a weak constraint."),
    help("#modec(recall, p(var(type))).", "An atom that may be the condition of another, after a colon."),
    help("#modem(length, guard(type/arity)).", "Which predicates may fill a metarule, and the length of each rule."),
    help("#predicate(type, name/arity).", "A predicate that may fill a metarule."),
    help("#constant(type, value).", "A value that may replace const(type) in a mode. Ranges are allowed."),
    help("#maxv(3).", "The most variables in one generated rule."),
    help("#minhl(1).", "The fewest atoms in the head of a generated choice rule."),
    help("#maxhl(2).", "The most atoms in the head of a generated choice rule."),
    help("#maxp(2).", "How many priority levels generated weak constraints may use."),
    help("#weight(1).", "A weight for generated weak constraints: an integer, or the type of a variable."),
    help("#bias(\":- body(p(X)), body(q(X)).\").", "A program over head/1 and body/1 that filters generated rules."),
    help("#max_penalty(15).", "The highest score allowed. Without it there is no bound."),
    help("#disallow_multiple_head_variables.", "Keeps the head of a generated choice rule to one variable."),
    help("#const n = 4.", "Names a value for the whole task."),
    help("#include \"other.las\".", "Reads another file, found from this file's folder, as part of the task."),
    help("#show p/2.", "Chooses the predicates on display. It has no effect on learning."),
    help("#minimize { W@L, X : p(X,W) }.", "Prefers answer sets whose weights add up to less."),
    help("#maximize { W@L, X : p(X,W) }.", "Prefers answer sets whose weights add up to more."),
    help("#external p(X) : q(X).", "Declares atoms that the grounder must not simplify away."),
    help("#defined p/2.", "Says that a predicate is meant to have no rules."),
];

const CANDIDATE: Help = help("2 ~ p(X) :- q(X).", "A rule that the hypothesis may hold, after its length.");

pub fn find(word: &str) -> Option<&'static Help> {
    DIRECTIVES.iter().find(|help| help.form.split(['(', ' ', '.']).next() == Some(word))
}

/// The help for the last directive that starts before the cursor on its line.
pub fn under_cursor(app: &App) -> Option<&'static Help> {
    let part = app.focused_text()?;
    let at = app.cursor(part).at;
    let line = app.document.text(part, at.row);
    let before = Tokens::new(line, 0).enumerate().take_while(|(index, one)| *index < 2 || one.range.start <= at.column);
    let helps = before.filter_map(|(index, lexeme)| match lexeme.token {
        Token::Directive => find(&line[lexeme.range]),
        Token::Tilde if index == 1 => Some(&CANDIDATE),
        _ => None,
    });
    helps.last()
}

/// Shows the problem on the cursor's line, or the help for its directive, or else for all.
pub(super) fn show(app: &mut App) {
    if let Some(sheet) = super::search::problem_sheet(app) {
        return app.show(sheet);
    }
    let helps = under_cursor(app).map_or_else(|| DIRECTIVES.iter().chain([&CANDIDATE]).collect(), |help| vec![help]);
    let entry = |help: &Help| {
        [(help.form.to_owned(), Role::Directive), (format!("  {}", help.about), Role::Text)]
            .map(|(text, role)| Line::from(plain(text, app.theme.style(role))))
    };
    let sheet = Sheet::new("Directives", helps.into_iter().flat_map(entry).collect());
    app.show(sheet);
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_directive_has_help() {
        for (name, _) in crate::task::DIRECTIVES {
            assert!(super::find(name).is_some(), "{name}");
        }
    }
}
