//! Challenges, and what-ifs that keep their story.

use yarnscope_core::work;
use yarnscope_film::story::Story;
use yarnscope_words::Language;

use super::*;

fn forked(name: &str, run: usize, edit: Edit) -> (Arc<Story>, Forked) {
    let script = Arc::new(Story::play(bundled(name)).unwrap());
    let mut fork = script.scene.runs[run].clone();
    edit.apply(&mut fork, &script.scene.runs[run], Place::default());
    let order = Order {
        script: script.clone(),
        forks: Forks::from([(run, Arc::new(fork))]),
        is_compared: false,
        plays_on: true,
    };
    (script, work::finish(order.fill()).unwrap())
}

#[test]
fn every_bundled_challenge_starts_unsolved_and_none_falls_to_the_ends_of_its_knobs() {
    let story = Story::play(bundled("challenges")).unwrap();
    assert_eq!(challenge_problems(&story), []);
    assert!(challenges_in(&story, Language::Zh).len() >= 15);
}

#[test]
fn a_challenge_that_cannot_be_proved_is_named() {
    let problem = |goal: &str, solution: &str| {
        let text = format!(
            r#"Scene(version: 2, cluster: (nodes: [(count: 3, memory_mb: 4096)]),
            queues: [(name: "small", capacity: 10), (name: "default", capacity: 90)],
            steps: [Submit(app: "a", user: "u", queue: "small", am: (memory_mb: 2048), tasks: [(count: 5, memory_mb: 2048)]), Wait(s: 9),
            Challenge(brief: "", why: "", par: 1, knobs: ["user-limit-factor", "small.capacity"],
                goals: [(text: "", when: "{goal}")], solution: {{{solution}}})])"#
        );
        let story = Story::play(Scene::parse("a", &text).unwrap()).unwrap();
        String::from_iter(challenge_problems(&story).into_iter().map(|problem| problem.message))
    };
    assert_eq!(problem("a.containers = 3", r#""user-limit-factor": 3"#), "");
    assert!(problem("a.containers >= 2", r#""user-limit-factor": 3"#).contains("before any knob"));
    assert!(problem("a.containers = 3", r#""user-limit-factor": 1.5"#).contains("misses"));
    assert!(
        problem("a.containers = 3", r#""user-limit-factor": 3, "small.capacity": 11"#)
            .contains("the par is 1")
    );
    assert!(problem("a.containers >= 3", r#""user-limit-factor": 3"#).contains("to its end"));
}

#[test]
fn a_what_if_keeps_the_beats_and_titles_and_drops_the_captions_that_became_false() {
    let (script, Forked { story, changes }) = forked("capacity", 1, factor(3.0));
    let told = |story: &Story| {
        let timeline = story.timeline(Language::En);
        let own = timeline.beats.iter().filter(|beat| beat.step.is_some());
        Vec::from_iter(own.map(|beat| {
            (timeline.shot_at(beat.rest_s).direction.title.clone(), beat.caption.clone())
        }))
    };
    let (before, after) = (told(&script), told(&story));
    assert!(before.iter().map(|it| &it.0).eq(after.iter().map(|it| &it.0)));
    let says = |beats: &[(_, String)], text: &str| beats.iter().any(|it| it.1.contains(text));
    assert!(
        says(&after, "The cluster has 12 GB")
            && says(&before, "exactly at")
            && !says(&after, "exactly at")
    );
    assert!(changes[&1].gains.sentence(Language::En).starts_with("alice"));
}

#[test]
fn curing_a_deadlock_is_a_gain_although_it_holds_less() {
    let more_nodes = Edit::Change(Setting::Cluster(ClusterSetting::NodeCount(0)), Some(50.0));
    let gains = &forked("deadlock", 0, more_nodes).1.changes[&0].gains;
    assert_eq!((&*gains.users[0].name, gains.users[0].balance()), ("airflow", Balance::Gained));
}

#[test]
fn both_sides_play_on_until_the_change_has_shown_its_result() {
    let (script, Forked { story, changes }) = forked("sandbox", 0, factor(3.0));
    let (baseline, fork) = (&changes[&0].baseline, &story.traces[0]);
    assert!(
        baseline.end().t_ms == fork.end().t_ms && fork.end().t_ms > script.traces[0].end().t_ms
    );
    assert!(fork.containers.len() > baseline.containers.len());
}
