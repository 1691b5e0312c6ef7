//! Constraints from positive examples alone.

use super::{boards, case, file, sample};
use itertools::Itertools;
use laslab::task::Task;

fn suggested(text: &str) -> Vec<(usize, String)> {
    let mut case = case(text);
    let result = case.inquiry.result().unwrap().unwrap();
    case.inquiry
        .suggest(&result)
        .unwrap()
        .iter()
        .map(|one| (one.group, case.space.rule(one.rule).to_string()))
        .collect()
}

#[test]
fn solved_boards_of_sizes_five_and_six_give_the_92_solutions_of_size_eight() {
    let mut case = case(sample("nqueens_solved"));
    let result = case.inquiry.result().unwrap().unwrap();
    assert_eq!(result.score, 0);
    let suggestions = case.inquiry.suggest(&result).unwrap();
    assert!(suggestions.is_sorted_by(|a, b| a.forbids >= b.forbids));
    let rules = case.space.rules(&suggestions.iter().map(|one| one.rule).collect_vec());
    let eight = Task { contexts: Task::parse("#pos({}, {}, {size(8).}).").unwrap().contexts, ..(*case.task).clone() };
    assert_eq!((rules.len(), boards(&eight, &rules, "queen").len()), (2, 92), "{}", rules.iter().join("\n"));
}

#[test]
fn leaves_out_the_harmful_the_idle_and_the_implied() {
    let space = "1 ~ :- a. 1 ~ :- b. 2 ~ :- b, c. 1 ~ :- d. 2 ~ :- a, c.";
    let found = suggested(&format!("{{ a; b; c }}. {space} #pos({{a}}, {{b, c}})."));
    assert_eq!(found, [(0, ":- b.".into()), (0, ":- a, c.".into())]);
    assert_eq!(suggested(&file("positives-only")).len(), 1);
}

#[test]
fn constraints_that_are_harmless_only_apart_are_alternatives() {
    assert_eq!(
        suggested("1 { a; b } 1. 1 ~ :- a. 1 ~ :- b. #pos({}, {})."),
        [(0, ":- a.".into()), (1, ":- b.".into())]
    );
}

#[test]
fn needs_no_example() {
    assert_eq!(suggested("{ a }. 1 ~ :- a."), [(0, ":- a.".into())]);
}
