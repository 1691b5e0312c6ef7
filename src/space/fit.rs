//! Which modes give a literal, and how much of a space each mode has a part in.

use super::{Origin, Placeholder, Space};
use crate::asp::{BodyLiteral, Head, Literal, Name, Sign, Symbol, Term, UnaryOp};
use crate::task::{Mode, ModeKind, Task};
use rustc_hash::FxHashSet;

/// How a literal fills the placeholders of a mode.
#[derive(Clone, Debug, Default)]
pub(super) struct Fit {
    /// Each variable, with its type.
    pub variables: Vec<(Name, Symbol)>,
    /// Each constant, after its type.
    pub constants: Vec<(Symbol, Symbol)>,
}

impl Fit {
    /// `None` unless the literal has the form of the schema. Signs, options and constants are not checked.
    pub fn of(mode: &Mode, literal: &Literal) -> Option<Self> {
        orientations(literal).find_map(|literal| {
            let mut fit = Self::default();
            let mut fill = |schema: &Term, term: &Term| {
                Some(match (Placeholder::of(schema)?, term) {
                    (Placeholder::Variable(kind), &Term::Variable(name)) => {
                        fit.variables.push((name, kind));
                        true
                    }
                    (Placeholder::Constant(kind), &Term::Value(value)) => {
                        fit.constants.push((kind, value));
                        true
                    }
                    _ => false,
                })
            };
            literals_match(&mode.schema, &literal, &mut fill).then_some(fit)
        })
    }

    /// The option of `mode` that rules out `literal`, which fits it like this.
    pub fn barring_option(&self, mode: &Mode, literal: &Literal) -> Option<&'static str> {
        let in_head = matches!(mode.kind, ModeKind::Head | ModeKind::ChoiceHead);
        match (literal, &self.variables[..]) {
            (Literal::Atom(Sign::Not, _), _) if mode.options.positive => Some("positive"),
            (Literal::Atom(Sign::Positive, _), _) if mode.options.negative && !in_head => Some("negative"),
            (_, [(a, _), (b, _)]) if a == b && mode.options.anti_reflexive => Some("anti_reflexive"),
            _ => None,
        }
    }
}

/// The literal, and a comparison also from right to left.
fn orientations(literal: &Literal) -> impl Iterator<Item = Literal> {
    let flipped = match literal {
        Literal::Comparison(left, relation, right) => {
            Some(Literal::Comparison(right.clone(), relation.flipped(), left.clone()))
        }
        _ => None,
    };
    std::iter::once(literal.clone()).chain(flipped)
}

/// Decides whether a part of a pattern matches a term, or leaves that to their structure.
pub(super) type Hole<'a> = &'a mut dyn FnMut(&Term, &Term) -> Option<bool>;

/// Whether two literals agree but for their signs and for what `hole` accepts.
pub(super) fn literals_match(pattern: &Literal, literal: &Literal, hole: Hole<'_>) -> bool {
    match (pattern, literal) {
        (Literal::Atom(_, pattern), Literal::Atom(_, atom)) => {
            pattern.signatures().contains(&atom.signature()) && structures_match(pattern.term(), atom.term(), hole)
        }
        (Literal::Comparison(a, relation, b), Literal::Comparison(c, other, d)) => {
            relation == other && terms_match(a, c, hole) && terms_match(b, d, hole)
        }
        _ => false,
    }
}

fn terms_match(pattern: &Term, term: &Term, hole: Hole<'_>) -> bool {
    hole(pattern, term).unwrap_or_else(|| structures_match(pattern, term, hole))
}

fn structures_match(pattern: &Term, term: &Term, hole: Hole<'_>) -> bool {
    let mut all = |a: &[Term], b: &[Term]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| terms_match(a, b, hole));
    if let (Some((name, args)), Some((other, others))) = (pattern.as_function(), term.as_function()) {
        return name == other && all(&args, &others);
    }
    if let (Some(a), Some(b)) = (without_minus(pattern), without_minus(term)) {
        return all(&[a], &[b]);
    }
    let number = |term: &Term| term.evaluate().and_then(Symbol::as_number);
    match (pattern, term) {
        (Term::Pool(alternatives), _) => alternatives.iter().any(|one| terms_match(one, term, hole)),
        (Term::Interval(ends), Term::Value(_)) => number(term).is_some_and(|value| {
            number(&ends[0]).is_none_or(|low| low <= value) && number(&ends[1]).is_none_or(|high| value <= high)
        }),
        (Term::Binary(op, a), Term::Binary(other, b)) => op == other && all(&a[..], &b[..]),
        (Term::Unary(op, _), Term::Unary(other, _)) => op == other && all(pattern.children(), term.children()),
        (Term::Interval(a), Term::Interval(b)) => all(&a[..], &b[..]),
        _ => pattern == term,
    }
}

fn without_minus(term: &Term) -> Option<Term> {
    match term {
        Term::Unary(UnaryOp::Minus, inner) => Some((**inner).clone()),
        Term::Value(value) if value.as_function()?.0.negated => Some(Term::unary(UnaryOp::Minus, term.clone())),
        _ => None,
    }
}

/// The literals of a head, each with the kind of mode that would give it.
pub(super) fn head_literals(head: &Head) -> Vec<(ModeKind, Literal)> {
    match head {
        Head::None | Head::Weak(_) => Vec::new(),
        Head::Atom(atom) => vec![(ModeKind::Head, Literal::positive(atom.clone()))],
        Head::Disjunction(all) => all.iter().flat_map(|one| kinds(ModeKind::Head, one.literals())).collect(),
        Head::Aggregate(all) => {
            all.elements.iter().flat_map(|one| kinds(ModeKind::ChoiceHead, one.literals())).collect()
        }
    }
}

/// The same for a part of a body.
pub(super) fn body_literals(part: &BodyLiteral, weak: bool) -> Vec<(ModeKind, Literal)> {
    let kind = if weak { ModeKind::WeakBody } else { ModeKind::Body };
    match part {
        BodyLiteral::Plain(literal) => vec![(kind, literal.clone())],
        BodyLiteral::Conditional(one) => kinds(kind, one.literals()).collect(),
        BodyLiteral::Aggregate(..) => Vec::new(),
    }
}

fn kinds<'a>(
    first: ModeKind,
    literals: impl Iterator<Item = &'a Literal>,
) -> impl Iterator<Item = (ModeKind, Literal)> {
    std::iter::once(first).chain(std::iter::repeat(ModeKind::Condition)).zip(literals.cloned())
}

impl Space {
    /// For each of the task's `bias.modes`, how many generated rules have a literal of its form.
    /// Most rules count for several modes.
    pub fn mode_shares(&self, task: &Task) -> Vec<usize> {
        let declared: FxHashSet<_> = task.bias.constants.iter().map(|constant| constant.value).collect();
        let types: FxHashSet<_> = declared.iter().map(|&(kind, _)| kind).collect();
        let gives = |mode: &Mode, (kind, literal): &(ModeKind, Literal)| {
            // A type with no `#constant` has its values from `#bias`.
            let known = |fit: &Fit| fit.constants.iter().all(|c| declared.contains(c) || !types.contains(&c.0));
            mode.kind == *kind
                && Fit::of(mode, literal).is_some_and(|fit| known(&fit) && fit.barring_option(mode, literal).is_none())
        };
        let modes = |literals: Vec<(ModeKind, Literal)>| -> Vec<usize> {
            let all = task.bias.modes.iter().enumerate();
            all.filter(|(_, mode)| literals.iter().any(|literal| gives(mode, literal))).map(|(at, _)| at).collect()
        };
        let of_head: Vec<_> =
            self.heads().map(|head| (matches!(head, Head::Weak(_)), modes(head_literals(head)))).collect();
        let of_part: Vec<_> =
            self.literals().map(|part| [false, true].map(|weak| modes(body_literals(part, weak)))).collect();

        let (mut shares, mut last_counted) = (vec![0; task.bias.modes.len()], vec![None; task.bias.modes.len()]);
        for id in self.ids().filter(|&id| self.candidate(id).origin == Origin::Generated) {
            let rule = self.candidate(id);
            let (weak, in_head) = &of_head[rule.head.index()];
            let in_body = self.body(rule.body).iter().flat_map(|part| &of_part[part.index()][usize::from(*weak)]);
            for &mode in in_head.iter().chain(in_body) {
                shares[mode] += usize::from(last_counted[mode].replace(id) != Some(id));
            }
        }
        shares
    }
}
