//! Writes a page so that a failure leaves any earlier one working.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use yarnscope_core::error::{Problem, Result};
use yarnscope_host::{
    files,
    output::{self, Delivery, Written},
};

use super::{
    Assets, Kit,
    html::{MARK, Page},
};

const ASSET_FOLDER: &str = "yarnscope-assets";
const PREVIEW: &str = "preview.png";
const HEAD_BYTES: u64 = 1 << 16;

pub enum Destination {
    File(PathBuf),
    Site(PathBuf),
}

impl Destination {
    /// Refuses some other page, whose site would break even with a copy kept.
    pub fn of(path: &Path) -> Result<Self> {
        let name = path.display();
        let extension = path.extension().map(|it| it.to_string_lossy().to_ascii_lowercase());
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(['/', '\\']);
        let destination = match extension.as_deref() {
            _ if is_folder => Self::Site(path.into()),
            Some("html" | "htm") => Self::File(path.into()),
            None if !path.exists() => Self::Site(path.into()),
            _ => {
                return Err(Problem::new(say!("output-neither-html-file", name))
                    .help(said!("output-end-name-html")));
            }
        };
        let page = destination.page();
        if output::is_foreign(&page) {
            let mut head = Vec::new();
            (fs::File::open(&page).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)))
                .map_err(|cause| output::cannot_write(&page, cause))?;
            if memchr::memmem::find(&head, MARK.as_bytes()).is_none() {
                let message = say!("output-not-page-yarnscope", page = page.display());
                return Err(Problem::new(message).help(said!("output-move-away-write")));
            }
        }
        Ok(destination)
    }

    pub fn page(&self) -> PathBuf {
        match self {
            Self::File(path) => path.clone(),
            Self::Site(folder) => folder.join("index.html"),
        }
    }

    /// The first page is the index.
    pub(super) fn write(&self, mut pages: Vec<Page>, assets: Assets, kit: &Kit) -> Result<Written> {
        let url = |name: &str, bytes: &[u8]| format!("{ASSET_FOLDER}/{}", file_name(name, bytes));
        let listed: Value = assets.0.iter().map(|(name, bytes)| {
            (name, json!({ "url": matches!(self, Self::Site(_)).then(|| url(name, bytes)), "bytes": bytes.len() }))
        }).collect();
        pages.iter_mut().for_each(|page| page.manifest["assets"] = listed.clone());
        let Self::Site(site) = self else {
            return output::write(&self.page(), pages[0].to_html(kit, &assets, None).as_bytes());
        };
        let folder = site.join(ASSET_FOLDER);
        fs::create_dir_all(&folder).map_err(|cause| {
            Problem::new(say!("output-cannot-make", folder = folder.display(), cause))
        })?;
        let previews = pages.iter().filter_map(|page| Some((PREVIEW, page.preview.as_ref()?)));
        let (mut delivery, mut names) = (Delivery::default(), Vec::new());
        for (name, bytes) in
            assets.0.iter().map(|(name, bytes)| (name.as_str(), bytes)).chain(previews)
        {
            let name = file_name(name, bytes);
            if !names.contains(&name) {
                delivery.write(&folder.join(&name), bytes)?;
                names.push(name);
            }
        }
        for (index, page) in pages.iter().enumerate().rev() {
            let html = page.to_html(
                kit,
                &Assets::default(),
                page.preview.as_ref().map(|png| url(PREVIEW, png)).as_deref(),
            );
            delivery.write(
                &if index == 0 { self.page() } else { site.join(&page.file_name) },
                html.as_bytes(),
            )?;
        }
        // An earlier story's files must not stay on offer.
        for stale in files::names_in(&folder).filter(|name| !names.contains(name)) {
            let path = folder.join(&stale);
            if is_named_after_its_content(&stale, &path) {
                fs::remove_file(&path).map_err(|cause| output::cannot_write(&path, cause))?;
            }
        }
        Ok(delivery.finish())
    }
}

const HASH_DIGITS: usize = 12;

/// After its content, so that no cache can pair a new page with an old file.
fn file_name(name: &str, bytes: &[u8]) -> String {
    format!("{}-{name}", hash_of(bytes))
}

fn hash_of(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..HASH_DIGITS / 2].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Which shows that it is an asset, and has not been edited.
fn is_named_after_its_content(name: &str, path: &Path) -> bool {
    let hash = name.split_once('-').map_or("", |(hash, _)| hash);
    hash.len() == HASH_DIGITS
        && path.is_file()
        && fs::read(path).is_ok_and(|bytes| hash_of(&bytes) == hash)
}
