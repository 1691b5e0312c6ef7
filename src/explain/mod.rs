//! Answers to the questions that a verdict leaves: why no solution, why this rule, why not that one,
//! whether the examples are enough, and what solved boards alone suggest.
//!
//! Each answer is data, computed by putting further queries to the learner or to clingo.
//! [`wording`] turns it into sentences.

mod budget;
mod conflict;
mod disagreement;
mod enough;
mod inquiry;
mod suggest;
mod unsolvable;
mod why_not;
mod why_this;
pub mod wording;

pub use budget::Budget;
pub use conflict::{Conflict, Proof};
pub use disagreement::WholeBoard;
pub use enough::{MAX_TIES, Question, Review, Rivalry};
pub use inquiry::{Activity, Inquiry, Progress};
pub use suggest::Suggestion;
pub use unsolvable::{Cause, Generator, Limit, NoSolution, Relief};
pub use why_not::{Standing, WhyNot, read_rule};
pub use why_this::Purpose;
