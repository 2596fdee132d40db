//! The embedded fonts, and text shaped with them.

use std::{
    cell::RefCell,
    collections::HashMap,
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use swash::{FontRef, shape::ShapeContext, text::Script};

use crate::error::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Latin,
    LatinBold,
    Chinese,
    ChineseBold,
    /// From `--font`, for characters that the others lack.
    Extra,
}

static EXTRA_FONT: OnceLock<Vec<u8>> = OnceLock::new();
const FONT_LIMIT_BYTES: u64 = 200 << 20;

/// Sets the extra face for the whole process. Call it before any text is shaped.
pub fn use_extra_font(path: &Path) -> Result<()> {
    let problem =
        |cause: &str| Problem::new(format!("cannot use the font {}: {cause}", path.display()));
    let file = std::fs::metadata(path).map_err(|cause| problem(&cause.to_string()))?;
    if !file.is_file() || file.len() > FONT_LIMIT_BYTES {
        return Err(problem("it is not a file of at most 200 MB"));
    }
    let bytes = std::fs::read(path).map_err(|cause| problem(&cause.to_string()))?;
    let is_usable =
        |font: FontRef| font.metrics(&[]).units_per_em > 0 && font.metrics(&[]).glyph_count > 0;
    if !FontRef::from_index(&bytes, 0).is_some_and(is_usable) {
        return Err(problem("it is not a TrueType or OpenType font"));
    }
    EXTRA_FONT.get_or_init(|| bytes);
    Ok(())
}

impl Face {
    const ALL: [Self; 5] =
        [Self::Latin, Self::LatinBold, Self::Chinese, Self::ChineseBold, Self::Extra];

    /// The font file. Only `Extra` can be absent.
    pub fn bytes(self) -> Option<&'static [u8]> {
        Some(match self {
            Self::Latin => include_bytes!("../../assets/fonts/Inter-Regular.otf"),
            Self::LatinBold => include_bytes!("../../assets/fonts/Inter-SemiBold.otf"),
            Self::Chinese => include_bytes!("../../assets/fonts/NotoSansSC-Regular.otf"),
            Self::ChineseBold => include_bytes!("../../assets/fonts/NotoSansSC-Bold.otf"),
            Self::Extra => EXTRA_FONT.get()?,
        })
    }

    pub fn font(self) -> Option<FontRef<'static>> {
        // swash keys its caches on the `FontRef`, so each is made once.
        static FONTS: LazyLock<[Option<FontRef<'static>>; 5]> =
            LazyLock::new(|| Face::ALL.map(|face| FontRef::from_index(face.bytes()?, 0)));
        FONTS[self as usize]
    }

    fn having(character: char, is_bold: bool, is_among_chinese: bool) -> Option<Self> {
        let (latin, chinese) = if is_bold {
            (Self::LatinBold, Self::ChineseBold)
        } else {
            (Self::Latin, Self::Chinese)
        };
        // Both fonts have these marks, but only the Chinese one sets them full width.
        let order = if is_among_chinese && "“”—…".contains(character) {
            [chinese, latin, Self::Extra]
        } else {
            [latin, chinese, Self::Extra]
        };
        order
            .into_iter()
            .find(|face| face.font().is_some_and(|font| font.charmap().map(character) != 0))
    }
}

/// One line of shaped text, in units of its size.
#[derive(Debug)]
pub struct GlyphRun {
    pub text: String,
    pub is_bold: bool,
    pub glyphs: Vec<Glyph>,
    pub width_em: f32,
    /// Characters that no face has.
    pub missing: Vec<char>,
}

impl PartialEq for GlyphRun {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && self.is_bold == other.is_bold
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub face: Face,
    pub id: u16,
    pub x_em: f32,
    /// Upwards from the baseline.
    pub y_em: f32,
}

/// Clocks and counters make new text without end, so the cache is emptied at this size.
const CACHE_LIMIT_RUNS: usize = 4096;

pub fn shaped(text: &str, is_bold: bool) -> Arc<GlyphRun> {
    thread_local! {
        static STATE: RefCell<(ShapeContext, [HashMap<String, Arc<GlyphRun>>; 2])> = RefCell::default();
    }
    STATE.with_borrow_mut(|(context, caches)| {
        let cache = &mut caches[usize::from(is_bold)];
        if let Some(run) = cache.get(text) {
            return run.clone();
        }
        if cache.len() >= CACHE_LIMIT_RUNS {
            cache.clear();
        }
        let run = Arc::new(shape_line(context, text, is_bold));
        cache.insert(text.to_owned(), run.clone());
        run
    })
}

fn shape_line(context: &mut ShapeContext, text: &str, is_bold: bool) -> GlyphRun {
    let mut run = GlyphRun {
        text: text.to_owned(),
        is_bold,
        glyphs: Vec::new(),
        width_em: 0.0,
        missing: Vec::new(),
    };
    let is_among_chinese =
        text.chars().any(|character| ('\u{3000}'..='\u{9FFF}').contains(&character));
    let mut pieces: Vec<(Face, String)> = Vec::new();
    for character in
        text.chars().map(|character| if character.is_control() { ' ' } else { character })
    {
        let face = Face::having(character, is_bold, is_among_chinese).unwrap_or_else(|| {
            run.missing.push(character);
            Face::Latin
        });
        match pieces.last_mut() {
            Some((last, piece)) if *last == face => piece.push(character),
            _ => pieces.push((face, character.into())),
        }
    }
    for (face, piece) in pieces {
        let Some(font) = face.font() else { continue };
        let mut shaper = context.builder(font).script(Script::Latin).size(1.0).build();
        shaper.add_str(&piece);
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                run.glyphs.push(Glyph {
                    face,
                    id: glyph.id,
                    x_em: run.width_em + glyph.x,
                    y_em: glyph.y,
                });
                run.width_em += glyph.advance;
            }
        });
    }
    run
}
