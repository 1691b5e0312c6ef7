//! The command line.

mod args;
mod check;
mod explain;
mod ilasp;
mod input;
mod learn;
mod open;
mod output;
mod session;
mod space;
mod suggest;
mod why_not;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use output::{Exit, Output};
use std::io::Write;

/// Runs the command that the process was given, and exits.
pub fn main() -> ! {
    let words: Vec<_> = std::env::args_os().map(args::respelt).collect();
    output::exit(if ilasp::is_meant(&words) { ilasp::run(words) } else { dispatch(Cli::parse_from(words)) })
}

fn dispatch(cli: Cli) -> Output<Exit> {
    let mut text = Vec::new();
    match cli.command {
        None => return open::run(cli.open),
        Some(Command::Learn(args)) => return learn::run(args),
        Some(Command::Space(args)) => return space::run(&args.input, args.count, ToString::to_string),
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::WhyNot(args)) => return why_not::run(args),
        Some(Command::Suggest(args)) => return suggest::run(&args),
        Some(Command::Sample { name: Some(name) }) => text.extend(open::sample(&name)?.text.bytes()),
        Some(Command::Sample { name: None }) => {
            crate::samples::ALL
                .iter()
                .try_for_each(|sample| writeln!(text, "{:<20}{}", sample.name, sample.description))?;
        }
        Some(Command::Completions { shell }) => {
            clap_complete::generate(shell, &mut Cli::command(), "laslab", &mut text)
        }
        Some(Command::Man) => clap_mangen::Man::new(Cli::command()).render(&mut text)?,
    }
    std::io::stdout().write_all(&text).and_then(|()| std::io::stdout().flush())?;
    Ok(Exit::Success)
}
