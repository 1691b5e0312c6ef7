//! Questions about a run that has ended: how long they may take, their progress, and those of `learn`.

use super::output::{Lines, Output, fail};
use super::session::{Ended, QUIET};
use crate::explain::wording::Line;
use crate::explain::{Budget, Inquiry, NoSolution, Progress, Review};
use crate::learner::{Hypothesis, Learner, Options, Verdict};
use crate::task::Diagnostic;
use crate::{Error, report};
use serde_json::{Value, json};
use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

/// Unasked, an explanation has this long beside the time that the verdict took, and the open-ended
/// search for a limit to raise has less. A reader at a terminal can spare more than a script.
const FOR_SCRIPTS: Duration = Duration::from_millis(150);
const FOR_LIMITS: Duration = Duration::from_millis(25);
const FOR_READERS: Duration = Duration::from_secs(2);
const REDRAW: Duration = Duration::from_millis(100);

const CUT_SHORT: &str = "The explanation ran out of time. `--explain=SECONDS` gives it more.";

/// Puts a question about the run's task, with its progress on a terminal.
pub fn inquire<T>(ended: &Ended, question: impl FnOnce(&mut Inquiry<'_>) -> Result<T, Error>) -> Result<T, Error> {
    let (due, shown) = (Cell::new(Instant::now() + QUIET), Cell::new(false));
    let show = |progress: Progress| {
        if Instant::now() >= due.get() && io::stderr().is_terminal() {
            _ = write!(io::stderr(), "\r\x1b[K{:.1} s: {progress}", ended.started.elapsed().as_secs_f64());
            due.set(Instant::now() + REDRAW);
            shown.set(true);
        }
    };
    let fresh = || Learner::new(ended.task.clone(), ended.space.clone(), Options::default(), &ended.cancel);
    let mut inquiry = Inquiry::after(ended.learner.take().map_or_else(fresh, Ok)?).reporting(&show);
    let answer = question(&mut inquiry);
    // The process is about to end, and freeing can take longer than the question did.
    std::mem::forget(inquiry);
    if shown.get() {
        _ = write!(io::stderr(), "\r\x1b[K");
    }
    answer
}

pub fn comments(out: &mut Lines, lines: &[Line]) -> io::Result<()> {
    report::answer_text(lines).into_iter().try_for_each(|line| out.comment(line))
}

/// What `learn` adds to its verdict.
pub enum Explanation {
    Unsolvable(NoSolution),
    Review(Hypothesis, Review),
    /// Why there is none. The verdict stands all the same.
    Failed(String),
}

impl Explanation {
    /// `asked` is the time that `--explain` gives. Without it, only the lack of a solution is explained.
    pub fn of(ended: &Ended, asked: Option<Duration>) -> Option<Self> {
        let spent = ended.started.elapsed();
        let (time, for_limits) = match asked {
            Some(Duration::ZERO) => return None,
            Some(time) => (time, None),
            None if ended.outcome.verdict != Verdict::NoSolution => return None,
            None if io::stdout().is_terminal() => (FOR_READERS + spent, None),
            None => (FOR_SCRIPTS + spent, Some(FOR_LIMITS)),
        };
        let _budget = Budget::new(time, ended.cancel.clone());
        let answer = match &ended.outcome.verdict {
            Verdict::Stopped(_) => return None,
            Verdict::NoSolution => inquire(ended, |inquiry| inquiry.why_no_solution(for_limits)).map(Self::Unsolvable),
            Verdict::Optimal(result) => inquire(ended, |inquiry| inquiry.review(result, &mut |_| ()))
                .map(|review| Self::Review(result.clone(), review)),
        };
        Some(answer.unwrap_or_else(|error| match error {
            Error::Cancelled => Self::Failed(CUT_SHORT.into()),
            other => Self::Failed(format!("There is no explanation: {other}")),
        }))
    }

    pub fn json(&self, ended: &Ended) -> Value {
        match self {
            Self::Unsolvable(answer) => ended.words().no_solution_json(answer),
            Self::Review(_, review) => ended.words().review_json(review),
            Self::Failed(reason) => json!({ "complete": false, "error": reason }),
        }
    }

    pub fn write(&self, out: &mut Lines, ended: &Ended) -> io::Result<()> {
        let wording = ended.words().wording();
        let (mut lines, complete) = match self {
            Self::Unsolvable(answer) => (wording.no_solution(answer), answer.complete),
            Self::Review(result, review) => (wording.review(result, review), review.is_complete()),
            Self::Failed(reason) => (vec![Line::Text(reason.clone())], true),
        };
        lines.insert(0, Line::Blank);
        if !complete {
            lines.extend([Line::Blank, Line::Text(CUT_SHORT.into())]);
        }
        comments(out, &lines)
    }
}

/// Reports a question that was not answered. In JSON, one that was stopped still gives an object.
pub fn unanswered<T>(ended: &Ended, json: bool, error: &Error) -> Output<T> {
    if json && matches!(error, Error::Cancelled) {
        let mut out = Lines::new();
        out.line(json!({ "status": "stopped" }).to_string())?;
        out.flush()?;
    }
    if let Error::Cancelled = error {
        let stopped = Diagnostic::error(None, "stopped by `--time-limit` or Ctrl-C, before there was an answer");
        return Err(fail(&ended.task.sources, &Error::limit(stopped)));
    }
    Err(fail(&ended.task.sources, error))
}
