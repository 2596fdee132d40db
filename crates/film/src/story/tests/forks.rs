use std::sync::Arc;

use super::*;

fn with_factor(story: &Story, run: usize, factor: f32, beside: bool) -> Story {
    let mut replacement = story.scene.runs[run].clone();
    replacement.queues[0].user_limit_factor = Some(factor);
    yarnscope_core::work::finish(story.fork(run, replacement, beside.then_some(&story.traces[run])))
        .unwrap()
}

#[test]
fn a_fork_replaces_the_captions_that_it_may_have_made_false() {
    let story = open("capacity");
    let from = story.timeline(Language::En);
    let refusal =
        from.beats.iter().find(|beat| beat.caption.contains("The second executor tries")).unwrap();
    let shot = from.shot_at(refusal.rest_s);

    let fork = with_factor(&story, shot.run, 3.0, false);
    let to = fork.timeline(Language::En);
    let at_s = from.carry_over(refusal.rest_s, to);
    assert!(to.beats[to.beat_index_at(at_s)].caption.contains("executor 2 is granted"));
    assert!(!captions(&fork, Language::En).contains(&refusal.caption.as_str()));
    assert!(to.cues.iter().all(|cue| cue.shot.direction.is_fork == (cue.shot.run == shot.run)));
    assert_eq!(to.carry_over(at_s, from), refusal.rest_s);
    for (run, (old, new)) in story.traces.iter().zip(&fork.traces).enumerate() {
        assert_eq!(Arc::ptr_eq(old, new), run != shot.run);
    }
}

#[test]
fn every_beat_of_the_talk_keeps_its_clock_and_shot_in_a_fork() {
    let story = open("talk");
    let from = story.timeline(Language::En);
    for run in (0..story.traces.len()).filter(|run| !story.scene.runs[*run].queues.is_empty()) {
        let fork = with_factor(&story, run, 1.7, false);
        assert_sound(&fork);
        let to = fork.timeline(Language::En);
        assert_eq!(to.chapters.len(), from.chapters.len());
        for beat in &from.beats {
            let (old, new) =
                (from.shot_at(beat.rest_s), to.shot_at(from.carry_over(beat.rest_s, to)));
            assert_eq!(
                (old.run, old.moment.t_ms, old.direction.framing, old.direction.panel),
                (new.run, new.moment.t_ms, new.direction.framing, new.direction.panel),
                "{}",
                beat.caption
            );
        }
    }
}

#[test]
fn a_fork_stands_beside_the_script_at_the_same_time() {
    let story = open("overshoot");
    let fork = with_factor(&story, 0, 3.0, true);
    for cue in &fork.timeline(Language::Zh).cues {
        let beside = cue.shot.beside.as_ref().unwrap();
        assert!(Arc::ptr_eq(&beside.trace, &story.traces[0]));
        assert_eq!(beside.moment.t_ms, cue.shot.moment.t_ms);
    }
}

#[test]
fn a_fork_in_which_the_app_is_rejected_ends_by_saying_so() {
    let story = open("overshoot");
    let mut replacement = story.scene.runs[0].clone();
    replacement.queues[0].maximum_applications = Some(0);
    let fork = yarnscope_core::work::finish(story.fork(0, replacement, None)).unwrap();
    assert!(captions(&fork, Language::En).last().unwrap().contains("spark-1 was rejected"));
}
