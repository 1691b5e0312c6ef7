//! The answers of [`crate::explain`] as JSON and as plain text.

use super::json::names;
use super::{Words, rules_json};
use crate::board::draw::{self, Look};
use crate::explain::wording::{Line, Wording, reading};
use crate::explain::{Cause, Conflict, NoSolution, Proof, Purpose, Question, Relief, Review, Rivalry, Standing};
use crate::explain::{Suggestion, WholeBoard, WhyNot};
use crate::learner::Hypothesis;
use crate::space::{Obstacle, RuleId};
use itertools::Itertools;
use serde_json::{Value, json};

/// One string for each line of output.
pub fn answer_text(lines: &[Line]) -> Vec<String> {
    let text = |line: &Line| match line {
        Line::Heading(text) | Line::Text(text) => vec![text.clone()],
        Line::Code(code) => vec![format!("  {code}")],
        Line::Note(note) => vec![format!("    {note}")],
        Line::Board(board) => drawing(board).lines().map(|row| format!("    {row}")).collect(),
        Line::Blank => vec![String::new()],
    };
    lines.iter().flat_map(text).collect()
}

fn drawing(board: &WholeBoard) -> String {
    draw::text(&board.scene(), Look { ascii: false, colour: false })
}

fn score(relief: Relief) -> Option<u64> {
    if let Relief::Solved(score) = relief { Some(score) } else { None }
}

impl<'a> Words<'a> {
    pub fn wording(self) -> Wording<'a> {
        Wording { task: self.task, space: self.space }
    }

    pub fn no_solution_json(self, answer: &NoSolution) -> Value {
        json!({
            "conflict": self.conflict_json(&answer.conflict),
            "causes": answer.causes.iter().map(|cause| self.cause_json(cause)).collect_vec(),
            "complete": answer.complete,
        })
    }

    fn conflict_json(self, conflict: &Conflict) -> Value {
        json!({
            "examples": names(self, &conflict.examples),
            "minimal": conflict.proof >= Proof::Minimal,
            "smallest": conflict.proof == Proof::Smallest,
        })
    }

    fn cause_json(self, cause: &Cause) -> Value {
        let mut value = match *cause {
            Cause::Underivable { example, atom, headless, ref generator } => json!({
                "kind": "underivable",
                "examples": names(self, &[example]),
                "atom": atom.to_string(),
                "predicate": headless.map(|predicate| predicate.to_string()),
                "choice_rule": generator.as_ref().map(ToString::to_string),
                "score": generator.as_ref().and_then(|generator| score(generator.relief)),
            }),
            Cause::SelfContradiction { example, atom } => {
                json!({ "kind": "contradiction", "examples": names(self, &[example]), "atom": atom.to_string() })
            }
            Cause::Contradiction { positive, negative } => {
                json!({ "kind": "contradiction", "examples": names(self, &[positive, negative]) })
            }
            Cause::Opposed { including, excluding, atom } => {
                json!({ "kind": "opposed", "examples": names(self, &[including, excluding]), "atom": atom.to_string() })
            }
            Cause::NoAnswerSet { example } => json!({ "kind": "no_answer_set", "examples": names(self, &[example]) }),
            Cause::Limits { ref raised, relief } => {
                let limits = raised
                    .iter()
                    .map(|(limit, to)| json!({ "name": limit.name(), "from": limit.value(self.task), "to": to }));
                json!({ "kind": "limit", "limits": limits.collect_vec(), "score": score(relief) })
            }
            Cause::PinsAndBans { score } => json!({ "kind": "pins_and_bans", "score": score }),
        };
        value["message"] = self.wording().cause(cause).into();
        value
    }

    fn hypothesis_json(self, hypothesis: &Hypothesis) -> Value {
        json!({
            "score": hypothesis.score,
            "rules": rules_json(self.space, &hypothesis.rules),
            "uncovered": names(self, &hypothesis.uncovered),
        })
    }

    fn read_rule_json(self, id: RuleId) -> Value {
        let rule = self.space.rule(id);
        json!({ "text": rule.to_string(), "length": self.space.length(id), "reading": reading(&rule) })
    }

    fn board_json(self, board: &WholeBoard) -> Value {
        let position = &board.position;
        json!({
            "inclusions": position.inclusions.iter().map(ToString::to_string).collect_vec(),
            "exclusions": position.exclusions.iter().map(ToString::to_string).collect_vec(),
            "context": position.context.iter().map(ToString::to_string).collect_vec(),
            "as_positive": position.to_example(self.task, true),
            "as_negative": position.to_example(self.task, false),
            "drawing": drawing(board),
        })
    }

    pub fn review_json(self, review: &Review) -> Value {
        let purpose = |purpose: &Purpose| {
            let mut value = self.read_rule_json(purpose.rule);
            value["needed_by"] = names(self, &purpose.needed_by);
            value
        };
        let question = |Question { board, rival, result_allows }: &Question| {
            json!({
                "board": self.board_json(board),
                "result_allows": result_allows,
                "rival": self.hypothesis_json(rival),
            })
        };
        let ties = review.optima.as_ref().map(|optima| optima.hypotheses[1..].iter());
        json!({
            "rules": review.purposes.as_ref().map(|purposes| purposes.iter().map(purpose).collect_vec()),
            "ties": ties.map(|ties| ties.map(|tie| self.hypothesis_json(tie)).collect_vec()),
            "ties_complete": review.optima.as_ref().is_some_and(|optima| optima.complete),
            "question": if let Some(Rivalry::Open(open)) = &review.rivalry { question(open) } else { Value::Null },
            "redundant_examples": review.idle.as_ref().map(|idle| names(self, idle)),
            "complete": review.is_complete(),
        })
    }

    pub fn why_not_json(self, answer: &WhyNot) -> Value {
        let obstacle = |obstacle: &Obstacle| {
            let line = obstacle.span.map(|span| self.task.sources.position(span).0);
            json!({ "message": obstacle.message, "help": obstacle.help, "line": line })
        };
        let mut value = match &answer.standing {
            Standing::Outside(all) => {
                json!({ "status": "outside", "obstacles": all.iter().map(obstacle).collect_vec() })
            }
            Standing::Banned => json!({ "status": "banned" }),
            Standing::NoSolution => json!({ "status": "unsatisfiable" }),
            Standing::Learned(needed_by) => json!({ "status": "learned", "needed_by": names(self, needed_by) }),
            Standing::Breaks(conflict) => json!({ "status": "breaks", "conflict": self.conflict_json(conflict) }),
            Standing::Tied(tie) => json!({ "status": "tied", "best_with_rule": self.hypothesis_json(tie) }),
            Standing::Dearer(best) => {
                let status = if answer.breaks.is_empty() { "not_needed" } else { "dearer" };
                json!({ "status": status, "best_with_rule": self.hypothesis_json(best) })
            }
        };
        value["rule"] = answer.rule.to_string().into();
        value["reading"] = reading(&answer.rule).into();
        value["stand_in"] = answer.stand_in.map(|id| self.space.rule(id).to_string()).into();
        value["breaks"] = names(self, &answer.breaks);
        value["optimum"] = answer.result.as_ref().map(|result| result.score).into();
        value
    }

    pub fn suggestions_json(self, result: &Hypothesis, suggestions: &[Suggestion]) -> Value {
        let suggestion = |Suggestion { rule, forbids, sampled, group, board }: &Suggestion| {
            let mut value = self.read_rule_json(*rule);
            (value["forbids"], value["sampled"], value["group"]) = (json!(forbids), json!(sampled), json!(group));
            value["board"] = self.board_json(board);
            value
        };
        json!({
            "status": "optimal",
            "result": self.hypothesis_json(result),
            "suggestions": suggestions.iter().map(suggestion).collect_vec(),
        })
    }
}
