//! ILASP's measure of a rule.

use crate::asp::{Aggregate, Head, Relation, Rule};

/// The length that ILASP gives `rule`: its literals, with a choice head counted as its disjunctive
/// normal form. A bound that is missing, or is not a number, counts as the loosest one.
pub fn length_of(rule: &Rule) -> u32 {
    let head = match &rule.head {
        Head::None | Head::Weak(_) => 0,
        Head::Atom(_) => 1,
        Head::Disjunction(disjuncts) => disjuncts.iter().flat_map(|disjunct| disjunct.literals()).count() as u32,
        Head::Aggregate(choice) => {
            let (lower, upper) = bounds(choice);
            let conditions = choice.elements.iter().map(|element| element.condition.len() as u32).sum();
            choice_length(choice.elements.len() as u32, lower, upper).saturating_add(conditions)
        }
    };
    let mut body = 0;
    rule.body.iter().for_each(|part| part.each_literal(&mut |_| body += 1));
    head.saturating_add(body)
}

/// The least and the most atoms that a choice allows.
pub(super) fn bounds(choice: &Aggregate) -> (u32, u32) {
    let (mut lower, mut upper) = (0, None);
    for (relation, term) in choice.guards() {
        let Some(bound) = term.evaluate().and_then(|value| value.as_number()) else { continue };
        match relation {
            Relation::AtLeast => lower = bound,
            Relation::Greater => lower = bound.saturating_add(1),
            Relation::AtMost => upper = Some(bound),
            Relation::Less => upper = Some(bound.saturating_sub(1)),
            Relation::Equal => (lower, upper) = (bound, Some(bound)),
            Relation::Unequal => {}
        }
    }
    let lower = lower.max(0) as u32;
    (lower, upper.map_or(lower.max(choice.elements.len() as u32), |upper| upper.max(0) as u32))
}

/// The length of `lower { atoms } upper`. A count above `atoms` weighs as all subsets together.
pub(super) fn choice_length(atoms: u32, lower: u32, upper: u32) -> u32 {
    let impossible_counts = upper.saturating_add(1).saturating_sub(lower.max(atoms + 1));
    let mut subsets = impossible_counts.saturating_mul(2_u32.saturating_pow(atoms));
    for count in lower..=upper.min(atoms) {
        subsets = subsets.saturating_add(binomial(atoms, count));
    }
    subsets.saturating_mul(atoms)
}

fn binomial(n: u32, k: u32) -> u32 {
    let step = |value: u32, i| u32::try_from(u64::from(value) * u64::from(n - i) / u64::from(i + 1)).ok();
    (0..k.min(n - k)).try_fold(1, step).unwrap_or(u32::MAX)
}
