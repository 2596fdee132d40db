//! Times as the log and the command line write them. A log has no time zone, so none is applied.

use jiff::civil::{Date, date};
use yarnscope_core::clock;

pub const DAY_MS: i64 = clock::DAY_MS as i64;

fn days_since_1970(day: Date) -> i64 {
    day.duration_since(date(1970, 1, 1)).as_hours() / 24
}

fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0, |sum, digit| {
        digit.is_ascii_digit().then(|| sum * 10 + i64::from(digit - b'0'))
    })
}

/// Of a line that starts with `2026-03-02 09:14:07,123`, as log4j does by default, or with
/// `26/03/02 09:14:07`, as it does on a console.
pub fn time_of_line(line: &[u8]) -> Option<i64> {
    let line = line.strip_prefix(b"[").unwrap_or(line);
    let (year, rest) = match line.get(..5)? {
        [year @ .., b'-' | b'/'] => (number(year)?, &line[5..]),
        [_, _, b'/', ..] => (2000 + number(&line[..2])?, &line[3..]),
        _ => return None,
    };
    let part = |start: usize| number(rest.get(start..start + 2)?);
    let seconds = (part(6)? * 60 + part(9)?) * 60 + part(12)?;
    let ms = match rest.get(14..18) {
        Some([b',' | b'.', digits @ ..]) => number(digits).unwrap_or(0),
        _ => 0,
    };
    let day = Date::new(year as i16, part(0)? as i8, part(3)? as i8).ok()?;
    Some(days_since_1970(day) * DAY_MS + seconds * 1000 + ms)
}

/// Of the first line that has one.
pub fn first_time_ms(head: &[u8]) -> Option<i64> {
    head.split(|byte| *byte == b'\n').find_map(time_of_line)
}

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
