//! A run as a Markdown handout, with its boards.

use super::{Iteration, Words, counted, iterations, printable, rule_name};
use crate::board::{Check, Layout};
use crate::learner::{Hypothesis, Step, Verdict};
use crate::space::RuleId;
use crate::{Cancel, Error};
use itertools::Itertools;
use std::sync::Arc;

/// What a handout has room for: iterations, and counterexamples or constraints in each.
const MAX_ITERATIONS: usize = 200;
const MAX_ITEMS: usize = 4;
const MAX_LISTED_RULES: usize = 40;

/// Indented, so that no text in it can end the block.
fn block(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_string() + "\n").join("") + "\n"
}

/// `text` with nothing in it that Markdown would act on.
fn plain(text: &str) -> String {
    text.chars().flat_map(|c| "\\`*_[]<>&|~#!".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

struct Handout<'a> {
    words: Words<'a>,
    layout: Arc<Layout>,
    cancel: &'a Cancel,
    text: String,
}

/// `verdict` is `None` for a run that has not ended.
pub fn handout(words: Words<'_>, steps: &[Step], verdict: Option<&Verdict>, cancel: &Cancel) -> Result<String, Error> {
    let Words { task, space } = words;
    let files =
        task.sources.iter().map(|(_, source)| source.path.file_name().unwrap_or_default().to_string_lossy()).join(", ");
    let mut page = Handout { words, layout: Arc::new(Layout::of(task, cancel)?), cancel, text: String::new() };
    page.paragraph(&format!("# Learning from {}", plain(&printable(&files))));
    page.paragraph(&format!(
        "The task has {} and {}. Each iteration finds the cheapest hypothesis that the coverage constraints allow, \
         looks for an example that it does not cover, and turns that failure into a new constraint.",
        counted(task.examples.len(), "example"),
        counted(space.len(), "candidate rule"),
    ));
    if (1..=MAX_LISTED_RULES).contains(&space.len()) {
        page.rules(space.ids().map(|rule| (' ', rule)));
    }
    let all = iterations(steps);
    all.iter().take(MAX_ITERATIONS).try_for_each(|iteration| page.iteration(iteration))?;
    if all.len() > MAX_ITERATIONS {
        page.paragraph(&format!("{} left out.", counted(all.len() - MAX_ITERATIONS, "further iteration")));
    }
    verdict.into_iter().for_each(|verdict| page.result(verdict));
    Ok(page.text.trim_end().to_string() + "\n")
}

impl Handout<'_> {
    fn paragraph(&mut self, text: &str) {
        self.text += &format!("{text}\n\n");
    }

    fn rules(&mut self, rules: impl Iterator<Item = (char, RuleId)>) {
        let line = |(mark, rule)| {
            format!("{mark} {:<4} {} ~ {}", rule_name(rule), self.words.space.length(rule), self.words.rule(rule))
        };
        let lines = rules.map(line).join("\n");
        self.text += &block(if lines.is_empty() { "(no rules)" } else { &lines });
    }

    fn paid(&mut self, hypothesis: &Hypothesis) {
        if !hypothesis.uncovered.is_empty() {
            let names = hypothesis.uncovered.iter().map(|&id| self.words.example(id)).join(", ");
            self.paragraph(&format!("It pays the penalty of {}.", plain(&names)));
        }
    }

    fn iteration(&mut self, iteration: &Iteration) -> Result<(), Error> {
        let Iteration { number, candidate, added, dropped, counterexamples, constraints, .. } = iteration;
        let words = self.words;
        self.paragraph(&format!("## Iteration {number}"));
        self.paragraph(&format!("**Candidate**, of score {}:", candidate.score));
        let kept = candidate.rules.iter().map(|rule| (if added.contains(rule) { '+' } else { ' ' }, *rule));
        self.rules(kept.chain(dropped.iter().map(|&rule| ('-', rule))));
        self.paid(candidate);
        if iteration.checked && counterexamples.is_empty() {
            self.paragraph("There is no counterexample, so the candidate is optimal.");
        }
        let rules = words.space.rules(&candidate.rules);
        for &example in counterexamples.iter().take(MAX_ITEMS) {
            let own = || constraints.iter().filter(|constraint| constraint.example == example);
            let check = Check { task: words.task, layout: &self.layout, rules: &rules, cancel: self.cancel };
            let picture = check.picture(example, own().next().map_or(&[], |constraint| &constraint.witness))?;
            self.paragraph(&format!("**Counterexample:** {}.", plain(&words.failure(example))));
            self.text += &block(&picture.to_text(false));
            for constraint in own().take(MAX_ITEMS) {
                self.paragraph("**New coverage constraint:**");
                self.text += &block(&format!(
                    "{}\n⟨{}, {}⟩",
                    words.sentence(constraint),
                    words.example(example),
                    words.formula(constraint, false)
                ));
            }
        }
        if counterexamples.len() > MAX_ITEMS {
            self.paragraph(&format!("And {}.", counted(counterexamples.len() - MAX_ITEMS, "further counterexample")));
        }
        Ok(())
    }

    fn result(&mut self, verdict: &Verdict) {
        self.paragraph("## Result");
        let (standing, hypothesis) = match verdict {
            Verdict::Optimal(hypothesis) => ("Optimal", hypothesis),
            Verdict::Stopped(Some(best)) => ("Stopped. The best so far, not proved optimal", best),
            Verdict::Stopped(None) => return self.paragraph("Stopped before a solution was found."),
            Verdict::NoSolution => {
                return self.paragraph("No hypothesis satisfies the constraints, so there is no solution.");
            }
        };
        self.paragraph(&format!("{standing}, with score {}:", hypothesis.score));
        self.rules(hypothesis.rules.iter().map(|&rule| (' ', rule)));
        self.paid(hypothesis);
    }
}
