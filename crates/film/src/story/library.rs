//! The files that a story shows, each read once.

use std::{
    collections::HashMap,
    path::{Component, Path},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Folder, Scene, Shelf},
    source::{MAX_FILE_MB, Source},
};

use super::{Brand, Ink, Inks};
use crate::artwork::Artwork;

const MAX_TOTAL_MB: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct Library {
    pub brand: Brand,
    /// For each run.
    pub inks: Vec<Arc<Inks>>,
    /// Of the whole story, for the words of a run that has only cards.
    pub users: Vec<(String, Ink)>,
    /// How many beats the runs so far have, so that an error can name its own.
    pub earlier_beats: usize,
    images: HashMap<(Folder, String), Result<Arc<Artwork>>>,
    shelf: &'static dyn Shelf,
    read_bytes: usize,
}

impl Library {
    pub fn on(shelf: &'static dyn Shelf) -> Self {
        Self { shelf, ..Self::default() }
    }

    /// A logo or a colour that cannot be used is added to `problems`.
    pub fn of(scene: &Scene, problems: &mut Vec<Problem>) -> Self {
        let mut library = Self::on(scene.shelf);
        let (branding, folder) = (&scene.branding, scene.folder());
        let mut logo = |field, name: &Option<String>| {
            let image = library.image(&folder, name.as_deref()?);
            image.map_err(|problem| problems.push(scene.at_field(field, problem))).ok()
        };
        let (logo, light_logo) =
            (logo("logo", &branding.logo), logo("light_logo", &branding.light_logo));
        let accent_rgb = branding.accent.as_deref().and_then(|accent| {
            rgb(accent).map_err(|problem| problems.push(scene.at_field("accent", problem))).ok()
        });
        Self { brand: Brand { logo, light_logo, accent_rgb }, ..library }
    }

    pub fn image(&mut self, folder: &Folder, name: &str) -> Result<Arc<Artwork>> {
        let key = (folder.clone(), name.to_owned());
        if let Some(image) = self.images.get(&key) {
            return image.clone();
        }
        let image = match self.shelf.prepared_image(name) {
            Some((id, aspect)) => Ok(Artwork::elsewhere(id, aspect)),
            None => self.read_image(folder, name),
        }
        .map(Arc::new);
        self.images.insert(key, image.clone());
        image
    }

    #[cfg(feature = "authoring")]
    fn read_image(&mut self, folder: &Folder, name: &str) -> Result<Artwork> {
        Artwork::read(name, self.read(folder, name, crate::artwork::MAX_IMAGE_MB)?)
    }

    #[cfg(not(feature = "authoring"))]
    fn read_image(&self, _: &Folder, name: &str) -> Result<Artwork> {
        Err(Problem::new(say!("shelf-scene-must-stand", name)))
    }

    pub fn text(&mut self, folder: &Folder, name: &str) -> Result<Arc<Source>> {
        // A scene may come from a stranger, and must not show or publish any file that it likes.
        let is_below = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(is_below) {
            return Err(Problem::new(say!("library-outside-scenes-folder", name))
                .help(said!("library-copy-code-there")));
        }
        let bytes = self.read(folder, name, MAX_FILE_MB)?;
        // What `publish` has prepared is UTF-8, so the player needs no other decoder.
        if cfg!(feature = "authoring") {
            Source::decode(name.into(), &bytes)
        } else {
            Ok(Source::new(name, String::from_utf8_lossy(&bytes).into()))
        }
    }

    fn read(&mut self, folder: &Folder, name: &str, limit_mb: usize) -> Result<Vec<u8>> {
        if self.read_bytes > MAX_TOTAL_MB << 20 {
            let message = say!("library-storys-images-code", max_total_mb = MAX_TOTAL_MB);
            return Err(Problem::new(message));
        }
        self.shelf.bytes(folder, name, limit_mb).inspect(|bytes| self.read_bytes += bytes.len())
    }
}

pub fn rgb(colour: &str) -> Result<u32> {
    let digits = colour.strip_prefix('#').filter(|digits| {
        matches!(digits.len(), 3 | 6) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    let doubled = |digits: &str| -> String {
        digits.chars().flat_map(|digit| std::iter::repeat_n(digit, 6 / digits.len())).collect()
    };
    digits.and_then(|digits| u32::from_str_radix(&doubled(digits), 16).ok()).ok_or_else(|| {
        Problem::new(say!("library-not-colour", colour = format!("{colour:?}")))
            .help(said!("library-write-e8590c"))
    })
}
