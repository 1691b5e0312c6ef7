//! Standard output, standard error and exit codes.

use crate::task::{Diagnostic, Sources};
use crate::{Error, report};
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    NoSolution = 1,
    BadInput = 2,
    Stopped = 3,
}

/// Why a command ends early.
pub enum Failure {
    /// The cause has been printed.
    Reported(Exit),
    Write(io::Error),
}

pub type Output<T> = Result<T, Failure>;

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Write(error)
    }
}

/// Standard output, by lines.
pub struct Lines {
    out: BufWriter<StdoutLock<'static>>,
    /// A terminal gets control characters spelt out. A file gets rules exactly, since clingo must read them.
    terminal: bool,
}

impl Lines {
    pub fn new() -> Self {
        Self { terminal: io::stdout().is_terminal(), out: BufWriter::with_capacity(1 << 16, io::stdout().lock()) }
    }

    pub fn line(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        let text = text.as_ref();
        if self.terminal { writeln!(self.out, "{}", report::printable(text)) } else { writeln!(self.out, "{text}") }
    }

    /// Shows the start of a line at once.
    pub fn start_line(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(if self.terminal { report::printable(text) } else { text.into() }.as_bytes())?;
        self.flush()
    }

    /// A line that clingo skips.
    pub fn comment(&mut self, text: impl AsRef<str>) -> io::Result<()> {
        self.line(format!("% {}", report::printable(text.as_ref())).trim_end())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

pub fn warn<'a>(sources: &Sources, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    for diagnostic in diagnostics {
        let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        // With standard error closed there is nobody to tell.
        _ = io::stderr().write_all(report::diagnostic(sources, diagnostic, colour).as_bytes());
    }
}

/// Reports bad input that lies in no file.
pub fn refuse(diagnostic: Diagnostic) -> Failure {
    warn(&Sources::default(), [&diagnostic]);
    Failure::Reported(Exit::BadInput)
}

pub fn fail(sources: &Sources, error: &Error) -> Failure {
    warn(sources, [&error.diagnostic()]);
    Failure::Reported(if let Error::Input(_) = error { Exit::BadInput } else { Exit::Stopped })
}

/// Ends the process at once: freeing a large task first can take longer than learning from it.
pub fn exit(ended: Output<Exit>) -> ! {
    let code = match ended {
        Ok(code) | Err(Failure::Reported(code)) => code,
        Err(Failure::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Success,
        Err(Failure::Write(error)) => {
            exit(Err(refuse(Diagnostic::error(None, format!("cannot write the output: {error}")))))
        }
    };
    crate::clingo::exit(code as i32)
}
