//! An example as some rules see it: its board, the verdict, and the reason.

use super::draw::{self, Look};
use super::stage::predicate;
use super::{Check, Position, Scene, Stage, Why};
use crate::Error;
use crate::asp::Symbol;
use crate::plain::{Costs, ordered_pair};
use crate::task::{ExampleId, ExampleKind, Ordering};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// One board of a picture.
#[derive(Clone, Debug)]
pub struct Panel {
    /// For a side of an ordering, its name and cost.
    pub caption: Option<String>,
    pub stage: Arc<Stage>,
    pub position: Position,
    /// The open atoms of an answer set that extends the position.
    pub answer: Option<Vec<Symbol>>,
}

#[derive(Clone, Debug)]
pub struct Picture {
    /// Such as `n1 is wrongly accepted`.
    pub headline: String,
    /// `None` for a sketch.
    pub covered: Option<bool>,
    /// One, or an ordering's two.
    pub panels: Vec<Panel>,
    /// Why the rules reject the board, if they do.
    pub why: Why,
}

impl Panel {
    /// With the faults of `why` marked; only the one with the index `fault`, if that is given.
    pub fn scene(&self, why: &Why, fault: Option<usize>) -> Scene {
        let filled = self.answer.as_ref().or(why.attempt.as_ref()).map_or(&[][..], Vec::as_slice);
        let faults = why.faults.iter().enumerate().filter(|(index, _)| fault.is_none_or(|only| only == *index));
        Scene::new(&self.stage, &self.position, filled).blaming(faults.flat_map(|(_, fault)| fault.blamed.clone()))
    }
}

impl Picture {
    /// The boards as plain text, with the reason for a rejection under them.
    pub fn to_text(&self, ascii: bool) -> String {
        let board = |panel: &Panel| {
            let scene = panel.scene(&self.why, None);
            let caption = panel.caption.iter().map(|caption| format!("{}\n", draw::printable(caption)));
            caption.chain([draw::text(&scene, Look { ascii, colour: false })]).join("")
        };
        let reason =
            self.why.faults.iter().take(1).flat_map(|fault| [vec![fault.headline()], fault.details()].concat());
        let reason = self.why.preamble().map(String::from).into_iter().chain(reason);
        self.panels.iter().map(board).join("\n") + &reason.map(|line| draw::printable(&line) + "\n").join("")
    }
}

impl Check<'_> {
    /// The example as it is written, with no verdict.
    pub fn sketch(&self, id: ExampleId) -> Result<Picture, Error> {
        let example = self.task.example(id);
        let panels = match &example.kind {
            ExampleKind::Ordering(ordering) => self.sides(ordering)?,
            _ => vec![self.panel(id)?],
        };
        Ok(Picture { headline: example.name.clone(), covered: None, panels, why: Why::default() })
    }

    /// The example under the rules. `witness`, from a coverage constraint, picks the answer set that
    /// a negative example is shown with; it may be empty.
    pub fn picture(&self, id: ExampleId, witness: &[Symbol]) -> Result<Picture, Error> {
        let example = self.task.example(id);
        let (partial, positive) = match &example.kind {
            ExampleKind::Positive(partial) => (partial, true),
            ExampleKind::Negative(partial) => (partial, false),
            ExampleKind::Ordering(ordering) => return self.ordering(&example.name, ordering),
        };
        let position = Position::of(self.task, partial);
        let mut grounding = self.ground(&position)?;
        let mut answer = None;
        if !witness.is_empty() {
            answer = grounding.complete(&pinned(&position, witness, &grounding.stage))?;
        }
        if answer.is_none() {
            answer = grounding.complete(&position)?;
        }
        let why = if answer.is_some() { Why::default() } else { self.why(&position)? };
        let verdict = match (positive, answer.is_some()) {
            (true, true) => "is accepted",
            (true, false) => "is wrongly rejected",
            (false, true) => "is wrongly accepted",
            (false, false) => "is rejected",
        };
        Ok(Picture {
            headline: format!("{} {verdict}", example.name),
            covered: Some(positive == answer.is_some()),
            panels: vec![Panel { caption: None, stage: grounding.stage, position, answer }],
            why,
        })
    }

    fn panel(&self, id: ExampleId) -> Result<Panel, Error> {
        let position =
            self.task.example(id).partial().map(|partial| Position::of(self.task, partial)).unwrap_or_default();
        Ok(Panel { caption: None, stage: self.ground(&position)?.stage, position, answer: None })
    }

    fn sides(&self, ordering: &Ordering) -> Result<Vec<Panel>, Error> {
        let side = |id| Ok(Panel { caption: Some(self.task.example(id).name.clone()), ..self.panel(id)? });
        [ordering.left, ordering.right].into_iter().map(side).collect()
    }

    /// Shows the pair that decides: one that is rightly ordered for a brave ordering, one that is
    /// wrongly ordered for a cautious one, and otherwise any.
    fn ordering(&self, name: &str, ordering: &Ordering) -> Result<Picture, Error> {
        let pair = |relation| ordered_pair(self.task, self.rules, self.task.sides(ordering), relation, self.cancel);
        let deciding = pair(Some(if ordering.cautious { ordering.relation.negated() } else { ordering.relation }))?;
        let covered = deciding.is_some() != ordering.cautious;
        let pair = if deciding.is_some() { deciding } else { pair(None)? };
        let mut panels = self.sides(ordering)?;
        for (index, panel) in panels.iter_mut().enumerate() {
            let side = pair.as_ref().map(|pair| &pair[index]);
            let open: FxHashSet<_> = panel.stage.open.iter().collect();
            panel.answer = side.map(|side| side.atoms.iter().copied().filter(|atom| open.contains(atom)).collect());
            let cost = side.map_or(": no pair to compare".into(), |side| format!(" costs {}", worded(&side.costs)));
            panel.caption.iter_mut().for_each(|caption| caption.push_str(&cost));
        }
        let [left, right] = [ordering.left, ordering.right].map(|id| &self.task.example(id).name);
        let headline =
            format!("{name}: {left} {} {right} {}", ordering.relation, if covered { "holds" } else { "fails" });
        Ok(Picture { headline, covered: Some(covered), panels, why: Why::default() })
    }
}

/// `position`, with the witness's atoms and no others of their predicates.
fn pinned(position: &Position, witness: &[Symbol], stage: &Stage) -> Position {
    let predicates: FxHashSet<_> = witness.iter().map(|&atom| predicate(atom)).collect();
    let held: FxHashSet<_> = witness.iter().collect();
    let absent = stage.open.iter().filter(|&atom| predicates.contains(&predicate(*atom)) && !held.contains(atom));
    let mut pinned = position.clone();
    pinned.inclusions.extend(witness);
    pinned.exclusions.extend(absent);
    pinned
}

/// Such as `2@2, 0@1`: the cost at each level, highest level first.
fn worded(costs: &Costs) -> String {
    if costs.0.is_empty() {
        "0".into()
    } else {
        costs.0.iter().rev().map(|(level, cost)| format!("{cost}@{level}")).join(", ")
    }
}
