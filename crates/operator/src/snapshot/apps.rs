//! What a reply of `/apps` says that each app holds and asks for.

use yarnscope_core::scene::Framework;

use super::{ByLabel, Resource, Resources, count, printable};
use crate::config::Element;

#[derive(Clone, Default)]
pub struct LiveApp {
    pub id: String,
    pub user: String,
    /// A full path, or before Hadoop 3.4 the leaf's name.
    pub queue: String,
    pub priority: i32,
    pub framework: Option<Framework>,
    pub diagnostics: String,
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
    /// In the order in which they are served.
    pub asks: Vec<Ask>,
}

/// Containers of one size that an app asks for.
#[derive(Clone)]
pub struct Ask {
    pub size: Resources,
    pub count: i64,
    pub label: Option<String>,
}

pub fn usages(app: &Element) -> Vec<&Element> {
    app.all("resourceInfo").flat_map(|info| &info.children).collect()
}

pub fn asks(app: &Element) -> Vec<Ask> {
    // Requests for a host or a rack repeat those for anywhere.
    let mut anywhere: Vec<&Element> = app
        .all("resourceRequests")
        .filter(|it| it.text_of("resourceName").is_none_or(|name| name == "*"))
        .collect();
    anywhere.sort_by_key(|request| request.whole("priority"));
    let ask = |request: &Element| {
        Some(Ask {
            size: Resources::read(request, "capability").filter(|it| it.memory_mb() > 0)?,
            count: count(request, "numContainers").filter(|count| *count > 0)?,
            label: printable(request, "nodeLabelExpression"),
        })
    };
    anywhere.into_iter().filter_map(ask).collect()
}

impl LiveApp {
    /// `None` for an app that the scheduler does not have: one that is over, or has yet to reach it.
    pub fn read(app: &Element) -> Option<Self> {
        let is_running = match app.text_of("state")? {
            "RUNNING" => true,
            "ACCEPTED" => false,
            _ => return None,
        };
        let by_label = |part: &str| -> ByLabel<Resources> {
            let each = usages(app).into_iter().filter_map(|usage| {
                let amount = Resources::read(usage, part).filter(|it| it.memory_mb() > 0)?;
                Some((printable(usage, "partitionName").unwrap_or_default(), amount))
            });
            each.collect()
        };
        // Older releases give totals alone.
        let or_total = |found: ByLabel<Resources>, memory: &str, vcores: &str| {
            let Some(memory_mb) = count(app, memory).filter(|mb| *mb > 0 && found.is_empty())
            else {
                return found;
            };
            let total = Resources::of_memory(memory_mb)
                .with(Resource::Vcores, count(app, vcores).unwrap_or(0));
            [(printable(app, "appNodeLabelExpression").unwrap_or_default(), total)].into()
        };
        let diagnostics = app.text_of("diagnostics").unwrap_or("");
        let (am_label, am_size) = by_label("amUsed").pop_first().unzip();
        let mut live = Self {
            id: printable(app, "id")?,
            user: printable(app, "user").unwrap_or("unknown".into()),
            queue: printable(app, "queue").unwrap_or_default(),
            priority: count(app, "priority").unwrap_or(0) as i32,
            framework: framework_of(app.text_of("applicationType").unwrap_or("")),
            diagnostics: if is_running { String::new() } else { diagnostics.into() },
            am_size: am_size.or_else(|| am_in(diagnostics)),
            am_label: (am_label.or(printable(app, "amNodeLabelExpression")))
                .filter(|label| !label.is_empty()),
            task_label: printable(app, "appNodeLabelExpression"),
            am_nodes: ["masterNodeId", "amHostHttpAddress"]
                .iter()
                .filter_map(|name| printable(app, name))
                .collect(),
            used: or_total(by_label("used"), "allocatedMB", "allocatedVCores"),
            reserved: or_total(by_label("reserved"), "reservedMB", "reservedVCores"),
            containers: count(app, "runningContainers"),
            asks: asks(app),
        };
        if live.used.is_empty() && is_running {
            // Its AM runs outside the cluster, and stands for one of its requests here.
            live.diagnostics = "Application is Activated".into();
        }
        if live.used.is_empty() && !live.asks.is_empty() {
            let first = &mut live.asks[0];
            (live.am_size, live.am_label) = (Some(first.size.clone()), first.label.clone());
            first.count -= 1;
            live.asks.retain(|ask| ask.count > 0);
        }
        let is_idle = is_running && live.used.is_empty() && asks(app).is_empty();
        (!is_idle).then_some(live)
    }

    pub fn has_am(&self) -> bool {
        !self.used.is_empty()
    }

    pub fn is_activated(&self) -> bool {
        self.has_am() || self.diagnostics.contains("Application is Activated")
    }

    pub fn waits(&self) -> bool {
        !self.has_am() || !self.asks.is_empty()
    }

    /// Every amount that is a whole number of minimum allocations.
    pub fn sizes_mb(&self) -> impl Iterator<Item = i64> {
        let asked = self.asks.iter().map(|ask| &ask.size);
        self.used.values().chain(&self.am_size).chain(asked).map(Resources::memory_mb)
    }
}

fn am_in(diagnostics: &str) -> Option<Resources> {
    let (_, rest) = diagnostics.split_once("AM Resource Request = ")?;
    Resources::parse(&rest.chars().take(400).filter(|it| *it != ' ').collect::<String>())
}

fn framework_of(kind: &str) -> Option<Framework> {
    let known = [
        ("spark", Framework::Spark),
        ("flink", Framework::Flink),
        ("mapreduce", Framework::MapReduce),
    ];
    let kind = kind.to_lowercase();
    known.into_iter().find(|(name, _)| kind.contains(name)).map(|(_, framework)| framework)
}
