//! Listing the hypotheses that tie for the least score.

use super::{Hypothesis, Learner, Query, Verdict, search};
use crate::Error;
use crate::space::RuleId;
use indexmap::IndexSet;

/// Every hypothesis of least score, but for those that only add rules of length 0 to another.
#[derive(Clone, Debug)]
pub struct Optima {
    pub hypotheses: Vec<Hypothesis>,
    /// `false` if the cap or a cancellation cut the list.
    pub complete: bool,
}

impl Learner {
    /// The hypotheses that tie with `first`, an optimum of `query`; it leads the list.
    pub fn optima(&mut self, query: &Query, first: Hypothesis, cap: usize) -> Result<Optima, Error> {
        let mut further = Query { max_score: Some(first.score), ..query.clone() };
        let (mut hypotheses, mut swaps, mut images) = (vec![first], None, IndexSet::new());
        let optima = loop {
            further.listed.extend(hypotheses.last().cloned());
            // A mirror image of a tie needs checking, but no search.
            if let ([_, .., last], true) = (&hypotheses[..], query.is_plain() && self.space.is_priced()) {
                let all = || search::swaps(&self.task, &self.space, self.space.len(), &self.cancel);
                images.insert(last.rules.clone());
                images.extend(swaps.get_or_insert_with(all).iter().map(|swap| search::mirrored(&last.rules, swap)));
            }
            // `images` begins with the ties after the first, in their order.
            let is_new = |image: &&Vec<RuleId>| **image != hypotheses[0].rules;
            further.pinned = images.iter().filter(is_new).nth(hypotheses.len() - 1).unwrap_or(&query.pinned).clone();
            match self.run(&further, &mut drop)?.verdict {
                Verdict::Optimal(next) if hypotheses.len() < cap => hypotheses.push(next),
                ended => {
                    break Optima {
                        hypotheses,
                        complete: ended == Verdict::NoSolution && further.pinned == query.pinned,
                    };
                }
            }
        };
        if query.is_plain() {
            self.note_ties(&optima);
        }
        Ok(optima)
    }
}
