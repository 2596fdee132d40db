//! Sentences in, sounds out. A sentence that this voice has said before comes from the cache.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use sha2::{Digest, Sha256};
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::speech::SpokenWord;
use yarnscope_host::output;

use super::{
    cache_folder,
    python::{Engine, SOURCES, Server},
    sound::{Sound, Trimmed},
};
use crate::record::{Progress, draft::cannot_write, process};

/// Limits on one sentence. The first may have to wait while a model loads or is installed.
const PATIENCE: Duration = Duration::from_secs(600);
const OUTPUT_LIMIT_MB: u64 = 200;
const SENTENCE_LIMIT_CHARACTERS: usize = 10_000;
/// Among a command's arguments, these are taken to be part of the voice.
const VOICE_FILES: [&str; 5] = ["sh", "py", "js", "ps1", "onnx"];

pub struct Synthesiser {
    program: Program,
    /// Differs between any two that would sound different.
    identity: String,
    cache: PathBuf,
}

enum Program {
    /// It starts for the first sentence that the cache lacks.
    Engine(Engine, Option<Server>),
    Other(Vec<String>),
}

impl Synthesiser {
    pub fn engine(engine: Engine) -> Result<Self> {
        let versions = String::from_iter(engine.files.iter().map(|file| version_of(file)));
        let identity = SOURCES.map(|(_, text)| text).concat() + &versions;
        Self::new(Program::Engine(engine, None), identity)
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

    /// A sentence's sound, and when each word starts in it if the program tells that.
    pub fn say(
        &mut self,
        words: &[SpokenWord],
        scratch: &Path,
        progress: &Progress,
    ) -> Result<(Sound, Option<Vec<f64>>)> {
        let sentence = String::from_iter(words.iter().map(|word| word.text.as_str()));
        if sentence.chars().count() > SENTENCE_LIMIT_CHARACTERS {
            return Err(Problem::new(say!(
                "synthesiser-long-sentence",
                limit = SENTENCE_LIMIT_CHARACTERS
            )));
        }
        let digest = Sha256::digest(format!("{}\n{sentence}", self.identity));
        let name: String = digest[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        let [samples, times] = [".pcm", ".json"].map(|kind| self.cache.join(name.clone() + kind));
        if let Some(kept) = Sound::find(samples.clone()).zip(kept_times_s(&times, words.len())) {
            return Ok(kept);
        }

        let output = scratch.join("output");
        let (name, starts_s) = match &mut self.program {
            Program::Engine(engine, server) => {
                (engine.name, ask(engine, server, words, &output, progress)?)
            }
            Program::Other(command) => {
                run(command, &sentence, &output, progress)?;
                (command[0].as_str(), None)
            }
        };
        let trimmed = Trimmed::read(&output, &say!("synthesiser-output", name), progress)?;
        let starts_s: Option<Vec<f64>> =
            starts_s.map(|all| all.iter().map(|start_s| start_s - trimmed.cut_s).collect());
        let sound = trimmed.keep(samples)?;
        output::write_whole(&times, serde_json::json!(starts_s).to_string().as_bytes())
            .map_err(|cause| cannot_write(&times, cause))?;
        Ok((sound, starts_s))
    }
}

/// `None` if the file is missing or damaged.
fn kept_times_s(path: &Path, count: usize) -> Option<Option<Vec<f64>>> {
    let starts_s: Option<Vec<f64>> = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    starts_s.as_ref().is_none_or(|all| all.len() == count).then_some(starts_s)
}

fn ask(
    engine: &Engine,
    server: &mut Option<Server>,
    words: &[SpokenWord],
    output: &Path,
    progress: &Progress,
) -> Result<Option<Vec<f64>>> {
    let mut speak = || match server {
        Some(server) => server.say(words, output, progress),
        None => server.insert(Server::start(engine)?).say(words, output, progress),
    };
    speak().map_err(|cause| {
        let files = Vec::from_iter(engine.files.iter().map(|file| file.display().to_string()));
        let (program, files) = (engine.python.display(), files.join(", "));
        Problem::new(say!("synthesiser-engine-failed", program, files, cause)).help(engine.help)
    })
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
fn input_of(sentence: &str) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    writeln!(file, "{sentence}")?;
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
        command.args(&words[1..]).stdin(input_of(sentence)?).stdout(File::create(output)?);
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
