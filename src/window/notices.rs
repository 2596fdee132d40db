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
const MOST_WARNINGS: usize = 200;

#[derive(Default)]
pub struct Notices {
    line: Option<(String, Instant)>,
    /// What failed, and why.
    error: Option<(String, String)>,
    warnings: Vec<String>,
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

    /// Never shown to the room. What was merely assumed is left to Explain.
    pub fn warn(&mut self, warnings: &[Problem], language: Language, is_presenting: bool) {
        let (notes, faults): (Vec<_>, Vec<_>) =
            warnings.iter().filter(|_| !is_presenting).partition(|it| it.is_note);
        self.warnings = faults.into_iter().take(MOST_WARNINGS).map(Problem::in_brief).collect();
        if self.warnings.is_empty() && !notes.is_empty() {
            self.say(tr!(language, "notices-rests-on-assumptions"));
        }
    }

    pub fn dismiss(&mut self) {
        (self.error, self.warnings) = (None, Vec::new());
    }

    /// Draws at the top of `over`.
    pub fn ui(&mut self, context: &Context, over: egui::Rect, language: Language, alarm: &Alarm) {
        self.line.take_if(|(_, end)| *end <= Instant::now());
        if self.line.is_none() && self.error.is_none() && self.warnings.is_empty() {
            return;
        }
        let style = context.global_style();
        let frame = egui::Frame::window(&style).inner_margin(egui::Margin::symmetric(24, 14));
        let width = (over.width() - 120.0).clamp(200.0, 1200.0);
        let area = egui::Area::new(
            egui::Id::new("notices").with((self.error.is_some(), self.warnings.len())),
        )
        .order(if self.error.is_some() || self.line.is_some() {
            egui::Order::Foreground
        } else {
            egui::Order::Middle
        })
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
            if !self.warnings.is_empty() {
                frame.show(ui, |ui| {
                    ui.label(
                        RichText::new(tr!(
                            language,
                            "notices-warnings",
                            count = self.warnings.len()
                        ))
                        .font(style::bold(22.0)),
                    );
                    let height = over.height() / 3.0;
                    egui::ScrollArea::vertical()
                        .max_height(height)
                        .min_scrolled_height(height)
                        .show(ui, |ui| self.warnings.iter().for_each(|line| drop(ui.label(line))));
                    if widgets::button(ui, phrase!(language, "explainer-close")).clicked() {
                        self.warnings.clear();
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
