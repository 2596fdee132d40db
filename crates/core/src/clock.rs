//! Times as a clock shows them.

pub const DAY_MS: u64 = 24 * 3_600_000;

/// "02:01:15". The hours go on past 24.
pub fn in_full(total_s: u64) -> String {
    format!("{:02}:{:02}:{:02}", total_s / 3600, total_s / 60 % 60, total_s % 60)
}

/// Of a film: "1:15", or "2:01:15".
pub fn length(total_s: u64) -> String {
    let full = in_full(total_s);
    let spare = full.len() - full.trim_start_matches(['0', ':']).len();
    full[spare.min(full.len() - "0:00".len())..].into()
}

/// "02:01:15", on whichever day.
pub fn time_of_day(since_a_midnight_ms: i64) -> String {
    in_full(since_a_midnight_ms.rem_euclid(DAY_MS as i64) as u64 / 1000)
}

/// From midnight to "02:00" or "02:00:30".
pub fn parse_time_of_day_ms(text: &str) -> Option<u64> {
    let number = |part: &str| part.parse::<u64>().ok().filter(|_| !part.starts_with('+'));
    let total_s = match text.split(':').map(number).collect::<Option<Vec<_>>>()?[..] {
        [hour @ ..24, minute @ ..60] => 3600 * hour + 60 * minute,
        [hour @ ..24, minute @ ..60, second @ ..60] => 3600 * hour + 60 * minute + second,
        _ => return None,
    };
    Some(1000 * total_s)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_has_no_needless_digit() {
        assert_eq!(
            [0, 75, 600, 7275, 36_000].map(length),
            ["0:00", "1:15", "10:00", "2:01:15", "10:00:00"]
        );
    }
}
