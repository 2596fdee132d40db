//! What is said and what moves, in order of playing time.

use std::io::{self, Write};

use yarnscope_film::story::{Beat, Delivery, Timeline};

/// A line each, with tabs between the time, the beat's number, the kind and the text.
pub fn write(
    out: &mut dyn Write,
    timeline: &Timeline,
    deliveries: &[Option<Delivery>],
) -> io::Result<()> {
    let mut events: Vec<(f64, &str, &str)> = Vec::new();
    events.extend(timeline.chapters.iter().map(|it| (it.span_s.start, "chapter", &*it.title)));
    for (beat, delivery) in timeline.beats.iter().zip(deliveries) {
        events.push((beat.start_s, "beat", &beat.caption));
        events.extend(delivery.iter().flat_map(|it| words(beat, it)));
        events.extend(beat.lights.iter().map(|light| (light.span_s.start, "light", &*light.word)));
    }
    events.extend(super::cue_starts_s(timeline).map(|at_s| (at_s, "move", "")));
    events.sort_by(|one, other| one.0.total_cmp(&other.0));
    events.iter().try_for_each(|(at_s, kind, text)| {
        writeln!(out, "{at_s:.3}\t{}\t{kind}\t{text}", timeline.beat_index_at(*at_s) + 1)
    })
}

fn words<'a>(
    beat: &'a Beat,
    delivery: &'a Delivery,
) -> impl Iterator<Item = (f64, &'static str, &'a str)> {
    let ends = delivery.words.iter().skip(1).map(|next| next.byte).chain([beat.script.len()]);
    delivery.words.iter().zip(ends).filter_map(|(word, end)| {
        let stretch = beat.speech.iter().rfind(|it| it.from_s <= word.start_s)?;
        let text = beat.script[word.byte..end].lines().next()?.trim();
        Some((stretch.start_s + word.start_s - stretch.from_s, "word", text))
    })
}
