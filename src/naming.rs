//! What sizes and containers are called, so that the stage, captions and panels agree.

use crate::{
    language::Language,
    scene::Framework,
    trace::{AppInfo, Trace},
};

/// The unit that a run's sizes are shown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Mb,
    Gb,
}

impl Unit {
    pub fn of(trace: &Trace) -> Self {
        if trace.cluster.memory_mb >= 100 * 1024 { Self::Gb } else { Self::Mb }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Mb => "MB",
            Self::Gb => "GB",
        }
    }

    /// "2048", or "2".
    pub fn figure(self, size_mb: i64) -> String {
        match self {
            Self::Mb => decimal(size_mb as f64, 0),
            Self::Gb => decimal(size_mb as f64 / 1024.0, if size_mb.abs() < 1024 { 2 } else { 1 }),
        }
    }

    /// "2048 MB", or "2 GB".
    pub fn size(self, size_mb: i64) -> String {
        format!("{} {}", self.figure(size_mb), self.name())
    }
}

/// A simulated time: "2.333 s".
pub fn seconds(t_ms: u64) -> String {
    format!("{}.{:03} s", t_ms / 1000, t_ms % 1000)
}

/// At most `places` decimals, with no trailing zeros and a true minus sign.
pub fn decimal(value: f64, places: usize) -> String {
    let text = format!("{value:.places$}");
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".into() } else { text.replace('-', "−") }
}

fn framework_of(app: &AppInfo) -> Option<Framework> {
    let name = app.name.to_lowercase();
    let hints = [("spark", Framework::Spark), ("flink", Framework::Flink)];
    app.framework.or_else(|| Some(hints.iter().find(|(hint, _)| name.contains(hint))?.1))
}

/// What the app's framework calls a container of `group`: "driver", "executor", "task".
pub fn role(app: &AppInfo, group: u32, language: Language) -> &'static str {
    match (framework_of(app), group) {
        (Some(Framework::Spark), 0) => "driver",
        (Some(Framework::Spark), _) => "executor",
        (Some(Framework::Flink), 0) => "JobManager",
        (Some(Framework::Flink), _) => "TaskManager",
        (_, 0) => "AM",
        _ => language.pick("task", "任务"),
    }
}

/// "driver", or "executor 2".
pub fn container_name(app: &AppInfo, group: u32, task_number: u32, language: Language) -> String {
    let role = role(app, group, language);
    if group == 0 { role.into() } else { format!("{role} {task_number}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_drop_trailing_zeros_only_after_the_point() {
        assert_eq!(Unit::Mb.figure(1000), "1000");
        assert_eq!(Unit::Gb.size(102_400), "100 GB");
        assert_eq!(Unit::Gb.figure(256), "0.25");
        assert_eq!(Unit::Mb.figure(-3072), "−3072");
        assert_eq!(decimal(-0.01, 1), "0");
    }
}
