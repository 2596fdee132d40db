//! An author's image: checked once, kept as its file's bytes, and drawn at the size asked for.

#[cfg(feature = "authoring")]
mod files;
#[cfg(feature = "authoring")]
mod raster;
#[cfg(feature = "authoring")]
mod vector;

use std::fmt;

#[cfg(feature = "authoring")]
pub use files::FontResolver;
#[cfg(feature = "authoring")]
use files::check_pixels;

pub const MAX_IMAGE_MB: usize = 32;

pub struct Artwork {
    /// Equal for equal files.
    pub id: u64,
    /// The width over the height.
    pub aspect: f32,
    #[cfg_attr(not(feature = "authoring"), expect(dead_code, reason = "the browser draws it"))]
    content: Content,
}

enum Content {
    /// A browser has it, and draws it.
    Elsewhere,
    #[cfg(feature = "authoring")]
    Raster(Vec<u8>),
    #[cfg(feature = "authoring")]
    Vector(String),
}

impl Artwork {
    pub fn elsewhere(id: u64, aspect: f32) -> Self {
        Self { id, aspect, content: Content::Elsewhere }
    }
}

impl PartialEq for Artwork {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Artwork {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Artwork({:x})", self.id)
    }
}

#[cfg(test)]
mod tests;
