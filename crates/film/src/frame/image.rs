//! An image on the stage, and its pixels.

use super::{Face, Rect};
use crate::artwork::Artwork;
use std::sync::Arc;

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
}
