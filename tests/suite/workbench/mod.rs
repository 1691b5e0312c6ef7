//! The workbench: keys in, screens and files out.

mod commands;
mod document;
mod editing;
mod endurance;
mod files;
pub mod harness;
mod looks;
pub mod pty;
mod stepping;
mod terminal;

/// It learns `p :- q.`, with score 2. Its parts are interleaved.
const SMALL: &str = "\
% A small task.
q :- not r.
r :- not q.

#pos(yes, {p, q}, {}).
2 ~ p :- q.
#neg(no, {p, r}, {}).
1 ~ p.
";

fn queens() -> &'static str {
    laslab::samples::find("nqueens").unwrap().text
}
