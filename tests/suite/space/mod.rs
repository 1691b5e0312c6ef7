//! Hypothesis spaces.
