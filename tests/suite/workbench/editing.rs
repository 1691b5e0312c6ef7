//! Typing in the panes.

use super::harness::Bench;

#[test]
fn opens_a_sample_and_learns() {
    Bench::sample("nqueens").shows("optimal · score 5").press("?").shows("Keys").press("<esc>").lacks("Keys");
}
