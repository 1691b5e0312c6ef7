//! Whole screens, sizes and themes.

use super::SMALL;
use super::harness::Bench;
use laslab::workbench::Launch;
use laslab::workbench::theme::{BUILT_IN, Theme};
use ratatui::style::Color;

/// The screen without its top line, which holds a time.
fn below_the_top(bench: &mut Bench) -> String {
    bench.screen().split_once('\n').unwrap().1.into()
}

fn queens(launch: Launch) -> Bench {
    Bench::launch(&[], Launch { sample: laslab::samples::find("nqueens"), ..launch })
}

#[test]
fn screens() {
    let mut bench = Bench::open(SMALL);
    insta::assert_snapshot!("result", below_the_top(&mut bench));
    insta::assert_snapshot!("teaching", below_the_top(bench.press("t").press("nnnnn")));
    insta::assert_snapshot!("zoomed_trace", below_the_top(bench.press("+")));
    insta::assert_snapshot!("wide", below_the_top(bench.press("+").resize(150, 40)));
    insta::assert_snapshot!("error", below_the_top(bench.resize(80, 24).press("t").press("1jOs(X).")));
    insta::assert_snapshot!("unsaved", below_the_top(bench.press("<ctrl-q>")));
}

#[test]
fn no_size_panics() {
    for script in ["", "i", "n", "?", ":", "/", "b", "5", "6+", "4"] {
        let mut bench = queens(Bench::options());
        bench.press(script);
        for (width, height) in itertools::iproduct!([0, 1, 19, 20, 23, 59, 60, 140], [0, 1, 6, 7, 8, 17, 18, 40]) {
            assert_eq!(bench.resize(width, height).buffer().content.len(), usize::from(width * height));
        }
    }
}

#[test]
fn ascii_mode_draws_nothing_else() {
    let mut bench = queens(Launch { ascii: true, ..Bench::options() });
    for script in ["", "t", "nnnnn", "+", "?"] {
        let screen = bench.resize(160, 48).press(script).screen();
        assert!(screen.is_ascii(), "{screen}");
    }
}

#[test]
fn without_colour_no_cell_has_any() {
    let mut bench = queens(Launch { colour: false, theme: Some("dark".into()), ..Bench::options() });
    let buffer = bench.press("2j<shift-right>").buffer();
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert!(buffer[bench.locate("#pos(p1")].modifier.contains(ratatui::style::Modifier::REVERSED));
}

#[test]
fn code_is_highlighted() {
    let mut bench = Bench::open("%* a\nb *% p(X) :- q(X).\n");
    let buffer = bench.buffer();
    let colours = ["b *%", "p(X", "X) :-"].map(|text| buffer[bench.locate(text)].fg);
    assert_eq!(colours, [Color::Indexed(244), Color::Reset, Color::Cyan]);
}

#[test]
fn a_theme_loads_by_name_or_path_or_says_what_is_wrong() {
    assert!(
        BUILT_IN.iter().all(|(name, _)| Theme::load(name).is_ok_and(|theme| theme.has_colour() == (*name != "mono")))
    );
    let folder = tempfile::tempdir().unwrap();
    let load = |text| {
        let path = folder.path().join("own.toml");
        std::fs::write(&path, text).unwrap();
        Theme::load(path.to_str().unwrap()).map_err(|error| error.to_string())
    };
    assert_eq!(load("inherits = 'light'"), Ok(Theme::load("light").unwrap()));
    assert!(load("coment = 'red'").unwrap_err().contains("did you mean `comment`"));
    assert!(load("comment = 'reed'").unwrap_err().contains("`reed` is no colour"));
    assert_eq!(Bench::open(SMALL).press("Tlight<enter>").buffer()[(0, 23)].bg, Color::Rgb(0xfb, 0xfa, 0xf6));
}

#[test]
fn escape_sequences_are_shown_as_text() {
    let mut bench = Bench::open("% \x1b[2J\u{9b}\n#pos({p(\"\x1b]0;\")}, {}).\n1 ~ p(\"\x1b]0;\").\n");
    bench.shows("% \\u{1b}[2J\\u{9b}").shows("optimal");
    for script in ["", "2", "t", "nn", "b"] {
        assert!(!bench.press(script).screen().contains(|c: char| c.is_control() && c != '\n'));
    }
}
