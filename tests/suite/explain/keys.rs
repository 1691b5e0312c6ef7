//! The questions in the workbench.

use super::file;
use crate::workbench::harness::Bench;

#[test]
fn one_key_adds_the_missing_generator() {
    let mut bench = Bench::open(&file("no-generator"));
    bench.shows("no solution").press("y").shows("no rule head yields lit/1").press("<esc>A").shows("optimal · score 6");
    assert!(bench.text().contains("3 ~ 0 { lit(V1) } 1 :- lamp(V1)."));
}

#[test]
fn an_answer_becomes_an_example() {
    let mut bench = Bench::open(&file("positives-only"));
    bench.press("m").shows("Is this board allowed?").press("n").shows("optimal · score 2").shows("No rival near");
    assert!(bench.text().contains("#neg(n1, {sit("));
}

#[test]
fn accepting_the_suggestions_teaches_the_puzzle() {
    let mut bench = Bench::sample("nqueens_solved");
    bench
        .press("s")
        .shows("Suggestion 1 of 2")
        .press("n")
        .shows("Suggestion 2 of 2")
        .press("a")
        .shows("Suggestion 1 of");
    bench.press("a").shows("Nothing to suggest").press("<esc>4isize(8).<enter>").shows("of 92");
    assert!(bench.text().contains("#neg(n2,"));
}

#[test]
fn a_ban_can_be_the_cause() {
    let mut bench = Bench::open("1 ~ a.\n2 ~ b.\n#pos(p, {a}, {}).\n");
    bench
        .press("3b")
        .press("-")
        .shows("no solution")
        .press("y")
        .shows("pinned and banned")
        .press("M")
        .shows("optimal · score 1");
    bench.press("j").press("=").shows("optimal · score 3").press("=").shows("optimal · score 1");
}

#[test]
fn why_not_offers_to_pin() {
    let mut bench = Bench::open("1 ~ a.\n2 ~ b.\n#pos(p, {a}, {}).\n");
    bench.press("Yb<enter>").shows("The examples do not need it").press("=").shows("optimal · score 3");
}
