//! The counterexample search: which examples a candidate leaves uncovered.
//!
//! Examples that share their contexts are checked together, in growing batches on all cores. The
//! batches and budgets never depend on timing, so every run finds the same counterexamples.

use super::solver::Solver;
use super::world::World;
use crate::clingo::{Lit, Solved};
use crate::ground::{Grounder, Prepared, Program};
use crate::plain::Costs;
use crate::space::RuleId;
use crate::task::{ContextId, ExampleId, ExampleKind, Task};
use crate::{Cancel, Error, parallel};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The conflicts that each example gets at first. One check can be a hard search while another
/// example refutes the candidate at once, so the budget grows only when no other is left.
const FIRST_BUDGET: u64 = 300;

/// Examples with the same context, or orderings with the same two.
#[derive(Clone)]
struct Group {
    contexts: Vec<ContextId>,
    examples: Vec<ExampleId>,
}

#[derive(Default)]
pub struct Findings {
    pub uncovered: Vec<ExampleId>,
    undecided: Vec<ExampleId>,
    /// Whether every example that was asked about has been decided.
    pub complete: bool,
}

pub struct Checker {
    /// Recent counterexamples come first, since they tend to fail again.
    groups: Vec<Group>,
}

/// The examples whose answer sets an example is about: itself, or the two sides of an ordering.
pub fn subjects(task: &Task, id: ExampleId) -> Vec<ExampleId> {
    if let ExampleKind::Ordering(ordering) = &task.example(id).kind {
        vec![ordering.left, ordering.right]
    } else {
        vec![id]
    }
}

pub fn context_of(task: &Task, id: ExampleId) -> ContextId {
    task.example(id).partial().expect("a subject is a partial interpretation").context
}

pub struct Check<'a> {
    pub task: &'a Task,
    pub grounder: &'a Grounder,
    pub cancel: &'a Cancel,
    pub hypothesis: &'a [RuleId],
    /// The search ends once it has this many counterexamples.
    pub enough: usize,
    /// Whether it goes on looking for that many once it has one.
    pub persistent: bool,
}

impl Checker {
    pub fn new(task: &Task) -> Self {
        let mut groups = IndexMap::<_, Vec<_>, rustc_hash::FxBuildHasher>::default();
        for id in task.example_ids() {
            groups
                .entry(subjects(task, id).into_iter().map(|subject| context_of(task, subject)).collect_vec())
                .or_default()
                .push(id);
        }
        // Contexts with few facts go first: they are quick to check, and their constraints are small and tight.
        let size = |group: &Group| {
            group
                .contexts
                .iter()
                .map(|&id| task.context(id).rules.iter().filter(|rule| rule.value.body.is_empty()).count())
                .sum::<usize>()
        };
        Self {
            groups: groups
                .into_iter()
                .map(|(contexts, examples)| Group { contexts, examples })
                .sorted_by_key(size)
                .collect(),
        }
    }

    pub fn check(&mut self, check: &Check<'_>, asked: impl Fn(ExampleId) -> bool) -> Result<Findings, Error> {
        let prepared = check.grounder.prepare(check.hypothesis);
        let mut found = self.sweep(check, &prepared, FIRST_BUDGET, asked)?;
        let mut budget = FIRST_BUDGET;
        while !found.undecided.is_empty() && (found.uncovered.is_empty() || check.enough == usize::MAX) {
            budget = budget.saturating_mul(4);
            let undecided: FxHashSet<_> = found.undecided.drain(..).collect();
            let more = self.sweep(check, &prepared, budget, |id| undecided.contains(&id))?;
            found = Findings { uncovered: [found.uncovered, more.uncovered].concat(), ..more };
        }
        Ok(found)
    }

    fn sweep(
        &mut self,
        check: &Check<'_>,
        prepared: &Prepared<'_>,
        budget: u64,
        asked: impl Fn(ExampleId) -> bool,
    ) -> Result<Findings, Error> {
        let mut pending = self.groups.iter().filter(|group| group.examples.iter().any(|&id| asked(id))).peekable();
        let mut found = Findings::default();
        let mut size = if check.enough == usize::MAX { usize::MAX } else { 1 };
        while pending.peek().is_some() && found.uncovered.len() < if check.persistent { check.enough } else { 1 } {
            let restrict = |group: &Group| Group {
                contexts: group.contexts.clone(),
                examples: group.examples.iter().copied().filter(|&id| asked(id)).collect(),
            };
            let batch = pending.by_ref().take(size).map(restrict).collect_vec();
            for mut findings in parallel::try_map(&batch, |group| check.group(group, prepared, budget))? {
                found.uncovered.append(&mut findings.uncovered);
                found.undecided.append(&mut findings.undecided);
            }
            size = size.saturating_mul(2);
        }
        found.complete = pending.peek().is_none() && found.undecided.is_empty() && found.uncovered.len() < check.enough;
        found.uncovered.truncate(check.enough);
        let ranks: rustc_hash::FxHashMap<_, _> =
            found.uncovered.iter().map(|&id| (id, -1)).chain(found.undecided.iter().map(|&id| (id, 1))).collect();
        let rank = |id: &ExampleId| ranks.get(id).copied().unwrap_or(0);
        self.groups.iter_mut().for_each(|group| group.examples.sort_by_key(rank));
        self.groups.sort_by_cached_key(|group| rank(&group.examples[0]));
        Ok(found)
    }
}

impl Check<'_> {
    fn group(&self, group: &Group, prepared: &Prepared<'_>, budget: u64) -> Result<Findings, Error> {
        let Self { task, grounder, cancel, .. } = *self;
        let costs = group.contexts.len() == 2;
        let subjects = group.examples.iter().map(|&id| subjects(task, id)).collect_vec();
        let mut worlds = Vec::new();
        for (side, &context) in group.contexts.iter().enumerate() {
            let asked = subjects.iter().map(|sides| sides[side]).sorted().dedup().collect_vec();
            let mut world = World::ground(task, grounder, context, &asked, costs, Some(prepared))?;
            world.trim(costs);
            worlds.push(world);
        }
        let programs = worlds.iter().map(|world| &world.program).collect_vec();
        let (mut solver, mut found) = (None, Findings::default());
        for (&id, subjects) in group.examples.iter().zip(&subjects) {
            // The example is about whether certain answer sets exist.
            let (wanted, order) = match task.example(id).kind {
                ExampleKind::Positive(_) => (true, None),
                ExampleKind::Negative(_) => (false, None),
                ExampleKind::Ordering(ordering) if ordering.cautious => (false, Some(ordering.relation.negated())),
                ExampleKind::Ordering(ordering) => (true, Some(ordering.relation)),
            };
            let goals: Option<Vec<&[Lit]>> =
                worlds.iter().zip(subjects).map(|(world, &subject)| world.goal(subject).literals()).collect();
            let exists = match goals {
                None => Some(false),
                Some(_) if programs.iter().all(|program| program.rules.is_empty()) => {
                    Some(order.is_none_or(|relation| {
                        relation.holds(fixed_costs(programs[0]).compare(&fixed_costs(programs[1])))
                    }))
                }
                Some(goals) => {
                    let solver = match &mut solver {
                        Some(solver) => solver,
                        empty => {
                            let solver = empty.insert(Solver::new(&programs, cancel)?);
                            solver.set_budget(Some(budget))?;
                            solver
                        }
                    };
                    match solver
                        .assumptions(&goals, order)?
                        .map(|assumptions| solver.solve(&assumptions))
                        .transpose()?
                    {
                        Some(Solved::Undecided) => None,
                        solved => Some(matches!(solved, Some(Solved::Satisfiable { .. }))),
                    }
                }
            };
            match exists {
                None => found.undecided.push(id),
                Some(exists) if exists != wanted => found.uncovered.push(id),
                Some(_) => {}
            }
            if found.uncovered.len() == self.enough {
                break;
            }
        }
        Ok(found)
    }
}

/// The costs of a program that has no rule left.
fn fixed_costs(program: &Program) -> Costs {
    let mut costs = Costs::default();
    program.tuples.iter().for_each(|tuple| *costs.0.entry(tuple.level).or_default() += i64::from(tuple.weight));
    costs
}
