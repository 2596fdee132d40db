//! From a cluster's replies to a scene that begins where the cluster stood.

use std::path::Path;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Run, Scene, Step, Text, check_run},
    sim::simulate,
    trace::Trace,
};
use yarnscope_words::Language;

use super::{
    Live, Obstacle, Replies,
    apps::LiveApp,
    differences::{differences, offers},
    nodes::LiveNode,
    queues::Sources,
    steps::submissions,
    undrawn,
};
use crate::config::{ClusterOptions, wait_to_settle};

/// Long enough for preemption's default warning, and several rounds.
const LEAST_PLAYED_MS: u64 = 30_000;

pub struct Snapshot {
    /// Of one run, whose last step plays on from the moment of the replies.
    pub scene: Scene,
    pub assumptions: Vec<String>,
    /// Where the ResourceManager's own limits are not the scene's.
    pub differences: Vec<String>,
    /// `None` where there was no reply of `/apps`, so that stand-ins hold what is in use.
    pub waits: Option<Vec<Wait>>,
}

/// An app that the replies show waiting.
pub struct Wait {
    pub app: String,
    pub user: String,
    pub queue: String,
    /// Of an app that is not activated.
    pub diagnostics: Option<String>,
    /// For a request that the scene leaves out, with the reason in words.
    pub obstacle: Option<(Obstacle, String)>,
}

impl Snapshot {
    pub fn of(replies: &Replies, options: &ClusterOptions, language: Language) -> Result<Self> {
        let live = replies.scheduler().and_then(Live::read);
        let live = live.as_ref();
        let listed = replies.apps();
        let mut apps: Vec<LiveApp> =
            listed.iter().flatten().filter_map(|app| LiveApp::read(app)).collect();
        apps.iter_mut().for_each(|app| app.queue = full_path(&app.queue, live));
        let nodes = replies
            .nodes()
            .filter(|_| options.nodes.is_empty())
            .map(|all| LiveNode::read_all(&all));
        let mut assumptions = Vec::new();
        let sources = Sources { replies, live, nodes: nodes.as_deref(), apps: &apps, language };
        let mut scene = sources.scene(options, &mut assumptions)?;
        let run = &mut scene.runs[0];
        let knows_nodes = nodes.is_some();
        let nodes = nodes.unwrap_or_else(|| LiveNode::of_groups(&run.cluster.nodes));
        if let (None, Some(live)) = (&listed, live) {
            apps = live.stand_ins(run.cluster.minimum_allocation_mb.into());
        }

        let (cluster, mut waits) = (undrawn::Cluster { nodes: &nodes, live, language }, Vec::new());
        apps.retain_mut(|app| {
            if !app.waits() {
                return true;
            }
            let obstacle = cluster.take_from(app);
            let is_playable = app.has_am() || obstacle.is_none();
            waits.push(Wait {
                app: app.id.clone(),
                user: app.user.clone(),
                queue: app.queue.clone(),
                diagnostics: (!app.is_activated()).then(|| app.diagnostics.clone()),
                obstacle,
            });
            is_playable
        });
        let in_replies = |problem: Problem| Problem {
            message: say!(
                "rebuild-apps-cannot-played",
                name = replies.name,
                cause = problem.message
            ),
            ..problem
        };
        let (trace, homeless_mb) = put_in_place(run, &apps, &nodes, live).map_err(in_replies)?;
        let smallest_mb = apps.iter().flat_map(LiveApp::sizes_mb).min().unwrap_or(0);
        let Step::Wait { ms } = wait_to_settle(run, smallest_mb.try_into().unwrap_or(u32::MAX))
        else {
            unreachable!("it is a wait")
        };
        run.steps.push(Step::Wait { ms: ms.max(LEAST_PLAYED_MS) });
        let undrawn = waits.iter().filter(|wait| wait.obstacle.is_some()).count();
        run.steps.splice(..0, (undrawn > 0).then(|| undrawn_caption(undrawn)));

        let figures = Figures {
            apps: &apps,
            are_listed: listed.is_some(),
            knows_nodes,
            homeless_mb,
            language,
        };
        assumptions.splice(..0, figures.assumptions(live));
        let title = Path::new(&replies.name).file_name().map(|name| name.display().to_string());
        scene.title = Some(Text::Any(title.unwrap_or_else(|| replies.name.clone())));
        scene.name.clone_from(&replies.name);
        scene.files = replies.files.iter().chain(&options.yarn_site).cloned().collect();
        scene.warnings.splice(..0, replies.warnings.iter().cloned());
        let differences = live.map(|live| differences(live, &trace, language)).unwrap_or_default();
        Ok(Self { scene, assumptions, differences, waits: listed.map(|_| waits) })
    }

    /// With all that there is to say among its warnings.
    pub fn into_scene(self) -> Scene {
        let Self { mut scene, assumptions, differences, waits } = self;
        let undrawn = waits.into_iter().flatten().filter_map(|wait| wait.obstacle).take(10);
        let warnings = undrawn.map(|(_, reason)| reason).chain(differences);
        scene.warnings.extend(assumptions.iter().map(|line| Problem::new(line).note()));
        scene.warnings.extend(warnings.map(|line| Problem::new(line).warning()));
        scene
    }
}

/// Before 3.4 an app names its queue by the leaf alone, unless that is ambiguous.
fn full_path(queue: &str, live: Option<&Live>) -> String {
    let is_it = |path: &&String| path.strip_suffix(queue).is_some_and(|it| it.ends_with('.'));
    let paths = live.into_iter().flat_map(Live::leaves).map(|leaf| &leaf.path);
    let found = (!queue.starts_with("root.")).then(|| paths.into_iter().find(is_it)).flatten();
    found.map_or(queue, String::as_str).into()
}

/// Gives `run` its steps up to the moment of the replies. Returns their trace, and the memory that
/// found no room.
fn put_in_place(
    run: &mut Run,
    apps: &[LiveApp],
    nodes: &[LiveNode],
    live: Option<&Live>,
) -> Result<(Trace, i64)> {
    let play = |run: &Run| check_run(run).and_then(|()| simulate(run));
    run.steps.clear();
    let (submits, homeless_mb) = submissions(apps, nodes, run, play(run)?.scale())?;
    let (active, held): (Vec<_>, Vec<_>) = submits
        .into_iter()
        .partition(|it| it.standing.as_ref().is_some_and(|it| it.is_activated()));
    run.steps.extend(active.into_iter().map(Step::Submit));
    let offered = match live {
        Some(live) => offers(live, &play(run)?),
        None => Vec::new(),
    };
    run.steps.push(Step::Offered(offered));
    run.steps.extend(held.into_iter().map(Step::Submit));
    Ok((play(run)?, homeless_mb))
}

fn undrawn_caption(apps: usize) -> Step {
    Step::Say(Text::in_each(|language| tr!(language, "rebuild-requests-gpus-larger", apps)))
}

struct Figures<'a> {
    apps: &'a [LiveApp],
    are_listed: bool,
    knows_nodes: bool,
    homeless_mb: i64,
    language: Language,
}

impl Figures<'_> {
    fn assumptions(&self, live: Option<&Live>) -> Vec<String> {
        let Self { apps, language, homeless_mb, .. } = *self;
        let sum_mb = |part: fn(&LiveApp) -> &super::ByLabel<super::Resources>| -> i64 {
            apps.iter().flat_map(|app| part(app).values()).map(|it| it.memory_mb()).sum()
        };
        let held_mb = sum_mb(|app| &app.used) + sum_mb(|app| &app.reserved);
        let mut lines = Vec::new();
        if !self.are_listed && held_mb > 0 {
            lines.push(tr!(language, "rebuild-there-no-reply", held_mb));
        } else if apps.is_empty() {
            lines.push(tr!(language, "rebuild-no-app-runs-waits"));
        } else if held_mb > 0 {
            let how = match self.knows_nodes {
                true => phrase!(language, "rebuild-placed-each-node"),
                false => phrase!(language, "rebuild-spread-over-nodes"),
            };
            lines.push(tr!(language, "rebuild-replies-do-not", how));
        }
        if apps.iter().any(|app| !app.has_am()) {
            lines.push(tr!(language, "rebuild-app-without-am"));
        }
        let Some(live) = live else { return lines };
        let used_mb: i64 = live.used.values().map(|it| it.memory_mb()).sum();
        if self.are_listed && used_mb != held_mb {
            lines.push(tr!(language, "rebuild-apps-hold-mb", held_mb, used_mb));
        }
        if homeless_mb > 0 {
            lines.push(tr!(language, "rebuild-mb-use-found", homeless_mb));
        }
        for (label, total) in &live.totals {
            let used = live.used.get(label).cloned().unwrap_or_default();
            for resource in
                total.kinds().filter(|it| !it.is_modelled() && used.get(it) >= total.get(it))
            {
                let all = resource.show(total.get(resource), language);
                lines.push(tr!(language, "rebuild-all-use-they", all));
            }
        }
        lines
    }
}
