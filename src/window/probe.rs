//! With `YARNSCOPE_PROBE=FILE`, describes the windows in that file after each update, as JSON. The
//! window's tests read it to know when a key has been handled and where a button is. In a
//! browser the description goes to the page.

use std::sync::{Arc, Mutex};

use bevy::{
    diagnostic::FrameCount,
    input::mouse::MouseButtonInput,
    prelude::*,
    render::{Render, RenderApp, RenderSystems, render_resource::PipelineCache},
};
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui};
use serde_json::{Value, json};
use yarnscope_film::frame::Shape;

use super::{
    Session, alarm::are_pipelines_waiting, input::Input, mode::Mode, screens::Screens,
    view::MainStage,
};

#[derive(Resource, Clone)]
struct Probe {
    #[cfg(not(target_family = "wasm"))]
    path: std::path::PathBuf,
    description: Arc<Mutex<Value>>,
}

pub(super) fn plugin(app: &mut App) {
    let Some(probe) = Probe::if_wanted() else { return };
    let describe = describe
        .run_if(resource_exists::<Session>)
        .after(EguiPostUpdateSet::EndPass)
        .before(EguiPostUpdateSet::ProcessOutput);
    app.insert_resource(probe.clone()).add_systems(PostUpdate, describe);
    app.sub_app_mut(RenderApp)
        .insert_resource(probe)
        .add_systems(Render, write.in_set(RenderSystems::Cleanup));
}

fn describe(
    probe: Res<Probe>,
    session: Res<Session>,
    mode: Res<Mode>,
    input: Res<Input>,
    stage: Res<MainStage>,
    screens: Res<Screens>,
    outputs: Query<&EguiFullOutput>,
    mut buttons: MessageReader<MouseButtonInput>,
    mut button_changes: Local<usize>,
    updates: Res<FrameCount>,
) {
    *button_changes += buttons.read().count();
    let output_of = |camera| outputs.get(camera).ok().and_then(|output| output.0.as_ref());
    let Some(output) = output_of(screens.stage.camera) else { return };
    let stage_px = stage.rect * output.pixels_per_point;
    let frame = &stage.frame;
    let targets = frame.targets.iter().map(|(rect, subject)| {
        let rect =
            egui::Rect::from_min_size([rect.x, rect.y].into(), [rect.width, rect.height].into());
        let rect_px = (rect * (stage_px.width() / frame.aspect.stage().width))
            .translate(stage_px.min.to_vec2());
        item(&format!("{subject:?}"), rect_px)
    });
    let labels = frame.shapes.iter().filter_map(|shape| match shape {
        Shape::Label(label) => Some(label.run.text.as_str()),
        _ => None,
    });
    let description = json!({
        "updates": updates.0 + 1,
        "keys_pressed": input.keys_pressed,
        "button_changes": *button_changes,
        "scene": session.script().scene.name,
        "script_version": session.script_version(),
        "at_s": session.at_s(),
        "beat": session.beat_index() + 1,
        "beats": session.timeline().beats.len(),
        "is_playing": session.playhead().is_playing(),
        "is_presenting": mode.is_presenting,
        "is_fork": !Arc::ptr_eq(session.story(), session.script()),
        "stage": item("stage", stage_px),
        "targets": targets.collect::<Vec<_>>(),
        "labels": labels.collect::<Vec<_>>(),
        "texts": texts(output),
        "speaker_texts": screens.speaker.and_then(|screen| output_of(screen.camera)).map(texts),
    });
    if let Ok(mut shared) = probe.description.lock() {
        *shared = description;
    }
}

fn item(text: &str, rect_px: egui::Rect) -> Value {
    json!({ "text": text, "rect": [rect_px.min.x, rect_px.min.y, rect_px.width(), rect_px.height()] })
}

/// Every text that egui painted in view, from back to front.
fn texts(output: &egui::FullOutput) -> Vec<Value> {
    let mut found = Vec::new();
    for clipped in &output.shapes {
        let mut shapes = vec![&clipped.shape];
        while let Some(shape) = shapes.pop() {
            match shape {
                egui::Shape::Vec(parts) => shapes.extend(parts.iter().rev()),
                egui::Shape::Text(text) => {
                    let rect = text.visual_bounding_rect().intersect(clipped.clip_rect);
                    if rect.is_positive() {
                        found.push(item(text.galley.text(), rect * output.pixels_per_point));
                    }
                }
                _ => {}
            }
        }
    }
    found
}

/// Runs once the windows have been drawn, so the file is never ahead of the screen.
fn write(probe: Res<Probe>, pipelines: Res<PipelineCache>) {
    let Ok(description) = probe.description.lock() else { return };
    if !description.is_null() && !are_pipelines_waiting(&pipelines) {
        probe.send(&description.to_string());
    }
}

#[cfg(not(target_family = "wasm"))]
impl Probe {
    fn if_wanted() -> Option<Self> {
        let path = std::env::var_os("YARNSCOPE_PROBE")?.into();
        Some(Self { path, description: Arc::default() })
    }

    fn send(&self, description: &str) {
        let draft = self.path.with_extension("draft");
        let written =
            std::fs::write(&draft, description).and_then(|()| std::fs::rename(&draft, &self.path));
        if let Err(cause) = written {
            error_once!("cannot write {}: {cause}", self.path.display());
        }
    }
}

#[cfg(target_family = "wasm")]
impl Probe {
    fn if_wanted() -> Option<Self> {
        crate::page::is_probed().then(|| Self { description: Arc::default() })
    }

    fn send(&self, description: &str) {
        crate::page::probe(description);
    }
}
