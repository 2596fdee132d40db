//! The list of apps held against `/scheduler`'s totals. What no listed app accounts for gets a stand-in.

use std::collections::BTreeMap;

use yarnscope_words::Language;

use crate::evidence::{
    Evidence, Resource, Resources,
    replies::{Ask, ByLabel, Live, LiveApp, LiveQueue, LiveUser, State, Usage},
};

const MOST_APPS_OF_A_USER: i64 = 1_000;
const MOST_STAND_INS: usize = 20_000;
/// Of a container of which nothing gives the size.
const USUAL_MB: i64 = 2048;

#[derive(Default)]
pub struct Accounts {
    /// All that the scheduler has: the listed ones, oldest first, and then the stand-ins.
    pub apps: Vec<LiveApp>,
    /// By leaf, how many that are not listed `max-parallel-apps` holds.
    pub parked: Vec<(String, i64)>,
    /// Hadoop omits an empty list of requests, so it takes one that is there to know.
    pub shows_requests: bool,
    /// What `/scheduler` has in use beyond the list, and how many containers pending.
    unlisted_mb: i64,
    unlisted_requests: i64,
}

impl Accounts {
    pub fn is_partial(&self) -> bool {
        self.unlisted_mb > 0 || self.unlisted_requests > 0
    }

    pub fn gaps(&self, language: Language) -> Vec<String> {
        let Self { unlisted_mb, unlisted_requests, .. } = *self;
        Vec::from_iter(self.is_partial().then(|| {
            tr!(
                language,
                "accounts-list-is-partial",
                unlisted_mb = unlisted_mb.max(0),
                unlisted_requests
            )
        }))
    }
}

fn memory_mb(amounts: &ByLabel<Resources>) -> i64 {
    amounts.values().map(Resources::memory_mb).sum()
}

impl Evidence {
    pub fn accounts(&self) -> Accounts {
        let (live, listed) = (self.live.as_ref(), self.apps.iter().flatten());
        let shows_requests = listed.clone().any(|app| app.lists_requests || app.pending.is_some());
        let mut accounts = Accounts { shows_requests, ..Accounts::default() };
        let mut by_leaf: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        // Before 3.4 an app names its queue by the leaf alone, unless that is ambiguous.
        let paths: BTreeMap<_, _> = live
            .iter()
            .flat_map(|it| it.leaves())
            .map(|it| (it.path.rsplit('.').next(), &it.path))
            .collect();
        for mut app in listed.filter(|app| app.is_live()).cloned() {
            app.queue =
                paths.get(&Some(&*app.queue)).map_or(app.queue.clone(), |path| path.to_string());
            if app.has_am() && app.asks.is_empty() {
                let counts_vcores = live.is_none_or(|live| live.counts_vcores);
                let ask = |(label, all): (&String, &Resources)| {
                    ask_of(label, Some(all), (!counts_vcores).then(|| all.vcores()))
                };
                app.asks = app.pending.iter().flatten().map(ask).collect();
            }
            by_leaf.entry(app.queue.clone()).or_default().push(accounts.apps.len());
            accounts.apps.push(app);
        }
        let held_mb: i64 =
            accounts.apps.iter().map(|app| memory_mb(&app.used) + memory_mb(&app.reserved)).sum();
        if let Some(live) = live {
            live.leaves().for_each(|leaf| {
                accounts.complete(live, leaf, by_leaf.remove(&leaf.path).unwrap_or_default())
            });
            accounts.unlisted_mb = memory_mb(&live.used) - held_mb;
        } else if let Some(metrics) = &self.metrics {
            accounts.unlisted_mb = metrics.used_mb.map_or(0, |used_mb| used_mb - held_mb);
            accounts.unlisted_requests = i64::from(
                metrics.has_pending == Some(true) && !accounts.apps.iter().any(LiveApp::waits),
            );
        }
        if self.apps.is_none() {
            (accounts.unlisted_mb, accounts.unlisted_requests) = (0, 0);
        }
        accounts
    }
}

/// Equal containers that add up to `all`. By memory alone each has one vcore, which gives their count.
fn ask_of(label: &str, all: Option<&Resources>, count: Option<i64>) -> Ask {
    let known = count.filter(|count| *count > 0);
    let count = known.or(all.map(|all| all.memory_mb() / USUAL_MB)).unwrap_or(1).max(1);
    Ask {
        size: all
            .map_or(Resources::of_memory(USUAL_MB), |all| all.map(|it| (it + count - 1) / count)),
        count,
        label: Some(label.into()).filter(|_| !label.is_empty()),
        is_guessed: known.is_none() || all.is_none(),
        is_shared: false,
    }
}

impl Accounts {
    /// `own` are the places of the leaf's apps.
    fn complete(&mut self, live: &Live, leaf: &LiveQueue, mut own: Vec<usize>) {
        let nobody = LiveUser {
            usage: leaf.usage.clone(),
            active_apps: 1,
            pending_apps: leaf.pending_apps,
            ..LiveUser::default()
        };
        let users = if leaf.users.is_empty() && own.is_empty() {
            std::slice::from_ref(&nobody)
        } else {
            &leaf.users
        };
        let (mut parked, listed) = (leaf.unrunnable_apps, own.len());
        for user in users {
            let theirs = Vec::from_iter(
                own[..listed].iter().copied().filter(|it| self.apps[*it].user == user.name),
            );
            let mut held = user.pending_apps
                - theirs.iter().filter(|it| self.apps[**it].is_activated == Some(false)).count()
                    as i64;
            // Without diagnostics, the counts say which are not activated. They are the youngest.
            for &place in theirs.iter().rev() {
                let app = Some(&mut self.apps[place]).filter(|app| app.is_activated.is_none());
                if let Some(app) = app {
                    (app.is_parked, app.is_activated) =
                        (parked > 0, Some(parked <= 0 && held <= 0));
                    *(if app.is_parked { &mut parked } else { &mut held }) -= 1;
                }
            }
            let active = Vec::from_iter(
                theirs
                    .iter()
                    .map(|it| &self.apps[*it])
                    .filter(|app| app.is_activated == Some(true)),
            );
            let added = stand_ins(leaf, user, &active, held, self.apps.len());
            own.extend(self.apps.len()..self.apps.len() + added.len());
            self.apps.extend(added);
        }
        self.parked.extend((parked > 0).then(|| (leaf.path.clone(), parked)));
        for (label, usage) in &leaf.usage {
            // Only the default partition's are counted.
            let by_vcores = usage
                .pending
                .as_ref()
                .map(Resources::vcores)
                .filter(|it| *it > 0 && !live.counts_vcores);
            let mut count = by_vcores.or(leaf.pending_containers.filter(|_| label.is_empty()));
            let mut all = usage.pending.clone();
            let is_here = |it: &Option<String>| it.as_deref().unwrap_or("") == label;
            let guessed =
                Vec::from_iter(own.iter().copied().filter(|it| {
                    self.apps[*it].is_am_guessed && is_here(&self.apps[*it].am_label)
                }));
            let mut take = |size: &Resources, times: i64| {
                (all, count) = (
                    all.as_ref().map(|all| all - &size.map(|it| it.saturating_mul(times))),
                    count.map(|count| count - times),
                );
            };
            for app in own.iter().map(|it| &self.apps[*it]) {
                app.am_size
                    .iter()
                    .filter(|_| !app.has_am() && is_here(&app.am_label))
                    .for_each(|size| take(size, 1));
                app.asks
                    .iter()
                    .filter(|ask| is_here(&ask.label))
                    .for_each(|ask| take(&ask.size, ask.count));
            }
            let count = count.map(|count| count - if label.is_empty() { parked.max(0) } else { 0 });
            self.unlisted_requests += own[listed..]
                .iter()
                .filter(|it| !self.apps[**it].has_am() && is_here(&self.apps[**it].am_label))
                .count() as i64;
            if let (Some(0), Some(rest), false) = (count, &all, guessed.is_empty() || parked > 0) {
                // Nothing else is pending, so the total gives these AMs' size.
                for &place in &guessed {
                    let app = &mut self.apps[place];
                    app.am_size
                        .iter_mut()
                        .for_each(|size| *size += &rest.map(|it| it / guessed.len() as i64));
                    app.is_am_guessed = false;
                }
            } else if all
                .as_ref()
                .map_or(count > Some(0), |all| all.memory_mb() > 0 && count.is_none_or(|it| it > 0))
            {
                self.hand_out(ask_of(label, all.as_ref(), count), users, &own);
            }
        }
    }

    /// Gives requests that no app is seen to make to each user who may be making them.
    fn hand_out(&mut self, ask: Ask, users: &[LiveUser], own: &[usize]) {
        let may_ask = |place: &usize| {
            let app = &self.apps[*place];
            let user = users.iter().find(|user| user.name == app.user);
            app.has_am()
                && app.pending.is_none()
                && !app.lists_requests
                && user.is_some_and(|it| it.is_active != Some(false))
        };
        let mut askers = Vec::from_iter(own.iter().copied().filter(may_ask));
        let is_one_app = askers.len() == 1;
        let mut seen = std::collections::HashSet::new();
        askers.retain(|place| seen.insert(&self.apps[*place].user));
        if !is_one_app || self.apps[askers[0]].is_stand_in {
            self.unlisted_requests += ask.count;
        }
        for &place in &askers {
            let is_shared = askers.len() > 1 || !is_one_app && !self.apps[place].is_stand_in;
            self.apps[place].asks.push(Ask { is_shared, ..ask.clone() });
        }
    }
}

/// Equal apps for what the user has beyond their `active` listed ones, and `held` that are not activated.
fn stand_ins(
    leaf: &LiveQueue,
    user: &LiveUser,
    active: &[&LiveApp],
    held: i64,
    so_far: usize,
) -> Vec<LiveApp> {
    let am_mb = |usage: &Usage| usage.am_used.as_ref().map_or(0, Resources::memory_mb);
    let most = if so_far < MOST_STAND_INS { MOST_APPS_OF_A_USER } else { 1 };
    let mut rest: ByLabel<Resources> =
        user.usage.iter().map(|(label, it)| (label.clone(), it.used.clone())).collect();
    for (label, amount) in active.iter().flat_map(|app| app.used.iter().chain(&app.reserved)) {
        rest.entry(label.clone()).and_modify(|all| *all = &*all - amount);
    }
    rest.retain(|_, all| all.memory_mb() > 0);
    // AMs go where the queue's are, and those that wait are where AMs have least room.
    let waits = |usage: &Usage| usage.pending.as_ref().is_some_and(|it| it.memory_mb() > 0);
    let room_mb =
        |usage: &Usage| usage.am_limit.as_ref().map_or(0, Resources::memory_mb) - am_mb(usage);
    let tightest = leaf
        .usage
        .iter()
        .min_by_key(|(_, it)| (!waits(it), am_mb(it) == 0, room_mb(it)))
        .map(|it| it.0);
    let (am_label, of_ams) = user.usage.iter().rev().max_by_key(|(_, it)| am_mb(it)).unzip();
    let usual = Resources::of_memory(USUAL_MB).with(Resource::Vcores, 1);
    let am = of_ams
        .and_then(|it| it.am_used.as_ref())
        .filter(|it| it.memory_mb() > 0)
        .map(|all| all.map(|it| it / user.active_apps.max(1)));
    let unlisted = (user.active_apps - active.len() as i64)
        .max(i64::from(active.is_empty() && !rest.is_empty()))
        .clamp(0, most);
    // A user's AMs are counted before they have containers.
    let running = (memory_mb(&rest) / am.as_ref().map_or(1, |am| am.memory_mb().max(1)))
        .max(i64::from(!rest.is_empty()))
        .min(unlisted);
    let starting = if am.is_some() { unlisted - running } else { 0 };
    let share = |all: &Resources, number: i64| {
        let each = all.map(|it| it / running);
        let step_mb = 1 << all.memory_mb().trailing_zeros().min(10);
        let each = each.clone().with(Resource::Memory, each.memory_mb() / step_mb * step_mb);
        if number == 0 { all - &each.map(|it| it * (running - 1)) } else { each }
    };
    let app = |number: i64| {
        let (is_running, is_activated) = (number < running, number < running + starting);
        let name = if user.name.is_empty() { "others" } else { &user.name };
        LiveApp {
            id: format!("{name}-in-{}-{}", leaf.path.trim_start_matches("root."), number + 1),
            user: user.name.clone(),
            queue: leaf.path.clone(),
            state: if is_running { State::Running } else { State::Accepted },
            is_activated: Some(is_activated),
            am_size: am.clone().or((!is_running).then(|| usual.clone())),
            am_label: if is_activated { am_label } else { tightest }
                .filter(|label| !label.is_empty())
                .cloned(),
            used: rest
                .iter()
                .filter(|_| is_running)
                .map(|(label, all)| (label.clone(), share(all, number)))
                .collect(),
            is_stand_in: true,
            is_am_guessed: !is_activated,
            ..LiveApp::default()
        }
    };
    (0..running + starting + held.clamp(0, most)).map(app).collect()
}
