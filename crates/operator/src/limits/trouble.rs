//! Limits that will stop or stall ordinary jobs, whatever else the cluster is doing.

use serde::Serialize;
use yarnscope_core::policy::{Allowance, Scale};
use yarnscope_words::Language;

/// The smallest AM that is common: Spark's in client mode, on Hadoop's default step.
const SMALL_AM_MB: i64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trouble {
    Stopped,
    RejectsEveryApp,
    StartsNoApp,
    MaximumBelowGuarantee,
    NoRoomForTasks,
    OneAppAtATime,
    OneAppPerUser,
    AmsCanFillIt,
}

impl Trouble {
    pub fn all_of(Allowance { rules, leaf, .. }: &Allowance, scale: Scale) -> Vec<Self> {
        let two_ams_mb = 2 * SMALL_AM_MB.max(scale.step.memory_mb);
        let mut troubles = Vec::new();
        if rules.maximum.memory_mb < rules.guarantee.memory_mb {
            troubles.push(Self::MaximumBelowGuarantee);
        }
        // Each of these makes the later ones moot.
        troubles.extend(match leaf {
            _ if rules.is_stopped => Some(Self::Stopped),
            _ if rules.max_parallel_apps.is_some_and(|most| most <= 0) => Some(Self::StartsNoApp),
            None => None,
            Some(_) if rules.max_apps_per_user <= 0 => Some(Self::RejectsEveryApp),
            Some(leaf) if leaf.one_user.memory_mb < two_ams_mb => Some(Self::NoRoomForTasks),
            Some(leaf) if leaf.am_limit.memory_mb < two_ams_mb => Some(Self::OneAppAtATime),
            Some(leaf) if leaf.user_am_limit.memory_mb < two_ams_mb => Some(Self::OneAppPerUser),
            Some(_) => (rules.am_percent >= 1.0).then_some(Self::AmsCanFillIt),
        });
        troubles
    }

    pub fn describe(self, language: Language) -> &'static str {
        let (english, chinese) = match self {
            Self::Stopped => {
                ("It is stopped, and rejects new apps.", "队列已停止，新应用会被拒绝。")
            }
            Self::RejectsEveryApp => (
                "Its limit on apps rounds to 0, so it rejects them all. Set its maximum-applications.",
                "应用数上限取整后为 0，提交的应用都会被拒绝。请设置 maximum-applications。",
            ),
            Self::StartsNoApp => (
                "Its max-parallel-apps is 0, so no app starts.",
                "max-parallel-apps 为 0，任何应用都不会启动。",
            ),
            Self::MaximumBelowGuarantee => {
                ("Its maximum is below its guarantee.", "最大容量低于保证容量。")
            }
            Self::NoRoomForTasks => (
                "One user cannot hold an AM and a task of 1 GB each. See its maximum-capacity and user-limit-factor.",
                "单个用户连各 1 GB 的一个 AM 和一个任务都放不下。请检查 maximum-capacity 和 user-limit-factor。",
            ),
            Self::OneAppAtATime => (
                "Two AMs of 1 GB pass its AM limit, so apps run one at a time. See its maximum-am-resource-percent.",
                "两个 1 GB 的 AM 就会超过队列的 AM 上限，应用只能逐个运行。请检查 maximum-am-resource-percent。",
            ),
            Self::OneAppPerUser => (
                "Two AMs of 1 GB pass a user's AM limit, so each user's apps run one at a time. See its user-limit-factor.",
                "两个 1 GB 的 AM 就会超过用户的 AM 上限，每个用户的应用只能逐个运行。请检查 user-limit-factor。",
            ),
            Self::AmsCanFillIt => (
                "AMs may fill it, after which no task starts. Lower its maximum-am-resource-percent.",
                "AM 可以占满整个队列，之后任务都无法启动。请调低 maximum-am-resource-percent。",
            ),
        };
        language.pick(english, chinese)
    }
}
