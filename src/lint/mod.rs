//! Everything that can be said about a task without learning from it.

use crate::space::Space;
use crate::task::{Diagnostic, Reading};
use crate::{Cancel, Error};

/// All errors, warnings and notices of a task, the reader's included, in the order of their positions.
///
/// `space` is the outcome of [`Space::of`], whose failure is reported too. Pass `None` when it is not at hand,
/// as after a syntax error: only the findings about the space as a whole are then left out.
pub fn check(
    reading: &Reading,
    space: Option<Result<&Space, &Error>>,
    cancel: &Cancel,
) -> Result<Vec<Diagnostic>, Error> {
    let mut found = reading.diagnostics.clone();
    found.extend(crate::ground::faults(&reading.task, cancel)?);
    match space {
        Some(Err(Error::Cancelled)) => return Err(Error::Cancelled),
        Some(Err(error)) => found.push(error.diagnostic()),
        _ => {}
    }
    found.sort_by_key(|diagnostic| diagnostic.span);
    Ok(found)
}
