//! A `#bias` program, grounded once for all the rules that it will be asked about.

use super::circuit::{Allowance, Circuit};
use super::gates::is_monotone;
use super::vocabulary::{COST_PREDICATE, RULE_PREDICATES};
use super::{BiasProgram, Role};
use crate::Error;
use crate::asp::{Name, Signature, Symbol, Term};
use crate::clingo::{Control, Lit, ObservedRule};
use crate::plain::fresh_name;
use crate::space::budget::Budget;
use crate::space::modes::variable;
use crate::task::Diagnostic;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};
use std::hash::BuildHasher;
use std::ops::ControlFlow;

/// So many steps take about as long as one call of the solver.
const FOR_ONE_RULE: Allowance = Allowance { steps: 4_000, reward: 0 };
/// The circuit may take about as long for each answer set as the solver would.
const FOR_A_SPACE: Allowance = Allowance { steps: 5_000_000, reward: 500 };

/// What an answer set says of a rule.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Finding {
    /// The true ones among the judge's `parts`, by rising index.
    pub parts: SmallVec<[u32; 12]>,
    /// The sum of the `cost` atoms, if there are any.
    cost: Option<i64>,
}

impl Finding {
    fn of<'a>(outputs: impl Iterator<Item = &'a Finding>) -> Self {
        let mut all = Self::default();
        for output in outputs {
            output.parts.iter().for_each(|&part| all.parts.push(part));
            all.cost = output.cost.map(|cost| cost + all.cost.unwrap_or(0)).or(all.cost);
        }
        all.parts.sort_unstable();
        all
    }

    pub fn length(&self, budget: &Budget<'_>) -> Result<Option<u32>, Error> {
        self.cost.map(|cost| as_length(cost, budget)).transpose()
    }
}

/// Takes a finding, and says whether to go on.
pub(super) trait Visit: FnMut(Finding) -> Result<bool, Error> {}
impl<F: FnMut(Finding) -> Result<bool, Error>> Visit for F {}

pub(in crate::space) struct Judge<'a> {
    budget: &'a Budget<'a>,
    control: Control,
    /// The switch of each atom of a description that can make a difference.
    inputs: FxHashMap<Symbol, Lit>,
    /// The same, sorted.
    switches: Vec<Lit>,
    /// If the program writes rules, the atoms that it may describe them with, in clingo's order of symbols.
    pub parts: Vec<Symbol>,
    /// The ground atoms that add to a finding, and what each adds. Facts may share one.
    outputs: Vec<(Lit, Finding)>,
    /// For each atom's number, its place among the outputs.
    output_of: Vec<Option<u32>>,
    sets_lengths: bool,
    /// The whole program, if it may need no solver.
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
        // With equivalence preprocessing, a disjunctive program can gain and lose answer sets.
        let mut control = Control::new(&["--eq=0", "--models=0"], budget.cancel)?;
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
        let (costs, parts) =
            (atoms(&control, &[COST_PREDICATE])?, atoms(&control, if authors { &RULE_PREDICATES } else { &[] })?);
        let priced = costs.iter().map(|&(atom, lit)| {
            (lit, Finding { cost: Some(atom.args()[0].as_number().unwrap_or(0).into()), ..Finding::default() })
        });
        let named =
            parts.iter().zip(0..).map(|(&(_, lit), index)| (lit, Finding { parts: smallvec![index], cost: None }));
        let outputs = priced.chain(named).sorted().collect_vec();
        let merge = |same: &[(Lit, Finding)]| (same[0].0, Finding::of(same.iter().map(|(_, output)| output)));
        let outputs = outputs.chunk_by(|a, b| a.0 == b.0).map(merge).collect_vec();
        let mut output_of = vec![None; outputs.last().map_or(0, |(lit, _)| lit.atom() as usize + 1)];
        outputs.iter().zip(0..).for_each(|((lit, _), index)| output_of[lit.atom() as usize] = Some(index));

        let is_switch = |head: &Lit| switches.binary_search(head).is_ok();
        let rules =
            ground.rules.iter().filter(|rule: &&ObservedRule| !(rule.choice && rule.head.iter().all(is_switch)));
        let monotone = Circuit::new(rules.clone().filter(|rule| is_monotone(rule)), &switches, |_| false);
        let is_output = |atom: u32| output_of.get(atom as usize).is_some_and(Option::is_some);
        let circuit = Circuit::new(rules, &switches, is_output);
        if authors {
            control.configure("solve.project", "project")?;
            control.extend(|backend| backend.project(&outputs.iter().map(|&(lit, _)| lit).collect_vec()))?;
        }
        Ok(Self {
            budget,
            control,
            inputs,
            switches,
            parts: parts.into_iter().map(|(atom, _)| atom).collect(),
            outputs,
            output_of,
            sets_lengths: !costs.is_empty(),
            circuit,
            monotone: monotone.filter(Circuit::has_constraints),
            answers: FxHashMap::default(),
        })
    }

    pub fn sets_lengths(&self) -> bool {
        self.sets_lengths
    }

    pub fn switches(&self, description: &[Symbol]) -> impl Iterator<Item = Lit> {
        description.iter().filter_map(|atom| self.inputs.get(atom).copied())
    }

    /// Whether every rule whose description has these switches is rejected. It may miss some.
    pub fn is_hopeless(&mut self, switches: &[Lit]) -> bool {
        let mut passes = self.monotone.is_none();
        if let Some(circuit) = &mut self.monotone {
            circuit.each_model(switches, FOR_ONE_RULE, &mut |_: &[u32]| {
                passes = true;
                ControlFlow::Break(())
            });
        }
        !passes
    }

    /// The least length that an answer set gives the rule with just these switches; `None` if there is none.
    pub fn length(&mut self, switches: &[Lit], usual: u32) -> Result<Option<u32>, Error> {
        let (budget, priced, mut least) = (self.budget, self.sets_lengths, None);
        let mut note = |finding: Finding| {
            let length = finding.length(budget)?.unwrap_or(usual);
            least = Some(length.min(least.unwrap_or(length)));
            Ok(priced)
        };
        let question = || (switches.iter().copied().sorted().collect(), usual);
        if let Some(&known) = (!self.answers.is_empty()).then(|| self.answers.get(&question())).flatten() {
            return self.budget.step().map(|()| known);
        }
        if self.by_circuit(switches, FOR_ONE_RULE, &mut note)? {
            return Ok(least);
        }
        self.by_solver(switches, &mut note)?;
        self.answers.insert(question(), least);
        Ok(least)
    }

    /// Visits what the answer sets with just these switches say, each thing once.
    pub(super) fn each_finding(&mut self, switches: &[Lit], visit: &mut impl Visit) -> Result<(), Error> {
        let mut found = SmallVec::<[Finding; 2]>::new();
        let mut keep = |finding| {
            found.push(finding);
            Ok(true)
        };
        if !self.by_circuit(switches, FOR_ONE_RULE, &mut keep)? {
            return self.by_solver(switches, visit);
        }
        found.sort_unstable();
        found.into_iter().dedup().try_for_each(|finding| visit(finding).map(drop))
    }

    /// [`Judge::each_finding`] when no rule is described. It counts first, since that is far quicker than to
    /// keep them all until there are too many.
    pub(super) fn each_finding_alone(&mut self, visit: &mut impl Visit) -> Result<(), Error> {
        let (budget, mut seen, mut distinct) = (self.budget, FxHashSet::default(), true);
        let mut count = |finding: Finding| {
            distinct = seen.insert(FxBuildHasher.hash_one(finding));
            budget.allow(seen.len()).map(|()| distinct)
        };
        // Only the solver can pass over answer sets that say the same.
        if self.by_circuit(&[], FOR_A_SPACE, &mut count)? && distinct {
            // It takes the same steps again, so it ends again.
            return self.by_circuit(&[], FOR_A_SPACE, visit).map(drop);
        }
        // Few parts cannot make too many rules.
        if self.parts.len() >= budget.task.flags.space_limit().max(1).ilog2() as usize {
            let (mut count, mut outcome) = (0, Ok(true));
            self.control.solve(&[], |_| {
                (outcome, count) = (budget.allow(count).map(|()| true), count + 1);
                go_on(&outcome)
            })?;
            outcome?;
        }
        self.by_solver(&[], visit)
    }

    /// `false` if the circuit could not visit every answer set that was asked for.
    fn by_circuit(&mut self, switches: &[Lit], allowance: Allowance, visit: &mut impl Visit) -> Result<bool, Error> {
        self.budget.step()?;
        let Self { circuit: Some(circuit), outputs, output_of, .. } = self else { return Ok(false) };
        let mut outcome = Ok(true);
        let complete = circuit.each_model(switches, allowance, &mut |atoms: &[u32]| {
            let adding = atoms.iter().filter_map(|&atom| *output_of.get(atom as usize)?);
            outcome = visit(Finding::of(adding.map(|index| &outputs[index as usize].1)));
            go_on(&outcome)
        });
        outcome.map(|_| complete)
    }

    fn by_solver(&mut self, switches: &[Lit], visit: &mut impl Visit) -> Result<(), Error> {
        let assumed = self.switches.iter().map(|&lit| if switches.contains(&lit) { lit } else { !lit }).collect_vec();
        let mut outcome = Ok(true);
        self.control.solve(&assumed, |model| {
            let adding = self.outputs.iter().filter(|&&(lit, _)| model.holds(lit)).map(|(_, output)| output);
            outcome = self.budget.step().and_then(|()| visit(Finding::of(adding)));
            go_on(&outcome)
        })?;
        outcome.map(drop)
    }
}

fn go_on(outcome: &Result<bool, Error>) -> ControlFlow<()> {
    if matches!(outcome, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// The atoms of these predicates that may be true, in clingo's order of symbols.
fn atoms(control: &Control, predicates: &[(&str, u32)]) -> Result<Vec<(Symbol, Lit)>, Error> {
    let mut atoms = Vec::new();
    for &(name, arity) in predicates {
        atoms.extend(control.atoms(Some(Signature { negated: false, arity, name: Name::new(name) }))?);
    }
    atoms.sort_unstable();
    Ok(atoms)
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
