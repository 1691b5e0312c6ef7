//! The hypothesis search in clingo.

use super::encoding::Encoding;
use super::gates::Gates;
use super::methods::{Answer, Method};
use super::{Search, symmetry};
use crate::Error;
use crate::clingo::{Backend, Control, Lit, Model, Solved, Weighted};
use crate::learner::Hypothesis;
use crate::learner::fragment::Sway;
use crate::space::{RuleId, RuleSet};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// Cores are relaxed by many small sums, whose literals give the solver something to learn about.
/// Where rules are many and alike, as with automata, that is several times quicker than one sum for each.
const BY_CORES: &str = "--opt-strategy=usc,k,0,stratify";

/// A solver is kept, with all that it has learned, for as long as the shortlist does not grow.
pub struct Loaded {
    pub control: Control,
    pub encoding: Encoding,
    /// How many of the search's constraints it holds.
    pub constraints: usize,
}

impl Search<'_> {
    /// The choice of rules, its cost, and all that is demanded of it beside the constraints.
    fn frame(&self, backend: &mut Backend<'_>, method: Method) -> Encoding {
        let Self { space, shortlist, .. } = self;
        let mut encoding = Encoding::new(Gates::new(self.hard), method == Method::Ascent);
        encoding.rules = shortlist.rules.iter().map(|_| backend.atom()).collect();
        backend.choice(&encoding.rules, &[]);
        let lengths = encoding
            .rules
            .iter()
            .zip(&shortlist.rules)
            .map(|(&lit, &rule)| Weighted { lit, weight: space.length(rule) as i32 });
        let (free, priced): (Vec<_>, Vec<_>) = lengths.partition(|term| term.weight == 0);
        backend.minimize(0, &priced);
        if method == Method::Ascent {
            // Neighbours in the space tend to be rivals, so they are counted together.
            let by_id = shortlist.rules.iter().zip(&encoding.rules).sorted();
            by_id.for_each(|(&rule, &lit)| encoding.counter.add(lit, space.length(rule)));
        }
        if !free.is_empty() {
            // A rule of length 0 is still left out unless it is needed.
            backend.minimize(-1, &free.iter().map(|term| Weighted { weight: 1, ..*term }).collect_vec());
        }
        for clause in &self.demands {
            let breach = encoding.breach(backend, shortlist, clause);
            encoding.gates.forbid(backend, breach);
        }
        for swap in self.swaps.iter().flatten() {
            let chosen: FxHashMap<_, _> = shortlist.rules.iter().zip(encoding.rules.iter().copied()).collect();
            // Only a banned rule is missing.
            let never = backend.atom();
            let held = |rule| chosen.get(rule).copied().unwrap_or(never);
            symmetry::prefer_first(backend, swap.iter().map(|(first, second)| (held(first), held(second))));
        }
        encoding
    }

    /// A solver that holds every constraint: `kept`, if it will still do.
    pub(super) fn load(&self, kept: Option<Loaded>, method: Method) -> Result<Loaded, Error> {
        let mut loaded = match kept.filter(|loaded| loaded.encoding.rules.len() == self.shortlist.rules.len()) {
            Some(loaded) => loaded,
            None => {
                let costs = if method == Method::Ascent { "--opt-mode=ignore" } else { BY_CORES };
                let options = ["--models=0", costs].into_iter().chain(self.disjunctive.then_some("--eq=0"));
                let mut control = Control::new(&options.collect_vec(), self.cancel)?;
                Loaded { encoding: control.extend(|backend| self.frame(backend, method))?, control, constraints: 0 }
            }
        };
        let new = &self.constraints[std::mem::replace(&mut loaded.constraints, self.constraints.len())..];
        loaded.control.extend(|backend| {
            new.iter().for_each(|constraint| loaded.encoding.add(backend, self.task, &self.shortlist, constraint))
        })?;
        Ok(loaded)
    }

    /// The last model of a solve that ends at the first one that is `enough`. The outer `None`: `budget`
    /// conflicts gave no such model, and no proof that there is none or no cheaper one.
    pub(super) fn solve(
        &self,
        Loaded { control, encoding, .. }: &mut Loaded,
        assumptions: &[Lit],
        budget: Option<u64>,
        mut enough: impl FnMut(&Hypothesis) -> bool,
    ) -> Result<Answer, Error> {
        let (mut best, mut ended) = (None, false);
        control.set_budget(budget)?;
        let solved = control.solve(assumptions, |model| {
            let unclaimed = encoding.claims.iter().filter(|(_, claim)| !model.holds(claim.lit));
            let (rules, uncovered) = (self.chosen(encoding, model), unclaimed.map(|(&id, _)| id).sorted().collect());
            ended = enough(best.insert(Hypothesis::scored(self.task, self.space, rules, uncovered)));
            if ended { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        match solved {
            Solved::Unsatisfiable(_) => Ok(Some(None)),
            Solved::Satisfiable { exhausted } if exhausted || ended => Ok(Some(best)),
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
        let Loaded { mut control, encoding, .. } = self.load(None, Method::Cores)?;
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
