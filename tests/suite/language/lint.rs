//! Warnings about likely slips.

use super::{EVERYTHING, annotated, findings, reading, show};
use laslab::lint::MAX_ALIKE;

#[test]
fn each_slip_is_named_with_a_way_out() {
    let report = annotated(include_str!("lint.txt"), |reading| {
        findings(reading).iter().map(|found| show(&reading.task, found)).collect()
    });
    insta::assert_snapshot!("warnings", report);
}

#[test]
fn a_sound_task_has_no_findings() {
    assert_eq!(findings(&reading(EVERYTHING)), []);
}

#[test]
fn warnings_of_one_kind_are_few() {
    let examples: String = (0..1000).map(|n| format!("#pos({{p{n}}}, {{}}).\n")).collect();
    assert_eq!(findings(&reading(&format!("1 ~ a.\n{examples}"))).len(), MAX_ALIKE);
}
