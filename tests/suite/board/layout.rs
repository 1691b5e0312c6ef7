//! Board lines, and the guess that stands in for them.

use super::{Puzzle, atoms, real_task, sample};
use itertools::Itertools;
use laslab::board::diagnostics;
use laslab::task::Task;
use proptest::prelude::*;

fn guess(text: &str) -> String {
    let bare = text.lines().filter(|line| !line.starts_with("%@")).join("\n");
    let layout = Puzzle::new(&bare, &[]).layout;
    // What is written into the file must read back as the same.
    assert_eq!(Puzzle::new(&format!("{layout}{bare}"), &[]).layout.layers, layout.layers);
    layout.to_string()
}

#[test]
fn patterns_work_both_ways() {
    let layout = Puzzle::new("%@ link -go(_, at(Row, Col), (Row2,Col2), Step, k)\n#const k = 7.", &[]).layout;
    let (pattern, atom) = (&layout.layers[0].pattern, atoms("-go(ann,at(1,b),(2,c),5,7)")[0]);
    let spot = pattern.read(atom).unwrap();
    assert_eq!(pattern.write(&spot, Some(atom)), Some(atom));
    assert_eq!(pattern.write(&spot.reversed(), Some(atom)), Some(atoms("-go(ann,at(2,c),(1,b),5,7)")[0]));
    assert_eq!(pattern.read(atoms("-go(ann,at(1,b),(2,c),5,8)")[0]), None);
}

#[test]
fn lines_may_be_typed_loosely() {
    let text = "%@board 4×6 % wide\r\n%@\tpiece  queen( Row, Col ).  ♛\u{fe0f}\r\n%@ piece star(Row,Col) % by name\r\n";
    assert_eq!(
        Puzzle::new(text, &[]).layout.to_string(),
        "%@ board 4 x 6\n%@ piece queen(Row,Col) ♛\n%@ piece star(Row,Col) ★\n"
    );
}

#[test]
fn a_faulty_line_underlines_its_fault() {
    let cases = [
        ("peice q(Row,Col)", "peice", "opens no board line"),
        ("board 4 by 4", "4 by 4", "rows, `x`"),
        ("board 9999 x 2", "9999 x 2", "1 to 200"),
        ("piece q(X,Col)", "q(X,Col)", "`X` means nothing"),
        ("piece q(Row+1,Col)", "q(Row+1,Col)", "cannot compute"),
        ("piece q(Row,Col) queen", "queen", "at most 3 columns"),
        ("piece q(Row,Col) \u{1b}[m", "\u{1b}[m", "printable"),
        ("region f(Row,Col)", "f(Row,Col)", "needs `Value`"),
        ("link n(Row,Col)", "n(Row,Col)", "needs `Row2`"),
        ("label v(Row,Col,Value) blanc 9", "blanc", "not an option"),
        ("shade s(Row,Col) red", "red", "more than"),
        ("piece", "piece", "needs a pattern"),
    ];
    for (line, underlined, cause) in cases {
        let task = Task::parse(&format!("a.\n%@ {line}\n")).unwrap();
        let [warning] = &diagnostics(&task)[..] else { panic!("{line}") };
        assert_eq!(task.sources.text(warning.span.unwrap()), underlined);
        assert!(warning.message.contains(cause) && !warning.is_error(), "{line}: {}", warning.message);
    }
}

#[test]
fn the_samples_are_guessed_without_their_lines() {
    assert_eq!(guess(sample("nqueens")), "%@ piece queen(Row,Col) ♛\n");
    assert_eq!(guess(sample("star_battle")), "%@ piece star((Row,Col)) ★\n%@ region in_field((Row,Col),Value)\n");
    assert_eq!(guess(sample("sliding_puzzle")), "%@ label value(Row,Col,Step,Value) blank 9\n");
    assert_eq!(
        guess(sample("sudoku")),
        "%@ board 4 x 4\n%@ label value((Row,Col),Value)\n%@ box box((Row,Col),Value)\n"
    );
    assert_eq!(
        guess(sample("flow_lines")),
        "%@ board 5 x 5\n%@ link link((Row,Col),(Row2,Col2))\n%@ piece dot((Row,Col),Value) ●\n"
    );
}

#[test]
fn pairs_of_numbers_alone_make_no_grid() {
    assert_eq!(guess(sample("pizza")), "");
    assert_eq!(guess("r(Y) :- r(X), edge(X,Y). #pos({edge(1,2), edge(2,3)}, {edge(3,1)})."), "");
    assert_eq!(guess("sum(X,Y,X+Y) :- X = 1..3, Y = 1..3. #pos({next(1,2)}, {next(2,2)})."), "");
}

#[test]
fn the_papers_own_files_are_guessed() {
    let expected = [
        ("nqueens", &["piece queen(Row,Col) ♛"][..]),
        ("star_battle", &["piece star_in_cell((Row,Col)) ★", "region cell_in_field((Row,Col),Value)"]),
        ("flow_lines", &["piece start((Row,Col),Value) ●", "shade cell_in_path(", "link next((Row,Col),(Row2,Col2))"]),
        ("15puzzle", &["label value(Row,Col,Step,Value) blank 9"]),
    ];
    for (name, lines) in expected {
        let Some(guess) = real_task(&format!("paper-{name}")).map(|text| guess(&text)) else { return };
        assert!(lines.iter().all(|line| guess.contains(line)), "{guess}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..Default::default() })]
    #[test]
    fn any_line_is_read_or_warned_of(
        word in "board|piece|region|box|shade|label|link",
        rest in prop::collection::vec(r#"Row|Col|Value|Row2|p\(|[(),_ "%é♛.x0-9-]|blank "#, 0..12),
    ) {
        let puzzle = Puzzle::new(&format!("%@ {word} {}\n", rest.concat()), &[]);
        let warnings = diagnostics(&puzzle.task);
        prop_assert_eq!(warnings.len() + puzzle.layout.to_string().lines().count(), 1);
        prop_assert!(warnings.iter().all(|warning| !puzzle.task.sources.text(warning.span.unwrap()).is_empty()));
    }
}
