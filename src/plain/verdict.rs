//! Which examples a hypothesis covers.

use super::batch::{Batches, needs_facts};
use super::program::costs;
use super::relevance::Relevance;
use super::{Costs, Listing, Program, fresh_name, ordered_pair};
use crate::asp::Rule;
use crate::clingo::Lit;
use crate::task::{ExampleId, ExampleKind, Ordering, Partial, Task};
use crate::{Cancel, Error};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::ControlFlow;

/// How many answer sets of an ordering's side are listed before both sides are solved as one.
const LISTED: usize = 64;

/// The costs of an example's accepting answer sets.
#[derive(Default)]
struct Accepting {
    costs: Vec<Costs>,
    truncated: bool,
}

/// For each example of the task, whether `hypothesis` covers it.
pub fn verdicts(task: &Task, hypothesis: &[Rule], cancel: &Cancel) -> Result<Vec<bool>, Error> {
    verdicts_of(task, hypothesis, &task.example_ids().collect_vec(), cancel)
}

/// For each of `examples`, whether `hypothesis` covers it.
pub fn verdicts_of(
    task: &Task,
    hypothesis: &[Rule],
    examples: &[ExampleId],
    cancel: &Cancel,
) -> Result<Vec<bool>, Error> {
    let kinds = || examples.iter().map(|&id| &task.example(id).kind);
    let orderings =
        kinds().filter_map(|kind| if let ExampleKind::Ordering(ordering) = kind { Some(ordering) } else { None });
    let sides: FxHashSet<_> = orderings.flat_map(|ordering| [ordering.left, ordering.right]).collect();
    let asked = examples.iter().chain(&sides).copied().sorted().dedup();
    let asked = asked.filter_map(|id| Some((id, task.example(id).partial()?))).collect_vec();

    let written = asked.iter().map(|(_, partial)| partial.context).unique().flat_map(|id| &task.context(id).rules);
    let all_rules = written.chain(&task.background).map(|rule| &rule.value).chain(hypothesis);
    let together = !all_rules.clone().any(needs_facts);
    let relevance = Relevance::new(all_rules, asked.iter().map(|&(_, partial)| partial));
    let mut shared = Listing::new(task);
    shared.extend(task.background.iter().filter(|rule| relevance.keeps(&rule.value)));
    hypothesis.iter().for_each(|rule| shared.push(rule, None));

    // Contexts that differ only in what nothing reads are one variant.
    let mut distinct = IndexSet::<Vec<&Rule>, FxBuildHasher>::default();
    let (mut variants, mut members, mut variant_of) = (Vec::new(), Vec::new(), FxHashMap::default());
    for (id, partial) in asked {
        let index = *variant_of.entry(partial.context).or_insert_with(|| {
            let kept =
                task.context(partial.context).rules.iter().filter(|rule| relevance.keeps(&rule.value)).collect_vec();
            let (index, new) = distinct.insert_full(kept.iter().map(|rule| &rule.value).collect());
            if new {
                variants.push(kept);
                members.push(Vec::new());
            }
            index
        });
        members[index].push((id, partial));
    }
    let visit = |index: usize, program: &mut Program, given: &[Lit]| {
        let list = |&(id, partial)| Ok((id, accepting(program, given, partial, sides.contains(&id))?));
        members[index].iter().map(list).collect::<Result<Vec<_>, Error>>()
    };
    let names = ["input", "given"].map(|stem| fresh_name(task, stem));
    let found = Batches { task, shared: &shared, variants: &variants, names, cancel, visit }.run(together)?;
    let found: FxHashMap<_, _> = found.into_iter().flatten().collect();

    let verdict = |&id: &ExampleId| match &task.example(id).kind {
        ExampleKind::Positive(_) => Ok(!found[&id].costs.is_empty()),
        ExampleKind::Negative(_) => Ok(found[&id].costs.is_empty()),
        ExampleKind::Ordering(ordering) => {
            respects(task, hypothesis, ordering, [&found[&ordering.left], &found[&ordering.right]], cancel)
        }
    };
    examples.iter().map(verdict).collect()
}

fn accepting(program: &mut Program, given: &[Lit], partial: &Partial, with_costs: bool) -> Result<Accepting, Error> {
    let mut found = Accepting::default();
    let Some(mut assumptions) = program.assumptions(partial)? else { return Ok(found) };
    assumptions.extend(given);
    let (tuples, wanted) = if with_costs { (program.tuples()?, LISTED) } else { (Default::default(), 1) };
    program.control.solve(&assumptions, |model| {
        found.costs.push(costs(&tuples, model));
        found.truncated = found.costs.len() == wanted;
        if found.truncated { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    Ok(found)
}

fn respects(
    task: &Task,
    hypothesis: &[Rule],
    ordering: &Ordering,
    [left, right]: [&Accepting; 2],
    cancel: &Cancel,
) -> Result<bool, Error> {
    // A cautious ordering holds when no pair is ordered the other way.
    let relation = if ordering.cautious { ordering.relation.negated() } else { ordering.relation };
    let listed = left.costs.iter().cartesian_product(&right.costs).any(|(a, b)| relation.holds(a.compare(b)));
    let exists = listed
        || (left.truncated || right.truncated)
            && ordered_pair(task, hypothesis, task.sides(ordering), Some(relation), cancel)?.is_some();
    Ok(exists != ordering.cautious)
}
