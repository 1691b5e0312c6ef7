//! Counting the boards that a program allows, and picking some that differ widely.

use super::probe::Probe;
use super::trace::Tracer;
use super::{Check, Fault, Grounding, Origin, held};
use crate::Error;
use crate::asp::Symbol;
use crate::board::{Position, Stage};
use crate::clingo::{Model, Solved};
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Counting stops at this many boards, or conflicts.
const MAX_COUNTED: usize = 10_000;
const COUNTING_CONFLICTS: &str = "50000";
/// How many boards of the count are kept to page through.
const KEPT: usize = 500;
/// If there are more, up to this many join them that are found by random decisions.
const SAMPLED: usize = 60;
const SAMPLING_CONFLICTS: &str = "1000";
/// This many pages are ordered for variety.
const VARIED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Exactly(usize),
    AtLeast(usize),
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(count) => write!(f, "{count}"),
            Self::AtLeast(count) => write!(f, "at least {count}"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    /// The open atoms that hold.
    pub atoms: Vec<Symbol>,
    /// Where the rule that was left out bites.
    pub faults: Vec<Fault>,
}

/// Answer sets that look the same are one board.
#[derive(Clone, Debug)]
pub struct Gallery {
    pub stage: Arc<Stage>,
    /// Each as far as can be from those before it.
    pub boards: Vec<Board>,
    pub count: Count,
}

impl Check<'_> {
    /// The boards that extend `position`. `early` gets the first one before the rest are counted.
    pub fn browse(&self, position: &Position, early: &mut dyn FnMut(Gallery)) -> Result<Gallery, Error> {
        self.ground(position)?.browse(position, early)
    }

    /// The boards that `self.rules[rule]` alone removes. An answer set of the other rules stays one
    /// exactly if it satisfies this rule, so these are the ones that violate it. For a weak
    /// constraint, they are the boards that it charges.
    pub fn bites(&self, rule: usize, position: &Position, early: &mut dyn FnMut(Gallery)) -> Result<Gallery, Error> {
        let mut probe = Probe::new(self);
        for (origin, other) in self.program(position) {
            if origin == Origin::Rule(rule) { probe.watch(origin, other) } else { probe.keep(origin, other) }
        }
        probe.require_violation();
        let (mut grounding, tracer) = Tracer::ground(self, probe, position)?;
        grounding.gallery(position, &|model| tracer.faults(model, |_| true), early)
    }
}

impl Grounding {
    /// As [`Check::browse`]. It leaves the solver set up for sampling, so it takes the grounding.
    pub fn browse(mut self, position: &Position, early: &mut dyn FnMut(Gallery)) -> Result<Gallery, Error> {
        self.gallery(position, &|_| Vec::new(), early)
    }

    fn gallery(
        &mut self,
        position: &Position,
        faults: &dyn Fn(&Model<'_>) -> Vec<Fault>,
        early: &mut dyn FnMut(Gallery),
    ) -> Result<Gallery, Error> {
        let Self { program, stage, lits } = self;
        let gallery = |boards, count| Gallery { stage: stage.clone(), boards, count };
        let board = |model: &Model<'_>| Board { atoms: held(stage, lits, model), faults: faults(model) };
        let none = gallery(Vec::new(), Count::Exactly(0));
        let Some(assumptions) = program.assumptions(&position.partial())? else { return Ok(none) };
        let control = &mut program.control;
        if !lits.is_empty() {
            control.extend(|backend| backend.project(lits))?;
            control.configure("solve.project", "project")?;
        }
        let Some(first) = control.first_model(&assumptions, board)? else { return Ok(none) };
        if lits.is_empty() {
            return Ok(gallery(vec![first], Count::Exactly(1)));
        }
        early(gallery(vec![first.clone()], Count::AtLeast(1)));

        let (mut boards, mut counted) = (vec![first], 0);
        control.configure("solve.solve_limit", COUNTING_CONFLICTS)?;
        let solved = control.solve(&assumptions, |model| {
            counted += 1;
            boards.extend((counted <= KEPT).then(|| board(model)));
            if counted < MAX_COUNTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        let exact = solved == Solved::Satisfiable { exhausted: true };
        if !exact || counted > KEPT {
            // Boards that are enumerated in a row differ in one corner only.
            control.configure("solve.solve_limit", SAMPLING_CONFLICTS)?;
            control.configure("solver.sign_def", "rnd")?;
            control.configure("solver.rand_freq", "0.5")?;
            for seed in 1..=SAMPLED {
                control.configure("solver.seed", &seed.to_string())?;
                let found = control.solve(&assumptions, |model| {
                    boards.push(board(model));
                    ControlFlow::Break(())
                })?;
                if found == Solved::Undecided {
                    break;
                }
            }
        }
        let mut seen = FxHashSet::default();
        boards.retain(|board| seen.insert(board.atoms.clone()));
        let count = if exact { Count::Exactly(counted) } else { Count::AtLeast(counted.max(boards.len())) };
        Ok(gallery(spread(boards, stage), count))
    }
}

/// Keeps the first board, and then takes the one that is farthest from all that are taken.
fn spread(boards: Vec<Board>, stage: &Stage) -> Vec<Board> {
    let index: rustc_hash::FxHashMap<_, _> = stage.open.iter().zip(0..).collect();
    let bits = |board: &Board| board.atoms.iter().map(|atom| index[atom]).collect::<FixedBitSet>();
    let mut waiting = boards.into_iter().map(|board| (usize::MAX, bits(&board), board)).collect_vec();
    let mut ordered = Vec::new();
    while ordered.len() < VARIED
        && let Some(farthest) = waiting.iter().position_min_by_key(|(distance, ..)| std::cmp::Reverse(*distance))
    {
        let (_, taken, board) = waiting.remove(farthest);
        ordered.push(board);
        for (distance, bits, _) in &mut waiting {
            *distance = taken.symmetric_difference_count(bits).min(*distance);
        }
    }
    ordered.into_iter().chain(waiting.into_iter().map(|(.., board)| board)).collect()
}
