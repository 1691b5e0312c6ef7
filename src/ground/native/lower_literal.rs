//! Turning terms and literals into primitive tests. `None` means that only clingo can ground them.

use super::catalog::{AtomExpr, Catalog, Nested, Test, TestId};
use super::expr::{Expr, Mask, Slot, variables};
use crate::asp::{Aggregate, Atom, BodyLiteral, Literal, Name, Relation, Sign, Symbol, Term};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

pub type Tests = SmallVec<[TestId; 8]>;

/// A body literal, before it is known which of its variables the rest of its rule shares.
#[derive(Clone, Default)]
pub struct Part {
    pub tests: Tests,
    /// With the variables of its guards, which are always shared.
    pub nested: Option<(Arc<Nested>, Mask)>,
}

/// The slots of the variables in one rule, or in many that are to share tests.
#[derive(Default)]
pub struct Scope {
    named: FxHashMap<Name, Slot>,
    computed: FxHashMap<Expr, Slot>,
    pub used: u32,
}

pub struct Lowering<'a> {
    pub catalog: &'a mut Catalog,
    pub scope: &'a mut Scope,
}

impl Lowering<'_> {
    fn fresh(&mut self) -> Option<Slot> {
        self.scope.used += 1;
        (self.scope.used <= Mask::BITS).then(|| (self.scope.used - 1) as Slot)
    }

    /// An interval becomes a variable, with a test added to `tests` that runs through its values.
    pub fn term(&mut self, term: &Term, tests: &mut Tests) -> Option<Expr> {
        if let Some(value) = term.evaluate() {
            return Some(Expr::Value(value));
        }
        let mut children = Vec::with_capacity(term.children().len());
        for child in term.children() {
            children.push(self.term(child, tests)?);
        }
        if !matches!(term, Term::Function(..)) && children.iter().any(Expr::has_any) {
            return None;
        }
        Some(match term {
            Term::Variable(name) => match self.scope.named.get(name) {
                Some(&slot) => Expr::Variable(slot),
                None => {
                    let slot = self.fresh()?;
                    self.scope.named.insert(*name, slot);
                    Expr::Variable(slot)
                }
            },
            Term::Anonymous => Expr::Any,
            Term::Function(name, _) => Expr::Function(*name, children.into()),
            Term::Unary(op, _) => Expr::Unary(*op, Box::new(children.pop()?)),
            Term::Binary(op, _) => Expr::Binary(*op, children.into_boxed_slice().try_into().ok()?),
            Term::Interval(_) => {
                let (slot, high, low) = (self.fresh()?, children.pop()?, children.pop()?);
                tests.push(self.catalog.add_test(Test::Range(slot, low, high)));
                Expr::Variable(slot)
            }
            Term::Value(_) | Term::Pool(_) => return None,
        })
    }

    /// A term whose value is needed, so that it cannot have a `_`.
    pub fn value(&mut self, term: &Term, tests: &mut Tests) -> Option<Expr> {
        self.term(term, tests).filter(|expr| !expr.has_any())
    }

    /// A variable that a test added to `tests` makes equal to `expr`.
    pub fn computed(&mut self, expr: Expr, tests: &mut Tests) -> Option<Expr> {
        let slot = match self.scope.computed.get(&expr) {
            Some(&slot) => slot,
            None => self.fresh()?,
        };
        self.scope.computed.insert(expr.clone(), slot);
        tests.push(self.catalog.add_test(Test::Compare(Expr::Variable(slot), Relation::Equal, expr)));
        Some(Expr::Variable(slot))
    }

    /// `expr` with each part that cannot be solved for its variables replaced by a computed one.
    fn matchable(&mut self, expr: Expr, tests: &mut Tests) -> Option<Expr> {
        match expr {
            Expr::Function(name, args) => Some(Expr::Function(
                name,
                args.into_iter().map(|arg| self.matchable(arg, tests)).collect::<Option<_>>()?,
            )),
            _ if expr.is_matchable(0) => Some(expr),
            _ => self.computed(expr, tests),
        }
    }

    /// `expr` with a fresh variable for each `_`.
    fn named(&mut self, expr: Expr) -> Option<Expr> {
        Some(match expr {
            Expr::Any => Expr::Variable(self.fresh()?),
            Expr::Function(name, args) => {
                Expr::Function(name, args.into_iter().map(|arg| self.named(arg)).collect::<Option<_>>()?)
            }
            other => other,
        })
    }

    fn atom(&mut self, atom: &Atom, tests: &mut Tests) -> Option<AtomExpr> {
        if atom.term().has_pool() {
            return None;
        }
        let args = atom.args().iter().map(|arg| self.term(arg, tests)).collect::<Option<_>>()?;
        Some(AtomExpr { predicate: self.catalog.predicate(atom.signature()), args })
    }

    fn positive(&mut self, atom: &Atom, tests: &mut Tests) -> Option<TestId> {
        let AtomExpr { predicate, args } = self.atom(atom, tests)?;
        let args = args.into_iter().map(|arg| self.matchable(arg, tests)).collect::<Option<_>>()?;
        Some(self.catalog.add_test(Test::Positive(AtomExpr { predicate, args })))
    }

    /// An atom of a head, as the test that matches it.
    pub fn head_atom(&mut self, atom: &Atom, tests: &mut Tests) -> Option<TestId> {
        self.positive(atom, tests).filter(|&id| !self.catalog.atom(id).args.iter().any(Expr::has_any))
    }

    /// The literal's own test. Those that it needs beside it are added to `tests`.
    fn literal(&mut self, literal: &Literal, tests: &mut Tests) -> Option<TestId> {
        let test = match literal {
            Literal::Atom(Sign::Positive, atom) => return self.positive(atom, tests),
            // clingo takes `not -p(_)` to be unsafe.
            Literal::Atom(Sign::Not, atom)
                if atom.signature().negated && atom.term().any(&|term| *term == Term::Anonymous) =>
            {
                return None;
            }
            Literal::Atom(Sign::Not, atom) => Test::Negative(self.atom(atom, tests)?),
            Literal::Comparison(left, relation, right) => {
                let (left, right) = (self.term(left, tests)?, self.term(right, tests)?);
                Test::Compare(self.named(left)?, *relation, self.named(right)?)
            }
            Literal::Constant(holds) => {
                let zero = Expr::Value(Symbol::number(0));
                Test::Compare(zero.clone(), if *holds { Relation::Equal } else { Relation::Unequal }, zero)
            }
            Literal::Atom(Sign::NotNot, _) | Literal::Chain(..) => return None,
        };
        Some(self.catalog.add_test(test))
    }

    pub fn conjunction<'l>(
        &mut self,
        literals: impl IntoIterator<Item = &'l Literal>,
        tests: &mut Tests,
    ) -> Option<()> {
        for literal in literals {
            let test = self.literal(literal, tests)?;
            tests.push(test);
        }
        Some(())
    }

    pub fn part(&mut self, part: &BodyLiteral) -> Option<Part> {
        let mut tests = Tests::new();
        match part {
            BodyLiteral::Plain(literal) => {
                self.conjunction([literal], &mut tests).map(|()| Part { tests, nested: None })
            }
            BodyLiteral::Conditional(conditional) => {
                // Intervals, `_` and undefined arithmetic have rules of their own before a colon.
                let mut simple = true;
                let special = |term: &Term| {
                    !matches!(term, Term::Value(_) | Term::Variable(_) | Term::Function(..) | Term::Binary(..))
                };
                conditional.literal.each_term(&mut |term| simple &= !term.any(&special));
                let literal = self.literal(&conditional.literal, &mut tests).filter(|_| simple && tests.is_empty())?;
                self.conjunction(&conditional.condition, &mut tests)?;
                let nested = Nested::Conditional { literal, condition: tests.into_vec() };
                Some(Part { tests: Tests::new(), nested: Some((Arc::new(nested), 0)) })
            }
            BodyLiteral::Aggregate(sign, aggregate) => {
                self.aggregate(*sign == Sign::Not, aggregate).filter(|_| *sign != Sign::NotNot)
            }
        }
    }

    pub fn aggregate(&mut self, negated: bool, aggregate: &Aggregate) -> Option<Part> {
        let function = aggregate.function;
        let (mut tests, mut guards, mut elements) = (Tests::new(), Vec::new(), Vec::new());
        for (relation, term) in aggregate.guards() {
            // A guard that is undefined drops the whole rule, so it is computed in the rule's body.
            guards.push(match self.value(term, &mut tests)? {
                plain @ (Expr::Value(_) | Expr::Variable(_)) => (relation, plain),
                other => (relation, self.computed(other, &mut tests)?),
            });
        }
        for element in &aggregate.elements {
            let mut condition = Tests::new();
            let mut tuple =
                element.terms.iter().map(|term| self.value(term, &mut condition)).collect::<Option<Vec<_>>>()?;
            if let Some(literal) = &element.literal {
                let test = self.literal(literal, &mut condition).filter(|_| literal.atom().is_some())?;
                let atom = self.catalog.atom(test);
                let kind = 2 * atom.predicate.0 as i32 + i32::from(matches!(literal, Literal::Atom(Sign::Not, _)));
                tuple = std::iter::once(Expr::Value(Symbol::number(kind))).chain(atom.args.iter().cloned()).collect();
                condition.push(test);
            }
            self.conjunction(&element.condition, &mut condition).filter(|()| !tuple.iter().any(Expr::has_any))?;
            elements.push((tuple, condition.into_vec()));
        }
        let shared = guards.iter().fold(0, |mask, (_, guard)| mask | guard.variables());
        Some(Part {
            tests,
            nested: Some((Arc::new(Nested::Aggregate { negated, function, guards, elements }), shared)),
        })
    }

    /// The test for `nested` in a rule whose variables outside all braces and conditions are `global`.
    pub fn scoped(&mut self, (nested, guards): &(Arc<Nested>, Mask), global: Mask) -> Option<TestId> {
        let catalog = &mut *self.catalog;
        let safe = match &**nested {
            Nested::Conditional { literal, condition } => {
                catalog.is_safe(condition, global, catalog.summary(*literal).variables)
            }
            Nested::Aggregate { elements, .. } => {
                elements.iter().all(|(tuple, tests)| catalog.is_safe(tests, global, variables(tuple)))
            }
        };
        safe.then(|| catalog.add_test(Test::Nested(nested.clone(), catalog.inner_variables(nested) & global | guards)))
    }
}
