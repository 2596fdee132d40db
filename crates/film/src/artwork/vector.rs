//! SVG, which may use nothing but what is in its own file.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use quick_xml::events::Event;
use regex::{Captures, Regex};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{
        FontResolver, Group, ImageHrefResolver, ImageKind, Node, Options, Resolvers, Size, Tree,
    },
};
use usvg::{Indent, WriteOptions};
use yarnscope_core::source::Source;

use super::{check_pixels, raster};

const MAX_DEPTH: u32 = 100;
const MAX_ELEMENTS: usize = 200_000;
/// How many times over a drawing may paint its own area.
const MAX_COATS: f32 = 1_000.0;

pub fn text_of(name: &str, bytes: &[u8]) -> Result<String, String> {
    let source = Source::read(name.into(), bytes);
    match source {
        Ok(source) if source.text.contains("<svg") || source.text.contains(":svg") => {
            Ok(source.text.clone())
        }
        Err(problem) if bytes.trim_ascii_start().starts_with(b"<") => Err(problem.message),
        _ => Err(say!("vector-not-png-jpeg")),
    }
}

/// The drawing's aspect, if it can be drawn whole.
pub fn check(text: &str) -> Result<f32, String> {
    let tree = parse(text, Resolvers::default().font)?;
    let size = tree.size();
    if coats(tree.root(), size) > MAX_COATS {
        return Err(say!("vector-paints-itself-over", max_coats = MAX_COATS));
    }
    Ok((size.width() / size.height()).clamp(1e-4, 1e4))
}

/// The area of a group's fills and layers, as a multiple of the drawing's.
fn coats(group: &Group, size: Size) -> f32 {
    let coat = |node: &Node| {
        let Some(bounds) = node.abs_bounding_box() else { return 0.0 };
        let area =
            (bounds.width() / size.width()).min(1.0) * (bounds.height() / size.height()).min(1.0);
        match node {
            Node::Group(inner) => {
                coats(inner, size) + if inner.should_isolate() { area } else { 0.0 }
            }
            Node::Path(path) if path.fill().is_none() => 0.0,
            _ => area,
        }
    };
    group.children().iter().map(coat).sum()
}

pub fn pixels(text: &str, [width, height]: [u32; 2], fonts: &dyn FontResolver) -> Option<Vec<u8>> {
    let (tree, mut pixmap) = (parse(text, fonts).ok()?, Pixmap::new(width, height)?);
    let size = tree.size();
    let scale = Transform::from_scale(width as f32 / size.width(), height as f32 / size.height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    Some(pixmap.take())
}

/// Only what is drawn, with its text as outlines and its ids as numbers.
pub fn bare(text: &str, fonts: &dyn FontResolver) -> Result<String, String> {
    let options = WriteOptions { indent: Indent::None, ..WriteOptions::default() };
    let written =
        parse_with(text, fonts, |bytes| raster::bare(&bytes).map(Arc::new))?.to_string(&options);
    let named = Regex::new(r##"( id="|href="#|="url\(#| url\(#)([^"]*?)(\)"|\) |")"##)
        .expect("the pattern is a constant");
    let mut numbers = HashMap::new();
    let numbered = named.replace_all(&written, |found: &Captures| {
        let next = numbers.len();
        format!("{}n{}{}", &found[1], numbers.entry(found[2].to_owned()).or_insert(next), &found[3])
    });
    Ok(numbered.into_owned())
}

/// What the `<image>` elements of one drawing have come to.
#[derive(Default)]
struct Embedded {
    pixels: u64,
    fault: Option<String>,
}

type Bytes = Arc<Vec<u8>>;

fn parse(text: &str, font: &dyn FontResolver) -> Result<Tree, String> {
    parse_with(text, font, Ok)
}

/// `prepare` is given each image that the drawing holds.
fn parse_with(
    text: &str,
    font: &dyn FontResolver,
    prepare: fn(Bytes) -> Result<Bytes, String>,
) -> Result<Tree, String> {
    check_extent(text)?;
    // Without a `switch` to offer something in its place, it would be left out in silence.
    if text.contains("<foreignObject") && !text.contains("<switch") {
        return Err(say!("vector-holds-html-which"));
    }
    let embedded = Mutex::new(Embedded::default());
    let held = || embedded.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, bytes, _, _| {
            let mut embedded = held();
            if embedded.fault.is_some() {
                return None;
            }
            let image = embed(bytes, &mut embedded.pixels, prepare);
            image.map_err(|cause| embedded.fault = Some(say!("vector-image", cause))).ok()
        }),
        resolve_string: Box::new(|link, _, _| {
            let link: String = link.chars().take(200).collect();
            held().fault = Some(say!("vector-links-svg-may", link = format!("{link:?}")));
            None
        }),
    };
    let options = Options { max_depth: 2 * MAX_DEPTH, ..Options::default() };
    let tree = Tree::from_str(text, &options, &Resolvers { image_href, font });
    let tree = tree.map_err(|cause| say!("raster-damaged", cause))?;
    held().fault.take().map_or(Ok(tree), Err)
}

fn embed(
    bytes: Bytes,
    pixels: &mut u64,
    prepare: fn(Bytes) -> Result<Bytes, String>,
) -> Result<ImageKind, String> {
    if !raster::is_raster(&bytes) {
        return Err(say!("vector-only-png-jpeg"));
    }
    *pixels += raster::pixel_count(&bytes)?;
    check_pixels(*pixels)?;
    raster::check(&bytes)?;
    let bytes = prepare(bytes)?;
    Ok(if bytes.starts_with(b"\x89PNG") { ImageKind::PNG(bytes) } else { ImageKind::JPEG(bytes) })
}

/// The parser that follows recurses once for each level.
fn check_extent(text: &str) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_str(text);
    let (mut depth, mut elements) = (0_u32, 0);
    loop {
        match reader.read_event().map_err(|cause| say!("raster-damaged", cause))? {
            Event::Start(_) => (depth, elements) = (depth + 1, elements + 1),
            Event::Empty(_) => elements += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Eof => return Ok(()),
            _ => {}
        }
        if depth > MAX_DEPTH {
            return Err(say!("vector-nested-past-limit", max_depth = MAX_DEPTH));
        }
        if elements > MAX_ELEMENTS {
            return Err(say!("vector-more-than-limit", max_elements = MAX_ELEMENTS));
        }
    }
}
