//! A plan as the operator would apply it: a patch to their own file, and a command.

use std::{collections::BTreeMap, sync::Arc};

use yarnscope_core::source::Source;

use crate::config::{self, PREFIX};

type Settings = BTreeMap<String, String>;

/// A unified diff of a file of XML properties, or of key=value lines. `None` for any other form.
pub fn patch(source: &Arc<Source>, settings: &Settings) -> Option<String> {
    let own = || settings.iter().filter(|(name, _)| name.starts_with(PREFIX));
    let text = if source.text.trim_start().starts_with('<') {
        config::edited(
            source,
            &own().map(|(name, value)| (name.clone(), Some(value.clone()))).collect(),
        )
        .ok()?
    } else {
        source
            .text
            .lines()
            .any(|line| line.starts_with(&format!("{PREFIX}root.queues=")))
            .then_some(())?;
        let end = if source.text.contains("\r\n") { "\r\n" } else { "\n" };
        let is_kept = |line: &&str| {
            line.split_once('=').is_none_or(|(name, _)| !settings.contains_key(name.trim()))
        };
        let added = own().map(|(name, value)| format!("{name}={value}"));
        source
            .text
            .lines()
            .filter(is_kept)
            .map(String::from)
            .chain(added)
            .map(|line| line + end)
            .collect()
    };
    let name = source.path.file_name()?.display().to_string();
    let diff = similar::TextDiff::from_lines(&source.text, &text);
    (text != source.text).then(|| diff.unified_diff().header(&name, &name).to_string())
}

/// A mutable store refuses a refresh, and takes the settings themselves.
pub fn command(settings: &Settings, has_mutable_store: bool) -> Option<String> {
    let own = Vec::from_iter(settings.iter().filter(|(name, _)| name.starts_with(PREFIX)));
    if !has_mutable_store || own.is_empty() {
        return (!settings.is_empty() && !has_mutable_store)
            .then(|| "yarn rmadmin -refreshQueues".into());
    } else if own
        .iter()
        .all(|(name, value)| !name.contains([',', '=']) && !value.contains([',', '=']))
    {
        let pairs =
            Vec::from_iter(own.iter().map(|(name, value)| format!("{name}={value}"))).join(",");
        return Some(format!("yarn schedulerconf -global {}", shlex::try_quote(&pairs).ok()?));
    }
    // That command splits at these marks.
    let entry = |(name, value): &(&String, &String)| {
        let [name, value] = [name, value].map(|it| quick_xml::escape::escape(it.as_str()));
        format!("<entry><key>{name}</key><value>{value}</value></entry>")
    };
    let body = format!(
        "<sched-conf><global-updates>{}</global-updates></sched-conf>",
        String::from_iter(own.iter().map(entry))
    );
    Some(format!(
        "curl -X PUT -H 'Content-Type: application/xml' -d {} \"$RM/ws/v1/cluster/scheduler-conf\"",
        shlex::try_quote(&body).ok()?
    ))
}
