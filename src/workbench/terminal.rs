//! Owning the terminal, and giving it back however the workbench ends.

use super::event::TerminalEffect;
use super::{Batch, Event, Failure, Launch, Workbench, jobs};
use crossterm::cursor::Show;
use crossterm::event::{
    self as input, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::execute;
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};
use std::io::{self, BufWriter, IsTerminal, stdout};
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};
use std::time::{Duration, Instant};
use std::{env, panic, process, thread};

/// The least time between frames that no key asked for.
const FRAME: Duration = Duration::from_millis(25);
const MAX_BURST: usize = 256;

/// Whether the terminal is in the workbench's modes.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Runs the workbench until the user quits.
pub fn run(launch: Launch) -> Result<(), Failure> {
    if !stdout().is_terminal() || !io::stdin().is_terminal() {
        return Err(Failure::NoTerminal);
    }
    let mouse = launch.mouse;
    let mut workbench = Workbench::new(launch)?;
    forward_signals(workbench.sender())?;
    catch_panics(workbench.sender());
    let ended = take(mouse).map_err(Failure::from).and_then(|()| serve(&mut workbench));
    give_back();
    ended
}

fn serve(workbench: &mut Workbench) -> Result<(), Failure> {
    // Its `drop` prints, and so panics, if the terminal is gone.
    let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
    let mut terminal = ManuallyDrop::new(Terminal::new(backend)?);
    let input_handled = forward_input(workbench.sender())?;
    loop {
        terminal.draw(|frame| workbench.draw(frame))?;
        let next_frame = Instant::now() + FRAME;
        let mut batch = workbench.pump(None);
        while batch == Batch::Background && Instant::now() < next_frame {
            batch = workbench.pump(Some(next_frame.saturating_duration_since(Instant::now())));
        }
        for request in workbench.take_requests() {
            let mouse = workbench.app().launch.mouse;
            match request {
                TerminalEffect::Quit => return Ok(()),
                TerminalEffect::Terminate(reason) => return Err(Failure::Stopped(reason)),
                TerminalEffect::Mouse(true) => execute!(stdout(), EnableMouseCapture)?,
                TerminalEffect::Mouse(false) => execute!(stdout(), DisableMouseCapture)?,
                TerminalEffect::Redraw => {}
                TerminalEffect::Suspend => lend(mouse, || emulate_default_handler(SIGTSTP))??,
                TerminalEffect::Edit(path, line) => {
                    if let Err(error) = lend(mouse, || edit(&path, line))? {
                        workbench.warn(format!("The editor did not run: {error}; set $EDITOR"));
                    }
                    workbench.handle(Event::DiskChanged);
                }
            }
            // Forgets the last frame, so that the next is drawn whole.
            terminal.swap_buffers();
            execute!(stdout(), Clear(ClearType::All))?;
        }
        if batch == Batch::Input {
            _ = input_handled.send(());
        }
    }
}

fn take(mouse: bool) -> io::Result<()> {
    TAKEN.store(true, SeqCst);
    enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableBracketedPaste, Clear(ClearType::All))?;
    if mouse { execute!(stdout(), EnableMouseCapture) } else { Ok(()) }
}

/// Failures are ignored: the terminal may be closed, and the rest must still be tried.
fn give_back() {
    if TAKEN.swap(false, SeqCst) {
        _ = execute!(stdout(), DisableMouseCapture, DisableBracketedPaste, LeaveAlternateScreen, Show);
        _ = disable_raw_mode();
    }
}

fn lend<T>(mouse: bool, borrower: impl FnOnce() -> T) -> io::Result<T> {
    give_back();
    let value = borrower();
    take(mouse).map(|()| value)
}

fn edit(path: &Path, line: usize) -> io::Result<()> {
    let chosen = ["VISUAL", "EDITOR"].iter().find_map(|name| env::var(name).ok().filter(|set| !set.trim().is_empty()));
    let words = shell_words::split(chosen.as_deref().unwrap_or("vi")).map_err(io::Error::other)?;
    let (program, arguments) = words.split_first().ok_or(io::ErrorKind::NotFound)?;
    let knows_lines =
        ["vi", "vim", "nvim", "nano", "emacs", "micro", "kak"].iter().any(|e| Path::new(program).ends_with(e));
    let at_line = knows_lines.then(|| format!("+{line}"));
    process::Command::new(program).args(arguments).args(at_line).arg(std::path::absolute(path)?).status().map(drop)
}

/// Reads input on a thread. After each burst it waits for word that the burst is handled, so it
/// never takes keys that are meant for an editor to which that burst lent the terminal.
fn forward_input(events: Sender<Event>) -> io::Result<Sender<()>> {
    let (handled, go_on) = channel();
    let burst = || {
        let mut inputs = vec![input::read()?];
        while inputs.len() < MAX_BURST && input::poll(Duration::ZERO)? {
            inputs.push(input::read()?);
        }
        io::Result::Ok(inputs)
    };
    thread::Builder::new().name("input".into()).spawn(move || {
        let event = || burst().map_or_else(|error| Event::Terminate(error.to_string()), Event::Input);
        while events.send(event()).is_ok() && go_on.recv().is_ok() {}
    })?;
    Ok(handled)
}

fn forward_signals(events: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP])?;
    let forward = move |signal| match (signal, TAKEN.load(SeqCst)) {
        (SIGTSTP, true) => _ = events.send(Event::Suspend),
        // The keys that raise these three were pressed in the editor.
        (SIGTSTP, false) => _ = emulate_default_handler(signal),
        (SIGINT | SIGQUIT, false) => {}
        _ => _ = events.send(Event::Terminate(format!("it received {}", signal_name(signal).unwrap_or("a signal")))),
    };
    thread::Builder::new().name("signals".into()).spawn(move || signals.forever().for_each(forward)).map(drop)
}

/// A job's panic becomes a notice, and a pool's unnamed threads pass theirs to a job. Any other ends the workbench.
fn catch_panics(events: Sender<Event>) {
    let (report, interface) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| match thread::current() {
        thread if thread.id() == interface => {
            give_back();
            report(panic);
        }
        thread if thread.name().is_none_or(|name| name == jobs::THREAD_NAME) => {}
        _ => _ = events.send(Event::Terminate(panic.to_string())),
    }));
}
