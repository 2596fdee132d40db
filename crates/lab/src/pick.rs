//! The selection, by name, so that it stays the same thing when a fork numbers everything anew.

use yarnscope_core::trace::{
    AppId, Moment, NodeId, QueueId, ReservationId, Subject, Trace, UserId,
};
use yarnscope_film::story::Focus;

#[derive(Clone, Debug, PartialEq)]
pub enum Pick {
    Node(NodeId),
    Queue(String),
    User {
        queue: String,
        user: String,
    },
    App(String),
    /// A request while it waits, and the container that it becomes. Task 0 is the AM.
    Task {
        app: String,
        attempt: u32,
        task_number: u32,
    },
    Reservation {
        app: String,
        node: NodeId,
    },
}

impl Pick {
    pub fn of(subject: Subject, trace: &Trace, moment: Moment) -> Self {
        let name = |app: AppId| trace.apps[app.index()].name.clone();
        let path = |queue: QueueId| trace.queues[queue.index()].path.clone();
        match subject {
            Subject::Node(node) => Self::Node(node),
            Subject::Queue(queue) => Self::Queue(path(queue)),
            Subject::User(queue, user) => {
                Self::User { queue: path(queue), user: trace.users[user.index()].clone() }
            }
            Subject::App(app) => Self::App(name(app)),
            Subject::Container(id) => {
                let container = &trace.containers[id.index()];
                let (attempt, task_number) = (container.attempt, container.task_number);
                Self::Task { app: name(container.app), attempt, task_number }
            }
            Subject::Reservation(id) => {
                let reservation = &trace.reservations[id.index()];
                Self::Reservation { app: name(reservation.app), node: reservation.node }
            }
            Subject::Request(app) => match next_task(trace, app, moment) {
                Some((attempt, task_number)) => Self::Task { app: name(app), attempt, task_number },
                None => Self::App(name(app)),
            },
        }
    }

    /// What it is at `moment`; `None` when the trace has no such thing.
    pub fn resolve(&self, trace: &Trace, moment: Moment) -> Option<Subject> {
        let app_named = |name: &str| {
            trace.apps.iter().position(|app| app.name == name).map(|index| AppId(index as u32))
        };
        let queue_at = |path: &str| {
            let index = trace.queues.iter().position(|queue| queue.path == path)?;
            Some(QueueId(index as u32))
        };
        Some(match self {
            Self::Node(node) => trace.nodes.get(node.index()).map(|_| Subject::Node(*node))?,
            Self::Queue(path) => Subject::Queue(queue_at(path)?),
            Self::User { queue, user } => {
                let user = trace.users.iter().position(|name| name == user)?;
                Subject::User(queue_at(queue)?, UserId(user as u32))
            }
            Self::App(name) => Subject::App(app_named(name)?),
            Self::Task { app, attempt, task_number } => {
                let (app, task) = (app_named(app)?, (*attempt, *task_number));
                let container = trace.apps[app.index()].containers.iter().find(|id| {
                    let container = &trace.containers[id.index()];
                    (container.attempt, container.task_number) == task
                });
                let is_granted = container
                    .is_some_and(|id| trace.containers[id.index()].life.from_seq <= moment.seq);
                match container {
                    _ if !is_granted && next_task(trace, app, moment) == Some(task) => {
                        Subject::Request(app)
                    }
                    Some(id) => Subject::Container(*id),
                    None => Subject::App(app),
                }
            }
            Self::Reservation { app, node } => {
                let app = app_named(app)?;
                let held = (trace.reservations.iter())
                    .position(|it| (it.app, it.node) == (app, *node) && it.life.covers(moment));
                held.map_or(Subject::App(app), |index| {
                    Subject::Reservation(ReservationId(index as u32))
                })
            }
        })
    }
}

/// The attempt and the task number of the app's next request.
fn next_task(trace: &Trace, app: AppId, moment: Moment) -> Option<(u32, u32)> {
    let state = trace.app_at(app, moment)?;
    Some((state.attempt, state.next_request?.task_number))
}

/// The queue, user and app that a subject belongs to.
pub fn focus_on(subject: Subject, trace: &Trace) -> Focus {
    let app = match subject {
        Subject::Node(node) => return Focus { node: Some(node), ..Focus::default() },
        Subject::Queue(queue) => return Focus { queue: Some(queue), ..Focus::default() },
        Subject::User(queue, user) => {
            return Focus { queue: Some(queue), user: Some(user), ..Focus::default() };
        }
        Subject::Request(app) | Subject::App(app) => app,
        Subject::Container(id) => trace.containers[id.index()].app,
        Subject::Reservation(id) => trace.reservations[id.index()].app,
    };
    let info = &trace.apps[app.index()];
    Focus { queue: Some(info.queue), user: Some(info.user), app: Some(app), ..Focus::default() }
}
