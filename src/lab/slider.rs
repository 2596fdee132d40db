//! One setting's control. A value that is not the script's is violet, with a ring where that was.

use bevy_egui::egui::{
    Align, Align2, Color32, EventFilter, Frame, Id, Key, Label, Rect, RichText, Sense, Sides,
    Stroke, StrokeKind, TextEdit, Ui, lerp, pos2,
    text::{CCursor, CCursorRange},
    vec2,
};
use yarnscope_lab::Knob;
use yarnscope_lab::{Control, Setting};
use yarnscope_words::Language;

use super::parts::{self, CONTROL_HEIGHT, Inks};
use crate::widgets::style::{BODY_SIZE, SMALL_SIZE, bold, regular};

const KNOB_RADIUS: f32 = 9.0;
const FIELD_WIDTH: f32 = 78.0;

pub enum Change {
    To(Option<f32>),
    /// The slider is held at this value.
    Dragged(f32),
    Typed(String),
}

pub struct SettingControl<'a> {
    pub setting: &'a Setting,
    /// It has a name and a range of its own.
    pub knob: Option<&'a Knob>,
    pub value: Option<f32>,
    pub scripted: Option<f32>,
    pub language: Language,
    pub inks: Inks,
}

/// How far along its rail a value lies, from 0 to 1. No limit is at the far end.
fn fraction(stops: &[f32], value: Option<f32>) -> f32 {
    let value = value.filter(|value| *value != -1.0).unwrap_or(f32::INFINITY);
    let after = stops.partition_point(|stop| *stop < value).clamp(1, stops.len() - 1);
    let between = ((value - stops[after - 1]) / (stops[after] - stops[after - 1])).clamp(0.0, 1.0);
    ((after - 1) as f32 + between) / (stops.len() - 1) as f32
}

impl SettingControl<'_> {
    pub fn ui(&self, ui: &mut Ui) -> Option<Change> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let change = match self.setting.control(self.language) {
            Control::Slider(stops) => {
                let typed = self.line_ui(ui, 28.0, |ui| self.field_ui(ui));
                self.rail_ui(ui, self.knob.map_or(&stops, |knob| &knob.stops)).or(typed)
            }
            Control::Choice(names) => {
                self.line_ui(ui, CONTROL_HEIGHT, |ui| self.choice_ui(ui, names))
            }
            Control::Switch => self.line_ui(ui, CONTROL_HEIGHT, |ui| self.switch_ui(ui)),
        };
        ui.add_space(8.0);
        change
    }

    fn ink(&self) -> Color32 {
        if self.value == self.scripted { self.inks.text } else { self.inks.what_if }
    }

    fn id(&self) -> Id {
        Id::new(self.setting)
    }

    fn text_of(&self, value: Option<f32>) -> String {
        value.map_or(phrase!(self.language, "slider-unset").into(), |value| value.to_string())
    }

    fn line_ui(
        &self,
        ui: &mut Ui,
        height: f32,
        control: impl FnOnce(&mut Ui) -> Option<Change>,
    ) -> Option<Change> {
        let name = RichText::new(
            self.knob
                .map_or_else(|| self.setting.name(self.language), |knob| knob.label(self.language)),
        )
        .color(self.ink());
        let name = |ui: &mut Ui| {
            let label = Label::new(name).truncate().show_tooltip_when_elided(false);
            ui.add(label).on_hover_text(self.setting.help(self.language));
        };
        Sides::new().height(height).shrink_left().spacing(2.0).show(ui, name, control).1
    }

    fn field_ui(&self, ui: &mut Ui) -> Option<Change> {
        let (id, shown) = (self.id().with("field"), self.text_of(self.value));
        let draft = ui.data_mut(|data| data.remove_temp::<String>(id));
        let mut text = draft.unwrap_or_else(|| shown.clone());
        let is_lit = ui.ctx().read_response(id).is_some_and(|it| it.hovered() || it.has_focus());
        let fill = if is_lit { ui.visuals().extreme_bg_color } else { Color32::TRANSPARENT };
        let mut output = TextEdit::singleline(&mut text)
            .id(id)
            .font(bold(BODY_SIZE))
            .text_color(self.ink())
            .frame(Frame::new().fill(fill).corner_radius(4).inner_margin(2))
            .horizontal_align(Align::RIGHT)
            .desired_width(FIELD_WIDTH.max(14.0 * shown.chars().count() as f32))
            .show(ui);
        let response = &output.response;
        if response.gained_focus() || response.clicked() && text == shown {
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), id);
        }
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
            return None;
        }
        let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
        (text != shown && !is_cancelled).then_some(Change::Typed(text))
    }

    fn rail_ui(&self, ui: &mut Ui, stops: &[f32]) -> Option<Change> {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 22.0));
        // A finger that moves up or down is scrolling, so it moves a slider only by a tap or sideways.
        let is_finger = ui.input(|input| input.has_touch_screen());
        let response = ui.interact(
            rect,
            self.id(),
            if is_finger { Sense::click() } else { Sense::click_and_drag() },
        );
        let swipe = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
        let sideways = swipe.filter(|(from, to)| {
            rect.contains(*from) && (to.x - from.x).abs() > 8.0 + 2.0 * (to.y - from.y).abs()
        });
        let travel = rect.x_range().shrink(KNOB_RADIUS + 1.0);
        let last = (stops.len() - 1) as f32;
        let stop_at = |index: f32| stops[index.round().clamp(0.0, last) as usize];
        let pointer = response
            .interact_pointer_pos()
            .filter(|_| !response.secondary_clicked() && (!is_finger || response.clicked()));
        let pointer = pointer
            .or(sideways.filter(|_| is_finger && ui.is_rect_visible(rect)).map(|(_, to)| to));
        let mut change =
            pointer.map(|at| Change::Dragged(stop_at((at.x - travel.min) / travel.span() * last)));
        if response.has_focus() {
            let arrows = EventFilter { horizontal_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            let presses = |key| ui.input(|input| input.num_presses(key)) as f32;
            let steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
            if steps != 0.0 {
                change =
                    Some(Change::To(Some(stop_at(fraction(stops, self.value) * last + steps))));
            }
        }
        let at = |value| pos2(lerp(travel, fraction(stops, value)), rect.center().y);
        let (knob, ring, painter) = (at(self.value), at(self.scripted), ui.painter().clone());
        painter.rect_filled(rect.shrink2(vec2(0.0, 8.0)), 3.0, self.inks.rail);
        if self.value != self.scripted {
            painter.line_segment([ring, knob], Stroke::new(6.0, self.ink()));
            painter.circle(
                ring,
                KNOB_RADIUS - 2.0,
                self.inks.panel,
                Stroke::new(2.0, self.inks.muted),
            );
            change = self.script_ui(ui, ring.x).or(change);
        }
        let is_lit = response.hovered() || response.has_focus();
        painter.circle_filled(knob, KNOB_RADIUS + f32::from(is_lit), self.ink());
        response.on_hover_text(self.setting.help(self.language));
        change
    }

    /// The script's value, under its ring. A click restores it.
    fn script_ui(&self, ui: &mut Ui, ring_x: f32) -> Option<Change> {
        let value = self.text_of(self.scripted);
        let text = tr!(self.language, "slider-script", value);
        let galley = parts::wrapped(ui, &text, regular(SMALL_SIZE), self.inks.muted, f32::INFINITY);
        let (_, line) = ui.allocate_space(vec2(ui.available_width(), galley.size().y));
        let left = (ring_x - KNOB_RADIUS).min(line.right() - galley.size().x);
        let rect = parts::paint(ui, pos2(left, line.top()), Align2::LEFT_TOP, galley);
        let response = ui.interact(rect, self.id().with("script"), Sense::click());
        let hint = phrase!(self.language, "slider-click-restore");
        response.on_hover_text(hint).clicked().then_some(Change::To(self.scripted))
    }

    fn choice_ui(&self, ui: &mut Ui, names: [&str; 2]) -> Option<Change> {
        let mut value = self.value.unwrap_or(0.0);
        let response =
            parts::chips(ui, &mut value, &[(0.0, names[0]), (1.0, names[1])], self.ink());
        let response = response.on_hover_text(self.setting.help(self.language));
        response.changed().then_some(Change::To(Some(value)))
    }

    fn switch_ui(&self, ui: &mut Ui) -> Option<Change> {
        let (whole, response) = ui.allocate_exact_size(vec2(52.0, CONTROL_HEIGHT), Sense::click());
        let rect = Rect::from_center_size(whole.center(), vec2(50.0, 28.0));
        let is_on = self.value == Some(1.0);
        let (fill, knob) =
            if is_on { (self.ink(), self.inks.panel) } else { (self.inks.rail, self.ink()) };
        let outline =
            if response.has_focus() { Stroke::new(1.5, self.inks.text) } else { Stroke::NONE };
        ui.painter().rect(rect, 14.0, fill, outline, StrokeKind::Outside);
        let x = if is_on { rect.right() - 14.0 } else { rect.left() + 14.0 };
        ui.painter().circle_filled(pos2(x, rect.center().y), 10.0, knob);
        let response = response.on_hover_text(self.setting.help(self.language));
        response.clicked().then_some(Change::To(Some(f32::from(!is_on))))
    }
}

#[cfg(test)]
mod tests {
    use super::fraction;

    #[test]
    fn a_value_between_or_beyond_the_stops_still_has_a_place() {
        let place = |value| fraction(&[1.0, 2.0, 10.0], value);
        assert_eq!([Some(0.0), Some(2.0), Some(6.0)].map(place), [0.0, 0.5, 0.75]);
        assert_eq!([Some(99.0), Some(-1.0), None].map(place), [1.0; 3]);
    }
}
