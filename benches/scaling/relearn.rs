//! Learning again from the memory of the run before, through the library, as the workbench does.

use itertools::Itertools;
use laslab::Cancel;
use laslab::learner::{Learner, Memory, Options, Query, Verdict};
use laslab::space::Space;
use laslab::task::{ExampleId, Task};
use std::sync::Arc;
use std::time::Instant;

const EDITS: usize = 10;

struct Learned {
    seconds: f64,
    score: Option<u64>,
    in_play: Vec<ExampleId>,
    memory: Memory,
}

fn learn(task: &Task, memory: &Memory) -> Learned {
    let (task, start, cancel) = (Arc::new(task.clone()), Instant::now(), Cancel::new());
    let space = Arc::new(Space::of(&task, &cancel).expect("a space"));
    let mut learner = Learner::new(task, space, Options::default(), &cancel).expect("a learner");
    learner.recall(memory);
    let verdict = learner.run(&Query::default(), &mut drop).expect("a run").verdict;
    let score = if let Verdict::Optimal(hypothesis) = verdict { Some(hypothesis.score) } else { None };
    Learned {
        seconds: start.elapsed().as_secs_f64(),
        score,
        in_play: learner.examples_in_play(),
        memory: learner.hand_over(),
    }
}

/// Prints how many times quicker each edit is learned than from nothing; `*` marks a change of score.
/// Examples are picked at even steps, and the task must have no orderings, which name them by position.
pub fn compare(name: &str, task: &Task) {
    let afresh = |task: &Task| learn(task, &Memory::default());
    let lacking = |index: usize| {
        let mut fewer = task.clone();
        fewer.examples.remove(index);
        fewer
    };
    let without = |edit: usize| lacking((2 * (edit % EDITS) + 1) * task.examples.len() / (2 * EDITS));
    let ratio = |before: &Learned, edited: &Task, fresh: &Learned| {
        let again = learn(edited, &before.memory);
        assert_eq!(again.score, fresh.score);
        (fresh.seconds / again.seconds, again.score != before.score)
    };
    let whole = afresh(task);
    let parts = (0..EDITS).map(|edit| afresh(&without(edit))).collect_vec();
    let added = parts.iter().map(|part| ratio(part, task, &whole)).collect_vec();
    // A memory's solver serves once. The example that one part lacks takes the place of that which the next lacks.
    let changed = (0..EDITS).map(|edit| ratio(&afresh(&without(edit)), &without(edit + 1), &parts[(edit + 1) % EDITS]));
    let in_play = whole.in_play.iter().step_by(whole.in_play.len().div_ceil(EDITS / 2).max(1));
    let removed = in_play.map(|id| lacking(id.index())).map(|fewer| ratio(&afresh(task), &fewer, &afresh(&fewer)));
    let [added, changed, removed] = [added, changed.collect(), removed.collect()].map(|all| {
        let word = |(ratio, moved)| format!("{ratio:.*}{}", usize::from(ratio < 10.0), if moved { "*" } else { "" });
        all.into_iter().sorted_by(|a, b| a.0.total_cmp(&b.0)).map(word).join(", ")
    });
    println!("| {name} | {:.1} | {added} | {changed} | {removed} |", whole.seconds);
}
