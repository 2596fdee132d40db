//! Who gained and who lost by the fork on stage.

use bevy_egui::egui::{Color32, Label, RichText, Sides, Ui};
use yarnscope_core::naming::{decimal, seconds};
use yarnscope_lab::{Balance, Gain, Gains, Received};
use yarnscope_words::Language;

use super::parts::{self, Inks};
use crate::{
    session::Session,
    widgets::style::{BODY_SIZE, bold},
};

pub fn gains_ui(ui: &mut Ui, gains: &Gains, session: &Session) {
    let language = session.look().language;
    let span = seconds(gains.span_ms);
    let rows = Rows { language, inks: Inks::of(session) };
    parts::scroll("gains").show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let heading = |ui: &mut Ui, text: String| ui.label(RichText::new(text).small().weak());
        heading(ui, tr!(language, "gains-script-fork-over", span));
        rows.list_ui(ui, &gains.users);
        if gains.queues.len() > 1 {
            ui.add_space(12.0);
            heading(ui, tr!(language, "gains-by-queue"));
            rows.list_ui(ui, &gains.queues);
        }
    });
}

struct Rows {
    language: Language,
    inks: Inks,
}

impl Rows {
    fn list_ui(&self, ui: &mut Ui, gains: &[Gain]) {
        let changed = gains.partition_point(|gain| gain.balance() != Balance::Same);
        gains[..changed].iter().for_each(|gain| self.gain_ui(ui, gain));
        ui.add_space(6.0);
        match gains.len() - changed {
            _ if changed == 0 => drop(ui.label(phrase!(self.language, "gains-nobody-gained-lost"))),
            0 => {}
            same => drop(ui.weak(tr!(self.language, "gains-more-no-change", same))),
        }
    }

    fn gain_ui(&self, ui: &mut Ui, gain: &Gain) {
        let Self { language, inks } = *self;
        let (word, ink) = match gain.balance() {
            Balance::Gained => (phrase!(language, "gains-gained"), inks.pass),
            Balance::Lost => (phrase!(language, "gains-lost"), inks.refusal),
            Balance::Mixed | Balance::Same => (phrase!(language, "gains-gained-lost"), inks.text),
        };
        ui.add_space(6.0);
        let name = RichText::new(&gain.name).font(bold(BODY_SIZE));
        line_ui(ui, name, RichText::new(word).font(bold(BODY_SIZE)).color(ink), "");

        let count_ui = |ui: &mut Ui, text: String, [from, to]: [usize; 2], hint| {
            let more = self.change(
                to as i64 - from as i64,
                to.abs_diff(from).to_string(),
                [inks.pass, inks.refusal],
            );
            line_ui(ui, RichText::new(text).small(), more, hint);
        };
        let [from, to] = [gain.script.finished, gain.fork.finished];
        if from != to {
            count_ui(ui, tr!(language, "gains-finished", from, to), [from, to], "");
        }
        let [from, to] = [gain.script.kept, gain.fork.kept];
        count_ui(
            ui,
            tr!(language, "gains-containers", from, to),
            [from, to],
            phrase!(language, "gains-containers-hint"),
        );
        let waited = |received: Received| {
            decimal(received.waited_ms as f64 / 1000.0, 1)
                + if received.is_unserved { "+" } else { "" }
        };
        let [from, to] = [gain.script, gain.fork].map(waited);
        let text = tr!(language, "gains-waits", from, to);
        let hint = phrase!(language, "gains-from-submission-until");
        let longer_ms = gain.fork.waited_ms as i64 - gain.script.waited_ms as i64;
        let longer =
            self.change(longer_ms, seconds(longer_ms.unsigned_abs()), [inks.refusal, inks.pass]);
        line_ui(ui, RichText::new(text).small(), longer, hint);
    }

    fn change(&self, by: i64, size: String, [up, down]: [Color32; 2]) -> RichText {
        let (text, ink) = match by {
            0 => (tr!(self.language, "gains-same"), self.inks.muted),
            1.. => (format!("+{size}"), up),
            _ => (format!("−{size}"), down),
        };
        RichText::new(text).small().color(ink)
    }
}

fn line_ui(ui: &mut Ui, left: RichText, right: RichText, hint: &str) {
    let sides = Sides::new().height(24.0).shrink_left();
    let (left, _) = sides.show(ui, |ui| ui.add(Label::new(left).truncate()), |ui| ui.label(right));
    if !hint.is_empty() {
        left.on_hover_text(hint);
    }
}
