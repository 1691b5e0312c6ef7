//! Boards that one set of rules allows and another does not.
//!
//! Listing one program's answer sets until the other rejects one could take for ever. So the other's
//! ground rules join the first's solver as a checker: they derive a copy of each atom, taking their
//! choices and negations from the answer set at hand. That is the reduct, so the answer set is the
//! other's too just when the copies match it and no constraint fires. The solver is asked for one that
//! is not. The two may differ in hidden atoms only, so each find is confirmed on the board's atoms.

use crate::asp::{Head, Rule, Signature, Symbol};
use crate::board::{Check, Layout, Position, Scene, Stage};
use crate::clingo::{Backend, Lit, Observed, ObservedBody, Weighted};
use crate::plain::{Listing, Program};
use crate::task::{ContextId, Partial, Task};
use crate::{Cancel, Error};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::sync::Arc;

/// After this many answer sets that differ in hidden atoms only, a context is given up.
const FALSE_LEADS: usize = 100;

/// A board with nothing left open, so that a verdict on it can become an example.
#[derive(Clone, Debug)]
pub struct WholeBoard {
    pub position: Position,
    stage: Arc<Stage>,
}

impl WholeBoard {
    /// On a grid the empty cells speak for themselves; a table also lists what is false.
    pub fn scene(&self) -> Scene {
        if self.stage.layout.is_grid() {
            let placed = Position { exclusions: Vec::new(), ..self.position.clone() };
            Scene::new(&self.stage, &placed, &[])
        } else {
            Scene::new(&self.stage, &self.position, &[])
        }
    }
}

pub(super) struct Comparison<'a> {
    task: &'a Task,
    layout: Arc<Layout>,
    /// The predicates that examples speak of.
    named: BTreeSet<Signature>,
    cancel: &'a Cancel,
}

/// One set of rules, grounded in one context.
struct Side {
    program: Program,
    ground: Observed,
    /// Each atom's literal; `None` for a fact.
    atoms: BTreeMap<Symbol, Option<Lit>>,
}

impl<'a> Comparison<'a> {
    pub fn new(task: &'a Task, cancel: &'a Cancel) -> Result<Self, Error> {
        let mut named = BTreeSet::new();
        for partial in task.examples.iter().filter_map(|example| example.partial()) {
            let atoms = partial.inclusions.iter().chain(&partial.exclusions);
            named.extend(atoms.filter_map(|atom| Some(atom.as_function()?.0)));
            named.extend(partial.excluded_patterns.iter().map(|pattern| pattern.signature()));
        }
        Ok(Self { task, layout: Arc::new(Layout::of(task, cancel)?), named, cancel })
    }

    /// A board in `context` that one of `pair` allows and the other does not, with the index of the one
    /// that allows it. The first is tried first.
    pub fn disagreement(&self, pair: [&[Rule]; 2], context: ContextId) -> Result<Option<(usize, WholeBoard)>, Error> {
        let (mut first, mut second) = (self.ground(pair[0], context)?, self.ground(pair[1], context)?);
        let visible = self.visible(pair, context, [&first, &second]);
        let found = match first.beyond(&mut second, &visible)? {
            Some(partial) => Some((0, partial)),
            None => second.beyond(&mut first, &visible)?.map(|partial| (1, partial)),
        };
        let Some((side, partial)) = found else { return Ok(None) };
        let position = Position::of(self.task, &Partial { context, ..partial });
        let check = Check { task: self.task, layout: &self.layout, rules: pair[side], cancel: self.cancel };
        let mut grounding = check.ground(&position)?;
        // Other hypotheses may play where neither of these can.
        let closed = grounding.stage.close(&position);
        let position = if grounding.complete(&closed)?.is_some() { closed } else { position };
        Ok(Some((side, WholeBoard { position, stage: grounding.stage })))
    }

    pub fn allows(&self, rules: &[Rule], board: &WholeBoard) -> Result<bool, Error> {
        let check = Check { task: self.task, layout: &self.layout, rules, cancel: self.cancel };
        Ok(check.ground(&board.position)?.complete(&board.position)?.is_some())
    }

    fn ground(&self, rules: &[Rule], context: ContextId) -> Result<Side, Error> {
        let (program, ground) =
            Program::ground_observed(self.task, &Listing::of(self.task, context, rules), self.cancel)?;
        let mut atoms = BTreeMap::new();
        for (atom, lit) in program.control.atoms(None)?.into_iter().filter(|&(atom, _)| !program.is_own(atom)) {
            atoms.insert(atom, (!program.control.is_fact(atom)?).then_some(lit));
        }
        Ok(Side { program, ground, atoms })
    }

    /// The atoms that make up a board: those of the predicates that examples name or that are chosen.
    fn visible(&self, pair: [&[Rule]; 2], context: ContextId, sides: [&Side; 2]) -> Vec<Symbol> {
        let written = self.task.background.iter().chain(&self.task.context(context).rules).map(|rule| &rule.value);
        let stated: FxHashSet<_> = written.clone().filter_map(Rule::as_fact).collect();
        let choices = written.chain(pair.into_iter().flatten()).filter(|rule| !matches!(rule.head, Head::Atom(_)));
        let chosen = choices.flat_map(|rule| rule.head.derived()).map(|atom| atom.signature());
        let chosen: FxHashSet<_> = chosen.filter(|&head| !self.layout.is_grid() || self.layout.draws(head)).collect();
        let is_visible = |atom: &Symbol| {
            atom.as_function().is_some_and(|(own, _)| self.named.contains(&own) || chosen.contains(&own))
                && !stated.contains(atom)
        };
        sides[0].atoms.keys().merge(sides[1].atoms.keys()).dedup().copied().filter(is_visible).collect()
    }
}

impl Side {
    /// The `visible` atoms of an answer set of this side, such that none of `other`'s agrees on them.
    fn beyond(&mut self, other: &mut Side, visible: &[Symbol]) -> Result<Option<Partial>, Error> {
        let Self { program, atoms, .. } = self;
        let differs = program.control.extend(|backend| other.add_checker(backend, atoms))?;
        let (mut found, mut leads) = (Ok(None), 0);
        program.control.solve(&[differs], |model| {
            let holds = |atom: &Symbol| atoms.get(atom).is_some_and(|lit| lit.is_none_or(|lit| model.holds(lit)));
            let (inclusions, exclusions) = visible.iter().copied().partition(holds);
            let board = Partial { inclusions, exclusions, ..Partial::open(ContextId(0)) };
            found = other.program.accepts(&board).map(|accepted| (!accepted).then_some(board));
            leads += 1;
            if matches!(found, Ok(None)) && leads < FALSE_LEADS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        })?;
        found
    }

    /// An atom that is true unless the answer set over the `host`'s atoms is one of this side's too.
    fn add_checker(&self, backend: &mut Backend<'_>, host: &BTreeMap<Symbol, Option<Lit>>) -> Lit {
        let (differs, never) = (backend.atom(), backend.atom());
        let hosted = |atom: &Symbol| host.get(atom).map_or(never, |lit| lit.unwrap_or(!never));
        let original: FxHashMap<_, _> =
            self.atoms.iter().filter_map(|(atom, lit)| Some((lit.as_ref()?.atom(), hosted(atom)))).collect();
        let mut copies = FxHashMap::default();
        let mut copy =
            |backend: &mut Backend<'_>, lit: Lit| *copies.entry(lit.atom()).or_insert_with(|| backend.atom());
        for rule in &self.ground.rules {
            let mut read = |backend: &mut Backend<'_>, lit: Lit| match original.get(&lit.atom()) {
                _ if lit.is_positive() => copy(backend, lit),
                Some(&original) => !original,
                None => !copy(backend, lit),
            };
            let body = match &rule.body {
                ObservedBody::All(literals) => literals.iter().map(|&lit| read(backend, lit)).collect_vec(),
                ObservedBody::AtLeast(bound, terms) => {
                    let terms =
                        terms.iter().map(|term| Weighted { lit: read(backend, term.lit), ..*term }).collect_vec();
                    let reached = backend.atom();
                    backend.at_least(&[reached], *bound, &terms);
                    vec![reached]
                }
            };
            if rule.head.is_empty() && !rule.choice {
                backend.rule(&[differs], &body);
            }
            for &head in &rule.head {
                let original = |lit: &Lit| original.get(&lit.atom()).copied();
                // A disjunction supports only its sole true atom.
                let others = rule.head.iter().filter(|&&other| other != head).filter_map(original).map(|lit| !lit);
                let condition = if rule.choice { Vec::from_iter(original(&head)) } else { others.collect() };
                let derived = copy(backend, head);
                backend.rule(&[derived], &[&body[..], &condition].concat());
            }
        }
        for atom in self.atoms.keys().merge(host.keys()).dedup() {
            let own = self.atoms.get(atom).map_or(never, |lit| lit.map_or(!never, |lit| copy(backend, lit)));
            if own != hosted(atom) {
                backend.rule(&[differs], &[own, !hosted(atom)]);
                backend.rule(&[differs], &[!own, hosted(atom)]);
            }
        }
        differs
    }
}
