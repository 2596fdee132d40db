//! Checks of node labels: their names, who may use them, and how queues share them.

use std::collections::{BTreeSet, HashSet};

use super::{
    Checked, check_not_negative,
    tree::{Member, PRECISION, Tree},
};
use crate::scene::{ANY_LABEL, Capacity, Label, Queue, Run, Step, limits::*};

/// The empty name is the default partition's.
pub fn check_label(field: &str, name: &str) -> Checked {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if name.len() > MAX_NAME_CHARS || name.starts_with(['-', '_']) || !name.chars().all(is_allowed)
    {
        refuse!(
            [field],
            "labels-cannot-label-hadoop",
            name = format!("{name:?}"),
            max_name_chars = MAX_NAME_CHARS
        );
    }
    Ok(())
}

pub fn check_listed(labels: &[Label]) -> Checked {
    let mut seen = HashSet::from([""]);
    for (index, Label { name, .. }) in labels.iter().enumerate() {
        check_label("name", name).map_err(|flaw| flaw.in_item("labels", index))?;
        if !seen.insert(name) {
            refuse!(["labels", index], "labels-each-label-needs", name = format!("{name:?}"));
        }
    }
    Ok(())
}

pub fn check_count(run: &Run, tree: &Tree) -> Checked {
    let count = run.labels().len();
    let apps = run.steps.iter().filter(|step| matches!(step, Step::Submit(_))).count();
    if count > MAX_LABELS {
        refuse!(["cluster"], "labels-labels-more-than", count, max_labels = MAX_LABELS);
    }
    if count * (tree.members.len() + apps) > MAX_LABEL_FIGURES {
        refuse!(["cluster"], "labels-labels-times-queues", max_label_figures = MAX_LABEL_FIGURES);
    }
    Ok(())
}

/// The rules for each of a queue's label settings by itself.
pub fn check_settings(path: &str, queue: &Queue) -> Checked {
    for label in queue.accessible_labels.iter().flatten().filter(|label| *label != ANY_LABEL) {
        check_label("accessible_labels", label)?;
    }
    check_label("default_label", queue.default_label.as_deref().unwrap_or(""))?;
    let sizes = [
        ("label_capacities", &queue.label_capacities),
        ("label_maximum_capacities", &queue.label_maximum_capacities),
    ];
    for (field, sizes) in sizes {
        for (label, size) in sizes {
            super::check_name(field, label).and_then(|()| check_label(field, label))?;
            match size {
                Capacity::Percent(0.0..=100.0) => {}
                Capacity::Weight(0.0..=10_000.0) if field == "label_capacities" => {}
                Capacity::Absolute { memory_mb: 0..0x4000_0000_0000, vcores: 0..=0x7fff_ffff } => {}
                _ => refuse!([field, &**label], "labels-out-range-label", size, path, label),
            }
        }
    }
    for (label, &percent) in &queue.label_am_percents {
        super::check_name("label_am_percents", label)
            .and_then(|()| check_label("label_am_percents", label))?;
        check_not_negative("label_am_percents", percent)?;
    }
    Ok(())
}

/// What the queue may use; `None` is every label.
pub fn access(tree: &Tree, member: usize) -> Option<&[String]> {
    listed(tree.ancestry(member))
}

fn listed<'a>(mut ancestry: impl Iterator<Item = &'a Member>) -> Option<&'a [String]> {
    let nearest = ancestry
        .find_map(|it| it.settings.accessible_labels.as_deref().filter(|_| it.path != "root"));
    nearest.filter(|labels| !labels.iter().any(|label| label == ANY_LABEL))
}

pub fn check_member(tree: &Tree, member: usize) -> Checked {
    let Member { path, settings, children, .. } = &tree.members[member];
    if let (Some(own), Some(above)) =
        (&settings.accessible_labels, listed(tree.ancestry(member).skip(1)))
        && let Some(label) = own.iter().find(|label| !above.contains(label))
    {
        refuse!(["accessible_labels"], "labels-cannot-use-label", path, label);
    }
    if let Some(label) = settings.default_label.as_ref().filter(|label| !label.is_empty())
        && settings.is_leaf()
        && children.is_empty()
        && access(tree, member).is_some_and(|labels| !labels.contains(label))
    {
        refuse!(["default_label"], "labels-default-label-not", label, path);
    }
    let is_absolute =
        |capacity: Option<&Capacity>| matches!(capacity, Some(Capacity::Absolute { .. }));
    for label in settings.configured_labels().into_iter().filter(|_| member != 0) {
        if is_absolute(settings.label_capacities.get(label))
            != is_absolute(settings.capacity.as_ref())
        {
            refuse!(["label_capacities"], "labels-must-absolute-capacities", path, label);
        }
    }
    let labels: BTreeSet<&str> = match member {
        0 => tree.members.iter().flat_map(|it| it.settings.configured_labels()).collect(),
        _ => settings.configured_labels(),
    };
    labels
        .into_iter()
        .filter(|_| !children.is_empty())
        .try_for_each(|label| check_shares(tree, member, label))
}

fn check_shares(tree: &Tree, parent: usize, label: &str) -> Checked {
    let Member { path, settings, children, .. } = &tree.members[parent];
    let children = || children.iter().map(|&child| &tree.members[child].settings);
    let percent = |capacity: Option<&Capacity>| match capacity {
        Some(Capacity::Percent(percent)) => *percent,
        _ => 0.0,
    };
    let has = |is_kind: &dyn Fn(&Capacity) -> bool| {
        children()
            .flat_map(|it| it.capacity.iter().chain(it.label_capacities.get(label)))
            .any(is_kind)
    };
    let has_weights = has(&|it| matches!(it, Capacity::Weight(_)));
    if has_weights && has(&|it| percent(Some(it)) > 0.0) {
        refuse!(["queues"], "labels-children-mix-percentages", path, label);
    }
    if has_weights || has(&|it| matches!(it, Capacity::Absolute { .. })) {
        return Ok(());
    }
    let sum: f32 = children().map(|it| percent(it.label_capacities.get(label)) / 100.0).sum();
    let is_weighted = matches!(settings.capacity, Some(Capacity::Weight(_)));
    let own = if parent == 0 { 1.0 } else { percent(settings.label_capacities.get(label)) / 100.0 };
    let is_whole = (1.0 - sum).abs() <= PRECISION;
    if is_whole && own == 0.0 && !is_weighted {
        refuse!(["label_capacities"], "labels-0-label-children", path, label);
    }
    if !is_whole && (sum > PRECISION || own > PRECISION) {
        let sum = (f64::from(sum) * 1e5).round() / 1e3;
        refuse!(["queues"], "labels-capacities-children-label", path, label, sum);
    }
    Ok(())
}
