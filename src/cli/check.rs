//! `laslab check`

use super::args::Check;
use super::input::load;
use super::output::{Exit, Lines, Output, fail, warn};
use crate::asp::Rule;
use crate::report::{self, counted};
use crate::space::Space;
use crate::task::{Diagnostic, Example, Severity, Task};
use crate::{Cancel, lint, plain};
use itertools::Itertools;
use serde_json::json;

pub fn run(args: &Check) -> Output<Exit> {
    let (reading, cancel) = (args.input.read()?, Cancel::new());
    let space = (!reading.diagnostics.iter().any(Diagnostic::is_error)).then(|| Space::of(&reading.task, &cancel));
    let checked = lint::check(&reading, space.as_ref().map(Result::as_ref), &cancel);
    let mut task = reading.task;
    let mut diagnostics = checked.map_err(|error| fail(&task.sources, &error))?;
    let rules = args.hypothesis.as_deref().map(load).transpose()?.map(|source| {
        let (rules, mut faults) = task.read_rules(source);
        diagnostics.append(&mut faults);
        let unsafe_rules = plain::faults(&task, rules.iter().map(|rule| (&rule.value, Some(rule.span))), &cancel);
        diagnostics.extend(unsafe_rules.unwrap_or_else(|error| vec![error.diagnostic()]));
        rules.into_iter().map(|rule| rule.value).collect::<Vec<Rule>>()
    });
    let sound = !diagnostics.iter().any(Diagnostic::is_error);
    warn(&task.sources, &diagnostics);
    let verdicts = rules.filter(|_| sound).map(|rules| plain::verdicts(&task, &rules, &cancel)).transpose();
    let verdicts = verdicts.map_err(|error| fail(&task.sources, &error))?;
    let size = space.and_then(Result::ok).map(|space| space.len());

    let mut out = Lines::new();
    if args.json {
        let examples = verdicts.as_ref().map(|verdicts| {
            let verdict = |(Example { name, penalty, .. }, covered): (&Example, _)| {
                json!({
                    "name": name,
                    "covered": covered,
                    "penalty": penalty,
                })
            };
            task.examples.iter().zip(verdicts).map(verdict).collect_vec()
        });
        let diagnostics =
            diagnostics.iter().map(|diagnostic| report::diagnostic_json(&task.sources, diagnostic)).collect_vec();
        out.line(json!({ "ok": sound, "diagnostics": diagnostics, "space": size, "examples": examples }).to_string())?;
    } else {
        verdicts.iter().try_for_each(|verdicts| list(&mut out, &task, verdicts))?;
        let count = |severity, noun| {
            counted(diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity).count(), noun)
        };
        let sizes = [Some(counted(task.examples.len(), "example")), size.map(|size| counted(size, "candidate rule"))];
        out.line(format!(
            "{}: {}, {}",
            sizes.into_iter().flatten().join(", "),
            count(Severity::Error, "error"),
            count(Severity::Warning, "warning")
        ))?;
    }
    out.flush()?;
    let broken = task
        .examples
        .iter()
        .zip(verdicts.iter().flatten())
        .any(|(example, covered)| !covered && example.penalty.is_none());
    Ok(if !sound {
        Exit::BadInput
    } else if broken {
        Exit::NoSolution
    } else {
        Exit::Success
    })
}

fn list(out: &mut Lines, task: &Task, verdicts: &[bool]) -> Output<()> {
    for (example, &covered) in task.examples.iter().zip(verdicts) {
        let penalty =
            example.penalty.filter(|_| !covered).map_or(String::new(), |penalty| format!(" (penalty {penalty})"));
        out.line(format!(
            "{:<11} {}{penalty}",
            if covered { "covered" } else { "NOT covered" },
            report::printable(&example.name)
        ))?;
    }
    Ok(out.line(format!("{} of {} covered", verdicts.iter().filter(|&&covered| covered).count(), verdicts.len()))?)
}
