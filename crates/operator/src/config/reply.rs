//! A saved reply of the ResourceManager, and the configuration that `/scheduler`'s figures imply.

use std::sync::Arc;

use yarnscope_core::{
    error::{Problem, Result},
    policy::Amount,
    scene::NodeGroup,
    source::Source,
};

use super::{PREFIX, body_of, element::Element};

/// What a `/scheduler` reply says that no setting does.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// Equal nodes that add up to each partition. Empty where the reply gives no size.
    pub nodes: Vec<NodeGroup>,
}

/// Keys and values, each with the byte that it was worked out from.
type Found = Vec<(String, String, usize)>;

impl Reply {
    /// The reply, and the settings that its figures imply. `None` for any other document.
    pub fn read(document: &Element) -> Option<(Self, Found)> {
        let root = scheduler_info(document)?;
        let largest_mb = amount(root, "maximumAllocation").map(|it| it.memory_mb);
        let mut reader =
            Reader { is_preempting: is_preempting(root), largest_mb, ..Reader::default() };
        reader.add_children("root", root);
        let mut set = |key: &str, value: String| reader.found.push((key.into(), value, root.byte));
        if counts_vcores(root) {
            let dominant = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
            set(&format!("{PREFIX}resource-calculator"), dominant.into());
        }
        let largest =
            amount(root, "maximumAllocation").filter(|it| it.memory_mb >= 1024 && it.vcores > 0);
        if let Some(Amount { memory_mb, vcores }) = largest {
            set("yarn.scheduler.maximum-allocation-mb", memory_mb.to_string());
            set("yarn.scheduler.maximum-allocation-vcores", vcores.to_string());
        }
        let nodes = cluster_of(root).and_then(|all| equal_nodes(all, largest.unwrap_or_default()));
        let labelled = labelled(root).filter_map(|(label, shares)| {
            let all = amount(shares, "effectiveMaxResource").filter(|it| it.memory_mb > 0)?;
            let group = equal_nodes(all, largest.unwrap_or_default())?;
            Some(NodeGroup { label: Some(label.into()), ..group })
        });
        Some((Self { nodes: nodes.into_iter().chain(labelled).collect() }, reader.found))
    }
}

/// Whether the text opens as one of the replies that `explain` reads.
pub fn is_announced(text: &str) -> bool {
    let body = body_of(text).1;
    let body = body.strip_prefix("<?xml").and_then(|it| it.split_once('>')).map_or(body, |it| it.1);
    let mut words =
        body.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
    let names = ["scheduler", "apps", "app", "nodes", "node", "clusterMetrics"];
    body.trim_start().starts_with(['{', '<']) && words.next().is_some_and(|it| names.contains(&it))
}

/// The text as a tree, if it is JSON or XML. Only for a reply is it an error to be malformed.
pub fn document_of(source: &Arc<Source>) -> Result<Option<Element>> {
    let (start, body) = body_of(&source.text);
    let document = match body.chars().next() {
        Some('<') => Element::from_xml(body),
        Some('{' | '[') => Element::from_json(body),
        _ => return Ok(None),
    };
    match document {
        Ok(mut document) => {
            if let Some((problem, byte)) = other_scheduler(&document) {
                return Err(problem.discreetly_at(source, start + byte));
            }
            // JSON has an empty list as null, which leaves no element.
            let empty = document.children.iter_mut().find(|outer| outer.children.is_empty());
            if let Some(outer) = empty.filter(|_| is_announced(body) && body.starts_with('{')) {
                let name = body.split('"').nth(1).unwrap_or("").into();
                outer.children.push(Element { name, ..Element::default() });
            }
            Ok(Some(document))
        }
        Err((cause, byte)) if is_announced(body) => {
            Err(Problem::new(cause).discreetly_at(source, start + byte))
        }
        Err(_) => Ok(None),
    }
}

pub fn gives_nodes(source: &Arc<Source>) -> bool {
    let reply = document_of(source).ok().flatten().and_then(|document| Reply::read(&document));
    reply.is_some_and(|(reply, _)| !reply.nodes.is_empty())
}

pub fn scheduler_info(document: &Element) -> Option<&Element> {
    let outer = document.child("").unwrap_or(document);
    outer.child("scheduler").unwrap_or(outer).child("schedulerInfo")
}

/// Scheduling by memory alone leaves every limit a token vcore.
pub fn counts_vcores(queue: &Element) -> bool {
    amount(queue, "AMResourceLimit").is_some_and(|limit| limit.vcores > 1)
        || users(queue)
            .filter_map(|user| amount(user, "userResourceLimit"))
            .any(|limit| limit.vcores > 1)
        || children(queue).any(counts_vcores)
}

/// The default partition: as root gives it, or else from a queue's amount and its share.
pub fn cluster_of(root: &Element) -> Option<Amount> {
    let whole = |part: Amount, percent: f64| {
        let scaled = part.map(|value| (value as f64 * 100.0 / percent).round().min(1e12) as i64);
        (percent > 0.0 && part.memory_mb > 0).then_some(scaled)
    };
    let by_share = |part: &str, share: &str| {
        let each = children(root)
            .filter_map(|queue| Some((amount(queue, part)?, queue.number::<f64>(share)?)));
        let (part, percent) = each.max_by(|left, right| left.1.total_cmp(&right.1))?;
        whole(part, percent)
    };
    (unlabelled(root, "capacities")
        .and_then(|it| whole(amount(it, "effectiveMaxResource")?, 100.0)))
    .or_else(|| by_share("maxEffectiveCapacity", "absoluteMaxCapacity"))
    .or_else(|| Some(Amount { vcores: 0, ..by_share("resourcesUsed", "absoluteUsedCapacity")? }))
}

/// The most nodes of at least 16 GB that divide the cluster evenly and hold the largest container.
fn equal_nodes(cluster: Amount, largest: Amount) -> Option<NodeGroup> {
    let most = (cluster.memory_mb / largest.memory_mb.max(16 * 1024)).clamp(1, 10_000);
    let divides = |count: &i64| {
        cluster.memory_mb % (count * 1024) == 0
            && cluster.vcores % count == 0
            && cluster.vcores / count >= largest.vcores
    };
    let count = (most.div_euclid(4).max(1)..=most).rev().find(divides).unwrap_or(most);
    let group = format!("{count}x{}m", cluster.memory_mb / count);
    let group = super::parse_nodes(&group).ok()?;
    let vcores = u32::try_from(cluster.vcores / count).ok().filter(|vcores| *vcores > 0);
    Some(NodeGroup { vcores: vcores.unwrap_or(group.vcores), ..group })
}

/// The refusal of a reply from any scheduler but ours, and the byte that names it.
pub fn other_scheduler(document: &Element) -> Option<(Problem, usize)> {
    let kind = scheduler_info(document)?.child("type")?;
    let name = match kind.text.trim() {
        "fairScheduler" => "Fair",
        "fifoScheduler" => "FIFO",
        _ => return None,
    };
    let problem = Problem::new(say!("reply-cluster-runs-scheduler", name));
    Some((problem.help(said!("reply-yarnscope-models-capacity")), kind.byte))
}

#[derive(Default)]
struct Reader {
    found: Found,
    /// With preemption off, every queue says that it is disabled.
    is_preempting: bool,
    /// The cluster's maximum allocation.
    largest_mb: Option<i64>,
}

pub fn is_preempting(queue: &Element) -> bool {
    queue.text_of("preemptionDisabled") == Some("false") || children(queue).any(is_preempting)
}

pub fn children(queue: &Element) -> impl Iterator<Item = &Element> {
    queue.all("queues").flat_map(|list| list.all("queue"))
}

pub fn users(queue: &Element) -> impl Iterator<Item = &Element> {
    queue.all("users").flat_map(|list| list.all("user"))
}

/// The entry of the partition without a label, in a list by partition.
fn unlabelled<'a>(owner: &'a Element, list: &str) -> Option<&'a Element> {
    let mut partitions = owner.child(list)?.children.iter();
    partitions.find(|partition| partition.text_of("partitionName").unwrap_or("").is_empty())
}

/// A queue's shares of each label.
fn labelled(queue: &Element) -> impl Iterator<Item = (&str, &Element)> {
    let all = queue.all("capacities").flat_map(|list| &list.children);
    all.filter_map(|shares| {
        Some((shares.text_of("partitionName").filter(|it| !it.is_empty())?, shares))
    })
}

/// The capacity and the maximum, as they would be written.
fn written_shares(shares: &Element, percents: &Element) -> [Option<String>; 2] {
    let absolute = |name: &str| {
        let Amount { memory_mb, vcores } = amount(shares, name).filter(|it| it.memory_mb > 0)?;
        Some(format!("[memory={memory_mb},vcores={vcores}]"))
    };
    let weight = percents.number::<f32>("weight").filter(|weight| *weight >= 0.0);
    match absolute("configuredMinResource") {
        Some(capacity) => [Some(capacity), absolute("configuredMaxResource")],
        None => [
            weight
                .map(|weight| format!("{weight}w"))
                .or(percents.text_of("capacity").map(Into::into)),
            percents.text_of("maxCapacity").map(Into::into),
        ],
    }
}

fn amount(owner: &Element, name: &str) -> Option<Amount> {
    let amount = owner.child(name)?;
    // Clamped, so that no sum of a damaged reply's figures overflows.
    Some(
        Amount::new(amount.whole("memory")?, amount.whole("vCores").unwrap_or(0))
            .map(|it| it.clamp(0, 1 << 40)),
    )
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
        // Queues created on demand need not use up their parent's share. Nor need any, where
        // allow-zero-capacity-sum lets all have none.
        let shares: f32 =
            children(parent).filter_map(|queue| queue.number::<f32>("capacity")).sum();
        let has_percentages = children(parent).all(|queue| {
            queue.number::<f32>("weight").is_none_or(|weight| weight < 0.0)
                && queue.text_of("mode") != Some("absolute")
        });
        let is_unshared = shares == 0.0
            && !names.is_empty()
            && has_percentages
            && parent.number("capacity") > Some(0.0);
        if (is_unshared
            || parent.text_of("autoCreateChildQueueEnabled") == Some("true") && shares > 0.0)
            && parent.text_of("mode") != Some("absolute")
            && let rest @ 0.05..=100.0 = 100.0 - shares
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
        let [capacity, maximum] = written_shares(shares, queue);
        self.set(path, "capacity", capacity, byte);
        self.set(path, "maximum-capacity", maximum, byte);
        let is_stopped = matches!(queue.text_of("state"), Some("STOPPED" | "DRAINING"));
        self.set(path, "state", is_stopped.then_some("STOPPED"), byte);
        let parallel = queue.whole("maxParallelApps").filter(|most| *most < i32::MAX.into());
        self.set(path, "max-parallel-apps", parallel, byte);
        self.add_labels(path, queue, byte);
        let own_largest = amount(queue, "maximumAllocation").map(|it| it.memory_mb);
        let own_largest = own_largest.filter(|mb| *mb > 0 && Some(*mb) < self.largest_mb);
        self.set(path, "maximum-allocation-mb", own_largest, byte);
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

    fn add_labels(&mut self, path: &str, queue: &Element, byte: usize) {
        let names: Vec<&str> = queue.all("nodeLabels").map(|label| label.text.trim()).collect();
        let is_named = !names.contains(&"*") && names.iter().any(|name| !name.is_empty());
        self.set(path, "accessible-node-labels", is_named.then(|| names.join(",")), byte);
        let default = queue.text_of("defaultNodeLabelExpression");
        self.set(
            path,
            "default-node-label-expression",
            default.filter(|it| !it.starts_with('<')),
            byte,
        );
        for (label, shares) in labelled(queue) {
            if shares.number::<f32>("maxCapacity").is_none_or(|percent| percent <= 0.0) {
                continue;
            }
            let [capacity, maximum] = written_shares(shares, shares);
            let am_share = shares.number::<f32>("maxAMLimitPercentage").map(|it| it / 100.0);
            let am_share = am_share.filter(|_| queue.child("userLimitFactor").is_some());
            let path = &format!("{path}.accessible-node-labels.{label}");
            self.set(path, "capacity", capacity, byte);
            self.set(path, "maximum-capacity", maximum, byte);
            self.set(path, "maximum-am-resource-percent", am_share, byte);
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
    }
}
