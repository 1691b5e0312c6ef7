//! Metarules, spelt out while reading: each `#modem` becomes candidate guard facts, and each template
//! becomes the background rules that those facts switch on.

use super::{Diagnostic, ExplicitRule, Located, MetaMode, Span, Task};
use crate::asp::*;
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The most guard facts in a task, and the most instances of one template.
pub const MAX_METARULE_INSTANCES: usize = 100_000;

/// A predicate's name for some predicate variables.
type Choice = Vec<(Name, Name)>;

pub(super) fn expand(task: &mut Task, diagnostics: &mut Vec<Diagnostic>) {
    let (modes, templates) = (std::mem::take(&mut task.bias.meta_modes), std::mem::take(&mut task.bias.metarules));
    if modes.is_empty() {
        return;
    }
    let mut guards = IndexMap::<Symbol, Located<u32>>::new();
    for mode in &modes {
        match guard_facts(task, mode, MAX_METARULE_INSTANCES - guards.len()) {
            Ok(facts) => facts.into_iter().for_each(|fact| {
                let length = Located { value: mode.length, span: mode.span };
                let known = guards.entry(fact).or_insert(length.clone());
                *known = std::cmp::min_by_key(known.clone(), length, |length| length.value);
            }),
            Err(error) => diagnostics.push(error),
        }
    }
    let written =
        task.background.iter().chain(&templates).chain(task.contexts.iter().flat_map(|context| &context.rules));
    let written = written.map(|rule| &rule.value).chain(task.candidates.iter().map(|candidate| &candidate.value.rule));
    let derived: FxHashSet<_> = written.flat_map(|rule| rule.head.derived()).flat_map(Atom::signatures).collect();
    let facts = guards.keys().copied().collect_vec();
    for template in &templates {
        match choices(task, &template.value, &facts, &derived) {
            Some(choices) => {
                let text = template.value.to_string();
                let rules =
                    choices.iter().map(|choice| Located { value: instance(&text, choice), span: template.span });
                task.background.extend(rules);
            }
            None => diagnostics.push(too_many(template.span, "this metarule has")),
        }
    }
    task.candidates.extend(guards.into_iter().map(|(fact, Located { value: length, span })| Located {
        value: ExplicitRule { length, rule: Rule::fact(fact) },
        span,
    }));
    task.bias.predicates.clear();
}

fn too_many(span: Span, subject: &str) -> Diagnostic {
    Diagnostic::error(span, format!("{subject} more than {MAX_METARULE_INSTANCES} instances"))
        .help("declare fewer predicates, or give them types in place of `any`")
}

/// The declared predicates of one arity, and of one type unless that is `None`.
fn predicates(task: &Task, kind: Option<Symbol>, arity: u32) -> Vec<Name> {
    let all = task.bias.predicates.iter().map(|declared| declared.value);
    all.filter(|&(its, _, n)| n == arity && kind.is_none_or(|kind| kind == its)).map(|p| p.1).unique().collect()
}

/// The values that a `type/arity` or `const(type)` stands for; `None` for any other term.
fn values(task: &Task, term: &Term) -> Option<Vec<Symbol>> {
    if let Term::Binary(BinaryOp::Divide, pair) = term {
        let (kind, arity) = (pair[0].as_value()?, pair[1].as_value()?.as_number()?.try_into().ok()?);
        let kind = (kind.as_constant()?.as_str() != "any").then_some(kind);
        return Some(predicates(task, kind, arity).into_iter().map(|name| Symbol::function(name, &[])).collect());
    }
    let (signature, &[kind]) = term.as_value()?.as_function()? else { return None };
    let constants = task.bias.constants.iter().filter(|constant| constant.value.0 == kind);
    (signature.name.as_str() == "const").then(|| constants.map(|constant| constant.value.1).unique().collect())
}

fn guard_facts(task: &Task, mode: &MetaMode, room: usize) -> Result<Vec<Symbol>, Diagnostic> {
    let malformed = || {
        Diagnostic::error(mode.span, "this is not a guard")
            .help("a guard is an atom whose arguments are `type/arity`, `const(type)` or values")
    };
    let is_open = mode.schema.any(&|term| matches!(term, Term::Variable(_) | Term::Anonymous));
    let schema = Atom::new(mode.schema.clone()).ok().filter(|_| !is_open).ok_or_else(malformed)?;
    let (mut options, mut open) = (Vec::new(), Vec::new());
    schema.rewrite(&mut |term| {
        options.push(values(task, term)?);
        open.push(term.clone());
        Some(term.clone())
    });
    if options.iter().fold(1_usize, |count, values| count.saturating_mul(values.len())) > room {
        return Err(too_many(mode.span, "the guards have"));
    }
    let reflexive = |values: &Vec<Symbol>| mode.options.anti_reflexive && matches!(values[..], [a, b] if a == b);
    let fact = |values: Vec<Symbol>| {
        let mut values = values.into_iter();
        let filled = schema.rewrite(&mut |term| open.contains(term).then(|| values.next().map(Term::Value))?);
        filled.term().evaluate().ok_or_else(malformed)
    };
    options.into_iter().multi_cartesian_product().filter(|values| !reflexive(values)).map(fact).collect()
}

/// The predicates that can take the places of a template's predicate variables; `None` if too many.
fn choices(task: &Task, template: &Rule, facts: &[Symbol], derived: &FxHashSet<Signature>) -> Option<Vec<Choice>> {
    let mut open = IndexMap::<Name, u32>::new();
    template.each_term(&mut |term| add_predicate_variables(term, &mut open));
    let mut choices = vec![Choice::new()];
    for part in &template.body {
        let BodyLiteral::Plain(Literal::Atom(Sign::Positive, guard)) = part else { continue };
        let names_predicate = |arg: &Term| matches!(arg, Term::Variable(name) if open.contains_key(name));
        let only_from_modes = !is_variable(guard.signature().name) && !derived.contains(&guard.signature());
        if !only_from_modes || !guard.args().iter().any(names_predicate) {
            continue;
        }
        // Other arguments may hold arithmetic, which matching cannot follow.
        let pattern = guard.rewrite(&mut |arg| Some(if names_predicate(arg) { arg.clone() } else { Term::Anonymous }));
        let extended = choices.iter().cartesian_product(facts).filter_map(|(choice, &fact)| {
            let mut bindings = choice.iter().map(|&(open, name)| (open, Symbol::function(name, &[]))).collect();
            pattern.term().matches(fact, &mut bindings).then_some(())?;
            bindings
                .into_iter()
                .map(|(open, value)| Some((open, value.as_constant().filter(|name| *name != Name::tuple())?)))
                .collect::<Option<Choice>>()
        });
        choices = at_most(extended.unique())?;
    }
    for (&variable, &arity) in &open {
        if choices.first().is_some_and(|choice| choice.iter().all(|&(bound, _)| bound != variable)) {
            let pairs = choices.iter().cartesian_product(predicates(task, None, arity));
            choices = at_most(pairs.map(|(choice, name)| [&choice[..], &[(variable, name)]].concat()))?;
        }
    }
    Some(choices)
}

/// Adds each variable that stands for a predicate in `term`, with its arity. `P(a)` is held as a value.
fn add_predicate_variables(term: &Term, open: &mut IndexMap<Name, u32>) {
    term.walk(&mut |inner| match (inner, inner.as_value().and_then(Symbol::as_function)) {
        (Term::Function(name, args), _) if is_variable(*name) => _ = open.insert(*name, args.len() as u32),
        (_, Some((Signature { name, arity, .. }, args))) => {
            open.extend(is_variable(name).then_some((name, arity)));
            args.iter().for_each(|&arg| add_predicate_variables(&Term::Value(arg), open));
        }
        _ => {}
    });
}

fn at_most(choices: impl Iterator<Item = Choice>) -> Option<Vec<Choice>> {
    Some(choices.take(MAX_METARULE_INSTANCES + 1).collect_vec()).filter(|all| all.len() <= MAX_METARULE_INSTANCES)
}

fn is_variable(name: Name) -> bool {
    name.as_str().trim_start_matches(['_', '\'']).starts_with(|first: char| first.is_ascii_uppercase())
}

/// A predicate variable stands both for a predicate and for its name as a term, so it is replaced in the text.
fn instance(template: &str, choice: &Choice) -> Rule {
    let (mut text, mut copied) = (String::new(), 0);
    for Lexeme { range, .. } in Tokens::new(template, 0).filter(|lexeme| lexeme.token == Token::Variable) {
        if let Some((_, name)) = choice.iter().find(|(variable, _)| variable.as_str() == &template[range.clone()]) {
            text.extend([&template[copied..range.start], name.as_str()]);
            copied = range.end;
        }
    }
    parse_rule(&(text + &template[copied..])).expect("a printed rule reads back, also with a name for a variable")
}
