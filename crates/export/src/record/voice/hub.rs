//! Downloads from the model hub, which are kept in the cache.

use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use ureq::Agent;
use yarnscope_core::error::{Problem, Result};
use yarnscope_host::http;

use crate::record::{Phase, Progress, draft::Draft};

const HUB: &str = "https://huggingface.co";
const MODEL_LIMIT_MB: u64 = 1000;
const TEXT_LIMIT_MB: u64 = 4;
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Repository<'a> {
    agent: Agent,
    address: String,
    progress: &'a Progress,
}

impl<'a> Repository<'a> {
    pub fn new(name: &str, progress: &'a Progress) -> Self {
        let hub = env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or(HUB.into());
        let address = format!("{}/{name}", hub.trim_end_matches('/'));
        Self { agent: http::settings(PATIENCE).build().new_agent(), address, progress }
    }

    /// The paths of a voice's `files` in `folder`. Those that it lacks are fetched, all or none.
    pub fn provide(
        &self,
        name: &str,
        files: &[&str],
        folder: &Path,
        licence: impl FnOnce() -> String,
    ) -> Result<Vec<PathBuf>> {
        let path_of = |file: &&str| folder.join(last_part(file));
        let missing = Vec::from_iter(files.iter().copied().filter(|file| !path_of(file).is_file()));
        if !missing.is_empty() {
            self.progress.say(&say!("hub-downloading-voice-licence", name, licence = licence()));
            let draft = self.draft(&missing, folder);
            self.progress.check()?;
            let draft = draft.map_err(|cause| {
                Problem::new(say!("hub-cannot-fetch-voice", name, cause))
                    .help(say!("hub-voices-listed-at", repository = self.address))
            })?;
            let moves = missing.iter().map(|file| (last_part(file).into(), path_of(file)));
            draft.publish(&Vec::from_iter(moves))?;
        }
        Ok(files.iter().map(path_of).collect())
    }

    pub fn text(&self, file: &str) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.fetch(file, TEXT_LIMIT_MB, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn draft(&self, files: &[&str], folder: &Path) -> io::Result<Draft> {
        fs::create_dir_all(folder)?;
        let draft =
            Draft::inside(folder, folder).map_err(|problem| io::Error::other(problem.message))?;
        for file in files {
            let mut copy = fs::File::create(draft.path_of(last_part(file)))?;
            if !file.ends_with(".json") {
                self.fetch(file, MODEL_LIMIT_MB, &mut copy)?;
                continue;
            }
            let text = self.text(file)?;
            // A network's log-in page would otherwise stay in the cache.
            serde_json::from_str::<serde_json::Value>(&text).map_err(|_| {
                io::Error::other(say!("hub-not-json", address = self.address_of(file)))
            })?;
            copy.write_all(text.as_bytes())?;
        }
        Ok(draft)
    }

    fn address_of(&self, file: &str) -> String {
        format!("{}/resolve/main/{file}", self.address)
    }

    fn fetch(&self, file: &str, limit_mb: u64, to: &mut impl Write) -> io::Result<()> {
        let address = self.address_of(file);
        let failed =
            |cause: &dyn std::fmt::Display| io::Error::other(format!("{address}: {cause}"));
        let mut body = self.agent.get(&address).call().map_err(|cause| failed(&cause))?.into_body();
        let too_large = || failed(&say!("hub-larger-than-limit", limit_mb));
        let length_mb = body.content_length().unwrap_or(0) >> 20;
        if length_mb > limit_mb {
            return Err(too_large());
        }
        self.progress.start(Phase::Downloading, length_mb);
        let mut reader = body.as_reader();
        for _ in 0..=limit_mb {
            self.progress.check().map_err(io::Error::other)?;
            if io::copy(&mut reader.by_ref().take(1 << 20), to).map_err(|cause| failed(&cause))?
                == 0
            {
                return Ok(());
            }
            self.progress.bar.inc(1);
        }
        Err(too_large())
    }
}

fn last_part(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}
