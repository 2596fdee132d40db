//! Reading an image's file, and drawing it.

use std::hash::{DefaultHasher, Hash, Hasher};

pub use resvg::usvg::FontResolver;
use yarnscope_core::error::{Problem, Result};

use super::{Artwork, Content, MAX_IMAGE_MB, raster, vector};

const MAX_MEGAPIXELS: u64 = 64;

impl Artwork {
    /// Goes by what the file holds, not by its name.
    pub fn read(name: &str, bytes: Vec<u8>) -> Result<Self> {
        let unusable = |cause| Problem::new(say!("artwork-cannot-use-image", name, cause));
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let (aspect, content) = if raster::is_raster(&bytes) {
            (raster::check(&bytes).map_err(unusable)?, Content::Raster(bytes))
        } else {
            let text = vector::text_of(name, &bytes).map_err(unusable)?;
            (vector::check(&text).map_err(unusable)?, Content::Vector(text))
        };
        Ok(Self { id: hasher.finish(), aspect, content })
    }

    /// A file that draws the same, written anew so that it has no metadata, comments or names.
    pub fn bare_file(&self, name: &str, fonts: &dyn FontResolver) -> Result<Vec<u8>> {
        let bare = match &self.content {
            Content::Elsewhere => Ok(Vec::new()),
            Content::Raster(bytes) => raster::bare(bytes),
            Content::Vector(text) => vector::bare(text, fonts).map(String::into_bytes),
        };
        let bare = bare.and_then(|bytes| match bytes.len() > MAX_IMAGE_MB << 20 {
            true => Err(say!("artwork-written-anew-passes", max_image_mb = MAX_IMAGE_MB)),
            false => Ok(bytes),
        });
        bare.map_err(|cause| Problem::new(say!("artwork-cannot-use-image", name, cause)))
    }

    /// Rows of premultiplied sRGB with alpha. `fonts` set an SVG's text.
    pub fn pixels(&self, size_px: [u32; 2], fonts: &dyn FontResolver) -> Vec<u8> {
        let pixels = match &self.content {
            Content::Elsewhere => None,
            Content::Raster(bytes) => raster::pixels(bytes, size_px),
            Content::Vector(text) => vector::pixels(text, size_px, fonts),
        };
        // `read` has decoded the same bytes, so only a size of zero can fail.
        pixels.unwrap_or_else(|| vec![0; 4 * size_px[0] as usize * size_px[1] as usize])
    }
}

pub(super) fn check_pixels(count: u64) -> Result<(), String> {
    if count > MAX_MEGAPIXELS * 1_000_000 {
        let megapixels = count.div_ceil(1_000_000);
        return Err(say!(
            "artwork-megapixels-above-limit",
            megapixels,
            max_megapixels = MAX_MEGAPIXELS
        ));
    }
    Ok(())
}
