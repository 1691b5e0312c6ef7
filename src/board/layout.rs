//! What a task's board lines say: which atoms are drawn, and as what.

use super::{Pattern, Slot, Spot, guess, lines};
use crate::asp::{Signature, Symbol};
use crate::task::Task;
use crate::{Cancel, Error};
use std::fmt;

/// The most rows, and the most columns, that are drawn.
pub const MAX_SIDE: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Rows and columns. The board grows past this to fit its atoms.
    pub size: Option<(usize, usize)>,
    /// Without any, atoms are shown as tables.
    pub layers: Vec<Layer>,
    /// Whether the layers come from [`Layout::guess`], not from the file.
    pub guessed: bool,
}

/// One board line with a pattern.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    pub kind: Kind,
    pub pattern: Pattern,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Piece {
        glyph: String,
    },
    /// Colours and borders.
    Region,
    /// Borders alone.
    Box,
    /// Colours alone.
    Shade,
    Label {
        blank: Option<Symbol>,
    },
    Link,
}

/// An atom as one layer reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mark {
    /// An index into [`Layout::layers`].
    pub layer: usize,
    pub spot: Spot,
}

impl Kind {
    /// The word that opens its board line.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Piece { .. } => "piece",
            Self::Region => "region",
            Self::Box => "box",
            Self::Shade => "shade",
            Self::Label { .. } => "label",
            Self::Link => "link",
        }
    }
}

impl Layout {
    /// The task's board lines or, if they name no atoms, a guess. Lines with faults are left out.
    pub fn of(task: &Task, cancel: &Cancel) -> Result<Self, Error> {
        let (written, _) = lines::read(task);
        if !written.layers.is_empty() {
            return Ok(written);
        }
        let guess = Self::guess(task, cancel)?;
        Ok(Self { size: written.size.or(guess.size), ..guess })
    }

    /// The layout that the task's atoms suggest, whatever its board lines say.
    pub fn guess(task: &Task, cancel: &Cancel) -> Result<Self, Error> {
        guess::layout(task, cancel)
    }

    pub fn is_grid(&self) -> bool {
        !self.layers.is_empty()
    }

    pub fn has_frames(&self) -> bool {
        self.layers.iter().any(|layer| layer.pattern.has(Slot::Step))
    }

    pub fn draws(&self, predicate: Signature) -> bool {
        self.layers.iter().any(|layer| layer.pattern.signature() == predicate)
    }

    /// One mark for each layer that reads `atom`.
    pub fn marks(&self, atom: Symbol) -> impl Iterator<Item = Mark> {
        let read = move |(layer, line): (usize, &Layer)| Some(Mark { layer, spot: line.pattern.read(atom)? });
        self.layers.iter().enumerate().filter_map(read)
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%@ {} {}", self.kind.word(), self.pattern)?;
        match &self.kind {
            Kind::Piece { glyph } => write!(f, " {glyph}"),
            Kind::Label { blank: Some(blank) } => write!(f, " blank {blank}"),
            _ => Ok(()),
        }
    }
}

/// As board lines, each with its line end.
impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((rows, cols)) = self.size {
            writeln!(f, "%@ board {rows} x {cols}")?;
        }
        self.layers.iter().try_for_each(|layer| writeln!(f, "{layer}"))
    }
}
