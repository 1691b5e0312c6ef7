//! `#bias` programs that set things, write rules, or are at fault.

use super::{check_listing, task, try_space};
use laslab::Error;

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
