//! Lengths of time as they are written, in milliseconds, seconds or minutes.

use serde::{Deserialize, Deserializer, de};

use super::{After, constant};

/// Of a time that has a field for each unit, with this `prefix`.
pub(super) fn in_ms(
    prefix: &str,
    ms: Option<u64>,
    s: Option<f64>,
    min: Option<f64>,
) -> Result<Option<u64>, String> {
    match (ms, s.map(|s| 1000.0 * s), min.map(|min| 60_000.0 * min)) {
        (ms, None, None) => Ok(ms),
        (None, Some(ms), None) | (None, None, Some(ms)) if ms >= 0.0 => Ok(Some(ms.round() as u64)),
        (None, Some(_), None) | (None, None, Some(_)) => Err(say!("syntax-number-cannot-negative")),
        _ => Err(say!("spans-one-unit", prefix)),
    }
}

pub(super) fn wait_ms<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Wait {
        ms: Option<u64>,
        s: Option<f64>,
        min: Option<f64>,
    }
    let Wait { ms, s, min } = Wait::deserialize(deserializer)?;
    in_ms("", ms, s, min).map_err(de::Error::custom)?.ok_or_else(|| de::Error::missing_field("ms"))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Am {
    memory_mb: u32,
    #[serde(default = "constant::<1>")]
    vcores: u32,
    start_ms: Option<u32>,
    start_s: Option<f64>,
    start_min: Option<f64>,
    label: Option<String>,
    run_ms: Option<u64>,
    run_s: Option<f64>,
    run_min: Option<f64>,
    #[serde(default)]
    linger_ms: u64,
}

impl TryFrom<Am> for super::Am {
    type Error = String;

    fn try_from(written: Am) -> Result<Self, String> {
        let run_ms = in_ms("run_", written.run_ms, written.run_s, written.run_min)?;
        let Am { memory_mb, vcores, start_ms, start_s, start_min, label, linger_ms, .. } = written;
        let start_ms = match in_ms("start_", start_ms.map(u64::from), start_s, start_min)? {
            Some(start_ms) => start_ms.try_into().unwrap_or(u32::MAX),
            None => Self::default().start_ms,
        };
        Ok(Self { memory_mb, vcores, start_ms, label, run_ms, linger_ms })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TaskGroup {
    #[serde(default = "constant::<1>")]
    count: u32,
    memory_mb: u32,
    #[serde(default = "constant::<1>")]
    vcores: u32,
    run_ms: Option<u64>,
    run_s: Option<f64>,
    run_min: Option<f64>,
    #[serde(default)]
    runs_ms: Vec<u64>,
    work_ms: Option<u64>,
    delay_ms: Option<u64>,
    delay_s: Option<f64>,
    delay_min: Option<f64>,
    label: Option<String>,
    after: Option<After>,
    doubling_ms: Option<u64>,
}

impl TryFrom<TaskGroup> for super::TaskGroup {
    type Error = String;

    fn try_from(written: TaskGroup) -> Result<Self, String> {
        let run_ms = in_ms("run_", written.run_ms, written.run_s, written.run_min)?;
        let delay_ms =
            in_ms("delay_", written.delay_ms, written.delay_s, written.delay_min)?.unwrap_or(0);
        let TaskGroup {
            count, memory_mb, vcores, runs_ms, work_ms, label, after, doubling_ms, ..
        } = written;
        Ok(Self {
            count,
            memory_mb,
            vcores,
            run_ms,
            runs_ms,
            work_ms,
            delay_ms,
            label,
            after,
            doubling_ms,
        })
    }
}
