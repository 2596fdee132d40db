use std::fs;

use yarnscope_core::scene::Step;

use super::*;

/// Without the index of a `Set`, which counts the captions before it.
fn timed(trace: &Trace) -> Vec<(u64, Option<Happening>)> {
    let is_indexed = |what: &Happening| matches!(what, Happening::Set { .. });
    trace
        .entries
        .iter()
        .map(|it| (it.t_ms, Some(it.what).filter(|what| !is_indexed(what))))
        .collect()
}

#[test]
fn a_saved_fork_of_any_bundled_run_replays_exactly_and_claims_nothing() {
    for script in yarnscope_testkit::bundled_scenes()
        .iter()
        .filter(|(name, _)| *name != "talk")
        .map(|(name, _)| bundled(name))
    {
        for run in script.runs.iter().filter(|run| !run.queues.is_empty()) {
            let mut fork = run.clone();
            Edit::RandomWorkload { seed: 7 }.apply(&mut fork, run, Place::late_in(2500));
            let text = save::fork_text([&fork].into_iter());
            let saved = Story::play(yarnscope_testkit::parse("fork.ron", &text).unwrap()).unwrap();
            assert!(timed(&saved.traces[0]) == timed(&simulate(&fork).unwrap()), "{text}");
            assert!(!saved.scene.runs[0].steps.iter().any(Step::only_tells));
        }
    }
}

#[test]
fn the_suggested_name_is_beside_the_script_and_not_taken() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("talk-fork.ron");
    fs::write(&name, "").unwrap();
    let script = Scene { name: name.display().to_string(), ..Scene::default() };
    assert_eq!(save::suggested_path(&script), folder.path().join("talk-fork-2.ron"));
}
