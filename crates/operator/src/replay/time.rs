//! Times as the log and the command line write them. A log has no time zone, so none is applied.

pub const DAY_MS: i64 = 86_400_000;

/// Days since 1970 in the Gregorian calendar, with years taken to start in March.
fn days_of(year: i64, month: i64, day: i64) -> Option<i64> {
    let (year, months) = if month <= 2 { (year - 1, month + 9) } else { (year, month - 3) };
    let days =
        365 * year + year / 4 - year / 100 + year / 400 + (153 * months + 2) / 5 + day - 719_469;
    ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(days)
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
    Some(days_of(year, part(0)?, part(3)?)? * DAY_MS + seconds * 1000 + ms)
}

/// Of the first line that has one.
pub fn first_time_ms(head: &[u8]) -> Option<i64> {
    head.split(|byte| *byte == b'\n').find_map(time_of_line)
}

/// "02:00:00".
pub fn time_of_day(ms: i64) -> String {
    let seconds = ms.rem_euclid(DAY_MS) / 1000;
    format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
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
        let numbers = |text: &str, mark| {
            text.split(mark)
                .map(|it| it.parse::<u16>().ok().map(i64::from))
                .collect::<Option<Vec<_>>>()
        };
        let read = || {
            let (date, time) = text
                .trim()
                .split_once([' ', 'T'])
                .map_or((None, text.trim()), |it| (Some(it.0), it.1));
            let days = match date.map(|date| numbers(date, '-')) {
                Some(parts) => {
                    Some(<[i64; 3]>::try_from(parts?).ok().and_then(|[y, m, d]| days_of(y, m, d))?)
                }
                None => None,
            };
            let seconds = match numbers(time, ':')?[..] {
                [hours @ 0..24, minutes @ 0..60] => (hours * 60 + minutes) * 60,
                [hours @ 0..24, minutes @ 0..60, seconds @ 0..60] => {
                    (hours * 60 + minutes) * 60 + seconds
                }
                _ => return None,
            };
            Some(Self { days, of_day_ms: seconds * 1000 })
        };
        read().ok_or("write it as 02:00, 02:00:30 or \"2026-03-02 02:00\"")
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
