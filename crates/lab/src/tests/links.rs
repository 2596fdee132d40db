use yarnscope_film::story::{Extras, Shared};

use super::*;
use crate::link::{Link, carrying, pack, pack_forks, unpack};

fn with_what_if(packed: String) -> Link {
    Link { what_if: Some(packed), ..Link::default() }
}

#[test]
fn a_what_if_is_short_and_comes_back_whole() {
    let script = bundled("overshoot");
    let mut run = script.runs[0].clone();
    run.queues[0].user_limit_factor = Some(4.0);
    let forks = Forks::from([(0, Arc::new(run))]);
    let packed = pack_forks(&script, &forks).unwrap();
    assert!(packed.len() < 120, "{packed}");
    assert_eq!(with_what_if(packed.clone()).forks(&script), Ok(forks));
    for length in 0..packed.len() - 4 {
        assert!(with_what_if(packed[..length].into()).forks(&script).is_err());
    }
}

#[test]
fn a_link_to_a_visitors_scene_holds_only_what_plays() {
    let text = r#"// zz
    Scene(version: 2, title: "Ours", cluster: (nodes: [(memory_mb: 4096)]), queues: [(name: "a", capacity: 100)],
        steps: [Say("Seen."), Notes("zz"), Voice("zz"), Wait(ms: 5)])"#;
    let script = Scene::parse("zz/zz.ron", text).unwrap();
    let mut fork = script.runs[0].clone();
    fork.steps.rotate_right(1);
    let share = |scene: &Scene| Shared::of(scene, Extras::default()).map(|shared| shared.scene);
    let link = carrying(&script, &Forks::from([(0, Arc::new(fork))]), share).unwrap();
    let [scene, what_if] =
        [&link.scene, &link.what_if].map(|it| unpack("", it.as_ref().unwrap()).unwrap());
    assert!(!format!("{scene}{what_if}{:?}", link.story).contains("zz"), "{scene}{what_if}");
    let forks = link.forks(&Scene::parse("a", &scene).unwrap()).unwrap();
    assert_eq!(forks[&0].steps.len(), 2);
}

#[test]
fn a_link_cannot_unpack_to_more_than_a_file_or_name_a_run_that_is_not_there() {
    let huge = pack(&" ".repeat((yarnscope_core::source::MAX_FILE_MB << 20) + 1));
    assert!(unpack("scene", &huge).unwrap_err().message.contains("limit"));
    assert!(with_what_if(pack(r#"{"7":[0,[]]}"#)).forks(&bundled("overshoot")).is_err());
}

#[test]
fn a_link_holds_an_attempt_and_refuses_a_knob_that_is_not_offered() {
    let script = bundled("challenges");
    let posed = Posed::named(&script, "1").unwrap();
    let attempt = posed
        .turned(&script, &posed.values_with(&script, &posed.challenge.solution).unwrap())
        .unwrap();
    let address = format!(
        "https://example.org/{}",
        Link::to_attempt(&script, &posed, &attempt).to_fragment()
    );
    assert_eq!(*Link::parse(&address).unwrap().forks(&script).unwrap()[&posed.run], attempt);
    for fields in [
        "challenge=99&knobs=a:1",
        "challenge=1&knobs=state:1",
        "challenge=1&knobs=user-limit-factor:NaN",
        "challenge=1&knobs=x",
    ] {
        assert!(Link::parse(fields).unwrap().forks(&script).is_err(), "{fields}");
    }
}
