use serde_json::json;
use yarnscope_core::{
    error::Problem,
    scene::{Patch, Run, Scene, Step},
};
use yarnscope_testkit::{bundled_scenes, open};

fn first_run(name: &str) -> Run {
    open(name).unwrap().runs.remove(0)
}

#[test]
fn a_small_change_to_any_bundled_run_is_a_small_patch_that_gives_it_back() {
    let scenes = bundled_scenes().iter().map(|(name, _)| open(name).unwrap());
    for script in scenes.flat_map(|scene| scene.runs).filter(|run| !run.queues.is_empty()) {
        let mut fork = script.clone();
        fork.queues[0].user_limit_factor = Some(3.25);
        fork.steps.insert(0, Step::Wait { ms: 1234 });
        let patch = Patch::between(&script, &fork);
        assert!(serde_json::to_string(&patch).unwrap().len() < 200, "{patch:?}");
        assert_eq!(patch.apply(&script), Ok(fork));
    }
}

#[test]
fn a_patch_is_refused_for_another_run_or_past_a_limit() {
    let script = first_run("overshoot");
    let mut fork = script.clone();
    fork.cluster.nodes[0].count = 4_000_000;
    let patch = Patch::between(&script, &fork);
    assert!(patch.apply(&script).unwrap_err().message.contains("limit"));
    assert!(patch.apply(&first_run("weights")).unwrap_err().message.contains("another"));
    let endless = json!([json!(patch)[0], [[1, usize::MAX, ""]]]);
    assert!(serde_json::from_value::<Patch>(endless).unwrap().apply(&script).is_err());
}
#[test]
fn every_bundled_scene_reopens_from_its_tidy_text() {
    for (name, _) in bundled_scenes() {
        let scene = open(name).unwrap_or_else(|problem| panic!("{problem}"));
        let text = scene.to_ron();
        let reopened = Scene::parse("a", &text).unwrap_or_else(|problem| panic!("{problem}"));
        assert_eq!((reopened.title, reopened.runs), (scene.title, scene.runs), "{name}");
    }
}

#[test]
fn includes_keep_their_own_names_and_places() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, runs: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, format!("Scene(version: 1, runs: [{runs}])")).unwrap();
        path
    };
    let run = r#"Run(name: "a", queues: [(name: "q", capacity: 100)], steps: [Wait(ms: 5)]),"#;
    let part = write("part.ron", run);
    let whole = write("whole.ron", &format!(r#"{run} Include("part.ron"), Include("overshoot")"#));
    let scene = open(&whole).unwrap();
    assert_eq!(scene.files, [whole.clone(), part]);
    assert_eq!([scene.scope_of(0), scene.scope_of(1)], [&[][..], &[1]]);
    assert!(scene.at_step(1, 0, Problem::new("")).to_string().contains("part.ron:1:"));
    assert_eq!(Scene::parse("a", &scene.to_ron()).unwrap().runs, scene.runs);

    for (runs, words) in [
        (r#"Include("./whole.ron")"#, "cycle"),
        (r#"Include("overshot")"#, "mean `overshoot`"),
        (&run.repeat(2), "already a run named `a`"),
    ] {
        write("part.ron", runs);
        let problem = open(&whole).unwrap_err().to_string();
        assert!(problem.contains(words) && problem.contains("part.ron:1:"), "{problem}");
    }
}
