//! The verdict on each of Hadoop's messages. With no configuration to play, it proves no fix.

use super::{
    Explanation, Finding,
    messages::{Message, Topic, find_messages},
};
use crate::{language::Language, policy::Amount};

/// `None` when the text holds no message that is known.
pub fn explain_pasted(text: &str, language: Language) -> Option<Explanation> {
    let mut findings: Vec<Finding> = Vec::new();
    for message in find_messages(text) {
        let finding = Reading { message: &message, language }.finding();
        let finding = Finding { app: message.app.clone(), queue: message.queue.clone(), ..finding };
        if !findings
            .iter()
            .any(|other| (&other.app, &other.reason) == (&finding.app, &finding.reason))
        {
            findings.push(finding);
        }
    }
    (!findings.is_empty()).then(|| Explanation { findings, ..Explanation::default() })
}

#[derive(Clone, Copy)]
struct Reading<'a> {
    message: &'a Message,
    language: Language,
}

/// "2048 MB", or "? MB" where the paste was cut short.
fn size(amount: Option<Amount>) -> String {
    amount.map_or("? MB".into(), |amount| format!("{} MB", amount.memory_mb))
}

/// An amount and its limit: in vcores where only they are above it.
fn sizes_or_vcores(amounts: [Option<Amount>; 2]) -> [String; 2] {
    match amounts {
        [Some(amount), Some(limit)]
            if amount.memory_mb <= limit.memory_mb && amount.vcores > limit.vcores =>
        {
            [amount, limit].map(|amount| format!("{} vcores", amount.vcores))
        }
        _ => amounts.map(size),
    }
}

impl Reading<'_> {
    fn finding(self) -> Finding {
        let mut finding = self.by_topic();
        let partition = self.message.between("AM Partition =", ";");
        if let Some(label) =
            partition.filter(|label| !label.is_empty() && !label.contains("DEFAULT_PARTITION"))
        {
            let note = tr!(
                self.language,
                "These figures are for the nodes labelled {label}. See the queue's accessible-node-labels.{label}.capacity; yarnscope does not simulate labels.",
                "以上数字只针对标签为 {label} 的节点。请检查队列的 accessible-node-labels.{label}.capacity；yarnscope 不模拟节点标签。"
            );
            finding.notes.push(note);
        }
        finding
    }

    fn by_topic(self) -> Finding {
        let partition = self.message.amount("Partition Resource =");
        match self.message.topic {
            Topic::Activated if partition.is_some_and(|all| all.memory_mb == 0) => {
                self.empty_partition()
            }
            Topic::QueueAmLimit => self.queue_am_limit(),
            Topic::UserAmLimit => self.user_am_limit(),
            Topic::UserLimit => self.user_limit(),
            Topic::Activated | Topic::NodePassedOver => self.no_limit_named(),
            Topic::UserFull | Topic::QueueFull | Topic::ClusterFull => self.too_many_apps(),
            _ => self.without_figures(),
        }
    }

    fn plain(self, verdict: &'static str, reason: String, advice: [&str; 2]) -> Finding {
        let notes = vec![self.language.pick(advice[0], advice[1]).into()];
        Finding { verdict, reason, notes, ..Finding::default() }
    }

    /// For a verdict that a setting may change. Each figure has its names, and whether it is absent.
    fn tunable(self, finding: Finding, figures: &[(&'static str, &'static str, bool)]) -> Finding {
        let absent = figures.iter().filter(|(.., is_absent)| *is_absent);
        let missing = absent.map(|(english, chinese, _)| self.language.pick(*english, *chinese));
        let mut finding = Finding { missing: missing.collect(), ..finding };
        finding.notes.push(tr!(
            self.language,
            "For a tested value, run: yarnscope explain CONFIG --nodes ... --queue ...",
            "想得到经过模拟验证的取值，请运行：yarnscope explain 配置文件 --nodes ... --queue ..."
        ));
        finding
    }

    fn queue_am_limit(self) -> Finding {
        let labels =
            ["Queue AM Resource Usage =", "AM Resource Request =", "Queue Resource Limit for AM ="];
        let amounts = labels.map(|label| self.message.amount(label));
        let [used, asked, limit] = match amounts {
            [Some(used), Some(asked), Some(limit)]
                if used.memory_mb + asked.memory_mb <= limit.memory_mb
                    && used.vcores + asked.vcores > limit.vcores =>
            {
                [used, asked, limit].map(|amount| format!("{} vcores", amount.vcores))
            }
            _ => amounts.map(size),
        };
        let reason = tr!(
            self.language,
            "The queue's AMs have {used} in use, and with the {asked} asked for they would be above the queue's AM limit of {limit}.",
            "队列里的 AM 已用 {used}，再加上这次申请的 {asked}，就超过了队列 AM 上限 {limit}。"
        );
        let advice = [
            "Raise the queue's maximum-am-resource-percent, or ask for a smaller AM.",
            "可以调大队列的 maximum-am-resource-percent，或者调小 AM。",
        ];
        let figures = [
            ("the queue's AM use", "队列的 AM 用量", amounts[0].is_none()),
            ("the AM's size", "AM 的大小", amounts[1].is_none()),
            ("the queue's AM limit", "队列 AM 上限", amounts[2].is_none()),
            ("the queue's AM percent", "队列的 AM 比例", true),
        ];
        self.tunable(self.plain("queue_am_limit", reason, advice), &figures)
    }

    fn user_am_limit(self) -> Finding {
        let labels = ["AM Resource Request =", "User AM Resource Limit of the queue ="];
        let amounts = labels.map(|label| self.message.amount(label));
        let [asked, limit] = sizes_or_vcores(amounts);
        let reason = tr!(
            self.language,
            "With the {asked} asked for, this user's AMs would be above the user's AM limit of {limit}.",
            "加上这次申请的 {asked}，该用户的 AM 用量就超过了用户 AM 上限 {limit}。"
        );
        let advice = [
            "Raise the queue's user-limit-factor or maximum-am-resource-percent, or submit as another user.",
            "可以调大队列的 user-limit-factor 或 maximum-am-resource-percent，或者换一个用户提交。",
        ];
        let figures = [
            (
                "the user's own AM use (the usage that it gives is the whole queue's)",
                "该用户自己的 AM 用量（信息里给的是整个队列的）",
                true,
            ),
            ("the AM's size", "AM 的大小", amounts[0].is_none()),
            ("the user's AM limit", "用户 AM 上限", amounts[1].is_none()),
        ];
        self.tunable(self.plain("user_am_limit", reason, advice), &figures)
    }

    fn user_limit(self) -> Finding {
        let user = self.message.between("resource used by", "is <memory");
        let used =
            user.and_then(|user| self.message.amount(&format!("resource used by {user} is")));
        let limit = self.message.amount("user limit is");
        let [held, most] = sizes_or_vcores([used, limit]);
        let name = user.unwrap_or(self.language.pick("The user", "该用户"));
        let reason = tr!(
            self.language,
            "{name} holds {held}, above the user limit of {most}.",
            "{name} 已用 {held}，超过了用户资源使用上限 {most}。"
        );
        let advice = [
            "Raise the queue's user-limit-factor; if several users are active, its minimum-user-limit-percent.",
            "可以调大队列的 user-limit-factor；如果有多个活跃用户，则调大 minimum-user-limit-percent。",
        ];
        let figures = [
            ("the user's use", "用户的用量", used.is_none()),
            ("the user limit", "用户资源使用上限", limit.is_none()),
            ("the queue's user-limit-factor", "队列的 user-limit-factor", true),
            ("the number of active users", "活跃用户数", true),
        ];
        let finding =
            Finding { user: user.map(Into::into), ..self.plain("user_limit", reason, advice) };
        self.tunable(finding, &figures)
    }

    fn empty_partition(self) -> Finding {
        let reason = self.language.pick(
            "The AM's partition has no resources: no running node belongs to it.",
            "AM 所在的分区没有任何资源：没有正在运行的节点属于这个分区。",
        );
        let advice = [
            "See `yarn node -list -all` and `yarn cluster --list-node-labels`, or ask for another label.",
            "请查看 `yarn node -list -all` 和 `yarn cluster --list-node-labels`，或者改用其他标签。",
        ];
        self.plain("no_nodes", reason.into(), advice)
    }

    /// The app is activated and Hadoop names no limit, so the figures must tell.
    fn no_limit_named(self) -> Finding {
        // The message lacks the AM's size; less room than this fits none but the smallest.
        const USUAL_AM_MB: i64 = 2048;
        let Self { message, language } = self;
        let used = message.amount("used capacity (absolute resource) =");
        let maximum = message.amount("max capacity (absolute resource) =");
        let free = message.amount("Available resource :");
        let percents = ["Absolute used capacity =", "Absolute max capacity ="]
            .map(|label| message.percent(label));
        let room_mb = maximum.zip(used).map(|(maximum, used)| maximum.memory_mb - used.memory_mb);
        let is_at_maximum = matches!(percents, [Some(used), Some(maximum)] if maximum < 99.99
            && (used >= maximum || free.is_none() && room_mb.is_some_and(|mb| mb < USUAL_AM_MB)));
        let [held, most] = match (used, maximum, percents) {
            (None, _, [Some(used), Some(maximum)]) => {
                [used, maximum].map(|percent| format!("{percent}%"))
            }
            _ => [used, maximum].map(size),
        };
        let figures = [
            ("the AM's size", "AM 的大小", true),
            ("the queue's use and maximum", "队列的用量和最大容量", percents.contains(&None)),
            ("the room on the other nodes", "其他节点的剩余空间", !is_at_maximum),
        ];
        if is_at_maximum {
            let reason = tr!(
                language,
                "No limit is named, but the queue holds {held} of its maximum of {most}, which leaves no room for an AM.",
                "信息里没有指明是哪个上限，但队列已用 {held}，最大容量是 {most}，放不下一个 AM。"
            );
            let advice = [
                "Raise the maximum-capacity of the queue, or of its parent.",
                "可以调大该队列或其父队列的 maximum-capacity。",
            ];
            return self.tunable(self.plain("queue_maximum", reason, advice), &figures);
        }
        let node = match free.map(|free| (free.memory_mb, free.vcores)) {
            Some((free_mb, vcores)) => tr!(
                language,
                "the last node tried had {free_mb} MB and {vcores} vcores free",
                "最后尝试的节点只剩 {free_mb} MB、{vcores} 核"
            ),
            None => tr!(language, "no node has had room for the AM yet", "还没有节点放得下这个 AM"),
        };
        let reason = tr!(
            language,
            "No limit is named: {node}, and the queue holds {held} of its maximum of {most}.",
            "信息里没有指明是哪个上限：{node}；队列已用 {held}，最大容量是 {most}。"
        );
        let advice = [
            "Wait for other work to end, ask for a smaller AM, or add nodes. An AM larger than what is left of the maximum is held by that instead.",
            "可以等其他任务结束、调小 AM 或增加节点。如果 AM 比队列最大容量的余量还大，那么卡住它的是最大容量。",
        ];
        self.tunable(self.plain("no_room", reason, advice), &figures)
    }

    fn too_many_apps(self) -> Finding {
        let Self { message, language } = self;
        let count = message.between("already has", "applications").unwrap_or("?");
        let user = message.between("from user", "cannot accept");
        let name = user.unwrap_or("?");
        let finding = match message.topic {
            Topic::UserFull => self.plain(
                "max_apps_per_user",
                tr!(
                    language,
                    "The app was rejected and is not waiting: {name} already has {count} apps in the queue, the most for one user.",
                    "应用被直接拒绝，并不是在排队：{name} 在队列里已有 {count} 个应用，达到了单个用户的上限。"
                ),
                [
                    "That limit is the queue's maximum-applications × minimum-user-limit-percent ÷ 100 × user-limit-factor. Raise one, and submit again.",
                    "这个上限等于队列的 maximum-applications × minimum-user-limit-percent ÷ 100 × user-limit-factor。调大其中一项后重新提交。",
                ],
            ),
            Topic::QueueFull => self.plain(
                "max_apps",
                tr!(
                    language,
                    "The app was rejected and is not waiting: the queue already has {count} apps, the most that it takes.",
                    "应用被直接拒绝，并不是在排队：队列里已有 {count} 个应用，达到了上限。"
                ),
                [
                    "Set the queue's maximum-applications; by default it is the queue's share of the global one, which can round to 0.",
                    "请设置队列的 maximum-applications；默认值是全局上限乘以队列的占比，取整后可能为 0。",
                ],
            ),
            _ => self.plain(
                "max_apps",
                tr!(
                    language,
                    "The app was rejected and is not waiting: the cluster has as many apps as it takes.",
                    "应用被直接拒绝，并不是在排队：集群的应用总数达到了上限。"
                ),
                ["Raise yarn.scheduler.capacity.maximum-applications.", "可以调大 yarn.scheduler.capacity.maximum-applications。"],
            ),
        };
        let missing =
            vec![language.pick("the settings behind the limit", "算出这个上限所用的配置")];
        Finding { user: user.map(Into::into), missing, ..finding }
    }

    fn without_figures(self) -> Finding {
        let (verdict, reason, advice) = match self.message.topic {
            Topic::NoNodes => (
                "no_nodes",
                [
                    "No NodeManager has registered, so the cluster has no resources.",
                    "还没有 NodeManager 注册，集群没有任何资源。",
                ],
                [
                    "No queue setting will help. See `yarn node -list -all` and the NodeManagers' logs.",
                    "改队列配置没有用。请查看 `yarn node -list -all` 和 NodeManager 的日志。",
                ],
            ),
            Topic::QueueStopped => (
                "queue_stopped",
                [
                    "The app was rejected and is not waiting: the queue is stopped.",
                    "应用被直接拒绝，并不是在排队：队列已停止。",
                ],
                [
                    "Set the state of the queue and of its parents to RUNNING.",
                    "请把该队列及其父队列的 state 设为 RUNNING。",
                ],
            ),
            Topic::UnknownQueue => (
                "unknown_queue",
                [
                    "The app was rejected and is not waiting: there is no such leaf queue.",
                    "应用被直接拒绝，并不是在排队：没有这个叶子队列。",
                ],
                [
                    "`yarnscope limits` lists a configuration's queues.",
                    "可以用 `yarnscope limits` 列出配置里的队列。",
                ],
            ),
            Topic::TooLarge => (
                "maximum_allocation",
                [
                    "The request was refused: it is above the maximum allocation.",
                    "请求被拒绝：它超过了单个 container 的最大规格。",
                ],
                [
                    "Ask for less, or raise yarn.scheduler.maximum-allocation-mb or -vcores. The largest node caps them too.",
                    "请调小请求，或调大 yarn.scheduler.maximum-allocation-mb、-vcores；它们同时受最大节点的限制。",
                ],
            ),
            Topic::AmHasContainer => (
                "not_scheduler",
                [
                    "The AM has its container, so the scheduler is not the cause.",
                    "AM 已经拿到了 container，问题不在调度器。",
                ],
                [
                    "Look at the AM's log: yarn logs -applicationId ID -am 1",
                    "请查看 AM 的日志：yarn logs -applicationId ID -am 1",
                ],
            ),
            _ => (
                "not_activated",
                [
                    "The app is not activated, and this part of the message does not say why.",
                    "应用还没有被激活，但这段信息里没有原因。",
                ],
                [
                    "Paste the whole message, up to the end of its Details.",
                    "请粘贴完整的诊断信息，包括 Details 部分。",
                ],
            ),
        };
        self.plain(verdict, self.language.pick(reason[0], reason[1]).into(), advice)
    }
}
