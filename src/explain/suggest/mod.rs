//! Constraints that positive examples alone suggest.
//!
//! The shortest hypothesis for solved boards has no constraints, since none is needed. So we ask the
//! opposite: which constraints do no harm, and rule something out? Of those we keep a set, shortest
//! first, in which none follows from the others. "Follows" is judged in the examples' contexts.

mod probe;

use super::disagreement::{Comparison, WholeBoard};
use super::inquiry::{Activity, Inquiry};
use crate::Error;
use crate::asp::Head;
use crate::ground::Grounder;
use crate::learner::Hypothesis;
use crate::space::{Origin, RuleId, SpaceBuilder};
use crate::task::{ContextId, ExampleKind, FileId, Located, Partial, Span, Task};
use itertools::Itertools;
use probe::{Index, Probe, Prober};
use std::cmp::Reverse;
use std::sync::Arc;

/// How telling a constraint is, is measured on so many boards, shared among the first few contexts.
const SAMPLED_BOARDS: usize = 200;
const SAMPLED_CONTEXTS: usize = 4;
/// The most harmless constraints that a board is chosen to tell its own from.
const LOOKALIKES: usize = 30;

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub rule: RuleId,
    /// Of `sampled` boards that the result allows, how many it forbids.
    pub forbids: usize,
    pub sampled: usize,
    /// The suggestions of one group keep the positive examples covered all together. There is a
    /// second group only if an example that is not a whole board can be completed in several ways.
    pub group: usize,
    /// The result and the rest of its group allow this board, and it does not.
    pub board: WholeBoard,
}

/// A suggestion that has no board yet.
pub(super) struct Lead {
    pub rule: RuleId,
    /// The rest of its group.
    pub beside: Vec<RuleId>,
    /// Those, and the other harmless constraints that its board can obey: as a negative example, the
    /// board then calls for this constraint and no other.
    spared: Vec<RuleId>,
    /// Where it rules out more than they do.
    pub context: ContextId,
    forbids: usize,
    sampled: usize,
    group: usize,
}

impl Inquiry<'_> {
    /// The constraints worth adding to `result`: by group, and in each the most telling first.
    pub fn suggest(&mut self, result: &Hypothesis) -> Result<Vec<Suggestion>, Error> {
        let (task, cancel) = (self.task_with_a_context(), self.cancel.clone());
        let comparison = Comparison::new(&task, &cancel)?;
        let mut suggestions = Vec::new();
        for Lead { rule, spared, context, forbids, sampled, group, .. } in self.leads(result, LOOKALIKES)? {
            self.step(Activity::FindingBoards)?;
            let strict = self.space.rules(&[&result.rules[..], &spared, &[rule]].concat());
            let found = comparison.disagreement([&strict[..strict.len() - 1], &strict], context)?;
            suggestions.extend(found.map(|(_, board)| Suggestion { rule, forbids, sampled, group, board }));
        }
        Ok(suggestions)
    }

    /// A task without examples still has boards: those of its background.
    pub(super) fn task_with_a_context(&self) -> Arc<Task> {
        if self.task.contexts.is_empty() {
            Arc::new(Task { contexts: vec![Default::default()], ..(*self.task).clone() })
        } else {
            self.task.clone()
        }
    }

    /// Each is told from at most `lookalikes` other constraints, at a solve for each.
    pub(super) fn leads(&mut self, result: &Hypothesis, lookalikes: usize) -> Result<Vec<Lead>, Error> {
        let (space, cancel) = (self.space.clone(), self.cancel.clone());
        let is_constraint = |&id: &RuleId| *space.head(space.candidate(id).head) == Head::None;
        let is_open = |id: &RuleId| !result.rules.contains(id) && !self.query.banned.contains(id);
        let mut constraints = space.ids().filter(is_constraint).filter(is_open).collect_vec();
        if constraints.is_empty() {
            return Ok(Vec::new());
        }
        let mut task = Task { candidates: Vec::new(), ..(*self.task_with_a_context()).clone() };
        let nowhere = Span::new(FileId(0), 0..0);
        task.background.extend(space.rules(&result.rules).into_iter().map(|value| Located { value, span: nowhere }));
        let task = Arc::new(task);
        let prober = |constraints: &[RuleId]| {
            let mut builder = SpaceBuilder::default();
            constraints.iter().for_each(|&id| builder.add_rule(&space.rule(id), 0, Origin::Generated));
            let grounder = Grounder::new(task.clone(), Arc::new(builder.finish()), &cancel)?;
            Ok::<_, Error>(Prober { grounder, constraints: constraints.len(), cancel: &cancel })
        };
        let contexts = (0..).map(ContextId).zip(covered_positives(&task, result)).collect_vec();

        // Most constraints fall at the first few examples, so the rest are grounded without them.
        let (mut current, mut harmless) = (prober(&constraints)?, (0..constraints.len()).collect_vec());
        for (context, positives) in contexts.iter().filter(|(_, positives)| !positives.is_empty()) {
            self.step(Activity::KeepingPositives)?;
            current.probe(*context, positives)?.retain_harmless(&[], &mut harmless)?;
            if harmless.len() * 2 < constraints.len() {
                constraints = harmless.iter().map(|&index| constraints[index]).collect();
                (current, harmless) = (prober(&constraints)?, (0..constraints.len()).collect());
            }
        }
        if harmless.is_empty() {
            return Ok(Vec::new());
        }

        let (mut hits, mut sampled) = (vec![0; constraints.len()], 0);
        for (context, _) in contexts.iter().take(SAMPLED_CONTEXTS) {
            sampled += current.sample(*context, SAMPLED_BOARDS / contexts.len().min(SAMPLED_CONTEXTS), &mut hits)?;
        }
        harmless.sort_by_key(|&index| (space.length(constraints[index]), Reverse(hits[index])));
        let mut probes: Vec<_> =
            contexts.iter().map(|(context, positives)| current.probe(*context, positives)).try_collect()?;
        let mut leads = Vec::new();
        drop_implied(&mut probes, &[], &mut harmless)?;
        let lookalikes = harmless[..harmless.len().min(lookalikes)].to_vec();
        for group in 0.. {
            if harmless.is_empty() {
                break;
            }
            let members = self.take_group(&mut probes, &mut harmless)?;
            for &(index, context) in members.iter().sorted_by_key(|(index, _)| Reverse(hits[*index])) {
                let rest = members.iter().map(|other| other.0).filter(|&other| other != index).collect_vec();
                let spared = probes[context.index()].sparing(index, rest.clone(), &lookalikes)?;
                let [beside, spared] = [rest, spared].map(|all| all.iter().map(|&at| constraints[at]).collect());
                let (rule, forbids) = (constraints[index], hits[index]);
                leads.push(Lead { rule, beside, spared, context, forbids, sampled, group });
            }
        }
        Ok(leads)
    }

    /// Takes constraints that are harmless together, none implied by the others, each with a context that
    /// shows it. What stays in `pending` is not implied by them, and cannot join them.
    fn take_group(&mut self, probes: &mut [Probe], pending: &mut Vec<Index>) -> Result<Vec<(Index, ContextId)>, Error> {
        let (mut group, mut joinable) = (Vec::new(), pending.clone());
        while !joinable.is_empty() {
            self.step(Activity::DroppingImplied)?;
            group.push(joinable.remove(0));
            drop_implied(probes, &group, &mut joinable)?;
            probes.iter_mut().try_for_each(|probe| probe.retain_harmless(&group, &mut joinable))?;
        }
        drop_implied(probes, &group, pending)?;

        let mut members = Vec::new();
        for place in (0..group.len()).rev() {
            self.step(Activity::DroppingImplied)?;
            let index = group.remove(place);
            for (context, probe) in (0..).map(ContextId).zip(probes.iter_mut()) {
                if probe.implied(&group, vec![index])?.is_empty() {
                    group.push(index);
                    members.insert(0, (index, context));
                    break;
                }
            }
        }
        Ok(members)
    }
}

/// For each context, its positive examples that `result` covers.
fn covered_positives<'a>(task: &'a Task, result: &Hypothesis) -> Vec<Vec<&'a Partial>> {
    let mut positives = vec![Vec::new(); task.contexts.len()];
    for id in task.example_ids().filter(|id| result.uncovered.binary_search(id).is_err()) {
        if let ExampleKind::Positive(partial) = &task.example(id).kind {
            positives[partial.context.index()].push(partial);
        }
    }
    positives
}

/// Drops the candidates that follow from `given` in every context.
fn drop_implied(probes: &mut [Probe], given: &[Index], candidates: &mut Vec<Index>) -> Result<(), Error> {
    let implied = probes.iter_mut().try_fold(candidates.clone(), |implied, probe| probe.implied(given, implied))?;
    let mut implied = implied.into_iter().peekable();
    candidates.retain(|index| implied.next_if_eq(index).is_none());
    Ok(())
}
