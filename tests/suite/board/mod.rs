//! Boards and samples.
