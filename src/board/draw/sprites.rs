//! Large forms of the commonest glyphs, and of digits, for cells of several lines.

use itertools::Itertools;

/// Bitmaps for cells of several heights. One glyph holds two by two of their points.
#[rustfmt::skip]
const PIECES: &[(&str, &[&[&str]])] = &[
    ("♛", &[&[
        "..........",
        ".#..##..#.",
        ".########.",
        "..######..",
    ], &[
        "..............",
        "..#...##...#..",
        "..###.##.###..",
        "...########...",
        "...########...",
        "..............",
    ], &[
        "......................",
        "..........##..........",
        "....##....##....##....",
        "....###..####..###....",
        ".....############.....",
        "......##########......",
        ".......########.......",
        "......................",
        ".....############.....",
        "......................",
    ]]),
    ("★", &[&[
        "......##......",
        ".....####.....",
        ".############.",
        "...########...",
        "...###..###...",
        "..##......##..",
    ], &[
        "......................",
        "..........##..........",
        ".........####.........",
        "...################...",
        ".....############.....",
        ".......########.......",
        "......##########......",
        ".....####....####.....",
        ".....##........##.....",
        "......................",
    ]]),
    ("●", &[&[
        "...####...",
        ".########.",
        ".########.",
        "...####...",
    ], &[
        "....######....",
        "..##########..",
        ".############.",
        ".############.",
        "..##########..",
        "....######....",
    ], &[
        "......................",
        "........######........",
        ".....############.....",
        "....##############....",
        "...################...",
        "...################...",
        "....##############....",
        ".....############.....",
        "........######........",
        "......................",
    ]]),
    // Rays would be specks at this size, so the light is a bulb.
    ("☀", &[&[
        "....######....",
        "...########...",
        "...########...",
        "....######....",
        ".....####.....",
        ".....####.....",
    ], &[
        "......................",
        "........######........",
        "......##########......",
        ".....############.....",
        ".....############.....",
        "......##########......",
        "........######........",
        "......................",
        "........######........",
        "......................",
    ]]),
];

/// By the points that they fill: top left is 1, top right 2, bottom left 4, bottom right 8.
const QUADRANTS: [char; 16] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█'];

#[rustfmt::skip]
const DIGITS: [&str; 3] = [
    "┏━┓╺┓ ╺━┓╺━┓╻ ╻┏━╸┏━╸╺━┓┏━┓┏━┓",
    "┃ ┃ ┃ ┏━┛ ━┫┗━┫┗━┓┣━┓  ┃┣━┫┗━┫",
    "┗━┛╺┻╸┗━╸╺━┛  ╹╺━┛┗━┛  ╹┗━┛╺━┛",
];

/// The lines of `glyph` for a cell that is `high` lines high.
pub(super) fn piece(glyph: &str, high: usize) -> Option<Vec<Vec<char>>> {
    let (_, sizes) = PIECES.iter().find(|(known, _)| *known == glyph)?;
    let bitmap = sizes.iter().find(|bitmap| bitmap.len() == 2 * high)?;
    let line = |(upper, lower): (&&str, &&str)| {
        let pairs = upper.bytes().tuples().zip(lower.bytes().tuples());
        let index =
            |points: [u8; 4]| points.iter().rev().fold(0, |index, &point| index * 2 + usize::from(point == b'#'));
        pairs.map(|((a, b), (c, d))| QUADRANTS[index([a, b, c, d])]).collect()
    };
    Some(bitmap.iter().tuples().map(line).collect())
}

/// The lines of `text`, if it is a number that fits in `wide` columns.
pub(super) fn number(text: &str, wide: usize) -> Option<Vec<Vec<char>>> {
    let digits: Vec<_> = text.chars().map(|c| c.to_digit(10)).collect::<Option<_>>()?;
    let line = |font: &&str| digits.iter().flat_map(|&digit| font.chars().skip(3 * digit as usize).take(3)).collect();
    (3 * digits.len() <= wide).then(|| DIGITS.iter().map(line).collect())
}
