//! Safety as the modes see it: only positive atoms bind variables, and `=` binds none.

use super::modes::each_bound;
use crate::asp::{BodyLiteral, Head, Literal, Name, Rule, Sign, Term};

/// A variable of `rule` that no positive atom binds; `_` if one stands outside the body's atoms.
pub(super) fn unsafe_variable(rule: &Rule) -> Option<Name> {
    let plain =
        rule.body.iter().filter_map(|part| if let BodyLiteral::Plain(literal) = part { Some(literal) } else { None });
    let global = bound_by(plain);
    let mut found = None;
    let mut check = |term: &Term, local: &[Name], in_body_atom: bool| {
        term.walk(&mut |inner| match inner {
            Term::Variable(name) if !global.contains(name) && !local.contains(name) => _ = found.get_or_insert(*name),
            Term::Anonymous if !in_body_atom => _ = found.get_or_insert(Name::new("_")),
            _ => {}
        });
    };
    let mut elements = Vec::new();
    match &rule.head {
        Head::Disjunction(all) => elements.extend(all.iter().map(|one| (Some(&one.literal), &one.condition))),
        Head::Aggregate(choice) => {
            choice.guards().for_each(|(_, bound)| check(bound, &[], false));
            elements.extend(choice.elements.iter().map(|one| (one.literal.as_ref(), &one.condition)));
        }
        head => head.each_term(&mut |term| check(term, &[], false)),
    }
    for part in &rule.body {
        match part {
            BodyLiteral::Conditional(one) => elements.push((Some(&one.literal), &one.condition)),
            _ => part.each_term(&mut |term| check(term, &[], matches!(part, BodyLiteral::Plain(Literal::Atom(..))))),
        }
    }
    for (literal, condition) in elements {
        let local = bound_by(condition);
        literal.into_iter().chain(condition).for_each(|one| one.each_term(&mut |term| check(term, &local, false)));
    }
    found
}

fn bound_by<'a>(literals: impl IntoIterator<Item = &'a Literal>) -> Vec<Name> {
    let mut bound = Vec::new();
    for literal in literals {
        if let Literal::Atom(Sign::Positive, atom) = literal {
            each_bound(atom.term(), &mut |name| bound.push(name));
        }
    }
    bound
}
