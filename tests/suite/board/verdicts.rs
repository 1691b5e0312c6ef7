//! On random boards, every verdict and explanation agrees with clingo on the program's bare text.

use super::Puzzle;
use itertools::Itertools;
use laslab::Cancel;
use laslab::asp::{Rule, Symbol};
use laslab::board::{Cause, Origin, Position, Source, Verdict};
use laslab::clingo::Control;

/// Whether the background, `rules` and `extra` have an answer set that extends `position`.
fn satisfiable(puzzle: &Puzzle, rules: &[Rule], position: &Position, extra: &str) -> bool {
    let rules = puzzle.task.background.iter().map(|rule| &rule.value).chain(rules).chain(&position.context);
    let text = (rules.map(Rule::to_string))
        .chain(position.inclusions.iter().map(|atom| format!(":- not {atom}.")))
        .chain(position.exclusions.iter().map(|atom| format!(":- {atom}.")));
    let mut control = Control::new(&[], &Cancel::new()).unwrap();
    control.ground(&text.chain([extra.into()]).join("\n"), usize::MAX).unwrap();
    control.first_model(&[], |_| ()).unwrap().is_some()
}

/// `played` is the pattern of the atoms that the solver places.
fn agrees(name: &str, played: &str, boards: usize) {
    let mut puzzle = Puzzle::sample(name);
    let (learned, mut random) = (puzzle.rules.clone(), fastrand::Rng::with_seed(5));
    let empty = puzzle.position("");
    let gallery = puzzle.check().browse(&empty, &mut |_| ()).unwrap();
    let stage = gallery.stage;
    let is_played = |atom: &Symbol| stage.source(atom.as_function().unwrap().0) == Source::Played;
    let open = stage.open.iter().copied().filter(is_played).collect_vec();
    let mut seen = [0; 3];
    for _ in 0..boards {
        // Sometimes with a rule less, as an earlier candidate would be.
        puzzle.rules = learned.iter().filter(|_| random.u8(..10) > 0).cloned().collect();
        let solved = random.choice(&gallery.boards).unwrap().atoms.iter().copied().filter(is_played);
        let share = [0, 50, 100, 100][random.usize(..4)];
        let mut position =
            Position { inclusions: solved.filter(|_| random.u8(..100) < share).collect(), ..empty.clone() };
        position.inclusions.extend((0..random.usize(..5).saturating_sub(2)).map(|_| open[random.usize(..open.len())]));
        position.exclusions.extend((0..random.usize(..5).saturating_sub(2)).map(|_| open[random.usize(..open.len())]));

        let shown = position.inclusions.iter().copied().chain(position.givens());
        let nothing_more =
            shown.map(|atom| format!("on_view({atom}).")).join(" ") + &format!(":- {played}, not on_view({played}).");
        let holds = |extra| satisfiable(&puzzle, &puzzle.rules, &position, extra);
        let expected = [holds(&nothing_more), holds(""), true].iter().position(|&holds| holds).unwrap();
        let verdict = puzzle.check().ground(&position).unwrap().judge(&position).unwrap();
        let found = match verdict {
            Verdict::Solution(_) => 0,
            Verdict::Completable(_) => 1,
            Verdict::Impossible => 2,
        };
        assert_eq!(found, expected, "{position:?} under {:?}", puzzle.rules);
        seen[found] += 1;

        let why = puzzle.check().why(&position).unwrap();
        assert_eq!(why.faults.is_empty(), verdict != Verdict::Impossible, "{position:?}");
        if verdict != Verdict::Impossible {
            let completed =
                Position { inclusions: [verdict.atoms(), &position.inclusions].concat(), ..position.clone() };
            assert!(satisfiable(&puzzle, &puzzle.rules, &completed, ""));
        }
        // A constraint that is blamed for certain rejects the board without the other constraints.
        for fault in why.faults.iter().filter(|fault| why.attempt.is_none() && fault.cause == Cause::Violated) {
            let Some((Origin::Rule(blamed), _)) = fault.rule else { continue };
            let kept = puzzle
                .rules
                .iter()
                .enumerate()
                .filter(|(index, rule)| *index == blamed || rule.head.derived().count() > 0);
            assert!(!satisfiable(&puzzle, &kept.map(|(_, rule)| rule.clone()).collect_vec(), &position, ""));
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn on_queens() {
    agrees("nqueens", "queen(R,C)", 200);
}

#[test]
fn on_stars() {
    agrees("star_battle", "star(C)", 100);
}

#[test]
fn on_pipes() {
    agrees("flow_lines", "link(A,B)", 40);
}

#[test]
fn on_digits() {
    agrees("sudoku", "value(C,N)", 60);
}

#[test]
fn on_bulbs() {
    agrees("light_up", "bulb(C)", 60);
}

#[test]
fn on_tiles() {
    agrees("sliding_puzzle", "value(R,C,S,N)", 15);
}
