//! What a `/scheduler` reply shows: who waits, and at which gate.

use yarnscope_core::vocabulary::{GateName, Operands, Verdict, Verdict::*, capitalised};
use yarnscope_words::Language;

use super::books::wrong_books;
use crate::{
    explain::{Explanation, Finding, advice},
    snapshot::{Live, LiveQueue, LiveUser, Resource, Resources, Usage},
};

pub fn explain(live: &Live, language: Language) -> Explanation {
    let mut explanation = Explanation::default();
    for queue in live.leaves() {
        let leaf = Leaf { live, queue, language };
        let (path, used_mb) = (&queue.path, queue.usage[""].used.memory_mb());
        let mut findings = Vec::from_iter(wrong_books(queue, language));
        findings.extend(leaf.unrunnable());
        for user in &queue.users {
            findings.extend(leaf.standing(user).into_iter().map(|it| it.by_user(Some(&user.name))));
        }
        if queue.users.is_empty() {
            findings.extend(leaf.waiting_am(None).into_iter().chain(leaf.waiting_tasks(None)));
            if used_mb > 0 {
                explanation.remarks.push(tr!(language, "queues-uses-mb-but", path, used_mb));
            }
        }
        explanation.findings.extend(findings.into_iter().map(|it| it.in_queue(Some(path))));
    }
    explanation.findings.sort_by_key(|finding| finding.verdict != Unmodelled);
    if explanation.findings.is_empty() && explanation.remarks.is_empty() {
        let line = phrase!(language, "queues-no-queue-reply");
        explanation.preface.push(line.into());
    }
    explanation
}

#[derive(Clone, Copy)]
struct Leaf<'a> {
    live: &'a Live,
    queue: &'a LiveQueue,
    language: Language,
}

/// What is pending in one partition of a leaf.
struct Demand<'a> {
    label: &'a str,
    usage: &'a Usage,
    containers: Option<i64>,
    /// The mean over the containers.
    size: Option<Resources>,
}

impl Demand<'_> {
    fn label(&self) -> Option<&str> {
        Some(self.label).filter(|label| !label.is_empty())
    }
}

impl<'a> Leaf<'a> {
    fn unrunnable(self) -> Option<Finding> {
        let count = Some(self.queue.unrunnable_apps).filter(|count| *count > 0)?;
        let reason = tr!(self.language, "queues-apps-neither-active", count);
        Some(Finding::new(MaxParallelApps, reason).note(advice::for_gate(
            MaxParallelApps,
            None,
            self.language,
        )))
    }

    /// One finding for each thing that the user waits for, or else one that says what they hold.
    fn standing(self, user: &LiveUser) -> Vec<Finding> {
        let language = self.language;
        let waits: Vec<Finding> =
            self.waiting_tasks(Some(user)).into_iter().chain(self.waiting_am(Some(user))).collect();
        if !waits.is_empty() {
            return waits;
        }
        let LiveUser { name, active_apps: active, .. } = user;
        let used = &user.usage[""].used;
        let above =
            user.limit.as_ref().map_or(Vec::new(), |limit| self.above_user_limit(used, limit));
        let held = used.show(&above, language);
        let against = match user.limit.as_ref().map(|limit| limit.show(&above, language)) {
            Some(limit) if above.is_empty() => {
                tr!(language, "queues-within-user-limit", limit)
            }
            Some(limit) => {
                tr!(language, "queues-above-user-limit", limit)
            }
            None => {
                tr!(language, "queues-reply-gives-no")
            }
        };
        let reason = tr!(language, "queues-holds-active-apps", name, held, against, active);
        let finding = if !above.is_empty() {
            Finding::new(UserLimit, reason)
        } else if self.at_maximum("", &Resources::of_memory(1)).is_some() {
            let queue_mb = self.queue.usage[""].used.memory_mb();
            Finding::new(QueueMaximum, reason).note(tr!(
                language,
                "queues-queue-parent-at",
                queue_mb
            ))
        } else if user.is_active == Some(true) && self.queue.usage[""].pending.is_none() {
            let note = phrase!(language, "queues-they-ask-more");
            Finding::new(Undecided, reason).or(&[NoRoom, QueueMaximum]).note(note)
        } else if self.queue.unrunnable_apps > 0 {
            Finding::new(Undecided, reason)
                .or(&[WithinLimits, MaxParallelApps])
                .note(phrase!(language, "queues-reply-does-not"))
        } else {
            Finding::new(WithinLimits, reason)
        };
        vec![finding]
    }

    fn demands(self) -> Vec<Demand<'a>> {
        let demand = |(label, usage): (&'a String, &'a Usage)| {
            let pending = usage.pending.as_ref().filter(|pending| pending.memory_mb() > 0);
            // Only the default partition's are counted, but by memory alone a container has one vcore.
            let counted =
                self.queue.pending_containers.filter(|count| *count > 0 && label.is_empty());
            let by_vcores =
                pending.map(Resources::vcores).filter(|it| *it > 0 && !self.live.counts_vcores);
            let containers = by_vcores.or(counted);
            let size =
                pending.zip(containers).map(|(all, count)| all.map(|it| (it + count - 1) / count));
            let is_counted = counted.is_some() && usage.pending.is_none();
            (pending.is_some() || is_counted).then_some(Demand { label, usage, containers, size })
        };
        self.queue.usage.iter().filter_map(demand).collect()
    }

    /// The partition that the AMs which are not activated ask for: the one whose AMs have least room.
    fn am_label(self) -> &'a str {
        let room_mb = |demand: &Demand| {
            let Usage { am_used, am_limit, .. } = demand.usage;
            let [used_mb, limit_mb] =
                [am_used, am_limit].map(|it| it.as_ref().map_or(0, Resources::memory_mb));
            (used_mb == 0, limit_mb - used_mb)
        };
        self.demands().into_iter().min_by_key(room_mb).map_or("", |demand| demand.label)
    }

    fn waiting_am(self, user: Option<&LiveUser>) -> Option<Finding> {
        let Self { live, queue, language } = self;
        let waiting =
            Some(user.map_or(queue.pending_apps, |user| user.pending_apps)).filter(|it| *it > 0)?;
        let label = self.am_label();
        let named = Some(label).filter(|label| !label.is_empty());
        let count = tr!(language, "queues-apps-not-activated", waiting);
        if live.totals.is_empty() && queue.maximum.get("").is_some_and(|it| it.memory_mb() == 0) {
            let reason = count + phrase!(language, "queues-cluster-no-resources");
            return Some(
                Finding::new(NoNodes, reason).note(advice::for_gate(NoNodes, None, language)),
            );
        }
        let only_ams = |demand: &Demand| {
            demand.label == label && demand.containers == Some(queue.pending_apps)
        };
        let size = self.demands().into_iter().find(only_ams).and_then(|demand| demand.size);
        let own = user.and_then(|user| user.usage.get(label));
        let gates =
            [(GateName::QueueAmLimit, queue.usage.get(label)), (GateName::UserAmLimit, own)];
        let gates: Vec<_> = (gates.into_iter())
            .filter_map(|(gate, usage)| {
                Some((gate, usage?.am_used.as_ref()?, usage?.am_limit.as_ref()?))
            })
            .collect();
        let over = |am: &Resources| {
            gates.iter().find_map(|&(gate, used, limit)| {
                let binding = self.counted((used + am).above(limit));
                (!binding.is_empty()).then_some((gate, used, limit, binding))
            })
        };
        // Without its size: the least that an AM can be, and then one like those that run.
        let active = queue.users.iter().map(|user| user.active_apps).sum::<i64>().max(1);
        let usual = gates.first().map(|(_, used, _)| used.map(|it| it / active));
        let known = over(size.as_ref().unwrap_or(&Resources::of_memory(1)));
        let is_known = known.is_some();
        let Some((gate, used, limit, binding)) = known.or_else(|| over(&usual?)) else {
            let mut finding = Finding::new(NotActivated, count).or(&[QueueAmLimit, UserAmLimit]);
            finding.notes.extend(gates.iter().map(|(gate, used, limit)| {
                let ([used, limit], name) =
                    ([used, limit].map(|it| it.show(&[], language)), gate.text(language));
                tr!(language, "queues-ams-hold", used, name, limit)
            }));
            let finding = finding.lacking(phrase!(language, "activated-ams-size"), size.is_none());
            return Some(finding.note(advice::fetch_diagnostics(None, language)));
        };
        let [used, shown] = [used, limit].map(|amount| amount.show(&binding, language));
        let (name, on_label) = (gate.text(language), advice::on_label(named, language));
        let next = match size.as_ref().map(|size| size.show(&binding, language)) {
            Some(size) => tr!(language, "queues-next-ams", size),
            None => tr!(language, "queues-one-more"),
        };
        let reason = tr!(language, "queues-ams-hold-too", count, used, name, shown, on_label, next);
        let mut finding = Finding::new(gate.verdict(), reason)
            .lacking(phrase!(language, "activated-ams-size"), size.is_none());
        if !is_known {
            finding
                .possible
                .extend([QueueAmLimit, UserAmLimit].into_iter().filter(|it| *it != gate.verdict()));
        }
        finding.notes.extend(advice::for_resources(&binding, language));
        Some(finding.note(match limit.memory_mb() {
            0 => advice::for_no_share(named, language),
            _ => advice::for_gate(gate.verdict(), named, language),
        }))
    }

    /// For what activated apps ask for, which may be their AMs.
    fn waiting_tasks(self, user: Option<&LiveUser>) -> Option<Finding> {
        let Self { queue, language, .. } = self;
        let may_ask = |user: &LiveUser| user.active_apps > 0 && user.is_active != Some(false);
        if user.is_some_and(|user| !may_ask(user)) {
            return None;
        }
        let ams =
            |demand: &Demand| if demand.label == self.am_label() { queue.pending_apps } else { 0 };
        let beyond_ams =
            |demand: &Demand| demand.containers.map_or(ams(demand) == 0, |it| it > ams(demand));
        let demand = self.demands().into_iter().find(beyond_ams)?;
        let on_label = advice::on_label(demand.label(), language);
        let pending = demand.usage.pending.as_ref().map(|it| it.show(&[], language));
        let asks = match (demand.containers, pending) {
            (Some(count), Some(all)) => {
                tr!(language, "queues-containers-pending-queue", on_label, count, all)
            }
            (Some(count), None) => tr!(language, "queues-containers-pending-queue-2", count),
            (None, all) => {
                let all = all.unwrap_or_default();
                tr!(language, "queues-pending-queue", on_label, all)
            }
        };
        let mut finding = self.gate_for(&demand, user);
        finding.reason += &(phrase!(language, "mark-space").to_owned() + &asks);
        let is_theirs =
            user.is_none_or(|user| user.is_active == Some(true) && user.pending_apps == 0);
        if !is_theirs && queue.users.iter().filter(|user| may_ask(user)).count() > 1 {
            let note = phrase!(language, "queues-reply-does-not-say");
            finding.notes.insert(0, note.into());
        }
        Some(finding)
    }

    fn gate_for(self, demand: &Demand, user: Option<&LiveUser>) -> Finding {
        let Self { live, queue, language } = self;
        let size = demand.size.clone().unwrap_or(Resources::of_memory(1));
        let at_gate = |gate: GateName,
                       path: &str,
                       [amount, limit]: [&Resources; 2],
                       binding: &[Resource]| {
            let [amount, limit] = [amount, limit].map(|it| it.show(binding, language));
            let user = user.map_or("", |user| &user.name);
            let clause = gate
                .failure(Operands { user, queue: path, amount: &amount, limit: &limit }, language);
            let clause = if gate == GateName::UserLimit { clause } else { capitalised(&clause) };
            self.advised(gate.verdict(), clause + phrase!(language, "mark-stop"), demand, binding)
        };
        let all = live.totals.get(demand.label).zip(live.used.get(demand.label));
        let short =
            all.map_or(Vec::new(), |(total, used)| self.counted((used + &size).above(total)));
        let cluster_is_full = |verdict, binding: &[Resource]| {
            let (total, used) = all?;
            let [used, total] = [used, total].map(|amount| amount.show(binding, language));
            let on_label = advice::on_label(demand.label(), language);
            let taken = match used == total {
                true => tr!(language, "queues-all-taken", total),
                false => {
                    tr!(language, "queues-taken", used, total)
                }
            };
            let reason = tr!(language, "queues-cluster-no-room", on_label, taken);
            Some(Finding { verdict, ..self.advised(NoRoom, reason, demand, binding) })
        };
        let unmodelled: Vec<Resource> =
            short.iter().filter(|it| !it.is_modelled()).cloned().collect();
        if let Some(finding) =
            cluster_is_full(Unmodelled, &unmodelled).filter(|_| !unmodelled.is_empty())
        {
            return finding;
        }
        if let Some((queue, wanted, binding)) = self.at_maximum(demand.label, &size) {
            let maximum = &queue.maximum[demand.label];
            let finding =
                at_gate(GateName::QueueMaximum, &queue.path, [&wanted, maximum], &binding);
            return match maximum.memory_mb() {
                0 => Finding {
                    notes: vec![advice::for_no_share(demand.label(), language)],
                    ..finding
                },
                _ => finding,
            };
        }
        if let Some((user, limit)) =
            user.zip(user.and_then(|it| it.limit.as_ref())).filter(|_| demand.label.is_empty())
        {
            // Only a lone user's reservations are known to be theirs.
            let credit = if queue.users.len() == 1 {
                demand.usage.reserved.clone()
            } else {
                Resources::default()
            };
            let used = &user.usage[""].used - &credit;
            let binding = self.above_user_limit(&used, limit);
            if !binding.is_empty() {
                return at_gate(GateName::UserLimit, &queue.path, [&used, limit], &binding);
            }
        }
        if let Some(finding) = cluster_is_full(NoRoom, &short).filter(|_| !short.is_empty()) {
            return finding;
        }
        self.undecided(demand, all.map(|(total, used)| total - used))
    }

    fn undecided(self, demand: &Demand, free: Option<Resources>) -> Finding {
        let language = self.language;
        let mut reason = phrase!(language, "queues-no-limit-reply").to_owned();
        if let Some(free) = free.map(|free| free.show(&[], language)) {
            reason += &tr!(language, "queues-nodes-free-between", free);
        }
        if demand.usage.reserved.memory_mb() > 0 {
            let note = phrase!(language, "queues-queue-reserved-node");
            return Finding::new(NoRoom, reason)
                .note(note)
                .note(advice::for_gate(NoRoom, None, language));
        }
        let finding =
            Finding::new(Undecided, reason).or(&[NoRoom, AwaitingHeartbeat, NodeExcluded]);
        let finding = if demand.label.is_empty() { finding } else { finding.or(&[UserLimit]) };
        finding.note(phrase!(language, "queues-they-may-new"))
    }

    fn advised(
        self,
        verdict: Verdict,
        reason: String,
        demand: &Demand,
        binding: &[Resource],
    ) -> Finding {
        let mut finding = Finding::new(verdict, reason);
        finding.notes.extend(advice::for_resources(binding, self.language));
        finding.note(advice::for_gate(verdict, demand.label(), self.language))
    }

    /// The queue whose own maximum `size` more would pass, with that sum and the resources over.
    fn at_maximum(
        self,
        label: &str,
        size: &Resources,
    ) -> Option<(&'a LiveQueue, Resources, Vec<Resource>)> {
        let total = self.live.totals.get(label);
        self.live.lineage(self.queue).find_map(|queue| {
            let (usage, maximum) = (queue.usage.get(label)?, queue.maximum.get(label)?);
            let wanted = &(&usage.used - &usage.reserved) + size;
            let mut binding = self.counted(wanted.above(maximum));
            binding.retain(|it| {
                total.is_none_or(|total| maximum.get(it) < total.get(it) || !total.has(it))
            });
            (!binding.is_empty()).then_some((queue, wanted, binding))
        })
    }

    /// With several resources, Hadoop compares each side's largest share of the cluster.
    fn above_user_limit(self, used: &Resources, limit: &Resources) -> Vec<Resource> {
        let mut above = self.counted(used.above(limit));
        if let Some(total) =
            self.live.totals.get("").filter(|total| self.live.counts_vcores && total.vcores() > 0)
        {
            let largest_share = |amount: &Resources| {
                total
                    .kinds()
                    .map(|it| amount.get(it) as f64 / total.get(it) as f64)
                    .fold(0.0, f64::max)
            };
            above.retain(|_| largest_share(used) >= largest_share(limit));
        }
        above
    }

    fn counted(self, mut resources: Vec<Resource>) -> Vec<Resource> {
        resources.retain(|resource| self.live.counts_vcores || *resource != Resource::Vcores);
        resources
    }
}
