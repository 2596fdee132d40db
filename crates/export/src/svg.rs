//! Frames as SVG, with text as outlines so that it needs no font.

use std::{collections::HashMap, sync::Arc};

use base64::prelude::*;
use quick_xml::escape::escape;
use yarnscope_core::error::{Problem, Result, printable};
use yarnscope_film::{
    artwork::Artwork,
    frame::{Colour, Drawn, Face, Frame, Image, Label, Letterbox, Rect, StrokeStyle, tenths},
};

/// What the pictures of one file share.
#[derive(Default)]
pub struct Definitions {
    markup: String,
    glyphs: HashMap<(Face, u16), usize>,
    /// By their `data:` addresses.
    images: HashMap<String, usize>,
    count: usize,
}

pub fn data_url(file: &[u8]) -> String {
    let kind = match file.first() {
        Some(0x89) => "png",
        Some(0xFF) => "jpeg",
        _ => "svg+xml",
    };
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(file))
}

fn paint(attribute: &str, colour: Colour) -> String {
    match colour.0[3] {
        255 => format!(r#"{attribute}="{}""#, colour.to_hex()),
        alpha => format!(
            r#"{attribute}="{}" {attribute}-opacity="{:.3}""#,
            colour.to_hex(),
            f32::from(alpha) / 255.0
        ),
    }
}

pub fn view_box(window: Rect) -> String {
    window.in_tenths().map(|side| side.to_string()).join(" ")
}

impl Definitions {
    pub fn to_markup(&self) -> String {
        format!("<defs>{}</defs>", self.markup)
    }

    /// Gives the number in its id.
    fn add(&mut self, element: &str, rest: &str) -> usize {
        self.count += 1;
        self.markup += &format!(r#"<{element} id="d{}"{rest}"#, self.count);
        self.count
    }

    fn clip(&mut self, path: &str) -> String {
        format!(
            r#"clip-path="url(#d{})""#,
            self.add("clipPath", &format!(r#"><path d="{path}"/></clipPath>"#))
        )
    }

    fn text(&mut self, Label { origin, size, colour, run }: &Label) -> String {
        let mut markup = format!(
            r#"<g transform="translate({} {})scale({:.4})" {}>"#,
            tenths(origin.x),
            tenths(origin.y),
            size / 100.0,
            paint("fill", *colour)
        );
        for glyph in &run.glyphs {
            let known = self.glyphs.get(&(glyph.face, glyph.id)).copied();
            let id = known.unwrap_or_else(|| {
                self.add("path", &format!(r#" d="{}"/>"#, glyph.face.outline(glyph.id, [0.0; 2])))
            });
            self.glyphs.insert((glyph.face, glyph.id), id);
            let raised = if glyph.y_em == 0.0 {
                String::new()
            } else {
                format!(r#" y="{:.0}""#, -1000.0 * glyph.y_em)
            };
            markup += &format!(r##"<use href="#d{id}" x="{:.0}"{raised}/>"##, 1000.0 * glyph.x_em);
        }
        markup + "</g>"
    }

    fn image(&mut self, image: &Image, clip: &str, url: String) -> String {
        let known = self.images.get(&url).copied();
        let id = known.unwrap_or_else(|| {
            self.add(
                "image",
                &format!(
                    r#" width="1000" height="1000" preserveAspectRatio="none" href="{url}"/>"#
                ),
            )
        });
        self.images.insert(url, id);
        let [x, y, width, height] = image.rect.in_tenths().map(f64::from);
        format!(
            r##"<g {} opacity="{}"><use href="#d{id}" transform="translate({x} {y})scale({} {})"/></g>"##,
            self.clip(clip),
            image.opacity,
            width / 1000.0,
            height / 1000.0
        )
    }

    /// The elements that draw `frame`, without its background.
    pub fn shapes(
        &mut self,
        frame: &Frame,
        url_of: &dyn Fn(&Artwork) -> Result<String>,
    ) -> Result<String> {
        let element = |drawn| {
            Ok(match drawn {
                Drawn::Fill { path, colour } => {
                    format!(r#"<path d="{path}" {}/>"#, paint("fill", colour))
                }
                Drawn::Stroke { path, colour, width, style } => {
                    let style = match style {
                        StrokeStyle::Round => r#"stroke-linecap="round""#.into(),
                        StrokeStyle::Dashed([on, off]) => {
                            format!(r#"stroke-dasharray="{on} {off}""#)
                        }
                        StrokeStyle::Clipped(clip) => self.clip(&clip),
                    };
                    format!(
                        r#"<path d="{path}" fill="none" {} stroke-width="{width}" {style}/>"#,
                        paint("stroke", colour)
                    )
                }
                Drawn::Text(label) => self.text(label),
                Drawn::Image { image, clip } => self.image(image, &clip, url_of(&image.artwork)?),
            })
        };
        frame.drawn().into_iter().map(element).collect()
    }
}

/// Its labels, for whoever cannot see it.
pub fn description(frame: &Frame) -> String {
    let labels = Vec::from_iter(
        frame.labels().map(|label| label.run.text.trim()).filter(|text| !text.is_empty()),
    );
    printable(&labels.join(" ")).into()
}

/// A whole file, which shows `window` at a size in pixels.
pub fn file(
    frame: &Frame,
    window: Rect,
    [width, height]: [u32; 2],
    url_of: &dyn Fn(&Artwork) -> Result<String>,
) -> Result<String> {
    let (mut definitions, [x, y, across, down]) = (Definitions::default(), window.in_tenths());
    let shapes = definitions.shapes(frame, url_of)?;
    Ok(format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="{}" role="img" aria-label="{}">{}<rect x="{x}" y="{y}" width="{across}" height="{down}" fill="{}"/>{shapes}</svg>"#,
        view_box(window),
        escape(description(frame)),
        definitions.to_markup(),
        frame.background.to_hex(),
    ))
}

/// What an image of any size shows of the stage, as a renderer would place it.
pub fn window_on(frame: &Frame, size_px: [u32; 2]) -> Rect {
    let Letterbox { scale, offset_px: [left, top] } = Letterbox::new(frame.aspect, size_px);
    Rect::new(-left / scale, -top / scale, size_px[0] as f32 / scale, size_px[1] as f32 / scale)
}

pub fn url_of_file(artwork: &Artwork) -> Result<String> {
    Ok(data_url(&artwork.to_share("image")?))
}

pub fn still(frame: &Frame, size_px: [u32; 2]) -> Result<String> {
    file(frame, window_on(frame, size_px), size_px, &url_of_file)
}

/// As [`file`], in pixels. Needs no graphics driver.
pub fn png(
    frame: &Frame,
    window: Rect,
    size_px: [u32; 2],
    url_of: &dyn Fn(&Artwork) -> Result<String>,
) -> Result<Vec<u8>> {
    // A drawing within a drawing is not drawn, so it goes in as pixels.
    let url_of_pixels = |artwork: &Artwork| {
        let url = url_of(artwork)?;
        let drawing = url.strip_prefix("data:image/svg+xml;base64,");
        let Some(Ok(drawing)) = drawing.map(|it| BASE64_STANDARD.decode(it)) else {
            return Ok(url);
        };
        let sides = [artwork.aspect, 1.0 / artwork.aspect].map(|ratio| ratio.min(1.0));
        let size_px = sides.map(|side| (side * size_px[0] as f32).ceil() as u32);
        Ok(data_url(&to_png(drawing, size_px)?))
    };
    to_png(file(frame, window, size_px, &url_of_pixels)?.into_bytes(), size_px)
}

fn to_png(svg: Vec<u8>, size_px: [u32; 2]) -> Result<Vec<u8>> {
    let artwork = Arc::new(Artwork::read("figure", svg)?);
    let (pixels, mut file) = (Image::whole(&artwork, Rect::default()).pixels(size_px), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, size_px[0], size_px[1]);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.map_err(|cause| Problem::new(cause.to_string())).map(|()| file)
}
