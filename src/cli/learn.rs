//! `laslab learn`

use super::args::Learn;
use super::explain::Explanation;
use super::output::{Exit, Lines, Output, fail, refuse, warn};
use super::session::{self, Audience, Ended};
use crate::explain::wording::NOTHING_TO_LEARN;
use crate::learner::{Hypothesis, Optima, Options, Query, Step, Verdict};
use crate::report::{self, Iteration, Words, counted};
use crate::task::Diagnostic;
use crate::{Cancel, lint};
use itertools::Itertools;
use serde_json::{Value, json};
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

/// The most hypotheses that `--all-optimal` lists.
const MAX_OPTIMA: usize = 1000;

enum Trace {
    /// Written as the run goes, so that a run that is killed leaves its trace.
    Lines(File, io::Result<()>),
    Handout(File, Vec<Step>),
}

struct Report {
    json: bool,
    all_optimal: bool,
    explain: Option<Duration>,
    trace: Option<Trace>,
}

pub fn run(args: Learn) -> Output<Exit> {
    let trace = args.trace.as_ref().map(|path| {
        if args
            .input
            .files
            .iter()
            .any(|file| file.canonicalize().is_ok_and(|file| path.canonicalize().is_ok_and(|path| path == file)))
        {
            return Err(refuse(Diagnostic::error(
                None,
                format!("the trace would overwrite the task {}", path.display()),
            )));
        }
        let file = File::create(path)
            .map_err(|error| refuse(Diagnostic::error(None, format!("cannot write {}: {error}", path.display()))))?;
        Ok(if path.extension().is_some_and(|end| end == "md") {
            Trace::Handout(file, Vec::new())
        } else {
            Trace::Lines(file, Ok(()))
        })
    });
    let report =
        Report { json: args.json, all_optimal: args.all_optimal, explain: args.explain, trace: trace.transpose()? };
    session::run(&args.input, &args.effort, Options { teaching: args.teach }, report)
}

/// The time in each phase, under the paper's labels.
pub fn phases(ended: &Ended) -> [(&'static str, Duration); 7] {
    let times = ended.outcome.times;
    [
        ("Pre-processing", ended.reading + times.preprocessing),
        ("Hypothesis Space Generation", ended.generation),
        ("Conflict analysis", times.conflict_analysis),
        ("Counterexample search", times.counterexample_search),
        ("Hypothesis Search", times.hypothesis_search),
        ("Final check", times.verification),
        ("Total", ended.started.elapsed()),
    ]
}

impl Audience for Report {
    fn iteration(&mut self, words: Words<'_>, step: &Step, finished: Option<&Iteration>) {
        match (&mut self.trace, finished) {
            (Some(Trace::Handout(_, steps)), _) => steps.push(step.clone()),
            (Some(Trace::Lines(file, written @ Ok(()))), Some(iteration)) => {
                *written = file.write_all(format!("{}\n", report::iteration_json(words, iteration)).as_bytes());
            }
            _ => {}
        }
    }

    fn finish(&mut self, mut ended: Ended) -> Output<Exit> {
        let optima = match (ended.learner.get_mut(), &ended.outcome.verdict) {
            (Some(learner), Verdict::Optimal(first)) if self.all_optimal => Some(
                learner
                    .optima(&Query::default(), first.clone(), MAX_OPTIMA)
                    .map_err(|error| fail(&ended.task.sources, &error))?,
            ),
            _ => None,
        };
        let mut out = Lines::new();
        if self.json {
            // The object stays open for the explanation, which must not hold back the verdict.
            let verdict = self.as_json(&ended, optima.as_ref()).to_string();
            out.start_line(verdict.strip_suffix('}').expect("an object ends with a brace"))?;
            let explanation = Explanation::of(&ended, self.explain).map(|explanation| explanation.json(&ended));
            out.line(explanation.map_or("}".into(), |explanation| format!(",\"explanation\":{explanation}}}")))?;
        } else {
            as_text(&mut out, &ended, optima.as_ref())?;
            out.flush()?;
            Explanation::of(&ended, self.explain)
                .iter()
                .try_for_each(|explanation| explanation.write(&mut out, &ended))?;
        }
        out.flush()?;
        let (exit, surprising) = match &ended.outcome.verdict {
            Verdict::Optimal(hypothesis) => (Exit::Success, hypothesis.rules.is_empty()),
            Verdict::NoSolution => (Exit::NoSolution, true),
            Verdict::Stopped(_) => (Exit::Stopped, false),
        };
        // A script that got its rules has no use for advice, and should not wait for it.
        if surprising || exit == Exit::Success && io::stderr().is_terminal() {
            warn(&ended.task.sources, &lint::slips(&ended.task, &ended.space));
        }
        match self.trace.take() {
            Some(Trace::Lines(_, written)) => written?,
            Some(Trace::Handout(mut file, steps)) => {
                let handout = report::handout(ended.words(), &steps, Some(&ended.outcome.verdict), &Cancel::new());
                file.write_all(handout.map_err(|error| fail(&ended.task.sources, &error))?.as_bytes())?;
            }
            None => {}
        }
        std::mem::forget(ended);
        Ok(exit)
    }
}

impl Report {
    fn as_json(&self, ended: &Ended, optima: Option<&Optima>) -> Value {
        let mut value = report::outcome_json(ended.words(), &ended.outcome);
        let key = |label: &str| label.to_lowercase().replace('-', "").replace(' ', "_");
        value["phases"] = phases(ended).iter().map(|(label, time)| (key(label), json!(time.as_secs_f64()))).collect();
        value["seconds"] = value["phases"]["total"].clone();
        if self.all_optimal {
            let hypotheses = optima.iter().flat_map(|optima| &optima.hypotheses);
            value["optima"] =
                hypotheses.map(|hypothesis| report::rules_json(&ended.space, &hypothesis.rules)).collect();
            value["optima_complete"] =
                optima.map_or(ended.outcome.verdict == Verdict::NoSolution, |optima| optima.complete).into();
        }
        value
    }
}

fn as_text(out: &mut Lines, ended: &Ended, optima: Option<&Optima>) -> io::Result<()> {
    let (words, outcome) = (ended.words(), &ended.outcome);
    let paid = |hypothesis: &Hypothesis| {
        let names = hypothesis.uncovered.iter().map(|&id| words.example(id)).join(", ");
        (!names.is_empty()).then(|| format!("not covered, and paid for: {names}"))
    };
    let (found, standing) = match &outcome.verdict {
        Verdict::Optimal(hypothesis) => (Some(hypothesis), format!("optimal · score {}", hypothesis.score)),
        Verdict::NoSolution => (None, "no solution".into()),
        Verdict::Stopped(best) => {
            let found = best
                .as_ref()
                .map_or("no solution found yet".into(), |best| format!("score {}, not proved optimal", best.score));
            (best.as_ref(), format!("stopped · {found} · best possible {}", outcome.lower_bound))
        }
    };
    found
        .iter()
        .flat_map(|hypothesis| &hypothesis.rules)
        .try_for_each(|&rule| out.line(words.space.rule(rule).to_string()))?;
    out.comment(format!(
        "{standing} · {} · {}",
        counted(outcome.iterations, "iteration"),
        counted(words.space.len(), "candidate rule")
    ))?;
    if found.is_some_and(|hypothesis| hypothesis.rules.is_empty() && hypothesis.uncovered.is_empty()) {
        out.comment(NOTHING_TO_LEARN)?;
    }
    found.and_then(paid).into_iter().try_for_each(|line| out.comment(line))?;
    if let Some(Optima { hypotheses, complete }) = optima {
        let bound = if *complete { "" } else { "at least " };
        out.comment(format!(
            "{bound}{} optimal; the first is above",
            if hypotheses.len() == 1 {
                "1 hypothesis is".into()
            } else {
                format!("{} hypotheses are", hypotheses.len())
            }
        ))?;
        for (hypothesis, number) in hypotheses.iter().zip(1..).skip(1) {
            out.comment(format!("optimum {number}:"))?;
            hypothesis
                .rules
                .iter()
                .map(|&rule| words.rule(rule))
                .chain(paid(hypothesis))
                .try_for_each(|line| out.comment(format!("  {line}")))?;
        }
    }
    phases(ended).iter().try_for_each(|(label, time)| out.comment(format!("{label:<28}: {:.3}s", time.as_secs_f64())))
}
