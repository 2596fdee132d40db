//! An app or a request that was turned away, by the ResourceManager or by its own client.

use yarnscope_core::vocabulary::{Verdict, Verdict::*};
use yarnscope_words::Language;

use super::{catalogue::Reading, message::number_at_start};
use crate::{
    evidence::{Resource, Resources},
    explain::Finding,
};

fn rejected(verdict: Verdict, cause: String, language: Language) -> Finding {
    let reason = tr!(language, "rejections-app-was-rejected", cause);
    Finding::new(verdict, reason)
}

fn the_queue(name: Option<&str>, language: Language) -> String {
    match name {
        Some(name) => tr!(language, "rejections-queue", name),
        None => tr!(language, "rejections-queue-2"),
    }
}

/// The queue and the count in "Queue root.a already has 4 applications".
fn queue_and_count<'a>(reading: Reading<'a>) -> Option<(Option<&'a str>, i64)> {
    let message = reading.message;
    let lead = &message.log.text[message.lead..message.marker.start];
    let count = lead.rsplit_once("alreadyhas")?.1.parse().ok()?;
    let queue = message.since("Queue").and_then(|lead| lead.rsplit_once("alreadyhas"));
    Some((queue.map(|(name, _)| name), count))
}

fn settings_behind(language: Language) -> &'static str {
    phrase!(language, "rejections-settings-behind-limit")
}

fn no_share_of_apps(language: Language) -> &'static str {
    phrase!(language, "rejections-limit-0-comes")
}

pub fn user_full(reading: Reading) -> Option<Finding> {
    let Reading { message, language, .. } = reading;
    let (queue, count) = queue_and_count(reading)?;
    let user = message.between("from user", "cannot accept").or(message.word_after("from user"));
    let name = user.unwrap_or(phrase!(language, "rejections-user"));
    let cause = tr!(language, "rejections-already-apps-queue", name, count);
    let finding = rejected(MaxAppsPerUser, cause, language)
        .note(phrase!(language, "rejections-limit-queues-maximum"));
    let finding = if count == 0 {
        finding.note(phrase!(language, "rejections-here-comes-0"))
    } else {
        finding
    };
    Some(finding.by_user(user).in_queue(queue).lacking(settings_behind(language), true))
}

pub fn queue_full(reading: Reading) -> Option<Finding> {
    let language = reading.language;
    let (queue, count) = queue_and_count(reading)?;
    let cause = tr!(language, "rejections-queue-already-apps", count);
    let advice = match count {
        0 => no_share_of_apps(language),
        _ => phrase!(language, "rejections-wait-some-end"),
    };
    let finding = rejected(MaxApps, cause, language).note(advice);
    Some(finding.in_queue(queue).lacking(settings_behind(language), true))
}

pub fn cluster_full(Reading { language, .. }: Reading) -> Option<Finding> {
    let cause = tr!(language, "rejections-cluster-many-apps");
    let finding = rejected(MaxApps, cause, language)
        .note(phrase!(language, "rejections-raise-yarn-scheduler"));
    Some(finding.lacking(settings_behind(language), true))
}

pub fn queue_stopped(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let finding = rejected(QueueStopped, QueueStopped.text(language).into(), language);
    Some(
        finding
            .in_queue(message.since("Queue"))
            .note(phrase!(language, "rejections-set-state-queue")),
    )
}

pub fn unknown_queue(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let by_flink = message.between("The specified queue", "does not exist");
    if message.has("The specified queue") && by_flink.is_none() {
        return None;
    }
    let queue = by_flink.or(message.word_after("queue:"));
    let name = the_queue(queue, language);
    let listing = phrase!(language, "rejections-yarnscope-limits-config");
    let (cause, advice) = if message.has("to ambiguous queue") {
        (
            tr!(language, "rejections-shares-name-another", name),
            phrase!(language, "rejections-give-full-path"),
        )
    } else if message.has("to non-leaf queue") {
        (
            tr!(language, "rejections-parent-only-leaf", name),
            phrase!(language, "rejections-submit-one-children"),
        )
    } else {
        (tr!(language, "rejections-does-not-exist", name), listing)
    };
    let user = message.since("by user").map(|user| user.trim_start_matches(':'));
    Some(rejected(UnknownQueue, cause, language).note(advice).in_queue(queue).by_user(user))
}

pub fn fair_parent(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let queue = message.word_before();
    let name = the_queue(queue, language);
    let cause = tr!(language, "rejections-not-leaf-queue", name);
    Some(
        rejected(UnknownQueue, cause, language)
            .in_queue(queue)
            .note(phrase!(language, "rejections-submit-one-children"))
            .note(phrase!(language, "advice-cluster-runs-fair")),
    )
}

pub fn access_denied(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (user, queue) = (message.since("User"), message.word_after("to queue"));
    let who = user.unwrap_or(phrase!(language, "rejections-user"));
    let finding = if message.has("permission to submit/update") {
        let cause = tr!(language, "rejections-may-not-use", who);
        rejected(AccessDenied, cause, language).note(phrase!(language, "rejections-ask-lower-one"))
    } else {
        let name = the_queue(queue, language);
        let cause = tr!(language, "rejections-may-not-submit", who, name);
        rejected(AccessDenied, cause, language).note(phrase!(language, "rejections-add-user-group"))
    };
    Some(finding.by_user(user).in_queue(queue))
}

pub fn placement(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let cause = tr!(language, "rejections-placement-rules-gave");
    let finding = rejected(PlacementRejected, cause, language);
    Some(if message.has("by placement rules") || message.has("placement policy") {
        let user = message.since("by user").map(|user| user.trim_end_matches("application"));
        finding
            .by_user(user)
            .note(phrase!(language, "advice-cluster-runs-fair"))
            .note(phrase!(language, "rejections-see-queueplacementpolicy-fair"))
    } else {
        finding.note(phrase!(language, "rejections-see-queue-mappings"))
    })
}

pub fn auto_creation(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let quotation = message.quotation();
    let cause = tr!(language, "rejections-queue-does-not");
    let finding = rejected(UnknownQueue, cause, language).note(format!("Hadoop: {quotation}"));
    Some(finding.note(phrase!(language, "rejections-see-parents-auto")))
}

fn setting_of(resource: &Resource) -> String {
    match resource {
        Resource::Memory => "yarn.scheduler.maximum-allocation-mb".into(),
        Resource::Vcores => "yarn.scheduler.maximum-allocation-vcores".into(),
        Resource::Other(name) => format!("yarn.resource-types.{name}.maximum-allocation"),
    }
}

fn above_maximum(
    resource: &Resource,
    asked: Option<String>,
    most: Option<i64>,
    language: Language,
) -> Finding {
    let asked = asked.map_or(String::new(), |asked| tr!(language, "rejections-for", asked));
    let most = most.map(|most| resource.show(most, language));
    let most = most.map_or(String::new(), |most| tr!(language, "rejections-of", most));
    let reason = tr!(language, "rejections-request-was-refused", asked, most);
    Finding::new(MaximumAllocation, reason)
}

fn raise_maximum(resource: &Resource, language: Language) -> String {
    let setting = setting_of(resource);
    tr!(language, "rejections-ask-less-raise", setting)
}

pub fn too_large(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let one = |resource: Resource, label| {
        Some(Resources::default().with(resource, message.whole(label)?))
    };
    let asked = (message.amount("Requested resource="))
        .or_else(|| one(Resource::Memory, "requestedMemory="))
        .or_else(|| one(Resource::Vcores, "requestedVirtualCores="));
    let allowed = (message.amount(", maximum allowed allocation="))
        .or_else(|| one(Resource::Memory, "maxMemory="))
        .or_else(|| one(Resource::Vcores, "maxVirtualCores="));
    let above = asked
        .as_ref()
        .zip(allowed.as_ref())
        .and_then(|(it, most)| it.above(most).into_iter().next());
    let named = message.between("resource type=[", "]").map(Resource::named);
    let by_words = if message.has("virtual cores") { Resource::Vcores } else { Resource::Memory };
    let resource = named.or(above).unwrap_or(by_words);
    let value = |amount: Option<Resources>| amount.map(|amount| amount.get(&resource));
    let (asked, allowed) = (value(asked), value(allowed));
    if asked.is_some_and(|asked| asked < 0) {
        let cause = tr!(language, "rejections-asks-less-than");
        return Some(rejected(InvalidRequest, cause, language));
    }
    let shown = asked.map(|asked| resource.show(asked, language));
    let finding = above_maximum(&resource, shown, allowed, language);
    let configured = value(message.amount("configured maximum allocation="));
    let advice = match allowed.zip(configured) {
        Some((allowed, configured)) if allowed < configured => {
            let is_enough = asked.is_none_or(|asked| asked <= configured);
            let [allowed, configured] = [allowed, configured].map(|it| resource.show(it, language));
            let source = tr!(language, "rejections-queues-own-maximum", allowed);
            let setting = setting_of(&resource);
            source
                + &match is_enough {
                    true => tr!(language, "rejections-clusters-configured-high", configured),
                    false => tr!(language, "rejections-at-too-low", setting, configured),
                }
        }
        _ => raise_maximum(&resource, language),
    };
    // Only the AM's request is checked as an app is submitted.
    let is_am =
        ["RMAppManager", "submitApplication", "Failed to submit"].iter().any(|it| message.has(it));
    let finding =
        if is_am { finding.note(phrase!(language, "rejections-it-is-the-am")) } else { finding };
    Some(finding.note(advice))
}

/// Spark, Flink and MapReduce check a request before they send it.
pub fn too_large_for_client(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let (resource, asked, most) = if message.has("max threshold") {
        let parts = message.since("Required").unwrap_or("").split(|it: char| !it.is_ascii_digit());
        let parts: Vec<i64> = parts
            .filter_map(|it| it.parse::<u32>().ok())
            .filter(|it| *it > 0)
            .map(i64::from)
            .collect();
        let terms: Vec<String> = parts.iter().map(i64::to_string).collect();
        let asked = match parts[..] {
            [] => None,
            [only] => Some(format!("{only} MB")),
            _ => Some(format!("{} = {} MB", terms.join(" + "), parts.iter().sum::<i64>())),
        };
        (Resource::Memory, asked, message.whole("max threshold ("))
    } else if message.has("number of virtual cores") {
        let asked = message.word_before().and_then(number_at_start);
        let asked = asked.map(|vcores| Resource::Vcores.show(vcores as i64, language));
        (Resource::Vcores, asked, message.whole("number of virtual cores"))
    } else {
        let by_map_reduce = || message.amount("ResourceRequest:").map(|it| it.memory_mb());
        let asked = message.whole("Requested:").or_else(by_map_reduce);
        let most = message.amount("maxContainerCapability:").map(|it| it.memory_mb());
        (
            Resource::Memory,
            asked.map(|mb| format!("{mb} MB")),
            message.whole("Maximum Memory:").or(most),
        )
    };
    Some(above_maximum(&resource, asked, most, language).note(raise_maximum(&resource, language)))
}

pub fn label(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let queue = message.since("queue=");
    let label = (message.between("of resource request=", ". Queue labels"))
        .or(message.word_after("of resource request="))
        .or(message.word_after("label="))
        .unwrap_or("LABEL");
    let (cause, advice) = if message.has("permission to access") {
        let name = the_queue(queue, language);
        (
            tr!(language, "rejections-may-not-use-label", name, label),
            tr!(language, "rejections-add-accessible-node", label),
        )
    } else if message.has("cluster do not contain") {
        (
            tr!(language, "rejections-cluster-no-label", label),
            tr!(language, "rejections-see-yarn-cluster"),
        )
    } else if message.has("not enabled") {
        (tr!(language, "rejections-asks-node-label"), tr!(language, "rejections-drop-label-set"))
    } else {
        (
            tr!(language, "rejections-node-label-expression"),
            tr!(language, "rejections-request-may-name"),
        )
    };
    Some(rejected(LabelDenied, cause, language).in_queue(queue).note(advice))
}

pub fn invalid(Reading { message, language, .. }: Reading) -> Option<Finding> {
    let finding = rejected(InvalidRequest, InvalidRequest.text(language).into(), language);
    Some(
        finding
            .note(format!("Hadoop: {}", message.quotation()))
            .note(phrase!(language, "rejections-no-queue-setting")),
    )
}

pub fn fair_zero_share(Reading { language, .. }: Reading) -> Option<Finding> {
    Some(
        Finding::new(OtherScheduler, phrase!(language, "advice-cluster-runs-fair"))
            .note(phrase!(language, "rejections-app-was-rejected-since")),
    )
}
