//! The board pane, by keys and by mouse.

use crate::workbench::harness::Bench;
use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use laslab::workbench::Launch;

fn queens() -> Bench {
    let mut bench = Bench::sample("nqueens");
    bench.press("4");
    bench
}

#[test]
fn the_result_is_drawn_and_can_be_paged() {
    queens().shows("Board · 1 of 2").shows("♛").press("<right>").shows("2 of 2").press("<right>").shows("1 of 2");
}

#[test]
fn it_follows_the_cursor_the_typing_and_the_trace() {
    let mut bench = Bench::sample("nqueens");
    bench.press("2j").shows("p1 is accepted").shows("♕");
    bench.press("jj").press("j").shows("p3 is accepted").press("kkk");
    bench.press("O#pos(me, {queen(1,1), queen(2,2)}, {}).<esc>").shows("me is wrongly rejected").shows("!♛!");
    bench.press("6g").shows("p1 is wrongly rejected").shows("None of these rules");
}

#[test]
fn the_verdict_follows_each_change() {
    let mut bench = queens();
    bench.press("<enter>").shows("a solution").press("C").shows("can be completed");
    bench.press("<space>").shows("impossible").shows("Every way");
    bench.press("jl<space>").shows("Breaks").shows("same_diagonal(1,1,");
    bench.press("uuk<space>").shows("can be completed").press("f").shows("a solution");
    bench.press("<backspace>-").shows("impossible").press("<esc>").shows("1 of 2");
}

#[test]
fn a_board_is_checked_against_an_earlier_candidate() {
    queens().press("<enter>").shows("a solution").press("6g").shows("impossible").shows("None of these rules");
}

#[test]
fn typed_rules_stand_in_for_the_result() {
    let mut bench = queens();
    bench.press("e<ctrl-u>1 { queen(X,1..n) } 1 :- coord(X<enter>").shows("expected");
    bench.press(").<enter>").shows("1 of 256").shows("by your").press("<esc>").shows("1 of 2");
}

#[test]
fn another_instance_has_its_own_boards() {
    let mut bench = queens();
    bench.press("im=8<enter>").shows("no constant `m`").press("<ctrl-u>n=8<enter>").shows("1 of 92");
    bench.press("x").shows("cannot change `#const n`");
    bench.press("i<ctrl-u>coord(1..5).<enter>").shows("1 of 10").press("a");
    assert!(bench.text().contains("{\n  coord(1..5).\n})."), "{}", bench.text());
}

#[test]
fn an_instance_without_boards_says_why() {
    queens().press("in=3<enter>").shows("Board · none").shows("Every way");
}

#[test]
fn a_selected_rule_shows_where_it_bites() {
    let mut bench = Bench::sample("nqueens");
    bench.press("5j").shows("1 of 22").shows("ruled out by").shows("!♛!");
    bench.press("4<right>").shows("2 of 22").press("o").shows("1 of 1").shows("Too few");
}

#[test]
fn teaching_refuses_what_would_say_nothing_or_too_much() {
    let mut bench = queens();
    bench.press("<enter>CX").shows("would reject every board");
    bench
        .press("<space>X")
        .shows("Added #neg(n4")
        .press("X")
        .shows("n4 says so already")
        .press("a")
        .shows("the opposite");
    assert!(bench.text().contains("#neg(n4, {queen(1,1)}, {})."));
}

#[test]
fn digits_fill_a_sudoku() {
    let mut bench = Bench::sample("sudoku");
    bench.press("4<enter>").press("C3").shows("impossible").shows("same_row").press("2").shows("can be completed");
}

#[test]
fn links_are_drawn_by_keys_and_by_dragging() {
    let mut bench = Bench::sample("flow_lines");
    bench.press("4<enter>").press("CLL").shows("can be completed").press("J").shows("impossible").press("C");
    let dot = bench.locate("┃ ●─");
    let (from, to) = ((dot.0 + 2, dot.1), (dot.0 + 14, dot.1));
    bench
        .mouse(MouseEventKind::Down(MouseButton::Left), from)
        .mouse(MouseEventKind::Drag(MouseButton::Left), to)
        .press("a");
    assert!(
        bench.text().contains("link((1,1),(1,2)), link((1,2),(1,3)), link((1,3),(1,4))\n}, {}, {"),
        "{}",
        bench.text()
    );
}

#[test]
fn a_click_takes_up_the_board_and_the_next_changes_it() {
    let mut bench = queens();
    let queen = bench.locate("♛");
    bench.click(queen).shows("a solution").click(queen).shows("can be completed");
    bench.mouse(MouseEventKind::Down(MouseButton::Right), queen).shows("impossible");
}

#[test]
fn a_painted_layout_can_be_browsed() {
    let mut bench = Bench::sample("star_battle");
    bench.press("4<enter>").press("C]]]]]]<space>b").shows("layout.").shows("Board · none");
}

#[test]
fn frames_step_and_play() {
    let mut bench = Bench::sample("sliding_puzzle");
    bench.press("4").shows("step 1 of 9").press(".......,").shows("step 7 of 9").press(">").shows("step 9 of 9");
}

#[test]
fn an_ordering_shows_both_sides_with_their_costs() {
    Bench::sample("pizza").press("2Gk4").shows("verde < diavola holds").shows("verde costs 1@2, 4@1").shows("salami");
}

#[test]
fn the_guess_can_be_written_into_the_file() {
    let mut bench = Bench::open(&super::sample("nqueens").replace("%@ piece queen(Row,Col) ♛\n", ""));
    bench.press("4").shows("♛").press("W");
    assert!(bench.text().contains("%@ piece queen(Row,Col) ♛\n"));
    bench.press("v").shows("queen/2");
}

#[test]
fn a_large_board_scrolls_with_its_cursor() {
    let mut bench = Bench::open("%@ piece p(Row,Col) P\n{ p(1..30,1..30) }.\n#pos({p(30,30)}, {}).\n1 ~ :- p(1,1).\n");
    bench.press("2").press("4<enter>").shows("▼").lacks("30 ");
    bench.press(&"jl".repeat(29)).shows("30 ").shows("▲").lacks("▼");
}

#[test]
fn a_hard_check_holds_no_key_and_can_be_stopped() {
    let mut bench = queens();
    // More pigeons than holes.
    let rules = "e<ctrl-u>1 { queen(X,1..n-1) } 1 :- coord(X). :- same_col(A,B,C,D).<enter>";
    bench.press(rules).press("in=18").send(Event::Key(KeyCode::Enter.into()));
    bench.awaits("▼").shows("checking").until("the check counts as slow", |bench| bench.screen().contains("esc stop"));
    bench.press("<esc>").shows("check stopped");
}

#[test]
fn it_needs_neither_colour_nor_unicode() {
    for (ascii, name) in [(false, "no_colour"), (true, "ascii")] {
        let sample = laslab::samples::find("star_battle_loose");
        let mut bench = Bench::launch(&[], Launch { sample, colour: false, ascii, ..Bench::options() });
        let screen = bench.press("4<enter>").press("<space>jl<space>l").screen();
        let left = usize::from(bench.locate("4 Board").0);
        let pane = screen.lines().skip(1).take(13).map(|line| line.chars().skip(left).collect::<String>() + "\n");
        insta::assert_snapshot!(name, pane.collect::<String>());
    }
}

#[test]
fn no_size_of_screen_is_too_small() {
    for name in ["flow_lines", "pizza"] {
        let mut bench = Bench::sample(name);
        bench.press("2Gk4<enter>");
        for (width, height) in itertools::iproduct!([0, 12, 13, 20, 27, 40, 59, 60], [0, 4, 5, 6, 7, 9, 14, 18]) {
            assert_eq!(bench.resize(width, height).buffer().area.width, width);
        }
    }
}

#[test]
fn whatever_is_pressed_the_task_stays_readable() {
    let keys = "b o c v w f u C a x X . , [ ] - h j k l H K <enter> <space> <esc> <backspace> <home> <end>";
    let (keys, mut random) = (keys.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(5));
    for name in ["nqueens", "star_battle_loose", "light_up", "noisy_animals"] {
        let mut bench = Bench::sample(name);
        for _ in 0..30 {
            // Where the board has no use for `X`, it starts an export, which a further key could carry out.
            let burst: String = (0..3).map(|_| keys[random.usize(..keys.len())].replace('X', "X<esc>")).collect();
            let board = bench.locate("4 Board");
            bench.click(board).press(&burst).lacks("Internal error").lacks("cannot check");
            bench.click((board.0 + random.u16(..30), board.1 + random.u16(..8)));
        }
        assert!(laslab::task::Task::parse(&bench.text()).is_ok(), "{}", bench.text());
    }
}
