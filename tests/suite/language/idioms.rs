//! Other ways in which people, and other systems, write the same task.

use laslab::task::Task;

#[track_caller]
fn same(written: &str, plain: &str) {
    assert_eq!(Task::parse(written).unwrap().to_string(), Task::parse(plain).unwrap().to_string());
}

#[test]
fn banners_of_stars_are_line_comments() {
    same("%***** Background *****\na.\n%***** Examples *****\nb.", "a. b.");
    same("%*********\n%* Title *\n%*********\na.\n%***%\nb.", "a. b.");
    same("%** a.\nb. **% c.", "c.");
}

#[test]
fn a_script_may_have_comments_that_begin_with_end() {
    same("#ilasp_script\nimport time\n#end of imports\n#endif\n#end .\na.", "a.");
}

#[test]
fn a_mode_may_be_negated_or_in_parentheses() {
    same("#modeb(1, not p(var(t))).", "#modeb(1, p(var(t)), (negative)).");
    same("#modeb(1, (var(t) > 1), (positive)).", "#modeb(1, var(t) > 1, (positive)).");
    same("#modeb((var(t) + 1) > 2).", "#modeb(var(t) + 1 > 2).");
}

#[test]
fn the_empty_rule_of_a_listing_is_left_out() {
    same("0 ~ .\n1 ~ a.", "1 ~ a.");
}
