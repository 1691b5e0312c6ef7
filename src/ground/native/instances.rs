//! The second pass: ground rules, found backwards from the examples' atoms and the constraints.
//!
//! Equal instances of different candidates become one rule, under the switch for all of them.

use super::catalog::{Output, Predicate};
use super::expr::{Bindings, Row};
use super::join::{Join, Open, Scratch, Sink, Stop, Tables};
use super::possible::Pass;
use super::step::Planner;
use super::tree::Leaf;
use crate::asp::Symbol;
use crate::clingo::{Lit, Weighted};
use crate::ground::{Body, Goal, GroundRule, Grounding, Head, Lits, Program, Request, Switch, Tuple};
use crate::space::RuleSet;
use crate::task::Partial;
use fixedbitset::FixedBitSet;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::sync::Arc;

/// How many instances may share one ground rule, on average, before the size limit counts them too.
const SHARING: usize = 32;

/// The leaves that gave one ground rule. `None`: one of them needs no switch.
type Origins<'a> = Option<SmallVec<[&'a Leaf; 2]>>;

struct Instances<'a> {
    planner: &'a Planner,
    program: Program,
    /// For each predicate and row, its atom's number, or 0.
    numbers: Vec<Vec<u32>>,
    /// The atoms that have a number, in order. Each gets its rules in turn.
    agenda: Vec<(Predicate, u32, Lit)>,
    /// The atom whose rules are being found.
    goal: Lit,
    found: IndexMap<(Head, Lits), Origins<'a>, FxBuildHasher>,
    auxiliaries: FxHashMap<Body, Lit>,
    tuples: FxHashMap<Row, Lit>,
    switches: IndexSet<RuleSet, FxBuildHasher>,
    switch_of: FxHashMap<SmallVec<[u32; 4]>, Switch>,
    /// Empty between uses.
    seen: FixedBitSet,
    limit: usize,
    shared: usize,
}

/// Returns the numbers of the leaves that are left.
fn drop_repeats(leaves: &mut SmallVec<[&Leaf; 2]>, seen: &mut FixedBitSet) -> SmallVec<[u32; 4]> {
    let mut numbers = SmallVec::with_capacity(leaves.len());
    leaves.retain(|leaf| {
        let is_new = !seen.contains(leaf.number as usize);
        if is_new {
            seen.grow_and_insert(leaf.number as usize);
            numbers.push(leaf.number);
        }
        is_new
    });
    numbers.iter().for_each(|&number| seen.remove(number as usize));
    numbers
}

impl Instances<'_> {
    fn atom(&mut self, predicate: Predicate, row: u32) -> Lit {
        let numbers = &mut self.numbers[predicate.0 as usize];
        if numbers.len() <= row as usize {
            numbers.resize(row as usize + 8, 0);
        }
        if numbers[row as usize] == 0 {
            let atom = self.program.atom();
            numbers[row as usize] = atom.atom();
            self.agenda.push((predicate, row, atom));
        }
        Lit::of_atom(numbers[row as usize])
    }

    /// Sorted, and without repeats.
    fn literals(&mut self, body: &[Open]) -> Lits {
        let mut literals = Lits::new();
        for open in body {
            literals.push(match *open {
                Open::Atom { predicate, row, positive: true } => self.atom(predicate, row),
                Open::Atom { predicate, row, positive: false } => !self.atom(predicate, row),
                Open::Lit(lit) => lit,
                Open::Unknown => unreachable!("every table is complete"),
            });
        }
        literals.sort_unstable();
        literals.dedup();
        literals
    }

    fn auxiliary(&mut self, body: Body) -> Lit {
        *self.auxiliaries.entry(body).or_insert_with_key(|body| {
            let atom = self.program.atom();
            self.program.push(Head::Derive(atom), body.clone());
            atom
        })
    }

    /// `None` if the instance is satisfied or undefined.
    fn head(&mut self, tables: Tables<'_>, output: &Output, bindings: &Bindings) -> Option<Head> {
        Some(match output {
            Output::Constraint => Head::Constraint,
            Output::Derive(_) => Head::Derive(self.goal),
            Output::Choose(_) | Output::Disjunct(_) => Head::Choose(self.goal),
            Output::Either(atoms) => {
                let mut disjuncts = Vec::new();
                for atom in atoms.iter().map(|&atom| self.planner.catalog.atom(atom)) {
                    let table = tables.at(self.planner.strata.place(atom.predicate));
                    let row = table.find(&bindings.row(&atom.args)?).filter(|&row| !table.is_certain(row))?;
                    disjuncts.push(self.atom(atom.predicate, row));
                }
                Head::one_of(disjuncts)
            }
            Output::Weak(exprs) => {
                let tuple = bindings.row(exprs)?;
                let (weight, level) = (tuple[0].as_number()?, tuple[1].as_number()?);
                Head::Derive(*self.tuples.entry(tuple).or_insert_with(|| {
                    let atom = self.program.atom();
                    self.program.tuples.push(Tuple { atom: Some(atom), weight, level });
                    atom
                }))
            }
        })
    }

    /// Moves what has been found into the program.
    fn flush(&mut self) {
        let mut found = std::mem::take(&mut self.found);
        for ((head, body), origins) in found.drain(..) {
            let switch = origins.map(|mut leaves| {
                *self.switch_of.entry(drop_repeats(&mut leaves, &mut self.seen)).or_insert_with(|| {
                    let rules = leaves.iter().flat_map(|leaf| leaf.rules.iter().flatten().copied());
                    Switch(self.switches.insert_full(rules.collect()).0 as u32)
                })
            });
            self.program.rules.push(GroundRule { head, body: Body::All(body), switch });
        }
        if found.capacity() <= 256 {
            self.found = found;
        }
    }

    fn goal(&mut self, tables: Tables<'_>, partial: &Partial) -> Goal {
        let planner = self.planner;
        let table_of = |signature| planner.place_of(signature).map(|(predicate, place)| (predicate, tables.at(place)));
        let find = |atom: Symbol| {
            let (signature, args) = atom.as_function()?;
            let (predicate, table) = table_of(signature)?;
            Some((predicate, table, table.find(args)?))
        };
        let mut literals = Vec::new();
        for &atom in &partial.inclusions {
            let Some((predicate, table, row)) = find(atom) else { return Goal::Underivable(atom) };
            literals.extend((!table.is_certain(row)).then(|| self.atom(predicate, row)));
        }
        let mut excluded: Vec<_> = partial.exclusions.iter().filter_map(|&atom| find(atom)).collect();
        for pattern in &partial.excluded_patterns {
            let Some((predicate, table)) = table_of(pattern.signature()) else { continue };
            let args = pattern.args();
            let fits =
                |&row: &u32| args.iter().zip(table.row(row)).all(|(arg, &value)| arg.matches(value, &mut Vec::new()));
            excluded.extend((0..table.len()).filter(fits).map(|row| (predicate, table, row)));
        }
        for (predicate, table, row) in excluded {
            if table.is_certain(row) {
                return Goal::Hopeless;
            }
            literals.push(!self.atom(predicate, row));
        }
        Goal::Literals(literals)
    }
}

impl<'a> Sink<'a> for Instances<'a> {
    fn emit(&mut self, tables: Tables<'_>, leaf: &'a Leaf, bindings: &Bindings, body: &[Open]) -> Result<bool, Stop> {
        let Some(head) = self.head(tables, self.planner.catalog.output(leaf.output), bindings) else { return Ok(true) };
        let literals = self.literals(body);
        let useless = |&lit: &Lit| lit.is_positive() && (literals.contains(&!lit) || head.atoms().contains(&lit));
        if literals.iter().any(useless) {
            return Ok(false);
        }
        let origins = self.found.entry((head, literals)).or_insert_with(|| Some(SmallVec::new()));
        match origins {
            Some(_) if leaf.rules.is_none() => *origins = None,
            Some(leaves) if leaves.last().is_none_or(|last| last.number != leaf.number) => {
                if leaves.len() >= 16 && leaves.len() == leaves.capacity() {
                    self.shared -= leaves.len();
                    drop_repeats(leaves, &mut self.seen);
                    leaves.reserve(leaves.len());
                    self.shared += leaves.len();
                }
                leaves.push(leaf);
                self.shared += 1;
            }
            _ => {}
        }
        if self.program.rules.len() + self.found.len() + self.shared / SHARING > self.limit {
            return Err(Stop::TooLarge(Some(leaf.source)));
        }
        Ok(body.is_empty())
    }

    fn all(&mut self, body: &[Open]) -> Lit {
        let literals = self.literals(body);
        if let [only] = literals[..] { only } else { self.auxiliary(Body::All(literals)) }
    }

    fn at_least(&mut self, bound: i32, terms: &[Weighted]) -> Lit {
        if terms.iter().all(|term| term.lit == terms[0].lit) {
            return terms[0].lit;
        }
        self.auxiliary(Body::AtLeast(bound, terms.into()))
    }
}

/// What a ground program has to hold, beside the constraints and what they depend on.
#[derive(Clone, Copy)]
pub enum Roots<'a> {
    /// These goals, in the part of the program that no hypothesis can change.
    Fixed(&'a [&'a Partial]),
    /// All that can decide whether the request's examples have accepting answer sets.
    Request(&'a Request<'a>),
}

impl<'a> Pass<'a> {
    pub fn instances(&self, tables: Tables<'_>, roots: Roots<'_>, named: bool) -> Result<Grounding, Stop> {
        let (partials, costs, unstratified) = match roots {
            Roots::Fixed(partials) => (partials, false, &[][..]),
            Roots::Request(request) => (&request.partials[..], request.costs, &self.planner.strata.unstratified[..]),
        };
        let Self { planner, bundles, cancel, limit } = *self;
        let mut sink = Instances {
            planner,
            program: Program::default(),
            numbers: vec![Vec::new(); planner.catalog.predicates.len()],
            agenda: Vec::new(),
            goal: Lit::of_atom(0),
            found: IndexMap::default(),
            auxiliaries: FxHashMap::default(),
            tuples: FxHashMap::default(),
            switches: IndexSet::default(),
            switch_of: FxHashMap::default(),
            seen: FixedBitSet::new(),
            limit,
            shared: 0,
        };
        let goals = partials.iter().map(|partial| sink.goal(tables, partial)).collect();
        for &predicate in unstratified {
            let table = tables.at(planner.strata.place(predicate));
            (0..table.len()).filter(|&row| !table.is_certain(row)).for_each(|row| _ = sink.atom(predicate, row));
        }
        let mut join = Join { planner, tables, growing: None, scratch: &mut Scratch::new(), sink: &mut sink, cancel };
        for bundle in bundles {
            [&bundle.constraints, &bundle.disjunctions]
                .into_iter()
                .chain(costs.then_some(&bundle.weak))
                .try_for_each(|tree| join.run(tree))?;
        }
        join.sink.flush();
        let mut names = Vec::new();
        let mut next = 0;
        while let Some(&(predicate, row, atom)) = join.sink.agenda.get(next) {
            (next, join.sink.goal) = (next + 1, atom);
            let args = tables.at(planner.strata.place(predicate)).row(row);
            for seeds in bundles.iter().filter_map(|bundle| bundle.backward.get(&predicate)) {
                join.run_from(seeds, args)?;
            }
            join.sink.flush();
            if named {
                names.push((atom, Symbol::atom(planner.catalog.predicates[predicate.0 as usize], args)));
            }
        }
        sink.program.switches = Arc::new(sink.switches.into_iter().collect());
        Ok(Grounding { program: sink.program, goals, names })
    }
}
