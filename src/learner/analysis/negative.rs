//! Why a negative example has an accepting answer set.

use super::positive::is_flat;
use super::witness::{downfall, replay};
use super::{Analysis, Lesson, disagreement};
use crate::Error;
use crate::clingo::{Lit, Solved};
use crate::ground::{Body, GroundRule, Head, Narrowed, Program, Switch, Values};
use crate::learner::fragment::Fragment;
use crate::learner::solver::Solver;
use crate::learner::world::{World, narrow};
use crate::learner::{Constraint, Formula, ProgramKind};
use crate::space::RuleSet;
use crate::task::ExampleId;
use itertools::Itertools;

/// The most ground rules that all replays together may add to the search.
const REPLAY_BUDGET: usize = 100_000;
/// The conflicts that may go into making a witness respect one more rule.
const PREFERENCE_BUDGET: u64 = 300;

impl Analysis<'_> {
    pub(super) fn negative(&self, example: ExampleId, world: &World) -> Result<Lesson, Error> {
        let goal = world.goal(example).literals().ok_or_else(disagreement)?;
        let relevant = world.program.sliced(goal.iter().copied(), false);
        let Narrowed { values, program, required: goal } =
            narrow(&relevant, goal, &[], false).ok_or_else(disagreement)?;
        let goal = &goal[..];
        let witness = self.witness(&program, goal)?;
        let atoms = relevant
            .rules
            .iter()
            .flat_map(|rule| rule.head.atoms())
            .filter(|&&atom| values.holds(atom) || witness.holds(atom));
        let shown = atoms.dedup().unique().filter_map(|&atom| world.name(atom)).collect();
        // A replay of a flat program says no more than the clause.
        let flat = is_flat(&program);
        let replayed = !flat
            && !self.teaching
            && self.state.failures[example.index()] >= self.tuning.clause_failures
            && self.state.replayed < REPLAY_BUDGET;
        Ok(match replayed.then(|| replay(&program, &witness, goal)).flatten() {
            Some((copy, exact)) => {
                let constraint = Constraint::program(example, ProgramKind::Refuted { exact }, Fragment::of(copy));
                Lesson { exact, ..Lesson::partial(vec![Constraint { witness: shown, ..constraint }]) }
            }
            None => {
                let formula = Formula::Clause(downfall(&program, &witness, self.hypothesis));
                Lesson::partial(vec![Constraint { example, formula, witness: shown, horizon: None }])
            }
        })
    }

    /// An accepting answer set under the candidate. Where there is a choice, it respects the
    /// rules that recent candidates favoured, so that they alone will not get rid of it.
    fn witness(&self, program: &Program, goal: &[Lit]) -> Result<Values, Error> {
        let state = |set: &RuleSet| {
            if set.meets(self.hypothesis) { Some(true) } else { (!set.meets(self.favourites)).then_some(false) }
        };
        let states = program.switches.iter().map(state).collect_vec();
        let rules = program.rules.iter().filter_map(|rule| {
            match (rule.switch.map_or(Some(true), |Switch(index)| states[index as usize]), &rule.head) {
                (Some(on), _) => on.then(|| GroundRule { switch: None, ..rule.clone() }),
                (None, Head::Choose(_)) => None,
                // A favourite may only test the answer set, not add to it.
                (None, head) => {
                    let Body::All(body) = &rule.body else { return None };
                    let body = Body::All(body.iter().copied().chain(head.atoms().iter().map(|&atom| !atom)).collect());
                    Some(GroundRule { head: Head::Constraint, body, switch: rule.switch })
                }
            }
        });
        let (known, open) = program.with_rules(rules.collect(), Vec::new()).simplified_as_is();
        if open.rules.iter().all(|rule| rule.switch.is_some()) {
            return Ok(known);
        }
        let goal = known.open(goal).ok_or_else(disagreement)?;
        let mut solver = Solver::new(&[&open], self.cancel)?;
        let mut assumptions = solver.assumptions(&[&goal], None)?.ok_or_else(disagreement)?;
        let switches = open.rules.iter().filter_map(|rule| rule.switch).unique().collect_vec();
        solver.set_budget(Some(PREFERENCE_BUDGET))?;
        for &rule in self.favourites {
            let extra = switches
                .iter()
                .filter(|&&switch| open.rules_of(switch).contains(rule))
                .filter_map(|&switch| solver.switch(switch));
            let stricter = assumptions.iter().copied().chain(extra).collect_vec();
            if stricter.len() > assumptions.len() && matches!(solver.solve(&stricter)?, Solved::Satisfiable { .. }) {
                assumptions = stricter;
            }
        }
        solver.set_budget(None)?;
        solver.answer_sets(&assumptions, &[&known], 1)?.pop().ok_or_else(disagreement)
    }
}
