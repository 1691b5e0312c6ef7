//! The glyphs that pieces are drawn with, and their hollow and ASCII forms.

use super::Pattern;

/// A piece with this glyph fills its cell.
pub const SOLID: &str = "█";

/// The words that name a glyph; the glyph; its hollow form; and its stand-in in ASCII.
const KNOWN: &[(&[&str], &str, &str, &str)] = &[
    (&["queen"], "♛", "♕", "Q"),
    (&["king"], "♚", "♔", "K"),
    (&["rook"], "♜", "♖", "R"),
    (&["bishop"], "♝", "♗", "B"),
    (&["knight"], "♞", "♘", "N"),
    (&["pawn"], "♟", "♙", "P"),
    (&["star"], "★", "☆", "*"),
    (&["bulb", "lamp", "light"], "☀", "☼", "O"),
    (&["wall", "obstacle", "black"], SOLID, "▒", "#"),
    (&["flag", "goal"], "⚑", "⚐", "F"),
    (&[], "●", "○", "O"),
    (&[], "◆", "◇", "D"),
    (&[], "▲", "△", "A"),
    (&[], "■", "□", "#"),
];

/// The glyphs that no word names, for pieces that must only differ from each other.
pub fn plain() -> impl Iterator<Item = &'static str> + Clone {
    KNOWN.iter().filter(|(words, ..)| words.is_empty()).map(|&(_, glyph, ..)| glyph)
}

/// The glyph that a word of the pattern's predicate names, as `queen` does in `white_queen`.
pub fn named_by(pattern: &Pattern) -> Option<&'static str> {
    let name = pattern.signature().name.as_str();
    let names = |words: &[&str]| name.split('_').any(|word| words.contains(&word.trim_end_matches('s')));
    KNOWN.iter().find(|(words, ..)| names(words)).map(|&(_, glyph, ..)| glyph)
}

/// How a piece looks. A `hollow` one differs by more than colour, if need be by its parentheses.
pub fn form(glyph: &str, pattern: &Pattern, hollow: bool, ascii: bool) -> String {
    let known = KNOWN.iter().find(|&&(_, known, ..)| known == glyph);
    let solid = match known {
        Some(&(_, _, outline, _)) if hollow && !ascii => return outline.into(),
        Some(&(.., letter)) if ascii => letter.into(),
        _ if ascii && !glyph.is_ascii() => {
            let initial = pattern.signature().name.as_str().chars().find(char::is_ascii_alphabetic);
            initial.unwrap_or('o').to_ascii_uppercase().into()
        }
        _ => glyph.to_owned(),
    };
    if hollow && solid.chars().count() == 1 { format!("({solid})") } else { solid }
}
