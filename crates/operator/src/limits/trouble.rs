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
        let message = match self {
            Self::Stopped => {
                message!("trouble-stopped-rejects-new")
            }
            Self::RejectsEveryApp => message!("trouble-limit-apps-rounds"),
            Self::StartsNoApp => message!("trouble-max-parallel-apps"),
            Self::MaximumBelowGuarantee => {
                message!("trouble-maximum-below-guarantee")
            }
            Self::NoRoomForTasks => message!("trouble-one-user-cannot"),
            Self::OneAppAtATime => message!("trouble-two-ams-1"),
            Self::OneAppPerUser => message!("trouble-two-ams-1-gb"),
            Self::AmsCanFillIt => message!("trouble-ams-may-fill"),
        };
        message.text(language)
    }
}
