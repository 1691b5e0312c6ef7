//! Runs the workbench without a terminal, presses some keys, and saves its screen as SVG.
//!
//! With no arguments it makes the README's picture.

mod svg;

use clap::Parser;
use crossterm::event::Event as Input;
use laslab::workbench::command::parse_key;
use laslab::workbench::{Event, Launch, Workbench};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use std::error::Error;

#[derive(Parser)]
struct Arguments {
    /// A sample's name, or a task file
    #[arg(long, default_value = "nqueens")]
    task: String,
    #[arg(long, default_value = "dark")]
    theme: String,
    #[arg(long)]
    ascii: bool,
    #[arg(long, default_value_t = 156)]
    columns: u16,
    #[arg(long, default_value_t = 38)]
    lines: u16,
    /// The keys to press, as the manual names them, with spaces between them
    #[arg(long, default_value = "6 R N N N")]
    keys: String,
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/screenshot.svg"))]
    out: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { task, theme, ascii, columns, lines, keys, out } = Arguments::parse();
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
