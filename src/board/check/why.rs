//! Why a position has no answer set.
//!
//! With its constraints and bounds relaxed, the program has answer sets that report what they violate.
//! A violation that all of them share is the position's own fault. If there is none, every way to
//! finish the board goes wrong somewhere else, and one with few violations stands for them all.

use super::probe::Probe;
use super::trace::Tracer;
use super::{Cause, Check, Fault, held};
use crate::Error;
use crate::asp::Symbol;
use crate::board::Position;
use crate::clingo::{Control, Lit, Solved};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::ops::ControlFlow;

#[derive(Clone, Debug, Default)]
pub struct Why {
    /// Empty if the position does have an answer set.
    pub faults: Vec<Fault>,
    /// The open atoms of the attempt to finish the board that has these faults. `None` if the
    /// position has them however it is finished.
    pub attempt: Option<Vec<Symbol>>,
}

impl Why {
    /// What to say before the faults, if they are an attempt's.
    pub fn preamble(&self) -> Option<&'static str> {
        self.attempt.as_ref().map(|_| "Every way to finish it breaks a rule. This one:")
    }
}

impl Check<'_> {
    pub fn why(&self, position: &Position) -> Result<Why, Error> {
        let mut probe = Probe::new(self);
        self.program(position).for_each(|(origin, rule)| probe.relax(origin, rule));
        let (mut grounding, tracer) = Tracer::ground(self, probe, position)?;
        let only = |fault| Ok(Why { faults: vec![fault], attempt: None });
        let accepting = grounding.program.assumptions(&position.partial())?;
        let control = &mut grounding.program.control;
        let mut marks = Vec::new();
        for (atoms, holds) in [(&position.inclusions, true), (&position.exclusions, false)] {
            for &atom in atoms {
                marks.push(((atom, holds), control.literal(atom)?.map(|lit| if holds { lit } else { !lit })));
            }
        }
        let Some(accepting) = accepting else {
            let underivable = marks.iter().filter(|&&((_, holds), lit)| holds && lit.is_none());
            return only(Fault::of_atoms(Cause::Underivable, underivable.map(|&(mark, _)| mark).collect()));
        };
        if let Some(core) = core(control, &accepting)? {
            let core = shrink(control, core)?;
            let named = marks.iter().filter(|(_, lit)| lit.is_some_and(|lit| core.contains(&lit)));
            return only(Fault::of_atoms(Cause::Inconsistent, named.map(|&(mark, _)| mark).collect()));
        }

        // Give up one instance of each conflict, a bound if there is one, until the rest can be kept.
        let mut kept = tracer.violations().unique_by(|&(lit, _)| lit).collect_vec();
        let mut given_up = Vec::new();
        let assumptions = loop {
            let assumptions = accepting.iter().copied().chain(kept.iter().map(|&(lit, _)| !lit)).collect_vec();
            let Some(core) = core(control, &assumptions)? else { break assumptions };
            let core: FxHashSet<_> = core.into_iter().collect();
            let conflicting = kept.iter().enumerate().filter(|(_, (lit, _))| core.contains(&!*lit));
            let (index, _) = conflicting
                .max_by_key(|(_, (_, bound))| *bound)
                .ok_or_else(|| Error::Solver("a conflict names no rule".into()))?;
            given_up.push(kept.remove(index).0);
        };
        let mut certain = FxHashSet::default();
        for lit in given_up {
            if core(control, &[&accepting[..], &[!lit]].concat())?.is_some() {
                certain.insert(lit);
            }
        }
        let why = control.first_model(&assumptions, |model| Why {
            faults: tracer.faults(model, |lit| certain.is_empty() || certain.contains(&lit)),
            attempt: certain.is_empty().then(|| held(&grounding.stage, &grounding.lits, model)),
        })?;
        Ok(why.filter(|why| !why.faults.is_empty()).unwrap_or_default())
    }
}

/// Those of `assumptions` that cannot hold together; `None` if all can.
fn core(control: &mut Control, assumptions: &[Lit]) -> Result<Option<Vec<Lit>>, Error> {
    let Solved::Unsatisfiable(core) = control.solve(assumptions, |_| ControlFlow::Break(()))? else { return Ok(None) };
    let core: FxHashSet<_> = core.into_iter().collect();
    Ok(Some(assumptions.iter().copied().filter(|lit| core.contains(lit)).collect()))
}

fn shrink(control: &mut Control, mut lits: Vec<Lit>) -> Result<Vec<Lit>, Error> {
    for lit in lits.clone() {
        let others = lits.iter().copied().filter(|&other| other != lit).collect_vec();
        if others.len() < lits.len() {
            lits = core(control, &others)?.unwrap_or(lits);
        }
    }
    Ok(lits)
}
