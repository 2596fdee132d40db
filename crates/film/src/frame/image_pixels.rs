//! An image's pixels, and a file of it to share.

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use yarnscope_core::error::Result;

use super::{Face, Image, shaped};
use crate::artwork::Artwork;

impl Image {
    /// Rows of premultiplied sRGB with alpha.
    pub fn pixels(&self, size_px: [u32; 2]) -> Vec<u8> {
        self.artwork.pixels(size_px, &StageFonts)
    }
}

impl Artwork {
    /// A PNG, a JPEG, or an SVG whose text has become paths.
    pub fn to_share(&self, name: &str) -> Result<Vec<u8>> {
        self.bare_file(name, &StageFonts)
    }
}

/// An SVG's text is set in the stage's fonts, so that it looks the same on every machine.
pub(crate) struct StageFonts;

fn key_of(character: char, font: &Font) -> Option<FontKey> {
    let is_mono = font.families().contains(&FontFamily::Monospace);
    Some(FontKey(Face::having(character, font.weight() >= 600, is_mono, false)?.index() as u64))
}

impl FontResolver for StageFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        key_of('a', font)
    }

    fn select_fallback(&self, character: char, font: &Font, _: &[FontKey]) -> Option<FontKey> {
        // In a browser, shaping a character that is missing sends for the Chinese fonts.
        shaped(character.encode_utf8(&mut [0; 4]), false);
        key_of(character, font)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Some(FontData::new(Face::all().nth(key.0 as usize)?.bytes()?, 0))
    }
}
