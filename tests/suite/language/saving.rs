//! The same task, saved in other ordinary ways.

use super::{EVERYTHING, findings};
use crate::space::lines;
use laslab::Cancel;
use laslab::space::Space;
use laslab::task::{Settings, Source, read};

/// The task but for the layout of its `#bias` strings, and its space.
fn meaning(bytes: &[u8]) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tâche 1.las");
    std::fs::write(&path, bytes).unwrap();
    let mut reading = read(vec![Source::load(&path).unwrap()], &Settings::default());
    assert_eq!(findings(&reading), []);
    let space = Space::of(&reading.task, &Cancel::new()).unwrap();
    reading.task.bias.programs.clear();
    (reading.task.to_string(), lines(&space))
}

#[test]
fn line_ends_marks_tabs_and_accents_change_nothing() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let variants = [
        ("CRLF", EVERYTHING.replace('\n', "\r\n").into_bytes()),
        ("CR", EVERYTHING.replace('\n', "\r").into_bytes()),
        ("a BOM", format!("\u{feff}{EVERYTHING}").into_bytes()),
        ("tabs", EVERYTHING.replace(", ", ",\t").replace("flags ", "flags\t").into_bytes()),
        ("accents", EVERYTHING.replace("% ", "% règle “n° 1” – ").into_bytes()),
        ("a Latin-1 comment", [b"% r\xe8gle\n", EVERYTHING.as_bytes()].concat()),
        ("no final newline", EVERYTHING.trim_end().into()),
        ("UTF-16", utf16(EVERYTHING)),
    ];
    let expected = meaning(EVERYTHING.as_bytes());
    for (name, bytes) in variants {
        assert_eq!(meaning(&bytes), expected, "{name}");
    }
}

#[test]
fn strings_that_are_not_utf8_are_refused_and_never_merged() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.las");
    for bytes in [&b"p(\"\xe9\"). p(\"\xe8\")."[..], b"#bias(\":- head(p(\\\"\xe9\\\")).\"). #modeh(a)."] {
        std::fs::write(&path, bytes).unwrap();
        let found = findings(&read(vec![Source::load(&path).unwrap()], &Settings::default()));
        assert!(found.iter().any(|found| found.is_error() && found.message.contains("not UTF-8")), "{found:?}");
    }
}
