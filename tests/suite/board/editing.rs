//! Pointing at a board, and turning it into an example.

use super::{Puzzle, atoms, sample};
use laslab::asp::Symbol;
use laslab::board::{Mark, Position, Refusal, Stage, Verdict};
use laslab::task::Task;

fn mark(stage: &Stage, atom: &str) -> Mark {
    stage.layout.marks(atoms(atom)[0]).next().unwrap()
}

fn givens(position: &Position) -> Vec<Symbol> {
    position.givens().collect()
}

#[test]
fn a_piece_is_included_and_a_region_is_painted_into_the_context() {
    let puzzle = Puzzle::sample("star_battle");
    let mut position = puzzle.position("");
    let stage = puzzle.check().ground(&position).unwrap().stage;
    position.toggle(&stage, mark(&stage, "star((1,1))")).unwrap();
    position.put(&stage, mark(&stage, "in_field((1,4),3)")).unwrap();
    assert_eq!(position.inclusions, atoms("star((1,1))"));
    let context = givens(&position);
    assert!(atoms("in_field((1,3),2) in_field((1,4),3) in_field((1,5),2)").iter().all(|atom| context.contains(atom)));
    assert_eq!(context.len(), 25);
    position.toggle(&stage, mark(&stage, "star((1,1))")).unwrap();
    assert_eq!(position.inclusions, []);
}

#[test]
fn a_link_turns_round_to_the_way_that_the_program_knows() {
    let puzzle = Puzzle::sample("flow_lines");
    let mut position = puzzle.position("");
    let stage = puzzle.check().ground(&position).unwrap().stage;
    position.toggle(&stage, mark(&stage, "link((1,2),(1,1))")).unwrap();
    assert_eq!(position.inclusions, atoms("link((1,1),(1,2))"));
}

#[test]
fn what_the_background_states_cannot_be_painted_over() {
    let puzzle = Puzzle::sample("star_battle_loose");
    let stage = puzzle.check().ground(&Position::default()).unwrap().stage;
    let outcome = Position::default().put(&stage, mark(&stage, "in_field((1,1),2)"));
    assert_eq!(outcome, Err(Refusal::Fixed(atoms("in_field((1,1),1)")[0])));
}

/// Hitori: black out cells so that no number repeats in a row, and no two black cells touch.
#[test]
fn an_unknown_puzzle_edits_by_its_board_lines_alone() {
    let text =
        "%@ label n(Row,Col,Value)\n%@ piece out(Row,Col) ■\n#pos({}, {}, { n(1,1..2,1). n(2,1,2). n(2,2,1). }).";
    let rules = ["{ out(R,C) } :- n(R,C,V).", ":- n(R,C,V), n(R,D,V), C < D, not out(R,C), not out(R,D)."];
    let puzzle = Puzzle::new(text, &rules);
    let judge = |position: &Position| puzzle.check().ground(position).unwrap().judge(position).unwrap();
    let mut position = puzzle.position("");
    let stage = puzzle.check().ground(&position).unwrap().stage;
    assert!(matches!(judge(&position), Verdict::Completable(_)));
    position.toggle(&stage, mark(&stage, "out(1,2)")).unwrap();
    assert_eq!(judge(&position), Verdict::Solution(atoms("out(1,2)")));
    position.put(&stage, mark(&stage, "n(2,1,1)")).unwrap();
    position.cross(&stage, mark(&stage, "out(2,1)")).unwrap();
    position.cross(&stage, mark(&stage, "out(2,2)")).unwrap();
    assert_eq!(judge(&position), Verdict::Impossible);
}

#[test]
fn a_rejected_board_is_the_only_one_that_its_example_matches() {
    for name in ["star_battle_loose", "sudoku", "flow_lines", "light_up"] {
        let puzzle = Puzzle::sample(name);
        let context = puzzle.task.contexts.last().unwrap().rules.iter().map(|rule| rule.value.clone()).collect();
        let empty = Position::empty(context);
        let gallery = puzzle.check().browse(&empty, &mut |_| ()).unwrap();
        let whole = gallery.stage.whole(empty.context, &gallery.boards[0].atoms);
        let text = whole.to_example(&puzzle.task, false);
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");

        let task = Task::parse(&format!("{}{text}", sample(name))).unwrap();
        let read = Position::of(&task, task.examples.last().unwrap().partial().unwrap());
        let matched = puzzle.check().browse(&read, &mut |_| ()).unwrap().boards;
        assert_eq!((matched.len(), &matched[0].atoms), (1, &gallery.boards[0].atoms), "{text}");
    }
}

#[test]
fn a_short_example_takes_one_line_and_the_next_free_id() {
    let puzzle = Puzzle::new(sample("nqueens"), &[]);
    let position = Position { exclusions: atoms("queen(2,2)"), ..puzzle.position("queen(3,1) queen(1,2)") };
    assert_eq!(position.to_example(&puzzle.task, true), "#pos(p4, {queen(1,2), queen(3,1)}, {queen(2,2)}).");
}
