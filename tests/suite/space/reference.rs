//! The generator against the naive enumeration: on biases whose ILASP listings are known, and on random ones.

use super::naive::{Bias, Mode, mode};
use super::written::{Kind, Written};
use super::{space, task};
use fastrand::Rng;
use itertools::Itertools;
use laslab::Cancel;
use laslab::space::length_of;
use std::collections::{BTreeMap, BTreeSet};

/// A `#bias` program, and the length that it gives a rule under one naming.
type Filter = (&'static str, fn(&Written, usize) -> Option<usize>);

const NO_FILTER: Filter = ("", |_, length| Some(length));

const FILTERS: [Filter; 8] = [
    (":- not body(p(_)).", |rule, length| (rule.has("p(") && !is_weak(rule)).then_some(length)),
    (":- body(p(_)), body(e(_,_)).", |rule, n| (is_weak(rule) || !(rule.has("p(") && rule.has("e("))).then_some(n)),
    // The shorter rule, which would stand in for a redundant one, is forbidden.
    (":- #count { L : body(L) } = 1.", |rule, n| (is_weak(rule) || literals(rule) != 1).then_some(n)),
    (":- body(p(var__(1))).", |rule, length| (is_weak(rule) || !rule.has("p(V1)")).then_some(length)),
    // Longer rules are cheaper.
    ("cost(9, rule). cost(-2, L) :- body(L).", |rule, _| Some(9 - if is_weak(rule) { 0 } else { 2 * literals(rule) })),
    // The cheap bounds, which would stand in for higher ones, are forbidden.
    (":- ub(1). :- not head(_), not lb(_), not weight(_).", |rule, length| match rule.kind {
        Kind::Choice(_, upper) => (upper != 1).then_some(length),
        Kind::Plain => (rule.head.len() == 1).then_some(length),
        Kind::Weak(..) => Some(length),
    }),
    // These two need the solver.
    ("{ pick(X) : body(p(X)) } = 1 :- body(e(_,_)).", |rule, length| {
        (is_weak(rule) || rule.has("p(") || !rule.has("e(")).then_some(length)
    }),
    ("odd :- body(naf(_)), not odd.", |rule, length| (is_weak(rule) || !rule.has("not ")).then_some(length)),
];

fn is_weak(rule: &Written) -> bool {
    matches!(rule.kind, Kind::Weak(..))
}

/// How many `body/1` atoms describe the rule. Type atoms are not among them.
fn literals(rule: &Written) -> usize {
    rule.body.iter().map(|element| &element[0]).filter(|text| !text.starts_with(['t', 'u'])).unique().count()
}

/// Checks that the space has only the modes' rules, each once, and for each of theirs one that means the
/// same and is no dearer. Gives the lines of ILASP's listing, its distinct rules with the lost ones, and our rules.
fn compare(bias: &Bias, (program, filter): Filter) -> [usize; 3] {
    let text = format!("{}#bias(\"{program}\").", bias.text());
    let (all, mut expected) = (bias.rules(), BTreeMap::new());
    for (rule, length) in &all {
        if let Some(length) = filter(rule, *length) {
            expected.entry(rule.canonical()).and_modify(|known| *known = length.min(*known)).or_insert(length);
        }
    }
    let (space, mut seen, mut meanings) = (space(&text), BTreeSet::new(), BTreeMap::new());
    let rules = space.rules(&space.ids().collect_vec());
    for (id, rule) in space.ids().zip(&rules) {
        let (written, length) = (Written::of(rule).canonical(), space.length(id) as usize);
        let turned = || {
            expected
                .iter()
                .find(|(other, _)| other.meaning() == written.meaning() && other.body.len() == written.body.len())
        };
        let given = expected.get(&written).or_else(|| rule.to_string().contains("!=").then(turned)?.map(|(_, n)| n));
        assert_eq!(given, Some(&length), "the modes do not give `{length} ~ {rule}`:\n{text}");
        if program.is_empty() {
            assert!(written.folded(true).is_none() || bias.strict, "`{rule}` is redundant:\n{text}");
            assert!(length_of(rule) as usize == length || bias.strict, "the length of `{rule}`");
        }
        meanings.entry(written.meaning()).or_insert(length);
        // Two weights that a symmetry swaps are two rules, since their tuples differ.
        let weighed = matches!(&written.kind, Kind::Weak(weight, _) if weight.contains('V'));
        assert!(seen.insert(written) || weighed, "`{rule}` is there twice:\n{text}");
    }
    for (rule, length) in expected.iter().filter(|(rule, _)| !seen.contains(*rule)) {
        let ours = meanings.get(&rule.meaning());
        assert!(ours.is_some_and(|ours| ours <= length), "`{length} ~ {}` is lost:\n{text}", rule.rule());
    }
    let faults = laslab::plain::faults(&task(&text), rules.iter().map(|rule| (rule, None)), &Cancel::new());
    assert_eq!(faults.unwrap(), [], "{text}");
    [ilasps_lines(&all), expected.keys().filter(|rule| rule.folded(true).is_none()).count(), space.len()]
}

/// ILASP ignores the head when it looks for redundancy, and negated literals when it looks for renamings.
fn ilasps_lines(rules: &[(Written, usize)]) -> usize {
    let lines = rules.iter().map(|(rule, _)| rule.sorted()).filter(|rule| {
        let mut positive = rule.clone();
        positive.body.retain(|element| !element[0].starts_with("not "));
        positive.canonical() == positive && rule.folded(false).is_none()
    });
    lines.unique().count()
}

#[track_caller]
fn check(modes: &[Mode], bias: Bias, expected: [usize; 3]) {
    assert_eq!(compare(&Bias { modes: modes.to_vec(), ..bias }, NO_FILTER), expected);
}

fn variables(variables: usize) -> Bias {
    Bias { variables, ..Bias::default() }
}

#[test]
fn small_listings_have_their_known_sizes() {
    let (head, unary) = (mode("h", 0, "h($t)", ""), mode("b", 0, "b($t)", "positive"));
    check(&[head.clone(), mode("b", 2, "b($t)", "")], variables(2), [2, 2, 2]);
    let strict = Bias { modes: vec![head.clone(), mode("b", 1, "b($t)", "")], strict: true, ..variables(2) };
    assert_eq!(compare(&strict, NO_FILTER)[1..], [7, 7]);
    check(&[mode("h", 0, "h", ""), mode("b", 0, "a", ""), mode("b", 0, "b", "")], variables(3), [17, 17, 17]);
    check(&[head.clone(), unary, mode("b", 0, "$t < $t", "")], variables(2), [5, 5, 5]);
    check(&[head.clone(), mode("b", 2, "e($t,$t)", "positive, symmetric")], variables(2), [5, 7, 7]);
    check(&[head.clone(), mode("b", 2, "e($t,$t)", "positive, symmetric, anti_reflexive")], variables(2), [3, 3, 3]);
    check(&[head, mode("b", 1, "b($t)", "positive"), mode("c", 1, "d($t)", "positive")], variables(2), [4, 4, 4]);
    check(&[mode("h", 0, "a", ""), mode("h", 0, "b", "")], Bias { disjunctions: true, ..variables(3) }, [3, 3, 3]);
}

#[test]
fn choice_heads_lose_only_their_needless_bounds() {
    let atoms = ["a", "b", "c"].map(|atom| mode("ha", 0, atom, ""));
    check(&atoms[..2], variables(3), [15, 15, 10]);
    check(&atoms, Bias { max_head: 3, ..variables(3) }, [63, 63, 31]);
}

#[test]
fn star_battle_needs_a_tenth_of_its_listing() {
    let modes = [mode("ha", 0, "s($t)", ""), mode("b", 2, "s($t)", ""), mode("b", 1, "i($t,$t)", "symmetric")];
    let [_, _, ours] = compare(&Bias { modes: modes.into(), min_head: 0, max_head: 4, ..variables(3) }, NO_FILTER);
    assert_eq!(ours, 54);
}

#[test]
fn coins_have_59_rules() {
    let heads = ["a($t)", "b($t)"].map(|atom| mode("h", 0, atom, ""));
    let bodies = [mode("b", 1, "a($t)", ""), mode("b", 1, "b($t)", ""), mode("b", 1, "d($t)", "positive")];
    check(&[&heads[..], &bodies].concat(), variables(3), [59, 59, 59]);
}

#[test]
fn keeps_the_rules_that_ilasp_loses() {
    let modes = [mode("h", 0, "f($x,$z)", ""), mode("b", 0, "f($x,$z)", ""), mode("b", 0, "g($x,$y)", "")];
    check(&modes, variables(4), [13, 14, 14]);
}

#[test]
fn weak_constraints_have_their_known_sizes() {
    check(&[mode("o", 1, "b($t)", "positive")], Bias { weights: vec!["1", "t"], ..variables(1) }, [6, 6, 6]);
    let scheduling = [
        mode("o", 3, "a($d,$s)", "positive"),
        mode("o", 1, "k($d,$s,c)", "positive"),
        mode("o", 1, "n($d,$d)", "positive, symmetric, anti_reflexive"),
    ];
    check(&scheduling, Bias { weights: vec!["1", "-1"], ..variables(4) }, [184, 184, 184]);
    let journeys = "#modeo(1, m(var(l),const(m)), (positive)). #modeo(1, d(var(l),var(d)), (positive)).
        #modeo(1, r(var(l),var(r)), (positive)). #modeo(1, var(r) > const(r)).
        #constant(m, (bus;car;walk;bike)). #constant(r, 1..4). #weight(1). #weight(d). #maxp(3). #maxv(2).";
    assert_eq!(space(journeys).len(), 132);
}

#[test]
fn argumentation_holds_every_rule() {
    let mut modes = vec![mode("h", 0, "a($t)", ""), mode("h", 0, "b($t)", ""), mode("b", 0, "d($t)", "positive")];
    modes.extend(["a($t)", "b($t)", "x($t)", "y($t)", "z($t)", "e($t,$t)"].map(|atom| mode("b", 0, atom, "")));
    // ILASP itself lists 3782: it also loses seven rules that have `e` in both directions.
    check(&modes, variables(2), [3789, 3960, 3960]);
}

#[test]
fn interchangeable_variables_give_no_duplicates() {
    let unary = [mode("ha", 0, "c($t)", ""), mode("b", 0, "p($t)", "positive"), mode("b", 0, "$t != $t", "")];
    compare(&Bias { modes: unary.into(), body: 4, rule: 6, ..variables(4) }, NO_FILTER);
    let local = [mode("ha", 0, "c($t)", ""), mode("c", 0, "e($t,$t)", "positive, anti_reflexive")];
    compare(&Bias { modes: local.into(), rule: 4, max_head: 1, ..variables(4) }, NO_FILTER);
}

fn random_bias(rng: &mut Rng) -> Bias {
    const ATOMS: [&str; 12] = [
        "a", "p($t)", "p($t)", "p($u)", "p(?)", "q($t)", "e($t,$t)", "e($t,$t)", "e($t,$u)", "e($t,?)", "p($t+1)",
        "q($t*$t)",
    ];
    const COMPARISONS: [&str; 4] = ["$t < $t", "$t != $t", "$t != $u", "$t > ?"];
    let mut modes = Vec::new();
    let conditions = usize::from(rng.u8(..5) == 0);
    let counts = [("h", rng.usize(..3)), ("ha", rng.usize(..4) / 2), ("b", rng.usize(1..4)), ("o", rng.usize(..4) / 2)];
    for (directive, count) in counts.into_iter().chain([("c", conditions)]) {
        for _ in 0..count {
            let compares = matches!(directive, "b" | "o") && conditions == 0 && rng.u8(..5) == 0;
            let schema = if compares { rng.choice(COMPARISONS) } else { rng.choice(ATOMS) }.unwrap();
            let options = rng.choice(["", "", "positive", "positive", "negative", "anti_reflexive"]).unwrap();
            modes.push(mode(directive, rng.usize(..3), schema, options));
        }
    }
    if rng.u8(..6) == 0 {
        modes.push(mode("b", 2, "s($t,$t)", "symmetric"));
    }
    let max_head = rng.usize(1..=3 - conditions);
    Bias {
        modes,
        variables: rng.usize(1..=3 - conditions),
        body: rng.usize(2..=3),
        rule: rng.usize(3..=4 - conditions),
        min_head: rng.usize(..=max_head.min(2 - conditions)),
        max_head,
        levels: 1,
        weights: vec!["1", "u"],
        constraints: rng.u8(..4) > 0,
        disjunctions: rng.u8(..5) == 0,
        strict: conditions == 0 && rng.u8(..6) == 0,
    }
}

/// `LASLAB_BIASES=N` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("LASLAB_BIASES").map_or(64, |count| count.parse().unwrap())
}

#[test]
fn random_biases_lose_no_rule() {
    for seed in seeds() {
        compare(&random_bias(&mut Rng::with_seed(seed)), NO_FILTER);
    }
}

#[test]
fn random_biases_lose_no_rule_under_a_filter() {
    for (seed, filter) in seeds().zip(FILTERS.into_iter().cycle()) {
        compare(&random_bias(&mut Rng::with_seed(!seed)), filter);
    }
}
