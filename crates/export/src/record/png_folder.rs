//! A folder of numbered PNGs. It replaces the frames of an earlier recording, and nothing else.

use std::{
    collections::BTreeSet,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, BufReader},
    path::{Path, PathBuf},
};

use yarnscope_core::error::Result;
use yarnscope_film::story::Story;
use yarnscope_host::output::{self, Delivery, Written};

use super::{
    Phase, Progress, Request,
    camera::Camera,
    clip::Clip,
    draft::{Draft, cannot_write},
    pixels::{PNG_MARK, Pixels, RgbPixels},
};

pub fn write(story: &Story, request: &Request, progress: &Progress) -> Result<Written> {
    let folder = &request.path;
    let failed = |cause| cannot_write(folder, cause);
    let clip = Clip::of(&request.span_in(story)?, request.fps)?;
    let draft = if folder.exists() {
        earlier_frames(folder)?;
        Draft::inside(folder, folder)?
    } else {
        Draft::beside(folder)?
    };
    let frames = draft.path_of("frames");
    fs::create_dir(&frames).map_err(failed)?;

    let mut camera = Camera::new(story, request, progress)?;
    progress.start(Phase::Drawing, clip.frame_count());
    let (mut picture, mut png, mut number) = (RgbPixels::new(request.size_px), Vec::new(), 0);
    let written = camera.shoot(clip.times_s(), |pieces| {
        if !pieces.is_empty() {
            picture.paste(pieces)?;
            png = picture.to_png(png::Compression::Fast)?;
        }
        fs::write(frames.join(frame_name(number)), &png)?;
        number += 1;
        Ok(())
    });
    written?.map_err(failed)?;

    progress.check()?;
    fs::create_dir_all(folder).map_err(failed)?;
    let mut delivery = Delivery::default();
    let names: BTreeSet<OsString> =
        (0..clip.frame_count()).map(|number| frame_name(number).into()).collect();
    for path in earlier_frames(folder)? {
        if path.file_name().is_some_and(|name| !names.contains(name)) {
            delivery.clear_away(&path)?;
        }
    }
    names.iter().try_for_each(|name| delivery.move_in(&frames.join(name), &folder.join(name)))?;
    Ok(Written { paths: vec![folder.clone()], ..delivery.finish() })
}

fn frame_name(number: u64) -> String {
    format!("frame-{number:06}.png")
}

fn is_frame_name(name: &OsStr) -> bool {
    let number = || name.to_str()?.strip_prefix("frame-")?.strip_suffix(".png")?.parse().ok();
    number().is_some_and(|number| *name == *frame_name(number))
}

/// Fails if the folder holds some other program's frames.
fn earlier_frames(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut frames = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| cannot_write(folder, cause))? {
        let entry = entry.map_err(|cause| cannot_write(folder, cause))?;
        if !is_frame_name(&entry.file_name()) {
            continue;
        }
        let is_file = entry.file_type().is_ok_and(|kind| kind.is_file());
        if !(is_file && has_our_mark(&entry.path()).unwrap_or(false)) {
            let cause =
                say!("png-folder-yarnscope-did-not", file_name = entry.file_name().display());
            return Err(cannot_write(folder, cause).help(said!("png-folder-move-away-name")));
        }
        output::check(&entry.path())?;
        frames.push(entry.path());
    }
    Ok(frames)
}

fn has_our_mark(path: &Path) -> io::Result<bool> {
    let reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
    let chunks = &reader.info().uncompressed_latin1_text;
    Ok(chunks.iter().any(|chunk| [chunk.keyword.as_str(), chunk.text.as_str()] == PNG_MARK))
}
