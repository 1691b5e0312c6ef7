//! Answering the questions from a puzzle's true rules leads to its true solutions.

use super::{boards, case, sample};
use itertools::Itertools;
use laslab::asp::Symbol;
use laslab::board::Position;
use laslab::explain::Rivalry;
use laslab::task::{Part, statements};

/// Starts from the sample with one of its true solutions as the only example.
fn converges(name: &str, extra: &str, truth: &[&str], predicate: &str) {
    let whole = case(sample(name));
    let truth = truth.iter().map(|rule| laslab::asp::parse_rule(rule).unwrap()).collect_vec();
    let solutions = boards(&whole.task, &truth, predicate);
    let context = whole.task.contexts[0].rules.iter().map(|rule| rule.value.clone()).collect();
    let first = Position { inclusions: solutions.first().unwrap().clone(), ..Position::empty(context) };
    let rest = statements(sample(name), 0).filter(|statement| statement.part != Part::Examples);
    let mut text = rest.map(|statement| &sample(name)[statement.range]).join("\n");
    text += &format!("\n{extra}\n{}", first.to_example(&whole.task, true));

    for answers in 0..=20 {
        let mut case = case(&text);
        let result = case.inquiry.result().unwrap().unwrap();
        let optima = case.inquiry.optima(&result).unwrap();
        let Rivalry::Open(question) = case.inquiry.rivalry(&optima).unwrap() else {
            println!("{name}: {answers} answers");
            return assert_eq!(boards(&case.task, &case.space.rules(&result.rules), predicate), solutions, "{text}");
        };
        let Position { inclusions, exclusions, .. } = &question.board.position;
        let fits = |solution: &Vec<Symbol>| {
            inclusions.iter().all(|atom| solution.contains(atom))
                && !exclusions.iter().any(|atom| solution.contains(atom))
        };
        text += &format!("\n{}", question.board.position.to_example(&case.task, solutions.iter().any(fits)));
    }
    panic!("more than 20 answers:\n{text}");
}

const QUEENS: [&str; 3] =
    ["1 { queen(X,Y) : coord(Y) } 1 :- coord(X).", ":- same_col(A,B,C,D).", ":- same_diagonal(A,B,C,D)."];
const STARS: [&str; 4] = [
    "1 { star(C) : in_field(C,F) } 1 :- field(F).",
    ":- star(A), star(B), same_row(A,B).",
    ":- star(A), star(B), same_col(A,B).",
    ":- star(A), star(B), touching(A,B).",
];

#[test]
fn queens() {
    converges("nqueens", "", &QUEENS, "queen");
}

#[test]
fn queens_with_a_free_choice_and_false_constraints() {
    let extra =
        "2 ~ 0 { queen(X,Y) } 1 :- coord(X), coord(Y). 1 ~ :- queen(X,X). 1 ~ :- queen(1,2). 1 ~ :- queen(1,3).";
    converges("nqueens", extra, &QUEENS, "queen");
}

#[test]
fn queens_from_modes_with_distractors() {
    let truth = [":- queen(A), queen(B), same_col(A,B).", ":- queen(A), queen(B), same_diagonal(A,B)."];
    converges("nqueens_solved", "", &truth, "queen");
}

#[test]
fn star_battle() {
    converges("star_battle", "", &STARS, "star");
}
