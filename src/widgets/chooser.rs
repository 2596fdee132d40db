//! The dialog that picks a file to open or to write.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Id, Key, LayerId, Modifiers, Order, Vec2};
use egui_file_dialog::{DialogState, FileDialog, FileDialogLabels};
use yarnscope_words::Language;

/// Drawn with egui, since a native dialog would need a desktop portal or GTK on Linux.
#[derive(Default)]
pub struct FileChooser {
    dialog: Option<FileDialog>,
    /// The folder of the last choice, where the next one starts.
    folder: Option<PathBuf>,
}

impl FileChooser {
    pub fn open(&mut self, language: Language) {
        let mut dialog = self.new_dialog(language);
        dialog.pick_file();
        self.dialog = Some(dialog);
    }

    /// Starts at `suggestion`, whose extension the choice keeps. Asks before picking a file that
    /// exists.
    pub fn save(&mut self, language: Language, suggestion: &Path) {
        let name = suggestion.file_name().unwrap_or_default().to_string_lossy();
        let mut dialog = self.new_dialog(language).default_file_name(&name);
        if let Some(folder) = suggestion.parent().filter(|folder| folder.is_dir()) {
            dialog = dialog.initial_directory(folder.into());
        }
        if let Some(extension) = suggestion.extension().and_then(|extension| extension.to_str()) {
            let kind = extension.to_uppercase();
            dialog = dialog.add_save_extension(&kind, extension).default_save_extension(&kind);
        }
        dialog.save_file();
        self.dialog = Some(dialog);
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Call on every pass. Returns the choice once.
    pub fn ui(&mut self, context: &Context) -> Option<PathBuf> {
        // The dialog itself spends a first Esc on leaving its text field.
        self.dialog
            .take_if(|_| context.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Escape)));
        let dialog = self.dialog.as_mut()?;
        let layer = LayerId::new(Order::Middle, dialog.get_window_id());
        context.memory_mut(|memory| memory.set_modal_layer(layer));
        if *dialog.update(context).state() == DialogState::Open {
            return None;
        }
        let choice = self.dialog.take()?.take_picked()?;
        self.folder = choice.parent().map(Path::to_owned);
        Some(choice)
    }

    fn new_dialog(&self, language: Language) -> FileDialog {
        let dialog = FileDialog::new()
            .id(Id::new("file chooser"))
            .labels(language.pick(english_labels(), chinese_labels()))
            .anchor(Align2::CENTER_CENTER, Vec2::ZERO)
            .default_size([1200.0, 680.0])
            .resizable(false)
            .show_pinned_folders(false)
            .show_search(false)
            .show_devices(cfg!(windows))
            .show_system_files_option(false)
            .show_select_all_button(false);
        match &self.folder {
            Some(folder) => dialog.initial_directory(folder.clone()),
            None => dialog,
        }
    }
}

fn english_labels() -> FileDialogLabels {
    FileDialogLabels {
        title_select_file: "Open a scene or a scheduler configuration".into(),
        title_save_file: "Save as".into(),
        open_button: "Open".into(),
        save_button: "Save".into(),
        cancel_button: "Cancel".into(),
        ..Default::default()
    }
}

fn chinese_labels() -> FileDialogLabels {
    FileDialogLabels {
        title_select_file: "打开场景或调度器配置".into(),
        title_save_file: "另存为".into(),
        cancel: "取消".into(),
        overwrite: "覆盖".into(),
        reload: "刷新".into(),
        working_directory: "转到工作目录".into(),
        show_hidden: "显示隐藏文件".into(),
        heading_places: "位置".into(),
        heading_devices: "设备".into(),
        heading_removable_devices: "可移动设备".into(),
        home_dir: "主目录".into(),
        desktop_dir: "桌面".into(),
        documents_dir: "文档".into(),
        downloads_dir: "下载".into(),
        audio_dir: "音乐".into(),
        pictures_dir: "图片".into(),
        videos_dir: "视频".into(),
        selected_file: "已选文件：".into(),
        file_name: "文件名：".into(),
        file_filter_all_files: "所有文件".into(),
        save_extension_any: "任意".into(),
        open_button: "打开".into(),
        save_button: "保存".into(),
        cancel_button: "取消".into(),
        overwrite_file_modal_text: "已存在，要覆盖吗？".into(),
        err_empty_folder_name: "文件夹名不能为空".into(),
        err_empty_file_name: "文件名不能为空".into(),
        err_directory_exists: "已有同名文件夹".into(),
        err_file_exists: "已有同名文件".into(),
        ..Default::default()
    }
}
