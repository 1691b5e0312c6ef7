//! `#bias`: an ASP program over a description of a rule, which can reject it, price it or write it.

mod author;
mod circuit;
mod gates;
mod judge;
mod objection;
pub mod vocabulary;

pub(super) use author::{Author, add_standing_alone};
pub(super) use judge::Judge;
pub(super) use objection::objection;

use super::modes::TypedConstants;
use crate::asp::*;
use crate::clingo::Control;
use crate::plain::Listing;
use crate::task::{Located, Task, read_bias};
use crate::{Cancel, Error};
use rustc_hash::{FxHashMap, FxHashSet};
use vocabulary::{COST_PREDICATE, RULE_PREDICATES, SETTING_PREDICATES, derives};

/// What a program does to the space, beyond its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Idle,
    /// It rejects rules or sets their lengths.
    Filter,
    /// It derives parts of rules itself.
    Author,
}

#[derive(Clone)]
pub(super) struct BiasProgram {
    pub role: Role,
    /// Those of `#constant`, then those that the program derives.
    pub constants: TypedConstants,
    pub allows_disjunction: bool,
    pub no_constraints: bool,
    /// It may treat a rule differently when the variables are numbered differently.
    pub naming_matters: bool,
    rules: Vec<Located<Rule>>,
    /// The atoms that its rules read.
    reads: FxHashMap<Signature, Vec<Term>>,
}

impl BiasProgram {
    pub fn of(task: &Task, cancel: &Cancel) -> Result<Self, Error> {
        let (mut rules, errors) = read_bias(task);
        if let Some(error) = errors.into_iter().next() {
            return Err(Error::input(error));
        }
        drop_unused(&mut rules);
        let mut reads = FxHashMap::<_, Vec<_>>::default();
        for rule in &rules {
            rule.value.each_read(&mut |atom| {
                atom.signatures().into_iter().for_each(|read| reads.entry(read).or_default().push(atom.term().clone()));
            });
        }
        let role = match () {
            _ if task.flags.bias_stands_alone || rules.iter().any(|rule| derives(&rule.value, &RULE_PREDICATES)) => {
                Role::Author
            }
            _ if rules.iter().all(|rule| is_harmless(&rule.value)) => Role::Idle,
            _ => Role::Filter,
        };
        let mut program = Self {
            role,
            constants: TypedConstants::default(),
            allows_disjunction: false,
            no_constraints: false,
            naming_matters: rules.iter().any(|rule| tells_variables_apart(&rule.value)),
            rules,
            reads,
        };
        for &Located { value: (kind, value), .. } in &task.bias.constants {
            program.constants.entry(kind).or_default().insert(value);
        }
        for setting in program.settings(task, cancel)? {
            match (setting.as_function().map(|(predicate, _)| predicate.name.as_str()), setting.args()) {
                (Some("const"), &[value, kind]) => _ = program.constants.entry(kind).or_default().insert(value),
                (Some("allow_disjunction"), []) => program.allows_disjunction = true,
                (Some("no_constraints"), []) => program.no_constraints = true,
                _ => {}
            }
        }
        Ok(program)
    }

    /// What the program's normal rules derive when no rule is described.
    fn settings(&self, task: &Task, cancel: &Cancel) -> Result<Vec<Symbol>, Error> {
        let setters = self.rules.iter().filter(|rule| derives(&rule.value, &SETTING_PREDICATES));
        if let Some(facts) = setters.map(|rule| rule.value.as_fact()).collect() {
            return Ok(facts);
        }
        let listing = self.listing(task, |rule| matches!(rule.head, Head::Atom(_)));
        let mut control = Control::new(&[], cancel)?;
        control.ground(listing.text(), task.flags.ground_limit()).map_err(|e| listing.explain(&task.sources, e))?;
        Ok(control.first_model(&[], |model| model.atoms())?.transpose()?.unwrap_or_default())
    }

    /// The rules that are `wanted`, with the task's constants as facts.
    fn listing(&self, task: &Task, wanted: impl Fn(&Rule) -> bool) -> Listing {
        let mut listing = Listing::new(task);
        listing.extend(self.rules.iter().filter(|rule| wanted(&rule.value)));
        if self.reads("const", 2) {
            for &Located { value: (kind, value), span } in &task.bias.constants {
                listing.push(&Rule::fact(vocabulary::atom("const", &[value, kind])), Some(span));
            }
        }
        listing
    }

    pub fn reads(&self, name: &str, arity: u32) -> bool {
        self.reads.contains_key(&Signature { negated: false, arity, name: Name::new(name) })
    }

    /// Whether the truth of `atom` can make a difference.
    fn may_read(&self, atom: Symbol) -> bool {
        let computes = |term: &Term| !term.children().is_empty() && !matches!(term, Term::Function(..));
        let patterns = atom.as_function().and_then(|(predicate, _)| self.reads.get(&predicate));
        patterns.into_iter().flatten().any(|pattern| pattern.any(&computes) || pattern.matches(atom, &mut Vec::new()))
    }
}

/// Whether a rule can neither take an answer set away nor set a cost.
fn is_harmless(rule: &Rule) -> bool {
    let positive = |part: &BodyLiteral| {
        matches!(part, BodyLiteral::Plain(Literal::Atom(Sign::Positive, _) | Literal::Comparison(..)))
    };
    let plain_head = matches!(&rule.head, Head::Atom(atom) if !atom.signature().negated);
    plain_head && !derives(rule, &[COST_PREDICATE]) && rule.body.iter().all(positive)
}

/// Drops the normal rules whose heads nothing looks at, such as FastLAS's `penalty`.
fn drop_unused(rules: &mut Vec<Located<Rule>>) {
    let mut used = FxHashSet::default();
    for rule in &*rules {
        rule.value.each_read(&mut |atom| _ = used.insert(atom.signature().name));
        used.extend(rule.value.head.derived().map(Atom::signature).filter(|s| s.negated).map(|s| s.name));
    }
    rules.retain(|Located { value: rule, .. }| match &rule.head {
        Head::Atom(atom) if !used.contains(&atom.signature().name) => {
            [&RULE_PREDICATES[..], &SETTING_PREDICATES, &[COST_PREDICATE]].iter().any(|known| derives(rule, known))
        }
        _ => true,
    });
}

/// Whether a rule names a variable, or orders terms that may be variables.
fn tells_variables_apart(rule: &Rule) -> bool {
    let text = rule.to_string();
    let mut orders = false;
    let mut look = |literal: &Literal| {
        orders |= match literal {
            Literal::Comparison(_, Relation::Equal | Relation::Unequal, _) => false,
            Literal::Comparison(left, _, right) => ![left, right].iter().any(|side| is_number(side)),
            other => matches!(other, Literal::Chain(..)),
        }
    };
    rule.body.iter().for_each(|part| part.each_literal(&mut look));
    match &rule.head {
        Head::Disjunction(all) => all.iter().flat_map(Conditional::literals).for_each(look),
        Head::Aggregate(choice) => choice.elements.iter().flat_map(Element::literals).for_each(look),
        _ => {}
    }
    orders || ["var__", "#min", "#max"].iter().any(|word| text.contains(word))
}

fn is_number(term: &Term) -> bool {
    term.evaluate().is_some_and(|value| value.as_number().is_some())
}
