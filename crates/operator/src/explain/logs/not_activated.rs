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
            Some(used) => tr!(language, "not-activated-queues-ams-use", used, asked, of_limit),
            None => tr!(language, "not-activated-queues-ams-would", asked, of_limit),
        };
        let finding = Finding::new(Verdict::QueueAmLimit, reason)
            .lacking(phrase!(language, "not-activated-queues-am-use"), used.is_none())
            .lacking(phrase!(language, "not-activated-queues-am-limit"), limit.is_none())
            .lacking(phrase!(language, "not-activated-queues-am-percent"), true);
        self.advise(finding, limit.as_ref(), &binding)
    }

    fn user_am_limit(&self) -> Finding {
        let (limit, language) = (self.user_limit.as_ref(), self.language);
        let binding = self.binding(limit);
        let [asked, of_limit] = self.phrases(limit, &binding);
        let reason = tr!(language, "not-activated-users-ams-would", asked, of_limit);
        let own_use = phrase!(language, "not-activated-users-own-am");
        let finding = Finding::new(Verdict::UserAmLimit, reason)
            .lacking(own_use, true)
            .lacking(phrase!(language, "not-activated-users-am-limit"), limit.is_none());
        self.advise(finding, limit, &binding)
    }

    /// The request and the limit, worded for whichever figures the paste has.
    fn phrases(&self, limit: Option<&Resources>, binding: &[Resource]) -> [String; 2] {
        let language = self.language;
        let show = |amount: &Resources| amount.show(binding, language);
        let asked = match self.asked.as_ref().map(show) {
            Some(asked) => tr!(language, "not-activated-asked", asked),
            None => tr!(language, "not-activated-apps-am"),
        };
        let limit = limit.map(show).map(|limit| tr!(language, "not-activated-of", limit));
        [asked, limit.unwrap_or_default() + &advice::on_label(self.label, language)]
    }

    fn advise(&self, finding: Finding, limit: Option<&Resources>, binding: &[Resource]) -> Finding {
        let (verdict, language) = (finding.verdict, self.language);
        let mut finding =
            finding.lacking(phrase!(language, "activated-ams-size"), self.asked.is_none());
        let is_zero = |limit: &Resources| limit.memory_mb() == 0;
        if limit.is_some_and(is_zero) {
            let note = match self.queue_limit.as_ref().is_none_or(is_zero) {
                true => advice::for_no_share(self.label, language),
                false => {
                    let key = self.label.map_or("capacity".into(), |label| {
                        format!("accessible-node-labels.{label}.capacity")
                    });
                    tr!(language, "not-activated-users-am-limit-share", key)
                }
            };
            return finding.note(note).note(phrase!(language, "not-activated-only-first-app"));
        }
        finding.notes.extend(advice::for_resources(binding, language));
        if binding.iter().any(|resource| !resource.is_modelled()) {
            return finding;
        }
        let has_all = self.used.is_some() && self.asked.is_some() && limit.is_some();
        if has_all && binding.is_empty() {
            return finding.note(phrase!(language, "not-activated-these-figures-no"));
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
        let reason = phrase!(language, "not-activated-app-not-activated");
        Finding::new(Verdict::NotActivated, reason)
            .or(&[Verdict::QueueAmLimit, Verdict::UserAmLimit, Verdict::NoNodes])
            .note(match self.used {
                Some(_) => advice::fetch_scheduler(language),
                None => phrase!(language, "not-activated-paste-whole-message"),
            })
    }
}

fn fair(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let causes = [
        ("exceeds maximum AM resource", message!("not-activated-am-would-take")),
        ("exceeds current queue or its parents", message!("not-activated-am-would-take-queue")),
        ("exceeds the available resources of the node", message!("not-activated-last-node-tried")),
        ("maximum limit of runnable applications", message!("not-activated-user-queue-runs")),
    ];
    let (_, cause) = causes.into_iter().find(|(phrase, ..)| message.has(phrase))?;
    let mut finding = Finding::new(Verdict::OtherScheduler, advice::other_scheduler(language))
        .note(cause.text(language));
    if let Some(asked) = message.amount("Resource request:").map(|it| it.show_all(language)) {
        finding.notes.push(tr!(language, "not-activated-am-asks", asked));
    }
    if let Some(most) = message.amount("Max share of queue:").map(|it| it.show_all(language)) {
        finding.notes.push(tr!(language, "not-activated-queue-may-hold", most));
    }
    Some(finding)
}

pub fn no_nodes(Reading { language, .. }: Reading) -> Option<Finding> {
    let reason = phrase!(language, "not-activated-no-nodemanager-registered");
    Some(Finding::new(Verdict::NoNodes, reason).note(advice::for_gate(
        Verdict::NoNodes,
        None,
        language,
    )))
}

pub fn parallel_limit(Reading { language, .. }: Reading) -> Option<Finding> {
    let reason = phrase!(language, "not-activated-many-apps-already");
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
            tr!(language, "not-activated-apps-ams-would", wanted, name, limit)
        }
        None => {
            tr!(language, "not-activated-apps-am-would", name)
        }
    };
    Some(Finding::new(gate.verdict(), reason).note(advice::for_gate(
        gate.verdict(),
        None,
        language,
    )))
}

pub fn without_diagnostics(language: Language) -> Finding {
    let reason = phrase!(language, "not-activated-app-accepted-no");
    Finding::new(Verdict::Undecided, reason)
        .or(&[
            Verdict::MaxParallelApps,
            Verdict::QueueAmLimit,
            Verdict::UserAmLimit,
            Verdict::NoRoom,
        ])
        .note(advice::fetch_scheduler(language))
}
