//! A workbench without a terminal: tests press keys, and read the screen.

use crossterm::event::{Event as Input, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use laslab::workbench::command::parse_key;
use laslab::workbench::{Batch, Event, Launch, Workbench};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

/// How long a test waits for something that should come at once.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Bench {
    pub workbench: Workbench,
    terminal: Terminal<TestBackend>,
    pub folder: Arc<TempDir>,
}

/// Characters stand for themselves, and `<name>` for a named key, such as `<ctrl-s>`.
pub fn keys(mut script: &str) -> Vec<KeyEvent> {
    std::iter::from_fn(|| {
        let first = script.chars().next()?;
        let named = script.strip_prefix('<').and_then(|rest| rest.split_once('>'));
        let named = named.and_then(|(name, rest)| Some((parse_key(name)?, rest)));
        let (key, rest) = named.unwrap_or((crossterm::event::KeyCode::Char(first).into(), &script[first.len_utf8()..]));
        script = rest;
        Some(key)
    })
    .collect()
}

impl Bench {
    /// Starts at 80x24, with `files` taken from `folder`, and does not wait for the result.
    pub fn start(folder: Arc<TempDir>, launch: Launch) -> Self {
        let files = launch.files.iter().map(|name| folder.path().join(name)).collect();
        let launch = Launch { files, recovery: Some(folder.path().join("recovery")), ..launch };
        let (workbench, terminal) = (Workbench::new(launch).unwrap(), Terminal::new(TestBackend::new(80, 24)).unwrap());
        let mut bench = Self { workbench, terminal, folder };
        bench.buffer();
        bench
    }

    /// The options of tests: whatever the machine, in colour and with whole traces.
    pub fn options() -> Launch {
        Launch { colour: true, recall_after: Duration::MAX, ..Launch::default() }
    }

    /// Writes `files`, and starts with the options of `launch`.
    pub fn launch(files: &[(&str, &[u8])], launch: Launch) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        let mut bench = Self::start(Arc::new(folder), launch);
        bench.settle();
        bench
    }

    /// Opens `text` as the file `task.las`.
    pub fn open(text: &str) -> Self {
        Self::launch(&[("task.las", text.as_bytes())], Launch { files: vec!["task.las".into()], ..Self::options() })
    }

    pub fn sample(name: &str) -> Self {
        Self::launch(&[], Launch { sample: Some(laslab::samples::find(name).expect("a sample")), ..Self::options() })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The first file's text, saved or not.
    pub fn text(&self) -> String {
        self.workbench.app().document().files[0].text().to_string()
    }

    /// Hands over one input, and waits for nothing.
    pub fn send(&mut self, input: Input) -> &mut Self {
        self.workbench.handle(Event::Input(vec![input]));
        self
    }

    /// Presses the [`keys`] of `script`, and waits for the work that they start.
    pub fn press(&mut self, script: &str) -> &mut Self {
        for key in keys(script) {
            self.send(Input::Key(key));
        }
        self.settle()
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Input::Paste(text.into())).settle()
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send(Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })).settle()
    }

    pub fn click(&mut self, point: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), point).mouse(MouseEventKind::Up(MouseButton::Left), point)
    }

    /// The column and row at which `text` first stands on the screen.
    pub fn locate(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let place =
            screen.lines().zip(0..).find_map(|(line, row)| Some((line[..line.find(text)?].width() as u16, row)));
        place.unwrap_or_else(|| panic!("no `{text}` in\n{screen}"))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.send(Input::Resize(width, height));
        self.buffer();
        self
    }

    /// Handles events until no job is at work.
    pub fn settle(&mut self) -> &mut Self {
        self.until("all jobs end", |bench| {
            bench.workbench.app().is_idle() && bench.workbench.pump(Some(Duration::ZERO)) == Batch::Empty
        })
    }

    /// Handles events until `done`.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain until {what}:\n{}", self.screen());
            self.workbench.pump(Some(Duration::from_millis(5)));
        }
        self.buffer();
        self
    }

    /// Handles events until the screen shows `text`, as after a change on disk.
    #[track_caller]
    pub fn awaits(&mut self, text: &str) -> &mut Self {
        self.until(&format!("the screen shows `{text}`"), |bench| bench.screen().contains(text))
    }

    pub fn buffer(&mut self) -> Buffer {
        self.terminal.draw(|frame| self.workbench.draw(frame)).unwrap().buffer.clone()
    }

    pub fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(usize::from(buffer.area.width).max(1));
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "no `{text}` in\n{screen}");
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "`{text}` in\n{screen}");
        self
    }
}
