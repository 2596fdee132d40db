//! Sentences in, sounds out. A sentence that this voice has said before comes from the cache.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use sha2::{Digest, Sha256};
use yarnscope_core::error::{Problem, Result};
use yarnscope_words::Language;

use super::{cache_folder, piper::Piper, sound::Sound};
use crate::record::{Phase, Progress, draft::cannot_write, process};

/// Limits on one sentence. The first may have to wait while a model loads or is installed.
const PATIENCE: Duration = Duration::from_secs(600);
const OUTPUT_LIMIT_MB: u64 = 200;
/// Piper takes seconds to start, so it gets this many sentences at a time.
const BATCH: usize = 32;
/// Among a command's arguments, these are taken to be part of the voice.
const VOICE_FILES: [&str; 5] = ["sh", "py", "js", "ps1", "onnx"];

/// The sentence that could not be said, and why.
pub type Failure<'a> = (&'a str, Problem);

pub struct Synthesiser {
    program: Program,
    /// Differs between any two that would sound different.
    identity: String,
    cache: PathBuf,
}

enum Program {
    Piper(Piper),
    Other(Vec<String>),
}

impl Synthesiser {
    pub fn piper(choice: Option<&Path>, language: Language, progress: &Progress) -> Result<Self> {
        let piper = Piper::new(choice, language, progress)?;
        let identity = piper.files().map(|file| version_of(&file)).concat();
        Self::new(Program::Piper(piper), identity)
    }

    pub fn command(words: &[String]) -> Result<Self> {
        let is_voice =
            |path: &&Path| VOICE_FILES.iter().any(|kind| path.extension() == Some(kind.as_ref()));
        let mut paths = words.iter().map(Path::new);
        let versions: String =
            paths.next().into_iter().chain(paths.filter(is_voice)).map(version_of).collect();
        Self::new(Program::Other(words.into()), words.join("\0") + &versions)
    }

    fn new(program: Program, identity: String) -> Result<Self> {
        let cache = cache_folder("speech")?;
        fs::create_dir_all(&cache).map_err(|cause| cannot_write(&cache, cause))?;
        Ok(Self { program, identity, cache })
    }

    fn path_of(&self, sentence: &str) -> PathBuf {
        let digest = Sha256::digest(format!("{}\n{sentence}", self.identity));
        let name: String = digest[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        self.cache.join(name + ".pcm")
    }

    pub fn say<'a>(
        &self,
        sentences: &[&'a str],
        scratch: &Path,
        progress: &Progress,
    ) -> Result<Vec<Sound>, Failure<'a>> {
        let mut seen = BTreeSet::new();
        let is_new = |sentence: &&'a str| {
            seen.insert(*sentence) && Sound::find(self.path_of(sentence)).is_none()
        };
        let new: Vec<&str> = sentences.iter().copied().filter(is_new).collect();
        progress.start(Phase::Speaking, new.len() as u64);
        let keep = |sentence: &'a str, file: &Path, name: &str| {
            let kept = Sound::prepare(
                file,
                &say!("synthesiser-output", name),
                self.path_of(sentence),
                progress,
            );
            kept.map(drop).map_err(|problem| (sentence, problem))
        };
        match &self.program {
            Program::Piper(piper) => {
                for batch in new.chunks(BATCH) {
                    let files = piper.say(batch, &scratch.join("piper"), progress)?;
                    batch
                        .iter()
                        .zip(files)
                        .try_for_each(|(sentence, file)| keep(sentence, &file, "Piper"))?;
                }
            }
            Program::Other(words) => {
                let output = scratch.join("output");
                for sentence in new {
                    run(words, sentence, &output, progress)
                        .map_err(|problem| (sentence, problem))?;
                    keep(sentence, &output, &words[0])?;
                    progress.bar.inc(1);
                }
            }
        }
        let lost =
            || Problem::new(say!("synthesiser-speech-gone-from", cache = self.cache.display()));
        sentences
            .iter()
            .map(|sentence| Sound::find(self.path_of(sentence)).ok_or_else(|| (*sentence, lost())))
            .collect()
    }
}

/// Empty if there is no such file.
fn version_of(path: &Path) -> String {
    let version = || -> io::Result<String> {
        let file = path.metadata()?;
        Ok(format!("\0{:?} {} {:?}", path.canonicalize()?, file.len(), file.modified()?))
    };
    version().unwrap_or_default()
}

/// A file, not a pipe, so that a program which does not read it cannot hold us up.
pub fn input_of(sentences: &[&str]) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    writeln!(file, "{}", sentences.join("\n"))?;
    file.rewind().map(|()| file)
}

pub fn check_patience(since: Instant) -> io::Result<()> {
    if since.elapsed() > PATIENCE {
        return Err(io::Error::other(say!(
            "synthesiser-took-over-one",
            patience = PATIENCE.as_secs()
        )));
    }
    Ok(())
}

fn run(words: &[String], sentence: &str, output: &Path, progress: &Progress) -> Result<()> {
    let started = Instant::now();
    let watch = || match output.metadata()?.len() >> 20 {
        ..OUTPUT_LIMIT_MB => check_patience(started),
        _ => Err(io::Error::other(say!(
            "synthesiser-wrote-more-than",
            output_limit_mb = OUTPUT_LIMIT_MB
        ))),
    };
    let speak = || {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(input_of(&[sentence])?).stdout(File::create(output)?);
        process::complete(&mut command, progress, watch)?;
        match output.metadata()?.len() {
            0 => Err(io::Error::other(said!("synthesiser-wrote-nothing"))),
            _ => Ok(()),
        }
    };
    speak().map_err(|cause| {
        Problem::new(say!("synthesiser-cannot-speak", words = words[0], cause))
            .help(said!("synthesiser-speak-names-program"))
    })
}
