use std::rc::Rc;

use serde_json::json;
use yarnscope_film::{
    frame::{Aspect, Look, Theme},
    story::Command,
};
use yarnscope_words::Language;

use super::*;

fn viewer(name: &str, setup: Setup) -> Viewer {
    let scene = yarnscope_testkit::open(name).unwrap().to_ron();
    let loaded = Package { name: name.into(), scene, ..Package::default() }.load(false).unwrap();
    let look = Look {
        language: Language::En,
        theme: Theme::Dark,
        aspect: Aspect::in_page(700.0),
        has_captions: true,
    };
    Viewer::new(Rc::new(loaded), setup, look).unwrap()
}

fn play_on(viewer: &mut Viewer) {
    while viewer.state()["isPlaying"] == true {
        viewer.advance(1.0);
    }
}

#[test]
fn the_first_story_waits_at_a_bet_within_30_s_and_keeps_the_answer_back() {
    let mut viewer = viewer("basics", Setup::default());
    viewer.act(Act::Move(Command::PlayFrom(0.0))).unwrap();
    play_on(&mut viewer);
    let state = viewer.state();
    assert!(state["playhead"]["at_s"].as_f64().unwrap() < 30.0);
    assert!(state["bet"]["choices"].is_array() && state["bet"]["right"].is_null());
    viewer.act(Act::Answer(0)).unwrap();
    let state = viewer.state();
    assert!(
        state["isPlaying"] == true && state["bet"]["picked"] == 0 && state["bet"]["right"] != 0
    );
}

#[test]
fn as_the_scheduler_one_is_told_the_gate_and_then_the_score() {
    let mut viewer = viewer("overshoot", Setup::default());
    let mut verdicts = Vec::new();
    viewer.act(Act::Quiz).unwrap();
    play_on(&mut viewer);
    while viewer.state()["score"].is_null() {
        viewer.act(Act::Answer(0)).unwrap();
        verdicts.push(viewer.state()["bet"]["verdict"].as_str().unwrap().to_owned());
        play_on(&mut viewer);
    }
    assert!(verdicts.len() == 3 && verdicts[2].contains("User limit"), "{verdicts:?}");
    assert!(viewer.state()["score"].as_str().unwrap().contains("2 of 3"));
}

#[test]
fn values_and_claims_follow_a_knob_and_a_link_brings_them_back() {
    let setup = Setup {
        beats: Some([0, usize::MAX]),
        knobs: vec!["user-limit-factor".into()],
        values: vec!["alice.used:GB".into()],
        claims: vec!["spark-1.waits_for = user_limit".into()],
        ..Setup::default()
    };
    let read = |viewer: &Viewer| json!([viewer.state()["values"][0], viewer.state()["claims"][0]]);
    let [mut first, mut second] = [(); 2].map(|()| viewer("overshoot", setup.clone()));
    assert_eq!(read(&first), json!(["4 GB", true]));
    first.act(Act::Turn { knob: 0, value: 3.0, is_held: true }).unwrap();
    second.follow(&first.link()).unwrap();
    assert_eq!([read(&first), read(&second)], [(); 2].map(|()| json!(["6 GB", false])));
}

#[test]
fn a_solved_challenge_gives_its_reason_and_an_unsolved_one_does_not() {
    let mut viewer = viewer("challenges", Setup::default());
    viewer.act(Act::Challenge(0)).unwrap();
    assert!(viewer.state()["challenge"]["why"].is_null());
    let knob = viewer.knobs().iter().position(|knob| knob.name.ends_with("factor")).unwrap();
    viewer.act(Act::Turn { knob, value: 3.0, is_held: true }).unwrap();
    assert!(
        viewer.state()["challenge"]["why"].as_str().unwrap().contains("yarn.scheduler.capacity")
    );
}
