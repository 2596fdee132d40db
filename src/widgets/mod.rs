//! Controls that the window and the laboratory share.

#[cfg_attr(target_family = "wasm", path = "page_chooser.rs")]
mod chooser;
mod stage_images;
pub mod style;

use bevy_egui::egui::{
    self, Align2, Button, Color32, Context, Response, RichText, Sense, Ui, vec2,
};
use yarnscope_lab::Zoom;

use self::style::{BODY_SIZE, BUTTON_HEIGHT, RADIUS};
pub use self::{
    chooser::FileChooser,
    stage_images::{Showing, StageImages, StageView, plugin},
};

pub fn button(ui: &mut Ui, text: &str) -> Response {
    ui.add(Button::new(text).min_size(vec2(96.0, BUTTON_HEIGHT)))
}

/// The button that a bar or a dialog leads to.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    filled_button(ui, text, ui.visuals().text_color())
}

/// `fill` is any of the palette's text colours.
pub fn filled_button(ui: &mut Ui, text: &str, fill: Color32) -> Response {
    let text = RichText::new(text).color(ui.visuals().extreme_bg_color);
    ui.add(Button::new(text).fill(fill).min_size(vec2(96.0, BUTTON_HEIGHT)))
}

/// A row of choices of which one is taken. Returns whether that changed.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) -> bool {
    let width_of = |text: &str| {
        let galley = ui.painter().layout_no_wrap(text.into(), style::bold(BODY_SIZE), Color32::RED);
        (galley.size().x + 28.0).max(72.0)
    };
    let widths: Vec<f32> = choices.iter().map(|(_, text)| width_of(text)).collect();
    let size = vec2(widths.iter().sum::<f32>() + 6.0, BUTTON_HEIGHT);
    let (tray, whole) = ui.allocate_exact_size(size, Sense::hover());
    let visuals = ui.visuals();
    ui.painter().rect_filled(tray, RADIUS, visuals.widgets.inactive.bg_fill);
    let before = *value;
    let mut corner = tray.min + vec2(3.0, 3.0);
    for (index, (&(choice, text), width)) in choices.iter().zip(widths).enumerate() {
        let rect = egui::Rect::from_min_size(corner, vec2(width, BUTTON_HEIGHT - 6.0));
        corner.x += width;
        let response = ui.interact(rect, whole.id.with(index), Sense::click());
        if response.clicked() {
            *value = choice;
        }
        let (font, ink) = if choice == before {
            ui.painter().rect_filled(rect, RADIUS - 2, visuals.selection.bg_fill);
            (style::bold(BODY_SIZE), visuals.text_color())
        } else if response.hovered() {
            (style::regular(BODY_SIZE), visuals.text_color())
        } else {
            (style::regular(BODY_SIZE), visuals.weak_text_color())
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font, ink);
    }
    *value != before
}

pub fn progress_bar(ui: &mut Ui, fraction: f32) {
    let (rail, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    let done = rail.with_max_x(rail.left() + rail.width() * fraction.clamp(0.0, 1.0));
    ui.painter().rect_filled(rail, 5.0, ui.visuals().selection.bg_fill);
    ui.painter().rect_filled(done, 5.0, ui.visuals().text_color());
    ui.weak(format!("{:.0}%", fraction * 100.0));
}

/// A modal dialog. While one is open, the window's keys are its own. `should_close` on the result
/// reports Esc or a click outside.
pub fn dialog<T>(
    context: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> egui::ModalResponse<T> {
    let frame = egui::Frame::window(&context.global_style());
    egui::Modal::new(egui::Id::new(title)).frame(frame).show(context, |ui| {
        ui.set_width(width.min(context.content_rect().width() - 80.0));
        ui.heading(title);
        ui.add_space(10.0);
        contents(ui)
    })
}

/// The wheel or a pinch zooms about the pointer, and scrolling sideways pans. `xs` is where the
/// zoom's span lies on the screen.
pub fn zoomed_by_wheel(
    zoom: Zoom,
    over: &egui::Response,
    xs: std::ops::Range<f32>,
    whole: f64,
    least: f64,
) -> Zoom {
    const POINTS_TO_DOUBLE: f32 = 120.0;
    let (scroll, pinch) = over.ctx.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
    let is_turned = scroll != egui::Vec2::ZERO || pinch != 1.0;
    let Some(pointer) = over.hover_pos().filter(|_| is_turned) else { return zoom };
    let span = zoom.span(whole);
    let per_point = (span.end - span.start) / f64::from(xs.end - xs.start);
    let anchor = span.start + f64::from(pointer.x - xs.start) * per_point;
    let factor = pinch * (scroll.y / POINTS_TO_DOUBLE).exp2();
    over.ctx.request_repaint();
    zoom.scaled(factor.into(), anchor, whole, least)
        .shifted(-f64::from(scroll.x) * per_point, whole)
}
