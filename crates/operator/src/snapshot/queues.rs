//! A snapshot's nodes, queues and settings, from whichever replies there are.

use std::{collections::BTreeSet, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene,
    scene::{Cluster, Run, Scene},
    source::Source,
};
use yarnscope_words::Language;

use crate::{
    config::{self, AM_LABEL_KEY, ClusterOptions, MONITOR_KEY, common_divisor},
    evidence::{
        Evidence,
        replies::{Kind, LiveApp, LiveNode, groups_of},
    },
};

pub struct Sources<'a> {
    pub evidence: &'a Evidence,
    /// `None` where they are to come from the options, or from the size of the cluster.
    pub nodes: Option<&'a [LiveNode]>,
    pub apps: &'a [LiveApp],
    pub language: Language,
}

impl Sources<'_> {
    /// A scene with no apps. Adds what had to be assumed to `assumed`.
    pub fn scene(&self, options: &ClusterOptions, assumed: &mut Vec<String>) -> Result<Scene> {
        let Self { evidence, language, .. } = *self;
        let mut options = options.clone();
        options.release.hadoop = options.release.hadoop.or_else(|| evidence.release());
        if let Some(nodes) = self.nodes {
            options.nodes = groups_of(nodes);
            // With none, a cluster would be assumed.
            options.nodes.extend(
                nodes.is_empty().then(|| scene::NodeGroup { count: 0, ..Default::default() }),
            );
        } else if options.nodes.is_empty() {
            options.nodes =
                evidence.live.as_ref().map(|live| live.equal_nodes()).unwrap_or_default();
            let shown =
                Vec::from_iter(options.nodes.iter().map(config::show_nodes)).join(" --nodes ");
            assumed.push(tr!(language, "queues-there-no-reply", shown));
        }
        let scheduler = evidence.replies.iter().find(|reply| reply.kind == Kind::Scheduler);
        let Some(implied) = scheduler.map(|reply| &reply.source).or(evidence.queues.as_ref())
        else {
            let problem = Problem::new(say!("queues-apps-no-queues", name = evidence.name));
            return Err(problem.help(said!("queues-save-ws-v1-cluster")));
        };
        if options.nodes.is_empty() {
            return Err(Problem::new(say!("queues-does-not-say", name = evidence.name))
                .help(said!("queues-save-ws-v1")));
        }
        self.add_shared_labels(&mut options, assumed);
        let site = evidence.site(&options)?.unwrap_or_else(|| self.guessed_site(assumed));
        let read =
            |source: &Arc<Source>| config::read_cluster(source, Some(&site), &options, language);
        let configured = evidence.queues.as_ref().map(|queues| -> Result<Scene> {
            let mut scene = read(queues)?;
            self.add_idle_queues(&mut scene.runs[0], queues)?;
            Ok(scene)
        });
        let mut scene = match configured {
            Some(Ok(scene)) => scene,
            failure => {
                let mut scene = read(implied)?;
                let failure = failure.and_then(Result::err).filter(|_| scheduler.is_some());
                scene
                    .warnings
                    .extend(failure.map(|it| it.help(said!("queues-queues-taken-from")).warning()));
                self.add_users_limits(&mut scene.runs[0], assumed);
                scene
            }
        };
        let run = &mut scene.runs[0];
        run.cluster.nodes.retain(|group| group.count > 0);
        // A reply without weights is older than any release that is asynchronous by default.
        if run.hadoop.is_some() || evidence.live.as_ref().is_none_or(|live| live.has_weights) {
            assumed.extend(config::imply_mode(run).then(|| tr!(language, "question-asynchronous")));
        }
        Ok(scene)
    }

    /// No reply gives a user's `max-parallel-apps`. It is what holds an app that no queue's can.
    fn add_users_limits(&self, run: &mut Run, assumed: &mut Vec<String>) {
        let limited = Vec::from_iter(
            run.queues_by_path()
                .into_iter()
                .filter(|it| it.1.max_parallel_apps.is_some())
                .map(|it| it.0),
        );
        for app in self.apps.iter().filter(|app| {
            app.is_parked && !limited.iter().any(|path| config::is_within(&app.queue, path))
        }) {
            if !run.scheduler.max_parallel_apps_by_user.contains_key(&app.user) {
                let count =
                    self.apps.iter().filter(|it| it.user == app.user && !it.is_parked).count();
                run.scheduler.max_parallel_apps_by_user.insert(app.user.clone(), count as i32);
                assumed.push(tr!(
                    self.language,
                    "queues-users-parallel-apps",
                    user = app.user,
                    count
                ));
            }
        }
    }

    fn add_shared_labels(&self, options: &mut ClusterOptions, assumed: &mut Vec<String>) {
        let has_labels = options.nodes.iter().any(|group| group.label.is_some());
        if let Some(shared) = &self.evidence.shared_labels {
            options.shared_label.extend(shared.iter().cloned());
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
        let of_users = self
            .evidence
            .live
            .as_ref()
            .into_iter()
            .flat_map(|live| live.leaves())
            .flat_map(|it| it.usage.values());
        let sizes = self
            .apps
            .iter()
            .flat_map(LiveApp::sizes_mb)
            .chain(of_users.map(|it| it.used.memory_mb()));
        let step_mb =
            sizes.filter(|mb| *mb > 0).fold(usual.minimum_allocation_mb.into(), common_divisor);
        let live = self.evidence.live.as_ref();
        let asked = self
            .apps
            .iter()
            .flat_map(|app| app.asks.iter().map(|ask| &ask.size).chain(&app.am_size));
        let mut most = yarnscope_core::policy::Amount::new(
            usual.maximum_allocation_mb.into(),
            usual.maximum_allocation_vcores.into(),
        );
        most = live
            .and_then(|live| live.largest)
            .filter(|it| it.memory_mb >= step_mb && it.vcores > 0)
            .unwrap_or(most);
        let most = asked.fold(most, |most, size| most.zip(size.amount(), i64::max));
        let is_preempting = live.is_some_and(|live| live.is_preempting);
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
        Source::new(&self.evidence.name, config::properties_xml(&settings, "Inferred."))
    }

    /// As on EMR, where tasks run elsewhere too.
    fn label_of_all_ams(&self) -> Option<&str> {
        let live = self
            .evidence
            .live
            .as_ref()
            .filter(|live| live.used.get("").is_some_and(|it| it.memory_mb() > 0))?;
        let usages = live.leaves().flat_map(|leaf| &leaf.usage);
        let with_ams =
            usages.filter(|(_, it)| it.am_used.as_ref().is_some_and(|it| it.memory_mb() > 0));
        let labels: BTreeSet<&str> = with_ams.map(|(label, _)| label.as_str()).collect();
        labels.first().copied().filter(|label| labels.len() == 1 && !label.is_empty())
    }

    /// An app brings its own queue into being, but one that has outlived its apps still has its
    /// weight. Fails if the ResourceManager has a queue that the file does not account for.
    fn add_idle_queues(&self, run: &mut Run, file: &Source) -> Result<()> {
        let Some(live) = self.evidence.live.as_ref() else { return Ok(()) };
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
