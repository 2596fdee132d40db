//! Made-up names for users, apps and hosts. Each real name has one, wherever it stands.

use std::collections::HashMap;

use yarnscope_core::scene::{Run, Step, When};

/// A dot in a user's name, as it stands in the name of the user's queue.
const DOT: &str = "_dot_";

#[derive(Default)]
pub struct Aliases {
    by_kind: HashMap<&'static str, HashMap<String, String>>,
}

impl Aliases {
    /// `user1`, `host2`: in order of first sight.
    pub fn of(&mut self, kind: &'static str, name: &str) -> String {
        let known = self.by_kind.entry(kind).or_default();
        let next = format!("{kind}{}", known.len() + 1);
        known.entry(name.replace(DOT, ".")).or_insert(next).clone()
    }

    pub fn user(&mut self, name: &str) -> String {
        let is_pattern = name.is_empty() || name == "*" || name.starts_with('%');
        if is_pattern { name.into() } else { self.of("user", name) }
    }

    pub fn known(&self, kind: &str, name: &str) -> Option<&String> {
        self.by_kind.get(kind)?.get(&name.replace(DOT, "."))
    }

    /// With each part replaced that is named after a user or a group. The placement rules rest on
    /// the two names that stay.
    pub fn queue(&self, path: &str) -> String {
        let part = |part: &str| {
            let alias = self
                .known("user", part.trim())
                .filter(|_| !["root", "default"].contains(&part.trim()));
            alias.map_or(part, String::as_str).to_owned()
        };
        path.split('.').map(part).collect::<Vec<_>>().join(".")
    }
}

/// For a run that was imported. Its apps go by their ids, which say nothing.
pub fn anonymise_run(run: &mut Run) {
    use yarnscope_core::scene::{Queue, Then};
    fn rename_keys<T>(map: &mut std::collections::BTreeMap<String, T>, aliases: &mut Aliases) {
        *map =
            std::mem::take(map).into_iter().map(|(user, it)| (aliases.user(&user), it)).collect();
    }
    fn visit(queue: &mut Queue, change: &mut dyn FnMut(&mut Queue)) {
        change(queue);
        let templates = queue
            .auto_create
            .iter_mut()
            .flat_map(|it| [&mut it.leaf_template, &mut it.parent_template]);
        templates.chain(&mut queue.queues).for_each(|below| visit(below, change));
    }
    let (mut aliases, placement) = (Aliases::default(), &mut run.scheduler.placement);
    for step in &mut run.steps {
        if let Step::Submit(submit) = step {
            submit.user = aliases.user(&submit.user);
        }
    }
    for rule in &mut placement.rules {
        match &mut rule.when {
            When::User(name) | When::Group(name) => *name = aliases.user(name),
            When::App(name) => *name = aliases.of("app", name),
            When::Anyone => {}
        }
    }
    rename_keys(&mut placement.groups, &mut aliases);
    placement.groups.values_mut().flatten().for_each(|group| *group = aliases.user(group));
    rename_keys(&mut run.scheduler.max_parallel_apps_by_user, &mut aliases);
    let mut root = Queue {
        auto_create: placement.root_auto_create.take(),
        queues: std::mem::take(&mut run.queues),
        ..Queue::default()
    };
    visit(&mut root, &mut |queue| {
        rename_keys(&mut queue.user_weights, &mut aliases);
        if queue.auto_create.is_some() && !queue.name.is_empty() {
            queue.queues.iter().for_each(|child| drop(aliases.user(&child.name)));
        }
    });
    visit(&mut root, &mut |queue| queue.name = aliases.queue(&queue.name));
    (placement.root_auto_create, run.queues) = (root.auto_create, root.queues);
    for rule in &mut placement.rules {
        if let Then::Queue(path) | Then::SetDefault(path) = &mut rule.then {
            *path = aliases.queue(path);
        }
    }
    for step in &mut run.steps {
        match step {
            Step::Submit(submit) => {
                submit.queue = aliases.queue(&submit.queue);
                if !submit.app.starts_with("application_") {
                    submit.app = aliases.of("app", &submit.app);
                }
            }
            Step::Offered(offers) => {
                offers.iter_mut().for_each(|it| it.queue = aliases.queue(&it.queue))
            }
            _ => {}
        }
    }
}
