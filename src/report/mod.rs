//! Runs and diagnostics as words, JSON and Markdown.
