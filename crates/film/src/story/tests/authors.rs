//! What an author has besides captions: repeats, sums, lights, charts, tables, colours and a language.

use yarnscope_core::error::Result;
use yarnscope_words::Language;

use super::captions;
use crate::{
    frame::{self, Colour, Look, Shape, Theme},
    story::{Story, words},
};

/// Four drivers fill the queue, and their tasks never start.
fn deadlock(head: &str, steps: &str) -> Result<Story> {
    let text = format!(
        r#"Scene(version: 2, {head} cluster: (nodes: [(count: 2, memory_mb: 4096)]),
        queues: [(name: "etl", capacity: 100, maximum_am_resource_percent: 1)],
        steps: [Repeat(times: 6, submit: (app: "job", user: "ann", queue: "etl",
            am: (memory_mb: 2048, start_s: 20), tasks: [(memory_mb: 2048, run_min: 1)])),
            Wait(min: 1), {steps}])"#
    );
    Story::play(yarnscope_testkit::parse("deadlock.ron", &text)?)
}

fn last_shapes(story: &Story) -> Vec<Shape> {
    let look = Look {
        language: Language::En,
        theme: Theme::Dark,
        aspect: Default::default(),
        has_captions: false,
    };
    frame::frame(story, story.timeline(Language::En).duration_s, look).shapes
}

fn last_labels(story: &Story) -> String {
    let text =
        |shape| if let Shape::Label(label) = shape { Some(label.run.text.clone()) } else { None };
    last_shapes(story).into_iter().filter_map(text).collect()
}

#[test]
fn apps_are_counted_by_state_and_values_add_up() {
    let story = deadlock(
        "",
        r#"Say("{etl.apps} {etl.running_apps} {etl.accepted_apps} {etl.used / etl.ams:GB} {(etl.apps - 1) * 2}")"#,
    );
    assert_eq!(captions(&story.unwrap(), Language::En), ["6 4 2 2 GB 10"]);
    for sum in ["etl.used / etl.tasks", "etl.used * etl.used"] {
        let refusal = deadlock("", &format!(r#"Say("{{{sum}}}")"#)).unwrap_err();
        assert!(refusal.message.contains("has no value"), "{refusal}");
    }
}

#[test]
fn a_lit_set_a_chart_and_a_table_put_the_authors_words_on_stage() {
    for (steps, words) in [
        (r#"Shot(Cluster), Light(only: Ams, label: "drivers"), Say("x")"#, "drivers"),
        (
            r#"Chart(series: [(value: "etl.running_apps", label: "stuck")], marks: [3]), Say("x")"#,
            "stuck",
        ),
        (
            r#"Card(title: "T", table: [["apps", "tasks"], ["{etl.apps} in all", "{etl.tasks}"]])"#,
            "6 in all",
        ),
    ] {
        let labels = last_labels(&deadlock("", steps).unwrap());
        assert!(labels.contains(words), "{labels}");
    }
    let mixed =
        deadlock("", r#"Chart(series: [(value: "etl.apps"), (value: "etl.used")]), Say("x")"#);
    assert!(mixed.unwrap_err().message.contains("share one axis"));
}

#[test]
fn an_author_chooses_a_users_colour_but_cannot_give_it_to_a_queue() {
    let story =
        deadlock(r##"colours: {"ann": "#E8590C"},"##, r#"Shot(Cluster), Say("x")"#).unwrap();
    let is_hers =
        |shape: &Shape| matches!(shape, Shape::Tile(tile) if tile.fill == Colour::hex(0xE8590C));
    assert!(last_shapes(&story).iter().any(is_hers));
    let same = deadlock(r##"colours: {"ann": "#E8590C", "etl": "#E8590C"},"##, r#"Say("x")"#);
    assert!(same.unwrap_err().message.contains("one colour"));
}

#[test]
fn a_story_in_one_language_has_that_as_its_own() {
    let own = |head, caption| deadlock(head, &format!("Say({caption})")).unwrap().own_language();
    assert_eq!(own("", r#""队列满了。""#), Some(Language::Zh));
    assert_eq!(own(r#"language: "en","#, r#""队列满了。""#), Some(Language::En));
    assert_eq!(own("", r#"en: "It is full.", zh: "队列满了。""#), None);
}

#[test]
fn a_heading_after_a_set_changes_with_the_setting() {
    let label = r#"Label("{etl.factor:bare}")"#;
    let set = r#"Set(queues: [(path: "root.etl", user_limit_factor: 2)])"#;
    let story = deadlock("", &format!(r#"{label}, Say("x"), {set}, {label}, Watch("y")"#)).unwrap();
    let last_cues = story.timeline(Language::En).cues.iter().rev();
    let after_the_set = last_cues.take_while(|cue| cue.shot.moment == story.traces[0].end());
    let headings = Vec::from_iter(after_the_set.map(|cue| words::plain(&cue.shot.direction.title)));
    assert!(!headings.is_empty() && headings.iter().all(|it| it == "2"), "{headings:?}");
}
