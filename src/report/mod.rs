//! Runs and diagnostics as words, JSON and Markdown. Nothing here writes to a terminal, and nothing
//! that it returns, but for a program's own text, holds a control character from a task.

mod answers;
mod diagnostic;
mod handout;
mod json;
mod program;
mod record;
mod words;

pub use crate::board::draw::printable;
pub use answers::answer_text;
pub use diagnostic::{diagnostic, diagnostic_json};
pub use handout::handout;
pub use json::{iteration_json, outcome_json, rules_json, trace_lines};
pub use program::{hypothesis_program, ilasp_rule};
pub use record::{Iteration, Recorder, iterations};
pub use words::{Words, counted, rule_name};
