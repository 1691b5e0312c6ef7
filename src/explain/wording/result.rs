//! The answers about a result in words: why this rule, why not that one, and what else would fit.

use super::{Line, Wording, by_number, reading};
use crate::explain::{Purpose, Question, Review, Rivalry, Standing, Suggestion, WhyNot};
use crate::learner::{Hypothesis, Optima};
use crate::space::RuleId;
use crate::task::ExampleId;

pub const NOTHING_TO_LEARN: &str = "There is nothing to learn: the background alone covers every example.";

impl Wording<'_> {
    pub fn purposes(&self, purposes: &[Purpose]) -> Vec<Line> {
        let purpose = |purpose: &Purpose| {
            let rule = self.space.rule(purpose.rule);
            [Line::Code(rule.to_string()), Line::Note(reading(&rule)), Line::Note(self.need(&purpose.needed_by))]
        };
        purposes.iter().flat_map(purpose).collect()
    }

    pub fn need(&self, examples: &[ExampleId]) -> String {
        match examples {
            [] => "No example fails without it.".into(),
            _ => format!("Without it, {} {}.", self.names(examples), by_number(examples, "fails", "fail")),
        }
    }

    /// Every part of `review` that is known, each under its heading.
    pub fn review(&self, result: &Hypothesis, review: &Review) -> Vec<Line> {
        let parts = [
            ("Why these rules?", review.purposes.as_deref().map(|purposes| self.purposes(purposes))),
            ("Is it the only optimum?", review.optima.as_ref().map(|optima| self.ties(optima))),
            ("Are the examples enough?", review.rivalry.as_ref().map(|rivalry| self.rivalry(result, rivalry))),
            ("Is every example needed?", review.idle.as_deref().map(|idle| vec![self.idle(idle)])),
        ];
        let known = parts.into_iter().filter_map(|(title, lines)| Some((title, lines.filter(|all| !all.is_empty())?)));
        let sections = known.map(|(title, lines)| [vec![Line::Blank, Line::Heading(title.into())], lines].concat());
        sections.flatten().skip(1).collect()
    }

    pub fn ties(&self, optima: &Optima) -> Vec<Line> {
        let (all, score) = (&optima.hypotheses, optima.hypotheses[0].score);
        let mut lines = vec![Line::Text(match (all.len(), optima.complete) {
            (1, true) => format!("No other hypothesis scores {score}."),
            (1, false) => "The search for a tie was cut short.".into(),
            (count, true) => format!("{count} hypotheses tie at score {score}. The result is the first."),
            (count, false) => format!("At least {count} hypotheses tie at score {score}. The result is the first."),
        })];
        for (number, tie) in (1..).zip(all).filter(|_| all.len() > 1) {
            lines.push(Line::Text(format!("Hypothesis {number}:")));
            lines.extend(self.rules(tie));
        }
        lines
    }

    pub fn rivalry(&self, result: &Hypothesis, rivalry: &Rivalry) -> Vec<Line> {
        let settled = match rivalry {
            Rivalry::Open(question) => return self.question(result, question),
            Rivalry::Settled { rivals: 0 } => {
                "No rival near the result fits the examples and changes its boards.".into()
            }
            Rivalry::Settled { rivals } => format!(
                "No board was found, in the examples' contexts, that tells the result from a rival ({rivals} tried)."
            ),
        };
        vec![Line::Text(settled)]
    }

    pub fn question(&self, result: &Hypothesis, question: &Question) -> Vec<Line> {
        let Question { board, rival, result_allows } = question;
        let (own, other) = if *result_allows { ("allows", "forbids") } else { ("forbids", "allows") };
        let which = if rival.score == result.score { "tied".into() } else { format!("score {}", rival.score) };
        let mut lines = vec![
            Line::Text(format!("Is this board allowed? The result {own} it, and a rival ({which}) {other} it.")),
            Line::Board(board.clone()),
        ];
        for (words, has, lacks) in [("The rival adds:", rival, result), ("The rival drops:", result, rival)] {
            let rules: Vec<RuleId> = has.rules.iter().copied().filter(|rule| !lacks.rules.contains(rule)).collect();
            if !rules.is_empty() {
                lines.push(Line::Text(words.into()));
                lines.extend(self.rules(&Hypothesis { rules, ..Hypothesis::default() }));
            }
        }
        lines
    }

    pub fn idle(&self, idle: &[ExampleId]) -> Line {
        Line::Text(match idle {
            [] => "Every example counts: without any one, another hypothesis would tie or win.".into(),
            _ => format!(
                "{} {} the result is the same.",
                self.names(idle),
                by_number(idle, "adds nothing: without it", "add nothing: without all of them")
            ),
        })
    }

    pub fn why_not(&self, answer: &WhyNot) -> Vec<Line> {
        let mut lines = vec![Line::Code(answer.rule.to_string()), Line::Note(reading(&answer.rule)), Line::Blank];
        if let Some(id) = answer.stand_in {
            lines.push(Line::Text("The space holds it in this form, which means the same:".into()));
            lines.push(Line::Code(self.space.rule(id).to_string()));
        }
        let optimum = answer.result.as_ref().map_or(0, |result| result.score);
        let breaks = format!("Added to the result, it breaks {}.", self.names(&answer.breaks));
        let text = |words: &str| vec![Line::Text(words.into())];
        lines.extend(match &answer.standing {
            Standing::Outside(obstacles) => {
                let reasons = obstacles.iter().flat_map(|obstacle| {
                    let line = obstacle.span.map(|span| format!(" (line {})", self.task.sources.position(span).0));
                    let reason = format!("- {}{}", obstacle.message, line.unwrap_or_default());
                    [Line::Text(reason), Line::Note(format!("To let it in, {}", obstacle.help))]
                });
                text("It is outside the hypothesis space:").into_iter().chain(reasons).collect()
            }
            Standing::Banned => text("It is banned."),
            Standing::NoSolution => text("It is in the space, but the task has no solution, with it or without."),
            Standing::Learned(needed_by) => text(&format!("It is in the result. {}", self.need(needed_by))),
            Standing::Breaks(conflict) => [text(&breaks), self.conflict(conflict, "No hypothesis with it")].concat(),
            Standing::Tied(tie) => {
                let words = format!("It is tied: this hypothesis holds it and scores {optimum}, as the result does.");
                [text(&words), self.rules(tie)].concat()
            }
            Standing::Dearer(best) => {
                let reason = if answer.breaks.is_empty() { "The examples do not need it." } else { &breaks };
                let scores = format!("The best hypothesis with it scores {}, and the result {optimum}:", best.score);
                [text(&format!("{reason} {scores}")), self.rules(best)].concat()
            }
        });
        lines
    }

    pub fn no_suggestion(&self) -> &'static str {
        if self.space.heads().any(|head| *head == crate::asp::Head::None) {
            "Nothing to suggest: each further constraint in the space breaks a positive example or rules nothing out."
        } else {
            "Nothing to suggest: the space holds no constraint. Declare #modeb for what one may mention."
        }
    }

    /// What there is to say of a suggestion, below its rule.
    pub fn suggestion(&self, suggestion: &Suggestion) -> Vec<Line> {
        let Suggestion { rule, forbids, sampled, group, board } = suggestion;
        let mut lines = vec![Line::Note(reading(&self.space.rule(*rule)))];
        if *group > 0 {
            let clash = "It is an alternative: together with the earlier ones it would break a positive example.";
            lines.push(Line::Note(clash.into()));
        }
        lines
            .push(Line::Note(format!("It forbids {forbids} of {sampled} sampled boards, and alone forbids this one:")));
        lines.push(Line::Board(board.clone()));
        lines
    }
}
