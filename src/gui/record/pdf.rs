//! A PDF with one page a beat, and a bookmark a chapter.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{
    Chunk, Content, Filter, Name, Rect, Ref, TextStr,
    writers::{Catalog, DocumentInfo},
};

use super::{
    Progress, Request,
    camera::Camera,
    draft::{Draft, cannot_write, check_replaceable},
    marks,
    picture::{Picture, RgbPicture},
};
use crate::{
    error::Result,
    story::{Beat, Story},
};

const DRAFT_NAME: &str = "pages.pdf";
/// The width of a 16:9 slide in presentation programs: 13⅓ inches.
const PAGE_WIDTH_PT: f32 = 960.0;
const PICTURE_NAME: Name = Name(b"Stage");

pub fn write(story: &Story, request: &Request, progress: &Progress) -> Result<Vec<PathBuf>> {
    let failed = |cause| cannot_write(&request.path, cause);
    let language = request.look.language;
    let timeline = story.timeline(language);
    let span_s = request.span_in(timeline);
    let is_in_span = |beat: &&Beat| beat.start_s < span_s.end && beat.end_s > span_s.start;
    let beats: Vec<&Beat> = timeline.beats.iter().filter(is_in_span).collect();
    let bookmarks: Vec<(&str, usize)> = (timeline.chapters.iter())
        .filter_map(|chapter| {
            let page = beats.iter().position(|beat| chapter.span_s.contains(&beat.start_s))?;
            Some((chapter.title.as_str(), page))
        })
        .collect();
    check_replaceable(&request.path)?;
    let draft = Draft::beside(&request.path)?;

    let mut camera = Camera::new(story, request, progress)?;
    progress.start(beats.len() as u64);
    let file = File::create(draft.path_of(DRAFT_NAME));
    let mut document = file.and_then(Document::new).map_err(failed)?;
    let mut picture = RgbPicture::new(request.size_px);
    let written = camera.shoot(beats.iter().map(|beat| beat.rest_s), |pieces| {
        picture.paste(pieces)?;
        document.add_page(picture.bytes(), request.size_px)
    });
    written?.map_err(failed)?;
    document.finish(&marks::title(story, language), language.code(), &bookmarks).map_err(failed)?;
    progress.check()?;
    draft.publish(&[(DRAFT_NAME, request.path.clone())])
}

/// Writes each object as it comes. `pdf_writer::Pdf` would hold every page in memory.
struct Document {
    file: BufWriter<File>,
    length: usize,
    offsets: BTreeMap<Ref, usize>,
    next_id: Ref,
    page_tree: Ref,
    pages: Vec<Ref>,
}

impl Document {
    fn new(file: File) -> io::Result<Self> {
        let header = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
        let mut file = BufWriter::new(file);
        file.write_all(header)?;
        let mut next_id = Ref::new(1);
        let page_tree = next_id.bump();
        let (offsets, pages) = Default::default();
        Ok(Self { file, length: header.len(), offsets, next_id, page_tree, pages })
    }

    fn put(&mut self, id: Ref, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let mut chunk = Chunk::new();
        object(&mut chunk, id);
        self.file.write_all(chunk.as_bytes())?;
        self.offsets.insert(id, self.length);
        self.length += chunk.len();
        Ok(id)
    }

    fn add(&mut self, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.next_id.bump();
        self.put(id, object)
    }

    fn add_page(&mut self, rgb: &[u8], [width_px, height_px]: [u32; 2]) -> io::Result<()> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(rgb)?;
        let samples = encoder.finish()?;
        let picture = self.add(|chunk, id| {
            let mut image = chunk.image_xobject(id, &samples);
            image.filter(Filter::FlateDecode);
            image.width(width_px as i32).height(height_px as i32).bits_per_component(8);
            image.color_space().device_rgb();
        })?;
        let height_pt = PAGE_WIDTH_PT * height_px as f32 / width_px as f32;
        let mut content = Content::new();
        content.transform([PAGE_WIDTH_PT, 0.0, 0.0, height_pt, 0.0, 0.0]).x_object(PICTURE_NAME);
        let content = self.add(|chunk, id| drop(chunk.stream(id, &content.finish())))?;
        let page_tree = self.page_tree;
        let page = self.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(page_tree).contents(content);
            page.media_box(Rect::new(0.0, 0.0, PAGE_WIDTH_PT, height_pt));
            page.resources().x_objects().pair(PICTURE_NAME, picture);
        })?;
        self.pages.push(page);
        Ok(())
    }

    fn add_outline(&mut self, bookmarks: &[(&str, usize)]) -> io::Result<Ref> {
        let outline = self.next_id.bump();
        let items: Vec<Ref> = bookmarks.iter().map(|_| self.next_id.bump()).collect();
        for (index, &(title, page)) in bookmarks.iter().enumerate() {
            let page = self.pages[page];
            self.put(items[index], |chunk, id| {
                let mut item = chunk.outline_item(id);
                item.title(TextStr(title)).parent(outline);
                if let Some(previous) = items[..index].last() {
                    item.prev(*previous);
                }
                if let Some(next) = items.get(index + 1) {
                    item.next(*next);
                }
                item.dest().page(page).fit();
            })?;
        }
        self.put(outline, |chunk, id| {
            let mut outline = chunk.outline(id);
            if let Some((first, last)) = items.first().zip(items.last()) {
                outline.first(*first).last(*last).count(items.len() as i32);
            }
        })
    }

    fn finish(
        mut self,
        title: &str,
        language: &str,
        bookmarks: &[(&str, usize)],
    ) -> io::Result<()> {
        let outline = self.add_outline(bookmarks)?;
        let pages = std::mem::take(&mut self.pages);
        let page_tree = self.put(self.page_tree, |chunk, id| {
            chunk.pages(id).count(pages.len() as i32).kids(pages);
        })?;
        let catalog = self.add(|chunk, id| {
            let mut catalog: Catalog = chunk.indirect(id).start();
            catalog.pages(page_tree).outlines(outline).lang(TextStr(language));
        })?;
        let info = self.add(|chunk, id| {
            let mut info: DocumentInfo = chunk.indirect(id).start();
            info.title(TextStr(title)).producer(TextStr("yarnscope"));
        })?;
        let (size, catalog, info) = (self.next_id.get(), catalog.get(), info.get());
        write!(self.file, "xref\n0 {size}\n0000000000 65535 f\r\n")?;
        for offset in self.offsets.values() {
            write!(self.file, "{offset:010} 00000 n\r\n")?;
        }
        writeln!(self.file, "trailer\n<< /Size {size} /Root {catalog} 0 R /Info {info} 0 R >>")?;
        writeln!(self.file, "startxref\n{}\n%%EOF", self.length)?;
        self.file.flush()
    }
}
