mod layout;
mod motion;
mod truth;

use std::path::{Path, PathBuf};

use super::*;
use crate::story::Beat;

fn recordings(family: &str) -> Vec<PathBuf> {
    let folder = yarnscope_testkit::sample("recordings").join(family);
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut scenes: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|end| end == "ron")).collect();
    scenes.sort();
    assert!(!scenes.is_empty());
    scenes
}

fn play(name: &Path) -> Story {
    Story::play(yarnscope_testkit::open(name).unwrap()).unwrap()
}

fn look(language: Language) -> Look {
    Look { language, theme: Theme::Dark, aspect: Default::default(), has_captions: true }
}

fn texts(frame: &Frame) -> String {
    let labels = frame.shapes.iter().filter_map(|shape| match shape {
        Shape::Label(label) => Some(label.run.text.as_str()),
        _ => None,
    });
    labels.collect()
}

fn parse(text: &str) -> Story {
    Story::play(yarnscope_testkit::parse("test", text).unwrap())
        .unwrap_or_else(|problem| panic!("{problem}"))
}

fn beat<'a>(story: &'a Story, words: &str) -> &'a Beat {
    let mut beats = story.timeline(Language::En).beats.iter();
    beats
        .find(|beat| beat.caption.contains(words))
        .unwrap_or_else(|| panic!("no beat says {words}"))
}

fn at_rest(story: &Story, words: &str) -> Frame {
    frame(story, beat(story, words).rest_s, look(Language::En))
}

fn places(frame: &Frame, is_wanted: impl Fn(Subject) -> bool) -> Vec<Rect> {
    frame.targets.iter().filter(|target| is_wanted(target.1)).map(|target| target.0).collect()
}

fn tiles(frame: &Frame) -> impl Iterator<Item = &Tile> {
    frame
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Tile(tile) = shape { Some(tile) } else { None })
}

/// A night on `nodes` nodes of 64 GB: etl borrows the cluster, adhoc arrives, and then `steps`.
fn night(nodes: usize, steps: &str) -> Story {
    let tasks = 8 * nodes;
    parse(&format!(
        r#"Scene(version: 1, cluster: (nodes: [(count: {nodes}, memory_mb: 65536)]),
        scheduler: (preemption: (natural_termination_factor: 1.0)),
        queues: [
            (name: "prod", capacity: 60, queues: [
                (name: "etl", capacity: 65, user_limit_factor: 4), (name: "streaming", capacity: 35)]),
            (name: "adhoc", capacity: 25), (name: "ml", capacity: 15)],
        steps: [Pace(Skip),
            Submit(app: "nightly", user: "airflow", queue: "etl", am: (memory_mb: 8192),
                tasks: [(count: {tasks}, memory_mb: 8192)]),
            Wait(ms: 20000), Say("Borrowed"),
            Submit(app: "query", user: "dana", queue: "adhoc", am: (memory_mb: 8192),
                tasks: [(count: 20, memory_mb: 8192)]),
            {steps} Wait(ms: 40000), Say("End")])"#
    ))
}

#[test]
fn all_of_gb_2312_can_be_set_in_both_weights() {
    let codes: Vec<u8> =
        (0xA1..=0xF7).flat_map(|row| (0xA1..=0xFE).flat_map(move |cell| [row, cell])).collect();
    let (text, ..) = encoding_rs::GBK.decode(&codes);
    let hanzi: String =
        text.chars().filter(|letter| ('\u{4E00}'..='\u{9FFF}').contains(letter)).collect();
    assert_eq!(hanzi.chars().count(), 6763);
    for is_bold in [false, true] {
        assert_eq!(shaped(&format!("{hanzi}×÷≤≥≠−→∞，。《》"), is_bold).missing, [' '; 0]);
    }
}

#[path = "../../../../../src/assets/fonts.rs"]
mod bundled_fonts;

pub fn hand_in_fonts() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    // On a thread of its own, since this one may be in the middle of shaping.
    let hand_in = || bundled_fonts::FONTS.iter().for_each(|(face, bytes)| face.hand_in(bytes));
    ONCE.call_once(|| std::thread::spawn(hand_in).join().unwrap());
}
