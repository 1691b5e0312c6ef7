//! The hypothesis space: every candidate rule, with its length.

mod rule_set;
mod store;

pub use rule_set::RuleSet;
pub use store::{BodyId, Candidate, HeadId, LiteralId, Origin, RuleId, Space, SpaceBuilder};

use crate::task::Task;
use crate::{Cancel, Error};

impl Space {
    /// The task's explicit candidates.
    pub fn of(task: &Task, _cancel: &Cancel) -> Result<Self, Error> {
        let mut builder = SpaceBuilder::default();
        for (candidate, index) in task.candidates.iter().zip(0..) {
            builder.add_rule(&candidate.value.rule, candidate.value.length, Origin::Explicit(index));
        }
        Ok(builder.finish())
    }
}
