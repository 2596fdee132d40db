//! Kokoro, the default synthesiser. Its model and its voices are under the Apache License 2.0.

use std::path::Path;

use yarnscope_core::error::{Problem, Result};
use yarnscope_words::Language;

use super::{
    cache_folder,
    hub::Repository,
    python::{self, Engine},
    warn_unless_in,
};
use crate::record::Progress;

const NAME: &str = "kokoro";
const REPOSITORY: &str = "onnx-community/Kokoro-82M-v1.0-ONNX";
const LICENCE: &str = "Apache-2.0";
const REQUIREMENTS: &str = include_str!("python/kokoro.txt");

/// Such as `af_heart`: a letter for its language, and one for its speaker's sex.
pub fn name_in(choice: &Path) -> Option<&str> {
    choice.to_str().filter(|name| match name.as_bytes() {
        [b'a'..=b'z', b'f' | b'm', b'_', rest @ ..] => {
            (1..=20).contains(&rest.len()) && rest.iter().all(u8::is_ascii_lowercase)
        }
        _ => false,
    })
}

pub fn engine(voice: &str, language: Language, progress: &Progress) -> Result<Engine> {
    // The accent is for all words but Chinese ones.
    let (family, accent) = match &voice[..1] {
        "a" => ("en", "en-us"),
        "b" => ("en", "en-gb"),
        "z" => ("zh", "en-us"),
        _ => {
            return Err(Problem::new(say!("kokoro-other-language", voice))
                .help(said!("hub-give-name-such")));
        }
    };
    let Some(python) = python::find(NAME)? else {
        let (folder, python) = (cache_folder(NAME)?, python::installed(NAME)?);
        let packages = REQUIREMENTS.lines().map(|package| format!("\"{package}\""));
        return Err(Problem::new(said!("kokoro-not-installed")).help(say!(
            "kokoro-how-to-install",
            folder = folder.display(),
            python = python.display(),
            packages = Vec::from_iter(packages).join(" ")
        )));
    };
    warn_unless_in(language, voice, family, progress);
    // The large file comes last, so that a wrong name costs nothing.
    let files = ["tokenizer.json", &format!("voices/{voice}.bin"), "onnx/model.onnx"];
    let folder = cache_folder("voices")?.join(NAME);
    let files =
        Repository::new(REPOSITORY, progress).provide(voice, &files, &folder, || LICENCE.into())?;
    Ok(Engine {
        name: NAME,
        python,
        files,
        options: vec![accent.into()],
        help: said!("kokoro-if-it-fails"),
    })
}
