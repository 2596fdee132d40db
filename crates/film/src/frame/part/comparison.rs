//! A gate in words and signs. Its figures and its outcome are the scheduler's own.

use yarnscope_core::{
    naming::gate_figures,
    policy::{Amount, Gate, Measure, Outcome},
    trace::{AppId, Check},
    vocabulary::Word,
};

use crate::{
    frame::{
        Colour, Point, Rect,
        icons::{Sign, badge},
        picture::{Pen, baseline_for},
        rich::Rich,
        view::View,
    },
    story::Prop,
};

/// How much of the gate's left side is the request itself, and how large a cell is there.
pub fn request_and_cell(view: &View, gate: Gate, request: Amount) -> (f64, f64) {
    let step = view.trace.minimum_allocation;
    let (asked, cell) = match gate.measure {
        Measure::Memory => (request.memory_mb as f64, step.memory_mb as f64),
        Measure::Vcores => (request.vcores as f64, step.vcores as f64),
        Measure::Count => (1.0, 1.0),
        Measure::Shares { .. } => (0.0, 1.0),
    };
    (if matches!(gate.check, Check::UserLimit { .. }) { 0.0 } else { asked }, cell)
}

/// Yellow, unless the right side is no limit but only what there is.
pub fn bound_colour(view: &View, gate: Gate) -> Colour {
    let is_limit = !matches!(gate.check, Check::NodeRoom { .. } | Check::NodesExist { .. });
    if is_limit { view.palette.limit } else { view.palette.operand }
}

/// "✗ 4 GB > 2 GB", centred on `centre`, with `lead` before the figures.
pub fn answer(
    pen: &mut Pen,
    view: &View,
    (app, gate): (AppId, Gate),
    lead: &str,
    centre: Point,
    width: f32,
) {
    const RADIUS: f32 = 22.0;
    let (palette, language) = (view.palette, view.language);
    let [left, right] = gate_figures(gate, language);
    let sign = if gate.sides().0 > gate.sides().1 { " > " } else { " ≤ " };
    let (mark, colour) =
        if gate.fails() { (Sign::Cross, palette.refusal) } else { (Sign::Tick, palette.pass) };
    let aside =
        (gate.outcome == Outcome::Exempt).then(|| format!("  {}", Word::Exempt.text(language)));
    let text = Rich::new(if width > 800.0 { 48.0 } else { 38.0 })
        .plain(lead, palette.muted)
        .bold(left, view.app_ink(app))
        .bold(sign, colour)
        .bold(right, bound_colour(view, gate))
        .bold(aside.unwrap_or_default(), colour)
        .fitted(width - 2.0 * RADIUS - 14.0);
    let left = centre.x - (text.width() + 2.0 * RADIUS + 14.0) / 2.0;
    let mut pen = pen.group("answer");
    badge(&mut pen, mark, Point { x: left + RADIUS, ..centre }, RADIUS, colour, palette.background);
    pen.group("figures").text(left + 2.0 * RADIUS + 14.0, baseline_for(centre.y, text.size), &text);
    pen.compares(app, gate);
    pen.prop(Rect::centred(centre, 2.0 * (centre.x - left), 1.2 * text.size), Prop::Answer);
}

/// Why the first of `apps` that is known to be stopped is, as a tag.
pub fn obstacle(view: &View, mut apps: impl Iterator<Item = AppId>) -> Option<Rich> {
    const MOST_EXAMINED: usize = 3;
    let asking = apps.by_ref().filter(|app| view.gives_answers() && view.is_asking(*app));
    let gate = asking.take(MOST_EXAMINED).find_map(|app| view.known_obstacle(app))?;
    let words = gate.check.name().verdict().text(view.language);
    Some(Rich::new(28.0).bold(format!("   ✗ {words}"), view.palette.refusal))
}
