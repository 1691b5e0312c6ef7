//! The limits on one generated rule, with ILASP's defaults.

use crate::task::{Located, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// `-ml`: the literals of a body, with their conditions.
    pub body: usize,
    /// `--max-rule-length`: head atoms, body literals and conditions together.
    pub rule: usize,
    /// `--max-wc-length`
    pub weak_body: usize,
    /// `#maxv`
    pub variables: usize,
    /// `#minhl`
    pub min_head: usize,
    /// `#maxhl`
    pub max_head: usize,
    /// `#maxp`
    pub levels: usize,
}

impl Limits {
    pub fn of(task: &Task) -> Self {
        let (flags, bias) = (&task.flags, &task.bias);
        let declared = |limit: &Option<Located<u32>>, default| limit.as_ref().map_or(default, |n| n.value) as usize;
        Self {
            body: flags.max_body_literals.unwrap_or(3) as usize,
            rule: flags.max_rule_literals.unwrap_or(5) as usize,
            weak_body: flags.max_weak_literals.unwrap_or(3) as usize,
            variables: declared(&bias.max_variables, 3),
            min_head: declared(&bias.min_head_atoms, 1),
            max_head: declared(&bias.max_head_atoms, 2),
            levels: declared(&bias.max_levels, 2),
        }
    }
}
