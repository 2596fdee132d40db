use ::image::ImageFormat;
use yarnscope_testkit::pictures::sample;
use yarnscope_words::Language;

use super::{callout::Note, style::Style, *};
use crate::{
    frame::{Colour, Shape, flaws, picture::Picture, point},
    story::{Brand, Phrase, Story, Tone},
};

const LANDSCAPE: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);

fn story(cards: &str) -> Story {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("talk.ron");
    std::fs::write(folder.path().join("shot.png"), sample(ImageFormat::Png)).unwrap();
    std::fs::write(&file, format!("Scene(version: 1, steps: [{cards}])")).unwrap();
    Story::play(yarnscope_testkit::open(&file).unwrap()).unwrap()
}

fn picture(story: &Story, beat: usize, stage: Rect, progress: f32) -> Picture {
    let timeline = story.timeline(Language::En);
    let direction = |beat: usize| &timeline.shot_at(timeline.beats[beat].rest_s).direction;
    let before = beat.checked_sub(1).and_then(|beat| direction(beat).card.as_ref());
    let (mut picture, area) = (Picture::default(), Rect { height: stage.height - 130.0, ..stage });
    draw(&mut picture.pen(), direction(beat), before, stage, area, Theme::Dark, progress);
    picture
}

fn shapes(story: &Story, beat: usize, progress: f32) -> Vec<Shape> {
    picture(story, beat, LANDSCAPE, progress).items().map(|item| item.shape.clone()).collect()
}

const EVERY_KIND: &str = r#"
    Card(kicker: "Recap", title: "Three things", lines: ["a", "b", "c"], numbered: true, one_by_one: true),
    Card(title: "Borrow freely. Give it back fast.", lines: ["A team"], qr: "https://example.org/a"),
    Card(title: "At night", image: "shot.png", lines: ["A point"], caption: "Whole", one_by_one: true,
        callouts: [(x: 0.1, y: 0.8, width: 0.2, height: 0.1, text: "*This* is what waits so long"),
            (x: 0.7, y: 0.1, width: 0.1, height: 0.1)]),
    Card(title: "Full", image: "shot.png", fill: true,
        callouts: [(x: 0.45, y: 0.4, width: 0.1, height: 0.1, text: "here")]),
    Card(title: "Lit", kicker: "a.sql", code: (text: "SELECT 1\nFROM 表\nWHERE x", lit: [1, 3]), one_by_one: true),
    Card(title: "A diff", code: (before: "<value>0.2</value>", text: "<value>1</value>
        <name>yarn.resourcemanager.monitor.capacity.preemption.natural_termination_factor</name>")),
    Card(title: "Bars", one_by_one: true, bars: [(heading: "Group", label: "Before", value: "580 s"),
        (label: "After", value: "29 s")]),
"#;

#[test]
fn every_kind_of_card_is_clean_on_both_stages() {
    let story = story(EVERY_KIND);
    for beat in 0..story.timeline(Language::En).beats.len() {
        assert_eq!(
            flaws::of(picture(&story, beat, LANDSCAPE, 1.0), Default::default()),
            [""; 0],
            "beat {beat}"
        );
        let stage = Rect::new(0.0, 0.0, 1080.0, 1920.0);
        let portrait = picture(&story, beat, stage, 1.0);
        assert_eq!(portrait.overflows, [""; 0], "beat {beat}");
        for item in portrait.items() {
            let bounds = item.shape.bounds();
            assert!(bounds.x >= 0.0 && bounds.right() <= stage.width, "beat {beat}: {bounds:?}");
        }
    }
}

#[test]
fn every_beat_moves_and_a_continued_card_keeps_its_words() {
    let story = story(EVERY_KIND);
    let timeline = story.timeline(Language::En);
    let card = |beat: usize| timeline.shot_at(timeline.beats[beat].rest_s).direction.card.as_ref();
    let words = |shapes: Vec<Shape>| -> Vec<_> {
        let label = |shape| if let Shape::Label(label) = shape { Some(label) } else { None };
        shapes.into_iter().filter_map(label).collect()
    };
    for beat in 1..timeline.beats.len() {
        assert_ne!(shapes(&story, beat, 0.4), shapes(&story, beat, 1.0), "beat {beat}");
        let is_continued = card(beat).unwrap().continues(card(beat - 1));
        let kept = if is_continued { words(shapes(&story, beat - 1, 1.0)) } else { Vec::new() };
        assert_eq!(words(shapes(&story, beat, 0.0)), kept, "beat {beat}");
    }
}

#[test]
fn bars_are_to_scale() {
    let story = story(r#"Card(bars: [(label: "a", value: "580 s"), (label: "b", value: "29 s")])"#);
    let accent = Style::new(&Brand::default(), Theme::Dark).accent();
    let bar = |shape| match shape {
        Shape::Tile(tile) if tile.fill == accent => Some(tile.rect),
        _ => None,
    };
    let bars: Vec<Rect> = shapes(&story, 0, 1.0).into_iter().filter_map(bar).collect();
    assert!(bars[0].x == bars[1].x && (bars[0].width / bars[1].width - 20.0).abs() < 0.01);
}

#[test]
fn a_qr_code_is_drawn_module_for_module() {
    let story = story(r#"Card(qr: "https://example.org/talk")"#);
    let patch = |shape: Shape| matches!(shape, Shape::Patch(_)).then(|| shape.bounds());
    let dark: Vec<Rect> = shapes(&story, 0, 1.0).into_iter().filter_map(patch).collect();
    let (code, module) = (qrcode::QrCode::new("https://example.org/talk").unwrap(), dark[0].height);
    for (index, colour) in code.to_colors().into_iter().enumerate() {
        let [column, row] = [index % code.width(), index / code.width()].map(|at| at as f32 + 0.5);
        let centre = point(dark[0].x + column * module, dark[0].y + row * module);
        assert_eq!(dark.iter().any(|run| run.contains(centre)), colour == qrcode::Color::Dark);
    }
}

#[test]
fn too_much_code_is_reported() {
    let story = story(&format!("Card(title: \"Long\", code: (text: {:?}))", "line\n".repeat(60)));
    let flaws = flaws::of(picture(&story, 0, LANDSCAPE, 1.0), Default::default());
    assert_eq!(flaws, ["the card \"Long\" has more code than the stage holds"]);
}

#[test]
fn callouts_keep_clear_of_each_other_of_text_and_of_the_edge() {
    let brand = Brand::default();
    let style = Style::new(&brand, Theme::Dark);
    let words = vec![Phrase { text: "not free for ten minutes".into(), tone: Tone::Plain }];
    let targets = [Rect::new(1820.0, 40.0, 40.0, 40.0), Rect::new(1750.0, 40.0, 40.0, 40.0)];
    let mut notes = targets.map(|target| Note::new(target, &words, style.accent(), &style, 520.0));
    let label = Rect::new(1400.0, 130.0, 480.0, 40.0);
    callout::float(&mut notes, LANDSCAPE, &[label]);
    assert!(!notes[0].plate.overlaps(notes[1].plate));
    for plate in notes.map(|note| note.plate) {
        assert!(plate.y > 0.0 && plate.right() < LANDSCAPE.right());
        assert!([label, targets[0], targets[1]].iter().all(|other| !plate.overlaps(*other)));
    }
}

#[test]
fn an_accent_is_changed_only_where_it_would_not_show() {
    let brand = Brand { accent_rgb: Some(0x001F5B), ..Brand::default() };
    assert_eq!(Style::new(&brand, Theme::Light).accent(), Colour::hex(0x001F5B));
    assert!(Style::new(&brand, Theme::Dark).accent().0[2] > 0x80);
}
