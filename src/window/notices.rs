//! What is said over the stage: a passing line, or an error that stays.

use std::time::Duration;

use bevy_egui::egui::{self, Align2, Context, RichText, Stroke};
use yarnscope_core::error::Problem;
use yarnscope_host::clock::Instant;
use yarnscope_words::Language;

use super::{alarm::Alarm, style, widgets};

const LINE_LIFE: Duration = Duration::from_secs(2);
const READING_TIME_A_BYTE: Duration = Duration::from_millis(40);
/// An error quotes its file, whose lines can be of any length.
const ERROR_LIMIT_CHARS: usize = 2000;

#[derive(Default)]
pub struct Notices {
    line: Option<(String, Instant)>,
    /// What failed, and why.
    error: Option<(String, String)>,
}

impl Notices {
    pub fn say(&mut self, line: String) {
        let life = LINE_LIFE + READING_TIME_A_BYTE * line.len().min(300) as u32;
        self.line = Some((line, Instant::now() + life));
    }

    pub fn report(&mut self, heading: String, problem: &Problem) {
        problem.print();
        self.error = Some((heading, problem.to_string().chars().take(ERROR_LIMIT_CHARS).collect()));
    }

    /// Warnings are many and long, so they are read in the terminal, and never by the room.
    pub fn warn(&mut self, warnings: &[Problem], language: Language, is_presenting: bool) {
        let Some(first) = warnings.first().filter(|_| !is_presenting) else { return };
        let (count, first) = (warnings.len(), &first.message);
        let log = match cfg!(target_family = "wasm") {
            true => phrase!(language, "notices-console"),
            false => phrase!(language, "notices-terminal"),
        };
        self.say(match count {
            1 => tr!(language, "notices-warning-see", log, first),
            _ => tr!(language, "notices-warning-1-them", count, log, first),
        });
    }

    pub fn dismiss(&mut self) {
        self.error = None;
    }

    /// Draws at the top of `over`.
    pub fn ui(&mut self, context: &Context, over: egui::Rect, language: Language, alarm: &Alarm) {
        self.line.take_if(|(_, end)| *end <= Instant::now());
        if self.line.is_none() && self.error.is_none() {
            return;
        }
        let style = context.global_style();
        let frame = egui::Frame::window(&style).inner_margin(egui::Margin::symmetric(24, 14));
        let width = (over.width() - 120.0).clamp(200.0, 1200.0);
        let area = egui::Area::new(egui::Id::new("notices").with(self.error.is_some()))
            .order(egui::Order::Foreground)
            .pivot(Align2::CENTER_TOP)
            .fixed_pos(over.center_top() + egui::vec2(0.0, 20.0));
        area.show(context, |ui| {
            ui.set_max_width(width);
            if let Some((heading, details)) = self.error.clone() {
                let red = style.visuals.error_fg_color;
                frame.stroke(Stroke::new(2.0, red)).show(ui, |ui| {
                    ui.label(RichText::new(heading).font(style::bold(22.0)).color(red));
                    ui.monospace(details);
                    if widgets::button(ui, phrase!(language, "explainer-close")).clicked() {
                        self.dismiss();
                    }
                });
            }
            if let Some((line, end)) = &self.line {
                frame.show(ui, |ui| ui.label(line));
                alarm.ring_within(end.saturating_duration_since(Instant::now()));
            }
        });
    }
}
