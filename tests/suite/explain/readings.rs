//! Rules in plain English.

use laslab::asp::parse_rule;
use laslab::explain::wording::reading;

#[test]
fn each_form_of_rule_has_a_reading() {
    for (rule, words) in [
        (":- lit(X), lit(Y), X < Y.", "It must never be that lit holds for X, lit holds for Y and X is less than Y."),
        ("alarm :- smoke, not fire_drill.", "If smoke holds and fire drill does not hold, then alarm holds."),
        ("0 { lit(X) } 1 :- lamp(X).", "Whenever lamp holds for X, lit(X) may hold or not."),
        ("1 { q(X,Y) : n(Y) } 1 :- n(X).", "Whenever n holds for X, choose exactly 1 of q(X,Y) (where n holds for Y)."),
        ("a; b.", "Always, a holds or b holds."),
        (":~ p(X). [-2@1, X]", "Prefer cases where p holds for X: that gains 2 for each X, at priority 1."),
        (
            ":- #count { X : p(X) } > 2.",
            "It must never be that the number of X (where p holds for X) is greater than 2.",
        ),
    ] {
        assert_eq!(reading(&parse_rule(rule).unwrap()), words);
    }
}
