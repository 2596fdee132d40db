//! When a request would have been granted, had there been one. No log says when a container was asked
//! for, but an app that got none while there was room for it was not asking.

use std::collections::HashMap;

use yarnscope_core::{policy::allowances, scene::Run, trace::Series};

use crate::evidence::log::{Past, PastApp};

/// Of the nodes, how many are looked at for the emptiest.
const MOST_NODES: usize = 2_000;
const MOST_PROBES: i64 = 200;

/// All by heartbeat, as things stood at the end of each.
pub struct Room {
    heartbeat_ms: i64,
    /// The emptiest node's, and the whole cluster's.
    free_mb: Series<[i64; 2], i64>,
    /// What reservations hold comes first. Each of the others is a queue's use, or a user's in one.
    used_mb: Vec<Series<i64, i64>>,
    /// By app: its accounts, each with its limit and whether a request counts against that beforehand.
    limits: HashMap<String, Vec<(usize, i64, bool)>>,
    releases_ms: Vec<i64>,
}

impl Room {
    pub fn of(past: &Past, run: &Run) -> Self {
        let (heartbeat_ms, allowances) = (run.cluster.heartbeat_ms as i64, allowances(run));
        let by_path: HashMap<&str, _> = allowances.iter().map(|it| (&*it.path, it)).collect();
        let mut accounts = HashMap::from([(("", ""), 0)]);
        let (mut limits, mut changes, mut releases_ms) = (Vec::new(), Vec::new(), Vec::new());
        for (index, app) in (0_u32..).zip(&past.apps) {
            let lineage =
                std::iter::successors(Some(&*app.queue), |path| Some(path.rsplit_once('.')?.0));
            let maximums = lineage.filter_map(|path| {
                Some(((path, ""), by_path.get(path)?.rules.maximum.memory_mb, true))
            });
            // What a user can count on, however many others there are.
            let of_user = by_path.get(&*app.queue).and_then(|it| {
                let shared_mb = if it.rules.minimum_percent < 100.0 {
                    it.rules.guarantee.memory_mb * it.rules.minimum_percent as i64 / 100
                } else {
                    i64::MAX
                };
                Some((
                    (&*app.queue, &*app.user),
                    it.leaf?.user_limit.memory_mb.min(shared_mb),
                    false,
                ))
            });
            limits.push(Vec::from_iter(maximums.chain(of_user).map(|(key, limit_mb, counts)| {
                let next = accounts.len();
                (*accounts.entry(key).or_insert(next), limit_mb, counts)
            })));
            for it in app.am.iter().chain(&app.tasks) {
                changes.push((
                    it.granted_ms,
                    it.memory_mb as i32,
                    index,
                    Some(it.node.unwrap_or(u32::MAX)),
                ));
                changes.extend(it.has_ended().then_some((
                    it.ended_ms,
                    -(it.memory_mb as i32),
                    index,
                    Some(it.node.unwrap_or(u32::MAX)),
                )));
                releases_ms.push(it.ended_ms);
            }
            changes.extend(reserved(app).map(|(at_ms, change_mb)| (at_ms, change_mb, index, None)));
        }
        changes.sort_unstable_by_key(|it| it.0);
        releases_ms.sort_unstable();
        let knows_nodes = past.apps.iter().any(|app| app.am.is_some_and(|am| am.node.is_some()));
        let sizes =
            || run.cluster.nodes.iter().map(|it| (i64::from(it.count), i64::from(it.memory_mb)));
        let (count, cluster_mb) =
            sizes().fold((0, 0), |sum, (count, size_mb)| (sum.0 + count, sum.1 + count * size_mb));
        let mut room = Self {
            heartbeat_ms,
            free_mb: Series::default(),
            used_mb: vec![Series::default(); accounts.len()],
            limits: HashMap::new(),
            releases_ms,
        };
        let (mut on_nodes_mb, mut used_mb, mut free_mb) =
            (vec![0; past.nodes.len()], vec![0; accounts.len()], cluster_mb);
        for together in
            changes.chunk_by(|left, right| left.0 / heartbeat_ms == right.0 / heartbeat_ms)
        {
            let now_ms = together[0].0;
            for &(_, change_mb, app, node) in together {
                free_mb -= i64::from(change_mb);
                node.and_then(|node| on_nodes_mb.get_mut(node as usize))
                    .into_iter()
                    .for_each(|mb| *mb += i64::from(change_mb));
                for account in
                    limits[app as usize].iter().map(|it| it.0).chain(node.is_none().then_some(0))
                {
                    used_mb[account] += i64::from(change_mb);
                    room.used_mb[account].set(now_ms / heartbeat_ms, used_mb[account]);
                }
            }
            let there = past.nodes.iter().zip(&on_nodes_mb).filter(|(it, _)| {
                it.joined_ms <= Some(now_ms) && it.left_ms.is_none_or(|ms| ms > now_ms)
            });
            let emptiest_mb =
                there.take(MOST_NODES).map(|(node, used_mb)| node.size.memory_mb - used_mb).max();
            room.free_mb.set(
                now_ms / heartbeat_ms,
                [emptiest_mb.filter(|_| knows_nodes).unwrap_or(free_mb / count.max(1)), free_mb],
            );
        }
        Self { limits: past.apps.iter().map(|app| app.id.clone()).zip(limits).collect(), ..room }
    }

    /// The last time between the two at which the app would have been given a container.
    pub fn last_chance_ms(
        &self,
        app: &PastApp,
        size_mb: u32,
        after_ms: i64,
        before_ms: i64,
    ) -> Option<i64> {
        let (size_mb, limits) = (i64::from(size_mb), self.limits.get(&app.id)?);
        let is_open = |beat: i64| {
            let used_mb = |account: usize| self.used_mb[account].at(beat).copied().unwrap_or(0);
            let [emptiest_mb, free_mb] = self.free_mb.at(beat).copied().unwrap_or([i64::MAX; 2]);
            // The log does not say which nodes are reserved, so then only plenty of room is sure.
            emptiest_mb >= size_mb
                && free_mb >= size_mb * if used_mb(0) > 0 { 4 } else { 1 }
                && limits.iter().all(|&(account, limit_mb, counts)| {
                    used_mb(account) + i64::from(counts) * size_mb <= limit_mb
                })
        };
        let (first, last) = (after_ms / self.heartbeat_ms + 1, before_ms / self.heartbeat_ms - 1);
        let mut beats =
            (first..=last).rev().step_by(((last - first) / MOST_PROBES).max(0) as usize + 1);
        beats.find(|beat| is_open(*beat) && is_open(beat - 1)).map(|beat| beat * self.heartbeat_ms)
    }

    /// Whether any container ended between the two.
    pub fn was_any_freed(&self, after_ms: i64, until_ms: i64) -> bool {
        self.releases_ms
            .get(self.releases_ms.partition_point(|ms| *ms < after_ms))
            .is_some_and(|ms| *ms <= until_ms)
    }
}

/// How what an app has reserved changes. Each reservation is taken to be for a container like its next.
fn reserved(app: &PastApp) -> impl Iterator<Item = (i64, i32)> {
    let is_complete = app.reservations.iter().any(|it| !it.1);
    let mut held = Vec::new();
    let changes =
        app.reservations.iter().filter(move |_| is_complete).filter_map(|&(at_ms, is_new, _)| {
            let next = app
                .tasks
                .get(app.tasks.partition_point(|it| it.granted_ms < at_ms))
                .or(app.tasks.last());
            let size_mb =
                app.am.as_ref().filter(|am| am.granted_ms >= at_ms).or(next)?.memory_mb as i32;
            held.extend(is_new.then_some(size_mb));
            Some((at_ms, if is_new { size_mb } else { -held.pop()? }))
        });
    let changes = Vec::from_iter(changes);
    changes.into_iter().chain(
        app.ended.map(|(at_ms, _)| {
            (at_ms, -held.iter().fold(0, |sum: i32, it| sum.saturating_add(*it)))
        }),
    )
}
