//! The library on generated tasks of growing size, and learning again after an edit.
//!
//! Task files that are given as arguments are timed for the second. They must have no orderings,
//! which name other examples by position. To change an example is to remove one and add another.

use fastrand::Rng;
use itertools::Itertools;
use laslab::Cancel;
use laslab::learner::{Learner, Memory, Options, Outcome, Query, Verdict};
use laslab::space::Space;
use laslab::task::{self, Settings, Source, Task};
use std::sync::Arc;
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EDITS: usize = 5;

struct Learned {
    milliseconds: f64,
    score: Option<u64>,
    rules: usize,
    iterations: usize,
    memory: Memory,
}

fn learn(task: Task, memory: &Memory) -> Learned {
    let (start, cancel) = (Instant::now(), Cancel::new());
    let space = Arc::new(Space::of(&task, &cancel).expect("a space"));
    let mut learner = Learner::new(Arc::new(task), space.clone(), Options::default(), &cancel).expect("a learner");
    learner.recall(memory);
    let Outcome { verdict, iterations, .. } = learner.run(&Query::default(), &mut drop).expect("a run");
    let score = if let Verdict::Optimal(hypothesis) = verdict { Some(hypothesis.score) } else { None };
    Learned {
        milliseconds: start.elapsed().as_secs_f64() * 1e3,
        score,
        rules: space.len(),
        iterations,
        memory: learner.memory(),
    }
}

/// Items with random features, labelled by two hidden rules; `noise` percent are labelled wrongly.
fn classification(examples: usize, features: usize, noise: u32) -> String {
    let mut rng = Rng::with_seed(1);
    let mut text =
        format!("%@ flags -nc\n#modeh(good). #modeb(has(const(feature))). #constant(feature, 1..{features}).\n");
    for id in 0..examples {
        let held = (1..=features).filter(|_| rng.bool()).collect_vec();
        let has = |feature| held.contains(&feature);
        let good = (has(1) && has(2) && !has(3) || has(4) && has(5)) != (rng.u32(..100) < noise);
        let (atoms, penalty) = (if good { "{good}, {}" } else { "{}, {good}" }, if noise > 0 { "@1" } else { "" });
        text += &format!(
            "#pos(e{id}{penalty}, {atoms}, {{ {} }}).\n",
            held.iter().map(|feature| format!("has({feature}).")).join(" ")
        );
    }
    text
}

/// The constraints of n-queens from modes, with every attacking pair from one corner as a negative example.
fn queens(size: usize) -> String {
    let mut text = format!(
        "n(1..{size}). 1 {{ queen((R,C)) : n(C) }} 1 :- n(R).
         column((R,C),(S,C)) :- n(R), n(S), n(C), R < S.
         diagonal((R,C),(S,D)) :- n(R), n(S), n(C), n(D), R < S, S-R = |C-D|.
         #modeb(2, queen(var(c)), (positive)). #modeb(1, column(var(c),var(c))). #modeb(1, diagonal(var(c),var(c))). #maxv(2).
         #pos({{queen((1,2))}}, {{}}).\n"
    );
    for row in 2..=size {
        text += &format!(
            "#neg({{queen((1,1)), queen(({row},1))}}, {{}}). #neg({{queen((1,1)), queen(({row},{row}))}}, {{}}).\n"
        );
    }
    text
}

fn main() {
    let files = std::env::args().skip(1).filter(|word| word != "--bench").collect_vec();
    if files.is_empty() {
        let examples = [300, 3_000, 30_000].map(|count| (format!("{count} examples"), classification(count, 12, 0)));
        let features = [12, 26, 56].map(|count| (format!("{count} features"), classification(300, count, 0)));
        let noisy = [300, 3_000].map(|count| (format!("{count} examples, 2% noise"), classification(count, 8, 2)));
        let boards = [8, 16].map(|size| (format!("{size} queens"), queens(size)));
        println!("| Task | Rules | Iterations | Score | ms |\n|---|--:|--:|--:|--:|");
        for (name, text) in examples.into_iter().chain(features).chain(noisy).chain(boards) {
            let Learned { milliseconds, score, rules, iterations, .. } =
                learn(Task::parse(&text).expect("a task"), &Memory::default());
            println!(
                "| {name} | {rules} | {iterations} | {} | {milliseconds:.0} |",
                score.map_or("none".into(), |score| score.to_string())
            );
        }
    }
    files.iter().for_each(|file| relearn(file));
}

/// Prints how many times quicker it is to learn from memory, for each of a few examples that are edited.
fn relearn(file: &str) {
    let task = task::read(vec![Source::load(file.as_ref()).expect("a file")], &Settings::default()).task;
    let whole = learn(task.clone(), &Memory::default());
    let (mut added, mut removed) = (Vec::new(), Vec::new());
    for index in (0..EDITS).map(|edit| (2 * edit + 1) * task.examples.len() / (2 * EDITS)) {
        let mut fewer = task.clone();
        fewer.examples.remove(index);
        let part = learn(fewer.clone(), &Memory::default());
        for (ratios, edited, before, fresh) in
            [(&mut added, &task, &part, &whole), (&mut removed, &fewer, &whole, &part)]
        {
            let again = learn(edited.clone(), &before.memory);
            assert_eq!(again.score, fresh.score);
            ratios.push(fresh.milliseconds / again.milliseconds);
        }
    }
    let [added, removed] = [added, removed].map(|all| all.iter().map(|ratio| format!("{ratio:.1}")).join(", "));
    println!("{file}: {:.0} ms. Times quicker after adding: {added}; after removing: {removed}", whole.milliseconds);
}
