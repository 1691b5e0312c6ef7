//! Finding a rule, saying why one is missing, and each mode's share.

use super::{space, task};
use laslab::Cancel;
use laslab::asp::parse_rule;

const MODES: &str = "
    #modeh(h(var(t))). #modeha(c(var(t))).
    #modeb(2, p(var(t)), (positive)). #modeb(1, q(var(t), const(k))). #modeb(1, r(var(u))).
    #modeb(2, e(var(t),var(t)), (anti_reflexive, symmetric)). #modeb(1, var(t) < var(t)).
    #modeo(1, p(var(t))). #weight(1). #constant(k, 1).
    #bias(\":- body(r(_)), head(_).\n:- body(naf(e(_,_))).\").";

#[track_caller]
fn check(rule: &str, expected: &[&str]) {
    let found = space(MODES).obstacles(&task(MODES), &parse_rule(rule).unwrap(), &Cancel::new()).unwrap();
    assert_eq!(found.iter().map(|obstacle| &obstacle.message).collect::<Vec<_>>(), expected, "{rule}");
}

#[test]
fn finds_a_rule_however_it_is_written() {
    check("h(Big) :- Big > Small, p(Small), p(Big).", &[]);
    check("{ c(B); c(A) } :- e(A,B).", &[]);
    check("{ c(X) } = 1 :- p(X).", &[]);
    let space = space(MODES);
    let ids: Vec<_> = space.ids().collect();
    assert!(space.find_all(&space.rules(&ids)).into_iter().eq(ids.into_iter().map(Some)));
}

#[test]
fn names_what_a_literal_lacks() {
    check("g(X) :- p(X), not s(X,a).", &["no `#modeh` gives `g(X)`", "no `#modeb` gives `not s(X,a)`"]);
    check("h(X) :- q(X,2).", &["`2` is not a constant of type `k`"]);
    check("h(X) :- q(X,1), not p(X).", &["the option `positive` rules out `not p(X)`"]);
    check(":- e(X,X).", &["the option `anti_reflexive` rules out `e(X,X)`"]);
    check(":- p(X) : p(X).", &["no `#modec` gives `p(X)`"]);
}

#[test]
fn an_anonymous_variable_is_a_variable() {
    check("h(X) :- e(X,_).", &["it means the same as `h(V1) :- e(V1,V2).`, which is no dearer"]);
    check("h(X) :- s(X,_).", &["no `#modeb` gives `s(X,V1)`"]);
}

#[test]
fn a_mode_can_give_an_anonymous_variable() {
    let (modes, rule) = ("#modeb(1, p(_)).", parse_rule(":- p(_), not q(_).").unwrap());
    let found = space(modes).obstacles(&task(modes), &rule, &Cancel::new()).unwrap();
    assert_eq!(found.iter().map(|obstacle| &obstacle.help).collect::<Vec<_>>(), ["add `#modeb(q(_)).`"]);
}

#[test]
fn names_conflicts_between_literals() {
    check(":- p(X), r(X).", &["`X` has the type `t` in `p(X)` but `u` in `r(X)`"]);
    check(":- e(X,Y), e(Y,X).", &["the option `symmetric` keeps `e(X,Y)` and `e(Y,X)` apart"]);
    check(
        ":- q(X,1), q(Y,1), X < Y.",
        &["it needs 2 literals from `#modeb(1, q(var(t),const(k))).`, whose recall is 1"],
    );
}

#[test]
fn names_limits_forms_and_unsafe_variables() {
    check(":- e(A,B), e(C,D), A < C.", &["it has 4 variables, and `#maxv(3)` does not allow that"]);
    check(":- p(A), p(B), e(A,B), A < B.", &["it has 4 body literals, and `-ml=3` does not allow that"]);
    check("h(X) :- p(Y).", &["no positive body atom binds `X`"]);
    check("h(X); h(Y) :- e(X,Y).", &["disjunctions are off"]);
    check(":~ p(X). [2@3, X]", &["2 is not a declared weight", "it has level 3, and `#maxp(2)` does not allow that"]);
    check(
        ":- q(X,1), not q(X,1), p(X).",
        &[
            "modes give no rule that has `q(X,1)` twice",
            "it needs 2 literals from `#modeb(1, q(var(t),const(k))).`, whose recall is 1",
        ],
    );
}

#[test]
fn names_the_constraint_of_the_bias() {
    check("h(X) :- p(X), r(Y).", &["`#bias` rejects it: :- body(r(_)), head(_)."]);
    check(":- p(X), p(Y), not e(X,Y).", &["`#bias` rejects it: :- body(naf(e(_,_)))."]);
}

#[test]
fn names_the_rule_that_stands_in() {
    check("h(X) :- p(X), p(Y).", &["it means the same as `h(V1) :- p(V1).`, which is no dearer"]);
    check("2 { c(X) } 2 :- p(X).", &["it means the same as `:- p(V1).`, which is no dearer"]);
}

#[test]
fn counts_the_rules_of_each_mode() {
    let text = "#modeh(h(var(t))). #modeb(1, p(var(t)), (positive)). #modeb(1, q(var(t), const(k))). #modeb(r(const(none), var(t))).
        #constant(k, 1..2). #maxv(1). 1 ~ h(1).";
    assert_eq!(space(text).mode_shares(&task(text)), [7, 10, 12, 0]);
}
