//! The plain route: rules as text, given to clingo with the background and a context.
//!
//! It shares nothing with the learner's grounder or search, so it can judge their results.

mod batch;
mod checkpoints;
mod listing;
mod pair;
mod program;
mod relevance;
mod verdict;

pub use listing::{Listing, faults, fresh_name};
pub use pair::{CostedAnswerSet, ordered_pair};
pub use program::{Costs, Program, Tuple};
pub use verdict::{verdicts, verdicts_of};
