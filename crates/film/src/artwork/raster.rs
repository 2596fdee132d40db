//! PNG and JPEG.

use std::io::Cursor;

use image::{
    DynamicImage, ImageDecoder, ImageFormat, ImageReader,
    codecs::{
        jpeg::JpegEncoder,
        png::{CompressionType, PngEncoder},
    },
    imageops::FilterType,
};
use memchr::memmem;

use super::check_pixels;

/// Also for the formats that are refused by name.
pub fn is_raster(bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok()
}

/// The image's aspect, if all of it can be decoded.
pub fn check(bytes: &[u8]) -> Result<f32, String> {
    let image = decode(bytes)?;
    Ok(image.width() as f32 / image.height() as f32)
}

/// From the header alone.
pub fn pixel_count(bytes: &[u8]) -> Result<u64, String> {
    let (width, height) = decoder(bytes)?.dimensions();
    Ok(u64::from(width) * u64::from(height))
}

pub fn pixels(bytes: &[u8], [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    let mut image = decode(bytes).ok()?;
    if image.has_alpha() {
        // Before scaling, or the colour of clear pixels would bleed into the edges.
        let mut straight = image.into_rgba8();
        for [red, green, blue, alpha] in straight.as_chunks_mut::<4>().0 {
            for channel in [red, green, blue] {
                *channel = (u16::from(*channel) * u16::from(*alpha)).div_ceil(255) as u8;
            }
        }
        image = straight.into();
    }
    // The good filter needs 16 bytes for each pixel of a full-width strip.
    if image.width() > 4 * width && image.height() > 4 * height {
        image = image.thumbnail_exact(2 * width, 2 * height);
    }
    Some(image.resize_exact(width, height, FilterType::CatmullRom).into_rgba8().into_raw())
}

/// The pixels alone, in the same format, and no more of them than a screen shows.
pub fn bare(bytes: &[u8]) -> Result<Vec<u8>, String> {
    const JPEG_QUALITY: u8 = 92;
    const LONGEST_SIDE_PX: u32 = 3840;
    let (mut image, mut file) = (decode(bytes)?, Vec::new());
    if image.width().max(image.height()) > LONGEST_SIDE_PX {
        image = image.thumbnail(LONGEST_SIDE_PX, LONGEST_SIDE_PX);
    }
    let written = match image::guess_format(bytes).map_err(damaged)? {
        ImageFormat::Jpeg => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))
        }
        _ => image.write_with_encoder(PngEncoder::new_with_quality(
            &mut file,
            CompressionType::Best,
            Default::default(),
        )),
    };
    written.map(|()| file).map_err(damaged)
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let format = image::guess_format(bytes).map_err(damaged)?;
    if !matches!(format, ImageFormat::Png | ImageFormat::Jpeg) {
        let name = format!("{format:?}").to_uppercase();
        return Err(say!("raster-format-save-png", name));
    }
    if format == ImageFormat::Jpeg && is_cut_short(bytes) {
        return Err(say!("raster-cut-short"));
    }
    ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)
}

/// Whether a JPEG lacks its end mark. The decoder would paint the missing part grey.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xDA;
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    // A thumbnail in one of the leading segments has an end mark of its own.
    let mut rest = &jpeg[2..];
    while let [0xFF, marker, high, low, ..] = *rest
        && !matches!(marker, START_OF_SCAN | 0xFF)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    memmem::find(rest, &END_OF_IMAGE).is_none()
}

/// Upright, as a camera's tag asks.
fn decode(bytes: &[u8]) -> Result<DynamicImage, String> {
    const MAX_SIDE_PX: u32 = 32_000;
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    check_pixels(u64::from(width) * u64::from(height))?;
    if !(1..=MAX_SIDE_PX).contains(&width) || !(1..=MAX_SIDE_PX).contains(&height) {
        return Err(say!("raster-side-1-pixels", width, height, max_side_px = MAX_SIDE_PX));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn damaged(cause: image::ImageError) -> String {
    say!("raster-damaged", cause = cause.to_string().trim())
}
