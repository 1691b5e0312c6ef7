//! Why a positive example has no accepting answer set.
//!
//! Clauses are cheap for the search but say little when the program is deep; then the example's
//! whole switched program goes into the search, which settles the example for good.

use super::{Analysis, Embedded, Lesson};
use crate::Error;
use crate::clingo::{Lit, Solved};
use crate::ground::{Body, Goal, Head, Narrowed, Program, Switch};
use crate::learner::fragment::Fragment;
use crate::learner::solver::Solver;
use crate::learner::world::{World, narrow};
use crate::learner::{Constraint, ProgramKind, Reason};
use crate::space::RuleSet;
use crate::task::ExampleId;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A core with more switches than this is a sign that clauses would crawl.
const SHORT_CORE: usize = 5;
const MAX_CORES: usize = 10;
const SHRINKING_SOLVES: usize = 30;
/// The conflicts that may go into a shorter or a further core.
const EXTRA_BUDGET: u64 = 50;

/// `program`, with constraints that make its answer sets hold `goal`.
pub fn requiring(mut program: Program, goal: &[Lit]) -> Program {
    goal.iter().for_each(|&lit| program.push(Head::Constraint, Body::of(&[!lit])));
    program
}

/// Whether no rule has a body, so that each atom depends on its own switches alone.
pub fn is_flat(program: &Program) -> bool {
    program.rules.iter().all(|rule| rule.body.is_empty() && !matches!(rule.head, Head::Either(_)))
}

/// The constraint that no hypothesis satisfies.
pub fn hopeless(example: ExampleId, goal: &Goal) -> Lesson {
    let reason = if let Goal::Underivable(atom) = goal { Reason::Derive(*atom) } else { Reason::Core };
    Lesson::exact(vec![Constraint::clause(example, RuleSet::default(), Vec::new(), reason)])
}

impl Analysis<'_> {
    pub(super) fn positive(&self, example: ExampleId, world: &World) -> Result<Lesson, Error> {
        let hopeless = || Ok(hopeless(example, world.goal(example)));
        let Some(goal) = world.goal(example).literals() else { return hopeless() };
        // Narrowing would lose which exclusion a rule derives, which the teaching mode has to say.
        let sliced = world.program.sliced(goal.iter().copied(), false);
        let (program, goal) = if self.teaching || is_flat(&sliced) {
            (sliced.into_owned(), goal.to_vec())
        } else {
            let Some(Narrowed { program, required, .. }) = narrow(&sliced, goal, &[], false) else {
                return hopeless();
            };
            (program, required)
        };
        let goal = &goal[..];
        let mut evident = self.evident_clauses(example, world, &program, goal);
        if is_flat(&program) && !self.teaching {
            return Ok(Lesson::exact(evident));
        }
        evident.retain(|constraint| constraint.is_clause_against(self.hypothesis));
        let failures = self.state.failures[example.index()];
        if !evident.is_empty() && (self.teaching || failures == 0) {
            evident.truncate(if self.teaching { 1 } else { usize::MAX });
            return Ok(Lesson::partial(evident));
        }
        if self.teaching || failures < self.tuning.clause_failures && program.rules.len() > self.tuning.small_program {
            let cores = self.cores(&program, goal)?;
            if self.teaching || cores.iter().any(|core| core.len() <= SHORT_CORE) {
                let clause = |core: Vec<Switch>| {
                    let sets = core.into_iter().map(|switch| program.rules_of(switch));
                    let (on, off): (Vec<_>, Vec<_>) = sets.partition(|set| set.meets(self.hypothesis));
                    Constraint::clause(example, RuleSet::union(off), super::weakest(on), Reason::Core)
                };
                return Ok(Lesson::partial(cores.into_iter().map(clause).collect()));
            }
        }
        Ok(self.embedding(example, world))
    }

    /// The example's program as a constraint. It also holds what the context's negative examples
    /// depend on, so that they can be kept apart from its answer set.
    pub(super) fn embedding(&self, example: ExampleId, world: &World) -> Lesson {
        let watched = self
            .negatives_beside(example)
            .filter_map(|negative| world.goal(negative).literals())
            .flatten()
            .copied()
            .collect_vec();
        let Some(Narrowed { values, program, required }) = world.narrowed(example, &watched, false) else {
            return hopeless(example, world.goal(example));
        };
        let program = Arc::new(requiring(program, &required));
        let constraint = Constraint::program(example, ProgramKind::Accepted, Fragment::of(program.clone()));
        Lesson {
            embedded: Some(Embedded { example, program, values, shared: false }),
            ..Lesson::exact(vec![constraint])
        }
    }

    /// The clauses that can be read off the rules for the example's own atoms, and off constraints
    /// without a body. For a flat program they are exact.
    fn evident_clauses(&self, example: ExampleId, world: &World, program: &Program, goal: &[Lit]) -> Vec<Constraint> {
        let definitions = program.definitions();
        let rules = |lit: Lit| definitions.of(lit.atom()).iter().map(|&index| &program.rules[index as usize]);
        let mut clauses = Vec::new();
        let mut seen = FxHashSet::default();
        for &atom in goal.iter().filter(|lit| lit.is_positive()) {
            let switches: Option<Vec<_>> = rules(atom).map(|rule| rule.switch).unique().collect();
            if let Some(switches) = switches.filter(|switches| seen.insert(switches.clone())) {
                let wanted = RuleSet::union(switches.into_iter().map(|switch| program.rules_of(switch)));
                clauses.push(Constraint::clause(
                    example,
                    wanted,
                    Vec::new(),
                    world.name(atom).map_or(Reason::Core, Reason::Derive),
                ));
            }
        }
        let excluded = goal
            .iter()
            .filter(|lit| !lit.is_positive())
            .flat_map(|&lit| rules(lit).map(move |rule| (rule, world.name(lit))));
        let derivers = excluded.filter(|(rule, _)| matches!(rule.head, Head::Derive(_)));
        let constraints = program.rules.iter().filter(|rule| rule.head == Head::Constraint).map(|rule| (rule, None));
        let fatal = derivers
            .chain(constraints)
            .filter(|(rule, _)| rule.body.is_empty())
            .filter_map(|(rule, atom)| Some((rule.switch?, atom)));
        let fatal = fatal
            .unique_by(|&(switch, _)| switch)
            .map(|(switch, atom)| (program.rules_of(switch), atom.map_or(Reason::Core, Reason::Avoid)));
        let fatal = fatal.collect_vec();
        let forbid = |set, reason| Constraint::clause(example, RuleSet::default(), vec![set], reason);
        if self.teaching || fatal.len() < 2 {
            clauses.extend(fatal.into_iter().map(|(set, reason)| forbid(set.clone(), reason)));
        } else {
            clauses.push(forbid(RuleSet::union(fatal.into_iter().map(|(set, _)| set)), Reason::Core));
        }
        clauses
    }

    /// Disjoint sets of switches which, set as the candidate sets them, rule out the goal.
    fn cores(&self, program: &Program, goal: &[Lit]) -> Result<Vec<Vec<Switch>>, Error> {
        let mut solver = Solver::new(&[&requiring(program.clone(), goal)], self.cancel)?;
        // A constraint that is off, or a choice that is on, can never be to blame.
        let suspects = program.rules.iter().filter_map(|rule| {
            let switch = rule.switch?;
            let (on, lit) = (program.rules_of(switch).meets(self.hypothesis), solver.switch(switch)?);
            let innocent = matches!((&rule.head, on), (Head::Constraint, false) | (Head::Choose(_), true));
            (!innocent).then_some((if on { lit } else { !lit }, switch))
        });
        let mut suspects = suspects.unique().collect_vec();
        let mut core_of = |settings: &[(Lit, Switch)]| -> Result<_, Error> {
            let Solved::Unsatisfiable(core) = solver.solve(&settings.iter().map(|&(lit, _)| lit).collect_vec())? else {
                return Ok(None);
            };
            solver.set_budget(Some(EXTRA_BUDGET))?;
            let core: FxHashSet<_> = core.into_iter().collect();
            Ok(Some(settings.iter().copied().filter(|(lit, _)| core.contains(lit)).collect_vec()))
        };
        let mut cores = Vec::new();
        while let Some(mut core) = core_of(&suspects)? {
            let mut needed = 0;
            for _ in 0..SHRINKING_SOLVES {
                if needed >= core.len() {
                    break;
                }
                match core_of(&[&core[..needed], &core[needed + 1..]].concat())? {
                    Some(smaller) => core = smaller,
                    None => needed += 1,
                }
            }
            suspects.retain(|setting| !core.contains(setting));
            cores.push(core.iter().map(|&(_, switch)| switch).collect_vec());
            if self.teaching || cores.len() == MAX_CORES || core.is_empty() || core.len() > SHORT_CORE {
                break;
            }
        }
        if cores.is_empty() { Err(super::disagreement()) } else { Ok(cores) }
    }
}
