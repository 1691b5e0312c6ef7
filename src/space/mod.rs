//! The hypothesis space: every candidate rule, with its length.

mod bias;
mod budget;
mod fit;
mod length;
mod likeness;
mod limits;
mod merge;
mod modes;
mod outside;
mod rule_set;
mod safety;
mod store;

pub use bias::vocabulary;
pub use length::length_of;
pub use limits::Limits;
pub use merge::repeated_candidates;
pub use modes::{MAX_VARIABLES, Placeholder};
pub use outside::{Obstacle, ObstacleKind};
pub use rule_set::RuleSet;
pub use store::{BodyId, Candidate, HeadId, LiteralId, Origin, RuleId, Space, SpaceBuilder};

use crate::task::Task;
use crate::{Cancel, Error};
use bias::{BiasProgram, Role};
use budget::Budget;

impl Space {
    /// The task's explicit candidates and the rules of its modes and `#bias`, each once up to renaming.
    /// Nothing in it depends on the examples.
    pub fn of(task: &Task, cancel: &Cancel) -> Result<Self, Error> {
        let budget = Budget::new(task, cancel);
        let bias = BiasProgram::of(task, cancel)?;
        let mut builder = merge::explicit_rules(task);
        let explicit = builder.space().len();
        if task.flags.bias_stands_alone {
            bias::add_standing_alone(&bias, &budget, &mut builder)?;
        } else {
            modes::generate(&bias, &budget, &mut builder)?;
        }
        let may_repeat = if bias.role == Role::Author { builder.space().len() } else { explicit };
        let repeats = merge::repeats(builder.space(), may_repeat);
        builder.remove(repeats.into_iter().map(|(repeat, _)| repeat).collect());
        budget.allow(builder.space().len())?;
        Ok(builder.finish())
    }
}
