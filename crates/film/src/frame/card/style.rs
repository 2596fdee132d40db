//! What all cards share: colours, the author's brand, and ways of coming in.

use std::sync::Arc;

use crate::{
    artwork::Artwork,
    frame::{Colour, Image, Palette, Rect, Theme, geometry, picture::Pen, rich::Rich},
    story::{Brand, Ink, Tone, Words},
};

pub const MARGIN: f32 = 72.0;

pub struct Style<'a> {
    pub palette: &'static Palette,
    /// The author's colour, made to stand out from the background.
    pub own_accent: Option<Colour>,
    pub logo: Option<&'a Arc<Artwork>>,
}

impl<'a> Style<'a> {
    pub fn new(brand: &'a Brand, theme: Theme) -> Self {
        let palette = theme.palette();
        let (dark, light) = (brand.logo.as_ref(), brand.light_logo.as_ref());
        Self {
            palette,
            own_accent: brand.accent_rgb.map(|rgb| palette.legible(Colour::hex(rgb))),
            logo: if theme == Theme::Light { light.or(dark) } else { dark.or(light) },
        }
    }

    pub fn accent(&self) -> Colour {
        self.own_accent.unwrap_or(self.palette.ink(Ink::User(0)))
    }

    pub fn set(&self, words: &Words, size: f32, is_bold: bool) -> Rich {
        self.set_in(words, size, is_bold, [self.palette.text; 2])
    }

    /// With these colours for plain and for strong words.
    pub fn set_in(&self, words: &Words, size: f32, is_bold: bool, inks: [Colour; 2]) -> Rich {
        words.iter().fold(Rich::new(size), |rich, phrase| {
            let is_strong = phrase.tone != Tone::Plain;
            let colour = self.palette.tone(phrase.tone).unwrap_or(inks[usize::from(is_strong)]);
            rich.with(&phrase.text, is_bold || is_strong, colour)
        })
    }

    /// The logo's size when it is as large as `within` allows; zero without one.
    pub fn logo_size(&self, within: Rect) -> [f32; 2] {
        let fitted = self.logo.map(|logo| fitted(logo.aspect, within)).unwrap_or_default();
        [fitted.width, fitted.height]
    }

    pub fn draw_logo(&self, pen: &mut Pen, rect: Rect, opacity: f32) {
        if let Some(logo) = self.logo {
            pen.image(Image { opacity, ..Image::whole(logo, rect) });
        }
    }

    /// At the right of `within`. Gives the width that it takes.
    pub fn corner_logo(&self, pen: &mut Pen, within: Rect, opacity: f32) -> f32 {
        let [width, height] = self.logo_size(within);
        let top = within.centre().y - height / 2.0;
        self.draw_logo(pen, Rect::new(within.right() - width, top, width, height), opacity);
        width
    }
}

/// Draws the author's logo, if there is one, at the right of `within`. Gives the width that it takes.
pub fn logo(pen: &mut Pen, brand: &Brand, theme: Theme, within: Rect) -> f32 {
    Style::new(brand, theme).corner_logo(pen, within, 1.0)
}

/// The largest rectangle of this aspect in the middle of `within`.
pub fn fitted(aspect: f32, within: Rect) -> Rect {
    let width = within.width.min(within.height * aspect);
    Rect::centred(within.centre(), width, width / aspect)
}

/// From 0 at `from` to 1 at `to`, slow at both ends.
pub fn eased(progress: f32, from: f32, to: f32) -> f32 {
    if progress >= 1.0 {
        return 1.0;
    }
    geometry::eased(geometry::within((from, to), progress))
}

pub fn write(pen: &mut Pen, x: f32, baseline: f32, text: &Rich, opacity: f32) {
    if opacity > 0.0 {
        let mut text = text.clone();
        text.parts.iter_mut().for_each(|(_, colour)| *colour = colour.faded(opacity));
        pen.text(x, baseline, &text);
    }
}

/// Writes words that rise into their place as they are `shown`.
pub fn rise(pen: &mut Pen, x: f32, baseline: f32, text: &Rich, shown: f32) {
    write(pen, x, baseline + 0.4 * text.size * (1.0 - shown), text, shown);
}
