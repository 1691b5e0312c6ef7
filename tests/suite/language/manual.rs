//! Every example in `docs/language.md` does what the page says.

use super::reading;
use crate::space::lines;
use itertools::Itertools;
use laslab::Cancel;
use laslab::learner::{Learner, Options, Query, Verdict};
use laslab::space::Space;
use laslab::task::{DIRECTIVES, Settings, Source, Task, read_with};
use std::sync::Arc;

const PAGE: &str = include_str!("../../../docs/language.md");

fn learned(task: Task, space: Space) -> (u64, Vec<String>) {
    let mut learner = Learner::new(Arc::new(task), Arc::new(space), Options::default(), &Cancel::new()).unwrap();
    let Verdict::Optimal(best) = learner.run(&Query::default(), &mut |_| {}).unwrap().verdict else {
        panic!("unsolved")
    };
    (best.score, learner.space().rules(&best.rules).iter().map(ToString::to_string).collect())
}

#[test]
fn each_task_gives_what_is_printed_below_it() {
    let mut checked = 0;
    for (block, caption, output) in PAGE.split("```").tuple_windows() {
        let Some(text) = block.strip_prefix("prolog\n") else { continue };
        let reading = reading(text);
        assert_eq!(reading.diagnostics, [], "{text}");
        assert_eq!(laslab::ground::faults(&reading.task, &Cancel::new()).unwrap(), [], "{text}");
        let Some(output) = output.strip_prefix("text\n") else { continue };
        let space = Space::of(&reading.task, &Cancel::new()).unwrap();
        let (expected_caption, rules) = if reading.task.examples.is_empty() {
            ("The space:".into(), lines(&space))
        } else {
            let (score, rules) = learned(reading.task, space);
            (format!("The answer, with score {score}:"), rules)
        };
        assert_eq!((caption.trim(), output.trim()), (&*expected_caption, &*rules.join("\n")));
        checked += 1;
    }
    assert_eq!(checked, PAGE.matches("```text").count());
}

#[test]
fn each_directive_has_an_example() {
    let tasks: String = PAGE.split("```").filter(|block| block.starts_with("prolog\n")).collect();
    for (directive, _) in DIRECTIVES.iter().filter(|(directive, _)| *directive != "#include") {
        assert!(["(", " ", "."].iter().any(|next| tasks.contains(&format!("{directive}{next}"))), "{directive}");
    }
}

#[test]
fn a_file_is_included_once_from_the_folder_of_the_including_file() {
    let line = PAGE.split('`').find(|code| code.starts_with("#include ")).unwrap();
    let load = |path: &std::path::Path| Ok(Source::new(path, &format!("from({:?}).", path.to_str().unwrap())));
    let reading = read_with(vec![Source::new("house/task.las", &line.repeat(2))], &Settings::default(), &load);
    assert_eq!(reading.task.to_string(), "from(\"house/rooms.las\").\n");
}
