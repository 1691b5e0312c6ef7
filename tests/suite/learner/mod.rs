//! The learner and its grounder.

mod brute_force;
mod flat;
pub mod oracle;
pub mod random;
mod runs;

use laslab::Cancel;
use laslab::learner::{Learner, Options, Outcome, Query, Step, Tuning, Verdict};
use laslab::space::Space;
use laslab::task::Task;
use std::sync::Arc;

/// One in `share` of 2,000 seeds, or of those that `LASLAB_SEEDS=FROM..TO` names.
fn seeds(share: u64) -> std::ops::Range<u64> {
    let given = std::env::var("LASLAB_SEEDS").unwrap_or("0..2000".into());
    let (from, to) = given.split_once("..").expect("FROM..TO");
    from.parse::<u64>().unwrap() / share..to.parse::<u64>().unwrap() / share
}

fn learner(text: &str, options: Options) -> Learner {
    tuned(text, options, Tuning::MEASURED)
}

fn tuned(text: &str, options: Options, tuning: Tuning) -> Learner {
    let task = Task::parse(text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"));
    let space = Space::of(&task, &Cancel::new()).unwrap();
    Learner::tuned(Arc::new(task), Arc::new(space), options, tuning, &Cancel::new())
        .unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn traced(learner: &mut Learner, query: &Query) -> (Outcome, Vec<Step>) {
    let mut steps = Vec::new();
    let outcome = learner
        .run(query, &mut |step| {
            assert!(steps.len() < 3000, "no progress after {:?}", &steps[2994..]);
            steps.push(step);
        })
        .unwrap();
    (outcome, steps)
}

fn score(outcome: &Outcome) -> Option<u64> {
    match &outcome.verdict {
        Verdict::Optimal(hypothesis) => Some(hypothesis.score),
        Verdict::NoSolution => None,
        Verdict::Stopped(_) => panic!("nothing cancels this run"),
    }
}
