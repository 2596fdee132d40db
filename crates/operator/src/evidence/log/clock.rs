//! A log's own clock, in whichever layout. It has no time zone, but it may be put back an hour.

use std::sync::LazyLock;

use jiff::civil::{Date, date};
use regex::bytes::Regex;
use yarnscope_core::clock;

pub const DAY_MS: i64 = clock::DAY_MS as i64;
pub const HOUR_MS: i64 = 3_600_000;
/// A line's time is among its first bytes, whatever a container runtime has put before it.
const HEAD_BYTES: usize = 200;

pub fn days_since_1970(day: Date) -> i64 {
    day.duration_since(date(1970, 1, 1)).as_hours() / 24
}

/// Of the first line that has one.
pub fn first_time_ms(text: &str) -> Option<i64> {
    text.lines().take(1000).find_map(|line| Clock::default().read(line.as_bytes()))
}

#[derive(Default)]
pub struct Clock {
    /// The last line's date as it was written, where its time of day began, and its midnight.
    layout: Option<(Vec<u8>, usize, i64)>,
    last_ms: i64,
    /// Of the last event whose order is known.
    event_ms: i64,
    /// The hour that came twice, counted from 1970.
    doubled_hour: Option<i64>,
    is_second_time: bool,
}

impl Clock {
    /// The time as it is written, if the line has the layout and the date of the last.
    pub fn read_quickly(&mut self, line: &[u8]) -> Option<i64> {
        let (date, at, midnight_ms) = self.layout.as_mut()?;
        let time = line.get(*at - date.len()..)?.strip_prefix(&date[..])?;
        let number = |digits: &[u8]| {
            digits
                .iter()
                .try_fold(0, |sum, it| it.is_ascii_digit().then(|| sum * 10 + i64::from(it - b'0')))
        };
        if time.get(2) != Some(&b':') || time.get(5) != Some(&b':') {
            return None;
        }
        let [hour, minute, second] = [0, 3, 6].map(|at| number(time.get(at..at + 2)?));
        let ms = match time.get(8..12) {
            Some([b',' | b'.', digits @ ..]) => number(digits).unwrap_or(0),
            _ => 0,
        };
        let of_day_ms = ((hour? * 60 + minute?) * 60 + second?) * 1000 + ms;
        if date.is_empty() && *midnight_ms + of_day_ms + DAY_MS / 2 < self.last_ms {
            *midnight_ms += DAY_MS;
        }
        self.last_ms = *midnight_ms + of_day_ms;
        Some(self.last_ms)
    }

    /// The time as it is written. Where there are two, log4j's is the later one before the level.
    pub fn read(&mut self, line: &[u8]) -> Option<i64> {
        static STAMP: LazyLock<Regex> = LazyLock::new(|| {
            let dates = r"\d{4}[-/]\d\d[-/]\d\d|\d\d/\d\d/\d\d|\d\d [A-Za-z]{3} \d{4}|[A-Z][a-z]{2} [ \d]?\d";
            Regex::new(&format!(
                r"(?-u)(?:({dates})[ T])?(\d\d:\d\d:\d\d)|\b(?:INFO|WARN|ERROR|DEBUG)\b"
            ))
            .expect("the pattern is valid")
        });
        self.read_quickly(line).or_else(|| {
            let all = STAMP.captures_iter(&line[..line.len().min(HEAD_BYTES)]);
            let stamp = all
                .skip_while(|it| it.get(2).is_none())
                .take_while(|it| it.get(2).is_some())
                .last()?;
            let (start, at) = (stamp.get(0)?.start(), stamp.get(2)?.start());
            let day = match stamp
                .get(1)
                .map(|it| String::from_utf8_lossy(it.as_bytes()).replace('/', "-"))
            {
                None => self.last_ms.div_euclid(DAY_MS),
                Some(text) => {
                    let read = |format, text: &str| Date::strptime(format, text).ok();
                    let long = read("%Y-%m-%d", &text)
                        .filter(|_| text.len() > 8)
                        .or(read("%d %b %Y", &text));
                    // Syslog gives no year, and a leap year has every day.
                    days_since_1970(
                        long.or(read("%y-%m-%d", &text))
                            .or(read("%Y %b %e", &format!("2000 {text}")))?,
                    )
                }
            };
            self.layout = Some((line[start..at].into(), at, day * DAY_MS));
            self.read_quickly(line)
        })
    }

    /// Tells a clock that was put back from a log that repeats itself. `known_ms` is the time that
    /// this event has had before, and `follows` whether it must come after all that has been read.
    pub fn note_event(&mut self, written_ms: i64, known_ms: Option<i64>, follows: bool) {
        const DISORDER_MS: i64 = 120_000;
        let hour = written_ms.div_euclid(HOUR_MS);
        let has_gone_back = (hour * HOUR_MS..(hour + 1) * HOUR_MS).contains(&self.event_ms)
            && written_ms + DISORDER_MS < self.event_ms;
        if let Some(known_ms) = known_ms {
            self.is_second_time = known_ms - written_ms > HOUR_MS / 2;
        } else if follows && has_gone_back && matches!(hour.rem_euclid(24), 23 | 0..=3) {
            (self.doubled_hour, self.is_second_time) = (self.doubled_hour.or(Some(hour)), true);
        } else if self.doubled_hour.is_some_and(|doubled| hour < doubled) {
            self.is_second_time = false;
        }
        self.event_ms = written_ms;
    }

    /// As the clock would read had it not been put back.
    pub fn steady_ms(&self, written_ms: i64) -> i64 {
        let hour = written_ms.div_euclid(HOUR_MS);
        let is_after = |doubled| hour > doubled || hour == doubled && self.is_second_time;
        written_ms + if self.doubled_hour.is_some_and(is_after) { HOUR_MS } else { 0 }
    }

    /// By the steady time.
    pub fn put_back_ms(&self) -> Option<i64> {
        self.doubled_hour.map(|hour| (hour + 1) * HOUR_MS)
    }
}
