//! The few words beside a request that say why it waits.

use super::bar::Bar;
use crate::{
    frame::{
        icons::{Sign, badge},
        picture::{Pen, baseline_for},
        point,
        rich::body,
        shelf::Shelf,
        view::View,
    },
    trace::Check,
};

const BADGE_ROOM: f32 = 44.0;

/// Writes the longest wording that `shelf` has room for. `is_said` means that the stage already
/// shows the refusal elsewhere.
pub fn draw(
    pen: &mut Pen,
    view: &View,
    bar: &Bar,
    shelf: &mut Shelf,
    centre_y: f32,
    is_said: bool,
) -> bool {
    let (palette, language) = (view.palette, view.language);
    let Some((app, request)) = bar.request else { return false };
    let (size, waits) = (view.unit.size(request.size.memory_mb), tr!(language, "waits", "等待"));
    let obstacle = view.known_obstacle(app).filter(|_| !view.direction.is_question && !is_said);
    let (is_refusal, wordings) = match obstacle {
        Some(check) => {
            (!matches!(check, Check::NodeRoom { .. }), reasons(view, check).map(str::to_owned))
        }
        None if request.outstanding > 1 => {
            let count = request.outstanding;
            (
                false,
                [
                    tr!(language, "asks for {count} containers", "申请 {count} 个 container"),
                    tr!(language, "{count} wait", "{count} 个在等"),
                ],
            )
        }
        None if is_said => (false, [tr!(language, "waits for {size}", "等待 {size}"), waits]),
        None => (false, [tr!(language, "asks for {size}", "申请 {size}"), waits]),
    };
    let indent = if is_refusal { BADGE_ROOM } else { 0.0 };
    for words in wordings {
        let text = body().with(
            &words,
            is_refusal,
            if is_refusal { palette.refusal } else { palette.muted },
        );
        if let Some(x) = shelf.near(bar.end_x + 18.0, indent + text.width(), f32::MAX) {
            let mut pen = pen.group(("note", words));
            if is_refusal {
                badge(
                    &mut pen,
                    Sign::Cross,
                    point(x + 17.0, centre_y),
                    17.0,
                    palette.refusal,
                    palette.background,
                );
            }
            pen.text(x + indent, baseline_for(centre_y, text.size), &text);
            return true;
        }
    }
    false
}

/// A long wording and a short one.
pub fn reasons(view: &View, check: Check) -> [&'static str; 2] {
    let (english, chinese) = match check {
        Check::NodesExist { .. } => {
            (["ACCEPTED: no nodes", "no nodes"], ["ACCEPTED：没有节点", "没有节点"])
        }
        Check::ParallelApps { .. } => (
            ["max-parallel-apps reached", "too many apps"],
            ["已达 max-parallel-apps", "并行应用已满"],
        ),
        Check::QueueAmLimit { .. } => {
            (["the queue’s AM limit", "AM limit"], ["超出队列的 AM 上限", "AM 上限"])
        }
        Check::UserAmLimit { .. } => {
            (["the user’s AM limit", "AM limit"], ["超出用户的 AM 上限", "AM 上限"])
        }
        Check::QueueMaximum { limit, .. } if limit.memory_mb >= view.trace.cluster.memory_mb => {
            (["the cluster is full", "full"], ["集群已满", "已满"])
        }
        Check::QueueMaximum { .. } => {
            (["the queue’s maximum", "queue full"], ["已达队列最大容量", "队列已满"])
        }
        Check::UserLimit { .. } => {
            (["above the user limit", "refused"], ["超限，请求被拒", "被拒"])
        }
        Check::NodeRoom { .. } => {
            (["waits for a node with room", "no room"], ["在等节点腾出空间", "在等节点"])
        }
    };
    view.language.pick(english, chinese)
}
