//! Bytes to text and back, without loss whatever the bytes are.

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use std::sync::Arc;

/// A byte that is not UTF-8 stands in the text as this private-use code point plus its value.
const STRAY_BYTES: u32 = 0x10_FF00;
const BOM: &str = "\u{feff}";

/// A file's text, and how to write it as it was.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub text: Arc<str>,
    /// The encoding that the file's byte order mark named.
    marked: Option<&'static Encoding>,
}

/// The byte that `character` stands for, if it stands for one.
pub fn stray_byte(character: char) -> Option<u8> {
    u32::from(character).checked_sub(STRAY_BYTES)?.try_into().ok()
}

impl Contents {
    pub fn decode(bytes: &[u8]) -> Self {
        let marked = Encoding::for_bom(bytes).and_then(|(encoding, mark)| {
            let text = match encoding == UTF_8 {
                true => lossless_utf8(&bytes[mark..]).into(),
                false => encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])?,
            };
            Some(Self { text: text.into(), marked: Some(encoding) })
        });
        marked.unwrap_or_else(|| Self { text: lossless_utf8(bytes).into(), marked: None })
    }

    pub fn with_text(&self, text: Arc<str>) -> Self {
        Self { text, marked: self.marked }
    }

    pub fn encode(&self) -> Vec<u8> {
        if let Some(encoding) = self.marked.filter(|&encoding| encoding != UTF_8) {
            let order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            return BOM.encode_utf16().chain(self.text.encode_utf16()).flat_map(order).collect();
        }
        let mut bytes = Vec::from(self.marked.map_or("", |_| BOM));
        for character in self.text.chars() {
            match stray_byte(character) {
                Some(byte) => bytes.push(byte),
                None => bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        bytes
    }
}

fn lossless_utf8(bytes: &[u8]) -> String {
    fn strays(bytes: &[u8]) -> impl Iterator<Item = char> {
        bytes.iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte)))
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match stray_byte(character) {
                Some(_) => text.extend(strays(character.encode_utf8(&mut [0; 4]).as_bytes())),
                None => text.push(character),
            }
        }
        text.extend(strays(chunk.invalid()));
    }
    text
}
