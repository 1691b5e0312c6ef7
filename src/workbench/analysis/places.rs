//! Tying what the reader found to the lines of the document.

use crate::asp::{Token, Tokens};
use crate::space::{Origin, RuleId, Space};
use crate::task::{Diagnostic, ExampleId, Source, Span, Task};
use crate::workbench::document::{File, LineId, LineIndex, Membership};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::Range;

/// A file as it stood when reading began.
pub struct Snapshot {
    pub source: Source,
    pub membership: Membership,
    ids: Vec<LineId>,
}

impl Snapshot {
    pub fn of(file: &File) -> Self {
        let source = Source { path: file.path.clone(), text: file.text().clone() };
        Self { source, membership: file.membership, ids: file.lines().iter().map(|line| line.id).collect() }
    }
}

pub struct Problem {
    pub diagnostic: Diagnostic,
    /// The line on which it starts, and its bytes there. They may run past the line's end.
    pub place: Option<(LineId, Range<usize>)>,
}

/// What each line holds.
#[derive(Default)]
pub struct Places {
    /// Every line of each example.
    pub examples: FxHashMap<LineId, ExampleId>,
    /// The examples that start on a line.
    pub example_starts: FxHashMap<LineId, Vec<ExampleId>>,
    /// Every line of each `N ~ rule`.
    pub candidates: FxHashMap<LineId, RuleId>,
    /// How many rules use the mode on a line.
    pub shares: FxHashMap<LineId, usize>,
    /// The lines that start inside a block comment.
    pub commented: FxHashSet<LineId>,
    /// The names in the task, for completion; first seen, first listed.
    pub names: Vec<String>,
}

pub struct Locator<'a> {
    task: &'a Task,
    /// For each of the task's sources.
    files: Vec<(LineIndex, &'a [LineId])>,
}

impl<'a> Locator<'a> {
    pub fn new(task: &'a Task, snapshots: &'a [Snapshot]) -> Self {
        let file = |(_, source): (_, &Source)| {
            let snapshot = snapshots.iter().find(|snapshot| snapshot.source.path == source.path);
            (LineIndex::new(&source.text), snapshot.map_or(&[][..], |snapshot| &snapshot.ids))
        };
        Self { task, files: task.sources.iter().map(file).collect() }
    }

    fn lines(&self, span: Span) -> &[LineId] {
        let lines = self.files.get(span.file.0 as usize).and_then(|(index, ids)| ids.get(index.lines(span.range())));
        lines.unwrap_or_default()
    }

    pub fn problem(&self, diagnostic: &Diagnostic) -> Problem {
        let place = diagnostic.span.and_then(|span| {
            let (&id, (index, _)) = (self.lines(span).first()?, &self.files[span.file.0 as usize]);
            let start = index.start(index.lines(span.range()).start);
            Some((id, span.range().start - start..span.range().end - start))
        });
        Problem { diagnostic: diagnostic.clone(), place }
    }

    pub fn places(&self, space: Option<&Space>) -> Places {
        let (task, mut places) = (self.task, Places::default());
        for id in task.example_ids() {
            let lines = self.lines(task.example(id).span);
            places.examples.extend(lines.iter().map(|&line| (line, id)));
            lines.first().into_iter().for_each(|&line| places.example_starts.entry(line).or_default().push(id));
        }
        if let Some(space) = space {
            for id in space.ids() {
                if let Origin::Explicit(index) = space.candidate(id).origin
                    && let Some(candidate) = task.candidates.get(index as usize)
                {
                    places.candidates.extend(self.lines(candidate.span).iter().map(|&line| (line, id)));
                }
            }
            for (mode, share) in task.bias.modes.iter().zip(space.mode_shares(task)) {
                places.shares.extend(self.lines(mode.span).first().map(|&line| (line, share)));
            }
        }
        let mut names = IndexSet::<_, FxBuildHasher>::default();
        for (file, source) in task.sources.iter() {
            for lexeme in Tokens::new(&source.text, 0) {
                match lexeme.token {
                    Token::Identifier => _ = names.insert(&source.text[lexeme.range]),
                    Token::BlockComment => {
                        places.commented.extend(self.lines(Span::new(file, lexeme.range)).iter().skip(1));
                    }
                    _ => {}
                }
            }
        }
        Places { names: names.into_iter().map(String::from).collect(), ..places }
    }
}
