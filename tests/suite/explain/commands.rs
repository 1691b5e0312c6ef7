//! The questions on the command line.

use super::{file, sample};
use crate::cli::run_on;
use serde_json::{Value, json};

fn why_not(text: &str, rule: &str) -> Value {
    run_on(text, &["why-not", "task.las", "--rule", rule, "--json"]).json()
}

#[test]
fn no_solution_is_explained_after_the_verdict() {
    let text = file("contradictory-examples");
    let ran = run_on(&text, &["learn", "task.las", "--explain"]);
    assert!(
        ran.code == 1 && ran.out.starts_with("% no solution") && ran.out.contains("p2 and n1 contradict"),
        "{}",
        ran.out
    );
    assert!(ran.out.lines().all(|line| line.starts_with('%')));
    let explanation = &run_on(&text, &["learn", "task.las", "--json", "--explain"]).json()["explanation"];
    assert_eq!(explanation["conflict"], json!({ "examples": ["p2", "n1"], "minimal": true, "smallest": true }));
    assert!(run_on(&text, &["learn", "task.las", "--json"]).json()["explanation"].is_object());
    assert!(run_on(&text, &["learn", "task.las", "--json", "--explain=0"]).json()["explanation"].is_null());
}

#[test]
fn a_result_is_reviewed_on_request() {
    let review = |name| run_on(&file(name), &["learn", "task.las", "--json", "--explain"]).json()["explanation"].take();
    assert_eq!(review("tied-optima")["ties"].as_array().unwrap().len(), 1);
    let loose = review("loose-choice-wins");
    assert_eq!((&loose["rules"][1]["needed_by"], &loose["question"]["result_allows"]), (&json!(["n1"]), &json!(true)));
    let seating = review("positives-only")["question"]["board"]["inclusions"].to_string();
    assert!(seating.contains("sit(2)") && (seating.contains("sit(1)") || seating.contains("sit(3)")), "{seating}");
}

#[test]
fn why_not_gives_each_kind_of_answer() {
    let task =
        "{ a; b; c }. 1 ~ :- a. 2 ~ :- b, c. 2 ~ :- b, not a. 3 ~ :- c, a. #pos(p, {a}, {c}). #neg(n, {b, c}, {a}).";
    let status = |rule| why_not(task, rule)["status"].as_str().unwrap().to_owned();
    let mut pair = [status(":- c, b"), status("2 ~ :- b, not a.")];
    pair.sort();
    assert_eq!(pair, ["learned", "tied"]);
    assert_eq!(why_not(task, ":- a.")["conflict"]["examples"], json!(["p"]));
    assert_eq!(
        (status(":- c, a."), &why_not(task, ":- c, a.")["best_with_rule"]["score"]),
        ("not_needed".into(), &json!(5))
    );
    let outside = why_not(&file("maxv-too-small"), "change(A,C) :- bus(A,B), bus(B,C).");
    assert!(outside["obstacles"][0]["message"].as_str().unwrap().contains("#maxv"), "{outside}");
    for bad in [":- a(", "a. b.", " "] {
        assert_eq!(run_on(task, &["why-not", "task.las", "--rule", bad]).code, 2, "{bad}");
    }
}

#[test]
fn suggest_prints_a_program() {
    let ran = run_on(sample("nqueens_solved"), &["suggest", "task.las"]);
    assert_eq!((ran.code, laslab::task::Task::parse(&ran.out).unwrap().background.len()), (0, 2), "{}", ran.out);
    assert_eq!(run_on(&file("no-generator"), &["suggest", "task.las", "--json"]).code, 1);
}
