//! Syntax trees as clingo's text.

use super::*;
use itertools::Itertools;
use std::fmt::{Debug, Display, Formatter, Result, Write};

impl Display for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.as_str())
    }
}

impl Debug for Name {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(self, f)
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}{}/{}", if self.negated { "-" } else { "" }, self.name, self.arity)
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.as_str())
    }
}

fn arguments(f: &mut Formatter<'_>, name: Name, args: &[impl Display]) -> Result {
    for (position, arg) in args.iter().enumerate() {
        if position > 0 {
            f.write_char(',')?;
        }
        arg.fmt(f)?;
    }
    if args.len() == 1 && name.as_str().is_empty() { f.write_char(',') } else { Ok(()) }
}

fn function(f: &mut Formatter<'_>, name: Name, args: &[impl Display]) -> Result {
    f.write_str(name.as_str())?;
    if args.is_empty() && !name.as_str().is_empty() {
        return Ok(());
    }
    f.write_char('(')?;
    arguments(f, name, args)?;
    f.write_char(')')
}

impl Display for Symbol {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.value() {
            Value::Infimum => f.write_str("#inf"),
            Value::Supremum => f.write_str("#sup"),
            Value::Number(number) => write!(f, "{number}"),
            Value::String(text) => {
                let quoted = text.as_str().replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
                write!(f, "\"{quoted}\"")
            }
            Value::Function { negated, name, args } => {
                if negated {
                    f.write_char('-')?;
                }
                function(f, name, args)
            }
        }
    }
}

impl Debug for Symbol {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(self, f)
    }
}

/// Prints `term`, in parentheses if it binds less tightly than `least`.
fn operand(f: &mut Formatter<'_>, term: &Term, least: u8) -> Result {
    let precedence = match term {
        Term::Interval(_) => 0,
        Term::Binary(op, _) => op.precedence(),
        _ => u8::MAX,
    };
    if precedence < least { write!(f, "({term})") } else { Display::fmt(term, f) }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Value(value) => Display::fmt(value, f),
            Self::Variable(name) => Display::fmt(name, f),
            Self::Anonymous => f.write_char('_'),
            Self::Function(name, args) => function(f, *name, args),
            Self::Unary(UnaryOp::Absolute, inner) => write!(f, "|{inner}|"),
            Self::Unary(op, inner) => {
                f.write_char(if *op == UnaryOp::Minus { '-' } else { '~' })?;
                operand(f, inner, u8::MAX)
            }
            Self::Binary(op, pair) => {
                let to_the_right = u8::from(*op == BinaryOp::Power);
                operand(f, &pair[0], op.precedence() + to_the_right)?;
                f.write_str(op.as_str())?;
                operand(f, &pair[1], op.precedence() + 1 - to_the_right)
            }
            Self::Interval(pair) => {
                write!(f, "{}..", pair[0])?;
                operand(f, &pair[1], 1)
            }
            Self::Pool(alternatives) => {
                let functions: Option<Vec<_>> = alternatives.iter().map(Term::as_function).collect();
                let alike = functions.filter(|all| all.iter().map(|(name, _)| name).all_equal());
                let Some(all) = alike.filter(|all| all.iter().any(|(_, args)| !args.is_empty())) else {
                    return write!(f, "({})", alternatives.iter().format(";"));
                };
                for (position, (name, args)) in all.iter().enumerate() {
                    if position == 0 {
                        write!(f, "{name}(")?
                    } else {
                        f.write_char(';')?
                    }
                    arguments(f, *name, args)?;
                }
                f.write_char(')')
            }
        }
    }
}

impl Display for Atom {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(self.term(), f)
    }
}

impl Display for Sign {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Positive => "",
            Self::Not => "not ",
            Self::NotNot => "not not ",
        })
    }
}

impl Display for Literal {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Atom(sign, atom) => write!(f, "{sign}{atom}"),
            Self::Comparison(left, relation, right) => write!(f, "{left} {relation} {right}"),
            Self::Chain(sign, first, rest) => {
                write!(f, "{sign}{first}")?;
                rest.iter().try_for_each(|(relation, term)| write!(f, " {relation} {term}"))
            }
            Self::Constant(value) => write!(f, "#{value}"),
        }
    }
}

fn condition(f: &mut Formatter<'_>, literals: &[Literal]) -> Result {
    if literals.is_empty() { Ok(()) } else { write!(f, " : {}", literals.iter().format(", ")) }
}

impl Display for Conditional {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Display::fmt(&self.literal, f)?;
        condition(f, &self.condition)
    }
}

impl Display for Aggregate {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let plain = self.function == AggregateFunction::Set;
        match &self.left {
            Some(Guard { relation: Relation::AtMost, term }) if plain => write!(f, "{term} ")?,
            Some(Guard { relation, term }) => write!(f, "{term} {relation} ")?,
            None => {}
        }
        f.write_str(match self.function {
            AggregateFunction::Set => "{",
            AggregateFunction::Count => "#count {",
            AggregateFunction::Sum => "#sum {",
            AggregateFunction::SumPositive => "#sum+ {",
            AggregateFunction::Min => "#min {",
            AggregateFunction::Max => "#max {",
        })?;
        for (position, element) in self.elements.iter().enumerate() {
            write!(f, "{} {}", if position > 0 { ";" } else { "" }, element.terms.iter().format(","))?;
            match &element.literal {
                Some(literal) => write!(f, "{}{literal}", if plain { "" } else { " : " })?,
                None if element.terms.is_empty() && element.condition.is_empty() => f.write_char(':')?,
                None => {}
            }
            condition(f, &element.condition)?;
        }
        f.write_str(" }")?;
        match &self.right {
            Some(Guard { relation: Relation::AtMost, term }) if plain => write!(f, " {term}"),
            Some(Guard { relation, term }) => write!(f, " {relation} {term}"),
            None => Ok(()),
        }
    }
}

impl Display for BodyLiteral {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Plain(literal) => Display::fmt(literal, f),
            Self::Conditional(conditional) => Display::fmt(conditional, f),
            Self::Aggregate(sign, aggregate) => write!(f, "{sign}{aggregate}"),
        }
    }
}

impl Display for Cost {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "[{}@{}", self.weight, self.level)?;
        self.terms.iter().try_for_each(|term| write!(f, ", {term}"))?;
        f.write_char(']')
    }
}

impl Display for Rule {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match &self.head {
            Head::None => f.write_str(":- ")?,
            Head::Weak(_) => f.write_str(":~ ")?,
            Head::Atom(atom) => Display::fmt(atom, f)?,
            Head::Disjunction(disjuncts) => write!(f, "{}", disjuncts.iter().format("; "))?,
            Head::Aggregate(aggregate) => Display::fmt(aggregate, f)?,
        }
        let mut separator = if matches!(self.head, Head::None | Head::Weak(_)) { "" } else { " :- " };
        for part in &self.body {
            write!(f, "{separator}{part}")?;
            // A comma would continue the condition.
            separator = if matches!(part, BodyLiteral::Conditional(_)) { "; " } else { ", " };
        }
        f.write_char('.')?;
        if let Head::Weak(cost) = &self.head { write!(f, " {cost}") } else { Ok(()) }
    }
}
