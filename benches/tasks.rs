//! Runs `laslab learn` as a whole process on a table of tasks, and compares its results and its
//! times with those recorded.
//!
//! The table has tab-separated columns `task`, `tier`, `flags`, `expected` and `ilasp_seconds`, and
//! the task `NAME` of `DIR/TABLE.tsv` is the file `DIR/TABLE/NAME.las`. It exits with 1 if a result differs.

mod process;

use clap::Parser;
use process::Run;
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

#[derive(Parser)]
struct Args {
    /// Without one there is nothing to do
    table: Option<PathBuf>,
    /// Only tasks whose name or tier holds this
    filter: Option<String>,
    /// The median of this many runs is reported; a run of over a second is not repeated
    #[arg(long, default_value_t = 5)]
    runs: usize,
    #[arg(long, default_value = "60")]
    time_limit: String,
    #[arg(long, default_value = env!("CARGO_BIN_EXE_laslab"))]
    binary: PathBuf,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The result in a word, and what to say of it beside `expected`. A remark in capitals is a failure.
fn judge(result: &Value, expected: &str) -> (String, &'static str) {
    let bound = expected.trim_start_matches(['<', '=']).parse::<u64>().ok();
    match (result["status"].as_str(), result["score"].as_u64()) {
        (Some("optimal"), Some(score)) => {
            let remark = match bound {
                Some(bound) if score == bound => "",
                Some(bound) if score < bound && expected.starts_with('<') => "lower than known",
                _ if expected == "?" => "",
                _ if expected == "unsat?" => "ILASP finds none",
                _ => "DIFFERS",
            };
            (score.to_string(), remark)
        }
        (Some("unsatisfiable"), _) => ("unsat".into(), if bound.is_none() { "" } else { "DIFFERS" }),
        (status, _) => (status.unwrap_or("error").into(), "UNFINISHED"),
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    let Some(table) = &args.table else { return ExitCode::SUCCESS };
    let text = std::fs::read_to_string(table).expect("the table can be read");
    let mut lines = text.lines().map(|line| line.split('\t'));
    let header = lines.next().expect("the table has a header");
    let rows = lines.map(|cells| header.clone().zip(cells).collect::<HashMap<_, _>>());
    let (mut ratios, mut failures) = (Vec::new(), 0);
    println!("| Task | Tier | Result | ms | MB | ILASP ms | Ratio | Remark |\n|---|---|--:|--:|--:|--:|--:|---|");
    for row in rows
        .filter(|row| args.filter.as_ref().is_none_or(|part| row["task"].contains(part) || row["tier"].contains(part)))
    {
        let task = table.with_extension("").join(format!("{}.las", row["task"]));
        let mut command = Command::new(&args.binary);
        command.args(["learn", "--json", "--time-limit", &args.time_limit]).arg(task);
        let Run { seconds, megabytes, output } =
            process::median(command.args(row["flags"].split_whitespace()), args.runs);
        let (found, remark) = judge(&serde_json::from_str(&output).unwrap_or_default(), row["expected"]);
        failures += usize::from(remark.starts_with(char::is_uppercase) && remark == remark.to_uppercase());
        let recorded = row["ilasp_seconds"].parse::<f64>().ok();
        ratios.extend(recorded.map(|recorded| recorded / seconds));
        let [theirs, ratio] = [recorded.map(|recorded| recorded * 1e3), recorded.map(|recorded| recorded / seconds)]
            .map(|value| value.map_or(String::new(), |value| format!("{value:.0}")));
        let remark = if remark.is_empty() { String::new() } else { format!("{remark} ({})", row["expected"]) };
        println!(
            "| {} | {} | {found} | {:.1} | {megabytes} | {theirs} | {ratio} | {remark} |",
            row["task"],
            row["tier"],
            seconds * 1e3
        );
    }
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("\nGeometric mean over {} tasks: {mean:.0} times ILASP. Least: {least:.1} times.", ratios.len());
    }
    println!("Results that differ or are unfinished: {failures}.");
    ExitCode::from(u8::from(failures > 0))
}
