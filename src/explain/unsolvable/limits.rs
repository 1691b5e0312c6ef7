//! Limits that bite. One is blamed only after learning again with it raised.

use super::{Cause, Relief};
use crate::Error;
use crate::explain::inquiry::{Activity, Inquiry};
use crate::space::{Limits, Space};
use crate::task::{ExampleId, Located, ModeKind, Task};
use itertools::Itertools;
use std::sync::Arc;

/// A raised limit is not tried if it gives more rules than this, and more than `GROWTH` times as many.
const TRIED_RULES: usize = 200_000;
const GROWTH: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Penalty,
    Variables,
    BodyLiterals,
    RuleLiterals,
    WeakLiterals,
    HeadAtoms,
    Levels,
}

impl Limit {
    /// Its directive or flag.
    pub fn name(self) -> &'static str {
        match self {
            Self::Penalty => "#max_penalty",
            Self::Variables => "#maxv",
            Self::BodyLiterals => "-ml",
            Self::RuleLiterals => "--max-rule-length",
            Self::WeakLiterals => "--max-wc-length",
            Self::HeadAtoms => "#maxhl",
            Self::Levels => "#maxp",
        }
    }

    /// As a user would write it.
    pub fn at(self, value: u64) -> String {
        let name = self.name();
        if name.starts_with('#') { format!("{name}({value})") } else { format!("{name}={value}") }
    }

    pub fn value(self, task: &Task) -> u64 {
        let limits = Limits::of(task);
        match self {
            Self::Penalty => task.max_penalty.as_ref().map_or(u64::MAX, |bound| bound.value),
            Self::Variables => limits.variables as u64,
            Self::BodyLiterals => limits.body as u64,
            Self::RuleLiterals => limits.rule as u64,
            Self::WeakLiterals => limits.weak_body as u64,
            Self::HeadAtoms => limits.max_head as u64,
            Self::Levels => limits.levels as u64,
        }
    }

    /// The task must have a mode.
    fn set(self, task: &mut Task, value: u64) {
        let (span, small) = (task.bias.modes[0].span, u32::try_from(value).unwrap_or(u32::MAX));
        match self {
            Self::Penalty => task.max_penalty = Some(Located { value, span }),
            Self::Variables => task.bias.max_variables = Some(Located { value: small, span }),
            Self::BodyLiterals => task.flags.max_body_literals = Some(small),
            Self::RuleLiterals => task.flags.max_rule_literals = Some(small),
            Self::WeakLiterals => task.flags.max_weak_literals = Some(small),
            Self::HeadAtoms => task.bias.max_head_atoms = Some(Located { value: small, span }),
            Self::Levels => task.bias.max_levels = Some(Located { value: small, span }),
        }
    }
}

/// The raises to try, smallest first: each limit alone, then those that hold each other back.
fn raises(task: &Task) -> Vec<Vec<(Limit, u64)>> {
    use Limit::{BodyLiterals, HeadAtoms, Levels, RuleLiterals, Variables, WeakLiterals};
    let has = |kind| task.bias.modes.iter().any(|mode| mode.kind == kind);
    let (body, weak) = (has(ModeKind::Body), has(ModeKind::WeakBody));
    let groups: [(bool, &[Limit]); 10] = [
        (body || weak, &[Variables]),
        (body, &[BodyLiterals]),
        (body, &[RuleLiterals]),
        (weak, &[WeakLiterals]),
        (has(ModeKind::ChoiceHead), &[HeadAtoms]),
        (weak, &[Levels]),
        (body, &[BodyLiterals, RuleLiterals]),
        (body, &[Variables, BodyLiterals]),
        (body, &[Variables, BodyLiterals, RuleLiterals]),
        (weak, &[Variables, WeakLiterals]),
    ];
    let groups = groups.into_iter().filter_map(|(applies, group)| applies.then_some(group)).collect_vec();
    let raise = |(by, group): (u64, &[Limit])| group.iter().map(|&limit| (limit, limit.value(task) + by)).collect();
    (1..=2).cartesian_product(groups).map(raise).collect()
}

impl Inquiry<'_> {
    /// Adds the first raise that solves the task, or else the first that gets past `conflict`.
    pub(super) fn biting_limits(&mut self, conflict: &[ExampleId], causes: &mut Vec<Cause>) -> Result<(), Error> {
        if let Some(mut unbounded) = self.unbounded()?
            && let Some(optimum) = unbounded.result()?
        {
            let raised = vec![(Limit::Penalty, optimum.score)];
            causes.push(Cause::Limits { raised, relief: Relief::Solved(optimum.score) });
            return Ok(());
        }
        let (before, mut tried) = (causes.len(), vec![self.space.clone()]);
        for mut raised in raises(&self.task) {
            self.step(Activity::RaisingLimits)?;
            let relief = match self.relief_from(&raised, conflict, &mut tried) {
                Ok(Some(relief)) => relief,
                Ok(None) | Err(Error::Limit(_) | Error::Input(_)) => continue,
                Err(other) => return Err(other),
            };
            if let Relief::Solved(score) = relief {
                raised.extend((score > Limit::Penalty.value(&self.task)).then_some((Limit::Penalty, score)));
                causes.truncate(before);
                causes.push(Cause::Limits { raised, relief });
                break;
            }
            // Under a bound, it may have been lifting the bound that helped.
            if causes.len() == before && self.task.max_penalty.is_none() {
                causes.push(Cause::Limits { raised, relief });
            }
        }
        Ok(())
    }

    /// Learns with the limits raised and no bound, unless that gives a space that has been `tried`.
    fn relief_from(
        &self,
        raised: &[(Limit, u64)],
        conflict: &[ExampleId],
        tried: &mut Vec<Arc<Space>>,
    ) -> Result<Option<Relief>, Error> {
        let mut task = Task { max_penalty: None, ..(*self.task).clone() };
        raised.iter().for_each(|&(limit, value)| limit.set(&mut task, value));
        let most = TRIED_RULES.max(GROWTH * self.space.len()).min(task.flags.space_limit());
        task.flags.max_space = Some(most as u32);
        let space = Arc::new(Space::of(&task, &self.cancel)?);
        if tried.contains(&space) {
            return Ok(None);
        }
        tried.push(space.clone());
        self.variant(task, Some(space))?.relief(conflict)
    }
}
