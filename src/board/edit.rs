//! Changing a position by pointing: marks become atoms, in the inclusions or in the context.

use super::position::stated;
use super::{Mark, Place, Position, Source, Stage};
use crate::asp::{Rule, Symbol};

/// Why a mark cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{0} follows from the rules, not from the board; change it there")]
    Fixed(Symbol),
    #[error("no atom fits `{0}` here; write one in an example first, to show what `_` stands for")]
    NoAtom(String),
}

impl Position {
    /// Places `mark`, in the stead of its layer's other value there. If it is there already, removes it.
    pub fn toggle(&mut self, stage: &Stage, mark: Mark) -> Result<(), Refusal> {
        if self.remove(|atom| draws(stage, atom, |other| alike(other, mark))) == Removed::Nothing {
            self.put(stage, mark)?;
        }
        Ok(())
    }

    /// Places `mark`, in the stead of its layer's other value there.
    pub fn put(&mut self, stage: &Stage, mark: Mark) -> Result<(), Refusal> {
        let rival = |atom| draws(stage, atom, |other| alike(valueless(other), valueless(mark)));
        if let Some(&fixed) = stage.fixed.iter().find(|&&atom| rival(atom)) {
            return Err(Refusal::Fixed(fixed));
        }
        let atom = atom_of(stage, mark)?;
        let same_frame = |other: Mark| other.layer == mark.layer && other.spot.step == mark.spot.step;
        let given_frame = mark.spot.step.is_some() && self.givens().any(|given| draws(stage, given, same_frame));
        let was_given = self.remove(rival) == Removed::Given;
        self.exclusions.retain(|&excluded| excluded != atom);
        if was_given || given_frame || stage.source_of(mark.layer) == Source::Given {
            let fact = Rule::fact(atom);
            // Beside its neighbours, so that the context still reads in order.
            let before = self.context.iter().rposition(|rule| rule.as_fact().is_some_and(|other| other < atom));
            self.context.insert(before.map_or(self.context.len(), |index| index + 1), fact);
        } else {
            self.inclusions.push(atom);
        }
        Ok(())
    }

    /// Rules `mark` out, or takes that back.
    pub fn cross(&mut self, stage: &Stage, mark: Mark) -> Result<(), Refusal> {
        let atom = atom_of(stage, mark)?;
        self.inclusions.retain(|&included| included != atom);
        match self.exclusions.iter().position(|&excluded| excluded == atom) {
            Some(index) => drop(self.exclusions.remove(index)),
            None => self.exclusions.push(atom),
        }
        Ok(())
    }

    /// Takes away what was placed or ruled out at `place`; if there is nothing, what `layer` gives there.
    pub fn erase(&mut self, stage: &Stage, place: Place, step: Option<Symbol>, layer: usize) {
        let here =
            |mark: Mark| mark.spot.places().any(|at| at == place) && mark.spot.step.is_none_or(|s| Some(s) == step);
        let before = self.inclusions.len() + self.exclusions.len();
        self.inclusions.retain(|&atom| !draws(stage, atom, here));
        self.exclusions.retain(|&atom| !draws(stage, atom, here));
        if self.inclusions.len() + self.exclusions.len() == before {
            self.remove(|atom| draws(stage, atom, |mark| mark.layer == layer && here(mark)));
        }
    }

    fn remove(&mut self, doomed: impl Fn(Symbol) -> bool) -> Removed {
        let mut removed = Removed::Nothing;
        if self.inclusions.extract_if(.., |atom| doomed(*atom)).count() > 0 {
            removed = Removed::Placed;
        }
        for rule in std::mem::take(&mut self.context) {
            if stated(&rule).any(&doomed) {
                removed = Removed::Given;
                self.context.extend(stated(&rule).filter(|&atom| !doomed(atom)).map(Rule::fact));
            } else {
                self.context.push(rule);
            }
        }
        removed
    }
}

#[derive(PartialEq)]
enum Removed {
    Nothing,
    Placed,
    Given,
}

fn atom_of(stage: &Stage, mark: Mark) -> Result<Symbol, Refusal> {
    stage.atom(mark).ok_or_else(|| Refusal::NoAtom(stage.layout.layers[mark.layer].pattern.to_string()))
}

fn draws(stage: &Stage, atom: Symbol, test: impl Fn(Mark) -> bool) -> bool {
    stage.layout.marks(atom).any(test)
}

fn alike(a: Mark, b: Mark) -> bool {
    a.layer == b.layer && a.spot.undirected() == b.spot.undirected()
}

fn valueless(mut mark: Mark) -> Mark {
    mark.spot.value = None;
    mark
}
