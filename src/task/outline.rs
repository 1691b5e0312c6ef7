//! Cutting a text into statements by its tokens alone, so that half-typed text has an outline too.

use crate::asp::{Lexeme, Token, Tokens};
use std::ops::Range;

/// The three parts of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Background,
    Examples,
    Space,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub part: Part,
    /// From its first token to its last.
    pub range: Range<usize>,
}

/// The statements from byte `start` on. One that is never closed ends before the next line that
/// begins with an example, a bias directive or `N ~`.
pub fn statements(text: &str, start: usize) -> impl Iterator<Item = Statement> {
    let code = |lexeme: &Lexeme| !matches!(lexeme.token, Token::Comment | Token::BlockComment);
    let mut tokens = Tokens::new(text, start).filter(code).peekable();
    std::iter::from_fn(move || {
        let first = tokens.next()?;
        let part = part_opened_by(text, &first);
        let (mut last, mut depth, mut weak) = (first.clone(), 0, false);
        loop {
            match last.token {
                Token::OpenParen | Token::OpenBrace | Token::OpenBracket => depth += 1,
                Token::CloseBracket if weak && depth <= 1 => break,
                Token::CloseParen | Token::CloseBrace | Token::CloseBracket => depth -= 1,
                Token::WeakIf | Token::Directive if depth == 0 => {
                    weak |= matches!(&text[last.range.clone()], ":~" | "#heuristic" | "#external" | "#const");
                }
                Token::Dot if depth <= 0 || part == Part::Background => {
                    if !(weak && tokens.peek().is_some_and(|next| next.token == Token::OpenBracket)) {
                        break;
                    }
                    depth = 0;
                }
                _ => {}
            }
            let continues = |next: &Lexeme| {
                part_opened_by(text, next) == Part::Background || !text[last.range.end..next.range.start].contains('\n')
            };
            match tokens.next_if(continues) {
                Some(next) => last = next,
                None => break,
            }
        }
        Some(Statement { part, range: first.range.start..last.range.end })
    })
}

fn part_opened_by(text: &str, lexeme: &Lexeme) -> Part {
    match lexeme.token {
        Token::Number if text[lexeme.range.end..].trim_start().starts_with('~') => Part::Space,
        Token::Directive => {
            let word = &text[lexeme.range.clone()];
            super::DIRECTIVES.iter().find(|(name, _)| *name == word).map_or(Part::Background, |&(_, part)| part)
        }
        _ => Part::Background,
    }
}
