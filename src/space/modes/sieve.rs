//! Puts drafts of rules before a `#bias` program. A rule stays if some naming of its variables passes;
//! but if the program writes rules, what it makes of each naming takes the draft's place.

use super::Plan;
use super::draft::{Drafts, HeadDraft, Weight};
use super::pattern::{Args, Instance, first, variable};
use super::schema::Schemas;
use crate::Error;
use crate::asp::{Symbol, Term};
use crate::clingo::Lit;
use crate::space::bias::vocabulary::{self, atom};
use crate::space::bias::{BiasProgram, Judge};
use crate::space::budget::Budget;
use crate::task::ModeKind;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::ops::Range;

/// A head or an element, by id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Piece {
    Head(u32),
    Body(u32),
    WeakBody(u32),
}

/// What is done with the descriptions of rules.
pub(super) enum Purpose<'a> {
    Filter(Judge<'a>),
    /// A first pass for a program that writes rules. It passes on every atom, read or not, so it is
    /// grounded over just those that occur.
    Survey {
        atoms: &'a mut Vec<Symbol>,
        rules: usize,
    },
    Write(Judge<'a>, &'a mut Write<'a>),
}

/// Adds the rules that the program makes of a description.
type Write<'a> = dyn FnMut(&mut Judge<'_>, &[Lit]) -> Result<(), Error> + 'a;

pub(super) struct Sieve<'a> {
    schemas: &'a Schemas,
    budget: &'a Budget<'a>,
    purpose: Purpose<'a>,
    naming_matters: bool,
    /// Each gives a name to every variable. The first is the identity.
    namings: Vec<Vec<Term>>,
    /// For a set of variables, the namings that call them `V1`, `V2`, ... without gaps.
    namings_of: FxHashMap<u64, Range<usize>>,
    /// The switches of a piece under a naming.
    switches: FxHashMap<(Piece, usize), SmallVec<[Lit; 4]>>,
    description: Vec<Lit>,
}

impl<'a> Sieve<'a> {
    pub fn new(schemas: &'a Schemas, plan: &Plan, budget: &'a Budget<'a>, purpose: Purpose<'a>) -> Self {
        Self {
            schemas,
            budget,
            purpose,
            naming_matters: plan.naming_matters,
            namings: vec![(0..plan.limits.variables).map(variable).collect()],
            namings_of: FxHashMap::default(),
            switches: FxHashMap::default(),
            description: Vec::new(),
        }
    }

    /// Whether every rule with these elements in its body is sure to be rejected.
    pub fn is_hopeless(&mut self, body: &[u32], weak: bool, drafts: &Drafts) -> bool {
        if self.naming_matters {
            return false;
        }
        self.describe(pieces(body, weak), 0, drafts);
        let (Purpose::Filter(judge) | Purpose::Write(judge, _)) = &mut self.purpose else { return false };
        judge.is_hopeless(&self.description)
    }

    /// The least length that a naming gives the rule; `None` if all are rejected or rewritten.
    pub fn length(&mut self, head: u32, body: &[u32], usual: u32, drafts: &Drafts) -> Result<Option<u32>, Error> {
        let weak = matches!(drafts.heads[head], HeadDraft::Weak { .. });
        let namings = if self.naming_matters {
            let elements = body.iter().chain(drafts.head_elements(head));
            self.namings(elements.fold(0, |set, &id| set | drafts.elements[id].variables()))?
        } else {
            0..1
        };
        let mut least = None;
        for naming in namings {
            self.describe(pieces(body, weak).chain([Piece::Head(head)]), naming, drafts);
            match &mut self.purpose {
                Purpose::Filter(judge) => {
                    least = least.into_iter().chain(judge.length(&self.description, usual)?).min();
                    if least.is_some() && !judge.sets_lengths() {
                        break;
                    }
                }
                Purpose::Survey { rules, .. } => {
                    *rules += 1;
                    self.budget.hold(*rules)?;
                }
                Purpose::Write(judge, write) => write(judge, &self.description)?,
            }
        }
        Ok(least)
    }

    fn namings(&mut self, variables: u64) -> Result<Range<usize>, Error> {
        if !self.namings_of.contains_key(&variables) {
            let (start, count) = (self.namings.len(), variables.count_ones() as usize);
            self.budget.hold((1..=count).fold(count, usize::saturating_mul))?;
            for order in (0..count).map(variable).permutations(count) {
                // A variable outside the set is never looked up.
                let name = |at| order.get((variables & first(at)).count_ones() as usize).cloned();
                self.namings.push((0..self.namings[0].len()).map_while(name).collect());
            }
            self.namings_of.insert(variables, start..self.namings.len());
        }
        Ok(self.namings_of[&variables].clone())
    }

    fn describe(&mut self, pieces: impl Iterator<Item = Piece>, naming: usize, drafts: &Drafts) {
        self.description.clear();
        for piece in pieces {
            let switches = self.switches.entry((piece, naming)).or_insert_with(|| {
                let described = atoms(piece, &self.namings[naming], self.schemas, drafts);
                match &mut self.purpose {
                    Purpose::Filter(judge) | Purpose::Write(judge, _) => judge.switches(&described).collect(),
                    Purpose::Survey { atoms, .. } => {
                        atoms.extend(described);
                        SmallVec::new()
                    }
                }
            });
            self.description.extend_from_slice(switches);
        }
    }
}

fn pieces(body: &[u32], weak: bool) -> impl Iterator<Item = Piece> {
    body.iter().map(move |&id| if weak { Piece::WeakBody(id) } else { Piece::Body(id) })
}

fn typing(name: &str, variable: &Term, kind: Symbol) -> Symbol {
    atom(name, &[vocabulary::term(variable), kind])
}

/// What `#bias` is told about a piece.
fn atoms(piece: Piece, names: &[Term], schemas: &Schemas, drafts: &Drafts) -> Vec<Symbol> {
    let mut atoms = Vec::new();
    let elements = match &piece {
        Piece::Head(id) => {
            vocabulary::head(&drafts.head(*id, schemas, names), &mut atoms);
            drafts.head_elements(*id)
        }
        Piece::Body(id) | Piece::WeakBody(id) => {
            let element = &drafts.elements[*id];
            if !schemas.pattern(element.literal.pattern).type_atom {
                let role = if matches!(piece, Piece::Body(_)) { "body" } else { "weak_body" };
                let written = element.conditional(schemas, names);
                vocabulary::element(role, &written.literal, &written.condition, &mut atoms);
            }
            std::slice::from_ref(id)
        }
    };
    for instance in elements.iter().flat_map(|&id| drafts.elements[id].instances()) {
        let pattern = schemas.pattern(instance.pattern);
        for (&arg, &kind) in instance.args.iter().zip(&pattern.types) {
            let name = if pattern.type_atom { "body" } else { "var" };
            atoms.push(typing(name, &names[usize::from(arg)], schemas.types[usize::from(kind)]));
        }
    }
    atoms
}

/// Every atom that can be in a description, of the predicates that `bias` reads.
pub(super) fn possible_atoms(
    bias: &BiasProgram,
    schemas: &Schemas,
    plan: &Plan,
    budget: &Budget<'_>,
) -> Result<Vec<Symbol>, Error> {
    let names = &(0..plan.limits.variables).map(variable).collect_vec();
    let literals = |kind| -> Result<Vec<Symbol>, Error> {
        let mut all = Vec::new();
        for shape in schemas.shapes(kind) {
            let pattern = schemas.pattern(shape.pattern);
            budget.hold(names.len().saturating_pow(pattern.slots as u32).saturating_add(all.len()))?;
            for args in std::iter::repeat_n(0..names.len() as u8, pattern.slots).multi_cartesian_product() {
                if shape.sources.iter().any(|source| source.takes(&args)) {
                    let instance = Instance { pattern: shape.pattern, negated: shape.negated, args: Args::from(args) };
                    all.push(vocabulary::literal(&instance.literal(pattern, names)));
                }
            }
        }
        Ok(all)
    };
    let mut atoms = vec![atom("choice_rule", &[])];
    let roles = [
        ("head", ModeKind::Head),
        ("in_head", ModeKind::Head),
        ("in_head", ModeKind::ChoiceHead),
        ("body", ModeKind::Body),
        ("weak_body", ModeKind::WeakBody),
    ];
    for (role, kind) in roles.into_iter().filter(|(role, _)| bias.reads(role, 1)) {
        atoms.extend(literals(kind)?.into_iter().map(|literal| atom(role, &[literal])));
    }
    if bias.reads("condition", 2) {
        let conditions = literals(ModeKind::Condition)?;
        for main in [literals(ModeKind::Body)?, literals(ModeKind::ChoiceHead)?].concat() {
            budget.hold(atoms.len())?;
            atoms.extend(conditions.iter().map(|&condition| atom("condition", &[condition, main])));
        }
    }
    for (name, last) in [("lb", plan.limits.max_head), ("ub", plan.limits.max_head), ("priority", plan.limits.levels)] {
        if bias.reads(name, 1) {
            budget.hold(last)?;
            atoms.extend((0..=last as i32).map(|number| atom(name, &[Symbol::number(number)])));
        }
    }
    let signed = (0..names.len() as u8).cartesian_product([false, true]);
    let weights = signed.map(|(variable, negated)| Weight::Variable { variable, negated }.term(names));
    let weights = weights.chain(plan.weights.iter().copied().map(Term::Value));
    atoms.extend(weights.map(|weight| atom("weight", &[vocabulary::term(&weight)])));
    for (name, &kind) in names.iter().cartesian_product(&schemas.types) {
        atoms.extend(["body", "var"].map(|predicate| typing(predicate, name, kind)));
    }
    Ok(atoms)
}
