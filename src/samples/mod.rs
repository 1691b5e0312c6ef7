//! The sample tasks that are built into the binary.
