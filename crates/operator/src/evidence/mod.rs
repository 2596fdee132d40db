//! What was seen of a real cluster. Each kind of input has one reader, into one record.

#[cfg(not(target_family = "wasm"))]
pub mod fetch;
mod intake;
pub mod log;
pub mod messages;
pub mod replies;
mod resources;

use std::{path::PathBuf, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Release, Scene},
    source::Source,
};
use yarnscope_host::files;
use yarnscope_words::Language;

pub use self::{intake::*, resources::*};
use self::{
    log::Past,
    replies::{Census, Live, LiveApp, LiveNode, Reply},
};
use crate::{
    config::{self, ClusterOptions, Submission},
    explain::Explanation,
    load,
    replay::Window,
};

/// All that the files of one question hold. `None` is what none of them has.
#[derive(Default)]
pub struct Evidence {
    /// The first file, the folder or the URL.
    pub name: String,
    /// Those that are used.
    pub files: Vec<PathBuf>,
    /// They name each of the others.
    pub warnings: Vec<Problem>,
    pub scene: Option<Arc<Source>>,
    /// A bundled scene, or a mistake.
    pub bundled: Option<PathBuf>,
    /// The scheduler's configuration, and `yarn-site.xml` or `/conf`.
    pub queues: Option<Arc<Source>>,
    pub site: Option<Arc<Source>>,
    /// The configuration is changed through the ResourceManager, and not in a file.
    pub has_mutable_store: bool,
    /// As they came, for saving.
    pub replies: Vec<Reply>,
    pub live: Option<Live>,
    /// Oldest first.
    pub apps: Option<Vec<LiveApp>>,
    pub nodes: Option<Vec<LiveNode>>,
    pub metrics: Option<Census>,
    pub shared_labels: Option<Vec<String>>,
    /// What the ResourceManager's log says happened.
    pub past: Option<Past>,
    /// What Hadoop and its clients say in words, in a log or a paste.
    pub messages: Option<Explanation>,
    pub job: Option<Submission>,
    /// The only file, if it is none of these. Whoever expects a kind of file says what is wrong with it.
    pub unknown: Option<Result<Arc<Source>>>,
}

impl Evidence {
    /// Whether it shows a cluster at one moment.
    pub fn is_snapshot(&self) -> bool {
        self.live.is_some() || self.apps.is_some()
    }

    /// Whether it tells of a time that is over, and of no moment.
    pub fn has_past(&self) -> bool {
        let is_over = |apps: &Vec<LiveApp>| {
            self.live.is_none() && !apps.is_empty() && !apps.iter().any(LiveApp::is_live)
        };
        self.past.as_ref().is_some_and(|past| !past.apps.is_empty() || self.queues.is_none())
            || self.apps.as_ref().is_some_and(is_over)
    }

    pub fn is_scene(&self) -> bool {
        self.scene.is_some() || self.bundled.is_some()
    }

    /// Whether it has queues, and nothing that says how large their cluster is.
    pub fn lacks_nodes(&self) -> bool {
        let has_size = self.live.as_ref().is_some_and(|live| !live.equal_nodes().is_empty())
            || self.past.as_ref().is_some_and(|past| !past.nodes.is_empty());
        let has_queues = self.queues.is_some() || self.live.is_some();
        has_queues && !self.is_scene() && self.nodes.is_none() && !has_size
    }

    pub fn require_nodes(&self, options: &ClusterOptions) -> Result<()> {
        if !self.lacks_nodes() || !options.nodes.is_empty() {
            return Ok(());
        }
        // A fault in the file itself comes first.
        self.queues.iter().try_for_each(|it| {
            config::read_cluster(it, None, options, Language::of_reader()).map(drop)
        })?;
        let problem = Problem::new(say!("queues-does-not-say", name = self.name));
        Err(problem.help(said!("input-add-nodes-such")))
    }

    /// `--yarn-site`, or else the one among the files.
    pub fn site(&self, options: &ClusterOptions) -> Result<Option<Arc<Source>>> {
        Ok(options.yarn_site.as_deref().map(files::read).transpose()?.or(self.site.clone()))
    }

    /// By the nodes' version. Vendors have put 3.4's queues into builds with an older number.
    pub fn release(&self) -> Option<Release> {
        let release = self.nodes.as_ref()?.iter().find_map(|node| node.release)?;
        let has_weights = self.live.as_ref().is_none_or(|live| live.has_weights);
        Some(if has_weights { release.max(Release::V3_4) } else { release })
    }

    /// The scene that stands for it, with all that was assumed among its warnings.
    pub fn to_scene(&self, options: &ClusterOptions, language: Language) -> Result<Scene> {
        let release = options.release.hadoop;
        let mut scene = match (&self.scene, &self.bundled, &self.queues, &self.unknown) {
            (Some(source), ..) => load::from_source(source.clone(), release)?,
            (_, Some(name), ..) => load::open_as(name, release)?,
            _ if self.has_past() => self.replay(options, Window::default(), language)?.into_scene(),
            _ if self.is_snapshot() => self.snapshot(options, language)?.into_scene(),
            (.., Some(queues), _) => {
                config::with_samples(queues, self.site(options)?, options, language)?
            }
            (.., Some(other)) if options.is_given() => {
                config::with_samples(&other.clone()?, self.site(options)?, options, language)?
            }
            (.., Some(other)) => load::from_source(other.clone()?, release)?,
            _ => {
                let problem = Problem::new(say!("evidence-no-scene", name = self.name));
                return Err(problem.help(said!("evidence-try-explain")));
            }
        };
        if !scene.origins.is_empty() && options.is_given() {
            let problem = Problem::new(say!("input-scene-cluster-own", name = scene.name));
            return Err(problem.help(said!("input-nodes-yarn-site")));
        }
        let mut warnings = self.warnings.clone();
        if self.is_scene() {
            // Only now is it known which of the others it names.
            let read: Vec<_> =
                scene.files.iter().filter_map(|path| files::identity(path)).collect();
            let is_unused =
                |path: &&PathBuf| files::identity(path).is_some_and(|it| !read.contains(&it));
            warnings.extend(unused(self.files.iter().skip(1).filter(is_unused)));
        } else {
            scene.name.clone_from(&self.name);
            scene.files = self.files.iter().chain(&options.yarn_site).cloned().collect();
        }
        scene.warnings.splice(..0, warnings);
        Ok(scene)
    }
}

/// From a version such as `3.3.6-amzn-1`. What is older than 3.3 is played as that.
pub fn release_of(version: &str) -> Option<Release> {
    let mut numbers = version.trim().split(['.', '-']).map(|part| part.parse::<u32>().ok());
    Some(match (numbers.next()??, numbers.next()??) {
        version if version >= (3, 5) => Release::V3_5,
        (3, 4) => Release::V3_4,
        _ => Release::V3_3,
    })
}
