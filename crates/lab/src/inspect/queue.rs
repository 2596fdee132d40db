//! A queue, and a user in it, as the ResourceManager's scheduler page lists them.

use yarnscope_core::{
    naming::{decimal, seconds},
    policy::Amount,
    scene::{Capacity, OrderingPolicy},
    sorting::Sorting,
    trace::{AppId, PartitionId, QueueAt, QueueId, Status, Subject, UserId},
};

use super::{Inspector, Report, Row, Section, Stress, row};
use crate::words::yarn_state;

fn percent(part: Amount, whole: Amount) -> String {
    let fraction =
        if whole.memory_mb > 0 { part.memory_mb as f64 / whole.memory_mb as f64 } else { 0.0 };
    format!("{:.1}%", fraction * 100.0)
}

/// How many apps are schedulable, and how many are not.
fn app_counts(apps: &[(AppId, Status)]) -> (usize, usize) {
    let is_active =
        |(_, status): &&(AppId, Status)| matches!(status, Status::Running | Status::Activated);
    let active = apps.iter().filter(is_active).count();
    (active, apps.len() - active)
}

impl Inspector<'_> {
    /// The leaf's apps that run or wait.
    fn live_apps(self, queue: QueueId) -> Vec<(AppId, Status)> {
        let apps = self.trace.queues[queue.index()].apps.iter();
        let apps =
            apps.filter_map(|app| Some((*app, self.trace.app_at(*app, self.moment)?.status)));
        let has_ended =
            |status| matches!(status, Status::Finished | Status::Killed | Status::Rejected);
        apps.filter(|(_, status)| !has_ended(*status)).collect()
    }

    fn app_list(self, apps: &[(AppId, Status)]) -> Section {
        let rows = self.listed(apps, |(app, status)| {
            row(&self.trace.apps[app.index()].name, yarn_state(status)).inspects(Subject::App(app))
        });
        self.section(message!("queue-apps"), rows)
    }

    pub(super) fn queue(self, queue: QueueId, report: &mut Report) {
        let Self { trace, moment, .. } = self;
        let (info, state) = (&trace.queues[queue.index()], trace.queue_at(queue, moment));
        let mut rows = self.capacities(&state, PartitionId::DEFAULT);
        if info.life.from_seq > 0 {
            let created = self.moment_of(info.life.from_seq);
            rows.insert(
                0,
                row(phrase!(self.language, "queue-auto-created"), seconds(created.t_ms))
                    .seeks(created),
            );
        }
        let labelled =
            self.partitions().skip(1).map(|partition| self.queue_on_label(queue, partition));
        if !info.is_leaf {
            let children = self.listed(&info.children, |child| {
                let used = self.size(trace.queue_at(child, moment).used);
                row(&trace.queues[child.index()].name, used).inspects(Subject::Queue(child))
            });
            let children = self.section(message!("queue-queues"), children);
            report.sections = vec![Section { heading: String::new(), rows }, children];
            report.sections.extend(labelled);
            return;
        }
        let apps = self.live_apps(queue);
        let mut users: Vec<_> = apps.iter().map(|(app, _)| trace.apps[app.index()].user).collect();
        users.order();
        users.dedup();
        rows.extend(self.leaf_limits(queue, &state, &apps, users.first().copied()));
        let users = self.listed(&users, |user| {
            let state = trace.user_at(queue, user, moment);
            let value =
                format!("{} / {}", self.figure(state.believed), self.size(state.limit.limit));
            row(&trace.users[user.index()], value).inspects(Subject::User(queue, user))
        });
        report.sections = vec![
            Section { heading: String::new(), rows },
            self.section(message!("queue-how-am-limit"), self.formula(&state.am_limit.working())),
            self.section(message!("queue-active-users-info"), users),
            self.app_list(&apps),
        ];
        report.sections.extend(labelled);
    }

    /// Empty where the queue has no part in the label.
    fn queue_on_label(self, queue: QueueId, partition: PartitionId) -> Section {
        let state = self.trace.queue_in(queue, partition, self.moment);
        let mut rows = self.capacities(&state, partition).split_off(1);
        if self.trace.queues[queue.index()].is_leaf {
            rows.push(row("Max Application Master Resources", self.size(state.am_limit.limit)));
            rows.push(row("Used Application Master Resources", self.size(state.am_used)));
        }
        rows.retain(|_| state.maximum + state.used + state.am_used != Amount::ZERO);
        Section { heading: format!("Partition: {}", self.label(partition)), rows }
    }

    /// Empty where the user has nothing on the label.
    fn user_on_label(self, queue: QueueId, user: UserId, partition: PartitionId) -> Section {
        let state = self.trace.user_in(queue, user, partition, self.moment);
        let mut rows = vec![
            row("Used Resource", self.size(state.believed)),
            row("Max AM Resource", self.size(state.am_limit.limit)),
            row("Used AM Resource", self.size(state.am_used)),
        ];
        rows.extend(self.formula(&state.limit.working()));
        rows.retain(|_| state.held + state.am_used != Amount::ZERO);
        Section { heading: format!("Partition: {}", self.label(partition)), rows }
    }

    fn capacities(self, state: &QueueAt, partition: PartitionId) -> Vec<Row> {
        let configured = |capacity| match capacity {
            Capacity::Percent(percent) => format!("{percent:.1}%"),
            other => other.to_string(),
        };
        let cluster = self.trace.partition_at(partition, self.moment);
        vec![
            row("Queue State", if state.is_stopped { "STOPPED" } else { "RUNNING" }),
            row("Used Resources", self.size(state.used)),
            row("Used Capacity", percent(state.used, state.guarantee)),
            match state.capacity {
                Capacity::Weight(weight) => row("Configured Weight", weight),
                other => row("Configured Capacity", configured(other)),
            },
            row(
                "Configured Max Capacity",
                state.maximum_capacity.map_or("unlimited".into(), configured),
            ),
            row("Effective Capacity", self.size(state.guarantee)),
            row("Effective Max Capacity", self.size(state.maximum)),
            row("Absolute Used Capacity", percent(state.used, cluster)),
            row("Absolute Configured Capacity", percent(state.guarantee, cluster)),
            row("Absolute Configured Max Capacity", percent(state.maximum, cluster)),
        ]
    }

    fn leaf_limits(
        self,
        queue: QueueId,
        state: &QueueAt,
        apps: &[(AppId, Status)],
        first_user: Option<UserId>,
    ) -> Vec<Row> {
        let trace = self.trace;
        let (schedulable, not_schedulable) = app_counts(apps);
        let containers =
            |(app, _): &(AppId, Status)| self.live(&trace.apps[app.index()].containers).count();
        let user_am_limit =
            first_user.map(|user| trace.user_at(queue, user, self.moment).am_limit.limit);
        let am_percent = f64::from(state.am_limit.am_percent) * 100.0;
        let ordering = match state.ordering_policy {
            OrderingPolicy::Fifo => "FifoOrderingPolicy",
            OrderingPolicy::Fair => "FairOrderingPolicy",
        };
        vec![
            row("Configured Max Application Master Limit", format!("{am_percent:.1}")),
            row("Max Application Master Resources", self.size(state.am_limit.limit)),
            row("Used Application Master Resources", self.size(state.am_used)),
            row(
                "Max Application Master Resources Per User",
                self.size(user_am_limit.unwrap_or(state.am_limit.limit)),
            ),
            row("Num Schedulable Applications", schedulable),
            row("Num Non-Schedulable Applications", not_schedulable),
            row("Num Containers", apps.iter().map(containers).sum::<usize>()),
            row("Max Applications", state.max_apps),
            row("Max Applications Per User", state.max_apps_per_user),
            row(
                "Configured Minimum User Limit Percent",
                format!("{}%", state.minimum_user_limit_percent),
            ),
            row("Configured User Limit Factor", decimal(state.user_limit_factor.into(), 3)),
            row("Ordering Policy", ordering),
        ]
    }

    pub(super) fn user(self, queue: QueueId, user: UserId, report: &mut Report) {
        let Self { trace, moment, language } = self;
        let state = trace.user_at(queue, user, moment);
        let mut apps = self.live_apps(queue);
        apps.retain(|(app, _)| trace.apps[app.index()].user == user);
        let (schedulable, not_schedulable) = app_counts(&apps);
        let (held, is_wrong) = (self.size(state.held), state.held != state.believed);
        let wrong = tr!(language, "queue-yarn-11396-containers", held);
        let idle = phrase!(language, "queue-asks-nothing-not");
        let use_and_limit = vec![
            row("Used Resource", self.size(state.believed))
                .note(if is_wrong { &wrong } else { "" })
                .stress_if(is_wrong, Stress::Wrong),
            row("User Limit Resource", self.size(state.limit.limit)).note(if state.is_active {
                ""
            } else {
                idle
            }),
        ];
        let others = vec![
            row("Weight", decimal(state.limit.weight.into(), 3)),
            row("Max AM Resource", self.size(state.am_limit.limit)),
            row("Used AM Resource", self.size(state.am_used)),
            row("Schedulable Apps", schedulable),
            row("Non-Schedulable Apps", not_schedulable),
            row("Queue", &trace.queues[queue.index()].path).inspects(Subject::Queue(queue)),
        ];
        report.sections = vec![
            Section { heading: String::new(), rows: use_and_limit },
            self.section(message!("formula-how-limit-comes"), self.formula(&state.limit.working())),
            self.section(message!("queue-how-am-limit"), self.formula(&state.am_limit.working())),
            self.section(message!("queue-active-users-info"), others),
            self.app_list(&apps),
        ];
        report.sections.extend(
            self.partitions().skip(1).map(|partition| self.user_on_label(queue, user, partition)),
        );
    }
}
