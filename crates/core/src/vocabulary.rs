//! The verdicts, the gates and the scheduler's terms, each in English and Chinese once.
//!
//! Property names, AM, attempt, container, driver, executor and Hadoop's messages stay in English.

use serde::{Serialize, Serializer};
use yarnscope_words::Language;

/// An enum whose every variant has its English and its Chinese, which `text` gives.
macro_rules! worded {
    ($(#[$about:meta])* $name:ident {
        $($(#[$note:meta])* $variant:ident => $english:literal, $chinese:literal;)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::EnumIter, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum $name {
            $($(#[$note])* $variant,)*
        }

        impl $name {
            /// As it stands inside a sentence.
            pub fn text(self, language: Language) -> &'static str {
                match self {
                    $(Self::$variant => language.pick($english, $chinese),)*
                }
            }
        }
    };
}

worded! {
    /// A term of the scheduler, or a state of an app or a container.
    Word {
        CapacityScheduler => "Capacity Scheduler", "容量调度器";
        Cluster => "cluster", "集群";
        Node => "node", "节点";
        Queue => "queue", "队列";
        User => "user", "用户";
        ActiveUser => "active user", "活跃用户";
        App => "app", "应用";
        Job => "job", "作业";
        Task => "task", "任务";
        Request => "request", "请求";
        Heartbeat => "heartbeat", "心跳";
        Memory => "memory", "内存";
        Vcores => "vcores", "核";
        Label => "node label", "节点标签";
        Diagnostics => "diagnostics", "诊断信息";
        Preemption => "preemption", "资源抢占";
        Reservation => "reservation", "预留";
        MinimumAllocation => "minimum allocation", "最小分配单位";
        MaximumAllocation => "maximum allocation", "最大分配单位";
        Guarantee => "guarantee", "保证容量";
        Maximum => "maximum", "最大容量";
        UserLimit => "user limit", "用户资源使用上限";
        AmLimit => "AM limit", "AM 上限";
        AmPercent => "AM percent", "AM 比例";
        MinimumPercent => "minimum percent", "最低百分比";
        Factor => "factor", "系数";
        Weight => "weight", "权重";
        RoundUp => "round up", "向上取整";
        RoundDown => "round down", "向下取整";
        Used => "used", "已用";
        Free => "free", "空闲";
        /// The queue's own figure for a user, right or wrong.
        Believed => "on the books", "账面用量";
        Overshoot => "overshoot", "超出";

        // The terms of the user limit.
        Capacity => "capacity", "容量";
        Current => "current", "当前容量";
        Share => "share", "份额";
        Cap => "cap", "天花板";
        Base => "base", "基数";
        Limit => "limit", "上限";

        // What a gate says.
        Passed => "passed", "通过";
        Exempt => "exempt", "豁免";
        Failed => "failed", "未通过";

        // What a heartbeat does with a request.
        Granted => "granted", "已分配";
        Reserved => "reserved", "已预留";
        /// The request goes on waiting, which a rejected app does not.
        Refused => "refused", "暂不分配";

        // The states of an app, and the endings of a container.
        Rejected => "rejected", "提交被拒";
        Waiting => "waiting", "等待中";
        Activated => "activated", "已激活";
        Running => "running", "运行中";
        Finished => "finished", "已结束";
        Killed => "killed", "被 kill";
        Crashed => "failed", "运行失败";
        Preempted => "preempted", "被抢占";
        Lost => "lost with its node", "随节点丢失";
    }
}

worded! {
    /// Why an app waits or was turned away. Its text is short enough for a tag.
    Verdict {
        NoNodes => "no nodes", "没有可用节点";
        MaxParallelApps => "held by max-parallel-apps", "受限于 max-parallel-apps";
        QueueAmLimit => "held by the queue's AM limit", "受限于队列 AM 上限";
        UserAmLimit => "held by the user's AM limit", "受限于用户 AM 上限";
        /// The next container would pass the maximum. The queue need not have reached it.
        QueueMaximum => "would pass the queue's maximum", "将超过队列最大容量";
        UserLimit => "above the user limit", "超过用户资源使用上限";
        NoRoom => "no room on a node", "节点空间不足";

        MaxApps => "too many apps", "应用数已满";
        MaxAppsPerUser => "the user has too many apps", "该用户的应用数已满";
        QueueStopped => "the queue is stopped", "队列已停止";
        UnknownQueue => "no such leaf queue", "没有这个叶子队列";
        MaximumAllocation => "above the maximum allocation", "超过最大分配单位";
        AccessDenied => "no permission", "没有权限";
        PlacementRejected => "rejected by placement rules", "被放置规则拒绝";
        LabelDenied => "the label cannot be used", "无法使用该节点标签";
        InvalidRequest => "the request is not valid", "请求不合法";

        NotActivated => "not activated", "尚未激活";
        /// Nothing is known to hold it, and it has only just asked.
        AwaitingHeartbeat => "awaits a heartbeat", "等待心跳";
        /// The app keeps off the nodes that have room.
        NodeExcluded => "the node is ruled out", "节点被排除";
        UnhealthyNodes => "nodes are out of service", "有节点不可用";
        ConfigurationRefused => "the configuration was refused", "配置被拒绝";
        OtherScheduler => "another scheduler", "不是容量调度器";
        NotScheduler => "not the scheduler's doing", "与调度器无关";
        /// What decides is something that yarnscope does not simulate, such as GPUs.
        Unmodelled => "not modelled", "未模拟的因素";
        /// Something waits, and the evidence does not say why.
        Undecided => "not enough evidence", "证据不足";
        WithinLimits => "within its limits", "未触及上限";
        #[strum(serialize = "yarn_11396")]
        Yarn11396 => "the queue forgot a user's use", "队列漏记了用户的用量";
        /// The queue's figures are wrong, but not as YARN-11396 leaves them.
        BooksDisagree => "the queue's figures disagree", "队列的账目对不上";
    }
}

worded! {
    /// The checks that a request meets, in Hadoop's order.
    GateName {
        NodesExist => "nodes exist", "集群有节点";
        ParallelApps => "parallel apps", "并行应用数";
        QueueAmLimit => "queue's AM limit", "队列 AM 上限";
        UserAmLimit => "user's AM limit", "用户 AM 上限";
        QueueMaximum => "queue's maximum", "队列最大容量";
        UserLimit => "user limit", "用户资源使用上限";
        NodeRoom => "room on a node", "节点剩余空间";
    }
}

impl Verdict {
    /// As `explain` prints it, in every language: `user_am_limit`.
    pub fn code(self) -> &'static str {
        self.into()
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

/// What a sentence about a gate is filled with. A caption may give markup or placeholders.
#[derive(Clone, Copy, Default)]
pub struct Operands<'a> {
    pub user: &'a str,
    pub queue: &'a str,
    /// The left side of the comparison: what is held, wanted or running.
    pub amount: &'a str,
    /// The right side: the limit, or the most that a node has free.
    pub limit: &'a str,
}

impl GateName {
    /// The verdict on a request that fails here.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::NodesExist => Verdict::NoNodes,
            Self::ParallelApps => Verdict::MaxParallelApps,
            Self::QueueAmLimit => Verdict::QueueAmLimit,
            Self::UserAmLimit => Verdict::UserAmLimit,
            Self::QueueMaximum => Verdict::QueueMaximum,
            Self::UserLimit => Verdict::UserLimit,
            Self::NodeRoom => Verdict::NoRoom,
        }
    }

    /// Put so that yes always lets the request through.
    pub fn question(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::NodesExist => ("Has a node registered?", "有节点注册了吗？"),
            Self::ParallelApps => ("May one more app run?", "还能再运行一个应用吗？"),
            Self::QueueAmLimit => ("Within the queue's AM limit?", "在队列 AM 上限之内吗？"),
            Self::UserAmLimit => ("Within the user's AM limit?", "在用户 AM 上限之内吗？"),
            Self::QueueMaximum => ("Within the queue's maximum?", "在队列最大容量之内吗？"),
            Self::UserLimit => ("Still within the user limit?", "还在用户资源使用上限之内吗？"),
            Self::NodeRoom => ("Does it fit on a node?", "有节点放得下吗？"),
        };
        language.pick(english, chinese)
    }

    /// What the left and the right side of its comparison are.
    pub fn sides(self, language: Language) -> [&'static str; 2] {
        let (english, chinese) = match self {
            Self::NodesExist => (["registered", "needed"], ["已注册", "至少需要"]),
            Self::ParallelApps => (["admitted", "limit"], ["已放行", "上限"]),
            Self::QueueAmLimit | Self::UserAmLimit => (["would use", "limit"], ["将用到", "上限"]),
            Self::QueueMaximum => (["would use", "limit"], ["将用到", "最大容量"]),
            Self::UserLimit => (["holds", "limit"], ["已用", "上限"]),
            Self::NodeRoom => (["needs", "most free"], ["需要", "最多空闲"]),
        };
        language.pick(english, chinese)
    }

    /// Why a request fails here, as a clause about "it".
    pub fn failure(self, operands: Operands, language: Language) -> String {
        let Operands { user, queue, amount, limit } = operands;
        match self {
            Self::NodesExist => {
                tr!(language, "no NodeManager has registered", "还没有 NodeManager 注册到集群")
            }
            Self::ParallelApps => tr!(
                language,
                "{queue} may run {limit} at a time, and already runs {amount}",
                "{queue} 最多同时运行 {limit} 个应用，现在已有 {amount} 个"
            ),
            Self::QueueAmLimit => tr!(
                language,
                "its AM would bring the AMs of {queue} to {amount}, above the queue's AM limit of {limit}",
                "算上它的 AM，{queue} 的 AM 一共要用 {amount}，超过了队列 AM 上限 {limit}"
            ),
            Self::UserAmLimit => tr!(
                language,
                "its AM would bring {user}'s AMs in {queue} to {amount}, above the user's AM limit of {limit}",
                "算上它的 AM，{user} 在 {queue} 的 AM 一共要用 {amount}，超过了用户 AM 上限 {limit}"
            ),
            Self::QueueMaximum => tr!(
                language,
                "its next container would bring {queue} to {amount}, above the maximum of {limit}",
                "再分配一个 container，{queue} 就会用到 {amount}，超过最大容量 {limit}"
            ),
            Self::UserLimit => tr!(
                language,
                "{user} already holds {amount} in {queue}, above the user limit of {limit}",
                "{user} 在 {queue} 已用 {amount}，超过了用户资源使用上限 {limit}"
            ),
            Self::NodeRoom => tr!(
                language,
                "it needs {amount} on one node, and the emptiest node has {limit} free",
                "它需要单个节点上有 {amount}，而最空闲的节点只剩 {limit}"
            ),
        }
    }
}

/// `text` as it begins a line or a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use strum::IntoEnumIterator;

    use super::*;

    #[test]
    fn the_published_codes_stay() {
        let codes: Vec<&str> = Verdict::iter().map(Verdict::code).collect();
        let published = "no_nodes max_parallel_apps queue_am_limit user_am_limit queue_maximum \
            user_limit no_room max_apps max_apps_per_user queue_stopped unknown_queue \
            maximum_allocation not_activated not_scheduler within_limits yarn_11396";
        for code in published.split_whitespace() {
            assert!(codes.contains(&code), "{code}");
        }
    }

    #[test]
    fn no_chinese_word_stands_for_two_things() {
        let mut seen = BTreeSet::new();
        for word in Word::iter() {
            assert!(seen.insert(word.text(Language::Zh)), "{word:?}");
        }
    }
}
