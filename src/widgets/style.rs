//! The controls' fonts, sizes and colours.
//!
//! Sizes are in points of a 1920 × 1080 window. A smaller window zooms them out.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow,
    Stroke, TextStyle, style::WidgetVisuals, vec2,
};
use yarnscope_film::frame::{Colour, Face, Theme};

pub const HEADING_SIZE: f32 = 24.0;
pub const BODY_SIZE: f32 = 20.0;
pub const SMALL_SIZE: f32 = 18.0;
pub const RADIUS: u8 = 6;
pub const BUTTON_HEIGHT: f32 = 40.0;
/// The least width that holds the scene bar beside the laboratory.
const NARROWEST: f32 = 1560.0;
/// The least width that holds the laboratory.
const NARROWEST_COMPACT: f32 = 450.0;

pub fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, bold_family())
}

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

/// A slider's rail, and a button under the pointer.
pub fn rail(theme: Theme) -> Color32 {
    let palette = theme.palette();
    colour(palette.free.towards(palette.rule, 0.42))
}

/// Sets up a new window's context.
pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // One slow frame between press and release must not turn a click into a drag.
        options.input_options.max_click_duration = 10.0;
    });
    context.set_style_of(egui::Theme::Dark, style(Theme::Dark));
    context.set_style_of(egui::Theme::Light, style(Theme::Light));
}

/// Whether a window of this size in logical pixels is too small for the controls to shrink into.
pub fn is_compact(width: f32, height: f32) -> bool {
    width < 760.0 || height < 480.0
}

/// Follows the theme, and the window's size in logical pixels.
pub fn fit(context: &egui::Context, theme: Theme, [width, height]: [f32; 2], is_compact: bool) {
    context.set_theme(match theme {
        Theme::Dark => egui::Theme::Dark,
        Theme::Light => egui::Theme::Light,
    });
    let legible = (width / 1920.0).min(height / 1080.0).clamp(2.0 / 3.0, 1.0);
    let zoom = match is_compact {
        true => (width / NARROWEST_COMPACT).min(height / 500.0).clamp(0.5, 5.0 / 6.0),
        false => legible.min(width / NARROWEST).max(1.0 / 3.0),
    };
    // In twelfths, since each zoom rasterises the fonts anew.
    context.set_zoom_factor((zoom * 12.0 + 0.01).floor() / 12.0);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let regular = [Face::Latin, Face::Chinese];
    // An error underlines its place in the line above, which takes letters of one width.
    let mono = [Face::Mono, Face::Latin, Face::Chinese];
    let bold = [Face::LatinBold, Face::ChineseBold];
    for (family, faces) in [
        (FontFamily::Proportional, &regular[..]),
        (FontFamily::Monospace, &mono),
        (bold_family(), &bold),
    ] {
        for face in faces.iter().copied().chain(Face::fallbacks()) {
            let Some(bytes) = face.bytes() else { continue };
            let name = format!("{face:?}");
            let mut font = FontData::from_static(bytes);
            if matches!(face, Face::Chinese | Face::ChineseBold) {
                // egui centres a fallback font on the line, which sets this one below the baseline.
                font.tweak.y_offset_factor = -0.07;
            }
            fonts.font_data.insert(name.clone(), Arc::new(font));
            fonts.families.entry(family.clone()).or_default().push(name);
        }
    }
    // The file chooser's icons.
    #[cfg(not(target_family = "wasm"))]
    let extras = [
        ("emoji", epaint_default_fonts::NOTO_EMOJI_REGULAR),
        ("icons", epaint_default_fonts::EMOJI_ICON),
    ];
    // The name of the language, until its fonts have been fetched.
    #[cfg(target_family = "wasm")]
    let extras = [("name", &include_bytes!("../../assets/fonts/NotoSansSC-Name.otf")[..])];
    for (name, bytes) in extras {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.values_mut().for_each(|family| family.push(name.into()));
    }
    fonts
}

fn style(theme: Theme) -> egui::Style {
    let mut style = egui::Style { visuals: visuals(theme), ..Default::default() };
    style.text_styles = [
        (TextStyle::Heading, bold(HEADING_SIZE)),
        (TextStyle::Body, regular(BODY_SIZE)),
        (TextStyle::Button, regular(BODY_SIZE)),
        (TextStyle::Small, regular(SMALL_SIZE)),
        (TextStyle::Monospace, FontId::monospace(SMALL_SIZE)),
    ]
    .into();
    // Every animated frame is a whole window drawn again, which is slow without a GPU.
    style.animation_time = 0.0;
    style.scroll_animation = egui::style::ScrollAnimation::none();
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(12.0, 8.0);
    spacing.button_padding = vec2(16.0, 5.0);
    spacing.interact_size = vec2(48.0, 32.0);
    spacing.window_margin = Margin::same(24);
    spacing.menu_margin = Margin::same(10);
    spacing.indent = 24.0;
    spacing.icon_width = 22.0;
    spacing.icon_width_inner = 13.0;
    spacing.icon_spacing = 10.0;
    spacing.slider_width = 240.0;
    spacing.slider_rail_height = 6.0;
    spacing.text_edit_width = 400.0;
    spacing.tooltip_width = 560.0;
    spacing.combo_height = 640.0;
    spacing.default_area_size = vec2(900.0, 700.0);
    style
}

fn visuals(theme: Theme) -> egui::Visuals {
    let palette = theme.palette();
    let base = match theme {
        Theme::Dark => egui::Visuals::dark(),
        Theme::Light => egui::Visuals::light(),
    };
    let widget = |fill: Color32| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(2.0, colour(palette.text)),
        expansion: 0.0,
    };
    let line = Stroke::new(1.5, rail(theme));
    let shadow = Shadow { offset: [0, 6], blur: 24, spread: 0, color: base.window_shadow.color };
    egui::Visuals {
        widgets: egui::style::Widgets {
            noninteractive: WidgetVisuals { bg_stroke: line, ..widget(colour(palette.tray)) },
            inactive: widget(colour(palette.free)),
            hovered: widget(rail(theme)),
            active: widget(rail(theme)),
            open: widget(rail(theme)),
        },
        selection: egui::style::Selection {
            bg_fill: rail(theme),
            stroke: Stroke::new(1.5, colour(palette.text)),
        },
        // Bevy blends in linear light, which thins dark text unless it has the dark theme's boost.
        text_options: egui::Visuals::dark().text_options,
        weak_text_color: Some(colour(palette.muted)),
        hyperlink_color: colour(palette.what_if),
        faint_bg_color: colour(palette.tray.towards(palette.free, 0.5)),
        extreme_bg_color: colour(palette.background),
        code_bg_color: colour(palette.background),
        warn_fg_color: colour(palette.limit),
        error_fg_color: colour(palette.refusal),
        panel_fill: colour(palette.tray),
        window_fill: colour(palette.tray),
        window_stroke: line,
        window_corner_radius: CornerRadius::same(12),
        menu_corner_radius: CornerRadius::same(8),
        window_shadow: shadow,
        popup_shadow: shadow,
        text_cursor: egui::style::TextCursorStyle {
            stroke: Stroke::new(2.0, colour(palette.text)),
            blink: false,
            ..Default::default()
        },
        ..base
    }
}
