//! Places inside a join at which clingo's grounder can be stopped.
//!
//! By itself it heeds a cancellation only when it emits a rule, and a join can run for hours without
//! one. But it calls `@` functions as soon as their arguments are bound, and such a call may fail.

use crate::asp::{Aggregate, BodyLiteral, Conditional, Head, Literal, Name, Relation, Rule, Term};
use crate::clingo::CHECKPOINT;
use itertools::Itertools;

/// `rule`, with a test that always holds for each variable of its body and its conditions.
pub fn with_checkpoints(rule: &Rule, line: usize) -> Rule {
    let checkpoints = |literals: &mut dyn Iterator<Item = &Literal>| {
        let mut variables = Vec::new();
        let mut note = |term: &Term| variables.extend(matches!(term, Term::Variable(_)).then(|| term.clone()));
        literals.for_each(|literal| literal.each_term(&mut |term| term.walk(&mut note)));
        let call = |variable| Term::function(Name::new(CHECKPOINT), vec![Term::number(line as i32), variable]);
        let test = |variable| Literal::Comparison(call(variable), Relation::Equal, Term::number(0));
        variables.into_iter().unique().map(test).collect_vec()
    };
    let guard = |condition: &mut Vec<Literal>| condition.extend(checkpoints(&mut condition.iter()));
    let in_aggregate =
        |aggregate: &mut Aggregate| aggregate.elements.iter_mut().for_each(|it| guard(&mut it.condition));
    let mut guarded = rule.clone();
    match &mut guarded.head {
        Head::Aggregate(aggregate) => in_aggregate(aggregate),
        Head::Disjunction(all) => all.iter_mut().for_each(|Conditional { condition, .. }| guard(condition)),
        _ => {}
    }
    for part in &mut guarded.body {
        match part {
            BodyLiteral::Aggregate(_, aggregate) => in_aggregate(aggregate),
            BodyLiteral::Conditional(conditional) => guard(&mut conditional.condition),
            BodyLiteral::Plain(_) => {}
        }
    }
    let mut plain = rule.body.iter().filter_map(|part| if let BodyLiteral::Plain(it) = part { Some(it) } else { None });
    guarded.body.extend(checkpoints(&mut plain).into_iter().map(BodyLiteral::Plain));
    guarded
}
