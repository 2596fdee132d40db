//! Whole pictures, kept up to date from the pieces that change.

use std::io;

use yuv::{BufferStoreMut, YuvConversionMode, YuvPlanarImageMut, YuvRange, YuvStandardMatrix};

use crate::record::Piece;

const RGB_BYTES: u32 = 3;
/// The text chunk that every PNG of ours has, by which a later recording knows them.
pub const PNG_MARK: [&str; 2] = ["Software", "yarnscope"];

/// A picture as a raw video frame.
pub trait Pixels: Send {
    /// The pixel format, as ffmpeg knows it.
    const FOURCC: [u8; 4];

    fn paste(&mut self, pieces: &[Piece]) -> io::Result<()>;
    fn planes(&self) -> Vec<&[u8]>;
}

/// Rows of samples, and a spare one: the `yuv` crate skips a last row shorter than the stride.
struct Plane {
    stride: u32,
    bytes: Vec<u8>,
}

impl Plane {
    fn new(stride: u32, rows: u32) -> Self {
        Self { stride, bytes: vec![0; stride as usize * (rows as usize + 1)] }
    }

    fn starting_at(&mut self, column: i32, row: i32) -> &mut [u8] {
        &mut self.bytes[row as usize * self.stride as usize + column as usize..]
    }

    fn samples(&self) -> &[u8] {
        &self.bytes[..self.bytes.len() - self.stride as usize]
    }
}

pub struct RgbPixels {
    size_px: [u32; 2],
    plane: Plane,
}

impl RgbPixels {
    pub fn new(size_px: [u32; 2]) -> Self {
        Self { size_px, plane: Plane::new(size_px[0] * RGB_BYTES, size_px[1]) }
    }

    pub fn bytes(&self) -> &[u8] {
        self.plane.samples()
    }

    pub fn to_png(&self, compression: png::Compression) -> io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size_px[0], self.size_px[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(compression);
        let [keyword, text] = PNG_MARK.map(String::from);
        encoder.add_text_chunk(keyword, text)?;
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.bytes())?;
        writer.finish()?;
        Ok(file)
    }
}

impl Pixels for RgbPixels {
    const FOURCC: [u8; 4] = *b"RGB\x18";

    fn paste(&mut self, pieces: &[Piece]) -> io::Result<()> {
        let rgb_stride = self.plane.stride;
        for Piece { area, rgba, stride } in pieces {
            let rgb = self.plane.starting_at(area.left * RGB_BYTES as i32, area.top);
            yuv::rgba_to_rgb(rgba, *stride, rgb, rgb_stride, area.width(), area.height())
                .map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn planes(&self) -> Vec<&[u8]> {
        vec![self.bytes()]
    }
}

/// Planar 4:2:0, BT.709, limited range. Both sides are even.
pub struct YuvPixels([Plane; 3]);

impl YuvPixels {
    pub fn new([width, height]: [u32; 2]) -> Self {
        Self([1, 2, 2].map(|subsampling| Plane::new(width / subsampling, height / subsampling)))
    }
}

impl Pixels for YuvPixels {
    const FOURCC: [u8; 4] = *b"I420";

    fn paste(&mut self, pieces: &[Piece]) -> io::Result<()> {
        let [y, u, v] = &mut self.0;
        for Piece { area, rgba, stride } in pieces {
            let mut planes = YuvPlanarImageMut {
                y_stride: y.stride,
                u_stride: u.stride,
                v_stride: v.stride,
                y_plane: BufferStoreMut::Borrowed(y.starting_at(area.left, area.top)),
                u_plane: BufferStoreMut::Borrowed(u.starting_at(area.left / 2, area.top / 2)),
                v_plane: BufferStoreMut::Borrowed(v.starting_at(area.left / 2, area.top / 2)),
                width: area.width(),
                height: area.height(),
            };
            let (range, matrix) = (YuvRange::Limited, YuvStandardMatrix::Bt709);
            yuv::rgba_to_yuv420(
                &mut planes,
                rgba,
                *stride,
                range,
                matrix,
                YuvConversionMode::Balanced,
            )
            .map_err(io::Error::other)?;
        }
        Ok(())
    }

    fn planes(&self) -> Vec<&[u8]> {
        self.0.iter().map(Plane::samples).collect()
    }
}
