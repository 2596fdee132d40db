//! The fonts, cut down to the characters that a page can show in each language.

use std::{collections::BTreeSet, sync::Arc};

use serde_json::{Value, json};
use skera::{DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags};
use write_fonts::read::{FontRef, collections::IntSet};
use yarnscope_core::error::{Problem, Result};
use yarnscope_film::{frame::Face, story::Story};
use yarnscope_words::Language;

use super::Assets;

/// What the stage sets by itself, beside the catalogue's words.
const SIGNS: &str = "\u{A0}·×÷−–—―…‘’“”•←↑→↓≈≠≤≥∞✓✗◆■▶";

/// A knob may bring any generated caption, so all of the catalogue counts.
fn characters(stories: &[&Story], language: Language) -> BTreeSet<char> {
    let mut all = BTreeSet::from_iter((' '..='~').chain(SIGNS.chars()));
    all.extend(
        language
            .texts_from("")
            .filter(|(id, _)| !id.starts_with("page-"))
            .flat_map(|(_, text)| text.chars())
            .filter(|it| language == Language::Zh || *it < '\u{2E80}'),
    );
    for story in stories {
        let timeline = story.timeline(language);
        for cues in timeline
            .cues
            .chunk_by(|one, next| Arc::ptr_eq(&one.shot.direction, &next.shot.direction))
        {
            let shot = &cues[0].shot;
            all.extend(
                format!("{:?}{:?}", shot.direction, shot.beside.as_ref().map(|it| &it.labels))
                    .chars(),
            );
        }
        all.extend(timeline.beats.iter().flat_map(|beat| {
            format!("{:?}{:?}", beat.words, beat.bet).chars().collect::<Vec<_>>()
        }));
        for trace in &story.traces {
            let names = trace
                .apps
                .iter()
                .map(|it| &it.name)
                .chain(&trace.users)
                .chain(trace.queues.iter().map(|it| &it.path));
            all.extend(
                names
                    .chain(trace.partitions.iter().map(|it| &it.label))
                    .flat_map(|name| name.chars()),
            );
        }
    }
    all
}

/// `None` if the stage would set none of the characters in this face.
fn subset(face: Face, characters: &BTreeSet<char>) -> Result<Option<Vec<u8>>> {
    let is_set_in_it = |letter: &&char| {
        let is_among_chinese = characters.last().is_some_and(|last| *last > '\u{3000}');
        (0..8).any(|way| {
            Face::having(**letter, way & 1 > 0, way & 2 > 0, way & 4 > 0 && is_among_chinese)
                == Some(face)
        })
    };
    let own: IntSet<u32> =
        characters.iter().filter(is_set_in_it).map(|letter| u32::from(*letter)).collect();
    let Some(bytes) = face.bytes().filter(|_| !own.is_empty()) else { return Ok(None) };
    let cannot = |cause: String| Problem::new(say!("fonts-font-cannot-embedded", cause));
    let font = FontRef::from_index(bytes, 0).map_err(|cause| cannot(cause.to_string()))?;
    let [dropped, features] =
        [DEFAULT_DROP_TABLES, DEFAULT_LAYOUT_FEATURES].map(|tags| tags.iter().copied().collect());
    let plan = Plan::new(
        &IntSet::empty(),
        &own,
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_DESUBROUTINIZE,
        &dropped,
        &IntSet::all(),
        &features,
        &IntSet::empty(),
        &IntSet::empty(),
    );
    skera::subset_font(&font, &plan).map(Some).map_err(|cause| cannot(cause.to_string()))
}

/// Gives each language's faces, by index, with their assets. A story may be shown in only one language.
pub(super) fn add_subsets(
    shown: &[(Option<Language>, &Story)],
    assets: &mut Assets,
) -> Result<Value> {
    let of_language = |language: Language| {
        let stories = Vec::from_iter(
            shown.iter().filter(|it| it.0.is_none_or(|only| only == language)).map(|it| it.1),
        );
        let (characters, mut faces) = (characters(&stories, language), Vec::new());
        for face in Face::all().filter(|_| !stories.is_empty()) {
            let name = format!("font-{}-{}", language.code(), face.index());
            faces.extend(
                subset(face, &characters)?
                    .map(|bytes| json!([face.index(), assets.pack(&name, &bytes)])),
            );
        }
        Ok((language.code(), faces))
    };
    Language::ALL.into_iter().map(of_language).collect()
}

#[cfg(test)]
mod tests {
    use yarnscope_film::frame::{self, Aspect, Look, Theme};

    use super::*;

    #[test]
    fn no_bundled_picture_has_a_character_that_its_page_would_lack() {
        crate::bundled_fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
        for (name, _) in yarnscope_testkit::bundled_scenes() {
            let story = Story::play(yarnscope_testkit::open(name).unwrap()).unwrap();
            for language in Language::ALL {
                let (kept, look) = (
                    characters(&[&story], language),
                    Look {
                        language,
                        theme: Theme::Dark,
                        aspect: Aspect::Landscape,
                        has_captions: true,
                    },
                );
                for beat in &story.timeline(language).beats {
                    let frame = frame::frame(&story, beat.rest_s, look);
                    let lacking = String::from_iter(
                        frame
                            .labels()
                            .flat_map(|it| it.run.text.chars())
                            .filter(|it| !kept.contains(it)),
                    );
                    assert_eq!(lacking, "", "{name}: {}", beat.caption);
                }
            }
        }
    }
}
