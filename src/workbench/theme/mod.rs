//! Themes: a style for each role, read from a TOML file.

mod parse;

use crate::board::draw::{HUES, Ink, Paper};
use ratatui::style::{Color, Style};
use std::path::PathBuf;

macro_rules! roles {
    ($($role:ident $name:literal),* $(,)?) => {
        /// What a piece of the screen is. A theme says how it looks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Role { $($role),* }

        /// As theme files spell them, in the order of [`Role`].
        pub const ROLE_NAMES: &[&str] = &[$($name),*];
    };
}

roles! {
    Text "text", Faint "faint", Heading "heading", Bar "bar", Key "key",
    Border "border", FocusBorder "focus_border", Title "title", FocusTitle "focus_title",
    Selection "selection", CursorLine "cursor_line", Match "match",
    Good "good", Bad "bad", Warning "warning", Info "info", Named "named",
    Comment "comment", Directive "directive", Variable "variable", Number "number", String "string",
    Operator "operator",
    LightSquare "light_square", DarkSquare "dark_square", Ruling "ruling", RegionBorder "region_border",
    Piece "piece", Entry "entry", Given "given", Filled "filled", Excluded "excluded", Cursor "cursor",
    Fault "fault", Solid "solid", Tile "tile", MovedTile "moved_tile",
}

/// The lists of a theme file that hold a colour for each of [`HUES`].
const PALETTES: [&str; 4] = ["hues", "faint_hues", "regions", "shades"];

/// The first is the default, and the last is what `NO_COLOR` gives.
pub const BUILT_IN: &[(&str, &str)] = &[
    ("terminal", include_str!("../../../themes/terminal.toml")),
    ("dark", include_str!("../../../themes/dark.toml")),
    ("light", include_str!("../../../themes/light.toml")),
    ("projector", include_str!("../../../themes/projector.toml")),
    ("mono", include_str!("../../../themes/mono.toml")),
];

#[derive(Debug, thiserror::Error)]
#[error("cannot load the theme `{name}`: {cause}")]
pub struct ThemeError {
    name: String,
    cause: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    roles: [Style; ROLE_NAMES.len()],
    palettes: [[Color; HUES.len()]; PALETTES.len()],
}

impl Theme {
    /// A built-in theme, one in the user's folder of themes, or the file at `name`.
    pub fn load(name: &str) -> Result<Self, ThemeError> {
        let failure = |cause| ThemeError { name: name.into(), cause };
        if let Some(theme) = Self::built_in(name) {
            return Ok(theme);
        }
        let own = own_themes().into_iter().find(|(own, _)| own == name);
        let text = std::fs::read_to_string(own.map_or(name.into(), |(_, path)| path))
            .map_err(|error| failure(format!("{error}; give a file's path, or one of {}", names().join(", "))))?;
        parse::theme(&text).map_err(failure)
    }

    fn built_in(name: &str) -> Option<Self> {
        let (_, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
        Some(parse::theme(text).expect("the built-in themes are tested"))
    }

    pub fn style(&self, role: Role) -> Style {
        self.roles[role as usize]
    }

    /// A role's style for text on a line that may have a background of its own.
    pub fn ink(&self, role: Role) -> Style {
        if role == Role::Text { Style::new() } else { self.style(role) }
    }

    pub fn has_colour(&self) -> bool {
        self.palettes[0][0] != Color::Reset
    }

    /// The style of a board's glyph.
    pub fn dot(&self, ink: Ink, paper: Paper) -> Style {
        let [hues, faint_hues, regions, shades] = &self.palettes;
        let tinted = |colour| self.style(Role::DarkSquare).bg(colour);
        let paper = match paper {
            Paper::None => Style::new(),
            Paper::Light => self.style(Role::LightSquare),
            Paper::Dark => self.style(Role::DarkSquare),
            Paper::Region(hue) => tinted(regions[usize::from(hue)]),
            Paper::Shade(hue) => tinted(shades[usize::from(hue)]),
            Paper::Hue(hue) => tinted(hues[usize::from(hue)]),
            Paper::Solid => self.style(Role::Solid),
            Paper::Tile => self.style(Role::Tile),
            Paper::MovedTile => self.style(Role::MovedTile),
            Paper::Fault => self.style(Role::Fault),
        };
        paper.patch(match ink {
            Ink::Text => Style::new(),
            Ink::Faint => self.style(Role::Faint),
            Ink::Ruling => self.style(Role::Ruling),
            Ink::Entry => self.style(Role::Entry),
            Ink::Border => self.style(Role::RegionBorder),
            Ink::Heading => self.style(Role::Heading),
            Ink::Included => self.style(Role::Piece),
            Ink::Given => self.style(Role::Given),
            Ink::Filled => self.style(Role::Filled),
            Ink::Excluded => self.style(Role::Excluded),
            Ink::Cursor => self.style(Role::Cursor),
            Ink::Hue(hue) => Style::new().fg(hues[usize::from(hue)]),
            Ink::FaintHue(hue) => Style::new().fg(faint_hues[usize::from(hue)]),
        })
    }
}

/// The built-in themes, then the user's own.
pub fn names() -> Vec<String> {
    BUILT_IN.iter().map(|(name, _)| (*name).into()).chain(own_themes().into_iter().map(|(name, _)| name)).collect()
}

fn own_themes() -> Vec<(String, PathBuf)> {
    let entries = dirs::config_dir().and_then(|config| config.join("laslab/themes").read_dir().ok());
    let named = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().to_str()?.strip_suffix(".toml")?.to_owned();
        Some((name, entry.path()))
    });
    itertools::sorted(named).collect()
}
