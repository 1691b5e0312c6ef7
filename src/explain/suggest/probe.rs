//! One context's answer sets, with an atom for each candidate constraint that says "violated".

use crate::clingo::{Control, Lit};
use crate::ground::{Grounder, Head, Loader, Request};
use crate::task::{ContextId, Partial};
use crate::{Cancel, Error};
use itertools::Itertools;
use std::ops::ControlFlow;

/// Random choices from a fixed seed, and no answer set twice.
const SAMPLING: [&str; 5] =
    ["--sign-def=rnd", "--rand-freq=1", "--save-progress=0", "--restart-on-model", "--enum-mode=record"];
const SAMPLING_CONFLICTS: u64 = 20_000;

/// A constraint's place in the space that the grounder was given.
pub type Index = usize;

pub struct Probe {
    control: Control,
    /// For each constraint.
    violated: Vec<Lit>,
    /// For each positive example that the rules cover, what makes an answer set accepting.
    goals: Vec<Vec<Lit>>,
}

/// Makes probes. The grounder's space holds only constraints.
pub struct Prober<'a> {
    pub grounder: Grounder,
    pub constraints: usize,
    pub cancel: &'a Cancel,
}

impl Prober<'_> {
    pub fn probe(&self, context: ContextId, positives: &[&Partial]) -> Result<Probe, Error> {
        self.load(context, positives, &[])
    }

    /// Adds to each constraint's count in `hits` over at most `most` answer sets, and returns how many there were.
    pub fn sample(&self, context: ContextId, most: usize, hits: &mut [usize]) -> Result<usize, Error> {
        let (Probe { mut control, violated, .. }, mut seen) = (self.load(context, &[], &SAMPLING)?, 0);
        control.set_budget(Some(SAMPLING_CONFLICTS))?;
        control.solve(&[], |model| {
            hits.iter_mut().zip(&violated).for_each(|(hits, &lit)| *hits += usize::from(model.holds(lit)));
            seen += 1;
            if seen < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        Ok(seen)
    }

    fn load(&self, context: ContextId, positives: &[&Partial], options: &[&str]) -> Result<Probe, Error> {
        let grounding = self
            .grounder
            .ground(&Request { context, partials: positives.to_vec(), costs: false, narrow: false }, None)?;
        let mut program = grounding.program;
        let fired = (0..program.switches.len()).map(|_| program.atom()).collect_vec();
        for rule in &mut program.rules {
            if let Some(switch) = rule.switch.take().filter(|_| rule.head == Head::Constraint) {
                rule.head = Head::Derive(fired[switch.0 as usize]);
            }
        }
        let mut control = Control::new(&[&["--eq=0", "--models=0"], options].concat(), self.cancel)?;
        let (violated, goals) = control.extend(|backend| {
            let loader = Loader::load(backend, &program, |_, _| unreachable!("every switch was taken off"));
            let never = backend.atom();
            let mut violated = vec![never; self.constraints];
            for (rules, fired) in program.switches.iter().zip(fired) {
                let Some(fired) = loader.loaded(fired) else { continue };
                for rule in rules.iter() {
                    if violated[rule.index()] == never {
                        violated[rule.index()] = backend.atom();
                    }
                    backend.rule(&[violated[rule.index()]], &[fired]);
                }
            }
            (violated, grounding.goals.iter().filter_map(|goal| loader.assumptions(goal.literals()?)).collect())
        })?;
        Ok(Probe { control, violated, goals })
    }
}

impl Probe {
    fn obeying(&self, constraints: &[Index]) -> Vec<Lit> {
        constraints.iter().map(|&index| !self.violated[index]).collect()
    }

    /// Keeps those of `candidates` that, each alone beside `given`, leave every positive example covered.
    pub fn retain_harmless(&mut self, given: &[Index], candidates: &mut Vec<Index>) -> Result<(), Error> {
        for goal in self.goals.clone() {
            let harmful = self.impossible(&[goal, self.obeying(given)].concat(), candidates.clone(), false)?;
            let mut harmful = harmful.into_iter().peekable();
            candidates.retain(|index| harmful.next_if_eq(index).is_none());
        }
        Ok(())
    }

    /// Those of `candidates` that no answer set violates unless it violates one of `given`.
    pub fn implied(&mut self, given: &[Index], candidates: Vec<Index>) -> Result<Vec<Index>, Error> {
        self.impossible(&self.obeying(given), candidates, true)
    }

    /// `given`, and as many of `others` as an answer set that violates `index` can obey beside them.
    pub fn sparing(&mut self, index: Index, mut given: Vec<Index>, others: &[Index]) -> Result<Vec<Index>, Error> {
        for &other in others {
            let assumptions = [self.obeying(&given), vec![self.violated[index], !self.violated[other]]].concat();
            given.extend(self.control.first_model(&assumptions, |_| other)?);
        }
        Ok(given)
    }

    /// Those of `pending` that no answer set under `assumptions` violates, or, without `violation`, obeys.
    /// Each solve settles at least one, and mostly a great many.
    fn impossible(
        &mut self,
        assumptions: &[Lit],
        mut pending: Vec<Index>,
        violation: bool,
    ) -> Result<Vec<Index>, Error> {
        let Self { control, violated, .. } = self;
        let wanted = |index: Index| if violation { violated[index] } else { !violated[index] };
        while !pending.is_empty() {
            let any = control.extend(|backend| {
                let any = backend.atom();
                pending.iter().map(|&index| wanted(index)).dedup().for_each(|lit| backend.rule(&[any], &[lit]));
                any
            })?;
            let assumptions = [assumptions, &[any]].concat();
            if control
                .first_model(&assumptions, |model| pending.retain(|&index| !model.holds(wanted(index))))?
                .is_none()
            {
                break;
            }
        }
        Ok(pending)
    }
}
