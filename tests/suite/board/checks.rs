//! Browsing, the reasons for a rejection, where a rule bites, and other instances.

use super::{Puzzle, atoms, sample};
use itertools::Itertools;
use laslab::Error;
use laslab::board::{Cause, Check, Count, Gallery, Instance, Position};

const PER_ROW: &str = "1 { queen(X,Y) : coord(Y) } 1 :- coord(X).";
const NO_COLUMN: &str = ":- same_col(X1,Y1,X2,Y2).";
const NO_DIAGONAL: &str = ":- same_diagonal(X1,Y1,X2,Y2).";

fn queens() -> Puzzle {
    Puzzle::new(sample("nqueens"), &[PER_ROW, NO_COLUMN, NO_DIAGONAL])
}

fn browse_instance(puzzle: &Puzzle, text: &str) -> Result<Gallery, Error> {
    let instance = Instance::read(&puzzle.task, text)?;
    let task = instance.task(&puzzle.task)?;
    let rules = Instance::carry(&puzzle.rules, &puzzle.task, &task);
    Check { task: &task, rules: &rules, ..puzzle.check() }.browse(&Position::empty(instance.context), &mut |_| ())
}

#[test]
fn rules_learned_on_four_queens_give_92_solutions_on_eight() {
    let puzzle = Puzzle::sample("nqueens");
    let file = tempfile::Builder::new().suffix(".lp").tempfile().unwrap();
    std::fs::write(&file, "\u{feff}% eight\r\n#const n = 8.\r\n").unwrap();
    for text in ["n=8", "n = 8.", "#const n=8.", "coord(1..8).", "coord(5..8)", file.path().to_str().unwrap()] {
        let gallery = browse_instance(&puzzle, text).unwrap();
        assert_eq!(
            (gallery.count, gallery.boards.len(), gallery.stage.grid.rows.len()),
            (Count::Exactly(92), 92, 8),
            "{text}"
        );
    }
}

#[test]
fn a_constant_in_a_candidate_takes_the_new_value() {
    let rules = ["4 { queen(X,Y) : coord(X), coord(Y) } 4.", ":- same_row(A,B,C,D).", NO_COLUMN, NO_DIAGONAL];
    assert_eq!(browse_instance(&Puzzle::new(sample("nqueens"), &rules), "n=6").unwrap().count, Count::Exactly(4));
}

#[test]
fn a_bad_instance_names_its_fault() {
    let fault = |text| browse_instance(&queens(), text).unwrap_err().to_string();
    assert_eq!(fault("missing.lp"), "there is no file missing.lp");
    assert!(fault("coord(X).").contains("unsafe"));
    assert!(fault("coord(1..").contains("expected"));
}

#[test]
fn many_boards_are_counted_as_at_least_and_differ_widely() {
    let gallery = browse_instance(&Puzzle::new(sample("nqueens"), &[PER_ROW]), "n=8").unwrap();
    assert_eq!(gallery.count, Count::AtLeast(10_000));
    for [a, b] in gallery.boards[..10].iter().array_combinations() {
        assert!(a.atoms.iter().filter(|atom| b.atoms.contains(atom)).count() <= 3);
    }
}

#[test]
fn answer_sets_that_look_alike_are_one_board() {
    let puzzle = Puzzle::new("%@ piece p(Row,Col)\n{ p(1,1..2) }. { unseen(1..3) }.", &[]);
    assert_eq!(puzzle.check().browse(&Position::default(), &mut |_| ()).unwrap().count, Count::Exactly(4));
}

#[test]
fn a_derived_atom_is_followed_back_to_its_pieces() {
    let puzzle = queens();
    let why = puzzle.check().why(&puzzle.position("queen(1,1) queen(2,3) queen(4,4)")).unwrap();
    let [fault] = &why.faults[..] else { panic!("{why:?}") };
    assert_eq!((&why.attempt, &fault.blamed), (&None, &atoms("queen(1,1) queen(4,4)")));
    assert_eq!(fault.headline(), format!("Breaks {NO_DIAGONAL}"));
    assert_eq!(fault.details(), ["at same_diagonal(1,1,4,4)", "same_diagonal(1,1,4,4) from queen(1,1), queen(4,4)"]);
}

#[test]
fn too_few_pieces_mark_the_cells_that_could_have_one() {
    let puzzle = queens();
    let row = atoms("queen(3,1) queen(3,2) queen(3,3) queen(3,4)");
    let why = puzzle.check().why(&Position { exclusions: row.clone(), ..Position::default() }).unwrap();
    assert_eq!(why.faults[0].cause, Cause::TooFew { found: 0, least: 1 });
    assert_eq!(why.faults[0].blamed.iter().copied().sorted().collect_vec(), row);
}

#[test]
fn a_dead_end_is_shown_by_an_attempt() {
    let puzzle = queens();
    let why = puzzle.check().why(&puzzle.position("queen(1,1)")).unwrap();
    assert!(why.attempt.unwrap().contains(&atoms("queen(1,1)")[0]) && !why.faults.is_empty());
}

#[test]
fn a_piece_without_a_generator_is_named() {
    let puzzle = Puzzle::new(sample("nqueens"), &[NO_COLUMN]);
    let why = puzzle.check().why(&puzzle.position("queen(2,2)")).unwrap();
    assert_eq!(why.faults[0].headline(), "None of these rules can derive queen(2,2).");
}

#[test]
fn a_missing_derived_atom_marks_what_could_derive_it() {
    let puzzle =
        Puzzle::new(sample("star_battle_loose"), &["{ star(C) } :- cell(C).", ":- field(F), not has_star(F)."]);
    let field = atoms("star((5,2)) star((5,3)) star((5,4))");
    let why = puzzle.check().why(&Position { exclusions: field.clone(), ..Position::default() }).unwrap();
    assert_eq!(why.faults[0].blamed.iter().copied().sorted().collect_vec(), field);
}

#[test]
fn every_rule_form_can_be_blamed() {
    let rules = [
        ":- p(1,_), p(2,_).",
        ":- #count { R,C : p(R,C) } > 1.",
        ":- p(R,1) : row(R).",
        ":- N = #sum { R : p(R,_) }, N = 3.",
        "#sum { R,C : p(R,C) : row(R), row(C) } 2.",
        ":- p(1,1), p(2,1;2,2), not p(1,2), not gone(_).",
        ":- p(1,1..2), -q(2).",
    ];
    for rule in rules {
        let puzzle = Puzzle::new("%@ piece p(Row,Col)\nrow(1..2). { p(1..2,1..2) }. -q(R) :- p(R,_).", &[rule]);
        let position = Position { exclusions: atoms("p(1,2)"), ..puzzle.position("p(1,1) p(2,1)") };
        let why = puzzle.check().why(&position).unwrap();
        assert!(why.faults[0].rule.is_some() && !why.faults[0].blamed.is_empty(), "{rule}: {why:?}");
    }
}

#[test]
fn a_rule_bites_the_boards_that_only_it_removes() {
    let puzzle = queens();
    let gallery = puzzle.check().bites(2, &Position::default(), &mut |_| ()).unwrap();
    assert_eq!(gallery.count, Count::Exactly(24 - 2));
    for board in &gallery.boards {
        assert!(
            board.faults[0].blamed.len() == 2 && board.faults[0].blamed.iter().all(|atom| board.atoms.contains(atom))
        );
    }
    let redundant = Puzzle::new(sample("nqueens"), &[PER_ROW, ":- same_row(A,B,C,D)."]);
    assert_eq!(redundant.check().bites(1, &Position::default(), &mut |_| ()).unwrap().count, Count::Exactly(0));
}

#[test]
fn a_cancelled_check_gives_no_verdict() {
    let puzzle = queens();
    puzzle.cancel.cancel();
    assert!(matches!(puzzle.check().browse(&Position::default(), &mut |_| ()), Err(Error::Cancelled)));
    assert!(matches!(puzzle.check().why(&Position::default()), Err(Error::Cancelled)));
}
