//! Spaces that are too large, and generation that is cancelled.

use super::{space, task, try_space};
use laslab::space::Space;
use laslab::{Cancel, Error};

#[track_caller]
fn check_refusal(text: &str, culprit: &str) {
    let text = format!("{text}\n%@ flags --max-space=2000");
    let Err(Error::Limit(refusal)) = try_space(&text) else { panic!("not refused: {text}") };
    assert_eq!(task(&text).sources.text(refusal.span.unwrap()), culprit);
    assert!(refusal.help.unwrap().contains("--max-space=N"));
}

#[test]
fn a_refusal_names_the_largest_mode() {
    let wide = "#modeb(p(var(t),var(t),var(t),var(t)))";
    check_refusal(&format!("#modeh(h). #modeb(q(var(t))). {wide}. #maxv(2000000000)."), wide);
    let choice = "#modeha(a(const(n)))";
    check_refusal(&format!("{choice}. #constant(n, 1..500). #maxhl(5)."), choice);
    let constants = "#modeh(p(const(n),const(n),const(n)))";
    check_refusal(&format!("#modeh(a). {constants}. #constant(n, 1..1000)."), constants);
    check_refusal("#modeh(p(1..2000000000)).", "#modeh(p(1..2000000000))");
    check_refusal("#modeo(p). #weight(1). #maxp(2000000000).", "#modeo(p)");
    check_refusal("#modeha(a(var(t))). #modec(d(var(t))). #maxhl(2000000000).", "#modeha(a(var(t)))");
    check_refusal("#bias(\"{ body(p(1..40)) }.\").\n%@ flags --override-default-sm", "\"{ body(p(1..40)) }.\"");
}

#[test]
fn a_space_of_just_the_limit_is_allowed() {
    for modes in [
        "#modeh(p(1..10)).",
        "#modeh(h(var(t),var(t),var(t))). #modeb(p(var(t))). #bias(\":- not head(h(X,X,X)) : body(p(X)).\").",
        "#modeha(a). #modeha(b).",
        "#modeha(a(var(t))). #modeb(b(var(t)), (positive)).",
    ] {
        let size = space(modes).len();
        assert_eq!(space(&format!("{modes}\n%@ flags --max-space={size}")).len(), size);
        assert!(matches!(try_space(&format!("{modes}\n%@ flags --max-space={}", size - 1)), Err(Error::Limit(_))));
    }
}

#[test]
fn limits_that_nothing_reaches_cost_nothing() {
    let huge = "#maxv(2000000000). #maxhl(2000000000).\n%@ flags -ml=2000000000 --max-rule-length=2000000000";
    assert_eq!(space(&format!("#modeha(a). #modeb(1, p(var(t)), (positive)). {huge}")).len(), 6);
}

#[test]
fn interchangeable_variables_are_not_tried_in_every_order() {
    let text = "#modeh(h(var(t))). #modeb(p(var(t))). #maxv(30).\n%@ flags -ml=30 --max-rule-length=31";
    assert_eq!(space(text).len(), 2);
}

#[test]
fn a_bias_that_rejects_a_body_rejects_what_begins_with_it() {
    // Without that, there would be over a billion bodies to try.
    let text = "#modeb(p(1..200), (positive)). #bias(\":- body(p(X)), body(p(Y)), X != Y.\").\n%@ flags -ml=5";
    assert_eq!(space(text).len(), 200);
}

#[test]
fn generation_can_be_cancelled() {
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(matches!(Space::of(&task("#modeb(p(1..1000))."), &cancel), Err(Error::Cancelled)));
}
