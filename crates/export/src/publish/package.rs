//! A scene, packed for the light player.

use yarnscope_core::{
    error::Result,
    scene::{Folder, Scene},
};
use yarnscope_film::story::{Extras, Shared};
use yarnscope_player::{Loaded, Package, PackedImage, Voice};

use crate::svg::data_url;

/// The package, and the story as the player will have it.
pub fn package_of(
    scene: &Scene,
    has_notes: bool,
    voice: Option<Voice>,
) -> Result<(Package, Loaded)> {
    // A what-if's link must fit the laboratory's copy of a bundled story as well.
    let everything = scene.top.as_ref().is_some_and(|top| top.folder == Folder::Bundled);
    let Shared { scene, files, aspects } =
        Shared::of(scene, Extras { notes: has_notes, voice: voice.is_some(), everything })?;
    let mut package =
        Package { scene: scene.to_ron(), name: scene.name, voice, ..Package::default() };
    for (name, bytes) in files {
        match aspects.get(&name) {
            Some(&aspect) => {
                package.images.push(PackedImage { name, aspect, url: data_url(&bytes) })
            }
            None => _ = package.texts.insert(name, String::from_utf8_lossy(&bytes).into()),
        }
    }
    let loaded = package.clone().load(false)?;
    Ok((Package { colourings: loaded.colourings.clone(), ..package }, loaded))
}
