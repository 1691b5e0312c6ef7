//! A context's ground program, simplified, with what each of its examples asks of it.

use crate::Error;
use crate::asp::Symbol;
use crate::clingo::Lit;
use crate::ground::{Goal, Grounder, Grounding, Narrowed, Prepared, Program, Request};
use crate::task::{ContextId, ExampleId, Task};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub struct World {
    pub program: Program,
    goals: FxHashMap<ExampleId, Goal>,
    names: Vec<(Lit, Symbol)>,
}

impl World {
    /// `examples` are positive or negative, and lie in `context`. With no `hypothesis`, the program
    /// is the switched one.
    pub fn ground(
        task: &Task,
        grounder: &Grounder,
        context: ContextId,
        examples: &[ExampleId],
        costs: bool,
        hypothesis: Option<&Prepared<'_>>,
    ) -> Result<Self, Error> {
        let partials = examples.iter().filter_map(|&id| task.example(id).partial()).collect();
        let Grounding { program, goals, names } =
            grounder.ground(&Request { context, partials, costs, narrow: true }, hypothesis)?;
        let (values, program) = program.simplified_as_is();
        let refuted = program.is_refuted();
        let open = |goal| match goal {
            Goal::Literals(literals) => {
                let underivable = literals.iter().find(|&&lit| lit.is_positive() && values.of(lit) == Some(false));
                if let Some(atom) = underivable.and_then(|&lit| name(&names, lit)) {
                    return Goal::Underivable(atom);
                }
                let open = values.open(&literals).filter(|open| !refuted && is_consistent(open));
                open.map_or(Goal::Hopeless, Goal::Literals)
            }
            hopeless => hopeless,
        };
        let goals = examples.iter().copied().zip(goals.into_iter().map(open)).collect();
        Ok(Self { program, goals, names })
    }

    pub fn goal(&self, example: ExampleId) -> &Goal {
        &self.goals[&example]
    }

    /// The part of the program that `example` depends on, narrowed to its accepting answer sets. It
    /// keeps what `watched` depends on too. `None` if there is plainly no such answer set.
    pub fn narrowed(&self, example: ExampleId, watched: &[Lit], costs: bool) -> Option<Narrowed> {
        let goal = self.goal(example).literals()?;
        narrow(&self.program.sliced(goal.iter().chain(watched).copied(), costs), goal, watched, costs)
    }

    /// Drops what no example depends on. For a lone example, that often leaves nothing to solve.
    pub fn trim(&mut self, costs: bool) {
        if self.program.rules.is_empty() {
            return;
        }
        let Ok(&example) = self.goals.keys().exactly_one() else {
            self.program.slice(self.goals.values().filter_map(Goal::literals).flatten().copied(), costs);
            return;
        };
        let goal =
            self.narrowed(example, &[], costs).map_or(Goal::Hopeless, |Narrowed { program, required, .. }| {
                self.program = program;
                Goal::Literals(required)
            });
        self.goals.insert(example, goal);
    }

    pub fn name(&self, lit: Lit) -> Option<Symbol> {
        name(&self.names, lit)
    }
}

fn name(names: &[(Lit, Symbol)], lit: Lit) -> Option<Symbol> {
    names.binary_search_by_key(&lit.atom(), |(atom, _)| atom.atom()).ok().map(|at| names[at].1)
}

pub fn narrow(program: &Program, goal: &[Lit], watched: &[Lit], costs: bool) -> Option<Narrowed> {
    let mut narrowed = program.assuming(goal)?;
    narrowed.program.slice(narrowed.required.iter().chain(watched).copied(), costs);
    Some(narrowed)
}

/// Whether a conjunction has no literal together with its negation.
fn is_consistent<'a>(literals: impl IntoIterator<Item = &'a Lit>) -> bool {
    let mut seen = FxHashSet::default();
    literals.into_iter().all(|&lit| {
        seen.insert(lit);
        !seen.contains(&!lit)
    })
}
