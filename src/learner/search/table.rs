//! An ordering's constraint as numbers: what each answer set of either side costs, switch by switch.
//!
//! This is possible when candidates change only costs, and each side has few answer sets.

use super::shortlist::{SetId, Shortlist};
use crate::asp::Relation;
use crate::ground::{Program, Values};
use crate::learner::Fragment;
use crate::learner::solver::Solver;
use crate::space::RuleSet;
use crate::{Cancel, Error};
use itertools::Itertools;
use std::collections::BTreeMap;

const MAX_ANSWER_SETS: usize = 64;

/// One answer set's cost: for each level and set of rules, the weight that `any` of the set adds.
/// The constant has no set.
pub type Price = BTreeMap<(i32, Option<SetId>), i64>;

/// It holds when some price of the first side stands in `relation` to some price of the second.
pub struct Table {
    pub sides: Vec<Vec<Price>>,
    pub relation: Relation,
}

impl Table {
    /// Its sets are unions of the fragment's switches, so `shortlist` needs only to number them.
    pub fn of(fragment: &Fragment, shortlist: &mut Shortlist, cancel: &Cancel) -> Result<Option<Self>, Error> {
        let unconditional = fragment.unless.iter().all(|clause| clause.wanted.is_empty() && clause.unwanted.is_empty());
        let Some(relation) = fragment.order.filter(|_| unconditional) else { return Ok(None) };
        let mut sides = Vec::new();
        for part in &fragment.parts {
            let (weak, rest) = part.split_costs();
            let Some(answer_sets) = answer_sets(rest, cancel)? else { return Ok(None) };
            sides.push(answer_sets.iter().map(|values| price(&weak, values, shortlist)).unique().collect());
        }
        Ok(Some(Self { sides, relation }))
    }
}

fn answer_sets(program: Program, cancel: &Cancel) -> Result<Option<Vec<Values>>, Error> {
    if program.rules.iter().any(|rule| rule.switch.is_some()) {
        return Ok(None);
    }
    let (known, open) = program.simplified_as_is();
    if open.rules.is_empty() {
        return Ok(Some(vec![known]));
    }
    let found = Solver::new(&[&open], cancel)?.answer_sets(&[], &[&known], MAX_ANSWER_SETS + 1)?;
    Ok((found.len() <= MAX_ANSWER_SETS).then_some(found))
}

fn price(weak: &Program, answer_set: &Values, shortlist: &mut Shortlist) -> Price {
    let (definitions, mut price) = (weak.definitions(), Price::new());
    for tuple in &weak.tuples {
        let rules =
            tuple.atom.iter().flat_map(|atom| definitions.of(atom.atom())).map(|&index| &weak.rules[index as usize]);
        let switches: Option<Vec<_>> =
            rules.filter(|rule| rule.body.holds(|lit| answer_set.holds(lit))).map(|rule| rule.switch).collect();
        let set = match switches.filter(|_| tuple.atom.is_some()) {
            Some(switches) if switches.is_empty() => continue,
            Some(switches) => {
                Some(shortlist.intern(&RuleSet::union(switches.iter().map(|&switch| weak.rules_of(switch)))))
            }
            None => None,
        };
        *price.entry((tuple.level, set)).or_default() += i64::from(tuple.weight);
    }
    price
}
