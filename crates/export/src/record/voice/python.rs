//! A neural synthesiser, run by one of the programs in `python`. It loads its model once.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    io::{self, BufRead, BufReader, Write},
    path::{self, Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Instant,
};

use tempfile::TempDir;
use yarnscope_core::error::Result;
use yarnscope_film::speech::SpokenWord;

use super::{cache_folder, synthesiser::check_patience};
use crate::record::{Progress, process};

pub const SOURCES: [(&str, &str); 6] = [
    ("alignment.py", include_str!("python/alignment.py")),
    ("mandarin.py", include_str!("python/mandarin.py")),
    ("phonemes.py", include_str!("python/phonemes.py")),
    ("serving.py", include_str!("python/serving.py")),
    ("speak_kokoro.py", include_str!("python/speak_kokoro.py")),
    ("speak_piper.py", include_str!("python/speak_piper.py")),
];

pub struct Engine {
    /// As in `speak_NAME.py`.
    pub name: &'static str,
    pub python: PathBuf,
    /// The model's, which are the program's first arguments.
    pub files: Vec<PathBuf>,
    pub options: Vec<String>,
    /// What to do if it fails.
    pub help: &'static str,
}

pub fn on_the_path(program: &str) -> Option<PathBuf> {
    let (path, name) = (env::var_os("PATH")?, format!("{program}{}", env::consts::EXE_SUFFIX));
    env::split_paths(&path).map(|folder| folder.join(&name)).find(|file| file.is_file())
}

/// The Python of the environment that `scripts/run` makes for an engine.
pub fn installed(engine: &str) -> Result<PathBuf> {
    Ok(cache_folder(engine)?.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" }))
}

/// A Python that has the engine's packages: `NAME-python` on the `PATH`, or the installed one.
pub fn find(engine: &str) -> Result<Option<PathBuf>> {
    let installed = Some(installed(engine)?).filter(|python| python.is_file());
    Ok(on_the_path(&format!("{engine}-python")).or(installed))
}

/// A running engine, which ends when this is dropped.
pub struct Server {
    child: Child,
    replies: Receiver<io::Result<String>>,
    log: File,
    /// Holds the program.
    _folder: TempDir,
}

impl Server {
    pub fn start(engine: &Engine) -> io::Result<Self> {
        let (folder, log) = (TempDir::with_prefix("yarnscope-")?, tempfile::tempfile()?);
        SOURCES.iter().try_for_each(|(name, text)| fs::write(folder.path().join(name), text))?;
        let files = engine.files.iter().map(|file| path::absolute(file).map(OsString::from));
        let mut child = Command::new(&engine.python)
            .arg(folder.path().join(format!("speak_{}.py", engine.name)))
            .args(files.collect::<io::Result<Vec<_>>>()?)
            .args(&engine.options)
            .env("PYTHONUTF8", "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone()?)
            .spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line)));
        Ok(Self { child, replies, log, _folder: folder })
    }

    /// Has a WAV file written at `path`, and gives the time of each word in it, if that is known.
    pub fn say(
        &mut self,
        words: &[SpokenWord],
        path: &Path,
        progress: &Progress,
    ) -> io::Result<Option<Vec<f64>>> {
        let texts = Vec::from_iter(words.iter().map(|word| &word.text));
        let request = serde_json::json!({ "words": texts, "path": path.to_string_lossy() });
        // If it has ended, what it said last tells more than a broken pipe.
        writeln!(self.child.stdin.as_ref().expect("it is piped"), "{request}").ok();
        let since = Instant::now();
        let reply = loop {
            progress.check().map_err(io::Error::other)?;
            match self.replies.recv_timeout(process::POLL_PERIOD) {
                Ok(reply) => break reply?,
                Err(RecvTimeoutError::Timeout) => check_patience(since)?,
                Err(RecvTimeoutError::Disconnected) => {
                    let status =
                        process::wait_or_kill(&mut self.child, progress, || check_patience(since))?;
                    return Err(process::failure(status, &self.log));
                }
            }
        };
        let fits = |starts_s: &Vec<f64>| starts_s.len() == words.len();
        let starts_s = serde_json::from_str::<Option<Vec<f64>>>(&reply).ok();
        starts_s.filter(|starts_s| starts_s.as_ref().is_none_or(fits)).ok_or_else(|| {
            let reply = String::from_iter(reply.chars().take(80));
            io::Error::other(say!("synthesiser-not-times", reply))
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
