//! The objects of a PDF file.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Write},
};

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::{
    Chunk, Content, Filter, Name, Rect, Ref, Str, Stream, TextStr,
    types::{ActionType, AnnotationType},
    writers::{Catalog, DocumentInfo},
};

/// Writes each object as it comes. `pdf_writer::Pdf` would hold every page in memory.
pub struct Document {
    file: BufWriter<File>,
    length: usize,
    offsets: BTreeMap<Ref, usize>,
    next_id: Ref,
    page_tree: Ref,
    /// Of all pages.
    resources: Ref,
    pages: Vec<Ref>,
}

impl Document {
    pub fn new(file: File) -> io::Result<Self> {
        let header = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
        let mut file = BufWriter::new(file);
        file.write_all(header)?;
        let mut next_id = Ref::new(1);
        let (page_tree, resources) = (next_id.bump(), next_id.bump());
        let (offsets, pages) = Default::default();
        Ok(Self { file, length: header.len(), offsets, next_id, page_tree, resources, pages })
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

    /// `rgba` is premultiplied.
    pub fn add_image(&mut self, rgba: &[u8], [width_px, height_px]: [u32; 2]) -> io::Result<Ref> {
        let pixels = rgba.as_chunks::<4>().0.iter();
        let straight = |[red, green, blue, alpha]: &[u8; 4]| {
            [red, green, blue].map(|channel| {
                (u16::from(*channel) * 255 / u16::from(*alpha).max(1)).min(255) as u8
            })
        };
        let mut add = |samples: Vec<u8>, mask: Option<Ref>| {
            let samples = deflate(&samples)?;
            self.add(|chunk, id| {
                let mut image = chunk.image_xobject(id, &samples);
                image.filter(Filter::FlateDecode);
                image.width(width_px as i32).height(height_px as i32).bits_per_component(8);
                match mask {
                    Some(mask) => image.s_mask(mask).color_space().device_rgb(),
                    None => image.color_space().device_gray(),
                }
            })
        };
        let mask = add(pixels.clone().map(|pixel| pixel[3]).collect(), None)?;
        add(pixels.flat_map(straight).collect(), Some(mask))
    }

    pub fn add_page(
        &mut self,
        [width_pt, height_pt]: [f32; 2],
        content: Content,
        links: &[(Rect, String)],
    ) -> io::Result<()> {
        let content = self.add_stream(&content.finish(), |_| {})?;
        let link = |(place, address): &(Rect, String)| {
            self.add(|chunk, id| {
                let mut link = chunk.annotation(id);
                link.subtype(AnnotationType::Link).rect(*place).border(0.0, 0.0, 0.0, None);
                link.action().action_type(ActionType::Uri).uri(Str(address.as_bytes()));
            })
        };
        let links = links.iter().map(link).collect::<io::Result<Vec<Ref>>>()?;
        let (page_tree, resources) = (self.page_tree, self.resources);
        let page = self.add(|chunk, id| {
            let mut page = chunk.page(id);
            page.parent(page_tree)
                .contents(content)
                .annotations(links)
                .pair(Name(b"Resources"), resources);
            page.media_box(Rect::new(0.0, 0.0, width_pt, height_pt));
        })?;
        self.pages.push(page);
        Ok(())
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Names what all pages use, by its kind. Call it once.
    pub fn set_resources(&mut self, all: &[(&str, Vec<(String, Ref)>)]) -> io::Result<()> {
        self.put(self.resources, |chunk, id| {
            let mut resources = chunk.indirect(id).dict();
            for (kind, named) in all {
                let named = named.iter().map(|(name, id)| (Name(name.as_bytes()), *id));
                resources.insert(Name(kind.as_bytes())).dict().pairs(named);
            }
        })
        .map(drop)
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
