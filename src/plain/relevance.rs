//! Leaving out the facts and definite rules that nothing reads.
//!
//! They cannot remove an answer set or change a verdict, yet in real tasks they are most of the text.

use crate::asp::{BodyLiteral, Head, Literal, Rule, Sign, Signature};
use crate::task::Partial;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Relevance(FxHashSet<Signature>);

/// The predicate of a fact or definite rule.
fn definite_head(rule: &Rule) -> Option<Signature> {
    let Head::Atom(atom) = &rule.head else { return None };
    let definite = |part: &BodyLiteral| {
        matches!(part, BodyLiteral::Plain(Literal::Atom(Sign::Positive, _) | Literal::Comparison(..)))
    };
    (rule.body.iter().all(definite) && !atom.term().has_pool()).then(|| atom.signature()).filter(|head| !head.negated)
}

impl Relevance {
    pub fn new<'a>(rules: impl Iterator<Item = &'a Rule>, examples: impl Iterator<Item = &'a Partial>) -> Self {
        let mut wanted = Vec::new();
        let mut reads = FxHashMap::<Signature, Vec<Signature>>::default();
        for rule in rules {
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
        Self(relevant)
    }

    pub fn keeps(&self, rule: &Rule) -> bool {
        definite_head(rule).is_none_or(|head| self.0.contains(&head))
    }
}
