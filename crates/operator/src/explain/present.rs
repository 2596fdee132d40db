//! Who waits at the moment of the replies, and why, by their own figures.

use std::collections::{BTreeMap, BTreeSet};

use yarnscope_core::{
    judge::{Reading, judge, stops_its_queue},
    trace::on_label,
    vocabulary::{GateName, Verdict},
};
use yarnscope_words::Language;

use super::{
    Basis, Bound, Explanation, Finding, Observed, books::wrong_books, fetch_scheduler, listed,
};
use crate::{
    evidence::{
        Evidence, Resources,
        messages::{Clues, finding_in, only_accepted},
        replies::{Census, Live, LiveApp, LiveNode, LiveQueue, LiveUser, State},
    },
    snapshot::Accounts,
};

struct Present<'a> {
    live: Option<&'a Live>,
    leaves: BTreeMap<&'a str, &'a LiveQueue>,
    /// By label: all that the nodes have and hold, and each different amount that one has free.
    nodes: BTreeMap<&'a str, (Bound, Vec<Resources>)>,
    knows_nodes: bool,
    clues: Clues,
    language: Language,
}

impl Explanation {
    /// `wanted` is the one app that was asked about.
    pub(super) fn of_replies(
        evidence: &Evidence,
        accounts: &Accounts,
        wanted: Option<&str>,
        clues: &Clues,
        language: Language,
    ) -> Self {
        let present = Present::of(evidence, clues, language);
        let mut explanation = Self { remarks: accounts.gaps(language), ..Self::default() };
        explanation.findings = present.waits(&accounts.apps);
        for (leaf, count) in &accounts.parked {
            let finding = Finding::new(
                Verdict::MaxParallelApps,
                tr!(language, "queues-apps-neither-active", count),
            );
            explanation.findings.push(finding.worked_out().advised(language).in_queue(Some(leaf)));
        }
        let (waiting, is_all_known) =
            (explanation.findings.len(), present.live.is_some() || accounts.shows_requests);
        let census = evidence.nodes.as_deref().map(Census::of_nodes).or(evidence.metrics.clone());
        let has_none = present.live.is_some_and(Live::has_no_nodes)
            || census.as_ref().is_some_and(|it| it.running == 0);
        if has_none && waiting == 0 {
            let observed = Observed { named: Some(GateName::NodesExist), ..Observed::default() };
            explanation.findings.push(observed.finding(language).worked_out());
        } else if accounts.is_partial() && waiting == 0 {
            explanation.findings.push(
                Finding::new(Verdict::Undecided, tr!(language, "present-list-is-partial"))
                    .worked_out(),
            );
        }
        explanation
            .remarks
            .extend(census.and_then(|it| it.out_of_service(language)).map(|it| it.reason));
        explanation.findings.splice(
            ..0,
            present.leaves.values().filter_map(|leaf| {
                Some(wrong_books(leaf, language)?.worked_out().in_queue(Some(&leaf.path)))
            }),
        );
        let mut failed = Vec::new();
        for app in evidence.apps.iter().flatten() {
            let finding = match app.state {
                State::New => {
                    Some(Finding::new(Verdict::NotScheduler, tr!(language, "apps-app-not-reached")))
                }
                State::Failed => finding_in(&app.diagnostics, clues.clone(), language),
                _ => None,
            };
            match finding {
                // The question is about those that wait, and a list may have thousands that failed.
                Some(_)
                    if app.state == State::Failed && present.live.is_some() && wanted.is_none() =>
                {
                    failed.push(&app.id)
                }
                Some(finding) => explanation.findings.push(about(app, finding)),
                None => explanation.other_apps.push(app.id.clone()),
            }
        }
        explanation
            .remarks
            .extend((!failed.is_empty()).then(|| {
                tr!(language, "present-apps-failed", apps = listed(&failed, 5, language))
            }));
        if evidence.apps.is_none() {
            let busy: BTreeSet<_> =
                explanation.findings.iter().map(|it| (it.queue.clone(), it.user.clone())).collect();
            for leaf in present.leaves.values() {
                let idle = leaf.users.iter().filter(|user| {
                    !busy.contains(&(Some(leaf.path.clone()), Some(user.name.clone())))
                });
                explanation.findings.extend(idle.map(|user| present.standing(leaf, user)));
            }
        } else if !is_all_known
            && let silent @ 1.. = accounts.apps.iter().filter(|app| app.has_am()).count()
        {
            explanation.remarks.push(tr!(language, "apps-running-apps-whose", silent));
        }
        let all = accounts.apps.iter().filter(|app| !app.is_stand_in).count();
        let named = explanation.findings.iter().filter(|it| it.app.is_some()).count().min(waiting);
        let gives_pending = present
            .leaves
            .values()
            .all(|it| it.pending_containers.is_some() || it.usage[""].pending.is_some());
        let headline = match (&evidence.apps, waiting) {
            (None, 0) if !gives_pending => tr!(language, "present-does-not-say"),
            (None, 0) => tr!(language, "present-nothing-pending"),
            (None, _) => tr!(language, "present-something-pending"),
            _ if accounts.is_partial() => tr!(language, "present-waiting-of-listed", named, all),
            (Some(apps), 0) if apps.is_empty() && present.live.is_none() => {
                tr!(language, "apps-reply-lists-no")
            }
            (_, 0) if !is_all_known => tr!(language, "apps-no-app-reply"),
            (_, 0) => tr!(language, "snapshot-no-app-waiting"),
            _ => tr!(language, "present-apps-waiting", waiting, all),
        };
        Self { headline: Some((headline, Basis::Seen)), ..explanation }
    }
}

fn about(app: &LiveApp, finding: Finding) -> Finding {
    let is_named = !app.is_stand_in && !app.asks.first().is_some_and(|ask| ask.is_shared);
    Finding { app: is_named.then(|| app.id.clone()), ..finding }
        .by_user(Some(&app.user))
        .in_queue(Some(&app.queue))
}

impl<'a> Present<'a> {
    fn of(evidence: &'a Evidence, clues: &Clues, language: Language) -> Self {
        let mut nodes: BTreeMap<&str, (Bound, Vec<Resources>)> = BTreeMap::new();
        for LiveNode { label, total, used, .. } in
            evidence.nodes.iter().flatten().filter(|it| it.is_scheduled())
        {
            let (all, rooms) = nodes.entry(label).or_default();
            *all.limit.get_or_insert_default() += total;
            *all.used.get_or_insert_default() += used;
            rooms.extend(
                Some(total - used).filter(|room| !rooms.iter().take(1000).any(|it| it == room)),
            );
        }
        let live = evidence.live.as_ref();
        Self {
            live,
            leaves: live
                .iter()
                .flat_map(|live| live.leaves())
                .map(|leaf| (&*leaf.path, leaf))
                .collect(),
            nodes,
            knows_nodes: evidence.nodes.is_some(),
            clues: Clues {
                full_cluster_mb: evidence.apps.as_deref().and_then(full_cluster_mb),
                ..clues.clone()
            },
            language,
        }
    }

    /// Goes through each queue in its own order, so that it is known whom an app stands behind.
    fn waits(&self, apps: &[LiveApp]) -> Vec<Finding> {
        let mut waiting: Vec<(usize, &LiveApp)> =
            apps.iter().filter(|app| app.waits()).enumerate().collect();
        waiting.sort_by_key(|(_, app)| {
            match self.leaves.get(&*app.queue).is_some_and(|leaf| leaf.is_fair) {
                true => app.used.values().map(Resources::memory_mb).sum(),
                false => -i64::from(app.priority),
            }
        });
        let (mut stoppers, mut told, mut findings) = (BTreeMap::new(), BTreeSet::new(), Vec::new());
        for (index, app) in waiting {
            let mut observed = self.observe(app);
            let place = (&app.queue, observed.label.clone());
            observed.ahead = stoppers.get(&place).cloned();
            if !app.is_stand_in && observed.ahead.is_none() && stops_its_queue(&&observed).is_some()
            {
                stoppers.insert(place, (app.id.clone(), Box::new(observed.clone())));
            }
            let mut finding = about(app, self.finding(app, observed));
            // Stand-ins are told once for each user and cause.
            if finding.app.is_some() || told.insert((&app.queue, &app.user, finding.verdict)) {
                let alike = apps.iter().filter(|it| {
                    it.is_stand_in
                        && !it.has_am()
                        && (&it.queue, &it.user, it.is_activated)
                            == (&app.queue, &app.user, app.is_activated)
                });
                let count = if finding.app.is_none() && !app.has_am() { alike.count() } else { 0 };
                finding.reason.insert_str(
                    0,
                    &if count > 0 {
                        tr!(self.language, "present-apps-without-am", count)
                    } else {
                        String::new()
                    },
                );
                findings.push((index, finding));
            }
        }
        findings.sort_by_key(|(index, _)| *index);
        findings.into_iter().map(|(_, finding)| finding).collect()
    }

    fn finding(&self, app: &LiveApp, mut observed: Observed) -> Finding {
        let language = self.language;
        let clues =
            Clues { am: app.am_size.clone().or(self.clues.am.clone()), ..self.clues.clone() };
        let said = finding_in(&app.diagnostics, clues, language).filter(|_| !app.has_am());
        let gates = [GateName::NodesExist, GateName::QueueAmLimit, GateName::UserAmLimit];
        let named = said
            .iter()
            .filter(|it| it.basis == Basis::Seen)
            .flat_map(|it| gates.into_iter().find(|gate| gate.verdict() == it.verdict));
        observed.named = observed.named.or(named.into_iter().next());
        let mut finding = observed.finding(language);
        let has_figures = self.leaves.contains_key(&*app.queue);
        let is_no_gate = |it: &Finding| {
            [Verdict::NodeExcluded, Verdict::NotScheduler, Verdict::OtherScheduler]
                .contains(&it.verdict)
        };
        let is_open = !finding.possible.is_empty() || finding.verdict == Verdict::AwaitingHeartbeat;
        match said {
            Some(said)
                if is_no_gate(&said)
                    || !has_figures && (is_open || observed.named.is_some())
                    || is_open && said.basis == Basis::Seen =>
            {
                return said;
            }
            None if app.is_activated.is_none() && is_open => {
                return only_accepted(app.diagnostics.is_empty(), false, Some(&app.id), language);
            }
            _ if app.is_parked => {
                return finding.worked_out().note(tr!(language, "present-neither-active"));
            }
            _ => {}
        }
        let each = app.asks.iter().filter(|_| app.has_am()).map(|ask| {
            let (count, size, on_label) = (
                ask.count,
                ask.size.show_all(language),
                on_label(ask.label.as_deref().unwrap_or(""), language),
            );
            if ask.is_guessed {
                tr!(language, "present-containers", count, on_label)
            } else {
                tr!(language, "apps-container", count, size, on_label)
            }
        });
        let wanted = each.collect::<Vec<_>>().join(phrase!(language, "apps-and"));
        if !wanted.is_empty() {
            finding.reason.insert_str(0, &tr!(language, "present-waits-for", wanted));
        }
        if app.asks.first().is_some_and(|ask| ask.is_shared) {
            finding.notes.insert(0, tr!(language, "queues-reply-does-not-say"));
        }
        let nodes = self.nodes.get(&*observed.label).zip(observed.size.as_ref());
        if nodes.is_some_and(|(_, size)| {
            self.live
                .and_then(|it| it.largest)
                .is_some_and(|most| size.memory_mb() > most.memory_mb)
        }) {
            finding.notes = vec![tr!(language, "snapshot-no-setting-helps")];
        }
        match (is_open, has_figures, self.knows_nodes) {
            (false, ..) => finding,
            (_, false, _) => finding.note(fetch_scheduler(language)),
            (_, _, false) => finding.note(tr!(language, "queues-they-may-new")),
            _ => finding.note(tr!(language, "present-look-again")),
        }
    }

    fn observe(&self, app: &LiveApp) -> Observed {
        let ask = app.asks.first().filter(|_| app.has_am());
        let (size, is_guessed) = ask.map_or((app.am_size.clone(), app.is_am_guessed), |ask| {
            (Some(ask.size.clone()), ask.is_guessed)
        });
        let label = ask.map_or(&app.am_label, |ask| &ask.label).as_deref().unwrap_or("");
        let leaf = self.leaves.get(&*app.queue).copied();
        // An app's own reservations do not count against it, since it can give them up.
        let of_queue = leaf.and_then(|leaf| leaf.usage.get(label)).map(|it| &it.reserved);
        let own = if app.is_stand_in {
            of_queue.filter(|_| ask.is_some())
        } else {
            app.reserved.get(label)
        };
        let mut observed =
            self.observe_user(leaf, &app.user, label, &own.cloned().unwrap_or_default());
        let is_short = |room: &&Resources| {
            size.as_ref().is_some_and(|size| {
                size.above(room)
                    .iter()
                    .any(|it| observed.counts_vcores || *it != crate::evidence::Resource::Vcores)
            })
        };
        let rooms = self.nodes.get(label).map(|(_, rooms)| &rooms[..]).unwrap_or_default();
        observed.room =
            rooms.iter().max_by_key(|room| (!is_short(room), room.memory_mb())).cloned();
        let mut reserved = self.leaves.values().filter_map(|leaf| leaf.usage.get(label));
        if own.is_some_and(|it| it.memory_mb() > 0) && observed.room.is_none() {
            observed.otherwise.push((GateName::NodeRoom, Reading::Fails));
        } else if observed.room.is_some() && reserved.any(|it| it.reserved.memory_mb() > 0) {
            // No reply says which nodes are reserved.
            observed.otherwise.push((GateName::NodeRoom, Reading::Unknown));
        }
        observed.named = observed.named.or(app.is_parked.then_some(GateName::ParallelApps));
        Observed {
            is_activated: app.is_activated,
            likely_size: size.clone(),
            size: size.filter(|_| !is_guessed),
            ..observed
        }
    }

    /// All but the request itself.
    fn observe_user(
        &self,
        leaf: Option<&LiveQueue>,
        user: &str,
        label: &str,
        credit: &Resources,
    ) -> Observed {
        let of_nodes = self.nodes.get(label).map(|(all, _)| all.clone());
        let has_none =
            self.knows_nodes && of_nodes.is_none() && label.is_empty() == self.nodes.is_empty()
                || self.live.is_some_and(Live::has_no_nodes);
        let full = self.clues.full_cluster_mb.map(Resources::of_memory);
        let mut observed = Observed {
            label: label.into(),
            named: has_none.then_some(GateName::NodesExist),
            cluster: of_nodes.unwrap_or(Bound::of(full.as_ref(), full.as_ref())),
            otherwise: vec![(GateName::NodesExist, Reading::Passes)],
            ..Observed::default()
        };
        let Some((live, leaf)) = self.live.zip(leaf) else { return observed };
        let less_credit = |used: &Resources| Some(used - credit);
        let total = live.totals.get(label);
        if let Some((total, used)) = total.zip(live.used.get(label)) {
            observed.cluster = Bound { used: less_credit(used), ..Bound::of(None, Some(total)) };
        }
        let maximum = |queue: &LiveQueue| {
            // Where it is all that there is, it is no maximum of the queue's.
            let is_own = |most: &&Resources| {
                total.is_none_or(|total| {
                    total.kinds().any(|it| most.has(it) && most.get(it) < total.get(it))
                })
            };
            let limit = queue.maximum.get(label).filter(is_own)?.clone();
            let used = queue
                .usage
                .get(label)
                .map_or(Some(Resources::default()), |it| less_credit(&it.used));
            Some(Bound { whose: queue.path.clone(), used, limit: Some(limit) })
        };
        observed.maximums = live.lineage(leaf).filter_map(maximum).collect();
        observed.otherwise.extend(
            leaf.maximum.contains_key(label).then_some((GateName::QueueMaximum, Reading::Passes)),
        );
        let ams = |usage: &crate::evidence::replies::Usage| {
            Bound::of(usage.am_used.as_ref(), usage.am_limit.as_ref())
        };
        observed.queue_ams = leaf.usage.get(label).map(ams).unwrap_or_default();
        if let Some(user) = leaf.users.iter().find(|it| it.name == user) {
            observed.user_ams = user.usage.get(label).map(ams).unwrap_or_default();
            let limit = user.limit.clone().filter(|_| label.is_empty());
            observed.user_limit =
                Bound { used: less_credit(&user.usage[""].used), limit, ..Bound::default() };
        }
        // Several AMs that are above their limit were let in under a larger one.
        let Bound { used, limit, .. } = &observed.queue_ams;
        let active: i64 = leaf.users.iter().map(|user| user.active_apps).sum();
        if active > 1
            && used
                .as_ref()
                .zip(limit.as_ref())
                .is_some_and(|(used, limit)| used.memory_mb() > limit.memory_mb())
        {
            observed.otherwise.push((GateName::QueueAmLimit, Reading::Unknown));
        }
        observed.otherwise.push((GateName::ParallelApps, Reading::Passes));
        Observed { counts_vcores: live.counts_vcores, ..observed }
    }

    /// What would become of a request by a user who is not seen to have one.
    fn standing(&self, leaf: &LiveQueue, user: &LiveUser) -> Finding {
        let language = self.language;
        let observed = Observed {
            is_activated: Some(true),
            ..self.observe_user(Some(leaf), &user.name, "", &Resources::default())
        };
        let finding =
            if [Verdict::UserLimit, Verdict::QueueMaximum].contains(&judge(&&observed).verdict) {
                let finding = observed.finding(language);
                Finding {
                    reason: tr!(language, "present-if-they-ask") + &finding.reason,
                    missing: Vec::new(),
                    ..finding
                }
            } else if leaf.unrunnable_apps > 0 {
                let finding =
                    Finding::new(Verdict::Undecided, tr!(language, "queues-reply-does-not"));
                finding.or(&[Verdict::WithinLimits, Verdict::MaxParallelApps])
            } else {
                let held = user.usage[""].used.show(&[], language);
                let limit = user.limit.as_ref().map(|limit| {
                    tr!(language, "present-of-limit", limit = limit.show(&[], language))
                });
                Finding::new(
                    Verdict::WithinLimits,
                    tr!(language, "present-holds", held, limit = limit.unwrap_or_default()),
                )
            };
        finding.by_user(Some(&user.name)).in_queue(Some(&leaf.path))
    }
}

/// An app's share of the cluster gives the cluster's size. A filter may have left apps out, so the
/// sum can show that the cluster is full, and never that it is not.
fn full_cluster_mb(apps: &[LiveApp]) -> Option<i64> {
    let apps = || apps.iter().filter(|app| app.is_live());
    apps().flat_map(|app| app.used.keys()).all(String::is_empty).then_some(())?;
    let whole = |app: &LiveApp| {
        Some((app.used.get("")?.memory_mb() as f64 * 100.0 / app.cluster_percent?).round() as i64)
    };
    let cluster_mb = apps().filter_map(whole).max()?;
    let held = apps().flat_map(|app| app.used.values().chain(app.reserved.values()));
    (cluster_mb - held.map(Resources::memory_mb).sum::<i64>() < 1024).then_some(cluster_mb)
}
