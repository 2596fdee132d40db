//! Chooses the queue, app and partition that a shot is about.

use yarnscope_core::trace::{AppId, Moment, PartitionId, QueueId, Trace};

use crate::story::Focus;

/// What the stage is about. `None` for a run without queues.
pub fn leaf_and_app(
    trace: &Trace,
    moment: Moment,
    focus: Focus,
    followed: Option<AppId>,
) -> Option<(QueueId, Option<AppId>)> {
    match app_in_focus(trace, moment, focus, followed) {
        Some(app) => Some((trace.apps[app.index()].queue, Some(app))),
        None => Some((first_leaf(trace, focus.queue.unwrap_or_default())?, None)),
    }
}

fn first_leaf(trace: &Trace, under: QueueId) -> Option<QueueId> {
    let leaves = || {
        (0..trace.queues.len() as u32).map(QueueId).filter(|id| trace.queues[id.index()].is_leaf)
    };
    leaves().find(|leaf| trace.lineage(*leaf).any(|queue| queue == under)).or(leaves().next())
}

/// Among the apps that `focus` allows: the one followed, else one that waits, else the first.
fn app_in_focus(
    trace: &Trace,
    moment: Moment,
    focus: Focus,
    followed: Option<AppId>,
) -> Option<AppId> {
    if let Some(app) = focus.app.filter(|app| app.index() < trace.apps.len()) {
        return Some(app);
    }
    let is_allowed = |app: &AppId| {
        let info = &trace.apps[app.index()];
        focus.user.is_none_or(|user| user == info.user)
            && focus.queue.is_none_or(|named| trace.lineage(info.queue).any(|queue| queue == named))
    };
    let allowed = || (0..trace.apps.len() as u32).map(AppId).filter(is_allowed);
    let is_waiting =
        |app: &AppId| trace.app_at(*app, moment).is_some_and(|app| app.next_request.is_some());
    followed
        .filter(is_allowed)
        .or_else(|| {
            let is_narrowed = focus.user.is_some() || focus.queue.is_some();
            is_narrowed
                .then(|| trace.open_apps(moment).into_iter().filter(is_allowed).find(is_waiting))?
        })
        .or_else(|| allowed().next())
}

/// Where the app asks, or else where it last ran, or else the first that has nodes.
pub fn partition_of(trace: &Trace, moment: Moment, app: Option<AppId>) -> PartitionId {
    if trace.partitions.len() < 2 {
        return PartitionId::DEFAULT;
    }
    let last_ran = |app: AppId| {
        let spans =
            trace.apps[app.index()].containers.iter().map(|id| &trace.containers[id.index()]);
        let last = spans.take_while(|span| span.life.from_seq <= moment.seq).last()?;
        Some(trace.nodes[last.node.index()].partition)
    };
    app.and_then(|app| {
        trace.account(app, moment).map(|account| account.partition).or_else(|| last_ran(app))
    })
    .or_else(|| trace.nodes.iter().map(|node| node.partition).min())
    .unwrap_or(PartitionId::DEFAULT)
}
