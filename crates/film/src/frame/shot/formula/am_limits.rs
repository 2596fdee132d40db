//! The two AM limits: a part is cut from a length, rounded up, and held against the AMs.

use yarnscope_core::{
    naming::decimal,
    policy::{Amount, Gate, Measure},
    trace::{AppId, Subject, UserId},
    vocabulary::{GateName, Word},
};

use super::{
    board::{Board, figure, statement},
    user_limit::{LENGTH, mb},
};
use crate::frame::{
    Rect,
    part::comparison,
    picture::{Pen, Role},
    point,
    rich::Rich,
    view::View,
};

struct AmLimit {
    name: GateName,
    /// What the part is cut from.
    whole: (String, Amount),
    fraction: f64,
    /// The settings that make up `fraction`.
    settings: String,
    rounded: Amount,
    limit: Amount,
    am_used: Amount,
}

pub fn of_queue(pen: &mut Pen, view: &View, area: Rect) {
    let (state, language) = (view.queue_at(), view.language);
    let account = view.app.and_then(|app| view.trace.account(app, view.moment));
    let limit = account.map_or(state.am_limit, |account| account.queue_am_limit);
    let whole = match limit.basis == limit.current_limit {
        true => phrase!(language, "am-limits-what-queue-could"),
        false => phrase!(language, "am-limits-queues-guarantee"),
    };
    let am_limit = AmLimit {
        name: GateName::QueueAmLimit,
        whole: (whole.into(), limit.basis),
        fraction: limit.am_percent.into(),
        settings: format!("× maximum-am-resource-percent {}", decimal(limit.am_percent.into(), 3)),
        rounded: limit.limit,
        limit: limit.limit,
        am_used: state.am_used,
    };
    draw(pen, view, &am_limit, area);
}

pub fn of_user(pen: &mut Pen, view: &View, user: UserId, area: Rect) {
    let (state, language) = (view.user_at(user), view.language);
    let account = view.app.and_then(|app| view.trace.account(app, view.moment));
    let limit = account.map_or(state.am_limit, |account| account.user_am_limit);
    let mut settings =
        format!("× {} {}", Word::AmPercent.text(language), decimal(limit.am_percent.into(), 3));
    let mut fraction = f64::from(limit.am_percent);
    for (word, value) in [(Word::Share, limit.user_share), (Word::Factor, limit.factor)] {
        if limit.has_factor && value != 1.0 {
            settings += &format!(" × {} {}", word.text(language), decimal(value.into(), 2));
            fraction *= f64::from(value);
        }
    }
    let am_limit = AmLimit {
        name: GateName::UserAmLimit,
        whole: (phrase!(language, "am-limits-queues-guarantee").into(), limit.guarantee),
        fraction,
        settings,
        rounded: limit.own_limit,
        limit: limit.limit,
        am_used: state.am_used,
    };
    draw(pen, view, &am_limit, area);
}

/// This limit's gate, for the app in focus while that waits for its AM.
fn gate(view: &View, name: GateName) -> Option<(AppId, Gate)> {
    let app = view.app.filter(|app| view.is_held_back(*app))?;
    Some((
        app,
        view.trace.gates(app, view.moment).into_iter().find(|gate| gate.check.name() == name)?,
    ))
}

fn draw(pen: &mut Pen, view: &View, am: &AmLimit, mut area: Rect) {
    let (palette, language) = (view.palette, view.language);
    let gate = gate(view, am.name);
    let (wanted, limit) =
        gate.and_then(|(_, gate)| gate.amounts()).unwrap_or((am.am_used, am.limit));
    let (whole_mb, limit_mb, wanted_mb) = (mb(am.whole.1), mb(limit), mb(wanted));
    let part_mb = (whole_mb * am.fraction).min(mb(am.rounded));
    let whole = figure(view, whole_mb);
    let rounded_up = phrase!(language, "wording-rounded-up");
    let text = Rich::new(42.0).bold(am.name.text(language), palette.limit);
    statement(
        pen,
        &mut area,
        text.plain(format!(" = {whole} {}{rounded_up}", am.settings), palette.operand),
    );
    let answer_area = area.cut_bottom(70.0);
    let board = Board::new(pen, view, area, 3, whole_mb.max(wanted_mb).max(mb(am.rounded)));

    board.title(pen, 0, &am.whole.0, palette.text, &whole);
    board.piece(pen, "whole", 0, (0.0, whole_mb), view.queue_ink(view.queue), "");
    if view.has_built(1) {
        let capped = phrase!(language, "am-limits-but-never-above");
        let detail = figure(view, part_mb) + if am.limit == am.rounded { "" } else { capped };
        board.title(pen, 1, &am.settings, palette.text, &detail);
        board.bar(1).track(&mut pen.group("cells"), mb(am.rounded), view.cell_mb(), palette.tray);
        let shown_mb = if view.has_built(2) { part_mb.min(mb(am.limit)) } else { part_mb };
        board.piece_from(
            pen,
            LENGTH,
            1,
            (0.0, shown_mb),
            palette.operand,
            "",
            Some(board.bar(0).span(0.0, whole_mb)),
        );
        board.rounding(pen, 1, shown_mb, if view.has_built(2) { mb(am.limit) } else { shown_mb });
    }
    if view.has_built(2) {
        board.result(pen, 1, mb(am.limit), &figure(view, mb(am.limit)), palette.limit);
    }
    if !view.has_built(3) {
        return;
    }
    let asked_mb = gate.map_or(0.0, |(app, _)| mb(view.app_info(app).am));
    let (admitted, asked) = (figure(view, wanted_mb - asked_mb), figure(view, asked_mb));
    let detail = match gate {
        Some((app, _)) => {
            let app = view.app_name(app);
            tr!(language, "am-limits-admitted", admitted, asked, app)
        }
        None => tr!(language, "am-limits-admitted-2", admitted),
    };
    board.title(pen, 2, phrase!(language, "am-limits-ams"), palette.text, &detail);
    let (bar, colour) = (board.bar(2), view.app.map_or(palette.operand, |app| view.app_ink(app)));
    let mut own = pen.figure(Role::prop(am.name), bar.rect);
    let admitted_colour = if am.name == GateName::UserAmLimit || view.listed_users.len() == 1 {
        colour
    } else {
        palette.operand
    };
    bar.held(
        &mut own.group("admitted").during(0.0, 0.5),
        view,
        wanted_mb - asked_mb,
        limit_mb,
        admitted_colour,
    );
    bar.asked(&mut own.group("asking").during(0.4, 0.7), wanted_mb - asked_mb, wanted_mb, colour);
    bar.ruler(&mut own, view, limit_mb);
    if let Some((app, gate)) = gate.filter(|_| view.gives_answers()) {
        pen.target(bar.rect, Subject::App(app));
        let lead = if gate.measure == Measure::Vcores {
            phrase!(language, "am-limits-vcores-decide")
        } else {
            ""
        };
        let centre = point(answer_area.centre().x, answer_area.centre().y + 8.0);
        comparison::answer(
            &mut pen.group("outcome").during(0.7, 1.0),
            view,
            (app, gate),
            lead,
            centre,
            answer_area.width,
        );
    }
}
