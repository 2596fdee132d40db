//! The two palettes.

use super::Colour;
use crate::story::{Ink, QUEUE_COLOURS, Tone, USER_COLOURS};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

#[derive(Debug)]
pub struct Palette {
    pub background: Colour,
    pub tray: Colour,
    pub card: Colour,
    /// A cell that nothing holds.
    pub free: Colour,
    pub rule: Colour,
    pub text: Colour,
    /// The scheduler, and a length that is nobody's yet.
    pub operand: Colour,
    pub muted: Colour,
    /// Text on an owner's fill.
    pub on_fill: Colour,
    /// Yellow is for limits and nothing else: `limit` for text and edges, `limit_fill` for the rest.
    pub limit: Colour,
    pub limit_fill: Colour,
    /// Behind a row that is lit.
    pub wash: Colour,
    pub refusal: Colour,
    pub pass: Colour,
    pub what_if: Colour,
    pub what_if_wash: Colour,
    users: [Colour; USER_COLOURS.len()],
    queues: [Colour; QUEUE_COLOURS.len()],
}

const fn hex(rgb: u32) -> Colour {
    Colour::hex(rgb)
}

static DARK: Palette = Palette {
    background: hex(0x10141C),
    tray: hex(0x1A202C),
    card: hex(0x1A202C),
    free: hex(0x283142),
    rule: hex(0x6B778C),
    text: hex(0xF2F4F8),
    operand: hex(0xCBD3E0),
    muted: hex(0x96A2B6),
    on_fill: hex(0x10141C),
    limit: hex(0xFFD23F),
    limit_fill: hex(0xFFD23F),
    wash: hex(0x252D3E),
    refusal: hex(0xF8563C),
    pass: hex(0x2FDF9B),
    what_if: hex(0xC3BBFF),
    what_if_wash: hex(0x2C2B4D),
    users: [
        hex(0x4AABF7),
        hex(0xE878C0),
        hex(0x7FE9EE),
        hex(0x9468F5),
        hex(0xCBC2FF),
        hex(0x22938A),
    ],
    queues: [
        hex(0xCDB999),
        hex(0x8DA4BC),
        hex(0x93B394),
        hex(0xC08F78),
        hex(0xB79AB0),
        hex(0xA3A577),
    ],
};

static LIGHT: Palette = Palette {
    background: hex(0xFBF9F4),
    tray: hex(0xF0ECE2),
    card: hex(0xFFFFFF),
    free: hex(0xDFD9CB),
    rule: hex(0x857F72),
    text: hex(0x1B2230),
    operand: hex(0x333B4A),
    muted: hex(0x565E6C),
    on_fill: hex(0xFFFFFF),
    limit: hex(0x8A6300),
    limit_fill: hex(0xA87700),
    wash: hex(0xE8E3D6),
    refusal: hex(0xC22E05),
    pass: hex(0x035A35),
    what_if: hex(0x4B3FB5),
    what_if_wash: hex(0xE6E2FF),
    users: [
        hex(0x1E71D5),
        hex(0xC2218F),
        hex(0x087F96),
        hex(0x7328CF),
        hex(0x2A2A7A),
        hex(0x0B5147),
    ],
    queues: [
        hex(0x7A6540),
        hex(0x4B647E),
        hex(0x4B6C4E),
        hex(0x8A5540),
        hex(0x7D5673),
        hex(0x62632F),
    ],
};

impl Theme {
    pub fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &DARK,
            Self::Light => &LIGHT,
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }
}

impl Palette {
    pub fn ink(&self, ink: Ink) -> Colour {
        match ink {
            Ink::Grey => self.muted,
            Ink::User(index) => self.users[index],
            Ink::Queue(index) => self.queues[index],
            Ink::Own(rgb) => self.legible(Colour::hex(rgb)),
        }
    }

    /// `None` for a tone with no colour of its own.
    pub fn tone(&self, tone: Tone) -> Option<Colour> {
        match tone {
            Tone::Plain | Tone::Strong => None,
            Tone::Limit => Some(self.limit),
            Tone::Refusal => Some(self.refusal),
            Tone::Pass => Some(self.pass),
            Tone::Owner(ink) => Some(self.ink(ink)),
        }
    }

    /// `colour`, moved towards the text's only as far as large type needs.
    pub fn legible(&self, colour: Colour) -> Colour {
        self.with_contrast(colour, 3.5)
    }

    /// As far as a page's running text needs, on the background or on a tray.
    pub fn readable(&self, colour: Colour) -> Colour {
        self.with_contrast(colour, 5.4)
    }

    fn with_contrast(&self, colour: Colour, least_contrast: f32) -> Colour {
        let luminance = |Colour([red, green, blue, _]): Colour| {
            let linear = |channel: u8| (f32::from(channel) / 255.0).powf(2.2);
            0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05
        };
        let stands_out = |colour: &Colour| {
            let contrast = luminance(*colour) / luminance(self.background);
            contrast.max(contrast.recip()) >= least_contrast
        };
        let mut steps = (0..20).map(|step| colour.towards(self.text, step as f32 / 20.0));
        steps.find(stands_out).unwrap_or(self.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hue_degrees(colour: Colour) -> f32 {
        let [red, green, blue, _] = colour.0.map(f32::from);
        (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
    }

    #[test]
    fn queues_are_duller_than_any_user_and_a_limit_stands_out() {
        let chroma = |Colour([red, green, blue, _]): &Colour| {
            red.max(green).max(blue) - red.min(green).min(blue)
        };
        for palette in [Theme::Dark, Theme::Light].map(Theme::palette) {
            assert!(
                palette
                    .queues
                    .iter()
                    .all(|queue| chroma(queue) < 80 && !palette.users.contains(queue))
            );
            assert_eq!(palette.legible(palette.limit_fill), palette.limit_fill);
        }
    }

    #[test]
    fn no_user_is_near_the_limit_in_hue() {
        for palette in [Theme::Dark, Theme::Light].map(Theme::palette) {
            for owner in palette.users {
                let apart = (hue_degrees(owner) - hue_degrees(palette.limit)).abs();
                assert!(apart.min(360.0 - apart) > 60.0, "{owner:?}");
            }
        }
    }
}
