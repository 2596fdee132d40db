//! The ResourceManager's own limits, against those that the scene works out.

use yarnscope_core::{
    policy::{Amount, QueueAmLimit},
    scene::Offer,
    trace::{PartitionId, QueueId, Trace},
};
use yarnscope_words::Language;

use crate::evidence::{
    Resources,
    replies::{ByLabel, Live, LiveQueue, Usage},
};

const MOST_SHOWN: usize = 20;

fn with_ids<'a>(
    live: &'a Live,
    trace: &'a Trace,
) -> impl Iterator<Item = (&'a LiveQueue, QueueId)> {
    let ids: std::collections::HashMap<&str, QueueId> =
        trace.queues.iter().map(|queue| queue.path.as_str()).zip((0..).map(QueueId)).collect();
    live.queues.iter().filter_map(move |queue| Some((queue, *ids.get(&*queue.path)?)))
}

/// For each leaf, an offer from which its AM limit comes out as reported. The real one was made at
/// some earlier heartbeat, so nothing else could give it.
pub fn offers(live: &Live, trace: &Trace) -> Vec<Offer> {
    let (end, scale) = (trace.end(), trace.scale());
    let offer = |(leaf, id): (&LiveQueue, QueueId)| {
        let rules = trace.rules_at(id, end.seq);
        let limit = leaf.usage[""]
            .am_limit
            .as_ref()
            .filter(|_| leaf.is_leaf && rules.am_percent > 0.0)?
            .amount();
        let mut most = limit
            .map(|it| (it as f64 / f64::from(rules.am_percent) + 0.01) as i64)
            .min_each(rules.maximum);
        if !live.counts_vcores {
            most.vcores = rules.maximum.vcores;
        }
        let most = most.zip(scale.step, |value, step| value / step * step);
        // Single precision may round the product up by a step.
        let fits =
            |offer: &Amount| scale.fits(QueueAmLimit::new(scale, rules, *offer).limit, limit);
        let Amount { memory_mb, vcores } =
            [most, most - scale.step].into_iter().find(fits).unwrap_or(most);
        Some(Offer {
            queue: leaf.path.clone(),
            memory_mb: memory_mb.try_into().ok()?,
            vcores: vcores.try_into().ok()?,
        })
    };
    with_ids(live, trace).filter_map(offer).collect()
}

/// One line for each limit whose memory differs, where `trace` ends at the moment of the replies.
pub fn differences(live: &Live, trace: &Trace, language: Language) -> Vec<String> {
    let (end, mut lines) = (trace.end(), Vec::new());
    for (queue, id) in with_ids(live, trace) {
        for (partition, info) in (0..).map(PartitionId).zip(&trace.partitions) {
            let (label, path) = (&info.label, &queue.path);
            let place = if label.is_empty() { path.clone() } else { format!("{path} ({label})") };
            let mut compare = |what: String, ours: Amount, theirs: Option<&Resources>| {
                let ours_mb = ours.memory_mb;
                // Releases round a share differently, by a megabyte.
                if let Some(theirs_mb) =
                    theirs.map(Resources::memory_mb).filter(|mb| (mb - ours_mb).abs() > 1)
                {
                    lines.push(tr!(
                        language,
                        "differences-mb-here-mb",
                        place,
                        what,
                        ours_mb,
                        theirs_mb
                    ));
                }
            };
            let ours = trace.queue_in(id, partition, end);
            compare(
                tr!(language, "differences-guarantee"),
                ours.guarantee,
                queue.guarantee.get(label),
            );
            compare(tr!(language, "differences-maximum"), ours.maximum, queue.maximum.get(label));
            // Hadoop leaves a limit at 0 until it first needs it.
            let am_limit = |usage: &'_ ByLabel<Usage>| {
                usage.get(label)?.am_limit.clone().filter(|limit| limit.memory_mb() > 0)
            };
            if queue.is_leaf {
                compare(
                    tr!(language, "differences-am-limit"),
                    ours.am_limit.limit,
                    am_limit(&queue.usage).as_ref(),
                );
            }
            for &user in &trace.queues[id.index()].users {
                let name = &trace.users[user.index()];
                let Some(theirs) = queue.users.iter().find(|it| it.name == *name) else { continue };
                let ours = trace.user_in(id, user, partition, end);
                // The figures of a user who asks for nothing date from the last time that they did.
                if theirs.pending_apps > 0 {
                    let what = tr!(language, "differences-am-limit-2", name);
                    compare(what, ours.am_limit.limit, am_limit(&theirs.usage).as_ref());
                }
                if ours.is_active && trace.partitions.len() == 1 {
                    let what = tr!(language, "differences-user-limit", name);
                    compare(what, ours.limit.limit, theirs.limit.as_ref());
                }
            }
        }
    }
    if let more @ 1.. = lines.len().saturating_sub(MOST_SHOWN) {
        lines.truncate(MOST_SHOWN);
        lines.push(tr!(language, "differences-more-limits-differ", more));
    }
    lines
}
