//! Classification and preferences against enumeration, through edits. Each rule needs one fact, so a score
//! takes no solver, and tasks can be larger than those that brute force judges.

use super::{score, seeds, traced, tuned};
use fastrand::Rng;
use itertools::Itertools;
use laslab::learner::{Memory, Options, Query, Tuning, Verdict};
use rayon::prelude::*;

const RULES: usize = 10;

/// Rules, or the facts that they need, as bits.
type Set = u32;

fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..RULES).filter(move |rule| set >> rule & 1 == 1)
}

fn facts(set: Set) -> String {
    members(set).map(|rule| format!("f{rule}.")).join(" ")
}

/// A rule derives one of the classes or, if there are none, adds a weight at one of three levels.
struct Model {
    classes: usize,
    lengths: [u64; RULES],
    weights: [i32; RULES],
}

#[derive(Clone, Copy)]
enum Label {
    /// The facts, and as bits the classes that they are in.
    Classes(Set, usize),
    Better(Set, Set),
}

type Example = (Label, Option<u64>);

impl Model {
    fn classes_of(&self, fired: Set) -> usize {
        members(fired).fold(0, |all, rule| all | 1 << (rule % self.classes))
    }

    fn costs(&self, fired: Set) -> [i32; 3] {
        [2, 1, 0].map(|level| members(fired).filter(|rule| rule % 3 == level).map(|rule| self.weights[rule]).sum())
    }

    /// An example that `hidden` covers, unless it is `wrong`.
    fn label(&self, hidden: Set, wrong: bool, rng: &mut Rng) -> Label {
        let mut sets = std::iter::repeat_with(|| rng.u32(..) & rng.u32(..)).tuples();
        let differ = |&(a, b): &(Set, Set)| self.costs(a & hidden) != self.costs(b & hidden);
        match sets.find(|pair| self.classes > 0 || differ(pair)).expect("it goes on for ever") {
            (a, _) if self.classes > 0 => Label::Classes(a, self.classes_of(a & hidden) ^ usize::from(wrong)),
            (a, b) if (self.costs(a & hidden) < self.costs(b & hidden)) != wrong => Label::Better(a, b),
            (a, b) => Label::Better(b, a),
        }
    }

    fn score(&self, examples: &[Example], held: Set) -> Option<u64> {
        let covers = |label| match label {
            Label::Classes(facts, classes) => self.classes_of(facts & held) == classes,
            Label::Better(a, b) => self.costs(a & held) < self.costs(b & held),
        };
        let paid = examples.iter().filter(|&&(label, _)| !covers(label)).map(|&(_, penalty)| penalty);
        paid.chain(members(held).map(|rule| Some(self.lengths[rule]))).sum()
    }

    fn text(&self, examples: &[Example]) -> String {
        let rule = |rule: usize| match (self.lengths[rule], self.classes) {
            (length, 0) => format!("{length} ~ :~ f{rule}. [{}@{}, {rule}]", self.weights[rule], rule % 3),
            (length, classes) => format!("{length} ~ c{} :- f{rule}.", rule % classes),
        };
        let example = |(id, &(label, penalty)): (usize, &Example)| {
            let name = penalty.map_or(format!("e{id}"), |penalty| format!("e{id}@{penalty}"));
            match label {
                Label::Classes(set, classes) => {
                    let atoms = |bit| {
                        (0..self.classes).filter(|at| classes >> at & 1 == bit).map(|at| format!("c{at}")).join(",")
                    };
                    format!("#pos({name}, {{{}}}, {{{}}}, {{{}}}).", atoms(1), atoms(0), facts(set))
                }
                Label::Better(a, b) => format!(
                    "#pos(a{id}, {{}}, {{}}, {{{}}}). #pos(b{id}, {{}}, {{}}, {{{}}}). #brave_ordering({name}, a{id}, b{id}).",
                    facts(a),
                    facts(b)
                ),
            }
        };
        (0..RULES).map(rule).chain(examples.iter().enumerate().map(example)).join("\n")
    }
}

fn check(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let (lengths, weights) = ([(); RULES].map(|()| rng.u64(1..=4)), [(); RULES].map(|()| [-1, 1, 2][rng.usize(..3)]));
    let model = Model { classes: rng.usize(..3), lengths, weights };
    let (hidden, dearest, hard) =
        (rng.u32(..) & rng.u32(..) | 1 << rng.usize(..RULES), rng.u64(1..=4), [0, 3, 100][rng.usize(..3)]);
    let example = |rng: &mut Rng| {
        let penalty = (rng.u32(..100) >= hard).then(|| rng.u64(1..=dearest));
        (model.label(hidden, rng.u32(..100) < if penalty.is_some() { 20 } else { 3 }, rng), penalty)
    };
    let mut examples = (0..rng.usize(3..30)).map(|_| example(&mut rng)).collect_vec();
    let tuning = Tuning { first_updates: 1 << rng.u32(8..24), first_conflicts: rng.u64(..3), ..Tuning::EAGER };
    let mut memory = Memory::default();
    for _ in 0..6 {
        let text = model.text(&examples);
        let least = (0..1 << RULES).filter_map(|held| model.score(&examples, held)).min_set();
        let mut learner = tuned(&text, Options::default(), tuning);
        learner.recall(&memory);
        let (outcome, _) = traced(&mut learner, &Query::default());
        assert_eq!(score(&outcome), least.first().copied(), "seed {seed}:\n{text}");
        memory = learner.hand_over();
        if let (Verdict::Optimal(first), cap @ 1..) = (outcome.verdict, [0, 1, 1000][rng.usize(..3)]) {
            assert_eq!(outcome.lower_bound, first.score, "seed {seed}:\n{text}");
            let ties = learner.optima(&Query::default(), first, cap).unwrap().hypotheses;
            assert_eq!(ties.len(), least.len().min(cap), "seed {seed}:\n{text}");
            learner.share_ties(&memory);
        }
        let at = rng.usize(..examples.len());
        match rng.u32(..4) {
            0 if examples.len() > 1 => _ = examples.remove(at),
            1 => examples[at] = example(&mut rng),
            2 => examples[at].1 = rng.u64(..6).checked_sub(1),
            _ => examples.insert(at, example(&mut rng)),
        }
    }
}

#[test]
fn flat_tasks_agree_with_enumeration() {
    seeds(8).into_par_iter().for_each(check);
}
