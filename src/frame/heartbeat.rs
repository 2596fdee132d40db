//! A node's heartbeat: its rings, and the line that drops to the request that it considers.

use super::{
    Point, Rect,
    icons::{PULSE_WIDTH, Sign, badge, pulse},
    layout::{Layout, NodeStyle},
    ledger::Anchors,
    picture::{Entrance, Layer, Pen, baseline_for},
    point,
    rich::{Rich, body, em},
    view::View,
};
use crate::{
    scene::Part,
    trace::{Happening, NodeId},
};

const BADGE_RADIUS: f32 = 24.0;

/// `tray` is the beating node's place on the stage.
pub fn draw(pen: &mut Pen, view: &View, layout: &Layout, tray: Rect, anchors: &Anchors) {
    let Some(node) = view.heartbeat else { return };
    let mut pen = pen.group(("heartbeat", node, view.moment.t_ms)).on(Layer::Rule);
    let reach = (tray.height / 9.0).clamp(4.0, 16.0);
    // Close rows leave no room for the outer rings.
    let rings = if layout.nodes == NodeStyle::Rows && tray.height < 32.0 { 1 } else { 3 };
    for (ring, (grown, opacity)) in
        [(0.0, 1.0), (0.5, 0.45), (1.0, 0.2)].into_iter().take(rings).enumerate()
    {
        let mut pen = pen.group(ring).entering(Entrance::Ripple(tray)).during(0.0, 0.5);
        let radius = (tray.height / 5.0).min(14.0) + grown * reach;
        pen.outline(
            tray.grown(grown * reach),
            radius,
            if ring == 0 { 3.0 } else { 2.0 },
            view.palette.text.faded(opacity),
        );
    }

    let mut pen = pen.group(view.before.seq).during(0.0, 0.35);
    match (outcome(view), anchors.considered) {
        (Some(outcome), Some(request)) if drops_a_line(view, layout) => {
            drop_line(&mut pen, view, layout, node, tray, request, outcome);
        }
        _ => {
            let top = super::cluster::bottom_of(view, layout);
            if layout.users.y - top >= 70.0 {
                let centre_y = (top + layout.users.y) / 2.0;
                let text = sentence(view, node);
                let left = layout.cluster.centre().x - (text.width() + PULSE_WIDTH + 16.0) / 2.0;
                pulse(&mut pen.group("pulse"), point(left, centre_y), view.palette.text);
                pen.group("words").text(
                    left + PULSE_WIDTH + 16.0,
                    baseline_for(centre_y, text.size),
                    &text,
                );
            }
        }
    }
}

/// Whether the line to the request is drawn, and so says the outcome in place of the user's bar.
pub fn drops_a_line(view: &View, layout: &Layout) -> bool {
    let has_room = layout.nodes == NodeStyle::SideBySide
        && layout.user_pitch > 200.0
        && layout.slim_queues == 0;
    has_room && view.shows(Part::Cluster) && view.heartbeat.is_some() && outcome(view).is_some()
}

fn outcome(view: &View) -> Option<Sign> {
    match view.happening? {
        Happening::Allocate(_) => Some(Sign::Tick),
        Happening::Refuse { .. } => Some(Sign::Cross),
        Happening::Reserve(_) => Some(Sign::Padlock),
        _ => None,
    }
}

fn sentence(view: &View, node: NodeId) -> Rich {
    let (free, number) = (view.unit.size(view.free_on(node, view.before).memory_mb), node.0 + 1);
    let word = em(view.language.pick("heartbeat", "心跳"));
    let text = tr!(
        view.language,
        "{word}: node {number} offers {free}",
        "{word}：节点 {number} 空闲 {free}"
    );
    body().marked(text, view.palette.muted, view.palette.text)
}

fn drop_line(
    pen: &mut Pen,
    view: &View,
    layout: &Layout,
    node: NodeId,
    tray: Rect,
    request: Rect,
    outcome: Sign,
) {
    let (palette, language) = (view.palette, view.language);
    let x = request.centre().x.min(layout.cluster.right() - BADGE_RADIUS);
    let start = point(x.clamp(tray.x + 30.0, tray.right() - 30.0), tray.bottom());
    let centre = point(x, request.y - 84.0);
    let elbow_y = tray.bottom() + 30.0;
    let path: [Point; 4] =
        [start, point(start.x, elbow_y), point(x, elbow_y), point(x, centre.y - BADGE_RADIUS)];
    for (leg, ends) in path.windows(2).enumerate() {
        let from = 0.1 + 0.08 * leg as f32;
        pen.group(leg).entering(Entrance::Draw).during(from, from + 0.08).line(
            ends[0],
            ends[1],
            3.0,
            palette.text,
        );
    }
    let (colour, word) = match outcome {
        Sign::Tick => (palette.pass, language.pick("granted", "分配")),
        Sign::Padlock => (palette.operand, language.pick("reserved", "预留")),
        _ => (palette.refusal, language.pick("refused", "拒绝")),
    };
    let offer = sentence(view, node);
    let is_on_the_right = x + 40.0 + offer.width() <= layout.cluster.right();
    let left_of = |text: &Rich| if is_on_the_right { x + 40.0 } else { x - 40.0 - text.width() };
    pen.group("offer").text(left_of(&offer), centre.y - 38.0, &offer);
    let mut pen = pen.group("outcome").during(0.28, 0.45);
    badge(&mut pen, outcome, centre, BADGE_RADIUS, colour, palette.background);
    let word = Rich::new(32.0).bold(word, colour);
    pen.text(left_of(&word), baseline_for(centre.y, word.size), &word);
}
