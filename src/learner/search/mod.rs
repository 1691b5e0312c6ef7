//! The hypothesis search: the cheapest hypothesis that the coverage constraints allow, paying the
//! penalty of each example whose constraints it breaks. Its score is a lower bound on the optimum.
//!
//! clingo does it, by unsatisfiable cores. Where orderings can be tabulated, branch and bound takes
//! turns with it. Turns are counted in conflicts and updates, never in time, so runs are repeatable.

mod branching;
mod encoding;
mod gates;
mod loaded;
mod methods;
mod shortlist;
mod symmetry;
mod table;

use super::fragment::Sway;
use super::horizon::Horizon;
use super::{Clause, Constraint, Formula, Hypothesis, Query, Reason, Tuning};
use crate::space::{RuleId, RuleSet, Space};
use crate::task::Task;
use crate::{Cancel, Error};
use branching::{Branched, Branching, Demand};
use indexmap::IndexMap;
use itertools::Itertools;
use loaded::Loaded;
use parking_lot::Mutex;
use shortlist::Shortlist;
use symmetry::Swap;
use table::Table;

/// A run that may settle for any hypothesis does so past this many constraints, too.
const MANY_CONSTRAINTS: usize = 20;

pub enum Searched {
    /// `None` if the constraints allow no hypothesis.
    Cheapest(Option<Hypothesis>),
    /// It was given up after its first turn.
    Hard,
}

pub struct Search<'a> {
    task: &'a Task,
    space: &'a Space,
    horizon: Horizon,
    tuning: Tuning,
    cancel: &'a Cancel,
    shortlist: Shortlist,
    /// The query's demands, which no penalty can buy off.
    demands: Vec<Clause>,
    constraints: Vec<Constraint>,
    /// One for each program constraint so far. `None` once one could not be tabulated.
    tables: Option<Vec<Table>>,
    /// `None` until a search is hard enough to look for them.
    swaps: Option<Vec<Swap>>,
    /// Whether a search has outlasted its first turn.
    hard: bool,
    /// Whether any hypothesis will do, once searches are hard.
    any: bool,
    /// The conflicts of the last hard search by cores.
    effort: u64,
    disjunctive: bool,
    /// Never locked: solvers are taken out to work, and the mutex lets two threads read the rest.
    kept: Mutex<Solvers>,
}

#[derive(Default)]
struct Solvers {
    main: Option<Loaded>,
    prober: Option<Loaded>,
}

impl<'a> Search<'a> {
    pub fn new(
        task: &'a Task,
        space: &'a Space,
        query: &Query,
        horizon: Horizon,
        tuning: Tuning,
        cancel: &'a Cancel,
    ) -> Self {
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
        demands.iter().for_each(|clause| shortlist.note_clause(clause));
        // A query that names rules does not treat their mirror images alike.
        let swaps = (!demands.is_empty() || !query.banned.is_empty()).then(Vec::new);
        Self {
            task,
            space,
            horizon,
            tuning,
            cancel,
            shortlist,
            demands,
            constraints: Vec::new(),
            tables: Some(Vec::new()),
            swaps,
            hard: false,
            any: query.any,
            effort: 0,
            disjunctive: false,
            kept: Mutex::default(),
        }
    }

    /// Drops all constraints.
    pub fn forget(&mut self, query: &Query, horizon: Horizon) {
        *self = Self::new(self.task, self.space, query, horizon, self.tuning, self.cancel);
    }

    pub fn add(&mut self, constraint: &Constraint) {
        match &constraint.formula {
            Formula::Clause(clause) => {
                if let ([], [set], None) =
                    (&clause.wanted[..], &clause.unwanted[..], self.task.example(constraint.example).penalty)
                {
                    self.shortlist.ban(set);
                }
                self.shortlist.note_clause(clause);
            }
            Formula::Program(program) => {
                for part in &program.fragment.parts {
                    if !self.disjunctive && part.is_disjunctive() {
                        (self.disjunctive, self.kept) = (true, Mutex::default());
                    }
                    let sways = part.switches.iter().zip(program.fragment.sways(part));
                    sways
                        .filter(|&(_, sway)| sway != Sway::default())
                        .for_each(|(set, sway)| self.shortlist.note(set, sway));
                }
                program.fragment.unless.iter().for_each(|clause| self.shortlist.note_clause(clause));
            }
        }
        self.constraints.push(constraint.clone());
    }

    /// `floor` is a known lower bound on the optimum: a hypothesis that meets it needs no proof.
    pub fn cheapest(&mut self, mut floor: u64, patient: bool) -> Result<Searched, Error> {
        if self.constraints.is_empty() && self.demands.is_empty() {
            return Ok(Searched::Cheapest(Some(Hypothesis::default())));
        }
        let tabulated = !self.settles() && self.tabulate()?;
        for turn in 0.. {
            self.shortlist.settle(self.space);
            if self.settles() {
                return self.settle().map(Searched::Cheapest);
            }
            let scale = 8_u64.saturating_pow(turn);
            if tabulated {
                match self.branch(floor, self.tuning.first_updates.saturating_mul(scale)) {
                    Ok(found) => return Ok(Searched::Cheapest(found)),
                    Err(raised) => floor = raised,
                }
            }
            let budget = (tabulated || !self.hard).then(|| self.tuning.first_conflicts.saturating_mul(scale));
            if budget != Some(0)
                && let Some(found) = self.by_cores(floor, budget)?
            {
                return Ok(Searched::Cheapest(found));
            }
            if !patient {
                return Ok(Searched::Hard);
            }
            self.hard = true;
            self.break_symmetries();
        }
        unreachable!("budgets grow until one is enough")
    }

    pub fn is_hard(&self) -> bool {
        self.hard
    }

    /// Whether any hypothesis will do by now.
    fn settles(&self) -> bool {
        self.any && (self.hard || self.constraints.len() > MANY_CONSTRAINTS)
    }

    fn break_symmetries(&mut self) {
        if self.swaps.is_none() {
            let swaps = self.swaps.insert(symmetry::swaps(self.task, self.space, self.horizon.0));
            for rule in swaps.iter().flatten().flat_map(|&(first, second)| [first, second]).unique() {
                // A stand-in could fall on the wrong side of a swap.
                self.shortlist.note(&RuleSet::from_iter([rule]), Sway::BOTH);
                self.kept = Mutex::default();
            }
        }
    }

    /// Whether branch and bound applies: there are orderings, and it can read every constraint.
    fn tabulate(&mut self) -> Result<bool, Error> {
        let programs = self.constraints.iter().filter_map(|constraint| constraint.formula.as_program());
        for program in programs.skip(self.tables.as_ref().map_or(usize::MAX, Vec::len)) {
            let (Some(tables), Some(table)) =
                (&mut self.tables, Table::of(&program.fragment, &mut self.shortlist, self.cancel)?)
            else {
                self.tables = None;
                break;
            };
            tables.push(table);
        }
        Ok(self.is_priced() && self.tables.as_ref().is_some_and(|tables| !tables.is_empty()))
    }

    /// Only the search by cores goes out of its way to leave out a rule that costs nothing.
    fn is_priced(&self) -> bool {
        self.space.ids().next().is_some_and(|shortest| self.space.length(shortest) > 0)
    }

    /// `Err` has the lower bound that was reached when `work` ran out.
    fn branch(&self, floor: u64, work: u64) -> Result<Option<Hypothesis>, u64> {
        let Self { task, space, shortlist, .. } = self;
        let mut demands = IndexMap::from([(
            None,
            Demand { penalty: None, clauses: self.demands.iter().collect(), tables: Vec::new() },
        )]);
        let mut tables = self.tables.iter().flatten();
        for Constraint { example, formula, .. } in &self.constraints {
            let penalty = task.example(*example).penalty.map(u64::from);
            let demand =
                demands.entry(Some(*example)).or_insert(Demand { penalty, clauses: Vec::new(), tables: Vec::new() });
            match formula {
                Formula::Clause(clause) => demand.clauses.push(clause),
                Formula::Program(_) => demand.tables.extend(tables.next()),
            }
        }
        let (examples, demands): (Vec<_>, Vec<_>) = demands.into_iter().unzip();
        let lengths = shortlist.rules.iter().map(|&rule| space.length(rule).into()).collect();
        match Branching::new(shortlist, lengths, &demands, self.cancel).cheapest(floor, work) {
            Branched::AtLeast(floor) => Err(floor),
            Branched::Impossible => Ok(None),
            Branched::Cheapest(rules, paid) => {
                let rules = rules.into_iter().map(|position| shortlist.rules[position]).sorted().collect();
                Ok(Some(Hypothesis::scored(
                    task,
                    space,
                    rules,
                    paid.into_iter().filter_map(|demand| examples[demand]).sorted().collect(),
                )))
            }
        }
    }
}
