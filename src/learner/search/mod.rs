//! The hypothesis search: the cheapest hypothesis that the coverage constraints allow, paying the
//! penalty of each example whose constraints it breaks. Its score is a lower bound on the optimum.

mod encoding;
mod shortlist;

use super::fragment::Sway;
use super::horizon::Horizon;
use super::{Clause, Constraint, Formula, Hypothesis, Query, Reason};
use crate::clingo::{Control, Lit, Model, Solved, Weighted};
use crate::space::{RuleId, RuleSet, Space};
use crate::task::Task;
use crate::{Cancel, Error};
use encoding::Encoding;
use itertools::Itertools;
use shortlist::Shortlist;
use std::ops::ControlFlow;

pub struct Search<'a> {
    task: &'a Task,
    space: &'a Space,
    cancel: &'a Cancel,
    shortlist: Shortlist,
    /// The query's demands, which no penalty can buy off.
    demands: Vec<Clause>,
    constraints: Vec<Constraint>,
    disjunctive: bool,
    loaded: Option<Loaded>,
}

/// A solver is kept, with all that it has learned, for as long as the shortlist does not grow.
struct Loaded {
    control: Control,
    encoding: Encoding,
    constraints: usize,
}

impl<'a> Search<'a> {
    pub fn new(task: &'a Task, space: &'a Space, query: &Query, horizon: Horizon, cancel: &'a Cancel) -> Self {
        let single = |&rule: &RuleId| RuleSet::from_iter([rule]);
        let clause = |wanted, unwanted| Clause { wanted, unwanted, reason: Reason::Core };
        let pins = query.pinned.iter().map(|rule| clause(single(rule), Vec::new()));
        let excluded =
            query.excluded.iter().map(|rules| clause(RuleSet::default(), rules.iter().map(single).collect()));
        let listed = query.listed.iter().map(|Hypothesis { rules, score, .. }| {
            // More rules can tie only by saving as much in penalties.
            let paid = score - space.total_length(rules);
            let affordable = space.ids().take(horizon.0).take_while(|&rule| u64::from(space.length(rule)) <= paid);
            clause(
                affordable.filter(|&rule| space.length(rule) > 0 && !rules.contains(&rule)).collect(),
                rules.iter().map(single).collect(),
            )
        });
        let demands = pins.chain(excluded).chain(listed).collect_vec();
        let mut shortlist = Shortlist::new(space, &query.banned);
        demands.iter().for_each(|clause| note_clause(&mut shortlist, clause));
        Self { task, space, cancel, shortlist, demands, constraints: Vec::new(), disjunctive: false, loaded: None }
    }

    /// Drops all constraints.
    pub fn forget(&mut self, query: &Query, horizon: Horizon) {
        *self = Self::new(self.task, self.space, query, horizon, self.cancel);
    }

    pub fn add(&mut self, constraint: &Constraint) {
        match &constraint.formula {
            Formula::Clause(clause) => note_clause(&mut self.shortlist, clause),
            Formula::Program(program) => {
                for part in &program.fragment.parts {
                    if !self.disjunctive && part.is_disjunctive() {
                        (self.disjunctive, self.loaded) = (true, None);
                    }
                    let sways = part.switches.iter().zip(program.fragment.sways(part));
                    sways
                        .filter(|&(_, sway)| sway != Sway::default())
                        .for_each(|(set, sway)| self.shortlist.note(set, sway));
                }
                program.fragment.unless.iter().for_each(|clause| note_clause(&mut self.shortlist, clause));
            }
        }
        self.constraints.push(constraint.clone());
    }

    fn load(&mut self) -> Result<Loaded, Error> {
        self.shortlist.settle(self.space);
        let Self { task, space, shortlist, .. } = self;
        let mut loaded = match self.loaded.take().filter(|loaded| loaded.encoding.rules.len() == shortlist.rules.len())
        {
            Some(loaded) => loaded,
            None => {
                let mut options = vec!["--models=0", "--opt-strategy=usc,stratify"];
                options.extend(self.disjunctive.then_some("--eq=0"));
                let extra = std::env::var("SOPT").unwrap_or_default();
                if !extra.is_empty() {
                    options = extra.split(' ').collect();
                }
                let (mut control, mut encoding) = (Control::new(&options, self.cancel)?, Encoding::default());
                control.extend(|backend| {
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
                })?;
                Loaded { control, encoding, constraints: 0 }
            }
        };
        let new = &self.constraints[loaded.constraints..];
        loaded.control.extend(|backend| {
            new.iter().for_each(|constraint| loaded.encoding.add(backend, task, shortlist, constraint))
        })?;
        loaded.constraints = self.constraints.len();
        Ok(loaded)
    }

    /// `floor` is a known lower bound: a hypothesis that meets it needs no proof.
    pub fn cheapest(&mut self, floor: u64) -> Result<Option<Hypothesis>, Error> {
        if self.constraints.is_empty() && self.demands.is_empty() {
            return Ok(Some(Hypothesis::default()));
        }
        let mut loaded = self.load()?;
        let (Self { task, space, .. }, Loaded { control, encoding, .. }) = (&*self, &mut loaded);
        let (mut best, mut proved) = (None, false);
        let solved = control.solve(&[], |model| {
            let rules = self.chosen(encoding, model);
            let uncovered = encoding
                .claims
                .iter()
                .filter(|&(_, &lit)| !model.holds(lit))
                .map(|(&example, _)| example)
                .sorted()
                .collect();
            let hypothesis = best.insert(Hypothesis::scored(task, space, rules, uncovered));
            proved = hypothesis.score <= floor && hypothesis.rules.iter().all(|&rule| space.length(rule) > 0);
            if proved { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        self.loaded = Some(loaded);
        match solved {
            Solved::Unsatisfiable(_) => Ok(None),
            Solved::Satisfiable { exhausted } if exhausted || proved => Ok(best),
            _ => Err(Error::Solver("the hypothesis search ended without an answer".into())),
        }
    }

    /// Every subset of the space that satisfies the constraints, so the space must be small.
    pub fn all(mut self) -> Result<Vec<Vec<RuleId>>, Error> {
        for rule in self.space.ids() {
            self.shortlist.note(&RuleSet::from_iter([rule]), Sway::HELPS);
        }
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

fn note_clause(shortlist: &mut Shortlist, clause: &Clause) {
    shortlist.note(&clause.wanted, Sway::HELPS);
    clause.unwanted.iter().for_each(|set| shortlist.note(set, Sway::HARMS));
}
