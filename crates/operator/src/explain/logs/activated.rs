//! An app that is activated and has no AM. Often Hadoop names no limit, and the figures must tell.

use yarnscope_core::{
    naming::decimal,
    vocabulary::{Verdict, Verdict::*},
};

use super::catalogue::Reading;
use crate::{
    explain::{Finding, advice},
    snapshot::{Resource, Resources},
};

/// Less room than this fits none but the smallest AM.
const USUAL_AM_MB: i64 = 2048;
/// Hadoop's default maximum allocation. This much room fits nearly any AM.
const LARGE_AM_MB: i64 = 8192;

pub fn read(reading: Reading) -> Option<Finding> {
    let message = reading.message;
    let partition = message.amount("Partition Resource =");
    let share = |name: &str| message.number(&format!("Absolute {name} =")).map(|it| it / 100.0);
    // Releases before 3.1 give only percentages.
    let amount = |name: &str| {
        message.amount(&format!("Queue's {name} (absolute resource) =")).or_else(|| {
            let memory_mb = partition.as_ref()?.memory_mb() as f64 * share(name)?;
            Some(Resources::of_memory(memory_mb.round() as i64))
        })
    };
    let figures = Figures {
        reading,
        guarantee: amount("capacity"),
        used: amount("used capacity"),
        maximum: amount("max capacity"),
        guarantee_share: share("capacity"),
        used_share: share("used capacity"),
        maximum_share: share("max capacity"),
        partition,
    };
    let finding = (figures.empty_partition())
        .or_else(|| figures.user_limit())
        .or_else(|| figures.node_ruled_out())
        .or_else(|| figures.at_maximum())
        .or_else(|| figures.node_too_full())
        .unwrap_or_else(|| figures.by_what_is_left());
    Some(finding)
}

struct Figures<'a> {
    reading: Reading<'a>,
    partition: Option<Resources>,
    guarantee: Option<Resources>,
    used: Option<Resources>,
    maximum: Option<Resources>,
    guarantee_share: Option<f64>,
    used_share: Option<f64>,
    maximum_share: Option<f64>,
}

impl Figures<'_> {
    fn advised(&self, verdict: Verdict, reason: String) -> Finding {
        let Reading { message, language, .. } = self.reading;
        Finding::new(verdict, reason).note(advice::for_gate(verdict, message.label(), language))
    }

    /// "the queue holds 4096 MB of its maximum of 8192 MB", with such figures as there are.
    fn standing(&self, binding: &[Resource]) -> String {
        let Reading { message, language, .. } = self.reading;
        let amounts = self.used.as_ref().zip(self.maximum.as_ref());
        let amounts = amounts.map(|pair| [pair.0, pair.1].map(|it| it.show(binding, language)));
        let shares = self.used_share.zip(self.maximum_share);
        let shares = shares.map(|pair| [pair.0, pair.1].map(|it| decimal(it * 100.0, 1) + "%"));
        let on_label = advice::on_label(message.label(), language);
        match amounts.or(shares) {
            Some([held, most]) => tr!(
                language,
                "the queue holds {held} of its maximum of {most}{on_label}",
                "队列已用 {held}，最大容量是 {most}{on_label}"
            ),
            None => tr!(language, "the queue's figures are missing", "队列的数据缺失"),
        }
    }

    fn has_own_maximum(&self) -> bool {
        self.maximum_share.is_some_and(|share| share < 0.9999)
    }

    fn empty_partition(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        self.partition.as_ref().filter(|all| all.memory_mb() == 0)?;
        let reason = match message.label() {
            Some(label) => tr!(
                language,
                "The AM must run on a node labelled {label}, and no running node is.",
                "AM 必须运行在标签为 {label} 的节点上，但没有运行中的节点带这个标签。"
            ),
            None => tr!(
                language,
                "The AM's partition has no resources: no running node is without a label.",
                "AM 所在的分区没有任何资源：没有不带标签的运行中节点。"
            ),
        };
        Some(Finding::new(NoNodes, reason).note(language.pick(
            "See `yarn node -list -all` and `yarn cluster --list-node-labels`, or ask for another label.",
            "请查看 `yarn node -list -all` 和 `yarn cluster --list-node-labels`，或者改用其他标签。",
        )))
    }

    fn user_limit(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        message.has("User capacity has reached").then_some(())?;
        let user = message.between("resource used by", "is <memory");
        let used = user.and_then(|user| message.amount(&format!("resource used by {user} is")));
        let limit = message.amount("user limit is");
        let on_label = advice::on_label(message.label(), language);
        let mut binding = Vec::new();
        let reason = match (user, used.as_ref().zip(limit.as_ref())) {
            (Some(user), Some((used, limit))) => {
                binding = used.above_limit(limit);
                let [held, most] = [used, limit].map(|amount| amount.show(&binding, language));
                tr!(
                    language,
                    "{user} holds {held}, above the user limit of {most}{on_label}.",
                    "{user} 已用 {held}，超过了用户资源使用上限 {most}{on_label}。"
                )
            }
            _ => match self.used.as_ref().zip(self.guarantee.as_ref()) {
                Some((used, guarantee)) => {
                    let [used, guarantee] = [used, guarantee].map(|it| it.show(&[], language));
                    tr!(
                        language,
                        "The user is above the user limit. The whole queue holds {used}, against a guarantee of {guarantee}{on_label}.",
                        "该用户超过了用户资源使用上限。整个队列已用 {used}，保证容量是 {guarantee}{on_label}。"
                    )
                }
                None => tr!(
                    language,
                    "The user is above the user limit{on_label}.",
                    "该用户超过了用户资源使用上限{on_label}。"
                ),
            },
        };
        let mut finding = Finding::new(UserLimit, reason).by_user(user);
        finding.notes.extend(advice::for_resources(&binding, language));
        let finding = finding
            .note(self.behind_user_limit(limit.as_ref()))
            .lacking(language.pick("the user's use", "用户的用量"), used.is_none())
            .lacking(language.pick("the user limit", "用户资源使用上限"), limit.is_none())
            .lacking(
                language.pick("the queue's user-limit-factor", "队列的 user-limit-factor"),
                true,
            )
            .lacking(language.pick("the number of active users", "活跃用户数"), true);
        Some(finding.note(advice::simulate(language)))
    }

    fn behind_user_limit(&self, limit: Option<&Resources>) -> String {
        let Reading { message, language, .. } = self.reading;
        let guarantee_mb = self.guarantee.as_ref().map(Resources::memory_mb);
        match (limit.or(self.used.as_ref()).map(Resources::memory_mb), guarantee_mb) {
            (_, Some(0)) if message.label().is_some() => {
                advice::for_no_share(message.label(), language)
            }
            (Some(limit_mb), Some(guarantee_mb)) if limit_mb + 1024 <= guarantee_mb => tr!(
                language,
                "The limit is below the guarantee of {guarantee_mb} MB, so users are sharing the queue, or the factor is below 1. See minimum-user-limit-percent, user-limit-factor and the user's weight.",
                "这个上限低于保证容量 {guarantee_mb} MB，说明有多个用户在平分队列，或者系数小于 1。请查看 minimum-user-limit-percent、user-limit-factor 和该用户的权重。"
            ),
            _ => advice::for_gate(UserLimit, None, language),
        }
    }

    fn node_ruled_out(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        let node = message.between("for the application :", "(");
        let name = node.unwrap_or(language.pick("the last node tried", "最后尝试的节点"));
        let (verdict, reason, advice) = if message.has("black listed") {
            (
                NodeExcluded,
                tr!(language, "The app has blacklisted {name}, so its AM may not run there.", "应用把 {name} 列入了黑名单，AM 不能在那里运行。"),
                language.pick(
                    "That follows an AM that failed on the node: see the earlier attempt's log, and yarn.resourcemanager.am-scheduling.node-blacklisting-disable-threshold. The AM needs room on another node.",
                    "这通常是因为之前的 AM 在该节点上失败过：请查看上一个 attempt 的日志，以及 yarn.resourcemanager.am-scheduling.node-blacklisting-disable-threshold。AM 需要其他节点有空间。",
                ),
            )
        } else if message.has("locality is not matching") {
            (
                NodeExcluded,
                tr!(language, "The AM asks for certain nodes or racks, and {name} is not among them.", "AM 指定了节点或机架，{name} 不在其中。"),
                language.pick(
                    "Check that those nodes run and have room, or drop the request's locality. yarnscope does not simulate locality.",
                    "请确认那些节点在运行且有空间，或者去掉请求里的位置要求。yarnscope 不模拟数据本地性。",
                ),
            )
        } else if message.has("Ignore Exclusivity mode") {
            (
                NodeExcluded,
                tr!(
                    language,
                    "An AM never borrows a labelled node such as {name}, and its own partition has not had room.",
                    "AM 不会借用 {name} 这类带标签的节点，而它自己的分区一直没有空间。"
                ),
                language.pick(
                    "Give the AM that label, or make room on the nodes of its own partition.",
                    "可以给 AM 指定该标签，或者在它自己的分区里腾出空间。",
                ),
            )
        } else if message.has("Scheduling of container failed") {
            (
                NotScheduler,
                tr!(
                    language,
                    "The scheduler chose {name}, but could not make the container.",
                    "调度器选中了 {name}，但没能创建 container。"
                ),
                language.pick(
                    "See the ResourceManager's log, and check that it can resolve the node's name.",
                    "请查看 ResourceManager 的日志，并确认它能解析该节点的主机名。",
                ),
            )
        } else {
            return None;
        };
        Some(Finding { node: node.map(Into::into), ..Finding::new(verdict, reason).note(advice) })
    }

    /// The resources of which the queue has too little left. Under the default calculator a queue
    /// passes its vcores freely, and the share in use then shows that they do not count.
    fn exhausted(&self) -> Vec<Resource> {
        let Some((used, maximum)) = self.used.as_ref().zip(self.maximum.as_ref()) else {
            return Vec::new();
        };
        let am = self.reading.clues.am.clone().unwrap_or(Resources::of_memory(1024));
        let is_full =
            self.used_share.zip(self.maximum_share).is_some_and(|(it, most)| it >= most - 1e-4);
        let is_short = |resource: &&Resource| match resource {
            Resource::Memory => used.memory_mb() + am.memory_mb() > maximum.memory_mb(),
            _ => is_full && used.get(resource) >= maximum.get(resource),
        };
        let short: Vec<Resource> = maximum.kinds().filter(is_short).cloned().collect();
        if short.contains(&Resource::Memory) { vec![Resource::Memory] } else { short }
    }

    fn at_maximum(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        if self.maximum_share == Some(0.0) {
            let on_label = advice::on_label(message.label(), language);
            let reason = tr!(
                language,
                "The queue's maximum{on_label} is 0.",
                "队列的最大容量{on_label}为 0。"
            );
            return Some(
                Finding::new(QueueMaximum, reason)
                    .note(advice::for_no_share(message.label(), language)),
            );
        }
        let binding = self.exhausted();
        let is_full = self.used_share.zip(self.maximum_share).is_some_and(|(it, most)| it >= most);
        if binding.is_empty() && !is_full {
            return None;
        }
        let standing = self.standing(&binding);
        let mut finding = if self.has_own_maximum() {
            let reason = tr!(
                language,
                "No limit is named, but {standing}, which leaves too little for the AM.",
                "信息里没有指明是哪个上限，但{standing}，放不下这个 AM。"
            );
            self.advised(QueueMaximum, reason)
        } else {
            let reason = tr!(
                language,
                "The cluster is full: {standing}, which is all there is.",
                "集群已满：{standing}，也就是全部资源。"
            );
            let is_modelled = binding.iter().all(Resource::is_modelled);
            Finding {
                verdict: if is_modelled { NoRoom } else { Unmodelled },
                ..self.advised(NoRoom, reason)
            }
        };
        finding.notes.splice(..0, advice::for_resources(&binding, language));
        Some(finding)
    }

    /// Hadoop names a node only once the queue's and the user's limits have passed.
    fn node_too_full(&self) -> Option<Finding> {
        let Reading { message, clues, language } = self.reading;
        let free = message.amount("Available resource :")?;
        let (shown, standing) = (free.show_all(language), self.standing(&[]));
        let reason = tr!(
            language,
            "No limit is named: the last node tried had {shown} free, and {standing}.",
            "信息里没有指明是哪个上限：最后尝试的节点只剩 {shown}；{standing}。"
        );
        let total = message.amount("Total resource :").unwrap_or_default();
        let spent: Vec<Resource> = total.kinds().filter(|it| free.get(it) <= 0).cloned().collect();
        let has_memory =
            free.memory_mb() >= clues.am.as_ref().map_or(LARGE_AM_MB, Resources::memory_mb);
        let mut finding = match has_memory {
            true if spent.iter().any(|it| !it.is_modelled()) => Finding::new(Unmodelled, reason).or(&[NoRoom]),
            _ if total.memory_mb() == free.memory_mb() => Finding::new(NoRoom, reason).or(&[NodeExcluded]).note(language.pick(
                "That node was empty, so the AM is larger than it, or may not use it. Ask for a smaller AM, or see that a larger node has room.",
                "该节点是空的，说明 AM 比它还大，或者不能使用它。请调小 AM，或确认更大的节点上有空间。",
            )),
            _ => self.advised(NoRoom, reason),
        };
        finding.notes.splice(..0, advice::for_resources(&spent, language).filter(|_| has_memory));
        Some(
            self.lacking_am(finding)
                .lacking(language.pick("the room on the other nodes", "其他节点的剩余空间"), true),
        )
    }

    fn lacking_am(&self, finding: Finding) -> Finding {
        let Reading { clues, language, .. } = self.reading;
        finding.lacking(language.pick("the AM's size", "AM 的大小"), clues.am.is_none())
    }

    fn by_what_is_left(&self) -> Finding {
        let Reading { clues, language, .. } = self.reading;
        let standing = self.standing(&[]);
        let left_mb = self
            .maximum
            .as_ref()
            .zip(self.used.as_ref())
            .map(|(most, used)| (most - used).memory_mb());
        let doubtful_mb = left_mb.filter(|left_mb| clues.am.is_none() && *left_mb < LARGE_AM_MB);
        let is_alone = self.guarantee_share.is_some_and(|share| share > 0.9999);
        let is_empty = self.used_share == Some(0.0);
        let finding = if let Some(cluster_mb) =
            clues.full_cluster_mb.filter(|_| self.reading.message.label().is_none())
        {
            let reason = tr!(
                language,
                "The cluster's {cluster_mb} MB are full, though {standing}.",
                "集群的 {cluster_mb} MB 已经用满，尽管{standing}。"
            );
            return self.advised(NoRoom, reason);
        } else if let Some(left_mb) = doubtful_mb.filter(|_| self.has_own_maximum()) {
            let reason = tr!(
                language,
                "An AM above {left_mb} MB cannot start: {standing}.",
                "超过 {left_mb} MB 的 AM 无法启动：{standing}。"
            );
            let others: &[Verdict] =
                if left_mb < USUAL_AM_MB { &[NoRoom] } else { &[NoRoom, AwaitingHeartbeat] };
            self.advised(QueueMaximum, reason).or(others).note(language.pick(
                "How large is the AM, with its overhead? Give that with --am.",
                "AM 有多大（含 overhead）？可以用 --am 指定。",
            ))
        } else if self.used_share.is_none() {
            let reason = language.pick(
                "The app is activated and waits for its AM's container. This part of the message does not say why.",
                "应用已激活，正在等 AM 的 container，但这段信息里没有原因。",
            );
            Finding::new(Undecided, reason)
                .or(&[NoRoom, QueueMaximum, AwaitingHeartbeat])
                .lacking(language.pick("the queue's use and maximum", "队列的用量和最大容量"), true)
        } else if is_alone && (is_empty || self.used_share < Some(0.75) && doubtful_mb.is_none()) {
            let reason = tr!(
                language,
                "Nothing is full: {standing}, and it has the whole guarantee. Every app shows this message until a node's next heartbeat.",
                "没有任何资源用满：{standing}，而且全部保证容量都归它。在节点下一次心跳之前，每个应用都会显示这条信息。"
            );
            return Finding::new(AwaitingHeartbeat, reason).note(language.pick(
                "Look again. If it stays, check in `yarn node -list -showDetails` that the nodes run and that one can hold the AM.",
                "请再看一次。如果一直如此，请用 `yarn node -list -showDetails` 确认节点在运行，并且有节点放得下这个 AM。",
            ));
        } else if is_empty {
            let reason = tr!(
                language,
                "The queue is empty: {standing}. Every app shows this message until a node's next heartbeat; if it stays, other queues have left no room.",
                "队列是空的：{standing}。在节点下一次心跳之前，每个应用都会显示这条信息；如果一直如此，说明其他队列把空间占满了。"
            );
            Finding::new(Undecided, reason).or(&[AwaitingHeartbeat, NoRoom])
        } else {
            let reason = tr!(
                language,
                "No limit is named, and {standing}. If this has stood for more than a heartbeat or two, no node has room for the AM, or a parent queue is at its maximum.",
                "信息里没有指明是哪个上限，{standing}。如果过了一两次心跳仍然如此，说明没有节点放得下这个 AM，或者父队列已到最大容量。"
            );
            Finding::new(NoRoom, reason).or(&[QueueMaximum, AwaitingHeartbeat])
        };
        self.lacking_am(finding).note(advice::fetch_scheduler(language))
    }
}
