//! Causes that lie in a conflict's own examples.

use super::Cause;
use crate::Error;
use crate::asp::Symbol;
use crate::explain::inquiry::{Activity, Inquiry};
use crate::ground::{Goal, Grounder, Request};
use crate::learner::Query;
use crate::plain::{Listing, Program};
use crate::task::{Example, ExampleId, ExampleKind, Partial, Task};
use std::collections::BTreeSet;

impl Inquiry<'_> {
    pub(super) fn inherent_causes(&mut self, conflict: &[ExampleId], causes: &mut Vec<Cause>) -> Result<(), Error> {
        let task = self.task.clone();
        match *conflict {
            [first, second] => causes.extend(clash(&task, first, second).or_else(|| clash(&task, second, first))),
            [only] => match &task.example(only).kind {
                ExampleKind::Positive(partial) => causes.extend(self.lone_cause(only, partial, conflict)?),
                ExampleKind::Negative(_) => {}
                ExampleKind::Ordering(ordering) if ordering.cautious => {}
                ExampleKind::Ordering(ordering) => {
                    for (side, partial) in [ordering.left, ordering.right].into_iter().zip(task.sides(ordering)) {
                        if causes.is_empty() {
                            causes.extend(self.lone_cause(side, partial, conflict)?);
                        }
                    }
                }
            },
            _ => {}
        }
        Ok(())
    }

    /// Why no hypothesis gives `partial` an accepting answer set.
    fn lone_cause(
        &mut self,
        example: ExampleId,
        partial: &Partial,
        conflict: &[ExampleId],
    ) -> Result<Option<Cause>, Error> {
        if let Some(&atom) = partial.inclusions.iter().find(|&&atom| excludes(partial, atom)) {
            return Ok(Some(Cause::SelfContradiction { example, atom }));
        }
        if self.has_no_answer_set(example, partial)? {
            return Ok(Some(Cause::NoAnswerSet { example }));
        }
        let grounder = Grounder::new(self.task.clone(), self.space.clone(), &self.cancel)?;
        let request = Request { context: partial.context, partials: vec![partial], costs: false, narrow: false };
        let Goal::Underivable(atom) = grounder.ground(&request, None)?.goals[0] else { return Ok(None) };
        let headless = self.headless(atom, partial.context);
        let generator = headless.map(|predicate| self.generator(predicate, atom, partial.context, conflict));
        Ok(Some(Cause::Underivable { example, atom, headless, generator: generator.transpose()?.flatten() }))
    }

    fn has_no_answer_set(&mut self, example: ExampleId, partial: &Partial) -> Result<bool, Error> {
        let (task, open) = (&*self.task, Partial::open(partial.context));
        if Program::ground(task, &Listing::of(task, partial.context, &[]), &self.cancel)?.accepts(&open)? {
            return Ok(false);
        }
        // A learned rule may be what the background's constraints are waiting for.
        let any = Example { kind: ExampleKind::Positive(open), penalty: None, ..task.example(example).clone() };
        let alone = Task { examples: vec![any], max_penalty: None, ..task.clone() };
        Ok(self.variant(alone, Some(self.space.clone()))?.best(&Query::default(), Activity::Learning)?.is_none())
    }
}

fn excludes(partial: &Partial, atom: Symbol) -> bool {
    partial.exclusions.contains(&atom)
        || partial.excluded_patterns.iter().any(|pattern| pattern.term().matches(atom, &mut Vec::new()))
}

/// How the positive example `first` is at odds with `second`, if they share a context.
fn clash(task: &Task, first: ExampleId, second: ExampleId) -> Option<Cause> {
    let (ExampleKind::Positive(own), other) = (&task.example(first).kind, task.example(second).partial()?) else {
        return None;
    };
    let rules = |partial: &Partial| BTreeSet::from_iter(task.context(partial.context).rules.iter().map(|r| &r.value));
    if rules(own) != rules(other) {
        return None;
    }
    if let ExampleKind::Positive(_) = task.example(second).kind {
        let atom = *own.inclusions.iter().find(|&&atom| excludes(other, atom))?;
        // Under a bound, the hypothesis that serves both may only be too dear.
        return task.max_penalty.is_none().then_some(Cause::Opposed { including: first, excluding: second, atom });
    }
    let extends = other.inclusions.iter().all(|atom| own.inclusions.contains(atom))
        && other.exclusions.iter().all(|&atom| excludes(own, atom))
        && other.excluded_patterns.iter().all(|pattern| own.excluded_patterns.contains(pattern));
    extends.then_some(Cause::Contradiction { positive: first, negative: second })
}
