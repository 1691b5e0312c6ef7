//! Noisy classification against enumeration, with more rules and examples than clingo could list answer sets for.

use super::{score, traced, tuned};
use itertools::Itertools;
use laslab::learner::{Options, Query, Tuning, Verdict};

const RULES: usize = 10;

/// An item is in each class or out of it, and each rule puts some items into one class.
struct Item {
    /// For each class, the rules that put it there, and whether they should.
    classes: Vec<(u32, bool)>,
    penalty: Option<u64>,
}

impl Item {
    fn cost(&self, held: u32) -> Option<u64> {
        if self.classes.iter().all(|&(rules, wanted)| (rules & held != 0) == wanted) { Some(0) } else { self.penalty }
    }

    fn text(&self, id: usize) -> String {
        let classes =
            |sign| self.classes.iter().positions(|&(_, wanted)| wanted == sign).map(|at| format!("c{at}")).join(",");
        let fires = |&rule: &usize| self.classes.iter().any(|(rules, _)| rules >> rule & 1 == 1);
        let facts = (0..RULES).filter(fires).map(|rule| format!("f{rule}.")).join(" ");
        let penalty = self.penalty.map_or(String::new(), |penalty| format!("@{penalty}"));
        format!("#pos(e{id}{penalty}, {{{}}}, {{{}}}, {{{facts}}}).", classes(true), classes(false))
    }
}

#[test]
fn noisy_classification_agrees_with_enumeration() {
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (classes, hidden, dearest) = (rng.usize(1..=2), rng.u32(..) & rng.u32(..), rng.u64(1..=4));
        let lengths = [(); RULES].map(|()| rng.u64(1..=4));
        let item = |_| {
            let class = |class| {
                let rules: u32 =
                    (class..RULES).step_by(classes).filter(|_| rng.u32(..4) == 0).map(|rule| 1 << rule).sum();
                (rules, (rules & hidden != 0) != (rng.u32(..5) == 0))
            };
            Item {
                classes: (0..classes).map(class).collect(),
                penalty: (rng.u32(..40) > 0).then(|| rng.u64(1..=dearest)),
            }
        };
        let items = (0..40).map(item).collect_vec();
        let rules =
            lengths.iter().enumerate().map(|(rule, length)| format!("{length} ~ c{} :- f{rule}.", rule % classes));
        let text = rules.chain(items.iter().enumerate().map(|(id, item)| item.text(id))).join("\n");

        let length = |held: u32| (0..RULES).filter(|rule| held >> rule & 1 == 1).map(|rule| lengths[rule]).sum::<u64>();
        let total = |held| Some(length(held) + items.iter().map(|item| item.cost(held)).sum::<Option<u64>>()?);
        let least = (0..1 << RULES).filter_map(total).min_set();
        let tuning = Tuning { first_updates: 1 << (8 + seed % 16), ..Tuning::EAGER };
        let mut learner = tuned(&text, Options::default(), tuning);
        let (outcome, _) = traced(&mut learner, &Query::default());
        assert_eq!(score(&outcome), least.first().copied(), "{text}");
        if let Verdict::Optimal(first) = outcome.verdict {
            assert_eq!(learner.optima(&Query::default(), first, 1000).unwrap().hypotheses.len(), least.len(), "{text}");
        }
    }
}
