//! A `#bias` program that derives parts of rules itself: each of its answer sets denotes one rule.

use super::vocabulary::{RULE_PREDICATES, describe, read_rule};
use super::{BiasProgram, Judge};
use crate::Error;
use crate::asp::{Head, Rule, Symbol, Term};
use crate::space::budget::Budget;
use crate::space::modes::{generate, variable};
use crate::space::safety::unsafe_variable;
use crate::space::{Origin, SpaceBuilder, length_of};
use crate::task::Diagnostic;
use itertools::Itertools;

/// Adds what the program makes of each rule of the modes, or with `--override-default-sm` of nothing.
pub(in crate::space) fn add_authored(
    bias: &BiasProgram,
    budget: &Budget<'_>,
    builder: &mut SpaceBuilder,
) -> Result<(), Error> {
    let task = budget.task;
    let Some(program) = task.bias.programs.first() else { return Ok(()) };
    let starts = if task.flags.bias_stands_alone { vec![(Vec::new(), 0)] } else { descriptions(bias, budget)? };
    budget.culprit.set(Some(program.span));
    let described = starts.iter().flat_map(|(description, _)| description).copied().collect();
    let mut judge = Judge::new(bias, described, budget)?;
    let atoms = judge.atoms(&RULE_PREDICATES)?;
    judge.project(atoms.iter().map(|&(_, lit)| lit))?;

    if task.flags.bias_stands_alone && atoms.len() >= task.flags.space_limit().max(1).ilog2() as usize {
        // Counting is far quicker than building the rules, so a refusal need not wait for that.
        let mut count = 0..;
        judge.each_model(&[], |_, _| budget.allow(count.next().unwrap_or_default()).map(|()| true))?;
    }

    let mut doubtful = Vec::new();
    for (description, free_literals) in starts {
        let switches = judge.switches(&description).collect_vec();
        judge.each_model(&switches, |model, cost| {
            let holding = atoms.iter().filter(|&&(_, lit)| model.holds(lit)).map(|&(atom, _)| atom).collect_vec();
            let (rule, type_atoms) = read_rule(&holding).map_err(|atom| {
                Error::input(
                    Diagnostic::error(program.span, format!("`#bias` derives `{atom}`, which is no part of a rule"))
                        .help("write literals as in `body(p(var__(1)))`, `body(naf(q))` or `body(bin_exp(\"<\",1,2))`"),
                )
            })?;
            if rule.head != Head::None || !rule.body.is_empty() {
                let length = cost.unwrap_or_else(|| length_of(&rule).saturating_sub(type_atoms + free_literals));
                builder.add_rule(&rule, length, Origin::Generated);
                doubtful.extend(unsafe_variable(&rule).map(|_| rule));
            }
            budget.allow(builder.space().len()).map(|()| true)
        })?;
    }
    match crate::plain::faults(task, doubtful.iter().map(|rule| (rule, None)), budget.cancel)?.into_iter().next() {
        Some(fault) => Err(Error::input(Diagnostic { span: Some(program.span), ..fault })),
        None => Ok(()),
    }
}

/// Each rule of the modes, under each naming that may matter, with the number of its free type atoms.
fn descriptions(bias: &BiasProgram, budget: &Budget<'_>) -> Result<Vec<(Vec<Symbol>, u32)>, Error> {
    let mut drafts = SpaceBuilder::default();
    generate(bias, budget, &mut drafts)?;
    let (space, mut all) = (drafts.space(), Vec::new());
    for id in space.ids() {
        let rule = space.rule(id);
        let free_literals = length_of(&rule).saturating_sub(space.length(id));
        for named in namings(bias, &rule) {
            budget.hold(all.len())?;
            all.push((describe(&named), free_literals));
        }
    }
    Ok(all)
}

/// `rule` with its variables called `V1`, `V2`, ... in every order that may matter.
pub(super) fn namings(bias: &BiasProgram, rule: &Rule) -> impl Iterator<Item = Rule> {
    let names = rule.variables();
    (0..names.len()).permutations(names.len()).take(if bias.naming_matters { usize::MAX } else { 1 }).map(
        move |order| {
            rule.rewrite(&mut |term| match term {
                Term::Variable(name) => names.iter().position(|known| known == name).map(|at| variable(order[at])),
                _ => None,
            })
        },
    )
}
