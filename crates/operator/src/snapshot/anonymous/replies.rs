//! A reply as JSON that has only the fields which are read.

use serde_json::{Map, Number, Value, json};

use super::aliases::Aliases;
use crate::{
    config::Element,
    evidence::replies::{Kind, Reply, is_app, is_node},
};

const NUMBERS: &str = "absoluteMaxCapacity absoluteUsedCapacity activeNodes allocatedMB allocatedVCores appsPending containersPending \
    availMemoryMB availableMB availableVirtualCores capacity clusterUsagePercentage \
    configuredMaxAMResourceLimit finishedTime launchTime lostNodes maxAMLimitPercentage maxApplications \
    maxCapacity maxParallelApps memory memorySeconds numActiveApplications numApplications numContainers \
    numPendingApplications pendingContainers pendingMB priority queuePriority reservedMB reservedVCores \
    runningContainers startedTime unhealthyNodes usedMemoryMB usedVirtualCores userLimit userLimitFactor \
    userWeight vCores value vcoreSeconds weight";
const SWITCHES: &str = "autoCreateChildQueueEnabled exclusivity isActive preemptionDisabled";
const OBJECTS: &str = "AMResourceLimit AMResourceUsed amLimit amUsed availableResource capability capacities \
    configuredMaxResource configuredMinResource effectiveMaxResource effectiveMinResource \
    maxEffectiveCapacity maximumAllocation pending queues reserved resourceInfo resourceInformations \
    resources resourcesUsed totalResource used usedAMResource usedResource userAMResourceLimit \
    userResourceLimit users";
const LISTS: &str = "nodeLabels queue queueCapacitiesByPartition resourceInformation resourceRequests \
    resourceUsagesByPartition user";
const STATES: &str = "ACCEPTED DECOMMISSIONED DECOMMISSIONING DRAINING FAILED FINISHED KILLED LOST NEW \
    NEW_SAVING REBOOTED RUNNING SHUTDOWN STOPPED SUBMITTED UNHEALTHY";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// The first of `words` that `text` holds.
fn word_in(text: &str, words: &[&'static str]) -> Option<&'static str> {
    words.iter().copied().find(|word| text.to_lowercase().contains(&word.to_lowercase()))
}

impl Aliases {
    pub(super) fn reply(&mut self, reply: &Reply) -> Value {
        let items = Vec::from_iter(reply.items().into_iter().map(|it| self.object(it)));
        match reply.kind {
            Kind::Scheduler => json!({"scheduler": {"schedulerInfo": items.first()}}),
            Kind::Apps => json!({"apps": {"app": items}}),
            Kind::Nodes => json!({"nodes": {"node": items}}),
            Kind::Labels => json!({"nodeLabelInfo": items}),
            Kind::Metrics => json!({"clusterMetrics": items.first()}),
        }
    }

    fn object(&mut self, owner: &Element) -> Value {
        let is_created =
            owner.text_of("creationMethod").is_some_and(|it| it.starts_with("dynamic"))
                || owner.text_of("isAutoCreatedLeafQueue") == Some("true");
        // Such a queue is named after a user or a group, who may have no app now.
        if let Some(name) = owner.text_of("queueName").filter(|_| is_created) {
            self.user(name.rsplit('.').next().unwrap_or(name));
        }
        let mut fields = Map::new();
        for field in &owner.children {
            let Some(value) = self.field(owner, field) else { continue };
            if is_among(LISTS, &field.name) && !is_app(owner) || field.name == "resourceRequests" {
                let list = fields.entry(&field.name).or_insert(json!([]));
                list.as_array_mut().into_iter().for_each(|list| list.push(value.clone()));
            } else {
                fields.insert(field.name.clone(), value);
            }
        }
        fields.into()
    }

    fn field(&mut self, owner: &Element, field: &Element) -> Option<Value> {
        let text = field.text.trim();
        Some(match &*field.name {
            name if is_among(NUMBERS, name) => Value::Number(text.parse::<Number>().ok()?),
            name if is_among(SWITCHES, name) => text.parse::<bool>().ok()?.into(),
            "id" if is_app(owner) => self.app(text).into(),
            "user" if is_app(owner) => self.user(text).into(),
            "queue" if is_app(owner) => self.queue(text).into(),
            "id" if is_node(owner) => self.host(text).into(),
            "amHostHttpAddress" | "masterNodeId" | "nodeHTTPAddress" | "resourceName" => {
                self.host(text).into()
            }
            "username" => self.user(text).into(),
            "queueName" => self.queue(text).into(),
            "amNodeLabelExpression"
            | "appNodeLabelExpression"
            | "defaultNodeLabelExpression"
            | "nodeLabelExpression"
            | "nodeLabels"
            | "partitionName" => self.label(text).into(),
            "name" if owner.child("exclusivity").is_some() => self.label(text).into(),
            "name" if owner.name == "resourceInformation" => self.resource(text).into(),
            "state" if is_among(STATES, text) => text.into(),
            "type" => {
                word_in(text, &["capacitySchedulerLeafQueueInfo", "capacityScheduler"])?.into()
            }
            "mode" => word_in(text, &["absolute", "percentage", "weight"])?.into(),
            "orderingPolicyInfo" => word_in(text, &["fair", "fifo"])?.into(),
            "applicationType" => word_in(text, &["SPARK", "FLINK", "MAPREDUCE"])?.into(),
            "diagnostics" => self.diagnostics(text).into(),
            "version" => {
                let numbers = text
                    .split(['.', '-'])
                    .take(2)
                    .map(|part| part.parse::<u8>().ok().map(|it| it.to_string()));
                numbers.collect::<Option<Vec<_>>>()?.join(".").into()
            }
            name if is_among(OBJECTS, name) || is_among(LISTS, name) => self.object(field),
            _ => return None,
        })
    }
}
