//! Grounding several contexts at once, when they differ only in their facts.
//!
//! Parsing the background again for each is most of a check's time. So the facts that differ become
//! inputs, and each context is a set of assumptions. That grounds every mixture of them too, so a
//! batch is kept small, and is given up if it outgrows what its contexts would cost one by one.

use super::{Listing, Program};
use crate::asp::{BodyLiteral, Name, Relation, Rule, Signature, Symbol};
use crate::clingo::Lit;
use crate::task::{Located, Task};
use crate::{Cancel, Error, parallel};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

const MAX_CONTEXTS: usize = 256;
/// How many facts a batch may have beyond twice those of its largest context.
const SPARE_FACTS: usize = 200;
/// Setting up clingo, and reading one line, cost about as much as this many ground rules.
const SETUP_COST: usize = 200;
const LINE_COST: usize = 20;

/// The rules of one context that matter.
pub type Variant<'a> = Vec<&'a Located<Rule>>;

fn facts<'a>(variant: &'a Variant<'_>) -> impl Iterator<Item = Symbol> + 'a {
    variant.iter().filter_map(|rule| rule.value.as_fact())
}

/// Whether grounding `rule` over inputs could take long without giving a rule to count: `N = #sum`
/// tries every subset.
pub fn needs_facts(rule: &Rule) -> bool {
    let assigns = |part: &BodyLiteral| match part {
        BodyLiteral::Aggregate(_, aggregate) => {
            aggregate.guards().any(|(relation, term)| relation == Relation::Equal && term.as_value().is_none())
        }
        _ => false,
    };
    rule.body.iter().any(assigns)
}

pub struct Batches<'a, F> {
    pub task: &'a Task,
    /// The background and the hypothesis.
    pub shared: &'a Listing,
    pub variants: &'a [Variant<'a>],
    /// Two predicates that the task does not use.
    pub names: [Name; 2],
    pub cancel: &'a Cancel,
    /// Called with a variant's index, a program, and the assumptions that make it that variant's.
    pub visit: F,
}

impl<R: Send, F: Fn(usize, &mut Program, &[Lit]) -> Result<R, Error> + Sync> Batches<'_, F> {
    /// What `visit` gives for each variant, in no particular order.
    pub fn run(&self, together: bool) -> Result<Vec<R>, Error> {
        let batches =
            if together { self.batches() } else { (0..self.variants.len()).map(|index| vec![index]).collect() };
        Ok(parallel::try_map(&batches, |batch| self.batch(batch))?.into_iter().flatten().collect())
    }

    fn batches(&self) -> Vec<Vec<usize>> {
        let mut alike = IndexMap::<Vec<&Rule>, Vec<usize>, FxBuildHasher>::default();
        for (index, variant) in self.variants.iter().enumerate() {
            alike
                .entry(variant.iter().map(|rule| &rule.value).filter(|rule| rule.as_fact().is_none()).collect())
                .or_default()
                .push(index);
        }
        let mut batches = Vec::new();
        for members in alike.into_values() {
            let (mut batch, mut union, mut largest) = (Vec::new(), FxHashSet::default(), 0);
            for index in members {
                union.extend(facts(&self.variants[index]));
                largest = largest.max(self.variants[index].len());
                batch.push(index);
                if batch.len() == MAX_CONTEXTS || union.len() > 2 * largest + SPARE_FACTS {
                    batches.push(std::mem::take(&mut batch));
                    (union, largest) = Default::default();
                }
            }
            batches.extend((!batch.is_empty()).then_some(batch));
        }
        batches
    }

    fn alone(&self, index: usize) -> Result<(R, usize), Error> {
        let mut listing = self.shared.clone();
        listing.extend(self.variants[index].iter().copied());
        let mut program = Program::ground(self.task, &listing, self.cancel)?;
        let cost = SETUP_COST + LINE_COST * listing.len() + program.control.ground_rules();
        Ok(((self.visit)(index, &mut program, &[])?, cost))
    }

    fn batch(&self, batch: &[usize]) -> Result<Vec<R>, Error> {
        let each = |indices: &[usize]| parallel::try_map(indices, |&index| self.alone(index).map(|(result, _)| result));
        let (&first, rest) = batch.split_first().expect("a batch has a context");
        if rest.len() < 3 {
            return each(batch);
        }
        let (result, cost) = self.alone(first)?;
        let mut results = vec![result];

        let counts = rest.iter().flat_map(|&index| facts(&self.variants[index]).unique()).counts();
        let is_input = |fact: &Symbol| counts[fact] < rest.len();
        let inputs: IndexSet<_, FxBuildHasher> =
            rest.iter().flat_map(|&index| facts(&self.variants[index])).filter(is_input).collect();
        let mut listing = self.shared.clone();
        listing.extend(
            self.variants[rest[0]]
                .iter()
                .copied()
                .filter(|rule| !rule.value.as_fact().is_some_and(|fact| is_input(&fact))),
        );
        let budget = (cost * rest.len().min(16) / 2).min(self.task.flags.ground_limit());
        let [input, on] = self.names;
        inputs.iter().for_each(|fact| listing.push_line(format_args!("{input}({fact})."), None));
        listing.push_line(format_args!("{{ {on}(F) }} :- {input}(F)."), None);
        for Signature { negated, arity, name } in inputs.iter().filter_map(|fact| Some(fact.as_function()?.0)).unique()
        {
            let atom = format!(
                "{}{name}({})",
                if negated { "-" } else { "" },
                (0..arity).map(|at| format!("X{at}")).format(",")
            );
            listing.push_line(format_args!("{atom} :- {on}({atom})."), None);
        }
        let mut program = match Program::ground_within(self.task, &listing, budget, self.cancel) {
            Err(Error::Limit(_)) => return Ok(results.into_iter().chain(each(rest)?).collect()),
            grounded => grounded?,
        };
        let switch = |&fact: &Symbol| {
            Ok(program.control.literal(Symbol::function(on, &[fact]))?.expect("every input has a choice"))
        };
        let switches = inputs.iter().map(switch).collect::<Result<Vec<_>, Error>>()?;
        for &index in rest {
            let mut given = switches.iter().map(|&switch| !switch).collect_vec();
            facts(&self.variants[index])
                .filter_map(|fact| inputs.get_index_of(&fact))
                .for_each(|at| given[at] = switches[at]);
            results.push((self.visit)(index, &mut program, &given)?);
        }
        Ok(results)
    }
}
