//! Piper, a neural synthesiser. It is GPL, so it runs as a program of its own, as ffmpeg does.

use std::path::{Path, PathBuf};

use yarnscope_core::error::{Problem, Result};
use yarnscope_host::files;
use yarnscope_words::Language;

use super::{
    cache_folder,
    hub::Repository,
    python::{self, Engine},
    synthesiser::Synthesiser,
    warn_unless_in,
};
use crate::record::Progress;

const NAME: &str = "piper";
const REPOSITORY: &str = "rhasspy/piper-voices";

/// `choice` is a voice's name on the model hub, or its `.onnx` file.
pub fn synthesiser(choice: &Path, language: Language, progress: &Progress) -> Result<Synthesiser> {
    let remote = if choice.is_file() { None } else { Some(folder_on_the_hub(choice)?) };
    let model = || {
        let model = match &remote {
            Some(remote) => fetch(&choice.to_string_lossy(), remote, progress)?,
            None => choice.into(),
        };
        check_settings(&model, language, progress).map(|()| model)
    };
    if let Some(python) = python::find(NAME)? {
        let model = model()?;
        let settings = model.with_added_extension("json");
        let (files, help) = (vec![model, settings], said!("piper-if-file-damaged"));
        return Synthesiser::engine(Engine {
            name: NAME,
            python,
            files,
            options: Vec::new(),
            help,
        });
    }
    // Its command line gives no words' times.
    let program = python::on_the_path(NAME).ok_or_else(|| {
        Problem::new(said!("piper-voice-needs-piper")).help(said!("piper-scripts-run-installs"))
    })?;
    let [program, model] = [program, model()?].map(|path| path.to_string_lossy().into_owned());
    Synthesiser::command(&[program, "--model".into(), model, "--output_file".into(), "-".into()])
}

fn folder_on_the_hub(choice: &Path) -> Result<String> {
    let name = choice.to_string_lossy();
    let is_plain = name.chars().all(|mark| mark.is_ascii_alphanumeric() || "_-".contains(mark));
    match name.split('-').collect::<Vec<_>>()[..] {
        [locale, speaker, quality] if is_plain && locale.contains('_') => {
            let family = locale.split('_').next().unwrap_or_default();
            Ok(format!("{family}/{locale}/{speaker}/{quality}"))
        }
        _ if choice.is_dir() => {
            Err(Problem::new(say!("hub-folder-not-voice", name))
                .help(said!("hub-takes-reads-folder")))
        }
        _ => {
            Err(Problem::new(say!("hub-neither-voices-name", name))
                .help(said!("hub-give-name-such")))
        }
    }
}

/// The `.onnx` file, which has its settings beside it.
fn fetch(name: &str, remote: &str, progress: &Progress) -> Result<PathBuf> {
    let (repository, folder) = (Repository::new(REPOSITORY, progress), cache_folder("voices")?);
    let licence = || {
        let card = repository.text(&format!("{remote}/MODEL_CARD")).unwrap_or_default();
        match card.lines().find_map(|line| line.split_once("License:")) {
            Some((_, it)) => {
                it.trim().chars().filter(|mark| !mark.is_control()).take(200).collect()
            }
            None => say!("hub-not-stated"),
        }
    };
    let model = format!("{remote}/{name}.onnx");
    Ok(repository.provide(name, &[&format!("{model}.json"), &model], &folder, licence)?.remove(1))
}

fn check_settings(model: &Path, language: Language, progress: &Progress) -> Result<()> {
    let path = model.with_added_extension("json");
    let text =
        files::read(&path).map_err(|problem| problem.help(said!("piper-piper-voice-two")))?;
    let settings: serde_json::Value = serde_json::from_str(&text.text).map_err(|cause| {
        Problem::new(say!("piper-not-voices-settings", path = path.display(), cause))
    })?;
    let name = model.file_stem().unwrap_or_default().to_string_lossy();
    if let Some(family) = settings["language"]["family"].as_str() {
        warn_unless_in(language, &name, family, progress);
    }
    if settings["phoneme_type"] == "pinyin" {
        let help = said!("piper-needs-piper-tts");
        progress.warn(Problem::new(say!("piper-leaves-out-words", name)).help(help));
    }
    Ok(())
}
