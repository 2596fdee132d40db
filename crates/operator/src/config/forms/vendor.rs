//! Files that only change a vendor's own, and what lies under them.

use super::Reader;
use crate::config::{PREFIX, notes::Kind, settings::Settings};

#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Emr,
    /// Image 2.2 made the dominant-resource calculator the default.
    Dataproc {
        is_before_2_2: bool,
    },
    /// Some lines of a file, which may or may not include the queues.
    Part,
}

/// Hadoop's stock file differs from its built-in defaults in these alone.
const STOCK: [(&str, &str); 2] = [("root.queues", "default"), ("root.default.capacity", "100")];
const DOMINANT: &str = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator";

impl Reader<'_> {
    /// Hadoop's name for a key that Dataproc or a Docker image marks with its file.
    pub(super) fn without_its_file(&mut self, key: &str) -> String {
        if let Some(("capacity-scheduler" | "yarn", name)) = key.split_once(':') {
            if !matches!(self.layer, Some(Layer::Dataproc { .. })) {
                self.layer = Some(Layer::Dataproc { is_before_2_2: false });
            }
            return name.into();
        }
        let name = match (key.split_once(".XML_"), key.split_once("_CONF_")) {
            (Some(("CAPACITY-SCHEDULER" | "YARN-SITE", name)), _) => name.into(),
            // Where a variable's name cannot hold a dot or a dash.
            (_, Some(("YARN" | "CAPACITY" | "CAPACITY_SCHEDULER" | "CAPACITY_SCHED", name))) => {
                name.replace("___", "-").replace("__", "@").replace('_', ".").replace('@', "_")
            }
            _ => return key.into(),
        };
        self.layer.get_or_insert(Layer::Part);
        name
    }

    pub(super) fn note_dataproc_image(&mut self, version: &str) {
        let mut numbers = version.split(['.', '-']).map(|number| number.parse::<u32>().ok());
        if let Some(version) = numbers.next().flatten().zip(numbers.next().flatten()) {
            self.layer = Some(Layer::Dataproc { is_before_2_2: version < (2, 2) });
        }
    }
}

/// Gives `settings` the values that the file takes for granted, and says which.
pub fn lay_under(settings: &mut Settings, layer: Option<Layer>) {
    let fair = ("root.default.ordering-policy", "fair");
    let (kind, own) = match layer {
        Some(Layer::Emr) => (Kind::OverEmr, vec![("maximum-am-resource-percent", "0.5")]),
        Some(Layer::Dataproc { is_before_2_2: true }) => (Kind::OverDataproc, vec![fair]),
        Some(Layer::Dataproc { .. }) => {
            (Kind::OverDataproc, vec![fair, ("resource-calculator", DOMINANT)])
        }
        Some(Layer::Part) if changes_the_stock_queue_alone(settings) => {
            (Kind::OverStock, Vec::new())
        }
        _ => return,
    };
    let queues = settings.written(&format!("{PREFIX}root.queues")).unwrap_or("default");
    let has_default = queues.split(',').any(|name| name.trim() == "default");
    let is_parent = settings.written(&format!("{PREFIX}root.default.queues")).is_some();
    for (name, value) in STOCK.into_iter().chain(own) {
        let key = format!("{PREFIX}{name}");
        let is_unused =
            name.starts_with("root.default.") && !has_default || name == fair.0 && is_parent;
        if !is_unused && settings.written(&key).is_none() {
            settings.add(&key, value, 0, false);
            settings.notes.assume(kind, format!("{name}={value}"));
        }
    }
}

fn changes_the_stock_queue_alone(settings: &Settings) -> bool {
    let (root, stock) = (format!("{PREFIX}root."), format!("{PREFIX}root.default."));
    settings.keys_from(PREFIX).next().is_some()
        && settings.keys_from(&root).all(|key| key.starts_with(&stock))
}
