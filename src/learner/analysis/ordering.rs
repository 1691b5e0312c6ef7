//! Why an ordering is not respected.

use super::positive::{hopeless, requiring};
use super::witness::downfall;
use super::{Analysis, Lesson, disagreement};
use crate::Error;
use crate::ground::{Body, GroundRule, Program, Values};
use crate::learner::fragment::Fragment;
use crate::learner::solver::Solver;
use crate::learner::world::World;
use crate::learner::{Constraint, ProgramKind};
use crate::task::{ExampleId, Ordering};
use itertools::Itertools;
use std::sync::Arc;

impl Analysis<'_> {
    pub(super) fn ordering(&self, example: ExampleId, ordering: Ordering, worlds: &[&World]) -> Result<Lesson, Error> {
        let mut sides = Vec::new();
        for (world, side) in worlds.iter().zip([ordering.left, ordering.right]) {
            let Some(narrowed) = world.narrowed(side, &[], true) else {
                return if ordering.cautious {
                    Err(disagreement())
                } else {
                    Ok(hopeless(example, &crate::ground::Goal::Hopeless))
                };
            };
            sides.push(requiring(narrowed.program, &narrowed.required));
        }
        let order = Some(ordering.relation);
        if !ordering.cautious {
            let fragment = Fragment { parts: sides.into_iter().map(Arc::new).collect(), order, ..Fragment::default() };
            return Ok(Lesson::exact(vec![Constraint::program(example, ProgramKind::Ordered, fragment)]));
        }
        // A wrongly ordered pair: either its order changes, or one of the two stops being an answer set.
        let (known, open): (Vec<_>, Vec<_>) = sides
            .iter()
            .map(|side| side.simplified(|switch| Some(side.rules_of(switch).meets(self.hypothesis))))
            .unzip();
        let mut solver = Solver::new(&[&open[0], &open[1]], self.cancel)?;
        let wrong = solver.assumptions(&[], Some(ordering.relation.negated()))?.ok_or_else(disagreement)?;
        let pair = solver.answer_sets(&wrong, &[&known[0], &known[1]], 1)?;
        let pair: [Values; 2] = pair.try_into().map_err(|_| disagreement())?;
        let (parts, unless) = sides
            .iter()
            .zip(&pair)
            .map(|(side, witness)| {
                let (weak, rest) = side.split_costs();
                (Arc::new(charged(&weak, witness)), downfall(&rest, witness, self.hypothesis))
            })
            .unzip();
        let fragment = Fragment { parts, order, unless, ..Fragment::default() };
        Ok(Lesson::partial(vec![Constraint::program(example, ProgramKind::PairOrdered, fragment)]))
    }
}

/// What `witness` costs under any hypothesis, as a program.
fn charged(weak: &Program, witness: &Values) -> Program {
    let applying = weak
        .rules
        .iter()
        .filter(|rule| rule.body.holds(|lit| witness.holds(lit)))
        .unique_by(|rule| (&rule.head, rule.switch));
    let rules = applying.map(|rule| GroundRule { head: rule.head.clone(), body: Body::of(&[]), switch: rule.switch });
    weak.with_rules(rules.collect(), weak.tuples.clone())
}
