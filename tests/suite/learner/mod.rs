//! The learner and its grounder.
