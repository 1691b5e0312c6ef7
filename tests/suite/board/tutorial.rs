//! `docs/tutorial.md`, with keys only, in a real pseudo-terminal.

use super::samples::{census, is_legal_star_battle};
use super::{Puzzle, sample};
use crate::workbench::pty::Pty;

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";
const CTRL_S: &str = "\x13";

/// The stars in the board pane.
fn stars(pty: &Pty) -> usize {
    let title = pty.screen().rows(0, 80).find_map(|row| Some(row[..row.find("4 Board")?].chars().count() as u16));
    title.map_or(0, |left| pty.screen().rows(left, 80 - left).map(|row| row.matches('★').count()).sum())
}

#[test]
fn rejecting_boards_with_too_few_stars_repairs_star_battle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my_stars.las");
    std::fs::write(&path, sample("star_battle_loose")).unwrap();
    let mut pty = Pty::start(folder.path(), &["my_stars.las"], &[]);
    pty.awaits("optimal · score 6").types("4").awaits("x reject");
    for (boards, score, rule) in
        [("1 of 573", 7, ":- not some_star."), ("1 of 572", 8, ":- field(F), not has_star(F).")]
    {
        pty.awaits(boards);
        assert!(stars(&pty) < 5);
        pty.types("x").awaits(&format!("optimal · score {score}")).awaits(rule);
    }
    for page in (1..=6).map(|page| format!("Board · {page} of 6")) {
        pty.awaits(&page).until("five stars", |pty| stars(pty) == 5).types(RIGHT);
    }
    pty.awaits("1 of 6")
        .types(CTRL_S)
        .until("the file to be saved", |_| std::fs::read_to_string(&path).unwrap().contains("n5"));

    pty.types("\r").awaits("a solution").types("C ").awaits("can be completed");
    pty.types(RIGHT).types(DOWN).types(" ").awaits("impossible").awaits("Breaks");
    pty.types(" ").awaits("can be completed").types("f").awaits("a solution");
    assert!(pty.types("q").exit().success());

    let (repaired, _) = Puzzle::learn(&std::fs::read_to_string(&path).unwrap());
    assert_eq!(census(&repaired, is_legal_star_battle), [(6, 6)]);
}
