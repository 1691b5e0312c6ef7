//! Timing a whole process.

use itertools::Itertools;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

pub struct Run {
    pub seconds: f64,
    pub megabytes: u64,
    pub output: String,
}

/// The median of so many `runs`. One of over a second is not repeated.
pub fn median(command: &mut Command, runs: usize) -> Run {
    let run = |_| {
        let start = Instant::now();
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the binary runs");
        let output = std::io::read_to_string(child.stdout.take().expect("it is piped")).unwrap_or_default();
        let usage = child.wait4().expect("it is a child").rusage;
        Run { seconds: start.elapsed().as_secs_f64(), megabytes: usage.maxrss >> 20, output }
    };
    let runs = (0..runs.max(1)).map(run).take_while_inclusive(|run| run.seconds < 1.0);
    let mut runs = runs.sorted_by(|a, b| a.seconds.total_cmp(&b.seconds)).collect_vec();
    runs.swap_remove(runs.len() / 2)
}
