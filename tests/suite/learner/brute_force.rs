//! The learner against brute force, on seeded random tasks.

use super::oracle::{Oracle, rules_of, subset_of};
use super::{random, score, seeds, traced, tuned};
use itertools::Itertools;
use laslab::Cancel;
use laslab::learner::{self, Constraint, Formula, Learner, Options, ProgramKind, Query, Step, Tuning, Verdict};
use laslab::space::RuleId;
use laslab::task::{ExampleId, Flags, Task};
use rayon::prelude::*;
use std::collections::BTreeSet;

fn optimum(oracle: &Oracle, learner: &Learner, query: &Query) -> Option<u64> {
    let (pinned, banned) = (subset_of(&query.pinned), subset_of(&query.banned));
    let allowed = (0..oracle.subsets).filter(|subset| subset & pinned == pinned && subset & banned == 0);
    allowed.filter_map(|subset| oracle.score(learner.task(), learner.space(), subset, &query.ignored)).min()
}

fn kind(constraint: &Constraint) -> String {
    let described = match &constraint.formula {
        Formula::Clause(clause) => format!("{:?}", clause.reason),
        Formula::Program(program) => format!("{:?}", program.kind),
    };
    described.split('(').next().unwrap().into()
}

/// Each constraint accepts all that cover its example, and each counterexample is real and is ruled out.
fn check_trace(oracle: &Oracle, learner: &Learner, steps: &[Step]) {
    let mut task = (**learner.task()).clone();
    task.examples.iter_mut().for_each(|example| example.penalty = None);
    let mut earlier = Vec::<Constraint>::new();
    for (searched, checked, analysed) in steps.iter().tuples() {
        let (Step::Searched(candidate), Step::Checked { counterexamples, .. }, Step::Analysed(new)) =
            (searched, checked, analysed)
        else {
            panic!("phases out of order");
        };
        let subset = subset_of(&candidate.rules);
        assert!(counterexamples.iter().all(|&id| !oracle.covers(&task, subset, id)));
        earlier.retain(|constraint| constraint.horizon == new[0].horizon);
        earlier.extend_from_slice(new);
        let within = |&subset: &usize| {
            rules_of(subset).iter().all(|&rule| new[0].horizon.is_none_or(|most| learner.space().length(rule) <= most))
        };
        for (example, own) in new.iter().cloned().into_group_map_by(|constraint| constraint.example) {
            let beside = |constraint: &Constraint| match &constraint.formula {
                Formula::Program(learner::ProgramConstraint { kind: ProgramKind::Apart(positive), .. }) => {
                    Some(*positive)
                }
                _ => None,
            };
            let positives = own.iter().filter_map(beside).collect_vec();
            let needed = earlier
                .iter()
                .filter(|constraint| positives.contains(&constraint.example))
                .cloned()
                .chain(own)
                .collect_vec();
            let accepted = learner::accepted(&task, learner.space(), &needed, &Cancel::new()).unwrap().unwrap();
            let accepted: BTreeSet<_> = accepted.iter().map(|rules| subset_of(rules)).collect();
            for covering in (0..oracle.subsets)
                .filter(within)
                .filter(|&subset| positives.iter().chain([&example]).all(|&id| oracle.covers(&task, subset, id)))
            {
                assert!(accepted.contains(&covering), "{needed:?} rejects {:?}", rules_of(covering));
            }
            assert!(
                !counterexamples.contains(&example) || !accepted.contains(&subset),
                "{needed:?} lets the candidate through"
            );
        }
    }
}

fn check_optima(oracle: &Oracle, learner: &mut Learner, verdict: Verdict) {
    let Verdict::Optimal(first) = verdict else { return };
    let tied = (0..oracle.subsets)
        .filter(|&subset| oracle.score(learner.task(), learner.space(), subset, &[]) == Some(first.score))
        .collect_vec();
    let optima = learner.optima(&Query::default(), first, 1000).unwrap();
    let found = optima.hypotheses.iter().map(|hypothesis| subset_of(&hypothesis.rules)).collect_vec();
    let free = subset_of(&learner.space().ids().filter(|&rule| learner.space().length(rule) == 0).collect_vec());
    assert!(optima.complete && found.iter().all_unique() && found.iter().all(|subset| tied.contains(subset)));
    for subset in tied {
        assert!(
            found.iter().any(|other| other & !subset == 0 && subset & !other & !free == 0),
            "{:?} is missing",
            rules_of(subset)
        );
    }
}

/// One edit after another: one of two mirror images is named, examples come and go, and a penalty changes.
fn edits(text: &str, examples: usize, rng: &mut fastrand::Rng) -> Vec<String> {
    let lines = text.lines().collect_vec();
    let mut edited = |edit: &dyn Fn(&str) -> String| {
        let chosen = lines.len() - 1 - rng.usize(..examples.saturating_sub(3).max(1));
        lines.iter().enumerate().map(|(at, &line)| if at == chosen { edit(line) } else { line.into() }).join("\n")
    };
    let repriced = |penalty: &'static str| {
        move |line: &str| {
            let (name, rest) = line.split_once(',').expect("an example");
            format!("{}{penalty},{rest}", name.split('@').next().unwrap())
        }
    };
    let named = ["#pos({s(u)}, {s(v)}).", "#pos({s(v)}, {s(u)})."].map(|example| format!("{text}\n{example}"));
    let mut all = Vec::from_iter(named.into_iter().filter(|_| text.contains("s(u)")).skip(text.len() % 2).take(1));
    all.extend([edited(&|_| String::new()), text.into(), edited(&|_| String::new()), edited(&|_| String::new())]);
    all.push(edited(&repriced(["", "@0", "@1", "@4"][text.len() % 4])));
    all
}

/// Returns the kinds of constraint that were met.
fn check(seed: u64, text: &str) -> BTreeSet<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let tuning = match seed % 4 {
        1 => Tuning::EAGER,
        // With no first turn at all, every horizon but the last is passed over.
        3 => Tuning { first_conflicts: 2, ..Tuning::EAGER },
        _ => Tuning::MEASURED,
    };
    let mut learner = tuned(text, Options { teaching: seed.is_multiple_of(4) }, tuning);
    let (task, space) = (learner.task().clone(), learner.space().clone());
    let oracle = Oracle::new(&task, &space);

    let subset = rng.usize(..oracle.subsets);
    let expected = task.example_ids().map(|id| oracle.covers(&task, subset, id)).collect_vec();
    assert_eq!(learner.verdicts(&rules_of(subset)).unwrap(), expected, "verdicts on {:?}", rules_of(subset));

    for stoppable in [false, true] {
        let task = Task { flags: Flags { stoppable, ..task.flags.clone() }, ..(*task).clone() };
        assert_eq!(
            laslab::plain::verdicts(&task, &space.rules(&rules_of(subset)), &Cancel::new()).unwrap(),
            expected,
            "the plain route, stoppable: {stoppable}"
        );
    }
    if seed.is_multiple_of(5) && task.max_penalty.is_none() {
        let found = learner::any_solution(task.clone(), space.clone(), &Cancel::new()).unwrap();
        let expected = found.as_ref().map_or_else(
            || optimum(&oracle, &learner, &Query::default()),
            |found| oracle.score(&task, &space, subset_of(&found.rules), &[]),
        );
        assert_eq!(found.map(|found| found.score), expected, "any solution");
    }

    let (outcome, steps) = traced(&mut learner, &Query::default());
    assert_eq!(score(&outcome), optimum(&oracle, &learner, &Query::default()));
    check_trace(&oracle, &learner, &steps);
    match seed % 3 {
        0 => {
            // One learner goes on from each highest score to the next.
            let mut rising = tuned(text, Options::default(), tuning);
            for most in score(&outcome).map_or(0..=3, |optimum| optimum.saturating_sub(3)..=optimum) {
                let found = score(&traced(&mut rising, &Query { max_score: Some(most), ..Query::default() }).0);
                assert_eq!(found, score(&outcome).filter(|&optimum| optimum <= most), "up to {most}");
            }
            check_optima(&oracle, &mut learner, outcome.verdict)
        }
        1 => {
            let mut some = |count: usize| (0..count as u32).filter(|_| rng.u32(..6) == 0).collect_vec();
            let [pinned, banned] = [(); 2].map(|()| some(space.len()).into_iter().map(RuleId).collect());
            let query = Query {
                pinned,
                banned,
                ignored: some(task.examples.len()).into_iter().map(ExampleId).collect(),
                ..Query::default()
            };
            assert_eq!(score(&traced(&mut learner, &query).0), optimum(&oracle, &learner, &query), "{query:?}");
        }
        _ => {
            let mut verdict = outcome.verdict;
            for edited in edits(text, task.examples.len(), &mut rng) {
                let memory = learner.hand_over();
                // Another learner lists the ties meanwhile, or some of them, as in the workbench.
                if let (Verdict::Optimal(first), cap @ 1..) = (verdict, [0, 2, 100, 100][rng.usize(..4)]) {
                    let (task, space) = (learner.task().clone(), learner.space().clone());
                    let mut lister = Learner::tuned(task, space, Options::default(), tuning, &Cancel::new()).unwrap();
                    lister.recall(&memory.lent());
                    lister.optima(&Query::default(), first, cap).unwrap();
                    lister.share_ties(&memory);
                }
                learner = tuned(&edited, Options::default(), tuning);
                learner.recall(&memory);
                let expected = optimum(&Oracle::new(learner.task(), &space), &learner, &Query::default());
                let again = traced(&mut learner, &Query::default()).0;
                assert_eq!(score(&again), expected, "after the edit to\n{edited}");
                assert!(expected.is_none_or(|optimum| again.lower_bound == optimum), "the bound for\n{edited}");
                verdict = again.verdict;
            }
        }
    }
    let analysed = steps.iter().filter_map(|step| if let Step::Analysed(new) = step { Some(new) } else { None });
    analysed.flatten().map(kind).collect()
}

/// The first has a gate that is both chosen and derived. Each other has an atom whose only rules the solver drops.
#[test]
fn rare_tasks_agree_with_brute_force() {
    for seed in [10829, 24080, 74478, 75555, 81403] {
        let file = format!("{}/tests/suite/learner/rare/{seed}.las", env!("CARGO_MANIFEST_DIR"));
        check(seed, &std::fs::read_to_string(file).unwrap());
    }
}

#[test]
fn mirrored_tasks_agree_with_brute_force() {
    seeds(4).into_par_iter().for_each(|seed| {
        let text = random::mirrored(seed);
        // Odd seeds make every search a hard one, which looks for symmetry.
        std::panic::catch_unwind(|| check(2 * seed + 1, &text)).unwrap_or_else(|_| panic!("seed {seed}:\n{text}"));
    });
}

#[test]
fn random_tasks_agree_with_brute_force() {
    let checked = seeds(1).into_par_iter().map(|seed| {
        let text = random::task(seed);
        std::panic::catch_unwind(|| check(seed, &text)).unwrap_or_else(|_| panic!("seed {seed}:\n{text}"))
    });
    let kinds: BTreeSet<_> = checked.flatten_iter().collect();
    let all = [
        "Accepted",
        "Apart",
        "Avoid",
        "Core",
        "Derive",
        "Ordered",
        "PairOrdered",
        "Refuted { exact: false }",
        "Refuted { exact: true }",
        "Witness",
    ];
    assert_eq!(kinds.iter().collect_vec(), all.iter().collect_vec(), "every kind of constraint is exercised");
}
