//! A `#bias` program that derives parts of rules itself: each of its answer sets denotes one rule.
//!
//! Rules are many and their pieces few, so each head and each literal is read from its atoms only once.

use super::judge::Finding;
use super::vocabulary::{is_among, read_head, read_part};
use super::{BiasProgram, Judge};
use crate::Error;
use crate::asp::{BodyLiteral, Head, Literal, Name, Rule, Sign, Symbol};
use crate::clingo::Lit;
use crate::space::budget::Budget;
use crate::space::safety::{bound_by_body, loose_variables};
use crate::space::{Candidate, HeadId, LiteralId, Origin, SpaceBuilder, length_of};
use crate::task::{Diagnostic, Span};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::hash_map::Entry;
use std::rc::Rc;

/// Indices into the judge's `parts`.
type Parts = SmallVec<[u32; 6]>;
type Names = SmallVec<[Name; 8]>;

/// Where an atom of a description belongs. A body is written in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Positive,
    OtherLiteral,
    TypeAtom,
    Condition,
    Head,
}

/// A head or a body literal.
struct Piece<Id> {
    id: Id,
    length: u32,
    variables: Names,
    binds: Names,
    /// The variables that the rest of the body has to bind.
    loose: Names,
}

impl<Id> Piece<Id> {
    /// `alone` is the rule that has only this piece.
    fn new(id: Id, alone: &Rule) -> Rc<Self> {
        let (binds, loose) = (bound_by_body(alone).into(), loose_variables(alone).into());
        Rc::new(Self { id, length: length_of(alone), variables: alone.variables().into_iter().collect(), binds, loose })
    }
}

pub(in crate::space) struct Author<'a> {
    budget: &'a Budget<'a>,
    builder: &'a mut SpaceBuilder,
    span: Span,
    atoms: Vec<Symbol>,
    /// For each atom, its place, and whether it makes the rule a weak constraint.
    places: Vec<(Place, bool)>,
    /// By their atoms.
    plain: Vec<Option<Rc<Piece<LiteralId>>>>,
    /// By their atoms, and those of their conditions.
    conditional: FxHashMap<Parts, Option<Rc<Piece<LiteralId>>>>,
    /// The same, and the variables of a weak constraint.
    heads: FxHashMap<(Parts, Option<Names>), Rc<Piece<HeadId>>>,
    /// Rules with a variable that no positive atom binds. clingo may still find them safe.
    doubtful: Vec<Rule>,
}

/// Adds the rules that the program writes when no rule of the modes is described to it.
pub(in crate::space) fn add_standing_alone(
    bias: &BiasProgram,
    budget: &Budget<'_>,
    builder: &mut SpaceBuilder,
) -> Result<(), Error> {
    let Some(program) = budget.task.bias.programs.first() else { return Ok(()) };
    budget.culprit.set(Some(program.span));
    let mut judge = Judge::new(bias, Vec::new(), budget)?;
    let mut author = Author::new(&judge, budget, builder);
    judge.each_finding_alone(&mut |finding| author.take(finding))?;
    author.finish()
}

impl<'a> Author<'a> {
    /// The task must have a `#bias` program.
    pub fn new(judge: &Judge<'_>, budget: &'a Budget<'a>, builder: &'a mut SpaceBuilder) -> Self {
        let place = |&atom: &Symbol| {
            let is = |known: &[_]| atom.as_function().is_some_and(|(predicate, _)| is_among(predicate, known));
            let is_positive = |part| matches!(part, BodyLiteral::Plain(Literal::Atom(Sign::Positive, _)));
            let place = match () {
                _ if is(&[("body", 2)]) => Place::TypeAtom,
                _ if is(&[("condition", 2)]) => Place::Condition,
                _ if !is(&[("body", 1), ("weak_body", 1)]) => Place::Head,
                _ if read_part(atom, &[]).is_ok_and(is_positive) => Place::Positive,
                _ => Place::OtherLiteral,
            };
            (place, is(&[("weak_body", 1), ("weight", 1)]))
        };
        Self {
            budget,
            builder,
            span: budget.task.bias.programs[0].span,
            atoms: judge.parts.clone(),
            places: judge.parts.iter().map(place).collect(),
            plain: vec![None; judge.parts.len()],
            conditional: FxHashMap::default(),
            heads: FxHashMap::default(),
            doubtful: Vec::new(),
        }
    }

    /// Adds what the program makes of the description with these switches.
    pub fn write(&mut self, judge: &mut Judge<'_>, switches: &[Lit]) -> Result<(), Error> {
        judge.each_finding(switches, &mut |finding| self.take(finding))
    }

    fn take(&mut self, finding: Finding) -> Result<bool, Error> {
        self.add(&finding.parts, finding.length(self.budget)?).map_err(|atom| {
            Error::input(
                Diagnostic::error(self.span, format!("`#bias` derives `{atom}`, which is no part of a rule"))
                    .help("write literals as in `body(p(var__(1)))`, `body(naf(q))` or `body(bin_exp(\"<\",1,2))`"),
            )
        })?;
        self.budget.allow(self.builder.space().len()).map(|()| true)
    }

    /// Fails if a rule is unsafe.
    pub fn finish(self) -> Result<(), Error> {
        let doubtful = self.doubtful.iter().map(|rule| (rule, None));
        match crate::plain::faults(self.budget.task, doubtful, self.budget.cancel)?.into_iter().next() {
            Some(fault) => Err(Error::input(Diagnostic { span: Some(self.span), ..fault })),
            None => Ok(()),
        }
    }

    fn add(&mut self, parts: &[u32], cost: Option<u32>) -> Result<(), Symbol> {
        let Self { builder, atoms, places, plain, conditional, heads, .. } = self;
        let place = |part: &u32| places[*part as usize].0;
        let mut parts = SmallVec::<[u32; 12]>::from_slice(parts);
        parts.sort_by_key(place);
        let (in_body, rest) = parts.split_at(parts.partition_point(|part| place(part) < Place::Condition));
        let (conditions, in_head) = rest.split_at(rest.partition_point(|part| place(part) < Place::Head));
        let with_conditions = |own: &[u32]| -> Parts {
            let of_own = |&&condition: &&u32| {
                own.iter().any(|&part| atoms[part as usize].args()[0] == atoms[condition as usize].args()[1])
            };
            let mut all = Parts::from_slice(own);
            conditions.iter().filter(of_own).for_each(|&condition| all.push(condition));
            all
        };
        let symbols = |parts: &Parts| parts.iter().map(|&part| atoms[part as usize]).collect_vec();

        let (mut body, mut length) = (SmallVec::<[_; 8]>::new(), 0_u32);
        for part in in_body {
            let key = with_conditions(&[*part]);
            let slot =
                if key.len() == 1 { &mut plain[*part as usize] } else { conditional.entry(key.clone()).or_default() };
            let piece = match slot {
                Some(known) => known,
                None => {
                    let literal = read_part(atoms[*part as usize], &symbols(&key))?;
                    let id = builder.literal(&literal);
                    slot.insert(Piece::new(id, &Rule { head: Head::None, body: vec![literal] }))
                }
            };
            // A mode may give the very atom that `--strict-types` adds.
            if body.iter().all(|earlier: &Rc<Piece<_>>| earlier.id != piece.id) {
                length += if place(part) == Place::TypeAtom { 0 } else { piece.length };
                body.push(piece.clone());
            }
        }
        let weak = parts.iter().any(|&part| places[part as usize].1);
        let variables = weak.then(|| body.iter().flat_map(|piece| &piece.variables).copied().unique().collect());
        let head = match heads.entry((with_conditions(in_head), variables)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let head = read_head(&symbols(&new.key().0), new.key().1.as_deref())?;
                new.insert(Piece::new(builder.head(&head), &Rule { head, body: Vec::new() }))
            }
        };
        if body.is_empty() && *builder.space().head(head.id) == Head::None {
            return Ok(());
        }
        let ids: SmallVec<[_; 8]> = body.iter().map(|piece| piece.id).collect();
        let length = cost.unwrap_or(length.saturating_add(head.length));
        let candidate = Candidate { head: head.id, body: builder.body(&ids), length, origin: Origin::Generated };
        builder.add(candidate);
        let mut loose = body.iter().flat_map(|piece| &piece.loose).chain(&head.loose);
        if !loose.all(|name| body.iter().any(|piece| piece.binds.contains(name))) {
            self.doubtful.extend(builder.space().ids().next_back().map(|id| builder.space().rule(id)));
        }
        Ok(())
    }
}
