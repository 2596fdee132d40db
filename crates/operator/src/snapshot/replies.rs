//! The replies of one cluster, each known by its content.

use std::{
    cmp::Reverse,
    collections::HashSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use yarnscope_core::{
    error::{Problem, Result},
    source::Source,
};
use yarnscope_host::files;

use super::{age_of, apps_in, find, metrics_in, nodes_in};
use crate::{
    config,
    config::{Element, PREFIX, body_of, reply},
};

/// A list of 10,000 apps, the most that a ResourceManager keeps by default, is about 40 MB.
pub const MAX_REPLY_MB: usize = 128;
const MAX_FOLDER_MB: usize = 4 * MAX_REPLY_MB;
const MAX_FILES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Scheduler,
    /// `/scheduler-conf`, or `capacity-scheduler.xml`.
    Queues,
    Nodes,
    Apps,
    Metrics,
    /// `/conf`, or `yarn-site.xml`.
    Site,
    Labels,
}

pub struct Reply {
    pub kind: Kind,
    pub source: Arc<Source>,
    pub document: Element,
}

#[derive(Default)]
pub struct Replies {
    /// The folder or the URL.
    pub name: String,
    pub all: Vec<Reply>,
    /// Those that were read from a disk.
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

pub fn is_web_page(text: &str) -> bool {
    let start: String = body_of(text).1.chars().take(400).collect();
    ["<!doctype html", "<html"].iter().any(|mark| start.to_lowercase().contains(mark))
}

pub fn labels_in(document: &Element) -> Vec<&Element> {
    find(document, &|it| it.child("exclusivity").is_some())
}

impl Reply {
    /// `None` for any other text.
    pub fn read(source: Arc<Source>) -> Result<Option<Self>> {
        let document = reply::document_of(&source)?;
        let has_settings = |is_wanted: &dyn Fn(&str) -> bool| -> Result<bool> {
            let is_candidate = source.text.contains("yarn.");
            Ok(is_candidate
                && config::scheduling_properties(&source)?.iter().any(|it| is_wanted(&it.0)))
        };
        let kind = match &document {
            Some(it) if reply::scheduler_info(it).is_some() => Kind::Scheduler,
            Some(it) if apps_in(it).is_some() => Kind::Apps,
            Some(it) if nodes_in(it).is_some() => Kind::Nodes,
            Some(it) if metrics_in(it).is_some() => Kind::Metrics,
            Some(it) if !labels_in(it).is_empty() => Kind::Labels,
            _ if has_settings(&|key| key.strip_prefix(PREFIX) == Some("root.queues"))? => {
                Kind::Queues
            }
            _ if has_settings(&|key| !key.starts_with(PREFIX))? => Kind::Site,
            _ => return Ok(None),
        };
        Ok(Some(Self { kind, source, document: document.unwrap_or_default() }))
    }

    fn app_ids(&self) -> Vec<&str> {
        let apps = apps_in(&self.document).filter(|_| self.kind == Kind::Apps);
        apps.into_iter().flatten().filter_map(|app| app.text_of("id")).collect()
    }
}

impl Replies {
    /// Configuration files may also lie in `conf`. No other folder is looked into, since it may
    /// hold another moment's replies.
    pub fn in_folder(folder: &Path) -> Result<Self> {
        let mut replies = Self { name: folder.display().to_string(), ..Self::default() };
        replies.add_folder(folder)?;
        if replies.get(Kind::Scheduler).or(replies.get(Kind::Apps)).is_none() {
            let message = say!("replies-folder-holds-no", name = replies.name);
            return Err(Problem::new(message).help(said!("replies-yarnscope-snapshot-url")));
        }
        let mut inner = Self::default();
        if replies.get(Kind::Queues).and(replies.get(Kind::Site)).is_none() {
            inner.add_folder(&folder.join("conf"))?;
        }
        for reply in inner.all {
            if matches!(reply.kind, Kind::Queues | Kind::Site) && replies.get(reply.kind).is_none()
            {
                replies.files.push(reply.source.path.clone());
                replies.all.push(reply);
            }
        }
        Ok(replies)
    }

    pub fn of_one(source: Arc<Source>) -> Result<Self> {
        let (name, files) = (source.name.clone(), vec![source.path.clone()]);
        Ok(Self { name, all: Vec::from_iter(Reply::read(source)?), files, warnings: Vec::new() })
    }

    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let past = |limit: String| {
            Problem::new(say!("replies-passes-limit", folder = folder.display(), limit))
        };
        let mut names: Vec<String> = files::names_in(folder).take(MAX_FILES + 1).collect();
        if names.len() > MAX_FILES {
            return Err(past(say!("replies-files", max_files = MAX_FILES)));
        }
        names.sort();
        let mut read_bytes = 0;
        let shown = names.iter().filter(|name| !name.starts_with('.'));
        for path in shown.map(|name| folder.join(name)).filter(|path| files::is_file(path)) {
            let start = files::start_of(&path)?;
            let is_named_as_reply = path.extension().is_some_and(|it| it == "json" || it == "xml");
            if is_web_page(&start) && is_named_as_reply {
                let message = say!("replies-web-page-not", path = path.display());
                return Err(Problem::new(message).help(said!("replies-may-error-log")));
            } else if start.trim().is_empty() && is_named_as_reply {
                let problem = Problem::new(say!("replies-empty", path = path.display()));
                self.warnings.push(problem.warning());
            }
            if is_web_page(&start) || !body_of(&start).1.starts_with(['{', '<']) {
                continue;
            }
            let source = files::read_up_to(&path, MAX_REPLY_MB)?;
            read_bytes += source.text.len();
            if read_bytes > MAX_FOLDER_MB << 20 {
                return Err(past(say!("replies-mb-json-xml", max_folder_mb = MAX_FOLDER_MB)));
            }
            if let Some(reply) = Reply::read(source)? {
                self.files.push(path);
                self.add(reply);
            }
        }
        // A list is of one moment, and an app's own page of another, so lists go first.
        self.all.sort_by_cached_key(|reply| Reverse(reply.app_ids().len()));
        let mut seen = HashSet::new();
        self.all.retain(|reply| {
            let (ids, known) = (reply.app_ids(), seen.len());
            seen.extend(ids.iter().map(|id| id.to_string()));
            ids.is_empty() || seen.len() > known
        });
        Ok(())
    }

    /// Lists of apps add up, as pages do. Of any other kind the first counts.
    pub fn add(&mut self, reply: Reply) {
        let Some(first) = self.get(reply.kind).filter(|_| reply.kind != Kind::Apps) else {
            return self.all.push(reply);
        };
        if first.source.path.file_stem() != reply.source.path.file_stem() {
            let (used, other) = (&first.source.name, &reply.source.name);
            let message = say!("replies-same-kind-passed", other, used);
            self.warnings.push(Problem::new(message).note());
        }
    }

    pub fn get(&self, kind: Kind) -> Option<&Reply> {
        self.all.iter().find(|reply| reply.kind == kind)
    }

    /// Each once, oldest first. `None` without a reply of `/apps`.
    pub fn apps(&self) -> Option<Vec<&Element>> {
        self.get(Kind::Apps)?;
        let lists = self.all.iter().filter(|reply| reply.kind == Kind::Apps);
        let mut apps: Vec<_> =
            lists.filter_map(|reply| apps_in(&reply.document)).flatten().collect();
        apps.sort_by_cached_key(|app| age_of(app));
        apps.dedup_by_key(|app| app.text_of("id"));
        Some(apps)
    }

    pub fn scheduler(&self) -> Option<&Element> {
        Some(&self.get(Kind::Scheduler)?.document)
    }

    pub fn nodes(&self) -> Option<Vec<&Element>> {
        nodes_in(&self.get(Kind::Nodes)?.document)
    }
}
