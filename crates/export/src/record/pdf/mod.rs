//! A PDF with one page a beat, and a bookmark a chapter. Shapes are a picture, and words are text.

mod document;
mod fonts;
mod notes;

use std::{fs::File, io};

use pdf_writer::Content;
use yarnscope_core::error::Result;
use yarnscope_film::{
    frame::{Aspect, Colour, Frame, Label, Letterbox, Shape, point},
    story::Story,
};
use yarnscope_host::output::{self, Written};

use self::{
    document::{Document, PICTURE_NAME},
    fonts::Fonts,
};
use super::{
    Phase, Progress, Request,
    camera::Camera,
    draft::{Draft, cannot_write},
    marks,
    pixels::RgbPixels,
};

const DRAFT_NAME: &str = "pages.pdf";
/// The longer side of a 16:9 slide in presentation programs: 13⅓ inches.
const SLIDE_SIDE_PT: f32 = 960.0;

pub fn write(story: &Story, request: &Request, progress: &Progress) -> Result<Written> {
    let failed = |cause| cannot_write(&request.path, cause);
    let language = request.look.language;
    let timeline = story.timeline(language);
    let beats = &timeline.beats[request.beats_in(story)?];
    output::check(&request.path)?;
    let draft = Draft::beside(&request.path)?;

    let mut camera = Camera::new(story, request, progress)?;
    progress.start(Phase::Drawing, beats.len() as u64);
    let document =
        File::create(draft.path_of(DRAFT_NAME)).and_then(Document::new).map_err(failed)?;
    let mut pages = Pages { document, fonts: Fonts::default(), request };
    let mut pixels = RgbPixels::new(request.size_px);
    let mut bookmarks: Vec<(&str, usize)> = Vec::new();
    let mut chapters = timeline.chapters.iter().peekable();
    for beat in beats {
        while let Some(chapter) = chapters.next_if(|chapter| chapter.span_s.start <= beat.start_s) {
            if chapter.span_s.contains(&beat.start_s) {
                bookmarks.push((&chapter.title, pages.document.page_count()));
            }
        }
        let mut frame = camera.frame_at(beat.rest_s);
        let labels = lift_labels(&mut frame);
        camera.snap(frame, &mut pixels)?;
        pages.add(&pixels, &labels, &beat.notes).map_err(failed)?;
    }
    let Pages { mut document, fonts, .. } = pages;
    fonts.embed_in(&mut document).map_err(failed)?;
    document.finish(&marks::title(story, language), language.code(), &bookmarks).map_err(failed)?;
    progress.check()?;
    draft.publish(&[(DRAFT_NAME.into(), request.path.clone())])
}

/// Takes the words out of a frame. Those that are faded, or under a shape, stay in it as well, and
/// their text is clear: it can be found, but only the picture shows it.
fn lift_labels(frame: &mut Frame) -> Vec<Label> {
    let mut labels = Vec::new();
    for index in 0..frame.shapes.len() {
        let Some((Shape::Label(label), above)) = frame.shapes[index..].split_first_mut() else {
            continue;
        };
        if label.colour.is_clear() || label.run.text.trim().is_empty() {
            continue;
        }
        let covers = |shape: &Shape| {
            !matches!(shape, Shape::Label(_)) && shape.bounds().overlaps(label.text_box())
        };
        let is_plain = label.colour.0[3] == u8::MAX && !above.iter().any(covers);
        let mut lifted = Label { colour: Colour::CLEAR, ..label.clone() };
        if is_plain {
            std::mem::swap(&mut lifted.colour, &mut label.colour);
        }
        labels.push(lifted);
    }
    labels
}

struct Pages<'a> {
    document: Document,
    fonts: Fonts,
    request: &'a Request,
}

impl Pages<'_> {
    /// Notes that overflow their room go on to further pages under the same picture.
    fn add(&mut self, pixels: &RgbPixels, labels: &[Label], notes: &str) -> io::Result<()> {
        let size_px = self.request.size_px;
        let picture = self.document.add_picture(pixels.bytes(), size_px)?;
        let pt_per_px = SLIDE_SIDE_PT / size_px[0].max(size_px[1]) as f32;
        let [width_pt, slide_pt] = size_px.map(|side| side as f32 * pt_per_px);
        let (notes_pt, sheets) = if self.request.has_notes {
            (notes::HEIGHT_PT, notes::sheets(notes, width_pt))
        } else {
            (0.0, vec![Vec::new()])
        };
        let letterbox = Letterbox::new(Aspect::of(size_px), size_px);
        for sheet in sheets {
            let mut content = Content::new();
            content.save_state().rect(0.0, notes_pt, width_pt, slide_pt).clip_nonzero().end_path();
            content.save_state().transform([width_pt, 0.0, 0.0, slide_pt, 0.0, notes_pt]);
            content.x_object(PICTURE_NAME).restore_state();
            for label in labels {
                let pixel = letterbox.pixel_from_stage(label.origin);
                let origin = point(pixel.x * pt_per_px, notes_pt + slide_pt - pixel.y * pt_per_px);
                let size = label.size * letterbox.scale * pt_per_px;
                self.fonts.show(&mut content, &Label { origin, size, ..label.clone() });
            }
            content.restore_state();
            sheet.iter().for_each(|line| self.fonts.show(&mut content, line));
            self.document.add_page([width_pt, slide_pt + notes_pt], picture, content)?;
        }
        Ok(())
    }
}
