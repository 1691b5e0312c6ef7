//! Answer sets of one ground program, or of two whose costs are compared.

use crate::asp::Relation;
use crate::clingo::{Control, Lit, Solved, Sum};
use crate::ground::{Loader, Program, Switch, Values};
use crate::{Cancel, Error};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub struct Solver {
    control: Control,
    loaders: Vec<Loader>,
    /// The first program's switches, which may be true or false.
    switches: Vec<Option<Lit>>,
    differences: BTreeMap<i32, Sum>,
    comparisons: FxHashMap<Relation, Lit>,
}

impl Solver {
    /// Only the first program may have switches.
    pub fn new(programs: &[&Program], cancel: &Cancel) -> Result<Self, Error> {
        // With equivalence preprocessing, a disjunctive program can yield a model that is not stable.
        let mut control = Control::new(&["--eq=0", "--models=0"], cancel)?;
        let mut switches = vec![None; programs[0].switches.len()];
        let mut differences = BTreeMap::new();
        let loaders = control.extend(|backend| {
            let load = |(program, sign): (&&Program, i64)| {
                let loader = Loader::load(backend, program, |backend, Switch(index)| {
                    *switches[index as usize].get_or_insert_with(|| backend.free_atom())
                });
                loader.add_costs(program, sign, &mut differences);
                loader
            };
            programs.iter().zip([1, -1]).map(load).collect()
        })?;
        Ok(Self { control, loaders, switches, differences, comparisons: FxHashMap::default() })
    }

    pub fn set_budget(&mut self, conflicts: Option<u64>) -> Result<(), Error> {
        Ok(self.control.set_budget(conflicts)?)
    }

    pub fn switch(&self, switch: Switch) -> Option<Lit> {
        self.switches[switch.0 as usize]
    }

    /// The assumptions under which each program's answer set holds its `goals`, and their costs
    /// are in `order`. `None` if a goal needs an atom that no rule derives.
    pub fn assumptions(&mut self, goals: &[&[Lit]], order: Option<Relation>) -> Result<Option<Vec<Lit>>, Error> {
        let each: Option<Vec<_>> =
            self.loaders.iter().zip(goals).map(|(loader, goal)| loader.assumptions(goal)).collect();
        let Some(mut assumptions) = each.map(|each| each.concat()) else { return Ok(None) };
        if let Some(relation) = order {
            if !self.comparisons.contains_key(&relation) {
                self.comparisons
                    .insert(relation, self.control.extend(|backend| backend.compare(&self.differences, relation))?);
            }
            assumptions.push(self.comparisons[&relation]);
        }
        Ok(Some(assumptions))
    }

    pub fn solve(&mut self, assumptions: &[Lit]) -> Result<Solved, Error> {
        Ok(self.control.solve(assumptions, |_| ControlFlow::Break(()))?)
    }

    /// Up to `most` models, each as an answer set of every program in turn, filled in from the
    /// `known` values that were taken out of it.
    pub fn answer_sets(&mut self, assumptions: &[Lit], known: &[&Values], most: usize) -> Result<Vec<Values>, Error> {
        let mut found = Vec::new();
        self.control.solve(assumptions, |model| {
            let complete = |(loader, known): (&Loader, &&Values)| {
                known.completed(|atom| loader.loaded(atom).is_some_and(|lit| model.holds(lit)))
            };
            found.extend(self.loaders.iter().zip(known).map(complete));
            if found.len() < most * known.len() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(found)
    }
}
