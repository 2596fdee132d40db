//! A saved reply of `/ws/v1/cluster/scheduler`: the live queues, and who uses them.

use super::{PREFIX, element::Element};

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub leaves: Vec<LiveLeaf>,
}

/// Figures are `None` where the release that replied does not give them.
#[derive(Clone, Debug)]
pub struct LiveLeaf {
    pub path: String,
    /// In the partition without a label, as the users' figures are.
    pub used_mb: i64,
    pub maximum_mb: Option<i64>,
    pub am_used_mb: Option<i64>,
    pub am_limit_mb: Option<i64>,
    pub user_am_limit_mb: Option<i64>,
    pub users: Vec<LiveUser>,
}

#[derive(Clone, Debug)]
pub struct LiveUser {
    pub name: String,
    pub used_mb: i64,
    pub limit_mb: Option<i64>,
    pub am_used_mb: Option<i64>,
    pub active_apps: i64,
    pub pending_apps: i64,
}

/// Keys and values, each with the byte that it was worked out from.
type Found = Vec<(String, String, usize)>;

impl Reply {
    /// The reply, and the settings that its figures imply. `None` for any other document.
    pub fn read(document: &Element) -> Option<(Self, Found)> {
        let root = scheduler_info(document)?;
        let mut reader = Reader { is_preempting: is_preempting(root), ..Reader::default() };
        reader.add_children("root", root);
        Some((reader.reply, reader.found))
    }
}

fn scheduler_info(document: &Element) -> Option<&Element> {
    let outer = document.child("").unwrap_or(document);
    outer.child("scheduler").unwrap_or(outer).child("schedulerInfo")
}

/// The name of the scheduler that sent this reply, and the byte that says so, unless it is ours.
pub fn other_scheduler(document: &Element) -> Option<(&'static str, usize)> {
    let kind = scheduler_info(document)?.child("type")?;
    match kind.text.trim() {
        "fairScheduler" => Some(("Fair", kind.byte)),
        "fifoScheduler" => Some(("FIFO", kind.byte)),
        _ => None,
    }
}

#[derive(Default)]
struct Reader {
    reply: Reply,
    found: Found,
    /// With preemption off, every queue says that it is disabled.
    is_preempting: bool,
}

fn is_preempting(queue: &Element) -> bool {
    queue.text_of("preemptionDisabled") == Some("false") || children(queue).any(is_preempting)
}

fn children(queue: &Element) -> impl Iterator<Item = &Element> {
    queue.all("queues").flat_map(|list| list.all("queue"))
}

fn users(queue: &Element) -> impl Iterator<Item = &Element> {
    queue.all("users").flat_map(|list| list.all("user"))
}

/// The entry of the partition without a label, in a list by partition.
fn unlabelled<'a>(owner: &'a Element, list: &str) -> Option<&'a Element> {
    let mut partitions = owner.child(list)?.children.iter();
    partitions.find(|partition| partition.text_of("partitionName").unwrap_or("").is_empty())
}

fn memory_mb(owner: &Element, amount: &str) -> Option<i64> {
    // Clamped, so that no sum of a damaged reply's figures overflows.
    Some(owner.child(amount)?.whole("memory")?.clamp(-1 << 40, 1 << 40))
}

/// What is used in the partitions that have a label.
fn labelled_mb(owner: &Element) -> i64 {
    let partitions = owner.all("resources").flat_map(|list| &list.children);
    let labelled = partitions
        .filter(|usage| usage.text_of("partitionName").is_some_and(|name| !name.is_empty()));
    labelled.filter_map(|usage| memory_mb(usage, "used")).sum()
}

/// In the partition without a label. Releases differ on whether `resourcesUsed` counts the others.
fn used_mb(owner: &Element) -> i64 {
    match labelled_mb(owner) {
        0 => memory_mb(owner, "resourcesUsed"),
        _ => unlabelled(owner, "resources").and_then(|usage| memory_mb(usage, "used")),
    }
    .unwrap_or(0)
}

impl Reader {
    fn set(&mut self, path: &str, key: &str, value: Option<impl ToString>, byte: usize) {
        self.found
            .extend(value.map(|value| (format!("{PREFIX}{path}.{key}"), value.to_string(), byte)));
    }

    fn add_children(&mut self, path: &str, parent: &Element) {
        let mut names = Vec::new();
        for queue in children(parent) {
            let name = queue.text_of("queueName").unwrap_or("");
            let name = name.rsplit('.').next().unwrap_or(name);
            self.add_queue(&format!("{path}.{name}"), queue);
            names.push(name);
        }
        // Queues created on demand need not use up their parent's share.
        let shares = children(parent).filter_map(|queue| queue.number::<f32>("capacity"));
        if parent.text_of("autoCreateChildQueueEnabled") == Some("true")
            && parent.text_of("mode") != Some("absolute")
            && let rest @ 0.05..100.0 = 100.0 - shares.sum::<f32>()
        {
            let spare = format!("{path}.not-yet-created");
            self.set(&spare, "capacity", Some(rest), parent.byte);
            self.set(&spare, "auto-create-child-queue.enabled", Some(true), parent.byte);
            names.push("not-yet-created");
        }
        self.set(path, "queues", Some(names.join(",")), parent.byte);
    }

    fn add_queue(&mut self, path: &str, queue: &Element) {
        let byte = queue.child("queueName").unwrap_or(queue).byte;
        let shares = unlabelled(queue, "capacities").unwrap_or(queue);
        let absolute = |amount: &str| {
            let memory_mb = memory_mb(shares, amount).filter(|memory_mb| *memory_mb > 0)?;
            let vcores = shares.child(amount)?.whole("vCores")?;
            Some(format!("[memory={memory_mb},vcores={vcores}]"))
        };
        let weight = queue.number::<f32>("weight").filter(|weight| *weight >= 0.0);
        let (capacity, maximum) = match absolute("configuredMinResource") {
            Some(capacity) => (Some(capacity), absolute("configuredMaxResource")),
            None => (
                (weight.map(|weight| format!("{weight}w")))
                    .or(queue.text_of("capacity").map(Into::into)),
                queue.text_of("maxCapacity").map(Into::into),
            ),
        };
        self.set(path, "capacity", capacity, byte);
        self.set(path, "maximum-capacity", maximum, byte);
        let is_stopped = matches!(queue.text_of("state"), Some("STOPPED" | "DRAINING"));
        self.set(path, "state", is_stopped.then_some("STOPPED"), byte);
        let parallel = queue.whole("maxParallelApps").filter(|most| *most < i32::MAX.into());
        self.set(path, "max-parallel-apps", parallel, byte);
        let mut labels = queue.all("nodeLabels").filter(|label| !["*", ""].contains(&&*label.text));
        self.set(path, "accessible-node-labels", labels.next().map(|label| &label.text), byte);
        let priority = queue.whole("queuePriority").filter(|priority| *priority != 0);
        self.set(path, "priority", priority, byte);
        if children(queue).next().is_some() {
            self.add_children(path, queue);
        } else if queue.child("userLimitFactor").is_some() {
            self.add_leaf(path, queue, byte);
        } else {
            self.set(path, "auto-create-child-queue.enabled", Some(true), byte);
        }
    }

    fn add_leaf(&mut self, path: &str, leaf: &Element, byte: usize) {
        let am_share = leaf.number::<f32>("configuredMaxAMResourceLimit").or_else(|| {
            Some(
                (unlabelled(leaf, "capacities")?.number::<f64>("maxAMLimitPercentage")? / 100.0)
                    as f32,
            )
        });
        self.set(path, "maximum-am-resource-percent", am_share, byte);
        self.set(path, "user-limit-factor", leaf.text_of("userLimitFactor"), byte);
        self.set(path, "minimum-user-limit-percent", leaf.text_of("userLimit"), byte);
        self.set(path, "maximum-applications", leaf.whole("maxApplications"), byte);
        let policy = leaf.text_of("orderingPolicyInfo").unwrap_or("");
        let is_fair = policy.to_lowercase().starts_with("fair");
        self.set(path, "ordering-policy", is_fair.then_some("fair"), byte);
        let is_spared = self.is_preempting && leaf.text_of("preemptionDisabled") == Some("true");
        self.set(path, "disable_preemption", is_spared.then_some(true), byte);
        for user in users(leaf) {
            let key = format!("user-settings.{}.weight", user.text_of("username").unwrap_or(""));
            let weight = user.number::<f32>("userWeight").filter(|weight| *weight != 1.0);
            self.set(path, &key, weight, user.byte);
        }
        self.reply.leaves.push(LiveLeaf {
            path: printable(path),
            used_mb: used_mb(leaf),
            maximum_mb: memory_mb(leaf, "maxEffectiveCapacity"),
            am_used_mb: memory_mb(leaf, "usedAMResource"),
            am_limit_mb: memory_mb(leaf, "AMResourceLimit"),
            user_am_limit_mb: memory_mb(leaf, "userAMResourceLimit"),
            users: users(leaf).map(live_user).collect(),
        });
    }
}

fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

fn live_user(user: &Element) -> LiveUser {
    LiveUser {
        name: printable(user.text_of("username").unwrap_or("?")),
        used_mb: used_mb(user),
        limit_mb: memory_mb(user, "userResourceLimit"),
        am_used_mb: memory_mb(user, "AMResourceUsed"),
        active_apps: user.whole("numActiveApplications").unwrap_or(0),
        pending_apps: user.whole("numPendingApplications").unwrap_or(0),
    }
}
