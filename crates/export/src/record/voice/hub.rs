//! Finding a Piper voice: a file, or a download from the model hub that is kept in the cache.

use std::{
    env, fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use ureq::Agent;
use yarnscope_core::error::{Problem, Result};
use yarnscope_host::http;

use super::cache_folder;
use crate::record::{Phase, Progress, draft::Draft};

const HUB: &str = "https://huggingface.co";
const REPOSITORY: &str = "rhasspy/piper-voices";
const MODEL_LIMIT_MB: u64 = 1000;
const TEXT_LIMIT_MB: u64 = 4;
const PATIENCE: Duration = Duration::from_secs(60);

pub enum Source {
    File(PathBuf),
    /// A voice's name, and its folder in the repository.
    Hub(String, String),
}

impl Source {
    pub fn of(choice: &Path) -> Result<Self> {
        let name = choice.to_string_lossy();
        let is_plain = name.chars().all(|mark| mark.is_ascii_alphanumeric() || "_-".contains(mark));
        match name.split('-').collect::<Vec<_>>()[..] {
            _ if choice.is_file() => Ok(Self::File(choice.into())),
            [locale, speaker, quality] if is_plain && locale.contains('_') => {
                let family = locale.split('_').next().unwrap_or_default();
                Ok(Self::Hub(name.to_string(), format!("{family}/{locale}/{speaker}/{quality}")))
            }
            _ if choice.is_dir() => Err(Problem::new(say!("hub-folder-not-voice", name))
                .help(said!("hub-takes-reads-folder"))),
            _ => Err(Problem::new(say!("hub-neither-voices-name", name))
                .help(said!("hub-give-name-such"))),
        }
    }

    /// The `.onnx` file, which has its settings beside it.
    pub fn model(self, progress: &Progress) -> Result<PathBuf> {
        let (name, remote) = match self {
            Self::File(path) => return Ok(path),
            Self::Hub(name, remote) => (name, remote),
        };
        let folder = cache_folder("voices")?;
        let [settings, model] =
            ["onnx.json", "onnx"].map(|extension| format!("{name}.{extension}"));
        if !(folder.join(&settings).is_file() && folder.join(&model).is_file()) {
            let hub =
                env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or(HUB.into());
            let repository = format!("{}/{REPOSITORY}", hub.trim_end_matches('/'));
            let download = Download {
                agent: http::settings(PATIENCE).build().new_agent(),
                address: format!("{repository}/resolve/main/{remote}"),
                progress,
            };
            let draft = download.draft(&name, [&settings, &model], &folder);
            progress.check()?;
            let draft = draft.map_err(|cause| {
                Problem::new(say!("hub-cannot-fetch-voice", name, cause))
                    .help(say!("hub-voices-listed-at", repository))
            })?;
            draft.publish(&[&settings, &model].map(|file| (file.clone(), folder.join(file))))?;
        }
        Ok(folder.join(model))
    }
}

struct Download<'a> {
    agent: Agent,
    address: String,
    progress: &'a Progress,
}

impl Download<'_> {
    fn draft(&self, name: &str, [settings, model]: [&str; 2], folder: &Path) -> io::Result<Draft> {
        let mut text = Vec::new();
        self.fetch(settings, TEXT_LIMIT_MB, &mut text)?;
        // A network's log-in page would otherwise stay in the cache.
        serde_json::from_slice::<serde_json::Value>(&text).map_err(|_| {
            io::Error::other(say!("hub-not-json", address = self.address, settings))
        })?;
        let licence = self.licence().unwrap_or(say!("hub-not-stated"));
        self.progress.say(&say!("hub-downloading-voice-licence", name, licence));
        fs::create_dir_all(folder)?;
        let draft =
            Draft::inside(folder, folder).map_err(|problem| io::Error::other(problem.message))?;
        fs::write(draft.path_of(settings), text)?;
        self.fetch(model, MODEL_LIMIT_MB, &mut fs::File::create(draft.path_of(model))?)?;
        Ok(draft)
    }

    fn licence(&self) -> Option<String> {
        let mut card = Vec::new();
        self.fetch("MODEL_CARD", TEXT_LIMIT_MB, &mut card).ok()?;
        let card = String::from_utf8_lossy(&card);
        let (_, licence) = card.lines().find_map(|line| line.split_once("License:"))?;
        Some(licence.trim().chars().filter(|mark| !mark.is_control()).take(200).collect())
    }

    fn fetch(&self, file: &str, limit_mb: u64, to: &mut impl Write) -> io::Result<()> {
        let address = format!("{}/{file}", self.address);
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
