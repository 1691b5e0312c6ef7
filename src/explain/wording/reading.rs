//! A rule in plain English.
//!
//! Nothing tells whether a predicate's name is a noun or a verb, so every atom reads "name holds for
//! its arguments", which is never wrong.

use super::listed;
use crate::asp::{Aggregate, AggregateFunction, Atom, BodyLiteral, Conditional, Cost, Element, Head, Literal};
use crate::asp::{Relation, Rule, Sign, Term};
use itertools::Itertools;

pub fn reading(rule: &Rule) -> String {
    let body = listed(rule.body.iter().map(body_part), "and");
    let whenever = |then: String| match &rule.body[..] {
        [] => format!("Always, {then}."),
        _ => format!("Whenever {body}, {then}."),
    };
    match &rule.head {
        Head::None if rule.body.is_empty() => "Nothing is allowed.".into(),
        Head::None => format!("It must never be that {body}."),
        Head::Atom(head) if rule.body.is_empty() => format!("Always, {}.", atom(head, true)),
        Head::Atom(head) => format!("If {body}, then {}.", atom(head, true)),
        Head::Disjunction(parts) => whenever(listed(parts.iter().map(|part| conditional(part, "where")), "or")),
        Head::Aggregate(head) => whenever(choice(head)),
        Head::Weak(cost) => preference(cost, &body),
    }
}

fn atom(atom: &Atom, holds: bool) -> String {
    if atom.term().any(&|term| matches!(term, Term::Pool(_))) {
        return format!("{atom} {}", if holds { "holds" } else { "does not hold" });
    }
    let signature = atom.signature();
    let verb = match (signature.negated, holds) {
        (false, true) => "holds",
        (false, false) => "does not hold",
        (true, true) => "is known to be false",
        (true, false) => "is not known to be false",
    };
    let name = signature.name.as_str().trim_matches('_').replace('_', " ");
    match &atom.args()[..] {
        [] => format!("{name} {verb}"),
        [Term::Anonymous] => format!("{name} {verb} for {}", if holds { "something" } else { "anything" }),
        [only] => format!("{name} {verb} for {only}"),
        args => format!("{name} {verb} for ({})", args.iter().join(", ")),
    }
}

fn relation(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "equal to",
        Relation::Unequal => "different from",
        Relation::Less => "less than",
        Relation::AtMost => "at most",
        Relation::Greater => "greater than",
        Relation::AtLeast => "at least",
    }
}

fn denied(sign: Sign, statement: String) -> String {
    if sign == Sign::Not { format!("it is false that {statement}") } else { statement }
}

fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Atom(sign, inner) => atom(inner, *sign != Sign::Not),
        Literal::Comparison(left, between, right) => format!("{left} is {} {right}", relation(*between)),
        Literal::Chain(sign, first, rest) => {
            let links = rest.iter().map(|(between, term)| format!("is {} {term}", relation(*between)));
            denied(*sign, format!("{first} {}", links.format(", which ")))
        }
        Literal::Constant(true) => "truth holds".into(),
        Literal::Constant(false) => "falsehood holds".into(),
    }
}

fn qualified(subject: String, word: &str, condition: &[Literal]) -> String {
    match condition {
        [] => subject,
        _ => format!("{subject} ({word} {})", listed(condition.iter().map(literal), "and")),
    }
}

fn conditional(part: &Conditional, word: &str) -> String {
    qualified(literal(&part.literal), word, &part.condition)
}

fn body_part(part: &BodyLiteral) -> String {
    match part {
        BodyLiteral::Plain(plain) => literal(plain),
        BodyLiteral::Conditional(inner) => conditional(inner, "wherever"),
        BodyLiteral::Aggregate(sign, aggregate) => denied(*sign, measure(aggregate)),
    }
}

fn elements(aggregate: &Aggregate) -> String {
    let element = |element: &Element| {
        let terms = Some(element.terms.iter().join(",")).filter(|terms| !terms.is_empty());
        let subject = terms.into_iter().chain(element.literal.iter().map(Literal::to_string)).join(" with ");
        qualified(subject, "where", &element.condition)
    };
    listed(aggregate.elements.iter().map(element), "and")
}

fn bounds(aggregate: &Aggregate) -> String {
    match aggregate.guards().collect_vec()[..] {
        [] => "any number".into(),
        [(Relation::Equal, only)] => format!("exactly {only}"),
        [(Relation::AtLeast, low), (Relation::AtMost, high)] if low == high => format!("exactly {low}"),
        [(Relation::AtLeast, low), (Relation::AtMost, high)] if *low == Term::number(0) => format!("at most {high}"),
        [(Relation::AtLeast, low), (Relation::AtMost, high)] => format!("between {low} and {high}"),
        ref guards => guards.iter().map(|(between, term)| format!("{} {term}", relation(*between))).join(" and "),
    }
}

fn measure(aggregate: &Aggregate) -> String {
    let what = match aggregate.function {
        AggregateFunction::Set | AggregateFunction::Count => "number",
        AggregateFunction::Sum => "sum",
        AggregateFunction::SumPositive => "sum of the positive values",
        AggregateFunction::Min => "least",
        AggregateFunction::Max => "greatest",
    };
    format!("the {what} of {} is {}", elements(aggregate), bounds(aggregate))
}

fn choice(head: &Aggregate) -> String {
    let is_free = |(between, term): (Relation, &Term)| {
        [(Relation::AtLeast, Term::number(0)), (Relation::AtMost, Term::number(1))].contains(&(between, term.clone()))
    };
    match &head.elements[..] {
        _ if head.function != AggregateFunction::Set => format!("choose so that {}", measure(head)),
        [only] if only.condition.is_empty() && head.guards().all(is_free) => {
            format!("{} may hold or not", elements(head))
        }
        _ => format!("choose {} of {}", bounds(head), elements(head)),
    }
}

fn preference(cost: &Cost, body: &str) -> String {
    let variables = cost.terms.iter().filter(|term| term.as_value().is_none()).map(Term::to_string).collect_vec();
    let each = if variables.is_empty() { String::new() } else { format!(" for each {}", listed(variables, "and")) };
    let (verb, effect) = match &cost.weight {
        Term::Value(weight) if let Some(weight @ ..0) = weight.as_number() => {
            ("Prefer", format!("gains {}", weight.unsigned_abs()))
        }
        Term::Value(weight) => ("Avoid", format!("costs {weight}")),
        weight => ("Weigh", format!("costs {weight}")),
    };
    let cases = if body.is_empty() { "every answer set".into() } else { format!("cases where {body}") };
    format!("{verb} {cases}: that {effect}{each}, at priority {}.", cost.level)
}
