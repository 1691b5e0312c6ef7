//! `#bias` programs that set things, write rules, or are at fault.

use super::{check_listing, lines, space, task, try_space};
use itertools::Itertools;
use laslab::Error;
use std::collections::BTreeSet;

#[test]
fn derives_constants_and_switches() {
    check_listing(
        r#"#modeh(p(const(n))). #modeb(q, (positive)). #constant(m, 1).
           #bias("const(N+1, n) :- const(N, m). no_constraints.")."#,
        &["1 ~ p(2).", "2 ~ p(2) :- q."],
    );
}

#[test]
fn sees_comparisons_arithmetic_and_classical_negation() {
    check_listing(
        r#"#modeb(1, -p(var(n)+1), (positive)). #modeb(1, var(n) > 1..2). #maxv(1).
           #bias(":- not body(minus(p(bin_exp(\"+\",V,1)))) : body(bin_exp(\">\",V,_)).
                  :- not body(bin_exp(\">\",_,2)).")."#,
        &["2 ~ :- -p(V1+1), V1 > 2."],
    );
}

#[test]
fn sees_choices_and_conditions() {
    check_listing(
        r#"#modeha(a(var(t))). #modec(d(var(t))). #maxv(1).
           #bias(":- not choice_rule. :- not lb(1). :- not ub(1). :- in_head(A), condition(naf(_), A).")."#,
        &["2 ~ 1 { a(V1) : d(V1) } 1."],
    );
}

#[test]
fn sees_weak_constraints() {
    check_listing(
        r#"#modeo(1, p(var(n)), (positive)). #weight(n). #weight(1).
           #bias(":- weak_body(p(V)), not weight(minus(V)). :- priority(1).")."#,
        &["1 ~ :~ p(V1). [-V1@2, V1]"],
    );
}

#[test]
fn sees_types() {
    let modes = "#modeb(1, p(var(a)), (positive)). #modeb(1, q(var(b)), (positive)).";
    check_listing(&format!("{modes} #bias(\":- var(_, b).\")."), &["1 ~ :- p(V1)."]);
    check_listing(&format!("{modes} #bias(\":- body(_, a).\").\n%@ flags --strict-types"), &["1 ~ :- q(V1), b(V1)."]);
}

#[test]
fn follows_recursion() {
    check_listing(
        r#"#modeh(h(var(t))). #modeb(2, e(var(t),var(t)), (positive, anti_reflexive)). #maxv(3).
           #bias("reach(X) :- head(h(X)). reach(Y) :- reach(X), body(e(X,Y)). :- #count { X : reach(X) } < 3.")."#,
        &["3 ~ h(V1) :- e(V1,V2), e(V1,V3).", "3 ~ h(V1) :- e(V1,V2), e(V2,V3)."],
    );
}

#[test]
fn a_lone_cost_fact_prices_every_rule() {
    check_listing(
        "#modeh(a). #modeh(b). #bias(\"cost(4, x). cost(4, y). cost(1, b) :- head(b).\").",
        &["8 ~ a.", "9 ~ b."],
    );
}

#[test]
fn adds_a_literal_to_the_rules_of_the_modes() {
    check_listing(
        r#"#modeh(h(var(t))). #modeb(1, p(var(t)), (positive)). #bias("body(naf(off(V))) :- head(h(V)).")."#,
        &["1 ~ :- p(V1).", "3 ~ h(V1) :- p(V1), not off(V1)."],
    );
}

#[test]
fn stands_alone() {
    let program = r#"#modeh(ignored).
        #bias("head(h(var__(x))). body(var__(x), thing). { body(naf(p(var__(x)))); unrelated }.")."#;
    check_listing(
        &format!("{program}\n%@ flags --override-default-sm"),
        &["1 ~ h(Vx) :- thing(Vx).", "2 ~ h(Vx) :- not p(Vx), thing(Vx)."],
    );
    check_listing("#bias(\"head(a).\").", &[]);
}

#[test]
fn writes_every_form_of_rule() {
    let alone =
        |program: &str, rule| check_listing(&format!("#bias(\"{program}\").\n%@ flags --override-default-sm"), &[rule]);
    alone("in_head(a;b).", "2 ~ a; b.");
    alone("in_head(a(var__(1))). condition(d(var__(1)), a(var__(1))). lb(0). ub(1).", "3 ~ 0 { a(V1) : d(V1) } 1.");
    alone("weak_body(p(var__(1))). weight(var__(1)). priority(2). cost(7, id).", "7 ~ :~ p(V1). [V1@2, V1]");
    alone(r#"body(bin_exp(\"<\", 1, bin_exp(\"*\",2,3))). head(minus(a))."#, "2 ~ -a :- 1 < 2*3.");
}

#[track_caller]
fn check_error(text: &str, underlined: &str, message: &str) {
    let Err(Error::Input(error)) = try_space(text) else { panic!("no error in {text}") };
    assert_eq!(task(text).sources.text(error.span.unwrap()), underlined);
    assert!(error.message.contains(message), "{}", error.message);
}

#[test]
fn errors_point_into_the_string() {
    check_error("#modeh(a). #bias(\":- head(\\\"é\\\"),\n body(b) oops.\").", "oops", "in `#bias`: expected");
    check_error("#modeh(a). #bias(\":- head(a), not body(Loose).\").", "Loose", "unsafe");
    check_error("#modeh(a). #bias(\"cost(-1, x).\").", "\"cost(-1, x).\"", "the length -1");
    check_error("#bias(\"body(3).\").\n%@ flags --override-default-sm", "\"body(3).\"", "no part of a rule");
    check_error("#bias(\"head(p(var__(1))).\").\n%@ flags --override-default-sm", "\"head(p(var__(1))).\"", "unsafe");
}

#[test]
fn a_program_that_writes_rules_sees_their_types() {
    check_listing(
        r#"#modeb(1, p(var(a)), (positive)). #modeb(1, q(var(b)), (positive)). #maxv(1).
           #bias("body(naf(off(V))) :- var(V, b).")."#,
        &["1 ~ :- p(V1).", "2 ~ :- q(V1), not off(V1)."],
    );
}

/// Ten rules with choices, bounds, disjunctions and loops, of which the last three reject, price or write a rule.
fn random_program(seed: u64, given: [&str; 4]) -> String {
    let mut rng = fastrand::Rng::with_seed(seed);
    let read = [given, ["x0", "x1", "x2", "x3"]].concat();
    let rule = |level: usize| {
        let mut body = (0..rng.usize(1..=2)).map(|_| {
            // Mostly what is settled by then, and at times what may close a loop.
            let known = &read[..if rng.u32(..4) == 0 { read.len() } else { 4 + level }];
            match rng.u32(..8) {
                0 | 1 => format!("not {}", known[rng.usize(..known.len())]),
                2 => format!("{} {{ {} }}", rng.u32(1..=2), known.join("; ")),
                3 => format!("{{ {} }} {}", known.join("; "), rng.u32(1..=3)),
                _ => known[rng.usize(..known.len())].into(),
            }
        });
        let body = body.join(", ");
        let last = ["", "", "cost(1, y)", "cost(4, z)", "body(d)", "{ body(e) }", "body(f); body(g)"];
        let head = match (level, rng.u32(..7)) {
            (4, _) => last[rng.usize(..last.len())].into(),
            (_, 0) => format!("1 {{ x{level}; y{level}(1..{}) }} 2", rng.u32(1..=6)),
            (_, 1) => format!("{{ x{level} }}"),
            (_, 2 | 3) => format!("x{level}; x{}", rng.usize(..4)),
            _ => format!("x{level}"),
        };
        format!("{head} :- {body}.")
    };
    [0, 0, 1, 2, 2, 3, 3, 4, 4, 4].map(rule).join(" ")
}

/// Atoms of a disjunction that support each other leave the whole program to clingo.
#[track_caller]
fn check_against_the_solver(task: impl Fn(u64) -> String) {
    let listing = |text: &str| BTreeSet::from_iter(lines(&space(text)));
    let mut sizes = BTreeSet::new();
    for task in (0..300).map(task) {
        let native = listing(&task);
        assert_eq!(native, listing(&format!("#bias(\"u; v. u :- v. v :- u.\"). {task}")), "{task}");
        sizes.insert(native.len());
    }
    assert!(sizes.len() > 10, "the programs hardly differ: {sizes:?}");
}

#[test]
fn a_program_gives_the_same_space_with_and_without_the_solver() {
    let given = ["head(a)", "body(b)", "body(naf(b))", "body(c)"];
    check_against_the_solver(|seed| {
        format!("#modeh(a). #modeb(b). #modeb(c). #bias(\"{}\").", random_program(seed, given))
    });
}

#[test]
fn so_does_one_that_stands_alone() {
    let given = ["head(a)", "body(b)", "body(c)", "body(k)"];
    check_against_the_solver(|seed| {
        // On odd seeds, answer sets that differ only in hidden atoms give one rule.
        let shown = ["body(p(0)) :- x0. body(p(1)) :- x1. body(p(2)) :- x2. body(p(3)) :- x3.", ""][seed as usize % 2];
        let program = format!("{{ {} }} 3. {shown} {}", given.join("; "), random_program(seed, given));
        format!("#bias(\"{program}\").\n%@ flags --override-default-sm")
    });
}

#[test]
fn the_solver_makes_up_no_rule_for_a_disjunctive_program() {
    let program = "u; v. u :- v. v :- u. { x0 } :- body(c), head(a). x0; x1 :- body(c). 1 { x1; y(1..5) } 2 :- body(b). \
        x2 :- head(a), not head(a). x2; x1 :- body(b), not body(c). x3 :- x2, body(b). \
        { x3 } :- x1, 2 { head(a); body(b); body(naf(b)); body(c); x0; x1; x2 }. cost(1, y) :- head(a). \
        body(f); body(g) :- not head(a), x2. { body(e) } :- x3, x0.";
    let listing = lines(&space(&format!("#modeh(a). #modeb(b). #modeb(c). #bias(\"{program}\").")));
    assert_eq!(listing.iter().filter(|line| line.contains('f')).collect_vec(), ["2 ~ :- b, f.", "3 ~ :- b, f, not c."]);
}

#[test]
fn a_program_that_writes_rules_is_grounded_over_the_literals_that_occur() {
    let space = try_space(
        r#"#modeh(h). #modeb(1, p(var(t),var(t),var(t),var(t),var(t)), (positive)). #maxv(5).
           #bias("body(g) :- head(h). :- body(X), body(Y), X != Y, X != g, Y != g.")."#,
    );
    assert_eq!(space.unwrap().len(), 105);
}
