//! What to say about each key that nothing has read.

use std::collections::BTreeSet;

use yarnscope_core::{
    error::likely,
    scene::{Queue, QueueSetting, Topic},
};

use super::{
    PREFIX, is_schedulers,
    notes::{Kind, is_odd, with_odd_shown},
    settings::Settings,
    unmodelled::{self, Context},
};

const GLOBAL_KEYS: &[&str] = &[
    "resource-calculator",
    "maximum-am-resource-percent",
    "maximum-applications",
    "max-parallel-apps",
    "user.max-parallel-apps",
    "user-limit-factor",
    "minimum-user-limit-percent",
    "global-queue-max-application",
    "per-node-heartbeat.maximum-offswitch-assignments",
    "schedule-asynchronously.enable",
];

/// `paths` are the queues that exist.
pub fn note_all(settings: &mut Settings, paths: &BTreeSet<String>) {
    let context = Context::of(settings);
    for (key, byte) in settings.untaken() {
        settings.dismiss(&key);
        let value = settings.written(&key).unwrap_or_default().to_owned();
        Leftover { settings, paths, context: &context, key: &key, value: &value, byte }.note();
    }
}

struct Leftover<'a> {
    settings: &'a mut Settings,
    paths: &'a BTreeSet<String>,
    context: &'a Context,
    key: &'a str,
    value: &'a str,
    byte: usize,
}

impl Leftover<'_> {
    fn add(&mut self, kind: Kind, name: &str, likely: Option<&str>) {
        self.settings.notes.add_with_likely(kind, name, likely, self.byte);
    }

    fn leave_out(&mut self, topic: Option<Topic>, name: &str) {
        topic.into_iter().for_each(|topic| self.settings.leave_out(topic, self.key, name));
    }

    fn note(&mut self) {
        let (key, paths) = (self.key, self.paths);
        let name = key.strip_prefix(PREFIX);
        let of_queue = name.and_then(|name| split_at_queue(paths, name));
        // A queue's own name may hold a space.
        if of_queue.map_or(key, |(_, setting)| setting).contains(is_odd) {
            if is_schedulers(&key.replace(is_odd, "")) {
                self.add(Kind::OddCharacter, &with_odd_shown(name.unwrap_or(key)), None);
            }
            return;
        }
        let Some(name) = name else { return self.note_foreign() };
        if let Some((path, setting)) = of_queue {
            return self.note_queue_key(path, setting);
        }
        let rooted = format!("root.{name}");
        let is_global = unmodelled::global_keys().any(|family| super::is_within(name, family));
        let is_meant_for_queue = match split_at_queue(paths, &rooted) {
            Some(("root", _)) | None => {
                !is_global && split_at_setting(name).is_some() || name == "queues"
            }
            Some((_, setting)) => !is_global || is_queue_key(setting),
        };
        if is_meant_for_queue {
            self.note_without_root(name, rooted);
        } else if is_global && close_to(name, GLOBAL_KEYS).is_none_or(|known| known == name) {
            self.leave_out(unmodelled::global_topic(name, self.value), name);
        } else {
            let known: Vec<&str> =
                GLOBAL_KEYS.iter().copied().chain(unmodelled::global_keys()).collect();
            self.note_unknown(name, &known);
        }
    }

    fn note_without_root(&mut self, name: &str, rooted: String) {
        // A nested queue may have been named by its leaf alone.
        let (queue, setting) = split_at_setting(name).unwrap_or(("", name));
        let nested = self.paths.iter().find(|path| path.ends_with(&format!(".{queue}")));
        let right = nested.map_or(rooted, |path| format!("{path}.{setting}"));
        let in_its_place = self.settings.written(&format!("{PREFIX}{right}"));
        if in_its_place.map_or_else(|| self.is_idle(setting), |value| value == self.value) {
            return;
        }
        match name.split_once('.') {
            Some((first, rest)) if likely(first, ["root"]).is_some() && nested.is_none() => {
                self.add(Kind::Misspelt, name, Some(&format!("root.{rest}")));
            }
            _ => self.add(Kind::LacksRoot, name, Some(&right)),
        }
    }

    /// Whether the value would change nothing even as this setting of a queue that exists.
    fn is_idle(&self, setting: &str) -> bool {
        let Some(known) = QueueSetting::ALL
            .iter()
            .find(|it| it.row().property == setting && it.row().topic.is_none())
        else {
            return unmodelled::queue_keys().any(|family| super::is_within(setting, family))
                && self.context.topic_in_queue(setting, self.value).is_none();
        };
        let (mut queue, dial) = (Queue::default(), yarnscope_core::scene::Dial::from(*known));
        known.of_mut(&mut queue).set_text("", self.value).is_ok()
            && dial.get(&queue).is_some_and(|value| Some(value) == dial.default())
    }

    /// A key of another program may be a secret, so it is named only if it is nearly the scheduler's.
    fn note_foreign(&mut self) {
        let words: Vec<&str> = self.key.splitn(4, '.').collect();
        if let [first, second, third, rest] = words[..]
            && let written = format!("{first}.{second}.{third}.")
            && (strsim::osa_distance(&written.to_lowercase(), PREFIX) <= 2
                || written == "yarn.capacity.scheduler.")
        {
            self.add(Kind::Misspelt, self.key, Some(&format!("{PREFIX}{rest}")));
        }
    }

    fn note_queue_key(&mut self, path: &str, setting: &str) {
        if let Some((user, last)) =
            setting.split_once('.').and_then(|(_, rest)| rest.rsplit_once('.'))
            && let first = setting.split('.').next().unwrap_or(setting)
            && (first == "user-settings"
                || last == "weight" && likely(first, ["user-settings"]).is_some())
        {
            return self.add(
                Kind::Misspelt,
                setting,
                Some(&format!("user-settings.{user}.weight")),
            );
        }
        let known: Vec<&str> = queue_keys().chain(unmodelled::queue_keys()).collect();
        // A template may be for queues that do not exist yet, which `*` stands for.
        let template =
            split_at_setting(setting).filter(|(path, _)| path.split('.').any(|name| name == "*"));
        let setting = template.map_or(setting, |(_, setting)| setting);
        if is_queue_key(setting) {
            // A label's name would give each label its own row.
            let is_by_label = setting.starts_with("accessible-node-labels.");
            let name = if is_by_label { "accessible-node-labels.*" } else { setting };
            return self.leave_out(self.context.topic_in_queue(setting, self.value), name);
        }
        match split_at_setting(setting).or(setting.rsplit_once('.')) {
            Some((_, rest)) if self.is_idle(rest) && close_to(setting, &known).is_none() => {}
            Some((missing, _)) if close_to(setting, &known).is_none() => {
                let prefix = format!("{path}.");
                let below = self
                    .paths
                    .range(prefix.clone()..)
                    .map_while(|other| other.strip_prefix(&prefix));
                let close = likely(missing, below.take(200)).map(|name| format!("{prefix}{name}"));
                self.add(Kind::NoSuchQueue, &format!("{prefix}{missing}"), close.as_deref());
            }
            _ => self.note_unknown(setting, &known),
        }
    }

    fn note_unknown(&mut self, name: &str, known: &[&str]) {
        match likely(name, known.iter().copied()) {
            Some(right) => self.add(Kind::Misspelt, name, Some(right)),
            None => self.add(Kind::Unknown, name, None),
        }
    }
}

/// Those that are modelled, and take no user or label.
fn queue_keys() -> impl Iterator<Item = &'static str> {
    let rows = QueueSetting::ALL.iter().map(|setting| setting.row());
    rows.filter(|row| !row.is_keyed() && row.topic.is_none())
        .map(|row| row.property)
        .chain(["queues"])
}

/// A key that differs by a letter or two, or by dots in place of dashes.
fn close_to<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let plain = |key: &str| key.replace('.', "-");
    known.iter().copied().find(|key| strsim::osa_distance(&plain(name), &plain(key)) <= 1)
}

pub fn is_queue_key(setting: &str) -> bool {
    queue_keys().any(|key| key == setting)
        || unmodelled::queue_keys()
            .chain(["user-settings"])
            .any(|family| super::is_within(setting, family))
}

/// The longest path of a queue that `name` starts with, and the rest.
pub fn split_at_queue<'a>(paths: &BTreeSet<String>, name: &'a str) -> Option<(&'a str, &'a str)> {
    splits(name).take_while(|(path, _)| paths.contains(*path)).last()
}

/// What stands before the first known setting in `name`, and that setting.
fn split_at_setting(name: &str) -> Option<(&str, &str)> {
    splits(name).find(|(_, setting)| is_queue_key(setting))
}

fn splits(name: &str) -> impl Iterator<Item = (&str, &str)> {
    name.match_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]))
}
