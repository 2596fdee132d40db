//! An app that the queue has not let in: the AM limits, `max-parallel-apps`, an empty cluster.

use yarnscope_core::vocabulary::{GateName, Verdict};
use yarnscope_words::Language;

use super::catalogue::Reading;
use crate::{
    explain::{Finding, advice},
    snapshot::{Resource, Resources},
};

pub fn read(reading: Reading) -> Option<Finding> {
    let Reading { message, language, .. } = reading;
    let details = Details {
        asked: message.amount("AM Resource Request ="),
        used: message.amount("Queue AM Resource Usage ="),
        queue_limit: message.amount("Queue Resource Limit for AM ="),
        user_limit: message.amount("User AM Resource Limit of the queue ="),
        label: message.label(),
        language,
    };
    if message.has("Queue's AM resource limit exceeded") {
        Some(details.queue_am_limit())
    } else if message.has("User's AM resource limit exceeded") {
        Some(details.user_am_limit())
    } else if message.has("as cluster resource is empty") {
        no_nodes(reading)
    } else {
        fair(reading).or(Some(details.without_cause()))
    }
}

struct Details<'a> {
    asked: Option<Resources>,
    /// By the whole queue's AMs.
    used: Option<Resources>,
    queue_limit: Option<Resources>,
    user_limit: Option<Resources>,
    label: Option<&'a str>,
    language: Language,
}

impl Details<'_> {
    /// The resources in which the queue's AMs and this one together are above `limit`.
    fn binding(&self, limit: Option<&Resources>) -> Vec<Resource> {
        let wanted = [&self.used, &self.asked].into_iter().flatten();
        let wanted = wanted.fold(Resources::default(), |sum, part| &sum + part);
        limit.map_or(Vec::new(), |limit| wanted.above_limit(limit))
    }

    fn queue_am_limit(&self) -> Finding {
        let Self { used, queue_limit: limit, language, .. } = self;
        let language = *language;
        let mut binding = self.binding(limit.as_ref());
        if used.is_none() && limit.as_ref().is_some_and(|limit| limit.vcores() <= 1) {
            binding.retain(|resource| *resource != Resource::Vcores);
        }
        let [asked, of_limit] = self.phrases(limit.as_ref(), &binding);
        let reason = match used.as_ref().map(|used| used.show(&binding, language)) {
            Some(used) => tr!(
                language,
                "The queue's AMs have {used} in use, and with {asked} they would be above the queue's AM limit{of_limit}.",
                "队列里的 AM 已用 {used}，再加上{asked}，就超过了队列 AM 上限{of_limit}。"
            ),
            None => tr!(
                language,
                "With {asked}, the queue's AMs would be above the queue's AM limit{of_limit}.",
                "加上{asked}，队列里的 AM 就超过了队列 AM 上限{of_limit}。"
            ),
        };
        let finding = Finding::new(Verdict::QueueAmLimit, reason)
            .lacking(language.pick("the queue's AM use", "队列的 AM 用量"), used.is_none())
            .lacking(language.pick("the queue's AM limit", "队列 AM 上限"), limit.is_none())
            .lacking(language.pick("the queue's AM percent", "队列的 AM 比例"), true);
        self.advise(finding, limit.as_ref(), &binding)
    }

    fn user_am_limit(&self) -> Finding {
        let (limit, language) = (self.user_limit.as_ref(), self.language);
        let binding = self.binding(limit);
        let [asked, of_limit] = self.phrases(limit, &binding);
        let reason = tr!(
            language,
            "With {asked}, this user's AMs would be above the user's AM limit{of_limit}.",
            "加上{asked}，该用户的 AM 用量就超过了用户 AM 上限{of_limit}。"
        );
        let own_use = language.pick(
            "the user's own AM use (the usage that it gives is the whole queue's)",
            "该用户自己的 AM 用量（信息里给的是整个队列的）",
        );
        let finding = Finding::new(Verdict::UserAmLimit, reason)
            .lacking(own_use, true)
            .lacking(language.pick("the user's AM limit", "用户 AM 上限"), limit.is_none());
        self.advise(finding, limit, &binding)
    }

    /// The request and the limit, worded for whichever figures the paste has.
    fn phrases(&self, limit: Option<&Resources>, binding: &[Resource]) -> [String; 2] {
        let language = self.language;
        let show = |amount: &Resources| amount.show(binding, language);
        let asked = match self.asked.as_ref().map(show) {
            Some(asked) => tr!(language, "the {asked} asked for", "这次申请的 {asked}"),
            None => tr!(language, "this app's AM", "这个应用的 AM"),
        };
        let limit = limit.map(show).map(|limit| tr!(language, " of {limit}", " {limit}"));
        [asked, limit.unwrap_or_default() + &advice::on_label(self.label, language)]
    }

    fn advise(&self, finding: Finding, limit: Option<&Resources>, binding: &[Resource]) -> Finding {
        let (verdict, language) = (finding.verdict, self.language);
        let mut finding =
            finding.lacking(language.pick("the AM's size", "AM 的大小"), self.asked.is_none());
        let is_zero = |limit: &Resources| limit.memory_mb() == 0;
        if limit.is_some_and(is_zero) {
            let note = match self.queue_limit.as_ref().is_none_or(is_zero) {
                true => advice::for_no_share(self.label, language),
                false => {
                    let key = self.label.map_or("capacity".into(), |label| {
                        format!("accessible-node-labels.{label}.capacity")
                    });
                    tr!(
                        language,
                        "A user's AM limit is a share of the queue's guarantee, which is 0 here. Give the queue some {key}.",
                        "用户 AM 上限按队列的保证容量计算，而这里保证容量为 0。请给队列设置 {key}。"
                    )
                }
            };
            return finding.note(note).note(language.pick(
                "Only the first app gets past a limit of 0, and no AM percent multiplies it into more.",
                "上限为 0 时只有第一个应用能启动，AM 比例再大，乘出来也还是 0。",
            ));
        }
        finding.notes.extend(advice::for_resources(binding, language));
        if binding.iter().any(|resource| !resource.is_modelled()) {
            return finding;
        }
        let has_all = self.used.is_some() && self.asked.is_some() && limit.is_some();
        if has_all && binding.is_empty() {
            return finding.note(language.pick(
                "These figures no longer add up to more than the limit: they have moved since the check. Look again.",
                "这些数字加起来已经不超过上限，说明检查之后情况有变化，请再看一次。",
            ));
        }
        finding
            .note(advice::for_gate(verdict, self.label, language))
            .note(advice::simulate(language))
    }

    /// The figures may still show which limit it is.
    fn without_cause(&self) -> Finding {
        let language = self.language;
        let by_memory =
            |limit: &Option<Resources>| self.binding(limit.as_ref()).contains(&Resource::Memory);
        if by_memory(&self.queue_limit) {
            return self.queue_am_limit();
        } else if self.used.is_some() && by_memory(&self.user_limit) {
            return self.user_am_limit().or(&[Verdict::MaxParallelApps]);
        }
        let reason = language.pick(
            "The app is not activated, and this part of the message does not say why.",
            "应用还没有被激活，但这段信息里没有原因。",
        );
        Finding::new(Verdict::NotActivated, reason)
            .or(&[Verdict::QueueAmLimit, Verdict::UserAmLimit, Verdict::NoNodes])
            .note(match self.used {
                Some(_) => advice::fetch_scheduler(language),
                None => language.pick(
                    "Paste the whole message, up to the end of its Details.",
                    "请粘贴完整的诊断信息，包括 Details 部分。",
                ),
            })
    }
}

fn fair(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let causes = [
        (
            "exceeds maximum AM resource",
            "The AM would take the queue past its share for AMs: see maxAMShare in fair-scheduler.xml.",
            "这个 AM 会超出队列可用于 AM 的份额：请查看 fair-scheduler.xml 里的 maxAMShare。",
        ),
        (
            "exceeds current queue or its parents",
            "The AM would take the queue or a parent past its maximum: see maxResources in fair-scheduler.xml.",
            "这个 AM 会超出该队列或其父队列的上限：请查看 fair-scheduler.xml 里的 maxResources。",
        ),
        (
            "exceeds the available resources of the node",
            "The last node tried had too little free for the AM.",
            "最后尝试的节点剩余资源不够，放不下这个 AM。",
        ),
        (
            "maximum limit of runnable applications",
            "The user or the queue runs as many apps as it may: see maxRunningApps in fair-scheduler.xml.",
            "该用户或队列运行的应用数已达上限：请查看 fair-scheduler.xml 里的 maxRunningApps。",
        ),
    ];
    let (_, english, chinese) = causes.into_iter().find(|(phrase, ..)| message.has(phrase))?;
    let mut finding = Finding::new(Verdict::OtherScheduler, advice::other_scheduler(language))
        .note(language.pick(english, chinese));
    if let Some(asked) = message.amount("Resource request:").map(|it| it.show_all(language)) {
        finding.notes.push(tr!(language, "The AM asks for {asked}.", "AM 申请的是 {asked}。"));
    }
    if let Some(most) = message.amount("Max share of queue:").map(|it| it.show_all(language)) {
        finding.notes.push(tr!(language, "The queue may hold {most}.", "队列最多可用 {most}。"));
    }
    Some(finding)
}

pub fn no_nodes(Reading { language, .. }: Reading) -> Option<Finding> {
    let reason = language.pick(
        "No NodeManager has registered, so the cluster has no resources.",
        "还没有 NodeManager 注册，集群没有任何资源。",
    );
    Some(Finding::new(Verdict::NoNodes, reason).note(advice::for_gate(
        Verdict::NoNodes,
        None,
        language,
    )))
}

pub fn parallel_limit(Reading { language, .. }: Reading) -> Option<Finding> {
    let reason = language.pick(
        "As many apps already run as max-parallel-apps allows.",
        "正在运行的应用数已达到 max-parallel-apps。",
    );
    let advice = advice::for_gate(Verdict::MaxParallelApps, None, language);
    Some(Finding::new(Verdict::MaxParallelApps, reason).note(advice))
}

/// What the ResourceManager logs of an AM limit: at INFO up to 2.7, and at DEBUG since.
pub fn debug_line(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (gate, wanted, limit) = match message.has("exceeds userAmLimit") {
        true => (GateName::UserAmLimit, "userAmIfStarted:", "userAmLimit:"),
        false => (GateName::QueueAmLimit, "amIfStarted:", "amLimit:"),
    };
    let name = gate.text(language);
    let reason = match message.amount(wanted).zip(message.amount(limit)) {
        Some((wanted, limit)) => {
            let binding = wanted.above_limit(&limit);
            let [wanted, limit] = [wanted, limit].map(|amount| amount.show(&binding, language));
            tr!(
                language,
                "With this app's, the AMs would use {wanted}, above the {name} of {limit}.",
                "算上这个应用，AM 一共要用 {wanted}，超过了{name} {limit}。"
            )
        }
        None => {
            tr!(language, "This app's AM would pass the {name}.", "这个应用的 AM 会超过{name}。")
        }
    };
    Some(Finding::new(gate.verdict(), reason).note(advice::for_gate(
        gate.verdict(),
        None,
        language,
    )))
}

pub fn without_diagnostics(language: Language) -> Finding {
    let reason = language.pick(
        "The app is ACCEPTED and has no diagnostics. Hadoop writes none for an app that max-parallel-apps holds, and none at all before 2.8.",
        "应用处于 ACCEPTED，却没有诊断信息。被 max-parallel-apps 挡住的应用没有诊断信息；2.8 之前的版本则从来不写。",
    );
    Finding::new(Verdict::Undecided, reason)
        .or(&[
            Verdict::MaxParallelApps,
            Verdict::QueueAmLimit,
            Verdict::UserAmLimit,
            Verdict::NoRoom,
        ])
        .note(advice::fetch_scheduler(language))
}
