//! Writes a page so that a failure leaves any earlier one working.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::json;
use sha2::{Digest, Sha256};
use yarnscope_core::error::{Problem, Result};
use yarnscope_host::files;

use super::{
    Asset,
    html::{MARK, Page},
};

const ASSET_FOLDER: &str = "yarnscope-assets";
const PAGE_LIMIT_MB: usize = 1024;

pub enum Destination {
    File(PathBuf),
    Site(PathBuf),
}

impl Destination {
    /// Refuses to replace a page that yarnscope did not write.
    pub fn of(path: &Path) -> Result<Self> {
        let name = path.display();
        let extension = path.extension().map(|it| it.to_string_lossy().to_ascii_lowercase());
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(['/', '\\']);
        let destination = match extension.as_deref() {
            _ if is_folder => Self::Site(path.into()),
            Some("html" | "htm") => Self::File(path.into()),
            None if !path.exists() => Self::Site(path.into()),
            _ => {
                return Err(Problem::new(format!("{name} is neither an HTML file nor a folder"))
                    .help("end the name in .html for one file, or in / for a site"));
            }
        };
        let page = destination.page();
        if page.is_file() {
            let earlier = files::read_bytes(&page, PAGE_LIMIT_MB)?;
            if !earlier.is_empty() && memchr::memmem::find(&earlier, MARK.as_bytes()).is_none() {
                let message = format!("{} is not a page that yarnscope wrote", page.display());
                return Err(Problem::new(message).help("move it away, or write to another name"));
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

    pub(super) fn write(&self, mut page: Page, assets: &[Asset]) -> Result<()> {
        let listed = assets.iter().map(|asset| {
            let url = matches!(self, Self::Site(_))
                .then(|| format!("{ASSET_FOLDER}/{}", file_name(asset)));
            (asset.name.clone(), json!({ "url": url, "bytes": asset.bytes.len() }))
        });
        page.manifest["assets"] = listed.collect();
        let Self::Site(site) = self else {
            return files::write_atomically(&self.page(), page.to_html(assets).as_bytes());
        };
        let folder = site.join(ASSET_FOLDER);
        fs::create_dir_all(&folder)
            .map_err(|cause| Problem::new(format!("cannot make {}: {cause}", folder.display())))?;
        let names: Vec<String> = assets.iter().map(file_name).collect();
        for (asset, name) in assets.iter().zip(&names) {
            files::write_atomically(&folder.join(name), &asset.bytes)?;
        }
        files::write_atomically(&self.page(), page.to_html(&[]).as_bytes())?;
        // An earlier story's files must not stay on offer.
        for stale in files::names_in(&folder).filter(|name| is_ours(name) && !names.contains(name))
        {
            let path = folder.join(stale);
            fs::remove_file(&path).map_err(|cause| {
                Problem::new(format!("cannot remove {}: {cause}", path.display()))
            })?;
        }
        Ok(())
    }
}

const HASH_DIGITS: usize = 12;

/// After its content, so that no cache can pair a new page with an old file.
fn file_name(asset: &Asset) -> String {
    let hash = &Sha256::digest(&asset.bytes)[..HASH_DIGITS / 2];
    let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{hash}-{}", asset.name)
}

fn is_ours(name: &str) -> bool {
    let hash = name.split_once('-').map_or("", |(hash, _)| hash);
    hash.len() == HASH_DIGITS && hash.bytes().all(|digit| digit.is_ascii_hexdigit())
}
