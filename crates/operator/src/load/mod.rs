//! Opens whatever stands for a scene: a file, a bundled name, or a cluster's replies.

#[cfg(test)]
mod tests;

use std::{path::Path, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result, likely},
    scene::{
        Configured, Document, Flaw, Folder, Origin, Release, Run, Scene, Shelf, flaws_of,
        full_width_markup,
    },
    source::Source,
};
use yarnscope_host::{bundled, files};
use yarnscope_words::Language;

use crate::{
    config::{ClusterOptions, Configuration, ReleaseOption, looks_like_configuration},
    evidence::{Evidence, is_folder_or_url},
};

pub fn open(name: &Path) -> Result<Scene> {
    open_as(name, None)
}

/// A `release` takes the place of each run's own.
pub fn open_as(name: &Path, release: Option<Release>) -> Result<Scene> {
    if is_folder_or_url(name) {
        let options =
            ClusterOptions { release: ReleaseOption { hadoop: release }, ..Default::default() };
        return Evidence::of(name)?.to_scene(&options, Language::of_reader());
    }
    load(&find(Some(name), name)?, release)
}

/// Whatever files there are.
pub fn open_bundled(name: &str) -> Result<Scene> {
    load(&find(None, Path::new(name))?, None)
}

/// For a file that has been read.
pub fn from_source(source: Arc<Source>, release: Option<Release>) -> Result<Scene> {
    load(&document_of(source), release)
}

fn load(document: &Document, release: Option<Release>) -> Result<Scene> {
    if looks_like_configuration(&document.source.text) {
        let name = &document.source.name;
        return Err(Problem::new(say!("load-not-scene", name))
            .help(say!("load-if-scheduler-configuration", name)));
    }
    let scene = Scene::load(document, &Files, release)?;
    // Its images and code are read only when it is told.
    scene.files.iter().for_each(|path| yarnscope_host::output::spare(path));
    Ok(scene)
}

fn document_of(source: Arc<Source>) -> Document {
    let identity = files::identity(&source.path).unwrap_or_else(|| source.path.clone());
    Document { identity, ..Document::of_file(source) }
}

/// Looks at `path`, and then among the bundled scenes.
fn find(path: Option<&Path>, name: &Path) -> Result<Document> {
    let shown = name.display().to_string();
    match (path, bundled::text(&shown)) {
        (Some(path), text)
            if files::exists(path) && !(files::is_folder(path) && text.is_some()) =>
        {
            files::read(path).map(document_of)
        }
        (_, Some(text)) => {
            let source = Source::new(name, text.into());
            Ok(Document { source, folder: Folder::Bundled, identity: name.into() })
        }
        (path, None) => {
            let all = Vec::from_iter(bundled::names()).join(", ");
            let help = match likely_name(name, path) {
                Some(name) => say!("error-did-you-mean", name),
                None => say!("load-bundled-scenes", all),
            };
            Err(Problem::new(say!("load-there-no-file", shown)).help(help))
        }
    }
}

/// A bundled scene, or a file in the folder where `path` would be, whose name is close.
fn likely_name(name: &Path, path: Option<&Path>) -> Option<String> {
    const MOST_LOOKED_AT: usize = 2_000;
    let folder = path.and_then(Path::parent).map(|folder| Path::new(".").join(folder));
    let neighbours: Vec<String> =
        folder.iter().flat_map(|folder| files::names_in(folder)).take(MOST_LOOKED_AT).collect();
    let file = likely(name.file_name()?.to_str()?, neighbours.iter().map(String::as_str));
    match file {
        Some(file) => Some(name.with_file_name(file).display().to_string()),
        None => likely(name.file_stem()?.to_str()?, bundled::names()).map(Into::into),
    }
}

/// Only the scene itself may come through a pipe, so this refuses one.
#[derive(Debug)]
struct Files;

impl Shelf for Files {
    fn typing_slips(&self, scene: &Arc<Source>) -> Vec<Problem> {
        full_width_markup(scene)
    }

    fn scene(&self, folder: &Folder, name: &str) -> Result<Document> {
        let path = folder.path_of(name);
        path.as_deref().map_or(Ok(()), files::refuse_special)?;
        find(path.as_deref(), Path::new(name))
    }

    fn bytes(&self, folder: &Folder, name: &str, limit_mb: usize) -> Result<Vec<u8>> {
        match folder.path_of(name) {
            Some(path) => {
                files::refuse_special(&path).and_then(|()| files::read_bytes(&path, limit_mb))
            }
            None => bundled::image(name)
                .map(|text| text.as_bytes().to_vec())
                .ok_or_else(|| Problem::new(say!("load-there-no-bundled", name))),
        }
    }

    fn configure(&self, name: &str, run: &mut Run, origin: &Origin) -> Result<Configured> {
        let path = origin.folder.path_of(name).unwrap_or_else(|| name.into());
        files::refuse_special(&path)?;
        let source = files::read(&path)?;
        let mut file = Configuration::read(&source, run)?;
        file.add_features(run);
        let mut place = |flaw: Flaw| match flaw.keys.first() == Some(&"queues".into()) {
            true => file.place(run, flaw),
            false => origin.point(&flaw.keys, flaw.problem),
        };
        let doubts = flaws_of(run).map_err(&mut place)?;
        let mut warnings = doubts.into_iter().map(place).collect();
        file.add_warnings(run, Language::of_reader(), &mut warnings);
        Ok(Configured { document: document_of(source), warnings, unmodelled: file.unmodelled() })
    }
}
