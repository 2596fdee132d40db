//! Use and limit over time, for a queue or one of its users.

use std::ops::Range;

use bevy_egui::egui::{
    Align, Color32, ComboBox, CursorIcon, Layout, Response, RichText, Sense, Stroke, Ui, vec2,
};
use egui_plot::{AxisHints, Line, LineStyle, Plot, VLine};
use yarnscope_core::{
    naming::{Unit, decimal},
    trace::{QueueId, Subject, UserId},
};
use yarnscope_lab::{Curve, Quantity, curves, quantities_at};
use yarnscope_words::Language;

use super::{
    inspector::seek,
    parts::{self, Inks, Memo},
    selection::Selection,
    time_scale::{self, TimeScale},
    waits::Waits,
};
use crate::{session::Session, widgets::style};

const ZOOM_BUTTONS_WIDTH: f32 = 150.0;

#[derive(Default)]
pub struct PlotView {
    curves: Memo<(QueueId, Option<UserId>, Range<u64>), Vec<Curve>>,
    shows_waits: bool,
    waits: Waits,
    pub scale: TimeScale,
}

fn name(quantity: Quantity, language: Language) -> &'static str {
    match quantity {
        Quantity::Used => phrase!(language, "plot-use"),
        Quantity::Believed => phrase!(language, "plot-queues-figure"),
        Quantity::UserLimit => phrase!(language, "plot-user-limit"),
        Quantity::Guarantee => phrase!(language, "word-guarantee"),
        Quantity::Maximum => phrase!(language, "word-maximum"),
    }
}

impl PlotView {
    pub fn ui(&mut self, ui: &mut Ui, selection: &mut Selection, session: &mut Session) {
        let (language, inks) = (session.look().language, Inks::of(session));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let views = [
                (false, phrase!(language, "plot-use-2")),
                (true, phrase!(language, "plot-longest-waits")),
            ];
            ui.allocate_ui(
                vec2(ui.available_width() - ZOOM_BUTTONS_WIDTH, parts::CONTROL_HEIGHT),
                |ui| {
                    parts::chips(ui, &mut self.shows_waits, &views, inks.text);
                },
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.scale.buttons_ui(ui, session)
            });
        });
        match self.shows_waits {
            true => self.waits.ui(ui, &mut self.scale, selection, session),
            false => self.use_ui(ui, selection, session),
        }
    }

    fn use_ui(&mut self, ui: &mut Ui, selection: &mut Selection, session: &mut Session) {
        let focus = selection.focus(session);
        let Some(queue) = focus.queue else { return };
        if let Some(subject) = whose_ui(ui, queue, focus.user, session) {
            selection.select(subject, session);
        }
        let (trace, now_ms) = (session.shot().trace.clone(), session.shot().moment.t_ms);
        let (language, inks) = (session.look().language, Inks::of(session));
        let (palette, owners) = (session.look().theme.palette(), session.shot().inks.clone());
        let ink_of = |quantity| match quantity {
            Quantity::Used => {
                focus.user.map_or(inks.text, |user| style::colour(palette.ink(owners.user(user))))
            }
            Quantity::Believed => inks.refusal,
            Quantity::UserLimit | Quantity::Guarantee => inks.limit,
            Quantity::Maximum => inks.muted,
        };
        let span_ms = self.scale.span_ms(session);
        let key = (queue, focus.user, span_ms.clone());
        let curves =
            self.curves.get(&trace, key, || curves(&trace, queue, focus.user, span_ms.clone()));
        let unit = Unit::of(&trace);
        let now = quantities_at(&trace, queue, focus.user, session.shot().moment);
        for &(quantity, size_mb) in &now[..curves.len()] {
            legend_ui(ui, name(quantity, language), &unit.size(size_mb), ink_of(quantity));
        }
        let times = time_scale::marks(&span_ms, 4, session.shot().direction.clock, session);
        let (response, xs) = plot_ui(ui, curves, (&span_ms, &times), unit, now_ms, &ink_of, inks);
        self.scale.take_wheel(&response, xs.clone(), session);
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = f64::from((pointer.x - xs.start) / (xs.end - xs.start)).clamp(0.0, 1.0);
            let t_ms = span_ms.start + (share * (span_ms.end - span_ms.start) as f64) as u64;
            // Otherwise the plot would turn to whoever the story is about there.
            let whose = focus.user.map_or(Subject::Queue(queue), |user| Subject::User(queue, user));
            if selection.picked(session).is_none() {
                selection.select(whose, session);
            }
            seek(session, trace.moment_at(t_ms.min(trace.end().t_ms)));
        }
    }
}

fn whose_ui(
    ui: &mut Ui,
    queue: QueueId,
    user: Option<UserId>,
    session: &Session,
) -> Option<Subject> {
    let (trace, language) = (&session.shot().trace, session.look().language);
    let queue_name = &trace.queues[queue.index()].name;
    let label = |user: Option<UserId>| match user.map(|user| &trace.users[user.index()]) {
        Some(user) => tr!(language, "plot-in", user, queue_name),
        None => tr!(language, "plot-all-queue", queue_name),
    };
    let mut chosen = user;
    let combo = ComboBox::from_id_salt("plot of").width(ui.available_width()).truncate();
    combo.selected_text(label(user)).show_ui(ui, |ui| {
        for choice in
            std::iter::once(None).chain(trace.queues[queue.index()].users.iter().copied().map(Some))
        {
            ui.selectable_value(&mut chosen, choice, label(choice));
        }
    });
    (chosen != user)
        .then(|| chosen.map_or(Subject::Queue(queue), |user| Subject::User(queue, user)))
}

fn legend_ui(ui: &mut Ui, name: &str, value: &str, ink: Color32) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().interact_size.y = 26.0;
    bevy_egui::egui::Sides::new().show(
        ui,
        |ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(22.0, 4.0), Sense::hover());
            ui.painter().rect_filled(rect, 2.0, ink);
            ui.small(name);
        },
        |ui| ui.label(RichText::new(value).font(style::bold(style::SMALL_SIZE)).color(ink)),
    );
}

/// Also returns where the span lies on the screen.
fn plot_ui(
    ui: &mut Ui,
    curves: &[Curve],
    (span_ms, times): (&Range<u64>, &[(u64, String)]),
    unit: Unit,
    now_ms: u64,
    ink_of: &dyn Fn(Quantity) -> Color32,
    inks: Inks,
) -> (Response, Range<f32>) {
    let per_unit_mb = if unit == Unit::Gb { 1024.0 } else { 1.0 };
    let seconds = |t_ms: u64| t_ms as f64 / 1000.0;
    let points = || curves.iter().flat_map(|curve| &curve.points);
    let (from_s, end_s) = (seconds(span_ms.start), seconds(span_ms.end));
    let width_s = end_s - from_s;
    let sizes = || points().map(|(_, size_mb)| *size_mb as f64 / per_unit_mb);
    let (low, high) = (sizes().fold(0.0, f64::min), sizes().fold(1.0, f64::max));
    fn axis(hints: AxisHints, inks: Inks) -> AxisHints {
        hints.tick_label_font(style::regular(16.0)).tick_label_color(inks.muted)
    }
    let x_axis = axis(AxisHints::new_x(), inks).formatter(|mark, _| {
        let found = times.iter().find(|(t_ms, _)| seconds(*t_ms) == mark.value);
        found.map(|(_, label)| label.clone()).unwrap_or_default()
    });
    let step_size =
        if let [first, second, ..] = times { seconds(second.0 - first.0) } else { width_s };
    let y_axis = axis(AxisHints::new_y(), inks).formatter(|mark, _| decimal(mark.value, 1));
    ui.add_space(8.0);
    let plot = Plot::new("use and limit")
        .height((ui.available_height() - 10.0).max(60.0))
        .custom_x_axes(vec![x_axis.label_spacing(55.0..=56.0)])
        .custom_y_axes(vec![y_axis.label_spacing(28.0..=29.0).min_thickness(56.0)])
        .x_grid_spacer(|_| {
            times
                .iter()
                .map(|(t_ms, _)| egui_plot::GridMark { value: seconds(*t_ms), step_size })
                .collect()
        })
        .y_grid_spacer(|_| marks(low, high, 6.0, 1024.0 / per_unit_mb))
        .grid_color(inks.free)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false);
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds_x(from_s - 0.03 * width_s..=end_s + 0.08 * width_s);
        plot.set_plot_bounds_y(low - 0.04 * high..=1.08 * high);
        for curve in curves.iter().rev() {
            let corner = |t_ms, size_mb: i64| [seconds(t_ms), size_mb as f64 / per_unit_mb];
            let stairs = curve
                .points
                .windows(2)
                .flat_map(|pair| [corner(pair[0].0, pair[0].1), corner(pair[1].0, pair[0].1)]);
            let mut stairs: Vec<_> = stairs.collect();
            stairs.dedup();
            let line = Line::new("", stairs).stroke(Stroke::new(3.0, ink_of(curve.quantity)));
            plot.line(match curve.quantity {
                Quantity::Used => line.fill(0.0).fill_alpha(0.12),
                Quantity::Maximum => line.style(LineStyle::dashed_dense()),
                _ => line,
            });
        }
        plot.vline(VLine::new("", seconds(now_ms)).stroke(Stroke::new(2.0, inks.text)));
    });
    let [left, right] = [from_s, end_s].map(|at_s| shown.transform.position_from_point_x(at_s));
    (shown.response.on_hover_cursor(CursorIcon::PointingHand), left..right)
}

/// At most about `count` marks, a round number of `unit`s apart.
fn marks(low: f64, high: f64, count: f64, unit: f64) -> Vec<egui_plot::GridMark> {
    let steps =
        (0..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power) * unit));
    let step_size = { steps }.find(|step| (high - low) / step <= count).unwrap_or(high - low);
    let range = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    range.map(|index| egui_plot::GridMark { value: index as f64 * step_size, step_size }).collect()
}
