//! A `#bias` program, grounded once for all the rules that it will be asked about.

use super::circuit::{Circuit, is_monotone};
use super::vocabulary::COST_PREDICATE;
use super::{BiasProgram, Role};
use crate::Error;
use crate::asp::{Name, Signature, Symbol, Term};
use crate::clingo::{Control, Lit, Model, ObservedRule};
use crate::plain::fresh_name;
use crate::space::budget::Budget;
use crate::space::modes::variable;
use crate::task::Diagnostic;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

pub(in crate::space) struct Judge<'a> {
    budget: &'a Budget<'a>,
    control: Control,
    /// The switch of each atom of a description that can make a difference.
    inputs: FxHashMap<Symbol, Lit>,
    /// The same, sorted.
    switches: Vec<Lit>,
    /// The sum of the `cost` atoms that have this number.
    costs: FxHashMap<u32, i64>,
    /// The whole program, if it needs no solver.
    circuit: Option<Circuit>,
    /// Its rules without `not`: what they reject stays rejected, whatever is added.
    monotone: Option<Circuit>,
    /// What the solver has said. Many rules differ only in what the program does not read.
    answers: FxHashMap<(Box<[Lit]>, u32), Option<u32>>,
}

impl<'a> Judge<'a> {
    /// `described` holds every atom that a description may have.
    pub fn new(bias: &BiasProgram, described: Vec<Symbol>, budget: &'a Budget<'a>) -> Result<Self, Error> {
        let (task, authors) = (budget.task, bias.role == Role::Author);
        let described = described.into_iter().unique().filter(|&atom| authors || bias.may_read(atom)).collect_vec();
        let mut listing = bias.listing(task, |_| true);
        // Facts are far quicker to ground than as many choice rules.
        let [possible, given] = ["possible", "given"].map(|stem| fresh_name(task, stem));
        described.iter().for_each(|atom| listing.push_line(format_args!("{possible}({atom})."), None));
        for (predicate, _) in
            described.iter().filter_map(|atom| atom.as_function()).unique_by(|(predicate, _)| *predicate)
        {
            let any = Term::function(predicate.name, (0..predicate.arity as usize).map(variable).collect_vec());
            // A program that derives such atoms itself needs the switches apart from them.
            match authors {
                true => listing
                    .push_line(format_args!("{{{given}({any})}} :- {possible}({any}). {any} :- {given}({any})."), None),
                false => listing.push_line(format_args!("{{{any}}} :- {possible}({any})."), None),
            }
        }
        let switch = |atom| if authors { Symbol::function(given, &[atom]) } else { atom };
        let mut control = Control::new(&["0"], budget.cancel)?;
        let ground = control.ground_observed(listing.text(), task.flags.ground_limit());
        let ground = ground.map_err(|error| match listing.explain(&task.sources, error) {
            Error::Limit(_) => Error::too_large(task.bias.programs.first().map(|p| p.span), task.flags.ground_limit()),
            other => other,
        })?;
        let mut inputs = FxHashMap::default();
        for atom in described {
            inputs.extend(control.literal(switch(atom))?.map(|lit| (atom, lit)));
        }
        let switches = inputs.values().copied().sorted().collect_vec();
        let mut judge = Self {
            budget,
            control,
            inputs,
            switches,
            costs: FxHashMap::default(),
            circuit: None,
            monotone: None,
            answers: FxHashMap::default(),
        };
        for (atom, lit) in judge.atoms(&[COST_PREDICATE])? {
            *judge.costs.entry(lit.atom()).or_default() += i64::from(atom.args()[0].as_number().unwrap_or(0));
        }
        let is_switch = |head: &Lit| judge.switches.binary_search(head).is_ok();
        let rules =
            ground.rules.iter().filter(|rule: &&ObservedRule| !(rule.choice && rule.head.iter().all(is_switch)));
        let last = judge.switches.last().map_or(0, |lit| lit.atom());
        judge.monotone = Circuit::new(rules.clone().filter(|rule| is_monotone(rule)), last, |_| false)
            .filter(Circuit::has_constraints);
        judge.circuit = Circuit::new(rules, last, |atom| judge.costs.contains_key(&atom));
        Ok(judge)
    }

    /// The atoms of these predicates that may be true, in clingo's order of symbols.
    pub(super) fn atoms(&self, predicates: &[(&str, u32)]) -> Result<Vec<(Symbol, Lit)>, Error> {
        let mut atoms = Vec::new();
        for &(name, arity) in predicates {
            atoms.extend(self.control.atoms(Some(Signature { negated: false, arity, name: Name::new(name) }))?);
        }
        atoms.sort_unstable();
        Ok(atoms)
    }

    pub fn sets_lengths(&self) -> bool {
        !self.costs.is_empty()
    }

    pub fn switches(&self, description: &[Symbol]) -> impl Iterator<Item = Lit> {
        description.iter().filter_map(|atom| self.inputs.get(atom).copied())
    }

    /// Whether every rule whose description has these switches is rejected. It may miss some.
    pub fn is_hopeless(&mut self, switches: &[Lit]) -> bool {
        self.monotone.as_mut().is_some_and(|circuit| circuit.run(switches).is_none())
    }

    /// The least length that an answer set gives the rule with just these switches; `None` if there is none.
    pub fn length(&mut self, switches: &[Lit], usual: u32) -> Result<Option<u32>, Error> {
        self.budget.step()?;
        if let Some(circuit) = &mut self.circuit {
            let Some(atoms) = circuit.run(switches) else { return Ok(None) };
            let cost = atoms.iter().filter_map(|atom| self.costs.get(atom).copied()).reduce(|a, b| a + b);
            return cost.map_or(Ok(usual), |cost| as_length(cost, self.budget)).map(Some);
        }
        let question = (switches.iter().copied().sorted().collect(), usual);
        if let Some(&known) = self.answers.get(&question) {
            return Ok(known);
        }
        let (mut least, priced) = (None, self.sets_lengths());
        self.each_model(switches, |_, cost| {
            let length = cost.unwrap_or(usual);
            least = Some(length.min(least.unwrap_or(length)));
            Ok(priced)
        })?;
        self.answers.insert(question, least);
        Ok(least)
    }

    /// Counts answer sets as one when they agree on `atoms` and on their costs.
    pub(super) fn project(&mut self, atoms: impl Iterator<Item = Lit>) -> Result<(), Error> {
        let atoms = atoms.chain(self.costs.keys().map(|&atom| Lit::of_atom(atom))).sorted().collect_vec();
        self.control.configure("solve.project", "project")?;
        Ok(self.control.extend(|backend| backend.project(&atoms))?)
    }

    /// Visits each answer set with just these switches, and the length it sets, while `visit` says to go on.
    pub(super) fn each_model(
        &mut self,
        switches: &[Lit],
        mut visit: impl FnMut(&Model<'_>, Option<u32>) -> Result<bool, Error>,
    ) -> Result<(), Error> {
        let assumed = self.switches.iter().map(|&lit| if switches.contains(&lit) { lit } else { !lit }).collect_vec();
        let mut outcome = Ok(true);
        self.control.solve(&assumed, |model| {
            let costs = self.costs.iter().filter(|&(&atom, _)| model.holds(Lit::of_atom(atom)));
            let cost = costs.map(|(_, &cost)| cost).reduce(|a, b| a + b).map(|cost| as_length(cost, self.budget));
            outcome = self.budget.step().and(cost.transpose()).and_then(|length| visit(model, length));
            if matches!(outcome, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        outcome.map(drop)
    }
}

fn as_length(cost: i64, budget: &Budget<'_>) -> Result<u32, Error> {
    i32::try_from(cost).ok().and_then(|cost| u32::try_from(cost).ok()).ok_or_else(|| {
        let span = budget.task.bias.programs.iter().find(|program| program.value.contains("cost")).map(|p| p.span);
        Error::input(
            Diagnostic::error(span, format!("`#bias` gives a rule the length {cost}"))
                .help(format!("the `cost` atoms of a rule must add up to between 0 and {}", i32::MAX)),
        )
    })
}
