//! Cutting a file into lines, and deciding which pane shows each.

use crate::task::{Part, statements};
use itertools::Itertools;
use std::ops::Range;

/// Each line's text and its line end, which only the last may lack.
pub fn split_lines(mut text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    std::iter::from_fn(move || {
        let length = text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len());
        let (line, rest) = Some(text).filter(|text| !text.is_empty())?.split_at(length);
        let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("");
        text = &rest[ending.len()..];
        Some((line, ending))
    })
}

/// Finds lines by byte offset.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let lengths = split_lines(text).map(|(line, ending)| line.len() + ending.len());
        Self(lengths.scan(0, |start, length| Some(std::mem::replace(start, *start + length))).collect())
    }

    /// The indices of the lines that `bytes` touches.
    pub fn lines(&self, bytes: Range<usize>) -> Range<usize> {
        let begun = |offset| self.0.partition_point(|&start| start <= offset);
        begun(bytes.start).saturating_sub(1)..begun(bytes.end.saturating_sub(1).max(bytes.start))
    }

    pub fn start(&self, line: usize) -> usize {
        self.0[line]
    }
}

/// The pane of each line. No statement or block comment is split between panes, and a comment goes
/// with the statement that it introduces.
pub fn parts(text: &str) -> Vec<Part> {
    let (lines, index) = (split_lines(text).map(|(line, _)| line).collect_vec(), LineIndex::new(text));
    let mut parts = Vec::with_capacity(lines.len());
    for statement in statements(text, 0) {
        let own = index.lines(statement.range);
        let part = parts.get(own.start).copied().unwrap_or(statement.part);
        if parts.len() < own.start {
            assign_gap(&lines[parts.len()..own.start], Some(part), &mut parts);
        }
        parts.resize(own.end, part);
    }
    assign_gap(&lines[parts.len()..], None, &mut parts);
    parts
}

/// Assigns the comments and blank lines before a statement of the part `next`.
fn assign_gap(gap: &[&str], next: Option<Part>, parts: &mut Vec<Part>) {
    let blank = |line: &str| line.trim().is_empty();
    let whole = gap.iter().any(|line| line.contains("*%"));
    let (first, end) = (parts.len(), parts.len() + gap.len());
    for paragraph in gap.chunk_by(|one, other| whole || blank(one) == blank(other)) {
        let before = parts.last().copied().unwrap_or(Part::Background);
        let part = match paragraph.iter().find_map(|line| switched_off(line)) {
            _ if paragraph.iter().all(|line| blank(line)) => before,
            Some(part) => part,
            None if parts.len() + paragraph.len() == end => next.unwrap_or(before),
            None if parts.len() == first || paragraph.iter().any(|line| line.starts_with("%@")) => before,
            None => next.unwrap_or(before),
        };
        parts.resize(parts.len() + paragraph.len(), part);
    }
}

/// The part of the example or declaration that a comment holds.
fn switched_off(line: &str) -> Option<Part> {
    let code = line.trim_start().trim_start_matches('%');
    let statement = statements(code, 0).next().filter(|_| code.contains(['(', '~']))?;
    Some(statement.part).filter(|&part| part != Part::Background)
}
