//! The rules in `#bias` strings, with their places in the user's file.

use super::{Diagnostic, Located, Span, Task, statements};
use crate::asp::{Atom, Parser, Rule, SyntaxError, Token};
use std::ops::Range;

/// Every rule that can be read, and the errors in the rest.
pub fn read_bias(task: &Task) -> (Vec<Located<Rule>>, Vec<Diagnostic>) {
    let (mut rules, mut errors) = (Vec::new(), Vec::new());
    for Located { value: text, span } in &task.bias.programs {
        let escapes = escapes(task.sources.text(*span));
        let place = |offset: usize| span.start as usize + 1 + offset + escapes.partition_point(|&at| at < offset);
        let locate = |range: Range<usize>| Span::new(span.file, place(range.start)..place(range.end));
        let mut parser = Parser::new(text, 0);
        while parser.peek() != Token::End {
            let start = parser.range().start;
            let skipped = matches!(parser.text(), "#show" | "#defined");
            match (!skipped).then(|| rule(&mut parser)) {
                Some(Ok(mut value)) => {
                    task.constants.apply(&mut value);
                    rules.push(Located { value, span: locate(parser.since(start)) });
                    continue;
                }
                Some(Err(error)) => errors.push(Diagnostic {
                    help: error.help,
                    ..Diagnostic::error(locate(error.range), format!("in `#bias`: {}", error.message))
                }),
                None => {}
            }
            parser = Parser::new(text, statements(text, start).next().map_or(text.len(), |broken| broken.range.end));
        }
    }
    (rules, errors)
}

/// The warning for a `#bias` that scores rules as FastLAS does, since its author expects another answer.
pub(super) fn ignored_scores(task: &Task) -> Option<Diagnostic> {
    let is_score = |atom: &Atom| (atom.signature().name.as_str(), atom.signature().arity) == ("penalty", 2);
    let (rules, mut is_read) = (read_bias(task).0, false);
    rules.iter().for_each(|rule| rule.value.each_read(&mut |atom| is_read |= is_score(atom)));
    let scorer = rules.iter().find(|rule| !is_read && rule.value.head.derived().any(is_score))?;
    Some(
        Diagnostic::warning(scorer.span, "`penalty` is FastLAS's scoring, and is ignored, as ILASP ignores it")
            .help("to set the length of a rule, derive `cost(N, Id)`"),
    )
}

fn rule(parser: &mut Parser<'_>) -> Result<Rule, Box<SyntaxError>> {
    let start = parser.range().start;
    parser.saw_predicate_variable = false;
    let rule = parser.rule()?;
    if parser.saw_predicate_variable {
        return Err(SyntaxError::new(parser.since(start), "a variable is used as a predicate")
            .help("a predicate's name begins with a small letter"));
    }
    Ok(rule)
}

/// The offsets, in a string's content, of the characters that `quoted` writes with a backslash.
fn escapes(quoted: &str) -> Vec<usize> {
    let (content, mut found, mut at) = (&quoted.as_bytes()[1..], Vec::new(), 0);
    while at < content.len() {
        if let [b'\\', b'"' | b'\\' | b'n', ..] = content[at..] {
            found.push(at - found.len());
            at += 1;
        }
        at += 1;
    }
    found
}
