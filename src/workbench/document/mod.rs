//! The task's files as lines, and the three panes as views of those lines.
//!
//! The files are the only copy of the text. Each line keeps its place and its line end, so saving
//! changes nothing but what was edited.

mod edit;
mod encoding;
mod parts;

pub use encoding::{Contents, stray_byte};
pub use parts::{LineIndex, split_lines};

use crate::task::Part;
use edit::History;
use std::path::PathBuf;
use std::sync::Arc;

/// Follows a line through edits, so that marks made for an earlier text stay in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineId(u64);

#[derive(Clone, Debug)]
pub struct Line {
    pub id: LineId,
    pub text: Arc<str>,
    /// Empty if the line ended the file.
    ending: &'static str,
    part: Part,
}

/// A place in a pane. The column counts bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Disk,
    /// It was on disk, and is gone.
    Deleted,
    /// A sample or a new task, until it is saved.
    Nowhere,
}

/// How a file comes to be in the task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Membership {
    Given,
    Included,
    /// No longer included. It is kept, unseen, for its edits.
    Dropped,
}

#[derive(Clone, Debug)]
pub struct File {
    pub path: PathBuf,
    pub home: Home,
    pub membership: Membership,
    /// As last read or written.
    pub saved: Contents,
    lines: Vec<Line>,
    text: Arc<str>,
}

impl File {
    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// What saving writes.
    pub fn contents(&self) -> Contents {
        self.saved.with_text(self.text.clone())
    }

    pub fn is_unsaved(&self) -> bool {
        self.home == Home::Deleted || self.text != self.saved.text
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn join_lines(&mut self) {
        let usual = self.lines.iter().map(|line| line.ending).find(|ending| !ending.is_empty()).unwrap_or("\n");
        let mut text = String::with_capacity(self.text.len() + 80);
        for (number, line) in (1..).zip(&self.lines) {
            text += &line.text;
            text += if line.ending.is_empty() && number < self.lines.len() { usual } else { line.ending };
        }
        self.text = text.into();
    }
}

/// A line's file and its index there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: usize,
    pub line: usize,
}

#[derive(Default)]
pub struct Document {
    pub files: Vec<File>,
    /// For each part, the lines of its pane.
    rows: [Vec<Place>; 3],
    history: History,
    ids: u64,
    revision: u64,
}

impl Document {
    pub fn add(&mut self, path: PathBuf, saved: Contents, home: Home, membership: Membership) {
        let (lines, text) = (self.read_lines(&saved.text), saved.text.clone());
        self.files.push(File { path, home, membership, saved, lines, text });
        self.changed();
    }

    /// Rises with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_unsaved(&self) -> bool {
        self.files.iter().any(File::is_unsaved)
    }

    /// The lines of a pane. An empty pane still has a row 0 to type in.
    pub fn rows(&self, part: Part) -> &[Place] {
        &self.rows[part as usize]
    }

    pub fn last_row(&self, part: Part) -> usize {
        self.rows(part).len().saturating_sub(1)
    }

    pub fn line(&self, part: Part, row: usize) -> Option<&Line> {
        self.rows(part).get(row).map(|place| &self.files[place.file].lines[place.line])
    }

    pub fn text(&self, part: Part, row: usize) -> &str {
        self.line(part, row).map_or("", |line| &line.text)
    }

    /// The pane and row that show `place`.
    pub fn row_of(&self, place: Place) -> Option<(Part, usize)> {
        let part = self.files.get(place.file)?.lines.get(place.line)?.part;
        let row = self.rows(part).binary_search_by_key(&(place.file, place.line), |row| (row.file, row.line));
        Some((part, row.ok()?))
    }

    pub fn find(&self, id: LineId) -> Option<Place> {
        let within = |(file, held): (usize, &File)| {
            held.lines.iter().position(|line| line.id == id).map(|line| Place { file, line })
        };
        self.files.iter().enumerate().find_map(within)
    }

    /// The nearest position that exists.
    pub fn clamp(&self, part: Part, position: Position) -> Position {
        let row = position.row.min(self.last_row(part));
        Position { row, column: self.text(part, row).floor_char_boundary(position.column) }
    }

    pub fn slice(&self, part: Part, from: Position, to: Position) -> String {
        let piece = |row| {
            let text = self.text(part, row);
            &text[if row == from.row { from.column } else { 0 }..if row == to.row { to.column } else { text.len() }]
        };
        (from.row..=to.row).map(piece).collect::<Vec<_>>().join("\n")
    }

    /// Call it after changing a file's path or membership.
    pub fn changed(&mut self) {
        self.revision += 1;
        self.rows.iter_mut().for_each(Vec::clear);
        for (file, held) in self.files.iter().enumerate().filter(|(_, held)| held.membership != Membership::Dropped) {
            for (line, Line { part, .. }) in held.lines.iter().enumerate() {
                self.rows[*part as usize].push(Place { file, line });
            }
        }
    }

    fn new_line(&mut self, text: &str, ending: &'static str, part: Part) -> Line {
        self.ids += 1;
        Line { id: LineId(self.ids), text: text.into(), ending, part }
    }

    fn read_lines(&mut self, text: &str) -> Vec<Line> {
        let lines = split_lines(text).zip(parts::parts(text));
        lines.map(|((line, ending), part)| self.new_line(line, ending, part)).collect()
    }
}
