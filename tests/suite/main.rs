//! All integration tests, in one binary so that clingo is linked once.

mod board;
mod cli;
mod clingo;
mod explain;
mod language;
mod learner;
mod space;
mod workbench;
