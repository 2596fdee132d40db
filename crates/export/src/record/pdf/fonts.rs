//! Text on a page, and the parts of the fonts that it needs.

use std::{collections::BTreeMap, io};

use pdf_writer::{
    Content, Name, Rect, Ref, Str,
    types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap},
};
use subsetter::GlyphRemapper;
use yarnscope_film::frame::{Face, Glyph, GlyphRun, Label, shaped};

use super::document::Document;

/// PDF measures glyphs in thousandths of their size.
const UNITS_PER_EM: f32 = 1000.0;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

#[derive(Default)]
pub struct Fonts(Vec<Subset>);

struct Subset {
    face: Face,
    glyphs: GlyphRemapper,
    /// By a glyph's number in the subset.
    characters: BTreeMap<u16, char>,
}

impl Fonts {
    /// Draws a label in the present colour, with `y` upwards.
    pub fn show(&mut self, content: &mut Content, label: &Label) {
        content.begin_text();
        let letters = letters(&label.run);
        for stretch in letters.chunk_by(|(one, _), (next, _)| one.face == next.face) {
            let Glyph { face, x_em: mut pen_em, .. } = stretch[0].0;
            let index = self.index_of(face);
            content.set_font(Name(name_of(index).as_bytes()), label.size);
            let x = label.origin.x + pen_em * label.size;
            content.set_text_matrix([1.0, 0.0, 0.0, 1.0, x, label.origin.y]);
            let mut positioned = content.show_positioned();
            let mut items = positioned.items();
            for (glyph, character) in stretch {
                let code = self.0[index].glyphs.remap(glyph.id);
                self.0[index].characters.entry(code).or_insert(*character);
                items.adjust(((pen_em - glyph.x_em) * UNITS_PER_EM).round());
                items.show(Str(&code.to_be_bytes()));
                pen_em = glyph.x_em + advance_em(face, glyph.id);
            }
        }
        content.end_text();
    }

    fn index_of(&mut self, face: Face) -> usize {
        self.0.iter().position(|subset| subset.face == face).unwrap_or_else(|| {
            self.0.push(Subset { face, glyphs: GlyphRemapper::new(), characters: BTreeMap::new() });
            self.0.len() - 1
        })
    }

    pub fn embed_in(self, document: &mut Document) -> io::Result<Vec<(String, Ref)>> {
        let embed =
            |(index, subset): (usize, &Subset)| Ok((name_of(index), subset.embed_in(document)?));
        self.0.iter().enumerate().map(embed).collect()
    }
}

fn name_of(index: usize) -> String {
    format!("F{index}")
}

fn advance_em(face: Face, id: u16) -> f32 {
    face.font().map_or(0.0, |font| font.glyph_metrics(&[]).scale(1.0).advance_width(id))
}

/// A glyph for each character. A line with ligatures is set again without them, to the same width.
fn letters(run: &GlyphRun) -> Vec<(Glyph, char)> {
    if run.glyphs.len() == run.text.chars().count() {
        return run.glyphs.iter().copied().zip(run.text.chars()).collect();
    }
    let (mut letters, mut x_em) = (Vec::new(), 0.0);
    for character in run.text.chars() {
        let alone = shaped(&character.to_string(), run.is_bold);
        letters.extend(alone.glyphs.first().map(|glyph| (Glyph { x_em, ..*glyph }, character)));
        x_em += alone.width_em;
    }
    letters.iter_mut().for_each(|(glyph, _)| glyph.x_em *= run.width_em / x_em.max(f32::EPSILON));
    letters
}

impl Subset {
    fn embed_in(&self, document: &mut Document) -> io::Result<Ref> {
        let file = subsetter::subset(self.face.bytes().unwrap_or_default(), 0, &self.glyphs)
            .map_err(|cause| io::Error::other(say!("fonts-font-cannot-embedded", cause)))?;
        let is_true_type = !file.starts_with(b"OTTO");
        // Six capitals and a plus mark a font as a subset.
        let name = format!("YRNSCP+{:?}", self.face);
        let name = Name(name.as_bytes());
        let file = document.add_stream(&file, |stream| {
            if !is_true_type {
                stream.pair(Name(b"Subtype"), Name(b"OpenType"));
            }
        })?;
        let descriptor = document.add(|chunk, id| {
            // Readers use these only to size a selection, so one set does for every face.
            let mut descriptor = chunk.font_descriptor(id);
            descriptor.name(name).flags(FontFlags::SYMBOLIC).italic_angle(0.0).stem_v(80.0);
            descriptor.bbox(Rect::new(-200.0, -300.0, 1200.0, 1000.0));
            descriptor.ascent(900.0).descent(-220.0).cap_height(730.0);
            if is_true_type {
                descriptor.font_file2(file)
            } else {
                descriptor.font_file3(file)
            };
        })?;
        let glyphs = document.add(|chunk, id| {
            let mut font = chunk.cid_font(id);
            font.subtype(if is_true_type { CidFontType::Type2 } else { CidFontType::Type0 });
            font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            if is_true_type {
                font.cid_to_gid_map_predefined(Name(b"Identity"));
            }
            let width = |id| advance_em(self.face, id) * UNITS_PER_EM;
            font.widths().consecutive(0, self.glyphs.remapped_gids().map(width));
        })?;
        let mut characters = UnicodeCmap::new(Name(b"Characters"), IDENTITY);
        self.characters.iter().for_each(|(code, character)| characters.pair(*code, *character));
        let characters = document.add_stream(&characters.finish(), |_| {})?;
        document.add(|chunk, id| {
            let mut font = chunk.type0_font(id);
            font.base_font(name).encoding_predefined(Name(b"Identity-H"));
            font.descendant_font(glyphs).to_unicode(characters);
        })
    }
}
