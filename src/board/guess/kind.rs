//! How each form that has cells is best drawn.

use super::coordinates::{atoms, rectangle, rules};
use super::form::{Form, Leaves, Witnessed};
use crate::asp::{Atom, BinaryOp, Symbol, Term};
use crate::board::{Kind, Layer, Pattern, Slot, glyph};
use crate::task::Task;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The size of the board, if the form is the background's list of its cells.
pub fn domain(form: &Form, cells: &[usize]) -> Option<(usize, usize)> {
    let (_, set) = form.sets.iter().find(|(witnessed, _)| *witnessed == Witnessed::Derived)?;
    let from_the_corner = set.iter().any(|leaves| leaves.iter().all(|leaf| matches!(leaf.as_number(), Some(0 | 1))));
    rectangle(set, cells[0]).filter(|_| is_domain(form) && from_the_corner)
}

fn is_domain(form: &Form) -> bool {
    let full = |set: &Vec<Leaves>| rectangle(set, 0).is_some_and(|(rows, cols)| rows.min(cols) >= 2);
    form.parents.len() == 2 && form.held().next().is_some() && form.held().all(full)
}

/// Those that examples speak of come first.
pub fn layers(task: &Task, forms: &[(&Form, Vec<usize>)]) -> Vec<Layer> {
    let linked = forms.iter().any(|(form, cells)| cells.len() == 2 && form.is_exemplified());
    let mut layers: Vec<Layer> = Vec::new();
    for (form, cells) in forms.iter().sorted_by_key(|(form, _)| !form.is_exemplified()) {
        let slots = Slots::assign(task, form, cells);
        let Ok(atom) = Atom::new(form.with(slots.terms(form, cells))) else { continue };
        let pattern = Pattern(atom);
        let has = |test: fn(&Kind) -> bool| layers.iter().any(|layer| test(&layer.kind));
        let piece = |valued: bool| {
            let pieces = layers.iter().filter(|layer| matches!(layer.kind, Kind::Piece { .. })).count();
            let plain = glyph::plain().cycle().nth(if valued { 0 } else { pieces });
            Kind::Piece { glyph: glyph::named_by(&pattern).or(plain).unwrap_or_default().into() }
        };
        let patches = slots.value.is_some_and(|value| slots.step.is_none() && forms_patches(form, cells[0], value));
        let stated = form.is_exemplified() || form.seen_in(Witnessed::Background);
        let kind = match slots.value {
            _ if cells.len() == 2 && form.is_exemplified() => Kind::Link,
            _ if cells.len() == 2 || is_domain(form) => continue,
            Some(_) if patches && linked => Kind::Shade,
            Some(_) if patches && has(|kind| matches!(kind, Kind::Region | Kind::Box)) => continue,
            Some(_) if patches && !form.is_exemplified() && has(|kind| matches!(kind, Kind::Label { .. })) => Kind::Box,
            Some(_) if patches => Kind::Region,
            _ if !stated => continue,
            Some(_) if linked => piece(true),
            Some(value) => Kind::Label { blank: slots.step.and_then(|_| gap(form, cells[0], value)) },
            None => piece(false),
        };
        layers.push(Layer { kind, pattern });
    }
    layers
}

/// The leaves that are a form's `Value` and `Step`.
struct Slots {
    value: Option<usize>,
    step: Option<usize>,
}

impl Slots {
    fn assign(task: &Task, form: &Form, cells: &[usize]) -> Self {
        let rest = (0..form.parents.len()).filter(|at| cells.iter().all(|cell| !(*cell..cell + 2).contains(at)));
        let rest = rest.collect_vec();
        let numbers = |&at: &usize| form.atoms().all(|leaves| leaves[at].as_number().is_some());
        let variety =
            |&at: &usize| form.held().map(|set| set.iter().map(|leaves| leaves[at]).unique().count()).sum::<usize>();
        let counted = rest.iter().copied().filter(numbers).find(|&at| is_time(task, form, at));
        let step =
            counted.or_else(|| rest.iter().copied().filter(numbers).min_by_key(variety).filter(|_| rest.len() > 1));
        Self { value: rest.into_iter().filter(|&at| Some(at) != step).max_by_key(variety), step }
    }

    fn terms(&self, form: &Form, cells: &[usize]) -> Vec<Term> {
        let mut terms = vec![Term::Anonymous; form.parents.len()];
        let ends = cells.iter().zip([[Slot::Row, Slot::Col], [Slot::Row2, Slot::Col2]]);
        let ends = ends.flat_map(|(&at, [row, col])| [(at, row), (at + 1, col)]);
        let others = self.value.map(|at| (at, Slot::Value)).into_iter().chain(self.step.map(|at| (at, Slot::Step)));
        ends.chain(others).for_each(|(at, slot)| terms[at] = slot.term());
        terms
    }
}

/// Whether this leaf is a time: a rule has `T+1` or `T-1` for its variable, or a mode calls it so.
fn is_time(task: &Task, form: &Form, at: usize) -> bool {
    let (0, _) = form.parents[at] else { return false };
    let argument = form.parents[..at].iter().dedup_by(|a, b| a == b && a.0 != 0).count();
    let own = |atom: &Atom| atom.args().get(argument).filter(|_| atom.signature() == form.predicate).cloned();
    let counted = rules(task).any(|rule| {
        let (atoms, one) = (atoms(rule), Term::number(1));
        let terms = atoms.iter().filter_map(|atom| own(atom)).collect_vec();
        let next = |term: &Term| match term {
            Term::Binary(BinaryOp::Add | BinaryOp::Subtract, pair)
                if pair[1] == one && matches!(pair[0], Term::Variable(_)) =>
            {
                terms.contains(term) || terms.contains(&pair[0])
            }
            _ => false,
        };
        !terms.is_empty() && atoms.iter().any(|atom| atom.args().iter().any(next))
    });
    let mut types = task.bias.modes.iter().filter_map(|mode| own(mode.schema.atom()?));
    counted || types.any(|term| matches!(term.to_string().as_str(), "var(time)" | "var(step)"))
}

/// Whether the cells of each value mostly form one patch, and the patches are not just rows or columns.
fn forms_patches(form: &Form, at: usize, value: usize) -> bool {
    let patchy = |set: &&Vec<Leaves>| {
        let cell = |leaves: &Leaves| Some((leaves[value], (leaves[at].as_number()?, leaves[at + 1].as_number()?)));
        let patches = set.iter().filter_map(cell).into_group_map().into_values().collect_vec();
        let striped = |axis: fn(&(i32, i32)) -> i32| patches.iter().all(|patch| patch.iter().map(axis).all_equal());
        patches.len() > 1
            && !striped(|cell| cell.0)
            && !striped(|cell| cell.1)
            && patches.iter().all(|patch| is_connected(patch))
    };
    let sets = form.held().filter(|set| set.len() >= 4).collect_vec();
    !sets.is_empty() && 4 * sets.iter().copied().filter(patchy).count() >= 3 * sets.len()
}

fn is_connected(cells: &[(i32, i32)]) -> bool {
    let mut unreached: FxHashSet<_> = cells.iter().copied().collect();
    let mut waiting = cells[..1].to_vec();
    while let Some((row, col)) = waiting.pop() {
        if unreached.remove(&(row, col)) {
            waiting.extend([(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]);
        }
    }
    unreached.is_empty()
}

/// Where a frame holds each number once, the number that stands for the gap: 0, or else the highest.
fn gap(form: &Form, at: usize, value: usize) -> Option<Symbol> {
    let full = |set: &&Vec<Leaves>| {
        rectangle(set, at).is_some_and(|(rows, cols)| rows.min(cols) > 1 && rows * cols == set.len())
    };
    let values = form.held().find(full)?.iter().map(|leaves| leaves[value]).collect_vec();
    let gap = values.iter().find(|value| value.as_number() == Some(0)).or(values.iter().max());
    gap.copied().filter(|_| values.iter().all_unique())
}
