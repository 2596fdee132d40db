//! A gate in words, for `explain` and for the window's inspector.

use crate::{
    language::Language,
    naming::Unit,
    policy::Amount,
    scene::Calculator,
    trace::{AppId, Check, Outcome, Trace},
};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub trace: &'a Trace,
    pub language: Language,
    pub unit: Unit,
}

impl<'a> Wording<'a> {
    /// In the stage's unit.
    pub fn new(trace: &'a Trace, language: Language) -> Self {
        Self { trace, language, unit: Unit::of(trace) }
    }

    /// "2048 MB", with its vcores where they count.
    pub fn amount(self, amount: Amount) -> String {
        let (size, vcores) = (self.unit.size(amount.memory_mb), amount.vcores);
        match self.trace.calculator {
            Calculator::Memory => size,
            Calculator::Dominant if vcores == 1 => {
                tr!(self.language, "{size} / 1 vcore", "{size} / 1 核")
            }
            Calculator::Dominant => {
                tr!(self.language, "{size} / {vcores} vcores", "{size} / {vcores} 核")
            }
        }
    }

    pub fn name(self, check: Check) -> &'static str {
        let (english, chinese) = match check {
            Check::NodesExist { .. } => ("Nodes exist", "集群有节点"),
            Check::ParallelApps { .. } => ("Parallel apps", "并行应用数"),
            Check::QueueAmLimit { .. } => ("Queue's AM limit", "队列 AM 上限"),
            Check::UserAmLimit { .. } => ("User's AM limit", "用户 AM 上限"),
            Check::QueueMaximum { .. } => ("Queue's maximum", "队列最大容量"),
            Check::UserLimit { .. } => ("User limit", "用户资源使用上限"),
            Check::NodeRoom { .. } => ("Room on a node", "节点剩余空间"),
        };
        self.language.pick(english, chinese)
    }

    pub fn outcome(self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Passed => self.language.pick("passed", "通过"),
            Outcome::Exempt => self.language.pick("exempt", "豁免"),
            Outcome::Failed => self.language.pick("FAILED", "未通过"),
        }
    }

    /// The figures that the gate compares, short enough for one row.
    pub fn numbers(self, check: Check) -> String {
        let language = self.language;
        match check {
            Check::NodesExist { count } => tr!(language, "{count} registered", "已注册 {count} 个"),
            Check::ParallelApps { running, limit: None, .. } => {
                tr!(language, "{running} admitted, no limit", "已放行 {running} 个，不限")
            }
            Check::ParallelApps { running, limit: Some(limit), .. } => {
                tr!(
                    language,
                    "{running} admitted, limit {limit}",
                    "已放行 {running} 个，上限 {limit}"
                )
            }
            Check::QueueAmLimit { wanted, limit }
            | Check::UserAmLimit { wanted, limit }
            | Check::QueueMaximum { wanted, limit, .. } => {
                let (wanted, limit) = (self.amount(wanted), self.amount(limit));
                tr!(language, "would use {wanted}, limit {limit}", "将用到 {wanted}，上限 {limit}")
            }
            Check::UserLimit { used, limit } => {
                let (used, limit) = (self.amount(used), self.amount(limit));
                tr!(language, "holds {used}, limit {limit}", "已用 {used}，上限 {limit}")
            }
            Check::NodeRoom { request, most_free } => {
                let (request, free) = (self.amount(request), self.amount(most_free));
                tr!(
                    language,
                    "needs {request}, most free {free}",
                    "需要 {request}，最多空闲 {free}"
                )
            }
        }
    }

    /// Why `app` waits at a gate that it fails, as a clause.
    pub fn cause(self, app: AppId, check: Check) -> String {
        let Self { trace, language, .. } = self;
        let app = &trace.apps[app.index()];
        let (user, leaf) = (&trace.users[app.user.index()], &trace.queues[app.queue.index()].path);
        match check {
            Check::NodesExist { .. } => {
                tr!(language, "no NodeManager has registered", "还没有 NodeManager 注册到集群")
            }
            Check::ParallelApps { queue, running, limit } => {
                let (queue, limit) = (&trace.queues[queue.index()].path, limit.unwrap_or(i32::MAX));
                tr!(
                    language,
                    "{queue} may run {limit} at a time, and already runs {running}",
                    "{queue} 最多同时运行 {limit} 个应用，现在已有 {running} 个"
                )
            }
            Check::QueueAmLimit { wanted, limit } => {
                let (wanted, limit) = (self.amount(wanted), self.amount(limit));
                tr!(
                    language,
                    "its AM would bring the AMs of {leaf} to {wanted}, above the queue's AM limit of {limit}",
                    "算上它的 AM，{leaf} 的 AM 一共要用 {wanted}，超过了队列 AM 上限 {limit}"
                )
            }
            Check::UserAmLimit { wanted, limit } => {
                let (wanted, limit) = (self.amount(wanted), self.amount(limit));
                tr!(
                    language,
                    "its AM would bring {user}'s AMs in {leaf} to {wanted}, above the user's AM limit of {limit}",
                    "算上它的 AM，{user} 在 {leaf} 的 AM 一共要用 {wanted}，超过了用户 AM 上限 {limit}"
                )
            }
            Check::QueueMaximum { queue, wanted, limit } => {
                let queue = &trace.queues[queue.index()].path;
                let (wanted, limit) = (self.amount(wanted), self.amount(limit));
                tr!(
                    language,
                    "its next container would bring {queue} to {wanted}, above the maximum of {limit}",
                    "再分配一个 container，{queue} 就会用到 {wanted}，超过最大容量 {limit}"
                )
            }
            Check::UserLimit { used, limit } => {
                let (used, limit) = (self.amount(used), self.amount(limit));
                tr!(
                    language,
                    "{user} already holds {used} in {leaf}, above the user limit of {limit}",
                    "{user} 在 {leaf} 已用 {used}，超过了用户资源使用上限 {limit}"
                )
            }
            Check::NodeRoom { request, most_free } => {
                let (request, free) = (self.amount(request), self.amount(most_free));
                tr!(
                    language,
                    "it needs {request} on one node, and the emptiest node has {free} free",
                    "它需要单个节点上有 {request}，而最空闲的节点只剩 {free}"
                )
            }
        }
    }
}
