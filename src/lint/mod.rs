//! Everything that can be said about a task without learning from it.

mod arithmetic;
mod bias;
mod modes;
mod predicates;

use crate::asp::{Name, Rule, Token, Tokens};
use crate::space::{Space, repeated_candidates};
use crate::task::{Diagnostic, ModeKind, Reading, Span, Task};
use crate::{Cancel, Error};

/// The most warnings of one kind. More would bury the rest, and say nothing new.
pub const MAX_ALIKE: usize = 20;

/// All errors, warnings and notices of a task, the reader's included, in the order of their positions.
///
/// `space` is the outcome of [`Space::of`], whose failure is reported too. Pass `None` when it is not at hand,
/// as after a syntax error: only the findings about the space as a whole are then left out.
pub fn check(
    reading: &Reading,
    space: Option<Result<&Space, &Error>>,
    cancel: &Cancel,
) -> Result<Vec<Diagnostic>, Error> {
    let task = &reading.task;
    let mut found = reading.diagnostics.clone();
    found.extend(crate::ground::faults(task, cancel)?);
    found.extend(bias::check(task, cancel)?);
    found.extend(misspellings(task, &reading.diagnostics));
    found.extend(crate::board::diagnostics(task).into_iter().take(MAX_ALIKE));
    found.extend(repeats(task));
    match space {
        Some(Err(Error::Cancelled)) => return Err(Error::Cancelled),
        Some(Err(error)) => found.extend(Some(error.diagnostic()).filter(|failure| !found.contains(failure))),
        Some(Ok(space)) if space.is_empty() && !found.iter().any(Diagnostic::is_error) => found.push(empty_space(task)),
        _ => {}
    }
    found.sort_by_key(|diagnostic| diagnostic.span);
    Ok(found)
}

/// The warnings that can explain a surprising result, for a task that has been learned from.
pub fn slips(task: &Task, space: &Space) -> Vec<Diagnostic> {
    let mut found = misspellings(task, &[]);
    found.extend(space.is_empty().then(|| empty_space(task)));
    found.sort_by_key(|diagnostic| diagnostic.span);
    found
}

/// `read` is what the reader found.
fn misspellings(task: &Task, read: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut found = predicates::check(task, read);
    found.extend(arithmetic::check(task));
    // A statement that could not be read may be the very declaration that a mode lacks.
    if !read.iter().any(Diagnostic::is_error) {
        found.extend(modes::check(task));
    }
    found
}

fn repeats(task: &Task) -> impl Iterator<Item = Diagnostic> {
    repeated_candidates(task).into_iter().take(MAX_ALIKE).map(|(repeat, kept)| {
        let [repeat, kept] = [repeat, kept].map(|index| &task.candidates[index]);
        let mut place = format!("line {}", task.sources.position(kept.span).0);
        if kept.span.file != repeat.span.file {
            place += &format!(" of {}", task.sources.get(kept.span.file).path.display());
        }
        Diagnostic::warning(repeat.span, format!("this candidate repeats the one on {place}"))
            .help(format!("they count as one rule, of length {}; remove this one", kept.value.length))
    })
}

fn empty_space(task: &Task) -> Diagnostic {
    let (first_mode, first_program) = (task.bias.modes.first(), task.bias.programs.first());
    let has = |kind| task.bias.modes.iter().any(|mode| mode.kind == kind);
    let help = match (first_mode, first_program) {
        (None, None) => "list candidates, as in `2 ~ p(X) :- q(X).`, or declare modes such as `#modeh` and `#modeb`",
        (None, Some(_)) if !task.flags.bias_stands_alone => {
            "`#bias` filters the rules of the modes; to let it write rules itself, use `--override-default-sm`"
        }
        (_, Some(_)) => "check that `#bias` lets some rule through",
        _ if task.flags.no_choice_rules && has(ModeKind::ChoiceHead) => "`-na` turns off the rules of `#modeha`",
        _ if task.flags.no_constraints && !has(ModeKind::Head) => {
            "`-nc` turns off constraints, and there is no `#modeh`"
        }
        _ if has(ModeKind::WeakBody) && !has(ModeKind::Body) => {
            "a weak constraint needs a `#weight` that fits its body"
        }
        _ => "each variable needs a positive `#modeb` atom of its type, within `#maxv` and `-ml`",
    };
    let span = first_mode.map(|mode| mode.span).or(first_program.map(|program| program.span));
    Diagnostic::warning(span, "the hypothesis space is empty, so no rule can be learned").help(help)
}

/// The rules of the background and the contexts, and the candidates, each with its place.
fn written_rules(task: &Task) -> impl Iterator<Item = (&Rule, Span)> {
    let given = task.background.iter().chain(task.contexts.iter().flat_map(|context| &context.rules));
    let candidates = task.candidates.iter().map(|candidate| (&candidate.value.rule, candidate.span));
    given.map(|rule| (&rule.value, rule.span)).chain(candidates)
}

/// The names in `span`, each with its place.
fn names_in(task: &Task, span: Span) -> impl Iterator<Item = (&str, Span)> {
    let text = &task.sources.get(span.file).text[..span.end as usize];
    let names = Tokens::new(text, span.start as usize).filter(|lexeme| lexeme.token == Token::Identifier);
    names.map(move |lexeme| (&text[lexeme.range.clone()], Span::new(span.file, lexeme.range)))
}

/// The first place of `name` in `span`, or else all of `span`.
fn narrow(task: &Task, span: Span, name: Name) -> Span {
    names_in(task, span).find(|(text, _)| *text == name.as_str()).map_or(span, |(_, place)| place)
}
