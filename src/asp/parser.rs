//! The parser's cursor and its errors. The grammar is in `parse_term` and `parse_rule`.

use super::{Lexeme, Rule, Term, Token, Tokens};
use std::ops::Range;

/// How deeply terms may nest, in a file or by grounding. It keeps every recursion off the end of
/// the stack, clingo's too.
pub const MAX_NESTING: u32 = 500;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

impl SyntaxError {
    pub fn new(range: Range<usize>, message: impl Into<String>) -> Box<Self> {
        Box::new(Self { range, message: message.into(), help: None })
    }

    pub fn help(mut self: Box<Self>, help: impl Into<String>) -> Box<Self> {
        self.help = Some(help.into());
        self
    }
}

pub(super) type Parsed<T> = Result<T, Box<SyntaxError>>;

/// Reads one rule. The full stop may be left out.
pub fn parse_rule(text: &str) -> Result<Rule, Box<SyntaxError>> {
    Parser::whole(text, Parser::rule)
        .or_else(|error| Parser::whole(&format!("{text}\n."), Parser::rule).map_err(|_| error))
}

pub fn parse_term(text: &str) -> Result<Term, Box<SyntaxError>> {
    Parser::whole(text, Parser::term)
}

#[derive(Clone)]
pub struct Parser<'a> {
    source: &'a str,
    tokens: Tokens<'a>,
    current: Lexeme,
    previous_end: usize,
    pub(super) depth: u32,
    /// Set when a variable is used as a predicate, as in metarules.
    pub saw_predicate_variable: bool,
    /// The line comments passed so far that begin with `%@`.
    pub annotations: Vec<Range<usize>>,
}

impl<'a> Parser<'a> {
    /// Starts at byte `start`, which must lie between characters.
    pub fn new(source: &'a str, start: usize) -> Self {
        let mut parser = Self {
            source,
            tokens: Tokens::new(source, start),
            current: Lexeme { token: Token::End, range: start..start },
            previous_end: start,
            depth: 0,
            saw_predicate_variable: false,
            annotations: Vec::new(),
        };
        parser.advance();
        parser
    }

    fn whole<T>(source: &'a str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut parser = Self::new(source, 0);
        let value = read(&mut parser)?;
        parser.expect(Token::End, "nothing more")?;
        Ok(value)
    }

    #[inline]
    pub fn peek(&self) -> Token {
        self.current.token
    }

    /// The token after the current one.
    pub fn peek_second(&self) -> Token {
        let mut tokens = self.tokens.clone().map(|lexeme| lexeme.token);
        tokens.find(|token| !matches!(token, Token::Comment | Token::BlockComment)).unwrap_or(Token::End)
    }

    /// Where the current token is.
    pub fn range(&self) -> Range<usize> {
        self.current.range.clone()
    }

    /// From `start` to the end of the last token read.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.previous_end.max(start)
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.range()]
    }

    /// Passes the current token, and returns its text.
    #[inline]
    pub fn advance(&mut self) -> &'a str {
        let text = self.text();
        self.previous_end = self.current.range.end;
        self.current = loop {
            match self.tokens.next() {
                Some(Lexeme { token: Token::Comment | Token::BlockComment, range }) => {
                    if self.source[range.clone()].starts_with("%@") {
                        self.annotations.push(range);
                    }
                }
                Some(lexeme) => break lexeme,
                None => break Lexeme { token: Token::End, range: self.source.len()..self.source.len() },
            }
        };
        text
    }

    #[inline]
    pub fn eat(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, token: Token, wanted: &str) -> Parsed<&'a str> {
        if self.peek() == token { Ok(self.advance()) } else { Err(self.unexpected(wanted)) }
    }

    /// Items with `separator` between them; at least one.
    pub fn separated<T>(&mut self, separator: Token, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The error for finding the current token in place of `wanted`.
    #[cold]
    pub fn unexpected(&self, wanted: &str) -> Box<SyntaxError> {
        let on_later_line =
            self.source[self.previous_end.min(self.current.range.start)..self.current.range.start].contains('\n');
        let last = self.source[..self.previous_end].char_indices().next_back().map_or(0, |(at, _)| at);
        match self.peek() {
            Token::Unknown => self.unreadable(),
            Token::End => SyntaxError::new(last..self.previous_end, format!("expected {wanted}, but the text ends")),
            // The slip is at the end of the earlier line, not in the innocent statement below it.
            _ if on_later_line && wanted.contains("`.`") => {
                SyntaxError::new(last..self.previous_end, format!("expected {wanted} after this"))
                    .help("every statement ends with a full stop")
            }
            _ => {
                let found: String = self.text().lines().next().unwrap_or_default().chars().take(40).collect();
                SyntaxError::new(self.range(), format!("expected {wanted}, found `{found}`"))
            }
        }
    }

    fn unreadable(&self) -> Box<SyntaxError> {
        let start = self.current.range.start;
        let first = self.source[start..].chars().next().unwrap_or_default();
        let error = |message: String| SyntaxError::new(start..start + first.len_utf8(), message);
        let pasted = |what: &str, plain: &str| {
            error(format!("{what} (U+{:04X}) is not part of the language", first as u32))
                .help(format!("it may have been pasted from a PDF or web page: type {plain} instead"))
        };
        match first {
            '%' => error("this block comment never ends".into())
                .help("close it with `*%`, or write `% *` for a line comment"),
            '"' => error("this string never ends".into()).help("close it with `\"`"),
            '#' => error("`#` must be followed by a directive's name".into()).help("comments begin with `%`"),
            '“' | '”' | '„' | '‘' | '’' => pasted("a curly quote", "`\"`"),
            '−' | '–' | '—' | '‐' | '‑' => pasted("a long dash", "`-`"),
            '∼' | '˜' => pasted("a wavy dash", "`~`"),
            '≠' | '≤' | '≥' | '←' | '¬' | '…' => {
                pasted("a mathematical sign", "`!=`, `<=`, `>=`, `:-`, `not` or `..`")
            }
            'ﬀ'..='ﬆ' => pasted("a ligature", "its separate letters"),
            '\u{200b}'..='\u{200f}' | '\u{ad}' => pasted("an invisible character", "nothing"),
            '\u{1b}' => error("a terminal's colour code is not part of the language".into())
                .help("save the text again without colours"),
            '\0' | char::REPLACEMENT_CHARACTER => {
                error("this byte is not UTF-8 text".into()).help("save the file as plain text, in UTF-8")
            }
            _ if first.is_whitespace() => pasted("a special space", "a plain space"),
            _ if first.is_alphabetic() => error(format!("`{first}` cannot be part of a name"))
                .help("names use the letters a to z; put other text in \"quotes\""),
            _ => error(format!("unexpected character `{}`", first.escape_debug())),
        }
    }
}
