//! The one comparison that proves the point, each number in the colour of its mark.

use super::{
    Colour, Rect, Tile,
    layout::VERDICT,
    ledger::Anchors,
    panel::Topic,
    picture::{Entrance, Layer, Pen},
    rich::{Rich, body},
    view::View,
};
use crate::{
    naming::decimal,
    policy::Amount,
    scene::{Calculator, Formula, Panel},
    trace::{Check, Happening, Outcome, Refusal, UserId},
};

pub struct Verdict {
    sides: [Side; 2],
    sign: &'static str,
    sign_colour: Colour,
    /// The numbers are a user's bar and limit line, and fly in from them.
    is_from_ledger: bool,
}

struct Side {
    figure: String,
    words: String,
    colour: Colour,
}

fn side(figure: String, words: impl Into<String>, colour: Colour) -> Side {
    Side { figure, words: words.into(), colour }
}

pub fn choose(view: &View, topic: Topic) -> Option<Verdict> {
    let Topic::Asked(panel) = topic else { return Some(cluster_use(view)) };
    let user = view.user.filter(|user| view.has_arrived(*user));
    let obstacle = view.app.and_then(|app| view.known_obstacle(app));
    match panel {
        Panel::Guarantee => Some(guarantee(view)),
        Panel::QueueMaximum => Some(
            obstacle
                .filter(|check| matches!(check, Check::QueueMaximum { .. }))
                .and_then(|check| of_check(view, check))
                .unwrap_or_else(|| queue_use(view)),
        ),
        Panel::QueueAmLimit | Panel::UserAmLimit => am_limit(view, panel, user?),
        Panel::AppCounts => Some(app_count(view, user?)),
        Panel::BothFormulas => Some(both_formulas(view, user?)),
        Panel::Chart | Panel::Record
            if panel == Panel::Record
                || view.user_at(user?).believed != view.user_at(user?).held =>
        {
            Some(books(view, user?))
        }
        Panel::Preemption => Some(preemption(view, user?)),
        Panel::Settings if user.is_none() => None,
        Panel::Apps
            if obstacle.is_none() && !matches!(view.happening, Some(Happening::Allocate(_))) =>
        {
            None
        }
        _ if let Some(verdict) = no_room(view) => Some(verdict),
        _ if matches!(view.happening, Some(Happening::Allocate(_))) => {
            Some(user_limit(view, user?))
        }
        _ => obstacle
            .and_then(|check| of_check(view, check))
            .or_else(|| Some(user_limit(view, user?))),
    }
}

/// `left` against `right`, which it must not pass. Where vcores count too, both become shares.
fn comparison(
    view: &View,
    left: (Amount, String, Colour),
    right: (Amount, String),
    is_over: Option<bool>,
) -> Verdict {
    let (palette, cluster) = (view.palette, view.trace.cluster);
    let is_over = is_over.unwrap_or_else(|| size_of(view, left.0) > size_of(view, right.0));
    let memory_agrees = (left.0.memory_mb > right.0.memory_mb) == is_over;
    let figure = |amount: Amount| match memory_agrees || cluster.vcores == 0 {
        true => view.figure(amount),
        false => format!("{}%", decimal(100.0 * size_of(view, amount), 1)),
    };
    Verdict {
        sides: [
            side(figure(left.0), left.1, left.2),
            side(figure(right.0), right.1, palette.limit),
        ],
        sign: if is_over { ">" } else { "≤" },
        sign_colour: if is_over { palette.refusal } else { palette.pass },
        is_from_ledger: false,
    }
}

/// The share of the cluster by which the run's calculator compares amounts.
fn size_of(view: &View, amount: Amount) -> f64 {
    let cluster = view.trace.cluster;
    let memory = amount.memory_mb as f64 / cluster.memory_mb.max(1) as f64;
    match view.trace.calculator {
        Calculator::Memory => memory,
        Calculator::Dominant => memory.max(amount.vcores as f64 / cluster.vcores.max(1) as f64),
    }
}

/// For a grant, the figures that it was checked against; otherwise those of the moment.
fn user_limit(view: &View, user: UserId) -> Verdict {
    let (language, name) = (view.language, view.user_name(user));
    let is_grant = matches!(view.happening, Some(Happening::Allocate(id)) if view.app_info(view.container(id).app).user == user);
    let state =
        view.trace.user_at(view.queue, user, if is_grant { view.before } else { view.moment });
    let has_moved = state.limit.limit != view.user_at(user).limit.limit;
    let used = match (is_grant, state.believed == state.held) {
        (true, _) => tr!(language, "{name}, before the grant", "{name} 分配前已用"),
        (false, true) => tr!(language, "{name} uses", "{name} 已用"),
        (false, false) => tr!(language, "{name}, on the books", "{name} 账上已用"),
    };
    let limit = if has_moved {
        tr!(language, "the limit then", "当时的上限")
    } else {
        tr!(language, "{name}’s limit", "{name} 的上限")
    };
    let verdict =
        comparison(view, (state.believed, used, view.ink(user)), (state.limit.limit, limit), None);
    Verdict { is_from_ledger: true, ..verdict }
}

/// The comparison of a check that failed. `None` for the user limit and where there are no figures.
fn of_check(view: &View, check: Check) -> Option<Verdict> {
    let (palette, language) = (view.palette, view.language);
    let ink = view.user.map_or(palette.text, |user| view.ink(user));
    let (left, right, words) = match check {
        Check::QueueAmLimit { wanted, limit } => (
            wanted,
            limit,
            language.pick(
                ["the queue’s AMs", "the queue’s AM limit"],
                ["队列的 AM 合计", "队列的 AM 上限"],
            ),
        ),
        Check::UserAmLimit { wanted, limit } => (
            wanted,
            limit,
            language.pick(
                ["the user’s AMs", "the user’s AM limit"],
                ["该用户的 AM 合计", "用户的 AM 上限"],
            ),
        ),
        Check::QueueMaximum { wanted, limit, .. }
            if limit.memory_mb >= view.trace.cluster.memory_mb =>
        {
            (
                wanted,
                limit,
                language
                    .pick(["with this request", "the whole cluster"], ["加上这个请求", "整个集群"]),
            )
        }
        Check::QueueMaximum { wanted, limit, .. } => (
            wanted,
            limit,
            language.pick(
                ["with this request", "the queue’s maximum"],
                ["加上这个请求", "队列最大容量"],
            ),
        ),
        Check::NodeRoom { request, most_free } => (
            request,
            most_free,
            language.pick(["the request", "most free on a node"], ["这个请求", "单个节点最多空闲"]),
        ),
        Check::ParallelApps { running, limit, .. } => {
            let apps = side(
                (running + 1).to_string(),
                language.pick("apps, with this one", "加上它的应用数"),
                ink,
            );
            let sides = [apps, side(limit?.to_string(), "max-parallel-apps", palette.limit)];
            return Some(Verdict {
                sides,
                sign: ">",
                sign_colour: palette.refusal,
                is_from_ledger: false,
            });
        }
        Check::NodesExist { .. } | Check::UserLimit { .. } => return None,
    };
    Some(comparison(view, (left, words[0].into(), ink), (right, words[1].into()), Some(true)))
}

/// The request against the node that has just turned it down or been reserved for it.
fn no_room(view: &View) -> Option<Verdict> {
    let (app, node) = match view.happening? {
        Happening::Reserve(id) => {
            let span = &view.trace.reservations[id.index()];
            (span.app, span.node)
        }
        Happening::Refuse { app, node, cause: Refusal::NoRoom } => (app, node),
        _ => return None,
    };
    let (language, number) = (view.language, node.0 + 1);
    let request = view.trace.app_at(app, view.moment)?.next_request?.size;
    let free = view.free_on(node, view.moment);
    let words = language.pick("the request", "这个请求").into();
    let request = (request, words, view.ink(view.app_info(app).user));
    let free = (free, tr!(language, "free on node {number}", "节点 {number} 的空闲"));
    (request.0.memory_mb > free.0.memory_mb).then(|| comparison(view, request, free, Some(true)))
}

fn am_limit(view: &View, panel: Panel, user: UserId) -> Option<Verdict> {
    let is_for_queue = panel == Panel::QueueAmLimit;
    let is_asked = |check: Check| {
        matches!(
            (check, is_for_queue),
            (Check::QueueAmLimit { .. }, true) | (Check::UserAmLimit { .. }, false)
        )
    };
    let app = view.app?;
    let gate = view.trace.gates(app, view.moment).into_iter().find(|gate| is_asked(gate.check));
    if let Some(gate) = gate.filter(|gate| gate.outcome == Outcome::Failed) {
        return of_check(view, gate.check);
    }
    let (queue, state, language) = (view.queue_at(), view.user_at(user), view.language);
    let (mut used, limit) = if is_for_queue {
        (queue.am_used, queue.am_limit.limit)
    } else {
        (state.am_used, state.am_limit.limit)
    };
    if view.is_held_back(app) {
        used.memory_mb += view.app_info(app).am.memory_mb;
    }
    let mut verdict = comparison(
        view,
        (used, language.pick("all AMs", "AM 合计").into(), view.ink(user)),
        (limit, language.pick("the AM limit", "AM 上限").into()),
        None,
    );
    if gate.is_some_and(|gate| gate.outcome == Outcome::Exempt) && !view.direction.is_question {
        verdict.sides[0].words =
            language.pick("but a first app is exempt", "但第一个应用不受限").into();
        verdict.sign_colour = view.palette.pass;
    }
    Some(verdict)
}

fn statement(view: &View, sides: [Side; 2], sign: &'static str) -> Verdict {
    Verdict { sides, sign, sign_colour: view.palette.muted, is_from_ledger: false }
}

fn equation(view: &View, sides: [Side; 2]) -> Verdict {
    let sign = if sides[0].figure == sides[1].figure { "=" } else { "≠" };
    statement(view, sides, sign)
}

fn guarantee(view: &View) -> Verdict {
    let (language, guarantee, unit) = (view.language, view.queue_at().guarantee, view.unit.name());
    let percent =
        decimal(100.0 * guarantee.memory_mb as f64 / view.trace.cluster.memory_mb.max(1) as f64, 1);
    let share = side(
        format!("{percent}%"),
        language.pick("of the cluster", "占整个集群"),
        view.palette.text,
    );
    statement(
        view,
        [
            share,
            side(
                view.figure(guarantee),
                tr!(language, "{unit} guaranteed", "保证容量 {unit}"),
                view.palette.limit,
            ),
        ],
        "→",
    )
}

fn queue_use(view: &View) -> Verdict {
    let (language, state) = (view.language, view.queue_at());
    let used = (state.used, language.pick("the queue uses", "队列已用").into(), view.palette.text);
    comparison(view, used, (state.maximum, language.pick("its maximum", "最大容量").into()), None)
}

fn cluster_use(view: &View) -> Verdict {
    let (language, palette) = (view.language, view.palette);
    let used_mb: i64 = view.containers.iter().map(|id| view.container(*id).size.memory_mb).sum();
    let percent = format!("{}%", 100 * used_mb / view.trace.cluster.memory_mb.max(1));
    let containers = side(
        view.containers.len().to_string(),
        language.pick("containers", "个 container"),
        palette.text,
    );
    statement(
        view,
        [containers, side(percent, language.pick("of the cluster", "占整个集群"), palette.limit)],
        "→",
    )
}

fn app_count(view: &View, user: UserId) -> Verdict {
    let (palette, language, name) = (view.palette, view.language, view.user_name(user));
    let is_rejected = view
        .app
        .and_then(|app| view.trace.app_at(app, view.moment))
        .is_some_and(|app| app.status == crate::trace::Status::Rejected);
    let (count, limit) = (
        i64::from(view.user_at(user).attempts) + i64::from(is_rejected),
        view.queue_at().max_apps_per_user,
    );
    let (sign, sign_colour) =
        if count > limit.into() { (">", palette.refusal) } else { ("≤", palette.pass) };
    let apps = side(
        count.to_string(),
        tr!(language, "apps from {name}", "{name} 提交的应用"),
        view.ink(user),
    );
    let sides = [
        apps,
        side(limit.to_string(), language.pick("allowed per user", "每个用户的上限"), palette.limit),
    ];
    Verdict { sides, sign, sign_colour, is_from_ledger: false }
}

fn both_formulas(view: &View, user: UserId) -> Verdict {
    let under = |formula| {
        view.figure(view.trace.user_limit_under(formula, view.queue, user, view.moment).limit)
    };
    let article = side(
        under(Formula::Article),
        view.language.pick("by the article", "按文章的公式"),
        view.palette.operand,
    );
    equation(
        view,
        [
            article,
            side(
                under(Formula::Hadoop),
                view.language.pick("by Hadoop 3", "按 Hadoop 3"),
                view.palette.limit,
            ),
        ],
    )
}

fn books(view: &View, user: UserId) -> Verdict {
    let (language, state, unit) = (view.language, view.user_at(user), view.unit.name());
    let believed = side(
        view.figure(state.believed),
        tr!(language, "{unit} believed", "账面 {unit}"),
        view.ink(user),
    );
    let colour = if state.believed == state.held { view.ink(user) } else { view.palette.refusal };
    equation(
        view,
        [
            believed,
            side(view.figure(state.held), tr!(language, "{unit} running", "实际 {unit}"), colour),
        ],
    )
}

/// Between queues the guarantee is what is enforced; within one, the user limit.
fn preemption(view: &View, user: UserId) -> Verdict {
    if view.listed_users.len() > 1 {
        return user_limit(view, user);
    }
    let (language, state) = (view.language, view.queue_at());
    let used = (state.used, language.pick("the queue uses", "队列已用").into(), view.ink(user));
    comparison(
        view,
        used,
        (state.guarantee, language.pick("its guarantee", "保证容量").into()),
        None,
    )
}

pub fn draw(pen: &mut Pen, view: &View, verdict: &Verdict, anchors: &Anchors) {
    const SIDE_WIDTH: f32 = 316.0;
    let (palette, centre_x) = (view.palette, VERDICT.centre().x);
    let card = Tile {
        rect: VERDICT,
        radius: 16.0,
        fill: palette.card,
        outline: palette.free,
        outline_width: 2.0,
        ..Tile::default()
    };
    pen.group("card").on(Layer::Tray).tile(card);

    let figure = |side: &Side, size| Rich::new(size).bold(&side.figure, side.colour);
    let size = verdict
        .sides
        .iter()
        .map(|side| figure(side, 96.0).fitted(SIDE_WIDTH - 26.0).size)
        .fold(96.0, f32::min);
    let is_refusal = matches!(view.happening, Some(Happening::Refuse { .. }));
    let origins: [Option<Rect>; 2] = if verdict.is_from_ledger && is_refusal {
        [anchors.used, anchors.limit]
    } else {
        [None; 2]
    };
    for (index, (side, origin)) in verdict.sides.iter().zip(origins).enumerate() {
        let x = centre_x + if index == 0 { -200.0 } else { 200.0 };
        let mut pen = pen.group(index);
        pen.group("figure").entering(origin.map_or(Entrance::Fade, Entrance::From)).text_around(
            x,
            VERDICT.y + 108.0,
            &figure(side, size),
        );
        pen.group("words").text_around(
            x,
            VERDICT.y + 158.0,
            &body().plain(&side.words, palette.muted).fitted(SIDE_WIDTH + 24.0),
        );
    }
    let (sign, colour) = if view.direction.is_question {
        ("?", palette.text)
    } else {
        (verdict.sign, verdict.sign_colour)
    };
    pen.group("sign").during(0.5, 1.0).text_around(
        centre_x,
        VERDICT.y + 104.0,
        &Rich::new(size.min(88.0)).bold(sign, colour),
    );
}
