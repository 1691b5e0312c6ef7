//! laslab learns answer set programs from examples, by conflict-driven ILP.

#![deny(unsafe_code)]

pub mod asp;
pub mod board;
pub mod cli;
#[allow(unsafe_code, reason = "the one module that calls clingo's C interface")]
pub mod clingo;
mod error;
pub mod explain;
pub mod ground;
pub mod learner;
pub mod lint;
mod parallel;
pub mod plain;
pub mod report;
pub mod samples;
pub mod space;
pub mod task;
pub mod workbench;

pub use clingo::Cancel;
pub use error::Error;
