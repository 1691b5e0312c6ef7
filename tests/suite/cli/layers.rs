//! The shape of the code: imports run one way, and only the top knows a terminal.

use super::checkout;
use std::path::{Path, PathBuf};

/// A module may use those before it.
const LAYERS: [&str; 14] = [
    "asp",
    "task",
    "clingo",
    "plain",
    "space",
    "ground",
    "learner",
    "samples",
    "board",
    "lint",
    "explain",
    "report",
    "workbench",
    "cli",
];

fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn imports_run_one_way() {
    for (height, layer) in LAYERS.iter().enumerate() {
        for path in files(&checkout().join("src").join(layer))
            .iter()
            .filter(|path| path.extension().is_some_and(|end| end == "rs"))
        {
            let text = std::fs::read_to_string(path).unwrap();
            assert!(text.starts_with("//!"), "{path:?} does not say what it is for");
            let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            let above = LAYERS[height + 1..].iter().map(|other| format!("crate::{other}::"));
            let terminal = ["ratatui", "crossterm", "println!", "stdout()"]
                .map(String::from)
                .into_iter()
                .filter(|_| !["workbench", "cli"].contains(layer));
            for word in above.chain(terminal).chain((*layer != "clingo").then(|| "clingo_sys".into())) {
                assert!(!code.contains(&word), "{path:?} uses {word}");
            }
        }
    }
}
