//! The stage's shapes as paths. Measures are the stage's, but `y` runs upwards from its top.

use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::SQRT_2,
    io,
};

use pdf_writer::{Content, Name, Ref, types::LineCapStyle};
use yarnscope_film::frame::{Colour, Image, Label, Line, Rect, Shape, Tile, point};

use super::{document::Document, fonts::Fonts};

#[derive(Default)]
pub struct Painter {
    fonts: Fonts,
    opacities: BTreeSet<u8>,
    /// By the artwork and its size in pixels.
    images: BTreeMap<(u64, [u32; 2]), Ref>,
}

impl Painter {
    /// An image gets `image_scale` pixels for each of the stage's.
    pub fn paint(
        &mut self,
        shapes: &[Shape],
        image_scale: f32,
        content: &mut Content,
        document: &mut Document,
    ) -> io::Result<()> {
        for shapes in shapes.chunk_by(Shape::merges_with) {
            content.save_state();
            match &shapes[0] {
                Shape::Tile(tile) => self.tile(tile, content),
                Shape::Line(Line { from, to, width, colour }) => {
                    self.ink(*colour, content)
                        .set_line_width(*width)
                        .set_line_cap(LineCapStyle::RoundCap);
                    content.move_to(from.x, -from.y).line_to(to.x, -to.y).stroke();
                }
                Shape::Patch(first) => {
                    self.ink(first.colour, content);
                    for [start, rest @ ..] in shapes.iter().filter_map(Shape::corners) {
                        content.move_to(start.x, -start.y);
                        rest.iter().for_each(|corner| _ = content.line_to(corner.x, -corner.y));
                    }
                    content.fill_nonzero();
                }
                Shape::Label(label) => self.label(
                    &Label { origin: point(label.origin.x, -label.origin.y), ..label.clone() },
                    content,
                ),
                Shape::Image(image) => self.image(image, image_scale, content, document)?,
            }
            content.restore_state();
        }
        Ok(())
    }

    /// Takes its origin as it stands.
    pub fn label(&mut self, label: &Label, content: &mut Content) {
        self.ink(label.colour, content);
        self.fonts.show(content, label);
    }

    pub fn ink<'a>(
        &mut self,
        Colour([red, green, blue, alpha]): Colour,
        content: &'a mut Content,
    ) -> &'a mut Content {
        let [red, green, blue] = [red, green, blue].map(|channel| f32::from(channel) / 255.0);
        self.opacities.insert(alpha);
        content.set_parameters(Name(format!("A{alpha}").as_bytes()));
        content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue)
    }

    fn tile(&mut self, tile: &Tile, content: &mut Content) {
        let Tile { rect, radius, outline_width, .. } = *tile;
        if !tile.fill.is_clear() {
            rounded(rect, radius, self.ink(tile.fill, content)).fill_nonzero();
        }
        if !tile.hatch.is_clear() {
            rounded(rect, radius, content.save_state()).clip_nonzero().end_path();
            self.ink(tile.hatch, content).set_line_width(Tile::HATCH_WIDTH);
            let (step, around) = (Tile::HATCH_PERIOD * SQRT_2, rect.grown(Tile::HATCH_WIDTH));
            for stripe in ((around.x + around.y) / step) as i32
                ..=((around.right() + around.bottom()) / step) as i32
            {
                let sum = stripe as f32 * step;
                content
                    .move_to(sum - around.y, -around.y)
                    .line_to(sum - around.bottom(), -around.bottom());
            }
            content.stroke().restore_state();
        }
        if !tile.outline.is_clear() && outline_width > 0.0 {
            self.ink(tile.outline, content).set_line_width(outline_width);
            content.set_dash_pattern(Tile::DASHES.into_iter().filter(|_| tile.is_dashed), 0.0);
            rounded(rect.grown(-outline_width / 2.0), radius - outline_width / 2.0, content)
                .stroke();
        }
    }

    fn image(
        &mut self,
        image: &Image,
        scale: f32,
        content: &mut Content,
        document: &mut Document,
    ) -> io::Result<()> {
        let size_px = image.size_px(scale);
        let key = (image.artwork.id, size_px);
        let id = match self.images.get(&key) {
            Some(id) => *id,
            None => document.add_image(&image.pixels(size_px), size_px)?,
        };
        self.images.insert(key, id);
        let Image { rect, clip, radius, opacity, .. } = *image;
        self.ink(Colour::hex(0).faded(opacity), content);
        rounded(clip.within(rect), radius, content).clip_nonzero().end_path();
        content.transform([rect.width, 0.0, 0.0, rect.height, rect.x, -rect.bottom()]);
        content.x_object(Name(format!("I{}", id.get()).as_bytes()));
        Ok(())
    }

    /// Adds all that it has named to the document.
    pub fn finish(self, document: &mut Document) -> io::Result<()> {
        let opacity = |alpha: u8| {
            let fraction = f32::from(alpha) / 255.0;
            let id = document.add(|chunk, id| {
                _ = chunk.ext_graphics(id).non_stroking_alpha(fraction).stroking_alpha(fraction)
            })?;
            Ok((format!("A{alpha}"), id))
        };
        let opacities = self.opacities.into_iter().map(opacity).collect::<io::Result<_>>()?;
        let images = self.images.into_values().map(|id| (format!("I{}", id.get()), id)).collect();
        let fonts = self.fonts.embed_in(document)?;
        document.set_resources(&[("Font", fonts), ("ExtGState", opacities), ("XObject", images)])
    }
}

fn rounded(rect: Rect, radius: f32, content: &mut Content) -> &mut Content {
    // How far from a corner the handles of a quarter circle lie, in radii.
    const HANDLE: f32 = 0.4477;
    let radius = radius.min(rect.width.min(rect.height) / 2.0).max(0.0);
    let (left, right, top, foot, handle) =
        (rect.x, rect.right(), -rect.y, -rect.bottom(), HANDLE * radius);
    content.move_to(left + radius, top).line_to(right - radius, top);
    content
        .cubic_to(right - handle, top, right, top - handle, right, top - radius)
        .line_to(right, foot + radius);
    content
        .cubic_to(right, foot + handle, right - handle, foot, right - radius, foot)
        .line_to(left + radius, foot);
    content
        .cubic_to(left + handle, foot, left, foot + handle, left, foot + radius)
        .line_to(left, top - radius);
    content.cubic_to(left, top - handle, left + handle, top, left + radius, top).close_path()
}
