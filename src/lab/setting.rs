//! What the laboratory can change, and the control and the words for each.
//!
//! Every value is a number: a switch is 0 or 1, and a choice is its index.

use crate::{
    error::{Problem, Result},
    language::Language,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    /// Of the queue at a full path.
    Queue(String, QueueSetting),
    Cluster(ClusterSetting),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum QueueSetting {
    Capacity(Measure),
    MaximumCapacity(Measure),
    UserLimitFactor,
    MinimumUserLimitPercent,
    MaximumAmResourcePercent,
    MaximumApplications,
    MaxParallelApps,
    OrderingPolicy,
    State,
    DisablePreemption,
    UserWeight(String),
}

/// The ways in which Hadoop lets a capacity be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    Percent,
    Weight,
    Memory,
    Vcores,
}

/// The node settings hold the index of their group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClusterSetting {
    NodeCount(usize),
    NodeMemory(usize),
    NodeVcores(usize),
    MinimumAllocation,
    MaximumAllocation,
    Calculator,
    Formula,
    FixYarn11396,
    Preemption,
    IntraQueuePreemption,
    WaitBeforeKill,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// The values at which it stops, ascending. Its field takes others too.
    Slider(Vec<f32>),
    Choice([&'static str; 2]),
    Switch,
}

fn evenly(first: u32, last: u32) -> Vec<f32> {
    (first..=last).map(|value| value as f32).collect()
}

/// About eight round numbers to each power of ten.
fn by_decades(first: f32, last: f32) -> Vec<f32> {
    let hundredths = [1, 10, 100, 1000, 10_000, 100_000]
        .into_iter()
        .flat_map(|scale| [10, 15, 20, 30, 40, 50, 60, 80].map(|tenths| tenths * scale));
    let stops = hundredths.map(|hundredths| hundredths as f32 / 100.0);
    stops.filter(|stop| (first..=last).contains(stop)).collect()
}

/// Whole gigabytes in MB, further apart as they grow.
fn gigabytes(last: u32) -> Vec<f32> {
    let next = |gb: &u32| Some(gb + ((gb + 1).next_power_of_two() / 16).max(1));
    let stops = std::iter::successors(Some(1), next).take_while(|gb| *gb <= last);
    stops.map(|gb| gb as f32 * 1024.0).collect()
}

fn counts(last: f32) -> Vec<f32> {
    [evenly(1, 19), by_decades(20.0, last)].concat()
}

impl Setting {
    pub fn control(&self, language: Language) -> Control {
        use {ClusterSetting::*, QueueSetting::*};
        Control::Slider(match self {
            Self::Queue(_, setting) => match setting {
                Capacity(measure) | MaximumCapacity(measure) => match measure {
                    Measure::Percent => evenly(0, 100),
                    Measure::Weight => counts(100.0),
                    Measure::Memory => gigabytes(4096),
                    Measure::Vcores => counts(10_000.0),
                },
                UserLimitFactor => by_decades(0.3, 100.0),
                MinimumUserLimitPercent => evenly(1, 100),
                MaximumAmResourcePercent => (1..=20).map(|step| step as f32 / 20.0).collect(),
                MaximumApplications => counts(10_000.0),
                MaxParallelApps => counts(1000.0),
                UserWeight(_) => (1..=20).map(|step| step as f32 / 4.0).collect(),
                OrderingPolicy => return Control::Choice(["fifo", "fair"]),
                State => return Control::Choice(["RUNNING", "STOPPED"]),
                DisablePreemption => return Control::Switch,
            },
            Self::Cluster(setting) => match setting {
                NodeCount(_) => counts(1000.0),
                NodeMemory(_) | MaximumAllocation => gigabytes(256),
                NodeVcores(_) => counts(200.0),
                MinimumAllocation => vec![128.0, 256.0, 512.0, 1024.0, 1536.0, 2048.0, 4096.0],
                WaitBeforeKill => (0..=30).map(|seconds| seconds as f32 * 1000.0).collect(),
                Calculator => return Control::Choice(["Memory", "Dominant"]),
                Formula => return Control::Choice(["Hadoop", language.pick("Article", "原文")]),
                FixYarn11396 | Preemption | IntraQueuePreemption => return Control::Switch,
            },
        })
    }

    /// Reads what was typed into the setting's field.
    pub fn parse(&self, typed: &str, language: Language) -> Result<f32> {
        use QueueSetting::*;
        let (is_whole, may_be_minus_one) = match self {
            Self::Cluster(_) => (true, false),
            Self::Queue(_, MaximumApplications | MaxParallelApps) => (true, false),
            Self::Queue(_, Capacity(measure) | MaximumCapacity(measure)) => {
                (matches!(measure, Measure::Memory | Measure::Vcores), false)
            }
            Self::Queue(_, setting) => (false, *setting == UserLimitFactor),
        };
        let number = typed.trim().replace('。', ".").parse::<f32>().ok();
        let is_allowed = |number: &f32| {
            let is_in_range = (0.0..1e9).contains(number) || (may_be_minus_one && *number == -1.0);
            is_in_range && (!is_whole || number.fract() == 0.0)
        };
        number.filter(is_allowed).ok_or_else(|| {
            let name = self.name(language);
            let wanted = match is_whole {
                true => language.pick("a whole number", "整数"),
                false => language.pick("a number", "数字"),
            };
            Problem::new(tr!(
                language,
                "{name} takes {wanted} from 0 to below a billion, not “{typed}”",
                "{name} 应为 0 到十亿之间的{wanted}，而不是“{typed}”"
            ))
        })
    }

    /// Hadoop's property name, where the setting has a short one.
    pub fn name(&self, language: Language) -> String {
        use {ClusterSetting::*, QueueSetting::*};
        let measured = |name: &str, measure: &Measure| match measure {
            Measure::Percent => name.to_owned(),
            Measure::Weight => format!("{name} (w)"),
            Measure::Memory => format!("{name} (MB)"),
            Measure::Vcores => format!("{name} (vcores)"),
        };
        let name = match self {
            Self::Queue(_, setting) => match setting {
                Capacity(measure) => return measured("capacity", measure),
                MaximumCapacity(measure) => return measured("maximum-capacity", measure),
                UserWeight(user) => return tr!(language, "weight of {user}", "{user} 的权重"),
                UserLimitFactor => "user-limit-factor",
                MinimumUserLimitPercent => "minimum-user-limit-percent",
                MaximumAmResourcePercent => "maximum-am-resource-percent",
                MaximumApplications => "maximum-applications",
                MaxParallelApps => "max-parallel-apps",
                OrderingPolicy => "ordering-policy",
                State => "state",
                DisablePreemption => "disable_preemption",
            },
            Self::Cluster(setting) => match setting {
                NodeCount(_) => language.pick("nodes", "节点数"),
                NodeMemory(_) => language.pick("MB per node", "每节点内存（MB）"),
                NodeVcores(_) => language.pick("vcores per node", "每节点 vcore 数"),
                MinimumAllocation => "minimum-allocation-mb",
                MaximumAllocation => "maximum-allocation-mb",
                Calculator => language.pick("calculator", "资源计算器"),
                Formula => language.pick("formula", "上限公式"),
                FixYarn11396 => language.pick("proposed YARN-11396 fix", "YARN-11396 修复方案"),
                Preemption => language.pick("preemption", "资源抢占"),
                IntraQueuePreemption => language.pick("within a queue too", "队列内抢占"),
                WaitBeforeKill => "max_wait_before_kill (ms)",
            },
        };
        name.to_owned()
    }

    /// One sentence, for a tooltip.
    pub fn help(&self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Queue(_, setting) => setting.help(),
            Self::Cluster(setting) => setting.help(),
        };
        language.pick(english, chinese)
    }
}

impl QueueSetting {
    fn help(&self) -> (&'static str, &'static str) {
        match self {
            Self::Capacity(Measure::Percent) => (
                "The queue's guaranteed percentage of its parent; its siblings share the rest.",
                "队列在父队列中的保证份额（百分比），其余部分由同级队列按比例分摊。",
            ),
            Self::Capacity(Measure::Weight) => (
                "The queue's guaranteed share of its parent, in proportion to its siblings' weights.",
                "队列在父队列中的保证份额，按它与同级队列的权重之比计算。",
            ),
            Self::Capacity(_) => {
                ("The queue's guarantee, as an absolute amount.", "队列的保证容量，以绝对值表示。")
            }
            Self::MaximumCapacity(_) => (
                "The most that the queue may hold, even when the rest of the cluster is idle.",
                "队列最多能占用的资源，即使集群还有空闲也不能超过。",
            ),
            Self::UserLimitFactor => (
                "One user may hold this many times the queue's guarantee; -1 lifts the cap.",
                "单个用户最多可使用队列保证容量的多少倍，-1 表示不限制。",
            ),
            Self::MinimumUserLimitPercent => (
                "However many users compete, one user's share stays at or above this percentage.",
                "无论有多少活跃用户，每个用户的份额都不低于这个百分比。",
            ),
            Self::MaximumAmResourcePercent => (
                "The fraction of the queue that AMs may hold; further apps wait in ACCEPTED.",
                "队列中可用于运行 AM 的资源比例，超出后新应用会停在 ACCEPTED 状态。",
            ),
            Self::MaximumApplications => (
                "How many apps may run or wait in the queue; any more are rejected.",
                "队列中运行和等待的应用总数上限，超出后提交会被拒绝。",
            ),
            Self::MaxParallelApps => (
                "How many apps may run at once; any more wait in ACCEPTED.",
                "同时运行的应用数上限，超出的应用会停在 ACCEPTED 状态。",
            ),
            Self::OrderingPolicy => (
                "Whether the oldest app (fifo) or the one that holds least (fair) is served first.",
                "先满足最早提交的应用（fifo），还是占用资源最少的应用（fair）。",
            ),
            Self::State => (
                "A stopped queue rejects new apps and lets those that it has finish.",
                "队列停止后不再接受新应用，已有的应用继续运行。",
            ),
            Self::DisablePreemption => (
                "Keeps the queue's containers from being preempted.",
                "禁止抢占这个队列的 container。",
            ),
            Self::UserWeight(_) => (
                "Multiplies this user's limit in the queue.",
                "该用户在队列中的资源使用上限会乘以这个权重。",
            ),
        }
    }
}

impl ClusterSetting {
    fn help(self) -> (&'static str, &'static str) {
        match self {
            Self::NodeCount(_) => (
                "How many NodeManagers of this size the cluster has.",
                "集群中这种规格的 NodeManager 数量。",
            ),
            Self::NodeMemory(_) => (
                "The memory that each node offers to containers.",
                "每个节点可分配给 container 的内存。",
            ),
            Self::NodeVcores(_) => (
                "The vcores that each node offers; only the Dominant calculator counts them.",
                "每个节点可分配的 vcore 数，只在 Dominant 计算器下起作用。",
            ),
            Self::MinimumAllocation => (
                "Requests and limits are rounded up to a multiple of this.",
                "最小分配单位：资源请求和各项上限都向上取整到它的整数倍。",
            ),
            Self::MaximumAllocation => (
                "The largest container that an app may ask for.",
                "单个 container 最多可申请的内存。",
            ),
            Self::Calculator => (
                "Whether amounts are compared by memory alone or by the scarcer of memory and vcores.",
                "比较资源时只看内存，还是看内存和 vcore 中占比更高的那一项。",
            ),
            Self::Formula => (
                "Whether the user limit follows Hadoop 3.5.0 or the article's four steps.",
                "用户资源使用上限按 Hadoop 3.5.0 的实现计算，还是按原文的四个步骤计算。",
            ),
            Self::FixYarn11396 => (
                "Our proposal, not Hadoop's: a queue keeps a user's record while the user has containers.",
                "本项目提出的修复（Hadoop 中没有）：只要用户还有 container，队列就保留该用户的记录。",
            ),
            Self::Preemption => (
                "Takes containers back from queues above their guarantee for queues below theirs.",
                "从超出保证容量的队列收回 container，交给资源不足的队列。",
            ),
            Self::IntraQueuePreemption => (
                "Also takes containers from one user or app for another in the same queue.",
                "同一队列内的用户或应用之间也会发生抢占。",
            ),
            Self::WaitBeforeKill => (
                "How long a container runs on after it is marked for preemption.",
                "container 被标记为待抢占后，还能运行多久才被杀掉。",
            ),
        }
    }
}
