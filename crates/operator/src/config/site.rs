//! What `yarn-site.xml` adds: allocation sizes, the heartbeat and preemption.

use std::sync::Arc;

use yarnscope_core::{
    error::{Problem, Result, likely},
    scene::{Preemption, Run, Topic},
    source::Source,
};

use super::{
    AM_LABEL_KEY, MONITOR_KEY, POLICIES_KEY, PREEMPTION_PREFIX, PREFIX, Properties, is_schedulers,
    notes::{Kind, is_odd, with_odd_shown},
    settings::Settings,
};

const SIZES: [&str; 4] = [
    "yarn.scheduler.minimum-allocation-mb",
    "yarn.scheduler.maximum-allocation-mb",
    "yarn.scheduler.minimum-allocation-vcores",
    "yarn.scheduler.maximum-allocation-vcores",
];
pub const HEARTBEAT_KEY: &str = "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms";
pub const STORE_KEY: &str = "yarn.scheduler.configuration.store.class";
pub const PREEMPTION_KEYS: [&str; 8] = [
    "monitoring_interval",
    "max_wait_before_kill",
    "total_preemption_per_round",
    "max_ignored_over_capacity",
    "natural_termination_factor",
    "intra-queue-preemption.enabled",
    "intra-queue-preemption.minimum-threshold",
    "intra-queue-preemption.max-allowable-limit",
];
const EMR_AM_LABEL_KEY: &str = "yarn.node-labels.am.default-node-label-expression";
const LABELS_KEY: &str = "yarn.node-labels.enabled";
const CLASS_KEY: &str = "yarn.resourcemanager.scheduler.class";
const RESOURCES_KEY: &str = "yarn.resource-types";

/// The settings in a file that yarnscope reads. The rest may be secrets.
pub fn scheduling_properties(source: &Arc<Source>) -> Result<Properties> {
    let settings = Settings::read(source)?;
    let others = [
        HEARTBEAT_KEY,
        MONITOR_KEY,
        AM_LABEL_KEY,
        EMR_AM_LABEL_KEY,
        LABELS_KEY,
        CLASS_KEY,
        POLICIES_KEY,
        RESOURCES_KEY,
        STORE_KEY,
    ];
    let is_read = |key: &&str| {
        key.starts_with(PREFIX)
            || key.starts_with(PREEMPTION_PREFIX)
            || SIZES.contains(key)
            || others.contains(key)
    };
    let pair = |key: &str| Some((key.into(), settings.written(key)?.into()));
    Ok(settings.keys_from("yarn.").filter(is_read).filter_map(pair).collect())
}

/// A run with nothing but what such a file sets.
pub fn run_of_site(source: &Arc<Source>) -> Result<Run> {
    let mut run = Run::default();
    apply_file(source, &mut run).map(|_| run)
}

/// As [`apply`], for a file of its own, where settings of other programs are to be expected.
pub fn apply_file(source: &Arc<Source>, run: &mut Run) -> Result<Settings> {
    let mut settings = Settings::read(source)?;
    if settings.keys_from("").next().is_none() && !source.text.contains("<configuration") {
        return Err(Problem::new(say!("site-holds-no-hadoop", name = source.name)));
    }
    apply(&mut settings, run)?;
    for (key, byte) in settings.untaken() {
        if key.starts_with(PREFIX) {
            settings.notes.add(Kind::InSiteFile, "", byte);
        }
    }
    Ok(settings)
}

/// Changes what the settings name, and leaves the rest.
pub fn apply(settings: &mut Settings, run: &mut Run) -> Result<()> {
    let cluster = &mut run.cluster;
    let sizes = [
        &mut cluster.minimum_allocation_mb,
        &mut cluster.maximum_allocation_mb,
        &mut cluster.minimum_allocation_vcores,
        &mut cluster.maximum_allocation_vcores,
    ];
    for (key, size) in SIZES.into_iter().zip(sizes) {
        set(size, settings.take_whole(key)?);
    }
    set(&mut cluster.heartbeat_ms, settings.take_whole(HEARTBEAT_KEY)?);

    let mut preemption = run.scheduler.preemption.clone().unwrap_or_default();
    read_preemption(settings, &mut preemption)?;
    let is_on = settings.take_value(MONITOR_KEY)?.unwrap_or(run.scheduler.preemption.is_some());
    run.scheduler.preemption = is_on.then_some(preemption);

    let of_emr = settings.take_value::<String>(EMR_AM_LABEL_KEY)?;
    let am_label = settings.take_value(AM_LABEL_KEY)?.or(of_emr).filter(|label| !label.is_empty());
    if am_label.is_some() && !settings.is(LABELS_KEY, "false") {
        run.scheduler.am_label = am_label;
    }

    let class = CLASS_KEY;
    if settings.take(class, |class| Ok(class.ends_with("CapacityScheduler")))? == Some(false) {
        settings.leave_out(Topic::Scheduler, class, class);
    }
    let policies = POLICIES_KEY;
    let is_ours = settings
        .take(policies, |list| Ok(list.contains("ProportionalCapacityPreemptionPolicy")))?;
    if is_on && is_ours == Some(false) {
        settings.leave_out(Topic::Preemption, policies, policies);
    }
    note_the_rest(settings, is_on);
    Ok(())
}

fn read_preemption(settings: &mut Settings, preemption: &mut Preemption) -> Result<()> {
    let [interval, wait, total, ignored, natural, intra, threshold, limit] =
        PREEMPTION_KEYS.map(|name| format!("{PREEMPTION_PREFIX}{name}"));
    set(&mut preemption.monitoring_interval_ms, settings.take_whole(&interval)?);
    set(&mut preemption.max_wait_before_kill_ms, settings.take_whole(&wait)?);
    set(&mut preemption.total_preemption_per_round, settings.take_fraction(&total)?);
    set(&mut preemption.max_ignored_over_capacity, settings.take_fraction(&ignored)?);
    set(&mut preemption.natural_termination_factor, settings.take_fraction(&natural)?);
    set(&mut preemption.intra_queue, settings.take_value(&intra)?);
    set(&mut preemption.intra_queue_minimum_threshold, settings.take_fraction(&threshold)?);
    set(&mut preemption.intra_queue_max_allowable_limit, settings.take_fraction(&limit)?);
    Ok(())
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

/// Names the keys left that bear on scheduling.
fn note_the_rest(settings: &mut Settings, is_preempting: bool) {
    for (key, byte) in settings.untaken().into_iter().filter(|(key, _)| !key.starts_with(PREFIX)) {
        if key.contains(is_odd) && is_schedulers(&key.replace(is_odd, "")) {
            settings.note(Kind::OddCharacter, &key, &with_odd_shown(&key));
            continue;
        }
        let value = settings.written(&key).unwrap_or_default().to_lowercase();
        let is_set = !["", "false", "userlimit_first"].contains(&&*value);
        let is_slip = |right: &&str| strsim::osa_distance(&key, right) <= 2;
        let preemption = key.strip_prefix(PREEMPTION_PREFIX);
        let right = match preemption {
            Some(name) => (likely(name, PREEMPTION_KEYS))
                .filter(|right| strsim::osa_distance(name, right) <= 4),
            None => likely(&key, SIZES.into_iter().chain([MONITOR_KEY])).filter(is_slip),
        };
        if right.is_some() {
            settings.dismiss(&key);
            settings.notes.add_with_likely(Kind::Misspelt, &key, right, byte);
        } else if is_set {
            let topic = match &*key {
                RESOURCES_KEY => Some(Topic::Resources),
                _ => (is_preempting && preemption.is_some()).then_some(Topic::Preemption),
            };
            topic.into_iter().for_each(|topic| settings.leave_out(topic, &key, &key));
        }
    }
}
