//! Piper, a neural synthesiser. It is GPL, so it runs as a program of its own, as ffmpeg does.

use std::{
    env, fs, io,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
    time::Instant,
};

use yarnscope_core::error::{Problem, Result};
use yarnscope_host::files;
use yarnscope_words::Language;

use super::{
    cache_folder, hub,
    synthesiser::{Failure, check_patience, input_of},
};
use crate::record::{Progress, process};

pub struct Piper {
    program: PathBuf,
    model: PathBuf,
}

impl Piper {
    pub fn new(choice: Option<&Path>, language: Language, progress: &Progress) -> Result<Self> {
        // Piper's other Chinese voices read pinyin, and pass over words such as alice and AM.
        let default = phrase!(language, "language-voice");
        let choice = choice.unwrap_or(Path::new(default));
        let source = hub::Source::of(choice)?;
        let piper = Self { program: find_program()?, model: source.model(progress)? };
        piper.check_settings(language, progress)?;
        Ok(piper)
    }

    /// The model and its settings.
    pub fn files(&self) -> [PathBuf; 2] {
        [self.model.clone(), self.model.with_added_extension("json")]
    }

    fn check_settings(&self, language: Language, progress: &Progress) -> Result<()> {
        let [model, path] = self.files();
        let text =
            files::read(&path).map_err(|problem| problem.help(said!("piper-piper-voice-two")))?;
        let settings: serde_json::Value = serde_json::from_str(&text.text).map_err(|cause| {
            Problem::new(say!("piper-not-voices-settings", path = path.display(), cause))
        })?;
        let name = model.file_stem().unwrap_or_default().display();
        if let Some(family) =
            settings["language"]["family"].as_str().filter(|code| *code != language.code())
        {
            let message = say!("piper-speaks-but-story", name, family, code = language.code());
            progress.warn(Problem::new(message).help(said!("piper-lang-chooses-storys")));
        }
        if settings["phoneme_type"] == "pinyin" {
            let help = said!("piper-needs-piper-tts");
            progress.warn(Problem::new(say!("piper-leaves-out-words", name)).help(help));
        }
        Ok(())
    }

    /// A file in `folder` for each sentence.
    pub fn say<'a>(
        &self,
        sentences: &[&'a str],
        folder: &Path,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>, Failure<'a>> {
        let said = self.run(sentences, folder, progress).and_then(|()| match files_in(folder)? {
            files if files.len() == sentences.len() => Ok(files),
            files => Err(io::Error::other(say!(
                "piper-said-sentences",
                count = files.len(),
                other_count = sentences.len()
            ))),
        });
        said.map_err(|cause| {
            let begun = files_in(folder).map_or(0, |files| files.len());
            let (program, model) = (self.program.display(), self.model.display());
            let problem = Problem::new(say!("piper-cannot-speak", program, model, cause))
                .help(said!("piper-if-file-damaged"));
            (sentences[begun.clamp(1, sentences.len()) - 1], problem)
        })
    }

    fn run(&self, sentences: &[&str], folder: &Path, progress: &Progress) -> io::Result<()> {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir(folder)?;
        let mut command = Command::new(&self.program);
        command
            .arg("--model")
            .arg(path::absolute(&self.model)?)
            .arg("--output_dir")
            .arg(path::absolute(folder)?);
        command.stdin(input_of(sentences)?).stdout(Stdio::null());
        command.env("PYTHONIOENCODING", "utf-8");
        let (mut begun, mut since) = (0, Instant::now());
        process::complete(&mut command, progress, || {
            let count = fs::read_dir(folder)?.count() as u64;
            if count > begun {
                progress.bar.inc(count - begun);
                (begun, since) = (count, Instant::now());
            }
            check_patience(since)
        })
    }
}

/// Piper names its files by a clock, so this is the order of their sentences.
fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    Ok(files)
}

/// On the `PATH`, or else where `scripts/run` installs it.
fn find_program() -> Result<PathBuf> {
    let installed = cache_folder("piper")?.join(if cfg!(windows) { "Scripts" } else { "bin" });
    let path = env::var_os("PATH").unwrap_or_default();
    let name = format!("piper{}", env::consts::EXE_SUFFIX);
    let found = env::split_paths(&path)
        .chain([installed])
        .map(|folder| folder.join(&name))
        .find(|file| file.is_file());
    found.ok_or_else(|| {
        Problem::new(said!("piper-voice-needs-piper")).help(said!("piper-scripts-run-installs"))
    })
}
