//! Small images.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

/// 40 × 20: red on the left, and half-clear blue on the right.
pub fn sample(format: ImageFormat) -> Vec<u8> {
    let paint = |x, _| Rgba(if x < 20 { [255, 0, 0, 255] } else { [0, 0, 255, 128] });
    let mut image = DynamicImage::from(RgbaImage::from_fn(40, 20, paint));
    if format == ImageFormat::Jpeg {
        image = image.into_rgb8().into();
    }
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
