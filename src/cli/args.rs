//! The commands and their arguments. Help, completions and the man page all come from here.

use crate::task::{Flags, Settings};
use clap::{Args, Parser, Subcommand, ValueHint};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  laslab                                   pick a sample, and open it in the workbench
  laslab task.las                          edit a task, and watch it being learned
  laslab learn task.las                    print the shortest hypothesis
  laslab learn task.las --trace run.md     and write a handout of the run
  laslab space task.las -ml=2 --count      count the candidate rules
  laslab check task.las --hypothesis h.lp  test your own rules on the examples
  laslab why-not task.las --rule ':- p.'   ask why a rule was not learned
  laslab suggest task.las                  find constraints from solved boards alone
  laslab --version=4 task.las              behave as ILASP does, for scripts

Exit codes: 0 learned, 1 no solution, 2 bad input, 3 stopped by a limit or Ctrl-C.";

/// Learn answer set programs from examples, in a workbench or from scripts.
#[derive(Parser)]
#[command(name = "laslab", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub open: Open,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the shortest hypothesis that covers the examples
    Learn(Learn),
    /// Print the hypothesis space, one `N ~ rule` on each line
    Space(ListSpace),
    /// Report a task's errors and likely slips, and test rules of your own
    Check(Check),
    /// Tell why a rule of yours is not in the result
    WhyNot(WhyNot),
    /// List the constraints that the positive examples allow, each with a board that it forbids
    Suggest(Suggest),
    /// Print a built-in sample task, or list them
    Sample { name: Option<String> },
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct Open {
    /// The files of one task; none opens the sample picker
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    /// Open a built-in sample
    #[arg(long, value_name = "NAME", conflicts_with = "files")]
    pub sample: Option<String>,
    /// A theme's name, or the path of its file
    #[arg(long, env = "LASLAB_THEME")]
    pub theme: Option<String>,
    /// Draw with ASCII characters only
    #[arg(long)]
    pub ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long)]
    pub no_mouse: bool,
    #[command(flatten)]
    pub bias: Bias,
}

/// A task on the command line.
#[derive(Args)]
pub struct Input {
    /// The files of one task
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::FilePath)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub bias: Bias,
}

#[derive(Args)]
pub struct Learn {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// List every hypothesis of least score, up to 1000
    #[arg(long)]
    pub all_optimal: bool,
    /// Write each iteration as a line of JSON, or a Markdown handout if OUT ends in .md
    #[arg(long, value_name = "OUT")]
    pub trace: Option<PathBuf>,
    /// Take one counterexample at a time, and prefer constraints that are formulas
    #[arg(long)]
    pub teach: bool,
    /// Explain the verdict, for at most this long; 0 explains nothing [default: briefly, if there is no solution]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, num_args = 0..=1, require_equals = true, default_missing_value = "60")]
    pub explain: Option<Duration>,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct WhyNot {
    /// The rule that you expected
    #[arg(long, allow_hyphen_values = true)]
    pub rule: String,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Suggest {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args, Default)]
pub struct Effort {
    /// Stop after this long, with the best hypothesis so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// How many threads to work on [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct ListSpace {
    /// Print only the number of rules
    #[arg(long)]
    pub count: bool,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
pub struct Check {
    /// Also give each example's verdict under these rules
    #[arg(long, value_name = "RULES.lp")]
    pub hypothesis: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub input: Input,
}

#[derive(Args)]
#[command(next_help_heading = "Hypothesis space")]
pub struct Bias {
    /// The most literals in a body; also spelt -ml=N [default: 3]
    #[arg(long, value_name = "N")]
    max_body_literals: Option<u32>,
    /// The most literals in a rule [default: 5]
    #[arg(long, value_name = "N")]
    max_rule_length: Option<u32>,
    /// The most literals in a weak constraint [default: 3]
    #[arg(long, value_name = "N")]
    max_wc_length: Option<u32>,
    /// Generate no hard constraints; also spelt -nc
    #[arg(long)]
    no_constraints: bool,
    /// Generate no choice rules; also spelt -na
    #[arg(long)]
    no_aggregates: bool,
    /// Add a type atom for each variable
    #[arg(long)]
    strict_types: bool,
    /// Let the #bias program alone define the space
    #[arg(long)]
    override_default_sm: bool,
    /// The most rules in the space [default: 10000000]
    #[arg(long, value_name = "N")]
    max_space: Option<u32>,
    /// The most atoms or rules in a ground program [default: 3000000]
    #[arg(long, value_name = "N")]
    max_ground: Option<u32>,
}

impl Bias {
    pub fn settings(&self) -> Settings {
        let flags = Flags {
            max_body_literals: self.max_body_literals,
            max_rule_literals: self.max_rule_length,
            max_weak_literals: self.max_wc_length,
            no_constraints: self.no_constraints,
            no_choice_rules: self.no_aggregates,
            strict_types: self.strict_types,
            bias_stands_alone: self.override_default_sm,
            max_space: self.max_space,
            max_ground: self.max_ground,
            ..Flags::default()
        };
        Settings { flags, ..Settings::default() }
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().map_err(|_| "expected a number of seconds")?;
    Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}

/// ILASP writes some long flags with one dash, which clap would take for several short ones.
pub fn respelt(word: OsString) -> OsString {
    let Some(text) = word.to_str() else { return word };
    let name = text.split('=').next().unwrap_or_default();
    let long = match name {
        "-ml" => "--max-body-literals",
        "-nc" => "--no-constraints",
        "-na" => "--no-aggregates",
        "-st" | "-mw" | "-pt" | "-ni" | "-np" => return format!("-{text}").into(),
        _ => return word,
    };
    format!("{long}{}", &text[name.len()..]).into()
}
