//! The past from a reply of `/ws/v1/cluster/apps`, which has each app's totals and no containers.

use yarnscope_core::scene::limits::MAX_MEMORY_MB;

use super::{Past, PastApp, PastContainer};
use crate::config::Element;

const ASSUMED_AM_MB: f64 = 2048.0;
const AM_START_MS: i64 = 2000;
const MOST_TASKS_OF_AN_APP: f64 = 5000.0;

impl Past {
    /// `None` for any other document.
    pub fn of_finished_apps(document: &Element) -> Option<Self> {
        let outer = document.child("").unwrap_or(document);
        let list = if outer.name == "apps" { outer } else { outer.child("apps")? };
        let mut apps: Vec<PastApp> = list.all("app").filter_map(estimated).collect();
        apps.sort_by_key(|app| app.submitted_ms);
        Some(Self {
            first_ms: apps.first().map(|app| app.submitted_ms),
            last_ms: apps.iter().filter_map(|app| app.ended_ms).max().unwrap_or(0),
            apps,
            is_estimated: true,
            ..Self::default()
        })
    }
}

/// As if it held equal containers of one vcore each, from its launch to its end.
fn estimated(app: &Element) -> Option<PastApp> {
    let time_ms = |name| app.whole(name).filter(|ms| (1..1 << 46).contains(ms));
    let (submitted_ms, ended_ms) = (time_ms("startedTime")?, time_ms("finishedTime")?);
    let granted_ms = time_ms("launchTime").unwrap_or(submitted_ms).max(submitted_ms);
    let ran_ms = u32::try_from(ended_ms - granted_ms).ok().filter(|ms| *ms > 0)?;
    let mean =
        |name| Some(app.number::<f64>(name).filter(|it| *it > 0.0)? * 1000.0 / f64::from(ran_ms));
    let (held_mb, containers) = (mean("memorySeconds")?, mean("vcoreSeconds")?);
    let am_mb = ASSUMED_AM_MB.min(held_mb / containers.max(1.0));
    let tasks = (containers - 1.0).max(0.0);
    let count = (tasks - 0.05).ceil().clamp(0.0, MOST_TASKS_OF_AN_APP);
    let task_ms = (f64::from(ran_ms) * (tasks / count.max(1.0)).min(1.0)) as u32;
    let container = |memory_mb: f64, granted_ms, ran_ms| PastContainer {
        granted_ms,
        ran_ms: Some(ran_ms),
        // To the nearest gigabyte, since rounding up would inflate every app.
        memory_mb: (((memory_mb / 1024.0).round() * 1024.0) as u32).clamp(1024, MAX_MEMORY_MB),
        vcores: 1,
        was_killed: false,
    };
    let task = container(
        (held_mb - am_mb) / tasks.clamp(0.05, MOST_TASKS_OF_AN_APP),
        granted_ms + AM_START_MS,
        task_ms,
    );
    Some(PastApp {
        id: app.text_of("id")?.into(),
        user: app.text_of("user")?.into(),
        queue: app.text_of("queue")?.into(),
        kind: app.text_of("applicationType").unwrap_or("").into(),
        submitted_ms,
        am: Some(container(am_mb, granted_ms, ran_ms)),
        is_wait_unknown: time_ms("launchTime").is_none(),
        registered_ms: Some(granted_ms + AM_START_MS),
        tasks: vec![task; count as usize],
        preempted: 0,
        ended_ms: Some(ended_ms),
    })
}
