//! The two palettes.

use super::Colour;
use crate::trace::UserId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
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
    pub free: Colour,
    pub rule: Colour,
    pub text: Colour,
    pub operand: Colour,
    pub muted: Colour,
    pub limit: Colour,
    pub wash: Colour,
    pub refusal: Colour,
    pub pass: Colour,
    pub what_if: Colour,
    pub what_if_wash: Colour,
    /// Whether fills need an outline to stand out from the background.
    pub has_outlines: bool,
    user_inks: [Colour; 5],
    attempt_inks: [Colour; 2],
}

const fn hex(rgb: u32) -> Colour {
    Colour::hex(rgb)
}

/// Text on a user's fill, in both themes.
pub const ON_FILL: Colour = hex(0x10141C);
// These stay apart under protanopia, deuteranopia and tritanopia.
const USER_FILLS: [Colour; 5] =
    [hex(0x62B6F7), hex(0xF5B273), hex(0x8FE3C0), hex(0xE3C6F5), hex(0xD96AA0)];
const LATER_USER_FILL: Colour = hex(0x96A2B6);
const ATTEMPT_FILLS: [Colour; 2] = [hex(0x7468DC), hex(0x2C9A8E)];

static DARK: Palette = Palette {
    background: hex(0x10141C),
    tray: hex(0x1A202C),
    card: hex(0x1A202C),
    free: hex(0x283142),
    rule: hex(0x6B778C),
    text: hex(0xF2F4F8),
    operand: hex(0xCBD3E0),
    muted: hex(0x96A2B6),
    limit: hex(0xFFD452),
    wash: hex(0x2E2A1A),
    refusal: hex(0xFF7F6B),
    pass: hex(0x5FD3A6),
    what_if: hex(0xC3BBFF),
    what_if_wash: hex(0x2C2B4D),
    has_outlines: false,
    user_inks: USER_FILLS,
    attempt_inks: [hex(0xA79FF5), hex(0x45BFB1)],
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
    limit: hex(0x855A00),
    wash: hex(0xFCEFC4),
    refusal: hex(0xBC2F1B),
    pass: hex(0x0B7351),
    what_if: hex(0x4B3FB5),
    what_if_wash: hex(0xE6E2FF),
    has_outlines: true,
    user_inks: [hex(0x0F62AB), hex(0x9A4F00), hex(0x0B6B4E), hex(0x7444A3), hex(0xA22C62)],
    attempt_inks: [hex(0x5246BE), hex(0x136B62)],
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
    pub fn user_fill(&self, user: UserId) -> Colour {
        USER_FILLS.get(user.index()).copied().unwrap_or(LATER_USER_FILL)
    }

    /// The user's colour for text and outlines.
    pub fn user_ink(&self, user: UserId) -> Colour {
        self.user_inks.get(user.index()).copied().unwrap_or(self.operand)
    }

    /// The fill and the ink of an earlier attempt's containers.
    pub fn attempt(&self, attempt: u32) -> (Colour, Colour) {
        let turn = (attempt as usize + 1) % 2;
        (ATTEMPT_FILLS[turn], self.attempt_inks[turn])
    }
}
