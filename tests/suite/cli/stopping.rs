//! Time limits, Ctrl-C and closed pipes.

use super::{command, folder_with, run_on};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

/// The second candidate has to put 14 pigeons in 13 holes, which no solver will refute in time.
const ENDLESS: &str = "
    pigeon(1..14). hole(1..13).
    1 { in(P,H) : hole(H) } 1 :- pigeon(P), crowd.
    :- in(P,H), in(Q,H), P < Q.
    1 ~ crowd.
    #pos(e1@9, {crowd}, {}).
";

#[test]
fn a_time_limit_gives_the_best_so_far() {
    let ran = run_on(ENDLESS, &["learn", "task.las", "--json", "--time-limit", "2"]);
    assert_eq!((ran.code, ran.json()["status"].as_str(), ran.json()["score"].as_u64()), (3, Some("stopped"), Some(9)));
}

#[test]
fn a_time_limit_ends_a_grounding_that_cannot_be_interrupted() {
    let fruitless = "n(1..900). a :- n(A), n(B), n(C), n(D), not not n(A), A*B*C*D = -1 + |A|/1000. #pos({a}, {}).";
    let ran = run_on(fruitless, &["learn", "task.las", "--time-limit", "0.2"]);
    assert!(ran.code == 3 && ran.out.contains("stopped · no solution found yet"), "{}{}", ran.out, ran.err);
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    let folder = folder_with(ENDLESS);
    let mut child = command(folder.path(), &["--version=4", "-d", "task.las"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.contains("Iteration 1")));
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(lines.filter(|line| line.contains("not proved optimal")).count(), 1);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_output_quietly() {
    let folder = folder_with("#modeh(h(const(n))). #constant(n, 1..50000).");
    let mut child =
        command(folder.path(), &["space", "task.las"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}
