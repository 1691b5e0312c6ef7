//! What each command prints.

use super::{checkout, folder_with, run_in, run_on};
use serde_json::{Value, json};

const BIRDS: &str = "
    bird(tweety). bird(pingu). heavy(pingu).
    #modeh(flies(var(b))). #modeb(1, bird(var(b)), (positive)). #modeb(1, heavy(var(b))). #maxv(1).
    #pos(e1, {flies(tweety)}, {flies(pingu)}).
";
const TIED: &str = "2 ~ a :- x. 2 ~ a :- y. #pos(e1, {a}, {}, {x. y.}). #pos(e2@1, {b}, {}).";

#[test]
fn learn_prints_valid_asp_with_phase_times() {
    let folder = folder_with(BIRDS);
    let ran = run_in(folder.path(), &["learn", "task.las"]);
    assert_eq!(
        ran.out.lines().filter(|line| !line.starts_with('%')).collect::<Vec<_>>(),
        ["flies(V1) :- bird(V1), not heavy(V1)."]
    );
    assert!(ran.code == 0 && ran.out.contains("optimal · score 3") && ran.out.contains("% Conflict analysis"));
    std::fs::write(folder.path().join("h.lp"), ran.out).unwrap();
    let checked = run_in(folder.path(), &["check", "task.las", "--hypothesis", "h.lp", "--json"]);
    assert_eq!((checked.code, &checked.json()["examples"][0]["covered"]), (0, &json!(true)));
}

#[test]
fn json_has_the_promised_fields_and_every_optimum() {
    let result = run_on(TIED, &["learn", "task.las", "--json", "--all-optimal"]).json();
    assert_eq!(
        [&result["status"], &result["score"], &result["lower_bound"], &result["uncovered"]],
        [&json!("optimal"), &json!(3), &json!(3), &json!(["e2"])]
    );
    assert!(result["iterations"].is_u64() && result["seconds"].is_f64());
    assert_eq!(result["optima"], json!([[{"text": "a :- x.", "length": 2}], [{"text": "a :- y.", "length": 2}]]));
}

#[test]
fn bias_flags_are_spelt_as_in_ilasp() {
    let count = |flags: &[&str]| {
        run_on(BIRDS, &[&["space", "task.las", "--count"], flags].concat()).out.trim().parse::<usize>().unwrap()
    };
    assert!(count(&["-ml=1", "-nc"]) == 2 && count(&["-ml=1"]) == 4 && count(&[]) == 8);
    assert_eq!(run_on(BIRDS, &["learn", "task.las", "-ml=1"]).code, 1);
}

#[test]
fn check_gives_every_error_and_each_verdict() {
    let ran = run_on("p(X) :- q.\n#pos({a}, {}\n#maxv(two).\n", &["check", "task.las"]);
    assert!(
        ran.code == 2 && ["task.las:1:3", "task.las:3:1", "task.las:3:7"].iter().all(|place| ran.err.contains(place)),
        "{}",
        ran.err
    );
    let folder = folder_with(BIRDS);
    std::fs::write(folder.path().join("h.lp"), "flies(X) :- bird(X).").unwrap();
    let ran = run_in(folder.path(), &["check", "task.las", "--hypothesis", "h.lp"]);
    assert!(ran.code == 1 && ran.out.contains("NOT covered e1"), "{}", ran.out);
}

#[test]
fn ilasp_form_has_ilasps_layout_and_exit_codes() {
    let ran = run_on(BIRDS, &["--version=2i", "task.las", "-q", "--restarts"]);
    assert_eq!((ran.code, &*ran.out), (0, "flies(V1) :- bird(V1); not heavy(V1).\n\n"));
    assert!(ran.err.contains("ignored"));
    let ran = run_on(BIRDS, &["--version=4", "-ml=1", "-d", "task.las"]);
    assert!(
        ran.code == 0
            && ["\nUNSATISFIABLE\n", "%% Iteration 1\n", "%% Total   "].iter().all(|part| ran.out.contains(part)),
        "{}",
        ran.out
    );
    let listed = run_on("1 ~ :- a, b. 2 ~ 0 {a; b} 1 :- c. 3 ~ :~ a, b. [1@2, x]", &["-s", "task.las"]).out;
    assert_eq!(listed, "1 ~  :- a; b.\n2 ~ 0 {a;b } 1 :- c.\n3 ~ :~ a, b.[1@2, x]\n");
    let ran = run_on(BIRDS, &["--version=4", "--learn-heuristics", "task.las"]);
    assert!(ran.code == 2 && ran.err.contains("`--learn-heuristics` is not supported"));
}

#[test]
fn a_trace_is_json_lines_or_a_handout() {
    let folder = folder_with(laslab::samples::find("nqueens").unwrap().text);
    let written = |name| {
        let iterations =
            run_in(folder.path(), &["learn", "task.las", "--json", "--teach", "--trace", name]).json()["iterations"]
                .clone();
        (iterations, std::fs::read_to_string(folder.path().join(name)).unwrap())
    };
    let (iterations, lines) = written("run.jsonl");
    let lines: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(iterations, lines.len());
    assert!(lines[0]["constraints"][0]["sentence"].as_str().unwrap().starts_with("To cover "));
    assert_eq!(
        (&lines[lines.len() - 1]["candidate"]["score"], &lines[lines.len() - 1]["counterexamples"]),
        (&json!(5), &json!([]))
    );
    let (_, handout) = written("run.md");
    assert!(
        handout.contains("## Iteration 2") && handout.contains('♛') && handout.contains("Optimal, with score 5"),
        "{handout}"
    );
    assert_eq!(run_in(folder.path(), &["learn", "task.las", "--trace", "./task.las"]).code, 2);
    assert!(std::fs::read_to_string(folder.path().join("task.las")).unwrap().contains("#pos"));
}

#[test]
fn escape_sequences_in_a_task_are_shown_as_text() {
    let ran = run_on("p(\"\x1b[2J\u{9b}\") :- \x1b[31m.", &["learn", "task.las"]);
    assert!(ran.code == 2 && !ran.err.contains(['\x1b', '\u{9b}']), "{:?}", ran.err);
    let folder = folder_with("1 ~ p(\"\x1b[2J\"). #pos(\"\x1b\", {p(\"\x1b[2J\")}, {}).");
    for name in ["run.md", "run.jsonl"] {
        assert_eq!(run_in(folder.path(), &["learn", "task.las", "--trace", name]).code, 0);
        assert!(!std::fs::read_to_string(folder.path().join(name)).unwrap().contains('\x1b'));
    }
}

#[test]
fn the_deepest_terms_allowed_overflow_no_stack() {
    let deep = |depth: usize| format!("{}X{}", "f(".repeat(depth), ")".repeat(depth));
    let task = |depth| {
        format!(
            "d(1). q({}) :- d(X). 1 ~ a :- q({}). #pos({{a}}, {{}}, {{x.}}). #pos({{a}}, {{}}, {{y.}}).",
            deep(depth),
            deep(depth)
        )
    };
    assert_eq!(run_on(&task(495), &["learn", "task.las", "--json"]).json()["score"], 1);
    assert!(run_on(&task(50_000), &["learn", "task.las"]).err.contains("nests more than"));
}

#[test]
fn help_completions_and_the_manual_come_from_the_same_definitions() {
    for words in [&["learn", "--help"][..], &["completions", "bash"]] {
        assert!(run_in(&checkout(), words).out.contains("--all-optimal"));
    }
    assert!(run_in(&checkout(), &["man"]).out.contains(".TH laslab"));
    let ran = run_on(BIRDS, &["task.las"]);
    assert!(ran.code == 2 && ran.err.contains("laslab learn"));
}
