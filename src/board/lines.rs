//! Reading board lines. A line with a fault is a warning and is left out, since it is only a comment.

use super::{Kind, Layer, Layout, MAX_SIDE, Pattern, Slot, glyph};
use crate::asp::{Atom, Term, UnaryOp, parse_term};
use crate::task::{Diagnostic, Located, Span, Task, nearest};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

/// Each line's first word, with an example.
const BOARD_LINES: &[(&str, &str)] = &[
    ("board", "%@ board 4 x 4"),
    ("piece", "%@ piece queen(Row,Col) ♛"),
    ("region", "%@ region in_field((Row,Col),Value)"),
    ("box", "%@ box in_block((Row,Col),Value)"),
    ("shade", "%@ shade lit(Row,Col)"),
    ("label", "%@ label value(Row,Col,Step,Value) blank 9"),
    ("link", "%@ link next((Row,Col),(Row2,Col2))"),
    ("flags", "%@ flags -ml=4 -nc"),
];

const MAX_GLYPH_WIDTH: usize = 3;

/// What is wrong with the task's board lines.
pub fn diagnostics(task: &Task) -> Vec<Diagnostic> {
    read(task).1
}

pub(super) fn read(task: &Task) -> (Layout, Vec<Diagnostic>) {
    let (mut layout, mut diagnostics) = (Layout::default(), Vec::new());
    for line in &task.board_lines {
        let (word, rest) = first_word(&line.value);
        let outcome = match BOARD_LINES.iter().find(|(known, _)| *known == word) {
            None => Err(unknown(line, word)),
            Some((_, example)) => {
                let read = match word {
                    "board" => size(rest).map(|size| layout.size = Some(size)),
                    _ => layer(task, word, rest).map(|layer| layout.layers.push(layer)),
                };
                read.map_err(|(part, problem)| warn(line, part, problem).help(format!("for example: `{example}`")))
            }
        };
        diagnostics.extend(outcome.err());
    }
    (layout, diagnostics)
}

/// The part of the line that is at fault, and what is wrong with it.
type Fault<'a> = (&'a str, String);

/// `part` is a slice of the line's text.
fn warn(line: &Located<String>, part: &str, problem: String) -> Diagnostic {
    let start = line.span.start as usize + (part.as_ptr().addr() - line.value.as_ptr().addr());
    let span = if part.is_empty() { line.span } else { Span::new(line.span.file, start..start + part.len()) };
    Diagnostic::warning(span, problem)
}

fn unknown(line: &Located<String>, word: &str) -> Diagnostic {
    let words = || BOARD_LINES.iter().map(|&(word, _)| word);
    let help = match nearest(word, words()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("after `%@` comes one of: {}", words().join(", ")),
    };
    warn(line, word, format!("`{word}` opens no board line")).help(help)
}

/// Splits at the first space outside parentheses and strings. A later `%` word opens a comment.
fn first_word(text: &str) -> (&str, &str) {
    let (mut depth, mut quoted) = (0, false);
    let end = text.char_indices().find(|&(at, c)| {
        match c {
            '"' => quoted = !quoted,
            '(' if !quoted => depth += 1,
            ')' if !quoted => depth -= 1,
            _ => {}
        }
        c.is_whitespace() && depth <= 0 && !quoted && !text[at..].trim_start().starts_with('(')
    });
    let (word, rest) = text.split_at(end.map_or(text.len(), |(at, _)| at));
    let rest = rest.trim_start();
    (word, if rest.starts_with('%') && rest.len() > 1 { &rest[..0] } else { rest })
}

fn size(text: &str) -> Result<(usize, usize), Fault<'_>> {
    let text = text.split('%').next().unwrap_or(text).trim_end();
    let sides = text.split(['x', 'X', '×']).map(|side| side.trim().parse::<usize>().ok()).collect_tuple();
    match sides {
        Some((Some(rows @ 1..=MAX_SIDE), Some(cols @ 1..=MAX_SIDE))) => Ok((rows, cols)),
        Some((Some(_), Some(_))) => Err((text, format!("a board has 1 to {MAX_SIDE} rows and columns"))),
        _ => Err((text, "a board's size is its rows, `x`, and its columns".into())),
    }
}

fn layer<'a>(task: &Task, word: &str, text: &'a str) -> Result<Layer, Fault<'a>> {
    let (written, mut rest) = first_word(text);
    let pattern = pattern(task, written)?;
    let mut next = || {
        let (word, after) = first_word(rest);
        rest = after;
        word
    };
    let kind = match word {
        "piece" => Kind::Piece { glyph: piece_glyph(next(), &pattern)? },
        "label" => match next() {
            "" => Kind::Label { blank: None },
            "blank" => {
                let value = next();
                let blank = term(task, value).ok().and_then(|term| term.evaluate());
                Kind::Label { blank: Some(blank.ok_or((value, "`blank` needs the value to leave out".into()))?) }
            }
            other => return Err((other, format!("`{other}` is not an option of a label"))),
        },
        "region" => Kind::Region,
        "box" => Kind::Box,
        "shade" => Kind::Shade,
        _ => Kind::Link,
    };
    if !rest.is_empty() {
        return Err((rest, format!("`{rest}` is more than a `{word}` line takes")));
    }
    let far_end = [Slot::Row2, Slot::Col2];
    let more: &[Slot] = match kind {
        Kind::Link => &far_end,
        Kind::Region | Kind::Box | Kind::Label { .. } => &[Slot::Value],
        Kind::Piece { .. } | Kind::Shade => &[],
    };
    if let Some(slot) = [Slot::Row, Slot::Col].iter().chain(more).find(|&&slot| !pattern.has(slot)) {
        return Err((written, format!("the pattern of a `{word}` needs `{}`", slot.name())));
    }
    if kind != Kind::Link && far_end.iter().any(|&slot| pattern.has(slot)) {
        return Err((written, "only a `link` has a second cell".into()));
    }
    Ok(Layer { kind, pattern })
}

fn piece_glyph<'a>(written: &'a str, pattern: &Pattern) -> Result<String, Fault<'a>> {
    // A variation selector asks for the same glyph, drawn as text or as an emoji.
    let glyph = written.replace(['\u{fe0e}', '\u{fe0f}'], "");
    if glyph.is_empty() {
        Ok(glyph::named_by(pattern).or(glyph::plain().next()).unwrap_or_default().into())
    } else if glyph.contains(char::is_control) || !(1..=MAX_GLYPH_WIDTH).contains(&glyph.width()) {
        Err((written, format!("a piece's glyph is printable, and at most {MAX_GLYPH_WIDTH} columns wide")))
    } else {
        Ok(glyph)
    }
}

fn term<'a>(task: &Task, text: &'a str) -> Result<Term, Fault<'a>> {
    let term = parse_term(text).map_err(|error| (text.get(error.range.clone()).unwrap_or(text), error.message))?;
    Ok(term.rewrite(&mut |term| task.constants.replacement(term)))
}

fn pattern<'a>(task: &Task, text: &'a str) -> Result<Pattern, Fault<'a>> {
    if text.is_empty() {
        return Err((text, "this line needs a pattern".into()));
    }
    // People end an atom with a full stop out of habit.
    let term = term(task, text.strip_suffix('.').unwrap_or(text))?;
    let mut problem = None;
    term.walk(&mut |inner| match inner {
        Term::Variable(name) if Slot::of(*name).is_none() => {
            let slots = Slot::ALL.map(Slot::name).join("`, `");
            problem.get_or_insert(format!("`{name}` means nothing in a pattern: use `{slots}`, or `_`"));
        }
        Term::Unary(UnaryOp::Minus, _) => {}
        Term::Unary(..) | Term::Binary(..) | Term::Interval(_) | Term::Pool(_) if inner.evaluate().is_none() => {
            problem.get_or_insert(format!("a pattern cannot compute `{inner}`: derive an atom with a rule instead"));
        }
        _ => {}
    });
    match (problem, Atom::new(term)) {
        (Some(problem), _) => Err((text, problem)),
        (None, Ok(atom)) => Ok(Pattern(atom)),
        (None, Err(_)) => Err((text, "a pattern is an atom".into())),
    }
}
