//! The list of keys.

use bevy_egui::egui::{self, Align2, Context, RichText, Ui};
use yarnscope_words::Language;

use super::style::{self, BODY_SIZE};

/// The keys, and what they do in English and in Chinese.
type Row = (&'static str, &'static str, &'static str);

const WINDOW: &[Row] = &[
    ("Space  K", "Play or pause", "播放或暂停"),
    ("←  →", "Previous or next decision", "上一个或下一个调度决定"),
    ("PgUp  PgDn", "Previous or next beat", "上一步或下一步"),
    ("↓  ↑", "Slower or faster", "减速或加速"),
    ("F5  P", "Present", "开始演示"),
    ("S", "Present with the speaker's window", "开始演示并打开演讲者视图"),
];
const PRESENTER: &[Row] = &[
    ("→  ↓  PgDn  Space", "Play a beat, or finish it", "播放下一步，或立即播完"),
    ("←  ↑  PgUp", "Back one beat", "回到上一步"),
    ("B  .", "Blank the screen", "黑屏"),
    ("D", "A dot that follows the mouse", "跟随鼠标的激光点"),
    ("K", "Play on without clicks, or pause", "连续播放或暂停"),
    ("S", "Speaker's window", "演讲者视图"),
    #[cfg(not(target_family = "wasm"))]
    ("X", "Swap the screens", "交换屏幕"),
    ("P", "Back to the window", "返回窗口"),
];
const PLACE: &[Row] = &[
    ("O", "Overview of all beats", "全部步骤一览"),
    ("1 … 9", "Jump to a chapter", "跳到某一章"),
    ("[  ]", "Previous or next chapter", "上一章或下一章"),
    ("Home  End", "First or last beat", "开头或结尾"),
    ("L", "English or 中文", "中文或 English"),
    ("T", "Dark or light", "深色或浅色"),
    ("F  F11", "Full screen", "全屏"),
];
const LABORATORY: &[Row] = &[
    ("I", "Show or hide the laboratory", "显示或隐藏实验室"),
    ("E", "Explain why apps wait", "解释应用为什么在等待"),
    ("R", "Back to the script", "回到原场景"),
    ("C", "Compare with the script", "与原场景对比"),
    ("Ctrl+Z  Ctrl+Y", "Undo or redo", "撤销或重做"),
    ("Ctrl+S", "Save as", "另存为"),
];
const GENERAL: &[Row] = &[
    ("Ctrl+O", "Open a scene or a configuration", "打开场景或配置"),
    ("Ctrl+V", "Paste one, or a diagnostic", "粘贴场景、配置或诊断信息"),
    #[cfg(target_family = "wasm")]
    ("Ctrl+E", "Copy a link", "复制链接"),
    #[cfg(not(target_family = "wasm"))]
    ("Ctrl+E", "Export a video or a hand-out", "导出视频或讲义"),
    ("H  F1  ?", "This list", "显示本列表"),
    ("Esc", "Close what is open; never quits", "关闭浮层，不会退出"),
    #[cfg(not(target_family = "wasm"))]
    ("Ctrl+Q", "Quit", "退出"),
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
            ui.heading(language.pick("Keys", "按键"));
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
            for (keys, english, chinese) in rows {
                ui.label(RichText::new(keys.replace("  ", "    ")).font(style::bold(BODY_SIZE)));
                ui.weak(language.pick(*english, *chinese));
                ui.end_row();
            }
        }
    });
}
