//! What the laboratory asks of the page around it. `web/lab` is the other side.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = yarnscopePage)]
extern "C" {
    /// Only the earliest request is kept, and none is met while the page is out of sight.
    #[wasm_bindgen(js_name = wakeWithin)]
    pub fn wake_within(delay_ms: f64);

    /// The window's state, as JSON, whenever it changes.
    pub fn show(state: &str);

    /// Replaces the picture with an error.
    pub fn fail(message: &str);

    pub fn warn(message: &str);

    pub fn download(name: &str, bytes: &[u8]);

    /// The choice comes back as a dropped file does.
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file();

    /// The link is JSON.
    #[wasm_bindgen(js_name = copyLink)]
    pub fn copy_link(link: &str);

    /// Hands a link, as JSON, to the light player.
    pub fn present(link: &str);

    #[wasm_bindgen(js_name = fetchChineseFonts)]
    pub fn fetch_chinese_fonts();

    /// Has a worker call the player's `explain`.
    pub fn explain(order: &str);

    /// From that worker, as JSON.
    pub fn answer(update: &str);

    /// Shows a field to paste into. The text comes back as a dropped file does.
    #[wasm_bindgen(js_name = askForText)]
    pub fn ask_for_text();

    /// Whether a test wants to be told what is drawn.
    #[wasm_bindgen(js_name = isProbed)]
    pub fn is_probed() -> bool;

    pub fn probe(description: &str);
}
