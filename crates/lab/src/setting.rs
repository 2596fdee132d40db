//! What the laboratory can change, and the control and the words for each.
//!
//! Every value is a number: a switch is 0 or 1, and a choice is its index.

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Dial, Form, Measure, QueueSetting, Stops},
};
use yarnscope_words::Language;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Setting {
    /// Of the queue at a full path.
    Queue(String, Dial),
    Cluster(ClusterSetting),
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

impl Setting {
    pub fn control(&self, language: Language) -> Control {
        use ClusterSetting::*;
        Control::Slider(match self {
            Self::Queue(_, dial) => match dial.setting.form() {
                Form::Choice(names) => return Control::Choice(names),
                Form::Switch => return Control::Switch,
                _ => dial.stops().values(),
            },
            Self::Cluster(setting) => match setting {
                NodeCount(_) => Stops::Counts(1000.0).values(),
                NodeMemory(_) | MaximumAllocation => Stops::Gigabytes(256).values(),
                NodeVcores(_) => Stops::Counts(200.0).values(),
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
        let (is_whole, may_be_minus_one) = match self {
            Self::Cluster(_) => (true, false),
            Self::Queue(_, dial) => (dial.is_whole(), dial.setting.row().may_be_lifted),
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
        use ClusterSetting::*;
        let name = match self {
            Self::Queue(_, dial) => return name_of(dial, language),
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
            Self::Queue(_, dial) => dial.setting.row().help,
            Self::Cluster(setting) => setting.help(),
        };
        language.pick(english, chinese)
    }
}

fn name_of(Dial { setting, key, measure }: &Dial, language: Language) -> String {
    if *setting == QueueSetting::UserWeight {
        return tr!(language, "weight of {key}", "{key} 的权重");
    }
    let unit = match measure {
        None | Some(Measure::Percent) => "",
        Some(Measure::Weight) => " (w)",
        Some(Measure::Memory) => " (MB)",
        Some(Measure::Vcores) => " (vcores)",
    };
    setting.row().property_of(key) + unit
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
