//! Who gained and who lost by the fork on stage.

use bevy_egui::egui::{Color32, Label, RichText, Sides, Ui};
use yarnscope_core::naming::{Unit, decimal, seconds};
use yarnscope_lab::{Fortune, Gain, Gains, Lot};
use yarnscope_words::Language;

use super::parts::{self, Inks, Memo};
use crate::{
    session::Session,
    widgets::style::{BODY_SIZE, bold},
};

#[derive(Default)]
pub struct GainsView(Memo<(), Gains>);

impl GainsView {
    pub fn ui(&mut self, ui: &mut Ui, session: &Session) {
        let (shot, language) = (session.shot(), session.look().language);
        let script = &session.script().traces[shot.run];
        let gains = self.0.get(&shot.trace, (), || Gains::of(script, &shot.trace));
        let span = seconds(gains.span_ms);
        let rows = Rows { language, inks: Inks::of(session), unit: Unit::of(&shot.trace) };
        parts::scroll("gains").show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let heading = |ui: &mut Ui, text: String| ui.label(RichText::new(text).small().weak());
            heading(
                ui,
                tr!(language, "Script → fork, over the first {span}", "原场景 → 分支，前 {span}"),
            );
            rows.list_ui(ui, &gains.users);
            if gains.queues.len() > 1 {
                ui.add_space(12.0);
                heading(ui, tr!(language, "By queue", "按队列"));
                rows.list_ui(ui, &gains.queues);
            }
        });
    }
}

struct Rows {
    language: Language,
    inks: Inks,
    unit: Unit,
}

impl Rows {
    fn list_ui(&self, ui: &mut Ui, gains: &[Gain]) {
        let changed = gains.partition_point(|gain| gain.fortune() != Fortune::Same);
        gains[..changed].iter().for_each(|gain| self.gain_ui(ui, gain));
        ui.add_space(6.0);
        match gains.len() - changed {
            _ if changed == 0 => {
                drop(ui.label(self.language.pick("Nobody gained or lost.", "没有人得益或受损。")))
            }
            0 => {}
            same => drop(ui.weak(tr!(
                self.language,
                "{same} more: no change",
                "另有 {same} 个没有变化"
            ))),
        }
    }

    fn gain_ui(&self, ui: &mut Ui, gain: &Gain) {
        let Self { language, inks, unit } = *self;
        let (word, ink) = match gain.fortune() {
            Fortune::Gained => (language.pick("gained", "得益"), inks.pass),
            Fortune::Lost => (language.pick("lost", "受损"), inks.refusal),
            Fortune::Mixed | Fortune::Same => {
                (language.pick("gained and lost", "有得有失"), inks.text)
            }
        };
        ui.add_space(6.0);
        let name = RichText::new(&gain.name).font(bold(BODY_SIZE));
        line_ui(ui, name, RichText::new(word).font(bold(BODY_SIZE)).color(ink), "");

        let [from, to] = [gain.script, gain.fork].map(|lot| lot.held_mb.round() as i64);
        let (from, to) = (unit.figure(from), unit.size(to));
        let text = tr!(language, "holds {from} → {to}", "占用 {from} → {to}");
        let hint = language.pick(
            "Memory in containers, on average over this time.",
            "这段时间内 container 平均占用的内存。",
        );
        let more =
            self.change(gain.more_mb(), unit.size(gain.more_mb().abs()), [inks.pass, inks.refusal]);
        line_ui(ui, RichText::new(text).small(), more, hint);

        let waited = |lot: Lot| {
            decimal(lot.waited_ms as f64 / 1000.0, 1) + if lot.is_unserved { "+" } else { "" }
        };
        let [from, to] = [gain.script, gain.fork].map(waited);
        let text = tr!(language, "waits {from} → {to} s", "等待 {from} → {to} s");
        let hint = language.pick(
            "From submission until an app has all of its containers, added up over the apps. With +, one never has.",
            "从提交到拿齐全部 container 的时间，各应用相加。带 + 表示有应用始终没有拿齐。",
        );
        let longer = self.change(
            gain.longer_ms(),
            seconds(gain.longer_ms().unsigned_abs()),
            [inks.refusal, inks.pass],
        );
        line_ui(ui, RichText::new(text).small(), longer, hint);
    }

    fn change(&self, by: i64, size: String, [up, down]: [Color32; 2]) -> RichText {
        let (text, ink) = match by {
            0 => (tr!(self.language, "same", "不变"), self.inks.muted),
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
