//! Small pieces that the panel's views share.

use std::sync::Arc;

use bevy_egui::egui::{
    Align2, Button, Color32, CursorIcon, FontId, Galley, Pos2, Rect, Response, RichText,
    ScrollArea, Sense, Shape, Stroke, TextEdit, Ui, pos2,
    style::ScrollStyle,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use yarnscope_core::trace::Trace;
use yarnscope_film::frame::Palette;

use crate::{
    session::Session,
    widgets::{
        style,
        style::{BODY_SIZE, RADIUS, SMALL_SIZE},
    },
};

pub const CONTROL_HEIGHT: f32 = 34.0;
/// Between the edge of a highlighted row and its text.
pub const INSET: f32 = 8.0;
const TAB_GAP: f32 = 22.0;

/// The palette, in egui's colours.
#[derive(Clone, Copy)]
pub struct Inks {
    pub text: Color32,
    pub muted: Color32,
    pub free: Color32,
    pub rail: Color32,
    pub panel: Color32,
    pub limit: Color32,
    pub limit_wash: Color32,
    pub pass: Color32,
    pub pass_wash: Color32,
    pub refusal: Color32,
    pub refusal_wash: Color32,
    pub what_if: Color32,
    pub what_if_wash: Color32,
}

impl Inks {
    pub fn of(session: &Session) -> Self {
        let theme = session.look().theme;
        let (palette, colour): (&Palette, _) = (theme.palette(), style::colour);
        let wash = |ink, strength| colour(palette.card.towards(ink, strength));
        Self {
            text: colour(palette.text),
            muted: colour(palette.muted),
            free: colour(palette.free),
            rail: style::rail(theme),
            panel: colour(palette.tray),
            limit: colour(palette.limit),
            limit_wash: colour(palette.wash),
            pass: colour(palette.pass),
            pass_wash: wash(palette.pass, 0.2),
            refusal: colour(palette.refusal),
            refusal_wash: wash(palette.refusal, 0.15),
            what_if: colour(palette.what_if),
            what_if_wash: colour(palette.what_if_wash),
        }
    }
}

/// A value worked out from a trace, kept until the trace or the key changes.
pub struct Memo<K, V>(Option<(Arc<Trace>, K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, trace: &Arc<Trace>, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(of, held, _)| !Arc::ptr_eq(of, trace) || *held != key);
        &self.0.get_or_insert_with(|| (trace.clone(), key, make())).2
    }
}

/// A bar that is always in view, since much of the panel lies below the fold.
pub fn scroll_style() -> ScrollStyle {
    ScrollStyle {
        bar_width: 8.0,
        floating_width: 5.0,
        floating_allocated_width: 14.0,
        handle_min_length: 32.0,
        foreground_color: true,
        dormant_background_opacity: 0.0,
        active_background_opacity: 0.0,
        interact_background_opacity: 0.0,
        dormant_handle_opacity: 0.25,
        active_handle_opacity: 0.35,
        interact_handle_opacity: 0.6,
        ..ScrollStyle::thin()
    }
}

pub fn scroll(name: impl bevy_egui::egui::AsIdSalt) -> ScrollArea {
    ScrollArea::vertical().id_salt(name).auto_shrink(false)
}

pub fn wrapped(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    ui.painter().layout(text.into(), font, colour, width)
}

/// On one line, ending in an ellipsis if it must.
pub fn clipped(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.into(), font, colour);
    job.wrap = TextWrapping::truncate_at_width(width);
    ui.painter().layout_job(job)
}

pub fn paint(ui: &Ui, at: Pos2, anchor: Align2, galley: Arc<Galley>) -> Rect {
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, Color32::PLACEHOLDER);
    rect
}

fn tab_width(ui: &Ui, text: &str) -> f32 {
    wrapped(ui, text, style::bold(BODY_SIZE), Color32::PLACEHOLDER, f32::INFINITY).size().x
}

pub fn tabs_width<T>(ui: &Ui, choices: &[(T, &str)]) -> f32 {
    choices.iter().map(|(_, text)| tab_width(ui, text) + TAB_GAP).sum::<f32>() - TAB_GAP
}

/// Goes in a horizontal layout.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) {
    ui.spacing_mut().item_spacing.x = TAB_GAP;
    for &(choice, text) in choices {
        let (rect, response) =
            ui.allocate_exact_size(vec2(tab_width(ui, text), 38.0), Sense::click());
        if response.clicked() {
            *value = choice;
            ui.ctx().request_repaint();
        }
        let is_lit = choice == *value || response.hovered() || response.has_focus();
        let ink = if is_lit { ui.visuals().text_color() } else { ui.visuals().weak_text_color() };
        let font = if choice == *value { style::bold } else { style::regular };
        ui.painter().text(
            rect.center() - vec2(0.0, 2.0),
            Align2::CENTER_CENTER,
            text,
            font(BODY_SIZE),
            ink,
        );
        if choice == *value {
            ui.painter().rect_filled(rect.with_min_y(rect.bottom() - 3.0), 1.5, ink);
        }
    }
}

pub fn small_button(text: &str) -> Button<'static> {
    Button::new(RichText::new(text).size(SMALL_SIZE)).min_size(vec2(0.0, CONTROL_HEIGHT)).truncate()
}

/// A row of small choices, of which one is taken.
pub fn chips<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[(T, &str)],
    ink: Color32,
) -> Response {
    let font = style::regular(SMALL_SIZE);
    let width_of = |text| wrapped(ui, text, font.clone(), ink, f32::INFINITY).size().x + 20.0;
    let widths: Vec<f32> = choices.iter().map(|(_, text)| width_of(text)).collect();
    let size = vec2(widths.iter().sum::<f32>() + 6.0, CONTROL_HEIGHT);
    let (tray, mut whole) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(tray, RADIUS, ui.visuals().widgets.inactive.bg_fill);
    let (id, mut corner) = (whole.id, tray.min + vec2(3.0, 3.0));
    for (index, (&(choice, text), width)) in choices.iter().zip(widths).enumerate() {
        let rect = Rect::from_min_size(corner, vec2(width, CONTROL_HEIGHT - 6.0));
        corner.x += width;
        let mut response = ui.interact(rect, id.with(index), Sense::click());
        if response.clicked() && choice != *value {
            *value = choice;
            response.mark_changed();
            ui.ctx().request_repaint();
        }
        if choice == *value {
            ui.painter().rect_filled(rect, RADIUS - 2, ui.visuals().selection.bg_fill);
        }
        let is_lit = choice == *value || response.hovered() || response.has_focus();
        let ink = if is_lit { ink } else { ui.visuals().weak_text_color() };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, font.clone(), ink);
        whole |= response;
    }
    whole
}

pub fn search_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(hint.to_owned()).margin(vec2(10.0, 6.0));
    ui.add(field.desired_width(f32::INFINITY))
}

/// A row of the full width that lights up under the pointer.
pub fn clickable_row(ui: &mut Ui, height: f32, is_selected: bool, inks: Inks) -> Response {
    let response = ui.allocate_response(vec2(ui.available_width(), height), Sense::click());
    if is_selected || response.hovered() || response.has_focus() {
        let fill = if is_selected { inks.free } else { inks.free.gamma_multiply(0.6) };
        ui.painter().rect_filled(response.rect, RADIUS, fill);
    }
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Points down when open, and to the right when not.
pub fn chevron(ui: &Ui, centre: Pos2, is_open: bool, ink: Color32) {
    let corners = [(-2.5, -5.0), (2.5, 0.0), (-2.5, 5.0)];
    let turned = |(x, y)| if is_open { (y, x) } else { (x, y) };
    let points = corners.map(turned).map(|(x, y)| pos2(centre.x + x, centre.y + y));
    ui.painter().add(Shape::line(points.into(), Stroke::new(2.0, ink)));
}

/// A button that loses its fill while it has nothing to do.
pub fn enabled_button(text: &str, is_enabled: bool) -> Button<'static> {
    let button = small_button(text);
    if is_enabled { button } else { button.fill(Color32::TRANSPARENT) }
}

pub fn dismiss_button(ui: &mut Ui, inks: Inks) -> Response {
    let response = ui.allocate_response(vec2(30.0, 30.0), Sense::click());
    cross(ui, response.rect.center(), 6.0, if response.hovered() { inks.text } else { inks.muted });
    if response.clicked() {
        ui.ctx().request_repaint();
    }
    response
}

pub fn cross(ui: &Ui, centre: Pos2, reach: f32, ink: Color32) {
    for slant in [vec2(reach, reach), vec2(reach, -reach)] {
        ui.painter().line_segment([centre - slant, centre + slant], Stroke::new(2.5, ink));
    }
}
