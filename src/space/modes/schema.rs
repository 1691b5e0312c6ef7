//! Mode declarations with their constants and ranges spelt out, so that only variables are left to choose.

use super::pattern::{Pattern, Placeholder, TypeId, Types, variable};
use crate::Error;
use crate::asp::{Atom, Literal, MAX_INSTANCES, Sign, Symbol, Term};
use crate::space::budget::Budget;
use crate::task::{Diagnostic, Mode, ModeKind};
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

/// The values of each `const(t)`, in the order declared.
pub(in crate::space) type TypedConstants = FxHashMap<Symbol, IndexSet<Symbol, FxBuildHasher>>;

/// One declaration's way to give a shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Source {
    pub mode: u32,
    pub recall: Option<u32>,
    /// The type of each slot.
    pub types: Types,
    /// The two slots take different variables.
    pub distinct: bool,
}

impl Source {
    /// Whether no variable of `args` would have two types.
    pub fn takes(&self, args: &[u8]) -> bool {
        let mut pairs = (0..args.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        pairs.all(|(a, b)| args[a] != args[b] || (self.types[a] == self.types[b] && !self.distinct))
    }

    /// Whether the recall allows another literal, after one from each of `used`.
    pub fn has_room(&self, used: &[u32]) -> bool {
        self.recall.is_none_or(|recall| used.iter().filter(|&&mode| mode == self.mode).count() < recall as usize)
    }
}

/// A pattern with a sign, and every declaration of one kind that gives it.
#[derive(Debug)]
pub(super) struct Shape {
    pub pattern: u32,
    pub negated: bool,
    /// The two orders of its variables do not meet in one body.
    pub symmetric: bool,
    pub sources: SmallVec<[Source; 1]>,
    /// The index of the next shape that comes from other declarations.
    pub run_end: usize,
}

/// How finely literals are told apart.
#[derive(Clone, Copy)]
pub(super) struct Grain {
    /// By the types of their variables too.
    pub typed: bool,
    /// `X != Y` from `Y != X`.
    pub oriented: bool,
}

pub(in crate::space) struct Schemas {
    pub(super) patterns: IndexSet<Pattern, FxBuildHasher>,
    pub(super) types: IndexSet<Symbol, FxBuildHasher>,
    shapes: [Vec<Shape>; 5],
    grain: Grain,
}

impl Schemas {
    pub(super) fn new(constants: &TypedConstants, grain: Grain, budget: &Budget<'_>) -> Result<Self, Error> {
        let mut schemas =
            Self { patterns: IndexSet::default(), types: IndexSet::default(), shapes: Default::default(), grain };
        let mut shapes: [IndexMap<(u32, bool), Shape, FxBuildHasher>; 5] = Default::default();
        let (mut most_instances, mut culprit) = (0.0, None);
        for (mode, index) in budget.task.bias.modes.iter().zip(0..) {
            budget.culprit.set(Some(mode.span));
            let mut instances = 0.0;
            for literal in spell_out(mode, constants, budget)? {
                budget.step()?;
                let slots = schemas.add(&literal, mode, index, &mut shapes[mode.kind as usize]);
                instances += 2_f64.powi(slots as i32);
            }
            let instances = instances * f64::from(mode.recall.map_or(3, |recall| recall.min(3)));
            if instances > most_instances {
                (most_instances, culprit) = (instances, Some(mode.span));
            }
        }
        budget.culprit.set(culprit);
        schemas.shapes = shapes.map(|shapes| schemas.in_order(shapes.into_values().collect()));
        Ok(schemas)
    }

    /// Adds the shapes of one spelt-out schema, and gives the number of its slots.
    fn add(
        &mut self,
        schema: &Literal,
        mode: &Mode,
        index: u32,
        shapes: &mut IndexMap<(u32, bool), Shape, FxBuildHasher>,
    ) -> usize {
        let (mut types, mut untyped) = (Types::new(), false);
        let literal = schema.rewrite(&mut |term| {
            let Placeholder::Variable(kind) = Placeholder::of(term)? else { return None };
            untyped |= kind.as_constant().is_some_and(|name| name.as_str() == "any");
            types.push(self.types.insert_full(kind).0 as TypeId);
            Some(variable(types.len() - 1))
        });
        let compares = literal.atom().is_none();
        let mut pattern = Pattern::new(literal, types.len());
        pattern.commutes &= !self.grain.oriented && !self.grain.typed;
        if self.grain.typed {
            pattern.types = types.clone();
        }
        let in_head = matches!(mode.kind, ModeKind::Head | ModeKind::ChoiceHead);
        if untyped || (pattern.anonymous && (in_head || compares)) {
            return 0;
        }
        let (slots, options) = (types.len(), mode.options);
        let positive = in_head || compares || !options.negative;
        // Under `not`, clingo takes a `_` only outside arithmetic.
        let negative = !(in_head || compares || options.positive || (pattern.anonymous && pattern.computes));
        let distinct = slots == 2 && (options.anti_reflexive || compares);
        let mut sources: SmallVec<[_; 2]> = smallvec![Source { mode: index, recall: mode.recall, types, distinct }];
        if pattern.commutes {
            sources.push(Source { types: sources[0].types.iter().rev().copied().collect(), ..sources[0].clone() });
        }
        let pattern = self.patterns.insert_full(pattern).0 as u32;
        for negated in [positive.then_some(false), negative.then_some(true)].into_iter().flatten() {
            let new = || Shape { pattern, negated, symmetric: true, sources: SmallVec::new(), run_end: 0 };
            let shape = shapes.entry((pattern, negated)).or_insert_with(new);
            shape.symmetric &= options.symmetric && slots == 2 && !compares;
            for source in &sources {
                if !shape.sources.contains(source) {
                    shape.sources.push(source.clone());
                }
            }
        }
        slots
    }

    /// Positive atoms first, so that whatever follows them can keep to their variables.
    fn in_order(&self, mut shapes: Vec<Shape>) -> Vec<Shape> {
        shapes.sort_by_key(|shape| (!self.introduces(shape), shape.negated));
        let mut end = 0;
        let modes = |shape: &Shape| shape.sources.iter().map(|source| source.mode).collect::<SmallVec<[_; 2]>>();
        for run in shapes.chunk_by_mut(|a, b| modes(a) == modes(b)) {
            end += run.len();
            run.iter_mut().for_each(|shape| shape.run_end = end);
        }
        shapes
    }

    /// Adds the pattern `t(V)` for each type, and gives them in the order of the types.
    pub(super) fn add_type_atoms(&mut self) -> Result<Vec<u32>, Error> {
        let mut patterns = Vec::new();
        for (&kind, id) in self.types.iter().zip(0..) {
            let atom = kind.as_constant().and_then(|name| Atom::new(Term::function(name, [variable(0)])).ok());
            let atom = atom.ok_or_else(|| {
                Error::input(
                    Diagnostic::error(None, format!("`--strict-types` needs a predicate for the type `{kind}`"))
                        .help("give each type a plain name, as in `var(cell)`"),
                )
            })?;
            let pattern = Pattern { types: smallvec![id], type_atom: true, ..Pattern::new(Literal::positive(atom), 1) };
            patterns.push(self.patterns.insert_full(pattern).0 as u32);
        }
        Ok(patterns)
    }

    pub(super) fn shapes(&self, kind: ModeKind) -> &[Shape] {
        &self.shapes[kind as usize]
    }

    #[inline]
    pub(super) fn pattern(&self, id: u32) -> &Pattern {
        &self.patterns[id as usize]
    }

    /// Whether a literal of this shape is a positive atom, which may be the first to use a variable.
    pub(super) fn introduces(&self, shape: &Shape) -> bool {
        !shape.negated && matches!(self.pattern(shape.pattern).literal, Literal::Atom(Sign::Positive, _))
    }
}

/// The mode's schema, once for each choice of constants and each value of its ranges and pools.
fn spell_out(mode: &Mode, constants: &TypedConstants, budget: &Budget<'_>) -> Result<Vec<Literal>, Error> {
    let choices = Placeholder::all(&mode.schema).into_iter().filter_map(|placeholder| match placeholder {
        Placeholder::Constant(kind) => Some(constants.get(&kind).into_iter().flatten().copied().collect_vec()),
        Placeholder::Variable(_) => None,
    });
    let choices = choices.collect_vec();
    let count = choices.iter().fold(1_usize, |count, values| count.saturating_mul(values.len()));
    let too_many = || {
        Error::limit(
            Diagnostic::error(mode.span, format!("this mode stands for more than {MAX_INSTANCES} literals"))
                .help("use fewer constants or shorter ranges; `--max-space=N` does not lift this limit"),
        )
    };
    let mut literals = Vec::new();
    (count <= MAX_INSTANCES).then_some(()).ok_or_else(too_many)?;
    for values in choices.into_iter().multi_cartesian_product() {
        budget.step()?;
        let mut values = values.into_iter();
        let literal = mode.schema.rewrite(&mut |term| match Placeholder::of(term)? {
            Placeholder::Constant(_) => values.next().map(Term::Value),
            Placeholder::Variable(_) => Some(term.clone()),
        });
        match literal {
            Literal::Comparison(left, relation, right) => {
                let (left, right) = left.instances().zip(right.instances()).ok_or_else(too_many)?;
                let pairs = left.into_iter().cartesian_product(right).take(MAX_INSTANCES + 1);
                literals.extend(pairs.map(|(left, right)| Literal::Comparison(left, relation, right)));
            }
            Literal::Atom(_, atom) => {
                let terms = atom.term().instances().ok_or_else(too_many)?;
                literals.extend(terms.into_iter().flat_map(Atom::new).map(Literal::positive));
            }
            other => literals.push(other),
        }
        (literals.len() <= MAX_INSTANCES).then_some(()).ok_or_else(too_many)?;
    }
    Ok(literals)
}
