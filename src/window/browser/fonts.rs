//! The Chinese fonts, which are as large as half the player and are fetched when first needed.

use bevy::prelude::*;
use bevy_egui::EguiContext;
use wasm_bindgen::prelude::wasm_bindgen;
use yarnscope_film::frame::{Face, Look};
use yarnscope_words::Language;

use crate::{
    page,
    window::{Session, alarm::Alarm, style, widgets::StageImages},
};

#[wasm_bindgen(js_name = useChineseFonts)]
pub fn use_chinese_fonts(regular: Vec<u8>, bold: Vec<u8>) {
    Face::Chinese.hand_in(regular.leak());
    Face::ChineseBold.hand_in(bold.leak());
    page::wake_within(0.0);
}

#[derive(Default)]
pub struct Progress {
    is_installed: bool,
    is_chinese_put_off: bool,
}

pub fn follow(
    mut session: ResMut<Session>,
    mut contexts: Query<&mut EguiContext>,
    mut images: StageImages,
    mut progress: Local<Progress>,
    alarm: Res<Alarm>,
) {
    let look = session.look();
    if Face::Chinese.bytes().is_none() {
        // English stays until then, which is better than rows of boxes.
        if look.language == Language::Zh {
            session.set_look(Look { language: Language::En, ..look });
            session.notify(tr!(Language::En, "window-fetching-fonts"));
            progress.is_chinese_put_off = true;
            page::fetch_chinese_fonts();
        }
    } else if !std::mem::replace(&mut progress.is_installed, true) {
        contexts.iter_mut().for_each(|mut context| style::install(context.get_mut()));
        images.forget();
        if progress.is_chinese_put_off {
            session.set_look(Look { language: Language::Zh, ..look });
        }
        alarm.ring();
    }
}
