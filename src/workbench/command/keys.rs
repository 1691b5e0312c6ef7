//! The names of keys, such as `n`, `ctrl-s` and `shift-tab`.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

const NAMED: &[(&str, KeyCode)] = &[
    ("space", KeyCode::Char(' ')),
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("shift-tab", KeyCode::BackTab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pgup", KeyCode::PageUp),
    ("pgdn", KeyCode::PageDown),
    ("f1", KeyCode::F(1)),
];

const MODIFIERS: [(&str, KeyModifiers); 3] =
    [("ctrl-", KeyModifiers::CONTROL), ("alt-", KeyModifiers::ALT), ("shift-", KeyModifiers::SHIFT)];

pub fn key_name(key: KeyEvent) -> String {
    let mut held = key.modifiers;
    if matches!(key.code, KeyCode::Char(_) | KeyCode::BackTab) {
        held.remove(KeyModifiers::SHIFT);
    }
    let prefix: String = MODIFIERS.iter().filter(|(_, flag)| held.contains(*flag)).map(|(name, _)| *name).collect();
    match (NAMED.iter().find(|(_, code)| *code == key.code), key.code) {
        (Some((name, _)), _) => prefix + name,
        (None, code) => format!("{prefix}{code}"),
    }
}

/// The inverse of [`key_name`].
pub fn parse_key(name: &str) -> Option<KeyEvent> {
    if let Some((_, code)) = NAMED.iter().find(|(known, _)| *known == name) {
        return Some(KeyEvent::from(*code));
    }
    if let Ok(character) = name.parse() {
        return Some(KeyEvent::from(KeyCode::Char(character)));
    }
    let (key, flag) =
        MODIFIERS.iter().find_map(|(prefix, flag)| Some((parse_key(name.strip_prefix(prefix)?)?, flag)))?;
    Some(KeyEvent::new(key.code, key.modifiers | *flag))
}

/// A key's name as the hint bar shows it.
pub fn key_label(name: &str) -> String {
    name.strip_prefix("ctrl-").map_or_else(|| name.into(), |key| format!("^{}", key.to_uppercase()))
}

pub(super) fn is_text(name: &str) -> bool {
    name == "space" || name.chars().count() == 1
}
