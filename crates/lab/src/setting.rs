//! What the laboratory can change, and the control and the words for each.
//!
//! Every value is a number: a switch is 0 or 1, and a choice is its index.

use yarnscope_core::{
    error::{Problem, Result},
    scene::{Dial, Form, Measure, QueueSetting, Stops},
};
use yarnscope_words::{Language, Message};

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
                Formula => {
                    return Control::Choice(["Hadoop", phrase!(language, "setting-article")]);
                }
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
                true => phrase!(language, "spark-whole-number"),
                false => phrase!(language, "value-number"),
            };
            Problem::new(tr!(language, "setting-takes-from-0", name, wanted, typed))
        })
    }

    /// Hadoop's property name, where the setting has a short one.
    pub fn name(&self, language: Language) -> String {
        use ClusterSetting::*;
        let name = match self {
            Self::Queue(_, dial) => return name_of(dial, language),
            Self::Cluster(setting) => match setting {
                NodeCount(_) => phrase!(language, "setting-nodes"),
                NodeMemory(_) => phrase!(language, "setting-mb-per-node"),
                NodeVcores(_) => phrase!(language, "setting-vcores-per-node"),
                MinimumAllocation => "minimum-allocation-mb",
                MaximumAllocation => "maximum-allocation-mb",
                Calculator => phrase!(language, "setting-calculator"),
                Formula => phrase!(language, "setting-formula"),
                FixYarn11396 => phrase!(language, "setting-proposed-yarn-11396"),
                Preemption => phrase!(language, "word-preemption"),
                IntraQueuePreemption => phrase!(language, "setting-within-queue-too"),
                WaitBeforeKill => "max_wait_before_kill (ms)",
            },
        };
        name.to_owned()
    }

    /// One sentence, for a tooltip.
    pub fn help(&self, language: Language) -> &'static str {
        let message = match self {
            Self::Queue(_, dial) => dial.setting.row().help,
            Self::Cluster(setting) => setting.help(),
        };
        message.text(language)
    }
}

fn name_of(Dial { setting, key, measure }: &Dial, language: Language) -> String {
    if *setting == QueueSetting::UserWeight {
        return tr!(language, "setting-weight", key);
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
    fn help(self) -> Message {
        match self {
            Self::NodeCount(_) => message!("setting-how-many-nodemanagers"),
            Self::NodeMemory(_) => message!("setting-memory-each-node"),
            Self::NodeVcores(_) => message!("setting-vcores-each-node"),
            Self::MinimumAllocation => message!("setting-requests-limits-rounded"),
            Self::MaximumAllocation => message!("setting-largest-container-app"),
            Self::Calculator => message!("setting-whether-amounts-compared"),
            Self::Formula => message!("setting-whether-user-limit"),
            Self::FixYarn11396 => message!("setting-our-proposal-not"),
            Self::Preemption => message!("setting-takes-containers-back"),
            Self::IntraQueuePreemption => message!("setting-also-takes-containers"),
            Self::WaitBeforeKill => message!("setting-how-long-container"),
        }
    }
}
