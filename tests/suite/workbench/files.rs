//! Opening and saving, changes on disk, and recovery: no text is lost.

use super::SMALL;
use super::harness::Bench;
use laslab::workbench::Launch;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

fn on(names: &[&str]) -> Launch {
    Launch { files: names.iter().map(Into::into).collect(), ..Bench::options() }
}

fn another(bench: &Bench) -> Bench {
    let mut other = Bench::start(bench.folder.clone(), on(&["task.las"]));
    other.settle();
    other
}

/// Ends a workbench without quitting, and starts the next.
fn after_a_crash(bench: Bench) -> Bench {
    let folder = bench.folder.clone();
    drop(bench);
    let mut next = Bench::start(folder, on(&["task.las"]));
    next.settle();
    next
}

/// The text of the one file whose name has `word`.
fn copy(bench: &Bench, word: &str) -> String {
    let names = fs::read_dir(bench.folder.path()).unwrap().map(|entry| entry.unwrap().file_name());
    bench.read(&names.filter_map(|name| name.into_string().ok()).find(|name| name.contains(word)).expect("a copy"))
}

#[test]
fn the_picker_opens_a_sample_that_is_saved_as_ones_own() {
    let mut bench = Bench::launch(&[], Bench::options());
    let path = bench.path("mine.las");
    bench.shows("Open a task").press("queens<enter>").shows("optimal · score 5");
    bench.press("i% Mine.<enter><ctrl-s><ctrl-u>").paste(path.to_str().unwrap()).press("<enter>");
    bench.shows("mine.las").lacks("[unsaved]").shows("optimal · score 5");
    assert_eq!(bench.read("mine.las"), format!("% Mine.\n{}", super::queens()));
}

#[test]
fn a_new_task_starts_from_a_template_that_learns() {
    Bench::open(SMALL).press(":new task<enter>").shows("untitled.las").shows("optimal · score 3").lacks("problems");
}

#[test]
fn saving_keeps_permissions_and_links() {
    let mut bench = Bench::launch(&[("real.las", SMALL.as_bytes())], Bench::options());
    fs::set_permissions(bench.path("real.las"), Permissions::from_mode(0o640)).unwrap();
    symlink("real.las", bench.path("task.las")).unwrap();
    bench = another(&bench);
    bench.press("i%<ctrl-s>");
    assert!(bench.path("task.las").is_symlink());
    assert_eq!(bench.read("real.las"), format!("%{SMALL}"));
    assert_eq!(fs::metadata(bench.path("real.las")).unwrap().permissions().mode() & 0o777, 0o640);
    fs::write(bench.path("real.las"), SMALL.replace("2 ~", "7 ~")).unwrap();
    bench.awaits("optimal · score 7");
}

#[test]
fn a_read_only_file_is_left_alone_and_the_text_kept() {
    let mut bench = Bench::open(SMALL);
    fs::set_permissions(bench.path("task.las"), Permissions::from_mode(0o444)).unwrap();
    bench.press("i%<esc>qs").shows("read-only").press("c").shows("[unsaved]");
    assert!(!bench.workbench.has_quit());
    assert_eq!((bench.read("task.las"), bench.text()), (SMALL.into(), format!("%{SMALL}")));
}

#[test]
fn a_deleted_file_is_kept_and_written_again() {
    let mut bench = Bench::open(SMALL);
    fs::remove_file(bench.path("task.las")).unwrap();
    bench.awaits("was deleted").shows("[unsaved]").press("<ctrl-s>");
    assert_eq!(bench.read("task.las"), SMALL);
}

#[test]
fn included_files_are_shown_edited_and_watched() {
    let files = [("task.las", &b"#include \"more.las\".\n#pos({p}, {}).\n"[..]), ("more.las", b"4 ~ p.\n")];
    let mut bench = Bench::launch(&files, on(&["task.las"]));
    bench.shows("optimal · score 4").press("3i1<ctrl-s>").shows("optimal · score 14");
    assert_eq!(bench.read("more.las"), "14 ~ p.\n");
    fs::write(bench.path("more.las"), "3 ~ p.\n").unwrap();
    bench.awaits("optimal · score 3");
}

#[test]
fn a_missing_include_is_read_when_it_appears() {
    let mut bench = Bench::open("#include \"more.las\".\n#pos({p}, {}).\n");
    fs::write(bench.shows("1 error").path("more.las"), "3 ~ p.\n").unwrap();
    bench.awaits("optimal · score 3");
}

#[test]
fn a_change_under_unsaved_edits_asks_and_loses_neither() {
    let (mine, theirs) = (format!("%{SMALL}"), format!("{SMALL}t.\n"));
    for (answer, kept, word, copied) in [("2", &mine, "theirs", &theirs), ("3", &theirs, "mine", &mine)] {
        let mut bench = Bench::open(SMALL);
        fs::write(bench.press("i%<esc>").path("task.las"), &theirs).unwrap();
        bench.awaits("Changed on disk").press("1").shows("-t.").press("<esc>").press(answer).lacks("[unsaved]");
        assert_eq!([&bench.text(), &bench.read("task.las"), &copy(&bench, word)], [kept, kept, copied]);
    }
}

#[test]
fn typing_on_does_not_answer_the_question_of_a_change() {
    let mut bench = Bench::open(SMALL);
    fs::write(bench.press("i%").path("task.las"), "theirs.\n").unwrap();
    bench.awaits("Changed on disk").press("2").shows("saving will ask").press("3<ctrl-s>").shows("Changed on disk");
    assert_eq!([bench.text(), bench.read("task.las")], [format!("%23{SMALL}"), "theirs.\n".into()]);
}

#[test]
fn edits_to_a_deleted_file_are_offered_back() {
    let mut bench = Bench::open(SMALL);
    fs::remove_file(bench.press("i%").path("task.las")).unwrap();
    assert_eq!(after_a_crash(bench).shows("Recover unsaved edits").press("r").text(), format!("%{SMALL}"));
}

#[test]
fn the_picker_lists_tasks_with_unsaved_edits() {
    let mut bench = Bench::sample("nqueens");
    let (text, folder) = (bench.press("i%").text(), bench.folder.clone());
    drop(bench);
    let mut again = Bench::start(folder, Bench::options());
    assert_eq!(again.shows("Recover nqueens.las").press("<enter>").press("r").text(), text);
}

#[test]
fn two_workbenches_do_not_overwrite_each_other() {
    let mut first = Bench::open(SMALL);
    let mut second = another(first.press("i%1"));
    second.lacks("Recover").press("i%2<ctrl-s>");
    first.awaits("Changed on disk").press("<esc><ctrl-s>").shows("Changed on disk");
    assert_eq!(first.read("task.las"), format!("%2{SMALL}"));
}

#[test]
fn quitting_with_edits_asks() {
    let mut bench = Bench::open(SMALL);
    assert!(!bench.press("i%<esc>q").shows("Unsaved edits").press("<esc>").workbench.has_quit());
    assert!(bench.press("qd").workbench.has_quit());
    assert_eq!(after_a_crash(bench).lacks("Recover").text(), SMALL);
}

#[test]
fn edits_are_offered_until_they_are_restored_or_discarded() {
    let mut bench = Bench::open(SMALL);
    bench.press("2jc");
    bench = after_a_crash(bench);
    bench.shows("Recover unsaved edits").press("<esc>");
    bench = after_a_crash(bench);
    bench.press("r").shows("[unsaved]").shows("stale: optimal · score 2").press("r").shows("optimal · score 1");
    bench = after_a_crash(bench);
    bench.shows("Recover unsaved edits").press("d");
    assert_eq!(after_a_crash(bench).lacks("Recover").text(), SMALL);
}

#[test]
fn restored_edits_do_not_overwrite_a_newer_file() {
    let mut bench = Bench::open(SMALL);
    fs::write(bench.press("i%").path("task.las"), "newer.\n").unwrap();
    after_a_crash(bench).press("r").shows("Changed on disk");
}

#[test]
fn a_run_is_exported_in_three_forms_but_never_over_the_task() {
    let mut bench = Bench::open(super::queens());
    bench.press("Xm<enter>").shows("Wrote").press("Xj<enter>").press("Xl<enter>");
    assert!(bench.read("task.md").contains('♛'));
    assert!(bench.read("task.lp").contains("\n:- same_diagonal(X1,Y1,X2,Y2).\n"));
    let last: serde_json::Value = serde_json::from_str(bench.read("task.jsonl").lines().last().unwrap()).unwrap();
    assert_eq!(last["counterexamples"], serde_json::json!([]));
    bench.press("Xl<enter>").shows("exists already").press("cXl<backspace>as<enter>").shows("Nothing was written");
    assert_eq!(bench.read("task.las"), super::queens());
}
