//! Keeps the playhead in step with the wall clock.

use std::time::Duration;

use bevy::{
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
};
use yarnscope_host::clock::Instant;

use super::{Session, WindowSystems, alarm::Alarm, input::Input, mode::Mode};

/// How often the scrubber moves on while the stage stands still.
const SCRUBBER_PERIOD_S: f64 = 0.25;
/// A stall longer than this delays the story, where it would otherwise skip part of it.
const STALL_LIMIT_S: f64 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, read_clock.before(TimeSystems))
        .add_systems(Update, keep_time.in_set(WindowSystems::Play))
        .add_systems(Last, set_alarm.in_set(WindowSystems::Rest));
}

/// Bevy dates an update by the end of the one before, so after a sleep egui would take a mouse
/// button to have been held down all that while, and drop the click.
fn read_clock(mut strategy: ResMut<TimeUpdateStrategy>) {
    *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
}

fn keep_time(mut session: ResMut<Session>, mut last_update: Local<Option<Instant>>) {
    let now = Instant::now();
    let elapsed_s = last_update.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
    if let Some(still_s) = session.playhead().stillness_s(session.timeline()) {
        session.advance(elapsed_s.min(still_s + STALL_LIMIT_S));
    }
}

fn set_alarm(session: Res<Session>, mode: Res<Mode>, input: Res<Input>, alarm: Res<Alarm>) {
    if !input.actions.is_empty() || session.may_depart() {
        alarm.ring();
    }
    if let Some(still_s) = session.playhead().stillness_s(session.timeline()) {
        let longest_s = if mode.is_presenting { 60.0 } else { SCRUBBER_PERIOD_S };
        alarm.ring_within(Duration::from_secs_f64(still_s.min(longest_s)));
    }
}
