//! Changing a document. Every change is made of splices, and applying a splice gives its inverse.

use super::{Document, Line, Membership, Place, Position, split_lines};
use crate::task::Part;
use itertools::Itertools;
use std::collections::VecDeque;
use std::ops::Range;

const MAX_UNDO_STEPS: usize = 1000;

struct Splice {
    file: usize,
    replaced: Range<usize>,
    lines: Vec<Line>,
}

/// One step of undo or redo.
struct Step {
    /// Applied last first.
    splices: Vec<Splice>,
    /// Where the change is, if it is in one pane.
    cursor: Option<(Part, Position)>,
}

#[derive(Default)]
pub(super) struct History {
    undo: VecDeque<Step>,
    redo: Vec<Step>,
}

impl Document {
    /// Replaces a stretch of a pane's text, and returns where the new text ends. The lines of other
    /// panes that lie within it in the file stay as they are.
    pub fn replace(&mut self, part: Part, from: Position, to: Position, text: &str) -> Position {
        let (head, tail) = (&self.text(part, from.row)[..from.column], &self.text(part, to.row)[to.column..]);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let joined = format!("{head}{text}{tail}");
        let last = joined.rsplit('\n').next().unwrap_or_default();
        let end = Position { row: from.row + text.matches('\n').count(), column: last.len() - tail.len() };

        let rows = self.rows(part).get(from.row..=to.row).unwrap_or_default();
        let runs = rows.chunk_by(|one, next| one.file == next.file && one.line + 1 == next.line);
        let mut splices = runs.map(|run| Splice::at(run[0], run.len(), Vec::new())).collect_vec();
        if splices.is_empty() {
            splices.push(Splice::at(self.end_of_first_file(), 0, Vec::new()));
        }
        // When whole lines go, the line after them must stay where it is in the file.
        let tail_stays = head.is_empty() && text.is_empty();
        let keeper = if tail_stays { splices.len() - 1 } else { 0 };
        let Splice { file, replaced, .. } = &splices[keeper];
        let (file, old) = (&self.files[*file].lines, &self.files[*file].lines[replaced.clone()]);
        let [first_ending, last_ending] =
            [old.first(), old.last()].map(|line| line.or(file.last()).map_or("\n", |line| line.ending));
        let id = if from.column == 0 { old.last() } else { old.first() }.map(|line| line.id);
        let mut lines = joined.split('\n').map(|line| self.new_line(line, first_ending, part)).collect_vec();
        let last = lines.len() - 1;
        lines[last].ending = last_ending;
        id.into_iter().for_each(|id| lines[if from.column == 0 { last } else { 0 }].id = id);
        splices[keeper].lines = lines;
        self.commit(splices, Some((part, from)));
        end
    }

    /// Gives rows of a pane new texts, as one step.
    pub fn rewrite(&mut self, part: Part, rows: Vec<(usize, String)>, cursor: Position) {
        let splice = |(row, text): (usize, String)| {
            let line = Line { text: text.into(), ..self.line(part, row)?.clone() };
            Some(Splice::at(self.rows(part)[row], 1, vec![line]))
        };
        self.commit(rows.into_iter().filter_map(splice).collect(), Some((part, cursor)));
    }

    /// Adds lines after the last text of a pane, and returns the row of the first.
    pub fn append(&mut self, part: Part, text: &str) -> usize {
        let line = |place: &Place| &self.files[place.file].lines[place.line];
        let own = |place: &&Place| self.files[place.file].membership == Membership::Given;
        let last = self.rows(part).iter().filter(own).rfind(|place| !line(place).text.trim().is_empty());
        let place = last.map_or(self.end_of_first_file(), |last| Place { line: last.line + 1, ..*last });
        let ending = self.files[place.file].lines[..place.line].last().map_or("\n", |line| line.ending);
        let lines = split_lines(text).map(|(line, _)| self.new_line(line, ending, part)).collect();
        let row = self.rows(part).partition_point(|row| (row.file, row.line) < (place.file, place.line));
        self.commit(vec![Splice::at(place, 0, lines)], Some((part, Position { row, column: 0 })));
        row
    }

    /// Gives a file a new text, as one step, and sorts its lines into the panes afresh.
    pub fn set_text(&mut self, file: usize, text: &str) {
        let (new, old) = (self.read_lines(text), &self.files[file].lines);
        let same = |(a, b): &(&Line, &Line)| (&a.text, a.ending, a.part) == (&b.text, b.ending, b.part);
        let head = old.iter().zip(&new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        let splice = Splice { file, replaced: head..old.len() - tail, lines: new[head..new.len() - tail].to_vec() };
        if !(splice.replaced.is_empty() && splice.lines.is_empty()) {
            self.commit(vec![splice], None);
        }
    }

    /// Makes the last two steps one, as for the letters of a word.
    pub fn merge_steps(&mut self) {
        let undo = &mut self.history.undo;
        if undo.len() >= 2 {
            let last = undo.pop_back().map(|step| step.splices).unwrap_or_default();
            undo.back_mut().expect("two steps").splices.extend(last);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    /// Takes back one step, and returns where it was.
    pub fn undo(&mut self) -> Option<(Part, Position)> {
        let step = self.history.undo.pop_back()?;
        let inverse = self.apply(step);
        self.history.redo.push_mut(inverse).cursor
    }

    pub fn redo(&mut self) -> Option<(Part, Position)> {
        let step = self.history.redo.pop()?;
        let inverse = self.apply(step);
        self.history.undo.push_back_mut(inverse).cursor
    }

    fn end_of_first_file(&self) -> Place {
        Place { file: 0, line: self.files[0].lines.len() }
    }

    fn commit(&mut self, splices: Vec<Splice>, cursor: Option<(Part, Position)>) {
        let inverse = self.apply(Step { splices, cursor });
        self.history.redo.clear();
        self.history.undo.push_back(inverse);
        if self.history.undo.len() > MAX_UNDO_STEPS {
            self.history.undo.pop_front();
        }
    }

    fn apply(&mut self, step: Step) -> Step {
        let invert = |Splice { file, replaced, lines }| {
            let inserted = replaced.start..replaced.start + lines.len();
            Splice { file, replaced: inserted, lines: self.files[file].lines.splice(replaced, lines).collect() }
        };
        let splices = step.splices.into_iter().rev().map(invert).collect_vec();
        splices.iter().map(|splice| splice.file).unique().for_each(|file| self.files[file].join_lines());
        self.changed();
        Step { splices, cursor: step.cursor }
    }
}

impl Splice {
    fn at(place: Place, count: usize, lines: Vec<Line>) -> Self {
        Self { file: place.file, replaced: place.line..place.line + count, lines }
    }
}
