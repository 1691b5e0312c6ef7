//! Guessing board lines from the atoms of a task's examples and background.
//!
//! Atoms are grouped by their form. The arguments that name cells are found first, and what the
//! other arguments do then says how the form is best drawn.

mod coordinates;
mod form;
mod kind;

use super::position::stated;
use super::{Layout, Position};
use crate::asp::Symbol;
use crate::plain::{Listing, Program};
use crate::task::Task;
use crate::{Cancel, Error};
use form::{Forms, Witnessed};
use itertools::Itertools;

/// How many examples are looked at.
const SURVEYED: usize = 100;

/// More layers than this make a board that nobody can read.
const MAX_LAYERS: usize = 8;

pub(super) fn layout(task: &Task, cancel: &Cancel) -> Result<Layout, Error> {
    let mut forms = Forms::default();
    for partial in task.examples.iter().filter_map(|example| example.partial()).take(SURVEYED) {
        let position = Position::of(task, partial);
        forms.add(Witnessed::Example, position.inclusions.iter().copied().chain(position.givens()));
        forms.add(Witnessed::Exclusion, position.exclusions.iter().copied());
    }
    forms.add(Witnessed::Background, task.background.iter().flat_map(|rule| stated(&rule.value)));
    // Grounding may take long, so only a task that looks like a board gets that far.
    if !coordinates::find(task, &forms).iter().any(|(form, _)| form.is_exemplified()) {
        return Ok(Layout { guessed: true, ..Layout::default() });
    }
    forms.add(Witnessed::Derived, derived(task, cancel)?.into_iter());
    let cells = coordinates::find(task, &forms);

    let size = cells.iter().filter_map(|(form, cells)| kind::domain(form, cells)).max();
    let layers = kind::layers(task, &cells).into_iter().take(MAX_LAYERS).collect_vec();
    Ok(Layout { size: size.filter(|_| !layers.is_empty()), layers, guessed: true })
}

/// What the background alone makes certain. A background that clingo refuses has nothing to say here.
fn derived(task: &Task, cancel: &Cancel) -> Result<Vec<Symbol>, Error> {
    let mut listing = Listing::new(task);
    listing.extend(&task.background);
    let program = match Program::ground(task, &listing, cancel) {
        Err(Error::Input(_) | Error::Limit(_)) => return Ok(Vec::new()),
        other => other?,
    };
    let mut facts = Vec::new();
    for (atom, _) in program.control.atoms(None)? {
        facts.extend((!program.is_own(atom) && program.control.is_fact(atom)?).then_some(atom));
    }
    Ok(facts)
}
