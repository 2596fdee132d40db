//! From when an app's containers were granted and released, to what it must have asked for and when.

use std::collections::BTreeMap;

use yarnscope_core::scene::{After, Am, Doubt, Framework, Run, TaskGroup, limits::MAX_DURATION_MS};

use super::room::Room;
use crate::evidence::log::{PastApp, PastContainer};

/// Of one app's containers of one size. The rest join the last.
const MOST_WAVES: usize = 24;

pub struct Reader<'a> {
    pub room: &'a Room,
    pub run: &'a Run,
    /// How many times a group may list, so that a day's scene stays small.
    pub most_times: usize,
    pub last_ms: i64,
}

/// Containers of one size that were asked for together, in order of grant.
struct Wave<'a>(Vec<&'a PastContainer>);

impl Wave<'_> {
    fn kept(&self) -> impl Iterator<Item = &PastContainer> + Clone {
        // One that was preempted was asked for again, and the replay preempts for itself.
        let has_others = self.0.iter().any(|it| !it.was_preempted);
        self.0.iter().copied().filter(move |it| !it.was_preempted || !has_others)
    }

    /// The first and the last.
    fn span_ms(&self, time_ms: fn(&PastContainer) -> i64) -> [i64; 2] {
        self.kept()
            .map(time_ms)
            .fold([i64::MAX, i64::MIN], |[first, last], ms| [first.min(ms), last.max(ms)])
    }
}

impl Reader<'_> {
    fn heartbeat_ms(&self) -> i64 {
        self.run.cluster.heartbeat_ms as i64
    }

    /// The log saw each end at a heartbeat, and so will the replay.
    fn lasted_ms(&self, from_ms: i64, to_ms: i64) -> u64 {
        (to_ms - from_ms - self.heartbeat_ms() / 2).clamp(0, MAX_DURATION_MS as i64) as u64
    }

    /// A new wave begins once the last is over, or after a chance that the app let pass.
    fn waves<'a>(&self, app: &'a PastApp) -> Vec<Wave<'a>> {
        let mut by_size: BTreeMap<_, (Vec<Wave>, i64)> = BTreeMap::new();
        for task in &app.tasks {
            let (waves, busy_until_ms) = by_size
                .entry((task.memory_mb, task.vcores, task.has_ended() || task.was_preempted))
                .or_default();
            let is_new = |last: &Wave| {
                let last_ms = last.0[last.0.len() - 1].granted_ms;
                task.granted_ms - self.heartbeat_ms() > *busy_until_ms
                    && last.0.iter().rev().take(50).all(|it| !it.was_preempted)
                    || self
                        .room
                        .last_chance_ms(
                            app,
                            task.memory_mb,
                            last_ms + self.heartbeat_ms(),
                            task.granted_ms,
                        )
                        .is_some()
            };
            if waves.last().is_none_or(|last| waves.len() < MOST_WAVES && is_new(last)) {
                waves.push(Wave(Vec::new()));
            }
            waves.last_mut().into_iter().for_each(|wave| wave.0.push(task));
            *busy_until_ms = task.ended_ms.max(*busy_until_ms);
        }
        let mut waves = Vec::from_iter(by_size.into_values().flat_map(|(waves, _)| waves));
        waves.sort_by_key(|wave| wave.0[0].granted_ms);
        waves
    }

    /// The earliest and the latest that it can have been asked for, given that it was not before `from_ms`.
    fn asked_ms(&self, app: &PastApp, wave: &Wave, from_ms: i64) -> [i64; 2] {
        let first = wave.0[0];
        // On heartbeats a request waits for the next node's.
        let nodes: i64 = self.run.cluster.nodes.iter().map(|it| i64::from(it.count)).sum();
        let is_asynchronous = self.run.scheduler.asynchronous == Some(true);
        let (lag_ms, recent_ms) = if is_asynchronous {
            (5, 150)
        } else {
            (self.heartbeat_ms() / (2 * nodes.max(1)), 5 * self.heartbeat_ms() / 4)
        };
        let own_ms = app
            .tasks
            .iter()
            .map(|it| it.granted_ms)
            .take_while(|ms| *ms < first.granted_ms)
            .last()
            .unwrap_or(0)
            .max(from_ms - 1);
        let reserved = app.reservations.iter().find(|it| it.1 && it.0 > own_ms);
        let latest_ms = reserved.map_or(first.granted_ms, |it| it.0.min(first.granted_ms));
        // With nothing freed just before, it was the request itself that was new.
        if !self.room.was_any_freed(latest_ms - recent_ms, latest_ms) {
            return [(latest_ms - lag_ms).max(from_ms); 2];
        }
        let chance_ms = self.room.last_chance_ms(app, first.memory_mb, from_ms, latest_ms);
        let earliest_ms =
            chance_ms.map_or(from_ms, |ms| (ms + self.heartbeat_ms()).min(latest_ms - lag_ms));
        [earliest_ms, latest_ms - lag_ms].map(|ms| ms.max(from_ms))
    }

    /// In order of grant, or an even sample of them with the same mean.
    fn times_ms(&self, all: Vec<u64>) -> (Option<u64>, Vec<u64>) {
        let (count, mean_ms) = (all.len(), all.iter().sum::<u64>() / all.len() as u64);
        let is_even = all.iter().all(|ms| ms.abs_diff(mean_ms) < 100);
        if is_even || self.most_times < 2 {
            return (Some(mean_ms), Vec::new());
        }
        let kept = count.min(self.most_times);
        let sample =
            Vec::from_iter((0..kept).map(|index| all[(2 * index + 1) * count / (2 * kept)]));
        let scale = (mean_ms * kept as u64) as f64 / sample.iter().sum::<u64>().max(1) as f64;
        (None, sample.iter().map(|ms| ((*ms as f64 * scale) as u64).min(MAX_DURATION_MS)).collect())
    }

    /// `am` has its size.
    pub fn read(&self, app: &PastApp, mut am: Am) -> (Am, Vec<TaskGroup>, Vec<Doubt>) {
        let (waves, heartbeat_ms) = (self.waves(app), self.heartbeat_ms());
        let granted_ms = app.am_ms.or(app.am.map(|it| it.granted_ms)).unwrap_or(app.submitted_ms());
        let mut started_ms = app.registered_ms.unwrap_or(granted_ms).max(granted_ms);
        let (mut groups, mut doubts) = (Vec::<TaskGroup>::new(), Vec::new());
        let ends_ms = Vec::from_iter(waves.iter().map(|wave| wave.span_ms(|it| it.ended_ms)));
        for (index, wave) in waves.iter().enumerate() {
            let (first, [first_end_ms, last_end_ms]) = (wave.0[0], ends_ms[index]);
            let over = (0..index)
                .filter(|it| ends_ms[*it][1] <= first.granted_ms + heartbeat_ms / 4)
                .max_by_key(|it| ends_ms[*it][1]);
            let mut from_ms = over.map_or(started_ms, |it| ends_ms[it][1]);
            let mut after = over.map(|it| After { group: it as u32 + 1, fraction: 1.0 });
            let [earliest_ms, latest_ms] = self.asked_ms(app, wave, from_ms);
            let mut counted_from_ms = i64::MIN;
            if index == 0 {
                (started_ms, from_ms) = (earliest_ms, earliest_ms);
            } else if app.framework == Some(Framework::MapReduce)
                && over != Some(index - 1)
                && ends_ms[index - 1][1] <= first_end_ms
                && first.has_ended()
            {
                // Reducers start while maps run, and end only after them.
                let maps = waves[index - 1].kept();
                let done = maps.clone().filter(|it| it.ended_ms <= latest_ms).count() as f64
                    / maps.count() as f64;
                (after, from_ms, counted_from_ms) = (
                    Some(After { group: index as u32, fraction: done }),
                    latest_ms,
                    ends_ms[index - 1][1],
                );
            }
            let [least_ms, most_ms] = [earliest_ms, latest_ms]
                .map(|ms| (ms - from_ms).clamp(0, MAX_DURATION_MS as i64) as u64);
            let count = wave.kept().count() as u32;
            let mut group = TaskGroup {
                count,
                memory_mb: first.memory_mb,
                vcores: first.vcores.into(),
                after,
                // Sessions pause between waves, and batch jobs do not.
                delay_ms: if app.framework.is_some() {
                    least_ms
                } else {
                    most_ms.saturating_sub(heartbeat_ms as u64).max(least_ms)
                },
                ..TaskGroup::default()
            };
            let [_, last_grant_ms] = wave.span_ms(|it| it.granted_ms);
            let grants_ms = last_grant_ms - first.granted_ms;
            let gap_ms =
                |from: usize, to: usize| Some(wave.0.get(to)?.granted_ms - wave.0[from].granted_ms);
            let doubling_ms = gap_ms(0, 1).filter(|ms| {
                (600..3000).contains(ms)
                    && gap_ms(1, 2) < Some(ms / 2)
                    && gap_ms(2, 3) > Some(ms / 2)
            });
            let is_staggered = grants_ms > 3 * heartbeat_ms;
            // Executors end together, whenever they came.
            let ends_together = last_grant_ms < first_end_ms
                && count > 1
                && (is_staggered && last_end_ms - first_end_ms < grants_ms / 2
                    || doubling_ms.is_some());
            let is_shared = first.has_ended()
                && counted_from_ms == i64::MIN
                && (ends_together
                    || app.framework == Some(Framework::Spark)
                        && count > 1
                        && last_grant_ms < first_end_ms
                        && last_end_ms - first_end_ms <= 2 * heartbeat_ms);
            if is_shared {
                let work_ms = wave
                    .0
                    .iter()
                    .map(|it| self.lasted_ms(it.granted_ms, it.ended_ms.min(first_end_ms)));
                (group.work_ms, counted_from_ms) =
                    (Some(work_ms.sum()), first_end_ms - heartbeat_ms / 2);
                group.doubling_ms = doubling_ms.map(|ms| ms as u64);
            }
            if last_end_ms != PastContainer::NEVER {
                let times_ms = wave
                    .kept()
                    .map(|it| self.lasted_ms(it.granted_ms.max(counted_from_ms), it.ended_ms));
                (group.run_ms, group.runs_ms) = self.times_ms(times_ms.collect());
            }
            // Executors that never came leave no trace, but for a reservation.
            let until_ms = first_end_ms.min(self.last_ms);
            let may_want_more = (is_shared || last_end_ms == PastContainer::NEVER)
                && self
                    .room
                    .last_chance_ms(app, first.memory_mb, last_grant_ms, until_ms)
                    .is_none();
            let has_reserved = app
                .reservations
                .iter()
                .any(|it| it.1 && (last_grant_ms + heartbeat_ms..until_ms).contains(&it.0));
            let counts = if may_want_more {
                (count + u32::from(has_reserved), 2 * count)
            } else {
                (count, count)
            };
            group.count = if has_reserved || is_staggered {
                u32::midpoint(counts.0, counts.1)
            } else {
                count
            };
            if counts.0 < counts.1 || most_ms - least_ms > heartbeat_ms as u64 {
                doubts.push(Doubt {
                    group: index as u32 + 1,
                    delay_ms: (least_ms, most_ms),
                    count: counts,
                });
            }
            groups.push(group);
        }
        am.start_ms = if started_ms > granted_ms {
            (started_ms - granted_ms).try_into().unwrap_or(u32::MAX)
        } else {
            u32::from(!groups.is_empty())
        };
        let ended_ms = app.ended.map(|(ended_ms, _)| {
            app.am
                .filter(|_| !groups.is_empty())
                .map_or(ended_ms, |am| am.ended_ms.max(ended_ms - heartbeat_ms))
        });
        match (ends_ms.iter().map(|it| it[1]).max(), ended_ms) {
            (None, ended_ms) => am.run_ms = ended_ms.map(|ms| self.lasted_ms(started_ms, ms)),
            (Some(PastContainer::NEVER), _) => {}
            (Some(last_ms), ended_ms) => {
                am.linger_ms = ended_ms.map_or(MAX_DURATION_MS, |ms| self.lasted_ms(last_ms, ms))
            }
        }
        (am, groups, doubts)
    }
}
