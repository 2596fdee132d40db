//! How many apps are in each state, and how many containers are AMs.

use yarnscope_core::{
    error::Result,
    trace::{AppId, Status},
};

use super::{Facts, Value};

pub const FIELDS: [&str; 9] = [
    "apps",
    "accepted_apps",
    "running_apps",
    "finished_apps",
    "killed_apps",
    "rejected_apps",
    "ams",
    "tasks",
    "task_used",
];

impl Facts<'_> {
    /// `None` if `field` is not a count.
    pub(super) fn count(&self, kind: &str, name: &str, field: &str) -> Result<Option<Value>> {
        if !FIELDS.contains(&field) {
            return Ok(None);
        }
        let (trace, counts) = (self.trace, self.selection(kind, name)?);
        let theirs = || self.live().filter(|span| counts(&trace.apps[span.app.index()]));
        let tasks = || theirs().filter(|span| span.group > 0);
        let is_in_state = |status| match status {
            Status::Running | Status::Finished | Status::Killed | Status::Rejected => {
                field.starts_with(status.name())
            }
            _ => field == "accepted_apps",
        };
        let count = match field {
            "task_used" => {
                return Ok(Some(Value::SizeMb(
                    tasks().map(|span| span.size.memory_mb as f64).fold(0.0, |sum, mb| sum + mb),
                )));
            }
            "tasks" => tasks().count(),
            "ams" => theirs().filter(|span| span.group == 0).count(),
            _ => {
                let apps = (0..).map(AppId).zip(&trace.apps).filter(|(_, app)| counts(app));
                let states = apps.filter_map(|(app, _)| trace.app_at(app, self.moment));
                states.filter(|app| field == "apps" || is_in_state(app.status)).count()
            }
        };
        Ok(Some(Value::Number(count as f64)))
    }
}
