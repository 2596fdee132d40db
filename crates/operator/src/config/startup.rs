//! What Hadoop checks as it starts in settings that yarnscope does not play.

use yarnscope_core::scene::{Queue, java_whole};

use super::{PREFIX, notes::Kind, settings::Settings};

const WHOLE_IN_A_QUEUE: [&str; 6] = [
    "priority",
    "default-application-priority",
    "maximum-application-lifetime",
    "default-application-lifetime",
    "maximum-allocation-mb",
    "maximum-allocation-vcores",
];
const WHOLE_AND_GLOBAL: [&str; 3] = [
    "node-locality-delay",
    "rack-locality-additional-delay",
    "per-node-heartbeat.maximum-container-assignments",
];

/// `queues` are root's children.
pub fn note_refusals(settings: &mut Settings, queues: &[Queue]) {
    for name in WHOLE_AND_GLOBAL {
        check_whole(settings, &format!("{PREFIX}{name}"));
    }
    check_queue(settings, "root", Some(queues), -1);
}

/// `children` is `None` for a leaf. `longest_s` is the parent's limit on an app's lifetime.
fn check_queue(settings: &mut Settings, path: &str, children: Option<&[Queue]>, longest_s: i64) {
    let key = |name: &str| format!("{PREFIX}{path}.{name}");
    let [_, _, own_longest_s, default_s, ..] =
        WHOLE_IN_A_QUEUE.map(|name| check_whole(settings, &key(name)));
    let longest_s = own_longest_s.filter(|seconds| *seconds >= 0).unwrap_or(longest_s);
    if let Some(default_s) = default_s.filter(|seconds| longest_s > 0 && *seconds > longest_s) {
        let why = say!("startup-above-queues-maximum", default_s, longest_s);
        settings.explain(Kind::Refused, &key("default-application-lifetime"), why);
    }
    let Some(children) = children else { return };
    // A name with a dot is a class, which may well exist.
    let is_sound = |policy: &str| {
        policy.contains(['.', '$']) || ["utilization", "priority-utilization"].contains(&policy)
    };
    if settings.written(&key("ordering-policy")).is_some_and(|policy| !is_sound(policy)) {
        let why = say!("startup-parents-policy-utilization");
        settings.explain(Kind::Refused, &key("ordering-policy"), why);
    }
    for child in children {
        let below = (!child.is_leaf()).then_some(&*child.queues);
        check_queue(settings, &format!("{path}.{}", child.name), below, longest_s);
    }
}

fn check_whole(settings: &mut Settings, key: &str) -> Option<i64> {
    let number = java_whole(settings.written(key).filter(|text| !text.contains("${"))?).ok();
    if number.is_none() {
        settings.explain(Kind::Refused, key, say!("startup-not-whole-number"));
    }
    number
}
