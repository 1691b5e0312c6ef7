//! The cause that is given for each kind of task without a solution.

use super::{case, file};
use laslab::Cancel;
use laslab::explain::wording::Wording;
use laslab::explain::{Inquiry, Proof};
use laslab::learner::Memory;
use laslab::report::answer_text;

#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let mut case = case(text);
    assert_eq!(case.inquiry.result().unwrap(), None);
    let answer = case.inquiry.why_no_solution(None).unwrap();
    let said = answer_text(&Wording { task: &case.task, space: &case.space }.no_solution(&answer)).join("\n");
    expected.iter().for_each(|words| assert!(said.contains(words), "no `{words}` in\n{said}"));
}

#[test]
fn the_cases_get_the_explanations_that_they_describe() {
    check(&file("contradictory-examples"), &["covers p2 and n1 together", "p2 and n1 contradict each other"]);
    check(&file("anonymous-exclusion"), &["covers e1 and e2 together. No smaller set"]);
    check(&file("max-penalty-too-low"), &["covers p1 and p2 together", "with #max_penalty(6), the score is 6"]);
    check(&file("maxv-too-small"), &["covers p1,", "the limit #maxv(2): with #maxv(3), the score is 3"]);
    check(
        &file("no-generator"),
        &["p1 needs lit(1)", "no rule head yields lit/1", "the score is 6", "3 ~ 0 { lit(V1) } 1 :- lamp(V1)."],
    );
}

#[test]
fn a_generator_ranges_over_the_tightest_domains() {
    check("row(1..2). col(1..3). #pos({q(1,3), q(2,1)}, {}).", &["0 { q(V1,V2) } 1 :- row(V1), col(V2)."]);
    check("#pos({star(1,2)}, {}, {cell(1,1..2).}).", &["0 { star(V1,V2) } 1 :- cell(V1,V2)."]);
    check("#pos({on(a)}, {}). #pos({on(b)}, {}).", &["0 { on(V1) } 1 :- V1 = (a;b)."]);
    check("n(1..2). warm(X) :- lit(X). #pos({warm(1)}, {}).", &["it rests on lit/1", "{ lit(V1) } 1 :- n(V1)."]);
    check("#pos({a}, {}). #neg({a}, {}).", &["0 { a } 1.", "another remains"]);
}

#[test]
fn a_context_is_blamed_only_if_no_rule_can_repair_it() {
    check(":- a, b. 1 ~ c. #pos(p, {c}, {}, {a. b.}).", &["The context of p has no answer set"]);
    check("p :- not p. 1 ~ c. #pos({c}, {}).", &["The background has no answer set"]);
    check(":- a, not c. 1 ~ c. #pos(p, {d}, {}, {a.}).", &["p needs d"]);
}

#[test]
fn examples_that_are_at_odds() {
    check("{ a }. #pos(p, {a}, {a}).", &["p contradicts itself"]);
    check("1 ~ a. #pos(p, {a}, {}). #pos(q, {}, {a}).", &["p includes a and q excludes it"]);
}

#[test]
fn a_body_that_is_too_short() {
    let modes = "%@ flags -ml=1\n#modeh(h). #modeb(a). #modeb(b).";
    let examples = "#pos({h}, {}, {a. b.}). #pos({}, {h}, {a.}). #pos({}, {h}, {b.}).";
    check(&format!("{modes} {examples}"), &["the limit -ml=1: with -ml=2, the score is 3"]);
}

#[test]
fn a_cancelled_explanation_claims_only_what_is_proved() {
    let (case, cancel) = (case(&file("contradictory-examples")), Cancel::new());
    let mut inquiry = Inquiry::new(case.task, case.space, &Memory::default(), &cancel).unwrap();
    cancel.cancel();
    let answer = inquiry.why_no_solution(None).unwrap();
    assert_eq!((answer.conflict.examples.len(), answer.conflict.proof, answer.complete), (4, Proof::Unsolvable, false));
}
