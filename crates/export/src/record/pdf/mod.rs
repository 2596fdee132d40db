//! A PDF with one page a beat, and a bookmark a chapter. Shapes are paths, and words are text.

mod document;
mod fonts;
mod links;
mod notes;
mod painter;

use std::{fs::File, io};

use pdf_writer::Content;
use yarnscope_core::error::Result;
use yarnscope_film::{
    frame::{self, Aspect, Frame, Letterbox, Look, Rect},
    story::Story,
};
use yarnscope_host::output::{self, Written};

use self::{document::Document, painter::Painter};
use super::{
    Phase, Progress, Request,
    draft::{Draft, cannot_write},
    marks,
};

const DRAFT_NAME: &str = "pages.pdf";
/// The longer side of a 16:9 slide in presentation programs: 13⅓ inches.
const SLIDE_SIDE_PT: f32 = 960.0;

pub fn write(story: &Story, request: &Request, progress: &Progress) -> Result<Written> {
    let failed = |cause| cannot_write(&request.path, cause);
    let language = request.look.language;
    let timeline = story.timeline(language);
    let beats = request.beats_in(story)?;
    output::check(&request.path)?;
    let draft = Draft::beside(&request.path)?;

    let look = Look { aspect: Aspect::of(request.size_px), ..request.look };
    progress.start(Phase::Drawing, beats.len() as u64);
    let document =
        File::create(draft.path_of(DRAFT_NAME)).and_then(Document::new).map_err(failed)?;
    let mut pages = Pages { document, painter: Painter::default(), request };

    let mut bookmarks: Vec<(&str, usize)> = Vec::new();
    let mut chapters = timeline.chapters.iter().peekable();
    for index in beats {
        let beat = &timeline.beats[index];
        while let Some(chapter) = chapters.next_if(|chapter| chapter.span_s.start <= beat.start_s) {
            if chapter.span_s.contains(&beat.start_s) {
                bookmarks.push((&chapter.title, pages.document.page_count()));
            }
        }
        let frame = frame::frame(story, beat.rest_s, look);
        pages.add(&frame, &links::in_beat(timeline, index, &frame), &beat.notes).map_err(failed)?;
        progress.check()?;
        progress.bar.inc(1);
    }
    let Pages { mut document, painter, .. } = pages;
    painter.finish(&mut document).map_err(failed)?;
    document.finish(&marks::title(story, language), language.code(), &bookmarks).map_err(failed)?;
    progress.check()?;
    draft.publish(&[(DRAFT_NAME.into(), request.path.clone())])
}

struct Pages<'a> {
    document: Document,
    painter: Painter,
    request: &'a Request,
}

impl Pages<'_> {
    /// Notes that overflow their room go on to further pages under the same picture.
    fn add(&mut self, frame: &Frame, links: &[(Rect, String)], notes: &str) -> io::Result<()> {
        let size_px = self.request.size_px;

        let pt_per_px = SLIDE_SIDE_PT / size_px[0].max(size_px[1]) as f32;
        let [width_pt, slide_pt] = size_px.map(|side| side as f32 * pt_per_px);
        let (notes_pt, sheets) = if self.request.has_notes {
            (notes::HEIGHT_PT, notes::sheets(notes, width_pt))
        } else {
            (0.0, vec![Vec::new()])
        };
        let letterbox = Letterbox::new(Aspect::of(size_px), size_px);
        let (scale, [left_px, top_px]) = (letterbox.scale * pt_per_px, letterbox.offset_px);
        let (left_pt, top_pt) = (left_px * pt_per_px, notes_pt + slide_pt - top_px * pt_per_px);
        let on_page = |(place, address): &(Rect, String)| {
            let [left, right] = [place.x, place.right()].map(|x| left_pt + x * scale);
            (
                pdf_writer::Rect::new(
                    left,
                    top_pt - place.bottom() * scale,
                    right,
                    top_pt - place.y * scale,
                ),
                address.clone(),
            )
        };
        let (links, stage) = (Vec::from_iter(links.iter().map(on_page)), frame.aspect.stage());
        for sheet in sheets {
            let mut content = Content::new();
            self.painter
                .ink(frame.background, &mut content)
                .rect(0.0, notes_pt, width_pt, slide_pt)
                .fill_nonzero();
            content.save_state().transform([scale, 0.0, 0.0, scale, left_pt, top_pt]);
            content.rect(0.0, -stage.height, stage.width, stage.height).clip_nonzero().end_path();
            self.painter.paint(&frame.shapes, letterbox.scale, &mut content, &mut self.document)?;
            content.restore_state();
            sheet.iter().for_each(|line| self.painter.label(line, &mut content));
            self.document.add_page([width_pt, slide_pt + notes_pt], content, &links)?;
        }
        Ok(())
    }
}
