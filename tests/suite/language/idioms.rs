//! Other ways in which people, and other systems, write the same task.

use laslab::task::{Settings, Source, Task, read_with};
use std::path::Path;

#[track_caller]
fn same(written: &str, plain: &str) {
    assert_eq!(Task::parse(written).unwrap().to_string(), Task::parse(plain).unwrap().to_string());
}

#[test]
fn banners_of_stars_are_line_comments() {
    same("%***** Background *****\na.\n%***** Examples *****\nb.", "a. b.");
    same("%*********\n%* Title *\n%*********\na.\n%***%\nb.", "a. b.");
    same("%** a.\nb. **% c.", "c.");
    same("%*** more\na.\n% *****%\nb.", "a. b.");
    same("%******%\n%* Title *\n%******%\na.", "a.");
    same("%* 50% of them *%\na.", "a.");
}

#[test]
fn a_context_may_have_constants_of_its_own() {
    let written = "#const m = 2. #pos({p(n)}, {}, {q(n). #const n = m+1.}). #pos({}, {}, {q(n).}).";
    same(written, "#const m = 2. #pos({p(3)}, {}, {q(3).}). #pos({}, {}, {q(n).}).");
    assert!(Task::parse("row(1..n). #pos({}, {}, {#const n = 3.}).").is_err());
}

#[test]
fn a_context_may_include_a_file() {
    let read = |text: &str| {
        let load =
            |path: &Path| Ok(Source::new(path, if path.ends_with("a.lp") { "a." } else { "#include \"b.lp\"." }));
        read_with(vec![Source::new("task.las", text)], &Settings::default(), &load)
    };
    let twice = read(r#"#pos({}, {}, {#include "a.lp". b.}). #neg({}, {}, {#include "a.lp".})."#);
    assert_eq!(twice.diagnostics, []);
    same(&twice.task.to_string(), "#pos({}, {}, {a. b.}). #neg({}, {}, {a.}).");
    assert_eq!(read(r#"#pos({}, {}, {#include "b.lp".})."#).diagnostics, []);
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
