use std::sync::Arc;

use crate::story::{Chapter, Cue, Phase, Shot};

use super::*;

/// Four beats of 10 s in two chapters. The first has no motion, and the third no hold.
fn timeline() -> Timeline {
    let shot = Shot {
        run: 0,
        trace: Arc::default(),
        moment: Default::default(),
        since_ms: 0,
        framing: Default::default(),
        phase: Phase::Done,
        entry: None,
        heartbeat: None,
        beside: None,
        direction: Arc::default(),
        inks: Arc::default(),
        is_under_voice: false,
    };
    let mut timeline = Timeline { duration_s: 40.0, ..Default::default() };
    for (start_s, move_s) in [(0.0, 0.0), (10.0, 2.0), (20.0, 10.0), (30.0, 3.0)] {
        let (rest_s, end_s) = (start_s + move_s, start_s + 10.0);
        timeline.cues.push(Cue {
            start_s,
            wait_s: 0.0,
            move_s,
            end_s,
            is_hurried: false,
            shot: shot.clone(),
        });
        timeline.beats.push(Beat { start_s, rest_s, end_s, ..Beat::default() });
    }
    timeline.chapters =
        [0.0..20.0, 20.0..40.0].map(|span_s| Chapter { title: String::new(), span_s }).into();
    timeline
}

/// The time to a millisecond, and whether it is playing, after `commands` and then `elapsed_s`.
fn after(playhead: &mut Playhead, commands: &[Command], elapsed_s: f64) -> (f64, bool) {
    let timeline = timeline();
    commands.iter().for_each(|command| playhead.apply(*command, &timeline));
    playhead.advance(elapsed_s, &timeline);
    ((playhead.at_s * 1000.0).round() / 1000.0, playhead.is_playing())
}

#[test]
fn a_click_skips_the_hold_plays_one_beat_and_holds() {
    let playhead = &mut Playhead::default();
    assert_eq!(after(playhead, &[Command::NextBeat], 1.0), (11.0, true));
    assert_eq!(after(playhead, &[], 100.0), (12.0, false));
}

#[test]
fn a_click_during_motion_finishes_that_beat_only() {
    let playhead = &mut Playhead::default();
    assert_eq!(after(playhead, &[Command::NextBeat, Command::NextBeat], 5.0), (12.0, false));
}

#[test]
fn back_visits_exactly_the_times_at_which_the_clicks_held() {
    let playhead = &mut Playhead::default();
    let mut holds_s = vec![0.0];
    for _ in 0..3 {
        after(playhead, &[Command::NextBeat], 100.0);
        holds_s.push(playhead.at_s);
    }
    assert_eq!(after(playhead, &[Command::NextBeat], 100.0), (33.0, false));
    for hold_s in holds_s.into_iter().rev().chain([0.0]) {
        assert_eq!(playhead.at_s, hold_s);
        after(playhead, &[Command::PreviousBeat], 1.0);
    }
}

#[test]
fn back_during_motion_undoes_the_click() {
    let playhead = &mut Playhead::default();
    after(playhead, &[Command::Beat(1), Command::NextBeat], 1.0);
    assert_eq!(after(playhead, &[Command::PreviousBeat], 1.0), (12.0, false));
}

#[test]
fn chapter_keys_land_on_a_chapters_first_beat() {
    let playhead = &mut Playhead::default();
    assert_eq!(after(playhead, &[Command::NextChapter], 1.0), (30.0, false));
    assert_eq!(after(playhead, &[Command::NextChapter, Command::Chapter(7)], 1.0), (30.0, false));
    assert_eq!(after(playhead, &[Command::End, Command::PreviousChapter], 1.0), (30.0, false));
    assert_eq!(after(playhead, &[Command::PreviousChapter], 1.0), (0.0, false));
}

#[test]
fn playing_stops_at_the_end_and_starts_again_from_the_top() {
    let playhead = &mut Playhead::default();
    assert_eq!(after(playhead, &[Command::TogglePlay, Command::Faster], 3.0), (6.0, true));
    assert_eq!(after(playhead, &[], 100.0), (40.0, false));
    assert_eq!(after(playhead, &[Command::TogglePlay, Command::Slower], 1.0), (1.0, true));
}

#[test]
fn a_loop_wraps_and_plays_on_after_a_click() {
    let playhead = &mut Playhead { is_looping: true, ..Default::default() };
    assert_eq!(after(playhead, &[Command::TogglePlay], 41.0), (1.0, true));
    assert_eq!(after(playhead, &[Command::NextBeat], 5.0), (15.0, true));
    assert_eq!(after(playhead, &[Command::PreviousBeat], 1.0), (1.0, true));
    assert_eq!(after(playhead, &[Command::TogglePlay], 1.0), (1.0, false));
}

#[test]
fn a_hold_says_how_long_the_app_may_sleep() {
    let playhead = &mut Playhead::default();
    assert_eq!(playhead.stillness_s(&timeline()), None);
    after(playhead, &[Command::TogglePlay, Command::Speed(2.0)], 2.0);
    assert_eq!(playhead.stillness_s(&timeline()), Some(3.0));
    after(playhead, &[], 3.5);
    assert_eq!(playhead.stillness_s(&timeline()), Some(0.0));
}
