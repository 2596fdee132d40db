use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use yarnscope_core::error::{Problem, Result};
use yarnscope_host::{bundled, files};

const STARTER: &str = include_str!("../../scenes/starter.ron");

#[derive(clap::Args)]
pub struct New {
    /// The file to create, such as my-story.ron
    file: PathBuf,
    /// Copy this bundled story, with its images and the stories that it includes
    #[arg(long, value_name = "STORY")]
    from: Option<String>,
}

impl New {
    pub fn run(self) -> Result<()> {
        let mut copies = vec![(self.file.clone(), STARTER.to_owned())];
        if let Some(story) = &self.from {
            copies = copies_of(story, &self.file)?;
        }
        // A companion from an earlier copy serves again.
        let is_there = |(path, text): &(PathBuf, String)| {
            *path != self.file && files::read(path).is_ok_and(|found| found.text == *text)
        };
        copies.retain(|copy| !is_there(copy));
        for (index, (path, text)) in copies.iter().enumerate() {
            create(path, text).inspect_err(|_| {
                copies[..index].iter().for_each(|(written, _)| drop(fs::remove_file(written)));
            })?;
        }
        let names: Vec<_> = copies.iter().map(|(path, _)| path.display().to_string()).collect();
        let (names, name) = (names.join(", "), self.file.display());
        files::to_stdout(|out| writeln!(out, "Wrote {names}. Open it with: yarnscope {name}"))
    }
}

/// The story as `file`, and then all that it needs beside it.
fn copies_of(story: &str, file: &Path) -> Result<Vec<(PathBuf, String)>> {
    let text = bundled::text(story).ok_or_else(|| {
        Problem::new(say!("new-there-no-bundled", story)).suggest(story, bundled::names())
    })?;
    let mut copies = vec![(file.to_path_buf(), text.to_owned())];
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    for part in bundled::names() {
        let include = format!("Include({part:?})");
        if let Some(part_text) = bundled::text(part).filter(|_| text.contains(&include)) {
            let name = format!("{stem}-{part}.ron");
            copies[0].1 = copies[0].1.replace(&include, &format!("Include({name:?})"));
            copies.push((file.with_file_name(name), part_text.into()));
        }
    }
    let scene = yarnscope_operator::load::from_source(
        yarnscope_core::source::Source::new(story, text.into()),
        None,
    )?;
    let mut images: Vec<&str> = scene.runs.iter().flat_map(|run| run.file_names()).collect();
    images.extend(scene.branding.file_names());
    images.sort();
    images.dedup();
    let copy = |name| Some((file.with_file_name(name), bundled::image(name)?.to_owned()));
    copies.extend(images.into_iter().filter_map(copy));
    Ok(copies)
}

fn create(path: &Path, text: &str) -> Result<()> {
    let name = path.display();
    let create = || -> io::Result<()> {
        let mut draft = yarnscope_host::output::draft_beside(path)?;
        draft.write_all(text.as_bytes())?;
        draft.persist_noclobber(path)?;
        Ok(())
    };
    create().map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            Problem::new(say!("new-already-exists", name)).help(said!("new-choose-another-name"))
        }
        io::ErrorKind::NotFound => Problem::new(say!("new-cannot-create-folder", name)),
        // The cause would name the draft, which the user has never heard of.
        kind => Problem::new(say!("new-cannot-create", name, kind)),
    })
}
