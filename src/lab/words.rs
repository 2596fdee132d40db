//! Short names for states and causes, for the inspector and the list of decisions.

use crate::{
    language::Language,
    trace::{Ending, Refusal, Status},
};

pub fn status_name(status: Status, language: Language) -> &'static str {
    match status {
        Status::Running => language.pick("running", "运行中"),
        Status::Finished => language.pick("finished", "已完成"),
        Status::Killed => language.pick("killed", "已被 kill"),
        Status::Rejected => language.pick("rejected", "提交被拒绝"),
        Status::Activated => language.pick("activated", "已激活"),
        Status::QueueAmLimit => language.pick("held by the queue's AM limit", "受限于队列 AM 上限"),
        Status::UserAmLimit => language.pick("held by the user's AM limit", "受限于用户 AM 上限"),
        Status::MaxParallelApps => {
            language.pick("held by max-parallel-apps", "受限于 max-parallel-apps")
        }
        Status::NoNodes => language.pick("held for lack of nodes", "没有可用节点"),
    }
}

/// The state as the ResourceManager's list of applications gives it.
pub fn yarn_state(status: Status) -> &'static str {
    match status {
        Status::Running => "RUNNING",
        Status::Finished => "FINISHED",
        Status::Killed => "KILLED",
        Status::Rejected => "FAILED",
        _ => "ACCEPTED",
    }
}

pub fn ending_name(ending: Ending, language: Language) -> &'static str {
    match ending {
        Ending::Finished => language.pick("finished", "运行结束"),
        Ending::Failed => language.pick("failed", "运行失败"),
        Ending::Preempted => language.pick("preempted", "被抢占"),
        Ending::Killed => language.pick("killed", "被 kill"),
    }
}

pub fn refusal_name(refusal: Refusal, language: Language) -> &'static str {
    match refusal {
        Refusal::UserLimit => language.pick("user limit", "用户上限"),
        Refusal::QueueMaximum => language.pick("queue maximum", "队列最大容量"),
        Refusal::NoRoom => language.pick("no room", "节点空间不足"),
    }
}
