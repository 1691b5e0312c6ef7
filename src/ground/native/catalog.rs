//! Rules in the form that the grounder runs: each is a few plans, and a plan is an output under a
//! set of primitive tests. Equal tests and outputs are stored once, which is what joins share.

use super::expr::{Expr, Mask, Slot, bit, variables};
use crate::asp::{AggregateFunction, Relation, Signature};
use crate::space::RuleId;
use crate::task::Span;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Predicate(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TestId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct OutputId(pub u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AtomExpr {
    pub predicate: Predicate,
    pub args: Box<[Expr]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// Its arguments can be matched with nothing bound.
    Positive(AtomExpr),
    Negative(AtomExpr),
    Compare(Expr, Relation, Expr),
    Range(Slot, Expr, Expr),
    /// The mask has the variables that it shares with its rule; the others are its own.
    Nested(Arc<Nested>, Mask),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Nested {
    Conditional {
        literal: TestId,
        condition: Vec<TestId>,
    },
    Aggregate {
        negated: bool,
        function: AggregateFunction,
        guards: Vec<(Relation, Expr)>,
        elements: Vec<(Vec<Expr>, Vec<TestId>)>,
    },
}

impl Nested {
    /// The tests whose predicates must be complete before this one can be run.
    pub fn conditions(&self) -> Vec<TestId> {
        match self {
            Self::Conditional { condition, .. } => condition.clone(),
            Self::Aggregate { elements, .. } => elements.iter().flat_map(|(_, condition)| condition).copied().collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Constraint,
    /// The atom is the [`Test::Positive`] with this id.
    Derive(TestId),
    Choose(TestId),
    /// One atom of a disjunction, which only makes the atom possible.
    Disjunct(TestId),
    Either(Vec<TestId>),
    /// Weight, level and terms.
    Weak(Box<[Expr]>),
}

impl Output {
    /// The one atom that it makes possible.
    pub fn head(&self) -> Option<TestId> {
        match self {
            Self::Derive(atom) | Self::Choose(atom) | Self::Disjunct(atom) => Some(*atom),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// An index into the catalog's `spans`.
    Written(u32),
    Candidate(RuleId),
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub output: OutputId,
    /// A range of the catalog's `bodies`.
    pub body: Range<u32>,
    pub source: Source,
}

/// What the planner needs to know of a test.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    pub variables: Mask,
    /// The predicate of a positive atom.
    pub binder: Option<Predicate>,
    pub leaves: u32,
}

#[derive(Default)]
pub struct Catalog {
    pub predicates: IndexSet<Signature, FxBuildHasher>,
    tests: IndexSet<Test, FxBuildHasher>,
    summaries: Vec<Summary>,
    outputs: IndexSet<Output, FxBuildHasher>,
    output_variables: Vec<Mask>,
    pub bodies: Vec<TestId>,
    pub plans: Vec<Plan>,
    pub spans: Vec<Option<Span>>,
}

impl Catalog {
    pub fn predicate(&mut self, signature: Signature) -> Predicate {
        Predicate(self.predicates.insert_full(signature).0 as u32)
    }

    pub fn add_test(&mut self, test: Test) -> TestId {
        let (index, new) = self.tests.insert_full(test);
        if new {
            let (variables, atom) = match &self.tests[index] {
                Test::Positive(atom) => (variables(&atom.args), Some(atom)),
                Test::Negative(atom) => (variables(&atom.args), None),
                Test::Compare(left, _, right) => (left.variables() | right.variables(), None),
                Test::Range(slot, low, high) => (bit(*slot) | low.variables() | high.variables(), None),
                Test::Nested(_, shared) => (*shared, None),
            };
            let leaves = atom.map_or(0, |atom| atom.args.iter().map(Expr::leaves).sum());
            self.summaries.push(Summary { variables, binder: atom.map(|atom| atom.predicate), leaves });
        }
        TestId(index as u32)
    }

    pub fn add_output(&mut self, output: Output) -> OutputId {
        let variables = match &output {
            Output::Either(atoms) => self.variables(atoms),
            Output::Weak(exprs) => variables(exprs),
            other => self.variables(other.head().as_slice()),
        };
        let (index, new) = self.outputs.insert_full(output);
        if new {
            self.output_variables.push(variables);
        }
        OutputId(index as u32)
    }

    pub fn test(&self, id: TestId) -> &Test {
        &self.tests[id.0 as usize]
    }

    pub fn test_count(&self) -> usize {
        self.tests.len()
    }

    #[inline]
    pub fn summary(&self, id: TestId) -> &Summary {
        &self.summaries[id.0 as usize]
    }

    /// The atom of a test that is known to be one.
    #[inline]
    pub fn atom(&self, id: TestId) -> &AtomExpr {
        match self.test(id) {
            Test::Positive(atom) | Test::Negative(atom) => atom,
            _ => unreachable!("a head is an atom"),
        }
    }

    #[inline]
    pub fn output(&self, id: OutputId) -> &Output {
        &self.outputs[id.0 as usize]
    }

    #[inline]
    pub fn output_variables(&self, id: OutputId) -> Mask {
        self.output_variables[id.0 as usize]
    }

    #[inline]
    pub fn body(&self, plan: &Plan) -> &[TestId] {
        &self.bodies[plan.body.start as usize..plan.body.end as usize]
    }

    pub fn variables(&self, tests: &[TestId]) -> Mask {
        tests.iter().fold(0, |mask, &test| mask | self.summary(test).variables)
    }

    /// The variables inside a nested test, its guards apart.
    pub fn inner_variables(&self, nested: &Nested) -> Mask {
        self.variables(&nested.conditions())
            | match nested {
                Nested::Conditional { literal, .. } => self.summary(*literal).variables,
                Nested::Aggregate { elements, .. } => {
                    elements.iter().fold(0, |mask, (tuple, _)| mask | variables(tuple))
                }
            }
    }

    /// Whether `test` can run when only `bound` is known. Running it binds all its variables.
    pub fn is_ready(&self, id: TestId, bound: Mask) -> bool {
        let Summary { variables, binder, .. } = *self.summary(id);
        let open = variables & !bound;
        if open == 0 || binder.is_some() {
            return true;
        }
        let known = |expr: &Expr| expr.variables() & open == 0;
        match self.test(id) {
            Test::Compare(left, Relation::Equal, right) => {
                known(left) && right.is_matchable(bound) || known(right) && left.is_matchable(bound)
            }
            Test::Range(_, low, high) => known(low) && known(high),
            Test::Nested(nested, _) => self.assigned(nested, open).is_some(),
            _ => false,
        }
    }

    /// The variable that `N = #count { .. }` gives a value, if it is the only `open` one.
    pub fn assigned(&self, nested: &Nested, open: Mask) -> Option<Slot> {
        let Nested::Aggregate { negated: false, guards, .. } = nested else { return None };
        let target = |(relation, expr): &(Relation, Expr)| match expr {
            Expr::Variable(slot) if *relation == Relation::Equal && bit(*slot) == open => Some(*slot),
            _ => None,
        };
        guards.iter().find_map(target).filter(|_| self.inner_variables(nested) & open == 0)
    }

    /// Whether `tests` can run in some order from `bound`, and then bind all of `needed`.
    pub fn is_safe(&self, tests: &[TestId], mut bound: Mask, mut needed: Mask) -> bool {
        for &test in tests {
            let summary = self.summary(test);
            needed |= summary.variables;
            if summary.binder.is_some() {
                bound |= summary.variables;
            }
        }
        while needed & !bound != 0 {
            let binds = |&&test: &&TestId| self.summary(test).variables & !bound != 0 && self.is_ready(test, bound);
            let Some(&next) = tests.iter().find(binds) else { return false };
            bound |= self.summary(next).variables;
        }
        true
    }
}
