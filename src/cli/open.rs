//! `laslab FILE`: the workbench.

use super::args::Open;
use super::output::{Exit, Output, refuse};
use crate::samples::{self, Sample};
use crate::task::Diagnostic;
use crate::workbench::{self, Launch};
use itertools::Itertools;

pub fn sample(name: &str) -> Output<&'static Sample> {
    samples::find(name).ok_or_else(|| {
        let names = samples::ALL.iter().map(|sample| sample.name).join(", ");
        refuse(
            Diagnostic::error(None, format!("there is no sample called `{name}`"))
                .help(format!("the samples are {names}")),
        )
    })
}

pub fn run(args: Open) -> Output<Exit> {
    let launch = Launch {
        sample: args.sample.as_deref().map(sample).transpose()?,
        settings: args.bias.settings(),
        files: args.files,
        theme: args.theme,
        ascii: args.ascii,
        mouse: !args.no_mouse,
        ..Launch::default()
    };
    workbench::run(launch).map_err(|failure| refuse(Diagnostic::error(None, failure.to_string())))?;
    Ok(Exit::Success)
}
