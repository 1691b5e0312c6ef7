//! Properties of the document: no byte changes unasked, and no edit loses text.

use super::harness::Bench;
use laslab::task::Part;
use laslab::workbench::Launch;
use laslab::workbench::document::{Contents, Document, Home, Membership, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const PARTS: [Part; 3] = [Part::Background, Part::Examples, Part::Space];

#[rustfmt::skip]
const PIECES: &[&[u8]] = &[
    b"p :- q.", b"#pos({p}, {}).", b"#neg(e, {}, {}, {", b"}).", b"2 ~ p.", b"#modeh(p).", b"% note", b"% #pos({}, {}).",
    b"%*", b"*%", b"\"", b"\n", b"\n", b"\n", b"\r\n", b"\r", b" ", b"\t", b"\xe9", b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff",
    b"\x1b[2J", b"\0", "♛日".as_bytes(), "\u{10ff41}".as_bytes(),
];

fn file() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

fn open(bytes: &[u8]) -> Document {
    let mut document = Document::default();
    document.add("task.las".into(), Contents::decode(bytes), Home::Disk, Membership::Given);
    document
}

fn pane(document: &Document, part: Part) -> String {
    document.slice(part, Position::default(), document.clamp(part, Position { row: usize::MAX, column: usize::MAX }))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn opening_and_saving_changes_no_byte(bytes in prop_oneof![file(), any::<Vec<u8>>()]) {
        let mut document = open(&bytes);
        prop_assert_eq!(PARTS.map(|part| document.rows(part).len()).iter().sum::<usize>(), document.files[0].lines().len());
        // An edit that is undone makes the text be put together again from its lines.
        document.append(Part::Space, "1 ~ p.");
        document.undo();
        prop_assert_eq!(document.files[0].contents().encode(), bytes);
    }

    #[test]
    fn edits_change_one_pane_as_they_would_a_string(
        bytes in file(),
        edits in prop::collection::vec((0..3usize, [0..8usize, 0..9usize, 0..8usize, 0..9usize], "[aé\n]{0,3}"), 1..12),
    ) {
        let mut document = open(&bytes);
        for (index, [row, column, other_row, other_column], text) in &edits {
            let (part, mut expected) = (PARTS[*index], PARTS.map(|part| pane(&document, part)));
            let mut ends = [(*row, *column), (*other_row, *other_column)].map(|(row, column)| document.clamp(part, Position { row, column }));
            ends.sort();
            let [from, to] = ends.map(|end| document.slice(part, Position::default(), end).len());
            expected[*index].replace_range(from..to, text);
            document.replace(part, ends[0], ends[1], text);
            prop_assert_eq!(&PARTS.map(|part| pane(&document, part)), &expected);

            let letters = |text: &str| itertools::sorted(text.chars().filter(|c| !matches!(c, '\r' | '\n'))).collect::<String>();
            prop_assert_eq!(letters(document.files[0].text()), letters(&expected.concat()));
        }
        let edited = document.files[0].contents();
        edits.iter().for_each(|_| _ = document.undo());
        prop_assert_eq!(document.files[0].contents().encode(), bytes);
        edits.iter().for_each(|_| _ = document.redo());
        prop_assert_eq!(document.files[0].contents(), edited);
    }
}

#[test]
fn saving_keeps_the_mark_the_line_ends_and_stray_bytes() {
    let bytes = b"\xef\xbb\xbf% caf\xe9\r\n#pos({p}, {}).\r\nq.\n1 ~ p.";
    let mut bench =
        Bench::launch(&[("task.las", bytes)], Launch { files: vec!["task.las".into()], ..Bench::options() });
    bench.shows("caf\\xe9").press("2jO#pos({q}, {}).<esc>3O2 ~ r.<ctrl-s>").shows("optimal · score 1");
    let expected = b"\xef\xbb\xbf% caf\xe9\r\n#pos({p}, {}).\r\n#pos({q}, {}).\r\nq.\n1 ~ p.\r\n2 ~ r.";
    assert_eq!(std::fs::read(bench.path("task.las")).unwrap(), expected);
}
