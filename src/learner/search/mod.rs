//! The hypothesis search: the cheapest hypothesis that the coverage constraints allow, paying the
//! penalty of each example whose constraints it breaks. Its score is a lower bound on the optimum.
//!
//! clingo does it, by unsatisfiable cores. Once that is hard, it takes turns with an ascent of the bound;
//! and for orderings that can be tabulated, or clauses with penalties, with branch and bound. Each passes its lower bound on to the next.
//! Turns are counted in conflicts and updates, never in time, so runs are repeatable.

mod ascent;
mod branching;
mod counter;
mod descent;
mod encoding;
mod gains;
mod gates;
mod loaded;
mod methods;
mod shortlist;
mod sorts;
mod symmetry;
mod table;
mod tally;

pub use ascent::Ascent;
pub use symmetry::{mirrored, swaps};

use super::fragment::Sway;
use super::horizon::Horizon;
use super::{Clause, Constraint, Formula, Hypothesis, Query, Reason, Tuning};
use crate::space::{RuleId, RuleSet, Space};
use crate::task::Task;
use crate::{Cancel, Error};
use itertools::Itertools;
use loaded::Loaded;
use methods::Method;
use shortlist::Shortlist;
use symmetry::Swap;
use table::Table;

/// A run that may settle for any hypothesis does so past this many constraints, too.
const MANY_CONSTRAINTS: usize = 20;

/// Each round of turns is so many times as long as the last.
const GROWTH: u64 = 4;

pub enum Searched {
    /// `None` if the constraints allow no hypothesis.
    Cheapest(Option<Hypothesis>),
    /// The floor has passed the ceiling.
    Beyond,
    /// The round was too short.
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
    /// The order of turns: the method that ended the last hard search goes first.
    methods: [Method; 3],
    /// The length of a turn, in first turns. It never falls, since searches only get harder.
    scale: u64,
    disjunctive: bool,
    /// The solvers of the search by cores, and of the ascent.
    optimiser: Option<Loaded>,
    climber: Option<Loaded>,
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
            methods: [Method::Branching, Method::Ascent, Method::Cores],
            scale: 1,
            disjunctive: false,
            optimiser: None,
            climber: None,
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
                        (self.disjunctive, self.optimiser, self.climber) = (true, None, None);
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

    /// One round of turns. `floor` is a known lower bound on the optimum: a hypothesis that meets it needs
    /// no proof. It is raised as the search goes on, which may end once it passes `ceiling`.
    pub fn cheapest(&mut self, floor: &mut u64, ceiling: u64) -> Result<Searched, Error> {
        if self.constraints.is_empty() && self.demands.is_empty() {
            return Ok(Searched::Cheapest(Some(Hypothesis::default())));
        }
        self.shortlist.settle(self.space);
        if self.any && (self.hard || self.constraints.len() > MANY_CONSTRAINTS) {
            return self.settle().map(Searched::Cheapest);
        }
        let branches = self.suits_branching()?;
        for (place, method) in self.methods.into_iter().enumerate() {
            let answer = if *floor > ceiling { None } else { self.take_turn(method, floor, ceiling, branches)? };
            if answer.is_some() || *floor > ceiling {
                if self.hard {
                    self.methods[..=place].rotate_right(1);
                }
                return Ok(answer.map_or(Searched::Beyond, Searched::Cheapest));
            }
        }
        Ok(Searched::Hard)
    }

    /// Makes ready for a longer round.
    pub fn persist(&mut self) {
        if self.hard {
            self.scale = self.scale.saturating_mul(GROWTH);
        } else {
            (self.hard, self.optimiser) = (true, None);
            self.break_symmetries();
        }
    }

    pub fn is_hard(&self) -> bool {
        self.hard
    }

    fn break_symmetries(&mut self) {
        let swaps =
            self.swaps.get_or_insert_with(|| symmetry::swaps(self.task, self.space, self.horizon.0, self.cancel));
        for rule in swaps.iter().flatten().flat_map(|&(first, second)| [first, second]).unique() {
            // A stand-in could fall on the wrong side of a swap.
            self.shortlist.note(&RuleSet::from_iter([rule]), Sway::BOTH);
        }
    }

    /// How many tables there are. `None` if a constraint is neither a clause nor a table.
    fn tabulate(&mut self) -> Result<Option<usize>, Error> {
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
        Ok(self.tables.as_ref().map(Vec::len))
    }
}
