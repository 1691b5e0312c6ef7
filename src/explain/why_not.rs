//! Why a rule that the user expected is not in the result.

use super::conflict::{Conflict, Narrowing};
use super::inquiry::{Activity, Inquiry};
use crate::Error;
use crate::asp::Rule;
use crate::learner::{Hypothesis, Query};
use crate::space::{Obstacle, ObstacleKind, RuleId};
use crate::task::{Diagnostic, ExampleId, Source, Sources, Task};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WhyNot {
    pub rule: Rule,
    /// What it is in the space, or its stand-in.
    pub id: Option<RuleId>,
    /// The rule of the space that is judged in its stead, because it means the same.
    pub stand_in: Option<RuleId>,
    /// The task's optimum. `None` if it has none, or the rule is outside the space.
    pub result: Option<Hypothesis>,
    /// The examples that the result covers, and no longer covers with the rule added.
    pub breaks: Vec<ExampleId>,
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Outside(Vec<Obstacle>),
    Banned,
    /// The task has no solution, with the rule or without.
    NoSolution,
    /// It is in the result, and these examples need it.
    Learned(Vec<ExampleId>),
    /// No solution holds it: these examples cannot be covered together with it.
    Breaks(Conflict),
    /// This optimum holds it.
    Tied(Hypothesis),
    /// The best hypothesis that holds it, whatever `#max_penalty` says.
    Dearer(Hypothesis),
}

/// Reads one rule as a user types it, under the task's constants; the full stop is optional.
/// A fault comes with the sources that it points into, where the text is called `name`.
pub fn read_rule(task: &Task, name: &str, text: &str) -> Result<Rule, (Sources, Box<Diagnostic>)> {
    let mut scratch = Task { sources: task.sources.clone(), constants: task.constants.clone(), ..Task::default() };
    let text = text.trim();
    // `laslab space` lists each rule after its length.
    let listed = text.split_once('~').filter(|(length, _)| length.trim().parse::<u32>().is_ok());
    let text = listed.map_or(text, |(_, rule)| rule.trim());
    let stop = if text.ends_with(['.', ']']) { "" } else { "." };
    let (mut rules, faults) = scratch.read_rules(Source::new(name, &format!("{text}{stop}")));
    let fault = match faults.into_iter().find(Diagnostic::is_error) {
        Some(fault) => fault,
        None if rules.len() == 1 => return Ok(rules.remove(0).value),
        None => Diagnostic::error(rules.get(1).map(|second| second.span), "expected exactly one rule"),
    };
    Err((scratch.sources, fault.into()))
}

impl Inquiry<'_> {
    pub fn why_not(&mut self, rule: &Rule) -> Result<WhyNot, Error> {
        let obstacles = self.space.obstacles(&self.task, rule, &self.cancel)?;
        let stand_in = match obstacles[..] {
            [Obstacle { kind: ObstacleKind::StandIn(id), .. }] => Some(id),
            _ => None,
        };
        let standing = Standing::Outside(obstacles);
        let id = stand_in.or_else(|| self.space.find(rule));
        let mut answer = WhyNot { rule: rule.clone(), id, stand_in, result: None, breaks: Vec::new(), standing };
        let Some(id) = id else { return Ok(answer) };
        answer.result = self.result()?;
        answer.standing = match &answer.result {
            _ if self.query.banned.contains(&id) => Standing::Banned,
            None => Standing::NoSolution,
            Some(result) if result.rules.contains(&id) => {
                let purpose = self.purposes(result)?.into_iter().find(|purpose| purpose.rule == id);
                Standing::Learned(purpose.map(|purpose| purpose.needed_by).unwrap_or_default())
            }
            Some(result) => {
                answer.breaks = self.lost(result, &[&result.rules[..], &[id]].concat())?;
                self.unbounded()?.as_mut().unwrap_or(self).standing_if_pinned(id, result.score)?
            }
        };
        Ok(answer)
    }

    fn standing_if_pinned(&mut self, rule: RuleId, optimum: u64) -> Result<Standing, Error> {
        let query = Query { pinned: [&self.query.pinned[..], &[rule]].concat(), ..self.query.clone() };
        Ok(match self.best(&query, Activity::Learning)? {
            Some(best) if best.score == optimum => Standing::Tied(best),
            Some(best) => Standing::Dearer(best),
            None => Standing::Breaks(Narrowing::new(self, query).finish(self)?),
        })
    }
}
