//! Leaving out the facts and definite rules that nothing reads, and the rules that wait for a missing fact.
//!
//! They cannot remove an answer set or change a verdict, yet in real tasks they are most of the text.

use crate::asp::{BodyLiteral, Head, Literal, Rule, Sign, Signature, Symbol};
use crate::task::Partial;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Relevance {
    read: FxHashSet<Signature>,
    /// Ground body atoms that are no facts, of predicates that have only facts.
    missing: FxHashSet<Symbol>,
}

/// The ground atoms without which the rule's body is false.
fn guards(rule: &Rule) -> impl Iterator<Item = Symbol> {
    rule.body.iter().filter_map(|part| match part {
        BodyLiteral::Plain(Literal::Atom(Sign::Positive, atom)) => atom.term().as_value(),
        _ => None,
    })
}

fn missing<'a>(rules: impl Iterator<Item = &'a Rule> + Clone) -> FxHashSet<Symbol> {
    let (mut missing, mut derived) = (FxHashSet::from_iter(rules.clone().flat_map(guards)), FxHashSet::default());
    for rule in rules {
        match rule.as_fact() {
            _ if missing.is_empty() => break,
            Some(fact) => _ = missing.remove(&fact),
            None => derived.extend(rule.head.derived().flat_map(|atom| atom.signatures())),
        }
    }
    missing.retain(|atom| atom.as_function().is_some_and(|(predicate, _)| !derived.contains(&predicate)));
    missing
}

/// The predicate of a fact or definite rule.
fn definite_head(rule: &Rule) -> Option<Signature> {
    let Head::Atom(atom) = &rule.head else { return None };
    let definite = |part: &BodyLiteral| {
        matches!(part, BodyLiteral::Plain(Literal::Atom(Sign::Positive, _) | Literal::Comparison(..)))
    };
    (rule.body.iter().all(definite) && !atom.term().has_pool()).then(|| atom.signature()).filter(|head| !head.negated)
}

impl Relevance {
    pub fn new<'a>(rules: impl Iterator<Item = &'a Rule> + Clone, examples: impl Iterator<Item = &'a Partial>) -> Self {
        let missing = missing(rules.clone());
        let mut wanted = Vec::new();
        let mut reads = FxHashMap::<Signature, Vec<Signature>>::default();
        for rule in rules.filter(|rule| !guards(rule).any(|atom| missing.contains(&atom))) {
            match definite_head(rule) {
                Some(_) if rule.body.is_empty() => {}
                Some(head) => rule.each_read(&mut |atom| reads.entry(head).or_default().extend(atom.signatures())),
                None => {
                    rule.each_read(&mut |atom| wanted.extend(atom.signatures()));
                    // `-p` clashes with `p`, and a disjunction or choice is sensitive to its other supports.
                    let derived = rule.head.derived().flat_map(|atom| atom.signatures());
                    wanted.extend(derived.flat_map(|head| [head, Signature { negated: false, ..head }]));
                }
            }
        }
        for partial in examples {
            let atoms = partial.inclusions.iter().chain(&partial.exclusions);
            wanted.extend(atoms.filter_map(|atom| Some(atom.as_function()?.0)));
            wanted.extend(partial.excluded_patterns.iter().map(|pattern| pattern.signature()));
        }
        let mut relevant = FxHashSet::default();
        while let Some(predicate) = wanted.pop() {
            if relevant.insert(predicate) {
                wanted.extend(reads.remove(&predicate).unwrap_or_default());
            }
        }
        Self { read: relevant, missing }
    }

    pub fn keeps(&self, rule: &Rule) -> bool {
        definite_head(rule).is_none_or(|head| self.read.contains(&head))
            && !guards(rule).any(|atom| self.missing.contains(&atom))
    }
}
