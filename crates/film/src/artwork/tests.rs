use base64::{Engine, prelude::BASE64_STANDARD};
use image::ImageFormat;
use resvg::usvg::Resolvers;
use yarnscope_testkit::pictures::sample;

use super::*;

fn svg(inside: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20">{inside}</svg>"#).into()
}

fn refusal(bytes: Vec<u8>) -> String {
    Artwork::read("shot", bytes).unwrap_err().message
}

#[test]
fn each_format_is_drawn_at_the_size_asked_for() {
    let png = BASE64_STANDARD.encode(sample(ImageFormat::Png));
    let files = [
        sample(ImageFormat::Png),
        sample(ImageFormat::Jpeg),
        svg(r#"<rect width="20" height="20" fill="red"/>"#),
        svg(&format!(r#"<image width="40" height="20" href="data:image/png;base64,{png}"/>"#)),
    ];
    for bytes in files {
        let artwork = Artwork::read("shot", bytes).unwrap();
        assert_eq!(artwork.aspect, 2.0);
        let pixels = artwork.pixels([80, 40], Resolvers::default().font);
        let [red, green, _, alpha] = pixels.as_chunks::<4>().0[20 * 80 + 10];
        assert!(pixels.len() == 4 * 80 * 40 && red > 240 && green < 15 && alpha == 255);
    }
}

#[test]
fn clear_pixels_are_premultiplied() {
    let artwork = Artwork::read("shot", sample(ImageFormat::Png)).unwrap();
    let pixels = artwork.pixels([40, 20], Resolvers::default().font);
    assert_eq!(pixels.as_chunks::<4>().0[35], [0, 0, 128, 128]);
}

#[test]
fn a_broken_file_is_refused_by_name_and_cause() {
    let cut = |format| {
        let bytes = sample(format);
        bytes[..bytes.len() - 30].to_vec()
    };
    let cases = [
        (cut(ImageFormat::Png), "damaged"),
        (cut(ImageFormat::Jpeg), "cut short"),
        (b"GIF89a....".to_vec(), "GIF format"),
        (Vec::new(), "not a PNG, JPEG or SVG"),
        (b"<html></html>".to_vec(), "not a PNG, JPEG or SVG"),
        (svg("<g>"), "damaged"),
        (svg("<foreignObject/>"), "holds HTML"),
        (svg(&r#"<rect width="40" height="20"/>"#.repeat(1001)), "limit of 1000 times"),
        (svg(&("<g>".repeat(5000) + &"</g>".repeat(5000))), "limit of 100 levels"),
        (svg(r#"<image width="9" height="9" href="other.png"/>"#), "may fetch nothing"),
    ];
    for (bytes, cause) in cases {
        let message = refusal(bytes);
        assert!(message.starts_with("cannot use the image shot") && message.contains(cause));
    }
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut jpeg = sample(ImageFormat::Jpeg);
    let frame = memchr::memmem::find(&jpeg, &[0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert!(refusal(jpeg).ends_with("151 megapixels, above the limit of 64"));
}
