//! Numbers in words: counts, decimals, times of day, and names that are read digit by digit.

use num2words::Num2Words;

use super::{Rules, Traced, pattern};

/// Longer than this, a number is an identifier.
const MOST_DIGITS: usize = 9;
const CHINESE_DIGITS: [char; 10] = ['零', '一', '二', '三', '四', '五', '六', '七', '八', '九'];

/// The numbers whose commas, hyphens and colons would otherwise be read as signs.
pub fn before_signs(text: Traced, rules: Rules) -> Traced {
    let text = text.replaced(pattern!(r"\b\d{1,3}(,\d{3})+([^0-9]|$)"), |found| {
        found[0][..found[0].len() - found[2].len()].replace(',', "") + &found[2]
    });
    let text = text.replaced(pattern!(r"\b([A-Z]{2,})-(\d{3,})\b"), |found| {
        format!("{} {}", &found[1], digits(&found[2], rules))
    });
    text.replaced(pattern!(r"\b([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?\b"), |found| {
        let part = |index| found.get(index).and_then(|part| part.as_str().parse().ok());
        let [hour, minute, second]: [u32; 3] = [1, 2, 3].map(|index| part(index).unwrap_or(0));
        let time = match minute {
            0 if hour == 0 => rules.pick("midnight", "0点").into(),
            0 => rules.pick(format!("{hour} o'clock"), format!("{hour}点")),
            1..10 => rules.pick(format!("{hour} oh {minute}"), format!("{hour}点零{minute}分")),
            _ => rules.pick(format!("{hour} {minute}"), format!("{hour}点{minute}分")),
        };
        if second == 0 {
            time
        } else {
            rules.pick(format!("{time} and {second} s"), format!("{time}{second}秒"))
        }
    })
}

pub fn in_words(text: Traced, rules: Rules) -> Traced {
    let number = pattern!(
        r"(第 ?)?(\d+)(?:\.(\d+))?(?:(st|nd|rd|th)\b)?( ?[个台核倍次秒份格条种位块兆GT]| ?分钟| ?小时)?"
    );
    text.replaced(number, |found| {
        let part = |index| found.get(index).map_or("", |part| part.as_str());
        let (before, whole, fraction, counted) = (part(1), part(2), part(3), part(5));
        let is_name = whole.len() > MOST_DIGITS || (whole.len() > 1 && whole.starts_with('0'));
        let mut words = match (whole.parse::<u32>().ok().filter(|_| !is_name), rules) {
            (None, _) => digits(whole, rules),
            (Some(count), Rules::English) => english(count, !part(4).is_empty()),
            (Some(2), Rules::Chinese)
                if before.is_empty() && fraction.is_empty() && !counted.is_empty() =>
            {
                "两".into()
            }
            (Some(count), Rules::Chinese) => chinese(count),
        };
        if !fraction.is_empty() {
            words = words + rules.pick(" point ", "点") + &digits(fraction, rules);
        }
        format!("{before}{words}{}{counted}", rules.pick(" ", ""))
    })
    .filled(pattern!(" 's"), "'s")
}

fn digits(text: &str, rules: Rules) -> String {
    let values = text.chars().filter_map(|digit| digit.to_digit(10));
    match rules {
        Rules::English => values.map(|digit| english(digit, false)).collect::<Vec<_>>().join(" "),
        Rules::Chinese => values.map(|digit| CHINESE_DIGITS[digit as usize]).collect(),
    }
}

fn english(count: u32, is_ordinal: bool) -> String {
    let number = Num2Words::new(count);
    let number = if is_ordinal { number.ordinal() } else { number };
    number.to_words().unwrap_or_else(|_| count.to_string())
}

fn chinese(count: u32) -> String {
    const PLACES: [(u32, char); 5] =
        [(100_000_000, '亿'), (10_000, '万'), (1000, '千'), (100, '百'), (10, '十')];
    let Some((place, name)) = PLACES.into_iter().find(|(place, _)| count >= *place) else {
        return CHINESE_DIGITS[count as usize].into();
    };
    let head = match count / place {
        1 if place == 10 => String::new(),
        2 if place > 10 => "两".into(),
        head => chinese(head),
    };
    let rest = count % place;
    let zero = if rest < place / 10 { "零" } else { "" };
    match rest {
        0 => format!("{head}{name}"),
        10..20 => format!("{head}{name}{zero}一{}", chinese(rest)),
        _ => format!("{head}{name}{zero}{}", chinese(rest)),
    }
}
