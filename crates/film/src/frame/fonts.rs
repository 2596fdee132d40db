//! The fonts, and text shaped with them.

use std::sync::RwLock;
use std::{
    cell::RefCell,
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use swash::{FontRef, shape::ShapeContext, text::Script};
use yarnscope_words::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Latin,
    LatinBold,
    Chinese,
    ChineseBold,
    Mono,
    MonoBold,
    /// For the letters of a language that those above lack.
    Of(Language),
    /// From `--font`, for characters that the others lack.
    Extra,
}

/// swash keys its caches on the `FontRef`, so each is made once.
static FONTS: RwLock<[Option<FontRef<'static>>; Face::COUNT]> = RwLock::new([None; _]);
static ON_MISSING_CHINESE: OnceLock<fn()> = OnceLock::new();

pub fn is_font(bytes: &[u8]) -> bool {
    let metrics = FontRef::from_index(bytes, 0).map(|font| font.metrics(&[]));
    metrics.is_some_and(|metrics| metrics.units_per_em > 0 && metrics.glyph_count > 0)
}

/// Has `fetch` called when a character is missing, until the Chinese faces have been handed in.
pub fn on_missing_chinese(fetch: fn()) {
    ON_MISSING_CHINESE.get_or_init(|| fetch);
}

impl Face {
    const FIXED: [Self; 7] = [
        Self::Latin,
        Self::LatinBold,
        Self::Chinese,
        Self::ChineseBold,
        Self::Mono,
        Self::MonoBold,
        Self::Extra,
    ];
    const COUNT: usize = Self::FIXED.len() + Language::COUNT;

    pub fn all() -> impl Iterator<Item = Self> {
        Self::FIXED.into_iter().chain(Language::ALL.map(Self::Of))
    }

    /// Tried last, in this order.
    pub fn fallbacks() -> impl Iterator<Item = Self> {
        Language::ALL.map(Self::Of).into_iter().chain([Self::Extra])
    }

    /// In [`Self::all`].
    pub fn index(self) -> usize {
        Self::all().take_while(|face| *face != self).count()
    }

    /// Gives the face its font file, for the whole process.
    pub fn hand_in(self, bytes: &'static [u8]) {
        if let Ok(mut fonts) = FONTS.write() {
            fonts[self.index()] = FontRef::from_index(bytes, 0);
        }
        SHAPED.with_borrow_mut(|(_, caches)| caches.iter_mut().for_each(HashMap::clear));
    }

    pub fn bytes(self) -> Option<&'static [u8]> {
        self.font().map(|font| font.data)
    }

    pub fn font(self) -> Option<FontRef<'static>> {
        #[cfg(test)]
        super::tests::hand_in_fonts();
        FONTS.read().ok()?[self.index()]
    }

    pub fn having(
        character: char,
        is_bold: bool,
        is_mono: bool,
        is_among_chinese: bool,
    ) -> Option<Self> {
        let (mono, latin, chinese) = if is_bold {
            (Self::MonoBold, Self::LatinBold, Self::ChineseBold)
        } else {
            (Self::Mono, Self::Latin, Self::Chinese)
        };
        // Both fonts have these marks, but only the Chinese one sets them full width.
        let order = if is_among_chinese && "“”―…".contains(character) {
            [chinese, latin]
        } else {
            [latin, chinese]
        };
        (is_mono.then_some(mono).into_iter().chain(order).chain(Self::fallbacks()))
            .find(|face| face.font().is_some_and(|font| font.charmap().map(character) != 0))
    }
}

/// One line of shaped text, in units of its size.
#[derive(Debug)]
pub struct GlyphRun {
    pub text: String,
    pub is_bold: bool,
    pub is_mono: bool,
    pub glyphs: Vec<Glyph>,
    pub width_em: f32,
    /// Characters that no face has.
    pub missing: Vec<char>,
}

impl PartialEq for GlyphRun {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && (self.is_bold, self.is_mono) == (other.is_bold, other.is_mono)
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

thread_local! {
    static SHAPED: RefCell<(ShapeContext, [HashMap<String, Arc<GlyphRun>>; 4])> = RefCell::default();
}

pub fn shaped(text: &str, is_bold: bool) -> Arc<GlyphRun> {
    cached(text, is_bold, false)
}

/// For code.
pub fn shaped_mono(text: &str, is_bold: bool) -> Arc<GlyphRun> {
    cached(text, is_bold, true)
}

fn cached(text: &str, is_bold: bool, is_mono: bool) -> Arc<GlyphRun> {
    SHAPED.with_borrow_mut(|(context, caches)| {
        let cache = &mut caches[usize::from(is_bold) + 2 * usize::from(is_mono)];
        if let Some(run) = cache.get(text) {
            return run.clone();
        }
        if cache.len() >= CACHE_LIMIT_RUNS {
            cache.clear();
        }
        let run = Arc::new(shape_line(context, text, is_bold, is_mono));
        if !run.missing.is_empty() && Face::ChineseBold.bytes().is_none() {
            ON_MISSING_CHINESE.get().inspect(|fetch| fetch());
            return run;
        }
        cache.insert(text.to_owned(), run.clone());
        run
    })
}

fn shape_line(context: &mut ShapeContext, text: &str, is_bold: bool, is_mono: bool) -> GlyphRun {
    let mut run = GlyphRun {
        text: text.to_owned(),
        is_bold,
        is_mono,
        glyphs: Vec::new(),
        width_em: 0.0,
        missing: Vec::new(),
    };
    let is_among_chinese =
        text.chars().any(|character| ('\u{3000}'..='\u{9FFF}').contains(&character));
    let mut pieces: Vec<(Face, String)> = Vec::new();
    let drawn = |character: char| match character {
        // The Chinese font's own dash is short and low; its horizontal bar joins up as one should.
        '—' if is_among_chinese => '―',
        _ if character.is_control() => ' ',
        _ => character,
    };
    for character in text.chars().map(drawn) {
        let face =
            Face::having(character, is_bold, is_mono, is_among_chinese).unwrap_or_else(|| {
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
