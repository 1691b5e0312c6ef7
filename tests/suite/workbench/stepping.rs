//! Running the learner, and stepping through its trace.

use super::harness::Bench;
use super::{SMALL, queens};
use laslab::learner::{Hypothesis, Step};
use laslab::workbench::{Launch, MAX_TRACE};
use std::time::Duration;

#[test]
fn stepping_holds_the_learner_at_each_phase() {
    let mut bench = Bench::open(SMALL);
    bench.press("n").shows("paused").shows("iteration 1 of 1").shows("hypothesis search").lacks("✗");
    assert_eq!(bench.workbench.app().threads(), 1);
    bench.press("n").shows("It fails yes").shows("1 of 2 covered");
    bench.press("n").shows("conflict analysis").shows("3 of 4 hypotheses remain");
    bench.press("n").shows("iteration 2 of 2").shows("+ p.");
    bench.press("p").shows("iteration 1 of 2").press("<space>").shows("optimal · score 2");
}

#[test]
fn steps_pressed_at_once_add_up() {
    Bench::open(SMALL).press("n").press("nnnn").shows("iteration 2 of 2").shows("It fails no");
}

#[test]
fn the_record_is_browsed_without_solving_again() {
    let mut bench = Bench::open(SMALL);
    bench.press("J2<enter>").shows("iteration 2 of 3").shows("optimal · score 2").press("P").shows("iteration 1 of 3");
    bench.press("NN").shows("no counterexample").press("n").shows("Hypothesis · score 2");
    let row = bench.locate("1 score 0");
    bench.click(row).shows("iteration 1 of 3").press("<esc>").shows("3 iterations");
}

#[test]
fn cancelling_is_not_a_verdict() {
    let mut bench = Bench::open(SMALL);
    bench.press("R").press("x").shows("stopped, not proved").lacks("no solution").lacks("optimal");
    assert_eq!(bench.workbench.app().threads(), 0);
}

#[test]
fn teaching_explains_each_phase() {
    let mut bench = Bench::open(SMALL);
    bench.press("t").shows("[teaching]").shows("Def. 3.9").press("n").shows("Counterexample: an example");
    bench.press("n").shows("Def. 3.10").shows("+  6 2 ~ p :- q.");
}

#[test]
fn generated_rules_that_a_constraint_names_are_listed() {
    Bench::open("q.\n#pos({p}, {}).\n#modeh(p).\n#modeb(q).\n")
        .press("t")
        .press("nn")
        .shows("marked of")
        .shows("+  R1 1 ~ p.");
}

#[test]
fn a_slow_run_leaves_its_constraints_to_the_next() {
    let launch = Launch { files: vec!["task.las".into()], recall_after: Duration::ZERO, ..Bench::options() };
    let mut bench = Bench::launch(&[("task.las", queens().as_bytes())], launch);
    bench.resize(160, 48).press("2jO#pos(p4, {queen(1,2)}, {}).<ctrl-s><esc>");
    bench.shows("optimal · score 5").shows("recalled").press("R").lacks("recalled");
}

#[test]
fn ties_that_are_listed_meanwhile_serve_the_next_run() {
    for fact in ["x", "y"] {
        let launch = Launch { files: vec!["task.las".into()], recall_after: Duration::ZERO, ..Bench::options() };
        let task = "#pos({a}, {}, {x. y.}).\n1 ~ a :- x.\n1 ~ a :- y.\n";
        let mut bench = Bench::launch(&[("task.las", task.as_bytes())], launch);
        bench.resize(160, 48).shows("2 hypotheses tie");
        bench.press(&format!("2O#pos({{a}}, {{}}, {{{fact}.}}).<ctrl-s><esc>"));
        bench.shows(&format!("a :- {fact}.")).shows("optimal · score 1 · 1 iteration");
    }
}

#[test]
fn a_trace_past_the_limit_forgets_its_start() {
    let mut bench = Bench::open(SMALL);
    bench.resize(160, 48).press("N");
    let checked = Step::Checked { counterexamples: vec![laslab::task::ExampleId(0)], improved: None };
    let iteration = [Step::Searched(Hypothesis::default()), checked, Step::Analysed(Vec::new())];
    bench.workbench.replay(iteration.into_iter().cycle().take(3 * (MAX_TRACE + 9)));
    bench.press("g").shows("iteration 11 of 200,010").shows("the last 200,000 are kept");
}
