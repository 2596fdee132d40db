//! The comparison that the scheduler makes, as two lengths.

use yarnscope_core::{
    naming::{gate_figures, sizes},
    policy::{Amount, Gate, Measure},
    scene::Part,
    trace::{AppId, Check, Happening, Subject},
    vocabulary::Word,
};

use crate::{
    frame::{
        Colour, Rect,
        part::{bar::Bar, block::dashed, comparison},
        picture::{Layer, Pen, Role, Way},
        point,
        rich::{Rich, body, first_fitting},
        view::View,
    },
    story::{Phase, Prop, Target},
};

/// If the point is one cell, one cell is large.
const FEWEST_CELLS: f64 = 7.0;

/// What is held against a limit.
pub struct Claim {
    app: AppId,
    pub gate: Gate,
    request: Amount,
}

/// The gate's two sides as lengths, or else the use and the limit of the user in focus.
/// `request` is where the request stands, if it has stepped up.
pub fn draw(
    pen: &mut Pen,
    view: &View,
    area: Rect,
    claim: Option<Claim>,
    request: Option<Rect>,
    is_answered: bool,
) {
    let (palette, language) = (view.palette, view.language);
    let deciding = view.decision.as_ref().map(|decision| decision.app);
    let Some(app) =
        deciding.or(view.app).filter(|app| view.trace.app_at(*app, view.moment).is_some())
    else {
        return;
    };
    let (info, colour) = (view.app_info(app), view.app_ink(app));
    let state = view.trace.user_in(info.queue, info.user, view.partition, view.moment);
    // Once the container has flown, the bar shows what the user holds with it.
    let is_past =
        view.phase == Phase::Done && matches!(view.happening, Some(Happening::Allocate(_)));
    let gate = claim.as_ref().map(|claim| claim.gate).filter(|_| !is_past);
    let (left, right, [left_words, right_words], (asked, cell)) = match (gate, &claim) {
        (Some(gate), Some(claim)) => {
            let (left, right) = gate.sides();
            (
                left,
                right,
                gate_figures(gate, language),
                comparison::request_and_cell(view, gate, claim.request),
            )
        }
        _ => {
            let (used, limit) =
                (state.believed.memory_mb as f64, state.limit.limit.memory_mb as f64);
            (used, limit, sizes(used, limit), (0.0, view.cell_mb()))
        }
    };
    let check = gate
        .map_or(Check::UserLimit { used: state.believed, limit: state.limit.limit }, |gate| {
            gate.check
        });
    let is_users = matches!(check, Check::UserLimit { .. });
    let has_limit = view.shows(Part::LimitLine) || !is_users;

    let rect = Rect { y: area.y + 138.0, height: 84.0, ..area };
    // The user limit does not look at the request, which is drawn all the same.
    let next =
        view.trace.app_at(app, view.moment).and_then(|app| app.next_request).map(|next| next.size);
    let is_by_memory = is_users && gate.is_none_or(|gate| gate.measure == Measure::Memory);
    let ghost = next.filter(|_| is_by_memory && !is_past).map_or(0.0, |size| size.memory_mb as f64);
    let longest = (left + ghost).max(if has_limit && right.is_finite() { right } else { 0.0 });
    let most = match cell == 1.0 && longest <= 1.0 {
        true => 1.0,
        false => (1.08 * longest / cell).ceil().max(FEWEST_CELLS) * cell,
    };
    let bar = Bar { least: left.min(0.0), ..Bar::new(rect, most) };
    let role = if is_users { Role::User(info.user) } else { Role::prop(check.name()) };
    pen.target(
        rect,
        if is_users { Subject::User(info.queue, info.user) } else { Subject::App(app) },
    );
    let mut own = pen.figure(role, rect);
    bar.track(&mut own, (most / cell).floor() * cell, cell, palette.free);
    let owner_colour = if is_users { colour } else { bystanders_colour(view, check, colour) };
    bar.held(
        &mut own,
        view,
        &[(owner_colour, left - asked)],
        if has_limit { right } else { f64::MAX },
    );
    own.thing(bar.place_of(left - asked), Target::User(info.user));
    if asked + ghost > 0.0 && (asked > 0.0 || request.is_some()) {
        let place = bar.span(left - asked, left + ghost).inset(4.0, 0.0);
        let mut copy =
            own.figure(Role::prop("ghost"), place).by(Way { origin: request, ..Way::default() });
        let colour = if asked > 0.0 { colour } else { colour.towards(palette.background, 0.35) };
        copy.tile(dashed(place, colour));
        copy.prop(place, Prop::Request);
        let words =
            Rich::new(30.0).plain(phrase!(language, "weighing-not-counted"), palette.operand);
        if let Some(words) = first_fitting([words], place.width - 16.0)
            .filter(|_| asked == 0.0 && is_answered && right <= left)
        {
            copy.group("words").text_at(place.centre(), &words);
        }
    }
    let bound = gate.map_or(palette.limit, |gate| comparison::bound_colour(view, gate));
    if bound != palette.limit {
        own.group("room").on(Layer::Rule).outline(
            bar.span(0.0, right).grown(6.0),
            12.0,
            3.0,
            bound,
        );
    } else if has_limit && is_users {
        bar.limit_of(&mut own, view, info.user, right);
    } else if has_limit {
        bar.ruler(&mut own, view, right);
    }

    let [left_name, right_name] = check.name().sides(language);
    let who = match check {
        Check::QueueMaximum { queue, .. } | Check::ParallelApps { queue, .. } => {
            view.queue_name(queue)
        }
        Check::QueueAmLimit { .. } | Check::UserAmLimit { .. } => {
            phrase!(language, "am-limits-ams").into()
        }
        Check::UserLimit { .. } | Check::UserParallelApps { .. } => view.user_name(info.user),
        Check::NodeRoom { .. } | Check::NodesExist { .. } => String::new(),
    };
    let is_credited = gate.is_some_and(|gate| gate.credit != Amount::ZERO);
    let credit =
        is_credited.then(|| body().plain(phrase!(language, "ring-unreserved"), palette.muted));
    let is_misrecorded = is_users && state.believed.memory_mb < state.held.memory_mb;
    let left_name =
        if is_misrecorded { phrase!(language, "weighing-by-the-record") } else { left_name };
    let held =
        Rich::new(34.0).bold(who, owner_colour).plain(format!(" {left_name} "), palette.muted);
    let held =
        held.bold(left_words, palette.text).fitted(area.width).followed_by(credit, area.width);
    pen.group("held").text(rect.x, rect.y - 16.0, &held);
    if has_limit {
        let right_name = if matches!(check, Check::NodeRoom { .. }) && deciding.is_some() {
            Word::Free.text(language)
        } else {
            right_name
        };
        let limit = Rich::new(34.0).bold(format!("{right_name} {right_words}"), bound);
        let x = (bar.x(right) - limit.width())
            .clamp(rect.x, (rect.right() - limit.width()).max(rect.x));
        pen.group("limit").text(x, rect.bottom() + 52.0, &limit);
    }
    let Some(claim) = claim else { return };
    let question = match view.trace.is_what_others_leave(claim.app, claim.gate.check, view.moment)
        && claim.gate.fails()
    {
        true => {
            phrase!(language, "ring-within-what-other")
        }
        false => claim.gate.check.name().question(language),
    };
    if let Some(question) =
        first_fitting([Rich::new(38.0).bold(question, palette.text)], area.width)
    {
        pen.group("question")
            .during(0.7, 1.0)
            .text_at(point(area.centre().x, area.y + 50.0), &question);
    }
    if is_answered {
        let lead = if is_past { phrase!(language, "limits-before") } else { "" };
        let centre = point(area.centre().x, area.bottom() - 48.0);
        comparison::answer(pen, view, (claim.app, claim.gate), lead, centre, area.width);
    }
}

/// What others hold is not drawn in the colour of the one who asks.
fn bystanders_colour(view: &View, check: Check, own: Colour) -> Colour {
    match check {
        Check::QueueMaximum { queue, .. } => view.queue_ink(queue),
        Check::UserAmLimit { .. } => own,
        _ => view.palette.operand,
    }
}

/// The gate that a decision failed, or else its user limit. With no decision, what stops the app.
pub fn claim(view: &View) -> Option<Claim> {
    let Some(decision) = &view.decision else {
        let app = view.app.filter(|_| view.gives_answers())?;
        let request = view.trace.app_at(app, view.moment)?.next_request?.size;
        return Some(Claim { app, gate: view.known_obstacle(app)?, request });
    };
    let gates = || decision.gates.iter().copied();
    let of_user = gates().find(|gate| matches!(gate.check, Check::UserLimit { .. }));
    let gate = gates().find(|gate| gate.fails()).or(of_user).or(gates().next_back())?;
    Some(Claim { app: decision.app, gate, request: decision.request })
}
