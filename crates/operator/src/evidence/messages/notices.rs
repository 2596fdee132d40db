//! What clients and the ResourceManager say around a wait: of AMs, tasks, nodes and its own start.

use yarnscope_core::vocabulary::Verdict::*;
use yarnscope_words::Language;

use super::catalogue::Reading;
use crate::{
    config::PREFIX,
    explain::{Finding, fetch_scheduler, mend_node},
};

fn am_log(app: Option<&str>, language: Language) -> String {
    let app = app.unwrap_or("ID");
    tr!(language, "notices-look-at-ams", app)
}

pub fn has_container(app: Option<&str>, language: Language) -> Finding {
    Finding::new(NotScheduler, phrase!(language, "notices-am-container-scheduler"))
        .note(am_log(app, language))
}

pub fn am_has_container(Reading { message, language, .. }: Reading) -> Option<Finding> {
    Some(has_container(message.app.as_deref(), language))
}

pub fn am_failed(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let reason = phrase!(language, "notices-app-not-waiting");
    Some(Finding::new(NotScheduler, reason).note(am_log(message.app.as_deref(), language)))
}

pub fn unmanaged_am(Reading { language, .. }: Reading) -> Option<Finding> {
    let reason = phrase!(language, "notices-am-unmanaged-client");
    Some(Finding::new(NotScheduler, reason).note(phrase!(language, "notices-look-at-clients")))
}

pub fn not_yet_submitted(Reading { message, language, .. }: Reading) -> Option<Finding> {
    message.app.as_ref()?;
    let reason = phrase!(language, "notices-app-not-reached");
    Some(
        Finding::new(NotScheduler, reason)
            .note(phrase!(language, "notices-see-resourcemanagers-log")),
    )
}

fn tasks_wait(tasks: &str, language: Language) -> Finding {
    let reason = tr!(language, "notices-am-runs-wait", tasks);
    Finding::new(Undecided, reason)
        .or(&[UserLimit, QueueMaximum, NoRoom, NotScheduler])
        .note(fetch_scheduler(language))
        .note(tr!(language, "notices-if-nothing-pending", tasks))
}

pub fn spark_executors(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(tasks_wait(phrase!(language, "notices-executors"), language))
}

pub fn flink_slots(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(tasks_wait(phrase!(language, "notices-taskmanagers"), language))
}

pub fn first_app_exempt(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (verdict, limit) = match message.has("in queue for user") {
        true => (UserAmLimit, phrase!(language, "not-activated-users-am-limit")),
        false => (QueueAmLimit, phrase!(language, "not-activated-queues-am-limit")),
    };
    let reason = tr!(language, "notices-warning-held-nothing", limit);
    let finding = Finding::new(verdict, reason);
    Some(if verdict == QueueAmLimit {
        finding.note(phrase!(language, "notices-only-am-percent"))
    } else {
        finding.advised(language)
    })
}

pub fn node_count(Reading { message, language, .. }: Reading) -> Option<Finding> {
    message.whole("cluster with").filter(|count| *count == 0)?;
    let reason = phrase!(language, "notices-client-counted-0");
    Some(Finding::new(NoNodes, reason).advised(language))
}

pub fn node_out(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let node = message.word_before()?;
    let report = message.line_after("with details:");
    let reason = match &report {
        Some(report) => tr!(language, "notices-node-unhealthy", report),
        None if message.has("RUNNING to LOST") => tr!(language, "notices-node-lost-heartbeats"),
        None => tr!(language, "notices-node-unhealthy-2"),
    };
    let advice = mend_node(report.as_deref().unwrap_or(""), language);
    Some(Finding { node: Some(node.into()), ..Finding::new(UnhealthyNodes, reason).note(advice) })
}

pub fn node_refused(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let advice = match message.has("minimum allocations") {
        true => phrase!(language, "notices-smaller-than-minimum"),
        false => phrase!(language, "notices-check-host-files"),
    };
    let node = message
        .word_after("NodeManager from")
        .or(message.since("NodeManager from"))
        .map(Into::into);
    let reason = phrase!(language, "notices-resourcemanager-turned-nodemanager");
    Some(Finding { node, ..Finding::new(UnhealthyNodes, reason).note(advice) })
}

pub fn no_resource_manager(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let server = message.word_after("to server:")?;
    // The ResourceManager's ports for AMs, nodes and clients. HDFS's clients say the same words.
    [":8030", ":8031", ":8032", ":8050"].iter().find(|port| server.ends_with(**port))?;
    let reason = tr!(language, "notices-resourcemanager-did-not", server);
    Some(Finding::new(NotScheduler, reason).note(phrase!(language, "notices-check-runs-yarn")))
}

pub fn fair_scheduler(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(Finding::new(OtherScheduler, phrase!(language, "advice-cluster-runs-fair")))
}

pub fn configuration_refused(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let quotation = message.quotation();
    let reason = tr!(language, "notices-resourcemanager-refused-configuration", quotation);
    let queue =
        ["children of queue", "queue=", "for queue"].iter().find_map(|it| message.word_after(it));
    let path = match queue {
        Some(path) if path == "root" || path.starts_with("root.") => path.to_owned(),
        Some(name) => format!("root...{name}"),
        None => "QUEUE".into(),
    };
    let label = message
        .word_after("label=")
        .filter(|_| !message.has("label=.") && !message.has("label= in"));
    let label = label.map_or(String::new(), |label| format!("accessible-node-labels.{label}."));
    let keys = if let Some(parent) = message.word_after("missing child queue names for") {
        Some(format!("{parent}.queues"))
    } else if message.has("children of queue") || message.has("used mixed of") {
        Some(format!("{path}.*.{label}capacity"))
    } else if message.has("Illegal capacity") {
        Some(format!("{path}.{label}capacity"))
    } else if message.has("Illegal maximum-capacity") || message.has("setMaxCapacity") {
        Some(format!("{path}.maximum-capacity"))
    } else if message.has("mapping contains") {
        Some("queue-mappings".into())
    } else if message.has("maximum allocation") {
        Some(format!("{path}.maximum-allocation-mb"))
    } else if message.has("DefaultResourceCalculator") {
        Some("resource-calculator".into())
    } else {
        message.has("stopped state").then(|| format!("{path}.state"))
    };
    let mut finding = Finding::new(ConfigurationRefused, reason);
    finding.notes.extend(keys.map(|keys| tr!(language, "notices-see", prefix = PREFIX, keys)));
    Some(finding.note(phrase!(language, "notices-find-line-run")))
}
