//! The things on stage that words and callouts can point at.

use yarnscope_core::{
    scene::{Sort, Term},
    trace::{AppId, ContainerId, ContainerSpan, Moment, NodeId, QueueId, Trace, UserId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Node(NodeId),
    Container(ContainerId),
    Containers(ContainerSet),
    Queue(QueueId),
    /// What the user holds.
    User(UserId),
    LimitOf(UserId),
    App(AppId),
    Term(Term),
    Prop(Prop),
}

/// A part of a shot that is nobody's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Prop {
    Nodes,
    Scheduler,
    Gate,
    Line,
    Offer,
    Request,
    Answer,
    Limit,
    Excess,
    Guarantee,
    Maximum,
    Cell,
    Piece,
    Floor,
    Cap,
    Timer,
    Record,
    Attempts,
}

/// The containers that meet each of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ContainerSet {
    pub sort: Option<Sort>,
    pub queue: Option<QueueId>,
    pub user: Option<UserId>,
    pub app: Option<AppId>,
}

impl ContainerSet {
    pub fn holds(self, trace: &Trace, id: ContainerId, moment: Moment) -> bool {
        let span = &trace.containers[id.index()];
        let app = &trace.apps[span.app.index()];
        self.app.is_none_or(|app| app == span.app)
            && self.user.is_none_or(|user| user == app.user)
            && self.queue.is_none_or(|queue| trace.lineage(app.queue).any(|at| at == queue))
            && self.sort.is_none_or(|sort| match sort {
                Sort::Ams => span.group == 0,
                Sort::Tasks => span.group > 0,
                Sort::Marked => {
                    trace.marks.iter().any(|mark| mark.container == id && mark.life.covers(moment))
                }
                Sort::Kept => is_kept(trace, span, moment),
            })
    }
}

/// Whether the container has outlived the attempt that asked for it.
pub fn is_kept(trace: &Trace, span: &ContainerSpan, moment: Moment) -> bool {
    trace.apps[span.app.index()].keep_containers
        && trace
            .app_at(span.app, moment)
            .is_some_and(|app| span.attempt < app.attempt || app.is_between_attempts)
}
