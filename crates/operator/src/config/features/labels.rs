//! Node labels: who may use them, and how the queues share them.

use yarnscope_core::{
    error::Result,
    scene::{ANY_LABEL, Capacity, Queue, QueueSetting, Run, Topic},
};

use super::for_each_queue;
use crate::config::{PREFIX, notes::Kind, queues::read_setting, settings::Settings};

pub fn add(settings: &mut Settings, run: &mut Run) -> Result<()> {
    let mut read = |path: &str, queue: &mut Queue| {
        let rows = QueueSetting::ALL.iter().filter(|it| it.row().topic == Some(Topic::Labels));
        rows.copied().try_for_each(|setting| {
            read_setting(settings, &format!("{PREFIX}{path}."), setting, queue)
        })
    };
    // Root has all of every label, whatever the file says.
    let mut root = Queue::default();
    read("root", &mut root)?;
    for_each_queue("root", &mut run.queues, &mut read)?;
    for (label, capacity) in &root.label_capacities {
        if matches!(capacity, Capacity::Percent(percent) if !(0.0..=100.0).contains(percent)) {
            let key = format!("{PREFIX}root.accessible-node-labels.{label}.capacity");
            let why = say!("labels-percentage-from-0");
            settings.explain(Kind::Refused, &key, why);
        }
    }
    for queue in &mut run.queues {
        // A default label is inherited only with all the parent's access.
        if queue
            .accessible_labels
            .as_ref()
            .is_none_or(|labels| labels.iter().any(|it| it == ANY_LABEL))
        {
            QueueSetting::DefaultLabel.fill(queue, &root);
        }
    }
    Ok(())
}

/// Where no node that was given has a label, the labels were more likely forgotten than lost.
pub fn note_labels_without_nodes(settings: &mut Settings, run: &Run) {
    if run.cluster.nodes.iter().any(|group| group.label.is_some()) {
        return;
    }
    let mut warn = |key: String, label: &str| {
        let why = say!("labels-requests-go-wait", label);
        let byte = settings.byte_of(&key).unwrap_or(0);
        settings.notes.explain(Kind::NoLabelledNodes, &key, why, byte);
        settings.left_out.insert(key, Topic::Labels);
    };
    for (path, queue) in run.queues_by_path() {
        if let Some(label) = queue.default_label.as_ref().filter(|label| !label.is_empty()) {
            warn(format!("{PREFIX}{path}.default-node-label-expression"), label);
        }
    }
    if let Some(label) = &run.scheduler.am_label {
        warn(crate::config::AM_LABEL_KEY.into(), label);
    }
}
