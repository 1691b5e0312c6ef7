//! A board whose verdict would tell the result from a rival that fits the examples too.
//!
//! Rivals are the other optima; the result with a suggested constraint; the best hypothesis without
//! each of its rules; and the result with any other short rule. Either answer rules one of the two out.

use crate::Error;
use crate::asp::Head;
use crate::explain::disagreement::{Comparison, WholeBoard};
use crate::explain::inquiry::{Activity, Inquiry};
use crate::learner::{Hypothesis, Optima, Query};
use crate::space::RuleId;
use crate::task::ContextId;
use itertools::Itertools;

/// The most rules other than constraints that are tried as an addition to the result.
const ADDITIONS: usize = 50;
/// The most contexts in which a rival is compared with the result.
const CONTEXTS: usize = 50;

#[derive(Clone, Debug)]
pub struct Question {
    pub board: WholeBoard,
    pub rival: Hypothesis,
    /// The rival says the opposite.
    pub result_allows: bool,
}

#[derive(Clone, Debug)]
pub enum Rivalry {
    Open(Box<Question>),
    /// No board was found that tells the result from one of so many rivals.
    Settled {
        rivals: usize,
    },
}

struct Rival {
    hypothesis: Hypothesis,
    /// Constraints for the board to obey if it can, so that it is wrong in one way at most.
    obeying: Vec<RuleId>,
    /// Where it is known to differ.
    context: Option<ContextId>,
}

impl Inquiry<'_> {
    pub fn rivalry(&mut self, optima: &Optima) -> Result<Rivalry, Error> {
        let (task, cancel, result) = (self.task_with_a_context(), self.cancel.clone(), &optima.hypotheses[0]);
        let comparison = Comparison::new(&task, &cancel)?;
        let leads = self.leads(result, 0)?;
        let plausible = leads.first().map(|lead| [&lead.beside[..], &[lead.rule]].concat()).unwrap_or_default();
        let rival = |hypothesis| Rival { hypothesis, obeying: plausible.clone(), context: None };
        let mut seen = vec![result.rules.clone()];
        let mut ask = |this: &mut Self, rivals: Vec<Rival>| {
            for rival in rivals.into_iter().sorted_by_key(|rival| rival.hypothesis.score) {
                if !seen.contains(&rival.hypothesis.rules) {
                    seen.push(rival.hypothesis.rules.clone());
                    if let Some(question) = this.question(&comparison, result, rival)? {
                        return Ok(Some(Rivalry::Open(question.into())));
                    }
                }
            }
            Ok::<_, Error>(None)
        };
        if let Some(open) = ask(self, optima.hypotheses.iter().cloned().map(rival).collect())? {
            return Ok(open);
        }

        let mut near = Vec::new();
        for lead in leads {
            let extended = self.extended(result, lead.rule)?;
            near.extend(extended.map(|hypothesis| Rival {
                hypothesis,
                obeying: lead.beside,
                context: Some(lead.context),
            }));
        }
        for &rule in result.rules.iter().filter(|rule| !self.query.pinned.contains(rule)).collect_vec() {
            let without = Query { banned: [&self.query.banned[..], &[rule]].concat(), ..self.query.clone() };
            near.extend(self.best(&without, Activity::ComparingRivals)?.map(rival));
        }
        if let Some(open) = ask(self, near)? {
            return Ok(open);
        }

        let space = self.space.clone();
        let changes_boards = |&id: &RuleId| !matches!(space.head(space.candidate(id).head), Head::None | Head::Weak(_));
        for rule in space.ids().filter(changes_boards).take(ADDITIONS) {
            let extended = self.extended(result, rule)?;
            if let Some(open) = ask(self, extended.into_iter().map(rival).collect())? {
                return Ok(open);
            }
        }
        Ok(Rivalry::Settled { rivals: seen.len() - 1 })
    }

    /// The result with one more rule, if that is allowed and loses no example.
    fn extended(&mut self, result: &Hypothesis, rule: RuleId) -> Result<Option<Hypothesis>, Error> {
        self.step(Activity::ComparingRivals)?;
        let rules = result.rules.iter().copied().chain([rule]).sorted().dedup().collect_vec();
        let uncovered = self.uncovered(&rules)?;
        let fits = !self.query.banned.contains(&rule) && uncovered.iter().all(|id| result.uncovered.contains(id));
        Ok(fits.then(|| Hypothesis::scored(&self.task, &self.space, rules, uncovered)))
    }

    fn question(
        &mut self,
        comparison: &Comparison<'_>,
        result: &Hypothesis,
        rival: Rival,
    ) -> Result<Option<Question>, Error> {
        let everywhere = (0..self.task.contexts.len().clamp(1, CONTEXTS) as u32).map(ContextId);
        let contexts = rival.context.map_or_else(|| everywhere.collect_vec(), |context| vec![context]);
        let deciding =
            |rules: &[RuleId]| rules.iter().copied().filter(|&id| !self.space.rule(id).is_weak()).collect_vec();
        let pair = [deciding(&result.rules), deciding(&rival.hypothesis.rules)];
        if pair[0] == pair[1] {
            return Ok(None);
        }
        for context in contexts {
            self.step(Activity::ComparingRivals)?;
            let differ = |obeying: &[RuleId]| {
                let [own, other] = pair.each_ref().map(|rules| self.space.rules(&[rules, obeying].concat()));
                comparison.disagreement([&own, &other], context)
            };
            let Some(any) = differ(&[])? else { continue };
            let tidy = if rival.obeying.is_empty() { None } else { differ(&rival.obeying)? };
            // Obeying may take away a hidden answer set by which the other side does allow the board.
            let tidy = match tidy {
                Some((side, board)) if comparison.allows(&self.space.rules(&pair[1 - side]), &board)? => None,
                tidy => tidy,
            };
            let (side, board) = tidy.unwrap_or(any);
            return Ok(Some(Question { board, rival: rival.hypothesis, result_allows: side == 0 }));
        }
        Ok(None)
    }
}
