//! Everything that can be said about a task without learning from it.
