//! Conflict analysis: from counterexamples to coverage constraints that the candidate breaks.
//!
//! It works on a context's switched program, which stands for every hypothesis at once, and which
//! is grounded when one of the context's examples first fails.

mod negative;
mod ordering;
mod positive;
mod witness;

use super::check::{context_of, subjects};
use super::fragment::Fragment;
use super::world::World;
use super::{Constraint, Formula, ProgramConstraint, ProgramKind, Tuning};
use crate::ground::{Grounder, Program, Values};
use crate::space::{RuleId, RuleSet};
use crate::task::{ContextId, ExampleId, ExampleKind, Task};
use crate::{Cancel, Error, parallel};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::sync::Arc;

/// How many recent candidates vote for the rules that a witness should respect, and how many win.
const RECENT: usize = 20;
const FAVOURITES: usize = 10;

struct Lesson {
    constraints: Vec<Constraint>,
    /// Whether every hypothesis that satisfies them covers the example.
    exact: bool,
    embedded: Option<Embedded>,
}

/// A positive example whose program is in the search.
struct Embedded {
    example: ExampleId,
    program: Arc<Program>,
    /// The atoms that were taken out of the program.
    values: Values,
    /// Whether its context's negative examples are kept apart from it.
    shared: bool,
}

impl Lesson {
    fn exact(constraints: Vec<Constraint>) -> Self {
        Self { constraints, exact: true, embedded: None }
    }

    fn partial(constraints: Vec<Constraint>) -> Self {
        Self { constraints, exact: false, embedded: None }
    }
}

pub struct Analyst {
    /// For each context, its positive and negative examples.
    members: Vec<Vec<ExampleId>>,
    /// Switched programs, with and without weak constraints.
    worlds: FxHashMap<(ContextId, bool), World>,
    failures: Vec<u32>,
    /// The ground rules of all replays so far.
    replayed: usize,
    embedded: Vec<Embedded>,
    /// Contexts with a negative example that keeps failing.
    stubborn: FxHashSet<ContextId>,
    recent: VecDeque<Vec<RuleId>>,
    /// For each example, whether its constraints say all there is to say.
    pub exact: Vec<bool>,
}

/// One iteration's analysis.
pub struct Conflict<'a> {
    pub task: &'a Task,
    pub grounder: &'a Grounder,
    pub cancel: &'a Cancel,
    pub teaching: bool,
    pub tuning: Tuning,
    pub hypothesis: &'a [RuleId],
    pub counterexamples: &'a [ExampleId],
}

struct Analysis<'a> {
    task: &'a Task,
    cancel: &'a Cancel,
    teaching: bool,
    tuning: Tuning,
    hypothesis: &'a [RuleId],
    favourites: &'a [RuleId],
    state: &'a Analyst,
}

impl Analyst {
    pub fn new(task: &Task) -> Self {
        let mut members = vec![Vec::new(); task.contexts.len()];
        for id in task.example_ids() {
            task.example(id).partial().into_iter().for_each(|partial| members[partial.context.index()].push(id));
        }
        Self {
            members,
            worlds: FxHashMap::default(),
            failures: vec![0; task.examples.len()],
            replayed: 0,
            embedded: Vec::new(),
            stubborn: FxHashSet::default(),
            recent: VecDeque::new(),
            exact: vec![false; task.examples.len()],
        }
    }

    pub fn analyse(&mut self, conflict: &Conflict<'_>) -> Result<Vec<Constraint>, Error> {
        let Conflict { task, grounder, cancel, teaching, tuning, hypothesis, counterexamples } = *conflict;
        let keys = |id| {
            let subjects = subjects(task, id);
            subjects.iter().map(|&subject| (context_of(task, subject), subjects.len() == 2)).collect_vec()
        };
        let missing = counterexamples
            .iter()
            .flat_map(|&id| keys(id))
            .filter(|key| !self.worlds.contains_key(key))
            .unique()
            .collect_vec();
        let ground = |&(context, costs): &(ContextId, bool)| {
            World::ground(task, grounder, context, &self.members[context.index()], costs, None)
        };
        let grounded = parallel::try_map(&missing, ground)?;
        self.worlds.extend(missing.into_iter().zip(grounded));

        let favourites = self.favourites(hypothesis);
        let analysis = Analysis { task, cancel, teaching, tuning, hypothesis, favourites: &favourites, state: self };
        let mut lessons = parallel::try_map(counterexamples, |&id| {
            let worlds = keys(id).iter().map(|key| &self.worlds[key]).collect_vec();
            Ok((
                id,
                match task.example(id).kind {
                    ExampleKind::Positive(_) => analysis.positive(id, worlds[0])?,
                    ExampleKind::Negative(_) => analysis.negative(id, worlds[0])?,
                    ExampleKind::Ordering(ordering) => analysis.ordering(id, ordering, &worlds)?,
                },
            ))
        })
        .map_err(|error: Error| error)?;

        // When a negative example has many answer sets, a positive one beside it rules them out wholesale.
        let keeps_failing = |id: &&ExampleId| {
            !teaching
                && matches!(task.example(**id).kind, ExampleKind::Negative(_))
                && self.failures[id.index()] >= tuning.clause_failures
        };
        let contexts = counterexamples.iter().filter(keeps_failing).map(|&id| context_of(task, id));
        let stubborn = contexts.filter(|context| !self.stubborn.contains(context)).unique().collect_vec();
        for &context in &stubborn {
            let is_positive = |id: &&ExampleId| matches!(task.example(**id).kind, ExampleKind::Positive(_));
            let has_one = self.embedded.iter().any(|embedded| context_of(task, embedded.example) == context);
            if let Some(&id) = self.members[context.index()].iter().find(is_positive).filter(|_| !has_one) {
                lessons.push((id, analysis.embedding(id, &self.worlds[&(context, false)])));
            }
        }
        self.stubborn.extend(stubborn);

        let mut constraints = Vec::new();
        for (id, mut lesson) in lessons {
            self.failures[id.index()] += 1;
            self.exact[id.index()] |= lesson.exact;
            self.embedded.extend(lesson.embedded);
            constraints.append(&mut lesson.constraints);
        }
        for constraint in &constraints {
            if let Formula::Program(program @ ProgramConstraint { kind: ProgramKind::Refuted { .. }, .. }) =
                &constraint.formula
            {
                self.replayed += program.size;
            }
        }
        constraints.extend(self.keep_apart(task));
        Ok(constraints)
    }

    /// The rules that recent candidates used most, but for those of this one.
    fn favourites(&mut self, hypothesis: &[RuleId]) -> Vec<RuleId> {
        self.recent.truncate(RECENT - 1);
        self.recent.push_front(hypothesis.to_vec());
        let uses =
            self.recent.iter().flatten().copied().filter(|rule| !hypothesis.contains(rule)).sorted().dedup_with_count();
        uses.sorted_by_key(|&(count, _)| std::cmp::Reverse(count)).map(|(_, rule)| rule).take(FAVOURITES).collect()
    }

    /// The constraints that keep negative examples from accepting an embedded positive's answer set.
    fn keep_apart(&mut self, task: &Task) -> Vec<Constraint> {
        let mut constraints = Vec::new();
        for Embedded { example: positive, program, values, shared } in &mut self.embedded {
            let context = context_of(task, *positive);
            if !self.stubborn.contains(&context) || std::mem::replace(shared, true) {
                continue;
            }
            for negative in negatives(task, &self.members[context.index()]) {
                if let Some(forbidden) =
                    self.worlds[&(context, false)].goal(negative).literals().and_then(|goal| values.open(goal))
                {
                    let fragment = Fragment { forbidden, ..Fragment::of(program.clone()) };
                    constraints.push(Constraint::program(negative, ProgramKind::Apart(*positive), fragment));
                }
            }
        }
        constraints
    }
}

impl Analysis<'_> {
    fn negatives_beside(&self, example: ExampleId) -> impl Iterator<Item = ExampleId> {
        negatives(self.task, &self.state.members[context_of(self.task, example).index()])
    }
}

fn negatives(task: &Task, examples: &[ExampleId]) -> impl Iterator<Item = ExampleId> {
    examples.iter().copied().filter(|&id| matches!(task.example(id).kind, ExampleKind::Negative(_)))
}

/// The sets that have no other inside them: avoiding a larger one is avoiding the smaller too.
fn weakest<'a>(sets: impl IntoIterator<Item = &'a RuleSet>) -> Vec<RuleSet> {
    let mut kept: Vec<RuleSet> = Vec::new();
    for set in sets.into_iter().sorted_by_key(|set| set.len()) {
        if !kept.iter().any(|smaller| smaller.iter().all(|&rule| set.contains(rule))) {
            kept.push(set.clone());
        }
    }
    kept
}

fn disagreement() -> Error {
    Error::Solver("conflict analysis cannot reproduce a counterexample".into())
}
