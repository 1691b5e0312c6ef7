//! Brute force: clingo lists every answer set under every subset of the space, and the definitions
//! of coverage are applied to the lists. It uses neither the learner's grounder nor its search.

use laslab::Cancel;
use laslab::asp::{BodyLiteral, Literal, Symbol, parse_rule};
use laslab::plain::{Costs, Listing, Program};
use laslab::space::{RuleId, Space};
use laslab::task::{ContextId, ExampleId, ExampleKind, Partial, Task};
use std::ops::ControlFlow;

/// A subset of the space, one bit for each rule.
pub type Subset = usize;

pub fn rules_of(subset: Subset) -> Vec<RuleId> {
    (0..usize::BITS).filter(|bit| subset >> bit & 1 == 1).map(RuleId).collect()
}

pub fn subset_of(rules: &[RuleId]) -> Subset {
    rules.iter().map(|rule| 1 << rule.0).sum()
}

pub struct Oracle {
    /// For each example and subset, the distinct costs of the accepting answer sets.
    accepting: Vec<Vec<Vec<Costs>>>,
    pub subsets: usize,
}

impl Oracle {
    pub fn new(task: &Task, space: &Space) -> Self {
        let subsets = 1 << space.len();
        let mut accepting = vec![vec![Vec::<Costs>::new(); subsets]; task.examples.len()];
        for context in (0..task.contexts.len() as u32).map(ContextId) {
            let mut listing = Listing::of(task, context, &[]);
            let mut switches = Vec::new();
            for id in space.ids() {
                let switch = parse_rule(&format!("oracle({})", id.0)).unwrap();
                let mut rule = space.rule(id);
                rule.body.extend(switch.head.derived().map(|atom| BodyLiteral::Plain(Literal::positive(atom.clone()))));
                listing.push(&rule, None);
                listing.push_line(format!("{{ oracle({}) }}.", id.0), None);
                switches.push(switch.as_fact().unwrap());
            }
            let mut program = Program::ground(task, &listing, &Cancel::new()).unwrap();
            let literal = |atom: &Symbol| program.control.literal(*atom).unwrap().unwrap();
            let (switches, tuples): (Vec<_>, _) = (switches.iter().map(literal).collect(), program.tuples().unwrap());
            let here = |partial: &&Partial| partial.context == context;
            let goal =
                |id: ExampleId| Some((id, program.assumptions(task.example(id).partial().filter(here)?).unwrap()?));
            let goals: Vec<_> = task.example_ids().filter_map(goal).collect();
            let list = |model: &laslab::clingo::Model<'_>| {
                let subset: Subset =
                    switches.iter().enumerate().map(|(bit, &lit)| usize::from(model.holds(lit)) << bit).sum();
                let mut costs = Costs::default();
                for tuple in tuples.iter().filter(|tuple| model.holds(tuple.lit)) {
                    *costs.0.entry(tuple.level).or_default() += i64::from(tuple.weight);
                }
                for (id, _) in goals.iter().filter(|(_, goal)| goal.iter().all(|&lit| model.holds(lit))) {
                    let known = &mut accepting[id.index()][subset];
                    if !known.iter().any(|other| other.compare(&costs).is_eq()) {
                        known.push(costs.clone());
                    }
                }
                ControlFlow::Continue(())
            };
            program.control.solve(&[], list).unwrap();
        }
        Self { accepting, subsets }
    }

    /// `task` may differ from the oracle's own in its examples' signs, relations and penalties.
    pub fn covers(&self, task: &Task, subset: Subset, id: ExampleId) -> bool {
        let accepting = |id: ExampleId| &self.accepting[id.index()][subset];
        match task.example(id).kind {
            ExampleKind::Positive(_) => !accepting(id).is_empty(),
            ExampleKind::Negative(_) => accepting(id).is_empty(),
            ExampleKind::Ordering(ordering) => {
                let pairs = itertools::iproduct!(accepting(ordering.left), accepting(ordering.right));
                let mut ordered = pairs.map(|(left, right)| ordering.relation.holds(left.compare(right)));
                if ordering.cautious { ordered.all(|holds| holds) } else { ordered.any(|holds| holds) }
            }
        }
    }

    /// `None` if the subset is no solution.
    pub fn score(&self, task: &Task, space: &Space, subset: Subset, ignored: &[ExampleId]) -> Option<u64> {
        let uncovered = task.example_ids().filter(|id| !ignored.contains(id) && !self.covers(task, subset, *id));
        let penalties: Option<u64> = uncovered.map(|id| task.example(id).penalty.map(u64::from)).sum();
        let score = penalties? + space.total_length(&rules_of(subset));
        task.max_penalty.as_ref().is_none_or(|limit| score <= limit.value).then_some(score)
    }
}
