//! An app or a request that was turned away, by the ResourceManager or by its own client.

use yarnscope_core::vocabulary::{Verdict, Verdict::*};
use yarnscope_words::Language;

use super::{catalogue::Reading, message::number_at_start};
use crate::{
    explain::{Finding, advice},
    snapshot::{Resource, Resources},
};

fn rejected(verdict: Verdict, cause: String, language: Language) -> Finding {
    let reason = tr!(
        language,
        "The app was rejected and is not waiting: {cause}.",
        "应用提交被拒，并不是在排队：{cause}。"
    );
    Finding::new(verdict, reason)
}

fn the_queue(name: Option<&str>, language: Language) -> String {
    match name {
        Some(name) => tr!(language, "the queue {name}", "队列 {name} "),
        None => tr!(language, "the queue", "该队列"),
    }
}

/// The queue and the count in "Queue root.a already has 4 applications".
fn queue_and_count<'a>(reading: Reading<'a>) -> Option<(Option<&'a str>, i64)> {
    let message = reading.message;
    let lead = &message.log.text[message.lead..message.marker.start];
    let count = lead.rsplit_once("alreadyhas")?.1.parse().ok()?;
    let queue = message.since("Queue").and_then(|lead| lead.rsplit_once("alreadyhas"));
    Some((queue.map(|(name, _)| name), count))
}

fn settings_behind(language: Language) -> &'static str {
    language.pick("the settings behind the limit", "算出这个上限所用的配置")
}

fn no_share_of_apps(language: Language) -> &'static str {
    language.pick(
        "A limit of 0 comes from a capacity of 0, or one so small that its share of maximum-applications rounds to 0. Set the queue's own maximum-applications, or its capacity.",
        "上限为 0，是因为队列的 capacity 为 0，或者小到按比例分得的 maximum-applications 取整后为 0。请设置队列自己的 maximum-applications，或调大 capacity。",
    )
}

pub fn user_full(reading: Reading) -> Option<Finding> {
    let Reading { message, language, .. } = reading;
    let (queue, count) = queue_and_count(reading)?;
    let user = message.between("from user", "cannot accept").or(message.word_after("from user"));
    let name = user.unwrap_or(language.pick("the user", "该用户"));
    let cause = tr!(
        language,
        "{name} already has {count} apps in the queue, the most for one user",
        "{name} 在队列里已有 {count} 个应用，达到了单个用户的上限"
    );
    let finding = rejected(MaxAppsPerUser, cause, language).note(language.pick(
        "That limit is the queue's maximum-applications × minimum-user-limit-percent ÷ 100 × user-limit-factor. Raise one, and submit again.",
        "这个上限等于队列的 maximum-applications × minimum-user-limit-percent ÷ 100 × user-limit-factor。调大其中一项后重新提交。",
    ));
    let finding = if count == 0 {
        finding.note(language.pick(
            "Here it comes to 0 or less. Before Hadoop 3.4, a user-limit-factor of -1 does that.",
            "这里算出来不大于 0。在 Hadoop 3.4 之前，user-limit-factor 设为 -1 就会这样。",
        ))
    } else {
        finding
    };
    Some(finding.by_user(user).in_queue(queue).lacking(settings_behind(language), true))
}

pub fn queue_full(reading: Reading) -> Option<Finding> {
    let language = reading.language;
    let (queue, count) = queue_and_count(reading)?;
    let cause = tr!(
        language,
        "the queue already has {count} apps, the most that it takes",
        "队列里已有 {count} 个应用，达到了上限"
    );
    let advice = match count {
        0 => no_share_of_apps(language),
        _ => language.pick(
            "Wait for some to end, or set the queue's maximum-applications; by default it is the queue's share of the global one.",
            "可以等一些应用结束，或设置队列的 maximum-applications；默认值是全局上限乘以队列的占比。",
        ),
    };
    let finding = rejected(MaxApps, cause, language).note(advice);
    Some(finding.in_queue(queue).lacking(settings_behind(language), true))
}

pub fn cluster_full(Reading { language, .. }: Reading) -> Option<Finding> {
    let cause =
        tr!(language, "the cluster has as many apps as it takes", "集群的应用总数达到了上限");
    let finding = rejected(MaxApps, cause, language).note(language.pick(
        "Raise yarn.scheduler.capacity.maximum-applications.",
        "可以调大 yarn.scheduler.capacity.maximum-applications。",
    ));
    Some(finding.lacking(settings_behind(language), true))
}

pub fn queue_stopped(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let finding = rejected(QueueStopped, QueueStopped.text(language).into(), language);
    Some(finding.in_queue(message.since("Queue")).note(language.pick(
        "Set the state of the queue and of its parents to RUNNING.",
        "请把该队列及其父队列的 state 设为 RUNNING。",
    )))
}

pub fn unknown_queue(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let by_flink = message.between("The specified queue", "does not exist");
    if message.has("The specified queue") && by_flink.is_none() {
        return None;
    }
    let queue = by_flink.or(message.word_after("queue:"));
    let name = the_queue(queue, language);
    let listing = language.pick(
        "`yarnscope limits CONFIG` and `mapred queue -list` list the queues. Names are case-sensitive, and before Hadoop 3.3 a queue goes by its last name alone.",
        "可以用 `yarnscope limits 配置文件` 或 `mapred queue -list` 列出队列。队列名区分大小写；Hadoop 3.3 之前只能写最后一级的名字。",
    );
    let (cause, advice) = if message.has("to ambiguous queue") {
        (
            tr!(language, "{name} shares its name with another", "{name}与别的队列重名"),
            language.pick("Give its full path, from root.", "请写出从 root 开始的完整路径。"),
        )
    } else if message.has("to non-leaf queue") {
        (
            tr!(
                language,
                "{name} is a parent, and only a leaf queue takes apps",
                "{name}是父队列，只有叶子队列才能接收应用"
            ),
            language.pick("Submit to one of its children.", "请提交到它的某个子队列。"),
        )
    } else {
        (tr!(language, "{name} does not exist", "{name}不存在"), listing)
    };
    let user = message.since("by user").map(|user| user.trim_start_matches(':'));
    Some(rejected(UnknownQueue, cause, language).note(advice).in_queue(queue).by_user(user))
}

pub fn fair_parent(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let queue = message.word_before();
    let name = the_queue(queue, language);
    let cause = tr!(language, "{name} is not a leaf queue", "{name}不是叶子队列");
    Some(
        rejected(UnknownQueue, cause, language)
            .in_queue(queue)
            .note(advice::other_scheduler(language)),
    )
}

pub fn access_denied(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (user, queue) = (message.since("User"), message.word_after("to queue"));
    let who = user.unwrap_or(language.pick("the user", "该用户"));
    let finding = if message.has("permission to submit/update") {
        let cause = tr!(language, "{who} may not use that priority", "{who} 无权使用这个优先级");
        rejected(AccessDenied, cause, language).note(language.pick(
            "Ask for a lower one, or see the queue's acl_application_max_priority.",
            "请调低优先级，或查看队列的 acl_application_max_priority。",
        ))
    } else {
        let name = the_queue(queue, language);
        let cause = tr!(language, "{who} may not submit to {name}", "{who} 无权向{name}提交应用");
        rejected(AccessDenied, cause, language).note(language.pick(
            "Add the user, or a group of theirs, to acl_submit_applications of the queue or of a parent. `mapred queue -showacls` lists where they may submit.",
            "请把该用户或其所在的组加入该队列或某个父队列的 acl_submit_applications。`mapred queue -showacls` 会列出该用户可以提交到哪些队列。",
        ))
    };
    Some(finding.by_user(user).in_queue(queue))
}

pub fn placement(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let cause = tr!(language, "the placement rules gave it no queue", "放置规则没有给它指定队列");
    let finding = rejected(PlacementRejected, cause, language);
    Some(if message.has("by placement rules") || message.has("placement policy") {
        let user = message.since("by user").map(|user| user.trim_end_matches("application"));
        finding.by_user(user).note(advice::other_scheduler(language)).note(language.pick(
            "See queuePlacementPolicy in fair-scheduler.xml.",
            "请查看 fair-scheduler.xml 里的 queuePlacementPolicy。",
        ))
    } else {
        finding.note(language.pick(
            "See queue-mappings or mapping-rule-json, and the user's groups on the ResourceManager's host. Its log names the rule.",
            "请查看 queue-mappings 或 mapping-rule-json，以及该用户在 ResourceManager 主机上所属的组。它的日志里有具体的规则。",
        ))
    })
}

pub fn auto_creation(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let quotation = message.quotation();
    let cause = tr!(
        language,
        "its queue does not exist, and could not be created",
        "它的队列不存在，也无法自动创建"
    );
    let finding = rejected(UnknownQueue, cause, language).note(format!("Hadoop: {quotation}"));
    Some(finding.note(language.pick(
        "See the parent's auto-queue-creation-v2.enabled and .max-queues, or its auto-create-child-queue.enabled and .max-queues.",
        "请查看父队列的 auto-queue-creation-v2.enabled 和 .max-queues，或 auto-create-child-queue.enabled 和 .max-queues。",
    )))
}

fn setting_of(resource: &Resource) -> String {
    match resource {
        Resource::Memory => "yarn.scheduler.maximum-allocation-mb".into(),
        Resource::Vcores => "yarn.scheduler.maximum-allocation-vcores".into(),
        Resource::Other(name) => format!("yarn.resource-types.{name}.maximum-allocation"),
    }
}

fn above_maximum(
    resource: &Resource,
    asked: Option<String>,
    most: Option<i64>,
    language: Language,
) -> Finding {
    let asked = asked.map_or(String::new(), |asked| tr!(language, " for {asked}", "（{asked}）"));
    let most = most.map(|most| resource.show(most, language));
    let most = most.map_or(String::new(), |most| tr!(language, " of {most}", " {most}"));
    let reason = tr!(
        language,
        "The request{asked} was refused: it is above the maximum allocation{most}.",
        "请求{asked}不被接受：它超过了最大分配单位{most}。"
    );
    Finding::new(MaximumAllocation, reason)
}

fn raise_maximum(resource: &Resource, language: Language) -> String {
    let setting = setting_of(resource);
    tr!(
        language,
        "Ask for less, or raise {setting}. The queue's own maximum allocation and the largest node cap it too.",
        "请调小请求，或调大 {setting}；它还受队列自己的最大分配单位和最大节点的限制。"
    )
}

pub fn too_large(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let one = |resource: Resource, label| {
        Some(Resources::default().with(resource, message.whole(label)?))
    };
    let asked = (message.amount("Requested resource="))
        .or_else(|| one(Resource::Memory, "requestedMemory="))
        .or_else(|| one(Resource::Vcores, "requestedVirtualCores="));
    let allowed = (message.amount(", maximum allowed allocation="))
        .or_else(|| one(Resource::Memory, "maxMemory="))
        .or_else(|| one(Resource::Vcores, "maxVirtualCores="));
    let above = asked
        .as_ref()
        .zip(allowed.as_ref())
        .and_then(|(it, most)| it.above(most).into_iter().next());
    let named = message.between("resource type=[", "]").map(Resource::named);
    let by_words = if message.has("virtual cores") { Resource::Vcores } else { Resource::Memory };
    let resource = named.or(above).unwrap_or(by_words);
    let value = |amount: Option<Resources>| amount.map(|amount| amount.get(&resource));
    let (asked, allowed) = (value(asked), value(allowed));
    if asked.is_some_and(|asked| asked < 0) {
        let cause = tr!(language, "it asks for less than nothing", "它申请的资源是负数");
        return Some(rejected(InvalidRequest, cause, language));
    }
    let shown = asked.map(|asked| resource.show(asked, language));
    let finding = above_maximum(&resource, shown, allowed, language);
    let configured = value(message.amount("configured maximum allocation="));
    let advice = match allowed.zip(configured) {
        Some((allowed, configured)) if allowed < configured => {
            let is_enough = asked.is_none_or(|asked| asked <= configured);
            let [allowed, configured] = [allowed, configured].map(|it| resource.show(it, language));
            let source = tr!(
                language,
                "The {allowed} is the queue's own maximum-allocation, or the size of the largest NodeManager. Raise that one, or ask for less.",
                "{allowed} 来自队列自己的 maximum-allocation，或者是最大的 NodeManager 的规格。请调大它，或调小请求。"
            );
            let setting = setting_of(&resource);
            source
                + &match is_enough {
                    true => tr!(
                        language,
                        " The cluster's configured {configured} is high enough.",
                        "集群配置的 {configured} 已经够大。"
                    ),
                    false => tr!(
                        language,
                        " {setting}, at {configured}, is too low as well.",
                        "{setting}（{configured}）也不够大。"
                    ),
                }
        }
        _ => raise_maximum(&resource, language),
    };
    Some(finding.note(advice))
}

/// Spark, Flink and MapReduce check a request before they send it.
pub fn too_large_for_client(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (resource, asked, most) = if message.has("max threshold") {
        let parts = message.since("Required").unwrap_or("").split(|it: char| !it.is_ascii_digit());
        let parts: Vec<i64> = parts
            .filter_map(|it| it.parse::<u32>().ok())
            .filter(|it| *it > 0)
            .map(i64::from)
            .collect();
        let terms: Vec<String> = parts.iter().map(i64::to_string).collect();
        let asked = match parts[..] {
            [] => None,
            [only] => Some(format!("{only} MB")),
            _ => Some(format!("{} = {} MB", terms.join(" + "), parts.iter().sum::<i64>())),
        };
        (Resource::Memory, asked, message.whole("max threshold ("))
    } else if message.has("number of virtual cores") {
        let asked = message.word_before().and_then(number_at_start);
        let asked = asked.map(|vcores| Resource::Vcores.show(vcores as i64, language));
        (Resource::Vcores, asked, message.whole("number of virtual cores"))
    } else {
        let by_map_reduce = || message.amount("ResourceRequest:").map(|it| it.memory_mb());
        let asked = message.whole("Requested:").or_else(by_map_reduce);
        let most = message.amount("maxContainerCapability:").map(|it| it.memory_mb());
        (
            Resource::Memory,
            asked.map(|mb| format!("{mb} MB")),
            message.whole("Maximum Memory:").or(most),
        )
    };
    Some(above_maximum(&resource, asked, most, language).note(raise_maximum(&resource, language)))
}

pub fn label(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let queue = message.since("queue=");
    let label = (message.between("of resource request=", ". Queue labels"))
        .or(message.word_after("of resource request="))
        .or(message.word_after("label="))
        .unwrap_or("LABEL");
    let (cause, advice) = if message.has("permission to access") {
        let name = the_queue(queue, language);
        (
            tr!(language, "{name} may not use the label {label}", "{name}不能使用标签 {label}"),
            tr!(
                language,
                "Add {label} to accessible-node-labels of the queue and its parents, and give each an accessible-node-labels.{label}.capacity.",
                "请把 {label} 加入该队列及其父队列的 accessible-node-labels，并分别设置 accessible-node-labels.{label}.capacity。"
            ),
        )
    } else if message.has("cluster do not contain") {
        (
            tr!(language, "the cluster has no label {label}", "集群里没有标签 {label}"),
            tr!(
                language,
                "See `yarn cluster --list-node-labels`; `yarn rmadmin -addToClusterNodeLabels` adds one.",
                "请查看 `yarn cluster --list-node-labels`；可以用 `yarn rmadmin -addToClusterNodeLabels` 添加标签。"
            ),
        )
    } else if message.has("not enabled") {
        (
            tr!(
                language,
                "it asks for a node label, and labels are off",
                "它指定了节点标签，但集群没有启用标签"
            ),
            tr!(
                language,
                "Drop the label, or set yarn.node-labels.enabled.",
                "请去掉标签，或设置 yarn.node-labels.enabled。"
            ),
        )
    } else {
        (
            tr!(language, "its node label expression is not allowed", "它的节点标签表达式不合法"),
            tr!(
                language,
                "A request may name one label, and then no host or rack.",
                "一个请求只能指定一个标签，而且不能同时指定主机或机架。"
            ),
        )
    };
    Some(rejected(LabelDenied, cause, language).in_queue(queue).note(advice))
}

pub fn invalid(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let finding = rejected(InvalidRequest, InvalidRequest.text(language).into(), language);
    Some(finding.note(format!("Hadoop: {}", message.quotation())).note(language.pick(
        "No queue setting helps. Mend what the client sends, and submit again.",
        "改队列配置没有用。请修正客户端提交的内容后重新提交。",
    )))
}

pub fn fair_zero_share(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(Finding::new(OtherScheduler, advice::other_scheduler(language)).note(language.pick(
        "The app was rejected, since its queue's maxResources in fair-scheduler.xml is 0 for something that the AM needs.",
        "应用提交被拒：fair-scheduler.xml 里该队列的 maxResources 中，AM 需要的某种资源为 0。",
    )))
}
