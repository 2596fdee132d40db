//! What a recording needs of whoever turns frames into pixels.

use yarnscope_core::error::Result;
use yarnscope_film::frame::{Area, Frame};

pub trait Renderer {
    /// Draws `frame` and gives what differs from the last one: all of it the first time.
    fn draw(&mut self, frame: Frame) -> Result<Vec<Piece>>;
}

/// Starts a renderer for pictures of this size in pixels.
pub type StartRenderer = fn([u32; 2]) -> Result<Box<dyn Renderer>>;

/// New pixels for an area of the picture.
pub struct Piece {
    pub area: Area,
    /// Opaque RGBA in rows of `stride` bytes, which may end in padding.
    pub rgba: Vec<u8>,
    pub stride: u32,
}
