//! Which pairs of arguments name a cell.
//!
//! Two numbers in a pair of their own do. Two numbers among other arguments could as well be the
//! ends of an edge, so they need evidence: they fill a rectangle, rules compute with them as with
//! coordinates, or rules share them with a pair that has such evidence.

use super::form::{Form, Forms, Leaves};
use crate::asp::{Atom, Name, Rule, Signature, Term};
use crate::board::MAX_SIDE;
use crate::task::Task;
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// An argument of a predicate, and the one after it.
type Pair = (Signature, usize);

/// Each form that has cells, with the index of each cell's first leaf.
pub fn find<'a>(task: &Task, forms: &'a Forms) -> Vec<(&'a Form, Vec<usize>)> {
    let rules = rules(task).filter(|rule| !rule.variables().is_empty()).collect_vec();
    let mut known = computed(&rules);
    for form in forms.iter().filter(|form| form.is_flat()) {
        known.extend(numeric(form).find(|&at| fills_rectangle(form, at)).map(|at| (form.predicate, at)));
    }
    let mut uses = rules.iter().map(|rule| atoms(rule).into_iter().flat_map(pairs).collect_vec()).collect_vec();
    uses.push(task.bias.modes.iter().filter_map(|mode| mode.schema.atom()).flat_map(typed_pairs).collect());
    spread(&uses, &mut known);
    let cells = |form: &Form| {
        let is_cell = |&at: &usize| match form.parents[at] {
            (0, _) => form.is_flat() && known.contains(&(form.predicate, at)),
            (_, 2) => true,
            _ => fills_rectangle(form, at),
        };
        let mut cells: Vec<usize> = Vec::new();
        for at in numeric(form).filter(is_cell) {
            cells.extend(cells.last().is_none_or(|&last| at > last + 1).then_some(at));
        }
        cells
    };
    forms.iter().map(|form| (form, cells(form))).filter(|(_, cells)| matches!(cells.len(), 1 | 2)).collect()
}

pub fn rules(task: &Task) -> impl Iterator<Item = &Rule> {
    let written = task.background.iter().chain(task.contexts.iter().take(1).flat_map(|context| &context.rules));
    written.map(|rule| &rule.value).chain(task.candidates.iter().take(1000).map(|candidate| &candidate.value.rule))
}

pub fn atoms(rule: &Rule) -> Vec<&Atom> {
    let mut atoms = rule.head.derived().collect_vec();
    rule.each_read(&mut |atom| atoms.push(atom));
    atoms
}

/// The leaves that, with the next one, are always two small numbers of one function.
fn numeric(form: &Form) -> impl Iterator<Item = usize> {
    let small = move |at: usize| {
        form.atoms().all(|leaves| leaves[at].as_number().is_some_and(|n| (n.unsigned_abs() as usize) < MAX_SIDE))
    };
    (0..form.parents.len() - 1)
        .filter(move |&at| form.parents[at] == form.parents[at + 1] && small(at) && small(at + 1))
}

/// The rows and columns of the rectangle that the cells of `set` fill, if they fill one.
pub fn rectangle(set: &[Leaves], at: usize) -> Option<(usize, usize)> {
    let side = |at: usize| {
        let (low, high) = set.iter().filter_map(|leaves| leaves[at].as_number()).minmax().into_option()?;
        Some(high.abs_diff(low) as usize + 1)
    };
    let (rows, cols) = (side(at)?, side(at + 1)?);
    (set.iter().map(|leaves| (leaves[at], leaves[at + 1])).unique().count() == rows * cols).then_some((rows, cols))
}

/// One example among many may be a complete graph, so most sets must fill one.
fn fills_rectangle(form: &Form, at: usize) -> bool {
    let fills = |set: &&Vec<Leaves>| {
        rectangle(set, at).is_some_and(|(rows, cols)| rows.min(cols) >= 3 && rows * cols == set.len())
    };
    let enough = if form.parents.len() == 2 { form.held().count().div_ceil(2) } else { 1 };
    form.held().filter(fills).count() >= enough.max(1)
}

fn variables(term: &Term) -> Vec<Name> {
    let mut names = Vec::new();
    term.walk(&mut |inner| names.extend(if let Term::Variable(name) = inner { Some(*name) } else { None }));
    names
}

/// The pairs of `atom` whose arguments each hold one variable, and not the same one.
fn pairs(atom: &Atom) -> Vec<(Pair, [Name; 2])> {
    let lone = |term: &Term| variables(term).into_iter().exactly_one().ok().filter(|_| term.as_function().is_none());
    let names = atom.args().iter().map(lone).collect_vec();
    let pair = |(at, names): (usize, &[Option<Name>])| Some(((atom.signature(), at), [names[0]?, names[1]?]));
    names.windows(2).enumerate().filter_map(pair).filter(|(_, [row, col])| row != col).collect()
}

/// The first pair of each predicate for which rules compare two rows by sums, and two columns too.
fn computed(rules: &[&Rule]) -> FxHashSet<Pair> {
    let mut axes = FxHashSet::default();
    for rule in rules {
        let mut summed = Vec::new();
        rule.each_term(&mut |term| {
            term.walk(&mut |inner| {
                summed.extend(matches!(inner, Term::Binary(..)).then(|| variables(inner)).into_iter().flatten())
            });
        });
        for (pair, uses) in atoms(rule).into_iter().unique().flat_map(pairs).into_group_map() {
            let apart = uses.iter().all(|[row, _]| uses.iter().all(|[_, col]| row != col));
            let in_sums = |&axis: &usize| uses.iter().any(|names| summed.contains(&names[axis]));
            axes.extend(
                [0, 1].into_iter().filter(in_sums).filter(|_| uses.len() > 1 && apart).map(|axis| (pair, axis)),
            );
        }
    }
    let both = axes.iter().filter(|&&(pair, axis)| axis == 0 && axes.contains(&(pair, 1)));
    both.map(|&(pair, _)| pair).sorted().dedup_by(|a, b| a.0 == b.0).collect()
}

/// Like [`pairs`] for a mode, whose types stand for variables.
fn typed_pairs(schema: &Atom) -> Vec<(Pair, [Name; 2])> {
    pairs(&schema.rewrite(&mut |term: &Term| {
        let (name, args) = term.as_function()?;
        (name.as_str() == "var").then(|| Term::variable(&args.iter().join(",")))
    }))
}

/// Adds each pair that one rule's `uses` fill with the same two variables as a known one.
fn spread(rules: &[Vec<(Pair, [Name; 2])>], known: &mut FxHashSet<Pair>) {
    loop {
        let before = known.len();
        for uses in rules {
            let cells = uses.iter().filter(|(pair, _)| known.contains(pair)).map(|&(_, names)| names).collect_vec();
            known.extend(uses.iter().filter(|(_, names)| cells.contains(names)).map(|&(pair, _)| pair));
        }
        if known.len() == before {
            return;
        }
    }
}
