//! Any text can be outlined and read, and a task without errors prints as itself.

#![no_main]

use laslab::task::{Diagnostic, Reading, Settings, Source, read_bias, read_with, statements};
use std::io::ErrorKind;

/// An `#include` finds no file, so that no input reaches the disk.
fn read(text: &str) -> Reading {
    read_with(vec![Source::new("task.las", text)], &Settings::default(), &|_| Err(ErrorKind::NotFound.into()))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut end = 0;
    for statement in statements(text, 0) {
        assert!(end <= statement.range.start && !text[statement.range.clone()].is_empty());
        end = statement.range.end;
    }

    let Reading { task, diagnostics } = read(text);
    for span in diagnostics.iter().chain(&read_bias(&task).1).filter_map(|diagnostic| diagnostic.span) {
        assert!(text.get(span.range()).is_some(), "{span:?} is not in the text");
    }

    if !diagnostics.iter().any(Diagnostic::is_error) {
        let printed = task.to_string();
        let again = read(&printed);
        assert_eq!(again.diagnostics.iter().find(|diagnostic| diagnostic.is_error()), None, "{printed}");
        assert_eq!(again.task.to_string(), printed);
    }
});
