//! Messages about a request that waits. Each gives its figures to the judge.

use yarnscope_core::{
    judge::Reading::{self as Fares, LikelyFails, Passes},
    vocabulary::{GateName, Verdict::*},
};

use super::catalogue::Reading;
use crate::{
    evidence::{Resource, Resources},
    explain::{Bound, Finding, Observed, fetch_scheduler},
};

/// Hadoop's default minimum and maximum allocation.
const SMALL_AM_MB: i64 = 1024;
const LARGE_AM_MB: i64 = 8192;

/// An app that its queue has not let in.
pub fn not_activated(reading: Reading) -> Option<Finding> {
    let Reading { message, language, .. } = reading;
    let causes = [
        ("Queue's AM resource limit exceeded", GateName::QueueAmLimit),
        ("User's AM resource limit exceeded", GateName::UserAmLimit),
        ("exceeds userAmLimit", GateName::UserAmLimit),
        ("amIfStarted", GateName::QueueAmLimit),
        ("as cluster resource is empty", GateName::NodesExist),
        ("Skipping activateApplications", GateName::NodesExist),
    ];
    let named = causes.into_iter().find(|(phrase, _)| message.has(phrase)).map(|(_, gate)| gate);
    if let Some(finding) = fair(reading).filter(|_| named.is_none()) {
        return Some(finding);
    }
    // Up to 2.7 the log has a line of its own, and since then at DEBUG. It counts this AM in.
    let amount = |labels: [&str; 2]| labels.into_iter().find_map(|label| message.amount(label));
    let size = message.amount("AM Resource Request =");
    let used = amount(["Queue AM Resource Usage =", "amIfStarted:"]);
    let limits = [
        ["Queue Resource Limit for AM =", "amLimit:"],
        ["User AM Resource Limit of the queue =", "userAmLimit:"],
    ]
    .map(amount);
    let limit = &limits[usize::from(named == Some(GateName::UserAmLimit))];
    let wanted =
        [&used, &size].into_iter().flatten().fold(Resources::default(), |sum, part| &sum + part);
    let observed = Observed {
        label: message.label().unwrap_or("").into(),
        is_activated: Some(false),
        named,
        // By memory alone a limit has a token vcore.
        counts_vcores: limit.as_ref().is_some_and(|it| {
            it.vcores() > 1
                || used.is_some() == size.is_some() && wanted.memory_mb() <= it.memory_mb()
                || named == Some(GateName::UserAmLimit) && wanted.memory_mb() <= it.memory_mb()
        }),
        queue_ams: Bound::of(used.as_ref(), limits[0].as_ref()),
        user_ams: Bound::of(message.amount("userAmIfStarted:").as_ref(), limits[1].as_ref()),
        // The message has the whole queue's use, which is the most that the user's can be.
        otherwise: Vec::from_iter(
            (used.is_some()
                && limits[1].as_ref().is_some_and(|it| wanted.memory_mb() > it.memory_mb()))
            .then_some((GateName::UserAmLimit, LikelyFails)),
        ),
        size,
        ..Observed::default()
    };
    let finding = observed.finding(language);
    Some(match (finding.verdict, limit.as_ref().map(Resources::memory_mb)) {
        (NotActivated, _) if used.is_some() => finding.note(fetch_scheduler(language)),
        (NotActivated, _) => finding.note(phrase!(language, "not-activated-paste-whole-message")),
        (NoNodes, _) => finding,
        (_, Some(0)) => finding.note(phrase!(language, "not-activated-only-first-app")),
        _ => finding.note(phrase!(language, "advice-tested-value-run")),
    })
}

fn fair(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let causes = [
        ("exceeds maximum AM resource", message!("not-activated-am-would-take")),
        ("exceeds current queue or its parents", message!("not-activated-am-would-take-queue")),
        ("exceeds the available resources of the node", message!("not-activated-last-node-tried")),
        ("maximum limit of runnable applications", message!("not-activated-user-queue-runs")),
    ];
    let (_, cause) = causes.into_iter().find(|(phrase, ..)| message.has(phrase))?;
    let mut finding = Finding::new(OtherScheduler, phrase!(language, "advice-cluster-runs-fair"))
        .note(cause.text(language));
    let shown = |label| message.amount(label).map(|it| it.show_all(language));
    finding.notes.extend(
        shown("Resource request:").map(|asked| tr!(language, "not-activated-am-asks", asked)),
    );
    finding.notes.extend(
        shown("Max share of queue:")
            .map(|most| tr!(language, "not-activated-queue-may-hold", most)),
    );
    Some(finding)
}

/// An app that is activated and has no AM. Often Hadoop names no limit, and the figures must tell.
pub fn activated(reading: Reading) -> Option<Finding> {
    let Reading { message, clues, language } = reading;
    let partition = message.amount("Partition Resource =");
    let names = ["capacity", "used capacity", "max capacity"];
    let shares =
        names.map(|name| message.number(&format!("Absolute {name} =")).map(|it| it / 100.0));
    // Releases before 3.1 give only percentages.
    let [guarantee, used, maximum] = [0, 1, 2].map(|it| {
        let by_share = || {
            Some(Resources::of_memory(
                (partition.as_ref()?.memory_mb() as f64 * shares[it]?).round() as i64,
            ))
        };
        message.amount(&format!("Queue's {} (absolute resource) =", names[it])).or_else(by_share)
    });
    let [guarantee_share, used_share, maximum_share] = shares;
    let is_full = used_share.zip(maximum_share).is_some_and(|(it, most)| it >= most - 1e-4);
    let has_own_maximum = maximum_share.is_some_and(|share| share < 0.9999);
    let (free, node) = (
        message.amount("Available resource :"),
        message.amount("Total resource :").unwrap_or_default(),
    );
    let user = message.between("resource used by", "is <memory");
    let queue = Bound::of(used.as_ref(), maximum.as_ref());

    // The AM is taken to ask for whatever has run out, where memory has not.
    let mut least = clues.am.clone().unwrap_or(Resources::of_memory(SMALL_AM_MB));
    let left = maximum.as_ref().zip(used.as_ref()).map(|(most, used)| (most.clone(), most - used));
    let spent = [
        (left.clone().filter(|_| is_full), SMALL_AM_MB),
        (free.clone().map(|free| (node.clone(), free)), LARGE_AM_MB),
    ];
    for ((all, left), am_mb) in spent.into_iter().filter_map(|(pair, am_mb)| pair.zip(Some(am_mb)))
    {
        let has_memory = left.memory_mb() >= clues.am.as_ref().map_or(am_mb, Resources::memory_mb);
        least = all
            .kinds()
            .filter(|it| has_memory && left.get(it) <= 0)
            .fold(least, |least, it| least.with(it.clone(), 1));
    }
    let has_spare =
        left.is_none_or(|(_, left)| clues.am.is_some() || left.memory_mb() >= LARGE_AM_MB);
    let is_idle = guarantee_share > Some(0.9999)
        && (used_share == Some(0.0) || used_share < Some(0.75) && has_spare);
    let room = match used_share {
        // Hadoop names a node only once the queue's and the user's limits have passed.
        _ if free.is_some() => Fares::Fails,
        Some(_) if is_idle => Passes,
        Some(share) if share > 0.0 => LikelyFails,
        _ => Fares::Unknown,
    };
    let above_it = if room == Passes { Passes } else { Fares::Unknown };
    let full =
        clues.full_cluster_mb.filter(|_| message.label().is_none()).map(Resources::of_memory);
    let observed = Observed {
        label: message.label().unwrap_or("").into(),
        is_activated: Some(true),
        named: match () {
            _ if partition.as_ref().is_some_and(|all| all.memory_mb() == 0) => {
                Some(GateName::NodesExist)
            }
            _ if message.has("User capacity has reached") => Some(GateName::UserLimit),
            _ if is_full && maximum.is_none() => {
                Some(if has_own_maximum { GateName::QueueMaximum } else { GateName::NodeRoom })
            }
            _ => None,
        },
        counts_vcores: least.vcores() > 0,
        size: clues.am.as_ref().map(|_| least.clone()),
        likely_size: Some(least.clone().with(Resource::Memory, LARGE_AM_MB)),
        least_size: Some(least),
        cluster: if full.is_some() || has_own_maximum {
            Bound::of(full.as_ref(), full.as_ref())
        } else {
            queue.clone()
        },
        maximums: Vec::from_iter(has_own_maximum.then_some(queue)),
        user_limit: Bound::of(
            user.and_then(|user| message.amount(&format!("resource used by {user} is"))).as_ref(),
            message.amount("user limit is").as_ref(),
        ),
        room: free.as_ref().map(|free| free + &node.map(|_| 0)),
        otherwise: vec![
            (GateName::NodesExist, Passes),
            (GateName::UserLimit, Passes),
            (GateName::QueueMaximum, above_it),
            (GateName::NodeRoom, room),
        ],
        ..Observed::default()
    };
    if let Some(finding) = node_ruled_out(reading).filter(|_| observed.named.is_none()) {
        return Some(finding);
    }
    let mut finding = observed.finding(language).by_user(user);
    let shown =
        [&used, &guarantee, &maximum].map(|it| it.as_ref().map(|it| it.show(&[], language)));
    if let ([Some(used), Some(guarantee), Some(most)], false) =
        (shown, [NoNodes, QueueMaximum].contains(&finding.verdict))
    {
        finding.notes.insert(0, tr!(language, "waits-queue-holds", used, guarantee, most));
    }
    let limit_mb = observed.user_limit.limit.as_ref().or(used.as_ref()).map(Resources::memory_mb);
    Some(match (finding.verdict, guarantee.map(|it| it.memory_mb())) {
        (UserLimit, Some(0)) if let Some(label) = message.label() => {
            finding.note(tr!(language, "advice-either-queue-no", label))
        }
        (UserLimit, Some(guarantee_mb))
            if limit_mb.is_some_and(|mb| mb + SMALL_AM_MB <= guarantee_mb) =>
        {
            finding.note(tr!(language, "activated-limit-below-guarantee", guarantee_mb))
        }
        (UserLimit, _) => finding.note(phrase!(language, "advice-tested-value-run")),
        (AwaitingHeartbeat, _) => finding.note(phrase!(language, "activated-look-again-if")),
        (NoRoom, _) if free.as_ref().is_some_and(|free| free.memory_mb() == node.memory_mb()) => {
            finding.notes.pop();
            finding.or(&[NodeExcluded]).note(phrase!(language, "activated-node-was-empty"))
        }
        (NoRoom, _) if free.is_some() => {
            finding.lacking(phrase!(language, "activated-room-other-nodes"), true)
        }
        (QueueMaximum, _) if !finding.possible.is_empty() => {
            finding.note(phrase!(language, "activated-how-large-am"))
        }
        _ if finding.possible.is_empty() => finding,
        _ => finding.note(fetch_scheduler(language)),
    })
}

fn node_ruled_out(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let node = message.between("for the application :", "(");
    let causes = [
        (
            "black listed",
            NodeExcluded,
            message!("activated-app-blacklisted-am"),
            message!("activated-follows-am-failed"),
        ),
        (
            "locality is not matching",
            NodeExcluded,
            message!("activated-am-asks-certain"),
            message!("activated-check-those-nodes"),
        ),
        (
            "Ignore Exclusivity mode",
            NodeExcluded,
            message!("activated-am-never-borrows"),
            message!("activated-give-am-label"),
        ),
        (
            "Scheduling of container failed",
            NotScheduler,
            message!("activated-scheduler-chose-but"),
            message!("activated-see-resourcemanagers-log"),
        ),
    ];
    let (_, verdict, reason, advice) =
        causes.into_iter().find(|(phrase, ..)| message.has(phrase))?;
    let reason = reason.format(
        language,
        &[("name", &node.unwrap_or(phrase!(language, "activated-last-node-tried")))],
    );
    Some(Finding {
        node: node.map(Into::into),
        ..Finding::new(verdict, reason).note(advice.text(language))
    })
}

/// What 2.6 and earlier logged of a request that its queue had no room for.
pub fn past_maximum(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (used, cluster) = (message.amount("usedResources:"), message.amount("clusterResources:")?);
    let share = message
        .number("max-capacity:")
        .filter(|share| message.number("potentialNewCapacity:") > Some(*share))?;
    let queue = Bound::of(used.as_ref(), Some(&cluster.map(|all| (all as f64 * share) as i64)));
    let (maximums, cluster) =
        if share < 1.0 { (vec![queue], Bound::default()) } else { (Vec::new(), queue) };
    let observed = Observed {
        is_activated: Some(true),
        size: message.amount("required"),
        maximums,
        cluster,
        ..Observed::default()
    };
    Some(
        observed
            .finding(language)
            .in_queue(message.word_before())
            .note(phrase!(language, "waits-ask-for-smaller")),
    )
}

/// A request as an AM's client library prints it.
pub fn request(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let size = Some(message.amount("Capability[")?)
        .filter(|size| size.kinds().any(|it| !it.is_modelled()))?;
    let asked = tr!(language, "waits-am-asks-for", size = size.show_all(language));
    let otherwise = vec![(GateName::NodesExist, Passes)];
    let finding =
        Observed { is_activated: Some(true), size: Some(size), otherwise, ..Observed::default() }
            .finding(language);
    Some(Finding { reason: asked, ..finding }.note(phrase!(language, "waits-fetch-nodes")))
}
