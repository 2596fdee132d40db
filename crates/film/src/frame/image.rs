//! An image on the stage, and its pixels.

use std::sync::Arc;

use resvg::usvg::{Font, FontData, FontFamily, FontKey};

use super::{Face, Rect, shaped};
use crate::artwork::{Artwork, FontResolver};

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub artwork: Arc<Artwork>,
    /// Where the whole image lies.
    pub rect: Rect,
    /// The part that is drawn, with its corners rounded by `radius`.
    pub clip: Rect,
    pub radius: f32,
    pub opacity: f32,
    /// The width and height that `rect` comes to rest at. One set of pixels serves all of a move.
    pub rest_size: [f32; 2],
}

impl Image {
    pub fn whole(artwork: &Arc<Artwork>, rect: Rect) -> Self {
        let (artwork, rest_size) = (artwork.clone(), [rect.width, rect.height]);
        Self { artwork, rect, clip: rect, radius: 0.0, opacity: 1.0, rest_size }
    }

    /// Equal for images that have the same pixels at any one size.
    pub fn key(&self) -> (u64, bool) {
        (self.artwork.id, Face::Chinese.bytes().is_some())
    }

    /// With `scale` pixels for each of the stage's.
    pub fn size_px(&self, scale: f32) -> [u32; 2] {
        const LONGEST_SIDE_PX: f32 = 4096.0;
        let scale = scale.min(LONGEST_SIDE_PX / self.rest_size[0].max(self.rest_size[1]));
        self.rest_size.map(|side| (side * scale).round().max(1.0) as u32)
    }

    /// Rows of premultiplied sRGB with alpha.
    pub fn pixels(&self, size_px: [u32; 2]) -> Vec<u8> {
        self.artwork.pixels(size_px, &StageFonts)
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
