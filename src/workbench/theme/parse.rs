//! Reading a theme file.

use super::{BUILT_IN, PALETTES, ROLE_NAMES, Theme};
use crate::board::draw::HUES;
use crate::task::nearest;
use ratatui::style::{Color, Modifier, Style};
use toml::{Table, Value};

const MODIFIERS: [(&str, Modifier); 6] = [
    ("bold", Modifier::BOLD),
    ("dim", Modifier::DIM),
    ("italic", Modifier::ITALIC),
    ("underlined", Modifier::UNDERLINED),
    ("reversed", Modifier::REVERSED),
    ("crossed_out", Modifier::CROSSED_OUT),
];

/// What a file leaves out comes from the theme that it inherits, so it outlives the addition of roles.
pub fn theme(text: &str) -> Result<Theme, String> {
    let mut table: Table = text.parse().map_err(|error: toml::de::Error| error.to_string())?;
    let parent = table.remove("inherits");
    let mut theme = match parent.as_ref().map_or(Some(BUILT_IN[0].0), Value::as_str) {
        Some("nothing") => Theme { roles: [Style::new(); _], palettes: [[Color::Reset; _]; _] },
        name => name.and_then(Theme::built_in).ok_or("`inherits` must name a built-in theme")?,
    };
    for (key, value) in &table {
        let place = |names: &[&str]| names.iter().position(|name| name == key);
        let read = match (place(ROLE_NAMES), place(&PALETTES)) {
            (Some(role), _) => style(value).map(|style| theme.roles[role] = style),
            (_, Some(list)) => palette(value).map(|colours| theme.palettes[list] = colours),
            _ => Err(match nearest(key, ROLE_NAMES.iter().chain(&PALETTES).copied()) {
                Some(near) => format!("there is no such role; did you mean `{near}`?"),
                None => "there is no such role".into(),
            }),
        };
        read.map_err(|cause| format!("`{key}`: {cause}"))?;
    }
    Ok(theme)
}

fn style(value: &Value) -> Result<Style, String> {
    let mut words = value.as_str().ok_or("a style is a string, such as \"bold red on #202020\"")?.split_whitespace();
    let mut style = Style::new();
    while let Some(word) = words.next() {
        style = match MODIFIERS.iter().find(|(name, _)| *name == word) {
            Some((_, modifier)) => style.add_modifier(*modifier),
            None if word == "on" => style.bg(colour(words.next().unwrap_or_default())?),
            None => style.fg(colour(word)?),
        };
    }
    Ok(style)
}

fn palette(value: &Value) -> Result<[Color; HUES.len()], String> {
    let expected = || format!("expected {} colours, for {}", HUES.len(), HUES.join(", "));
    let colours = value.as_str().ok_or_else(expected)?.split_whitespace().map(colour);
    colours.collect::<Result<Vec<_>, _>>()?.try_into().map_err(|_| expected())
}

fn colour(word: &str) -> Result<Color, String> {
    word.parse().map_err(|_| format!("`{word}` is no colour; write a name, a number up to 255, or #rrggbb"))
}
