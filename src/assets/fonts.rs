//! The fonts that are compiled into the program.

use yarnscope_film::frame::Face;

macro_rules! font {
    ($name:literal) => {
        include_bytes!(concat!("../../assets/fonts/", $name))
    };
}

/// A browser fetches the Chinese ones when it needs them.
pub static FONTS: &[(Face, &[u8])] = &[
    (Face::Latin, font!("Inter-Regular.otf")),
    (Face::LatinBold, font!("Inter-SemiBold.otf")),
    (Face::Mono, font!("JetBrainsMono-Regular.ttf")),
    (Face::MonoBold, font!("JetBrainsMono-Bold.ttf")),
    #[cfg(not(target_family = "wasm"))]
    (Face::Chinese, font!("NotoSansSC-Regular.otf")),
    #[cfg(not(target_family = "wasm"))]
    (Face::ChineseBold, font!("NotoSansSC-Bold.otf")),
];
