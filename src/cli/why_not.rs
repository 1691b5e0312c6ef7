//! `laslab why-not`

use super::args::WhyNot;
use super::explain::{inquire, unanswered};
use super::output::{Exit, Failure, Lines, Output, refuse, warn};
use super::session::{self, Audience, Ended};
use crate::explain::{Standing, read_rule};
use crate::learner::Options;
use crate::report;

struct Question {
    rule: String,
    json: bool,
}

pub fn run(args: WhyNot) -> Output<Exit> {
    if args.rule.trim().is_empty() {
        return Err(refuse(crate::task::Diagnostic::error(None, "`--rule` is empty")));
    }
    session::run(&args.input, &args.effort, Options::default(), Question { rule: args.rule, json: args.json })
}

impl Audience for Question {
    /// A rule that is outside the space is answered without learning.
    const NEEDS_RESULT: bool = false;

    fn finish(&mut self, ended: Ended) -> Output<Exit> {
        if ended.cancel.is_cancelled() {
            return unanswered(&ended, self.json, &crate::Error::Cancelled);
        }
        let rule = read_rule(&ended.task, "--rule", &self.rule).map_err(|(sources, fault)| {
            warn(&sources, [&*fault]);
            Failure::Reported(Exit::BadInput)
        })?;
        let answer =
            inquire(&ended, |inquiry| inquiry.why_not(&rule)).or_else(|error| unanswered(&ended, self.json, &error))?;
        let mut out = Lines::new();
        if self.json {
            out.line(ended.words().why_not_json(&answer).to_string())?;
        } else {
            let lines = report::answer_text(&ended.words().wording().why_not(&answer));
            lines.iter().try_for_each(|line| out.line(report::printable(line)))?;
        }
        out.flush()?;
        Ok(if answer.standing == Standing::NoSolution { Exit::NoSolution } else { Exit::Success })
    }
}
