//! What clients and the ResourceManager say around a wait: of AMs, tasks, nodes and its own start.

use yarnscope_core::vocabulary::Verdict::*;
use yarnscope_words::Language;

use super::catalogue::Reading;
use crate::{
    config::PREFIX,
    explain::{Finding, advice, census::mend_node},
};

fn am_log(app: Option<&str>, language: Language) -> String {
    let app = app.unwrap_or("ID");
    tr!(
        language,
        "Look at the AM's log: yarn logs -applicationId {app} -am 1",
        "请查看 AM 的日志：yarn logs -applicationId {app} -am 1"
    )
}

pub fn am_has_container(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let reason = language.pick(
        "The AM has its container, so the scheduler is not the cause.",
        "AM 已经拿到了 container，问题不在调度器。",
    );
    Some(Finding::new(NotScheduler, reason).note(am_log(message.app.as_deref(), language)))
}

pub fn am_failed(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let reason = language.pick(
        "The app is not waiting: its AM got a container, and then failed.",
        "应用并不是在排队：它的 AM 拿到了 container，随后运行失败。",
    );
    Some(Finding::new(NotScheduler, reason).note(am_log(message.app.as_deref(), language)))
}

pub fn unmanaged_am(Reading { language, .. }: Reading) -> Option<Finding> {
    let reason = language.pick(
        "The AM is unmanaged: its client starts it, outside any container.",
        "这是 unmanaged AM：它由客户端启动，不占用 container。",
    );
    Some(
        Finding::new(NotScheduler, reason)
            .note(language.pick("Look at the client's log.", "请查看客户端的日志。")),
    )
}

pub fn not_yet_submitted(Reading { message, language, .. }: Reading) -> Option<Finding> {
    message.app.as_ref()?;
    let reason = language.pick(
        "The app has not reached the scheduler: the ResourceManager is still saving it, or renewing its tokens.",
        "应用还没有到达调度器：ResourceManager 还在保存它的状态，或者在续期它的 token。",
    );
    Some(Finding::new(NotScheduler, reason).note(language.pick(
        "See the ResourceManager's log, and its state store.",
        "请查看 ResourceManager 的日志和它的 state store。",
    )))
}

fn tasks_wait(tasks: &str, language: Language) -> Finding {
    let reason = tr!(
        language,
        "The AM runs, and it is the {tasks} that wait. The scheduler may well be why: the user limit, the queue's maximum, or no room on a node.",
        "AM 已在运行，等待的是 {tasks}。原因很可能在调度器：用户资源使用上限、队列最大容量，或者节点空间不足。"
    );
    Finding::new(Undecided, reason)
        .or(&[UserLimit, QueueMaximum, NoRoom, NotScheduler])
        .note(advice::fetch_scheduler(language))
        .note(tr!(
            language,
            "If nothing is pending there, the {tasks} got their containers and cannot start or reach the AM: see their logs.",
            "如果那里没有待分配的请求，说明 {tasks} 已拿到 container，只是起不来或连不上 AM：请查看它们的日志。"
        ))
}

pub fn spark_executors(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(tasks_wait(language.pick("executors", "executor"), language))
}

pub fn flink_slots(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(tasks_wait(language.pick("TaskManagers", "TaskManager"), language))
}

pub fn first_app_exempt(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (verdict, limit) = match message.has("in queue for user") {
        true => (UserAmLimit, language.pick("the user's AM limit", "用户 AM 上限")),
        false => (QueueAmLimit, language.pick("the queue's AM limit", "队列 AM 上限")),
    };
    let reason = tr!(
        language,
        "This warning held nothing up: an AM was above {limit}, and was let through as the first app. A second will wait.",
        "这条警告没有挡住任何应用：有个 AM 超过了{limit}，但作为第一个应用被放行了。第二个应用就要等待。"
    );
    Some(Finding::new(verdict, reason).note(advice::for_gate(verdict, None, language)))
}

pub fn node_count(Reading { message, language, .. }: Reading) -> Option<Finding> {
    message.whole("cluster with").filter(|count| *count == 0)?;
    let reason = language.pick(
        "The client counted 0 NodeManagers, so the cluster has no resources.",
        "客户端看到的 NodeManager 数量为 0，集群没有任何资源。",
    );
    Some(Finding::new(NoNodes, reason).note(advice::for_gate(NoNodes, None, language)))
}

pub fn node_out(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let node = message.word_before()?;
    let report = message.line_after("with details:");
    let reason = match &report {
        Some(report) => tr!(language, "The node is unhealthy: {report}", "节点不健康：{report}"),
        None if message.has("RUNNING to LOST") => tr!(
            language,
            "The node is lost: its heartbeats have stopped.",
            "节点已失联：它不再发送心跳。"
        ),
        None => tr!(language, "The node is unhealthy.", "节点不健康。"),
    };
    let advice = mend_node(report.as_deref().unwrap_or(""), language);
    Some(Finding { node: Some(node.into()), ..Finding::new(UnhealthyNodes, reason).note(advice) })
}

pub fn node_refused(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let advice = match message.has("minimum allocations") {
        true => language.pick(
            "It is smaller than the minimum allocation. Raise its yarn.nodemanager.resource.memory-mb or .cpu-vcores.",
            "它比最小分配单位还小。请调大它的 yarn.nodemanager.resource.memory-mb 或 .cpu-vcores。",
        ),
        false => language.pick(
            "Check its version, and the files at yarn.resourcemanager.nodes.include-path and .exclude-path.",
            "请检查它的版本，以及 yarn.resourcemanager.nodes.include-path 和 .exclude-path 指向的文件。",
        ),
    };
    let reason = language.pick(
        "The ResourceManager turned a NodeManager away.",
        "ResourceManager 拒绝了一个 NodeManager 的注册。",
    );
    Some(Finding::new(UnhealthyNodes, reason).note(advice))
}

pub fn no_resource_manager(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let server = message.word_after("to server:")?;
    // The ResourceManager's ports for AMs, nodes and clients. HDFS's clients say the same words.
    [":8030", ":8031", ":8032", ":8050"].iter().find(|port| server.ends_with(**port))?;
    let reason = tr!(
        language,
        "The ResourceManager did not answer at {server}.",
        "连不上 {server} 上的 ResourceManager。"
    );
    Some(Finding::new(NotScheduler, reason).note(language.pick(
        "Check that it runs, and that yarn.resourcemanager.hostname is set in yarn-site.xml on every node.",
        "请确认它在运行，并且每个节点的 yarn-site.xml 都设置了 yarn.resourcemanager.hostname。",
    )))
}

pub fn fair_scheduler(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(Finding::new(OtherScheduler, advice::other_scheduler(language)))
}

pub fn configuration_refused(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let quotation = message.quotation();
    let reason = tr!(
        language,
        "The ResourceManager refused the configuration: {quotation}",
        "ResourceManager 拒绝了这份配置：{quotation}"
    );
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
    finding
        .notes
        .extend(keys.map(|keys| tr!(language, "See {PREFIX}{keys}.", "请查看 {PREFIX}{keys}。")));
    Some(finding.note(language.pick(
        "To find the line, run: yarnscope check capacity-scheduler.xml",
        "要找到出错的那一行，请运行：yarnscope check capacity-scheduler.xml",
    )))
}
