//! A run's settings as Hadoop's properties.

use std::collections::BTreeSet;

use crate::scene::{AutoCreate, Calculator, Capacity, Kind, Queue, QueueSetting, Rule, Run};

/// What every key of the scheduler's own file starts with.
pub const PREFIX: &str = "yarn.scheduler.capacity.";
pub const PREEMPTION_PREFIX: &str = "yarn.resourcemanager.monitor.capacity.preemption.";
pub const AM_LABEL_KEY: &str = "yarn.resourcemanager.node-labels.am.default-node-label-expression";
pub const ASYNCHRONOUS_KEY: &str = "yarn.scheduler.capacity.schedule-asynchronously.enable";
pub const MONITOR_KEY: &str = "yarn.resourcemanager.scheduler.monitor.enable";
pub const POLICIES_KEY: &str = "yarn.resourcemanager.scheduler.monitor.policies";

/// Full names and values.
pub type Properties = Vec<(String, String)>;

/// All that Hadoop needs to start the run: its `yarn-site.xml` and its `capacity-scheduler.xml`.
pub fn to_properties(run: &Run) -> Properties {
    [site_properties(run), scheduler_properties(run)].concat()
}

/// The settings of one queue, or of one change in a `Set`, without its list of children.
pub fn queue_properties(path: &str, queue: &Queue) -> Properties {
    let auto_creation = match queue.capacity {
        Some(Capacity::Weight(_)) => "auto-queue-creation-v2.enabled",
        _ => "auto-create-child-queue.enabled",
    };
    let prefix = format!("{PREFIX}{path}.");
    let mut properties = Properties::new();
    for setting in QueueSetting::ALL {
        let property = |(key, text)| (prefix.clone() + &setting.row().property_of(key), text);
        properties.extend(setting.of(queue).texts().into_iter().map(property));
    }
    properties.extend(queue.auto_create_children.then(|| (prefix + auto_creation, "true".into())));
    properties.extend(queue.auto_create.iter().flat_map(|auto| auto_create_properties(path, auto)));
    properties
}

fn auto_create_properties(path: &str, auto: &AutoCreate) -> Properties {
    let (feature, leaf_template) = match auto.kind {
        Kind::Legacy => ("auto-create-child-queue", "leaf-queue-template"),
        Kind::Flexible => ("auto-queue-creation-v2", "auto-queue-creation-v2.leaf-template"),
    };
    // A queue that was itself created needs no switch.
    let switches = [
        ("enabled", text((!path.ends_with('*')).then_some(true))),
        ("max-queues", text(auto.max_queues)),
    ];
    let parent = Queue { auto_create: None, ..auto.parent_template.clone() };
    let below = auto.parent_template.auto_create.iter();
    let mut properties = those_set(&format!("{PREFIX}{path}.{feature}."), switches);
    if auto.kind == Kind::Flexible && !path.ends_with('*') {
        // Hadoop heeds only the labels that the common template names. 1 is the default weight.
        let weights = auto.labels().into_iter().map(|label| (label, Capacity::Weight(1.0)));
        let common = Queue { label_capacities: weights.collect(), ..Queue::default() };
        properties.extend(queue_properties(&format!("{path}.{feature}.template"), &common));
    }
    properties.extend(queue_properties(&format!("{path}.{leaf_template}"), &auto.leaf_template));
    properties.extend(queue_properties(&format!("{path}.{feature}.parent-template"), &parent));
    properties.extend(below.flat_map(|auto| auto_create_properties(&format!("{path}.*"), auto)));
    properties
}

/// The rules go out as `queue-mappings` where that can say them all.
fn placement_properties(run: &Run) -> Properties {
    let placement = &run.scheduler.placement;
    let mappings: Option<Vec<String>> = placement.rules.iter().map(Rule::to_mapping).collect();
    let settings = [
        ("mapping-rule-format", text(mappings.is_none().then_some("json"))),
        ("mapping-rule-json", mappings.is_none().then(|| Rule::to_json(&placement.rules))),
        ("queue-mappings", mappings.filter(|all| !all.is_empty()).map(|all| all.join(","))),
        ("queue-mappings-override.enable", text(placement.overrides.then_some(true))),
    ];
    let mut properties = those_set(PREFIX, settings);
    properties.extend(
        placement.root_auto_create.iter().flat_map(|auto| auto_create_properties("root", auto)),
    );
    properties
}

/// What belongs in `capacity-scheduler.xml`.
pub fn scheduler_properties(run: &Run) -> Properties {
    let scheduler = &run.scheduler;
    let calculator = scheduler.resource_calculator.map(|calculator| match calculator {
        Calculator::Memory => "org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator",
        Calculator::Dominant => "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
    });
    let globals = [
        ("resource-calculator", text(calculator)),
        ("maximum-am-resource-percent", text(scheduler.maximum_am_resource_percent)),
        ("maximum-applications", text(scheduler.maximum_applications)),
        ("max-parallel-apps", text(scheduler.max_parallel_apps)),
        ("user.max-parallel-apps", text(scheduler.user_max_parallel_apps)),
        (
            "per-node-heartbeat.maximum-offswitch-assignments",
            text(scheduler.maximum_offswitch_assignments),
        ),
        ("schedule-asynchronously.enable", text(scheduler.asynchronous)),
    ];
    let children = |path: &str, queues: &[Queue]| {
        let names: Vec<&str> = queues.iter().map(|queue| queue.name.as_str()).collect();
        (!names.is_empty()).then(|| (format!("{PREFIX}{path}.queues"), names.join(",")))
    };
    let mut properties = those_set(PREFIX, globals);
    for (user, limit) in &scheduler.max_parallel_apps_by_user {
        properties.push((format!("{PREFIX}user.{user}.max-parallel-apps"), limit.to_string()));
    }
    properties.extend(placement_properties(run));
    // Hadoop 3.3 gives root nothing of a label unless it is told to.
    let labels: BTreeSet<&str> = run.queues.iter().flat_map(Queue::configured_labels).collect();
    for label in labels {
        properties
            .push((format!("{PREFIX}root.accessible-node-labels.{label}.capacity"), "100".into()));
    }
    properties.extend(children("root", &run.queues));
    for (path, queue) in run.queues_by_path() {
        properties.extend(queue_properties(&path, queue));
        properties.extend(children(&path, &queue.queues));
    }
    properties
}

/// What belongs in `yarn-site.xml`.
pub fn site_properties(run: &Run) -> Properties {
    let cluster = &run.cluster;
    let sizes = [
        ("minimum-allocation-mb", cluster.minimum_allocation_mb),
        ("maximum-allocation-mb", cluster.maximum_allocation_mb),
        ("minimum-allocation-vcores", cluster.minimum_allocation_vcores),
        ("maximum-allocation-vcores", cluster.maximum_allocation_vcores),
    ];
    let mut properties: Properties =
        sizes.map(|(key, size)| (format!("yarn.scheduler.{key}"), size.to_string())).into();
    let labels = [
        ("node-labels.enabled", text((!run.labels().is_empty()).then_some(true))),
        (
            "resourcemanager.node-labels.am.default-node-label-expression",
            run.scheduler.am_label.clone(),
        ),
    ];
    properties.extend(those_set("yarn.", labels));
    if let Some(preemption) = &run.scheduler.preemption {
        let settings: [(&str, &dyn ToString); 8] = [
            ("monitoring_interval", &preemption.monitoring_interval_ms),
            ("max_wait_before_kill", &preemption.max_wait_before_kill_ms),
            ("total_preemption_per_round", &preemption.total_preemption_per_round),
            ("max_ignored_over_capacity", &preemption.max_ignored_over_capacity),
            ("natural_termination_factor", &preemption.natural_termination_factor),
            ("intra-queue-preemption.enabled", &preemption.intra_queue),
            ("intra-queue-preemption.minimum-threshold", &preemption.intra_queue_minimum_threshold),
            (
                "intra-queue-preemption.max-allowable-limit",
                &preemption.intra_queue_max_allowable_limit,
            ),
        ];
        properties.push((MONITOR_KEY.into(), "true".into()));
        properties.extend(
            settings.map(|(key, value)| (format!("{PREEMPTION_PREFIX}{key}"), value.to_string())),
        );
    }
    properties
}

fn text(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

fn those_set<const COUNT: usize>(
    prefix: &str,
    settings: [(&str, Option<String>); COUNT],
) -> Properties {
    settings
        .into_iter()
        .filter_map(|(key, value)| Some((format!("{prefix}{key}"), value?)))
        .collect()
}
