//! Other names for a run's queues and users, which shuffle Java's hash tables and change nothing else.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::LazyLock,
};

use regex::Regex;
use yarnscope_core::scene::{AutoCreate, DEFAULT_QUEUE, Queue, Run, Scheduler, Step, Then, When};

/// Each number gives other names.
#[derive(Clone, Copy)]
pub struct Renaming(pub u64);

impl Renaming {
    pub fn of_run(self, run: &Run) -> Run {
        let mut run = run.clone();
        self.rename_queues(&mut run.queues);
        self.rename_in_scheduler(&mut run.scheduler);
        for step in &mut run.steps {
            match step {
                Step::Submit(submit) => {
                    submit.user = self.of_name(&submit.user);
                    submit.queue = self.of_path(&submit.queue);
                }
                Step::Set { queues } => self.rename_queues(queues),
                _ => {}
            }
        }
        run
    }

    /// Puts the first names back into a trace.
    pub fn undo(trace: &str) -> String {
        static TAG: LazyLock<Regex> =
            LazyLock::new(|| Regex::new("_z[0-9]+z_").expect("it is valid"));
        TAG.replace_all(trace, "").into_owned()
    }

    fn rename_in_scheduler(self, scheduler: &mut Scheduler) {
        let limits = scheduler.max_parallel_apps_by_user.iter();
        scheduler.max_parallel_apps_by_user =
            limits.map(|(user, &limit)| (self.of_name(user), limit)).collect();
        let placement = &mut scheduler.placement;
        let of_groups =
            |groups: &Vec<String>| groups.iter().map(|group| self.of_name(group)).collect();
        placement.groups = placement
            .groups
            .iter()
            .map(|(user, groups)| (self.of_name(user), of_groups(groups)))
            .collect();
        for rule in &mut placement.rules {
            if let When::User(name) | When::Group(name) = &mut rule.when {
                *name = self.of_name(name);
            }
            if let Then::Queue(path) | Then::SetDefault(path) = &mut rule.then {
                *path = self.of_path(path);
            }
        }
        self.rename_templates(&mut placement.root_auto_create);
    }

    fn rename_templates(self, auto: &mut Option<Box<AutoCreate>>) {
        for template in
            auto.iter_mut().flat_map(|it| [&mut it.leaf_template, &mut it.parent_template])
        {
            self.rename_queues(std::slice::from_mut(template));
        }
    }

    fn rename_queues(self, queues: &mut [Queue]) {
        for queue in queues {
            queue.name = self.of_path(&queue.name);
            queue.path = self.of_path(&queue.path);
            let weights = queue.user_weights.iter();
            queue.user_weights =
                weights.map(|(user, &weight)| (self.of_name(user), weight)).collect();
            self.rename_templates(&mut queue.auto_create);
            self.rename_queues(&mut queue.queues);
        }
    }

    fn of_path(self, path: &str) -> String {
        path.split('.').map(|name| self.of_name(name)).collect::<Vec<String>>().join(".")
    }

    /// Names that mean something stay, and so do those that a rule may take from an app or a group.
    fn of_name(self, name: &str) -> String {
        if matches!(name, "" | "root" | "users" | DEFAULT_QUEUE)
            || name.starts_with('%')
            || name.starts_with("app-")
        {
            return name.into();
        }
        let mut hasher = DefaultHasher::new();
        (self.0, name).hash(&mut hasher);
        format!("{name}_z{}z_", hasher.finish() % 100_000)
    }
}
