//! An app that is activated and has no AM. Often Hadoop names no limit, and the figures must tell.

use yarnscope_core::{
    naming::decimal,
    vocabulary::{Verdict, Verdict::*},
};

use super::catalogue::Reading;
use crate::{
    explain::{Finding, advice},
    snapshot::{Resource, Resources},
};

/// Less room than this fits none but the smallest AM.
const USUAL_AM_MB: i64 = 2048;
/// Hadoop's default maximum allocation. This much room fits nearly any AM.
const LARGE_AM_MB: i64 = 8192;

pub fn read(reading: Reading) -> Option<Finding> {
    let message = reading.message;
    let partition = message.amount("Partition Resource =");
    let share = |name: &str| message.number(&format!("Absolute {name} =")).map(|it| it / 100.0);
    // Releases before 3.1 give only percentages.
    let amount = |name: &str| {
        message.amount(&format!("Queue's {name} (absolute resource) =")).or_else(|| {
            let memory_mb = partition.as_ref()?.memory_mb() as f64 * share(name)?;
            Some(Resources::of_memory(memory_mb.round() as i64))
        })
    };
    let figures = Figures {
        reading,
        guarantee: amount("capacity"),
        used: amount("used capacity"),
        maximum: amount("max capacity"),
        guarantee_share: share("capacity"),
        used_share: share("used capacity"),
        maximum_share: share("max capacity"),
        partition,
    };
    let finding = (figures.empty_partition())
        .or_else(|| figures.user_limit())
        .or_else(|| figures.node_ruled_out())
        .or_else(|| figures.at_maximum())
        .or_else(|| figures.node_too_full())
        .unwrap_or_else(|| figures.by_what_is_left());
    Some(finding)
}

struct Figures<'a> {
    reading: Reading<'a>,
    partition: Option<Resources>,
    guarantee: Option<Resources>,
    used: Option<Resources>,
    maximum: Option<Resources>,
    guarantee_share: Option<f64>,
    used_share: Option<f64>,
    maximum_share: Option<f64>,
}

impl Figures<'_> {
    fn advised(&self, verdict: Verdict, reason: String) -> Finding {
        let Reading { message, language, .. } = self.reading;
        Finding::new(verdict, reason).note(advice::for_gate(verdict, message.label(), language))
    }

    /// "the queue holds 4096 MB of its maximum of 8192 MB", with such figures as there are.
    fn standing(&self, binding: &[Resource]) -> String {
        let Reading { message, language, .. } = self.reading;
        let amounts = self.used.as_ref().zip(self.maximum.as_ref());
        let amounts = amounts.map(|pair| [pair.0, pair.1].map(|it| it.show(binding, language)));
        let shares = self.used_share.zip(self.maximum_share);
        let shares = shares.map(|pair| [pair.0, pair.1].map(|it| decimal(it * 100.0, 1) + "%"));
        let on_label = advice::on_label(message.label(), language);
        match amounts.or(shares) {
            Some([held, most]) => {
                tr!(language, "activated-queue-holds-maximum", held, most, on_label)
            }
            None => tr!(language, "activated-queues-figures-missing"),
        }
    }

    fn has_own_maximum(&self) -> bool {
        self.maximum_share.is_some_and(|share| share < 0.9999)
    }

    fn empty_partition(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        self.partition.as_ref().filter(|all| all.memory_mb() == 0)?;
        let reason = match message.label() {
            Some(label) => tr!(language, "activated-am-must-run", label),
            None => tr!(language, "activated-ams-partition-no"),
        };
        Some(Finding::new(NoNodes, reason).note(phrase!(language, "activated-see-yarn-node")))
    }

    fn user_limit(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        message.has("User capacity has reached").then_some(())?;
        let user = message.between("resource used by", "is <memory");
        let used = user.and_then(|user| message.amount(&format!("resource used by {user} is")));
        let limit = message.amount("user limit is");
        let on_label = advice::on_label(message.label(), language);
        let mut binding = Vec::new();
        let reason = match (user, used.as_ref().zip(limit.as_ref())) {
            (Some(user), Some((used, limit))) => {
                binding = used.above_limit(limit);
                let [held, most] = [used, limit].map(|amount| amount.show(&binding, language));
                tr!(language, "activated-holds-above-user", user, held, most, on_label)
            }
            _ => match self.used.as_ref().zip(self.guarantee.as_ref()) {
                Some((used, guarantee)) => {
                    let [used, guarantee] = [used, guarantee].map(|it| it.show(&[], language));
                    tr!(language, "activated-user-above-user", used, guarantee, on_label)
                }
                None => tr!(language, "activated-user-above-user-limit", on_label),
            },
        };
        let mut finding = Finding::new(UserLimit, reason).by_user(user);
        finding.notes.extend(advice::for_resources(&binding, language));
        let finding = finding
            .note(self.behind_user_limit(limit.as_ref()))
            .lacking(phrase!(language, "activated-users-use"), used.is_none())
            .lacking(phrase!(language, "activated-user-limit"), limit.is_none())
            .lacking(phrase!(language, "activated-queues-user-limit"), true)
            .lacking(phrase!(language, "activated-number-active-users"), true);
        Some(finding.note(advice::simulate(language)))
    }

    fn behind_user_limit(&self, limit: Option<&Resources>) -> String {
        let Reading { message, language, .. } = self.reading;
        let guarantee_mb = self.guarantee.as_ref().map(Resources::memory_mb);
        match (limit.or(self.used.as_ref()).map(Resources::memory_mb), guarantee_mb) {
            (_, Some(0)) if message.label().is_some() => {
                advice::for_no_share(message.label(), language)
            }
            (Some(limit_mb), Some(guarantee_mb)) if limit_mb + 1024 <= guarantee_mb => {
                tr!(language, "activated-limit-below-guarantee", guarantee_mb)
            }
            _ => advice::for_gate(UserLimit, None, language),
        }
    }

    fn node_ruled_out(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        let node = message.between("for the application :", "(");
        let name = node.unwrap_or(phrase!(language, "activated-last-node-tried"));
        let (verdict, reason, advice) = if message.has("black listed") {
            (
                NodeExcluded,
                tr!(language, "activated-app-blacklisted-am", name),
                phrase!(language, "activated-follows-am-failed"),
            )
        } else if message.has("locality is not matching") {
            (
                NodeExcluded,
                tr!(language, "activated-am-asks-certain", name),
                phrase!(language, "activated-check-those-nodes"),
            )
        } else if message.has("Ignore Exclusivity mode") {
            (
                NodeExcluded,
                tr!(language, "activated-am-never-borrows", name),
                phrase!(language, "activated-give-am-label"),
            )
        } else if message.has("Scheduling of container failed") {
            (
                NotScheduler,
                tr!(language, "activated-scheduler-chose-but", name),
                phrase!(language, "activated-see-resourcemanagers-log"),
            )
        } else {
            return None;
        };
        Some(Finding { node: node.map(Into::into), ..Finding::new(verdict, reason).note(advice) })
    }

    /// The resources of which the queue has too little left. Under the default calculator a queue
    /// passes its vcores freely, and the share in use then shows that they do not count.
    fn exhausted(&self) -> Vec<Resource> {
        let Some((used, maximum)) = self.used.as_ref().zip(self.maximum.as_ref()) else {
            return Vec::new();
        };
        let am = self.reading.clues.am.clone().unwrap_or(Resources::of_memory(1024));
        let is_full =
            self.used_share.zip(self.maximum_share).is_some_and(|(it, most)| it >= most - 1e-4);
        let is_short = |resource: &&Resource| match resource {
            Resource::Memory => used.memory_mb() + am.memory_mb() > maximum.memory_mb(),
            _ => is_full && used.get(resource) >= maximum.get(resource),
        };
        let short: Vec<Resource> = maximum.kinds().filter(is_short).cloned().collect();
        if short.contains(&Resource::Memory) { vec![Resource::Memory] } else { short }
    }

    fn at_maximum(&self) -> Option<Finding> {
        let Reading { message, language, .. } = self.reading;
        if self.maximum_share == Some(0.0) {
            let on_label = advice::on_label(message.label(), language);
            let reason = tr!(language, "activated-queues-maximum-0", on_label);
            return Some(
                Finding::new(QueueMaximum, reason)
                    .note(advice::for_no_share(message.label(), language)),
            );
        }
        let binding = self.exhausted();
        let is_full = self.used_share.zip(self.maximum_share).is_some_and(|(it, most)| it >= most);
        if binding.is_empty() && !is_full {
            return None;
        }
        let standing = self.standing(&binding);
        let mut finding = if self.has_own_maximum() {
            let reason = tr!(language, "activated-no-limit-named", standing);
            self.advised(QueueMaximum, reason)
        } else {
            let reason = tr!(language, "activated-cluster-full-which", standing);
            let is_modelled = binding.iter().all(Resource::is_modelled);
            Finding {
                verdict: if is_modelled { NoRoom } else { Unmodelled },
                ..self.advised(NoRoom, reason)
            }
        };
        finding.notes.splice(..0, advice::for_resources(&binding, language));
        Some(finding)
    }

    /// Hadoop names a node only once the queue's and the user's limits have passed.
    fn node_too_full(&self) -> Option<Finding> {
        let Reading { message, clues, language } = self.reading;
        let free = message.amount("Available resource :")?;
        let (shown, standing) = (free.show_all(language), self.standing(&[]));
        let reason = tr!(language, "activated-no-limit-named-last", shown, standing);
        let total = message.amount("Total resource :").unwrap_or_default();
        let spent: Vec<Resource> = total.kinds().filter(|it| free.get(it) <= 0).cloned().collect();
        let has_memory =
            free.memory_mb() >= clues.am.as_ref().map_or(LARGE_AM_MB, Resources::memory_mb);
        let mut finding = match has_memory {
            true if spent.iter().any(|it| !it.is_modelled()) => {
                Finding::new(Unmodelled, reason).or(&[NoRoom])
            }
            _ if total.memory_mb() == free.memory_mb() => Finding::new(NoRoom, reason)
                .or(&[NodeExcluded])
                .note(phrase!(language, "activated-node-was-empty")),
            _ => self.advised(NoRoom, reason),
        };
        finding.notes.splice(..0, advice::for_resources(&spent, language).filter(|_| has_memory));
        Some(
            self.lacking_am(finding).lacking(phrase!(language, "activated-room-other-nodes"), true),
        )
    }

    fn lacking_am(&self, finding: Finding) -> Finding {
        let Reading { clues, language, .. } = self.reading;
        finding.lacking(phrase!(language, "activated-ams-size"), clues.am.is_none())
    }

    fn by_what_is_left(&self) -> Finding {
        let Reading { clues, language, .. } = self.reading;
        let standing = self.standing(&[]);
        let left_mb = self
            .maximum
            .as_ref()
            .zip(self.used.as_ref())
            .map(|(most, used)| (most - used).memory_mb());
        let doubtful_mb = left_mb.filter(|left_mb| clues.am.is_none() && *left_mb < LARGE_AM_MB);
        let is_alone = self.guarantee_share.is_some_and(|share| share > 0.9999);
        let is_empty = self.used_share == Some(0.0);
        let finding = if let Some(cluster_mb) =
            clues.full_cluster_mb.filter(|_| self.reading.message.label().is_none())
        {
            let reason = tr!(language, "activated-clusters-mb-full", cluster_mb, standing);
            return self.advised(NoRoom, reason);
        } else if let Some(left_mb) = doubtful_mb.filter(|_| self.has_own_maximum()) {
            let reason = tr!(language, "activated-am-above-mb", left_mb, standing);
            let others: &[Verdict] =
                if left_mb < USUAL_AM_MB { &[NoRoom] } else { &[NoRoom, AwaitingHeartbeat] };
            self.advised(QueueMaximum, reason)
                .or(others)
                .note(phrase!(language, "activated-how-large-am"))
        } else if self.used_share.is_none() {
            let reason = phrase!(language, "activated-app-activated-waits");
            Finding::new(Undecided, reason)
                .or(&[NoRoom, QueueMaximum, AwaitingHeartbeat])
                .lacking(phrase!(language, "activated-queues-use-maximum"), true)
        } else if is_alone && (is_empty || self.used_share < Some(0.75) && doubtful_mb.is_none()) {
            let reason = tr!(language, "activated-nothing-full-whole", standing);
            return Finding::new(AwaitingHeartbeat, reason)
                .note(phrase!(language, "activated-look-again-if"));
        } else if is_empty {
            let reason = tr!(language, "activated-queue-empty-every", standing);
            Finding::new(Undecided, reason).or(&[AwaitingHeartbeat, NoRoom])
        } else {
            let reason = tr!(language, "activated-no-limit-named-if", standing);
            Finding::new(NoRoom, reason).or(&[QueueMaximum, AwaitingHeartbeat])
        };
        self.lacking_am(finding).note(advice::fetch_scheduler(language))
    }
}
