//! Typing in the panes, and what the panes say about the text.

use super::SMALL;
use super::harness::Bench;
use crossterm::event::{MouseButton, MouseEventKind};

#[test]
fn an_edit_makes_the_result_stale_and_saving_shows_what_changed() {
    let mut bench = Bench::open(SMALL);
    bench.shows("optimal · score 2").shows("2 of 2 covered");
    bench.press("3O1 ~ p :- not r.").shows("stale: optimal · score 2").shows("[unsaved]").shows("3 rules");
    bench.press("<ctrl-s>").lacks("stale").shows("score 2 → 1").shows("+ p :- not r.").shows("− p :- q.");
    assert_eq!(bench.read("task.las"), SMALL.replace("#neg", "1 ~ p :- not r.\n#neg"));
}

#[test]
fn a_statement_works_in_the_wrong_pane() {
    Bench::open(SMALL).press("GO#neg(never, {p}, {}).<ctrl-r>").shows("no solution");
}

#[test]
fn an_error_shows_at_its_line_and_the_last_result_stays() {
    let mut bench = Bench::open(SMALL);
    bench.press("jOs(X).<ctrl-s><esc>").shows("1 error · stale: optimal · score 2").shows("E  3 s(X).").shows("unsafe");
    bench
        .press("2!")
        .shows("line 3")
        .press("<enter>K")
        .shows("task.las:3:")
        .press("<esc>c<ctrl-s>")
        .lacks("error")
        .shows("optimal · score 2");
}

#[test]
fn undo_takes_back_a_word_or_a_paste_and_redo_brings_it_again() {
    let mut bench = Bench::open(SMALL);
    bench.press("ione two").paste("a.\r\nb.\r");
    assert!(bench.text().starts_with("one twoa.\nb.\n% A"));
    assert!(bench.press("<ctrl-z><ctrl-z>").text().starts_with("one % A"));
    assert_eq!(bench.press("<esc>u").lacks("[unsaved]").text(), SMALL);
    assert!(bench.press("UU").text().starts_with("one two% A"));
}

#[test]
fn a_selection_leaves_the_lines_of_other_panes_alone() {
    let mut bench = Bench::open(SMALL);
    bench.press("2<shift-down><ctrl-x>");
    assert_eq!(bench.text(), SMALL.replace("#pos(yes, {p, q}, {}).\n", ""));
    assert_eq!(
        bench.press("<ctrl-a><ctrl-x>").text(),
        "% A small task.\nq :- not r.\nr :- not q.\n\n2 ~ p :- q.\n\n1 ~ p.\n"
    );
    assert!(bench.press("<ctrl-v>").text().contains("2 ~ p :- q.\n#neg(no, {p, r}, {}).\n1 ~ p."));
}

#[test]
fn a_whole_statement_is_switched_off_and_on() {
    let text = "a.\n% Prose.\n#pos(e, {a}, {}, {\n  b.\n  c.\n}).\n#pos(f, {}, {}).\n";
    let mut bench = Bench::open(text);
    let off = bench.press("2jjc").text();
    assert_eq!(off, "a.\n% Prose.\n% #pos(e, {a}, {}, {\n%   b.\n%   c.\n% }).\n#pos(f, {}, {}).\n");
    assert_eq!(Bench::open(&off).press("2jjjc").text(), text);
}

#[test]
fn search_and_go_to_line_cross_the_panes() {
    let mut bench = Bench::open(SMALL);
    bench.press("/p, <enter>").shows("Match 1 of 2").press("fiX<esc>");
    assert!(bench.text().contains("{Xp, r}"));
    assert!(bench.press("<ctrl-g>8<enter>iY").text().ends_with("Y1 ~ p.\n"));
}

#[test]
fn directives_and_names_are_completed_and_explained() {
    let mut bench = Bench::open("neighbour(1).\n");
    bench.press("O#max_<tab>(9).<enter>:- nei").press("<tab>(2).<enter>#mode<tab>").shows("#modeha").press("b<enter>");
    assert!(bench.text().starts_with("neighbour(1).\n#max_penalty(9).\n:- neighbour(2).\n#mode"));
    bench.press("<up><up><ctrl-k>").shows("The highest score allowed");
}

#[test]
fn the_live_switch_learns_without_saving() {
    let mut bench = Bench::open(SMALL);
    bench.press("L2jc").shows("optimal · score 1").lacks("stale");
    assert_eq!(bench.read("task.las"), SMALL);
}

#[test]
fn generated_rules_are_counted_browsed_and_filtered() {
    let mut bench = Bench::open("q. r.\n#pos({p}, {}).\n#modeh(p).\n#modeb(q, (positive)).\n#modeb(r, (positive)).\n");
    bench.press("3").shows("Space · 7 rules").shows("4 rules").press("b").shows("3 ~ p :- q, r.");
    bench.press("/p -r<enter>").shows("2 of 7 rules").shows("2 ~ p :- q.").lacks("q, r");
    bench.press("f").shows("1 marked").press("<esc>").shows("#modeh");
}

#[test]
fn the_mouse_focuses_and_selects() {
    let mut bench = Bench::open(SMALL);
    let point = bench.locate("yes, {");
    let (column, row) = bench.click(point).locate("yes, {");
    bench.mouse(MouseEventKind::Down(MouseButton::Left), (column, row));
    bench.mouse(MouseEventKind::Drag(MouseButton::Left), (column + 3, row)).press("ioui");
    assert!(bench.text().contains("#pos(oui, {p, q}"));
}

#[test]
fn a_join_that_gives_no_rule_holds_up_nothing_once_it_is_gone() {
    let mut bench = Bench::open(super::queens());
    bench.send(crossterm::event::Event::Paste(":- X=1..9999, Y=1..9999, Z=1..9999, X*Y+Z < 0, queen(1,1).\n".into()));
    super::harness::keys("<esc>4").into_iter().for_each(|key| _ = bench.send(crossterm::event::Event::Key(key)));
    bench.awaits("esc stop").press("1ur").shows("optimal · score 5").lacks("stale");
}

#[test]
fn the_board_names_the_rule_that_grounds_without_end() {
    let mut bench = Bench::open("%@ flags --max-ground=1000\n1 ~ a. #pos({a}, {}).\n");
    bench
        .press("4")
        .resize(160, 40)
        .press("1")
        .paste("big(0). big(X+1) :- big(X).\n")
        .shows("grounding this rule passes");
}

#[test]
fn a_runaway_grounding_leaves_the_keys_working_and_no_threads_behind() {
    let mut bench = Bench::open("%@ flags --max-ground=20000\np(0).\n#pos({q}, {}).\n1 ~ q :- p(X), X < 0.\n");
    bench.press("jOp(X+1) :- p(X).<esc>");
    for key in super::harness::keys(&"r".repeat(50)) {
        bench.send(crossterm::event::Event::Key(key));
        assert!(bench.workbench.app().threads() <= 20);
    }
    bench.settle().shows("failed").shows("limit");
    assert_eq!(bench.workbench.app().threads(), 0);
}
