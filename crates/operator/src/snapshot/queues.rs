//! A snapshot's nodes, queues and settings, from whichever replies there are.

use std::{collections::BTreeSet, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene,
    scene::{Cluster, Release, Run, Scene},
    source::Source,
};
use yarnscope_host::files;
use yarnscope_words::Language;

use super::{
    Live, Replies,
    apps::LiveApp,
    nodes::{LiveNode, groups_of},
    printable,
    replies::{Kind, labels_in},
};
use crate::{
    config,
    config::{AM_LABEL_KEY, ClusterOptions, MONITOR_KEY, reply},
};

pub struct Sources<'a> {
    pub replies: &'a Replies,
    pub live: Option<&'a Live>,
    /// `None` where they are to come from the options, or from the size of the cluster.
    pub nodes: Option<&'a [LiveNode]>,
    pub apps: &'a [LiveApp],
    pub language: Language,
}

impl Sources<'_> {
    /// A scene with no apps. Adds what had to be assumed to `assumed`.
    pub fn scene(&self, options: &ClusterOptions, assumed: &mut Vec<String>) -> Result<Scene> {
        let Self { replies, language, .. } = *self;
        let mut options = options.clone();
        options.release.hadoop = options.release.hadoop.or_else(|| replies.release());
        if let Some(nodes) = self.nodes {
            options.nodes = groups_of(nodes);
            // With none, a cluster would be assumed.
            options.nodes.extend(
                nodes.is_empty().then(|| scene::NodeGroup { count: 0, ..Default::default() }),
            );
        } else if options.nodes.is_empty() {
            let reply = replies.scheduler().and_then(reply::Reply::read);
            options.nodes = reply.map(|(reply, _)| reply.nodes).unwrap_or_default();
            let shown: Vec<String> = options.nodes.iter().map(config::show_nodes).collect();
            let shown = shown.join(" --nodes ");
            assumed.push(tr!(language, "queues-there-no-reply", shown));
        }
        if options.nodes.is_empty() {
            return Err(Problem::new(say!("queues-does-not-say", name = replies.name))
                .help(said!("queues-save-ws-v1")));
        }
        self.add_shared_labels(&mut options, assumed);
        let site = match (&options.yarn_site, replies.get(Kind::Site)) {
            (Some(path), _) => files::read(path)?,
            (None, Some(site)) => site.source.clone(),
            (None, None) => self.guessed_site(assumed),
        };
        let read =
            |source: &Arc<Source>| config::read_cluster(source, Some(&site), &options, language);
        let configured = replies.get(Kind::Queues).map(|queues| {
            let mut scene = read(&queues.source)?;
            self.add_idle_queues(&mut scene.runs[0], &queues.source)?;
            Ok(scene)
        });
        let mut scene = match (configured, replies.get(Kind::Scheduler)) {
            (Some(Ok(scene)), _) => scene,
            (Some(Err(problem)), None) => return Err(problem),
            (failure, Some(scheduler)) => {
                let mut scene = read(&scheduler.source)?;
                let help = said!("queues-queues-taken-from");
                scene
                    .warnings
                    .extend(failure.and_then(Result::err).map(|it| it.help(help).warning()));
                scene
            }
            (None, None) => {
                return Err(Problem::new(say!("queues-apps-no-queues", name = replies.name))
                    .help(said!("queues-save-ws-v1-cluster")));
            }
        };
        let cluster = &mut scene.runs[0].cluster;
        cluster.nodes.retain(|group| group.count > 0);
        Ok(scene)
    }

    fn add_shared_labels(&self, options: &mut ClusterOptions, assumed: &mut Vec<String>) {
        let has_labels = options.nodes.iter().any(|group| group.label.is_some());
        if let Some(reply) = self.replies.get(Kind::Labels) {
            let shared = labels_in(&reply.document)
                .into_iter()
                .filter(|it| it.number("exclusivity") == Some(false));
            options.shared_label.extend(shared.filter_map(|label| printable(label, "name")));
            options.shared_label.sort();
            options.shared_label.dedup();
        } else if has_labels && options.shared_label.is_empty() {
            // An app's tasks seldom name a label one by one.
            let spills = |app: &&LiveApp| app.task_label.is_none() && app.used.contains_key("");
            let with_tasks = |app: &LiveApp| -> Vec<String> {
                let am_mb = |label: &String| {
                    app.am_size
                        .as_ref()
                        .filter(|_| app.am_label.as_ref() == Some(label))
                        .map_or(0, |it| it.memory_mb())
                };
                let used = app
                    .used
                    .iter()
                    .filter(|(label, it)| !label.is_empty() && it.memory_mb() > am_mb(label));
                used.map(|(label, _)| label.clone()).collect()
            };
            let shared: BTreeSet<String> =
                self.apps.iter().filter(spills).flat_map(with_tasks).collect();
            options.shared_label.extend(shared);
            let shared = options.shared_label.join(", ");
            let but = match shared.is_empty() {
                true => shared,
                false => tr!(self.language, "queues-but-whose-nodes", shared),
            };
            assumed.push(tr!(self.language, "queues-there-no-reply-get", but));
        }
    }

    /// What `/conf` would have said, as far as the other replies show it.
    fn guessed_site(&self, assumed: &mut Vec<String>) -> Arc<Source> {
        let usual = Cluster::default();
        let of_users =
            self.live.into_iter().flat_map(|live| live.leaves()).flat_map(|it| it.usage.values());
        let sizes = self
            .apps
            .iter()
            .flat_map(LiveApp::sizes_mb)
            .chain(of_users.map(|it| it.used.memory_mb()));
        let step_mb =
            sizes.filter(|mb| *mb > 0).fold(usual.minimum_allocation_mb.into(), common_divisor);
        let root = self.replies.scheduler().and_then(reply::scheduler_info);
        let given = root.and_then(|root| super::Resources::read(root, "maximumAllocation"));
        let asked = self
            .apps
            .iter()
            .flat_map(|app| app.asks.iter().map(|ask| &ask.size).chain(&app.am_size));
        let mut most = yarnscope_core::policy::Amount::new(
            usual.maximum_allocation_mb.into(),
            usual.maximum_allocation_vcores.into(),
        );
        most = given
            .map(|it| it.amount())
            .filter(|it| it.memory_mb >= step_mb && it.vcores > 0)
            .unwrap_or(most);
        let most = asked.fold(most, |most, size| most.zip(size.amount(), i64::max));
        let is_preempting = root.is_some_and(reply::is_preempting);
        let most_mb = most.memory_mb;
        let preemption = match is_preempting {
            true => phrase!(self.language, "queues-preemption-default-settings"),
            false => phrase!(self.language, "queues-no-preemption"),
        };
        assumed.push(tr!(
            self.language,
            "queues-there-no-reply-conf",
            step_mb,
            most_mb,
            preemption
        ));
        let settings = [
            ("yarn.scheduler.minimum-allocation-mb", step_mb.to_string()),
            ("yarn.scheduler.maximum-allocation-mb", most_mb.to_string()),
            ("yarn.scheduler.maximum-allocation-vcores", most.vcores.to_string()),
            (MONITOR_KEY, is_preempting.to_string()),
        ];
        let mut settings = settings.map(|(key, value)| (key.to_owned(), value)).to_vec();
        if let Some(label) = self.label_of_all_ams() {
            assumed.push(tr!(self.language, "queues-every-am-runs", label));
            settings.push((AM_LABEL_KEY.into(), label.into()));
        }
        Source::new(&self.replies.name, config::properties_xml(&settings, "Inferred."))
    }

    /// As on EMR, where tasks run elsewhere too.
    fn label_of_all_ams(&self) -> Option<&str> {
        let live =
            self.live.filter(|live| live.used.get("").is_some_and(|it| it.memory_mb() > 0))?;
        let usages = live.leaves().flat_map(|leaf| &leaf.usage);
        let with_ams =
            usages.filter(|(_, it)| it.am_used.as_ref().is_some_and(|it| it.memory_mb() > 0));
        let labels: BTreeSet<&str> = with_ams.map(|(label, _)| label.as_str()).collect();
        labels.first().copied().filter(|label| labels.len() == 1 && !label.is_empty())
    }

    /// An app brings its own queue into being, but one that has outlived its apps still has its
    /// weight. Fails if the ResourceManager has a queue that the file does not account for.
    fn add_idle_queues(&self, run: &mut Run, file: &Source) -> Result<()> {
        let Some(live) = self.live else { return Ok(()) };
        let mut below_legacy = Vec::new();
        for queue in &live.queues {
            let (above, name) = queue.path.rsplit_once('.').unwrap_or_default();
            if run.queue_mut(&queue.path).is_some() || below_legacy.contains(&above) {
                continue;
            }
            let unknown = || {
                Problem::new(say!("queues-lacks-queue-which", name = file.name, path = queue.path))
            };
            let (auto, siblings) = match run.queue_mut(above) {
                Some(parent) => (parent.auto_create.as_deref(), &mut parent.queues),
                None => (
                    run.scheduler.placement.root_auto_create.as_deref().filter(|_| above == "root"),
                    &mut run.queues,
                ),
            };
            let auto = auto.ok_or_else(unknown)?;
            let is_idle = !self.apps.iter().any(|app| app.queue == queue.path);
            match auto.kind {
                scene::Kind::Legacy => below_legacy.push(above),
                scene::Kind::Flexible if is_idle => siblings.push(auto.child(name, queue.is_leaf)),
                scene::Kind::Flexible => {}
            }
        }
        Ok(())
    }
}

fn common_divisor(left: i64, right: i64) -> i64 {
    if right == 0 { left } else { common_divisor(right, left % right) }
}

impl Replies {
    /// By the nodes' version. Vendors have put 3.4's queues into builds with an older number.
    pub fn release(&self) -> Option<Release> {
        let nodes = self.nodes()?;
        let version = nodes.iter().find_map(|node| node.text_of("version"))?;
        let mut numbers = version.split(['.', '-']).map(|part| part.parse::<u32>().ok());
        let version = (numbers.next()??, numbers.next()??);
        let root = self.scheduler().and_then(reply::scheduler_info);
        let has_weights = root
            .is_none_or(|root| reply::children(root).any(|queue| queue.child("weight").is_some()));
        Some(match version {
            _ if version >= (3, 5) => Release::V3_5,
            _ if version == (3, 4) || has_weights => Release::V3_4,
            _ => Release::V3_3,
        })
    }
}
