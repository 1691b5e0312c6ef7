//! `laslab suggest`

use super::args::Suggest;
use super::explain::{Explanation, comments, inquire, unanswered};
use super::output::{Exit, Lines, Output};
use super::session::{self, Audience, Ended};
use crate::Error;
use crate::explain::Suggestion;
use crate::learner::{Hypothesis, Options, Verdict};
use serde_json::json;
use std::io;

struct Listing {
    json: bool,
}

pub fn run(args: &Suggest) -> Output<Exit> {
    session::run(&args.input, &args.effort, Options::default(), Listing { json: args.json })
}

impl Audience for Listing {
    fn finish(&mut self, ended: Ended) -> Output<Exit> {
        let result = match &ended.outcome.verdict {
            Verdict::Optimal(result) => result,
            Verdict::NoSolution => return self.unsolvable(&ended),
            Verdict::Stopped(_) => return unanswered(&ended, self.json, &Error::Cancelled),
        };
        let suggestions = inquire(&ended, |inquiry| inquiry.suggest(result))
            .or_else(|error| unanswered(&ended, self.json, &error))?;
        let mut out = Lines::new();
        if self.json {
            out.line(ended.words().suggestions_json(result, &suggestions).to_string())?;
        } else {
            as_text(&mut out, &ended, result, &suggestions)?;
        }
        out.flush()?;
        Ok(Exit::Success)
    }
}

impl Listing {
    fn unsolvable(&self, ended: &Ended) -> Output<Exit> {
        let (mut out, explanation) = (Lines::new(), Explanation::of(ended, None));
        if self.json {
            let explanation = explanation.map(|explanation| explanation.json(ended));
            out.line(json!({ "status": "unsatisfiable", "suggestions": [], "explanation": explanation }).to_string())?;
        } else {
            out.comment("no solution, so there is no result to add constraints to")?;
            explanation.iter().try_for_each(|explanation| explanation.write(&mut out, ended))?;
        }
        out.flush()?;
        Ok(Exit::NoSolution)
    }
}

/// Valid ASP: the result, and the suggestions that can all be taken together. Alternatives are comments.
fn as_text(out: &mut Lines, ended: &Ended, result: &Hypothesis, suggestions: &[Suggestion]) -> io::Result<()> {
    let wording = ended.words().wording();
    if !result.rules.is_empty() {
        out.comment("Learned from the examples:")?;
        result.rules.iter().try_for_each(|&rule| out.line(ended.space.rule(rule).to_string()))?;
        out.line("")?;
    }
    out.comment(if suggestions.is_empty() { wording.no_suggestion() } else { "Suggested, the most telling first:" })?;
    for suggestion in suggestions {
        let rule = ended.space.rule(suggestion.rule).to_string();
        if suggestion.group == 0 { out.line(rule) } else { out.comment(rule) }?;
        comments(out, &wording.suggestion(suggestion))?;
        out.line("")?;
    }
    Ok(())
}
