//! Which uses of a constant can ever meet, and which of them only need it to differ from others.
//!
//! The state 1 of an automaton has nothing to do with the time step 1. Arguments that a variable or an
//! equation joins are of one sort, and a sort's constants are mere labels unless they are computed with or ordered.

use crate::asp::*;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;

/// What is done with the terms of a sort, from the least to the most revealing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Matched,
    /// Numbers are told apart, but names are not.
    Computed,
    Ordered,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Argument(Name, usize, usize),
    /// In the rule with this index.
    Variable(usize, Name),
    /// The tuples of all weak constraints are one set.
    WeakTuple,
}

struct Sorts {
    classes: UnionFind<usize>,
    places: FxHashMap<Place, usize>,
    uses: Vec<(usize, Use)>,
    /// The index of the rule in hand, and the constant that each of its stand-in variables stands for.
    rule: usize,
    constants: FxHashMap<Name, Symbol>,
}

const TAG: &str = "#label";

/// The sort of a constant that [`labelled`] has wrapped, with numbers and names apart.
pub fn sort_of(value: Symbol) -> Option<(Symbol, bool)> {
    let (_, args) = value.as_function().filter(|(predicate, _)| predicate.name.as_str() == TAG)?;
    Some((args[0], args[1].as_number().is_some()))
}

/// `rules`, with each constant that is a mere label wrapped together with its sort.
pub fn labelled(rules: &[Rule]) -> Vec<Rule> {
    let (classes, (places, uses, constants)) = (UnionFind::new_empty(), Default::default());
    let mut sorts = Sorts { classes, places, uses, rule: 0, constants };
    let opened: Vec<_> = rules.iter().enumerate().map(|(index, rule)| sorts.take(index, rule)).collect();
    let mut uses = vec![Use::Matched; sorts.classes.len()];
    for &(class, used) in &sorts.uses {
        let known = &mut uses[sorts.classes.find_mut(class)];
        *known = used.max(*known);
    }
    let close = |(index, (rule, constants)): (usize, (Rule, FxHashMap<Name, Symbol>))| {
        rule.rewrite(&mut |term| {
            let Term::Variable(name) = *term else { return None };
            let value = *constants.get(&name)?;
            let sort = sorts.classes.find_mut(sorts.places[&Place::Variable(index, name)]);
            let is_label = uses[sort] < if value.as_number().is_some() { Use::Computed } else { Use::Ordered };
            let label = || Symbol::function(Name::new(TAG), &[Symbol::number(sort as i32), value]);
            Some(Term::Value(if is_label { label() } else { value }))
        })
    };
    opened.into_iter().enumerate().map(close).collect()
}

impl Sorts {
    /// Takes note of a rule, and returns it with a variable of its own for each use of a constant.
    fn take(&mut self, index: usize, rule: &Rule) -> (Rule, FxHashMap<Name, Symbol>) {
        self.rule = index;
        let rule = rule.rewrite(&mut |term| {
            let value = term.as_value().filter(|value| value.as_number().is_some() || value.as_constant().is_some())?;
            let name = Name::new(&format!("#{}", self.constants.len()));
            self.constants.insert(name, value);
            Some(Term::Variable(name))
        });
        match &rule.head {
            Head::None => {}
            Head::Atom(atom) => self.atom(atom.term()),
            Head::Disjunction(all) => all.iter().flat_map(Conditional::literals).for_each(|one| self.literal(one)),
            Head::Aggregate(aggregate) => self.aggregate(aggregate),
            Head::Weak(cost) => {
                self.together([&cost.weight, &cost.level], Use::Computed);
                cost.terms.iter().for_each(|term| self.put(Place::WeakTuple, term));
            }
        }
        for part in &rule.body {
            match part {
                BodyLiteral::Aggregate(_, aggregate) => self.aggregate(aggregate),
                _ => part.each_literal(&mut |literal| self.literal(literal)),
            }
        }
        (rule, std::mem::take(&mut self.constants))
    }

    fn class(&mut self, place: Place) -> usize {
        *self.places.entry(place).or_insert_with(|| self.classes.new_set())
    }

    /// All that is inside a term shares its sort.
    fn join(&mut self, class: usize, term: &Term) {
        term.walk(&mut |inner| match inner {
            Term::Variable(name) => {
                let own = self.class(Place::Variable(self.rule, *name));
                self.classes.union(class, own);
            }
            Term::Unary(..) | Term::Binary(..) | Term::Interval(_) => self.uses.push((class, Use::Computed)),
            _ => {}
        });
    }

    fn put(&mut self, place: Place, term: &Term) {
        let class = self.class(place);
        self.join(class, term);
    }

    fn together<'a>(&mut self, terms: impl IntoIterator<Item = &'a Term>, used: Use) {
        let class = self.classes.new_set();
        self.uses.push((class, used));
        terms.into_iter().for_each(|term| self.join(class, term));
    }

    fn atom(&mut self, atom: &Term) {
        match atom {
            Term::Function(name, args) => {
                args.iter().enumerate().for_each(|(at, arg)| self.put(Place::Argument(*name, args.len(), at), arg));
            }
            _ => atom.children().iter().for_each(|inner| self.atom(inner)),
        }
    }

    fn literal(&mut self, literal: &Literal) {
        let is_number = |term: &Term| match term {
            Term::Variable(name) => self.constants.get(name).is_some_and(|value| value.as_number().is_some()),
            _ => matches!(term, Term::Binary(..) | Term::Unary(UnaryOp::Absolute, _)),
        };
        let used = match literal {
            Literal::Atom(_, atom) => return self.atom(atom.term()),
            Literal::Comparison(_, Relation::Equal | Relation::Unequal, _) => Use::Matched,
            Literal::Comparison(left, _, right) if is_number(left) || is_number(right) => Use::Computed,
            _ => Use::Ordered,
        };
        let mut terms = Vec::new();
        literal.each_term(&mut |term| terms.push(term));
        self.together(terms, used);
    }

    fn aggregate(&mut self, aggregate: &Aggregate) {
        let (weights, guards) = match aggregate.function {
            AggregateFunction::Min | AggregateFunction::Max => (Use::Ordered, Use::Ordered),
            AggregateFunction::Sum | AggregateFunction::SumPositive => (Use::Computed, Use::Computed),
            AggregateFunction::Count | AggregateFunction::Set => (Use::Matched, Use::Computed),
        };
        self.together(aggregate.guards().map(|(_, term)| term), guards);
        self.together(aggregate.elements.iter().filter_map(|element| element.terms.first()), weights);
        self.together(aggregate.elements.iter().flat_map(|element| element.terms.iter().skip(1)), Use::Matched);
        aggregate.elements.iter().flat_map(Element::literals).for_each(|literal| self.literal(literal));
    }
}
