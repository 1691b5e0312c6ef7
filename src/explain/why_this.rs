//! Why each rule is in a hypothesis.

use super::inquiry::{Activity, Inquiry};
use crate::Error;
use crate::learner::Hypothesis;
use crate::space::RuleId;
use crate::task::ExampleId;
use itertools::Itertools;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purpose {
    pub rule: RuleId,
    /// The examples that the hypothesis covers, and would not cover without the rule.
    pub needed_by: Vec<ExampleId>,
}

impl Inquiry<'_> {
    pub fn purposes(&mut self, result: &Hypothesis) -> Result<Vec<Purpose>, Error> {
        let purpose = |&rule: &RuleId| {
            self.step(Activity::DroppingRules)?;
            let rest = result.rules.iter().copied().filter(|&other| other != rule).collect_vec();
            Ok(Purpose { rule, needed_by: self.lost(result, &rest)? })
        };
        result.rules.iter().map(purpose).collect()
    }
}
