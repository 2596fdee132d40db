//! What happens between the pictures.

use yarnscope_core::scene::Framing;

use super::*;
use crate::story::Phase;

#[test]
fn a_moment_looks_the_same_however_it_is_reached() {
    let (story, look) = (play(Path::new("capacity")), look(Language::En));
    let times_s = || (0..240).map(|step| 0.37 * f64::from(step));
    let forwards: Vec<Frame> = times_s().map(|at_s| frame(&story, at_s, look)).collect();
    let mut backwards: Vec<Frame> = times_s().rev().map(|at_s| frame(&story, at_s, look)).collect();
    backwards.reverse();
    assert!(forwards == backwards);
}

#[test]
fn a_presenters_hold_is_still() {
    let (story, look) = (play(Path::new("talk")), look(Language::Zh));
    for beat in &story.timeline(look.language).beats {
        assert!(
            frame(&story, beat.rest_s, look) == frame(&story, beat.end_s - 1e-6, look),
            "{}",
            beat.caption
        );
    }
}

#[test]
fn a_cue_starts_from_the_words_that_the_last_one_left() {
    for name in ["overshoot", "weights", "staircase"] {
        let story = play(Path::new(name));
        let sorted_letters = |at_s| {
            let mut letters: Vec<char> =
                texts(&frame(&story, at_s, Look { has_captions: false, ..look(Language::Zh) }))
                    .chars()
                    .collect();
            letters.sort();
            letters
        };
        for [last, cue] in story.timeline(Language::Zh).cues.array_windows() {
            if !last.is_hurried && !cue.is_hurried {
                assert_eq!(
                    sorted_letters(last.rest_s()),
                    sorted_letters(cue.start_s),
                    "{name} at {}",
                    cue.start_s
                );
            }
        }
    }
}

#[test]
fn a_decision_is_acted_out_step_by_step_under_its_caption() {
    let story = play(Path::new("capacity"));
    let (timeline, beat) =
        (story.timeline(Language::En), beat(&story, "The second executor tries"));
    let cues =
        &timeline.cues[timeline.cue_index_at(beat.start_s)..=timeline.cue_index_at(beat.rest_s)];
    let phases: Vec<Phase> = cues.iter().map(|cue| cue.shot.phase).collect();
    assert_eq!(phases, [Phase::Offer, Phase::Step, Phase::Compare, Phase::Answer, Phase::Done]);
    assert!(cues.iter().all(|cue| cue.shot.framing == Framing::Scheduler));
    assert!((3.0..7.0).contains(&(beat.rest_s - beat.start_s)));
    let compared = frame(&story, cues[3].rest_s(), look(Language::En));
    assert!(texts(&compared).contains("4 GB > 2 GB"), "{}", texts(&compared));
}

#[test]
fn a_death_leaves_its_hole_for_the_whole_beat() {
    let story = play(Path::new("yarn-11396"));
    for words in ["For an instant", "throws the record away"] {
        assert!(texts(&at_rest(&story, words)).contains("failed"), "{words}");
    }
    assert!(!texts(&at_rest(&story, "The limit should stop it")).contains("failed"));
}

#[test]
fn a_flood_keeps_several_containers_in_the_air() {
    let story = play(Path::new("preemption"));
    let beat = beat(&story, "alice is alone");
    let flying = |at_s| {
        let frame = frame(&story, at_s, look(Language::En));
        let is_settled = |tile: &Tile| frame.targets.iter().any(|target| target.0 == tile.rect);
        tiles(&frame)
            .filter(|tile| {
                tile.fill == Theme::Dark.palette().ink(crate::story::Ink::User(0))
                    && !is_settled(tile)
            })
            .count()
    };
    let cues = &story.timeline(Language::En).cues;
    let in_flood = cues.iter().find(|cue| cue.shot.moment.t_ms >= 5000).unwrap();
    // The user's bar has their colour too.
    assert!(flying(in_flood.start_s) >= flying(beat.rest_s) + 5);
    assert_eq!(flying(beat.rest_s), flying(beat.end_s - 0.01));
}

#[test]
fn the_first_story_fills_a_cluster_within_five_seconds() {
    let story = play(Path::new("basics"));
    let containers = |at_s| {
        places(&frame(&story, at_s, look(Language::En)), |subject| {
            matches!(subject, Subject::Container(_))
        })
        .len()
    };
    assert!(containers(1.5) > 0 && containers(4.0) >= 10, "{}", containers(4.0));
}

#[test]
fn most_of_the_talk_moves_and_nothing_stands_for_long() {
    let story = play(Path::new("talk"));
    for language in Language::ALL {
        let timeline = story.timeline(language);
        let (mut last, mut still, mut standing) = (Frame::default(), 0, 0);
        let mut too_long = Vec::new();
        let count = (10.0 * timeline.duration_s) as u32;
        for at_s in (0..count).map(|tenth| f64::from(tenth) / 10.0) {
            let is_held = at_s > 0.0 && timeline.still_until_s(at_s - 0.1) > at_s;
            let next = (!is_held)
                .then(|| frame(&story, at_s, look(language)))
                .filter(|next| *next != last);
            standing = if next.is_none() { standing + 1 } else { 0 };
            still += u32::from(next.is_none());
            last = next.unwrap_or(last);
            if standing == 71 {
                too_long.push(&timeline.beats[timeline.beat_index_at(at_s)].caption);
            }
        }
        let is_lively = 100 * still <= 45 * count && too_long.is_empty();
        assert!(
            is_lively,
            "{still} of {count} stand still in {language:?}; for long: {too_long:#?}"
        );
    }
}
