//! An operator's file, from its text to a checked run.

use std::{collections::BTreeSet, sync::Arc};

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Flaw, Key, Label, QueueSetting, Run, Scene, Text, Unmodelled, flaws_of},
    source::Source,
};
use yarnscope_words::Language;

use super::{
    Allowance, ClusterOptions, PREFIX, allowances, assumed_labelled_nodes, assumed_nodes, features,
    leftovers, notes::Kind, queues, release, sample_workload, settings::Settings, site, startup,
};

/// A configuration as a scene with a few sample apps. Without `nodes`, it assumes a cluster.
pub fn with_samples(
    source: &Arc<Source>,
    site: Option<Arc<Source>>,
    options: &ClusterOptions,
    language: Language,
) -> Result<Scene> {
    let mut scene = read_cluster(source, site.as_ref(), options, language)?;
    let name = source.path.file_name().unwrap_or_default().display().to_string();
    scene.title = Some(Text::in_each(|language| tr!(language, "configuration-with-samples", name)));
    imply_mode(&mut scene.runs[0]);
    scene.runs[0].steps = sample_workload(&scene.runs[0]);
    Ok(scene)
}

/// Gives a run whose configuration does not say how it schedules its release's way. Says whether
/// that is asynchronous.
pub fn imply_mode(run: &mut Run) -> bool {
    let is_implied = run.scheduler.asynchronous.is_none()
        && run.hadoop.unwrap_or_default().schedules_asynchronously();
    run.scheduler.asynchronous = run.scheduler.asynchronous.or(is_implied.then_some(true));
    is_implied
}

/// A scene without steps. `site` stands for the options' `yarn_site`.
pub fn read_cluster(
    source: &Arc<Source>,
    site: Option<&Arc<Source>>,
    options: &ClusterOptions,
    language: Language,
) -> Result<Scene> {
    let (nodes, yarn_site) = (&options.nodes[..], options.yarn_site.as_deref());
    let mut run = Run { hadoop: options.release.hadoop, ..Run::default() };
    let mut configuration = Configuration::read(source, &mut run)?;
    run.scheduler.asynchronous = configuration.asynchronous;
    site::apply(&mut configuration.settings, &mut run)?;
    let (mut warnings, mut unmodelled) = (Vec::new(), Vec::new());
    if let Some(site) = site {
        let settings = site::apply_file(site, &mut run)?;
        warnings = settings.notes.warnings();
        unmodelled = left_out(&settings, &BTreeSet::new());
    }
    configuration.add_features(&mut run);
    run.scheduler.placement.groups.extend(options.groups.iter().cloned());
    run.cluster.labels = options
        .shared_label
        .iter()
        .map(|name| Label { name: name.clone(), exclusive: false })
        .collect();
    run.cluster.nodes = nodes.into();
    if nodes.is_empty() {
        let group = assumed_nodes(&run);
        let (count, size_gb) = (group.count, group.memory_mb / 1024);
        let labelled = assumed_labelled_nodes(&run, &group);
        let labels = labelled.iter().filter_map(|group| group.label.as_ref());
        let more: String = labels.map(|label| format!(" --nodes 2x{size_gb}g@{label}")).collect();
        let message = tr!(language, "configuration-configuration-does-not", count, size_gb, more);
        warnings.push(Problem::new(message).note());
        run.cluster.nodes = [vec![group], labelled].concat();
    }
    features::note_labels_without_nodes(&mut configuration.settings, &run);
    let doubts = flaws_of(&run).map_err(|flaw| configuration.place(&run, flaw))?;
    warnings.extend(doubts.into_iter().map(|flaw| configuration.place(&run, flaw)));
    configuration.add_warnings(&run, language, &mut warnings);
    unmodelled.extend(configuration.unmodelled());
    let path = &*source.path;
    Ok(Scene {
        name: source.name.clone(),
        title: path.file_name().map(|name| Text::Any(name.display().to_string())),
        runs: vec![run],
        files: [Some(path), yarn_site].into_iter().flatten().map(Into::into).collect(),
        warnings,
        unmodelled,
        ..Scene::default()
    })
}

fn left_out(settings: &Settings, paths: &BTreeSet<String>) -> Vec<Unmodelled> {
    let queue_of =
        |key: &str| Some(leftovers::split_at_queue(paths, key.strip_prefix(PREFIX)?)?.0.into());
    let all = settings.left_out.iter();
    all.map(|(key, &topic)| Unmodelled { topic, queue: queue_of(key), property: key.clone() })
        .collect()
}

/// A file whose queues have been read, kept for pointing into it.
pub struct Configuration {
    settings: Settings,
    paths: BTreeSet<String>,
    /// A scene that names the file stays on heartbeats, unless it says otherwise itself.
    pub asynchronous: Option<bool>,
}

impl Configuration {
    /// Gives `run` the file's queues, and its global settings where the run has none of its own.
    pub fn read(source: &Arc<Source>, run: &mut Run) -> Result<Self> {
        let mut settings = Settings::read(source)?;
        release::drop_unknown(&mut settings, run.hadoop);
        let global = queues::read_scheduler(&mut settings)?;
        let (queues, paths) = queues::read_tree(&mut settings)?;
        let mut configuration = Self { settings, paths, asynchronous: global.asynchronous };
        if queues.is_empty() {
            let name = &source.name;
            let problem = Problem::new(say!("configuration-no-queues-root", name, prefix = PREFIX))
                .help(said!("configuration-give-capacity-scheduler"));
            return Err(configuration.with_suspects(problem));
        }
        startup::note_refusals(&mut configuration.settings, &queues);
        run.queues = queues;
        let own = &mut run.scheduler;
        macro_rules! fill {
            ($($field:ident),*) => {$(own.$field = own.$field.or(global.$field);)*};
        }
        fill!(resource_calculator, maximum_am_resource_percent, maximum_applications);
        fill!(max_parallel_apps, maximum_offswitch_assignments);
        Ok(configuration)
    }

    /// Labels, placement and the like, once `run` has its allocation sizes.
    pub fn add_features(&mut self, run: &mut Run) {
        features::add(&mut self.settings, run, point);
    }

    /// A flaw of `run` at its property, with the slips that may have caused it.
    pub fn place(&mut self, run: &Run, flaw: Flaw) -> Problem {
        let problem = point(&self.settings, run, flaw);
        if problem.is_warning {
            return problem;
        }
        let mode = format!("{PREFIX}legacy-queue-mode.enabled");
        if self.settings.is(&mode, "false") {
            let message = said!("configuration-these-queues-rest");
            let help = say!("configuration-hadoop-may-well", cause = problem.message);
            return self.settings.point(&[&mode], Problem::new(message).help(help));
        }
        self.with_suspects(problem)
    }

    fn with_suspects(&mut self, problem: Problem) -> Problem {
        leftovers::note_all(&mut self.settings, &self.paths);
        self.settings.notes.add_suspects(problem)
    }

    /// Complete once the warnings have been added.
    pub fn unmodelled(&self) -> Vec<Unmodelled> {
        left_out(&self.settings, &self.paths)
    }

    /// `run` must have been checked. That Hadoop would not start goes before all else.
    pub fn add_warnings(&mut self, run: &Run, language: Language, warnings: &mut Vec<Problem>) {
        leftovers::note_all(&mut self.settings, &self.paths);
        release::note_differences(&mut self.settings, run);
        let has_nodes = run.cluster.nodes.iter().any(|group| group.count > 0);
        for Allowance { path, rules, leaf, .. } in allowances(run) {
            if has_nodes && leaf.is_some() && !rules.is_stopped && rules.max_apps_per_user <= 0 {
                let keys =
                    ["maximum-applications", "capacity"].map(|key| format!("{PREFIX}{path}.{key}"));
                let byte = keys.iter().find_map(|key| self.settings.byte_of(key));
                self.settings.notes.add(Kind::NoApps, &path, byte.unwrap_or(0));
            }
        }
        let mut own = self.settings.notes.warnings();
        if self.settings.notes.has(Kind::Refused) {
            warnings.insert(0, own.remove(0));
        }
        warnings.extend(own);
        if self.settings.is_reply {
            warnings.push(
                Problem::new(phrase!(language, "configuration-queues-those-scheduler")).note(),
            );
        }
    }
}

/// Points a flaw of `run` at the property behind it.
fn point(settings: &Settings, run: &Run, Flaw { keys, problem }: Flaw) -> Problem {
    let (mut path, mut queues, mut rest) = (String::from("root"), &run.queues, &keys[..]);
    let mut parent = path.clone();
    while let [Key::Name(field), Key::Index(index), below @ ..] = rest
        && field == "queues"
    {
        parent.clone_from(&path);
        path = format!("{path}.{}", queues[*index].name);
        (queues, rest) = (&queues[*index].queues, below);
    }
    let key = match rest {
        [_, Key::Name(part), Key::Name(field), ..] if part == "placement" && field == "rules" => {
            let is_json = settings.is(&format!("{PREFIX}mapping-rule-format"), "json");
            if is_json { "mapping-rule-json" } else { "queue-mappings" }.into()
        }
        [Key::Name(part), Key::Name(field), ..] if part == "scheduler" && field != "preemption" => {
            field.replace('_', "-")
        }
        [Key::Name(part), ..] if part == "cluster" || part == "scheduler" => {
            return problem.help(said!("configuration-see-nodes-yarn"));
        }
        [Key::Name(field), below @ ..] => {
            let whose = if let [Key::Name(whose)] = below { whose } else { "" };
            let setting = QueueSetting::ALL.iter().find(|it| it.field_name() == field);
            let name = setting.map_or(field.clone(), |it| it.row().property_of(whose));
            format!("{path}.{name}")
        }
        _ => String::new(),
    };
    let keys =
        [key, format!("{parent}.queues"), "root.queues".into()].map(|key| format!("{PREFIX}{key}"));
    settings.point(&[&keys[0], &keys[1], &keys[2]], problem)
}
