//! Rewriting a program so that its answer sets say which rule instances they violate, and how
//! each atom that those read was derived.
//!
//! For the rule of entry `i`, with its global variables `V`:
//! - `broken(i,(V))` holds where the instance is violated;
//! - `derives(i,(V),H)` holds where it derives `H`;
//! - `part(i,(V),A)` holds for each atom `A` that one of its aggregates or conditions ranges over.

use super::{Check, Origin};
use crate::asp::*;
use crate::board::Position;
use crate::plain::{Listing, fresh_name};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct Entry {
    pub origin: Origin,
    pub written: Rule,
    /// The rule with a name for each `_` that a positive literal binds.
    pub rule: Rule,
    pub variables: Vec<Name>,
}

pub(super) struct Probe<'a> {
    check: &'a Check<'a>,
    pub listing: Listing,
    pub entries: Vec<Entry>,
    pub broken: Signature,
    pub derives: Signature,
    pub part: Signature,
    anonymous: Name,
    /// The normal rules that are not yet traced, by their heads.
    definitions: FxHashMap<Signature, Vec<(Origin, &'a Rule)>>,
}

impl<'a> Check<'a> {
    /// The rules under test, the background and the position's context.
    pub(super) fn program(&self, position: &'a Position) -> impl Iterator<Item = (Origin, &'a Rule)> + use<'a> {
        let background = self.task.background.iter().map(|rule| (Origin::Background(rule.span), &rule.value));
        let rules = self.rules.iter().enumerate().map(|(index, rule)| (Origin::Rule(index), rule));
        rules.chain(background).chain(position.context.iter().map(|rule| (Origin::Context, rule)))
    }
}

impl<'a> Probe<'a> {
    pub fn new(check: &'a Check<'a>) -> Self {
        let fresh = |stem, arity| Signature { negated: false, arity, name: fresh_name(check.task, stem) };
        Self {
            check,
            listing: Listing::new(check.task),
            entries: Vec::new(),
            broken: fresh("broken", 2),
            derives: fresh("derives", 3),
            part: fresh("part", 3),
            anonymous: fresh_name(check.task, "Any"),
            definitions: FxHashMap::default(),
        }
    }

    /// Adds `rule` as it is.
    pub fn keep(&mut self, origin: Origin, rule: &'a Rule) {
        self.listing.push(rule, origin.span());
        if let (Head::Atom(head), false) = (&rule.head, rule.body.is_empty()) {
            self.definitions.entry(head.signature()).or_default().push((origin, rule));
        }
    }

    /// Adds `rule` so that it forbids nothing: a constraint or a bound only reports its violations.
    pub fn relax(&mut self, origin: Origin, rule: &'a Rule) {
        match &rule.head {
            Head::None => self.watch(origin, rule),
            Head::Aggregate(head) if head.guards().next().is_some() => {
                let element = |element: &Element| Element { terms: Vec::new(), ..element.clone() };
                let elements = head.elements.iter().map(element).collect();
                let free = Aggregate { left: None, function: AggregateFunction::Set, elements, right: None };
                self.listing.push(&Rule { head: Head::Aggregate(free.into()), body: rule.body.clone() }, origin.span());
                self.watch(origin, rule);
            }
            _ => self.keep(origin, rule),
        }
    }

    /// Adds only the report of where `rule` is violated.
    pub fn watch(&mut self, origin: Origin, rule: &Rule) {
        let (key, rule) = self.enter(origin, rule);
        let mut body = rule.body.clone();
        body.extend(head_fails(&rule.head));
        let broken = own(self.broken, key.clone());
        self.listing.push(&Rule { head: Head::Atom(broken.clone()), body }, origin.span());
        self.parts(&rule, &key, &broken);
    }

    /// Only answer sets that violate a watched rule remain.
    pub fn require_violation(&mut self) {
        self.listing.push_line(format!(":- not {}(_,_).", self.broken.name), None);
    }

    /// Adds the derivations of what the watched rules read, down to the atoms that are drawn.
    pub fn trace(&mut self) {
        let (mut wanted, mut seen) = (Vec::new(), FxHashSet::default());
        self.entries.iter().for_each(|entry| entry.rule.each_read(&mut |atom| wanted.push(atom.signature())));
        while let Some(predicate) = wanted.pop() {
            if !seen.insert(predicate) || self.check.layout.draws(predicate) {
                continue;
            }
            for (origin, rule) in self.definitions.remove(&predicate).unwrap_or_default() {
                let (key, rule) = self.enter(origin, rule);
                let Head::Atom(head) = &rule.head else { continue };
                let derives = own(self.derives, key.iter().chain([head.term()]).cloned().collect());
                self.listing.push(&Rule { head: Head::Atom(derives), body: rule.body.clone() }, origin.span());
                let any = own(self.derives, key.iter().cloned().chain([Term::Anonymous]).collect());
                self.parts(&rule, &key, &any);
                rule.each_read(&mut |atom| wanted.push(atom.signature()));
            }
        }
    }

    /// Makes an entry, and gives the arguments `i,(V)` and the rule that they belong to.
    fn enter(&mut self, origin: Origin, written: &Rule) -> (Vec<Term>, Rule) {
        let (mut rule, mut count) = (written.clone(), 0);
        let mut name = |literal: &mut Literal| {
            if let Literal::Atom(Sign::Positive, _) = literal {
                *literal = literal.rewrite(&mut |term: &Term| {
                    count += usize::from(*term == Term::Anonymous);
                    (*term == Term::Anonymous).then(|| Term::variable(&format!("{}{count}", self.anonymous)))
                });
            }
        };
        let mut variables = Vec::new();
        for part in &mut rule.body {
            match part {
                BodyLiteral::Plain(literal) => name(literal),
                BodyLiteral::Aggregate(_, sum) => {
                    sum.elements.iter_mut().flat_map(|e| &mut e.condition).for_each(&mut name)
                }
                BodyLiteral::Conditional(_) => {}
            }
            match &*part {
                BodyLiteral::Plain(literal) => literal.each_term(&mut |term| bound(term, &mut variables)),
                BodyLiteral::Aggregate(_, sum) => sum.guards().for_each(|(_, term)| bound(term, &mut variables)),
                BodyLiteral::Conditional(_) => {}
            }
        }
        let tuple = Term::function(Name::tuple(), variables.iter().copied().map(Term::Variable).collect::<Vec<_>>());
        let key = vec![Term::number(self.entries.len() as i32), tuple];
        self.entries.push(Entry { origin, written: written.clone(), rule: rule.clone(), variables });
        (key, rule)
    }

    fn parts(&mut self, rule: &Rule, key: &[Term], instance: &Atom) {
        let mut add = |atom: &Atom, condition: Vec<&Literal>| {
            if atom.term().any(&|term| *term == Term::Anonymous) {
                return;
            }
            let head = Head::Atom(own(self.part, key.iter().chain([atom.term()]).cloned().collect()));
            let body = std::iter::once(Literal::positive(instance.clone())).chain(condition.into_iter().cloned());
            self.listing.push(&Rule { head, body: body.map(BodyLiteral::Plain).collect() }, None);
        };
        if let Head::Aggregate(head) = &rule.head {
            for element in &head.elements {
                element
                    .literal
                    .iter()
                    .filter_map(Literal::atom)
                    .for_each(|a| add(a, element.condition.iter().collect()));
            }
        }
        for part in &rule.body {
            match part {
                BodyLiteral::Plain(_) => {}
                BodyLiteral::Conditional(each) => {
                    each.literal.atom().into_iter().for_each(|atom| add(atom, each.condition.iter().collect()));
                }
                BodyLiteral::Aggregate(_, sum) => sum.elements.iter().for_each(|element| {
                    element.literals().filter_map(Literal::atom).for_each(|a| add(a, element.literals().collect()));
                }),
            }
        }
    }
}

fn own(predicate: Signature, args: Vec<Term>) -> Atom {
    Atom::new(Term::function(predicate.name, args)).expect("a named function is an atom")
}

/// Adds the variables of `term`, but for those in a pool, which only one of its alternatives binds.
fn bound(term: &Term, variables: &mut Vec<Name>) {
    match term {
        Term::Variable(name) if !variables.contains(name) => variables.push(*name),
        Term::Pool(_) => {}
        _ => term.children().iter().for_each(|child| bound(child, variables)),
    }
}

/// Body literals that hold exactly where `head` does not.
fn head_fails(head: &Head) -> Vec<BodyLiteral> {
    let counted = |aggregate: &Aggregate| {
        let mut aggregate = aggregate.clone();
        if aggregate.function != AggregateFunction::Set {
            aggregate.elements.iter_mut().for_each(|element| element.condition.extend(element.literal.take()));
        }
        BodyLiteral::Aggregate(Sign::Not, aggregate.into())
    };
    match head {
        Head::None | Head::Weak(_) => Vec::new(),
        Head::Atom(atom) => vec![BodyLiteral::Plain(Literal::Atom(Sign::Not, atom.clone()))],
        Head::Aggregate(aggregate) => vec![counted(aggregate)],
        Head::Disjunction(disjuncts) => {
            vec![counted(&Aggregate { right: None, ..Aggregate::choice(1, disjuncts.clone(), 1) })]
        }
    }
}
