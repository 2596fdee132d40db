//! A real cluster as it is now: the ResourceManager's replies, fetched or saved, made into a scene.

#[cfg(not(target_family = "wasm"))]
mod anonymous;
mod apps;
mod differences;
#[cfg(not(target_family = "wasm"))]
mod fetch;
mod fields;
mod live;
mod nodes;
mod packing;
mod queues;
mod rebuild;
mod replies;
mod resources;
#[cfg(not(target_family = "wasm"))]
mod saving;
mod stand_ins;
mod steps;
#[cfg(test)]
mod tests;
mod undrawn;

use std::path::Path;

use yarnscope_core::error::Result;
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

#[cfg(not(target_family = "wasm"))]
pub use self::{
    anonymous::{Anonymity, anonymise_run},
    fetch::{Access, fetch},
};
pub use self::{
    apps::{Ask, asks, usages},
    fields::*,
    live::*,
    rebuild::{Snapshot, Wait},
    replies::{MAX_REPLY_MB, Replies},
    resources::*,
    undrawn::Obstacle,
};
use crate::config::ClusterOptions;

pub fn as_url(name: &Path) -> Option<&str> {
    let is_web = |scheme: &str| ["http", "https"].iter().any(|it| it.eq_ignore_ascii_case(scheme));
    name.to_str().filter(|text| text.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)))
}

/// Whether a command's argument is a folder of replies or a ResourceManager's URL.
pub fn is_named(name: &Path) -> bool {
    as_url(name).is_some()
        || files::is_folder(name) && bundled::text(&name.display().to_string()).is_none()
}

pub fn open(name: &Path, options: &ClusterOptions, language: Language) -> Result<Snapshot> {
    Snapshot::of(&Replies::named(name)?, options, language)
}

impl Replies {
    pub fn named(name: &Path) -> Result<Self> {
        match as_url(name) {
            #[cfg(not(target_family = "wasm"))]
            Some(url) => fetch(url, &Access::default()),
            _ => Self::in_folder(name),
        }
    }
}
