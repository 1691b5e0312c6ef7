//! "Why is there no solution?" in words.

use super::{Line, Wording, listed};
use crate::asp::{Lexeme, Token, Tokens};
use crate::explain::{Cause, Conflict, NoSolution, Proof, Relief};
use crate::task::{ExampleId, ExampleKind};

/// The most examples of a conflict that are quoted, and the most characters of each.
const QUOTED: usize = 8;
const QUOTED_CHARACTERS: usize = 70;

impl Wording<'_> {
    pub fn no_solution(&self, answer: &NoSolution) -> Vec<Line> {
        let within = self.task.max_penalty.as_ref().map(|bound| format!(" within #max_penalty({})", bound.value));
        let mut lines = self.conflict(&answer.conflict, &format!("No hypothesis{}", within.unwrap_or_default()));
        for cause in &answer.causes {
            lines.extend([Line::Blank, Line::Text(self.cause(cause))]);
            if let Cause::Underivable { generator: Some(generator), .. } = cause {
                lines.push(Line::Text(format!("Add this choice rule to the space, and {}:", relief(generator.relief))));
                lines.push(Line::Code(generator.to_string()));
            }
        }
        if answer.complete && answer.causes.is_empty() {
            let advice = "The space lacks a rule that would do it, for want of a mode or a recall or through \
                          `#bias` or a flag; or an example is wrong.";
            lines.extend([Line::Blank, Line::Text(advice.into())]);
        }
        lines
    }

    /// `subject` says which hypotheses are meant, as in `No hypothesis with it`.
    pub(super) fn conflict(&self, conflict: &Conflict, subject: &str) -> Vec<Line> {
        let names = self.names(&conflict.examples);
        let proof = match conflict.proof {
            Proof::Smallest => "No smaller set of examples conflicts.",
            Proof::Minimal => "Each of them is needed for that, but a smaller set may exist.",
            Proof::Unsolvable => "Not all of them may be needed for that.",
        };
        let mut lines = vec![Line::Text(match conflict.examples.len() {
            0 => format!("{subject} is allowed, even with no examples."),
            1 => format!("{subject} covers {names}, even with no other example."),
            _ => format!("{subject} covers {names} together. {proof}"),
        })];
        if conflict.examples.len() <= QUOTED {
            lines.extend(conflict.examples.iter().map(|&id| self.quote(id)));
        }
        lines
    }

    fn quote(&self, id: ExampleId) -> Line {
        let (span, sources) = (self.task.example(id).span, &self.task.sources);
        let tokens = Tokens::new(sources.text(span), 0).filter(|it| !matches!(it.token, Token::Comment));
        let (mut written, mut end) = (String::new(), 0);
        for Lexeme { range, .. } in tokens.take(QUOTED_CHARACTERS + 1) {
            written += if std::mem::replace(&mut end, range.end) < range.start { " " } else { "" };
            written += &sources.text(span)[range];
        }
        let shown: String = written.chars().take(QUOTED_CHARACTERS).collect();
        let cut = if shown.len() < written.len() { " ..." } else { "" };
        Line::Code(format!("{shown}{cut}  % line {}", sources.position(span).0))
    }

    pub fn cause(&self, cause: &Cause) -> String {
        match cause {
            &Cause::Underivable { example, atom, headless, .. } => {
                let needs = format!("{} needs {atom}, which no rule can derive", self.name(example));
                match headless {
                    None => format!("{needs} there."),
                    Some(own) if atom.as_function().is_some_and(|(predicate, _)| predicate == own) => {
                        format!("{needs}: no rule head yields {own}.")
                    }
                    Some(other) => format!("{needs}: it rests on {other}, and no rule head yields that."),
                }
            }
            &Cause::SelfContradiction { example, atom } => {
                format!("{} contradicts itself: it both includes and excludes {atom}.", self.name(example))
            }
            &Cause::Contradiction { positive, negative } => {
                let [positive, negative] = [positive, negative].map(|id| self.name(id));
                format!(
                    "{positive} and {negative} contradict each other: every answer set that {positive} asks for \
                     is one that {negative} forbids, whatever the rules."
                )
            }
            &Cause::Opposed { including, excluding, atom } => format!(
                "{} includes {atom} and {} excludes it, in the same context. They contradict each other unless a \
                 choice gives each an answer set of its own, and no hypothesis does.",
                self.name(including),
                self.name(excluding)
            ),
            &Cause::NoAnswerSet { example } => match &self.task.example(example).kind {
                ExampleKind::Positive(partial) if !self.task.context(partial.context).rules.is_empty() => format!(
                    "The context of {} has no answer set with the background, whatever is learned.",
                    self.name(example)
                ),
                _ => "The background has no answer set, whatever is learned.".into(),
            },
            Cause::Limits { raised, relief: achieved } => format!(
                "The cause is the limit {}: with {}, {}.",
                listed(raised.iter().map(|(limit, _)| limit.at(limit.value(self.task))), "with"),
                listed(raised.iter().map(|&(limit, value)| limit.at(value)), "and"),
                relief(*achieved)
            ),
            Cause::PinsAndBans { score } => {
                format!("The cause is the pinned and banned rules: without them the score is {score}.")
            }
        }
    }
}

fn relief(relief: Relief) -> String {
    match relief {
        Relief::Solved(score) => format!("the score is {score}"),
        Relief::Partly => "this conflict goes, though another remains".into(),
    }
}
