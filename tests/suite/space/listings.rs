//! Forms of modes and candidates that the naive enumeration does not cover.

use super::{check_listing, lines, space, task};
use laslab::asp::parse_rule;
use laslab::space::{Origin, RuleId, length_of};

#[test]
fn spells_out_ranges_pools_and_constants_at_any_depth() {
    check_listing(
        "#modeh(at((1..2, f(const(c))))). #modeh(-on(a;b)). #constant(c, \"x\"). #constant(c, \"x\").",
        &["1 ~ at((1,f(\"x\"))).", "1 ~ at((2,f(\"x\"))).", "1 ~ -on(a).", "1 ~ -on(b)."],
    );
}

#[test]
fn a_bare_var_is_a_name_and_any_is_no_type() {
    check_listing("#modeh(p(var, const)). #modeb(q(var(any))).", &["1 ~ p(var,const)."]);
}

#[test]
fn only_linear_arithmetic_binds() {
    check_listing(
        "#modeb(1, a(2*var(n)-1), (positive)). #modeb(1, b(|var(n)|), (positive)). #modeb(1, c(var(n)*0), (positive)).
         #maxv(1).\n%@ flags -ml=2",
        &["1 ~ :- a(2*V1-1).", "2 ~ :- a(2*V1-1), b(|V1|).", "2 ~ :- a(2*V1-1), c(V1*0)."],
    );
}

#[test]
fn an_anonymous_variable_stays_out_of_heads() {
    check_listing("#modeh(h(_)). #modeb(1, p(_)).", &["1 ~ :- p(_).", "1 ~ :- not p(_)."]);
}

#[test]
fn one_head_variable_is_asked_of_choices_only() {
    let modes = "#modeh(h(var(t),var(t))). #modeha(c(var(t))). #modeb(1, e(var(t),var(t)), (positive)). #maxv(2).";
    let [free, limited] = ["", "#disallow_multiple_head_variables."].map(|line| space(&format!("{modes} {line}")));
    let [normal, choice] = ["h(X,Y) :- e(X,Y).", "1 { c(X); c(Y) } 1 :- e(X,Y)."].map(|text| parse_rule(text).unwrap());
    assert!(free.find(&choice).is_some() && limited.find(&choice).is_none());
    assert!(limited.find(&normal).is_some());
}

#[test]
fn an_impossible_bound_stands_in_for_a_constraint_that_is_turned_off() {
    let listing = lines(&space("#modeha(a). #modeb(b, (positive)).\n%@ flags -nc"));
    assert!(listing.contains(&"3 ~ 2 { a } 2 :- b.".into()), "{listing:?}");
    assert!(!lines(&space("#modeha(a). #modeb(b, (positive)).")).contains(&"3 ~ 2 { a } 2 :- b.".into()));
}

#[test]
fn a_conditional_atom_repeats_to_fill_a_head() {
    let space = space("#modeha(a(var(t))). #modec(d(var(t)), (positive)). #minhl(2). #maxv(2).");
    let id = space.find(&parse_rule("1 { a(X) : d(X); a(Y) : d(Y) } 1.").unwrap()).unwrap();
    assert_eq!(space.length(id), 6);
}

#[test]
fn merges_renamed_candidates_at_the_lower_length() {
    let space = space("4 ~ :- p(A), p(B), A < B.  2 ~ :- X < Y, p(Y), p(X).  3 ~ :- p(X), p(Y), X < X.");
    assert_eq!(lines(&space), ["2 ~ :- X < Y, p(Y), p(X).", "3 ~ :- p(X), p(Y), X < X."]);
    assert_eq!(space.candidate(RuleId(0)).origin, Origin::Explicit(1));
}

#[test]
fn keeps_candidates_that_only_look_alike() {
    // Every variable has the same surroundings in both: two triangles, and one hexagon.
    let rings = "1 ~ :- e(A,B), e(B,C), e(C,A), e(D,E), e(E,F), e(F,D).
                 1 ~ :- e(A,B), e(B,C), e(C,D), e(D,E), e(E,F), e(F,A).";
    assert_eq!(space(rings).len(), 2);
    assert_eq!(space("1 ~ :~ e(X,Y). [1@1, X, Y]  1 ~ :~ e(X,Y). [1@1, Y, X]").len(), 2);
}

#[test]
fn merges_copies_of_a_rule_of_any_size() {
    for size in [140, 20_000] {
        let body: Vec<_> = (0..size).map(|n| format!("p({n},X)")).collect();
        assert_eq!(space(&format!("1 ~ :- {}.\n", body.join(", ")).repeat(2)).len(), 1);
    }
}

#[test]
fn merges_a_candidate_with_the_same_generated_rule() {
    let modes = "#modeh(h(var(t))). #modeb(b(var(t))).";
    check_listing(&format!("{modes} 1 ~ h(X) :- b(X). 5 ~ :- b(X)."), &["1 ~ h(X) :- b(X).", "1 ~ :- b(V1)."]);
}

#[test]
fn lengths_are_ilasps() {
    let lengths = [
        ("a.", 1),
        (":- a, not b, 1 < 2.", 3),
        (":~ a, b. [7@2, x]", 2),
        ("a; b :- c.", 3),
        ("a :- b(X) : c(X), d(X).", 4),
        ("1 {a} 1.", 1),
        ("0 {a} 1.", 2),
        ("2 {a} 2.", 2),
        ("0 {a} 2.", 4),
        ("2 {a;b} 2.", 2),
        ("1 {a;b} 2.", 6),
        ("3 {a;b} 3.", 8),
        ("{a;b;c}.", 24),
        ("{a;b;c;d} = 1.", 16),
        ("1 { a(X) : d(X); a(Y) : d(Y) } 1 :- g.", 7),
    ];
    for (rule, length) in lengths {
        assert_eq!(length_of(&parse_rule(rule).unwrap()), length, "{rule}");
    }
}

#[test]
fn metarules_become_guard_facts_and_background_rules() {
    let text = "P(X,Y) :- Q(Y,X), flip(P,Q).  P(X) :- Q(X,C), pick(P,Q,C).
        #predicate(known, above/2). #predicate(fresh, inv/2). #predicate(fresh, top/1). #constant(level, 1..2).
        #modem(2, flip(any/2, any/2), (anti_reflexive)). #modem(3, pick(fresh/1, known/2, const(level))).";
    check_listing(
        text,
        &["2 ~ flip(above,inv).", "2 ~ flip(inv,above).", "3 ~ pick(top,above,1).", "3 ~ pick(top,above,2)."],
    );
    let background: Vec<_> = task(text).background.iter().map(|rule| rule.value.to_string()).collect();
    let expected = [
        "above(X,Y) :- inv(Y,X), flip(above,inv).",
        "inv(X,Y) :- above(Y,X), flip(inv,above).",
        "top(X) :- above(X,C), pick(top,above,C).",
    ];
    assert_eq!(background, expected);
}

#[test]
fn a_predicate_variable_may_have_ground_arguments() {
    let text = "P(1) :- not -Q(), m(P,Q). #predicate(t, p/1). #predicate(t, q/0). #modem(1, m(t/1, t/0)).";
    assert_eq!(task(text).to_string(), "p(1) :- not -q, m(p,q).\n1 ~ m(p,q).\n");
}

#[test]
fn a_guard_that_the_background_gives_switches_its_template_too() {
    let text = "P(X) :- Q(X), copy(P,Q). copy(b,a). #predicate(in, a/1). #predicate(out, b/1).
        #modem(2, copy(in/1, out/1)).";
    assert!(task(text).background.iter().any(|rule| rule.value.to_string() == "b(X) :- a(X), copy(b,a)."));
}
