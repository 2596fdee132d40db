//! The output of `yarn queue`, `yarn node`, `yarn top` and `yarn application -list`.

use yarnscope_core::{naming::decimal, vocabulary::Verdict::*};
use yarnscope_words::Language;

use super::{catalogue::Reading, message::number_at_start, squeezed::squeeze};
use crate::{
    evidence::{Resource, Resources, replies::Census},
    explain::{Finding, fetch_diagnostics, fetch_scheduler, mend_node},
};

pub fn queue_status(Reading { message, language, .. }: Reading) -> Vec<Finding> {
    let queue = message.field("QueuePath").or(message.field("QueueName"));
    let is_stopped =
        ["State : STOPPED", "State : stopped", "State : DRAINING"].iter().any(|it| message.has(it));
    let percents =
        ["Capacity :", "Current Capacity :", "Maximum Capacity :"].map(|it| message.number(it));
    match percents {
        [Some(capacity), Some(current), Some(maximum)] => {
            vec![standing([capacity, current, maximum], is_stopped, language).in_queue(queue)]
        }
        _ => Vec::new(),
    }
}

pub fn queue_list(Reading { message, language, .. }: Reading) -> Vec<Finding> {
    let row = |line: String| {
        let cells: Vec<&str> = line.split('|').map(str::trim).filter(|it| !it.is_empty()).collect();
        let [_, path, state, capacity, current, maximum, ..] = cells[..] else { return None };
        let percents =
            [number_at_start(capacity)?, number_at_start(current)?, number_at_start(maximum)?];
        Some(standing(percents, state != "RUNNING", language).in_queue(Some(path)))
    };
    let all: Vec<Finding> = message.lines().filter_map(row).collect();
    let is_telling = |finding: &Finding| finding.verdict != Undecided;
    if all.iter().any(is_telling) { all.into_iter().filter(is_telling).collect() } else { all }
}

/// The capacity and the maximum are percentages of the parent, and the use is one of the capacity.
fn standing(
    [capacity, current, maximum]: [f64; 3],
    is_stopped: bool,
    language: Language,
) -> Finding {
    // A lone user's last container takes the queue this far past its guarantee, in percent.
    const OVERSHOOT: std::ops::RangeInclusive<f64> = 100.0..=135.0;
    if is_stopped {
        let reason = phrase!(language, "commands-queue-stopped-rejects");
        return Finding::new(QueueStopped, reason);
    }
    let held = capacity * current / 100.0;
    let [shown, held_shown, most] = [current, held, maximum].map(|percent| decimal(percent, 1));
    let mut reason = tr!(language, "commands-queue-holds-guarantee", shown);
    if capacity > 0.0 {
        reason += &tr!(language, "commands-parents-against-maximum", held_shown, most);
    }
    let finding = if capacity > 0.0 && held >= maximum * 0.95 {
        let (verdict, other) =
            if maximum < 100.0 { (QueueMaximum, UserLimit) } else { (NoRoom, QueueMaximum) };
        Finding::new(verdict, reason).or(&[other]).advised(language)
    } else if OVERSHOOT.contains(&current) {
        Finding::new(UserLimit, reason)
            .or(&[NoRoom])
            .note(phrase!(language, "commands-stopping-just-over"))
    } else {
        Finding::new(Undecided, reason)
            .or(&[QueueAmLimit, UserAmLimit, UserLimit, NoRoom])
            .note(phrase!(language, "commands-maximum-holds-nothing"))
    };
    finding.worked_out().note(fetch_scheduler(language))
}

pub fn node_list(Reading { message, language, .. }: Reading) -> Vec<Finding> {
    let Some(listed) = message.word_after("Total Nodes:").and_then(number_at_start) else {
        return Vec::new();
    };
    let (mut census, mut out, mut is_running) = (Census::default(), 0, false);
    for line in message.lines() {
        let amount = |label: &str| Resources::parse(&squeeze(line.strip_prefix(label)?));
        match line.split(' ').nth(1) {
            Some("RUNNING") => is_running = true,
            Some(
                state @ ("UNHEALTHY" | "LOST" | "DECOMMISSIONING" | "DECOMMISSIONED" | "SHUTDOWN"
                | "REBOOTED" | "NEW"),
            ) => {
                census.unhealthy += i64::from(state == "UNHEALTHY");
                census.lost += i64::from(state == "LOST");
                (out, is_running) = (out + 1, false);
            }
            _ => {}
        }
        if let Some(total) = amount("Configured Resources :").filter(|_| is_running) {
            census.nodes.push((total.clone(), total));
        }
        let used = amount("Allocated Resources :").filter(|_| is_running);
        if let Some(((total, free), used)) = census.nodes.last_mut().zip(used) {
            *free = &*total - &used;
        }
    }
    census.running = listed as i64 - out;
    census.findings(language)
}

pub fn node_status(Reading { message, language, .. }: Reading) -> Vec<Finding> {
    let Some(state) = message.field("Node-State") else { return Vec::new() };
    let finding = if state == "RUNNING" {
        let amount = |part: &str| {
            let memory = Resources::of_memory(message.whole(&format!("Memory-{part} :"))?);
            Some(memory.with(Resource::Vcores, message.whole(&format!("CPU-{part} :"))?))
        };
        let Some((total, used)) = amount("Capacity").zip(amount("Used")) else { return Vec::new() };
        let [free, total] = [&total - &used, total].map(|amount| amount.show_all(language));
        let reason = tr!(language, "commands-node-runs-free", free, total);
        Finding::new(Undecided, reason).note(fetch_scheduler(language))
    } else {
        let report = message.line_after("Health-Report :").unwrap_or_default();
        let reason = tr!(language, "commands-node", state, report);
        Finding::new(UnhealthyNodes, reason.trim_end()).note(mend_node(&report, language))
    };
    vec![Finding { node: message.field("Node-Id").map(Into::into), ..finding }]
}

pub fn top(Reading { message, language, .. }: Reading) -> Vec<Finding> {
    let count = |heading: &str, name: &str| {
        let line = message.line_after(heading)?;
        let number =
            line.split(',').find_map(|part| number_at_start(part.strip_suffix(name)?.trim()))?;
        Some(number as i64)
    };
    let nodes = |name| count("NodeManager(s):", name);
    let memory_mb = |name| count("Mem(GB):", name).map(|size_gb| size_gb * 1024);
    let Some(running) = nodes("active") else { return Vec::new() };
    let census = Census {
        running,
        unhealthy: nodes("unhealthy").unwrap_or(0),
        lost: nodes("lost").unwrap_or(0),
        free_mb: memory_mb("available"),
        used_mb: memory_mb("allocated"),
        pending_mb: memory_mb("pending"),
        ..Census::default()
    };
    census.findings(language)
}

pub fn application_list(Reading { message, language, .. }: Reading) -> Vec<Finding> {
    let row = |line: String| {
        let words: Vec<&str> = line.split(' ').collect();
        let app = *words.first().filter(|id| id.starts_with("application_"))?;
        let state = words.iter().rposition(|word| *word == "ACCEPTED")?;
        let [_, .., user, queue] = words[..state] else { return None };
        let reason = phrase!(language, "commands-app-accepted-list");
        let finding = Finding::new(Undecided, reason).note(fetch_diagnostics(Some(app), language));
        Some(Finding { app: Some(app.into()), ..finding.by_user(Some(user)).in_queue(Some(queue)) })
    };
    message.lines().filter_map(row).collect()
}
