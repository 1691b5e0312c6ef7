//! Each file in `tests/cases` does what its first line says.

use super::{checkout, run_in};

#[test]
fn every_case_does_what_it_says() {
    let folder = checkout().join("tests/cases");
    let names: Vec<_> =
        std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    assert!(names.len() > 40);
    for name in names {
        let text = std::fs::read_to_string(folder.join(&name)).unwrap();
        let expected: Vec<_> =
            text.lines().next().unwrap().split("expect:").nth(1).unwrap().split_whitespace().collect();
        // A lower limit only spares an unoptimised build the wait.
        let ran = run_in(&folder, &["learn", "--json", "--max-ground=50000", &name]);
        let as_expected = match expected[..] {
            ["score", score] => {
                ran.code == 0
                    && ran.json()["status"] == "optimal"
                    && ran.json()["score"] == score.parse::<u64>().unwrap()
            }
            ["unsatisfiable"] => ran.code == 1 && ran.json()["status"] == "unsatisfiable",
            ["error", "line", line] => {
                ran.code == 2 && ran.err.contains(&format!("{name}:{line}:")) && ran.err.contains('^')
            }
            ["stops"] => ran.code == 3 && ran.err.contains("--max-ground"),
            _ => panic!("{name} expects {expected:?}"),
        };
        assert!(as_expected, "{name}: exit {}\n{}{}", ran.code, ran.out, ran.err);
    }
}
