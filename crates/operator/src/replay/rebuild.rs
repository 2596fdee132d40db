//! From what a log saw to a scene that holds it, and replays it.

use std::collections::{BTreeMap, HashMap};

use yarnscope_core::{
    clock::time_of_day,
    error::{Problem, Result},
    naming::duration,
    scene::{
        Fate, NodeGroup, Queue, Release, Run, Scene, Seen, Step, Submit, Text, check_run,
        limits::MAX_DURATION_MS,
    },
    source::Source,
};
use yarnscope_words::Language;

use super::{Bound, Fit, fit, room::Room, waves::Reader};
use crate::{
    config::{self, ClusterOptions, am_of, common_divisor, parse_nodes},
    evidence::{
        Evidence,
        log::{Past, PastApp, PastContainer, clock::HOUR_MS, first_time_ms},
    },
    explain::listed,
    snapshot::Rebuilt,
};

/// Played after the last ending, in heartbeats, for a replay that runs a little late.
const SPARE_BEATS: u64 = 30;
/// Of all the groups together, so that a day's scene stays within its limit.
const MOST_TIMES: usize = 400_000;

/// The part of a log to keep.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Window {
    /// Of a log, leave out apps that had ended by then: 02:00, or "2026-03-02 02:00"
    #[arg(long, value_name = "TIME")]
    pub from: Option<Bound>,
    /// Of a log, leave out apps that were submitted after then
    #[arg(long, value_name = "TIME")]
    pub to: Option<Bound>,
}

impl Evidence {
    /// The first of its assumptions says how near the replay comes to the log.
    pub fn replay(
        &self,
        options: &ClusterOptions,
        window: Window,
        language: Language,
    ) -> Result<Rebuilt> {
        let not_a_log = || {
            Problem::new(say!("import-no-resourcemanagers-log", name = self.name))
                .help(said!("import-lines-should-start"))
        };
        let past = self.past.clone().or_else(|| self.apps.as_deref().map(Past::of_finished_apps));
        let mut past = past.filter(|past| !past.apps.is_empty()).ok_or_else(|| {
            match (&self.unknown, &self.apps) {
                (Some(Err(problem)), _) => problem.clone(),
                (Some(Ok(source)), _) if first_time_ms(&source.text).is_none() => not_a_log(),
                (_, Some(_)) => Problem::new(say!("import-lists-no-finished", name = self.name))
                    .help(said!("import-save-ws-v1")),
                _ => Problem::new(say!("import-no-app-accepted", inputs = self.name))
                    .help(said!("import-give-resourcemanagers-own")),
            }
        })?;
        let first_ms = past.first_ms.ok_or_else(not_a_log)?;
        let [from_ms, to_ms] = past.times_ms(window, first_ms)?;
        let mut assumptions = vec![if past.is_estimated {
            tr!(language, "rebuild-reply-only-each")
        } else {
            tr!(language, "rebuild-log-does-not")
        }];
        let nodes = if options.nodes.is_empty() {
            past.node_groups(from_ms, to_ms)
        } else {
            options.nodes.clone()
        };
        let mut scene = self.cluster_of(
            &past,
            &ClusterOptions { nodes, ..options.clone() },
            &mut assumptions,
            language,
        )?;
        let run = &mut scene.runs[0];
        let is_mode_known =
            run.scheduler.asynchronous.is_some() || run.hadoop.is_some() || past.is_estimated;
        config::imply_mode(run);
        let mut differences = Vec::from_iter(past.keep_known_queues(run, language)?);
        let room = Room::of(&past, run);
        past.apps
            .retain(|app| app.submitted_ms() <= to_ms && app.ended.is_none_or(|it| it.0 > from_ms));
        let replayed = |run: &mut Run| {
            past.put_into(run, &room, from_ms)?;
            check_run(run).map_err(|it| Problem {
                message: say!("import-workload-cannot-played", cause = it.message),
                ..it
            })?;
            Fit::of(run)
        };
        let mut fit = replayed(run)?;
        if !is_mode_known {
            let mut other = Run {
                scheduler: yarnscope_core::scene::Scheduler {
                    asynchronous: None,
                    ..run.scheduler.clone()
                },
                ..run.clone()
            };
            let on_heartbeats = replayed(&mut other)?;
            if on_heartbeats.distance <= fit.distance {
                (fit, *run) = (on_heartbeats, other);
            }
            assumptions.push(if run.scheduler.asynchronous.is_some() {
                tr!(language, "rebuild-fits-asynchronous")
            } else {
                tr!(language, "rebuild-fits-heartbeats")
            });
        }
        let fit = fit::improve(run, fit);
        assumptions.splice(..0, fit.in_words(language));
        differences.extend(past.differences(language));
        differences.extend(
            fit.misses()
                .first()
                .map(|miss| tr!(language, "rebuild-replay-misses", miss = miss.in_words(language))),
        );
        let name = std::path::Path::new(&self.name).file_name();
        scene.title = name.map(|name| Text::Any(name.display().to_string()));
        Ok(Rebuilt { scene, assumptions, differences })
    }

    /// A scene without steps. What no file gives is taken from the log's start, or else from its containers.
    fn cluster_of(
        &self,
        past: &Past,
        options: &ClusterOptions,
        assumed: &mut Vec<String>,
        language: Language,
    ) -> Result<Scene> {
        let as_file = |settings: &BTreeMap<String, String>| {
            Source::new(
                &self.name,
                config::properties_xml(&Vec::from_iter(settings.clone()), "From the log."),
            )
        };
        let needs_config = || {
            Problem::new(said!("import-log-needs-queues")).help(said!("import-add-config-capacity"))
        };
        let (start, given) = (&past.start, self.site(options)?);
        let queues = self
            .queues
            .clone()
            .or_else(|| start.has_queues().then(|| as_file(&start.queues)))
            .ok_or_else(needs_config)?;
        let site = given.clone().or_else(|| (!start.site.is_empty()).then(|| as_file(&start.site)));
        let read = config::read_cluster(&queues, site.as_ref(), options, language);
        let mut scene =
            read.map_err(|problem| if self.queues.is_none() { needs_config() } else { problem })?;
        if options.nodes.is_empty() {
            return Err(Problem::new(say!("queues-does-not-say", name = self.name))
                .help(said!("input-add-nodes-such")));
        }
        let run = &mut scene.runs[0];
        if self.queues.is_none() {
            scene.warnings.clear();
            assumed.push(tr!(language, "rebuild-queues-from-log"));
        }
        // Vendors have put 3.4's queues into builds with an older number.
        let is_old = run.may_be_hadoop_3_3()
            && run.queues_by_path().iter().all(|it| it.1.user_limit_factor != Some(-1.0));
        run.hadoop =
            run.hadoop.or(start.release.map(|it| if is_old { it } else { it.max(Release::V3_4) }));
        run.scheduler.asynchronous = start.is_asynchronous().or(run.scheduler.asynchronous);
        let (cluster, containers) =
            (&mut run.cluster, past.apps.iter().flat_map(|app| app.am.iter().chain(&app.tasks)));
        for container in containers.clone() {
            if given.is_none() {
                cluster.minimum_allocation_mb = common_divisor(
                    cluster.minimum_allocation_mb.into(),
                    container.memory_mb.into(),
                ) as u32;
            }
            cluster.maximum_allocation_mb = cluster.maximum_allocation_mb.max(container.memory_mb);
            cluster.maximum_allocation_vcores =
                cluster.maximum_allocation_vcores.max(container.vcores.into());
        }
        if run.scheduler.preemption.is_none()
            && given.is_none()
            && containers.clone().any(|it| it.was_preempted)
        {
            run.scheduler.preemption = Some(Default::default());
            assumed.push(tr!(language, "rebuild-preemption-assumed"));
        }
        if cluster.nodes.iter().all(|group| group.label.is_none()) {
            run.scheduler.am_label = None;
            drop_default_labels(&mut run.queues);
        }
        Ok(scene)
    }
}

impl Past {
    /// As the log's clock showed it.
    fn shown(&self, time_ms: i64) -> String {
        time_of_day(
            time_ms - if self.put_back_ms.is_some_and(|ms| time_ms >= ms) { HOUR_MS } else { 0 },
        )
    }

    pub fn longest_waits(&self, language: Language) -> Option<String> {
        let mut waits = Vec::from_iter(
            self.apps.iter().filter_map(|app| Some((app.am_ms? - app.submitted_ms(), app))),
        );
        waits.sort_by_key(|(wait_ms, _)| -wait_ms);
        let told = |(wait_ms, app): &(i64, &PastApp)| {
            tr!(
                language,
                "past-waited",
                app = app.id,
                wait = duration(*wait_ms as u64, language),
                time = self.shown(app.submitted_ms())
            )
        };
        let longest = Vec::from_iter(waits.iter().take(3).filter(|it| it.0 > 10_000).map(told));
        (!longest.is_empty())
            .then(|| tr!(language, "past-longest-waits", waits = listed(&longest, 3, language)))
    }

    fn times_ms(&self, Window { from, to }: Window, first_ms: i64) -> Result<[i64; 2]> {
        let steady =
            |ms: i64| ms + if self.put_back_ms.is_some_and(|it| ms >= it) { HOUR_MS } else { 0 };
        let from_ms = from.map_or(first_ms, |from| from.within(first_ms, self.last_ms));
        let [from_ms, to_ms] =
            [steady(from_ms), to.map_or(i64::MAX, |to| steady(to.not_before(from_ms)))];
        if !self
            .apps
            .iter()
            .any(|app| app.submitted_ms() <= to_ms && app.ended.is_none_or(|it| it.0 > from_ms))
        {
            let [first, last] = [first_ms, self.last_ms].map(|ms| self.shown(ms));
            return Err(Problem::new(said!("rebuild-no-app-runs")).help(say!(
                "rebuild-goes-from",
                first,
                last
            )));
        }
        Ok([from_ms, to_ms])
    }

    /// The nodes that were there together when the cluster was largest.
    fn node_groups(&self, from_ms: i64, to_ms: i64) -> Vec<NodeGroup> {
        let nodes = || {
            self.nodes
                .iter()
                .filter(|it| it.joined_ms < Some(to_ms) && it.left_ms.is_none_or(|ms| ms > from_ms))
        };
        let mut changes = Vec::from_iter(
            nodes()
                .flat_map(|it| [Some((it.joined_ms, 1)), it.left_ms.map(|ms| (Some(ms), -1))])
                .flatten(),
        );
        changes.sort();
        let counts = changes.iter().scan(0, |count, (at_ms, change)| {
            *count += change;
            Some((*count, *at_ms))
        });
        let (_, peak_ms) = counts.max().unwrap_or_default();
        let mut counts: BTreeMap<(i64, i64), u32> = BTreeMap::new();
        for node in nodes()
            .filter(|it| it.joined_ms <= peak_ms && it.left_ms.is_none_or(|ms| Some(ms) > peak_ms))
        {
            *counts.entry((node.size.memory_mb, node.size.vcores)).or_default() += 1;
        }
        let group = |((memory_mb, vcores), count)| {
            parse_nodes(&format!("{count}x{memory_mb}m,{vcores}")).ok()
        };
        counts.into_iter().filter_map(group).collect()
    }

    /// Gives each app its queue's full path, and leaves out those whose queues `run` lacks.
    fn keep_known_queues(&mut self, run: &Run, language: Language) -> Result<Option<String>> {
        let mut paths: HashMap<String, Option<String>> = HashMap::new();
        let mut creators = Vec::from_iter(
            run.scheduler.placement.root_auto_create.is_some().then(|| "root".to_owned()),
        );
        for (path, queue) in run.queues_by_path() {
            creators.extend(queue.auto_create.is_some().then(|| path.clone()));
            if queue.is_leaf() {
                paths
                    .entry(queue.name.clone())
                    .and_modify(|it| *it = None)
                    .or_insert(Some(path.clone()));
                paths.insert(path.clone(), Some(path));
            }
        }
        let (mut unknown, before) = (std::collections::BTreeSet::new(), self.apps.len());
        self.apps.retain_mut(|app| {
            let path = paths.get(&app.queue).cloned().flatten();
            let is_known = path.is_some()
                || app
                    .queue
                    .rsplit_once('.')
                    .is_some_and(|(parent, _)| creators.iter().any(|it| it == parent));
            unknown.extend((!is_known).then(|| app.queue.replace(char::is_control, "?")));
            app.queue = path.unwrap_or(app.queue.clone());
            is_known
        });
        let (count, names) =
            (before - self.apps.len(), listed(&Vec::from_iter(unknown), 5, language));
        if self.apps.is_empty() {
            return Err(Problem::new(say!("rebuild-configuration-none-apps", names))
                .help(said!("rebuild-give-configuration-cluster")));
        }
        Ok((count > 0).then(|| tr!(language, "rebuild-apps-left-out", names, count)))
    }

    /// What ran at `from_ms` starts there, with what it had left to do.
    fn put_into(&self, run: &mut Run, room: &Room, from_ms: i64) -> Result<()> {
        let reader = Reader {
            room,
            run,
            most_times: (MOST_TIMES / (4 * self.apps.len().max(1))).min(400),
            last_ms: self.last_ms,
        };
        let submit = |app: &PastApp| {
            let cut = (app.submitted_ms() < from_ms).then(|| app.starting_at(from_ms));
            let (before_ms, app) = (
                from_ms.min(app.am_ms.unwrap_or(from_ms)) - app.submitted_ms(),
                cut.as_ref().unwrap_or(app),
            );
            let (am, tasks, doubts) = reader
                .read(app, app.am.map_or(am_of(0, 1), |am| am_of(am.memory_mb, am.vcores.into())));
            let seen = Seen { before_ms: before_ms.max(0) as u64, doubts, ..self.seen(app) };
            let [id, user, queue] = [&app.id, &app.user, &app.queue].map(String::clone);
            // Older lists of apps do not say when one was launched.
            let seen = (!self.is_estimated || app.am_ms.is_some()).then(|| Box::new(seen));
            Submit {
                app: id,
                user,
                queue,
                am,
                tasks,
                priority: app.priority,
                framework: app.framework,
                seen,
                ..Submit::default()
            }
        };
        let mut submits: Vec<Submit> = self.apps.iter().map(submit).collect();
        take_like_fellows(&mut submits);
        let mut timed: Vec<(i64, Step)> = Vec::new();
        for (app, submit) in self.apps.iter().zip(submits) {
            timed.push((app.submitted_ms().max(from_ms), Step::Submit(submit)));
            let killed = app.ended.filter(|_| app.am.is_none() && app.am_ms.is_none());
            timed.extend(killed.map(|(at_ms, _)| {
                (at_ms.max(app.submitted_ms()), Step::Kill { app: app.id.clone() })
            }));
        }
        let start_ms = timed.first().map_or(0, |it| it.0).div_euclid(1000) * 1000;
        let end_ms = self
            .apps
            .iter()
            .map(|app| app.ended.map_or(self.last_ms, |it| it.0))
            .max()
            .unwrap_or(start_ms);
        let clocks = [start_ms]
            .into_iter()
            .chain(self.put_back_ms.filter(|ms| (start_ms + 1..end_ms).contains(ms)));
        timed.splice(..0, clocks.map(|ms| (ms, Step::Clock(self.shown(ms)))));
        timed.sort_by_key(|(at_ms, _)| *at_ms);
        let (mut steps, mut now_ms) = (Vec::new(), start_ms);
        for (at_ms, step) in timed {
            steps.extend((at_ms > now_ms).then(|| Step::Wait { ms: (at_ms - now_ms) as u64 }));
            steps.push(step);
            now_ms = at_ms;
        }
        let spare_ms = if self.apps.iter().all(|app| app.ended.is_some()) {
            SPARE_BEATS * run.cluster.heartbeat_ms
        } else {
            1
        };
        steps.push(Step::Wait { ms: (end_ms - now_ms).max(0) as u64 + spare_ms });
        run.steps = steps;
        let is_too_long = (end_ms.max(now_ms) - start_ms) as u64 + spare_ms > MAX_DURATION_MS;
        if is_too_long {
            Err(Problem::new(said!("rebuild-covers-more-days")).help(said!("rebuild-give-from")))
        } else {
            Ok(())
        }
    }

    fn seen(&self, app: &PastApp) -> Seen {
        let end_ms = app.ended.map_or(self.last_ms, |it| it.0).max(app.submitted_ms());
        let since =
            |time_ms: i64| (time_ms.clamp(app.submitted_ms(), end_ms) - app.submitted_ms()) as u64;
        let used_mb_s = |it: &PastContainer| {
            (it.ended_ms.min(end_ms) - it.granted_ms).max(0) as u64 * u64::from(it.memory_mb) / 1000
        };
        let (all, preempted) =
            (app.am.iter().chain(&app.tasks), app.tasks.iter().filter(|it| it.was_preempted));
        let tasks = if self.is_estimated { &[] } else { &app.tasks[..] };
        Seen {
            lacks_activation: !self.has_activations,
            activated_ms: app
                .activated_ms
                .or(app.am_ms)
                .filter(|_| self.has_activations)
                .map(since),
            parked_ms: app.parked_ms[0]
                .map(|_| since(app.parked_ms[1].or(app.activated_ms).unwrap_or(end_ms))),
            am_ms: app.am_ms.map(since),
            first_task_ms: tasks.first().map(|it| since(it.granted_ms)),
            last_task_ms: tasks.last().map(|it| since(it.granted_ms)),
            until_ms: since(end_ms),
            fate: app.ended.map_or(Fate::Open, |it| it.1),
            containers: if self.is_estimated { 0 } else { all.clone().count() as u32 },
            used_mb_s: all.map(used_mb_s).fold(0, u64::saturating_add),
            preempted_containers: preempted.clone().count().max(app.preempted) as u32,
            preempted_mb_s: preempted.map(used_mb_s).fold(0, u64::saturating_add),
            ..Seen::default()
        }
    }

    fn differences(&self, language: Language) -> impl Iterator<Item = String> {
        let first_ms = self.apps.first().and_then(|app| app.submitted_ms);
        let counted = |count: usize| Some(count).filter(|count| *count > 0);
        let moved =
            self.nodes.iter().filter(|it| it.left_ms > first_ms || it.joined_ms > first_ms).count();
        let open = self.apps.iter().filter(|app| app.ended.is_none()).count();
        let all = [
            counted(self.apps.iter().filter(|app| app.am.is_none()).count())
                .map(|count| tr!(language, "rebuild-apps-never-got", count)),
            counted(self.strays).map(|count| tr!(language, "rebuild-containers-left-out", count)),
            counted(moved).map(|count| tr!(language, "rebuild-nodes-came-went", count)),
            self.has_labels.then(|| tr!(language, "rebuild-cluster-node-labels")),
            self.start.is_repeated.then(|| tr!(language, "rebuild-queues-loaded-again")),
            self.put_back_ms
                .map(|ms| tr!(language, "rebuild-clocks-went-back", time = time_of_day(ms))),
            (self.zones.len() > 1).then(|| tr!(language, "rebuild-clock-moved")),
            self.is_cut_off.then(|| tr!(language, "rebuild-log-cut-off", open)),
        ];
        all.into_iter().flatten()
    }
}

/// An app that never got its AM is taken to be like the last that did: its user's in its queue, or
/// else any in its queue, or else any.
fn take_like_fellows(submits: &mut [Submit]) {
    let keys = |it: &Submit| {
        [(it.queue.clone(), it.user.clone()), (it.queue.clone(), String::new()), Default::default()]
    };
    let started = submits.iter().enumerate().filter(|(_, it)| it.am.memory_mb > 0);
    let fellows: HashMap<_, usize> =
        started.flat_map(|(index, it)| keys(it).map(|key| (key, index))).collect();
    for index in (0..submits.len()).filter(|it| submits[*it].am.memory_mb == 0).collect::<Vec<_>>()
    {
        let fellow =
            keys(&submits[index]).iter().find_map(|key| fellows.get(key)).map(|it| &submits[*it]);
        (submits[index].am, submits[index].tasks) =
            fellow.map(|it| (it.am.clone(), it.tasks.clone())).unwrap_or_default();
        submits[index].seen.iter_mut().for_each(|seen| seen.doubts.clear());
    }
}

/// An app would wait for ever for a label that no node has.
fn drop_default_labels(queues: &mut [Queue]) {
    for queue in queues {
        queue.default_label = None;
        drop_default_labels(&mut queue.queues);
    }
}

impl PastApp {
    fn starting_at(&self, from_ms: i64) -> Self {
        let mut app = self.clone();
        app.tasks.retain(|task| task.ended_ms > from_ms);
        app.preempted = 0;
        let granted = app.am.iter_mut().chain(&mut app.tasks).map(|it| &mut it.granted_ms);
        let times =
            [&mut app.submitted_ms, &mut app.am_ms, &mut app.registered_ms].into_iter().flatten();
        granted.chain(times).for_each(|time_ms| *time_ms = from_ms.max(*time_ms));
        app
    }
}
