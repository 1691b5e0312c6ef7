//! Flows through a real pseudo-terminal.

use super::pty::Pty;
use super::{SMALL, queens};
use std::fs;
use tempfile::TempDir;

fn folder_with(text: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("task.las"), text).unwrap();
    folder
}

fn open(folder: &TempDir) -> Pty {
    Pty::start(folder.path(), &["task.las"], &[])
}

fn task(folder: &TempDir) -> String {
    fs::read_to_string(folder.path().join("task.las")).unwrap()
}

#[test]
fn a_file_replaced_as_vim_does_is_learned_again() {
    let folder = folder_with(queens());
    let (mut pty, path) = (open(&folder), folder.path().join("task.las"));
    pty.awaits("optimal · score 5");
    for (length, result) in [("4 ~", "optimal · score 6"), ("5 ~", "optimal · score 7")] {
        fs::rename(&path, path.with_extension("las~")).unwrap();
        fs::write(&path, queens().replace("3 ~", length)).unwrap();
        fs::remove_file(path.with_extension("las~")).unwrap();
        pty.awaits(result);
    }
    assert!(pty.types("q").exit().success());
    pty.is_restored();
}

#[test]
fn a_newcomer_opens_a_sample_steps_changes_and_saves_it() {
    let folder = TempDir::new().unwrap();
    let mut pty = Pty::start(folder.path(), &[], &[]);
    pty.awaits("N-queens").types("\r").awaits("optimal · score 5").types("n").awaits("paused");
    pty.types("nn").awaits("conflict analysis").types(" ").awaits("optimal · score 5");
    pty.types("2O\x1b[200~#neg(all, {}, {}).\x1b[201~\x13").awaits("Save as").types("\r").awaits("no solution");
    assert!(pty.types("\x11").exit().success());
    assert!(fs::read_to_string(folder.path().join("nqueens.las")).unwrap().contains("\n#neg(all, {}, {}).\n"));
}

#[test]
fn an_outside_editor_gets_the_keys_and_its_changes_are_learned() {
    let folder = folder_with(SMALL);
    let editor = r#"sh -c 'echo ready; read line; echo "$line" >> "$0"'"#;
    let mut pty = Pty::start(folder.path(), &["task.las"], &[("EDITOR", editor)]);
    pty.awaits("optimal · score 2").types("E").awaits("ready").is_restored();
    pty.types("1 ~ p :- not r.\r").awaits("optimal · score 1");
}

#[test]
#[cfg(target_os = "linux")]
fn suspending_gives_the_terminal_back() {
    let folder = folder_with(SMALL);
    let mut pty = open(&folder);
    let is_stopped =
        |pty: &Pty| fs::read_to_string(format!("/proc/{}/stat", pty.process_id())).unwrap().contains(") T");
    pty.awaits("optimal").types("\x1a").is_restored().until("the process to stop", is_stopped);
    pty.signal("CONT").awaits("optimal · score 2").types("?").awaits("Keys");
}

#[test]
fn edits_survive_signals() {
    // clingo raises the last when it divides the least integer by -1.
    for signal in ["TERM", "HUP", "KILL", "FPE"] {
        let folder = folder_with(SMALL);
        let mut pty = open(&folder);
        // An error shows only after the text that has it was secured.
        pty.awaits("optimal").types("jO\x1b[200~s(X).\x1b[201~").awaits("1 error").signal(signal).exit();
        if matches!(signal, "TERM" | "HUP") {
            pty.is_restored();
        }
        open(&folder).awaits("Recover unsaved edits").types("r").awaits("Restored").types("\x13").awaits("Saved");
        assert!(task(&folder).contains("\ns(X).\n"), "{signal}");
    }
}

#[test]
fn a_text_that_killed_the_workbench_is_not_run_again_unasked() {
    let hard =
        "p(1..14). h(1..13).\n1 { in(P,H) : h(H) } 1 :- p(P).\n:- in(P,H), in(Q,H), P < Q.\n#pos({}, {}).\n1 ~ q.\n";
    let folder = folder_with(hard);
    open(&folder).awaits("best found").signal("KILL").exit();
    let mut pty = open(&folder);
    pty.awaits("laslab died while it worked on this text").awaits("not run");
    pty.types("r").awaits("best found").types("\x03").awaits("stopped, not proved");
    assert!(pty.types("q").exit().success());
}
