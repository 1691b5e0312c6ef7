//! The rules in `#bias` strings, with their places in the user's file.

use crate::asp::{Parser, Rule, SyntaxError, Token};
use crate::task::{Diagnostic, Located, Span, Task, statements};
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
