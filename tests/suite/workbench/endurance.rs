//! Long sessions: random input, and many runs.

use super::harness::{Bench, keys};
use super::{SMALL, queens};
use crossterm::event::{Event as Input, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use laslab::workbench::{Batch, command};
use std::time::Duration;

/// Overlays that would let random text name a file to write or read, outside the test's folder.
const NAMING_FILES: [&str; 3] = ["Save as", "Open a task", "Export"];
const PASTES: [&str; 6] = ["p(X) :- q(X).\n", "#pos({p}, {}).", "\r\n\t日本\u{301}", "\x1b[2J", "%* ", "#modeb(q).\n"];

fn random_input(random: &mut fastrand::Rng, names: &[&str]) -> Input {
    let button = MouseButton::Left;
    let kinds = [
        MouseEventKind::Down(button),
        MouseEventKind::Drag(button),
        MouseEventKind::ScrollUp,
        MouseEventKind::ScrollDown,
    ];
    match random.u32(..100) {
        0..2 => Input::Paste(random.choice(PASTES).unwrap().into()),
        2..12 => {
            let (kind, column, row) = (random.choice(kinds).unwrap(), random.u16(..130), random.u16(..45));
            Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
        }
        12..18 => Input::Key(keys("<esc>")[0]),
        18..30 => Input::Key(
            random.choice(keys("(){}.,é日<backspace><delete><shift-down><shift-left><ctrl-w><ctrl-left>")).unwrap(),
        ),
        _ => Input::Key(command::parse_key(random.choice(names).unwrap()).unwrap()),
    }
}

/// Whatever happens, unsaved text is not replaced, the panes hold every line, and undo leads back to the start.
fn monkey(seed: u64, events: usize) {
    let mut random = fastrand::Rng::with_seed(seed);
    let start = if seed.is_multiple_of(2) { queens() } else { SMALL };
    let mut bench = Bench::open(start);
    let names: Vec<_> = command::all().flat_map(|command| command.keys).copied().collect();
    for _ in 0..events {
        let before = bench.text();
        match random.u32(..200) {
            0..3 => _ = bench.resize(random.u16(..170), random.u16(..50)),
            3 => std::fs::write(bench.path("task.las"), format!("{start}% {}\n", random.u32(..))).unwrap(),
            _ => _ = bench.send(random_input(&mut random, &names)),
        }
        while bench
            .workbench
            .app()
            .overlay_title()
            .is_some_and(|title| NAMING_FILES.iter().any(|name| title.starts_with(name)))
        {
            bench.send(Input::Key(keys("<esc>")[0]));
        }
        let (was_unsaved, typed) = (bench.workbench.app().document().is_unsaved(), bench.text());
        while bench.workbench.pump(Some(Duration::ZERO)) != Batch::Empty {}
        assert!(!was_unsaved || bench.text() == typed, "seed {seed}: unsaved text was replaced");
        assert!(
            before == typed
                || bench.workbench.app().document().can_undo()
                || bench.workbench.app().document().can_redo()
        );
        bench.buffer();
    }
    let document = bench.workbench.app().document();
    let shown = laslab::workbench::Pane::ALL.map(|pane| match pane {
        laslab::workbench::Pane::Source(part) => document.rows(part).len(),
        _ => 0,
    });
    assert_eq!(shown.iter().sum::<usize>(), document.files[0].lines().len());
    let unwind = |bench: &mut Bench, key, more: fn(&laslab::workbench::document::Document) -> bool| {
        (0..events).take_while(|_| more(bench.send(Input::Key(keys(key)[0])).workbench.app().document())).count()
    };
    keys(&"<esc>".repeat(20)).into_iter().for_each(|key| _ = bench.send(Input::Key(key)));
    bench.send(Input::Key(keys("<shift-tab>")[0]));
    while bench.workbench.app().focus() != laslab::workbench::Pane::Trace {
        bench.send(Input::Key(keys("<shift-tab>")[0]));
    }
    unwind(&mut bench, "u", |document| document.can_undo());
    assert_eq!(bench.text(), start, "seed {seed}");
}

#[test]
fn a_monkey_loses_no_text() {
    (0..4).for_each(|seed| monkey(seed, 400));
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_random_events_lose_no_text() {
    (100..200).for_each(|seed| monkey(seed, 1000));
}

/// The resident kilobytes and the threads of this process.
fn footprint() -> [usize; 2] {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    ["VmRSS:", "Threads:"]
        .map(|field| status.split(field).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap())
}

#[test]
#[ignore = "measures the whole process, so it must run alone"]
fn a_thousand_runs_leave_memory_and_threads_level() {
    let mut bench = Bench::open(queens());
    bench.press("2jj");
    let mut learn = |times| (0..times).for_each(|_| _ = bench.press("c<ctrl-s>").shows("optimal").lacks("stale"));
    learn(200);
    let early = footprint();
    learn(1000);
    let late = footprint();
    println!("kilobytes and threads: {early:?} after 200 runs, {late:?} after 1,200");
    assert!(late[0] < early[0] + 4096 && late[1] <= early[1] + 1);
}
