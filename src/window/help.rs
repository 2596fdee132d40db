//! The list of keys.

use bevy_egui::egui::{self, Align2, Context, RichText, Ui};
use yarnscope_words::{Language, Message};

use super::style::{self, BODY_SIZE};

/// The keys, and what they do.
type Row = (&'static str, Message);

const WINDOW: &[Row] = &[
    ("Space  K", message!("help-play-pause")),
    ("←  →", message!("help-previous-next-decision")),
    ("PgUp  PgDn", message!("help-previous-next-beat")),
    ("↓  ↑", message!("help-slower-faster")),
    ("F5  P", message!("help-present")),
    ("S", message!("help-present-speakers-window")),
];
const PRESENTER: &[Row] = &[
    ("→  ↓  PgDn  Space", message!("help-play-beat-finish")),
    ("←  ↑  PgUp", message!("help-back-one-beat")),
    ("B  .", message!("help-blank-screen")),
    ("D", message!("help-dot-follows-mouse")),
    ("K", message!("help-play-without-clicks")),
    ("S", message!("help-speakers-window")),
    #[cfg(not(target_family = "wasm"))]
    ("X", message!("help-swap-screens")),
    ("P", message!("help-back-window")),
];
const PLACE: &[Row] = &[
    ("O", message!("help-overview-all-beats")),
    ("1 … 9", message!("help-jump-chapter")),
    ("[  ]", message!("help-previous-next-chapter")),
    ("Home  End", message!("help-first-last-beat")),
    ("L", message!("help-switch-language")),
    ("T", message!("help-dark-light")),
    ("F  F11", message!("help-full-screen")),
];
const LABORATORY: &[Row] = &[
    ("Y", message!("page-bet")),
    ("G", message!("page-quiz")),
    ("N", message!("page-challenges")),
    ("I", message!("help-show-hide-laboratory")),
    ("E", message!("help-explain-why-apps")),
    ("R", message!("help-back-script")),
    ("C", message!("help-compare-script")),
    ("Ctrl+Z  Ctrl+Y", message!("help-undo-redo")),
    ("Ctrl+S", message!("help-save")),
];
const GENERAL: &[Row] = &[
    ("Ctrl+O", message!("help-open-scene-configuration")),
    ("Ctrl+V", message!("help-paste-one-diagnostic")),
    #[cfg(target_family = "wasm")]
    ("Ctrl+E", message!("help-copy-link")),
    #[cfg(not(target_family = "wasm"))]
    ("Ctrl+E", message!("help-export-video-hand")),
    ("H  F1  ?", message!("help-list")),
    ("Esc", message!("help-close-what-open")),
    #[cfg(not(target_family = "wasm"))]
    ("Ctrl+Q", message!("help-quit")),
];

/// Not a dialog, so that each key can be tried while it shows. Returns whether it was clicked.
pub fn help_ui(context: &Context, language: Language, is_presenting: bool) -> bool {
    let area = egui::Area::new("help".into())
        .order(egui::Order::Foreground)
        .anchor(Align2::CENTER_CENTER, egui::Vec2::ZERO)
        .default_width(1400.0)
        .sense(egui::Sense::CLICK);
    let frame = egui::Frame::window(&context.global_style()).inner_margin(36);
    let response = area.show(context, |ui| {
        frame.show(ui, |ui| {
            ui.heading(phrase!(language, "help-keys"));
            ui.add_space(12.0);
            ui.horizontal_top(|ui| {
                let moving = if is_presenting { PRESENTER } else { WINDOW };
                column_ui(ui, language, [moving, PLACE]);
                ui.add_space(40.0);
                column_ui(ui, language, [LABORATORY, GENERAL]);
            });
        })
    });
    response.response.clicked()
}

fn column_ui(ui: &mut Ui, language: Language, groups: [&[Row]; 2]) {
    egui::Grid::new(groups[0][0].0).spacing([28.0, 4.0]).show(ui, |ui| {
        for (index, rows) in groups.into_iter().enumerate() {
            if index > 0 {
                ui.end_row();
            }
            for (keys, action) in rows {
                ui.label(RichText::new(keys.replace("  ", "    ")).font(style::bold(BODY_SIZE)));
                ui.weak(action.text(language));
                ui.end_row();
            }
        }
    });
}
