//! Replies as the files of a folder, with the names of users, apps and hosts replaced if wanted.

use std::ops::Range;

use serde_json::Value;
use yarnscope_core::error::Result;

use super::{
    aliases::Aliases,
    fetch::PAGES,
    find, is_app, is_node,
    replies::{Kind, Replies, Reply},
};
use crate::{
    config,
    config::{Element, PREFIX, Properties, body_of},
};

/// The fields whose text is Hadoop's own, or a label or the name of a resource. Any other text that
/// is not a number is replaced or emptied, so that a field of some later release gives nothing away.
const HARMLESS: &[&str] = &[
    "type",
    "state",
    "finalStatus",
    "version",
    "mode",
    "queueType",
    "creationMethod",
    "autoCreationEligibility",
    "orderingPolicyInfo",
    "partitionName",
    "nodeLabels",
    "nodeLabelExpression",
    "amNodeLabelExpression",
    "appNodeLabelExpression",
    "defaultNodeLabelExpression",
    "resourceType",
    "units",
    "executionType",
    "operation",
    "applicationType",
    "logAggregationStatus",
    "trackingUI",
    "key",
];

impl Replies {
    /// Each file's name and text. Of the settings, only those that bear on scheduling are kept.
    pub fn to_files(&self, is_anonymous: bool) -> Result<Vec<(String, String)>> {
        let is_settings = |reply: &Reply| matches!(reply.kind, Kind::Queues | Kind::Site);
        let mut aliases = Aliases::default();
        let mut files: Vec<(String, String)> = Vec::new();
        // A queue may be named after a user who turns up only in a later reply, hence two rounds.
        for _ in 0..1 + usize::from(is_anonymous) {
            files.clear();
            for (index, reply) in self.all.iter().enumerate() {
                let text = match (is_settings(reply), is_anonymous) {
                    (true, _) => {
                        let mut settings = config::scheduling_properties(&reply.source)?;
                        if is_anonymous {
                            settings = anonymous_settings(settings, &mut aliases);
                        }
                        config::properties_xml(
                            &settings,
                            "Saved by yarnscope: the scheduler's settings alone.",
                        )
                    }
                    (false, true) => anonymous_reply(reply, &mut aliases),
                    (false, false) => reply.source.text.clone(),
                };
                let name = PAGES.iter().find(|page| page.0 == reply.kind).map_or("", |page| page.1);
                let page = match self.all[..index].iter().filter(|it| it.kind == reply.kind).count()
                {
                    0 => String::new(),
                    earlier => format!("-{}", earlier + 1),
                };
                let form = if reply.is_json() && !is_settings(reply) { "json" } else { "xml" };
                files.push((format!("{name}{page}.{form}"), text));
            }
        }
        Ok(files)
    }
}

fn anonymous_reply(reply: &Reply, aliases: &mut Aliases) -> String {
    let is_created = |queue: &Element| {
        queue.text_of("creationMethod").is_some_and(|it| it.starts_with("dynamic"))
            || queue.text_of("isAutoCreatedLeafQueue") == Some("true")
    };
    // Such a queue is named after a user or a group, who may have no app now.
    let is_created_leaf =
        |queue: &Element| is_created(queue) && queue.child("userLimitFactor").is_some();
    for queue in find(&reply.document, &is_created_leaf) {
        aliases.user(queue.text_of("queueName").unwrap_or("").rsplit('.').next().unwrap_or(""));
    }
    let mut edits = Vec::new();
    gather_edits(&reply.document, aliases, &mut edits);
    edits.sort_by_key(|(bytes, _)| bytes.start);
    let (body, mut text, mut done) = (body_of(&reply.source.text).1, String::new(), 0);
    for (bytes, value) in edits {
        text += &body[done..bytes.start];
        if reply.is_json() {
            text += &Value::from(value).to_string();
        } else {
            text += &quick_xml::escape::escape(value);
        }
        done = bytes.end;
    }
    text + &body[done..] + "\n"
}

fn gather_edits(owner: &Element, aliases: &mut Aliases, edits: &mut Vec<(Range<usize>, String)>) {
    for field in &owner.children {
        gather_edits(field, aliases, edits);
        let text = field.text.trim();
        if field.text_bytes.is_empty() || text.is_empty() {
            continue;
        }
        let mut host =
            |address: &str| match address.rsplit_once(':').filter(|it| it.1.parse::<u16>().is_ok())
            {
                Some((host, port)) => format!("{}:{port}", aliases.of("host", host)),
                None => aliases.of("host", address),
            };
        let is_plain = text.parse::<f64>().is_ok() || ["true", "false", "*", "N/A"].contains(&text);
        let replaced = match &*field.name {
            "id" if is_node(owner) => host(text),
            "id" if is_app(owner) => continue,
            "nodeHostName" | "nodeHTTPAddress" | "amHostHttpAddress" | "masterNodeId"
            | "nodeId" | "resourceName"
                if !is_plain =>
            {
                host(text)
            }
            "user" | "username" => aliases.user(text),
            "name" if is_app(owner) => aliases.of("app", text),
            // A resource's, a label's or a property's.
            "name" if owner.child("resourceType").or(owner.child("exclusivity")).is_some() => {
                continue;
            }
            "queue" | "queueName" | "queuePath" if text != "N/A" => aliases.queue(text),
            "diagnostics" => schedulers_words(text, aliases),
            name if is_plain || HARMLESS.contains(&name) => continue,
            _ => String::new(),
        };
        edits.push((field.text_bytes.clone(), replaced));
    }
}

/// Of an app's diagnostics, only what the scheduler wrote about an AM that waits. That may name a node.
fn schedulers_words(text: &str, aliases: &Aliases) -> String {
    let starts = ["Application is added to the scheduler", "Application is Activated"];
    let Some(start) = starts.iter().filter_map(|start| text.rfind(start)).max() else {
        return String::new();
    };
    let (summary, details) = text[start..].split_once("Details :").unwrap_or((&text[start..], ""));
    let sentences = summary.split_inclusive(". ").take_while(|it| !it.contains([':', '(', '=']));
    let is_figure = |part: &&str| {
        part.contains('=') && !part.contains(['\n', '@', '/']) || part.contains("<memory")
    };
    let details = details.split_inclusive(';').take_while(|it| it.ends_with(';')).filter(is_figure);
    let named = |word: &str| aliases.known("host", word).map_or(word, String::as_str).to_owned();
    let kept = sentences.collect::<String>() + "Details :" + &details.collect::<String>();
    kept.split(' ').map(named).collect::<Vec<_>>().join(" ")
}

fn anonymous_settings(settings: Properties, aliases: &mut Aliases) -> Properties {
    let mut kept = Vec::new();
    for (key, value) in settings {
        let Some(own) = key.strip_prefix(PREFIX) else {
            kept.push((key, value));
            continue;
        };
        let (owner, name) = own.rsplit_once('.').unwrap_or(("", own));
        let owner = match (owner.split_once(".user-settings."), owner.strip_prefix("user.")) {
            (Some((queue, user)), _) => {
                format!("{}.user-settings.{}", aliases.queue(queue), aliases.user(user))
            }
            (None, Some(user)) => format!("user.{}", aliases.user(user)),
            (None, None) => aliases.queue(owner),
        };
        let list = |each: &mut dyn FnMut(&str) -> String| {
            value.split(',').map(str::trim).map(each).collect::<Vec<_>>().join(",")
        };
        let value = match name {
            "queues" => list(&mut |queue| aliases.queue(queue)),
            "queue-mappings" => {
                list(&mut |mapping| match mapping.splitn(3, ':').map(str::trim).collect::<Vec<_>>()
                    [..]
                {
                    [kind, who, queue] => {
                        format!("{kind}:{}:{}", aliases.user(who), aliases.queue(queue))
                    }
                    _ => String::new(),
                })
            }
            "mapping-rule-json" => anonymous_rules(&value, aliases),
            _ if name.starts_with("acl_")
                || name.ends_with("-mappings")
                || name.ends_with("-file")
                || own.starts_with("queue-placement-rules") =>
            {
                continue;
            }
            _ => value,
        };
        let joint = if owner.is_empty() { "" } else { "." };
        kept.push((format!("{PREFIX}{owner}{joint}{name}"), value));
    }
    kept
}

fn anonymous_rules(text: &str, aliases: &mut Aliases) -> String {
    let mut rules: Value = serde_json::from_str(text).unwrap_or_default();
    let each = rules.get_mut("rules").and_then(Value::as_array_mut).into_iter().flatten();
    for rule in each.filter_map(Value::as_object_mut) {
        let is_by_app = rule.get("type").is_some_and(|kind| kind == "application");
        for (field, value) in rule {
            let Value::String(text) = value else { continue };
            *text = match &**field {
                "matches" if is_by_app && text != "*" => aliases.of("app", text),
                "matches" => aliases.user(text),
                "type" | "policy" | "fallbackResult" => continue,
                _ => aliases.queue(text),
            };
        }
    }
    rules.to_string()
}
