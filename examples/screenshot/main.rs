//! Runs the workbench without a terminal, presses some keys, and saves its screen as SVG.
//!
//! With no arguments it makes the README's picture. An argument such as `theme=light` replaces a default.

mod svg;

use crossterm::event::Event as Input;
use laslab::workbench::command::parse_key;
use laslab::workbench::{Event, Launch, Workbench};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use std::error::Error;

const DEFAULTS: [(&str, &str); 7] = [
    // A sample's name, or a task file.
    ("task", "star_battle"),
    ("theme", "dark"),
    ("ascii", "false"),
    ("columns", "140"),
    ("lines", "44"),
    // As the manual names them, with spaces between them.
    ("keys", "6 g j j j"),
    ("out", concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screenshot.svg")),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut values = DEFAULTS.map(|(_, value)| value.to_owned());
    for argument in std::env::args().skip(1) {
        let known = |(name, value)| Some((DEFAULTS.iter().position(|(known, _)| *known == name)?, value));
        let unknown = || format!("expected NAME=VALUE, with one of: {}", DEFAULTS.map(|(name, _)| name).join(", "));
        let (index, value) = argument.split_once('=').and_then(known).ok_or_else(unknown)?;
        values[index] = value.into();
    }
    let [task, theme, ascii, columns, lines, keys, out] = values;
    let (ascii, columns, lines) = (ascii.parse()?, columns.parse()?, lines.parse()?);
    let sample = laslab::samples::find(&task);
    let files = if sample.is_some() { Vec::new() } else { vec![task.into()] };
    let launch = Launch { files, sample, theme: Some(theme), colour: true, ascii, recovery: None, ..Launch::default() };
    let (mut workbench, mut terminal) = (Workbench::new(launch)?, Terminal::new(TestBackend::new(columns, lines))?);
    let mut settle = |workbench: &mut Workbench| {
        while !workbench.app().is_idle() {
            workbench.pump(None);
        }
        terminal.draw(|frame| workbench.draw(frame)).map(|frame| frame.buffer.clone())
    };
    let mut screen = settle(&mut workbench)?;
    for name in keys.split_whitespace() {
        let key = parse_key(name).ok_or(format!("`{name}` names no key"))?;
        workbench.handle(Event::Input(vec![Input::Key(key)]));
        screen = settle(&mut workbench)?;
    }
    std::fs::write(&out, svg::render(&screen)?)?;
    println!("{out}");
    Ok(())
}
