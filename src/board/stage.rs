//! What a program can put on the board in one context: its grid, its fixed atoms and its open ones.

use super::position::stated;
use super::{Grid, Kind, Layout, Mark, Position, Slot, Spot};
use crate::asp::{Head, Rule, Signature, Symbol};
use crate::task::{ModeKind, Task};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// How many examples are searched for cells and values that the program itself does not offer.
const SURVEYED: usize = 200;

/// Where the atoms of a predicate come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// The solver places them, so a whole board lists them.
    Played,
    /// They set the puzzle, so a change to them is a change to the context.
    Given,
    /// They follow from the others.
    Derived,
}

#[derive(Clone, Debug, Default)]
pub struct Stage {
    pub layout: Arc<Layout>,
    pub grid: Grid,
    /// The shown atoms that always hold, but for the context's facts.
    pub fixed: Vec<Symbol>,
    /// The shown atoms that an answer set may hold.
    pub open: Vec<Symbol>,
    /// The frames that an answer set may have.
    pub steps: Vec<Symbol>,
    /// Each shown predicate, those that matter most first.
    sources: IndexMap<Signature, Source>,
    /// For each layer, the values that it is known to take, from the program and from examples, in rising order.
    pub values: Vec<Vec<Symbol>>,
    /// For each layer, an atom that it draws.
    specimens: Vec<Option<Symbol>>,
}

pub(super) fn predicate(atom: Symbol) -> Option<Signature> {
    atom.as_function().map(|(signature, _)| signature)
}

/// The predicates in the heads of `rules` and of the task's space, each with whether it is a choice.
pub(super) fn learnable<'a>(task: &'a Task, rules: &'a [Rule]) -> impl Iterator<Item = (Signature, bool)> {
    let modes = task.bias.modes.iter().filter(|mode| matches!(mode.kind, ModeKind::Head | ModeKind::ChoiceHead));
    let modes = modes.filter_map(|mode| Some((mode.schema.atom()?.signature(), mode.kind == ModeKind::ChoiceHead)));
    rules.iter().chain(task.candidates.iter().map(|candidate| &candidate.value.rule)).flat_map(heads).chain(modes)
}

pub(super) fn heads(rule: &Rule) -> impl Iterator<Item = (Signature, bool)> {
    rule.head.derived().map(|atom| (atom.signature(), !matches!(rule.head, Head::Atom(_))))
}

impl Stage {
    /// `atoms` are the shown atoms of a grounding of `rules` in the position's context, each with
    /// whether it is a fact.
    pub(super) fn new(
        task: &Task,
        layout: &Arc<Layout>,
        rules: &[Rule],
        position: &Position,
        atoms: &[(Symbol, bool)],
    ) -> Self {
        let sources = sources(task, layout, rules, position, atoms);
        let learned: FxHashSet<_> = rules.iter().flat_map(heads).map(|(head, _)| head).collect();
        let givens: FxHashSet<_> = position.givens().collect();
        let background: FxHashSet<_> = task.background.iter().flat_map(|rule| stated(&rule.value)).collect();
        let mut stage = Self { layout: layout.clone(), sources, ..Self::default() };
        for &(atom, fact) in atoms.iter().filter(|(atom, _)| !givens.contains(atom)).sorted() {
            let written = background.contains(&atom);
            // What the hypothesis derives is its answer, even where it leaves no choice.
            if !fact || !written && predicate(atom).is_some_and(|head| learned.contains(&head)) {
                stage.open.push(atom);
            } else if layout.is_grid() || !written {
                stage.fixed.push(atom);
            }
        }
        if layout.is_grid() {
            stage.measure(task, position);
        }
        stage
    }

    fn measure(&mut self, task: &Task, position: &Position) {
        let layout = self.layout.clone();
        let drawn = |atom: &Symbol| layout.marks(*atom).next().is_some();
        let named = position.inclusions.iter().chain(&position.exclusions).copied().chain(position.givens());
        let mut known: Vec<_> = self.open.iter().chain(&self.fixed).copied().chain(named).filter(drawn).collect();
        let mut measured = known.clone();
        let mut elsewhere = Vec::new();
        for partial in task.examples.iter().filter_map(|example| example.partial()).take(SURVEYED) {
            let context = task.context(partial.context).rules.iter().map(|rule| &rule.value);
            let named = || partial.inclusions.iter().chain(&partial.exclusions).copied().filter(drawn);
            // A program that can place nothing says nothing of the size; its examples do.
            if self.open.is_empty() && context.clone().eq(&position.context) {
                measured.extend(named());
            }
            elsewhere.extend(named().chain(context.flat_map(stated).filter(drawn)));
        }
        let spots = |atoms: &[Symbol]| atoms.iter().flat_map(|&atom| layout.marks(atom)).map(|m| m.spot).collect_vec();
        let own = spots(&measured);
        self.steps = spots(&known).iter().filter_map(|spot| spot.step).unique().sorted().collect();
        let sized = if own.is_empty() && layout.size.is_none() { spots(&elsewhere) } else { own };
        self.grid = Grid::around(sized.iter().flat_map(Spot::places), layout.size);
        known.extend(elsewhere);
        for layer in &layout.layers {
            let read = || known.iter().filter_map(|&atom| Some((atom, layer.pattern.read(atom)?)));
            self.values.push(read().filter_map(|(_, spot)| spot.value).unique().sorted().collect());
            self.specimens.push(read().next().map(|(atom, _)| atom));
        }
    }

    pub fn source(&self, predicate: Signature) -> Source {
        self.sources.get(&predicate).copied().unwrap_or(Source::Derived)
    }

    pub fn source_of(&self, layer: usize) -> Source {
        self.source(self.layout.layers[layer].pattern.signature())
    }

    pub(super) fn is_played(&self, atom: Symbol) -> bool {
        predicate(atom).is_some_and(|predicate| self.source(predicate) == Source::Played)
    }

    /// The atom that draws `mark`. A link turns round if the program knows it only that way.
    pub fn atom(&self, Mark { layer, spot }: Mark) -> Option<Symbol> {
        let pattern = &self.layout.layers[layer].pattern;
        let find = |spot| self.open.iter().copied().find(|&atom| pattern.read(atom) == Some(spot));

        find(spot).or_else(|| find(spot.reversed())).or_else(|| pattern.write(&spot, self.specimens[layer]))
    }

    /// `position` with nothing more on it: every played atom that it does not show is excluded.
    pub fn close(&self, position: &Position) -> Position {
        let held: FxHashSet<_> =
            position.inclusions.iter().chain(&self.fixed).copied().chain(position.givens()).collect();
        let links = held.iter().flat_map(|&atom| self.layout.marks(atom)).filter(|mark| mark.spot.to.is_some());
        // Two predicates may draw one line, as `next` and `prev` do.
        let links: FxHashSet<_> = links.map(|mark| mark.spot.undirected()).collect();
        let shown = |atom: Symbol| {
            held.contains(&atom) || self.layout.marks(atom).any(|mark| links.contains(&mark.spot.undirected()))
        };
        let absent = self.open.iter().copied().chain(self.placeable()).filter(|&atom| self.is_played(atom));
        let exclusions = position.exclusions.iter().copied().chain(absent.filter(|&atom| !shown(atom)));
        Position { exclusions: exclusions.unique().collect(), ..position.clone() }
    }

    /// Each played piece on each cell: another hypothesis may place one where this one cannot.
    fn placeable(&self) -> impl Iterator<Item = Symbol> {
        let simple = self.layout.layers.iter().filter(|layer| {
            matches!(layer.kind, Kind::Piece { .. })
                && !layer.pattern.has(Slot::Value)
                && !layer.pattern.has(Slot::Step)
        });
        simple.flat_map(|layer| {
            let spots = self.grid.places().map(|at| Spot { at, to: None, value: None, step: None });
            spots.filter_map(|spot| layer.pattern.write(&spot, None))
        })
    }

    /// The position that says "exactly this board", of an answer set's `atoms`.
    pub fn whole(&self, context: Vec<Rule>, atoms: &[Symbol]) -> Position {
        let open: FxHashSet<_> = self.open.iter().collect();
        let played = atoms.iter().copied().filter(|&atom| open.contains(&atom) && self.is_played(atom));
        self.close(&Position { inclusions: played.collect(), ..Position::empty(context) })
    }
}

fn sources(
    task: &Task,
    layout: &Layout,
    rules: &[Rule],
    position: &Position,
    atoms: &[(Symbol, bool)],
) -> IndexMap<Signature, Source> {
    let learnable: FxHashSet<_> = learnable(task, rules).collect();
    let written = || task.background.iter().map(|rule| &rule.value).chain(&position.context);
    let chosen: FxHashSet<_> = written().flat_map(heads).filter(|&(_, choice)| choice).map(|(head, _)| head).collect();
    let varying: FxHashSet<_> =
        atoms.iter().filter(|(_, fact)| !fact).filter_map(|&(atom, _)| predicate(atom)).collect();
    let partials = || task.examples.iter().filter_map(|example| example.partial()).take(SURVEYED);
    let named = partials().flat_map(|partial| partial.inclusions.iter().chain(&partial.exclusions));
    let named: FxHashSet<_> = named.filter_map(|&atom| predicate(atom)).collect();
    let contexts = task.contexts.iter().take(SURVEYED).flat_map(|context| &context.rules).map(|rule| &rule.value);
    let set_by_contexts: FxHashSet<_> =
        contexts.chain(&position.context).filter(|rule| rule.body.is_empty()).flat_map(heads).collect();

    let drawn = layout.layers.iter().map(|layer| layer.pattern.signature());
    let shown = drawn.chain(atoms.iter().filter_map(|&(atom, _)| predicate(atom))).unique();
    let source = |head: Signature| {
        let learned = learnable.contains(&(head, false)) || learnable.contains(&(head, true));
        if !learned && !named.contains(&head) && set_by_contexts.contains(&(head, false)) {
            Source::Given
        } else if learnable.contains(&(head, true)) || chosen.contains(&head) {
            Source::Played
        } else if learned || varying.contains(&head) || named.contains(&head) {
            Source::Derived
        } else {
            Source::Given
        }
    };
    let mut sources: IndexMap<_, _> = shown.map(|head| (head, source(head))).collect();
    // Where the choices are not on show, their consequences are all that tells boards apart.
    if !sources.values().any(|&source| source == Source::Played) {
        let follows = sources.iter_mut().filter(|(head, source)| **source == Source::Derived || varying.contains(head));
        follows.for_each(|(_, source)| *source = Source::Played);
    }
    sources
}
