//! How long each app spent behind each gate.

use std::collections::BTreeMap;

use yarnscope_core::{
    trace::{AppId, Happening, Moment, Trace},
    vocabulary::Verdict,
};

/// What holds a request changes with others' doings, so it is sampled this often in an app's waits.
const MOST_SAMPLES: u64 = 100;

/// For each app, the moments at which it may start or stop asking, or be let in.
pub fn turning_points(trace: &Trace) -> Vec<Vec<Moment>> {
    use Happening::*;
    let mut all = vec![Vec::new(); trace.apps.len()];
    for entry in &trace.entries {
        let app = match entry.what {
            Submit(app) | Kill(app) | Ask(app) | Withdraw(app) | StatusChange(app, _) => app,
            AttemptStart(app) | AttemptEnd(app) => app,
            Allocate(id) | Release(id, _) => trace.containers[id.index()].app,
            _ => continue,
        };
        let turns: &mut Vec<Moment> = &mut all[app.index()];
        if turns.last().is_none_or(|last| last.t_ms != entry.t_ms) {
            turns.push(trace.moment_at(entry.t_ms));
        }
    }
    all
}

/// In milliseconds, by whether it was the AM that waited. A request that passes every gate awaits a heartbeat.
pub fn time_behind(
    trace: &Trace,
    app: AppId,
    turns: &[Moment],
    end: Moment,
) -> BTreeMap<(bool, Verdict), u64> {
    let ends = turns.iter().skip(1).chain([&end]);
    let request = |from: &Moment| trace.app_at(app, *from)?.next_request;
    let wait = |(from, to): (&Moment, &Moment)| {
        Some((
            from.t_ms,
            to.t_ms.checked_sub(from.t_ms).filter(|ms| *ms > 0)?,
            request(from)?.group == 0,
        ))
    };
    let waits = Vec::from_iter(turns.iter().zip(ends).filter_map(wait));
    let total_ms: u64 = waits.iter().map(|(_, length_ms, _)| length_ms).sum();
    let step_ms = total_ms.div_ceil(MOST_SAMPLES).max(trace.heartbeat_ms / 4).max(1);
    let mut behind = BTreeMap::new();
    // Waits too short for a sample of their own go with the next one.
    let mut carried_ms = 0;
    for (index, &(from_ms, length_ms, is_am)) in waits.iter().enumerate() {
        if carried_ms + length_ms < step_ms && index + 1 < waits.len() {
            carried_ms += length_ms;
            continue;
        }
        let parts = (length_ms / step_ms).max(1);
        for part in 0..parts {
            let [start_ms, stop_ms] = [part, part + 1].map(|it| from_ms + length_ms * it / parts);
            let wait = trace.wait(app, trace.moment_at(u64::midpoint(start_ms, stop_ms)));
            let verdict = wait.map_or(Verdict::AwaitingHeartbeat, |wait| wait.verdict);
            *behind.entry((is_am, verdict)).or_default() +=
                stop_ms - start_ms + std::mem::take(&mut carried_ms);
        }
    }
    behind
}
