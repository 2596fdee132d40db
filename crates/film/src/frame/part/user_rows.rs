//! Each user's line, and use against the user limit.

use yarnscope_core::{
    naming::{decimal, size, sizes},
    scene::Part,
    trace::{Happening, Subject, UserAt, UserId},
    vocabulary::Word,
};

use super::{bar::Bar, block, comparison, holding, line::Line, row::Row};
use crate::{
    frame::{
        Rect,
        icons::person,
        picture::{Pen, Role, Routes},
        point,
        rich::{Rich, short_name},
        view::View,
    },
    story::{Prop, Target},
};

/// Whether the queue's record of the user has a row under what really runs.
fn has_record_row(view: &View, user: UserId) -> bool {
    let state = view.user_state(user);
    view.shows(Part::Believed) && state.believed != state.held
}

/// Those to come have their rows kept for them, unless the shot is about one user.
fn with_rows<'a>(view: &'a View) -> impl Iterator<Item = UserId> + 'a {
    view.listed_users.iter().copied().filter(|user| !view.is_user_lit || view.has_arrived(*user))
}

pub fn count(view: &View) -> usize {
    let records = view.listed_users.iter().filter(|user| has_record_row(view, **user)).count();
    let rows =
        with_rows(view).count() + records.min(1) + usize::from(!view.unlisted_users.is_empty());
    if view.shows(Part::Users) { rows } else { 0 }
}

/// The least on the rows' scale, which is below zero where a record is.
pub fn least_mb(view: &View) -> f64 {
    let believed = |user: &UserId| view.user_state(*user).believed;
    let shown = view.listed_users.iter().filter(|_| view.shows(Part::Believed));
    shown.map(|user| believed(user).memory_mb).min().unwrap_or(0).min(0) as f64
}

/// Draws a row in each `pitch` of `area`, and notes the heads of the lines in `routes`.
pub fn draw(pen: &mut Pen, view: &View, mut area: Rect, pitch: f32, routes: &mut Routes) {
    if !view.shows(Part::Users) {
        return;
    }
    let mut pen = pen.group("users").dimmed_into(view.dimming(&[
        Part::Users,
        Part::LimitLine,
        Part::Believed,
        Part::Verdict,
    ]));
    let bar_of = |row: Row| Bar { least: least_mb(view), ..Bar::new(row.bar, view.scale_mb) };
    let by_focus = view.listed_users.iter().copied().filter(|user| has_record_row(view, *user));
    let recorded = by_focus.min_by_key(|user| Some(*user) != view.user);
    for user in with_rows(view) {
        let row = Row::new(area.cut_top(pitch));
        let record_row = (recorded == Some(user)).then(|| Row::new(area.cut_top(pitch)));
        if !view.has_arrived(user) {
            continue;
        }
        let mut pen = pen.group(user).dimmed_into(view.user_dimming(user));
        let state = view.user_at(user);
        name(&mut pen, view, row, user, &state);
        let line = Line::of(view, view.open_of(user));
        let (head, _) = line.draw(&mut pen, view, row.lane, bar_of(row).px_per_unit(), None);
        routes.heads.push((view.queue, Some(user), head));
        held(&mut pen, view, row, bar_of(row), user, &state, record_row.is_some());
        if let Some(row) = record_row {
            record(&mut pen.group("record"), view, row, bar_of(row), user, &state);
        }
    }
    if !view.unlisted_users.is_empty() {
        let row = Row::new(area.cut_top(pitch));
        others(&mut pen.group("others"), view, row, bar_of(row), routes);
    }
}

fn name(pen: &mut Pen, view: &View, row: Row, user: UserId, state: &UserAt) {
    let (colour, height) = (view.ink(user), row.text_size);
    let mut pen = pen.group("name");
    person(
        &mut pen,
        point(row.lane.x + 0.5 * height, row.baseline - 0.38 * height),
        height,
        colour,
    );
    let room = row.lane.width - 1.3 * height;
    let name = row.text().bold(short_name(&view.trace.users[user.index()], room / height), colour);
    let weight = decimal(state.limit.weight.into(), 2);
    let is_weighted = state.limit.weight != 1.0
        || view.listed_users.iter().any(|user| view.user_at(*user).limit.weight != 1.0);
    let wordings =
        [format!("  {} {weight}", Word::Weight.text(view.language)), format!(" ×{weight}")];
    let weight = wordings.into_iter().map(|words| row.text().plain(words, view.palette.muted));
    let weight = weight.filter(|words| is_weighted && name.width() + words.width() <= room).take(1);
    pen.text(row.lane.x + 1.3 * height, row.baseline, &name.clone().followed_by(weight, room));
}

/// The limit in words, and why the user waits.
fn notes(view: &View, user: UserId, limit: String) -> impl Iterator<Item = Rich> {
    let words = format!("   {} {limit}", Word::Limit.text(view.language));
    let limit =
        view.shows(Part::LimitLine).then(|| Rich::new(28.0).bold(words, view.palette.limit));
    limit.into_iter().chain(comparison::obstacle(view, view.open_of(user)))
}

/// What the user holds, against their limit, and the ghost of what they wait for.
pub fn length(pen: &mut Pen, view: &View, bar: Bar, user: UserId, state: &UserAt) {
    let (held_mb, limit_mb) = (state.held.memory_mb as f64, state.limit.limit.memory_mb as f64);
    let has_limit = view.shows(Part::LimitLine);
    pen.target(bar.rect, Subject::User(view.queue, user));
    pen.thing(bar.place_of(held_mb), Target::User(user));
    let mut own = pen.figure(Role::User(user), bar.rect);
    bar.track(&mut own, bar.most, view.cell_mb(), view.palette.wash);
    bar.held(
        &mut own,
        view,
        &holding::of_user(view, user),
        if has_limit { limit_mb } else { f64::MAX },
    );
    if !has_limit {
        return;
    }
    let stopped = view
        .open_of(user)
        .take(3)
        .filter(|app| view.gives_answers() && view.known_obstacle(*app).is_some());
    if let Some(request) =
        stopped.filter_map(|app| view.trace.app_at(app, view.moment)?.next_request).next()
    {
        let to_mb = held_mb + request.size.memory_mb as f64;
        bar.asked(&mut own, held_mb, to_mb, view.ink(user));
        own.prop(bar.span(held_mb, to_mb), Prop::Request);
    }
    bar.limit_of(pen, view, user, limit_mb);
}

fn held(
    pen: &mut Pen,
    view: &View,
    row: Row,
    bar: Bar,
    user: UserId,
    state: &UserAt,
    has_record: bool,
) {
    let (palette, language, colour) = (view.palette, view.language, view.ink(user));
    let (held_mb, limit_mb) = (state.held.memory_mb as f64, state.limit.limit.memory_mb as f64);

    length(pen, view, bar, user, state);
    let [held, limit] = sizes(held_mb, limit_mb);
    let verb = if has_record {
        phrase!(language, "user-rows-really-holds")
    } else {
        phrase!(language, "queue-rows-holds")
    };
    let lead = row.text().plain(verb, palette.muted).bold(held, colour);
    let reservations = view.reservations.iter().map(|id| &view.trace.reservations[id.index()]);
    let theirs = reservations.filter(|span| view.open_of(user).any(|app| app == span.app));
    let reserved_mb: i64 = theirs.map(|span| span.size.memory_mb).sum();
    let reserved = size(reserved_mb as f64);
    let aside = row.text().plain(tr!(language, "user-rows-only-reserved", reserved), palette.muted);
    let lead = lead.followed_by((reserved_mb > 0).then_some(aside), 0.55 * row.bar.width);
    let lit = holding::lit_note(view, view.queue, Some(user));
    row.note(pen, lead, lit.into_iter().chain(notes(view, user, limit).filter(|_| !has_record)));
}

fn record(pen: &mut Pen, view: &View, row: Row, bar: Bar, user: UserId, state: &UserAt) {
    let (palette, language) = (view.palette, view.language);
    let (believed_mb, limit_mb) =
        (state.believed.memory_mb as f64, state.limit.limit.memory_mb as f64);
    let title = row.text().bold(phrase!(language, "user-rows-queues-record"), palette.operand);
    let title = title.fitted(row.lane.width);
    pen.group("title").text_at(row.lane.centre(), &title);
    let mut own = pen.figure(Role::prop(("record", user)), bar.rect);
    bar.track(&mut own, bar.most, view.cell_mb(), palette.wash);
    bar.held(&mut own, view, &[(palette.operand, believed_mb)], limit_mb);
    own.prop(bar.place_of(believed_mb), Prop::Record);
    let past = &view.trace.entries[..view.moment.seq as usize];
    let was_deleted =
        || past.iter().rev().any(|entry| entry.what == Happening::RecordDeleted(view.queue, user));
    if !state.has_record && was_deleted() {
        let lost = bar.span(0.0, state.held.memory_mb as f64);
        own.group("deleted").tile(block::dashed(lost, palette.refusal));
        let words = row.text().bold(phrase!(language, "user-rows-deleted"), palette.refusal);
        return row.note(pen, words, []);
    }
    if view.shows(Part::LimitLine) {
        bar.ruler(&mut own, view, limit_mb);
    }
    let [believed, limit] = sizes(believed_mb, limit_mb);
    let colour = if believed_mb < 0.0 { palette.refusal } else { palette.text };
    let lead =
        row.text().plain(phrase!(language, "user-rows-says"), palette.muted).bold(believed, colour);
    row.note(pen, lead, notes(view, user, limit));
}

fn others(pen: &mut Pen, view: &View, row: Row, bar: Bar, routes: &mut Routes) {
    let (palette, language, count) = (view.palette, view.language, view.unlisted_users.len());
    let name = tr!(language, "user-rows-more-users", count);
    pen.group("name").text(
        row.lane.x,
        row.baseline,
        &row.text().plain(name, palette.muted).fitted(row.lane.width),
    );
    let apps = view
        .open_in(view.queue)
        .filter(|app| !view.listed_users.contains(&view.app_info(*app).user));
    let (head, _) = Line::of(view, apps).draw(pen, view, row.lane, bar.px_per_unit(), None);
    routes.heads.push((view.queue, None, head));
    let held = |user: &UserId| view.user_state(*user).held.memory_mb;
    let held_mb = view.unlisted_users.iter().map(held).sum::<i64>() as f64;
    bar.track(pen, bar.most, view.cell_mb(), palette.wash);
    bar.held(pen, view, &[(palette.muted, held_mb)], f64::MAX);
    let lead = row
        .text()
        .plain(phrase!(language, "user-rows-hold"), palette.muted)
        .bold(size(held_mb), palette.operand);
    row.note(pen, lead, []);
}
