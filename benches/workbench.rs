//! How quickly the workbench answers: `cargo bench --bench workbench [-- TASK...]`.
//!
//! Start-up, saving and idling are timed on the real binary in a pseudo-terminal. Keys are timed in
//! this process, from the key to the last byte of a 200x60 frame, while the learner runs.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/suite/workbench/pty.rs"]
mod pty;

use crossterm::event::Event as Input;
use laslab::Cancel;
use laslab::learner::{Learner, Options, Query, Step};
use laslab::space::Space;
use laslab::task::Task;
use laslab::workbench::command::parse_key;
use laslab::workbench::{Batch, Event, Launch, Workbench};
use pty::Pty;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Rect;
use ratatui::{Terminal, TerminalOptions, Viewport};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{fs, io, thread};

const REPEATS: usize = 20;
/// A fast typist's pace.
const KEY_GAP: Duration = Duration::from_millis(50);
/// Moving, typing, undoing, and learning again, so that the learner is seldom idle.
const EDITING: &str = "r 2 j j j pgdn j k end home O % space w o r d backspace esc u u u u u G g 3 j 6 k k G 1";
const STEPPING: &str = "6 k k k pgup pgup p p n N P j g j j pgdn + k k + G";

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).expect("room for a task");
        folder.path().join(name)
    };
    let queens = laslab::samples::find("nqueens").expect("the sample").text;
    let (small, large) = (file("queens.las", queens), file("large.las", &large_task()));
    let given = std::env::args().skip(1).filter(|word| !word.starts_with("--")).map(PathBuf::from);

    println!("{:58} {:>9} {:>9}", "", "median", "99th");
    report("first frame, n-queens", (0..REPEATS).map(|_| first_frame(&small)).collect());
    report("first frame, 1.3 MB", (0..REPEATS).map(|_| first_frame(&large)).collect());
    report("save to new result, n-queens", saves(&small));
    for task in [small.clone(), large].into_iter().chain(given) {
        let name = task.file_name().unwrap_or_default().display();
        report(&format!("key to frame, {name}"), keys(open(&task), EDITING));
    }
    report("key to frame, a trace of 100,000 iterations", keys(with_long_trace(&small, queens), STEPPING));
    report("change to verdict, 8 x 8 queens", verdicts(open(&small)));
    idle(&small);
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high] = [50, 99].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0);
    println!("{what:58} {median:6.1} ms {high:6.1} ms");
}

/// 2,000 noisy examples with contexts, in 1.3 MB.
fn large_task() -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = String::from("#modeh(good).\n#modeb(3, feature(const(f))).\n#constant(f, 1..16).\n");
    for number in 0..2000 {
        let features: Vec<_> = (1..=96).filter(|_| random.bool()).collect();
        let good = (features.starts_with(&[1, 2]) || features.contains(&7)) != (random.u8(..10) == 0);
        let context: String = features.iter().map(|feature| format!("feature({feature}). ")).collect();
        let sets = if good { "{good}, {}" } else { "{}, {good}" };
        text += &format!("#pos(e{number}@1, {sets}, {{ {context}}}).\n");
    }
    text
}

fn start(task: &Path) -> Pty {
    Pty::start(task.parent().expect("a folder"), &[&task.to_string_lossy()], &[])
}

fn first_frame(task: &Path) -> Duration {
    let begun = Instant::now();
    let mut pty = start(task);
    pty.awaits("q quit");
    let time = begun.elapsed();
    pty.signal("TERM").exit();
    time
}

/// Each save switches a rule that the optimum needs off, or on again.
fn saves(task: &Path) -> Vec<Duration> {
    let mut pty = start(task);
    pty.awaits("optimal · score 5").types("/:- same_diagonal\r");
    let save = |result| {
        pty.types("c").awaits("stale:");
        let begun = Instant::now();
        pty.types("\x13").awaits(result);
        begun.elapsed()
    };
    ["  no solution", "  optimal · score 5"].into_iter().cycle().take(REPEATS).map(save).collect()
}

fn open(task: &Path) -> Workbench {
    let recovery = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("recovery"));
    _ = recovery.as_ref().map(fs::remove_dir_all);
    Workbench::new(Launch { files: vec![task.into()], recovery, ..Launch::default() }).expect("the task opens")
}

fn press(workbench: &Workbench, key: &str) {
    _ = workbench.sender().send(Event::Input(vec![Input::Key(parse_key(key).expect("a key's name"))]));
}

fn keys(mut workbench: Workbench, script: &str) -> Vec<Duration> {
    let options = TerminalOptions { viewport: Viewport::Fixed(Rect::new(0, 0, 200, 60)) };
    let mut terminal = Terminal::with_options(CrosstermBackend::new(io::sink()), options).expect("a terminal");
    let mut time = |key| {
        let due = Instant::now() + KEY_GAP;
        while Instant::now() < due {
            workbench.pump(Some(due.saturating_duration_since(Instant::now())));
        }
        press(&workbench, key);
        while workbench.pump(None) != Batch::Input {}
        terminal.draw(|frame| workbench.draw(frame)).expect("a frame");
        due.elapsed()
    };
    script.split(' ').cycle().take(400).map(&mut time).collect()
}

/// Places and removes queens, each time until the board's check has ended.
fn verdicts(mut workbench: Workbench) -> Vec<Duration> {
    let mut time = |key| {
        let begun = Instant::now();
        press(&workbench, key);
        while workbench.pump(None) != Batch::Input {}
        while !workbench.app().is_idle() {
            workbench.pump(None);
        }
        (key, begun.elapsed())
    };
    "1 4 i n = 8 enter enter C".split(' ').for_each(|key| _ = time(key));
    let changes = "space j l l space j l space k k h h h space j space".split(' ').cycle().take(200).map(&mut time);
    changes.filter_map(|(key, time)| (key == "space").then_some(time)).collect()
}

/// The task's own iterations, over and over.
fn with_long_trace(path: &Path, text: &str) -> Workbench {
    let (task, cancel) = (Arc::new(Task::parse(text).expect("a task")), Cancel::new());
    let space = Arc::new(Space::of(&task, &cancel).expect("a space"));
    let mut steps = Vec::new();
    let mut learner = Learner::new(task, space, Options::default(), &cancel).expect("a learner");
    learner.run(&Query::default(), &mut |step: Step| steps.push(step)).expect("a run");
    steps.truncate(steps.len() / 3 * 3);
    let mut workbench = open(path);
    press(&workbench, "N");
    while workbench.pump(Some(Duration::from_millis(200))) != Batch::Empty {}
    workbench.replay(steps.into_iter().cycle().take(300_000));
    workbench
}

fn idle(task: &Path) {
    let mut pty = start(task);
    let threads = format!("/proc/{}/task", pty.awaits("optimal").process_id());
    let worked = || {
        let nanoseconds = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<i64>().ok()
        };
        thread::sleep(Duration::from_secs(3));
        Some(fs::read_dir(&threads).ok()?.flatten().filter_map(nanoseconds).sum::<i64>())
    };
    if let Some((before, after)) = worked().zip(worked()) {
        println!("{:58} {:6.1} ms", "CPU time in 3 idle seconds", (after - before) as f64 / 1e6);
    }
}
