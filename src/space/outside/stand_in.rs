//! The rule of a space that makes a given rule needless.

use crate::asp::{BodyLiteral, Head, Literal, Name, Rule, Term};
use crate::space::fit::literals_match;
use crate::space::length::bounds;
use crate::space::{RuleId, Space};

pub(super) fn find(space: &Space, rule: &Rule) -> Option<RuleId> {
    let mut forms = vec![rule.clone()];
    if let Head::Aggregate(choice) = &rule.head
        && choice.elements.iter().all(|element| element.condition.is_empty())
        && bounds(choice).0 as usize > choice.elements.len()
    {
        forms.push(Rule { head: Head::None, body: rule.body.clone() });
    }
    let mut at = 0;
    while let Some(form) = forms.get(at) {
        forms.extend(shortened(form));
        at += 1;
    }
    space.find_all(&forms).into_iter().flatten().min()
}

/// `rule` with a proper part of its body, if that means the same.
fn shortened(rule: &Rule) -> Option<Rule> {
    let (plain, others): (Vec<_>, Vec<_>) = rule.body.iter().partition(|part| matches!(part, BodyLiteral::Plain(_)));
    let rest = Rule { head: rule.head.clone(), body: others.into_iter().cloned().collect() };
    let fixed: Vec<_> = rest.variables().into_iter().map(|name| (name, Term::Variable(name))).collect();
    let mut literals = Vec::new();
    plain.iter().for_each(|part| part.each_literal(&mut |literal| literals.push(literal)));
    (0..literals.len()).find_map(|dropped| {
        let targets = [&literals[..dropped], &literals[dropped + 1..]].concat();
        let mut image = embed(&literals, &targets, &fixed)?;
        image.sort_unstable();
        image.dedup();
        let kept = image.into_iter().map(|at| BodyLiteral::Plain(targets[at].clone()));
        Some(Rule { head: rest.head.clone(), body: kept.chain(rest.body.iter().cloned()).collect() })
    })
}

/// Where an extension of `substitution` puts each of `literals` among `targets`.
fn embed(literals: &[&Literal], targets: &[&Literal], substitution: &[(Name, Term)]) -> Option<Vec<usize>> {
    let Some((&literal, rest)) = literals.split_first() else { return Some(Vec::new()) };
    let sign = |literal: &Literal| if let Literal::Atom(sign, _) = literal { Some(*sign) } else { None };
    targets.iter().enumerate().filter(|(_, target)| sign(target) == sign(literal)).find_map(|(at, target)| {
        let mut extended = substitution.to_vec();
        let mut bind = |pattern: &Term, term: &Term| {
            let Term::Variable(name) = pattern else { return None };
            let known = extended.iter().find(|(bound, _)| bound == name).map(|(_, known)| known == term);
            extended.push((*name, term.clone()));
            Some(known.unwrap_or(true))
        };
        literals_match(literal, target, &mut bind).then_some(())?;
        Some([vec![at], embed(rest, targets, &extended)?].concat())
    })
}
