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
    differences::{differences, offers},
    queues::Sources,
    steps::submissions,
};
use crate::{
    config::{ClusterOptions, wait_to_settle},
    evidence::{
        Evidence, Resources,
        replies::{Live, LiveApp, LiveNode},
    },
};

/// Long enough for preemption's default warning, and several rounds.
const LEAST_PLAYED_MS: u64 = 30_000;

/// A scene of one run that stands for evidence.
pub struct Rebuilt {
    pub scene: Scene,
    pub assumptions: Vec<String>,
    /// Where it is known not to be as the cluster was.
    pub differences: Vec<String>,
}

impl Rebuilt {
    /// With all that there is to say among its warnings.
    pub fn into_scene(self) -> Scene {
        let Self { mut scene, assumptions, differences } = self;
        scene.warnings.extend(assumptions.iter().map(|line| Problem::new(line).note()));
        scene.warnings.extend(differences.iter().map(|line| Problem::new(line).warning()));
        scene
    }
}

impl Evidence {
    /// The run's last step plays on from the moment of the replies.
    pub fn snapshot(&self, options: &ClusterOptions, language: Language) -> Result<Rebuilt> {
        let (live, mut apps) = (self.live.as_ref(), self.accounts().apps);
        let nodes = self.nodes.as_ref().filter(|_| options.nodes.is_empty());
        let nodes: Option<Vec<LiveNode>> =
            nodes.map(|all| all.iter().filter(|it| it.is_scheduled()).cloned().collect());
        let mut assumptions = Vec::new();
        let sources = Sources { evidence: self, nodes: nodes.as_deref(), apps: &apps, language };
        let mut scene = sources.scene(options, &mut assumptions)?;
        let run = &mut scene.runs[0];
        let how = if nodes.is_some() {
            phrase!(language, "rebuild-placed-each-node")
        } else {
            phrase!(language, "rebuild-spread-over-nodes")
        };
        let nodes = nodes.unwrap_or_else(|| LiveNode::of_groups(&run.cluster.nodes));
        let undrawn = take_undrawn(&mut apps, &nodes);
        let in_replies = |it: Problem| Problem {
            message: say!("rebuild-apps-cannot-played", name = self.name, cause = it.message),
            ..it
        };
        let (trace, homeless_mb) = put_in_place(run, &apps, &nodes, live).map_err(in_replies)?;
        let smallest_mb = apps.iter().flat_map(LiveApp::sizes_mb).min().unwrap_or(0);
        let ms = wait_to_settle(run, smallest_mb.try_into().unwrap_or(u32::MAX));
        run.steps.push(Step::Wait { ms: ms.max(LEAST_PLAYED_MS) });
        let caption = || {
            Step::Say(Text::in_each(|language| {
                tr!(language, "rebuild-requests-gpus-larger", apps = undrawn)
            }))
        };
        run.steps.splice(..0, (undrawn > 0).then(caption));
        let title = Path::new(&self.name).file_name().map(|name| name.display().to_string());
        scene.title = Some(Text::Any(title.unwrap_or_else(|| self.name.clone())));

        let count = apps.iter().filter(|app| app.is_stand_in).count();
        assumptions.extend((count > 0).then(|| tr!(language, "rebuild-stand-ins", count)));
        assumptions.extend(apps.is_empty().then(|| tr!(language, "rebuild-no-app-runs-waits")));
        assumptions.extend(
            apps.iter().any(LiveApp::has_am).then(|| tr!(language, "rebuild-replies-do-not", how)),
        );
        let mut differences =
            live.map(|live| differences(live, &trace, language)).unwrap_or_default();
        differences
            .extend((homeless_mb > 0).then(|| tr!(language, "rebuild-mb-use-found", homeless_mb)));
        for (label, total) in live.iter().flat_map(|live| &live.totals) {
            let used = live.and_then(|live| live.used.get(label)).cloned().unwrap_or_default();
            let spent =
                total.kinds().filter(|it| !it.is_modelled() && used.get(it) >= total.get(it));
            assumptions.extend(spent.map(|it| {
                tr!(language, "rebuild-all-use-they", all = it.show(total.get(it), language))
            }));
        }
        Ok(Rebuilt { scene, assumptions, differences })
    }
}

/// Takes out the requests that a scene cannot play, and says how many apps had one.
fn take_undrawn(apps: &mut Vec<LiveApp>, nodes: &[LiveNode]) -> usize {
    let is_modelled = |size: &Resources| size.kinds().all(|it| it.is_modelled());
    let fits = |size: &Resources| {
        nodes.is_empty() || nodes.iter().any(|it| size.amount().is_within(it.total.amount()))
    };
    let mut count = 0;
    apps.retain_mut(|app| {
        let (asks, is_playable) =
            (app.asks.len(), app.has_am() || app.am_size.iter().all(is_modelled));
        app.asks.retain(|ask| is_modelled(&ask.size) && fits(&ask.size));
        count += usize::from(!is_playable || app.asks.len() < asks);
        is_playable
    });
    count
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
