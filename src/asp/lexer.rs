//! The tokens of programs and tasks. The lexer never fails: what it cannot read is a token too.

use logos::{Lexer, Logos};
use std::ops::Range;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(extras = Banners)]
#[logos(skip r"[ \t\r\n\x0c\u{feff}]+")]
pub enum Token {
    #[regex(r"[_']*[a-z]['A-Za-z0-9_]*")]
    Identifier,
    #[regex(r"[_']*[A-Z]['A-Za-z0-9_]*")]
    Variable,
    #[token("_")]
    Anonymous,
    #[regex(r"[0-9]+|0x[0-9A-Fa-f]+|0o[0-7]+|0b[01]+")]
    Number,
    /// It may span lines, as `#bias` programs do; elsewhere the parser objects.
    #[regex(r#""([^"\\]|\\(.|\n))*""#)]
    String,
    /// `#` and a word, such as `#pos` or `#count`.
    #[regex(r"#[A-Za-z_][A-Za-z0-9_]*")]
    #[token("#sum+")]
    Directive,
    /// A whole `#script` or `#ilasp_script` block, without its last full stop.
    #[token("#script", script)]
    #[token("#ilasp_script", script)]
    Script,
    #[token("%", line_comment)]
    Comment,
    /// A closed block comment; they nest. One that never closes is [`Token::Unknown`], but for a banner.
    #[token("%*", block_comment)]
    BlockComment,
    #[token("not")]
    Not,
    #[token(".")]
    Dot,
    #[token("..")]
    Dots,
    #[token(",")]
    Comma,
    #[token(";")]
    Semicolon,
    #[token(":")]
    Colon,
    #[token(":-")]
    If,
    #[token(":~")]
    WeakIf,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("{")]
    OpenBrace,
    #[token("}")]
    CloseBrace,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token("|")]
    Bar,
    #[token("@")]
    At,
    #[token("~")]
    Tilde,
    #[token("+")]
    Plus,
    #[token("-")]
    Minus,
    #[token("*")]
    Star,
    #[token("**")]
    Power,
    #[token("/")]
    Slash,
    #[token("\\")]
    Backslash,
    #[token("&")]
    Ampersand,
    #[token("?")]
    Question,
    #[token("^")]
    Caret,
    #[token("<")]
    Less,
    #[token("<=")]
    AtMost,
    #[token(">")]
    Greater,
    #[token(">=")]
    AtLeast,
    #[token("=")]
    #[token("==")]
    Equal,
    #[token("!=")]
    #[token("<>")]
    Unequal,
    Unknown,
    End,
}

fn line_comment(lexer: &mut Lexer<'_, Token>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find(['\n', '\r']).unwrap_or(rest.len()));
}

/// Whether a banner, such as `%*****` or `%* Examples *`, has been seen that nothing closes. Its author
/// does not think of `%*` as a block comment, so from there on it opens a line comment.
#[derive(Clone, Copy, Default)]
pub struct Banners(bool);

fn block_comment(lexer: &mut Lexer<'_, Token>) -> bool {
    let rest = lexer.remainder();
    if !lexer.extras.0 {
        let end = block_comment_end(rest.as_bytes());
        let line = || rest.split(['\n', '\r']).next().unwrap_or_default().trim_end();
        if end.is_some() || !(rest.starts_with('*') || line().trim_end_matches('%').ends_with('*')) {
            lexer.bump(end.unwrap_or(rest.len()));
            return end.is_some();
        }
        lexer.extras = Banners(true);
    }
    line_comment(lexer);
    true
}

/// As in clingo, a line comment inside it hides any `*%` on its line.
fn block_comment_end(rest: &[u8]) -> Option<usize> {
    let (mut depth, mut at) = (1, 0);
    while depth > 0 && at < rest.len() {
        match &rest[at..] {
            [b'*', b'%', ..] => (depth, at) = (depth - 1, at + 2),
            [b'%', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'%', line @ ..] => at += 1 + line.iter().take_while(|byte| !b"\n\r".contains(byte)).count(),
            _ => at += 1,
        }
    }
    (depth == 0).then_some(at)
}

/// A script ends at `#end.`; without the full stop, `#end` is one of its own comments.
fn script(lexer: &mut Lexer<'_, Token>) {
    let rest = lexer.remainder();
    let mut ends = rest.match_indices("#end").map(|(at, word)| at + word.len());
    lexer.bump(ends.find(|&end| rest[end..].trim_start().starts_with('.')).unwrap_or(rest.len()));
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lexeme {
    pub token: Token,
    /// Byte offsets in the text.
    pub range: Range<usize>,
}

/// The tokens of a text, comments included.
#[derive(Clone)]
pub struct Tokens<'a>(Lexer<'a, Token>);

impl<'a> Tokens<'a> {
    /// Starts at byte `start`, which must lie between characters.
    pub fn new(text: &'a str, start: usize) -> Self {
        let mut lexer = Token::lexer(text);
        lexer.bump(start);
        Self(lexer)
    }
}

impl Iterator for Tokens<'_> {
    type Item = Lexeme;

    #[inline]
    fn next(&mut self) -> Option<Lexeme> {
        let token = self.0.next()?.unwrap_or(Token::Unknown);
        Some(Lexeme { token, range: self.0.span() })
    }
}
