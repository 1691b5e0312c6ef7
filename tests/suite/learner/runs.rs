//! Whole runs on tasks with known answers.

use super::{learner, random, score, traced, tuned};
use itertools::Itertools;
use laslab::learner::{Learner, Options, Query, Step, Tuning, Verdict, any_solution};
use laslab::space::Space;
use laslab::task::Task;
use laslab::{Cancel, Error};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// The background and space of Examples 1 and 2 in Dreossi's paper.
const DOGS: &str = "
    dog(X) :- alano(X).
    dog(X) :- corgi(X).
    alano(scooby). corgi(muick).
    1 ~ long_legs(X) :- dog(X).
    1 ~ long_legs(X) :- dog(X), not corgi(X).
    1 ~ 0 { long_legs(X) } 1 :- dog(X).
    1 ~ 0 { long_legs(X) } 1 :- dog(X), not corgi(X).
";

fn optima(text: &str) -> Vec<String> {
    let mut learner = learner(text, Options::default());
    let Verdict::Optimal(first) = traced(&mut learner, &Query::default()).0.verdict else { return Vec::new() };
    let optima = learner.optima(&Query::default(), first, 100).unwrap();
    optima.hypotheses.iter().map(|found| learner.space().rules(&found.rules).iter().join(" ")).sorted().collect()
}

fn best_score(text: &str) -> Option<u64> {
    score(&traced(&mut learner(text, Options::default()), &Query::default()).0)
}

#[test]
fn cautious_induction_has_one_solution() {
    // There is an answer set, none lacks the first atom, and none has the second.
    let examples = "#pos({}, {}). #neg({}, {long_legs(scooby)}). #neg({long_legs(muick)}, {}).";
    assert_eq!(optima(&format!("{DOGS}{examples}")), ["long_legs(X) :- dog(X), not corgi(X)."]);
}

#[test]
fn brave_induction_has_three_solutions() {
    assert_eq!(
        optima(&format!("{DOGS}#pos({{long_legs(scooby)}}, {{long_legs(muick)}}).")),
        [
            "0 { long_legs(X) } 1 :- dog(X), not corgi(X).",
            "0 { long_legs(X) } 1 :- dog(X).",
            "long_legs(X) :- dog(X), not corgi(X)."
        ]
    );
}

#[test]
fn the_trace_is_the_same_on_one_thread_and_on_many() {
    let pools = [1, 4].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    for seed in 0..150 {
        let text = random::task(seed);
        let tuning = if seed % 2 == 1 { Tuning::EAGER } else { Tuning::MEASURED };
        let trace = || traced(&mut super::tuned(&text, Options::default(), tuning), &Query::default()).1;
        let [one, many] = pools.each_ref().map(|pool| pool.install(trace));
        assert_eq!(one, many, "{text}");
    }
}

#[test]
fn a_cancelled_run_stops_with_its_best_so_far() {
    let task = Task::parse("1 ~ a. 1 ~ b. #pos(e1@5, {a}, {}). #pos(e2@5, {b}, {}).").unwrap();
    let (space, cancel) = (Space::of(&task, &Cancel::new()).unwrap(), Cancel::new());
    let mut learner = Learner::new(Arc::new(task), Arc::new(space), Options::default(), &cancel).unwrap();
    let outcome = learner
        .run(&Query::default(), &mut |step| {
            if let Step::Checked { .. } = step {
                cancel.cancel()
            }
        })
        .unwrap();
    assert!(matches!(outcome.verdict, Verdict::Stopped(Some(best)) if best.score == 10));
}

#[test]
fn groundings_that_clingo_could_not_survive_are_refused() {
    for (background, cause) in [
        ("%@ flags --max-ground=1000\np(0). p(X+1) :- p(X).", "limit of 1000"),
        ("p(0). p(f(X)) :- p(X).", "nest more than"),
        ("q(-2147483648). p(X / -1) :- q(X).", "overflows"),
    ] {
        let task = Task::parse(&format!("{background} #pos({{p(1)}}, {{}}).")).unwrap();
        let made = Learner::new(Arc::new(task), Arc::default(), Options::default(), &Cancel::new());
        let error = made.and_then(|mut learner| learner.run(&Query::default(), &mut drop)).unwrap_err();
        assert!(matches!(error, Error::Limit(_) | Error::Input(_)) && error.to_string().contains(cause), "{error}");
    }
}

/// Each program is accepted with the atom `yes` and without `no`, here and by clingo.
#[test]
fn corners_of_the_language_mean_what_they_mean_to_clingo() {
    for program in [
        "yes :- 5 < a, a < -a, -a < \"s\", \"s\" < f(1), f(2) < a(1,1), g(1) < -f(1), #inf < 0, (1,2) < #sup.",
        "yes :- -7 / 2 = -3, -7 \\ 2 = -1, 2 ** -1 = 0, -2 ** 2 = 4, 2 ** 3 ** 2 = 512, 2147483647 + 1 < 0.",
        "p(7). yes :- p(2*X+1), X = 3. no :- p(2*X).",
        "p(-f(1)). yes :- p(-f(X)), p(-Y), Y = f(X).",
        "p(a). yes. no :- p(X), not q(X+1).",
        "p(a). yes. no :- q(X+1) : p(X).",
        "p(a). yes. no :- not q(X+1) : p(X).",
        "p(a). p(2). yes :- #sum { X : p(X) } = 2, #count { X+1 : p(X) } = 1.",
        "p(a). p(2). yes :- #max { X : p(X) } = a, #min { X : p(X) } = 2, #max { 1 : no } = #inf, #min { : p(2) } > a.",
        "{ p(1..3) }. m(M) :- M = #min { X : p(X) }. yes :- m(2), 2 < #max { X,y : p(X) } != 4. no :- p(1), not m(1).",
        "p(a). yes. X+1 { no } :- p(X).",
        "p(1). yes :- not p(1..2). no :- not p(_).",
        "yes :- 1 < X < 3.",
        "yes. b. no; b. c; d :- no.",
        "q(1;2,3). yes :- q(1), q(2,3).",
        "d(1..2). { p(X) : d(X) } = 1 :- d(X) : d(X). yes :- p(2).",
    ] {
        assert_eq!(best_score(&format!("{program} #pos({{yes}}, {{no}}).")), Some(0), "{program}");
    }
}

#[test]
fn a_satisfied_disjunction_supports_nothing() {
    assert_eq!(best_score("{ c }. b :- not c. :- c. a; b. #pos({a}, {})."), None);
}

#[test]
fn an_edit_keeps_what_still_holds() {
    let task = "1 ~ a :- x. 1 ~ a :- y. 3 ~ a. #pos({a}, {}, {x.}).";
    let mut first = learner(task, Options::default());
    traced(&mut first, &Query::default());
    let mut again = learner(&format!("#pos({{a}}, {{}}, {{x. z.}}). {task}"), Options::default());
    assert_eq!(again.recall(&first.memory()), 1);
    let (outcome, _) = traced(&mut again, &Query::default());
    assert_eq!((score(&outcome), outcome.iterations), (Some(1), 1));
    assert_eq!(learner(&format!("y. {task}"), Options::default()).recall(&first.memory()), 0);
}

#[test]
fn an_edit_of_a_penalty_keeps_the_constraint_and_moves_the_bound() {
    let task = |penalty: &str| format!("4 ~ a. #pos(e{penalty}, {{a}}, {{}}).");
    let mut last = learner(&task("@9"), Options::default());
    traced(&mut last, &Query::default());
    for (penalty, optimum) in [("@2", 2), ("", 4), ("@0", 0), ("@3", 3)] {
        let memory = last.hand_over();
        last = learner(&task(penalty), Options::default());
        assert_eq!(last.recall(&memory), 1);
        assert_eq!(score(&traced(&mut last, &Query::default()).0), Some(optimum), "{penalty}");
    }
}

#[test]
fn a_listed_tie_takes_over_when_an_edit_refutes_the_optimum() {
    let task = "1 ~ a :- x. 1 ~ a :- y. 3 ~ a. #pos({a}, {}, {x. y.}).";
    for context in ["x.", "y."] {
        let mut first = learner(task, Options::default());
        let Verdict::Optimal(optimum) = traced(&mut first, &Query::default()).0.verdict else { panic!("no optimum") };
        first.optima(&Query::default(), optimum, 10).unwrap();
        let mut again = learner(&format!("{task} #pos({{a}}, {{}}, {{{context}}})."), Options::default());
        again.recall(&first.memory());
        let (outcome, _) = traced(&mut again, &Query::default());
        assert_eq!((score(&outcome), outcome.iterations), (Some(1), 1), "{context}");
    }
}

#[test]
fn the_bound_outlives_an_example_that_its_proof_did_not_use() {
    let task = "1 ~ b. 2 ~ c. 3 ~ d. 9 ~ a. #pos({a}, {}).";
    let mut first = tuned(&format!("{task} #pos({{}}, {{e}})."), Options::default(), Tuning::EAGER);
    traced(&mut first, &Query::default());
    let mut again = learner(task, Options::default());
    again.recall(&first.memory());
    again.cancel().cancel();
    assert_eq!(traced(&mut again, &Query::default()).0.lower_bound, 9);
}

/// Nine pigeons must go without a hole or share one, and with holes that differ no short proof shows it.
#[test]
fn a_long_search_reports_its_bound() {
    let rules = (1..=9).cartesian_product(1..=8).map(|(bird, hole)| format!("1 ~ in({bird},{hole}).")).join(" ");
    let text = format!(
        "{rules} 30 ~ free. housed(B) :- in(B,_). :- B = 1..9, not housed(B), not free.
         :- in(A,H), in(B,H), A < B. high(H) :- in(_,H), H > 4. #pos({{}}, {{}})."
    );
    let (mut learner, bound) = (learner(&text, Options::default()), Arc::default());
    learner.report_to(Arc::clone(&bound));
    assert_eq!(score(&traced(&mut learner, &Query::default()).0), Some(30));
    assert!((1..=30).contains(&bound.load(Relaxed)), "{bound:?}");
}

#[test]
fn a_solution_found_meanwhile_sees_through_noise() {
    let mut text = "%@ flags -nc\n#modeh(good). #modeb(has(const(f))). #constant(f, 1..7).\n".to_owned();
    for item in 0..128 {
        let has = |feature: u32| item >> (feature - 1) & 1 == 1;
        let atoms = if (has(1) && has(2) && !has(3)) != (item % 19 == 0) { "{good}, {}" } else { "{}, {good}" };
        let facts = (1..=7).filter(|&feature| has(feature)).map(|feature| format!("has({feature}).")).join(" ");
        text += &format!("#pos(e{item}@1, {atoms}, {{ {facts} }}).\n");
    }
    let learner = learner(&text, Options::default());
    let found = any_solution(learner.task().clone(), learner.space().clone(), &Cancel::new()).unwrap().unwrap();
    assert_eq!(learner.space().rules(&found.rules).iter().join(" "), "good :- has(1), has(2), not has(3).");
    assert_eq!(found.score, 4 + 7);
}
