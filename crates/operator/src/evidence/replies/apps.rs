//! What a reply of `/apps` says that each app holds and asks for, or did in its life.

use yarnscope_core::scene::Framework;

use super::{ByLabel, count, printable};
use crate::{
    config::Element,
    evidence::{Resource, Resources},
};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum State {
    /// It has yet to reach the scheduler.
    New,
    Accepted,
    #[default]
    Running,
    Failed,
    Over,
}

#[derive(Clone, Default)]
pub struct LiveApp {
    pub id: String,
    pub user: String,
    /// A full path, or before Hadoop 3.4 the leaf's name.
    pub queue: String,
    pub state: State,
    pub priority: i32,
    pub framework: Option<Framework>,
    pub diagnostics: String,
    /// `None` where neither its holdings nor its diagnostics say.
    pub is_activated: Option<bool>,
    /// `max-parallel-apps` holds it.
    pub is_parked: bool,
    pub am_size: Option<Resources>,
    pub am_label: Option<String>,
    /// What its tasks ask for unless they say otherwise.
    pub task_label: Option<String>,
    /// The id or the web address of the AM's node.
    pub am_nodes: Vec<String>,
    /// Without reservations.
    pub used: ByLabel<Resources>,
    pub reserved: ByLabel<Resources>,
    pub containers: Option<i64>,
    /// For tasks, in the order in which they are served.
    pub asks: Vec<Ask>,
    /// The total of its requests, which ACLs do not hide. Older releases lack it.
    pub pending: Option<ByLabel<Resources>>,
    pub lists_requests: bool,
    pub cluster_percent: Option<f64>,
    /// Of its submission, its launch and its end, since 1970.
    pub times_ms: [Option<i64>; 3],
    /// The MB-seconds and vcore-seconds of its whole life.
    pub totals: [Option<f64>; 2],
    /// It is in no list, and stands for what `/scheduler` counts beyond those that are.
    pub is_stand_in: bool,
    /// Its AM's size is that of its fellows.
    pub is_am_guessed: bool,
}

/// Containers of one size that an app asks for.
#[derive(Clone, Default)]
pub struct Ask {
    pub size: Resources,
    pub count: i64,
    pub label: Option<String>,
    /// Only their total is known, so one may be smaller.
    pub is_guessed: bool,
    /// They may be another app's.
    pub is_shared: bool,
}

impl LiveApp {
    pub fn read(app: &Element) -> Option<Self> {
        let state = match app.text_of("state") {
            Some("NEW" | "NEW_SAVING" | "SUBMITTED") => State::New,
            Some("ACCEPTED") => State::Accepted,
            Some("RUNNING") => State::Running,
            Some("FINISHED" | "KILLED") => State::Over,
            // A filter may have dropped the field.
            None if app.text_of("diagnostics").is_some_and(|text| {
                ["not yet activated", "Application is Activated"].iter().any(|it| text.contains(it))
            }) =>
            {
                State::Accepted
            }
            _ => State::Failed,
        };
        let by_label = |part: &str| -> ByLabel<Resources> {
            let each =
                app.all("resourceInfo").flat_map(|info| &info.children).filter_map(|usage| {
                    let amount = Resources::read(usage, part).filter(|it| it.memory_mb() > 0)?;
                    Some((printable(usage, "partitionName").unwrap_or_default(), amount))
                });
            each.collect()
        };
        let task_label = printable(app, "appNodeLabelExpression");
        // Older releases give totals alone.
        let or_total = |found: ByLabel<Resources>, memory: &str, vcores: &str| {
            let Some(memory_mb) = count(app, memory).filter(|mb| *mb > 0 && found.is_empty())
            else {
                return found;
            };
            let total = Resources::of_memory(memory_mb)
                .with(Resource::Vcores, count(app, vcores).unwrap_or(0));
            [(task_label.clone().unwrap_or_default(), total)].into()
        };
        let diagnostics =
            app.text_of("diagnostics").filter(|_| state != State::Running).unwrap_or("");
        let used = or_total(by_label("used"), "allocatedMB", "allocatedVCores");
        let (am_label, am_size) = by_label("amUsed").pop_first().unzip();
        let is_past_limits = state == State::Running
            || !used.is_empty()
            || diagnostics.contains("Application is Activated");
        let mut live = Self {
            id: printable(app, "id")?,
            user: printable(app, "user").unwrap_or_default(),
            queue: printable(app, "queue").unwrap_or_default(),
            state,
            priority: count(app, "priority").unwrap_or(0) as i32,
            framework: framework_of(app.text_of("applicationType").unwrap_or("")),
            diagnostics: diagnostics.into(),
            is_activated: (is_past_limits || diagnostics.contains("not yet activated"))
                .then_some(is_past_limits),
            am_size: am_size.or_else(|| am_in(diagnostics)),
            am_label: am_label
                .or(printable(app, "amNodeLabelExpression"))
                .filter(|label| !label.is_empty()),
            am_nodes: ["masterNodeId", "amHostHttpAddress"]
                .iter()
                .filter_map(|name| printable(app, name))
                .collect(),
            reserved: or_total(by_label("reserved"), "reservedMB", "reservedVCores"),
            used,
            task_label,
            // ACLs make it 0.
            containers: count(app, "runningContainers").filter(|count| *count > 0),
            asks: asks(app),
            pending: app.child("resourceInfo").map(|_| by_label("pending")),
            lists_requests: app.child("resourceRequests").is_some(),
            cluster_percent: app.number("clusterUsagePercentage").filter(|it| *it > 0.0),
            times_ms: ["startedTime", "launchTime", "finishedTime"]
                .map(|name| app.whole(name).filter(|ms| (1..1 << 46).contains(ms))),
            totals: ["memorySeconds", "vcoreSeconds"]
                .map(|name| app.number(name).filter(|it| *it > 0.0)),
            ..Self::default()
        };
        // If it is RUNNING, its AM is outside the cluster, and stands for one of its requests here.
        if !live.has_am() && !live.asks.is_empty() {
            let first = &mut live.asks[0];
            (live.am_size, live.am_label) = (Some(first.size.clone()), first.label.clone());
            first.count -= 1;
            live.asks.retain(|ask| ask.count > 0);
        }
        Some(live)
    }

    /// Whether the scheduler holds anything for it, or is asked to.
    pub fn is_live(&self) -> bool {
        self.state == State::Accepted
            || self.state == State::Running
                && (self.has_am() || self.lists_requests && self.am_size.is_some())
    }

    pub fn has_am(&self) -> bool {
        !self.used.is_empty()
    }

    pub fn waits(&self) -> bool {
        !self.has_am() || !self.asks.is_empty()
    }

    /// Every amount that is a whole number of minimum allocations.
    pub fn sizes_mb(&self) -> impl Iterator<Item = i64> {
        let asked = self.asks.iter().filter(|ask| ask.is_exact()).map(|ask| &ask.size);
        let am = self.am_size.iter().filter(|_| !self.is_stand_in);
        self.used.values().chain(am).chain(asked).map(Resources::memory_mb)
    }
}

impl Ask {
    fn is_exact(&self) -> bool {
        !self.is_guessed && !self.is_shared
    }
}

fn asks(app: &Element) -> Vec<Ask> {
    // Requests for a host or a rack repeat those for anywhere.
    let is_for_anywhere = |it: &&Element| it.text_of("resourceName").is_none_or(|name| name == "*");
    let mut anywhere: Vec<&Element> = app.all("resourceRequests").filter(is_for_anywhere).collect();
    anywhere.sort_by_key(|request| request.whole("priority"));
    let ask = |request: &Element| {
        Some(Ask {
            size: Resources::read(request, "capability").filter(|it| it.memory_mb() > 0)?,
            count: count(request, "numContainers").filter(|count| *count > 0)?,
            label: printable(request, "nodeLabelExpression"),
            ..Ask::default()
        })
    };
    anywhere.into_iter().filter_map(ask).collect()
}

fn am_in(diagnostics: &str) -> Option<Resources> {
    let (_, rest) = diagnostics.split_once("AM Resource Request = ")?;
    Resources::parse(&rest.chars().take(400).filter(|it| *it != ' ').collect::<String>())
}

pub fn framework_of(kind: &str) -> Option<Framework> {
    let known = [
        ("spark", Framework::Spark),
        ("flink", Framework::Flink),
        ("mapreduce", Framework::MapReduce),
    ];
    let kind = kind.to_lowercase();
    known.into_iter().find(|(name, _)| kind.contains(name)).map(|(_, framework)| framework)
}
