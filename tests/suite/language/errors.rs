//! What the reader says about bad input, and that it goes on after it.

use super::{EVERYTHING, annotated, findings, reading, show};
use fastrand::Rng;
use laslab::asp::Tokens;

#[test]
fn each_error_has_a_place_a_cause_and_a_way_out() {
    let report = annotated(include_str!("errors.txt"), |reading| {
        let kept = reading.task.to_string();
        let kept = kept.lines().map(|line| format!("kept: {line}"));
        reading.diagnostics.iter().map(|found| show(&reading.task, found)).chain(kept).collect()
    });
    insta::assert_snapshot!("errors", report);
}

/// Showing a diagnostic slices the text by its span, so this also checks every span.
fn survives(text: &str) {
    let reading = reading(text);
    findings(&reading).iter().for_each(|found| assert!(!show(&reading.task, found).is_empty()));
}

#[test]
fn a_task_can_be_checked_at_every_stage_of_typing_it() {
    for lexeme in Tokens::new(EVERYTHING, 0) {
        survives(&EVERYTHING[..EVERYTHING.floor_char_boundary(lexeme.range.start + 1)]);
    }
}

#[test]
fn a_slip_anywhere_never_panics() {
    let tokens: Vec<_> = Tokens::new(EVERYTHING, 0).map(|lexeme| lexeme.range).collect();
    let mut rng = Rng::with_seed(1);
    for _ in 0..std::env::var("LASLAB_SLIPS").map_or(300, |count| count.parse().unwrap()) {
        let [slip, other] = [(); 2].map(|()| rng.choice(&tokens).unwrap().clone());
        let mut text = EVERYTHING.to_owned();
        text.replace_range(slip, rng.choice(["", "é", "\"", &EVERYTHING[other.clone()], &EVERYTHING[other]]).unwrap());
        survives(&text);
    }
}

#[test]
fn deep_nesting_is_refused() {
    for (open, close) in [("f(", ")"), ("(", ")"), ("-", ""), ("|", "|"), ("1+", "")] {
        let reading = reading(&format!("p({}1{}). q.", open.repeat(100_000), close.repeat(100_000)));
        assert_eq!(reading.diagnostics.len(), 1, "{open}");
        assert_eq!(reading.task.to_string(), "q.\n");
    }
}

#[test]
fn short_text_that_stands_for_too_much_is_refused() {
    let doubling: String = (0..50).map(|n| format!("#const c{} = f(c{n}, c{n}).", n + 1)).collect();
    let cases = [
        (format!("p({}).", ["(1;2;3;4)"; 20].join(",")), "pools"),
        (format!(":- {}.", ["p(1;2;3;4)"; 20].join(",")), "pools"),
        (doubling, "`c16` has no value"),
    ];
    for (text, cause) in cases {
        assert!(reading(&text).diagnostics[0].message.contains(cause), "{text}");
    }
    assert_eq!(reading(&format!("{{ {} }}.", ["p(1;2;3;4)"; 20].join(";"))).diagnostics, []);
}

#[test]
fn bytes_that_are_not_text_are_named() {
    for (text, cause) in [("\u{1b}[1mp.", "colour code"), ("p\0.\0", "not UTF-8"), ("caf\u{fffd}.", "not UTF-8")] {
        assert!(reading(text).diagnostics[0].message.contains(cause), "{text:?}");
    }
}
