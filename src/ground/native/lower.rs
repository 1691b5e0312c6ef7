//! Turning rules into plans. `None` means that only clingo can ground the rule, or that it is unsafe.
//!
//! A choice becomes one plan for each element and a constraint for its bounds, so that candidates
//! which differ only in their bounds share the rest.

use super::catalog::{Catalog, Output, OutputId, Plan, Source, Test};
use super::expr::Mask;
use super::lower_literal::{Lowering, Part, Scope, Tests};
use crate::asp::{Aggregate, AggregateFunction, Head, Literal, Relation, Rule, Sign, Symbol, Term};
use crate::space::{RuleId, Space};
use crate::task::Span;
use itertools::Itertools;

/// The most tests in one plan: the planner keeps a set of them in one word.
const MAX_TESTS: usize = u64::BITS as usize;

#[derive(Clone, Default)]
struct LoweredHead {
    /// Tests that every plan of the rule has.
    shared: Tests,
    /// The head's variables outside all braces.
    global: Mask,
    /// Each plan's output, and what that plan has beyond the body.
    outputs: Vec<(OutputId, Part)>,
}

impl Lowering<'_> {
    fn head(&mut self, head: &Head) -> Option<LoweredHead> {
        let mut shared = Tests::new();
        let outputs = match head {
            Head::None => vec![Output::Constraint],
            Head::Atom(atom) => vec![Output::Derive(self.head_atom(atom, &mut shared)?)],
            Head::Aggregate(choice) => return self.choice(choice),
            Head::Weak(cost) => {
                let terms = [&cost.weight, &cost.level].into_iter().chain(&cost.terms);
                vec![Output::Weak(terms.map(|term| self.value(term, &mut shared)).collect::<Option<_>>()?)]
            }
            Head::Disjunction(disjuncts) => {
                let mut atoms = Vec::new();
                for disjunct in disjuncts {
                    let Literal::Atom(Sign::Positive, atom) = &disjunct.literal else { return None };
                    // Conditions, intervals and undefined arithmetic have rules of their own here.
                    let simple = !atom.term().any(&|term| matches!(term, Term::Binary(..) | Term::Interval(_)));
                    atoms.push(
                        self.head_atom(atom, &mut shared)
                            .filter(|_| simple && shared.is_empty() && disjunct.condition.is_empty())?,
                    );
                }
                atoms.iter().copied().map(Output::Disjunct).chain([Output::Either(atoms.clone())]).collect()
            }
        };
        let outputs: Vec<_> =
            outputs.into_iter().map(|output| (self.catalog.add_output(output), Part::default())).collect();
        let global = outputs.iter().fold(0, |mask, (output, _)| mask | self.catalog.output_variables(*output));
        Some(LoweredHead { shared, global, outputs })
    }

    fn choice(&mut self, choice: &Aggregate) -> Option<LoweredHead> {
        let mut bounds = self.aggregate(true, choice).filter(|_| choice.function == AggregateFunction::Set)?;
        let mut head = LoweredHead {
            shared: std::mem::take(&mut bounds.tests),
            global: bounds.nested.as_ref()?.1,
            outputs: Vec::new(),
        };
        let size = choice.elements.len() as i32;
        let fixed_size = choice.elements.iter().all(|element| {
            let simple = |term: &Term| matches!(term, Term::Value(_) | Term::Variable(_) | Term::Function(..));
            element.condition.is_empty()
                && element.literals().filter_map(Literal::atom).all(|atom| !atom.term().any(&|term| !simple(term)))
        });
        let allows = |count| {
            let holds = |(relation, term): (Relation, &Term)| {
                term.as_value().map(|bound| relation.holds(Symbol::number(count).cmp(&bound)))
            };
            choice.guards().map(holds).collect::<Option<Vec<_>>>().map(|each| each.iter().all(|&holds| holds))
        };
        // `2 { a; b } 2` is two normal rules, and `0 { a } 1` needs no constraint.
        let forced = fixed_size && size > 0 && (0..=size).all(|count| allows(count) == Some(count == size));
        let free =
            choice.guards().next().is_none() || fixed_size && (0..=size).all(|count| allows(count) == Some(true));
        for element in &choice.elements {
            let Some(Literal::Atom(Sign::Positive, atom)) = &element.literal else { return None };
            let mut tests = Tests::new();
            let atom = self.head_atom(atom, &mut tests)?;
            self.conjunction(&element.condition, &mut tests)?;
            let output = if forced { Output::Derive(atom) } else { Output::Choose(atom) };
            head.outputs.push((self.catalog.add_output(output), Part { tests, nested: None }));
        }
        let atoms = head.outputs.iter().filter_map(|&(output, _)| self.catalog.output(output).head()).collect_vec();
        for [first, second] in atoms.into_iter().array_combinations().filter(|_| forced) {
            // Two elements that are the same atom count once, and then fall short of the bound.
            let (first, second) = (self.catalog.atom(first).clone(), self.catalog.atom(second).clone());
            if first.predicate == second.predicate {
                let same = first
                    .args
                    .into_iter()
                    .zip(second.args)
                    .map(|(left, right)| Test::Compare(left, Relation::Equal, right));
                let tests = same.map(|test| self.catalog.add_test(test)).collect();
                head.outputs.push((self.catalog.add_output(Output::Constraint), Part { tests, nested: None }));
            }
        }
        if !(forced || free) {
            head.outputs.push((self.catalog.add_output(Output::Constraint), bounds));
        }
        Some(head)
    }

    fn plans<'p>(
        &mut self,
        head: &LoweredHead,
        parts: impl Iterator<Item = &'p Part> + Clone,
        source: Source,
    ) -> Option<()> {
        let mut body = head.shared.clone();
        parts.clone().for_each(|part| body.extend_from_slice(&part.tests));
        let nested = parts.filter_map(|part| part.nested.as_ref());
        let global =
            nested.clone().fold(head.global | self.catalog.variables(&body), |mask, (_, guards)| mask | guards);
        for nested in nested {
            body.push(self.scoped(nested, global)?);
        }
        self.catalog.is_safe(&body, 0, global).then_some(())?;
        for (output, extra) in &head.outputs {
            let bounds = match &extra.nested {
                Some(nested) => Some(self.scoped(nested, global)?),
                None => None,
            };
            let catalog = &mut *self.catalog;
            let start = catalog.bodies.len();
            catalog.bodies.extend(body.iter().chain(&extra.tests).chain(&bounds));
            let fits = catalog.bodies.len() - start <= MAX_TESTS;
            (fits && catalog.is_safe(&extra.tests, global, catalog.output_variables(*output))).then_some(())?;
            catalog.plans.push(Plan { output: *output, body: start as u32..catalog.bodies.len() as u32, source });
        }
        Some(())
    }
}

impl Catalog {
    pub fn add_written(&mut self, rule: &Rule, span: Option<Span>) -> Option<()> {
        self.spans.push(span);
        self.add_rule(rule, Source::Written(self.spans.len() as u32 - 1))
    }

    fn add_rule(&mut self, rule: &Rule, source: Source) -> Option<()> {
        for rule in rule.unpool()?.iter() {
            let mut lowering = Lowering { catalog: self, scope: &mut Scope::default() };
            let head = lowering.head(&rule.head)?;
            let parts = rule.body.iter().map(|part| lowering.part(part)).collect::<Option<Vec<_>>>()?;
            lowering.plans(&head, parts.iter(), source)?;
        }
        Some(())
    }

    /// Adds every candidate, lowering each head and literal once. Returns where each candidate's
    /// plans start, and where the last one's end.
    pub fn add_space(&mut self, space: &Space) -> Option<Vec<u32>> {
        let mut starts = Vec::with_capacity(space.len() + 1);
        let mut shared = Shared::new(space);
        for id in space.ids() {
            starts.push(self.plans.len() as u32);
            if shared.scope.used > Mask::BITS / 2 {
                shared = Shared::new(space);
            }
            if shared.add(self, space, id).is_none() {
                self.plans.truncate(starts[id.index()] as usize);
                self.add_rule(&space.rule(id), Source::Candidate(id))?;
            }
        }
        starts.push(self.plans.len() as u32);
        Some(starts)
    }
}

/// The heads and literals of a space that have been lowered in one scope.
struct Shared {
    scope: Scope,
    heads: Vec<Option<LoweredHead>>,
    parts: Vec<Option<Part>>,
}

impl Shared {
    fn new(space: &Space) -> Self {
        Self {
            scope: Scope::default(),
            heads: vec![None; space.heads().len()],
            parts: vec![None; space.literals().len()],
        }
    }

    fn add(&mut self, catalog: &mut Catalog, space: &Space, id: RuleId) -> Option<()> {
        let mut lowering = Lowering { catalog, scope: &mut self.scope };
        let candidate = space.candidate(id);
        let body = space.body(candidate.body);
        for &literal in body {
            if self.parts[literal.index()].is_none() {
                self.parts[literal.index()] = Some(lowering.part(space.literal(literal))?);
            }
        }
        // A repeated literal with an interval would share the interval's variable with itself.
        let repeated = |(at, literal)| body[..at].contains(literal);
        (!body.iter().enumerate().any(repeated)).then_some(())?;
        let head = match &mut self.heads[candidate.head.index()] {
            Some(head) => head,
            empty => empty.insert(lowering.head(space.head(candidate.head))?),
        };
        lowering.plans(head, body.iter().flat_map(|literal| &self.parts[literal.index()]), Source::Candidate(id))
    }
}
