//! The past from a reply of `/apps`, which has each finished app's totals and no containers.

use yarnscope_core::scene::{Fate, limits::MAX_MEMORY_MB};

use crate::evidence::{
    log::{Past, PastApp, PastContainer},
    replies::LiveApp,
};

const ASSUMED_AM_MB: f64 = 2048.0;
const AM_START_MS: i64 = 2000;
const MOST_TASKS_OF_AN_APP: f64 = 5000.0;

impl Past {
    pub fn of_finished_apps(apps: &[LiveApp]) -> Self {
        let mut apps: Vec<PastApp> = apps.iter().filter_map(estimated).collect();
        apps.sort_by_key(|app| app.submitted_ms);
        let last_ms = apps.iter().filter_map(|app| Some(app.ended?.0)).max().unwrap_or(0);
        Self {
            first_ms: apps.first().and_then(|app| app.submitted_ms),
            last_ms,
            apps,
            is_estimated: true,
            ..Self::default()
        }
    }
}

/// As if it held equal containers of one vcore each, from its launch to its end.
fn estimated(app: &LiveApp) -> Option<PastApp> {
    let (submitted_ms, launched_ms, ended_ms) =
        (app.times_ms[0]?, app.times_ms[1], app.times_ms[2]?);
    let granted_ms = launched_ms.unwrap_or(submitted_ms).max(submitted_ms);
    let ran_ms = f64::from(u32::try_from(ended_ms - granted_ms).ok().filter(|ms| *ms > 0)?);
    let (held_mb, containers) =
        (app.totals[0]? * 1000.0 / ran_ms, app.totals[1]? * 1000.0 / ran_ms);
    let (am_mb, tasks) =
        (ASSUMED_AM_MB.min(held_mb / containers.max(1.0)), (containers - 1.0).max(0.0));
    let count = (tasks - 0.05).ceil().clamp(0.0, MOST_TASKS_OF_AN_APP);
    let container = |memory_mb: f64, granted_ms: i64, ran_ms: f64| PastContainer {
        granted_ms,
        ended_ms: granted_ms + ran_ms as i64,
        // To the nearest gigabyte, since rounding up would inflate every app.
        memory_mb: (((memory_mb / 1024.0).round() * 1024.0) as u32).clamp(1024, MAX_MEMORY_MB),
        ..PastContainer::UNSEEN
    };
    let task_mb = (held_mb - am_mb) / tasks.clamp(0.05, MOST_TASKS_OF_AN_APP);
    let task =
        container(task_mb, granted_ms + AM_START_MS, ran_ms * (tasks / count.max(1.0)).min(1.0));
    Some(PastApp {
        id: app.id.clone(),
        user: app.user.clone(),
        queue: app.queue.clone(),
        framework: app.framework,
        priority: app.priority,
        submitted_ms: Some(submitted_ms),
        am_ms: launched_ms.map(|_| granted_ms),
        am: Some(container(am_mb, granted_ms, ran_ms)),
        registered_ms: Some(granted_ms + AM_START_MS),
        tasks: vec![task; count as usize],
        ended: Some((ended_ms, Fate::Finished)),
        ..PastApp::default()
    })
}
