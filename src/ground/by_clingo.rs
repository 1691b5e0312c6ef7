//! Grounding by clingo, for tasks that the native grounder declines.
//!
//! Each candidate gets a guard atom in its body, and the guards become the switches.

use super::{Body, Goal, GroundRule, Grounding, Head, Lits, Program, Request, Switch, Tuple};
use crate::asp::{Atom, BodyLiteral, Literal, Signature, Symbol, Term};
use crate::clingo::{Lit, ObservedBody, ObservedRule};
use crate::plain::{self, Listing};
use crate::space::{Origin, RuleId, RuleSet, Space};
use crate::task::Task;
use crate::{Cancel, Error};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// With no `hypothesis`, the switched program of the space's first `reach` rules.
pub fn ground(
    task: &Task,
    space: &Space,
    reach: usize,
    request: &Request<'_>,
    hypothesis: Option<&[RuleId]>,
    cancel: &Cancel,
) -> Result<Grounding, Error> {
    let guard = Signature { negated: false, arity: 1, name: plain::fresh_name(task, "rule") };
    let mut listing = Listing::of(task, request.context, &space.rules(hypothesis.unwrap_or_default()));
    if hypothesis.is_none() {
        listing.push_line(format_args!("#external {}(0..{}-1).", guard.name, reach), None);
        for id in space.ids().take(reach) {
            let mut rule = space.rule(id);
            let on = Atom::new(Term::Value(Symbol::atom(guard, &[Symbol::number(id.0 as i32)])));
            rule.body.extend(on.map(|on| BodyLiteral::Plain(Literal::positive(on))));
            let written =
                if let Origin::Explicit(index) = space.candidate(id).origin { Some(index as usize) } else { None };
            listing.push(&rule, written.map(|index| task.candidates[index].span));
        }
    }
    let (grounded, observed) = plain::Program::ground_observed(task, &listing, cancel)?;
    let guards = grounded.control.atoms(Some(guard))?.into_iter();
    let guards = guards.filter_map(|(atom, lit)| Some((lit, RuleId(atom.args()[0].as_number()? as u32)))).collect();
    let mut program = translate(observed.rules, &guards);

    let mut names = if hypothesis.is_none() { grounded.control.atoms(None)? } else { Vec::new() };
    names.retain(|&(atom, lit)| !grounded.is_own(atom) && !guards.contains_key(&lit));
    names.sort_unstable_by_key(|&(atom, lit)| (lit, atom));
    let mut goals = Vec::new();
    for partial in &request.partials {
        let underivable =
            || partial.inclusions.iter().copied().find(|&atom| matches!(grounded.control.literal(atom), Ok(None)));
        goals.push(
            grounded
                .assumptions(partial)?
                .map_or_else(|| underivable().map_or(Goal::Hopeless, Goal::Underivable), Goal::Literals),
        );
    }
    let tuples = if request.costs { grounded.tuples()? } else { Arc::default() };
    let named = names.iter().map(|&(_, lit)| lit).chain(goals.iter().filter_map(Goal::literals).flatten().copied());
    program.atoms = named.chain(tuples.iter().map(|tuple| tuple.lit)).map(Lit::atom).fold(program.atoms, u32::max);
    program.tuples =
        tuples.iter().map(|tuple| Tuple { atom: Some(tuple.lit), weight: tuple.weight, level: tuple.level }).collect();
    Ok(Grounding { program, goals, names: names.into_iter().map(|(atom, lit)| (lit, atom)).collect() })
}

fn translate(observed: Vec<ObservedRule>, guards: &FxHashMap<Lit, RuleId>) -> Program {
    let mut program = Program::default();
    // For each ground rule, the candidates that give it. `None`: it needs no switch.
    let mut merged = IndexMap::<(Head, Body), Option<Vec<RuleId>>, FxBuildHasher>::default();
    let mut add = |head, body, rule: Option<RuleId>| {
        let rules = merged.entry((head, body)).or_insert_with(|| Some(Vec::new()));
        *rules = rules.take().zip(rule).map(|(mut rules, rule)| {
            rules.push(rule);
            rules
        });
    };
    for ObservedRule { choice, head, body } in observed {
        let (body, rule) = match body {
            ObservedBody::All(mut literals) => {
                let guard =
                    literals.iter().position(|lit| guards.contains_key(lit)).map(|at| guards[&literals.remove(at)]);
                literals.sort_unstable();
                (Body::All(Lits::from_vec(literals)), guard)
            }
            ObservedBody::AtLeast(bound, terms) => (Body::AtLeast(bound, terms.into()), None),
        };
        for lit in body.terms().map(|term| term.lit).chain(head.iter().copied()) {
            program.atoms = program.atoms.max(lit.atom());
            // A guard that could not become the rule's switch is an atom that its switch derives.
            let atom = Lit::of_atom(lit.atom());
            if let Some(&rule) = guards.get(&atom) {
                add(Head::Derive(atom), Body::of(&[]), Some(rule));
            }
        }
        let heads = if choice { head.into_iter().map(Head::Choose).collect() } else { vec![Head::one_of(head)] };
        heads.into_iter().for_each(|head| add(head, body.clone(), rule));
    }
    let mut switches = IndexSet::<RuleSet, FxBuildHasher>::default();
    for ((head, body), rules) in merged {
        let switch = rules.map(|rules| Switch(switches.insert_full(rules.into_iter().collect()).0 as u32));
        program.rules.push(GroundRule { head, body, switch });
    }
    program.switches = Arc::new(switches.into_iter().collect());
    program
}
