//! Some solution, not proved optimal, for a long run to show meanwhile.

use super::horizon::Horizon;
use super::{Hypothesis, Learner, Options, Query, Verdict};
use crate::space::{RuleId, Space};
use crate::task::Task;
use crate::{Cancel, Error, plain};
use itertools::Itertools;
use std::sync::Arc;

/// `None` if there is no solution, or if the one that is found passes `#max_penalty`.
pub fn any_solution(task: Arc<Task>, space: Arc<Space>, cancel: &Cancel) -> Result<Option<Hypothesis>, Error> {
    let mut learner = Learner::new(task.clone(), space.clone(), Options::default(), cancel)?;
    // With penalties even the empty hypothesis may be a solution, so nothing would ever call for longer rules.
    if task.examples.iter().any(|example| example.penalty.is_some()) {
        learner.look_to(Horizon::whole(&space));
    }
    let outcome = learner.run(&Query { any: true, ..Query::default() }, &mut drop)?;
    let Verdict::Stopped(Some(mut best)) = outcome.verdict else { return Ok(None) };
    let solution = |rules: Vec<RuleId>, covered: Vec<bool>| {
        Hypothesis::solution(&task, &space, rules, task.example_ids().filter(|id| !covered[id.index()]).collect())
    };
    // Each rule that it does as well without is dropped, longest first.
    for rule in best.rules.clone().into_iter().rev() {
        let rest = best.rules.iter().copied().filter(|&other| other != rule).collect_vec();
        let covered = learner.verdicts(&rest)?;
        best = solution(rest, covered).filter(|without| without.score <= best.score).unwrap_or(best);
    }
    let covered = plain::verdicts(&task, &space.rules(&best.rules), cancel)?;
    let limit = task.max_penalty.as_ref().map_or(u64::MAX, |limit| limit.value);
    Ok(solution(best.rules, covered).filter(|found| found.score <= limit))
}
