//! The one way in: files, folders and URLs, each known by its content, and used or named as unused.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    scene::looks_like_scene,
    source::{MAX_FILE_MB, Source, encoding_of},
};
use yarnscope_host::{
    bundled,
    files::{self, Stream},
};
use yarnscope_words::Language;

use super::{
    Evidence, log,
    messages::{self, Clues},
    replies::{self, Kind, Reply},
};
use crate::config::{self, PREFIX, STORE_KEY, Submission, body_of, looks_like_configuration};

/// A list of 10,000 apps, the most that a ResourceManager keeps by default, is about 40 MB.
pub const MAX_REPLY_MB: usize = 128;
const MAX_TEXT_MB: usize = 4 * MAX_REPLY_MB;
pub const MAX_FILES: usize = 10_000;

/// How the files are to be read.
#[derive(Clone, Default)]
pub struct Intake {
    pub clues: Clues,
    pub language: Language,
    /// The question is about the past, so a log counts for more than the replies beside it.
    pub wants_past: bool,
}

enum Found {
    Scene(Arc<Source>),
    Reply(Reply),
    /// A file that cannot be read is taken to have queues.
    Settings {
        source: Arc<Source>,
        has_queues: bool,
        has_site: bool,
    },
    /// With its first time. Only a pipe is kept open, since a folder may hold thousands.
    Log(Option<i64>, Option<Stream>),
    Other(Result<Arc<Source>>),
}

pub fn as_url(name: &Path) -> Option<&str> {
    let is_web = |scheme: &str| ["http", "https"].iter().any(|it| it.eq_ignore_ascii_case(scheme));
    name.to_str().filter(|text| text.split_once("://").is_some_and(|(scheme, _)| is_web(scheme)))
}

/// Whether a command's argument is a folder or a ResourceManager's URL.
pub fn is_folder_or_url(name: &Path) -> bool {
    as_url(name).is_some()
        || files::is_folder(name) && bundled::text(&name.display().to_string()).is_none()
}

pub fn is_web_page(text: &str) -> bool {
    let start: String = body_of(text).1.chars().take(400).collect();
    ["<!doctype html", "<html"].iter().any(|mark| start.to_lowercase().contains(mark))
}

pub(super) fn unused<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Option<Problem> {
    let names: Vec<_> = paths.map(|path| file_name(path)).collect();
    let names =
        (!names.is_empty()).then(|| crate::explain::listed(&names, 40, Language::of_reader()))?;
    Some(Problem::new(say!("intake-not-used", names)).note())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

impl Evidence {
    /// As [`Self::read`], for the reader and with nothing else known.
    pub fn of(name: &Path) -> Result<Self> {
        Self::read(&[name.into()], &Intake { language: Language::of_reader(), ..Intake::default() })
    }

    /// `-` is standard input.
    pub fn read(names: &[PathBuf], intake: &Intake) -> Result<Self> {
        let mut evidence = Self { name: names[0].display().to_string(), ..Self::default() };
        let (mut found, mut left, mut text_bytes) = (Vec::new(), Vec::new(), 0);
        for name in names {
            #[cfg(not(target_family = "wasm"))]
            if let Some(url) = as_url(name) {
                super::fetch::fetch(url, &mut evidence)?;
                continue;
            }
            let is_folder = is_folder_or_url(name);
            if !is_folder
                && names.len() == 1
                && name != Path::new("-")
                && !files::is_file(name)
                && !files::is_special(name)
            {
                evidence.bundled = Some(name.clone());
                return Ok(evidence);
            }
            for path in if is_folder { files_in(name, &mut left)? } else { vec![name.clone()] } {
                let is_alone = names.len() == 1 && !is_folder;
                let stream = Stream::open(&path)?;
                if is_alone {
                    evidence.name = stream.path.display().to_string();
                }
                // A lone text of no known kind is taken for settings, unless a log is wanted.
                let may_be_settings = is_alone && !intake.wants_past;
                let kind = evidence.recognise(stream, may_be_settings, &mut text_bytes)?;
                found.push((path, kind));
                if text_bytes > MAX_TEXT_MB << 20 {
                    return Err(past_limit(
                        name,
                        say!("replies-mb-json-xml", max_folder_mb = MAX_TEXT_MB),
                    ));
                }
            }
        }
        evidence.choose(found, left, intake)?;
        Ok(evidence)
    }

    fn recognise(
        &mut self,
        mut stream: Stream,
        is_alone: bool,
        text_bytes: &mut usize,
    ) -> Result<Found> {
        stream.fill(1)?;
        let (path, name) = (stream.path.clone(), stream.path.display().to_string());
        let start = encoding_of(&stream.head).decode(&stream.head).0.into_owned();
        let has_ending = |endings: &[&str]| {
            path.extension().is_some_and(|it| endings.iter().any(|end| it == *end))
        };
        if has_ending(&["json", "xml"]) && is_web_page(&start) {
            let problem = Problem::new(say!("replies-web-page-not", path = name));
            return Err(problem.help(said!("replies-may-error-log")));
        } else if has_ending(&["json", "xml"]) && start.trim().is_empty() && !is_alone {
            self.warnings.push(Problem::new(say!("replies-empty", path = name)).warning());
        }
        let is_reply = replies::is_announced(&start);
        let is_scene = looks_like_scene(&start) || has_ending(&["ron"]);
        let is_listed = || {
            !start.contains("root.queues")
                && !start.contains("\"diagnostics\"")
                && !start.contains("<diagnostics>")
        };
        if !is_reply
            && !is_scene
            && is_listed()
            && (log::is_log(&start) || messages::has_any(&start))
        {
            self.job = self.job.take().or_else(|| Submission::in_log(&start));
            return Ok(Found::Log(
                log::first_time_ms(&start),
                (!files::is_file(&path)).then_some(stream),
            ));
        }
        let is_text = is_reply || is_scene || looks_like_configuration(&start);
        let limit_mb = if is_scene || !body_of(&start).1.starts_with(['{', '[', '<']) {
            MAX_FILE_MB
        } else {
            MAX_REPLY_MB
        };
        if !stream.fill(if is_text { limit_mb } else { 1 })? {
            return match (is_reply, is_text) {
                (true, _) => {
                    let problem =
                        say!("stream-larger-than-limit", name, max_reply_mb = MAX_REPLY_MB);
                    Err(Problem::new(problem).help(said!("stream-ask-less-ws")))
                }
                (_, true) => Ok(Found::Other(Err(Problem::new(say!(
                    "source-larger-than-limit",
                    name,
                    limit_mb
                ))))),
                // What it has to say may come later.
                _ => Ok(Found::Log(None, (!files::is_file(&path)).then_some(stream))),
            };
        }
        *text_bytes += stream.head.len();
        let source = match Source::decode(path.clone(), &stream.head) {
            Err(problem) if is_reply || is_scene => return Err(problem),
            Err(problem) => return Ok(Found::Other(Err(problem))),
            Ok(source) if is_scene => return Ok(Found::Scene(source)),
            Ok(source) => source,
        };
        if let Some(reply) = Reply::read(&source)? {
            return Ok(Found::Reply(reply));
        } else if let Some(job) = Submission::in_log(&source.text)
            .map(Ok)
            .or_else(|| Submission::in_text(&source.text))
            .filter(|_| self.job.is_none())
        {
            self.job = Some(job?);
            return Ok(Found::Log(None, Some(stream)));
        }
        let keys = is_text.then(|| config::scheduling_properties(&source));
        let has = |is_wanted: fn(&str) -> bool| match &keys {
            Some(Ok(keys)) => keys.iter().any(|(key, _)| is_wanted(key)),
            _ => false,
        };
        let has_site = has(|key| !key.starts_with(PREFIX));
        let is_damaged = matches!(keys, Some(Err(_))) && (is_alone || source.text.contains(PREFIX));
        let has_queues = is_damaged
            || has(|key| key.strip_prefix(PREFIX) == Some("root.queues"))
            || (is_alone || !has_site) && has(|key| key.starts_with(PREFIX));
        Ok(match has_queues || has_site && !is_alone {
            true => Found::Settings { source, has_queues, has_site },
            false if messages::has_any(&source.text) => Found::Log(None, Some(stream)),
            false if is_text && is_alone => Found::Settings { source, has_queues: true, has_site },
            false => Found::Other(Ok(source)),
        })
    }

    /// Replies count for more than a scene, and a scene for more than the rest.
    fn choose(
        &mut self,
        mut found: Vec<(PathBuf, Found)>,
        mut left: Vec<PathBuf>,
        intake: &Intake,
    ) -> Result<()> {
        let has = |is_it: fn(&Found) -> bool| found.iter().any(|(_, it)| is_it(it));
        let wants_log = intake.wants_past && has(|it| matches!(it, Found::Log(Some(_), _)));
        let has_replies = self.is_snapshot()
            || has(|it| {
                matches!(it, Found::Reply(Reply { kind: Kind::Scheduler | Kind::Apps, .. }))
            });
        let is_snapshot = has_replies && !wants_log;
        if let Some(scene) = outermost_scene(&found).filter(|_| !is_snapshot && !wants_log) {
            let others = found.iter().map(|(path, _)| path).filter(|path| **path != scene.path);
            self.files = [&scene.path].into_iter().chain(others).cloned().collect();
            self.scene = Some(scene);
            return Ok(());
        }
        // A list of apps is of one moment, and an app's own page of another, so lists go first.
        found.sort_by_cached_key(|(path, kind)| match kind {
            Found::Reply(reply) => (i64::MIN, -(reply.apps() as i64)),
            Found::Log(first_ms, _) => (first_ms.unwrap_or(i64::MAX), 0),
            _ => (i64::MIN + 1, precedence(path)),
        });
        let is_alone = found.len() == 1 && left.is_empty();
        let mut reader = log::Reader::new(intake.clues.clone(), intake.language);
        for (path, kind) in found {
            let is_used = match kind {
                Found::Reply(reply) => !wants_log && self.add_reply(reply),
                Found::Settings { source, has_queues, has_site } => {
                    self.add_settings(source, has_queues, has_site)
                }
                Found::Log(_, stream) if !is_snapshot => {
                    let stream = stream.map_or_else(|| Stream::open(&path), Ok)?;
                    let name = stream.path.clone();
                    reader
                        .read(stream.into_text())
                        .map_err(|cause| files::cannot_read(&name, &cause))?
                        || self.job.is_some()
                }
                Found::Log(..) => self.job.is_some(),
                Found::Other(source) if is_alone => {
                    self.unknown = Some(source);
                    true
                }
                _ => false,
            };
            if is_used { &mut self.files } else { &mut left }.push(path);
        }
        (self.past, self.messages) = reader.finish();
        left.sort();
        self.warnings.extend(unused(left.iter()).filter(|_| !is_alone));
        Ok(())
    }

    /// Says whether it is used. Of each kind the first is.
    pub(super) fn add_settings(
        &mut self,
        source: Arc<Source>,
        has_queues: bool,
        has_site: bool,
    ) -> bool {
        let name = file_name(&source.path);
        // `/conf` may have the queues as they were at the start.
        let is_site = has_site
            && (self.queues.is_some()
                || !has_queues
                || name.starts_with("conf") && self.live.is_some());
        let place = if is_site { &mut self.site } else { &mut self.queues };
        if place.is_some() {
            return false;
        }
        *place = Some(source.clone());
        let mut settings = config::scheduling_properties(&source).unwrap_or_default().into_iter();
        match settings.find(|(key, _)| key == STORE_KEY) {
            Some((_, store)) => self.has_mutable_store = store != "file",
            None => self.has_mutable_store |= name.starts_with("scheduler-conf"),
        }
        true
    }
}

/// What the ResourceManager itself gave comes first, and then a file with Hadoop's own name.
fn precedence(path: &Path) -> i64 {
    let name = file_name(path);
    let stem = name.trim_end_matches(".gz").rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let known = ["scheduler-conf", "capacity-scheduler", "conf", "yarn-site"];
    known.iter().position(|it| *it == stem).unwrap_or(known.len()) as i64
}

/// The one that no other names.
fn outermost_scene(found: &[(PathBuf, Found)]) -> Option<Arc<Source>> {
    let scenes = found
        .iter()
        .filter_map(|(_, it)| if let Found::Scene(scene) = it { Some(scene) } else { None });
    let is_named = |scene: &Arc<Source>| {
        let name = format!("{}\"", file_name(&scene.path));
        scenes.clone().take(100).any(|other| other != scene && other.text.contains(&name))
    };
    scenes.clone().take(100).find(|scene| !is_named(scene)).or(scenes.clone().next()).cloned()
}

fn past_limit(folder: &Path, limit: String) -> Problem {
    Problem::new(say!("replies-passes-limit", folder = folder.display(), limit))
}

/// With those in `conf`. Any other folder is `left`, since it may hold another moment's replies.
fn files_in(folder: &Path, left: &mut Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut all = Vec::new();
    for inner in [folder.to_owned(), folder.join("conf")] {
        let mut names: Vec<String> = files::names_in(&inner).take(MAX_FILES + 1).collect();
        if names.len() > MAX_FILES {
            return Err(past_limit(folder, say!("replies-files", max_files = MAX_FILES)));
        }
        names.retain(|name| {
            !name.starts_with('.') && (name != "conf" || files::is_file(&inner.join(name)))
        });
        names.sort();
        for path in names.iter().map(|name| inner.join(name)) {
            if files::is_file(&path) { &mut all } else { &mut *left }.push(path);
        }
    }
    Ok(all)
}
