//! Amounts of memory. People say "twelve gigabytes", whatever the screen's unit.

use regex::Captures;

use super::{Rules, Traced, pattern};

const UNITS: [(&str, &str, &str); 5] = [
    ("K", "kilobyte", " K"),
    ("M", "megabyte", "兆"),
    ("G", "gigabyte", " G"),
    ("T", "terabyte", " T"),
    ("P", "petabyte", " P"),
];
const MEGABYTES: usize = 1;

#[derive(Clone, Copy, PartialEq)]
struct Size {
    amount: f64,
    unit: usize,
}

impl Size {
    fn of(found: &Captures) -> Self {
        let unit = UNITS.iter().position(|(prefix, ..)| *prefix == &found["unit"]);
        Self { amount: found["amount"].parse().unwrap_or(0.0), unit: unit.unwrap_or(MEGABYTES) }
    }

    /// To a tenth of a gigabyte, if it is many megabytes, and whether that is exact.
    fn rounded(self) -> (Self, bool) {
        if self.unit != MEGABYTES || self.amount < 1024.0 {
            return (self, true);
        }
        let amount = (self.amount / 102.4).round() / 10.0;
        (Self { amount, unit: MEGABYTES + 1 }, (amount * 1024.0 - self.amount).abs() < 0.01)
    }
}

pub fn in_words(text: Traced, rules: Rules) -> Traced {
    let sizes = pattern!(
        r"(?<article>\b(?i:an?|the|this|each|every) )?(?<amount>\d+(?:\.\d+)?) ?(?<unit>[KMGTP])i?B\b(?<next> [a-z]+)?"
    );
    // Rounding must not make two different sizes sound the same.
    let all: Vec<Size> = sizes.captures_iter(&text.text).map(|found| Size::of(&found)).collect();
    let are_confused = |one: &Size, other: &Size| {
        one.rounded().0 == other.rounded().0
            && one != other
            && !(one.rounded().1 && other.rounded().1)
    };
    // Nor may "3072 MB, not 4096" be said in two units.
    let rest = sizes.replace_all(&text.text, "");
    let mut numbers =
        pattern!(r"\d{4,}").find_iter(&rest).flat_map(|it| it.as_str().parse::<u64>());
    let has_bare_size = numbers.any(|number| number % 512 == 0);
    let may_round =
        !has_bare_size && !all.iter().any(|one| all.iter().any(|other| are_confused(one, other)));

    text.replaced(sizes, |found| {
        let written = Size::of(found);
        let (Size { amount, unit }, is_exact) =
            if may_round { written.rounded() } else { (written, true) };
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let (article, next) = (part("article"), part("next"));
        // "A twelve gigabyte cluster", but "the twelve gigabytes of the cluster".
        let is_no_noun =
            pattern!(r"^( (of|that|in|is|are|on|and|or|to|for|it|at|left|free))?$").is_match(next);
        let is_adjective = !article.is_empty() && !is_no_noun;
        let plural = if amount == 1.0 || is_adjective { "" } else { "s" };
        let about = if is_exact {
            ""
        } else if is_adjective {
            "roughly "
        } else {
            rules.pick("about ", "大约")
        };
        let (_, english, chinese) = UNITS[unit];
        rules.pick(
            format!("{article}{about}{amount} {english}{plural}{next}"),
            format!("{article}{about}{amount}{chinese}{next}"),
        )
    })
}
