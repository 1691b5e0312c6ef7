//! Any board line is read or warned about, and the lines that are read print as themselves.

#![no_main]

use laslab::Cancel;
use laslab::board::{Layout, diagnostics};
use laslab::task::Task;

/// The first line keeps the layout from being guessed, which would run the solver.
fn task(lines: &str) -> Option<Task> {
    Task::parse(&format!("%@ shade lit(Row,Col)\n{lines}")).ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let lines: String = text.split(['\n', '\r']).map(|line| format!("%@ {line}\n")).collect();
    let Some(task) = self::task(&lines) else { return };
    for span in diagnostics(&task).iter().filter_map(|diagnostic| diagnostic.span) {
        assert!(task.sources.get(span.file).text.get(span.range()).is_some(), "{span:?} is not in the text");
    }

    let layout = Layout::of(&task, &Cancel::new()).unwrap();
    let printed = layout.to_string();
    let again = Task::parse(&printed).unwrap();
    assert_eq!(diagnostics(&again), [], "{printed}");
    assert_eq!(Layout::of(&again, &Cancel::new()).unwrap().to_string(), printed);
});
