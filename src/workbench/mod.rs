//! The terminal workbench.
//!
//! Keys, job results and file changes arrive as [`Event`]s on one channel. Each changes the [`App`],
//! which may start jobs and ask for effects, and a view draws the result. [`Workbench`] is that loop
//! without a terminal, so that tests and benchmarks drive the same code as [`run`].

mod analysis;
mod app;
mod ask;
mod board;
pub mod command;
pub mod document;
mod driver;
mod editor;
mod event;
mod files;
mod help;
mod jobs;
mod mouse;
mod navigation;
mod overlay;
mod rules;
mod run;
mod selection;
mod terminal;
pub mod theme;
mod view;

pub use app::{App, Pane};
pub use driver::{Batch, Workbench};
pub use event::Event;
pub use run::MAX_TRACE;
pub use terminal::run;

use crate::samples::Sample;
use crate::task::Settings;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

/// How the workbench starts. With neither files nor a sample it opens the sample picker.
#[derive(Clone, Debug)]
pub struct Launch {
    pub files: Vec<PathBuf>,
    /// Opened if there are no files.
    pub sample: Option<&'static Sample>,
    pub settings: Settings,
    /// A theme's name, or the path of its file.
    pub theme: Option<String>,
    pub colour: bool,
    pub ascii: bool,
    pub mouse: bool,
    /// Where unsaved edits are kept against a crash. `None` keeps none.
    pub recovery: Option<PathBuf>,
    /// A run that takes longer than this leaves its constraints to the next. After a quicker one,
    /// learning starts from nothing, so that the trace tells the whole story.
    pub recall_after: Duration,
}

impl Default for Launch {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            sample: None,
            settings: Settings::default(),
            theme: None,
            colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            ascii: false,
            mouse: true,
            recovery: dirs::state_dir().or_else(dirs::data_local_dir).map(|state| state.join("laslab/recovery")),
            recall_after: Duration::from_millis(100),
        }
    }
}

/// Why the workbench could not start, or could not go on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the workbench needs a terminal; to learn without one, use `laslab learn FILE`")]
    NoTerminal,
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error(transparent)]
    Theme(#[from] theme::ThemeError),
    #[error("the terminal failed: {0}")]
    Terminal(#[from] io::Error),
    #[error("the workbench stopped: {0}; unsaved edits are offered at the next start")]
    Stopped(String),
}
