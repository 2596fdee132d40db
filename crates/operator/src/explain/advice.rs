//! The next steps that messages and replies share. With no workload to play, none is proved.

use yarnscope_core::vocabulary::Verdict;
use yarnscope_words::Language;

use crate::snapshot::Resource;

/// What to change for a gate. `label` is that of the partition whose figures failed it.
pub fn for_gate(verdict: Verdict, label: Option<&str>, language: Language) -> String {
    let prefix = label.map_or(String::new(), |label| format!("accessible-node-labels.{label}."));
    match verdict {
        Verdict::QueueAmLimit => tr!(language, "advice-wait-one-queues", prefix),
        Verdict::UserAmLimit => tr!(language, "advice-raise-queues-user", prefix),
        Verdict::UserLimit => tr!(language, "advice-raise-queues-user-limit"),
        Verdict::QueueMaximum => tr!(language, "advice-raise-maximum-capacity", prefix),
        Verdict::MaxParallelApps => tr!(language, "advice-starts-when-another"),
        Verdict::NoNodes => tr!(language, "advice-no-queue-setting"),
        _ => tr!(language, "advice-room-comes-when"),
    }
}

/// For a queue whose limit in a partition is 0.
pub fn for_no_share(label: Option<&str>, language: Language) -> String {
    match label {
        Some(label) => tr!(language, "advice-either-queue-no", label),
        None => tr!(language, "advice-either-queues-capacity"),
    }
}

/// Says so where something other than memory binds.
pub fn for_resources(binding: &[Resource], language: Language) -> Option<String> {
    match binding.iter().find(|resource| !resource.is_modelled()).or(binding.first())? {
        Resource::Memory => None,
        Resource::Vcores => Some(tr!(language, "advice-vcores-bind-not")),
        Resource::Other(name) => Some(tr!(language, "advice-binds-which-yarnscope", name)),
    }
}

pub fn on_label(label: Option<&str>, language: Language) -> String {
    label.map_or(String::new(), |label| tr!(language, "advice-nodes-labelled", label))
}

pub fn simulate(language: Language) -> &'static str {
    phrase!(language, "advice-tested-value-run")
}

pub fn fetch_scheduler(language: Language) -> &'static str {
    phrase!(language, "advice-settle-save-resourcemanagers")
}

pub fn fetch_diagnostics(app: Option<&str>, language: Language) -> String {
    let app = app.unwrap_or("ID");
    tr!(language, "advice-cause-diagnostics-row", app)
}

pub fn other_scheduler(language: Language) -> &'static str {
    phrase!(language, "advice-cluster-runs-fair")
}
