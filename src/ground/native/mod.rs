//! The native grounder. It instantiates a whole space at once, by joins that rules share, where
//! clingo's would take each of thousands of candidates alone.
//!
//! It covers the language that tasks are mostly written in. [`Native::new`] declines the rest.

mod bundle;
mod catalog;
mod expr;
mod instances;
mod join;
mod lower;
mod lower_literal;
mod nested;
mod possible;
mod range;
mod sharpen;
mod step;
mod strata;
mod table;
mod tree;

use super::{Grounding, Request};
use crate::asp::{Atom, BodyLiteral, Head, Literal, MAX_NESTING, Rule, Signature, Symbol, Term, UnaryOp};
use crate::space::{Origin, RuleId, Space};
use crate::task::{Diagnostic, Located, Task};
use crate::{Cancel, Error};
use bundle::Bundle;
use catalog::{Catalog, Predicate, Source};
use expr::Hazard;
use instances::Roots;
use itertools::Itertools;
use join::{Stop, Tables};
use possible::{Fact, Pass};
use std::ops::Range;
use std::sync::OnceLock;
use step::Planner;
use strata::{Layer, Place, Strata};
use table::Table;

/// How many atoms a predicate is taken to have when only grounding could tell.
const UNKNOWN_SIZE: f32 = 50.0;

/// The facts and plans of the background or of one context.
struct Written {
    facts: Vec<Fact>,
    plans: Range<u32>,
    bundle: OnceLock<Box<Bundle>>,
    /// The tables of its own layer.
    tables: OnceLock<Vec<Table>>,
}

impl Written {
    fn new(catalog: &mut Catalog, rules: &[Located<Rule>]) -> Option<Self> {
        let (start, mut facts) = (catalog.plans.len() as u32, Vec::with_capacity(rules.len()));
        for rule in rules {
            match rule.value.as_fact().and_then(Symbol::as_function) {
                Some((signature, args)) => facts.push((catalog.predicate(signature), args)),
                None => catalog.add_written(&rule.value, Some(rule.span))?,
            }
        }
        Some(Self { facts, plans: start..catalog.plans.len() as u32, bundle: OnceLock::new(), tables: OnceLock::new() })
    }

    fn bundle(&self, planner: &Planner) -> Option<&Bundle> {
        (!self.plans.is_empty())
            .then(|| &**self.bundle.get_or_init(|| Box::new(Bundle::new(planner, self.plans.clone(), false))))
    }
}

pub struct Native {
    planner: Planner,
    background: Written,
    contexts: Vec<Written>,
    /// `:- p, -p.` for each classically negated predicate.
    consistency: Bundle,
    /// Where each candidate's plans start.
    starts: Vec<u32>,
    /// The candidates that switched programs stand for, and their join trees.
    reach: usize,
    space: OnceLock<Bundle>,
}

/// A hypothesis, ready to be grounded in any context.
pub struct Prepared(Bundle);

/// Whether the native grounder takes this rule, which shows that it is safe.
pub fn accepts(rule: &Rule) -> bool {
    rule.as_fact().is_some() || Catalog::default().add_written(rule, None).is_some()
}

impl Native {
    /// `Ok(None)` if a rule is unsafe, or needs clingo's grounder.
    pub fn new(task: &Task, space: &Space, cancel: &Cancel) -> Result<Option<Self>, Error> {
        let Some(mut this) = Self::lower(task, space) else { return Ok(None) };
        let bundles = Vec::from_iter(this.background.bundle(&this.planner));
        let pass = Pass { planner: &this.planner, bundles: &bundles, limit: task.flags.ground_limit(), cancel };
        let tables = pass.possible(Layer::Background, [&[], &[]], this.background.facts.iter(), &[]);
        let tables = tables.map_err(|stop| this.explain(stop, task, space))?;
        for (size, predicate) in this.planner.log_sizes.iter_mut().zip(0..) {
            let place = this.planner.strata.place(Predicate(predicate));
            if place.layer == Layer::Background {
                *size = (tables[place.table as usize].len() as f32).ln_1p();
            }
        }
        this.background.tables = tables.into();
        this.background.facts.retain(|&(predicate, _)| this.planner.strata.place(predicate).layer != Layer::Background);
        Ok(Some(this))
    }

    fn lower(task: &Task, space: &Space) -> Option<Self> {
        let mut catalog = Catalog::default();
        let background = Written::new(&mut catalog, &task.background)?;
        let contexts: Vec<_> =
            task.contexts.iter().map(|context| Written::new(&mut catalog, &context.rules)).collect::<Option<_>>()?;
        let starts = catalog.add_space(space)?;
        let end = catalog.plans.len() as u32;
        for negated in catalog.predicates.clone().into_iter().filter(|signature| signature.negated) {
            catalog.add_written(&consistency(negated), None)?;
        }
        let partials = || task.examples.iter().filter_map(|example| example.partial());
        let known = |signature| Some(Predicate(catalog.predicates.get_index_of(&signature)? as u32));
        let atoms = partials().flat_map(|partial| partial.inclusions.iter().chain(&partial.exclusions));
        let asked = atoms.filter_map(|atom| Some(atom.as_function()?.0)).dedup().filter_map(known).collect_vec();
        let scanned = partials()
            .flat_map(|partial| &partial.excluded_patterns)
            .map(Atom::signature)
            .filter_map(known)
            .collect_vec();
        let mut layers = vec![Layer::Background; catalog.predicates.len()];
        let mut sizes = vec![0.0_f32; layers.len()];
        background.facts.iter().for_each(|(predicate, _)| sizes[predicate.0 as usize] += 1.0);
        for (predicate, _) in contexts.iter().flat_map(|context| &context.facts) {
            layers[predicate.0 as usize] = Layer::Context;
            sizes[predicate.0 as usize] += 1.0 / contexts.len() as f32;
        }
        for (plan, index) in catalog.plans.iter().zip(0..) {
            let Some(head) = catalog.output(plan.output).head() else { continue };
            let head = catalog.atom(head).predicate.0 as usize;
            sizes[head] = sizes[head].max(UNKNOWN_SIZE);
            if index >= background.plans.end {
                layers[head] = if index < starts[0] { Layer::Context } else { Layer::Hypothesis };
            }
        }
        let strata = Strata::new(&catalog, &layers, &asked, &scanned)?;
        let planner = Planner::new(catalog, strata, sizes.into_iter().map(f32::ln_1p).collect());
        let consistency = Bundle::new(&planner, end..planner.catalog.plans.len() as u32, false);
        Some(Self { planner, background, contexts, consistency, starts, reach: space.len(), space: OnceLock::new() })
    }

    pub fn restrict(&mut self, rules: usize) {
        (self.reach, self.space) = (rules, OnceLock::new());
    }

    pub fn prepare(&self, hypothesis: &[RuleId]) -> Prepared {
        let plans = hypothesis.iter().flat_map(|rule| self.starts[rule.index()]..self.starts[rule.index() + 1]);
        Prepared(Bundle::new(&self.planner, plans, false))
    }

    /// With no `hypothesis`, the switched program of the whole space.
    pub fn ground(
        &self,
        task: &Task,
        space: &Space,
        request: &Request<'_>,
        hypothesis: Option<&Prepared>,
        cancel: &Cancel,
    ) -> Result<Grounding, Error> {
        let (planner, context) = (&self.planner, &self.contexts[request.context.index()]);
        let whole = || self.space.get_or_init(|| Bundle::new(planner, self.starts[0]..self.starts[self.reach], true));
        let learned = hypothesis.map_or_else(whole, |prepared| &prepared.0);
        let written = [&self.background, context].into_iter().filter_map(|part| part.bundle(planner));
        let bundles: Vec<_> = written.chain([&self.consistency, learned]).collect();
        let pass = Pass { planner, bundles: &bundles, limit: task.flags.ground_limit(), cancel };
        let facts = || self.background.facts.iter().chain(&context.facts);
        let ground = || {
            let base: &[Table] = self.background.tables.get().expect("the background is grounded first");
            let middle = match context.tables.get() {
                Some(tables) => tables,
                None => {
                    let tables = pass.possible(Layer::Context, [base, &[]], facts(), &[])?;
                    context.tables.get_or_init(|| tables)
                }
            };
            let sharper = if hypothesis.is_none() { pass.sharpened(base, middle, facts(), request)? } else { None };
            let middle = sharper.as_ref().unwrap_or(middle);
            let mut top = pass.possible(Layer::Hypothesis, [base, middle], facts(), &[])?;
            let atoms =
                request.partials.iter().flat_map(|partial| partial.inclusions.iter().chain(&partial.exclusions));
            for (signature, args) in atoms.filter(|_| hypothesis.is_none()).filter_map(|atom| atom.as_function()) {
                if let Some((_, Place { layer: Layer::Hypothesis, named_only: true, table, .. })) =
                    planner.place_of(signature)
                {
                    top[table as usize].insert(args, false);
                }
            }
            pass.instances(Tables([base, middle, &top]), Roots::Request(request), hypothesis.is_none())
        };
        ground().map_err(|stop| self.explain(stop, task, space))
    }

    fn explain(&self, stop: Stop, task: &Task, space: &Space) -> Error {
        let (Stop::TooLarge(source) | Stop::Hazard(_, source)) = stop else { return Error::Cancelled };
        let (span, generated) = match source {
            None => (None, None),
            Some(Source::Written(index)) => (self.planner.catalog.spans[index as usize], None),
            Some(Source::Candidate(rule)) => match space.candidate(rule).origin {
                Origin::Explicit(index) => (Some(task.candidates[index as usize].span), None),
                _ => (None, Some(space.rule(rule))),
            },
        };
        let mut diagnostic = match stop {
            Stop::Hazard(Hazard::Nesting, _) => {
                Diagnostic::error(span, format!("grounding builds terms that nest more than {MAX_NESTING} deep"))
                    .help("bound the rule that wraps a term again and again")
            }
            Stop::Hazard(Hazard::Overflow, _) => {
                Diagnostic::error(span, "a rule divides -2147483648 by -1, which overflows")
                    .help("integers have 32 bits")
            }
            _ => Error::too_large(span, task.flags.ground_limit()).diagnostic(),
        };
        diagnostic.message.extend(generated.map(|rule| format!(", at the generated rule `{rule}`")));
        if let Stop::Hazard(Hazard::Overflow, _) = stop { Error::input(diagnostic) } else { Error::limit(diagnostic) }
    }
}

fn consistency(negated: Signature) -> Rule {
    let args: Vec<_> = (0..negated.arity).map(|position| Term::variable(&format!("X{position}"))).collect();
    let positive = Term::function(negated.name, args);
    let both = [Term::unary(UnaryOp::Minus, positive.clone()), positive].into_iter().flat_map(Atom::new);
    Rule { head: Head::None, body: both.map(|atom| BodyLiteral::Plain(Literal::positive(atom))).collect() }
}
