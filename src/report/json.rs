//! Results and traces as JSON.

use super::{Iteration, Words, iterations};
use crate::learner::{Constraint, Formula, Hypothesis, Outcome, Step, Verdict};
use crate::space::{RuleId, RuleSet, Space};
use crate::task::ExampleId;
use itertools::Itertools;
use serde_json::{Value, json};

pub fn rules_json(space: &Space, rules: &[RuleId]) -> Value {
    rules.iter().map(|&rule| json!({ "text": space.rule(rule).to_string(), "length": space.length(rule) })).collect()
}

pub(super) fn names(words: Words<'_>, examples: &[ExampleId]) -> Value {
    examples.iter().map(|&id| words.task.example(id).name.as_str()).collect()
}

/// All fields but `seconds`, which only the caller knows.
pub fn outcome_json(words: Words<'_>, outcome: &Outcome) -> Value {
    let (status, found) = match &outcome.verdict {
        Verdict::Optimal(hypothesis) => ("optimal", Some(hypothesis)),
        Verdict::NoSolution => ("unsatisfiable", None),
        Verdict::Stopped(best) => ("stopped", best.as_ref()),
    };
    let Hypothesis { rules, uncovered, .. } = found.cloned().unwrap_or_default();
    json!({
        "status": status,
        "score": found.map(|hypothesis| hypothesis.score),
        "lower_bound": outcome.lower_bound,
        "rules": rules_json(words.space, &rules),
        "uncovered": names(words, &uncovered),
        "iterations": outcome.iterations,
        "space": words.space.len(),
    })
}

fn constraint_json(words: Words<'_>, constraint: &Constraint) -> Value {
    let numbers = |set: &RuleSet| set.iter().map(|rule| rule.0 + 1).collect_vec();
    let mut value = json!({
        "example": words.task.example(constraint.example).name,
        "sentence": words.sentence(constraint),
        "formula": words.formula(constraint, false),
        "horizon": constraint.horizon,
    });
    if let Formula::Clause(clause) = &constraint.formula {
        value["wanted"] = numbers(&clause.wanted).into();
        value["unwanted"] = clause.unwanted.iter().map(numbers).collect();
    }
    value
}

pub fn iteration_json(words: Words<'_>, iteration: &Iteration) -> Value {
    let Iteration { number, candidate, counterexamples, constraints, lower_bound, best, .. } = iteration;
    json!({
        "iteration": number,
        "candidate": {
            "rules": rules_json(words.space, &candidate.rules),
            "score": candidate.score,
            "uncovered": names(words, &candidate.uncovered),
        },
        "counterexamples": names(words, counterexamples),
        "constraints": constraints.iter().map(|constraint| constraint_json(words, constraint)).collect_vec(),
        "lower_bound": lower_bound,
        "upper_bound": best.as_ref().map(|best| best.score),
    })
}

/// One JSON object on each line, for each iteration.
pub fn trace_lines(words: Words<'_>, steps: &[Step]) -> String {
    iterations(steps).iter().map(|iteration| format!("{}\n", iteration_json(words, iteration))).collect()
}
