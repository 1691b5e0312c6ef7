//! Each sample is a real puzzle: what it learns allows the legal boards, judged here by the puzzle's own rules.

use super::{Puzzle, sample};
use itertools::Itertools;
use laslab::asp::Symbol;
use laslab::board::{Count, Position};
use laslab::task::{Settings, read};

type Cell = (i32, i32);

/// The numbers in the atoms of `predicate`, with tuples flattened and other terms left out.
fn numbers(atoms: &[Symbol], predicate: &str) -> Vec<Vec<i32>> {
    fn flatten(term: Symbol) -> Vec<i32> {
        term.as_number().into_iter().chain(term.args().iter().flat_map(|&arg| flatten(arg))).collect()
    }
    let named = atoms.iter().filter(|atom| atom.as_function().unwrap().0.name.as_str() == predicate);
    named.map(|&atom| flatten(atom)).collect()
}

fn cells(atoms: &[Symbol], predicate: &str) -> Vec<Cell> {
    numbers(atoms, predicate).iter().map(|numbers| (numbers[0], numbers[1])).collect()
}

fn distance(a: Cell, b: Cell) -> i32 {
    (a.0 - b.0).abs() + (a.1 - b.1).abs()
}

/// For each context, how many boards are allowed, and how many of them are legal.
pub fn census(puzzle: &Puzzle, legal: impl Fn(&[Symbol]) -> bool) -> Vec<(usize, usize)> {
    let count = |context: &laslab::task::Context| {
        let position = Position::empty(context.rules.iter().map(|rule| rule.value.clone()).collect());
        let gallery = puzzle.check().browse(&position, &mut |_| ()).unwrap();
        let Count::Exactly(count) = gallery.count else { panic!("too many boards to count") };
        let fixed = gallery.stage.fixed.iter().copied().chain(position.givens()).collect_vec();
        (count, gallery.boards.iter().filter(|board| legal(&[&board.atoms[..], &fixed].concat())).count())
    };
    puzzle.task.contexts.iter().map(count).collect()
}

fn check(name: &str, score: u64, boards: &[usize], legal: impl Fn(&[Symbol]) -> bool) {
    let (puzzle, learned) = Puzzle::learn(sample(name));
    assert_eq!(learned, score);
    assert_eq!(census(&puzzle, legal), boards.iter().map(|&count| (count, count)).collect_vec());
}

pub fn is_legal_star_battle(atoms: &[Symbol]) -> bool {
    let (stars, fields) = (cells(atoms, "star"), numbers(atoms, "in_field"));
    let field = |star: &Cell| fields.iter().find(|field| (field[0], field[1]) == *star).unwrap()[2];
    let apart = |(a, b): (&Cell, &Cell)| a.0 != b.0 && a.1 != b.1 && distance(*a, *b) > 2 && field(a) != field(b);
    stars.len() == 5 && stars.iter().array_combinations().all(|[a, b]| apart((a, b)))
}

#[test]
fn samples_have_no_warnings() {
    for sample in laslab::samples::ALL {
        let (reading, cancel) = (read(vec![sample.source()], &Settings::default()), laslab::Cancel::new());
        let space = laslab::space::Space::of(&reading.task, &cancel);
        assert_eq!(laslab::lint::check(&reading, Some(space.as_ref()), &cancel).unwrap(), [], "{}", sample.name);
    }
}

#[test]
fn every_file_is_built_in() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/sample_tasks")).unwrap();
    let files = files.map(|file| file.unwrap().file_name().into_string().unwrap()).sorted().collect_vec();
    assert_eq!(files, laslab::samples::ALL.iter().map(|sample| sample.file_name()).sorted().collect_vec());
}

#[test]
fn nqueens() {
    check("nqueens", 5, &[2], |atoms| {
        let queens = cells(atoms, "queen");
        let safe = |[a, b]: [&Cell; 2]| a.0 != b.0 && a.1 != b.1 && (a.0 - b.0).abs() != (a.1 - b.1).abs();
        queens.len() == 4 && queens.iter().array_combinations().all(safe)
    });
}

#[test]
fn star_battle() {
    check("star_battle", 12, &[6, 3], is_legal_star_battle);
}

#[test]
fn loose_star_battle_allows_too_few_stars() {
    let [(allowed, legal)] = census(&Puzzle::sample("star_battle_loose"), is_legal_star_battle)[..] else { panic!() };
    assert!(allowed > 500 && legal <= 6);
}

#[test]
fn flow_lines() {
    check("flow_lines", 13, &[1, 11], |atoms| {
        let links = numbers(atoms, "link").iter().map(|ends| [(ends[0], ends[1]), (ends[2], ends[3])]).collect_vec();
        let dots = atoms.iter().filter(|atom| atom.to_string().starts_with("dot("));
        let pairs = dots.map(|&dot| (dot.args()[1], cells(&[dot], "dot")[0])).into_group_map();
        let mut visited = Vec::new();
        for pair in pairs.values() {
            visited.push(pair[0]);
            while visited.last() != Some(&pair[1]) {
                let here = links.iter().filter(|link| link.contains(visited.last().unwrap()));
                let Ok(&next) = here.flatten().filter(|cell| !visited.contains(cell)).exactly_one() else {
                    return false;
                };
                visited.push(next);
            }
        }
        visited.len() == 25 && visited.iter().all_unique() && links.len() == 25 - pairs.len()
    });
}

#[test]
fn sliding_puzzle() {
    check("sliding_puzzle", 9, &[1, 1], |atoms| {
        let values = numbers(atoms, "value");
        let frame = |step| values.iter().filter(|value| value[2] == step).sorted().map(|value| value[3]).collect_vec();
        let frames = (1..=9).map(frame).collect_vec();
        let slides = |pair: &[Vec<i32>]| match (0..9).filter(|&at| pair[0][at] != pair[1][at]).collect_vec()[..] {
            [] => pair[0].is_sorted(),
            [a, b] => {
                let cell = |at: usize| (at as i32 / 3, at as i32 % 3);
                distance(cell(a), cell(b)) == 1 && [pair[0][a], pair[0][b]].contains(&9)
            }
            _ => false,
        };
        let permutations = frames.iter().all(|frame| frame.iter().copied().sorted().eq(1..=9));
        permutations && frames.windows(2).all(slides) && frames[8].is_sorted()
    });
}

#[test]
fn sudoku() {
    check("sudoku", 12, &[1, 288], |atoms| {
        let values = numbers(atoms, "value");
        let distinct = |key: fn(&[i32]) -> (i32, i32, i32)| values.iter().map(|value| key(value)).all_unique();
        values.len() == 16
            && distinct(|v| (v[0], v[1], 0))
            && distinct(|v| (v[0], 0, v[2]))
            && distinct(|v| (0, v[1], v[2]))
            && distinct(|v| ((v[0] - 1) / 2, (v[1] - 1) / 2, v[2]))
    });
}

#[test]
fn light_up() {
    check("light_up", 10, &[1, 78, 114], |atoms| {
        let (bulbs, walls) = (cells(atoms, "bulb"), cells(atoms, "wall"));
        let sees = |a: Cell, b: Cell| {
            (a.0 == b.0 || a.1 == b.1)
                && !walls.iter().any(|&wall| distance(a, wall) + distance(wall, b) == distance(a, b))
        };
        let beside = |clue: &Vec<i32>| bulbs.iter().filter(|&&bulb| distance(bulb, (clue[0], clue[1])) == 1).count();
        (1..=5).cartesian_product(1..=5).all(|cell| walls.contains(&cell) != bulbs.iter().any(|&bulb| sees(bulb, cell)))
            && bulbs.iter().array_combinations().all(|[&a, &b]| !sees(a, b))
            && numbers(atoms, "clue").iter().all(|clue| beside(clue) == clue[2] as usize)
    });
}

#[test]
fn pizza_learns_the_planted_preferences() {
    let rules = Puzzle::sample("pizza").rules.iter().map(ToString::to_string).sorted().collect_vec();
    assert_eq!(rules, [":~ on(V1), price(V1,V2). [V2@1, V1, V2]", ":~ on(V1), spicy(V1). [1@2, V1]"]);
}

#[test]
fn noisy_animals_pays_for_the_two_slips() {
    let (puzzle, score) = Puzzle::learn(sample("noisy_animals"));
    assert_eq!((score, puzzle.rules[0].to_string()), (7, "flies :- winged, not heavy.".into()));
}
