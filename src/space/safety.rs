//! Safety as the modes see it: only positive atoms bind variables, and `=` binds none.

use super::modes::each_bound;
use crate::asp::{BodyLiteral, Head, Literal, Name, Rule, Sign, Term};

/// The variables that the positive atoms of `rule`'s plain body bind.
pub(super) fn bound_by_body(rule: &Rule) -> Vec<Name> {
    bound_by(rule.body.iter().filter_map(|part| if let BodyLiteral::Plain(plain) = part { Some(plain) } else { None }))
}

/// The variables of `rule` that no positive atom binds, with `_` if one stands outside the body's atoms.
pub(super) fn loose_variables(rule: &Rule) -> Vec<Name> {
    let (global, mut found) = (bound_by_body(rule), Vec::new());
    let mut check = |term: &Term, local: &[Name], in_body_atom: bool| {
        term.walk(&mut |inner| match inner {
            Term::Variable(name) if !global.contains(name) && !local.contains(name) => found.push(*name),
            Term::Anonymous if !in_body_atom => found.push(Name::new("_")),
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
