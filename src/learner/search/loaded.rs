//! The hypothesis search in clingo.

use super::encoding::Encoding;
use super::{Search, symmetry};
use crate::Error;
use crate::clingo::{Backend, Control, Lit, Model, Solved, Weighted};
use crate::learner::Hypothesis;
use crate::learner::fragment::Sway;
use crate::space::{RuleId, RuleSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// A solver is kept, with all that it has learned, for as long as the shortlist does not grow.
pub struct Loaded {
    control: Control,
    encoding: Encoding,
    constraints: usize,
}

impl Search<'_> {
    /// The choice of rules, its cost, and all that is demanded of it beside the constraints.
    fn frame(&self, backend: &mut Backend<'_>) -> Encoding {
        let Self { space, shortlist, .. } = self;
        let mut encoding = Encoding::default();
        encoding.rules = shortlist.rules.iter().map(|_| backend.atom()).collect();
        backend.choice(&encoding.rules, &[]);
        let lengths = encoding
            .rules
            .iter()
            .zip(&shortlist.rules)
            .map(|(&lit, &rule)| Weighted { lit, weight: space.length(rule) as i32 });
        let (free, priced): (Vec<_>, Vec<_>) = lengths.partition(|term| term.weight == 0);
        backend.minimize(0, &priced);
        if !free.is_empty() {
            // A rule of length 0 is still left out unless it is needed.
            backend.minimize(-1, &free.iter().map(|term| Weighted { weight: 1, ..*term }).collect_vec());
        }
        for clause in &self.demands {
            let breach = encoding.breach(backend, shortlist, clause);
            backend.rule(&[], &breach);
        }
        for swap in self.swaps.iter().flatten() {
            let chosen: FxHashMap<_, _> = shortlist.rules.iter().zip(&encoding.rules).collect();
            symmetry::prefer_first(backend, swap.iter().map(|(first, second)| (*chosen[first], *chosen[second])));
        }
        encoding
    }

    fn load(&mut self) -> Result<Loaded, Error> {
        let kept = self.loaded.take().filter(|loaded| loaded.encoding.rules.len() == self.shortlist.rules.len());
        let mut loaded = match kept {
            Some(loaded) => loaded,
            None => {
                let mut options = vec!["--models=0", "--opt-strategy=usc,stratify"];
                options.extend(self.any.then_some("--opt-mode=ignore"));
                options.extend(self.disjunctive.then_some("--eq=0"));
                let mut control = Control::new(&options, self.cancel)?;
                Loaded { encoding: control.extend(|backend| self.frame(backend))?, control, constraints: 0 }
            }
        };
        let new = &self.constraints[std::mem::replace(&mut loaded.constraints, self.constraints.len())..];
        loaded.control.extend(|backend| {
            new.iter().for_each(|constraint| loaded.encoding.add(backend, self.task, &self.shortlist, constraint))
        })?;
        Ok(loaded)
    }

    /// The cheapest hypothesis, or that there is none. `None` if `budget` conflicts do not decide it.
    pub(super) fn solve(&mut self, floor: u64, budget: Option<u64>) -> Result<Option<Option<Hypothesis>>, Error> {
        let mut loaded = self.load()?;
        let (Self { task, space, .. }, Loaded { control, encoding, .. }) = (&*self, &mut loaded);
        let (mut best, mut proved) = (None, false);
        control.set_budget(budget)?;
        let solved = control.solve(&[], |model| {
            let uncovered = encoding
                .claims
                .iter()
                .filter(|&(_, &lit)| !model.holds(lit))
                .map(|(&example, _)| example)
                .sorted()
                .collect();
            let hypothesis = best.insert(Hypothesis::scored(task, space, self.chosen(encoding, model), uncovered));
            proved = hypothesis.score <= floor && hypothesis.rules.iter().all(|&rule| space.length(rule) > 0);
            proved |= self.any;
            if proved { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.loaded = Some(loaded);
        match solved {
            Solved::Unsatisfiable(_) => Ok(Some(None)),
            Solved::Satisfiable { exhausted } if exhausted || proved => Ok(Some(best)),
            _ if budget.is_some() => Ok(None),
            _ => Err(Error::Solver("the hypothesis search ended without an answer".into())),
        }
    }

    /// Every subset of the space that satisfies the constraints, so the space must be small.
    pub fn all(mut self) -> Result<Vec<Vec<RuleId>>, Error> {
        for rule in self.space.ids() {
            self.shortlist.note(&RuleSet::from_iter([rule]), Sway::HELPS);
        }
        self.shortlist.settle(self.space);
        let Loaded { mut control, encoding, .. } = self.load()?;
        // An atom that is always false keeps the projection from being empty, which would mean "all".
        control.extend(|backend| {
            let never = backend.atom();
            backend.project(&encoding.rules.iter().copied().chain([never]).collect::<Vec<Lit>>());
        })?;
        control.configure("solve.project", "project")?;
        control.configure("solve.opt_mode", "ignore")?;
        let mut all = Vec::new();
        control.solve(&[], |model| {
            all.push(self.chosen(&encoding, model));
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    fn chosen(&self, encoding: &Encoding, model: &Model<'_>) -> Vec<RuleId> {
        self.shortlist
            .rules
            .iter()
            .zip(&encoding.rules)
            .filter(|&(_, &lit)| model.holds(lit))
            .map(|(&rule, _)| rule)
            .sorted()
            .collect()
    }
}
