//! A run under made-up names. The rest of each type is copied with `..*`, which no new
//! field that holds text could pass.

use std::collections::BTreeMap;

use yarnscope_core::scene::{
    Am, AutoCreate, Cluster, Form, Label, NodeGroup, Offer, Placement, Queue, QueueSetting, Rule,
    Run, Scheduler, Step, Submit, TaskGroup, Then, When,
};

use super::Aliases;

impl Aliases {
    pub(super) fn run(&mut self, run: &Run) -> Run {
        let Run { name: _, from: _, config: _, hadoop, cluster, scheduler, queues, steps } = run;
        let mut scheduler = scheduler.clone();
        // Whoever has no groups is in `users`, which is about to get another name.
        if scheduler.placement.rules.iter().any(rests_on_groups) {
            for step in steps {
                let Step::Submit(Submit { user, .. }) = step else { continue };
                let groups =
                    scheduler.placement.groups_of(user).into_iter().map(String::from).collect();
                scheduler.placement.groups.insert(user.clone(), groups);
            }
        }
        let scheduler = &scheduler;
        let labels = cluster
            .labels
            .iter()
            .map(|label| Label { name: self.label(&label.name), exclusive: label.exclusive })
            .collect();
        Run {
            steps: steps.iter().filter_map(|step| self.step(step)).collect(),
            hadoop: *hadoop,
            cluster: Cluster {
                nodes: cluster.nodes.iter().map(|group| self.nodes(group)).collect(),
                labels,
                ..*cluster
            },
            scheduler: Scheduler {
                max_parallel_apps_by_user: self
                    .by_user(&scheduler.max_parallel_apps_by_user, |_, most| *most),
                am_label: self.any_label(&scheduler.am_label),
                placement: self.placement(&scheduler.placement),
                preemption: scheduler.preemption.clone(),
                ..*scheduler
            },
            queues: queues.iter().map(|queue| self.settings(queue)).collect(),
            ..Run::default()
        }
    }

    fn any_label(&mut self, label: &Option<String>) -> Option<String> {
        label.as_deref().map(|label| self.label(label))
    }

    fn by_user<T>(
        &mut self,
        all: &BTreeMap<String, T>,
        value: impl Fn(&mut Self, &T) -> T,
    ) -> BTreeMap<String, T> {
        all.iter().map(|(user, it)| (self.user(user), value(self, it))).collect()
    }

    fn nodes(&mut self, group: &NodeGroup) -> NodeGroup {
        NodeGroup { label: self.any_label(&group.label), ..*group }
    }

    fn settings(&mut self, queue: &Queue) -> Queue {
        // Hadoop makes such queues for users or groups, who may have no app now.
        if queue.auto_create.is_some() {
            queue.queues.iter().for_each(|child| drop(self.user(&child.name)));
        }
        let mut renamed = Queue {
            name: self.queue(&queue.name),
            path: self.queue(&queue.path),
            auto_create_children: queue.auto_create_children,
            auto_create: self.templates(&queue.auto_create),
            queues: queue.queues.iter().map(|child| self.settings(child)).collect(),
            ..Queue::default()
        };
        for &setting in QueueSetting::ALL {
            for (key, mut text) in setting.of(queue).texts() {
                let key = if setting == QueueSetting::UserWeight {
                    self.user(key)
                } else {
                    self.label(key)
                };
                if setting.form() == Form::Text {
                    text = Vec::from_iter(text.split(',').map(|label| self.label(label.trim())))
                        .join(",");
                }
                setting
                    .of_mut(&mut renamed)
                    .set_text(&key, &text)
                    .expect("a setting reads its own text");
            }
        }
        renamed
    }

    fn templates(&mut self, auto: &Option<Box<AutoCreate>>) -> Option<Box<AutoCreate>> {
        let auto = auto.as_deref()?;
        let [leaf_template, parent_template] =
            [&auto.leaf_template, &auto.parent_template].map(|it| self.settings(it));
        Some(Box::new(AutoCreate { leaf_template, parent_template, ..*auto }))
    }

    fn placement(&mut self, placement: &Placement) -> Placement {
        let rule = |rule: &Rule| Rule {
            when: match &rule.when {
                When::Anyone => When::Anyone,
                When::User(name) => When::User(self.user(name)),
                When::Group(name) => When::Group(self.user(name)),
                When::App(name) => When::App(self.app(name)),
            },
            then: match &rule.then {
                Then::Queue(path) => Then::Queue(self.queue(path)),
                Then::SetDefault(path) => Then::SetDefault(self.queue(path)),
                nameless @ (Then::Default | Then::Reject) => nameless.clone(),
            },
            ..*rule
        };
        Placement {
            rules: placement.rules.iter().map(rule).collect(),
            groups: self.by_user(&placement.groups, |aliases, groups| {
                groups.iter().map(|it| aliases.user(it)).collect()
            }),
            root_auto_create: self.templates(&placement.root_auto_create),
            ..*placement
        }
    }

    /// `None` for a step that only has words.
    fn step(&mut self, step: &Step) -> Option<Step> {
        Some(match step {
            Step::Submit(submit) => Step::Submit(Submit {
                app: self.app(&submit.app),
                user: self.user(&submit.user),
                queue: self.queue(&submit.queue),
                am: Am { label: self.any_label(&submit.am.label), ..submit.am },
                tasks: submit
                    .tasks
                    .iter()
                    .map(|it| TaskGroup {
                        label: self.any_label(&it.label),
                        runs_ms: it.runs_ms.clone(),
                        ..*it
                    })
                    .collect(),
                standing: submit.standing.clone(),
                seen: submit.seen.clone(),
                ..*submit
            }),
            Step::Set { queues } => {
                Step::Set { queues: queues.iter().map(|it| self.settings(it)).collect() }
            }
            Step::FailAm { app } => Step::FailAm { app: self.app(app) },
            Step::Kill { app } => Step::Kill { app: self.app(app) },
            Step::AddNodes(group) => Step::AddNodes(self.nodes(group)),
            Step::Offered(offers) => Step::Offered(
                offers.iter().map(|it| Offer { queue: self.queue(&it.queue), ..*it }).collect(),
            ),
            Step::Wait { .. } | Step::LoseNode { .. } | Step::Clock(_) => step.clone(),
            _ => return None,
        })
    }
}

fn rests_on_groups(rule: &Rule) -> bool {
    matches!(rule.when, When::Group(_))
        || matches!(&rule.then, Then::Queue(path) if path.contains("_group"))
}
