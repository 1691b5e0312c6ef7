//! Learning again from the memory of the run before, through the library, as the workbench does.

use itertools::Itertools;
use laslab::Cancel;
use laslab::explain::MAX_TIES;
use laslab::learner::{Learner, Memory, Options, Query, Verdict};
use laslab::space::Space;
use laslab::task::{ExampleId, Task};
use std::sync::Arc;
use std::time::Instant;

const EDITS: usize = 10;
const TARGET: f64 = 5.0;

struct Learned {
    seconds: f64,
    score: Option<u64>,
    in_play: Vec<ExampleId>,
    memory: Memory,
}

/// With `pause`, the ties are listed afterwards, as the workbench does while the result is read.
fn learn(task: &Task, space: &Arc<Space>, memory: &Memory, pause: bool) -> Learned {
    let (task, start) = (Arc::new(task.clone()), Instant::now());
    let mut learner = Learner::new(task, space.clone(), Options::default(), &Cancel::new()).expect("a learner");
    learner.recall(memory);
    let verdict = learner.run(&Query::default(), &mut drop).expect("a run").verdict;
    let (seconds, in_play, memory) = (start.elapsed().as_secs_f64(), learner.examples_in_play(), learner.hand_over());
    let optimum = if let Verdict::Optimal(hypothesis) = verdict { Some(hypothesis) } else { None };
    if let Some(first) = optimum.clone().filter(|_| pause) {
        learner.optima(&Query::default(), first, MAX_TIES).expect("ties");
        learner.share_ties(&memory);
    }
    Learned { seconds, score: optimum.map(|optimum| optimum.score), in_play, memory }
}

/// Prints how many edits reach the target, and how many times quicker the median and the worst are than from nothing.
/// Examples are picked at even steps, and the task must have no orderings, which name them by position.
pub fn compare(name: &str, task: &Task, pause: bool) {
    let space = Arc::new(Space::of(task, &Cancel::new()).expect("a space"));
    let afresh = |task: &Task| learn(task, &space, &Memory::default(), pause);
    let lacking = |index: usize| {
        let mut fewer = task.clone();
        fewer.examples.remove(index);
        fewer
    };
    let without = |edit: usize| lacking((2 * (edit % EDITS) + 1) * task.examples.len() / (2 * EDITS));
    let ratio = |before: &Learned, edited: &Task, fresh: &Learned| {
        let again = learn(edited, &space, &before.memory, false);
        assert_eq!(again.score, fresh.score);
        fresh.seconds / again.seconds
    };
    let whole = afresh(task);
    let parts = (0..EDITS).map(|edit| afresh(&without(edit))).collect_vec();
    let added = parts.iter().map(|part| ratio(part, task, &whole)).collect_vec();
    // A memory's solver serves once. The example that one part lacks takes the place of that which the next lacks.
    let changed = (0..EDITS).map(|edit| ratio(&afresh(&without(edit)), &without(edit + 1), &parts[(edit + 1) % EDITS]));
    let in_play = whole.in_play.iter().step_by(whole.in_play.len().div_ceil(EDITS / 2).max(1));
    let removed = in_play.map(|id| lacking(id.index())).map(|fewer| ratio(&afresh(task), &fewer, &afresh(&fewer)));
    let [added, changed, removed] = [added, changed.collect(), removed.collect()].map(|all| {
        let all = all.into_iter().sorted_by(f64::total_cmp).collect_vec();
        let word = |ratio: f64| format!("{ratio:.*}", usize::from(ratio < 10.0));
        let reached = all.iter().filter(|&&ratio| ratio >= TARGET).count();
        format!("{reached} of {}; {}; {}", all.len(), word(all[(all.len() - 1) / 2]), word(all[0]))
    });
    println!("| {name} | {:.1} | {added} | {changed} | {removed} |", whole.seconds);
}
