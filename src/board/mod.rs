//! Boards: atoms drawn on a grid as a task's board lines say, and checks of rules against them.
//!
//! A [`Layout`] turns atoms into marks. A [`Check`] grounds some rules into a [`Stage`] and answers
//! questions about a [`Position`]. A [`Scene`] is what to show, and [`draw`] makes it a canvas of
//! glyphs and roles. Nothing here knows a terminal, or any one puzzle.

mod check;
pub mod draw;
mod edit;
mod glyph;
mod grid;
mod guess;
mod layout;
mod lines;
mod pattern;
mod picture;
mod position;
mod scene;
mod stage;

pub use check::{Board, Cause, Check, Count, Fault, Gallery, Grounding, Instance, Origin, Premise, Verdict, Why};
pub use edit::Refusal;
pub use grid::{Cell, Grid};
pub use layout::{Kind, Layer, Layout, MAX_SIDE, Mark};
pub use lines::diagnostics;
pub use pattern::{Pattern, Place, Slot, Spot};
pub use picture::{Panel, Picture};
pub use position::Position;
pub use scene::{Scene, Standing};
pub use stage::{Source, Stage};
