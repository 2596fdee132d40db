//! The two palettes.

use yarnscope_core::trace::UserId;

use super::Colour;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    #[default]
    Dark,
    Light,
}

/// How many users or queues have a colour of their own.
pub const OWNER_COLOURS: usize = 6;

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
    owners: [Colour; OWNER_COLOURS],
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
    owners: [
        hex(0x4AABF7),
        hex(0xE878C0),
        hex(0xA0F2F6),
        hex(0x9468F5),
        hex(0xCBC2FF),
        hex(0x22938A),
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
    limit: hex(0x936B02),
    limit_fill: hex(0xF2BC00),
    wash: hex(0xE8E3D6),
    refusal: hex(0x9D1904),
    pass: hex(0x035A35),
    what_if: hex(0x4B3FB5),
    what_if_wash: hex(0xE6E2FF),
    owners: [
        hex(0x1E71D5),
        hex(0xCB1D7A),
        hex(0x3D6E80),
        hex(0x5F08BB),
        hex(0x491C67),
        hex(0x093031),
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
    /// A user's or a queue's colour. Those past the last share a grey.
    pub fn owner(&self, index: usize) -> Colour {
        self.owners.get(index).copied().unwrap_or(self.muted)
    }

    pub fn user_ink(&self, user: UserId) -> Colour {
        self.owner(user.index())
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
    fn no_owner_is_near_the_limit_in_hue() {
        for palette in [Theme::Dark, Theme::Light].map(Theme::palette) {
            for owner in palette.owners {
                let apart = (hue_degrees(owner) - hue_degrees(palette.limit)).abs();
                assert!(apart.min(360.0 - apart) > 60.0, "{owner:?}");
            }
        }
    }
}
