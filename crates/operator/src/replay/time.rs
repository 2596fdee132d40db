//! Times as the command line names them, in a log or in a run.

use jiff::civil::Date;
use yarnscope_core::{
    clock::{self, time_of_day},
    error::{Problem, Result},
    naming::duration,
    scene::{Run, Step},
};
use yarnscope_words::Language;

use crate::{
    config::parse_duration_ms,
    evidence::log::clock::{DAY_MS, days_since_1970},
};

/// A time of day, with or without its date.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    days: Option<i64>,
    of_day_ms: i64,
}

impl std::str::FromStr for Bound {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (day, time) = text
                .trim()
                .split_once([' ', 'T'])
                .map_or((None, text.trim()), |it| (Some(it.0), it.1));
            let day = day.map(|day| Date::strptime("%Y-%m-%d", day)).transpose().ok()?;
            Some(Self {
                days: day.map(days_since_1970),
                of_day_ms: clock::parse_time_of_day_ms(time)? as i64,
            })
        };
        read().ok_or(said!("time-write-02-00"))
    }
}

impl Bound {
    /// Without a date, the first such time that is not before `earliest_ms`.
    pub fn not_before(self, earliest_ms: i64) -> i64 {
        match self.days {
            Some(days) => days * DAY_MS + self.of_day_ms,
            None => earliest_ms + (self.of_day_ms - earliest_ms).rem_euclid(DAY_MS),
        }
    }

    /// As [`Self::not_before`], but the day before where that would be after `last_ms`.
    pub fn within(self, first_ms: i64, last_ms: i64) -> i64 {
        let found = self.not_before(first_ms);
        if self.days.is_none() && found > last_ms { found - DAY_MS } else { found }
    }
}

/// When each `Clock` step comes, and what it shows.
fn clocks(run: &Run) -> Vec<(u64, i64)> {
    let mut now_ms = 0;
    let clock = |step: &Step| {
        now_ms += if let Step::Wait { ms } = step { *ms } else { 0 };
        let Step::Clock(text) = step else { return None };
        Some((now_ms, clock::parse_time_of_day_ms(text)? as i64))
    };
    run.steps.iter().filter_map(clock).collect()
}

/// By the run's clock, or else from its start.
pub fn time_of_day_in(run: &Run, t_ms: u64, language: Language) -> String {
    let last = clocks(run).into_iter().rfind(|(at_ms, _)| *at_ms <= t_ms);
    last.map_or_else(
        || duration(t_ms, language),
        |(at_ms, shown_ms)| time_of_day(shown_ms + (t_ms - at_ms) as i64),
    )
}

#[derive(Clone, Copy, Debug)]
pub enum Stop {
    FromStart { ms: u64 },
    OfDay(Bound),
}

impl std::str::FromStr for Stop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let of_day = text.parse().ok().filter(|_| !text.contains('-')).map(Self::OfDay);
        let from_start = parse_duration_ms(text).ok().map(|ms| Self::FromStart { ms });
        of_day.or(from_start).ok_or(said!("stop-write-90s-10m"))
    }
}

impl Stop {
    /// Takes the steps that follow out of `run`.
    pub fn split(self, run: &mut Run) -> Result<Vec<Step>> {
        let (stop_ms, mut now_ms) = (self.time_in(run)?, 0);
        for (index, step) in run.steps.iter_mut().enumerate() {
            let Step::Wait { ms } = step else { continue };
            if now_ms + *ms >= stop_ms {
                let rest =
                    Some(now_ms + *ms - stop_ms).filter(|ms| *ms > 0).map(|ms| Step::Wait { ms });
                *ms = stop_ms - now_ms;
                return Ok(rest.into_iter().chain(run.steps.split_off(index + 1)).collect());
            }
            now_ms += *ms;
        }
        let [from, to] = [0, now_ms].map(|ms| time_of_day_in(run, ms, Language::of_reader()));
        Err(Problem::new(say!("stop-at-outside-scene", from, to)))
    }

    /// The first time that the clock shows it.
    fn time_in(self, run: &Run) -> Result<u64> {
        let (time, clocks) = match self {
            Self::FromStart { ms } => return Ok(ms),
            Self::OfDay(time) => (time, clocks(run)),
        };
        let ends = clocks.iter().skip(1).map(|(at_ms, _)| *at_ms).chain([u64::MAX]);
        let times = clocks
            .iter()
            .map(|(at_ms, shown_ms)| at_ms + (time.not_before(*shown_ms) - shown_ms) as u64);
        let found = times.zip(ends).find(|(time_ms, end_ms)| time_ms < end_ms).map(|it| it.0);
        found.ok_or_else(|| {
            Problem::new(said!("stop-scene-no-clock")).help(said!("stop-give-at-time"))
        })
    }
}
