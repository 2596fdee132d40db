//! From settings to the scheduler and its tree of queues.

use std::collections::BTreeSet;

use yarnscope_core::{
    error::{Problem, Result},
    scene::{
        Calculator, Capacity, Dial, Form, Inherits, Queue, QueueSetting, QueueState, Scheduler,
        Scope, Topic, Unread,
        limits::{MAX_DEPTH, MAX_QUEUES},
    },
};

use super::{
    PREFIX, capacities,
    notes::Kind,
    settings::{Settings, java_trim},
};

pub fn read_scheduler(settings: &mut Settings) -> Result<Scheduler> {
    let key = |name: &str| format!("{PREFIX}{name}");
    let calculators = said!("queues-hadoops-defaultresourcecalculator-dominantresourcecalculator");
    let calculator = |class: &str| match class.strip_prefix("org.apache.hadoop.yarn.util.resource.")
    {
        Some("DefaultResourceCalculator") => Ok(Calculator::Memory),
        Some("DominantResourceCalculator") => Ok(Calculator::Dominant),
        _ => Err(Unread::Refused(calculators)),
    };
    Ok(Scheduler {
        resource_calculator: settings.take(&key("resource-calculator"), calculator)?,
        maximum_am_resource_percent: take_am_share(settings, &key("maximum-am-resource-percent"))?,
        maximum_applications: settings.take_whole(&key("maximum-applications"))?,
        max_parallel_apps: settings.take_whole(&key("max-parallel-apps"))?,
        maximum_offswitch_assignments: settings
            .take_whole(&key("per-node-heartbeat.maximum-offswitch-assignments"))?,
        asynchronous: settings.take_value(super::ASYNCHRONOUS_KEY)?,
        ..Scheduler::default()
    })
}

fn take_am_share(settings: &mut Settings, key: &str) -> Result<Option<f32>> {
    let share = settings.take_fraction(key)?;
    note_am_share(settings, key, share);
    Ok(share)
}

fn note_am_share(settings: &mut Settings, key: &str, share: Option<f32>) {
    if share.is_some_and(|share| share > 1.0) {
        settings.note(Kind::AmShareAboveOne, key, key.trim_start_matches(PREFIX));
    }
}

/// Root's children, and the path of every queue. What root and the global defaults hand down is
/// written into the queues, since a scene has no place for it.
pub fn read_tree(settings: &mut Settings) -> Result<(Vec<Queue>, BTreeSet<String>)> {
    let key = |name: &str| format!("{PREFIX}{name}");
    let mut leaf_defaults = Queue::default();
    for setting in QueueSetting::ALL {
        if let Some(name) = setting.row().for_every_leaf {
            settings
                .take(&key(name), |text| setting.of_mut(&mut leaf_defaults).set_text("", text))?;
        }
    }
    let most_apps = settings.take_whole(&key("global-queue-max-application"))?;
    let most_apps = most_apps.filter(|most| *most > 0);
    let mut reader = Reader { settings, leaf_defaults, most_apps, paths: BTreeSet::new() };
    let mut root = reader.queue("root", "root", 0)?;
    let Reader { settings, paths, .. } = reader;
    let is_whole = |share| matches!(share, None | Some(Capacity::Percent(100.0 | -1.0)));
    for (name, is_plain) in [
        ("root.capacity", is_whole(root.capacity)),
        ("root.maximum-capacity", is_whole(root.maximum_capacity)),
        ("root.max-parallel-apps", root.max_parallel_apps.is_none()),
    ] {
        if !is_plain {
            settings.leave_out(Topic::Other, &key(name), name);
        }
    }
    let mut queues = std::mem::take(&mut root.queues);
    root.state = root.state.filter(|state| *state == QueueState::Stopped);
    for queue in &mut queues {
        if (root.state, queue.state) == (Some(QueueState::Stopped), Some(QueueState::Running)) {
            let message = say!("queues-root-cannot-running", name = queue.name);
            return Err(settings.point(&[&key("root.state")], Problem::new(message)));
        }
        for setting in QueueSetting::ALL {
            if matches!(setting.row().inherits, Inherits::Parent) {
                setting.fill(queue, &root);
            }
        }
    }
    Ok((queues, paths))
}

struct Reader<'a> {
    settings: &'a mut Settings,
    leaf_defaults: Queue,
    /// For each leaf that has no limit of its own.
    most_apps: Option<i32>,
    paths: BTreeSet<String>,
}

impl Reader<'_> {
    fn queue(&mut self, path: &str, name: &str, depth: usize) -> Result<Queue> {
        let key = |name: &str| format!("{PREFIX}{path}.{name}");
        self.paths.insert(path.into());
        let queues = self.children(path, depth)?;
        let mut queue = Queue { name: name.into(), queues, ..Queue::default() };
        for name in ["auto-create-child-queue.enabled", "auto-queue-creation-v2.enabled"] {
            if self.settings.take_value(&key(name))? == Some(true) {
                // The templates come later, if at all.
                self.settings.put_back(&key(name));
                queue.auto_create_children = queue.queues.is_empty();
            }
        }
        let is_leaf = queue.is_leaf() && depth > 0;
        for &setting in QueueSetting::ALL.iter().filter(|it| it.row().topic.is_none()) {
            if is_leaf || setting.row().scope == Scope::AnyQueue {
                read_setting(self.settings, &key(""), setting, &mut queue)?;
            } else if setting != QueueSetting::OrderingPolicy {
                self.note_on_parent(&key(setting.row().property), setting, &queue);
            }
        }
        if self.settings.take_value(&key("allow-zero-capacity-sum"))? == Some(true) {
            turn_into_weights(&mut queue);
        }
        if is_leaf {
            self.complete_leaf(path, &mut queue);
        }
        Ok(queue)
    }

    fn children(&mut self, path: &str, depth: usize) -> Result<Vec<Queue>> {
        let key = format!("{PREFIX}{path}.queues");
        let untrimmed = self.settings.take_untrimmed(&key)?.unwrap_or_default();
        if untrimmed.split(',').any(|name| !name.is_empty() && java_trim(name).is_empty()) {
            let why = say!("queues-white-space-alone");
            self.settings.explain(Kind::Refused, &key, why);
        }
        let list = self.settings.take_value::<Vec<String>>(&key)?.unwrap_or_default();
        let child = |name: &str| {
            let path = format!("{path}.{name}");
            let refusal = if self.paths.contains(&path) {
                say!("tree-there-two-queues", path)
            } else if depth == MAX_DEPTH || self.paths.len() > MAX_QUEUES {
                say!("queues-queues-pass-limit", max_depth = MAX_DEPTH, max_queues = MAX_QUEUES)
            } else {
                return self.queue(&path, name, depth + 1);
            };
            Err(self.settings.point(&[&key], Problem::new(refusal)))
        };
        list.iter().map(String::as_str).map(child).collect()
    }

    /// Warns of a leaf's setting on `parent`, unless handing it down would change nothing.
    fn note_on_parent(&mut self, key: &str, setting: QueueSetting, parent: &Queue) {
        fn lacks(queue: &Queue, dial: &Dial) -> bool {
            dial.get(queue).is_none()
                && (queue.is_leaf() || queue.queues.iter().any(|child| lacks(child, dial)))
        }
        let Some(written) = self.settings.written(key) else { return };
        let (dial, property) = (Dial::from(setting), setting.row().property);
        let number = |text: &str| text.parse::<f32>().ok();
        let global = self.settings.written(&format!("{PREFIX}{property}"));
        let in_force = match setting.row().inherits {
            Inherits::Scheduler(_) => global.and_then(number).or(dial.default()),
            _ => dial.default(),
        };
        match number(written) != in_force && lacks(parent, &dial) {
            true => self.settings.note(Kind::OnParent, key, property),
            false => self.settings.dismiss(key),
        }
    }

    fn complete_leaf(&mut self, path: &str, leaf: &mut Queue) {
        QueueSetting::ALL.iter().for_each(|setting| setting.fill(leaf, &self.leaf_defaults));
        let key = format!("{PREFIX}{path}.maximum-am-resource-percent");
        note_am_share(self.settings, &key, leaf.maximum_am_resource_percent);
        if leaf.maximum_applications.is_none_or(|most| most < 0) {
            // Hadoop scales this default by an absolute queue's share, which depends on the nodes.
            if matches!(leaf.capacity, Some(Capacity::Absolute { .. })) {
                let name = "global-queue-max-application";
                self.settings.leave_out(Topic::Other, &format!("{PREFIX}{name}"), name);
            } else {
                leaf.maximum_applications = self.most_apps;
            }
        }
    }
}

/// `prefix` is the queue's keys up to the setting's name.
pub fn read_setting(
    settings: &mut Settings,
    prefix: &str,
    setting: QueueSetting,
    queue: &mut Queue,
) -> Result<()> {
    let row = setting.row();
    let start = format!("{prefix}{}", row.property.split("{}").next().unwrap_or_default());
    for key in settings.keys_from(&start).map(String::from).collect::<Vec<_>>() {
        let Some(whose) = row.key_in(&key[prefix.len()..]) else { continue };
        let untrimmed = settings.take_untrimmed(&key)?.unwrap_or_default();
        let is_never_trimmed =
            [QueueSetting::State, QueueSetting::MaxParallelApps].contains(&setting);
        if is_never_trimmed && java_trim(&untrimmed) != untrimmed {
            capacities::refuse_white_space(settings, &key);
        }
        let amount = (setting.form() == Form::Capacity)
            .then(|| capacities::as_hadoop_reads(settings, &key, &untrimmed))
            .flatten();
        let field = setting.of_mut(queue);
        settings.take(&key, |text| field.set_text(whose, amount.as_deref().unwrap_or(text)))?;
    }
    Ok(())
}

/// `allow-zero-capacity-sum` lets a parent or all its children have 0%. Weights allow the same.
fn turn_into_weights(parent: &mut Queue) {
    let is_zero = |queue: &Queue| matches!(queue.capacity, None | Some(Capacity::Percent(0.0)));
    if is_zero(parent) != parent.queues.iter().all(is_zero) {
        for child in &mut parent.queues {
            if let Capacity::Percent(percent) = child.capacity.unwrap_or(Capacity::Percent(0.0)) {
                child.capacity = Some(Capacity::Weight(percent));
            }
        }
    }
}
