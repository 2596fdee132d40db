//! One block of an explanation, laid out: a cause as a card, with what it rests on beside it.

use bevy_egui::egui::{self, Color32, RichText, Stroke, Ui};
use yarnscope_film::frame::Look;
use yarnscope_operator::explain::{Basis, Block, Line};

use super::widgets::style::{self, BODY_SIZE, colour};

const SMALL_SIZE: f32 = BODY_SIZE * 0.85;

pub fn block_ui(ui: &mut Ui, index: usize, block: &Block, look: Look) {
    let palette = look.theme.palette();
    let card = match block.verdict {
        Some(_) => egui::Frame::new().fill(colour(palette.wash)).corner_radius(10).inner_margin(16),
        None => egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4)),
    };
    card.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 6.0);
        ui.spacing_mut().interact_size.y = 0.0;
        ui.style_mut().interaction.selectable_labels = true;
        let title = block.verdict.as_ref().map_or(block.heading.clone(), |(_, words)| {
            yarnscope_core::vocabulary::capitalised(words)
        });
        if !title.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(title).font(style::bold(BODY_SIZE * 1.1)));
                block
                    .verdict
                    .iter()
                    .for_each(|(code, _)| chip_ui(ui, code, colour(palette.refusal)));
                if let Some(basis) = block.basis {
                    let ink =
                        if basis == Basis::Simulated { palette.what_if } else { palette.pass };
                    chip_ui(ui, basis.text(look.language), colour(ink));
                }
            });
        }
        if block.verdict.is_some() && !block.heading.is_empty() {
            ui.label(RichText::new(&block.heading).font(style::bold(BODY_SIZE)));
        }
        ui.push_id(index, |ui| block.lines.iter().for_each(|line| line_ui(ui, line, look)));
    });
    ui.add_space(6.0);
}

fn chip_ui(ui: &mut Ui, text: &str, ink: Color32) {
    let galley = ui.painter().layout_no_wrap(text.into(), style::regular(SMALL_SIZE), ink);
    let (rect, _) =
        ui.allocate_exact_size(galley.size() + egui::vec2(20.0, 4.0), egui::Sense::hover());
    ui.painter().rect_stroke(rect, 20, Stroke::new(1.5, ink), egui::StrokeKind::Inside);
    ui.painter().galley(rect.min + egui::vec2(10.0, 2.0), galley, ink);
}

fn line_ui(ui: &mut Ui, line: &Line, look: Look) {
    let palette = look.theme.palette();
    match line {
        Line::Text(text) => drop(ui.label(text)),
        Line::Aside(text) => drop(ui.label(RichText::new(text).size(SMALL_SIZE).weak())),
        Line::Advice(text) => {
            let margin = egui::Margin { left: 14, ..Default::default() };
            let rect =
                egui::Frame::new().inner_margin(margin).show(ui, |ui| ui.label(text)).response.rect;
            ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 2, colour(palette.pass));
        }
        Line::Code(text) => {
            let frame = egui::Frame::new().fill(colour(palette.background)).corner_radius(6);
            frame.inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| ui.monospace(text));
        }
        Line::Gate(row) => drop(ui.horizontal_wrapped(|ui| {
            let ink = colour(if row.has_failed { palette.refusal } else { palette.pass });
            ui.label(RichText::new(&row.outcome).font(style::bold(SMALL_SIZE)).color(ink));
            ui.label(RichText::new(&row.gate).size(SMALL_SIZE));
            ui.label(RichText::new(&row.numbers).size(SMALL_SIZE).weak());
        })),
    }
}
