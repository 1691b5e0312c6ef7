//! The command line.

mod cases;
mod commands;
mod layers;
mod stopping;

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

pub fn command(folder: &Path, words: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_laslab"));
    command.current_dir(folder).args(words);
    command
}

pub fn run_in(folder: &Path, words: &[&str]) -> Ran {
    let output = command(folder, words).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().unwrap_or_else(|| panic!("killed: {err}")), out, err }
}

pub fn checkout() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

/// Runs in a new folder that holds `text` as `task.las`.
pub fn run_on(text: &str, words: &[&str]) -> Ran {
    run_in(folder_with(text).path(), words)
}

pub fn folder_with(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("task.las"), text).unwrap();
    folder
}
