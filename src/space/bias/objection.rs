//! Which part of a `#bias` program rejects a rule.

use super::vocabulary::describe;
use super::{BiasProgram, Judge, Role};
use crate::Error;
use crate::asp::{Head, Rule, Term};
use crate::space::budget::Budget;
use crate::space::modes::variable;
use crate::task::Span;
use itertools::Itertools;

/// The first constraint with which no naming of `rule` passes; `None` if one passes them all.
pub(in crate::space) fn objection(bias: &BiasProgram, rule: &Rule, budget: &Budget<'_>) -> Result<Option<Span>, Error> {
    if bias.role == Role::Idle {
        return Ok(None);
    }
    let described = namings(bias, rule).map(|named| budget.step().map(|()| describe(&named))).try_collect();
    let described: Vec<_> = described?;
    let constraints = bias.rules.iter().positions(|rule| rule.value.head == Head::None).collect_vec();
    let passes = |count: usize| -> Result<bool, Error> {
        let kept = bias.rules.iter().enumerate().filter(|(at, _)| !constraints[count..].contains(at));
        let part = BiasProgram { rules: kept.map(|(_, rule)| rule.clone()).collect(), ..bias.clone() };
        let mut judge = Judge::new(&part, described.concat(), budget)?;
        let switches = described.iter().map(|description| judge.switches(description).collect_vec()).collect_vec();
        switches.iter().map(|switches| judge.length(switches, 0)).process_results(|all| all.flatten().count() > 0)
    };
    if passes(constraints.len())? {
        return Ok(None);
    }
    if !passes(0)? {
        return Ok(budget.task.bias.programs.first().map(|program| program.span));
    }
    // The first `low` constraints pass, and the first `high` do not.
    let (mut low, mut high) = (0, constraints.len());
    while high - low > 1 {
        let middle = low.midpoint(high);
        if passes(middle)? { low = middle } else { high = middle }
    }
    Ok(Some(bias.rules[constraints[low]].span))
}

/// `rule` with its variables called `V1`, `V2`, ... in every order that may matter.
fn namings(bias: &BiasProgram, rule: &Rule) -> impl Iterator<Item = Rule> {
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
