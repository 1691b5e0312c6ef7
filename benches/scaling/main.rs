//! Generated tasks and spaces of growing size, and learning again after an edit.

mod generated;
#[path = "../process/mod.rs"]
mod process;
mod relearn;

use clap::{Parser, ValueEnum};
use generated::{automaton, classification, cycles, queens};
use itertools::Itertools;
use laslab::task::{self, Settings, Source, Task};
use process::Run;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SEEDS: u64 = 5;

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    Tasks,
    Spaces,
    Relearn,
}

#[derive(Parser)]
struct Args {
    #[arg(default_value = "tasks")]
    part: Part,
    /// Tasks to learn again, beside the generated ones
    files: Vec<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// Times the binary on `text`, which is left in a file for the profiler.
fn run(args: &[&str], name: &str, text: &str) -> Run {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name.replace(|c: char| !c.is_alphanumeric(), "_") + ".las");
    std::fs::write(&file, text).expect("the task can be written");
    process::median(Command::new(env!("CARGO_BIN_EXE_laslab")).args(args).arg(file), 5)
}

/// Prints the figures of the seed whose time is the median.
fn learn(name: String, task: impl Fn(u64) -> String) {
    let runs =
        (0..SEEDS).map(|seed| run(&["learn", "--json", "--time-limit=20"], &format!("{name} {seed}"), &task(seed)));
    let Run { seconds, megabytes, output } =
        runs.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).nth(SEEDS as usize / 2).expect("there are seeds");
    let result: Value = serde_json::from_str(&output).expect("a result");
    let score = if result["status"] == "optimal" { &result["score"] } else { &result["status"] };
    println!(
        "| {name} | {} | {} | {score} | {:.0} | {megabytes} |",
        result["space"],
        result["iterations"],
        seconds * 1e3
    );
}

fn tasks() {
    println!("| Task | Rules | Iterations | Score | ms | MB |\n|---|--:|--:|--:|--:|--:|");
    for count in [300, 3_000, 30_000] {
        learn(format!("{count} examples"), |seed| classification(count, 12, 0, seed));
    }
    for count in [12, 26, 56, 120] {
        learn(format!("{count} features"), |seed| classification(300, count, 0, seed));
    }
    for count in [300, 3_000] {
        learn(format!("{count} examples, 2% noise"), |seed| classification(count, 8, 2, seed));
    }
    learn("300 examples, 10% noise".into(), |seed| classification(300, 12, 10, seed));
    for size in [8, 16] {
        learn(format!("{size} queens"), |_| queens(size));
    }
    for states in [6, 8] {
        learn(format!("An automaton of {states} states"), |seed| automaton(states, 100, seed));
    }
    for noise in [0, 10] {
        learn(format!("Cycles in 100 graphs, {noise}% noise"), |seed| cycles(100, noise, seed));
    }
}

fn spaces() {
    println!("| Space | Rules | ms | Million a second |\n|---|--:|--:|--:|");
    for (name, text) in generated::spaces() {
        let Run { seconds, output, .. } = run(&["space", "--count"], name, &text);
        let rules: f64 = output.trim().parse().expect("a count");
        println!("| {name} | {rules} | {:.0} | {:.1} |", seconds * 1e3, rules / seconds / 1e6);
    }
}

fn relearn(files: &[PathBuf]) {
    println!(
        "| Task | Seconds | An example is added | One is changed | One that gave a constraint is removed |\n|---|--:|---|---|---|"
    );
    for file in files {
        let task = task::read(vec![Source::load(file).expect("a file")], &Settings::default()).task;
        relearn::compare(&file.file_stem().unwrap_or_default().to_string_lossy(), &task, false);
    }
    // With these seeds they take over a second.
    let (cycles, classes) = (cycles(100, 10, 1), classification(300, 12, 13, 1));
    for (name, text, pause) in [
        ("An automaton", &automaton(8, 100, 4), false),
        ("120 features", &classification(300, 120, 0, 0), false),
        ("Noisy cycles, at once", &cycles, false),
        ("Noisy cycles, after a pause", &cycles, true),
        ("Noisy classes, at once", &classes, false),
        ("Noisy classes, after a pause", &classes, true),
    ] {
        relearn::compare(name, &Task::parse(text).expect("a task"), pause);
    }
}

fn main() {
    let Args { part, files, .. } = Args::parse();
    match part {
        Part::Tasks => tasks(),
        Part::Spaces => spaces(),
        Part::Relearn => relearn(&files),
    }
}
