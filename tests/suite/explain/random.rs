//! Every answer against brute force, on seeded random tasks.

use super::{Case, case};
use crate::learner::oracle::{Oracle, rules_of, subset_of};
use crate::learner::random;
use itertools::Itertools;
use laslab::Cancel;
use laslab::asp::Head;
use laslab::explain::{Cause, Limit, Proof, Relief, Rivalry, Standing, WholeBoard};
use laslab::learner::Hypothesis;
use laslab::plain::{self, Listing, Program};
use laslab::space::{RuleId, Space};
use laslab::task::{ExampleId, ExampleKind, Partial, Task};
use rayon::prelude::*;

struct Truth<'a> {
    task: &'a Task,
    space: &'a Space,
    oracle: Oracle,
}

impl Truth<'_> {
    /// The solutions, with their scores, if only `kept` count.
    fn solutions(&self, kept: &[ExampleId]) -> Vec<(u64, usize)> {
        let ignored = self.task.example_ids().filter(|id| !kept.contains(id)).collect_vec();
        let scored = |subset| Some((self.oracle.score(self.task, self.space, subset, &ignored)?, subset));
        (0..self.oracle.subsets).filter_map(scored).collect()
    }

    fn all(&self) -> Vec<ExampleId> {
        self.task.example_ids().collect()
    }

    fn allows(&self, rules: &[RuleId], board: &WholeBoard) -> bool {
        let mut listing = Listing::new(self.task);
        listing.extend(&self.task.background);
        board.position.context.iter().chain(&self.space.rules(rules)).for_each(|rule| listing.push(rule, None));
        let (inclusions, exclusions) = (board.position.inclusions.clone(), board.position.exclusions.clone());
        let partial = Partial { inclusions, exclusions, ..Partial::open(laslab::task::ContextId(0)) };
        Program::ground(self.task, &listing, &Cancel::new()).unwrap().accepts(&partial).unwrap()
    }
}

/// Runs `check` on each task, and asks that it applies to many.
fn for_tasks(seeds: u64, check: impl Fn(&mut Case, &Truth<'_>, Option<Hypothesis>, &str) -> bool + Sync) {
    let applies = |&seed: &u64| {
        let text = random::task(seed);
        let mut case = case(&text);
        let (task, space) = (case.task.clone(), case.space.clone());
        let result = case.inquiry.result().unwrap();
        check(&mut case, &Truth { oracle: Oracle::new(&task, &space), task: &task, space: &space }, result, &text)
    };
    let applied = (0..seeds).into_par_iter().filter(applies).count();
    assert!(applied >= 15, "only {applied} tasks were checked");
}

#[test]
fn a_conflict_is_unsolvable_and_no_smaller_set_is() {
    for_tasks(800, |case, truth, result, text| {
        if result.is_some() {
            return false;
        }
        let answer = case.inquiry.why_no_solution(None).unwrap();
        let named = &answer.conflict.examples;
        assert_eq!((answer.conflict.proof, truth.solutions(named)), (Proof::Smallest, vec![]), "{text}");
        let mut smaller = truth.task.example_ids().combinations(named.len() - 1);
        assert!(smaller.all(|set| !truth.solutions(&set).is_empty()), "{named:?} in\n{text}");
        for cause in answer.causes {
            if let Cause::Limits { raised, relief } = cause {
                let free = Task { max_penalty: None, ..truth.task.clone() };
                let scores = (0..truth.oracle.subsets).filter_map(|h| truth.oracle.score(&free, truth.space, h, &[]));
                let best = scores.min().unwrap();
                assert_eq!((raised, relief), (vec![(Limit::Penalty, best)], Relief::Solved(best)), "{text}");
            }
        }
        true
    });
}

#[test]
fn why_not_gives_the_best_score_with_the_rule() {
    for_tasks(150, |case, truth, result, text| {
        let Some(result) = result.filter(|_| truth.task.max_penalty.is_none()) else { return false };
        for id in truth.space.ids() {
            let holding = |kept| truth.solutions(kept).into_iter().filter(|(_, subset)| subset >> id.0 & 1 == 1).min();
            let all = truth.all();
            let best = holding(&all).map(|(score, _)| score);
            match case.inquiry.why_not(&truth.space.rule(id)).unwrap().standing {
                Standing::Learned(_) => assert_eq!(best, Some(result.score), "{text}"),
                Standing::Tied(tie) => assert_eq!((best, tie.score), (Some(result.score), result.score), "{text}"),
                Standing::Dearer(with) => assert!(best == Some(with.score) && with.score > result.score, "{text}"),
                Standing::Breaks(conflict) => {
                    assert!(truth.solutions(&conflict.examples).iter().all(|(_, h)| h >> id.0 & 1 == 0), "{text}");
                }
                other => panic!("{other:?} in\n{text}"),
            }
        }
        true
    });
}

#[test]
fn a_review_is_true() {
    for_tasks(300, |case, truth, result, text| {
        let Some(result) = result else { return false };
        let review = case.inquiry.review(&result, &mut |_| ()).unwrap();
        let (whole, covers) = (subset_of(&result.rules), |subset, id| truth.oracle.covers(truth.task, subset, id));
        for purpose in review.purposes.unwrap() {
            let failing = |&id: &ExampleId| covers(whole, id) && !covers(whole ^ 1 << purpose.rule.0, id);
            assert_eq!(purpose.needed_by, truth.task.example_ids().filter(failing).collect_vec(), "{text}");
        }
        if let Some(idle) = review.idle {
            let kept = truth.task.example_ids().filter(|id| !idle.contains(id)).collect_vec();
            let optima = |kept: &[ExampleId]| truth.solutions(kept).into_iter().min_set_by_key(|(score, _)| *score);
            let (fewer, all) = (optima(&kept), optima(&truth.all()));
            assert!(fewer[0].0 == result.score && fewer.iter().any(|(_, h)| *h == whole), "{idle:?} in\n{text}");
            assert!(fewer.iter().all(|(_, h)| all.iter().any(|(_, old)| h & old == *old)), "{idle:?} in\n{text}");
        }
        let Some(Rivalry::Open(question)) = review.rivalry else { return false };
        let verdicts = [&result, &question.rival].map(|side| truth.allows(&side.rules, &question.board));
        assert_eq!(verdicts, [question.result_allows, !question.result_allows], "{text}");
        true
    });
}

#[test]
fn suggestions_keep_the_positives_and_forbid_their_boards() {
    for_tasks(800, |case, truth, result, text| {
        let Some(result) = result else { return false };
        let suggestions = case.inquiry.suggest(&result).unwrap();
        let is_positive = |id: &ExampleId| matches!(truth.task.example(*id).kind, ExampleKind::Positive(_));
        let kept =
            truth.task.example_ids().filter(is_positive).filter(|id| !result.uncovered.contains(id)).collect_vec();
        for group in suggestions.chunk_by(|a, b| a.group == b.group) {
            let all = subset_of(&result.rules) | subset_of(&group.iter().map(|one| one.rule).collect_vec());
            let covered = plain::verdicts_of(truth.task, &truth.space.rules(&rules_of(all)), &kept, &Cancel::new());
            assert!(covered.unwrap().iter().all(|&covered| covered), "{text}");
            for suggestion in group {
                assert_eq!(truth.space.rule(suggestion.rule).head, Head::None);
                assert!(truth.allows(&rules_of(all ^ 1 << suggestion.rule.0), &suggestion.board), "{text}");
                assert!(!truth.allows(&rules_of(all), &suggestion.board), "{text}");
            }
        }
        !suggestions.is_empty()
    });
}
