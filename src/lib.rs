//! laslab learns answer set programs from examples, by conflict-driven ILP (CDILP).
//!
//! A [`task::Task`] is read from ILASP's `.las` language, its [`space::Space`] holds the candidate
//! rules, and a [`learner::Learner`] finds the shortest hypothesis that covers the examples:
//!
//! ```
//! use laslab::learner::{Learner, Options, Query, Verdict};
//! use laslab::{Cancel, space::Space, task::Task};
//! use std::sync::Arc;
//!
//! let task = Task::parse(
//!     "bird(tweety). bird(pingu). heavy(pingu).
//!      #modeh(flies(var(bird))). #modeb(bird(var(bird))). #modeb(heavy(var(bird))).
//!      #pos({flies(tweety)}, {flies(pingu)}).",
//! )
//! .expect("the task has no errors");
//!
//! let cancel = Cancel::new(); // Clone it to stop the work from another thread.
//! let space = Arc::new(Space::of(&task, &cancel)?);
//! let mut learner = Learner::new(Arc::new(task), space.clone(), Options::default(), &cancel)?;
//! let outcome = learner.run(&Query::default(), &mut |_step| {})?;
//!
//! let Verdict::Optimal(hypothesis) = outcome.verdict else { panic!("it has a solution") };
//! assert_eq!(hypothesis.score, 3);
//! assert_eq!(space.rule(hypothesis.rules[0]).to_string(), "flies(V1) :- bird(V1), not heavy(V1).");
//! # Ok::<(), laslab::Error>(())
//! ```
//!
//! [`task::read`] reads files, with every diagnostic; [`plain::verdicts`] tests any rules on the
//! examples; and [`report`] puts steps and errors into words.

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
