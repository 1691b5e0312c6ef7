//! The missing generator: a predicate that no head yields, and a choice rule that would.

use super::Relief;
use crate::Error;
use crate::asp::{Aggregate, Atom, BodyLiteral, Conditional, Head, Literal, Relation, Rule, Sign};
use crate::asp::{Signature, Symbol, Term, UnaryOp};
use crate::explain::inquiry::Inquiry;
use crate::plain::{Listing, Program};
use crate::space::length_of;
use crate::task::{ContextId, ExampleId, ExplicitRule, Located, ModeKind};
use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt;

/// The most contexts in which the arguments' domains are compared with what examples name.
const SURVEYED: usize = 8;

/// A choice rule to add to the space. It prints as that statement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    pub candidate: ExplicitRule,
    pub relief: Relief,
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ~ {}", self.candidate.length, self.candidate.rule)
    }
}

/// In one context: the wanted predicate's arguments as examples name them, and each predicate's extension.
struct Survey {
    named: Vec<&'static [Symbol]>,
    extensions: FxHashMap<Signature, FxHashSet<&'static [Symbol]>>,
}

impl Inquiry<'_> {
    /// The nearest predicate that `atom` rests on, or its own, for which there is no head and no head mode.
    pub(super) fn headless(&self, atom: Symbol, context: ContextId) -> Option<Signature> {
        let written = || self.task.background.iter().chain(&self.task.context(context).rules).map(|rule| &rule.value);
        let heads = self.space.ids().map(|id| self.space.candidate(id).head).unique().map(|id| self.space.head(id));
        let modes =
            self.task.bias.modes.iter().filter(|mode| matches!(mode.kind, ModeKind::Head | ModeKind::ChoiceHead));
        let atoms = heads.chain(written().map(|rule| &rule.head)).flat_map(Head::derived);
        let yielded: FxHashSet<_> =
            atoms.chain(modes.filter_map(|mode| mode.schema.atom())).flat_map(Atom::signatures).collect();

        let (mut reached, mut next) = (IndexSet::from([atom.as_function()?.0]), 0);
        while let Some(&predicate) = reached.get_index(next) {
            if !yielded.contains(&predicate) {
                return Some(predicate);
            }
            for rule in written().filter(|rule| rule.head.derived().any(|head| head.signature() == predicate)) {
                reached.extend(rule.body.iter().filter_map(|part| match part {
                    BodyLiteral::Plain(Literal::Atom(Sign::Positive, read)) => Some(read.signature()),
                    _ => None,
                }));
            }
            next += 1;
        }
        None
    }

    /// A free choice of `predicate`, if adding it to the space gets past `conflict`.
    pub(super) fn generator(
        &mut self,
        predicate: Signature,
        underivable: Symbol,
        context: ContextId,
        conflict: &[ExampleId],
    ) -> Result<Option<Generator>, Error> {
        let surveys = self.survey(predicate, context)?;
        let Some(rule) = free_choice(predicate, &surveys, underivable) else { return Ok(None) };
        let candidate = ExplicitRule { length: length_of(&rule), rule };
        let mut task = (*self.task).clone();
        task.candidates.push(Located { value: candidate.clone(), span: task.example(conflict[0]).span });
        Ok(self.variant(task, None)?.relief(conflict)?.map(|relief| Generator { candidate, relief }))
    }

    fn survey(&self, predicate: Signature, first: ContextId) -> Result<Vec<Survey>, Error> {
        let task = &*self.task;
        let partials = || task.examples.iter().filter_map(|example| example.partial());
        let contexts = std::iter::once(first).chain(partials().map(|partial| partial.context)).unique().take(SURVEYED);
        let survey = |context| {
            let named = partials().filter(|partial| partial.context == context).flat_map(|partial| &partial.inclusions);
            let named = named.filter_map(|atom| atom.as_function()).filter(|(own, _)| *own == predicate);
            let program = Program::ground(task, &Listing::of(task, context, &[]), &self.cancel)?;
            let atoms = program.control.atoms(None)?.into_iter().filter(|&(atom, _)| !program.is_own(atom));
            let mut extensions = FxHashMap::<_, FxHashSet<_>>::default();
            for (signature, args) in atoms.filter_map(|(atom, _)| atom.as_function()) {
                extensions.entry(signature).or_default().insert(args);
            }
            Ok(Survey { named: named.map(|(_, args)| args).collect(), extensions })
        };
        contexts.map(survey).collect()
    }
}

/// `0 { predicate(V1,..) } 1`, over the tightest domains that hold what the examples name.
fn free_choice(predicate: Signature, surveys: &[Survey], underivable: Symbol) -> Option<Rule> {
    let variables = (1..=predicate.arity).map(|number| Term::variable(&format!("V{number}"))).collect_vec();
    let is_named = surveys.iter().any(|survey| !survey.named.is_empty());
    let domain = |positions: std::ops::Range<usize>, taken: &[Signature]| {
        let fits = |domain: &Signature| {
            let holds = |survey: &Survey, args| survey.extensions.get(domain).is_some_and(|all| all.contains(args));
            if is_named {
                surveys.iter().all(|survey| survey.named.iter().all(|args| holds(survey, &args[positions.clone()])))
            } else {
                underivable.args().is_empty() || underivable.args().chunks(1).any(|arg| holds(&surveys[0], arg))
            }
        };
        let domains = surveys[0].extensions.iter().filter(|(domain, _)| domain.arity as usize == positions.len());
        let tightest = domains.filter(|(domain, _)| fits(domain));
        tightest.min_by_key(|(domain, all)| (all.len(), taken.contains(domain), **domain)).map(|(&domain, _)| domain)
    };
    let mut body = Vec::new();
    if let Some(whole) = domain(0..variables.len(), &[]).filter(|_| is_named && variables.len() > 1) {
        body.push(Literal::positive(atom(whole, &variables)?));
    } else {
        let mut taken = Vec::new();
        for (position, variable) in variables.iter().enumerate() {
            let found = domain(position..position + 1, &taken);
            taken.extend(found);
            let values = surveys.iter().flat_map(|survey| &survey.named).map(|args| args[position]).sorted().dedup();
            body.push(match (found, values.map(Term::Value).exactly_one()) {
                (Some(domain), _) => Literal::positive(atom(domain, std::slice::from_ref(variable))?),
                (None, Ok(only)) => Literal::Comparison(variable.clone(), Relation::Equal, only),
                (None, Err(all)) if is_named => {
                    Literal::Comparison(variable.clone(), Relation::Equal, Term::Pool(all.collect()))
                }
                (None, Err(_)) => return None,
            });
        }
    }
    let chosen = Conditional { literal: Literal::positive(atom(predicate, &variables)?), condition: Vec::new() };
    let head = Head::Aggregate(Aggregate::choice(0, [chosen], 1).into());
    Some(Rule { head, body: body.into_iter().map(BodyLiteral::Plain).collect() })
}

fn atom(predicate: Signature, args: &[Term]) -> Option<Atom> {
    let positive = Term::function(predicate.name, args.to_vec());
    Atom::new(if predicate.negated { Term::unary(UnaryOp::Minus, positive) } else { positive }).ok()
}
