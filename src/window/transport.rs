//! The bar under the stage: play, step, scrub and speed.

use std::ops::Range;
use yarnscope_film::story::{SPEEDS, chapter_index_at};

use bevy_egui::egui::{
    self, Align, Align2, Color32, Layout, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui,
    pos2, vec2,
};
use yarnscope_film::story::Timeline;
use yarnscope_lab::Zoom;

use super::{
    Command, Session,
    style::{self, BODY_SIZE, BUTTON_HEIGHT, RADIUS, colour},
};
use crate::widgets;

const KNOB_RADIUS: f32 = 11.0;

pub fn transport_ui(ui: &mut Ui, session: &mut Session) {
    let language = session.look().language;
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        let hint = tr!(language, "transport-previous-decision");
        if step_button(ui, -1.0).on_hover_text(hint).clicked() {
            session.command(Command::PreviousDecision);
        }
        let hint = tr!(language, "transport-play-pause-space");
        if play_button(ui, session.playhead().is_playing()).on_hover_text(hint).clicked() {
            session.command(Command::TogglePlay);
        }
        let hint = tr!(language, "transport-next-decision");
        if step_button(ui, 1.0).on_hover_text(hint).clicked() {
            session.command(Command::NextDecision);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            speed_ui(ui, session);
            let (counter, _) = ui.allocate_exact_size(vec2(150.0, BUTTON_HEIGHT), Sense::hover());
            scrubber_ui(ui, session, true);
            let (font, ink) = (style::regular(BODY_SIZE), ui.visuals().weak_text_color());
            let centre = counter.center();
            ui.painter().text(centre, Align2::CENTER_CENTER, beat_counter(session), font, ink);
        });
    });
}

/// For a finger: it steps by beats, and leaves out the speed and the chapters' titles.
pub fn compact_transport_ui(ui: &mut Ui, session: &mut Session) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 10.0;
        let buttons = [
            (step_button(ui, -1.0), Command::PreviousBeat),
            (play_button(ui, session.playhead().is_playing()), Command::TogglePlay),
            (step_button(ui, 1.0), Command::NextBeat),
        ];
        for (_, command) in buttons.into_iter().filter(|(button, _)| button.clicked()) {
            session.command(command);
        }
        scrubber_ui(ui, session, false);
    });
}

pub fn beat_counter(session: &Session) -> String {
    let (beat, count) = (session.beat_index() + 1, session.timeline().beats.len());
    tr!(session.look().language, "transport-beat", beat, count)
}

pub fn minutes_and_seconds(time_s: f64) -> String {
    let whole_s = time_s as u64;
    yarnscope_core::clock::length(whole_s)
}

/// A triangle whose tip is `length` to the right of `base`, or to the left if that is negative.
fn arrowhead(painter: &Painter, base: Pos2, length: f32, ink: Color32) {
    let half = vec2(0.0, length * 0.6);
    let corners = vec![base - half, base + vec2(length, 0.0), base + half];
    painter.add(Shape::convex_polygon(corners, ink, Stroke::NONE));
}

fn step_button(ui: &mut Ui, direction: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(44.0, 44.0), Sense::click());
    let (fill, ink) = (ui.style().interact(&response).bg_fill, ui.visuals().text_color());
    ui.painter().rect_filled(rect, RADIUS, fill);
    arrowhead(ui.painter(), rect.center() - vec2(9.0 * direction, 0.0), 15.0 * direction, ink);
    let bar = Rect::from_center_size(rect.center() + vec2(8.5 * direction, 0.0), vec2(3.0, 18.0));
    ui.painter().rect_filled(bar, 1.0, ink);
    response
}

fn play_button(ui: &mut Ui, is_playing: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(56.0, 56.0), Sense::click());
    let (fill, ink) = (ui.visuals().text_color(), ui.visuals().extreme_bg_color);
    let is_lit = response.hovered() || response.has_focus();
    ui.painter().circle_filled(rect.center(), if is_lit { 29.5 } else { 28.0 }, fill);
    if is_playing {
        for x in [-6.0, 6.0] {
            let bar = Rect::from_center_size(rect.center() + vec2(x, 0.0), vec2(6.0, 22.0));
            ui.painter().rect_filled(bar, 1.0, ink);
        }
    } else {
        arrowhead(ui.painter(), rect.center() - vec2(7.5, 0.0), 21.0, ink);
    }
    response
}

fn speed_ui(ui: &mut Ui, session: &mut Session) {
    let speed = session.playhead().speed();
    let button = ui.add_sized([80.0, BUTTON_HEIGHT], egui::Button::new(format!("{speed}×")));
    egui::Popup::menu(&button).show(|ui| {
        for choice in SPEEDS.into_iter().rev() {
            if ui.selectable_label(choice == speed, format!("{choice}×")).clicked() {
                session.command(Command::Speed(choice));
            }
        }
    });
    button.on_hover_text(tr!(session.look().language, "transport-speed"));
}

/// The scrubber's rail, as a scale of playing time.
struct Rail {
    rect: Rect,
    span_s: Range<f64>,
}

impl Rail {
    fn at(&self, at_s: f64) -> Pos2 {
        let fraction = ((at_s - self.span_s.start) / (self.span_s.end - self.span_s.start))
            .clamp(0.0, 1.0) as f32;
        pos2(self.rect.left() + self.rect.width() * fraction, self.rect.center().y)
    }

    fn time_s(&self, position: Pos2) -> f64 {
        let fraction = (position.x - self.rect.left()) / self.rect.width();
        self.span_s.start
            + f64::from(fraction.clamp(0.0, 1.0)) * (self.span_s.end - self.span_s.start)
    }
}

fn scrubber_ui(ui: &mut Ui, session: &mut Session, has_titles: bool) {
    let size = vec2(ui.available_width().max(80.0), 64.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let centre = rect.center() + vec2(6.0, if has_titles { 0.0 } else { -10.0 });
    let rect = Rect::from_center_size(centre, vec2(size.x - 36.0, 6.0));
    let rail = Rail { rect, span_s: zoomed_span_s(&response, rect, session) };
    if let Some(pointer) = response.interact_pointer_pos() {
        // The mark is a few pixels wide, and what one wants to see.
        let is_near = |at_s: &f64| (rail.at(*at_s).x - pointer.x).abs() < 6.0;
        let at_s = session.first_difference_s.filter(is_near).unwrap_or(rail.time_s(pointer));
        session.command(Command::Seek(at_s));
    }
    paint_rail(ui, &rail, session);
    if has_titles {
        paint_chapter_titles(ui, &rail, session.timeline(), session.at_s());
    }
    paint_knob(ui, &rail, session);
    if let Some(pointer) = response.hover_pos() {
        let (timeline, at_s) = (session.timeline(), rail.time_s(pointer));
        let caption = &timeline.beats[timeline.beat_index_at(at_s)].caption;
        let shot = timeline.shot_at(at_s);
        let time = shot.direction.clock.time_of_day(shot.moment.t_ms);
        let time = time.unwrap_or_else(|| minutes_and_seconds(at_s));
        response.on_hover_text_at_pointer(format!("{time}  {caption}"));
    }
}

/// The wheel zooms the rail, which then keeps the moving playhead in view.
fn zoomed_span_s(response: &Response, rail: Rect, session: &Session) -> Range<f64> {
    const NARROWEST_S: f64 = 2.0;
    let (whole_s, at_s) = (session.timeline().duration_s.max(1e-3), session.at_s());
    let id = response.id.with(session.script_version());
    let (zoom, seen_s): (Zoom, f64) =
        response.ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    let zoom = if seen_s == at_s { zoom } else { zoom.following(at_s, whole_s) };
    let zoom =
        widgets::zoomed_by_wheel(zoom, response, rail.left()..rail.right(), whole_s, NARROWEST_S);
    response.ctx.data_mut(|data| data.insert_temp(id, (zoom, at_s)));
    zoom.span(whole_s)
}

fn paint_rail(ui: &Ui, rail: &Rail, session: &Session) {
    let (timeline, theme) = (session.timeline(), session.look().theme);
    let (played, ahead) = (colour(theme.palette().muted), style::rail(theme));
    let knob = rail.at(session.at_s());
    ui.painter().rect_filled(rail.rect, 3.0, ahead);
    ui.painter().rect_filled(rail.rect.with_max_x(knob.x), 3.0, played);
    let tick = |at_s: f64, size| Rect::from_center_size(rail.at(at_s), size);
    let beats = timeline.beats.iter().skip(1).filter(|beat| rail.span_s.contains(&beat.start_s));
    if rail.rect.width() / (beats.clone().count() + 1) as f32 >= 14.0 {
        for beat in beats {
            let notch = tick(beat.start_s, vec2(2.0, 8.0));
            ui.painter().rect_filled(notch, 0.0, ui.visuals().panel_fill);
        }
    }
    // Arrows show that a zoomed rail goes on.
    let ends = [
        (rail.span_s.start > 0.0, rail.rect.left_center(), -1.0),
        (rail.span_s.end < timeline.duration_s, rail.rect.right_center(), 1.0),
    ];
    for (_, end, side) in ends.into_iter().filter(|(goes_on, ..)| *goes_on) {
        arrowhead(ui.painter(), end, 11.0 * side, played);
    }
    for chapter in timeline.chapters.iter().filter(|it| rail.span_s.contains(&it.span_s.start)) {
        let mark = tick(chapter.span_s.start, vec2(3.0, 24.0));
        ui.painter().rect_filled(mark, 1.0, if mark.left() <= knob.x { played } else { ahead });
    }
}

fn paint_chapter_titles(ui: &Ui, rail: &Rail, timeline: &Timeline, at_s: f64) {
    let current = chapter_index_at(timeline, at_s);
    for (index, chapter) in timeline.chapters.iter().enumerate() {
        let start = rail.at(chapter.span_s.start);
        let width = rail.at(chapter.span_s.end).x - start.x - 12.0;
        if width < 36.0 {
            continue;
        }
        let (font, ink) = if current == Some(index) {
            (style::bold(BODY_SIZE), ui.visuals().text_color())
        } else {
            (style::regular(BODY_SIZE), ui.visuals().weak_text_color())
        };
        let mut job = egui::text::LayoutJob::simple_singleline(chapter.title.clone(), font, ink);
        job.wrap = egui::text::TextWrapping::truncate_at_width(width);
        ui.painter().galley(start - vec2(1.5, 44.0), ui.painter().layout_job(job), ink);
    }
}

fn paint_knob(ui: &Ui, rail: &Rail, session: &Session) {
    let (painter, ink) = (ui.painter(), ui.visuals().text_color());
    if let Some(at_s) = session.first_difference_s {
        let (centre, violet) = (rail.at(at_s), colour(session.look().theme.palette().what_if));
        let corners = [vec2(0.0, -16.0), vec2(12.0, 0.0), vec2(0.0, 16.0), vec2(-12.0, 0.0)];
        let corners = corners.map(|corner| centre + corner).into();
        painter.add(Shape::convex_polygon(corners, violet, Stroke::NONE));
    }
    let knob = rail.at(session.at_s());
    painter.circle_filled(knob, KNOB_RADIUS, ink);
    let [now, end] = [session.at_s(), session.timeline().duration_s].map(minutes_and_seconds);
    let clock = painter.layout_no_wrap(format!("{now} / {end}"), style::regular(BODY_SIZE), ink);
    let left = (knob.x - clock.size().x / 2.0)
        .min(rail.rect.right() + KNOB_RADIUS - clock.size().x)
        .max(rail.rect.left() - KNOB_RADIUS);
    painter.galley(pos2(left, knob.y + 22.0), clock, ink);
}
