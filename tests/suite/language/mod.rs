//! The task language: reading, printing, diagnostics, and the manual's examples.

mod errors;
mod idioms;
mod lint;
mod manual;
mod round_trip;
mod saving;

use laslab::space::Space;
use laslab::task::{Diagnostic, Reading, Settings, Source, Task, read};

fn reading(text: &str) -> Reading {
    read(vec![Source::new("task.las", text)], &Settings::default())
}

/// All that `laslab check` finds.
fn findings(reading: &Reading) -> Vec<Diagnostic> {
    let cancel = laslab::Cancel::new();
    laslab::lint::check(reading, Some(Space::of(&reading.task, &cancel).as_ref()), &cancel).unwrap()
}

/// `line:column [underlined text] message (help)`
fn show(task: &Task, diagnostic: &Diagnostic) -> String {
    let place = diagnostic.span.map_or(String::new(), |span| {
        let (line, column) = task.sources.position(span);
        format!("{line}:{column} [{}] ", task.sources.text(span))
    });
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
    format!("{:?} {place}{}{help}", diagnostic.severity, diagnostic.message)
}

/// Runs `report` on each paragraph of `cases`, and gives the paragraphs with its lines below them.
fn annotated(cases: &str, report: impl Fn(&Reading) -> Vec<String>) -> String {
    let case = |text: &str| {
        let lines: String = report(&reading(text)).iter().map(|line| format!("\n  => {line}")).collect();
        format!("{}{lines}\n\n", text.trim_end())
    };
    cases.split("\n\n").map(case).collect()
}

/// A task with every directive and every form of rule.
const EVERYTHING: &str = include_str!("everything.las");
