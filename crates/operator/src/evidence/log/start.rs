//! The settings that a ResourceManager lists in its log as it starts.

use std::collections::BTreeMap;

use yarnscope_core::{naming::decimal, scene::Release};

use super::events::{amount_after, word_after};
use crate::{
    config::{ASYNCHRONOUS_KEY, MONITOR_KEY, PREEMPTION_PREFIX, PREFIX},
    evidence::release_of,
};

#[derive(Clone, Default)]
pub struct Start {
    pub release: Option<Release>,
    /// What `capacity-scheduler.xml` and `yarn-site.xml` must have said.
    pub queues: BTreeMap<String, String>,
    pub site: BTreeMap<String, String>,
    /// The queues were listed again after the first app, as they are at a refresh.
    pub is_repeated: bool,
    /// The parents whose children are being listed, below root.
    parents: Vec<String>,
    /// What has last been called initializing, which is a leaf if a capacity follows.
    named: String,
    leaf: Option<String>,
    is_complete: bool,
    is_closed: bool,
}

impl Start {
    pub fn is_asynchronous(&self) -> Option<bool> {
        self.queues.get(ASYNCHRONOUS_KEY)?.parse().ok()
    }

    pub fn has_queues(&self) -> bool {
        self.queues.contains_key(&format!("{PREFIX}root.queues"))
    }

    fn set(&mut self, path: &str, key: &str, value: &str) {
        let percent = || Some(decimal(value.parse::<f64>().ok()? * 100.0, 4));
        let (name, value) = match key {
            "capacity" => ("capacity", percent()),
            "weight" => ("capacity", Some(format!("{value}w"))),
            "maxCapacity" => ("maximum-capacity", percent()),
            "userLimit" => {
                ("minimum-user-limit-percent", Some(value.trim_end_matches(".0").into()))
            }
            "userLimitFactor" => ("user-limit-factor", Some(value.into())),
            "maxAMResourcePerQueuePercent" => ("maximum-am-resource-percent", Some(value.into())),
            "maxParallelApps" if value != i32::MAX.to_string() => {
                ("max-parallel-apps", Some(value.into()))
            }
            "state" if value == "STOPPED" => ("state", Some(value.into())),
            "preemptionDisabled" if value == "true" => ("disable_preemption", Some(value.into())),
            _ => return,
        };
        self.queues.extend(value.map(|value| (format!("{PREFIX}{path}.{name}"), value)));
    }

    /// Lists a queue among its parent's, and gives its path. Older releases log the last name alone.
    fn declare(&mut self, name: &str) -> String {
        if std::mem::take(&mut self.is_complete) || name == "root" {
            (self.queues, self.site, self.parents) = Default::default();
        }
        let above = self.parents.last().map_or("root", String::as_str);
        let path = if name == "root" || name.starts_with("root.") {
            name.into()
        } else {
            format!("{above}.{name}")
        };
        if let Some((parent, name)) = path.rsplit_once('.') {
            let names = self.queues.entry(format!("{PREFIX}{parent}.queues")).or_default();
            *names += &format!("{}{name}", if names.is_empty() { "" } else { "," });
        }
        path
    }

    /// An app has been submitted, and it is under the settings so far that it runs.
    pub(super) fn close(&mut self) {
        self.is_closed |= !self.queues.is_empty();
    }

    pub(super) fn read(&mut self, line: &str) -> Option<()> {
        const MOST_SETTINGS: usize = 200_000;
        if self.is_closed || self.queues.len() + self.site.len() > MOST_SETTINGS {
            self.is_repeated |= line.contains("Initialized queue: ") && self.has_queues();
        } else if line.contains("Initialized CapacityScheduler with") {
            self.read_scheduler(line);
        } else if line.contains("SchedulingMonitor (ProportionalCapacityPreemptionPolicy)") {
            self.site.insert(MONITOR_KEY.into(), "true".into());
        } else if let Some(name) = word_after(line, "Initializing ") {
            (self.named, self.leaf) = (name.into(), None);
        } else if let Some(name) = word_after(line, "Initialized queue: ") {
            let is_it = |path: &String| {
                path.rsplit('.').next() == name.trim_end_matches(':').rsplit('.').next()
            };
            let closed =
                self.leaf.take().is_none().then(|| self.parents.pop_if(|path| is_it(path)))??;
            // A parent without children makes them on demand.
            if !self.queues.contains_key(&format!("{PREFIX}{closed}.queues")) {
                let has_weight =
                    self.queues.get(&format!("{PREFIX}{closed}.capacity"))?.ends_with('w');
                let feature =
                    if has_weight { "auto-queue-creation-v2" } else { "auto-create-child-queue" };
                self.queues.insert(format!("{PREFIX}{closed}.{feature}.enabled"), "true".into());
            }
        } else if line.contains(", maxCapacity=") && line.contains(", absoluteMaxCapacity=") {
            let (head, fields) = line.split_once(", capacity=").or(line.split_once(", weight="))?;
            let path =
                Some(self.declare(head.rsplit(' ').next()?)).filter(|path| path != "root")?;
            let fields = &line[line.len() - fields.len() - ", capacity=".len()..];
            for (key, value) in fields.split(',').filter_map(|field| field.trim().split_once('=')) {
                self.set(&path, key, value);
            }
            self.leaf = None;
            self.parents.push(path);
        } else {
            let key = line.split_once(" = ")?.0.rsplit(' ').next()?;
            self.read_setting(key, word_after(line, " = ")?, line.contains("STARTUP_MSG"));
        }
        Some(())
    }

    fn read_setting(&mut self, key: &str, value: &str, is_banner: bool) {
        if ["capacity", "weight"].contains(&key) && !self.named.is_empty() {
            let name = std::mem::take(&mut self.named);
            self.leaf = Some(self.declare(&name));
        }
        if is_banner && key == "version" {
            self.release = release_of(value);
        } else if let Some(leaf) = self.leaf.clone() {
            self.set(&leaf, key, value);
        } else if crate::config::PREEMPTION_KEYS.contains(&key) {
            self.site.insert(format!("{PREEMPTION_PREFIX}{key}"), value.into());
        }
    }

    fn read_scheduler(&mut self, line: &str) {
        (self.is_complete, self.leaf) = (true, None);
        for (end, phrase) in [("minimum", "minimumAllocation="), ("maximum", "maximumAllocation=")]
        {
            if let Some(size) =
                amount_after(line, phrase).filter(|it| it.memory_mb > 0 && it.vcores > 0)
            {
                let key = |unit| format!("yarn.scheduler.{end}-allocation-{unit}");
                self.site.extend([
                    (key("mb"), size.memory_mb.to_string()),
                    (key("vcores"), size.vcores.to_string()),
                ]);
            }
        }
        for (key, phrase) in [
            ("resource-calculator", "calculator=class "),
            ("schedule-asynchronously.enable", "asynchronousScheduling="),
            ("per-node-heartbeat.maximum-offswitch-assignments", "offswitchPerHeartbeatLimit="),
        ] {
            self.queues.extend(
                word_after(line, phrase).map(|value| (format!("{PREFIX}{key}"), value.into())),
            );
        }
    }
}
