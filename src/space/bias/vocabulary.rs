//! A rule as the atoms that a `#bias` program speaks of, and back.

use crate::asp::*;
use crate::space::length::bounds;
use itertools::Itertools;

/// The predicates that describe a rule.
pub const RULE_PREDICATES: [(&str, u32); 10] = [
    ("head", 1),
    ("body", 1),
    ("body", 2),
    ("in_head", 1),
    ("lb", 1),
    ("ub", 1),
    ("condition", 2),
    ("weak_body", 1),
    ("weight", 1),
    ("priority", 1),
];

/// The predicates that a program can only read.
pub const NOTE_PREDICATES: [(&str, u32); 2] = [("choice_rule", 0), ("var", 2)];

/// The predicates through which a program adds to the task's declarations.
pub const SETTING_PREDICATES: [(&str, u32); 3] = [("const", 2), ("allow_disjunction", 0), ("no_constraints", 0)];

pub const COST_PREDICATE: (&str, u32) = ("cost", 2);

pub fn is_among(predicate: Signature, known: &[(&str, u32)]) -> bool {
    !predicate.negated && known.contains(&(predicate.name.as_str(), predicate.arity))
}

pub fn derives(rule: &Rule, predicates: &[(&str, u32)]) -> bool {
    rule.head.derived().flat_map(Atom::signatures).any(|predicate| is_among(predicate, predicates))
}

pub(in crate::space) fn atom(name: &str, args: &[Symbol]) -> Symbol {
    Symbol::function(Name::new(name), args)
}

fn infix(operator: &str, left: &Term, right: &Term) -> Symbol {
    atom("bin_exp", &[Symbol::new(Value::String(Name::new(operator))), term(left), term(right)])
}

/// `V1` becomes `var__(1)`, and `V1+1` becomes `bin_exp("+",var__(1),1)`.
pub(in crate::space) fn term(whole: &Term) -> Symbol {
    match whole {
        Term::Value(value) => match value.as_function() {
            Some((signature, args)) if signature.negated => atom("minus", &[Symbol::function(signature.name, args)]),
            _ => *value,
        },
        Term::Variable(name) => {
            let label = name.as_str().strip_prefix('V').unwrap_or(name.as_str());
            atom("var__", &[label.parse().map_or_else(|_| Symbol::constant(label), Symbol::number)])
        }
        Term::Anonymous => Symbol::constant("anon__"),
        Term::Function(name, args) => Symbol::function(*name, &args.iter().map(term).collect::<Vec<_>>()),
        Term::Unary(UnaryOp::Minus, inner) => atom("minus", &[term(inner)]),
        Term::Unary(UnaryOp::Absolute, inner) => atom("abs__", &[term(inner)]),
        Term::Unary(UnaryOp::Complement, inner) => atom("complement__", &[term(inner)]),
        Term::Binary(op, pair) => infix(op.as_str(), &pair[0], &pair[1]),
        Term::Interval(pair) => infix("..", &pair[0], &pair[1]),
        Term::Pool(alternatives) => atom("pool__", &alternatives.iter().map(term).collect::<Vec<_>>()),
    }
}

pub(in crate::space) fn literal(literal: &Literal) -> Symbol {
    match literal {
        Literal::Atom(Sign::Positive, inner) => term(inner.term()),
        Literal::Atom(Sign::Not, inner) => atom("naf", &[term(inner.term())]),
        Literal::Comparison(left, relation, right) => infix(relation.as_str(), left, right),
        // No mode gives one of these, so no program can know a name for it.
        other => Symbol::new(Value::String(Name::new(&other.to_string()))),
    }
}

/// Adds `role(literal)` and the literal's conditions.
pub(in crate::space) fn element(role: &str, main: &Literal, condition: &[Literal], atoms: &mut Vec<Symbol>) {
    let main = literal(main);
    atoms.push(atom(role, &[main]));
    atoms.extend(condition.iter().map(|condition| atom("condition", &[literal(condition), main])));
}

pub(in crate::space) fn head(head: &Head, atoms: &mut Vec<Symbol>) {
    match head {
        Head::None => {}
        Head::Atom(only) => atoms.push(atom("head", &[term(only.term())])),
        Head::Disjunction(all) => all.iter().for_each(|one| element("in_head", &one.literal, &one.condition, atoms)),
        Head::Aggregate(choice) => {
            let (lower, upper) = bounds(choice);
            atoms.extend([("lb", lower), ("ub", upper)].map(|(name, n)| atom(name, &[Symbol::number(n as i32)])));
            atoms.push(atom("choice_rule", &[]));
            for one in &choice.elements {
                one.literal.iter().for_each(|main| element("in_head", main, &one.condition, atoms));
            }
        }
        Head::Weak(cost) => {
            atoms.extend([atom("weight", &[term(&cost.weight)]), atom("priority", &[term(&cost.level)])])
        }
    }
}

pub(super) fn describe(rule: &Rule) -> Vec<Symbol> {
    let (mut atoms, role) = (Vec::new(), if rule.is_weak() { "weak_body" } else { "body" });
    head(&rule.head, &mut atoms);
    for part in &rule.body {
        match part {
            BodyLiteral::Plain(main) => element(role, main, &[], &mut atoms),
            BodyLiteral::Conditional(one) => element(role, &one.literal, &one.condition, &mut atoms),
            BodyLiteral::Aggregate(..) => {}
        }
    }
    atoms
}

/// The term that [`term`] turns into `symbol`; `None` if there is none.
fn read_term(symbol: Symbol) -> Option<Term> {
    let Some((signature, args)) = symbol.as_function() else { return Some(Term::Value(symbol)) };
    let function = match (signature.name.as_str(), args) {
        ("var__", [label]) => {
            let name = format!("V{label}");
            name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then(|| Term::variable(&name))?
        }
        ("anon__", []) => Term::Anonymous,
        ("minus", &[inner]) => Term::unary(UnaryOp::Minus, read_term(inner)?),
        ("abs__", &[inner]) => Term::unary(UnaryOp::Absolute, read_term(inner)?),
        ("complement__", &[inner]) => Term::unary(UnaryOp::Complement, read_term(inner)?),
        ("bin_exp", &[operator, left, right]) => {
            let operation = parse_term(&format!("X{}Y", operator_text(operator)?)).ok();
            let operation = operation.filter(|term| matches!(term, Term::Binary(..) | Term::Interval(_)))?;
            operation.with_children([read_term(left)?, read_term(right)?])
        }
        _ => Term::function(signature.name, args.iter().map(|&arg| read_term(arg)).collect::<Option<Vec<_>>>()?),
    };
    Some(if signature.negated { Term::unary(UnaryOp::Minus, function) } else { function })
}

fn operator_text(operator: Symbol) -> Option<&'static str> {
    if let Value::String(text) = operator.value() { Some(text.as_str()) } else { None }
}

fn read_literal(symbol: Symbol) -> Option<Literal> {
    use Relation::*;
    let (signature, args) = symbol.as_function()?;
    match (signature.name.as_str(), args) {
        ("naf", &[inner]) => match read_literal(inner)? {
            Literal::Atom(Sign::Positive, atom) => Some(Literal::Atom(Sign::Not, atom)),
            Literal::Atom(Sign::Not, atom) => Some(Literal::Atom(Sign::NotNot, atom)),
            Literal::Comparison(left, relation, right) => Some(Literal::Comparison(left, relation.negated(), right)),
            _ => None,
        },
        ("bin_exp", &[operator, left, right]) => {
            let text = operator_text(operator).map(|text| if text == "==" { "=" } else { text })?;
            let relation = [Less, AtMost, Greater, AtLeast, Equal, Unequal].into_iter().find(|r| r.as_str() == text)?;
            Some(Literal::Comparison(read_term(left)?, relation, read_term(right)?))
        }
        _ => Some(Literal::positive(Atom::new(read_term(symbol)?).ok()?)),
    }
}

fn with_predicate(atoms: &[Symbol], name: &'static str, arity: u32) -> impl Iterator<Item = Symbol> {
    atoms.iter().copied().filter(move |atom| atom.as_function().is_some_and(|(s, _)| is_among(s, &[(name, arity)])))
}

/// The literal in `atom`, with those of the true `atoms` that are its conditions.
fn read_element(atom: Symbol, atoms: &[Symbol]) -> Result<Conditional, Symbol> {
    let first_literal = |atom: Symbol| read_literal(atom.args()[0]).ok_or(atom);
    let condition = with_predicate(atoms, "condition", 2).filter(|condition| condition.args()[1] == atom.args()[0]);
    Ok(Conditional { literal: first_literal(atom)?, condition: condition.map(first_literal).try_collect()? })
}

/// What a `body` or `weak_body` atom denotes among the true `atoms`; or an atom that makes no sense.
pub(super) fn read_part(atom: Symbol, atoms: &[Symbol]) -> Result<BodyLiteral, Symbol> {
    if let &[subject, kind] = atom.args() {
        let parts = kind.as_constant().zip(read_term(subject));
        let typing = parts.and_then(|(kind, subject)| Atom::new(Term::function(kind, [subject])).ok());
        return Ok(BodyLiteral::Plain(Literal::positive(typing.ok_or(atom)?)));
    }
    Ok(read_element(atom, atoms)?.into())
}

/// The head that the true `atoms` denote; or an atom that makes no sense. A weak constraint is
/// known by the `variables` of its body.
pub(super) fn read_head(atoms: &[Symbol], variables: Option<&[Name]>) -> Result<Head, Symbol> {
    let all = |name| with_predicate(atoms, name, 1);
    let single = |name| all(name).next().map(|atom| read_term(atom.args()[0]).ok_or(atom)).transpose();
    let heads: Vec<_> = all("head").chain(all("in_head")).map(|atom| read_element(atom, atoms)).try_collect()?;
    Ok(match (variables, single("lb")?, &heads[..]) {
        (Some(variables), ..) => {
            let [weight, level] = [single("weight")?, single("priority")?].map(|term| term.unwrap_or(Term::number(1)));
            let terms = variables.iter().copied().sorted_by_key(|name| (name.as_str().len(), *name));
            Head::Weak(Box::new(Cost { weight, level, terms: terms.map(Term::Variable).collect() }))
        }
        (_, Some(lower), _) => {
            let guard = |term| Guard { relation: Relation::AtMost, term };
            let (left, right) = (Some(guard(lower)), single("ub")?.map(guard));
            Head::Aggregate(Box::new(Aggregate { left, right, ..Aggregate::choice(0, heads, 0) }))
        }
        (.., []) => Head::None,
        (.., [Conditional { literal: Literal::Atom(Sign::Positive, atom), condition }]) if condition.is_empty() => {
            Head::Atom(atom.clone())
        }
        _ => Head::Disjunction(heads),
    })
}
