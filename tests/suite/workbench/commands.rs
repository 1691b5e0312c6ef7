//! The table of commands, and all that is made from it.

use super::SMALL;
use super::harness::Bench;
use itertools::Itertools;
use laslab::workbench::command::{self, key_name, parse_key};

#[test]
fn every_key_can_be_pressed() {
    for key in command::all().flat_map(|command| command.keys) {
        assert_eq!(parse_key(key).map(key_name).as_deref(), Some(*key));
    }
}

#[test]
fn no_command_hides_another() {
    for [first, second] in command::all().array_combinations() {
        let shared = first.keys.iter().any(|key| second.keys.contains(key));
        assert!(
            !shared || first.scope != second.scope || first.is_conditional(),
            "{} hides {}",
            first.about,
            second.about
        );
    }
}

#[test]
fn the_manual_lists_the_keys() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/workbench.md");
    let manual = std::fs::read_to_string(path).unwrap();
    let heading = "\n## Keys\n\n";
    let expected = format!("{}{heading}{}", manual.split(heading).next().unwrap(), command::markdown());
    if std::env::var_os("LASLAB_WRITE_KEYS").is_some() {
        return std::fs::write(path, expected).unwrap();
    }
    assert!(manual == expected, "write the list with `LASLAB_WRITE_KEYS=1 cargo test the_manual_lists_the_keys`");
}

#[test]
fn the_palette_finds_and_runs_a_command() {
    Bench::open(SMALL).press(":teaching").lacks("Quit").press("<enter>").shows("[teaching]");
}

#[test]
fn help_opens_and_closes() {
    Bench::open(SMALL).press("?").shows("Learning and stepping").press("<esc>").lacks("Learning and stepping");
}

#[test]
fn a_disabled_command_says_why() {
    Bench::open(SMALL).press("u").shows("Nothing to undo");
}

#[test]
fn hints_name_keys_that_work_while_typing() {
    Bench::open(SMALL).shows("q quit").press("i").shows("TYPING").shows("^Q quit").shows("^S save and learn");
}
