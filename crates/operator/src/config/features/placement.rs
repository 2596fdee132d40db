//! Placement rules, and the templates of queues that Hadoop creates on demand.

use std::collections::BTreeSet;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{AutoCreate, Kind, Queue, QueueSetting, Rule, Run, Unread},
};

use super::for_each_queue;
use crate::config::{
    PREFIX, leftovers::is_queue_key, notes::Kind as Note, queues::read_setting, settings::Settings,
};

const LEGACY: &str = "auto-create-child-queue";
const FLEXIBLE: &str = "auto-queue-creation-v2";
/// How many of a path's last names `*` may stand for.
const WILDCARD_LEVELS: usize = 2;

pub fn add_auto_creation(settings: &mut Settings, run: &mut Run) -> Result<()> {
    let has_flexible = run.hadoop.unwrap_or_default().has_flexible_queues();
    let root = &mut run.scheduler.placement.root_auto_create;
    *root = root.take().or(auto_creation(settings, "root", false, has_flexible)?);
    for_each_queue("root", &mut run.queues, &mut |path, queue| {
        queue.auto_create = auto_creation(settings, path, queue.queues.is_empty(), has_flexible)?;
        queue.auto_create_children &= queue.auto_create.is_none();
        Ok(())
    })?;
    // What is left is a template that no parent uses, or something that no queue of ours has either.
    for (key, _) in settings.untaken() {
        let is_ours =
            [LEGACY, FLEXIBLE, "leaf-queue-template"].iter().any(|family| key.contains(family));
        if is_ours && key.split_once("template.").is_none_or(|(_, setting)| is_queue_key(setting)) {
            settings.dismiss(&key);
        }
    }
    Ok(())
}

fn auto_creation(
    settings: &mut Settings,
    path: &str,
    is_childless: bool,
    has_flexible: bool,
) -> Result<Option<Box<AutoCreate>>> {
    let key = |feature: &str, name: &str| format!("{PREFIX}{path}.{feature}.{name}");
    let (feature, mut auto) = if is_childless
        && settings.take_value(&key(LEGACY, "enabled"))? == Some(true)
    {
        let leaf_template = template(settings, &[key("leaf-queue-template", "")])?;
        (LEGACY, AutoCreate { kind: Kind::Legacy, leaf_template, ..AutoCreate::default() })
    } else if has_flexible && settings.take_value(&key(FLEXIBLE, "enabled"))? == Some(true) {
        let (mut auto, below) =
            (flexible(settings, path)?, flexible(settings, &format!("{path}.*"))?);
        auto.parent_template.auto_create = (below != AutoCreate::default()).then(|| below.into());
        (FLEXIBLE, auto)
    } else {
        return Ok(None);
    };
    auto.max_queues = settings.take_whole(&key(feature, "max-queues"))?;
    Ok(Some(auto.into()))
}

/// A template for one kind of queue beats the common one, and then a name beats a `*`.
fn flexible(settings: &mut Settings, path: &str) -> Result<AutoCreate> {
    let mut names: Vec<&str> = path.split('.').collect();
    let mut paths = vec![path.to_owned()];
    for index in (1..names.len()).rev().take(WILDCARD_LEVELS) {
        names[index] = "*";
        paths.push(names.join("."));
    }
    let common = template(settings, &[format!("{PREFIX}{path}.{FLEXIBLE}.template.")])?;
    let named = common.configured_labels().into_iter().filter(|_| !path.ends_with('*'));
    let labels = named.map(String::from).collect();
    let mut of_kind = |kind: &str| {
        let of = |kind: &str| {
            paths
                .iter()
                .map(|path| format!("{PREFIX}{path}.{FLEXIBLE}.{kind}."))
                .collect::<Vec<_>>()
        };
        let prefixes = [of(kind), of("template")].concat();
        let mut template = template(settings, &prefixes)?;
        drop_unheeded_labels(settings, &prefixes, &labels, &mut template);
        Result::Ok(template)
    };
    let (leaf_template, parent_template) = (of_kind("leaf-template")?, of_kind("parent-template")?);
    let max_queues = settings.take_whole(&format!("{PREFIX}{path}.{FLEXIBLE}.max-queues"))?;
    Ok(AutoCreate { kind: Kind::Flexible, leaf_template, parent_template, max_queues })
}

/// Hadoop gives a created queue only the labels of the common template under its parent's own name.
fn drop_unheeded_labels(
    settings: &mut Settings,
    prefixes: &[String],
    heeded: &BTreeSet<String>,
    template: &mut Queue,
) {
    let why = say!("placement-parents-own-auto");
    for label in template.configured_labels().into_iter().filter(|&it| !heeded.contains(it)) {
        for prefix in prefixes {
            let start = format!("{prefix}accessible-node-labels.{label}.");
            for key in settings.keys_from(&start).map(String::from).collect::<Vec<_>>() {
                settings.explain(Note::Unheeded, &key, why.clone());
            }
        }
    }
    template.keep_labels(heeded);
}

/// Each setting comes from the first of `prefixes` that has it.
fn template(settings: &mut Settings, prefixes: &[String]) -> Result<Queue> {
    let mut template = Queue::default();
    for prefix in prefixes.iter().rev() {
        QueueSetting::ALL
            .iter()
            .try_for_each(|setting| read_setting(settings, prefix, *setting, &mut template))?;
    }
    Ok(template)
}

pub fn add_rules(settings: &mut Settings, run: &mut Run) -> Result<()> {
    let key = |name: &str| format!("{PREFIX}{name}");
    let (mappings, json, file) =
        (key("queue-mappings"), key("mapping-rule-json"), key("mapping-rule-json-file"));
    let format = |text: &str| match text {
        "legacy" | "json" => Ok(text == "json"),
        _ => Err(Unread::Refused(said!("placement-legacy-json"))),
    };
    let has_json = run.hadoop.unwrap_or_default().has_flexible_queues();
    let is_json = has_json && settings.take(&key("mapping-rule-format"), format)? == Some(true);
    let (used, unused) = if is_json { (&json, &mappings) } else { (&mappings, &json) };
    if settings.written(unused).is_some_and(|rules| !rules.is_empty()) {
        let why = match (has_json, is_json) {
            (false, _) => say!("placement-hadoop-3-3"),
            (_, true) => say!("placement-mapping-rule-format"),
            (_, false) => say!("placement-mapping-rule-format-not"),
        };
        settings.explain(Note::Unheeded, unused, why);
    }
    let text = settings.take_value::<String>(used)?.unwrap_or_default();
    if !(is_json && text.is_empty()) {
        settings.dismiss(&file);
        let rules = if is_json { Rule::from_json(&text) } else { Rule::from_mappings(&text) };
        let name = used.trim_start_matches(PREFIX);
        run.scheduler.placement.rules = rules
            .map_err(|cause| settings.point(&[used], Problem::new(format!("{name}: {cause}"))))?;
    }
    let overrides = settings.take_value(&key("queue-mappings-override.enable"))?;
    run.scheduler.placement.overrides |= overrides == Some(true);
    Ok(())
}
