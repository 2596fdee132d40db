//! The configuration that a reply of `/scheduler` implies.

use super::{Live, LiveQueue, children, partitions, users};
use crate::{
    config::{Element, PREFIX},
    evidence::Resources,
};

pub fn settings(live: &Live, root: &Element) -> Vec<(String, String, usize)> {
    let mut writer =
        Writer { live, queues: live.queues.iter(), found: Vec::new(), byte: root.byte };
    writer.add_children("root", root);
    let dominant = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";
    let mut set = |key: &str, value: String| writer.found.push((key.into(), value, root.byte));
    if live.counts_vcores {
        set(&format!("{PREFIX}resource-calculator"), dominant.into());
    }
    if let Some(largest) = live.largest.filter(|it| it.memory_mb >= 1024) {
        set("yarn.scheduler.maximum-allocation-mb", largest.memory_mb.to_string());
        set("yarn.scheduler.maximum-allocation-vcores", largest.vcores.to_string());
    }
    writer.found
}

struct Writer<'a> {
    live: &'a Live,
    /// Those that are still to come.
    queues: std::slice::Iter<'a, LiveQueue>,
    found: Vec<(String, String, usize)>,
    byte: usize,
}

impl Writer<'_> {
    fn set(&mut self, path: &str, key: &str, value: Option<impl ToString>) {
        self.found.extend(
            value.map(|value| (format!("{PREFIX}{path}.{key}"), value.to_string(), self.byte)),
        );
    }

    fn add_children(&mut self, path: &str, parent: &Element) {
        let mut names = Vec::new();
        for element in children(parent) {
            let Some(queue) = self.queues.next() else { break };
            self.add_queue(queue, element);
            names.push(&queue.path[path.len() + 1..]);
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
        self.byte = parent.byte;
        if (is_unshared
            || parent.text_of("autoCreateChildQueueEnabled") == Some("true") && shares > 0.0)
            && parent.text_of("mode") != Some("absolute")
            && let rest @ 0.05..=100.0 = 100.0 - shares
        {
            let spare = format!("{path}.not-yet-created");
            self.set(&spare, "capacity", Some(rest));
            self.set(&spare, "auto-create-child-queue.enabled", Some(true));
            names.push("not-yet-created");
        }
        self.set(path, "queues", Some(names.join(",")));
    }

    /// The capacity and the maximum, as they would be written.
    fn add_shares(&mut self, path: &str, shares: &Element, percents: &Element) {
        let absolute = |name: &str| {
            let amount = Resources::read(shares, name).filter(|it| it.memory_mb() > 0)?;
            Some(format!("[memory={},vcores={}]", amount.memory_mb(), amount.vcores()))
        };
        let weight = percents.number::<f32>("weight").filter(|weight| *weight >= 0.0);
        let share = weight
            .map(|weight| format!("{weight}w"))
            .or(percents.text_of("capacity").map(Into::into));
        let (capacity, maximum) = match absolute("configuredMinResource") {
            Some(capacity) => (Some(capacity), absolute("configuredMaxResource")),
            None => (share, percents.text_of("maxCapacity").map(Into::into)),
        };
        self.set(path, "capacity", capacity);
        self.set(path, "maximum-capacity", maximum);
    }

    fn add_queue(&mut self, queue: &LiveQueue, element: &Element) {
        let path = &queue.path;
        self.byte = element.child("queueName").unwrap_or(element).byte;
        let mut labelled = partitions(element, "capacities");
        let shares = labelled.remove("").unwrap_or(element);
        self.add_shares(path, shares, element);
        let is_stopped = matches!(element.text_of("state"), Some("STOPPED" | "DRAINING"));
        self.set(path, "state", is_stopped.then_some("STOPPED"));
        self.set(
            path,
            "max-parallel-apps",
            element.whole("maxParallelApps").filter(|most| *most < i32::MAX.into()),
        );
        let names: Vec<&str> = element.all("nodeLabels").map(|label| label.text.trim()).collect();
        let is_named = !names.contains(&"*") && names.iter().any(|name| !name.is_empty());
        self.set(path, "accessible-node-labels", is_named.then(|| names.join(",")));
        let default = element.text_of("defaultNodeLabelExpression");
        self.set(path, "default-node-label-expression", default.filter(|it| !it.starts_with('<')));
        let am_share = |shares: &Element| {
            Some(
                (shares.number::<f64>("maxAMLimitPercentage").filter(|_| queue.is_leaf)? / 100.0)
                    as f32,
            )
        };
        for (label, shares) in labelled {
            // A queue that sets nothing for a label reports a maximum of 100% there, and of 0 MB.
            let has_nothing = self.live.totals.contains_key(&label)
                && queue.maximum.get(&label).is_some_and(|it| it.memory_mb() == 0);
            if shares.number::<f32>("maxCapacity") > Some(0.0) && !has_nothing {
                let path = &format!("{path}.accessible-node-labels.{label}");
                self.add_shares(path, shares, shares);
                self.set(path, "maximum-am-resource-percent", am_share(shares));
            }
        }
        let own_largest = Resources::read(element, "maximumAllocation").map(|it| it.memory_mb());
        let own_largest = own_largest
            .filter(|mb| *mb > 0 && Some(*mb) < self.live.largest.map(|it| it.memory_mb));
        self.set(path, "maximum-allocation-mb", own_largest);
        self.set(
            path,
            "priority",
            element.whole("queuePriority").filter(|priority| *priority != 0),
        );
        if children(element).next().is_some() {
            return self.add_children(path, element);
        } else if !queue.is_leaf {
            return self.set(path, "auto-create-child-queue.enabled", Some(true));
        }
        self.set(
            path,
            "maximum-am-resource-percent",
            element.number("configuredMaxAMResourceLimit").or(am_share(shares)),
        );
        self.set(path, "user-limit-factor", element.text_of("userLimitFactor"));
        self.set(path, "minimum-user-limit-percent", element.text_of("userLimit"));
        self.set(path, "maximum-applications", element.whole("maxApplications"));
        self.set(path, "ordering-policy", queue.is_fair.then_some("fair"));
        let is_spared =
            self.live.is_preempting && element.text_of("preemptionDisabled") == Some("true");
        self.set(path, "disable_preemption", is_spared.then_some(true));
        for user in users(element) {
            let key = format!("user-settings.{}.weight", user.text_of("username").unwrap_or(""));
            self.set(path, &key, user.number::<f32>("userWeight").filter(|weight| *weight != 1.0));
        }
    }
}
