//! What sizes and containers are called, so that the stage, captions and panels agree.

use yarnscope_words::Language;

use crate::{
    policy::{Gate, Measure},
    scene::Framework,
    trace::{AppInfo, Trace},
    vocabulary::Word,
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

/// A size as the stage writes it: "512 MB", "2 GB", "3.33 GB", "998 GB".
pub fn size(size_mb: f64) -> String {
    let size_gb = size_mb / 1024.0;
    match size_gb.abs() {
        magnitude if magnitude > 0.0 && magnitude < 1.0 => decimal(size_mb, 1) + " MB",
        ..10.0 => decimal(size_gb, 2) + " GB",
        ..100.0 => decimal(size_gb, 1) + " GB",
        _ => decimal(size_gb, 0) + " GB",
    }
}

/// Two sizes that are compared, in MB where GB would hide their difference.
pub fn sizes(left_mb: f64, right_mb: f64) -> [String; 2] {
    let rounded = [left_mb, right_mb].map(size);
    if rounded[0] == rounded[1] && left_mb != right_mb {
        return [left_mb, right_mb].map(|size_mb| decimal(size_mb, 1) + " MB");
    }
    rounded
}

/// A gate's two sides, in the resource that decided.
pub fn gate_figures(gate: Gate, language: Language) -> [String; 2] {
    let (left, right) = gate.sides();
    match gate.measure {
        Measure::Memory => sizes(left, right),
        Measure::Count => [left, right].map(|count| decimal(count, 0)),
        Measure::Vcores => {
            [left, right].map(|count| format!("{count} {}", Word::Vcores.text(language)))
        }
        Measure::Shares { .. } => [left, right].map(|share| decimal(100.0 * share, 2) + "%"),
    }
}

/// A length of time: "16 s", "9 min 42 s", "2 h 5 min".
pub fn duration(span_ms: u64, language: Language) -> String {
    let total_s = (span_ms + 500) / 1000;
    let (hours, minutes, seconds) = (total_s / 3600, total_s / 60 % 60, total_s % 60);
    match total_s {
        ..10 => decimal(span_ms as f64 / 1000.0, 1) + phrase!(language, "unit-seconds-after"),
        10..120 => tr!(language, "duration-seconds", total_s),
        120..3600 if seconds == 0 => tr!(language, "duration-minutes", minutes),
        3600.. if minutes == 0 => tr!(language, "duration-hours", hours),
        120..3600 => tr!(language, "duration-minutes-seconds", minutes, seconds),
        _ => tr!(language, "duration-hours-minutes", hours, minutes),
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
    let name = app.name.to_ascii_lowercase();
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
        _ => phrase!(language, "word-task"),
    }
}

/// "driver", or "executor 2".
pub fn container_name(app: &AppInfo, group: u32, task_number: u32, language: Language) -> String {
    let role = role(app, group, language);
    if group == 0 { role.into() } else { format!("{role} {task_number}") }
}

/// The shortest round stretch of time that is at least this long.
pub fn time_step_ms(least_ms: f64) -> u64 {
    const STEPS_S: [u64; 16] =
        [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400];
    let steps_s = STEPS_S.into_iter().chain([2, 5, 10].map(|days| days * 86_400));
    let found = steps_s.map(|step_s| 1000 * step_s).find(|step_ms| *step_ms as f64 >= least_ms);
    found.unwrap_or(crate::scene::limits::MAX_DURATION_MS)
}

/// The label of a mark on an axis of simulated time.
pub fn time_mark(t_ms: u64, step_ms: u64, language: Language) -> String {
    match step_ms {
        ..300_000 => format!("{} {}", t_ms / 1000, phrase!(language, "axis-seconds")),
        300_000..3_600_000 => format!("{} {}", t_ms / 60_000, phrase!(language, "axis-minutes")),
        _ => format!("{} {}", t_ms / 3_600_000, phrase!(language, "axis-hours")),
    }
}

/// `app 0042` for an application id, whose long middle is the same for all. Any other name stays.
pub fn without_cluster(app: &str) -> String {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match app.strip_prefix("application_").and_then(|rest| rest.split_once('_')) {
        Some((cluster, number)) if is_number(cluster) && is_number(number) => {
            format!("app {number}")
        }
        _ => app.into(),
    }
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
