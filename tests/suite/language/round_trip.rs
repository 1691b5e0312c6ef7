//! Printing a task and reading it back changes nothing.

use super::{EVERYTHING, reading};
use laslab::task::{Located, Task};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

type Text = BoxedStrategy<String>;

fn one_of(words: &'static [&'static str]) -> Text {
    select(words).prop_map(String::from).boxed()
}

fn list(item: Text, sizes: std::ops::Range<usize>, separator: &'static str) -> Text {
    vec(item, sizes).prop_map(move |items| items.join(separator)).boxed()
}

/// One of `forms`, with the parts in place of `$0`, `$1`, ...
fn forms(forms: &'static [&'static str], parts: Vec<Text>) -> Text {
    let fill = |text: String, (at, part): (usize, &String)| text.replace(&format!("${at}"), part);
    (one_of(forms), parts).prop_map(move |(form, parts)| parts.iter().enumerate().fold(form, fill)).boxed()
}

const VALUES: &[&str] = &["0", "-7", "2147483647", "a", "-b", "n", "()", "\"é \\\"%\\\\\\n\"", "#inf", "#sup"];
const RELATIONS: &[&str] = &["<", "<=", ">", ">=", "=", "==", "!="];

fn term() -> Text {
    const FORMS: &[&str] =
        &["f($0)", "g($0,$1)", "($0,)", "($0,$1)", "($0;$1)", "f($0;$1,a)", "-$0", "~$0", "|($0)|", "($0)", "$0$2$1"];
    let operator = || one_of(&["+", "-", "*", "/", "\\", "**", "&", "?", "^", ".."]);
    let leaf = prop_oneof![one_of(VALUES), one_of(&["X", "Y'", "_"])];
    leaf.prop_recursive(3, 8, 2, move |inner| forms(FORMS, vec![inner.clone(), inner, operator()])).boxed()
}

fn atom() -> Text {
    forms(&["p", "-q", "p($0)", "-q($0,$1)", "r($0;$1)"], vec![term(), term()])
}

fn literal() -> Text {
    const FORMS: &[&str] = &["$0", "$0", "not $0", "not not $0", "$1 $3 $2", "not $1 $3 $2", "$1 $3 $2 < X", "#true"];
    forms(FORMS, vec![atom(), term(), term(), one_of(RELATIONS)])
}

fn conditional() -> Text {
    forms(&["$0", "$0 : $1"], vec![literal(), list(literal(), 1..3, ", ")])
}

fn aggregate(element: &'static [&'static str]) -> Text {
    let elements = list(forms(element, vec![list(term(), 0..3, ","), literal(), literal()]), 0..3, "; ");
    let function = one_of(&["#count", "#sum", "#sum+", "#min", "#max"]);
    let bare = forms(&["{ $0 }", "$1 { $2 }"], vec![list(conditional(), 0..3, "; "), function, elements]);
    forms(&["$0", "1 $0 X", "$1 $2 $0", "$0 $2 $1", "0 < $0 $2 $1"], vec![bare, term(), one_of(RELATIONS)])
}

fn rule() -> Text {
    let part = forms(&["$0", "$0", "$1", "not $1"], vec![conditional(), aggregate(&["$0 : $1", "$0 : $1, $2"])]);
    let head = prop_oneof![atom(), list(conditional(), 1..4, "; "), aggregate(&["$0 : $1", "$0 : $1 : $2"])];
    const FORMS: &[&str] = &["$0.", "$0 :- $1.", ":- $1.", ":~ $1. [$2]", ":~ $1. [$2@$3, $2, $3]"];
    forms(FORMS, vec![head.boxed(), list(part, 0..4, "; "), term(), term()])
}

fn statement() -> Text {
    const FORMS: &[&str] = &[
        "$0",
        "$0",
        "3 ~ $0",
        "#pos({$1}, {p(_)}).",
        "#neg(f(1)@4, {}, {$1}, { $0 p. }).",
        "#brave_ordering(e1, e2).",
        "#cautious_ordering(o@2, e2, e1, $2).",
        "#mode$3($4p(var(t), const(u), $5)$6).",
        "#modeb($4var(t)+1 $2 $5).",
        "#constant(u, $5). #constant(u, 1..2).",
        "#maxv(4). #minhl(0). #maxp(3). #weight(t). #weight(-2).",
        "#maxhl(1). #max_penalty(7). #disallow_multiple_head_variables.",
        "#bias(\":- body(bin_exp(\\\"<\\\",X,n)),\n X \\\\ 2 = 0.\").",
        "#show -q/2.",
        "#maximize { 1@2,X : p(X); 3 }.",
        "%@ flags -ml=4 -nc --strict-types\n%@ board 3 x 3",
    ];
    let atoms = list(forms(&["p", "-q($0)", "r(1..2;$0)"], vec![one_of(VALUES)]), 0..3, ", ");
    let (kind, recall) = (one_of(&["h", "ha", "b", "o", "c"]), one_of(&["", "0, ", "2, "]));
    let options = one_of(&["", ", (positive)", ", (negative, symmetric, anti_reflexive, non_recursive)"]);
    forms(FORMS, vec![rule(), atoms, one_of(RELATIONS), kind, recall, one_of(VALUES), options])
}

/// Everything in a task but its positions, without the help of the printer.
fn content(task: &Task) -> String {
    fn values<'a, T: 'a>(all: impl IntoIterator<Item = &'a Located<T>>) -> Vec<&'a T> {
        all.into_iter().map(|one| &one.value).collect()
    }
    let bias = &task.bias;
    let examples: Vec<_> =
        task.examples.iter().map(|example| (&example.name, example.penalty, &example.kind)).collect();
    let contexts: Vec<_> = task.contexts.iter().map(|context| values(&context.rules)).collect();
    let modes: Vec<_> = bias.modes.iter().map(|mode| (mode.kind, mode.recall, &mode.schema, mode.options)).collect();
    let limits = [&bias.max_variables, &bias.min_head_atoms, &bias.max_head_atoms, &bias.max_levels].map(values);
    let declared = (values(&bias.constants), values(&bias.weights), values(&bias.programs));
    let rest = (&task.flags, &task.shown, values(&task.max_penalty), values(&task.board_lines));
    let rules = (values(&task.background), values(&task.candidates));
    format!("{:?}", (rules, examples, contexts, modes, limits, declared, bias.single_head_variable.is_some(), rest))
}

fn check(text: &str) {
    let task = Task::parse(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"));
    let printed = task.to_string();
    let again = reading(&printed);
    assert!(again.diagnostics.iter().all(|found| !found.is_error()), "{:?} in\n{printed}", again.diagnostics);
    assert_eq!(content(&again.task), content(&task), "{printed}");
}

#[test]
fn every_directive_reads_back() {
    check(EVERYTHING);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_tasks_read_back(statements in list(statement(), 1..4, "\n")) {
        check(&format!("#const n = 5. #pos(e1, {{}}, {{}}). #pos(e2, {{p}}, {{}}).\n{statements}"));
    }
}
