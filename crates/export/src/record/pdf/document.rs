//! The objects of a PDF file.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Write},
};

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{
    Chunk, Content, Filter, Name, Rect, Ref, Stream, TextStr,
    writers::{Catalog, DocumentInfo},
};

pub const PICTURE_NAME: Name = Name(b"Stage");

/// Writes each object as it comes. `pdf_writer::Pdf` would hold every page in memory.
pub struct Document {
    file: BufWriter<File>,
    length: usize,
    offsets: BTreeMap<Ref, usize>,
    next_id: Ref,
    page_tree: Ref,
    fonts: Ref,
    pages: Vec<Ref>,
}

impl Document {
    pub fn new(file: File) -> io::Result<Self> {
        let header = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
        let mut file = BufWriter::new(file);
        file.write_all(header)?;
        let mut next_id = Ref::new(1);
        let (page_tree, fonts) = (next_id.bump(), next_id.bump());
        let (offsets, pages) = Default::default();
        Ok(Self { file, length: header.len(), offsets, next_id, page_tree, fonts, pages })
    }

    fn put(&mut self, id: Ref, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let mut chunk = Chunk::new();
        object(&mut chunk, id);
        self.file.write_all(chunk.as_bytes())?;
        self.offsets.insert(id, self.length);
        self.length += chunk.len();
        Ok(id)
    }

    pub fn add(&mut self, object: impl FnOnce(&mut Chunk, Ref)) -> io::Result<Ref> {
        let id = self.next_id.bump();
        self.put(id, object)
    }

    pub fn add_stream(
        &mut self,
        bytes: &[u8],
        describe: impl FnOnce(&mut Stream),
    ) -> io::Result<Ref> {
        let deflated = deflate(bytes)?;
        self.add(|chunk, id| describe(chunk.stream(id, &deflated).filter(Filter::FlateDecode)))
    }

    pub fn add_picture(&mut self, rgb: &[u8], [width_px, height_px]: [u32; 2]) -> io::Result<Ref> {
        let samples = deflate(rgb)?;
        self.add(|chunk, id| {
            let mut image = chunk.image_xobject(id, &samples);
            image.filter(Filter::FlateDecode);
            image.width(width_px as i32).height(height_px as i32).bits_per_component(8);
            image.color_space().device_rgb();
        })
    }

    /// `content` draws `picture` as [`PICTURE_NAME`].
    pub fn add_page(
        &mut self,
        [width_pt, height_pt]: [f32; 2],
        picture: Ref,
        content: Content,
    ) -> io::Result<()> {
        let content = self.add_stream(&content.finish(), |_| {})?;
        let (page_tree, fonts) = (self.page_tree, self.fonts);
        let page = self.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(page_tree).contents(content);
            page.media_box(Rect::new(0.0, 0.0, width_pt, height_pt));
            let mut resources = page.resources();
            resources.pair(Name(b"Font"), fonts);
            resources.x_objects().pair(PICTURE_NAME, picture);
        })?;
        self.pages.push(page);
        Ok(())
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Names the fonts of all pages. Call it once.
    pub fn set_fonts(&mut self, fonts: &[(String, Ref)]) -> io::Result<()> {
        let named = fonts.iter().map(|(name, font)| (Name(name.as_bytes()), *font));
        self.put(self.fonts, |chunk, id| {
            chunk.indirect(id).dict().pairs(named);
        })?;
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

    pub fn finish(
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

fn deflate(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
