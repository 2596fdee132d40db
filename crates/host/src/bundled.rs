//! The scenes that the program carries.

use std::sync::OnceLock;

/// Names and texts.
type Texts = &'static [(&'static str, &'static str)];

pub struct Bundle {
    /// In listing order.
    pub scenes: Texts,
    /// By the names that the scenes give them.
    pub images: Texts,
}

static BUNDLE: OnceLock<&Bundle> = OnceLock::new();

pub fn hand_in(bundle: &'static Bundle) {
    BUNDLE.get_or_init(|| bundle);
}

fn bundle() -> &'static Bundle {
    BUNDLE.get().unwrap_or(&&Bundle { scenes: &[], images: &[] })
}

fn find(texts: Texts, name: &str) -> Option<&'static str> {
    texts.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

pub fn names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    bundle().scenes.iter().map(|(name, _)| *name)
}

/// The one that opens when no scene is named.
pub fn first() -> &'static str {
    names().next().unwrap_or_default()
}

pub fn text(name: &str) -> Option<&'static str> {
    find(bundle().scenes, name)
}

pub fn image(name: &str) -> Option<&'static str> {
    find(bundle().images, name)
}
